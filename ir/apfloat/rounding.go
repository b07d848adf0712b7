package apfloat

import (
	"math/big"
	"slices"

	"github.com/lithe/lithe/ir/apint"
)

// firstNaN returns the result of an operation that has a NaN among its operands.
func firstNaN(operands ...Float) (nan Float, status Status, found bool) {
	at := slices.IndexFunc(operands, Float.IsNaN)
	if at < 0 {
		return Float{}, 0, false
	}
	if slices.ContainsFunc(operands, Float.IsSignaling) {
		status = Invalid
	}
	return operands[at].Quiet(), status, true
}

// zeroSumIsNegative gives the sign of a sum that is exactly zero.
func (r Rounding) zeroSumIsNegative(aNegative, bNegative bool) bool {
	if aNegative == bNegative {
		return aNegative
	}
	return r == TowardNegative
}

// Add returns x + y.
func (r Rounding) Add(x, y Float) (Float, Status) {
	if nan, status, ok := firstNaN(x, y); ok {
		return nan, status
	}
	switch {
	case x.IsInf() && y.IsInf() && x.IsNegative() != y.IsNegative():
		return NaN(x.format), Invalid
	case x.IsInf():
		return x, 0
	case y.IsInf():
		return y, 0
	}
	return r.round(x.format, x.exact().add(y.exact()), r.zeroSumIsNegative(x.IsNegative(), y.IsNegative()))
}

// Sub returns x - y.
func (r Rounding) Sub(x, y Float) (Float, Status) {
	if y.IsNaN() {
		return r.Add(x, y)
	}
	return r.Add(x, y.WithSign(!y.IsNegative()))
}

// Mul returns x * y.
func (r Rounding) Mul(x, y Float) (Float, Status) {
	if nan, status, ok := firstNaN(x, y); ok {
		return nan, status
	}
	negative := x.IsNegative() != y.IsNegative()
	switch {
	case x.IsFinite() && y.IsFinite():
		return r.round(x.format, x.exact().mul(y.exact()), negative)
	case x.IsZero() || y.IsZero():
		return NaN(x.format), Invalid
	}
	return Inf(x.format, negative), 0
}

// Div returns x / y.
func (r Rounding) Div(x, y Float) (Float, Status) {
	if nan, status, ok := firstNaN(x, y); ok {
		return nan, status
	}
	negative := x.IsNegative() != y.IsNegative()
	switch {
	case x.IsInf() && y.IsInf(), x.IsZero() && y.IsZero():
		return NaN(x.format), Invalid
	case x.IsInf():
		return Inf(x.format, negative), 0
	case y.IsZero():
		return Inf(x.format, negative), DivideByZero
	case x.IsZero() || y.IsInf():
		return Zero(x.format, negative), 0
	}
	a, b := x.exact(), y.exact()
	exponent := a.exponent - b.mantissa.BitLen() - x.format.Precision() - 2
	quotient, remainder := new(big.Int).QuoRem(a.scaledTo(exponent), b.mantissa, new(big.Int))
	return r.round(x.format, exact{quotient, exponent - b.exponent}.withSticky(remainder.Sign() != 0), negative)
}

// FMA returns x*y + z, rounded once.
func (r Rounding) FMA(x, y, z Float) (Float, Status) {
	switch {
	case !x.IsFinite() || !y.IsFinite():
		product, status := r.Mul(x, y)
		sum, sumStatus := r.Add(product, z)
		return sum, status | sumStatus
	case !z.IsFinite():
		return r.Add(x, z)
	}
	negativeZero := r.zeroSumIsNegative(x.IsNegative() != y.IsNegative(), z.IsNegative())
	return r.round(x.format, x.exact().mul(y.exact()).add(z.exact()), negativeZero)
}

