package optimizer

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// allFunctions runs a function pipeline on the whole module. It keeps to one function for as many passes as it can,
// but gives the result of running each pass on all functions before the next.
func (r *runner) allFunctions(stages []*stage) *Failure {
	for len(stages) > 0 {
		count := len(stages)
		if i := slices.IndexFunc(stages, r.affectsOtherFunctions); i >= 0 {
			count = i + 1
		}
		if failure := r.eachFunction(stages[:count], r.module.Definitions()); failure != nil {
			return failure
		}
		if stages = stages[count:]; len(stages) > 0 {
			r.module.Normalize()
		}
	}
	return nil
}

// affectsOtherFunctions reports whether what a stage does to one function can change what later stages do to another.
func (r *runner) affectsOtherFunctions(s *stage) bool {
	mayFreeBlocks := s.edits() && r.module.HasBlockAddresses() // by deleting the last use of an address
	return mayFreeBlocks || s.contains(func(d *Definition) bool { return d.informsCallers })
}

// eachFunction runs a nested function pipeline. Of several failures it reports the one that a single job would meet.
func (r *runner) eachFunction(stages []*stage, functions []*ir.Function) (failure *Failure) {
	r.module.WhileFrozen(functions, func() {
		if r.Jobs > 1 && !slices.ContainsFunc(stages, (*stage).observes) && worthSharing(stages, functions) {
			failure = r.inParallel(stages, functions)
			return
		}
		for i := 0; i < len(functions) && failure == nil; i++ {
			failure = r.wholeFunction(stages, functions[i])
		}
	})
	return failure
}

// worthSharing keeps small tests, which already run side by side, from paying for goroutines.
func worthSharing(stages []*stage, functions []*ir.Function) bool {
	const leastVisits = 600 // of a stage to an instruction
	instrs := 0
	for _, f := range functions {
		instrs += f.NumInstrs()
	}
	return len(functions) > 1 && instrs*len(stages) >= leastVisits
}

func (r *runner) inParallel(stages []*stage, functions []*ir.Function) *Failure {
	type job struct {
		function *ir.Function
		printed  bytes.Buffer
		failure  *Failure
	}
	jobs, queue := make([]job, len(functions)), make([]*job, len(functions))
	for i, f := range functions {
		jobs[i].function, queue[i] = f, &jobs[i]
	}
	// The largest go first, so that no processor is left alone with one at the end.
	slices.SortStableFunc(queue, func(a, b *job) int { return b.function.NumInstrs() - a.function.NumInstrs() })
	var taken atomic.Int64
	work := func() {
		own := runner{
			Config: r.Config, module: r.module, run: &pass.Run{Context: r.run.Context}, editsFollow: r.editsFollow,
		}
		for next := taken.Add(1); int(next) <= len(queue); next = taken.Add(1) {
			j := queue[next-1]
			own.run.Out = &j.printed
			j.failure = own.wholeFunction(stages, j.function)
		}
	}
	var workers sync.WaitGroup
	for range min(r.Jobs, len(queue)) - 1 {
		workers.Go(work)
	}
	work() // This processor is awake, and has the module in its cache.
	workers.Wait()
	for i := range jobs {
		if _, _ = jobs[i].printed.WriteTo(r.run.Out); jobs[i].failure != nil {
			return jobs[i].failure
		}
	}
	return nil
}

func (r *runner) wholeFunction(stages []*stage, f *ir.Function) *Failure {
	defer f.DropAnalyses()
	r.idle = r.idle[:0]
	failure := r.functionStages(stages, f)
	if failure == nil && r.editsFollow {
		// The next pass would start with these, on one processor. Here f is still in the cache.
		f.Normalize()
		f.SymbolicUses()
	}
	return failure
}

// editsAfter reports whether the stage after the ith may change the IR.
func editsAfter(stages []*stage, i int) bool { return i+1 < len(stages) && stages[i+1].edits() }

func (r *runner) functionStages(stages []*stage, f *ir.Function) (failure *Failure) {
	for _, s := range stages {
		if f.HasFnAttr(ir.AttrOptNone) && s.skipsOptNone() {
			continue
		}
		if s.edits() {
			f.Normalize()
		}
		switch {
		case s.def != nil:
			failure = r.perform(r.step(s, f), func() { r.unlessIdle(s, f) })
		case s.unit == FunctionUnit:
			failure = r.functionStages(s.children, f)
		default:
			failure = r.walkLoops(s, f)
		}
		f.EndStep(s.position)
		if failure != nil {
			return failure
		}
	}
	return nil
}

// unlessIdle runs a function pass, unless it has already left the function as it is now. That is sound because a pass
// is a function of its input.
func (r *runner) unlessIdle(s *stage, f *ir.Function) {
	if r.idleAt != f.Edits() {
		r.idle, r.idleAt = r.idle[:0], f.Edits()
	}
	if s.def.observes || r.run.NoShortcuts || !slices.Contains(r.idle, s.text) {
		s.body.function(f, r.run)
		r.idle = append(r.idle, s.text) // If it has changed anything, the next call forgets this.
	}
}
