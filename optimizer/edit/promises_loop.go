package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// MixesLoopPromises reports whether one terminator in the place of two would promise of one loop what holds only of
// another. A loop ID applies to every back edge of its terminator.
//
//	inner: br %c, inner, end, !llvm.loop {mustprogress}
//	end:   br outer                                       ; outer may run for ever
func MixesLoopPromises(a, b *ir.Instr) bool {
	return a.Metadata(ir.MDLoop) != b.Metadata(ir.MDLoop) &&
		(hasLoopPromise(a) && hasBackEdge(b) || hasLoopPromise(b) && hasBackEdge(a))
}

// hasLoopPromise reports whether a terminator has a loop option that, unlike a hint, can be false.
func hasLoopPromise(term *ir.Instr) bool {
	id := term.Metadata(ir.MDLoop)
	for i := 1; i < id.NumOperands(); i++ {
		switch id.NodeAt(i).StringAt(0) {
		case "llvm.loop.parallel_accesses":
			return true
		case "llvm.loop.mustprogress":
			if !term.Func().HasFnAttr(ir.AttrMustProgress) {
				return true
			}
		}
	}
	return false
}

// hasBackEdge searches the graph, since its callers are amid edits, each of which would cost a new dominator tree.
func hasBackEdge(term *ir.Instr) bool {
	return slices.ContainsFunc(term.Block().SuccList(), func(succ *ir.Block) bool {
		return !succ.HasOneUse() && !isReachedAvoiding(term.Block(), succ)
	})
}

// isReachedAvoiding reports whether a path leads from the entry to b without passing another block.
func isReachedAvoiding(b, avoided *ir.Block) bool {
	seen := make([]bool, b.Func().NumBlockIDs())
	seen[avoided.ID()] = true
	for pending := []*ir.Block{b}; len(pending) > 0; {
		at := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[at.ID()] {
			continue
		}
		if at.IsEntry() {
			return true
		}
		seen[at.ID()] = true
		for pred := range at.Preds {
			pending = append(pending, pred)
		}
	}
	return false
}
