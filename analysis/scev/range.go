package scev

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// UnsignedRange returns the values that e can have, as a range that suits unsigned comparisons.
func (a *Analysis) UnsignedRange(e *Expr) ranges.Range { return a.Range(e, false) }

// SignedRange returns the values that e can have, as a range that suits signed comparisons.
func (a *Analysis) SignedRange(e *Expr) ranges.Range { return a.Range(e, true) }

// IsNonNegative reports whether e is never below zero.
func (a *Analysis) IsNonNegative(e *Expr) bool { return a.SignedRange(e).SMin().IsNonNegative() }

// isPositive reports whether e is always above zero.
func (a *Analysis) isPositive(e *Expr) bool { return a.SignedRange(e).SMin().IsPositive() }

// IsNegative reports whether e is always below zero.
func (a *Analysis) IsNegative(e *Expr) bool { return a.SignedRange(e).SMax().IsNegative() }

func (a *Analysis) isNonPositive(e *Expr) bool { return !a.SignedRange(e).SMax().IsPositive() }

// isNegatable reports whether -e never overflows.
func (a *Analysis) isNegatable(e *Expr) bool { return !a.SignedRange(e).SMin().IsSignedMin() }

// IsNonZero reports whether e is never zero.
func (a *Analysis) IsNonZero(e *Expr) bool {
	if e.kind == SExt {
		return a.IsNonZero(e.operands[0])
	}
	return !a.UnsignedRange(e).ContainsZero()
}

func (a *Analysis) bounds(e *Expr, signed bool) (low, high apint.Int) {
	r := a.Range(e, signed)
	if signed {
		return r.SMin(), r.SMax()
	}
	return r.UMin(), r.UMax()
}

func smallest(width int, signed bool) apint.Int {
	if signed {
		return apint.SignedMin(width)
	}
	return apint.Zero(width)
}

func largest(width int, signed bool) apint.Int { return smallest(width, signed).Dec() }

// Range is SignedRange or UnsignedRange.
func (a *Analysis) Range(e *Expr, signed bool) ranges.Range {
	if e.kind == Constant {
		return ranges.Of(e.number)
	}
	known := &a.notesOn(e).ranges[0]
	if signed {
		known = &a.notesOn(e).ranges[1]
	}
	if known.Width() == 0 {
		*known = a.computeRange(e, signed)
	}
	return *known
}

func (a *Analysis) computeRange(e *Expr, signed bool) ranges.Range {
	r := a.rangeOfMultiples(e, signed)
	narrow := func(other ranges.Range) { r = r.IntersectPreferring(other, ranges.PreferenceFor(signed)) }
	switch e.kind {
	case Rec:
		a.boundRecurrence(e, signed, narrow)
	case Unknown:
		a.boundUnknown(e, signed, narrow)
	default:
		narrow(a.rangeOfOperation(e, signed))
	}
	if r.IsEmpty() {
		// Only poison has no value. An empty range would make every test on it come out both ways.
		return ranges.Full(e.width)
	}
	return r
}

func (a *Analysis) rangeOfMultiples(e *Expr, signed bool) ranges.Range {
	top := largest(e.width, signed)
	if signed {
		zeros := min(a.TrailingZeros(e), e.width-1)
		top = top.AShr(zeros).Shl(zeros)
	} else if m := a.multiple(e); !m.IsZero() {
		top = top.Sub(top.URem(m))
	}
	return ranges.Inclusive(smallest(e.width, signed), top)
}

func (a *Analysis) rangeOfOperation(e *Expr, signed bool) ranges.Range {
	if e.kind == VScale {
		return facts.VScaleRange(a.fn, e.width)
	}
	r := a.Range(e.operands[0], signed)
	switch e.kind {
	case Trunc:
		return r.Trunc(e.width)
	case ZExt:
		return r.ZExt(e.width)
	case SExt:
		return r.SExt(e.width)
	}
	for _, operand := range e.operands[1:] {
		switch other := a.Range(operand, signed); e.kind {
		case Add:
			r = r.AddNoWrap(other, e.flags.IR(), ranges.PreferenceFor(signed))
		case Mul:
			r = r.Mul(other)
		case UDiv:
			r = r.UDiv(other)
		case UMax:
			r = r.UMaxWith(other)
		case SMax:
			r = r.SMaxWith(other)
		case SMin:
			r = r.SMinWith(other)
		default:
			r = r.UMinWith(other)
		}
	}
	return r
}

