// Package speculate is speculative execution: it moves cheap instructions out of the arm of a branch, so that later
// passes can turn the branch into a select. That pays most where a divergent branch runs both arms anyway.
//
//	  br %c, then, join              %s = add %x, 1
//	then:                            br %c, then, join
//	  %s = add %x, 1          =>   then:
//	  br join                        br join
//
// It is the first half of if-conversion (Allen, Kennedy, Porterfield and Warren, POPL 1983). An instruction may run
// on the other path too if it can neither trap nor have an effect: at worst it makes poison that nothing uses.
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
		otherIsEmpty := other.HasOneUse() && other.SingleSucc() == join && other.First() == other.Last()
		if isTriangle, isDiamond := join == other, join != b && otherIsEmpty; isTriangle || isDiamond {
			return arm
		}
	}
	return nil
}

// The limits are LLVM's.
const (
	maxCost = 7 // of all that is moved
	maxLeft = 5 // instructions; an arm with more will not become a select
)

func hoist(arm *ir.Block, branch *ir.Instr) {
	var moved, left []*ir.Instr
	price := 0
	for in := range arm.Instrs {
		needsLeft := slices.ContainsFunc(left, func(stays *ir.Instr) bool { return in.OperandIndex(stays) >= 0 })
		if needsLeft || !canHoist(in) {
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

func canHoist(in *ir.Instr) bool {
	if in.MayAccessMemory() {
		return false // It might pass a store that stays in the arm.
	}
	if in.Op().IsIntDivRem() {
		return false // It is too slow, also where it is safe.
	}
	return edit.CanMove(in) && facts.CanSpeculate(in)
}