// Sqrt returns the square root of x.
func (r Rounding) Sqrt(x Float) (Float, Status) {
	if nan, status, ok := firstNaN(x); ok {
		return nan, status
	}
	switch {
	case x.IsZero() || x.Class() == ClassPosInf:
		return x, 0
	case x.IsNegative():
		return NaN(x.format), Invalid
	}
	e := x.exact()
	exponent := (e.exponent - 2*x.format.Precision() - 4) &^ 1
	square := e.scaledTo(exponent)
	root := new(big.Int).Sqrt(square)
	inexact := new(big.Int).Mul(root, root).Cmp(square) != 0
	return r.round(x.format, exact{root, exponent / 2}.withSticky(inexact), false)
}

// Rem returns what C's fmod does: x less the multiple of y nearest to it towards zero. It never rounds.
func (r Rounding) Rem(x, y Float) (Float, Status) { return remainder(x, y, false) }

func remainder(x, y Float, nearest bool) (Float, Status) {
	if nan, status, ok := firstNaN(x, y); ok {
		return nan, status
	}
	switch {
	case x.IsInf() || y.IsZero():
		return NaN(x.format), Invalid
	case y.IsInf():
		return x, 0
	}
	a, b := x.exact(), y.exact()
	exponent := min(a.exponent, b.exponent)
	divisor := b.scaledTo(exponent)
	quotient, rest := new(big.Int).QuoRem(a.scaledTo(exponent), divisor.Abs(divisor), new(big.Int))
	if order := new(big.Int).Lsh(rest, 1).CmpAbs(divisor); nearest &&
		(order > 0 || order == 0 && quotient.Bit(0) != 0) {
		rest.Sub(rest, divisor.Mul(divisor, big.NewInt(int64(rest.Sign()))))
	}
	return NearestEven.round(x.format, exact{rest, exponent}, x.IsNegative())
}

// ToIntegral rounds x to a whole number.
func (r Rounding) ToIntegral(x Float) (Float, Status) {
	if nan, status, ok := firstNaN(x); ok {
		return nan, status
	}
	if x.IsInf() {
		return x, 0
	}
	e, inexact := r.toMultiple(x.exact(), 0)
	if !inexact {
		return x, 0
	}
	whole, _ := r.round(x.format, e, x.IsNegative())
	return whole, Inexact
}

// Convert returns x in another format. A NaN becomes quiet, and is Inexact if it loses some of its payload.
func (r Rounding) Convert(x Float, to Format) (Float, Status) {
	switch {
	case x.IsNaN():
		quiet, status, _ := firstNaN(x)
		nan := quiet.resizeNaN(to)
		if nan.resizeNaN(x.format) != quiet {
			status |= Inexact
		}
		return nan, status
	case x.IsInf():
		return Inf(to, x.IsNegative()), 0
	}
	return r.round(to, x.exact(), x.IsNegative())
}

// FromInt returns the value of v.
func (r Rounding) FromInt(format Format, v apint.Int, signed bool) (Float, Status) {
	if signed {
		return r.round(format, exact{mantissa: v.SignedBig()}, false)
	}
	return r.round(format, exact{mantissa: v.Big()}, false)
}

// ToInt rounds x to an integer. One that does not fit is Invalid and saturates; a NaN is Invalid and 0.
func (r Rounding) ToInt(x Float, width int, signed bool) (apint.Int, Status) {
	if x.IsNaN() {
		return apint.Zero(width), Invalid
	}
	least, most := apint.Zero(width), apint.AllOnes(width)
	if signed {
		least, most = apint.SignedMin(width), apint.SignedMax(width)
	}
	if x.IsFinite() {
		e, inexact := r.toMultiple(x.exact(), 0)
		if e.mantissa.Cmp(least.SignedBig()) >= 0 && e.mantissa.Cmp(most.Big()) <= 0 {
			if inexact {
				return apint.FromBig(width, e.mantissa), Inexact
			}
			return apint.FromBig(width, e.mantissa), 0
		}
	}
	if x.IsNegative() {
		return least, Invalid
	}
	return most, Invalid
}
