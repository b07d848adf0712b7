// Package loopsimplifycfg folds a loop's constant branches and merges its blocks, without changing how loops nest.
// It is the part of simplifycfg that can run between loop passes.
//
//	h: br true, a, b
//	a: ...; br latch      =>    h: ...; br c, h, out
//	b: ...; br latch
//	latch: br c, h, out
package loopsimplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the loop-simplifycfg pass.
func New(*pass.Params) pass.Loop {
	return func(unit *pass.LoopUnit) {
		foldBranches(unit.Loop())
		l, info := unit.Loop(), loops.Of(unit.Func)
		for _, b := range l.Blocks() {
			if pred := b.SinglePred(); pred != nil && info.For(pred) == l {
				edit.MergeIntoPred(b)
			}
		}
	}
}

// onlyTarget returns the one block that a conditional terminator can go to, or nil.
func onlyTarget(b *ir.Block) *ir.Block {
	term := b.Last()
	if !term.IsCondBr() && !term.Is(ir.OpSwitch) {
		return nil
	}
	if cond, ok := term.Cond().(*ir.ConstInt); ok {
		return term.TargetFor(cond)
	}
	if term.IsCondBr() {
		return b.UniqueSucc()
	}
	return nil
}

// foldBranches folds all the branches of onlyTarget or none, and erases the blocks that they cut off.
func foldBranches(l *loops.Loop) {
	info, targets := loops.Of(l.Func()), map[*ir.Block]*ir.Block{}
	for _, b := range l.Blocks() {
		if target := onlyTarget(b); target != nil && info.For(b) == l {
			targets[b] = target
		}
	}
	if len(targets) == 0 || !l.IsSimplified() {
		return
	}
	isLive := func(from, to *ir.Block) bool { return targets[from] == nil || targets[from] == to }
	live := flood(l.Header(), func(b *ir.Block) []*ir.Block {
		isCut := func(succ *ir.Block) bool { return !l.Contains(b) || !isLive(b, succ) }
		return slices.DeleteFunc(b.SuccList(), isCut)
	})
	repeats := flood(l.Latch(), func(b *ir.Block) []*ir.Block {
		isCut := func(pred *ir.Block) bool { return !l.Contains(pred) || !isLive(pred, b) }
		return slices.DeleteFunc(b.PredList(), isCut)
	})
	blocks, preheader := l.Blocks(), l.Preheader()
	deadExits := slices.DeleteFunc(l.Exits(), func(exit *ir.Block) bool { return live[exit] })
	// Removing the loop is left to loop-deletion. A block that no longer leads to the latch would leave the loop.
	staysLoop := live[l.Latch()] && isLive(l.Latch(), l.Header())
	losesBlock := slices.ContainsFunc(blocks, func(b *ir.Block) bool { return live[b] && !repeats[b] })
	if !staysLoop || losesBlock || slices.ContainsFunc(deadExits, (*ir.Block).IsPad) {
		return
	}
	if len(deadExits) > 0 && body.LeaksToken(l) {
		return // The token would not dominate an exit that the preheader leads to.
	}
	loopform.Rewrite(l, func() {
		keepReachable(deadExits, preheader)
		for _, b := range blocks {
			if live[b] && targets[b] != nil {
				id := b.Last().Metadata(ir.MDLoop)
				edit.JumpTo(b, targets[b], edit.KeepPhis)
				edit.Annotate(b.Last(), ir.MDLoop, id)
			}
		}
		dead := slices.DeleteFunc(slices.Clone(blocks), func(b *ir.Block) bool { return live[b] })
		edit.EraseDeadBlocks(dead, edit.KeepPhis)
	})
}

// flood returns the blocks that can be reached from start.
func flood(start *ir.Block, next func(*ir.Block) []*ir.Block) map[*ir.Block]bool {
	seen := map[*ir.Block]bool{start: true}
	for pending := []*ir.Block{start}; len(pending) > 0; pending = pending[1:] {
		for _, b := range next(pending[0]) {
			if !seen[b] {
				seen[b], pending = true, append(pending, b)
			}
		}
	}
	return seen
}

// keepReachable gives exits that the loop no longer takes an edge that is never taken. They may be what closes an
// outer loop.
func keepReachable(exits []*ir.Block, preheader *ir.Block) {
	if len(exits) == 0 {
		return
	}
	c, entry := preheader.Func().Context(), preheader.Last().SplitBefore(preheader.Name()+".split")
	jump := preheader.Last()
	choice := ir.Before(jump).Switch(c.I32(0), entry)
	jump.Erase()
	for i, exit := range exits {
		for phi := range exit.Phis {
			phi.ReplaceAndErase(ir.Poison(phi.Type()))
		}
		choice.AddCase(c.I32(i+1), exit)
	}
}
