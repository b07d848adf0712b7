// Package knownbits describes a set of integers by the bits that all of them share.
//
//	0000??10 + 00000001   =  0000??11
//	????1000 & 00001111   =  00001000
//
// It is the abstract domain in which each bit is 0, 1 or unknown. The tests of package ranges check every operation
// of both domains against all values of narrow widths.
//
// Each operation gives bits that hold for every result that is not poison. Where every
// result is poison, any answer is correct.
package knownbits

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Bits holds the bits known to be zero and those known to be one. A bit in both means that there is no such value.
type Bits struct{ Zero, One apint.Int }

// Unknown returns the description of every integer of that width.
func Unknown(width int) Bits { none := apint.Zero(width); return Bits{none, none} }

// Impossible returns the description of no integer, which is neutral for [Bits.Common].
func Impossible(width int) Bits { all := apint.AllOnes(width); return Bits{all, all} }

// Of returns the description of n alone.
func Of(n apint.Int) Bits { return Bits{n.Not(), n} }

// Between returns the leading bits that all integers from lo to hi, inclusive and unsigned, share.
func Between(lo, hi apint.Int) Bits {
	shared := apint.HighBits(lo.Width(), lo.Xor(hi).LeadingZeros())
	return Bits{shared.AndNot(lo), shared.And(lo)}
}

// Width returns the number of bits.
func (b Bits) Width() int { return b.Zero.Width() }

// Mask returns the bits that are known either way.
func (b Bits) Mask() apint.Int { return b.Zero.Or(b.One) }

// IsUnknown reports whether no bit is known.
func (b Bits) IsUnknown() bool { return b.Zero.IsZero() && b.One.IsZero() }

// HasConflict reports whether some bit is known to be both zero and one.
func (b Bits) HasConflict() bool { return b.Zero.Intersects(b.One) }

// Constant returns the value if every bit is known.
func (b Bits) Constant() (apint.Int, bool) { return b.One, b.Zero.Xor(b.One).IsAllOnes() }

// IsZero reports whether the value is 0.
func (b Bits) IsZero() bool { return b.Zero.IsAllOnes() }

// IsNonZero reports whether some bit is known to be one.
func (b Bits) IsNonZero() bool { return !b.One.IsZero() }

// IsNegative reports whether the sign bit is known to be one.
func (b Bits) IsNegative() bool { return b.One.IsNegative() }

// IsNonNegative reports whether the sign bit is known to be zero.
func (b Bits) IsNonNegative() bool { return b.Zero.IsNegative() }

// IsPositive reports whether the signed value is above zero.
func (b Bits) IsPositive() bool { return b.IsNonNegative() && b.IsNonZero() }

// Allows reports whether n agrees with every known bit.
func (b Bits) Allows(n apint.Int) bool { return !n.Intersects(b.Zero) && b.One.IsSubsetOf(n) }

// UMin returns the least unsigned value.
func (b Bits) UMin() apint.Int { return b.One }

// UMax returns the greatest unsigned value.
func (b Bits) UMax() apint.Int { return b.Zero.Not() }

// SMin returns the least signed value.
func (b Bits) SMin() apint.Int {
	if b.IsNonNegative() {
		return b.One
	}
	return b.One.SetBit(b.Width() - 1)
}

// SMax returns the greatest signed value.
func (b Bits) SMax() apint.Int {
	if b.IsNegative() {
		return b.UMax()
	}
	return b.UMax().ClearBit(b.Width() - 1)
}

// MinLeadingZeros returns how many of the highest bits are known to be zero.
func (b Bits) MinLeadingZeros() int { return b.Zero.LeadingOnes() }

// MinLeadingOnes returns how many of the highest bits are known to be one.
func (b Bits) MinLeadingOnes() int { return b.One.LeadingOnes() }

// MinTrailingZeros returns how many of the lowest bits are known to be zero.
func (b Bits) MinTrailingZeros() int { return b.Zero.TrailingOnes() }

// MaxLeadingZeros returns how many of the highest bits can be zero.
func (b Bits) MaxLeadingZeros() int { return b.One.LeadingZeros() }

