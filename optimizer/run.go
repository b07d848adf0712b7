package optimizer

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/lithe/lithe/analysis/globals"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// Config says how to run a pipeline.
type Config struct {
	// Out takes what printers print. If it is nil, that is discarded.
	Out io.Writer
	// Jobs is the number of functions that are optimized at once; 0 means one for each processor. The result does not
	// depend on it.
	Jobs int
	// Hooks surround every run of a pass, the first outermost.
	Hooks []Hook
}

// Run optimizes a valid module. An error is a [*Failure].
func (p *Pipeline) Run(ctx context.Context, m *ir.Module, config Config) error {
	if config.Jobs <= 0 {
		config.Jobs = runtime.GOMAXPROCS(0)
	}
	if config.Out == nil {
		config.Out = io.Discard
	}
	if _, chosen := ir.Setting[target.Target](m); !chosen {
		target.Set(m, target.ForTriple(m.Triple()))
	}
	if slices.ContainsFunc(p.stages, (*stage).edits) && m.Context().MayHaveBundle("ptrauth") {
		config.Hooks = append(slices.Clip(config.Hooks), keepAuthenticatedCallsIndirect)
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
	// editsFollow says that a pass that edits comes after the module stage that is running.
	editsFollow bool
	// wantsGlobals says that globals-aa is on, and snapshot is its result for the stage that is running, or nil.
	wantsGlobals bool
	snapshot     *globals.Snapshot
}

func (r *runner) step(s *stage, functions ...*ir.Function) *Step {
	return &Step{
		Run: r.run, Pass: s.def.name, Text: s.text, Unit: s.unit, Required: s.def.observes, Module: r.module,
		Functions: functions, ChangesBehaviour: s.def.changesBehaviour,
	}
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
	for i, s := range stages {
		if s.onlyIf != nil && !s.onlyIf(r.module) {
			continue
		}
		if s.edits() {
			r.module.Normalize()
		}
		r.editsFollow = editsAfter(stages, i)
		switch {
		case s.globals != 0:
			r.wantsGlobals = s.globals == globalsOn
		case s.def != nil:
			failure = r.modulePass(s)
		case s.unit == ModuleUnit:
			failure = r.moduleStages(s.children)
		case s.unit == SCCUnit:
			failure = r.withGlobals(func() *Failure { return r.walkCallGraph(s) })
		default:
			failure = r.functionPipeline(s.children)
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}
