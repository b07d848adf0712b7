package instcombine

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// This file finds minimums, maximums and clamps in selects that do not choose between what they compare.

// bound is the select "x pred limit ? changed : fixed", turned so that the arm which depends on x comes first.
type bound struct {
	x, changed, fixed ir.Value
	pred              ir.Predicate
	limit             apint.Int
}

func boundOf(sel *ir.Instr) (bound, bool) {
	pred, x, n, ok := match.ICmpInt(sel.Cond())
	b := bound{x, sel.Operand(trueArm), sel.Operand(falseArm), pred, n}
	if ir.IsConstant(b.changed) {
		b.changed, b.fixed, b.pred = b.fixed, b.changed, pred.Inverse()
	}
	return b, ok && !pred.IsEquality() && match.IsDefinite(b.fixed)
}

// limits returns the constants K for which the condition is "x is on one side of K", with either answer for K itself.
func (c *combiner) limits(b bound) []ir.Value {
	k := ir.IntOf(b.x.Type(), b.limit)
	if other := c.shiftedBound(b.pred, k); other != nil {
		return []ir.Value{k, other}
	}
	return []ir.Value{k}
}

// x < K ? cast(x) : cast(K) => cast(min(x, K))
func (c *combiner) minMaxBeforeCast(in *ir.Instr) ir.Value {
	b, ok := boundOf(in)
	cast := match.Instr(b.changed)
	if !ok || cast == nil || !cast.Op().IsCast() || cast.Operand(0) != b.x {
		return nil
	}
	if cast.Is(ir.OpBitCast) || cast.Is(ir.OpIntToPtr) {
		return nil
	}
	for _, k := range c.limits(b) {
		if c.b.Cast(cast.Op(), k, in.Type()) == b.fixed {
			return c.b.Cast(cast.Op(), c.minMax(b.pred, b.x, k), in.Type())
		}
	}
	return nil
}

// cast(x) < cast(y) ? other(x) : other(y) => other(cast(x) < cast(y) ? cast(x) : cast(y)), for two bitcasts
func (c *combiner) selectWhatIsCompared(in *ir.Instr) ir.Value {
	cond := match.Instr(in.Cond())
	if cond == nil || !cond.Op().IsCompare() || cond.Operand(0).Type() == in.Type() {
		return nil
	}
	source := func(v ir.Value) ir.Value {
		x, _ := match.Unary(v, ir.OpBitCast)
		return x
	}
	a, b := source(in.Operand(trueArm)), source(in.Operand(falseArm))
	if a == nil || b == nil {
		return nil
	}
	// Poison in a lane of either value is in the condition too.
	for x, y := range match.Orders(cond.Operand(0), cond.Operand(1)) {
		if a == source(x) && b == source(y) {
			return c.b.BitCast(c.selectLike(in, x, y), in.Type())
		}
	}
	return nil
}

// x < K ? x op C : K op C => min(x, K) op C
func (c *combiner) selectWithBoundaryArm(in *ir.Instr) ir.Value {
	b, ok := boundOf(in)
	op := match.Instr(match.OneUse(b.changed))
	if !ok || op == nil || !op.Op().IsBinary() || op.Op().IsIntDivRem() {
		return nil
	}
	operand := op.Operand(1)
	if op.Operand(0) != b.x || !match.IsDefinite(operand) {
		return nil
	}
	for _, k := range c.limits(b) {
		if c.b.Binary(op.Op(), k, operand) != b.fixed {
			continue
		}
		// The operation now runs on K too, so a flag must hold for that.
		var flags ir.Flags
		if op.Is(ir.OpAdd) || op.Is(ir.OpMul) {
			flags = ir.NSW.If(c.cannotWrap(op.Op(), true, k, operand))
			flags |= ir.NUW.If(c.cannotWrap(op.Op(), false, k, operand))
		}
		return c.b.Binary(op.Op(), c.minMax(b.pred, b.x, k), operand, flags&op.Flags())
	}
	return nil
}

// x in [lo, hi) ? x : (x < mid ? a : b) => x >= hi ? b : (x < lo ? a : x), also with x truncated
//
// As mid lies in the range, a value outside it is below mid exactly if it is below lo.
func (c *combiner) clampAsTwoSelects(in *ir.Instr) ir.Value {
	cond := match.Op(match.OneUse(in.Cond()), ir.OpICmp)
	if cond == nil || !cond.Predicate().IsUnsigned() {
		return nil
	}
	test, ok := rangeTestOf(cond)
	if !ok {
		return nil
	}
	test = test.deeper()
	x, r, keptArm := test.x, test.region, trueArm
	if match.Op(match.OneUse(in.Operand(falseArm)), ir.OpSelect) == nil {
		r, keptArm = r.Inverse(), falseArm
	}
	kept, outside := in.Operand(keptArm), match.Op(match.OneUse(in.Operand(otherArm(keptArm))), ir.OpSelect)
	if wide, _ := match.Unary(kept, ir.OpTrunc); outside == nil || kept != x && wide != x {
		return nil
	}
	low, high, mid, ok := signedSplit(outside, x)
	isInterval := !r.IsSignWrapped() && !r.IsFull() && !r.IsEmpty() && !r.Upper().IsSignedMin()
	if !ok || !isInterval || mid.Slt(r.Lower()) || mid.Sgt(r.Upper()) {
		return nil
	}
	offsetGoes := cond.Operand(0).HasOneUse()
	widensFreely := match.IsDefinite(low) && match.IsDefinite(high) && kept.HasOneUse() && offsetGoes
	if !outside.Cond().HasOneUse() && !offsetGoes || kept != x && !widensFreely {
		return nil
	}
	tooLow, tooHigh := c.compareInt(ir.IntSLT, x, r.Lower()), c.compareInt(ir.IntSGE, x, r.Upper())
	low, high = c.b.SExt(low, x.Type()), c.b.SExt(high, x.Type())
	return c.b.Trunc(c.b.Select(tooHigh, high, c.b.Select(tooLow, low, x)), in.Type())
}

// signedSplit matches x s< mid ? low : high, in any spelling.
func signedSplit(sel *ir.Instr, x ir.Value) (low, high ir.Value, mid apint.Int, ok bool) {
	pred, y, n, ok := match.ICmpInt(sel.Cond())
	if !ok || y != x || !pred.IsSigned() {
		return nil, nil, mid, false
	}
	low, high, below := sel.Operand(trueArm), sel.Operand(falseArm), ranges.ExactRegion(pred, n)
	if pred.IsGreater() {
		low, high, below = high, low, below.Inverse()
	}
	return low, high, below.Upper(), !below.IsFull() && !below.IsEmpty()
}
