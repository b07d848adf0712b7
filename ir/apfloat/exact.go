package apfloat

import (
	"math/big"

	"github.com/lithe/lithe/ir/apint"
)

// exact is the number mantissa * 2^exponent. Every operation is done exactly and then rounded once.
type exact struct {
	mantissa *big.Int
	exponent int
}

// exact returns the value of a finite x.
func (x Float) exact() exact {
	if x.format == PPCDoubleDouble {
		if tail := (Float{low: x.high, format: Double}); tail.IsFiniteNonZero() {
			return x.head().exact().add(tail.exact())
		}
		return x.head().exact()
	}
	exponent, _ := x.fields()
	fractionBits := x.format.Precision() - 1
	mantissa := x.Bits().Trunc(fractionBits).Big()
	if exponent != 0 {
		mantissa.SetBit(mantissa, fractionBits, 1)
	}
	if x.IsNegative() {
		mantissa.Neg(mantissa)
	}
	return exact{mantissa, max(exponent, 1) - x.format.MaxExponent() - fractionBits}
}

// scaledTo returns the mantissa that e has at an exponent no larger than its own.
func (e exact) scaledTo(exponent int) *big.Int {
	return new(big.Int).Lsh(e.mantissa, uint(e.exponent-exponent))
}

func (e exact) add(o exact) exact {
	exponent := min(e.exponent, o.exponent)
	sum := e.scaledTo(exponent)
	return exact{sum.Add(sum, o.scaledTo(exponent)), exponent}
}

func (e exact) mul(o exact) exact {
	return exact{new(big.Int).Mul(e.mantissa, o.mantissa), e.exponent + o.exponent}
}

// log2 returns the exponent of the leading bit.
func (e exact) log2() int { return e.exponent + e.mantissa.BitLen() - 1 }

// withSticky appends a bit that records a remainder, so that a truncated result rounds like the true one.
func (e exact) withSticky(remainder bool) exact {
	mantissa := new(big.Int).Lsh(e.mantissa, 1)
	if remainder {
		mantissa.Add(mantissa, big.NewInt(int64(mantissa.Sign())))
	}
	return exact{mantissa, e.exponent - 1}
}

// toMultiple rounds e to a multiple of 2^exponent, and reports whether that changed it.
func (r Rounding) toMultiple(e exact, exponent int) (exact, bool) {
	dropped := exponent - e.exponent
	if dropped <= 0 || e.mantissa.Sign() == 0 {
		return exact{new(big.Int).Lsh(e.mantissa, uint(max(-dropped, 0))), exponent}, false
	}
	negative := e.mantissa.Sign() < 0
	kept := new(big.Int).Abs(e.mantissa)
	half, beyond := kept.Bit(dropped-1) != 0, int(kept.TrailingZeroBits()) < dropped-1
	kept.Rsh(kept, uint(dropped))
	var away bool
	switch r {
	case NearestEven:
		away = half && (beyond || kept.Bit(0) != 0)
	case NearestAway:
		away = half
	default:
		away = (half || beyond) && r.pointsAway(negative)
	}
	if away {
		kept.Add(kept, big.NewInt(1))
	}
	if negative {
		kept.Neg(kept)
	}
	return exact{kept, exponent}, half || beyond
}

// pointsAway reports whether r always rounds a number of this sign away from zero.
func (r Rounding) pointsAway(negative bool) bool {
	return r == TowardPositive && !negative || r == TowardNegative && negative
}

// round encodes e. A zero has no sign of its own, so the caller says which it would be.
func (r Rounding) round(format Format, e exact, negativeZero bool) (Float, Status) {
	if e.mantissa.Sign() == 0 {
		return Zero(format, negativeZero), 0
	}
	negative, fractionBits := e.mantissa.Sign() < 0, format.Precision()-1
	e, inexact := r.toMultiple(e, max(e.log2(), format.MinExponent())-fractionBits)
	tiny := e.log2() < format.MinExponent()
	var status Status
	if inexact {
		status = Inexact
		if tiny {
			status |= Underflow
		}
	}
	switch {
	case e.log2() > format.MaxExponent():
		if r == NearestEven || r == NearestAway || r.pointsAway(negative) {
			return Inf(format, negative), Overflow | Inexact
		}
		return Largest(format, negative), Overflow | Inexact
	case format == PPCDoubleDouble:
		return splitPair(e, negative), status
	case tiny:
		return assemble(format, negative, 0, apint.FromBig(fractionBits, e.mantissa.Abs(e.mantissa))), status
	}
	// A carry out of the significand leaves a power of two, whose fraction is zero at either length.
	exponent := e.log2() + format.MaxExponent()
	return assemble(format, negative, exponent, apint.FromBig(fractionBits, e.mantissa.Abs(e.mantissa))), status
}

func splitPair(e exact, negative bool) Float {
	head, _ := NearestEven.round(Double, e, negative)
	if head.IsInf() {
		return pair(head, Float{})
	}
	tail, _ := NearestEven.round(Double, e.add(head.Neg().exact()), false)
	return pair(head, tail)
}
