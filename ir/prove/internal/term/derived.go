package term

import "math/bits"

// Abs returns the magnitude of the signed t.
func (t *Term) Abs() *Term { return t.Sign().Ite(t.Neg(), t) }

// Less is Slt or Ult.
func (t *Term) Less(y *Term, signed bool) *Term {
	if signed {
		return t.Slt(y)
	}
	return t.Ult(y)
}

// Min returns the lesser of t and y.
func (t *Term) Min(y *Term, signed bool) *Term {
	x, y := ordered(t, y)
	return x.Less(y, signed).Ite(x, y)
}

// Max returns the greater of t and y.
func (t *Term) Max(y *Term, signed bool) *Term {
	x, y := ordered(t, y)
	return x.Less(y, signed).Ite(y, x)
}

// Fits returns whether truncating t to that width keeps its value.
func (t *Term) Fits(width int, signed bool) *Term {
	switch {
	case width >= t.Width:
		return t.builder.Bool(true)
	case !signed:
		return t.Extract(width, t.Width-width).IsZero()
	}
	top := t.Extract(width-1, t.Width-width+1)
	return top.IsZero().Or(top.Eq(top.Int(-1)))
}

// Overflows returns whether x op y wraps, for Add, Sub, Mul and Shl.
func Overflows(op Op, x, y *Term, signed bool) *Term {
	if op == Add || op == Mul {
		x, y = ordered(x, y)
	}
	switch {
	case op == Mul:
		return productOverflows(x, y, signed)
	case op == Shl && y.IsConst() && distance(y.Value) < x.Width:
		return x.Fits(x.Width-distance(y.Value), signed).Not()
	case op == Shl && signed:
		return x.Shl(y).AShr(y).Ne(x)
	case op == Shl:
		return x.Shl(y).LShr(y).Ne(x)
	case op == Add && signed:
		return x.Sign().Eq(y.Sign()).And(x.Add(y).Sign().Ne(x.Sign()))
	case op == Add:
		return y.Not().Ult(x)
	case signed:
		return x.Sign().Ne(y.Sign()).And(x.Sub(y).Sign().Ne(x.Sign()))
	}
	return x.Ult(y)
}

func productOverflows(x, y *Term, signed bool) *Term {
	b, width := x.builder, x.Width
	switch {
	case y.IsFalse():
		return b.Bool(false)
	case y.IsConst() && !signed:
		return x.Int(-1).UDiv(y).Ult(x)
	case y.IsConst() && y.IsTrue():
		return x.Eq(x.SignedMin())
	case y.IsConst(): // The product fits for an interval of x, so no multiplier is needed.
		least, most := x.SignedMin().SDiv(y), x.SignedMin().Not().SDiv(y)
		if y.Value.IsNegative() {
			least, most = most, least
		}
		return x.Slt(least).Or(most.Slt(x))
	}
	return x.Extend(2*width, signed).Mul(y.Extend(2*width, signed)).Fits(width, signed).Not()
}

// countWidth returns a width that can hold any count of t's bits.
func (t *Term) countWidth() int { return bits.Len(uint(t.Width)) }

// LeadingZeros counts the zeros above the highest 1 of t, in a term of that width.
func (t *Term) LeadingZeros(width int) *Term {
	count := t.builder.Int(t.countWidth(), int64(t.Width))
	for i := range t.Width {
		count = t.Bit(i).Ite(count.Int(int64(t.Width-1-i)), count)
	}
	return count.ZExt(width)
}

// OnesCount counts the bits of t that are 1.
func (t *Term) OnesCount() *Term { return t.onesCount().ZExt(t.Width) }

func (t *Term) onesCount() *Term {
	if t.Width == 1 {
		return t
	}
	half, width := t.Width/2, t.countWidth()
	return t.Trunc(half).onesCount().ZExt(width).Add(t.Extract(half, t.Width-half).onesCount().ZExt(width))
}

// Reverse reverses the order of t's groups of that many bits.
func (t *Term) Reverse(group int) *Term {
	reversed := t.Trunc(group)
	for low := group; low < t.Width; low += group {
		reversed = reversed.Concat(t.Extract(low, group))
	}
	return reversed
}
