package simplifycfg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// phisAgree reports whether b's phis take the same values from two predecessors.
func phisAgree(b, one, other *ir.Block) bool {
	for phi := range b.Phis {
		if phi.IncomingFor(one) != phi.IncomingFor(other) {
			return false
		}
	}
	return true
}

// tellsApart reports whether b follows both blocks, and has a phi that takes different values from them.
func tellsApart(b, one, other *ir.Block) bool {
	return b.HasPhis() && b.First().IncomingIndex(one) >= 0 && !phisAgree(b, one, other)
}

// sharedSuccsAgree reports whether phis cannot tell two blocks apart wherever both can go.
func sharedSuccsAgree(one, other *ir.Block) bool {
	for succ := range other.Succs {
		if tellsApart(succ, one, other) {
			return false
		}
	}
	return one != other
}

// retarget replaces a terminator by the new one that stands before it, and gives each phi one entry for each new
// edge. A block that was no successor before takes the values that it has for like.
func retarget(old *ir.Instr, like *ir.Block) {
	b, fresh := old.Block(), old.Prev()
	surplus := map[*ir.Block]int{} // old edges less new ones
	for i := range old.NumSuccs() {
		surplus[old.Succ(i)]++
	}
	for i := range fresh.NumSuccs() {
		succ := fresh.Succ(i)
		if surplus[succ]--; surplus[succ] >= 0 || !succ.HasPhis() {
			continue
		}
		if succ.First().IncomingIndex(b) >= 0 {
			succ.CopyPhiEdge(b, b)
		} else {
			succ.CopyPhiEdge(b, like)
		}
	}
	for i := range old.NumSuccs() {
		if succ := old.Succ(i); surplus[succ] > 0 {
			surplus[succ]--
			edit.RemoveEdge(b, succ, edit.KeepPhis)
		}
	}
	edit.Inherit(fresh, old, edit.LoopID|edit.Remarks)
	edit.EraseWithOperands(old)
}
