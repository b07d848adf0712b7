package apfloat

import "math"

// Class is a set of kinds of number, with the bits of llvm.is.fpclass.
type Class uint16

// The ten kinds of number.
const (
	ClassSignalingNaN Class = 1 << iota
	ClassQuietNaN
	ClassNegInf
	ClassNegNormal
	ClassNegDenormal
	ClassNegZero
	ClassPosZero
	ClassPosDenormal
	ClassPosNormal
	ClassPosInf
)

// fields returns the exponent field and whether any bit of the fraction is set.
func (x Float) fields() (exponent int, fraction bool) {
	switch x = x.head(); x.format {
	case X87:
		exponent = int(x.high & 0x7fff)
		if exponent != 0 && x.low>>63 == 0 {
			return 0x7fff, true // the hardware treats a missing leading one as a NaN
		}
		if exponent == 0 && x.low>>63 != 0 {
			exponent = 1
		}
		return exponent, x.low<<1 != 0
	case Quad:
		return int(x.high >> 48 & 0x7fff), x.high<<16|x.low != 0
	}
	stored := uint(x.format.storedBits())
	return int(x.low>>stored) & x.format.specialExponent(), x.low<<(64-stored) != 0
}

// Class returns the one kind that x belongs to.
func (x Float) Class() Class {
	exponent, fraction := x.fields()
	special := exponent == x.format.specialExponent()
	negative, positive := ClassNegNormal, ClassPosNormal
	switch {
	case special && fraction && x.Bits().Bit(x.quietBit()):
		return ClassQuietNaN
	case special && fraction:
		return ClassSignalingNaN
	case special:
		negative, positive = ClassNegInf, ClassPosInf
	case exponent == 0 && fraction:
		negative, positive = ClassNegDenormal, ClassPosDenormal
	case exponent == 0:
		negative, positive = ClassNegZero, ClassPosZero
	}
	if x.IsNegative() {
		return negative
	}
	return positive
}

// IsNegative reports whether the sign bit is set, in a zero or a NaN too.
func (x Float) IsNegative() bool {
	if x = x.head(); x.format > Double {
		return x.high>>(x.format.Bits()-65)&1 != 0
	}
	return x.low>>(x.format.Bits()-1)&1 != 0
}

// IsNaN reports whether x is a NaN of either kind.
func (x Float) IsNaN() bool { return x.Class()&(ClassQuietNaN|ClassSignalingNaN) != 0 }

// IsSignaling reports whether x is a signaling NaN.
func (x Float) IsSignaling() bool { return x.Class() == ClassSignalingNaN }

// IsInf reports whether x is an infinity of either sign.
func (x Float) IsInf() bool { return x.Class()&(ClassNegInf|ClassPosInf) != 0 }

// IsZero reports whether x is a zero of either sign.
func (x Float) IsZero() bool { return x.Class()&(ClassNegZero|ClassPosZero) != 0 }

// IsPosZero reports whether x is +0.
func (x Float) IsPosZero() bool { return x.Class() == ClassPosZero }

// IsNegZero reports whether x is -0.
func (x Float) IsNegZero() bool { return x.Class() == ClassNegZero }

// IsDenormal reports whether x lies strictly between zero and the normal numbers.
func (x Float) IsDenormal() bool { return x.Class()&(ClassNegDenormal|ClassPosDenormal) != 0 }

// IsNormal reports whether x is finite and neither zero nor denormal.
func (x Float) IsNormal() bool { return x.Class()&(ClassNegNormal|ClassPosNormal) != 0 }

// IsFinite reports whether x is neither an infinity nor a NaN.
func (x Float) IsFinite() bool {
	exponent, _ := x.fields()
	return exponent != x.format.specialExponent()
}

// IsFiniteNonZero reports whether x is normal or denormal.
func (x Float) IsFiniteNonZero() bool { return x.IsFinite() && !x.IsZero() }

// IsInteger reports whether x is a finite whole number.
func (x Float) IsInteger() bool { return x.IsFinite() && x.Compare(x.Trunc()) == Equal }

// IsExactly reports whether x has the value and the sign of v.
func (x Float) IsExactly(v float64) bool {
	y, exact := FromFloat64(Double, v).Convert(x.format)
	return exact && x.Compare(y) == Equal && x.IsNegative() == math.Signbit(v)
}

// Order is the result of a comparison. Its values are the bits of an fcmp predicate's number.
type Order uint8

// The four ways in which two numbers can relate.
const (
	Equal Order = 1 << iota
	Greater
	Less
	Unordered
)

// Compare orders x and y as fcmp does: the zeros are equal, and a NaN is unordered.
func (x Float) Compare(y Float) Order {
	if x.IsNaN() || y.IsNaN() {
		return Unordered
	}
	a, b := x.Float64(), y.Float64()
	if a == b && x.format > Double {
		switch {
		case x.IsFinite() && y.IsFinite():
			a, b = float64(x.exact().add(y.Neg().exact()).mantissa.Sign()), 0
		case x.IsFinite():
			a = 0
		case y.IsFinite():
			b = 0
		}
	}
	switch {
	case a < b:
		return Less
	case a > b:
		return Greater
	}
	return Equal
}

// Minimum returns the smaller number, with -0 below +0, or a NaN if either is one.
func (x Float) Minimum(y Float) Float { return x.extreme(y, Less) }

// Maximum returns the larger number, with -0 below +0, or a NaN if either is one.
func (x Float) Maximum(y Float) Float { return x.extreme(y, Greater) }

// MinimumNum is Minimum, but prefers a number to any NaN.
func (x Float) MinimumNum(y Float) Float { return x.extremeNumber(y, Less) }

// MaximumNum is Maximum, but prefers a number to any NaN.
func (x Float) MaximumNum(y Float) Float { return x.extremeNumber(y, Greater) }

// MinNum is Minimum, but prefers a number to a quiet NaN.
func (x Float) MinNum(y Float) Float { return x.extremeUnlessSignaling(y, Less) }

// MaxNum is Maximum, but prefers a number to a quiet NaN.
func (x Float) MaxNum(y Float) Float { return x.extremeUnlessSignaling(y, Greater) }

func (x Float) extreme(y Float, wanted Order) Float {
	switch order := y.Compare(x); {
	case order == Unordered:
		nan, _, _ := firstNaN(x, y)
		return nan
	case order == wanted, order == Equal && y.IsNegative() == (wanted == Less):
		return y
	}
	return x
}

func (x Float) extremeNumber(y Float, wanted Order) Float {
	switch {
	case x.IsNaN():
		return y.Quiet()
	case y.IsNaN():
		return x
	}
	return x.extreme(y, wanted)
}

func (x Float) extremeUnlessSignaling(y Float, wanted Order) Float {
	switch {
	case x.IsSignaling():
		return x.Quiet()
	case y.IsSignaling():
		return y.Quiet()
	}
	return x.extremeNumber(y, wanted)
}
