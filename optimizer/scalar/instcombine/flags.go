package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file adds the flags that can be proved. They tell later passes what this one has found out.

// x op y => x op nuw nsw y, as far as it cannot wrap
func (c *combiner) inferNoWrap(in *ir.Instr) ir.Value {
	old, x, y := in.Flags(), in.Operand(0), in.Operand(1)
	if !in.Has(ir.NSW) && c.cannotWrap(in.Op(), true, x, y) {
		in.AddFlags(ir.NSW)
	}
	staysNonNegative := func() bool {
		return in.Is(ir.OpMul) && in.Has(ir.NSW) && c.q.IsNonNegative(y) && c.q.IsNonNegative(x)
	}
	if !in.Has(ir.NUW) && (c.cannotWrap(in.Op(), false, x, y) || staysNonNegative()) {
		in.AddFlags(ir.NUW)
	}
	return changedIf(in.Flags() != old, in)
}

// A shift gets nuw, nsw or exact if the bits that it can lose are known.
func (c *combiner) inferShiftFlags(in *ir.Instr) ir.Value {
	old, x, y := in.Flags(), in.Operand(0), in.Operand(1)
	if old == in.Op().AllowedFlags() {
		return nil
	}
	// A greater amount gives poison anyway.
	most := int(c.q.Bits(y).UMax().Limited(uint64(in.Type().Bits() - 1)))
	known := c.q.Bits(x)
	if in.Is(ir.OpShl) {
		in.AddFlags(ir.NUW.If(most <= known.MinLeadingZeros()) | ir.NSW.If(!in.Has(ir.NSW) && most < c.q.SignBits(x)))
	} else {
		in.AddFlags(ir.Exact.If(most <= known.MinTrailingZeros() || c.endsInZeros(x, y)))
	}
	return changedIf(in.Flags() != old, in)
}

// endsInZeros recognises that x has at least n low zeros because it is _ << n, or because n is cttz(x).
// Either way one value is used twice, and must be the same both times.
func (c *combiner) endsInZeros(x, n ir.Value) bool {
	if _, amount, ok := match.Binary(x, ir.OpShl); ok && amount == n {
		return c.q.NotUndef(n)
	}
	zeros := match.Intrinsic(n, intrinsic.Cttz)
	return zeros != nil && zeros.Arg(0) == x && c.q.NotUndef(x)
}

// x | y => x | disjoint y
func (c *combiner) inferDisjoint(in *ir.Instr) ir.Value {
	if in.Has(ir.Disjoint) || !c.q.NoCommonBits(in.Operand(0), in.Operand(1)) {
		return nil
	}
	in.AddFlags(ir.Disjoint)
	return in
}

// trunc(x) => trunc nuw nsw (x); zext(x) and uitofp(x) => the same with nneg
func (c *combiner) inferCastFlags(in *ir.Instr) ir.Value {
	old, x := in.Flags(), in.Operand(0)
	switch width := in.Type().Bits(); {
	case old == in.Op().AllowedFlags():
	case in.Is(ir.OpTrunc):
		in.AddFlags(ir.NSW.If(!in.Has(ir.NSW) && c.q.SignificantBits(x) <= width))
		in.AddFlags(ir.NUW.If(!in.Has(ir.NUW) && c.q.Bits(x).MaxActiveBits() <= width))
	case c.q.IsNonNegative(x) || in.Is(ir.OpZExt) && isOnlyShiftAmount(in) && signBitOverflowsShift(in):
		in.AddFlags(ir.NonNeg)
	}
	return changedIf(in.Flags() != old, in)
}

// isOnlyShiftAmount reports whether all that in does is to say how far to shift.
func isOnlyShiftAmount(in *ir.Instr) bool {
	return in.HasOneUse() && in.FirstUse().User().Op().IsShift() && in.FirstUse().Index() == 1
}

// signBitOverflowsShift reports whether a zext of a negative value is too great an amount for a shift in its type.
func signBitOverflowsShift(zext *ir.Instr) bool {
	signBit := zext.Operand(0).Type().Bits() - 1
	return signBit > 30 || 1<<signBit >= zext.Type().Bits()
}

// A getelementptr that stays within an object is inbounds, and one that goes forwards without signed wrapping is nuw.
func (c *combiner) inferGEPFlags(in *ir.Instr) ir.Value {
	old := in.Flags()
	if !in.Has(ir.InBounds) && !in.Type().IsVector() && c.staysInObject(in) {
		in.AddFlags(ir.InBounds)
	}
	if in.Has(ir.NUSW) && !in.Has(ir.NUW) {
		forwards := true
		for i := 1; i < in.NumOperands() && forwards; i++ {
			forwards = c.q.IsNonNegative(in.Operand(i))
		}
		in.AddFlags(ir.NUW.If(forwards))
	}
	return changedIf(in.Flags() != old, in)
}

// staysInObject reports whether a constant offset starts and ends within bytes that are known to be there.
func (c *combiner) staysInObject(gep *ir.Instr) bool {
	own, ok := c.layout.GEPOffset(gep)
	if !ok {
		return false
	}
	base, start := facts.StripOffsets(c.layout, gep.Operand(0), ir.InBounds)
	if _, isArg := base.(*ir.Arg); !isArg && !ir.IsConstant(base) && match.Opcode(base) != ir.OpAlloca {
		return false
	}
	size, orNull := facts.DereferenceableBytes(c.layout, base)
	isInside := func(offset apint.Int) bool { return !offset.IsNegative() && offset.Limited(1<<62) <= uint64(size) }
	return size > 0 && !orNull && isInside(start) && isInside(start.Add(own))
}
