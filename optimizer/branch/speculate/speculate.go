// Package speculate moves cheap instructions out of the arm of a branch, so that later passes can remove the branch.
// That pays most where a divergent branch runs both arms anyway.
package speculate

import (
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// New returns the speculative-execution pass.
func New(p *pass.Params) pass.Function {
	onlyIfDivergent := p.Bool("only-if-divergent-target", false)
	return func(f *ir.Function, _ *pass.Run) {
		if onlyIfDivergent && !target.Of(f).HasDivergence(f) {
			return
		}
		for b := range f.Blocks {
			if arm := onlyArm(b); arm != nil {
				hoist(arm, b.Last())
			}
		}
	}
}

// onlyArm returns the successor that does all the work of an "if", or nil.
func onlyArm(b *ir.Block) *ir.Block {
	if !b.Last().IsCondBr() || b.Last().OperandIndex(b) >= 0 {
		return nil
	}
	for i := range 2 {
		arm, other := b.Succ(i), b.Succ(1-i)
		join := arm.SingleSucc()
		if !arm.HasOneUse() || join == nil {
			continue
		}
		if join == other || join != b && other.HasOneUse() && other.SingleSucc() == join && other.First() == other.Last() {
			return arm
		}
	}
	return nil
}

func hoist(arm *ir.Block, branch *ir.Instr) {
	const maxCost, maxLeft = 7, 5
	var moved, left []*ir.Instr
	price := 0
	for in := range arm.Instrs {
		needsLeft := slices.ContainsFunc(left, func(stays *ir.Instr) bool { return in.OperandIndex(stays) >= 0 })
		if needsLeft || in.IsPhi() || in.IsTerminator() || in.Op().IsIntDivRem() || in.MayAccessMemory() || in.IsConvergent() || !facts.CanSpeculate(in) {
			left = append(left, in)
		} else {
			moved, price = append(moved, in), price+cost.Speculation(in)
		}
		if price > maxCost || len(left) > maxLeft {
			return
		}
	}
	for _, in := range moved {
		edit.Speculate(in, branch)
	}
}
