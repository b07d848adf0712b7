package openmp

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// forkBody is the argument of __kmpc_fork_call that the threads run.
const forkBody = 2

// deleteIdleRegions deletes the parallel regions whose body writes nothing and is sure to end.
//
// A region's clauses, such as num_threads, are calls before its fork. They go with it: they would otherwise apply to
// the next region.
func deleteIdleRegions(f *ir.Function, run *pass.Run) {
	var idle [][]*ir.Instr // each a fork with its clauses, and the fork last
	for b := range f.Blocks {
		var clauses []*ir.Instr
		for in := range b.Instrs {
			switch callee := in.CalledFunction(); {
			case kindOf(in) == clause && in.Is(ir.OpCall):
				clauses = append(clauses, in)
			case callee != nil && strings.HasPrefix(callee.Name(), "__kmpc_push_"):
				return // It is a clause that is not known.
			case kindOf(in) == fork:
				if in.Is(ir.OpCall) && isIdle(in.Arg(forkBody)) {
					idle = append(idle, append(clauses, in))
				}
				clauses = nil
			case len(clauses) > 0 && kindOf(in) == boundary:
				clauses = nil // They belong to a region that runs in place.
			}
		}
		if len(clauses) > 0 {
			return // Their region is in another block, as with an "if" clause, and may be any of them.
		}
	}
	for _, calls := range idle {
		run.Remark(pass.Passed, calls[len(calls)-1], "OMP160", "Removing parallel region with no side-effects.")
		for _, call := range calls {
			edit.Erase(call)
		}
	}
}

func isIdle(body ir.Value) bool {
	f, ok := body.(*ir.Function)
	return ok && !f.MemoryEffects().Access().Writes() && f.HasFnAttr(ir.AttrWillReturn) && f.HasFnAttr(ir.AttrNoUnwind)
}
