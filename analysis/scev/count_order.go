package scev

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
)

// whileBelow counts the iterations in which x < bound.
func (t exitTest) whileBelow(x, bound *Expr, signed bool) Count {
	if x.kind == ZExt && !signed {
		x = t.widenTested(x, bound)
	}
	if !x.IsAffineIn(t.loop) {
		return Count{}
	}
	start, stride, less := x.operands[0], x.operands[1], ordering(ir.IntULT, signed)
	noWrap, fixed := t.sole && x.flags.Has(wrapFlag(signed)), t.IsInvariant(bound, t.loop)
	endsInRange := true // The variable comes to the bound without a wrap, unless the run is undefined.
	switch {
	case t.isPositive(stride):
		mayStepPast := t.mayStepPast(bound, stride, signed, true)
		if mayStepPast && !noWrap {
			return Count{}
		}
		endsInRange = !mayStepPast || !t.mayStall()
	case !noWrap || !t.decides() || !fixed:
		return Count{}
	case !t.IsNonZero(stride) && !t.HoldsOnEntry(t.loop, less, t.Sub(start, stride), bound):
		// With a stride of zero the loop ends at once, and any other divisor says so too.
		stride = t.MinMax(UMax, stride, t.Int(stride.width, 1))
	}
	most := t.mostStepsBelow(start, stride, bound, signed, endsInRange)
	if !fixed {
		return t.newCount(t.loop, t.stepsToMeet(x, bound, signed), most, nil)
	}
	exact, ifTaken := t.stepsBelow(start, stride, bound, signed, endsInRange)
	if exact.kind != Constant && ifTaken.Is(Constant) {
		count := t.newCount(t.loop, exact, ifTaken, nil)
		count.MaxOrZero = true
		return count
	}
	return t.newCount(t.loop, exact, most, nil)
}

// widenTested turns zext of a recurrence into a recurrence, if the bound stops it before it can wrap.
func (t exitTest) widenTested(x, bound *Expr) *Expr {
	rec := x.operands[0]
	if !rec.IsAffineIn(t.loop) || !t.sole || !t.IsInvariant(bound, t.loop) || !t.IsNonZero(rec.operands[1]) {
		return x
	}
	limit := t.UnsignedRange(rec.operands[1]).UMax().Neg().ZExt(x.width)
	if t.greatestOnEntry(bound).Ugt(limit) {
		return x
	}
	return t.ZExt(t.withFlags(rec, NUW), x.width)
}

// mayStepPast reports whether a step of a positive stride from just short of the bound may wrap.
func (t exitTest) mayStepPast(bound, stride *Expr, signed, upwards bool) bool {
	low, high := t.bounds(bound, signed)
	_, excess := t.bounds(t.plus(stride, -1), signed)
	room := low.Sub(smallest(bound.width, signed))
	if upwards {
		room = largest(bound.width, signed).Sub(high)
	}
	return room.Ult(excess)
}

// stepsBelow returns the steps from start until the bound is reached; and, if it had to allow for a start beyond
// the bound, the steps for a start that is not.
func (t exitTest) stepsBelow(start, stride, bound *Expr, signed, endsInRange bool) (exact, ifTaken *Expr) {
	less, before := ordering(ir.IntULT, signed), t.Sub(start, stride)
	if t.HoldsOnEntry(t.loop, less, before, start) && t.HoldsOnEntry(t.loop, less, before, bound) {
		return t.UDiv(t.Sub(t.plus(bound, -1), before), stride), nil
	}
	end := bound
	startsWithin := t.HoldsOnEntry(t.loop, less.NonStrict(), start, bound) ||
		t.IsKnown(less.NonStrict(), t.Guarded(start, t.loop), t.Guarded(bound, t.loop)) ||
		t.HoldsOnEntry(t.loop, less, t.plus(start, -1), bound)
	if !startsWithin {
		end, ifTaken = t.MinMax(extremeKind(signed, true), bound, start), t.ceilQuotient(t.Sub(bound, start), stride)
	}
	// The distance has room for rounding if the start absorbs that. So has one that is rounded to a power of two, if
	// the last step does not wrap or the distance is at most half of the modulus.
	hasRoom := endsInRange || signed && t.IsNonNegative(start)
	roundsSafely := isPowerOfTwoConstant(stride) && hasRoom || start.Same(stride) || start.Same(t.plus(stride, -1))
	return t.stepsOver(t.Sub(end, start), stride, roundsSafely), ifTaken
}