// MaxTrailingZeros returns how many of the lowest bits can be zero.
func (b Bits) MaxTrailingZeros() int { return b.One.TrailingZeros() }

// MinOnes returns how many bits are known to be one.
func (b Bits) MinOnes() int { return b.One.OnesCount() }

// MaxOnes returns how many bits can be one.
func (b Bits) MaxOnes() int { return b.Width() - b.Zero.OnesCount() }

// MinSignBits returns how many of the highest bits are known to equal the sign bit; at least 1.
func (b Bits) MinSignBits() int { return max(1, b.MinLeadingZeros(), b.MinLeadingOnes()) }

// MaxActiveBits returns the number of bits that the unsigned value can need.
func (b Bits) MaxActiveBits() int { return b.Width() - b.MinLeadingZeros() }

// Common returns what holds for a value that is described by either b or c.
func (b Bits) Common(c Bits) Bits { return Bits{b.Zero.And(c.Zero), b.One.And(c.One)} }

// Refine returns what holds for a value that is described by both b and c.
func (b Bits) Refine(c Bits) Bits { return Bits{b.Zero.Or(c.Zero), b.One.Or(c.One)} }

// WithZeros adds the knowledge that these bits are zero.
func (b Bits) WithZeros(mask apint.Int) Bits { return Bits{b.Zero.Or(mask), b.One} }

// WithOnes adds the knowledge that these bits are one.
func (b Bits) WithOnes(mask apint.Int) Bits { return Bits{b.Zero, b.One.Or(mask)} }

// WithLeadingZeros adds the knowledge that the highest n bits are zero.
func (b Bits) WithLeadingZeros(n int) Bits {
	return b.WithZeros(apint.HighBits(b.Width(), max(0, min(n, b.Width()))))
}

// WithLeadingOnes adds the knowledge that the highest n bits are one.
func (b Bits) WithLeadingOnes(n int) Bits {
	return b.WithOnes(apint.HighBits(b.Width(), max(0, min(n, b.Width()))))
}

// WithTrailingZeros adds the knowledge that the lowest n bits are zero.
func (b Bits) WithTrailingZeros(n int) Bits {
	return b.WithZeros(apint.LowBits(b.Width(), max(0, min(n, b.Width()))))
}

// Disjoint reports whether no bit can be one in both values.
func (b Bits) Disjoint(c Bits) bool { return b.Zero.Or(c.Zero).IsAllOnes() }

// Compare returns the result of comparing b with c, if the known bits decide it.
func (b Bits) Compare(pred ir.Predicate, c Bits) (result, known bool) {
	if pred.IsEquality() {
		if b.One.Intersects(c.Zero) || b.Zero.Intersects(c.One) {
			return pred == ir.IntNE, true
		}
		return pred == ir.IntEQ, b.Mask().And(c.Mask()).IsAllOnes()
	}
	if pred.IsSigned() {
		b, c = b.flipSign(), c.flipSign()
	}
	if pred.IsGreater() {
		b, c = c, b
	}
	if pred.IsStrict() {
		return b.UMax().Ult(c.UMin()), b.UMax().Ult(c.UMin()) || b.UMin().Uge(c.UMax())
	}
	return b.UMax().Ule(c.UMin()), b.UMax().Ule(c.UMin()) || b.UMin().Ugt(c.UMax())
}

// flipSign maps the signed order onto the unsigned one.
func (b Bits) flipSign() Bits { return b.Xor(Of(apint.SignedMin(b.Width()))) }

// String writes the bits from the highest down as 0, 1, ? or, for a conflict, !.
func (b Bits) String() string {
	var s strings.Builder
	for i := b.Width() - 1; i >= 0; i-- {
		switch zero, one := b.Zero.Bit(i), b.One.Bit(i); {
		case zero && one:
			s.WriteByte('!')
		case zero:
			s.WriteByte('0')
		case one:
			s.WriteByte('1')
		default:
			s.WriteByte('?')
		}
	}
	return s.String()
}
