package ranges

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// ExactRegion returns the x for which "x pred n" holds.
func ExactRegion(pred ir.Predicate, n apint.Int) Range {
	first := apint.Zero(n.Width())
	if pred.IsSigned() {
		first = apint.SignedMin(n.Width())
	}
	switch pred.Unsigned() {
	case ir.IntEQ:
		return Of(n)
	case ir.IntNE:
		return Range{n.Inc(), n}
	case ir.IntULT:
		return halfOpen(first, n)
	case ir.IntULE:
		return Inclusive(first, n)
	case ir.IntUGT:
		return halfOpen(n.Inc(), first)
	}
	return New(n, first)
}

// AllowedRegion returns the x for which "x pred y" holds for some y in other.
func AllowedRegion(pred ir.Predicate, other Range) Range {
	switch {
	case other.IsEmpty() || pred == ir.IntEQ:
		return other
	case pred == ir.IntNE:
		_, single := other.Single()
		return pick(single, other.Inverse(), Full(other.Width()))
	case pred.IsSigned() && pred.IsLess():
		return ExactRegion(pred, other.SMax())
	case pred.IsSigned():
		return ExactRegion(pred, other.SMin())
	case pred.IsLess():
		return ExactRegion(pred, other.UMax())
	}
	return ExactRegion(pred, other.UMin())
}

// satisfyingRegion returns the x for which "x pred y" holds for every y in other.
func satisfyingRegion(pred ir.Predicate, other Range) Range {
	return AllowedRegion(pred.Inverse(), other).Inverse()
}

// MaskNotEqual returns a range that holds the x for which x & mask != n.
func MaskNotEqual(mask, n apint.Int) Range {
	switch {
	case !n.IsSubsetOf(mask):
		return Full(n.Width())
	case mask.IsZero():
		return Empty(n.Width())
	}
	return New(n.Add(apint.OneBit(n.Width(), mask.TrailingZeros())), n)
}

// Always reports whether "x pred y" holds for every x in r and y in s.
func (r Range) Always(pred ir.Predicate, s Range) bool {
	if r.isNarrow() {
		return r.arc().always(pred, s.arc())
	}
	if pred == ir.IntNE {
		return !r.Overlaps(s)
	}
	return satisfyingRegion(pred, s).ContainsRange(r)
}

// Compare returns the result of comparing a member of r with one of s, if it is the same for all.
func (r Range) Compare(pred ir.Predicate, s Range) (result, known bool) {
	if r.isNarrow() {
		a, b := r.arc(), s.arc()
		result = a.always(pred, b)
		return result, result || a.always(pred.Inverse(), b)
	}
	if r.Always(pred, s) {
		return true, true
	}
	return false, r.Always(pred.Inverse(), s)
}

// SameSign reports whether every member of r has the sign of every member of s, so that signed and unsigned order
// agree.
func (r Range) SameSign(s Range) bool {
	if r.IsEmpty() || s.IsEmpty() {
		return true
	}
	return r.IsAllNonNegative() && s.IsAllNonNegative() || r.IsAllNegative() && s.IsAllNegative()
}

// AsCompare returns the comparison "x + offset pred n" that holds exactly for members. The offset is zero where it can
// be.
func (r Range) AsCompare() (pred ir.Predicate, n, offset apint.Int) {
	zero := apint.Zero(r.Width())
	if only, ok := r.Single(); ok {
		return ir.IntEQ, only, zero
	}
	if missing, ok := r.SingleMissing(); ok {
		return ir.IntNE, missing, zero
	}
	switch {
	case r.IsFull():
		return ir.IntUGE, zero, zero
	case r.lower.IsSignedMin():
		return ir.IntSLT, r.upper, zero
	case r.lower.IsZero():
		return ir.IntULT, r.upper, zero
	case r.upper.IsSignedMin():
		return ir.IntSGE, r.lower, zero
	case r.upper.IsZero():
		return ir.IntUGE, r.lower, zero
	}
	return ir.IntULT, r.size(), r.lower.Neg()
}