// stepsOver returns distance / stride, rounded up. The short form adds stride - 1 first, and so is right only if
// the caller has shown that this cannot wrap.
func (t exitTest) stepsOver(distance, stride *Expr, roundsSafely bool) *Expr {
	if roundsSafely {
		return t.UDiv(t.Add(distance, t.plus(stride, -1)), stride)
	}
	return t.ceilQuotient(distance, stride)
}

// stepsToMeet counts the steps until a rising x meets a falling bound, or returns nil.
func (t exitTest) stepsToMeet(x, bound *Expr, signed bool) *Expr {
	if !signed || !bound.IsAffineIn(t.loop) || !(x.flags & bound.flags).Has(NSW) || !t.IsNegative(bound.operands[1]) ||
		!t.CannotOverflow(ir.OpSub, true, x.operands[1], bound.operands[1], nil) {
		return nil
	}
	gap := t.Sub(t.MinMax(SMax, bound.Start(), x.Start()), x.Start())
	return t.ceilQuotient(gap, t.Sub(x.operands[1], bound.operands[1]))
}

// mostStepsBelow bounds the steps of a variable that wraps at most in the last, or returns nil.
func (t exitTest) mostStepsBelow(start, stride, bound *Expr, signed, endsInRange bool) *Expr {
	if signed && (start.width == 1 || t.IsNegative(stride)) {
		return nil
	}
	first, _ := t.bounds(start, signed)
	least, _ := t.bounds(stride, signed)
	_, end := t.bounds(bound, signed)
	below := func(x, y apint.Int) bool { return fold.IntCompare(ordering(ir.IntULT, signed), x, y) }
	if one := apint.One(start.width); below(least, one) {
		least = one
	}
	if limit := largest(start.width, signed).Sub(least.Dec()); endsInRange && below(limit, end) {
		end = limit
	}
	if below(end, first) {
		end = first
	}
	return t.ceilQuotient(t.Const(end.Sub(first)), t.Const(least))
}

// whileAbove counts the iterations in which x > bound.
func (t exitTest) whileAbove(x, bound *Expr, signed bool) Count {
	if !x.IsAffineIn(t.loop) || !t.IsInvariant(bound, t.loop) {
		return Count{}
	}
	start, stride, greater := x.Start(), t.Neg(x.operands[1]), ordering(ir.IntUGT, signed)
	if !t.isPositive(stride) {
		return Count{}
	}
	mayStepPast := t.mayStepPast(bound, stride, signed, false)
	if mayStepPast && (!t.sole || !signed || !x.flags.Has(NSW)) {
		return Count{}
	}
	endsInRange := !mayStepPast || !t.mayStall()
	roundsSafely, end := !mayStepPast || endsInRange && isPowerOfTwoConstant(stride), bound
	// A start that is less than one stride beyond the bound rounds to no steps.
	startsWithin := roundsSafely && t.HoldsOnEntry(t.loop, greater, t.Add(start, stride), bound) ||
		t.HoldsOnEntry(t.loop, greater.NonStrict(), start, bound)
	if !startsWithin {
		end = t.MinMax(extremeKind(signed, false), bound, start)
	}
	_, first := t.bounds(start, signed)
	least, _ := t.bounds(stride, signed)
	last, _ := t.bounds(bound, signed)
	if least.IsZero() {
		least = least.Inc()
	}
	if limit := smallest(x.width, signed).Add(least.Dec()); endsInRange && fold.IntCompare(greater, limit, last) {
		last = limit
	}
	if fold.IntCompare(greater, last, first) {
		last = first
	}
	exact := t.stepsOver(t.Sub(start, end), stride, roundsSafely)
	return t.newCount(t.loop, exact, t.ceilQuotient(t.Const(first.Sub(last)), t.Const(least)), nil)
}
