package simplifycfg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// mergeExits leaves a function with one ret and one resume.
func mergeExits(f *ir.Function) {
	for _, op := range [...]ir.Opcode{ir.OpRet, ir.OpResume} {
		var exits []*ir.Instr
		for b := range f.Blocks {
			if exit := b.Last(); exit.Is(op) && b.ForwardedCall() == nil && (exit.NumOperands() == 0 || !exit.Operand(0).Type().IsToken()) {
				exits = append(exits, exit)
			}
		}
		if len(exits) > 1 {
			mergeInto(f.NewBlockBefore("common."+op.String(), exits[0].Block()), exits)
		}
	}
}

func mergeInto(common *ir.Block, exits []*ir.Instr) {
	merged := exits[0].Clone()
	merged.MoveToEnd(common)
	if merged.NumOperands() > 0 {
		phi := common.NewPhi(merged.Operand(0).Type(), common.Name()+".op")
		for _, exit := range exits {
			phi.AddIncoming(exit.Operand(0), exit.Block())
		}
		merged.SetOperand(0, phi)
	}
	for _, exit := range exits {
		merged.SetLoc(edit.MergedLoc(exit.Context(), merged.Loc(), exit.Loc()))
		ir.Before(exit).Br(common)
		exit.Erase()
	}
}

// onlyEndsLifetimes reports whether nothing that matters stands between a pad and the end of its block.
func onlyEndsLifetimes(pad *ir.Instr) bool {
	in := pad.Next()
	for in.Intrinsic() == intrinsic.LifetimeEnd {
		in = in.Next()
	}
	return in.IsTerminator()
}

// dropEmptyLandingPads turns invokes whose exception is just resumed into calls.
func dropEmptyLandingPads(resume *ir.Instr) {
	b, thrown := resume.Block(), match.Instr(resume.Operand(0))
	drop := func(pad *ir.Instr) {
		landing := pad.Block()
		for _, pred := range landing.PredList() {
			edit.RemoveUnwindEdge(pred)
		}
		edit.EraseDeadBlocks([]*ir.Block{landing}, edit.KeepPhis)
	}
	switch {
	case thrown == nil || thrown.Block() != b:
	case thrown.Is(ir.OpLandingPad) && onlyEndsLifetimes(thrown):
		drop(thrown)
	case thrown.IsPhi() && !thrown.Next().IsPhi() && onlyEndsLifetimes(thrown):
		for pred, v := range thrown.Incoming {
			if pad := match.Op(v, ir.OpLandingPad); pad != nil && pad.Block() == pred && pred.Last().IsJump() && onlyEndsLifetimes(pad) {
				drop(pad)
				return
			}
		}
	}
}

// dropEmptyCleanup lets exceptions pass by a cleanuppad that does nothing.
func dropEmptyCleanup(ret *ir.Instr) {
	b, pad, next := ret.Block(), match.Instr(ret.Operand(0)), ret.UnwindDest()
	if pad == nil || pad != b.First() || !pad.HasOneUse() || !onlyEndsLifetimes(pad) || next == b {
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
func mergeLandingPad(pad *ir.Instr) {
	b := pad.Block()
	if !pad.Is(ir.OpLandingPad) || b.HasPhis() || b.Succ(0).HasPhis() {
		return
	}
	for twin := range b.Succ(0).Preds {
		if twin != b && twin.First().SameComputation(pad) && twin.First().Next().IsJump() {
			b.ReplaceAllUsesWith(twin)
			b.Erase()
			return
		}
	}
}