func (a *Analysis) boundRecurrence(rec *Expr, signed bool, narrow func(ranges.Range)) {
	start, steps := rec.Start(), rec.operands[1:]
	if rec.flags.Has(NUW) {
		narrow(ranges.Inclusive(a.UnsignedRange(start).UMin(), largest(rec.width, false)))
	}
	switch {
	case !rec.flags.Has(NSW):
	case all(steps, a.IsNonNegative):
		narrow(ranges.Inclusive(a.SignedRange(start).SMin(), largest(rec.width, true)))
	case all(steps, a.isNonPositive):
		narrow(ranges.Inclusive(smallest(rec.width, true), a.SignedRange(start).SMax()))
	}
	count, ok := a.boundOnCount(rec.loop)
	if !ok || !rec.IsAffine() || count.ActiveBits() > rec.width {
		return
	}
	count = count.ZExtOrTrunc(rec.width)
	narrow(a.rangeOfSteps(start, steps[0], count))
	// A start and a step that one condition chooses can be bounded for each outcome apart.
	if cond, starts := a.constantChoice(start); cond != nil {
		if other, strides := a.constantChoice(steps[0]); other == cond {
			narrow(a.rangeOfSteps(starts[0], strides[0], count).Union(a.rangeOfSteps(starts[1], strides[1], count)))
		}
	}
}

// rangeOfSteps returns the values of start + i*step for i from 0 to count.
func (a *Analysis) rangeOfSteps(start, step *Expr, count apint.Int) ranges.Range {
	low, high := a.bounds(step, true)
	moving := func(by apint.Int) ranges.Range { return sweep(a.SignedRange(start), by.Abs(), count, by.IsNegative()) }
	asSigned := moving(low).Union(moving(high))
	return asSigned.Intersect(sweep(a.UnsignedRange(start), a.UnsignedRange(step).UMax(), count, false))
}

// sweep returns what a range covers as it moves by up to stride*count.
func sweep(r ranges.Range, stride, count apint.Int, downwards bool) ranges.Range {
	distance, overflow := stride.UMulOverflow(count)
	_, laps := distance.UAddOverflow(r.Upper().Sub(r.Lower()))
	switch {
	case overflow || laps || r.IsFull():
		return ranges.Full(r.Width())
	case downwards:
		return ranges.New(r.Lower().Sub(distance), r.Upper())
	}
	return ranges.New(r.Lower(), r.Upper().Add(distance))
}

// constantChoice recognises a select of two constants, perhaps cast and offset, and returns e's value for each outcome.
func (a *Analysis) constantChoice(e *Expr) (cond ir.Value, outcomes [2]*Expr) {
	if in, ok := e.value.(*ir.Instr); ok && in.Is(ir.OpSelect) {
		if outcomes = [2]*Expr{a.Opaque(in.Operand(1)), a.Opaque(in.Operand(2))}; all(outcomes[:], isConstant) {
			return in.Operand(0), outcomes
		}
	}
	if e.kind == Trunc || e.kind == ZExt || e.kind == SExt || e.isPair(Add) && e.operands[0].kind == Constant {
		last := len(e.operands) - 1
		if cond, outcomes = a.constantChoice(e.operands[last]); cond != nil {
			for i, outcome := range outcomes {
				outcomes[i] = a.rebuild(e, 0, append(e.operands[:last:last], outcome))
			}
			return cond, outcomes
		}
	}
	return nil, outcomes
}

// multiple returns the greatest number known to divide e, or zero if e is zero.
func (a *Analysis) multiple(e *Expr) apint.Int {
	if e.kind == Constant {
		return e.number
	}
	known := a.notesOn(e)
	if known.multiple.Width() == 0 {
		known.multiple = a.computeMultiple(e)
	}
	return known.multiple
}

func (a *Analysis) computeMultiple(e *Expr) apint.Int {
	zeros := 0
	switch {
	case e.kind == ZExt || e.kind == PtrToInt:
		return a.multiple(e.operands[0]).ZExtOrTrunc(e.width)
	case e.kind == Trunc || e.kind == SExt:
		zeros = a.TrailingZeros(e.operands[0])
	case e.kind == Unknown:
		zeros = a.factsOf(e.value).known.MinTrailingZeros()
	case e.kind == Mul:
		return a.multipleOfProduct(e)
	case e.kind != UDiv && e.kind != VScale:
		common := apint.Zero(e.width)
		for _, operand := range e.operands {
			common = common.GCD(a.multiple(operand))
		}
		if e.kind != Add && e.kind != Rec || e.flags.Has(NUW) {
			return common
		}
		zeros = common.TrailingZeros()
	}
	return apint.One(e.width).Shl(min(zeros, e.width))
}

func (a *Analysis) multipleOfProduct(e *Expr) apint.Int {
	product := apint.One(e.width)
	for _, factor := range e.operands {
		product = product.Mul(a.multiple(factor))
	}
	if e.flags.Has(NUW) {
		return product
	}
	return product.And(product.Neg())
}

// TrailingZeros returns how many of e's lowest bits are known to be zero.
func (a *Analysis) TrailingZeros(e *Expr) int { return a.multiple(e).TrailingZeros() }

// isPowerOfTwo reports whether the magnitude of e is a power of two or zero.
func (a *Analysis) isPowerOfTwo(e *Expr) bool {
	switch e.kind {
	case Constant:
		return e.number.Abs().IsPowerOf2()
	case VScale:
		return a.fn.HasFnAttr(ir.AttrVScaleRange)
	}
	return e.kind == Mul && all(e.operands, a.isPowerOfTwo)
}
