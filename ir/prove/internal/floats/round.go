package floats

import (
	"math/bits"

	"github.com/lithe/lithe/ir/prove/internal/term"
)

// number is a finite magnitude: digits, with the point after the highest one, times 2^exponent.
// The lowest digit may be sticky, and then stands for all that follow.
type number struct {
	exponent *term.Term // signed
	digits   *term.Term
}

// exponentWidth returns a width that holds the exponent of any product or quotient, with room for shifts.
func (f Format) exponentWidth() int { return f.exponentBits() + 3 }

// fields takes a finite x apart. The highest digit of a denormal is 0.
func (f Format) fields(x *term.Term) number {
	stored := f.exponent(x)
	isDenormal := stored.IsZero()
	exponent := isDenormal.Ite(stored.Int(1), stored).ZExt(f.exponentWidth()).Plus(-f.bias())
	return number{exponent, isDenormal.Not().Concat(f.Fraction(x))}
}

// normalized shifts the digits until the highest is 1, unless all are 0.
func (n number) normalized() number {
	width := n.digits.Width
	count := n.digits.Builder().Bool(false)
	for step := 1 << (bits.Len(uint(width-1)) - 1); step > 0; step /= 2 {
		isEmpty := n.digits.Extract(width-step, step).IsZero()
		n.digits = isEmpty.Ite(n.digits.Trunc(width-step).Pad(step), n.digits)
		count = count.Concat(isEmpty)
	}
	return number{n.exponent.Sub(count.ZExt(n.exponent.Width)), n.digits}
}

// carried normalizes digits of which the highest or the one after it is 1.
func (n number) carried() number {
	top := n.digits.Sign()
	return number{top.Ite(n.exponent, n.exponent.Plus(-1)), top.Ite(n.digits, Magnitude(n.digits).Pad(1))}
}

// shiftSticky shifts digits right by an unsigned amount, and sets the lowest if a 1 has fallen out.
func shiftSticky(digits, amount *term.Term) *term.Term {
	width, lost := digits.Width, digits.Builder().Bool(false)
	for i := range amount.Width {
		shifted, dropped := digits.Int(0), digits
		if step := 1 << i; step < width {
			shifted, dropped = digits.Extract(step, width-step).ZExt(width), digits.Trunc(step)
		}
		lost = lost.Or(amount.Bit(i).And(dropped.NonZero()))
		digits = amount.Bit(i).Ite(shifted, digits)
	}
	return digits.Or(lost.ZExt(width))
}

// withWidth pads the digits with zeros, or folds the surplus into a sticky digit.
func withWidth(digits *term.Term, width int) *term.Term {
	surplus := digits.Width - width
	if surplus <= 0 {
		return digits.Pad(-surplus)
	}
	return digits.Extract(surplus+1, width-1).Concat(digits.Trunc(surplus + 1).NonZero())
}

// round packs a normalized number that is not zero.
func (f Format) round(sign *term.Term, n number) *term.Term {
	biased := n.exponent.SExt(max(n.exponent.Width, f.exponentWidth()) + 1).Plus(f.bias())
	// A denormal has fewer digits, and the exponent field 0.
	isDenormal := biased.Slt(biased.Int(1))
	shortfall := isDenormal.Ite(biased.Int(1).Sub(biased), biased.Int(0))
	digits := shiftSticky(withWidth(n.digits, f.precision+2), shortfall)
	stored := isDenormal.Ite(biased.Int(0), biased).Trunc(f.exponentBits())
	last, half, sticky := digits.Bit(2), digits.Bit(1), digits.Bit(0)
	// A carry out of the fraction raises the exponent, if need be to that of infinity.
	truncated := stored.Concat(digits.Extract(2, f.FractionBits()))
	rounded := truncated.Add(half.And(sticky.Or(last)).ZExt(truncated.Width))
	overflows := biased.Int(2 * f.bias()).Slt(biased)
	return sign.Concat(overflows.Ite(Magnitude(f.inf(sign)), rounded))
}

// result chooses among the special results, in this order, and the finite one.
func (f Format) result(isNaN, isInf, isZero, sign *term.Term, finite number) *term.Term {
	rounded := isZero.Ite(Magnitude(f.zero(sign)), Magnitude(f.round(sign, finite)))
	magnitude := isInf.Ite(Magnitude(f.inf(sign)), rounded)
	return sign.And(isNaN.Not()).Concat(isNaN.Ite(Magnitude(f.NaN(sign.Builder())), magnitude))
}
