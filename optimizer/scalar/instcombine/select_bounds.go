package instcombine

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file finds minimums, maximums and clamps in selects that do not choose between what they compare.

// bound is the select "x is in region ? changed : fixed", turned so that the arm which depends on x comes first.
type bound struct {
	x, changed, fixed ir.Value
	pred              ir.Predicate
	limit             apint.Int
}

func boundOf(sel *ir.Instr) (bound, bool) {
	pred, x, n, ok := match.ICmpInt(sel.Cond())
	b := bound{x, sel.Operand(1), sel.Operand(2), pred, n}
	if ir.IsConstant(b.changed) {
		b.changed, b.fixed, b.pred = b.fixed, b.changed, pred.Inverse()
	}
	return b, ok && !pred.IsEquality() && rewrite.IsImmediate(b.fixed)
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
	if !ok || cast == nil || !cast.Op().IsCast() || cast.Operand(0) != b.x || cast.Is(ir.OpBitCast) || cast.Is(ir.OpIntToPtr) {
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
	cmp := match.Instr(in.Cond())
	if cmp == nil || !cmp.Op().IsCompare() || cmp.Operand(0).Type() == in.Type() {
		return nil
	}
	source := func(v ir.Value) ir.Value {
		x, _ := match.Unary(v, ir.OpBitCast)
		return x
	}
	if source(in.Operand(1)) == nil || source(in.Operand(2)) == nil {
		return nil
	}
	for x, y := range match.Orders(cmp.Operand(0), cmp.Operand(1)) {
		if source(in.Operand(1)) == source(x) && source(in.Operand(2)) == source(y) {
			return c.b.BitCast(c.selectLike(in, x, y), in.Type())
		}
	}
	return nil
}

// x < K ? x op C : K op C => min(x, K) op C
func (c *combiner) selectWithBoundaryArm(in *ir.Instr) ir.Value {
	b, ok := boundOf(in)
	op := match.Instr(match.OneUse(b.changed))
	if !ok || op == nil || !op.Op().IsBinary() || op.Op().IsIntDivRem() || op.Operand(0) != b.x || !rewrite.IsImmediate(op.Operand(1)) {
		return nil
	}
	for _, k := range c.limits(b) {
		if c.b.Binary(op.Op(), k, op.Operand(1)) != b.fixed {
			continue
		}
		var flags ir.Flags
		if op.Is(ir.OpAdd) || op.Is(ir.OpMul) {
			flags = ir.NSW.If(c.cannotWrap(op.Op(), true, k, op.Operand(1))) | ir.NUW.If(c.cannotWrap(op.Op(), false, k, op.Operand(1)))
		}
		return c.b.Binary(op.Op(), c.minMax(b.pred, b.x, k), op.Operand(1), flags&op.Flags())
	}
	return nil
}

// x in [lo, hi) ? x : (x < mid ? a : b) => x >= hi ? b : (x < lo ? a : x), also with x truncated
func (c *combiner) clampAsTwoSelects(in *ir.Instr) ir.Value {
	cmp := match.Op(match.OneUse(in.Cond()), ir.OpICmp)
	if cmp == nil || !cmp.Predicate().IsUnsigned() {
		return nil
	}
	test, ok := rangeTestOf(cmp)
	kept, outside := in.Operand(1), match.Op(match.OneUse(in.Operand(2)), ir.OpSelect)
	if !ok {
		return nil
	}
	if test = test.deeper(); outside == nil {
		kept, outside, test.region = in.Operand(2), match.Op(match.OneUse(in.Operand(1)), ir.OpSelect), test.region.Inverse()
	}
	x, r := test.x, test.region
	if wide, _ := match.Unary(kept, ir.OpTrunc); outside == nil || kept != x && wide != x || r.IsSignWrapped() || r.IsFull() || r.IsEmpty() {
		return nil
	}
	pred, y, n, ok := match.ICmpInt(outside.Cond())
	if !ok || y != x || !pred.IsSigned() || !outside.Cond().HasOneUse() && !cmp.Operand(0).HasOneUse() {
		return nil
	}
	low, high, below := outside.Operand(1), outside.Operand(2), ranges.ExactRegion(pred, n)
	if pred.IsGreater() {
		low, high, below = high, low, below.Inverse()
	}
	if below.IsFull() || below.IsEmpty() || r.Upper().IsSignedMin() || below.Upper().Slt(r.Lower()) || below.Upper().Sgt(r.Upper()) ||
		kept != x && (!rewrite.IsImmediate(low) || !rewrite.IsImmediate(high) || !kept.HasOneUse() || !cmp.Operand(0).HasOneUse()) {
		return nil
	}
	tooLow, tooHigh := c.compareInt(ir.IntSLT, x, r.Lower()), c.compareInt(ir.IntSGE, x, r.Upper())
	return c.b.Trunc(c.b.Select(tooHigh, c.b.SExt(high, x.Type()), c.b.Select(tooLow, c.b.SExt(low, x.Type()), x)), in.Type())
}
