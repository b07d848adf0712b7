package optimizer

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/coro"
	"github.com/lithe/lithe/optimizer/pass"
)

// callGraphWalk visits callees before callers, a wave of independent SCCs at a time. Within a wave, an SCC
// pass runs on one SCC after another, and a function pipeline on all functions at once.
type callGraphWalk struct {
	*runner
	references *callgraph.References
	waves      [][]callgraph.SCC
	retired    []ir.Global
	// revisited is a wave that passes have asked for.
	revisited []callgraph.SCC
	// madeDirect holds the functions in which a function pipeline has resolved a call in this round of devirt<N>, also
	// one that inlining had only just brought in. That is how coroutines are resumed. In other modules it is nil.
	madeDirect map[*ir.Function]bool
	// deferred holds the functions that each stage has left out.
	deferred map[*stage][]*ir.Function
	// catchingUp means that the walk is over, so that nothing more is left out.
	catchingUp bool
}

func (r *runner) walkCallGraph(s *stage) *Failure {
	w := &callGraphWalk{runner: r, references: callgraph.Index(r.module), deferred: map[*stage][]*ir.Function{}}
	if coro.InModule(r.module) {
		w.madeDirect = map[*ir.Function]bool{}
	}
	for _, wave := range w.references.Waves() {
		for ; len(wave) > 0; wave, w.revisited = w.revisited, nil {
			w.waves = append(w.waves, wave)
			if failure := w.stages(s.children, wave); failure != nil {
				return failure
			}
		}
	}
	w.catchingUp = true
	if failure := w.catchUp(s, nil); failure != nil {
		return failure
	}
	r.module.EraseGlobals(w.retired...)
	return nil
}

// catchUp runs the stages in s on the functions that they have left out. devirt is the devirt<N> around s, or nil.
func (w *callGraphWalk) catchUp(s, devirt *stage) *Failure {
	if s.repeats > 0 {
		devirt = s
	}
	for _, child := range s.children {
		if failure := w.catchUp(child, devirt); failure != nil {
			return failure
		}
	}
	functions := defined(w.deferred[s])
	if len(functions) == 0 {
		return nil
	}
	before := map[*ir.Function]callCensus{}
	for _, f := range functions {
		before[f] = countCalls(callgraph.SCC{f})
	}
	if failure := w.functions(s, functions); failure != nil || devirt == nil {
		return failure
	}
	devirtualized := func(f *ir.Function) bool { return before[f].devirtualized(callgraph.SCC{f}) }
	for _, wave := range w.waves {
		again := slices.DeleteFunc(slices.Clone(wave), func(scc callgraph.SCC) bool {
			return !slices.ContainsFunc(scc, devirtualized)
		})
		if failure := w.whileCallsBecomeDirect(devirt, again); failure != nil {
			return failure
		}
	}
	return nil
}

