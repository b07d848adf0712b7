package scev

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// whileNonZero counts the iterations until e is zero.
func (t exitTest) whileNonZero(e *Expr) Count {
	if e.IsZero() {
		return t.exactCount(t.loop, e)
	}
	for e.kind == ZExt || e.kind == SExt {
		e = e.operands[0]
	}
	if e.loop != t.loop {
		return Count{}
	}
	if !e.IsAffine() {
		return t.exactCount(t.loop, t.iterationsWithin(e, ranges.Of(apint.Zero(e.width)).Inverse()))
	}
	start, step := e.operands[0], e.operands[1]
	guardedStep := t.Guarded(step, t.loop)
	distance, stride := t.Neg(start), step
	if t.IsNegative(guardedStep) {
		distance, stride = start, t.Neg(step)
	} else if !t.IsNonNegative(guardedStep) {
		return Count{}
	}
	switch {
	case stride.IsOne():
		most := t.greatestOnEntry(distance)
		// A rotated loop's count is n - 1, under the guard n != 0.
		trips, mayImprove := t.plus(distance, 1), !most.IsZero() && distance.kind != Constant
		if mayImprove && t.HoldsOnEntry(t.loop, ir.IntNE, trips, t.Int(e.width, 0)) {
			most = most.UMin(t.UnsignedRange(trips).UMax().Dec())
		}
		return t.newCount(t.loop, distance, t.Const(most), nil)
	case t.sole && e.flags.Has(NoSelfWrap) && !t.mayStall():
		// To miss zero it would have to come round, so the division is exact.
		if !t.IsNonZero(guardedStep) && (!t.MustEnd(t.loop) || !t.IsNonZero(start)) {
			return Count{}
		}
		return t.guardedCount(t.UDiv(distance, stride))
	case step.kind == Constant:
		return t.guardedCount(t.solveLinear(step.number, t.Neg(start)))
	}
	return Count{}
}

func (t exitTest) greatestOnEntry(e *Expr) apint.Int {
	return t.UnsignedRange(e).UMax().UMin(t.UnsignedRange(t.Guarded(e, t.loop)).UMax())
}

func (t exitTest) guardedCount(exact *Expr) Count {
	if exact == nil {
		return Count{}
	}
	return t.newCount(t.loop, exact, t.Const(t.greatestOnEntry(exact)), nil)
}

// solveLinear returns the least n with step*n = target, modulo the width, or nil if there may be none.
func (t exitTest) solveLinear(step apint.Int, target *Expr) *Expr {
	twos := step.TrailingZeros()
	divisor := t.powerOfTwo(target.width, twos)
	if t.TrailingZeros(target) < twos && t.TrailingZeros(t.Guarded(target, t.loop)) < twos &&
		!t.HoldsOnEntry(t.loop, ir.IntEQ, t.urem(target, divisor), t.Int(target.width, 0)) {
		return nil
	}
	inverse := step.LShr(twos).Trunc(target.width - twos).Inverse().ZExt(target.width)
	return t.exactQuotient(t.Mul(target, t.Const(inverse)), divisor)
}
