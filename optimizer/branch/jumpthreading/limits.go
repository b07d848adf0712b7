package jumpthreading

import (
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// The prices in copySize, in instructions. They are LLVM's.
const (
	// Removing a switch or an indirect branch from a path is worth a larger copy.
	switchBonus, indirectBonus = 6, 8
	callPrice, intrinsicPrice  = 4, 2
	// maxPhis bounds the work of repairing SSA form after a copy.
	maxPhis = 76
	// forbidden is the price of a block that must not be copied.
	forbidden = 1 << 20
)

const fuelPerCopy = 8

// mayCopy reports whether some blocks may be copied for one path and are small enough. If so, it spends the fuel.
func (t *threader) mayCopy(blocks ...*ir.Block) bool {
	size := 0
	for _, b := range blocks {
		size += t.copySize(b)
	}
	if size > t.maxSize || t.fuel <= 0 || !edit.CanThreadPast(blocks[0]) {
		return false
	}
	t.fuel -= fuelPerCopy
	return true
}

// copySize returns the price of copying b without its terminator.
func (t *threader) copySize(b *ir.Block) int {
	size, phis := 0, 0
	if b.Last().Is(ir.OpSwitch) {
		size = -switchBonus
	} else if b.Last().Is(ir.OpIndirectBr) {
		size = -indirectBonus
	}
	for in := b.First(); in != b.Last(); in = in.Next() {
		switch {
		case size > t.maxSize || phis > maxPhis || !canCopy(in):
			return forbidden
		case in.IsPhi():
			phis++
		case cost.IsFree(in):
		case in.Is(ir.OpCall) && in.Intrinsic() == intrinsic.None:
			size += callPrice
		case in.Is(ir.OpCall) && !in.Type().IsVector():
			size += intrinsicPrice
		default:
			size++
		}
	}
	return max(size, 0)
}

func canCopy(in *ir.Instr) bool {
	if in.IsPad() && !in.Is(ir.OpLandingPad) {
		return false // A funclet has one entry.
	}
	if in.Is(ir.OpAlloca) && slices.ContainsFunc(ir.UserList(in), edit.NeedsAlloca) {
		return false // That user cannot take the phi of the two copies.
	}
	return edit.CanDuplicate(in)
}
