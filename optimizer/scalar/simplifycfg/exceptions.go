package simplifycfg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file removes exception handlers that do nothing.

// onlyEndsLifetimes reports whether nothing that matters stands between in and the end of its block. The frame is
// left next, which ends the lifetimes anyway.
func onlyEndsLifetimes(in *ir.Instr) bool {
	in = in.Next()
	for in.Intrinsic() == intrinsic.LifetimeEnd {
		in = in.Next()
	}
	return in.IsTerminator()
}

// dropEmptyLandingPads turns invokes whose exception is just resumed into calls.
func dropEmptyLandingPads(resume *ir.Instr) {
	landings := emptyPadsBefore(resume)
	for _, landing := range landings {
		for _, pred := range landing.PredList() {
			edit.RemoveUnwindEdge(pred)
		}
	}
	edit.EraseDeadBlocks(landings, edit.KeepPhis)
}

// emptyPadsBefore returns the blocks of the landingpads whose exceptions go straight to a resume.
func emptyPadsBefore(resume *ir.Instr) (landings []*ir.Block) {
	thrown := match.Instr(resume.Operand(0))
	if thrown == nil || thrown.Block() != resume.Block() || !onlyEndsLifetimes(thrown) {
		return nil
	}
	if thrown.Is(ir.OpLandingPad) {
		return []*ir.Block{thrown.Block()}
	}
	for i, pred := range thrown.IncomingBlocks() {
		pad := match.Op(thrown.Operand(i), ir.OpLandingPad)
		if pad != nil && pad.Block() == pred && pred.Last().IsJump() && onlyEndsLifetimes(pad) {
			landings = append(landings, pred)
		}
	}
	return landings
}

// dropEmptyCleanup lets exceptions pass by a cleanuppad that does nothing.
func dropEmptyCleanup(ret *ir.Instr) {
	b, pad, next := ret.Block(), match.Instr(ret.Operand(0)), ret.UnwindDest()
	isEmpty := pad == b.First() && pad.HasOneUse() && onlyEndsLifetimes(pad)
	if !isEmpty || next == b {
		return
	}
	for _, pred := range b.PredList() {
		if next == nil {
			edit.RemoveUnwindEdge(pred)
		} else {
			next.CopyPhiEdge(pred, b)
			pred.Last().ReplaceOperand(b, next)
		}
	}
	edit.EraseDeadBlocks([]*ir.Block{b}, edit.FoldPhis)
}

// mergeLandingPad sends the invokes of a block that is only a landingpad and a jump to a twin of it.
// Without phis, nothing can tell which of the two has run. Neither's exception may be used: in a loop, the twin's
// would be replaced by a later one.
func mergeLandingPad(pad *ir.Instr) {
	b := pad.Block()
	if b.HasPhis() || b.Succ(0).HasPhis() || pad.HasUses() {
		return
	}
	for twin := range b.Succ(0).Preds {
		if other := twin.First(); twin != b && other.SameComputation(pad) && !other.HasUses() && other.Next().IsJump() {
			b.ReplaceAllUsesWith(twin)
			b.Erase()
			return
		}
	}
}
