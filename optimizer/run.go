package optimizer

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// Config says how to run a pipeline.
type Config struct {
	// Out takes what printers print. If it is nil, that is discarded.
	Out io.Writer
	// Jobs is the number of functions that are optimized at once; 0 means one for each processor. The result does not depend on it.
	Jobs int
	// Hooks surround every run of a pass, the first outermost.
	Hooks []Hook
}

// Hook surrounds one run of a pass. It calls run, or skips the pass by not calling it. It is called from as many
// goroutines as there are jobs, and around a function or loop pass it is under the rules of [pass.Function].
type Hook func(step *Step, run func())

// Step is one run of one pass.
type Step struct {
	*pass.Run
	// Pass is the pass's name, and Text is that with its parameters.
	Pass, Text string
	Unit       Unit
	// Required is true for a step that a hook must not skip: a printer, a checker, or the preparation of loops.
	Required bool
	Module   *ir.Module
	// Functions are those that the pass runs on. For a module pass it is nil.
	Functions []*ir.Function
	// Header is the header of the loop, as the pass found it.
	Header *ir.Block
}

// Where names the unit that the pass runs on.
func (s *Step) Where() string {
	switch {
	case s.Unit == ModuleUnit:
		return "the module"
	case s.Unit == LoopUnit && s.Header.Name() != "":
		return "loop %" + s.Header.Name() + " in function @" + s.Functions[0].Name()
	case s.Unit == LoopUnit:
		return "a loop in function @" + s.Functions[0].Name()
	case len(s.Functions) > 1:
		return fmt.Sprintf("function @%s and the %d that it is recursive with", s.Functions[0].Name(), len(s.Functions)-1)
	}
	return "function @" + s.Functions[0].Name()
}

// Failure is the error of a pipeline that a pass has stopped. The module may be left invalid.
type Failure struct {
	Step *Step
	Err  error
	// Stack is where the pass panicked. It is nil if the pass stopped on purpose.
	Stack []byte
}

func (f *Failure) Error() string {
	if f.Stack != nil {
		return fmt.Sprintf("pass '%s' panicked on %s: %v", f.Step.Pass, f.Step.Where(), f.Err)
	}
	return fmt.Sprintf("pass '%s' on %s: %v", f.Step.Pass, f.Step.Where(), f.Err)
}

func (f *Failure) Unwrap() error { return f.Err }

// Run optimizes a valid module. An error is a [*Failure].
func (p *Pipeline) Run(ctx context.Context, m *ir.Module, config Config) error {
	if config.Jobs <= 0 {
		config.Jobs = runtime.GOMAXPROCS(0)
	}
	if config.Out == nil {
		config.Out = io.Discard
	}
	r := &runner{Config: config, module: m, run: &pass.Run{Context: ctx, Out: config.Out}}
	if failure := r.moduleStages(p.stages); failure != nil {
		return failure
	}
	return nil
}

// runner belongs to one goroutine.
type runner struct {
	Config
	module *ir.Module
	run    *pass.Run
	// idle holds the passes that have left the function in hand as it is now. Running one again would change nothing.
	idle   []string
	idleAt uint64
}

func (r *runner) step(s *stage, functions ...*ir.Function) *Step {
	return &Step{Run: r.run, Pass: s.def.name, Text: s.text, Unit: s.unit, Required: s.def.observes, Module: r.module, Functions: functions}
}

// perform runs a pass inside the hooks.
func (r *runner) perform(step *Step, work func()) *Failure {
	for _, hook := range slices.Backward(r.Hooks) {
		inner := work
		work = func() { hook(step, inner) }
	}
	return guard(step, work)
}

func guard(step *Step, work func()) (failure *Failure) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case pass.Error:
			failure = &Failure{Step: step, Err: cause.Err}
		default:
			failure = &Failure{Step: step, Err: fmt.Errorf("%v", cause), Stack: debug.Stack()}
		}
	}()
	step.Poll()
	work()
	return nil
}

func (r *runner) moduleStages(stages []*stage) (failure *Failure) {
	for _, s := range stages {
		switch {
		case s.def != nil:
			failure = r.perform(r.step(s), func() { s.body.module(r.module, r.run) })
		case s.unit == ModuleUnit:
			failure = r.moduleStages(s.children)
		case s.unit == SCCUnit:
			failure = r.walkCallGraph(s)
		default:
			failure = r.eachFunction(s, r.module.Definitions())
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}

// eachFunction runs a nested function pipeline. Of several failures it reports the one that a single job would meet.
func (r *runner) eachFunction(s *stage, functions []*ir.Function) (failure *Failure) {
	r.module.WhileFrozen(functions, func() {
		if r.Jobs > 1 && !s.observes() && worthSharing(functions) {
			failure = r.inParallel(s, functions)
			return
		}
		for i := 0; i < len(functions) && failure == nil; i++ {
			failure = r.wholeFunction(s, functions[i])
		}
	})
	return failure
}

// worthSharing keeps small tests, which already run side by side, from paying for goroutines.
func worthSharing(functions []*ir.Function) bool {
	const leastInstrs = 200
	total := 0
	for _, f := range functions {
		total += f.NumInstrs()
	}
	return len(functions) > 1 && total >= leastInstrs
}

func (r *runner) inParallel(s *stage, functions []*ir.Function) *Failure {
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
		own := runner{Config: r.Config, module: r.module, run: &pass.Run{Context: r.run.Context}}
		for next := taken.Add(1); int(next) <= len(queue); next = taken.Add(1) {
			j := queue[next-1]
			own.run.Out = &j.printed
			j.failure = own.wholeFunction(s, j.function)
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

func (r *runner) wholeFunction(s *stage, f *ir.Function) *Failure {
	defer f.DropAnalyses()
	r.idle = r.idle[:0]
	return r.functionStages(s.children, f)
}

func (r *runner) functionStages(stages []*stage, f *ir.Function) (failure *Failure) {
	for _, s := range stages {
		if f.HasFnAttr(ir.AttrOptNone) && !s.observes() {
			continue
		}
		f.CompactIDs()
		switch {
		case s.def != nil:
			failure = r.perform(r.step(s, f), func() { r.unlessIdle(s, f) })
		case s.unit == FunctionUnit:
			failure = r.functionStages(s.children, f)
		default:
			failure = r.walkLoops(s, f)
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}

func (r *runner) unlessIdle(s *stage, f *ir.Function) {
	if r.idleAt != f.Edits() {
		r.idle, r.idleAt = r.idle[:0], f.Edits()
	}
	if s.def.observes || r.run.NoShortcuts || !slices.Contains(r.idle, s.text) {
		s.body.function(f, r.run)
		r.idle = append(r.idle, s.text) // If it has changed anything, the next call forgets this.
	}
}
