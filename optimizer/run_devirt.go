package optimizer

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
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
	direct   int
	indirect []*ir.Instr
}

func countCalls(functions ...*ir.Function) (census callCensus) {
	for _, f := range functions {
		for in := range f.Instrs {
			switch {
			case !in.IsCall():
			case in.CalledFunction() != nil:
				census.direct++
			default:
				census.indirect = append(census.indirect, in)
			}
		}
	}
	return census
}

// devirtualized reports whether an indirect call of the census has become a direct one since.
func (before callCensus) devirtualized(functions ...*ir.Function) bool {
	if len(before.indirect) == 0 {
		return false
	}
	if slices.ContainsFunc(before.indirect, func(call *ir.Instr) bool { return call.CalledFunction() != nil }) {
		return true
	}
	// A pass may have replaced the call instead of editing it. Then only the counts tell.
	after := countCalls(functions...)
	return len(after.indirect) < len(before.indirect) && after.direct > before.direct
}
