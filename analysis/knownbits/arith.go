package knownbits

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Binary describes the integer operation op, with these flags, on b and c.
func (b Bits) Binary(op ir.Opcode, c Bits, flags ir.Flags) Bits {
	switch op {
	case ir.OpAdd:
		return b.Add(c, flags)
	case ir.OpSub:
		return b.Sub(c, flags)
	case ir.OpMul:
		return b.Mul(c)
	case ir.OpUDiv:
		return b.udiv(c, flags)
	case ir.OpSDiv:
		return b.sdiv(c, flags)
	case ir.OpURem:
		return b.urem(c)
	case ir.OpSRem:
		return b.srem(c)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return b.Shift(op, c, flags, 0)
	case ir.OpAnd:
		return b.And(c)
	case ir.OpOr:
		return b.Or(c)
	case ir.OpXor:
		return b.Xor(c)
	}
	return Unknown(b.Width())
}

// addWithCarry knows a bit where both operands are known and the least and greatest sums have the same carry.
func (b Bits) addWithCarry(c Bits, carry bool) Bits {
	least, greatest := b.UMin().Add(c.UMin()), b.UMax().Add(c.UMax())
	if carry {
		least, greatest = least.Inc(), greatest.Inc()
	}
	known := b.Mask().And(c.Mask()).AndNot(least.Xor(greatest))
	return Bits{known.AndNot(least), known.And(least)}
}

// Add describes b + c with the flags nuw and nsw.
func (b Bits) Add(c Bits, flags ir.Flags) Bits {
	if b.IsUnknown() && c.IsUnknown() {
		return b
	}
	sum := b.addWithCarry(c, false)
	if flags.Has(ir.NUW) {
		least := b.UMin().UAddSat(c.UMin())
		sum = sum.Refine(Between(least, b.UMax().UAddSat(c.UMax())))
	}
	if flags.Has(ir.NSW) {
		sum = sum.Refine(Between(b.SMin().SAddSat(c.SMin()), b.SMax().SAddSat(c.SMax())))
	}
	if flags.Has(ir.NUW|ir.NSW) && (b.IsNegative() || c.IsNegative()) {
		sum = sum.WithLeadingOnes(1)
	}
	return sum.orZeroIfImpossible()
}

// Sub describes b - c with the flags nuw and nsw.
func (b Bits) Sub(c Bits, flags ir.Flags) Bits {
	if b.IsUnknown() && c.IsUnknown() {
		return b
	}
	difference := b.addWithCarry(c.Not(), true)
	if flags.Has(ir.NUW) {
		difference = difference.Refine(Between(b.UMin().USubSat(c.UMax()), b.UMax().USubSat(c.UMin())))
	}
	if flags.Has(ir.NSW) {
		difference = difference.Refine(Between(b.SMin().SSubSat(c.SMax()), b.SMax().SSubSat(c.SMin())))
	}
	return difference.orZeroIfImpossible()
}

// Mul describes b * c.
func (b Bits) Mul(c Bits) Bits {
	width := b.Width()
	// Each factor is a power of two times a part whose low bits are known; so is the product.
	bZeros, cZeros := b.MinTrailingZeros(), c.MinTrailingZeros()
	bKnown, cKnown := b.Mask().TrailingOnes(), c.Mask().TrailingOnes()
	known := apint.LowBits(width, min(width, min(bKnown-bZeros, cKnown-cZeros)+bZeros+cZeros))
	low := b.One.And(apint.LowBits(width, bKnown)).Mul(c.One.And(apint.LowBits(width, cKnown)))
	product := Bits{known.AndNot(low), known.And(low)}
	if greatest, overflow := b.UMax().UMulOverflow(c.UMax()); !overflow {
		product = product.WithLeadingZeros(greatest.LeadingZeros())
	}
	return product
}