func (w *callGraphWalk) stages(stages []*stage, wave []callgraph.SCC) (failure *Failure) {
	for _, s := range stages {
		switch {
		case s.def != nil:
			failure = w.eachSCC(s, wave)
		case s.unit == SCCUnit:
			failure = w.whileCallsBecomeDirect(s, wave)
		default:
			failure = w.functions(s, defined(slices.Concat(wave...)))
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}

// defined leaves out the functions that have been retired.
func defined(scc callgraph.SCC) []*ir.Function {
	return slices.DeleteFunc(slices.Clone(scc), (*ir.Function).IsDeclaration)
}

func (w *callGraphWalk) eachSCC(s *stage, wave []callgraph.SCC) *Failure {
	for _, scc := range wave {
		unit := &pass.SCCUnit{Run: w.run, Functions: defined(scc), References: w.references}
		if len(unit.Functions) == 0 {
			continue
		}
		if s.edits() {
			for _, f := range unit.Functions {
				f.Normalize()
			}
		}
		work := func() { w.keepingGlobalsTrue(unit.Functions, func() { s.body.scc(unit) }) }
		if failure := w.perform(w.step(s, unit.Functions...), work); failure != nil {
			return failure
		}
		for _, f := range unit.Functions {
			w.references.UpdateAround(f)
		}
		w.retired = append(w.retired, unit.Retired...)
		for _, f := range unit.Revisited {
			w.revisited = append(w.revisited, callgraph.SCC{f})
		}
	}
	if !w.run.Strict {
		return nil
	}
	check := w.step(s)
	check.Unit = ModuleUnit
	return guard(check, func() {
		if f := w.references.Outdated(); f != nil {
			w.run.Fail("it has changed what @%s mentions, and has not updated the call graph", f.Name())
		}
	})
}

// deferral says which functions a pipeline leaves out during the walk. Those that stay get it when the walk ends, all
// at once.
type deferral struct {
	// toCaller leaves out those with only one call. Most move into their caller, where the pipeline sees their
	// code anyway: otherwise a chain of such calls is optimized once for each link.
	toCaller bool
	// above, if it is not 0, leaves out those with more instructions. No caller needs to wait for a body that it will
	// not inline.
	above int
}

func (w *callGraphWalk) defers(d deferral, f *ir.Function) bool {
	if f.HasFnAttr(ir.AttrPresplitCoroutine) {
		return false // Whatever is not simplified before the split stays in its frame.
	}
	return d.above > 0 && f.NumInstrs() > d.above || d.toCaller && f.Linkage().IsLocal() && w.references.IsCalledOnce(f)
}

func (w *callGraphWalk) functions(s *stage, functions []*ir.Function) *Failure {
	functions = slices.DeleteFunc(functions, func(f *ir.Function) bool {
		skip := !w.catchingUp && w.defers(s.deferral, f)
		if skip && !slices.Contains(w.deferred[s], f) {
			w.deferred[s] = append(w.deferred[s], f)
		}
		return skip
	})
	before := make([]uint64, len(functions))
	calls := make([]callCensus, len(functions))
	for i, f := range functions {
		if before[i] = f.Edits(); w.madeDirect != nil {
			calls[i] = countCalls(callgraph.SCC{f})
		}
	}
	if failure := w.eachFunction(s.children, functions); failure != nil {
		return failure
	}
	for i, f := range functions {
		if f.Edits() != before[i] {
			w.references.Update(f)
		}
		if calls[i].devirtualized(callgraph.SCC{f}) {
			w.madeDirect[f] = true
		}
	}
	return nil
}

// whileCallsBecomeDirect repeats devirt<N> on the SCCs in which it has turned an indirect call into a direct one.
func (w *callGraphWalk) whileCallsBecomeDirect(s *stage, wave []callgraph.SCC) *Failure {
	for round := 0; round < max(s.repeats, 1) && len(wave) > 0; round++ {
		clear(w.madeDirect)
		before := make([]callCensus, len(wave))
		for i, scc := range wave {
			before[i] = countCalls(scc)
		}
		if failure := w.stages(s.children, wave); failure != nil {
			return failure
		}
		var again []callgraph.SCC
		for i, scc := range wave {
			if before[i].devirtualized(scc) || slices.ContainsFunc(scc, func(f *ir.Function) bool { return w.madeDirect[f] }) {
				again = append(again, scc)
			}
		}
		wave = again
	}
	return nil
}

type callCensus struct {
	direct   int
	indirect []*ir.Instr
}

func countCalls(scc callgraph.SCC) (census callCensus) {
	for _, f := range scc {
		for in := range f.Instrs {
			if in.CalledFunction() != nil {
				census.direct++
			} else if in.IsCall() {
				census.indirect = append(census.indirect, in)
			}
		}
	}
	return census
}

func (before callCensus) devirtualized(scc callgraph.SCC) bool {
	if len(before.indirect) == 0 {
		return false
	}
	after := countCalls(scc)
	return len(after.indirect) < len(before.indirect) && after.direct > before.direct ||
		slices.ContainsFunc(before.indirect, func(call *ir.Instr) bool { return call.CalledFunction() != nil })
}
