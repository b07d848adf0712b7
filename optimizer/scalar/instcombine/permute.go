package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file recognises byte swaps and bit reversals that are spelled out with shifts and masks.

const (
	maxPermutedBits = 128
	maxPermuteDepth = 48
	zeroBit         = -1
)

// bitTracer says, for each bit of a value, which bit of a single source it is, or zeroBit.
type bitTracer struct {
	source ir.Value
	traced map[ir.Value][]int8
}

func (t *bitTracer) trace(v ir.Value, depth int) []int8 {
	if bits, seen := t.traced[v]; seen {
		return bits
	}
	width := v.Type().Bits()
	if width > maxPermutedBits || depth > maxPermuteDepth {
		return nil
	}
	bits, moves := t.traceOperation(match.Instr(v), width, depth+1)
	if !moves && t.source == nil { // The first leaf is the source. Any other makes the trace fail.
		t.source, bits = v, make([]int8, width)
		for i := range bits {
			bits[i] = int8(i)
		}
	}
	if t.traced == nil {
		t.traced = map[ir.Value][]int8{}
	}
	t.traced[v] = bits
	return bits
}

// traceOperation reports whether in only moves and clears bits. Even so, the bits are nil if they cannot be traced.
func (t *bitTracer) traceOperation(in *ir.Instr, width, depth int) (bits []int8, moves bool) {
	if in == nil {
		return nil, false
	}
	from := func(operand int, origin func(bit int) int) []int8 {
		inner := t.trace(in.Operand(operand), depth)
		if inner == nil {
			return nil
		}
		bits := make([]int8, width)
		for i := range bits {
			if bits[i] = zeroBit; origin(i) >= 0 && origin(i) < len(inner) {
				bits[i] = inner[origin(i)]
			}
		}
		return bits
	}
	shifted := func(operand, left int) []int8 {
		return from(operand, func(i int) int { return i - left })
	}
	if _, amount, ok := match.Shift(in, ir.OpShl); ok {
		return shifted(0, amount), true
	}
	if _, amount, ok := match.Shift(in, ir.OpLShr); ok {
		return shifted(0, -amount), true
	}
	if _, mask, ok := match.BinaryInt(in, ir.OpAnd); ok {
		return from(0, func(i int) int { return choose(mask.Bit(i), i, zeroBit) }), true
	}
	switch id := in.Intrinsic(); {
	case in.Is(ir.OpZExt), in.Is(ir.OpTrunc):
		return shifted(0, 0), true
	case in.Is(ir.OpOr):
		if bits = t.trace(in.Operand(0), depth); bits != nil {
			bits = overlay(bits, t.trace(in.Operand(1), depth))
		}
		return bits, true
	case id == intrinsic.BitReverse:
		return from(0, func(i int) int { return width - 1 - i }), true
	case id == intrinsic.Bswap:
		return from(0, func(i int) int { return swappedBit(i, width) }), true
	case id == intrinsic.Fshl, id == intrinsic.Fshr:
		if left, ok := facts.FunnelAmount(in); ok {
			return overlay(shifted(0, left), shifted(1, left-width)), true
		}
	}
	return nil, false
}

// swappedBit returns where a byte swap takes bit i from.
func swappedBit(i, width int) int { return width - 8 - i&^7 + i&7 }

// overlay returns the bits of a | b, or nil if one bit would come from two places.
func overlay(a, b []int8) []int8 {
	if a == nil || b == nil {
		return nil
	}
	both := make([]int8, len(a))
	for i := range both {
		if both[i] = max(a[i], b[i]); a[i] != b[i] && min(a[i], b[i]) != zeroBit {
			return nil
		}
	}
	return both
}

// shifts, masks and ors that reverse the bytes or the bits of x => bswap(x) or bitreverse(x), masked
func (c *combiner) reversal(in *ir.Instr) ir.Value {
	if in.Is(ir.OpOr) && (isBoolean(in) || match.Instr(in.Operand(0)) == nil || match.Instr(in.Operand(1)) == nil) {
		return nil
	}
	var tracer bitTracer
	bits := tracer.trace(in, 0)
	// Zeros at the top mean that a narrower value is reversed and then extended.
	for len(bits) > 0 && bits[len(bits)-1] == zeroBit {
		bits = bits[:len(bits)-1]
	}
	width := len(bits)
	if width < 2 {
		return nil
	}
	isSwap, isReversal, kept := width%16 == 0 && in.Intrinsic() != intrinsic.Bswap, true, apint.Zero(width)
	for i, from := range bits {
		if from != zeroBit {
			isSwap = isSwap && int(from) == swappedBit(i, width)
			isReversal = isReversal && int(from) == width-1-i
			kept = kept.SetBit(i)
		}
	}
	id := intrinsic.BitReverse
	if isSwap {
		id = intrinsic.Bswap
	} else if !isReversal {
		return nil
	}
	reversed := c.call(id, c.b.IntCast(tracer.source, in.Type().WithBits(width), false))
	return c.b.ZExt(c.mask(reversed, kept), in.Type())
}
