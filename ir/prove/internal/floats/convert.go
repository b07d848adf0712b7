package floats

import (
	"math/bits"

	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Convert returns x in another format.
func (f Format) Convert(x *term.Term, to Format) *term.Term {
	return to.result(f.IsNaN(x), f.IsInf(x), IsZero(x), x.Sign(), f.fields(x).normalized())
}

// FromInt returns the number nearest to an integer.
func (f Format) FromInt(n *term.Term, signed bool) *term.Term {
	b := n.Builder()
	sign, digits := b.Bool(false), n
	if signed {
		sign, digits = n.Sign(), n.Abs()
	}
	digits = digits.ZExt(max(digits.Width, 2))
	exponent := b.Int(bits.Len(uint(digits.Width))+2, int64(digits.Width-1))
	return f.result(b.Bool(false), b.Bool(false), n.IsZero(), sign, number{exponent, digits}.normalized())
}

// ToInt truncates x to an integer, and returns whether that fits.
func (f Format) ToInt(x *term.Term, width int, signed bool) (n, fits *term.Term) {
	parts := f.fields(x)
	exponent := parts.exponent.SExt(max(parts.exponent.Width, bits.Len(uint(width))+1))
	// The digits are put at the top of an integer part that is one bit too wide, and shifted down from there.
	field := parts.digits.Pad(width)
	distance := exponent.Int(int64(width)).Sub(exponent).ZExt(max(exponent.Width, field.Width))
	shifted := field.ZExt(distance.Width).LShr(distance).Extract(f.FractionBits(), width+1)
	magnitude := exponent.Sign().Ite(shifted.Int(0), shifted)
	n = x.Sign().Ite(magnitude.Neg(), magnitude)
	isSmall := f.isSpecial(x).Not().And(exponent.Slt(exponent.Int(int64(width))))
	return n.Trunc(width), isSmall.And(n.Fits(width, signed))
}

// ToIntegral rounds x to an integer in its own format.
func (f Format) ToIntegral(x *term.Term, mode apfloat.Rounding) *term.Term {
	b, magnitude := x.Builder(), Magnitude(x)
	power := func(exponent int64) *term.Term {
		return b.Int(f.exponentBits(), f.bias()+exponent).Pad(f.FractionBits())
	}
	// From 1 upwards, unit is the bit of the encoding that is worth 1.
	// Adding it carries into the exponent as it should.
	places := b.Int(f.exponentBits(), f.bias()+int64(f.FractionBits())).Sub(f.exponent(x)).ZExt(magnitude.Width)
	unit := magnitude.Int(1).Shl(places)
	isBelowOne := magnitude.Ult(power(0))
	down := isBelowOne.Ite(magnitude.Int(0), magnitude.And(unit.Neg()))
	up := isBelowOne.Ite(power(0), down.Add(unit))
	rest := isBelowOne.Ite(magnitude, magnitude.And(unit.Plus(-1)))
	half := isBelowOne.Ite(power(-1), unit.LShr(unit.Int(1)))
	goesUp := b.Bool(false)
	switch mode {
	case apfloat.NearestEven:
		goesUp = half.Ult(rest).Or(half.Eq(rest).And(down.And(unit).NonZero()))
	case apfloat.NearestAway:
		goesUp = half.Ule(rest)
	case apfloat.TowardPositive:
		goesUp = x.Sign().Not().And(rest.NonZero())
	case apfloat.TowardNegative:
		goesUp = x.Sign().And(rest.NonZero())
	}
	isIntegral := power(int64(f.FractionBits())).Ule(magnitude)
	return f.IsNaN(x).Ite(f.NaN(b), x.Sign().Concat(isIntegral.Ite(magnitude, goesUp.Ite(up, down))))
}
