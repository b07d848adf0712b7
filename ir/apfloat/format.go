// Package apfloat provides the floating-point formats of LLVM IR, with correctly rounded
// arithmetic that gives the same bits on every host.
//
// The methods of [Float] round to nearest, ties to even. The methods of [Rounding] take any
// direction and also return the exceptions raised. The operands of one operation share a format.
// An operation on a NaN returns its first NaN operand, quieted; a new NaN is [NaN].
package apfloat

// Format is a floating-point encoding.
type Format uint8

// The formats. PPCDoubleDouble is a sum of two doubles, computed here with 106 bits of precision.
const (
	Half Format = iota
	BFloat
	Single
	Double
	X87
	Quad
	PPCDoubleDouble
)

var formats = [...]struct {
	name                            string
	bits, precision, minExp, maxExp int
}{
	Half:            {"half", 16, 11, -14, 15},
	BFloat:          {"bfloat", 16, 8, -126, 127},
	Single:          {"float", 32, 24, -126, 127},
	Double:          {"double", 64, 53, -1022, 1023},
	X87:             {"x86_fp80", 80, 64, -16382, 16383},
	Quad:            {"fp128", 128, 113, -16382, 16383},
	PPCDoubleDouble: {"ppc_fp128", 128, 106, -1022 + 53, 1023},
}

// String returns the name of the format's IR type.
func (f Format) String() string { return formats[f].name }

// Bits returns the size of the encoding.
func (f Format) Bits() int { return formats[f].bits }

// Precision returns the number of bits in the significand, the leading one included.
func (f Format) Precision() int { return formats[f].precision }

// MinExponent returns the exponent of the smallest normal number.
func (f Format) MinExponent() int { return formats[f].minExp }

// MaxExponent returns the exponent of the largest finite number.
func (f Format) MaxExponent() int { return formats[f].maxExp }

// storedBits returns the size of the field below the exponent. Only X87 stores the leading one.
func (f Format) storedBits() int {
	if f == X87 {
		return 64
	}
	return f.Precision() - 1
}

// specialExponent returns the exponent field of infinities and NaNs.
func (f Format) specialExponent() int { return 2*f.MaxExponent() + 1 }

// Rounding is a rounding direction.
type Rounding uint8

// The rounding directions of IEEE 754.
const (
	NearestEven Rounding = iota
	NearestAway
	TowardZero
	TowardPositive
	TowardNegative
)

// Status is a set of exceptions. Zero means that the result is exact.
type Status uint8

// The exceptions of IEEE 754.
const (
	Invalid Status = 1 << iota
	DivideByZero
	Overflow
	Underflow
	Inexact
)
