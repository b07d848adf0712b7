package ranges

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Binary returns the results of the integer operation op, with these flags, on members of r and s.
func (r Range) Binary(op ir.Opcode, s Range, flags ir.Flags) Range {
	switch op {
	case ir.OpAdd:
		return r.AddNoWrap(s, flags, Smallest)
	case ir.OpSub:
		return r.SubNoWrap(s, flags, Smallest)
	case ir.OpMul:
		return r.mulNoWrap(s, flags, Smallest)
	case ir.OpUDiv:
		return r.UDiv(s)
	case ir.OpSDiv:
		return r.SDiv(s)
	case ir.OpURem:
		return r.urem(s)
	case ir.OpSRem:
		return r.srem(s)
	case ir.OpShl:
		return r.shlNoWrap(s, flags, Smallest)
	case ir.OpLShr:
		return r.lshr(s)
	case ir.OpAShr:
		return r.ashr(s)
	case ir.OpAnd:
		return r.and(s)
	case ir.OpOr:
		if flags.Has(ir.Disjoint) {
			return r.or(s).Intersect(r.AddNoWrap(s, ir.NUW|ir.NSW, Smallest))
		}
		return r.or(s)
	case ir.OpXor:
		return r.xor(s)
	}
	return Full(r.Width())
}

// Cast returns the results of trunc, zext or sext with these flags; for another conversion, the full set.
func (r Range) Cast(op ir.Opcode, width int, flags ir.Flags) Range {
	switch op {
	case ir.OpTrunc:
		if flags.Has(ir.NUW) {
			r = r.IntersectPreferring(Full(width).ZExt(r.Width()), Unsigned)
		}
		if flags.Has(ir.NSW) {
			r = r.IntersectPreferring(Full(width).SExt(r.Width()), Signed)
		}
		return r.Trunc(width)
	case ir.OpZExt:
		if flags.Has(ir.NonNeg) {
			r = r.nonNegativePart()
		}
		return r.ZExt(width)
	case ir.OpSExt:
		return r.SExt(width)
	}
	return Full(width)
}

func (r Range) nonNegativePart() Range {
	return r.IntersectPreferring(ExactRegion(ir.IntSGE, apint.Zero(r.Width())), Signed)
}

func (r Range) positivePart() Range {
	return r.IntersectPreferring(ExactRegion(ir.IntSGT, apint.Zero(r.Width())), Signed)
}

func (r Range) negativePart() Range {
	return r.IntersectPreferring(ExactRegion(ir.IntSLT, apint.Zero(r.Width())), Signed)
}

// unlessEmpty returns result, or the empty set if an operand is.
func (r Range) unlessEmpty(s, result Range) Range {
	return pick(r.IsEmpty() || s.IsEmpty(), Empty(r.Width()), result)
}

// Add returns the wrapping sums.
func (r Range) Add(s Range) Range {
	if r.lower == r.upper || s.lower == s.upper {
		return r.unlessEmpty(s, Full(r.Width()))
	}
	size, overflow := r.size().UAddOverflow(s.size().Dec())
	if overflow {
		return Full(r.Width())
	}
	lower := r.lower.Add(s.lower)
	return Range{lower, lower.Add(size)}
}

// Neg returns the wrapping negations.
func (r Range) Neg() Range { return r.not().Offset(apint.One(r.Width())) }

// Sub returns the wrapping differences.
func (r Range) Sub(s Range) Range { return r.Add(s.Neg()) }

// Mul returns the wrapping products.
func (r Range) Mul(s Range) Range {
	if r.IsEmpty() || s.IsEmpty() {
		return Empty(r.Width())
	}
	for range 2 {
		if n, ok := s.Single(); ok && (n.IsOne() || n.IsAllOnes()) {
			return pick(n.IsOne(), r, r.Neg())
		}
		r, s = s, r
	}
	unsigned := r.unsignedProducts(s)
	if !unsigned.IsWrapped() && unsigned.IsAllNonNegative() {
		return unsigned
	}
	return Smallest.choose(unsigned, r.signedProducts(s))
}

func (r Range) unsignedProducts(s Range) Range {
	// The span of the products is written so that it overflows only if it is too large.
	rLo, rHi, sLo, sHi := r.UMin(), r.UMax(), s.UMin(), s.UMax()
	span := rHi.Sub(rLo).UMulSat(sHi).UAddSat(sHi.Sub(sLo).UMulSat(rLo))
	lower := rLo.Mul(sLo)
	return Inclusive(lower, lower.Add(span))
}

func (r Range) signedProducts(s Range) Range {
	width := r.Width()
	switch {
	case r.Overflow(ir.OpMul, true, s) == NeverOverflows:
		return r.SMulSat(s)
	case r.IsFull() || s.IsFull():
		return Full(width)
	}
	return r.SExt(2 * width).SMulSat(s.SExt(2 * width)).Trunc(width)
}

