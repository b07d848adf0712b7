package knownbits

import (
	"math/bits"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Not describes ~b.
func (b Bits) Not() Bits { return Bits{b.One, b.Zero} }

// And describes b & c.
func (b Bits) And(c Bits) Bits { return Bits{b.Zero.Or(c.Zero), b.One.And(c.One)} }

// Or describes b | c.
func (b Bits) Or(c Bits) Bits { return Bits{b.Zero.And(c.Zero), b.One.Or(c.One)} }

// Xor describes b ^ c.
func (b Bits) Xor(c Bits) Bits {
	return Bits{b.Zero.And(c.Zero).Or(b.One.And(c.One)), b.Zero.And(c.One).Or(b.One.And(c.Zero))}
}

// Trunc describes the low bits.
func (b Bits) Trunc(width int) Bits { return Bits{b.Zero.Trunc(width), b.One.Trunc(width)} }

// ZExt describes b, zero-extended or truncated to any width.
func (b Bits) ZExt(width int) Bits { return b.AnyExt(width).WithLeadingZeros(width - b.Width()) }

// SExt describes b, sign-extended or truncated to any width.
func (b Bits) SExt(width int) Bits { return Bits{b.Zero.SExtOrTrunc(width), b.One.SExtOrTrunc(width)} }

// AnyExt describes b, extended with unknown bits or truncated to any width.
func (b Bits) AnyExt(width int) Bits {
	return Bits{b.Zero.ZExtOrTrunc(width), b.One.ZExtOrTrunc(width)}
}

// Extract describes the width bits that start at bit offset.
func (b Bits) Extract(width, offset int) Bits {
	return Bits{b.Zero.Extract(width, offset), b.One.Extract(width, offset)}
}

// Insert describes b with part in place of the bits that start at bit offset.
func (b Bits) Insert(part Bits, offset int) Bits {
	return Bits{b.Zero.Insert(part.Zero, offset), b.One.Insert(part.One, offset)}
}

// ByteSwap describes b with its bytes reversed.
func (b Bits) ByteSwap() Bits { return Bits{b.Zero.ByteSwap(), b.One.ByteSwap()} }

// ReverseBits describes b with its bits reversed.
func (b Bits) ReverseBits() Bits { return Bits{b.Zero.ReverseBits(), b.One.ReverseBits()} }

// LowestSetBit describes b & -b.
func (b Bits) LowestSetBit() Bits {
	width, highest := b.Width(), b.MaxTrailingZeros()
	result := Bits{b.Zero, apint.Zero(width)}.WithLeadingZeros(width - highest - 1)
	if highest == b.MinTrailingZeros() {
		result.One = apint.OneBit(width, highest)
	}
	return result
}

// MaskToLowestSetBit describes b ^ (b - 1).
func (b Bits) MaskToLowestSetBit() Bits {
	width := b.Width()
	ones := apint.LowBits(width, min(b.MinTrailingZeros()+1, width))
	return Unknown(width).WithOnes(ones).WithLeadingZeros(width - b.MaxTrailingZeros() - 1)
}

// AtMost describes an integer of that width from 0 to n.
func AtMost(width, n int) Bits { return Unknown(width).WithLeadingZeros(width - bits.Len(uint(n))) }

// shlBy describes b << n, for n below the width.
func (b Bits) shlBy(n int) Bits { return Bits{b.Zero.Shl(n), b.One.Shl(n)}.WithTrailingZeros(n) }

// lshrBy describes the logical b >> n, for n below the width.
func (b Bits) lshrBy(n int) Bits { return Bits{b.Zero.LShr(n), b.One.LShr(n)}.WithLeadingZeros(n) }

// ashrBy describes the arithmetic b >> n, for n below the width.
func (b Bits) ashrBy(n int) Bits { return Bits{b.Zero.AShr(n), b.One.AShr(n)} }

// Wider integers are rare, and trying each of their shift amounts would take quadratic time.
const maxShiftsTried = 256

// Shift describes shl, lshr or ashr with these flags, by an amount that is also known to be at least least.
func (b Bits) Shift(op ir.Opcode, amount Bits, flags ir.Flags, least int) Bits {
	width := b.Width()
	if n, ok := amount.Constant(); ok && n.ShiftAmount() < width {
		return b.shiftBy(op, n.ShiftAmount(), flags).orZeroIfImpossible()
	}
	least = max(least, int(amount.UMin().Limited(uint64(width))))
	most := int(amount.UMax().Limited(uint64(width - 1)))
	if least < width && (b.IsUnknown() || most-least > maxShiftsTried) {
		return Unknown(width).shiftBy(op, least, flags) // Its known bits are zeros that a longer shift keeps.
	}
	result := Impossible(width)
	mustBeZero, mustBeOne := amount.Zero.Uint64(), amount.One.Uint64()
	for n := least; n <= most && !result.IsUnknown(); n++ {
		if uint64(n)&mustBeZero != 0 || mustBeOne&^uint64(n) != 0 {
			continue
		}
		if shifted := b.shiftBy(op, n, flags); !shifted.HasConflict() {
			result = result.Common(shifted)
		}
	}
	return result.orZeroIfImpossible()
}

// shiftBy has a conflict if the flags make every result poison.
func (b Bits) shiftBy(op ir.Opcode, n int, flags ir.Flags) Bits {
	width := b.Width()
	if op != ir.OpShl {
		if flags.Has(ir.Exact) && b.MaxTrailingZeros() < n {
			return Impossible(width)
		}
		if op == ir.OpLShr {
			return b.lshrBy(n)
		}
		return b.ashrBy(n)
	}
	if flags.Has(ir.NUW) {
		b = b.WithLeadingZeros(n)
	}
	if flags.Has(ir.NSW) {
		top := apint.HighBits(width, n+1)
		if b.Zero.Intersects(top) {
			b = b.WithZeros(top)
		}
		if b.One.Intersects(top) {
			b = b.WithOnes(top)
		}
	}
	if b.HasConflict() {
		return Impossible(width)
	}
	return b.shlBy(n)
}

func (b Bits) orZeroIfImpossible() Bits {
	if b.HasConflict() {
		return Of(apint.Zero(b.Width()))
	}
	return b
}
