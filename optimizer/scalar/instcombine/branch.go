package instcombine

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file puts branches, switches and landing pads into canonical form. No edge comes or goes.

// br ~c, a, b => br c, b, a; and the condition is known wherever one of its edges leads
func (c *combiner) canonicalBranch(in *ir.Instr) ir.Value {
	if !in.IsCondBr() {
		return nil
	}
	cond := in.Cond()
	swap := func(v ir.Value) ir.Value {
		in.SwapArms()
		return c.setOperand(in, 0, v)
	}
	if x, ok := match.Not(cond); ok && !ir.IsConstant(x) {
		return swap(x)
	}
	if x, y, ok := match.LogicalAnd(match.OneUse(cond)); ok && match.Opcode(cond) == ir.OpSelect {
		if plain, ok := match.Not(match.OneUse(y)); ok { // x && ~y is ~(~x || y)
			return swap(c.b.LogicalOr(c.b.Not(x), plain))
		}
	}
	if !ir.IsConstant(cond) && in.Succ(0) == in.Succ(1) {
		return c.setOperand(in, 0, c.ctx.False())
	}
	if cmp := match.Op(match.OneUse(cond), ir.OpFCmp); cmp != nil && !isCanonicalPredicate(cmp.Predicate()) {
		c.flip(cmp, nil)
		return in
	}
	return changedIf(!cond.HasOneUse() && c.propagateCondition(in), in)
}

// propagateCondition replaces the uses of a branch's condition that only one of its edges leads to.
func (c *combiner) propagateCondition(br *ir.Instr) (changed bool) {
	cond, budget := br.Cond(), maxUsers
	for use := range ir.Uses(cond) {
		if budget--; budget < 0 {
			break
		}
		for i := range 2 {
			if c.q.Tree().EdgeDominatesUse(br.Block(), br.Succ(i), use) && c.isReachable(use.Block()) {
				use.Set(ir.Bool(cond.Type(), i == 0))
				c.work.add(use.User())
				changed = true
				break
			}
		}
	}
	if changed {
		c.lostUse(cond)
	}
	return changed
}

// switch f(x) => switch x, with the inverse of f applied to each case
func (c *combiner) switchOnOperand(in *ir.Instr) ir.Value {
	cond := match.Instr(in.Cond())
	if cond == nil {
		return nil
	}
	x, inverse := invertedOperation(cond)
	if x == nil {
		return nil
	}
	values := make([]apint.Int, in.NumCases())
	for i := range values {
		old, _ := in.Case(i)
		var ok bool
		if values[i], ok = inverse(old.Value()); !ok {
			return nil // The case cannot happen, but to remove it would remove an edge.
		}
	}
	if _, amount, ok := match.Shift(cond, ir.OpShl); ok && cond.Flags() == 0 {
		x = c.mask(x, apint.AllOnes(x.Type().Bits()).LShr(amount)) // The bits that were shifted out must not count.
	}
	for i, n := range values {
		in.SetCaseValue(i, c.ctx.ConstInt(n))
	}
	return c.setOperand(in, 0, x)
}

// invertedOperation returns the operand of a one-to-one operation, and the way back to it from a result.
func invertedOperation(in *ir.Instr) (ir.Value, func(apint.Int) (apint.Int, bool)) {
	if x, signed, ok := match.Ext(in); ok {
		width := x.Type().Bits()
		return x, func(n apint.Int) (apint.Int, bool) {
			return n.Trunc(width), choose(signed, n.SignificantBits(), n.ActiveBits()) <= width
		}
	}
	if x, k, ok := match.BinaryInt(in, ir.OpAdd); ok {
		return x, func(n apint.Int) (apint.Int, bool) { return n.Sub(k), true }
	}
	if x, k, ok := match.BinaryInt(in, ir.OpXor); ok && in.HasOneUse() {
		return x, func(n apint.Int) (apint.Int, bool) { return n.Xor(k), true }
	}
	if left, x, ok := match.Binary(in, ir.OpSub); ok {
		if k, ok := match.Int(left); ok {
			return x, func(n apint.Int) (apint.Int, bool) { return k.Sub(n), true }
		}
	}
	if x, amount, ok := match.Shift(in, ir.OpShl); ok && (in.Flags() != 0 || in.HasOneUse()) {
		return x, func(n apint.Int) (apint.Int, bool) {
			return choose(in.Has(ir.NSW), n.AShr(amount), n.LShr(amount)), n.TrailingZeros() >= amount
		}
	}
	return nil, nil
}

// switch x => switch trunc(x), if the high bits of x and of every case agree
func (c *combiner) narrowSwitch(in *ir.Instr) ir.Value {
	cond := in.Cond()
	known := c.q.Bits(cond)
	zeros, ones := known.MinLeadingZeros(), known.MinLeadingOnes()
	for n := range in.Cases {
		zeros, ones = min(zeros, n.Value().LeadingZeros()), min(ones, n.Value().LeadingOnes())
	}
	width := known.Width() - max(zeros, ones)
	if width <= 0 || width == known.Width() || ir.IsConstant(cond) {
		return nil
	}
	isOddWidth := width > 1 && !rewrite.IsDesirableWidth(c.layout, width) && c.layout.LargestLegalInt() > 0
	if isOddWidth || !c.shouldResize(cond.Type(), c.ctx.Int(width)) {
		return nil
	}
	for i := range in.NumCases() {
		old, _ := in.Case(i)
		in.SetCaseValue(i, c.ctx.ConstInt(old.Value().Trunc(width)))
	}
	return c.setOperand(in, 0, c.b.Name("trunc").Trunc(cond, c.ctx.Int(width)))
}

// A landingpad drops a catch that repeats an earlier one, and all that comes after one that catches everything.
func (c *combiner) redundantClauses(in *ir.Instr) ir.Value {
	edits := c.fn.Edits()
	personality, _ := c.fn.Extras().Personality.(*ir.Function)
	nullCatchesAll := personality != nil && strings.HasPrefix(personality.Name(), "__gxx_personality_")
	for i := 0; i < in.NumOperands(); i++ {
		clause := in.Operand(i)
		isFilter := clause.Type().IsArray()
		// A filter stops whatever it does not list, so an empty one stops everything.
		stopsAll := isFilter && clause.Type().Len() == 0 || !isFilter && nullCatchesAll && ir.IsZero(clause)
		if !isFilter && in.OperandIndex(clause) < i {
			in.RemoveOperand(i)
			i--
		} else if stopsAll {
			for in.NumOperands() > i+1 {
				in.RemoveOperand(i + 1)
			}
			in.SetMark(ir.MarkCleanup, false)
		}
	}
	return changedIf(c.fn.Edits() != edits, in)
}