// AddNoWrap returns the sums that the flags nuw and nsw allow.
func (r Range) AddNoWrap(s Range, flags ir.Flags, p Preference) Range {
	result := r.Add(s)
	if r.IsFull() && s.IsFull() {
		return result
	}
	if flags.Has(ir.NSW) {
		result = result.IntersectPreferring(r.SAddSat(s), p)
	}
	if flags.Has(ir.NUW) {
		result = result.IntersectPreferring(r.UAddSat(s), p)
	}
	return result
}

// SubNoWrap returns the differences that the flags nuw and nsw allow.
func (r Range) SubNoWrap(s Range, flags ir.Flags, p Preference) Range {
	result := r.Sub(s)
	if flags.Has(ir.NSW) {
		result = result.IntersectPreferring(r.SSubSat(s), p)
	}
	if flags.Has(ir.NUW) {
		if r.UMax().Ult(s.UMin()) {
			return Empty(r.Width())
		}
		result = result.IntersectPreferring(r.USubSat(s), p)
	}
	return result
}

// mulNoWrap returns the products that the flags nuw and nsw allow.
func (r Range) mulNoWrap(s Range, flags ir.Flags, p Preference) Range {
	result := r.Mul(s)
	if flags.Has(ir.NSW) {
		result = result.IntersectPreferring(r.SMulSat(s), p)
	}
	if flags.Has(ir.NUW) {
		result = result.IntersectPreferring(r.umulSat(s), p)
	}
	// A negative number times two or more wraps unsigned.
	if flags.Has(ir.NUW|ir.NSW) &&
		(r.SMin().IsPositive() && !r.SMin().IsOne() || s.SMin().IsPositive() && !s.SMin().IsOne()) {
		result = result.IntersectPreferring(Full(r.Width()).nonNegativePart(), p)
	}
	return result
}

// UDiv returns the unsigned quotients.
func (r Range) UDiv(s Range) Range {
	if r.IsEmpty() || s.IsEmpty() || s.UMax().IsZero() {
		return Empty(r.Width())
	}
	least := s.Difference(Of(apint.Zero(r.Width()))).UMin().UMax(apint.One(r.Width()))
	return Inclusive(r.UMin().UDiv(s.UMax()), r.UMax().UDiv(least))
}

// SDiv returns the signed quotients.
func (r Range) SDiv(s Range) Range {
	rPos, rNeg, sPos, sNeg := r.positivePart(), r.negativePart(), s.positivePart(), s.negativePart()
	// The quotient of the least value and -1 is undefined, and the only one that would not fit.
	positive := rPos.UDiv(sPos).Union(rNeg.Neg().UDiv(sNeg.Neg()).Difference(Of(apint.SignedMin(r.Width()))))
	negative := rPos.UDiv(sNeg.Neg()).Union(rNeg.Neg().UDiv(sPos)).Neg()
	result := negative.unionPreferring(positive, Signed)
	if r.ContainsZero() && (!sPos.IsEmpty() || !sNeg.IsEmpty()) {
		result = result.Union(Of(apint.Zero(r.Width())))
	}
	return result
}

// urem returns the unsigned remainders.
func (r Range) urem(s Range) Range {
	if r.IsEmpty() || s.IsEmpty() || s.UMax().IsZero() {
		return Empty(r.Width())
	}
	if x, y, ok := r.bothSingle(s); ok {
		return Of(x.URem(y))
	}
	if r.UMax().Ult(s.UMin()) {
		return r
	}
	return Inclusive(apint.Zero(r.Width()), r.UMax().UMin(s.UMax().Dec()))
}

// srem returns the signed remainders.
func (r Range) srem(s Range) Range {
	if r.IsEmpty() || s.IsEmpty() || s.UMax().IsZero() {
		return Empty(r.Width())
	}
	if x, y, ok := r.bothSingle(s); ok {
		return Of(x.SRem(y))
	}
	divisors, zero := s.Abs(false), apint.Zero(r.Width())
	if (r.IsAllNonNegative() || r.IsAllNegative()) && r.Abs(false).UMax().Ult(divisors.UMin()) {
		return r
	}
	most := divisors.UMax().Dec()
	return Inclusive(r.SMin().SMax(most.Neg()).SMin(zero), r.SMax().SMin(most).SMax(zero))
}

func (r Range) bothSingle(s Range) (x, y apint.Int, ok bool) {
	x, rSingle := r.Single()
	y, sSingle := s.Single()
	return x, y, rSingle && sSingle
}

// Abs returns the magnitudes. If minIsPoison is set, that of the least signed value is left out.
func (r Range) Abs(minIsPoison bool) Range {
	width := r.Width()
	negative := r.negativePart()
	if minIsPoison {
		negative = negative.Difference(Of(apint.SignedMin(width)))
	}
	return r.nonNegativePart().unionPreferring(negative.Neg(), Unsigned)
}
