package optimizer

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// whileCallsBecomeDirect repeats devirt<N> on the SCCs in which it has turned an indirect call into a direct one, since
// the inliner can now take that call.
func (w *callGraphWalk) whileCallsBecomeDirect(s *stage, wave []callgraph.SCC) *Failure {
	madeDirect := func(f *ir.Function) bool { return w.madeDirect[f] }
	for round := 0; round < max(s.repeats, 1) && len(wave) > 0; round++ {
		clear(w.madeDirect)
		before := make([]callCensus, len(wave))
		for i, scc := range wave {
			before[i] = countCalls(scc...)
		}
		if failure := w.stages(s.children, wave); failure != nil {
			return failure
		}
		var again []callgraph.SCC
		for i, scc := range wave {
			if before[i].devirtualized(scc...) || slices.ContainsFunc(scc, madeDirect) {
				again = append(again, scc)
			}
		}
		wave = again
	}
	return nil
}

// callCensus is the calls that some functions made at one time.
type callCensus struct {
	callees  []*ir.Function // one for each direct call
	indirect []*ir.Instr
}

func countCalls(functions ...*ir.Function) (census callCensus) {
	for _, f := range functions {
		for in := range f.Instrs {
			switch {
			case !in.IsCall():
			case in.CalledFunction() != nil:
				census.callees = append(census.callees, in.CalledFunction())
			default:
				census.indirect = append(census.indirect, in)
			}
		}
	}
	return census
}

func censusOfEach(functions []*ir.Function) []callCensus {
	each := make([]callCensus, len(functions))
	for i, f := range functions {
		each[i] = countCalls(f)
	}
	return each
}

// devirtualized reports whether an indirect call of the census has become a direct one since.
func (before callCensus) devirtualized(functions ...*ir.Function) bool {
	if len(before.indirect) == 0 {
		return false
	}
	if slices.ContainsFunc(before.indirect, func(call *ir.Instr) bool { return call.CalledFunction() != nil }) {
		return true
	}
	// A pass may have replaced the call instead of editing it. Then an indirect call is missing, and a function is
	// called that was not. More calls of the same functions tell nothing: dead code and unrolling together look like
	// that.
	after := countCalls(functions...)
	if len(after.indirect) >= len(before.indirect) {
		return false
	}
	called := map[*ir.Function]bool{}
	for _, callee := range before.callees {
		called[callee] = true
	}
	return slices.ContainsFunc(after.callees, func(callee *ir.Function) bool {
		return !called[callee] && callee.Intrinsic() == intrinsic.None
	})
}
