package earlycse

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/exprkey"
)

// pureInstr returns v if it is an instruction that the table can hold, or nil.
func pureInstr(v ir.Value) *ir.Instr {
	if in := match.Instr(v); in != nil && exprkey.IsPure(in) {
		return in
	}
	return nil
}

// learnBranch records what a branch says in the current block, to which it is the only way. If a && b is true, or
// a || b is false, then so is each part.
func (c *eliminator) learnBranch(branch *ir.Instr) {
	const mostParts, mostUses = 64, 256
	if !branch.IsCondBr() || pureInstr(branch.Cond()) == nil {
		return
	}
	holds := branch.Succ(0) == c.block
	truth, split := ir.Bool(branch.Cond().Type(), holds), match.LogicalOr
	if holds {
		split = match.LogicalAnd
	}
	isBeyondEdge := func(use *ir.Use) bool { return c.tree.EdgeDominatesUse(branch.Block(), c.block, use) }
	parts := []*ir.Instr{match.Instr(branch.Cond())}
	for i := 0; i < min(len(parts), mostParts); i++ {
		cond := parts[i]
		c.learn(cond, truth)
		if x, y, ok := split(cond); ok {
			for _, part := range [...]*ir.Instr{pureInstr(y), pureInstr(x)} {
				if part != nil && !slices.Contains(parts, part) {
					parts = append(parts, part)
				}
			}
		}
		if !cond.HasOneUse() && !cond.HasMoreUsesThan(mostUses) {
			cond.ReplaceUsesIf(truth, isBeyondEdge)
		}
	}
}

// learn makes a constant stand for every computation that equals cond. cond is not poison, so its flags held, and
// the same computation without them gives the same.
func (c *eliminator) learn(cond *ir.Instr, truth ir.Constant) {
	id := c.idOf(cond)
	c.values[id] = c.over(c.visible(c.values[id]), truth)
}

// visitHint handles the intrinsics that write no memory although they say so. It reports whether call is one.
func (c *eliminator) visitHint(call *ir.Instr) bool {
	switch call.Intrinsic() {
	case intrinsic.Assume:
		if cond := pureInstr(call.Arg(0)); cond != nil {
			c.learn(cond, call.Context().True())
		}
	case intrinsic.Guard:
		c.visitGuard(call)
	case intrinsic.InvariantStart:
		if neverEnds := !call.HasUses(); neverEnds {
			c.markInvariant(alias.ArgLocation(call, 1))
		}
	case intrinsic.NoAliasScopeDecl, intrinsic.SideEffect, intrinsic.PseudoProbe:
	default:
		return false
	}
	return true
}

func (c *eliminator) visitGuard(guard *ir.Instr) {
	if cond := pureInstr(guard.Arg(0)); cond != nil {
		id := c.idOf(cond)
		if truth, ok := c.visible(c.values[id]).value.(*ir.ConstInt); ok {
			guard.SetOperand(0, truth)
		}
		if edit.IsDead(guard) {
			guard.Erase()
			return
		}
		c.learn(cond, guard.Context().True())
	}
	c.lastStore = nil // A guard that fails reads all memory.
}