// Square describes b * b, where both factors are the same value and not undef.
func (b Bits) Square() Bits {
	// The square of an odd number is 1 modulo 8.
	width, zeros := b.Width(), b.MinTrailingZeros()
	square := b.Mul(b).WithZeros(apint.OneBit(width, 2*zeros+1))
	if zeros == b.MaxTrailingZeros() {
		square = square.WithZeros(apint.OneBit(width, 2*zeros+2))
	}
	return square
}

// udiv describes the unsigned b / c with the flag exact.
func (b Bits) udiv(c Bits, flags ir.Flags) Bits {
	width := b.Width()
	if b.IsZero() || c.IsZero() {
		return Of(apint.Zero(width))
	}
	greatest := b.UMax().UDiv(c.UMin().UMax(apint.One(width)))
	return Unknown(width).WithLeadingZeros(greatest.LeadingZeros()).exactQuotient(b, c, flags)
}

// sdiv describes the signed b / c with the flag exact.
func (b Bits) sdiv(c Bits, flags ir.Flags) Bits {
	width := b.Width()
	if b.IsZero() || c.IsZero() || b.IsNonNegative() && c.IsNonNegative() {
		return b.udiv(c, flags)
	}
	quotient, exact := Unknown(width), flags.Has(ir.Exact)
	switch {
	case b.IsNegative() && c.IsNegative():
		quotient = quotient.WithLeadingZeros(max(1, b.SMin().SDiv(c.SMax()).LeadingZeros()))
	case b.IsNegative() && c.IsNonNegative() && (exact || b.SMax().Neg().Uge(c.SMax())):
		quotient = quotient.WithLeadingOnes(b.SMin().SDiv(c.UMin().UMax(apint.One(width))).LeadingOnes())
	case b.IsPositive() && c.IsNegative() && (exact || b.SMin().Uge(c.SMin().Neg())):
		quotient = quotient.WithLeadingOnes(b.SMax().SDiv(c.SMax()).LeadingOnes())
	}
	return quotient.exactQuotient(b, c, flags)
}

// exactQuotient uses that the quotient's trailing zeros are the dividend's less the divisor's.
func (b Bits) exactQuotient(dividend, divisor Bits, flags ir.Flags) Bits {
	if !flags.Has(ir.Exact) {
		return b
	}
	least := max(0, dividend.MinTrailingZeros()-divisor.MaxTrailingZeros())
	most := dividend.MaxTrailingZeros() - divisor.MinTrailingZeros()
	if most < 0 {
		return Of(apint.Zero(b.Width()))
	}
	if b = b.WithTrailingZeros(least); least == most && dividend.IsNonZero() {
		b = b.WithOnes(apint.OneBit(b.Width(), least))
	}
	return b.orZeroIfImpossible()
}

// remainderLowBits uses that a divisor with trailing zeros leaves those bits of the dividend alone.
func (b Bits) remainderLowBits(c Bits) Bits {
	if c.IsZero() {
		return Unknown(b.Width())
	}
	low := apint.LowBits(b.Width(), c.MinTrailingZeros())
	return Bits{b.Zero.And(low), b.One.And(low)}
}

// urem describes the unsigned b % c.
func (b Bits) urem(c Bits) Bits {
	return b.remainderLowBits(c).WithLeadingZeros(max(b.MinLeadingZeros(), c.UMax().Dec().LeadingZeros()))
}

// srem describes the signed b % c.
func (b Bits) srem(c Bits) Bits {
	remainder := b.remainderLowBits(c)
	if divisor, ok := c.Constant(); ok && divisor.IsPowerOf2() {
		switch low := divisor.Dec(); {
		case b.IsNonNegative() || low.IsSubsetOf(b.Zero):
			return remainder.WithZeros(low.Not())
		case b.IsNegative() && low.Intersects(b.One):
			return remainder.WithOnes(low.Not())
		}
		return remainder
	}
	switch {
	case b.IsNonNegative():
		return remainder.WithLeadingZeros(max(b.MinLeadingZeros(), c.MinSignBits()))
	case b.IsNegative() && remainder.IsNonZero():
		return remainder.WithLeadingOnes(max(b.MinLeadingOnes(), c.MinSignBits()))
	}
	return remainder
}

