package structure

import (
	"slices"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// FixIrreducible returns the fix-irreducible pass, which gives each cycle with several entries one new header. It
// copies no code.
//
//	entry: br c, A, B          entry: br header
//	A: br B              =>    header: br phi(c from entry, true from B), A, B
//	B: br A                    A: br B;  B: br header
//
// Outer cycles go first. What is left of one inside its new header may still be irreducible, and gets its turn.
func FixIrreducible(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		for !cycles.Of(f).IsReducible() {
			run.Poll()
			edit.EraseUnreachableBlocks(f, edit.KeepPhis)
			all := cycles.Of(f).All()
			addHeader(all[slices.IndexFunc(all, func(c *cycles.Cycle) bool { return !c.IsReducible() })], run)
			repairSSA(f, run)
		}
	}
}

// addHeader sends the edges into c, and those back to its header, through a hub.
func addHeader(c *cycles.Cycle, run *pass.Run) {
	header, entries, inside := c.Header(), c.Entries(), blockSet(c.Blocks())
	var outside []*ir.Block
	for _, entry := range entries {
		for pred := range entry.Preds {
			if !inside[pred] && !slices.Contains(outside, pred) {
				outside = append(outside, pred)
			}
		}
	}
	dropForeignLoopOptions(header, inside)
	h := newHub(run)
	for _, pred := range header.PredList() {
		if inside[pred] {
			h.add(pred, func(succ *ir.Block) bool { return succ == header })
		}
	}
	for _, pred := range outside {
		h.add(pred, func(succ *ir.Block) bool { return inside[succ] })
	}
	h.build(header.Func(), "irr.guard")
}

// dropForeignLoopOptions removes !llvm.loop from each branch that is about to become a latch of the new loop, and may
// close another as well. What it promises of that one, such as mustprogress, need not hold for the new one.
func dropForeignLoopOptions(header *ir.Block, inside map[*ir.Block]bool) {
	tree := dom.Of(header.Func())
	for pred := range header.Preds {
		mayCloseAnother := func(succ *ir.Block) bool {
			return tree.Dominates(succ, pred) || succ != header && inside[succ]
		}
		if inside[pred] && slices.ContainsFunc(pred.SuccList(), mayCloseAnother) {
			pred.Last().SetMetadata(ir.MDLoop, nil)
		}
	}
}
