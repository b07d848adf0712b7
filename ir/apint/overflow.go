package apint

import (
	"math/big"
	"math/bits"
)

// UAddOverflow returns x + y and whether the unsigned sum wrapped.
func (x Int) UAddOverflow(y Int) (Int, bool) {
	r := x.Add(y)
	return r, r.Ult(x)
}

// SAddOverflow returns x + y and whether the signed sum wrapped.
func (x Int) SAddOverflow(y Int) (Int, bool) {
	r := x.Add(y)
	return r, x.IsNegative() == y.IsNegative() && r.IsNegative() != x.IsNegative()
}

// USubOverflow returns x - y and whether the unsigned difference wrapped.
func (x Int) USubOverflow(y Int) (Int, bool) { return x.Sub(y), x.Ult(y) }

// SSubOverflow returns x - y and whether the signed difference wrapped.
func (x Int) SSubOverflow(y Int) (Int, bool) {
	r := x.Sub(y)
	return r, x.IsNegative() != y.IsNegative() && r.IsNegative() != x.IsNegative()
}

// UMulOverflow returns x * y and whether the unsigned product wrapped.
func (x Int) UMulOverflow(y Int) (Int, bool) {
	if x.Width() <= 64 {
		high, low := bits.Mul64(x.low, y.low)
		return New(x.Width(), low), high != 0 || low > mask(x.Width())
	}
	// Factors of m and n bits have a product of m + n bits, or of one less.
	if most := x.ActiveBits() + y.ActiveBits(); most != x.Width()+1 {
		return x.Mul(y), most > x.Width()
	}
	product := new(big.Int).Mul(x.Big(), y.Big())
	return FromBig(x.Width(), product), product.BitLen() > x.Width()
}

// SMulOverflow returns x * y and whether the signed product wrapped.
func (x Int) SMulOverflow(y Int) (Int, bool) {
	magnitude, wrapped := x.Abs().UMulOverflow(y.Abs())
	if x.IsNegative() != y.IsNegative() {
		return magnitude.Neg(), wrapped || magnitude.IsNegative() && !magnitude.IsSignedMin()
	}
	return magnitude, wrapped || magnitude.IsNegative()
}

// UShlOverflow returns x << n and whether a set bit was lost or n reaches the width.
func (x Int) UShlOverflow(n int) (Int, bool) { return x.Shl(n), n >= x.Width() || n > x.LeadingZeros() }

// SShlOverflow returns x << n and whether the signed value wrapped or n reaches the width.
func (x Int) SShlOverflow(n int) (Int, bool) { return x.Shl(n), n >= x.SignBits() }

func saturateUnsigned(r Int, wrapped bool) Int {
	if wrapped {
		return AllOnes(r.Width())
	}
	return r
}

func saturateSigned(r Int, wrapped, negative bool) Int {
	switch {
	case !wrapped:
		return r
	case negative:
		return SignedMin(r.Width())
	}
	return SignedMax(r.Width())
}

// UAddSat returns x + y, clamped to the unsigned range.
func (x Int) UAddSat(y Int) Int { return saturateUnsigned(x.UAddOverflow(y)) }

// USubSat returns x - y, clamped to the unsigned range.
func (x Int) USubSat(y Int) Int { return x.UMax(y).Sub(y) }

// UMulSat returns x * y, clamped to the unsigned range.
func (x Int) UMulSat(y Int) Int { return saturateUnsigned(x.UMulOverflow(y)) }

// UShlSat returns x << n, clamped to the unsigned range.
func (x Int) UShlSat(n int) Int {
	return saturateUnsigned(x.Shl(n), !x.IsZero() && n > x.LeadingZeros())
}

// SAddSat returns x + y, clamped to the signed range.
func (x Int) SAddSat(y Int) Int {
	r, wrapped := x.SAddOverflow(y)
	return saturateSigned(r, wrapped, x.IsNegative())
}

// SSubSat returns x - y, clamped to the signed range.
func (x Int) SSubSat(y Int) Int {
	r, wrapped := x.SSubOverflow(y)
	return saturateSigned(r, wrapped, x.IsNegative())
}

// SMulSat returns x * y, clamped to the signed range.
func (x Int) SMulSat(y Int) Int {
	r, wrapped := x.SMulOverflow(y)
	return saturateSigned(r, wrapped, x.IsNegative() != y.IsNegative())
}

// SShlSat returns x << n, clamped to the signed range.
func (x Int) SShlSat(n int) Int {
	r, wrapped := x.SShlOverflow(n)
	return saturateSigned(r, wrapped && !x.IsZero(), x.IsNegative())
}
