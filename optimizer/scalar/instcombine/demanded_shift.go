package instcombine

import (
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file is the part of demanded.go that is about shifts.

func (c *combiner) demandShift(in *ir.Instr, wanted apint.Int, depth int) (ir.Value, knownbits.Bits) {
	width := wanted.Width()
	x, amount, fixed := match.Shift(in, in.Op())
	if in.Is(ir.OpAShr) {
		x = in.Operand(0)
		if !wanted.IsAllOnes() && c.q.SignBits(x) >= width-wanted.TrailingZeros() { // All wanted bits are the sign.
			return x, knownbits.Bits{}
		}
		if wanted.IsOne() && width > 1 {
			return c.b.LShr(x, in.Operand(1)), knownbits.Bits{}
		}
	}
	inner := apint.LowBits(width, wanted.ActiveBits()) // A left shift by any amount needs no higher bits.
	switch {
	case fixed && feedsFunnelShift(in):
		return nil, knownbits.Bits{}
	case fixed:
		if v := c.skipShift(in, x, amount, wanted); v != nil {
			return v, knownbits.Bits{}
		}
		inner = shiftedDemand(in, amount, wanted)
	case !in.Is(ir.OpShl) || inner.IsAllOnes():
		return nil, knownbits.Bits{}
	}
	known, changed := c.demandOperand(in, 0, inner, depth)
	if changed {
		if !fixed || !in.Is(ir.OpShl) {
			edit.Repurpose(in) // Only those of a fixed shl were part of the demand.
		}
		return in, known
	}
	if in.Is(ir.OpAShr) && (known.IsNonNegative() || wanted.LeadingZeros() >= amount) { // No copy of the sign matters.
		return c.b.LShr(x, in.Operand(1), in.Flags()), known
	}
	return nil, c.q.BinaryBits(in, known, c.q.Bits(in.Operand(1)))
}

// shiftedDemand returns the bits of its operand that a shift by a constant needs, also to keep its flags true.
func shiftedDemand(in *ir.Instr, amount int, wanted apint.Int) apint.Int {
	width := wanted.Width()
	switch {
	case in.Has(ir.NSW):
		return wanted.LShr(amount).Or(apint.HighBits(width, amount+1))
	case in.Has(ir.NUW):
		return wanted.LShr(amount).Or(apint.HighBits(width, amount))
	case in.Is(ir.OpShl):
		return wanted.LShr(amount)
	case in.Is(ir.OpAShr) && wanted.LeadingZeros() < amount:
		return wanted.Shl(amount).SetBit(width - 1)
	}
	return wanted.Shl(amount)
}

// feedsFunnelShift reports whether a shift is one half of what is about to become a funnel shift.
func feedsFunnelShift(in *ir.Instr) bool {
	if !in.HasOneUse() || in.Is(ir.OpAShr) {
		return false
	}
	other, ok := match.Other(in.FirstUse().User(), ir.OpOr, in)
	if !ok {
		return false
	}
	_, amount, _ := match.Shift(in, in.Op())
	_, rest, ok := match.Shift(match.OneUse(other), choose(in.Is(ir.OpShl), ir.OpLShr, ir.OpShl))
	return ok && amount+rest == in.Type().Bits()
}

// skipShift finds a way to the wanted bits of a shift by a constant that does without it.
func (c *combiner) skipShift(in *ir.Instr, x ir.Value, amount int, wanted apint.Int) ir.Value {
	if wanted.IsAllOnes() {
		return nil
	}
	width, low, high := wanted.Width(), wanted.TrailingZeros(), wanted.LeadingZeros()
	inner := match.Instr(x)
	k, isInt := apint.Int{}, false
	if inner != nil && inner.Op().IsShift() {
		k, isInt = match.Int(inner.Operand(0))
	}
	switch {
	case in.Is(ir.OpShl) && low >= amount: // The zeros that come in are not wanted.
		if v := c.mergeOppositeShifts(in, inner, amount); v != nil {
			return v
		}
		if c.q.SignBits(x)-amount >= width-low { // All wanted bits are the sign, before and after.
			return x
		}
		if isInt && inner.Is(ir.OpLShr) && k.LeadingZeros() >= amount { // The constant can be shifted instead.
			return c.b.LShr(ir.IntOf(in.Type(), k.Shl(amount)), inner.Operand(1))
		}
	case in.Is(ir.OpLShr) && high >= amount: // The same at the other end.
		if c.q.SignBits(x) >= width-low {
			return x
		}
		if isInt && inner.Is(ir.OpShl) && k.TrailingZeros() >= amount {
			return c.b.Shl(ir.IntOf(in.Type(), k.LShr(amount)), inner.Operand(1))
		}
		if y, factor, ok := match.BinaryInt(match.OneUse(x), ir.OpMul); ok && factor.TrailingZeros() >= amount {
			return c.b.Mul(y, ir.IntOf(in.Type(), factor.LShr(amount)))
		}
	}
	return nil
}

// (x >> C1) << C2 => x shifted by the difference, if the low bits that this leaves do not matter
func (c *combiner) mergeOppositeShifts(shl, shr *ir.Instr, up int) ir.Value {
	if !shr.Is(ir.OpLShr) && !shr.Is(ir.OpAShr) {
		return nil
	}
	x, down, ok := match.Shift(shr, shr.Op())
	switch {
	case !ok || up == 0 || down == 0 || up != down && !shr.HasOneUse():
		return nil
	case up >= down:
		return c.shift(ir.OpShl, x, up-down, shl.Flags())
	}
	return c.shift(shr.Op(), x, down-up, shr.Flags())
}
