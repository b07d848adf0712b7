package ranges

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Overflow says whether an operation wraps.
type Overflow uint8

// The answers.
const (
	MayOverflow Overflow = iota
	NeverOverflows
	AlwaysOverflowsLow
	AlwaysOverflowsHigh
)

// Always reports whether the operation wraps for all operands.
func (o Overflow) Always() bool { return o >= AlwaysOverflowsLow }

// Overflow says whether add, sub or mul of a member of r and one of s wraps, signed or unsigned.
func (r Range) Overflow(op ir.Opcode, signed bool, s Range) Overflow {
	if r.IsEmpty() || s.IsEmpty() {
		return MayOverflow
	}
	rLo, rHi := r.bounds(signed)
	sLo, sHi := s.bounds(signed)
	// Each operation is monotonic in each operand, so the corners have the extreme results.
	if op == ir.OpSub {
		sLo, sHi = sHi, sLo
	}
	verdict := overflowOf(op, signed, rLo, sLo)
	if verdict != overflowOf(op, signed, rHi, sHi) {
		return MayOverflow
	}
	// Only a signed product may rise with an operand at one end of the other's range, and fall at the other end.
	turns := op == ir.OpMul && signed
	if turns && (verdict != overflowOf(op, signed, rLo, sHi) || verdict != overflowOf(op, signed, rHi, sLo)) {
		return MayOverflow
	}
	return verdict
}

func (r Range) bounds(signed bool) (lo, hi apint.Int) {
	if signed {
		return r.SMin(), r.SMax()
	}
	return r.UMin(), r.UMax()
}

func overflowOf(op ir.Opcode, signed bool, x, y apint.Int) Overflow {
	var wraps, low bool
	switch {
	case op == ir.OpAdd && signed:
		_, wraps = x.SAddOverflow(y)
		low = x.IsNegative()
	case op == ir.OpSub && signed:
		_, wraps = x.SSubOverflow(y)
		low = x.IsNegative()
	case signed:
		_, wraps = x.SMulOverflow(y)
		low = x.IsNegative() != y.IsNegative()
	case op == ir.OpAdd:
		_, wraps = x.UAddOverflow(y)
	case op == ir.OpSub:
		wraps, low = x.Ult(y), true
	default:
		_, wraps = x.UMulOverflow(y)
	}
	switch {
	case !wraps:
		return NeverOverflows
	case low:
		return AlwaysOverflowsLow
	}
	return AlwaysOverflowsHigh
}

// NoWrapRegion returns the x for which "x op y" does not wrap for any y in other. op is add, sub, mul
// or shl, and flag is either ir.NUW or ir.NSW. For a single y, the region is exact.
func NoWrapRegion(op ir.Opcode, other Range, flag ir.Flags) Range {
	width := other.Width()
	if op == ir.OpShl {
		other = other.IntersectPreferring(shiftAmounts(width), Unsigned)
	}
	switch {
	case other.IsEmpty():
		return Full(width)
	case flag == ir.NSW:
		return noSignedWrapRegion(op, other)
	}
	zero, top, most := apint.Zero(width), apint.AllOnes(width), other.UMax()
	switch op {
	case ir.OpAdd:
		return Inclusive(zero, most.Not())
	case ir.OpSub:
		return Inclusive(most, top)
	case ir.OpMul:
		return Inclusive(zero, top.UDiv(most.UMax(apint.One(width))))
	}
	return Inclusive(zero, top.LShr(most.ShiftAmount()))
}

func noSignedWrapRegion(op ir.Opcode, other Range) Range {
	width := other.Width()
	zero, bottom, top := apint.Zero(width), apint.SignedMin(width), apint.SignedMax(width)
	down, up := other.SMin().SMin(zero), other.SMax().SMax(zero)
	switch op {
	case ir.OpAdd:
		return Inclusive(bottom.Sub(down), top.Sub(up))
	case ir.OpSub:
		return Inclusive(bottom.Add(up), top.Add(down))
	case ir.OpMul:
		return signedFactors(other.SMin()).IntersectPreferring(signedFactors(other.SMax()), Signed)
	}
	n := other.UMax().ShiftAmount()
	return Inclusive(bottom.AShr(n), top.AShr(n))
}

// signedFactors returns the x for which x * n does not wrap. Division rounds towards zero, which is inwards.
func signedFactors(n apint.Int) Range {
	bottom, top := apint.SignedMin(n.Width()), apint.SignedMax(n.Width())
	switch {
	case n.IsZero():
		return Full(n.Width())
	case n.IsAllOnes():
		return Of(bottom).Inverse()
	case n.IsNegative():
		return Inclusive(top.SDiv(n), bottom.SDiv(n))
	}
	return Inclusive(bottom.SDiv(n), top.SDiv(n))
}
