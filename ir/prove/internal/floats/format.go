// Package floats expresses IEEE 754 arithmetic in bit-vector terms. It rounds to nearest, ties to even.
//
// An operation unpacks its operands into a sign, an exponent and a significand with a leading 1, computes an exact
// result or one with a sticky bit, and rounds once. A result that is not a number is [Format.NaN]: which payloads
// it may have instead is the caller's concern.
package floats

import (
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Format is a binary format whose leading digit is implied.
type Format struct {
	width, precision int
}

// Of returns the format, unless it is x86_fp80 or ppc_fp128.
func Of(f apfloat.Format) (Format, bool) {
	return Format{f.Bits(), f.Precision()}, f != apfloat.X87 && f != apfloat.PPCDoubleDouble
}

// FractionBits returns the number of digits that are stored.
func (f Format) FractionBits() int { return f.precision - 1 }

func (f Format) exponentBits() int { return f.width - f.precision }

func (f Format) bias() int64 { return 1<<(f.exponentBits()-1) - 1 }

func (f Format) exponent(x *term.Term) *term.Term {
	return x.Extract(f.FractionBits(), f.exponentBits())
}

// Fraction returns the stored digits of x, or the quiet bit and the payload of a NaN.
func (f Format) Fraction(x *term.Term) *term.Term { return x.Trunc(f.FractionBits()) }

// Magnitude returns x without its sign bit.
func Magnitude(x *term.Term) *term.Term { return x.Trunc(x.Width - 1) }

// WithSign returns x with another sign bit.
func WithSign(x, sign *term.Term) *term.Term { return sign.Concat(Magnitude(x)) }

// Neg returns -x.
func Neg(x *term.Term) *term.Term { return WithSign(x, x.Sign().Not()) }

// IsZero returns whether x is +0 or -0.
func IsZero(x *term.Term) *term.Term { return Magnitude(x).IsZero() }

func (f Format) isSpecial(x *term.Term) *term.Term { return f.exponent(x).Not().IsZero() }

// IsNaN returns whether x is a NaN.
func (f Format) IsNaN(x *term.Term) *term.Term { return f.isSpecial(x).And(f.Fraction(x).NonZero()) }

// IsSignaling returns whether x is a signaling NaN.
func (f Format) IsSignaling(x *term.Term) *term.Term {
	return f.IsNaN(x).And(f.Fraction(x).Sign().Not())
}

// IsInf returns whether x is infinite.
func (f Format) IsInf(x *term.Term) *term.Term { return f.isSpecial(x).And(f.Fraction(x).IsZero()) }

// InClass returns whether x is in one of the classes.
func (f Format) InClass(x *term.Term, classes apfloat.Class) *term.Term {
	has := func(class apfloat.Class) *term.Term { return x.Builder().Bool(classes&class != 0) }
	bySign := func(negative, positive apfloat.Class) *term.Term { return x.Sign().Ite(has(negative), has(positive)) }
	nan := f.Fraction(x).Sign().Ite(has(apfloat.ClassQuietNaN), has(apfloat.ClassSignalingNaN))
	special := f.Fraction(x).IsZero().Ite(bySign(apfloat.ClassNegInf, apfloat.ClassPosInf), nan)
	small := f.Fraction(x).IsZero().Ite(
		bySign(apfloat.ClassNegZero, apfloat.ClassPosZero), bySign(apfloat.ClassNegDenormal, apfloat.ClassPosDenormal))
	normal := bySign(apfloat.ClassNegNormal, apfloat.ClassPosNormal)
	return f.isSpecial(x).Ite(special, f.exponent(x).IsZero().Ite(small, normal))
}

// NaN returns the positive quiet NaN without a payload.
func (f Format) NaN(b *term.Builder) *term.Term {
	return b.Const(apint.LowBits(f.width, f.exponentBits()+1).Shl(f.FractionBits() - 1))
}

func (f Format) inf(sign *term.Term) *term.Term {
	return sign.Concat(sign.Builder().Int(f.exponentBits(), -1)).Pad(f.FractionBits())
}

func (f Format) zero(sign *term.Term) *term.Term { return sign.Pad(f.width - 1) }

// Compare returns whether the order of x and y is among the given ones.
func (f Format) Compare(x, y *term.Term, orders apfloat.Order) *term.Term {
	has := func(order apfloat.Order) *term.Term { return x.Builder().Bool(orders&order != 0) }
	equal := x.Eq(y).Or(IsZero(x).And(IsZero(y)))
	unequal := Below(x, y).Ite(has(apfloat.Less), has(apfloat.Greater))
	return f.IsNaN(x).Or(f.IsNaN(y)).Ite(has(apfloat.Unordered), equal.Ite(has(apfloat.Equal), unequal))
}

// Below returns x < y for numbers, where -0 is below +0.
func Below(x, y *term.Term) *term.Term {
	sameSign := x.Sign().Ite(Magnitude(y).Ult(Magnitude(x)), Magnitude(x).Ult(Magnitude(y)))
	return x.Sign().Xor(y.Sign()).Ite(x.Sign(), sameSign)
}
