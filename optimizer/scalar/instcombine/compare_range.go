package instcombine

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file solves f(x) pred C for x. The solutions are a range, which is tested with one addition and one comparison.

// inRange makes the test whether x is in r.
func (c *combiner) inRange(x ir.Value, r ranges.Range) ir.Value {
	if r.IsFull() || r.IsEmpty() {
		return ir.Bool(x.Type().WithBits(1), r.IsFull())
	}
	pred, n, offset := r.AsCompare()
	return c.compareInt(pred, c.offset(x, offset), n)
}

// x + C1 < C2 => x < C3, where one bound will do
func (c *combiner) compareSum(in *ir.Instr) ir.Value {
	pred, sum, n, ok := match.ICmpInt(in)
	x, step, isSum := match.BinaryInt(sum, ir.OpAdd)
	if !ok || !isSum || pred.IsEquality() {
		return nil
	}
	// Without wrapping on either side, the step can be subtracted from both.
	flags := match.Flags(sum)
	bound, boundWraps := n.SSubOverflow(step)
	signedExact := flags.Has(ir.NSW) && !boundWraps
	sumIsNonNegative := func() bool { return c.q.Range(x, true).Add(ranges.Of(step)).IsAllNonNegative() }
	switch {
	case pred.IsSigned() && signedExact, pred.IsUnsigned() && flags.Has(ir.NUW) && n.Uge(step):
		return c.compareInt(pred, x, bound)
	case signedExact && n.IsNonNegative() && bound.IsNonNegative() && sumIsNonNegative():
		return c.compareInt(pred.Signed(), x, bound) // Neither side is negative, so the orders agree.
	}
	// Otherwise the range of x must happen to start or end where one of the two orders does.
	r := ranges.ExactRegion(pred, n).Offset(step.Neg())
	if r.IsFull() || r.IsEmpty() {
		return nil
	}
	for _, signed := range [2]bool{pred.IsSigned(), !pred.IsSigned()} {
		least := choose(signed, apint.SignedMin(n.Width()), apint.Zero(n.Width()))
		below := choose(signed, ir.IntSLT, ir.IntULT)
		if r.Lower() == least {
			return c.compareInt(below, x, r.Upper())
		}
		if r.Upper() == least {
			return c.compareInt(below.Inverse(), x, r.Lower())
		}
	}
	return nil
}

// x / C1 pred C2 => x is in the range of the dividends that give such a quotient
func (c *combiner) compareQuotient(in *ir.Instr) ir.Value {
	pred, quotient, n, ok := match.ICmpInt(in)
	op := match.Opcode(quotient)
	if !ok || op != ir.OpUDiv && op != ir.OpSDiv {
		return nil
	}
	signed := op == ir.OpSDiv
	x, divisor, ok := match.BinaryInt(quotient, op)
	if !ok || divisor.IsZero() || divisor.IsOne() || signed && divisor.IsAllOnes() {
		return nil // The division goes away by itself.
	}
	if !pred.IsEquality() && (pred.IsSigned() != signed || !pred.IsStrict()) {
		return nil
	}
	// Everything is computed in a signed type in which nothing can wrap.
	width := n.Width()
	wide := func(v apint.Int) apint.Int { return choose(signed, v.SExt(2*width+2), v.ZExt(2*width+2)) }
	least := wide(choose(signed, apint.SignedMin(width), apint.Zero(width)))
	most := wide(choose(signed, apint.SignedMax(width), apint.AllOnes(width)))
	lo, hi := dividendsOf(wide(n), wide(divisor), match.Flags(quotient).Has(ir.Exact))
	switch {
	case pred.IsEquality():
	case pred.IsLess() != wide(divisor).IsNegative(): // A negative divisor turns the order round.
		lo, hi = least, lo.Dec()
	default:
		lo, hi = hi.Inc(), most
	}
	r := ranges.Empty(width)
	if lo, hi = lo.SMax(least), hi.SMin(most); lo.Sle(hi) {
		r = ranges.Inclusive(lo.Trunc(width), hi.Trunc(width))
	}
	return c.inRange(x, choose(pred == ir.IntNE, r.Inverse(), r))
}

// dividendsOf returns the least and the greatest number that give a quotient, which is rounded towards zero.
func dividendsOf(quotient, divisor apint.Int, exact bool) (lo, hi apint.Int) {
	multiple, slack := quotient.Mul(divisor), divisor.Abs().Dec()
	lo, hi = multiple, multiple
	if !exact && !multiple.IsNegative() {
		hi = multiple.Add(slack)
	}
	if !exact && !multiple.IsPositive() {
		lo = multiple.Sub(slack)
	}
	return lo, hi
}

// uadd.sat(x, C1) pred C2 => x is in a range, and the same for usub.sat
func (c *combiner) compareSaturated(in *ir.Instr) ir.Value {
	pred, v, n, ok := match.ICmpInt(in)
	call := match.Op(match.OneUse(v), ir.OpCall)
	if !ok || call == nil || call.Intrinsic() != intrinsic.UAddSat && call.Intrinsic() != intrinsic.USubSat {
		return nil
	}
	step, ok := match.Int(call.Arg(1))
	if !ok {
		return nil
	}
	op, limit, back := ir.OpSub, apint.Zero(n.Width()), step
	if call.Intrinsic() == intrinsic.UAddSat {
		op, limit, back = ir.OpAdd, limit.Not(), step.Neg()
	}
	// The values that do not saturate pass if the plain result does. The others all pass if the limit does.
	region, unsaturated := ranges.ExactRegion(pred, n), ranges.NoWrapRegion(op, ranges.Of(step), ir.NUW)
	r, ok := region.Offset(back).ExactIntersect(unsaturated)
	if region.Contains(limit) {
		r, ok = region.Offset(back).ExactUnion(unsaturated.Inverse())
	}
	if !ok {
		return nil
	}
	return c.inRange(call.Arg(0), r)
}
