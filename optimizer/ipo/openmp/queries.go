package openmp

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// question is what a call asks of the runtime. Equal questions in one task get the same answer.
type question struct {
	routine *ir.Function
	// argument is nil if the answer depends on none.
	argument ir.Value
}

func questionOf(call *ir.Instr) question {
	q := question{routine: call.CalledFunction()}
	if kindOf(call) != identity && call.NumArgs() > 0 {
		q.argument = call.Arg(0)
	}
	return q
}

// isPlainCall reports whether a call can be moved or erased without more ado.
func isPlainCall(call *ir.Instr) bool {
	return call.Is(ir.OpCall) && !call.HasBundles() && call.TailKind() != ir.MustTail
}

// mergeQueries asks each question once for the whole function. A function runs in one task from start to end, whatever
// it calls: regions and tasks that it starts are other functions, and are over or elsewhere when it goes on. The
// exceptions are a function that holds a boundary, and a coroutine, which may change even its thread.
func mergeQueries(f *ir.Function, run *pass.Run) {
	var order []question
	calls, hasBoundary := map[question][]*ir.Instr{}, false
	for _, b := range f.ReversePostorder() {
		for in := range b.Instrs {
			switch k := kindOf(in); {
			case alias.Suspends(in):
				return
			case in.IsPad() && !in.Is(ir.OpLandingPad):
				return // A call that moved into a funclet would need its bundle.
			case k == boundary:
				hasBoundary = true
			case (k == identity || k == query) && isPlainCall(in) && edit.CanMove(in):
				q := questionOf(in)
				if calls[q] = append(calls[q], in); len(calls[q]) == 1 {
					order = append(order, q)
				}
			}
		}
	}
	for _, q := range order {
		if !hasBoundary || routineOf(q.routine).kind == identity {
			merge(calls[q], run)
		}
	}
}

// merge leaves one of some equal calls, where it dominates all and lies in no loop.
func merge(calls []*ir.Instr, run *pass.Run) {
	i := slices.IndexFunc(calls, hasFixedArguments)
	if i < 0 {
		return
	}
	kept, f := calls[i], calls[i].Func()
	tree, nest, home := dom.Of(f), loops.Of(f), kept.Block()
	for _, call := range calls {
		home = tree.Common(home, call.Block())
	}
	for nest.For(home) != nil {
		home = tree.Idom(nest.For(home).Header())
	}
	// The calls are in the order in which they run, so one in that block is the first.
	before := calls[0]
	if before.Block() != home {
		before = home.Last()
	}
	if before != kept {
		edit.Speculate(kept, before) // A query has no effect and cannot fail.
	}
	for _, call := range calls {
		if call != kept {
			replace(call, kept, run)
		}
	}
}

// hasFixedArguments reports whether a call's arguments are available everywhere.
func hasFixedArguments(call *ir.Instr) bool {
	return !slices.ContainsFunc(call.Args(), func(arg ir.Value) bool {
		_, computed := arg.(*ir.Instr)
		return computed
	})
}

func replace(call *ir.Instr, answer ir.Value, run *pass.Run) {
	if earlier, ok := answer.(*ir.Instr); ok && !edit.CanMerge(earlier, call) {
		return
	}
	run.Remark(pass.Passed, call, "OMP170", "OpenMP runtime call {OpenMPOptRuntime} deduplicated.",
		call.CalledFunction().Name())
	edit.Replace(call, answer)
}
