package optimizer

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
)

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

// deferredRun is a pipeline that a function has yet to get.
type deferredRun struct {
	stage    *stage
	function *ir.Function
}

// postpone reports whether a pipeline leaves f out for now, and if so remembers that f is owed it.
func (w *callGraphWalk) postpone(s *stage, f *ir.Function) bool {
	if w.catchingUp || !w.defers(s.deferral, f) {
		return false
	}
	if run := (deferredRun{s, f}); !w.isDeferred[run] {
		w.isDeferred[run], w.deferred[s] = true, append(w.deferred[s], f)
	}
	return true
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
	if devirt == nil {
		return w.functions(s, functions)
	}
	before := censusOfEach(functions)
	if failure := w.functions(s, functions); failure != nil {
		return failure
	}
	madeDirect := map[*ir.Function]bool{}
	for i, f := range functions {
		madeDirect[f] = before[i].devirtualized(f)
	}
	devirtualized := func(f *ir.Function) bool { return madeDirect[f] }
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
