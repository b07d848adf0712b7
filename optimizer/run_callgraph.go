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
	// deferred holds the functions that each stage has left out, in order, and isDeferred the same as a set.
	deferred   map[*stage][]*ir.Function
	isDeferred map[deferredRun]bool
	// catchingUp means that the walk is over, so that nothing more is left out.
	catchingUp bool
}

func (r *runner) walkCallGraph(s *stage) *Failure {
	w := &callGraphWalk{
		runner: r, references: callgraph.Index(r.module),
		deferred: map[*stage][]*ir.Function{}, isDeferred: map[deferredRun]bool{},
	}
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
	if w.run.Strict {
		return w.checkCallGraph(s)
	}
	return nil
}

// checkCallGraph fails if an SCC pass has edited a function of which the index has not been told.
func (w *callGraphWalk) checkCallGraph(s *stage) *Failure {
	check := w.step(s)
	check.Unit = ModuleUnit
	return guard(check, func() {
		if f := w.references.Outdated(); f != nil {
			w.run.Fail("it has changed what @%s mentions, and has not updated the call graph", f.Name())
		}
	})
}

// functions runs a function pipeline on those that it does not defer, and brings the call graph up to date.
func (w *callGraphWalk) functions(s *stage, functions []*ir.Function) *Failure {
	functions = slices.DeleteFunc(functions, func(f *ir.Function) bool { return w.postpone(s, f) })
	var before []callCensus
	if w.madeDirect != nil {
		before = censusOfEach(functions)
	}
	if failure := w.eachFunction(s.children, functions); failure != nil {
		return failure
	}
	for i, f := range functions {
		w.references.UpdateIfEdited(f)
		if before != nil && before[i].devirtualized(f) {
			w.madeDirect[f] = true
		}
	}
	return nil
}