// atLeast describes those values of b that are at least n: they have n's ones for as long as they cannot be greater.
func (b Bits) atLeast(n apint.Int) Bits {
	return b.WithOnes(n.And(apint.HighBits(b.Width(), b.Zero.Or(n).LeadingOnes())))
}

// UMaxWith describes the unsigned maximum of b and c.
func (b Bits) UMaxWith(c Bits) Bits {
	switch {
	case b.UMin().Uge(c.UMax()):
		return b
	case c.UMin().Uge(b.UMax()):
		return c
	}
	return b.atLeast(c.UMin()).Common(c.atLeast(b.UMin()))
}

// UMinWith describes the unsigned minimum of b and c.
func (b Bits) UMinWith(c Bits) Bits { return b.Not().UMaxWith(c.Not()).Not() }

// SMaxWith describes the signed maximum of b and c.
func (b Bits) SMaxWith(c Bits) Bits { return b.flipSign().UMaxWith(c.flipSign()).flipSign() }

// SMinWith describes the signed minimum of b and c.
func (b Bits) SMinWith(c Bits) Bits { return b.Not().SMaxWith(c.Not()).Not() }

// Abs describes the magnitude of b. If minIsPoison is set, b is not the least signed value.
func (b Bits) Abs(minIsPoison bool) Bits {
	if b.IsNonNegative() {
		return b
	}
	width := b.Width()
	sign := apint.SignedMin(width)
	negative := b.WithOnes(sign)
	if open := negative.Mask().Not(); minIsPoison && negative.One == sign && open.IsPowerOf2() {
		negative = negative.WithOnes(open)
	}
	magnitude := Of(apint.Zero(width)).Sub(negative, ir.NSW.If(minIsPoison))
	if minIsPoison && negative.One == sign && width > 1 {
		// Some low bit is set, so the negation's carry stops before the zeros below the sign.
		zeros := negative.Zero.Or(sign).LeadingOnes()
		magnitude = magnitude.WithOnes(apint.HighBits(width, zeros).AndNot(sign))
	}
	if b.IsNegative() {
		return magnitude.orZeroIfImpossible()
	}
	return magnitude.Common(b.WithZeros(sign))
}

// UAddSat describes the unsigned saturating b + c.
func (b Bits) UAddSat(c Bits) Bits {
	bounds := Between(b.UMin().UAddSat(c.UMin()), b.UMax().UAddSat(c.UMax()))
	if _, always := b.UMin().UAddOverflow(c.UMin()); always {
		return bounds
	}
	sum := b.Add(c, ir.NUW)
	if _, may := b.UMax().UAddOverflow(c.UMax()); may {
		sum.Zero = apint.Zero(b.Width())
	}
	return sum.Refine(bounds)
}

// USubSat describes the unsigned saturating b - c.
func (b Bits) USubSat(c Bits) Bits { return b.Not().UAddSat(c).Not() }

// SAddSat describes the signed saturating b + c.
func (b Bits) SAddSat(c Bits) Bits {
	return saturated(b.Add(c, ir.NSW), b.SMin().SAddSat(c.SMin()), b.SMax().SAddSat(c.SMax()))
}

// SSubSat describes the signed saturating b - c.
func (b Bits) SSubSat(c Bits) Bits {
	return saturated(b.Sub(c, ir.NSW), b.SMin().SSubSat(c.SMax()), b.SMax().SSubSat(c.SMin()))
}

// saturated describes a result from lo to hi that is either exact or a signed limit.
func saturated(exact Bits, lo, hi apint.Int) Bits {
	if lo == hi {
		return Of(lo)
	}
	if lo.IsSignedMin() {
		exact = exact.Common(Of(lo))
	}
	if hi.IsSignedMax() {
		exact = exact.Common(Of(hi))
	}
	return exact.Refine(Between(lo, hi))
}
