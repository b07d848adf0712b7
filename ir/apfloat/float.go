package apfloat

import (
	"math"
	"math/big"
	"strconv"

	"github.com/lithe/lithe/ir/apint"
)

// Float is an immutable floating-point number. Comparing with == compares formats and bits.
type Float struct {
	low, high uint64
	format    Format
}

// FromBits returns the number that bits encodes.
func FromBits(format Format, bits apint.Int) Float {
	if format <= Double {
		return Float{low: bits.Uint64(), format: format}
	}
	return Float{bits.Uint64(), bits.LShr(64).Uint64(), format}
}

// Bits returns the encoding. For PPCDoubleDouble, the larger double is in the low 64 bits.
func (x Float) Bits() apint.Int {
	bits := apint.New(x.format.Bits(), x.low)
	if x.high == 0 {
		return bits
	}
	return bits.Or(apint.New(x.format.Bits(), x.high).Shl(64))
}

// Format returns the format of x.
func (x Float) Format() Format { return x.format }

// FromFloat64 returns v rounded to the format. A NaN keeps its quiet bit and what fits of its payload.
func FromFloat64(format Format, v float64) Float {
	x := Float{low: math.Float64bits(v), format: Double}
	switch {
	case format == Double:
		return x
	case math.IsNaN(v):
		return x.resizeNaN(format)
	case format == Single && math.Abs(v) <= math.MaxFloat32:
		return Float{low: uint64(math.Float32bits(float32(v))), format: Single}
	}
	x, _ = NearestEven.Convert(x, format)
	return x
}

// Float64 returns x rounded to a double. A NaN keeps its quiet bit and what fits of its payload.
func (x Float) Float64() float64 {
	switch {
	case x.format == Double:
	case x.IsNaN():
		x = x.resizeNaN(Double)
	case x.format == Single:
		return float64(math.Float32frombits(uint32(x.low)))
	case x.format == BFloat:
		return float64(math.Float32frombits(uint32(x.low << 16)))
	default:
		x, _ = NearestEven.Convert(x, Double)
	}
	return math.Float64frombits(x.low)
}

// String returns x in decimal, for messages.
func (x Float) String() string {
	switch {
	case x.format == Single:
		return strconv.FormatFloat(x.Float64(), 'g', -1, 32)
	case x.format <= Double || !x.IsFiniteNonZero():
		return strconv.FormatFloat(x.Float64(), 'g', -1, 64)
	}
	e := x.exact()
	v := new(big.Float).SetPrec(uint(x.format.Precision())).SetInt(e.mantissa)
	return v.SetMantExp(v, e.exponent).Text('g', -1)
}

// assemble builds a number from its fields; fraction excludes the leading one.
func assemble(format Format, negative bool, exponent int, fraction apint.Int) Float {
	bits := fraction.ZExtOrTrunc(format.Bits()).Or(apint.New(format.Bits(), uint64(exponent)).Shl(format.storedBits()))
	if format == X87 && exponent != 0 {
		bits = bits.SetBit(63)
	}
	return FromBits(format, bits).WithSign(negative)
}

// head returns the part of x that decides its class: the larger double of a pair, else x itself.
func (x Float) head() Float {
	if x.format == PPCDoubleDouble {
		return Float{low: x.low, format: Double}
	}
	return x
}

func pair(head, tail Float) Float { return Float{head.low, tail.low, PPCDoubleDouble} }

// Zero returns +0 or -0.
func Zero(format Format, negative bool) Float { return Float{format: format}.WithSign(negative) }

// One returns 1.
func One(format Format) Float { return FromFloat64(format, 1) }

// Inf returns an infinity.
func Inf(format Format, negative bool) Float {
	if format == PPCDoubleDouble {
		return pair(Inf(Double, negative), Float{})
	}
	return assemble(format, negative, format.specialExponent(), apint.Int{})
}

// NaN returns the positive quiet NaN with no payload.
func NaN(format Format) Float { return Inf(format, false).withQuietBit() }

// Largest returns the finite number of greatest magnitude.
func Largest(format Format, negative bool) Float {
	if format == PPCDoubleDouble {
		return pair(Largest(Double, false), Float{low: 0x7c8ffffffffffffe}).WithSign(negative)
	}
	return assemble(format, negative, format.specialExponent()-1, apint.AllOnes(format.Precision()-1))
}

// Smallest returns the denormal of least magnitude.
func Smallest(format Format, negative bool) Float {
	return Float{low: 1, format: format}.WithSign(negative)
}

// SmallestNormal returns the normal number of least magnitude.
func SmallestNormal(format Format, negative bool) Float {
	return One(format).Scalb(format.MinExponent()).WithSign(negative)
}

// Neg flips the sign, of a NaN too.
func (x Float) Neg() Float {
	switch x.format {
	case PPCDoubleDouble:
		x.low ^= 1 << 63
		x.high ^= 1 << 63
	case X87, Quad:
		x.high ^= 1 << (x.format.Bits() - 65)
	default:
		x.low ^= 1 << (x.format.Bits() - 1)
	}
	return x
}

// WithSign returns x with the given sign.
func (x Float) WithSign(negative bool) Float {
	switch {
	case x.IsNegative() == negative:
		return x
	case x.format == PPCDoubleDouble && x.high == 0 && negative:
		return pair(x.head().Neg(), Float{})
	}
	return x.Neg()
}

// Abs clears the sign.
func (x Float) Abs() Float { return x.WithSign(false) }

// CopySign returns x with the sign of y.
func (x Float) CopySign(y Float) Float { return x.WithSign(y.IsNegative()) }

func (x Float) quietBit() int { return x.head().format.Precision() - 2 }

func (x Float) withQuietBit() Float { return FromBits(x.format, x.Bits().SetBit(x.quietBit())) }

// Quiet makes a NaN quiet, and returns any other number as it is.
func (x Float) Quiet() Float {
	if x.IsNaN() {
		return x.withQuietBit()
	}
	return x
}

// resizeNaN moves a NaN to another format, keeping the top of its fraction.
func (x Float) resizeNaN(to Format) Float {
	if to == PPCDoubleDouble {
		return pair(x.resizeNaN(Double), Float{})
	}
	x = x.head()
	from, size := x.format.Precision()-1, to.Precision()-1
	fraction := x.Bits().Trunc(from).ZExt(max(from, size)).Shl(max(size-from, 0)).LShr(max(from-size, 0))
	if fraction.IsZero() {
		return NaN(to).CopySign(x)
	}
	return assemble(to, x.IsNegative(), to.specialExponent(), fraction)
}
