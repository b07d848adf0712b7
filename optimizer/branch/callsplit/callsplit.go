// Package callsplit copies a call into the two edges that lead to it, if more is known about its arguments on each edge
// than where they meet. The inliner and interprocedural constant propagation can then treat each copy for itself.
//
//	if (!p || n == 1)               if (!p) f(null, n);
//	    f(p, n);           =>       else if (n == 1) f(nonnull p, 1);
//
// It is tail duplication (Hwu and others, "The Superblock", 1993), limited to a call and the little that precedes it.
package callsplit

import (
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// maxSplits bounds the calls of one block that are split, since each adds blocks and phis for the next to go through.
const maxSplits = 4

// New returns the callsite-splitting pass.
func New(params *pass.Params) pass.Function {
	budget := params.Threshold("threshold", "callsite-splitting-duplication-threshold", 5,
		"What precedes a call in its block is copied only if it is smaller than this")
	return func(f *ir.Function, run *pass.Run) {
		if target.Of(f).HasDivergence(f) {
			return // Lanes that have taken different edges would run both copies, one after the other.
		}
		for _, j := range joinsWithCalls(f, budget) {
			for n := 0; n < maxSplits && !j.block.Erased() && j.splitOneCall(budget, run); n++ {
			}
		}
	}
}

// join is a block in which two paths meet that have parted at fork. Splitting other calls changes neither.
type join struct{ block, fork *ir.Block }

func joinsWithCalls(f *ir.Function, budget int) (joins []join) {
	for b := range f.Blocks {
		if b.HasMoreUsesThan(2) || b.NumPreds() != 2 || b.IsPad() || len(nearCalls(b, budget)) == 0 {
			continue
		}
		tree, preds := dom.Of(f), b.PredList()
		isUnfit := func(pred *ir.Block) bool {
			canTakeBlock := pred.Last().Is(ir.OpBr) || pred.Last().Is(ir.OpSwitch) || pred.Last().Is(ir.OpInvoke)
			isLatch := pred == b || tree.Reachable(pred) && tree.Dominates(b, pred)
			return !canTakeBlock || isLatch // A copy on a back edge would peel the loop.
		}
		if len(preds) == 2 && !slices.ContainsFunc(preds, isUnfit) {
			joins = append(joins, join{b, tree.Idom(b)})
		}
	}
	return joins
}

// nearCalls returns the calls of defined functions that can be copied together with all that precedes them in b.
func nearCalls(b *ir.Block, budget int) (calls []*ir.Instr) {
	for in := b.FirstNonPhi(); budget > 0 && !in.IsTerminator() && canCopy(in); in = in.Next() {
		if callee := in.CalledFunction(); callee != nil && !callee.IsDeclaration() && in.NumArgs() > 0 {
			calls = append(calls, in)
		}
		budget -= cost.Size(in)
	}
	return calls
}

func canCopy(in *ir.Instr) bool {
	for _, operand := range in.Operands {
		if operand.Type().IsTokenLike() {
			return false // Some tokens allow only one use.
		}
	}
	// Lifetime markers name an alloca itself, for which a phi cannot stand.
	return edit.CanDuplicate(in) && !in.Is(ir.OpAlloca) && !in.Type().IsTokenLike()
}

func (j join) splitOneCall(budget int, run *pass.Run) bool {
	preds := j.block.PredList()
	edges := []edge{{preds[1], j.testsOn(preds[1])}, {preds[0], j.testsOn(preds[0])}}
	for _, call := range nearCalls(j.block, budget) {
		switch {
		case edges[0].informs(call) || edges[1].informs(call):
		case takesConstantsFromPhi(call):
			slices.Reverse(edges)
		default:
			continue
		}
		run.Remark(pass.Passed, call, "Split", "call of '{Callee}' copied into two paths", call.Callee().Name())
		split(call, edges)
		return true
	}
	return false
}

// takesConstantsFromPhi reports whether a call starts its block, and gets another constant on each edge.
func takesConstantsFromPhi(call *ir.Instr) bool {
	return call == call.Block().FirstNonPhi() && slices.ContainsFunc(call.Args(), func(arg ir.Value) bool {
		phi, _ := arg.(*ir.Instr)
		if !phi.Is(ir.OpPhi) || phi.Block() != call.Block() {
			return false
		}
		x, y := phi.Operand(0), phi.Operand(1)
		return ir.IsConstant(x) && ir.IsConstant(y) && x != y
	})
}
