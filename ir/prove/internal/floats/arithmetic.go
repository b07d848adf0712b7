package floats

import "github.com/lithe/lithe/ir/prove/internal/term"

// inOrder sorts the operands of a commutative operation by their magnitudes' terms, so that x + y and y + x,
// and also x * -y and y * x, share their circuits.
func inOrder(x, y *term.Term) (first, second *term.Term) {
	if Magnitude(y).ID < Magnitude(x).ID {
		return y, x
	}
	return x, y
}

// addend is a signed number that can be zero. Its digits need not be normalized.
type addend struct {
	sign *term.Term
	number
}

// sum adds two numbers of one width, of which big has the greater magnitude.
func sum(big, small addend) (total number, isZero *term.Term) {
	// One digit above for the carry. Three below: if more than one digit cancels, nothing was shifted out.
	const guardDigits = 3
	widen := func(digits *term.Term) *term.Term { return digits.ZExt(digits.Width + 1).Pad(guardDigits) }
	x, y := widen(big.digits), shiftSticky(widen(small.digits), big.exponent.Sub(small.exponent))
	digits := big.sign.Xor(small.sign).Ite(x.Sub(y), x.Add(y))
	return number{big.exponent.Plus(1), digits}.normalized(), digits.IsZero()
}

func choose(cond *term.Term, x, y addend) addend {
	return addend{cond.Ite(x.sign, y.sign), number{cond.Ite(x.exponent, y.exponent), cond.Ite(x.digits, y.digits)}}
}

// Add returns x + y.
func (f Format) Add(x, y *term.Term) *term.Term {
	x, y = inOrder(x, y)
	first, second := addend{x.Sign(), f.fields(x)}, addend{y.Sign(), f.fields(y)}
	swaps := Magnitude(x).Ult(Magnitude(y))
	big := choose(swaps, second, first)
	total, isZero := sum(big, choose(swaps, first, second))
	isNaN := f.IsNaN(x).Or(f.IsNaN(y), f.IsInf(x).And(f.IsInf(y), x.Sign().Xor(y.Sign())))
	// An exact zero is negative only if both operands are.
	return f.result(isNaN, f.IsInf(x).Or(f.IsInf(y)), isZero, isZero.Ite(x.Sign().And(y.Sign()), big.sign), total)
}

// product returns the exact, normalized product of finite numbers.
func (f Format) product(x, y *term.Term) number {
	a, b := f.fields(x).normalized(), f.fields(y).normalized()
	digits := a.digits.ZExt(2 * f.precision).Mul(b.digits.ZExt(2 * f.precision))
	return number{a.exponent.Add(b.exponent).Plus(1), digits}.carried()
}

func (f Format) productIsNaN(x, y *term.Term) *term.Term {
	return f.IsNaN(x).Or(f.IsNaN(y), f.IsInf(x).And(IsZero(y)), IsZero(x).And(f.IsInf(y)))
}

// Mul returns x * y.
func (f Format) Mul(x, y *term.Term) *term.Term {
	x, y = inOrder(x, y)
	isInf, isZero := f.IsInf(x).Or(f.IsInf(y)), IsZero(x).Or(IsZero(y))
	return f.result(f.productIsNaN(x, y), isInf, isZero, x.Sign().Xor(y.Sign()), f.product(x, y))
}

// FMA returns x * y + z, rounded once.
func (f Format) FMA(x, y, z *term.Term) *term.Term {
	x, y = inOrder(x, y)
	product, other := addend{x.Sign().Xor(y.Sign()), f.product(x, y)}, addend{z.Sign(), f.fields(z).normalized()}
	other.digits = other.digits.Pad(f.precision)
	productIsZero, productIsInf := IsZero(x).Or(IsZero(y)), f.IsInf(x).Or(f.IsInf(y))
	sameExponent := product.exponent.Eq(other.exponent)
	isBelow := sameExponent.Ite(product.digits.Ult(other.digits), product.exponent.Slt(other.exponent))
	swaps := productIsZero.Or(IsZero(z).Not().And(isBelow))
	big := choose(swaps, other, product)
	total, isZero := sum(big, choose(swaps, product, other))
	isNaN := f.productIsNaN(x, y).Or(f.IsNaN(z), productIsInf.And(f.IsInf(z), product.sign.Xor(z.Sign())))
	finiteSign := isZero.Ite(product.sign.And(z.Sign()), big.sign)
	sign := productIsInf.Ite(product.sign, f.IsInf(z).Ite(z.Sign(), finiteSign))
	return f.result(isNaN, productIsInf.Or(f.IsInf(z)), isZero, sign, total)
}

