package apint

import (
	"cmp"
	"math/bits"
	"unique"
)

// Bit reports whether bit i is set. Bits outside the width are clear.
func (x Int) Bit(i int) bool {
	if i < 64 {
		return x.low>>uint(i)&1 != 0
	}
	at := len(x.high()) + 7 - i>>3
	return at >= 0 && x.high()[at]>>(i&7)&1 != 0
}

// IsZero reports whether x is 0.
func (x Int) IsZero() bool { return x.low == 0 && x.high() == "" }

// IsOne reports whether x is 1.
func (x Int) IsOne() bool { return x.low == 1 && x.high() == "" }

// IsAllOnes reports whether every bit is set.
func (x Int) IsAllOnes() bool {
	return x.low == mask(x.Width()) && (x.Width() <= 64 || x.OnesCount() == x.Width())
}

// IsNegative reports whether the sign bit is set.
func (x Int) IsNegative() bool {
	return x.upper != unique.Handle[upper]{} && (x.low&signIn(x.upper.Value().mask) != 0 || x.upper.Value().negative)
}

// IsNonNegative reports whether the sign bit is clear.
func (x Int) IsNonNegative() bool { return !x.IsNegative() }

// IsPositive reports whether the signed value is above zero.
func (x Int) IsPositive() bool { return !x.IsNegative() && !x.IsZero() }

// IsSignedMin reports whether only the sign bit is set.
func (x Int) IsSignedMin() bool { return x.IsNegative() && x.IsPowerOf2() }

// IsSignedMax reports whether only the sign bit is clear.
func (x Int) IsSignedMax() bool { return !x.IsNegative() && x.OnesCount() == x.Width()-1 }

// IsPowerOf2 reports whether exactly one bit is set.
func (x Int) IsPowerOf2() bool { return x.OnesCount() == 1 }

// IsNegatedPowerOf2 reports whether x is one or more ones followed only by zeros.
func (x Int) IsNegatedPowerOf2() bool { return x.IsNegative() && x.isShiftedMask() }

// IsMask reports whether x is one or more ones in the lowest bits, and nothing else.
func (x Int) IsMask() bool { return !x.IsZero() && x.OnesCount() == x.ActiveBits() }

// isShiftedMask reports whether the set bits form one run that is not empty.
func (x Int) isShiftedMask() bool {
	return !x.IsZero() && x.OnesCount()+x.TrailingZeros() == x.ActiveBits()
}

// IsSubsetOf reports whether every bit set in x is set in y.
func (x Int) IsSubsetOf(y Int) bool {
	return x.low&^y.low == 0 && (x.high() == "" || x.wideAndNot(y).IsZero())
}

// Intersects reports whether some bit is set in both x and y.
func (x Int) Intersects(y Int) bool {
	return x.low&y.low != 0 || x.high() != "" && !x.wideAnd(y).IsZero()
}

// Eq reports whether the unsigned values are equal. Unlike ==, it ignores the widths.
func (x Int) Eq(y Int) bool { return x.low == y.low && x.high() == y.high() }

// UCompare returns -1, 0 or 1 as x is below, equal to or above y, both unsigned.
func (x Int) UCompare(y Int) int {
	if x.high() == y.high() {
		return cmp.Compare(x.low, y.low)
	}
	return cmp.Or(cmp.Compare(len(x.high()), len(y.high())), cmp.Compare(x.high(), y.high()))
}

// SCompare returns -1, 0 or 1 as x is below, equal to or above y, both signed.
func (x Int) SCompare(y Int) int {
	switch negative := x.IsNegative(); {
	case negative == y.IsNegative():
		return x.UCompare(y)
	case negative:
		return -1
	}
	return 1
}

// Ult reports x < y, unsigned.
func (x Int) Ult(y Int) bool {
	if x.upper == y.upper {
		return x.low < y.low
	}
	return x.UCompare(y) < 0
}

// Ule reports x <= y, unsigned.
func (x Int) Ule(y Int) bool { return !y.Ult(x) }

// Ugt reports x > y, unsigned.
func (x Int) Ugt(y Int) bool { return y.Ult(x) }

// Uge reports x >= y, unsigned.
func (x Int) Uge(y Int) bool { return !x.Ult(y) }

// Slt reports x < y, signed.
func (x Int) Slt(y Int) bool {
	if x.upper == y.upper && x.upper != (unique.Handle[upper]{}) {
		sign := signIn(x.upper.Value().mask) // Flipping it maps the signed order onto the unsigned one.
		return x.low^sign < y.low^sign
	}
	if x.Width() <= 64 {
		return x.Int64() < y.Int64()
	}
	return x.SCompare(y) < 0
}

// Sle reports x <= y, signed.
func (x Int) Sle(y Int) bool { return !y.Slt(x) }

// Sgt reports x > y, signed.
func (x Int) Sgt(y Int) bool { return y.Slt(x) }

// Sge reports x >= y, signed.
func (x Int) Sge(y Int) bool { return !x.Slt(y) }

// ActiveBits returns the number of bits that the unsigned value needs.
func (x Int) ActiveBits() int {
	if x.high() == "" {
		return bits.Len64(x.low)
	}
	return activeBitsWith(x.high())
}

// LeadingZeros counts the clear bits at the top.
func (x Int) LeadingZeros() int { return x.Width() - x.ActiveBits() }

// LeadingOnes counts the set bits at the top.
func (x Int) LeadingOnes() int { return x.Not().LeadingZeros() }

// TrailingZeros counts the clear bits at the bottom; the width for 0.
func (x Int) TrailingZeros() int {
	if x.low != 0 {
		return bits.TrailingZeros64(x.low)
	}
	for i := range len(x.high()) {
		if b := x.high()[len(x.high())-1-i]; b != 0 {
			return 64 + 8*i + bits.TrailingZeros8(b)
		}
	}
	return x.Width()
}

// TrailingOnes counts the set bits at the bottom.
func (x Int) TrailingOnes() int { return x.Not().TrailingZeros() }

// OnesCount counts the set bits.
func (x Int) OnesCount() int {
	n := bits.OnesCount64(x.low)
	for i := range len(x.high()) {
		n += bits.OnesCount8(x.high()[i])
	}
	return n
}

// SignBits counts the bits at the top that equal the sign bit, itself included.
func (x Int) SignBits() int {
	if x.IsNegative() {
		return x.LeadingOnes()
	}
	return x.LeadingZeros()
}

// SignificantBits returns the number of bits that the signed value needs.
func (x Int) SignificantBits() int { return x.Width() - x.SignBits() + 1 }

// Log2 returns the position of the highest set bit, or -1 for 0.
func (x Int) Log2() int { return x.ActiveBits() - 1 }

// CeilLog2 returns the least n with 2^n >= x, or the width for 0.
func (x Int) CeilLog2() int { return x.Dec().ActiveBits() }
