package apfloat

import (
	"math"
	"math/big"

	"github.com/lithe/lithe/ir/apint"
)

// A double has more than twice the precision of each narrower format, so rounding its sum, product,
// quotient or root a second time gives the correctly rounded result. NaNs differ between hosts,
// and so take the exact path.

func result(x Float, _ Status) Float { return x }

// Add returns x + y.
func (x Float) Add(y Float) Float {
	if x.format <= Double {
		if v := x.Float64() + y.Float64(); !math.IsNaN(v) {
			return FromFloat64(x.format, v)
		}
	}
	return result(NearestEven.Add(x, y))
}

// Sub returns x - y.
func (x Float) Sub(y Float) Float {
	if x.format <= Double {
		if v := x.Float64() - y.Float64(); !math.IsNaN(v) {
			return FromFloat64(x.format, v)
		}
	}
	return result(NearestEven.Sub(x, y))
}

// Mul returns x * y.
func (x Float) Mul(y Float) Float {
	if x.format <= Double {
		if v := x.Float64() * y.Float64(); !math.IsNaN(v) {
			return FromFloat64(x.format, v)
		}
	}
	return result(NearestEven.Mul(x, y))
}

// Div returns x / y.
func (x Float) Div(y Float) Float {
	if x.format <= Double {
		if v := x.Float64() / y.Float64(); !math.IsNaN(v) {
			return FromFloat64(x.format, v)
		}
	}
	return result(NearestEven.Div(x, y))
}

// Rem returns the result of frem, which is C's fmod.
func (x Float) Rem(y Float) Float { return result(remainder(x, y, false)) }

// Remainder returns the IEEE 754 remainder: x less the multiple of y nearest to it.
func (x Float) Remainder(y Float) Float { return result(remainder(x, y, true)) }

// FMA returns x*y + z, rounded once.
func (x Float) FMA(y, z Float) Float { return result(NearestEven.FMA(x, y, z)) }

// Sqrt returns the square root.
func (x Float) Sqrt() Float {
	if x.format <= Double && x.Float64() >= 0 {
		return FromFloat64(x.format, math.Sqrt(x.Float64()))
	}
	return result(NearestEven.Sqrt(x))
}

// Floor rounds down to a whole number.
func (x Float) Floor() Float { return result(TowardNegative.ToIntegral(x)) }

// Ceil rounds up to a whole number.
func (x Float) Ceil() Float { return result(TowardPositive.ToIntegral(x)) }

// Trunc rounds towards zero to a whole number.
func (x Float) Trunc() Float { return result(TowardZero.ToIntegral(x)) }

// Round rounds to the nearest whole number, ties away from zero.
func (x Float) Round() Float { return result(NearestAway.ToIntegral(x)) }

// RoundEven rounds to the nearest whole number, ties to even.
func (x Float) RoundEven() Float { return result(NearestEven.ToIntegral(x)) }

// Convert returns x in another format, and whether nothing was lost.
func (x Float) Convert(to Format) (y Float, exact bool) {
	if x.format <= Double && to <= Double && !x.IsNaN() {
		y = FromFloat64(to, x.Float64())
		return y, y.Float64() == x.Float64()
	}
	y, status := NearestEven.Convert(x, to)
	return y, status == 0
}

// FromInt returns the number nearest to v, and whether it is v exactly.
func FromInt(format Format, v apint.Int, signed bool) (x Float, exact bool) {
	x, status := NearestEven.FromInt(format, v, signed)
	return x, status == 0
}

// ToInt converts as fptosi and fptoui do, towards zero. See [Rounding.ToInt] for the status.
func (x Float) ToInt(width int, signed bool) (apint.Int, Status) {
	return TowardZero.ToInt(x, width, signed)
}

// Scalb returns x * 2^n.
func (x Float) Scalb(n int) Float {
	if !x.IsFiniteNonZero() {
		return x.Quiet()
	}
	const beyondAnyRange = 1 << 16
	e := x.exact()
	e.exponent += max(min(n, beyondAnyRange), -beyondAnyRange)
	return result(NearestEven.round(x.format, e, false))
}

// Ilogb returns the exponent of the leading bit of x, or 0 if x is zero or not finite.
func (x Float) Ilogb() int {
	if !x.IsFiniteNonZero() {
		return 0
	}
	return x.exact().log2()
}

// Frexp splits x into a fraction of magnitude in [1/2, 1) and a power of two.
// A zero, an infinity or a NaN has the exponent 0.
func (x Float) Frexp() (fraction Float, exponent int) {
	if x.IsFiniteNonZero() {
		exponent = x.Ilogb() + 1
	}
	return x.Scalb(-exponent), exponent
}

// ExactLog2 returns n if the magnitude of x is 2^n.
func (x Float) ExactLog2() (n int, ok bool) {
	if !x.IsFiniteNonZero() {
		return 0, false
	}
	e := x.exact()
	return e.log2(), int(e.mantissa.TrailingZeroBits()) == e.mantissa.BitLen()-1
}

// ExactInverse returns 1/x if that is exact, and both are normal.
func (x Float) ExactInverse() (Float, bool) {
	_, powerOfTwo := x.ExactLog2()
	inverse := One(x.format).Div(x)
	return inverse, powerOfTwo && x.IsNormal() && inverse.IsNormal()
}

// nextUp returns the least number above x.
func (x Float) nextUp() Float {
	switch {
	case x.Class() == ClassNegInf:
		return Largest(x.format, true)
	case !x.IsFinite():
		return x.Quiet()
	}
	belowAnyStep := exact{big.NewInt(1), x.format.MinExponent() - x.format.Precision()}
	return result(TowardPositive.round(x.format, x.exact().add(belowAnyStep), false))
}

// NextDown returns the greatest number below x.
func (x Float) NextDown() Float { return x.Neg().nextUp().Neg() }