// Div returns x / y.
func (f Format) Div(x, y *term.Term) *term.Term {
	a, b := f.fields(x).normalized(), f.fields(y).normalized()
	// The quotient of the digits lies between 1/2 and 2. Its digits after the point must cover rounding in both cases.
	places := f.precision + 1
	dividend := a.digits.Pad(places)
	divisor := b.digits.ZExt(dividend.Width)
	digits := dividend.UDiv(divisor).Trunc(places + 1)
	quotient := number{a.exponent.Sub(b.exponent), digits}.carried()
	quotient.digits = quotient.digits.Concat(dividend.URem(divisor).NonZero())
	isNaN := f.IsNaN(x).Or(f.IsNaN(y), f.IsInf(x).And(f.IsInf(y)), IsZero(x).And(IsZero(y)))
	return f.result(isNaN, f.IsInf(x).Or(IsZero(y)), IsZero(x).Or(f.IsInf(y)), x.Sign().Xor(y.Sign()), quotient)
}

// Sqrt returns the square root of x, which it finds digit by digit.
func (f Format) Sqrt(x *term.Term) *term.Term {
	n := f.fields(x).normalized()
	places := f.precision + 1
	// The radicand has two digits before the point, so that the exponent can be even.
	radicand := n.exponent.Bit(0).Ite(n.digits.Pad(1), n.digits.ZExt(f.precision+1)).Pad(places)
	root, rest := x.Builder().Bool(false), x.Builder().Bool(false)
	for low := radicand.Width - 2; low >= 0; low -= 2 {
		trial := root.Concat(x.Builder().Int(2, 1))
		trial, rest = trial.ZExt(trial.Width+1), rest.Concat(radicand.Extract(low, 2)).ZExt(trial.Width+1)
		fits := trial.Ule(rest)
		root, rest = root.Concat(fits), fits.Ite(rest.Sub(trial), rest)
	}
	finite := number{n.exponent.AShr(n.exponent.Int(1)), root.Trunc(places).Concat(rest.NonZero())}
	return f.result(f.IsNaN(x).Or(x.Sign().And(IsZero(x).Not())), f.IsInf(x), IsZero(x), x.Sign(), finite)
}

// Scale returns x * 2^n for a signed n.
func (f Format) Scale(x, n *term.Term) *term.Term {
	finite := f.fields(x).normalized()
	width := max(n.Width, finite.exponent.Width) + 1
	// Beyond this distance every number overflows or vanishes.
	limit := x.Builder().Int(width, 4*f.bias())
	by := n.SExt(width).Min(limit, true).Max(limit.Neg(), true).Trunc(f.exponentWidth())
	finite.exponent = finite.exponent.Add(by)
	return f.result(f.IsNaN(x), f.IsInf(x), IsZero(x), x.Sign(), finite)
}

// Split returns a fraction from 1/2 up to 1, and the power of two that makes x of it. For zero both are zero.
// The exponent means nothing if x is not finite.
func (f Format) Split(x *term.Term) (fraction, exponent *term.Term) {
	n := f.fields(x).normalized()
	fraction = f.result(f.IsNaN(x), f.IsInf(x), IsZero(x), x.Sign(), number{n.exponent.Int(-1), n.digits})
	return fraction, IsZero(x).Ite(n.exponent.Int(0), n.exponent.Plus(1))
}
