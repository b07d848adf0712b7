package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file removes an integer cast by computing the whole expression under it in the other type.
//
//	trunc(zext(a) + zext(b))    =>    a + b
//
// The low bits of a sum, a product or a bitwise operation depend only on the low bits of its operands. Each instruction
// of the expression must have one use, so that none is needed in both types.

const maxRetypeDepth = 32

// isFreeIn reports whether v is to be had in type t for nothing.
func isFreeIn(v ir.Value, t *ir.Type) bool {
	if op := match.Opcode(v); !ir.IsConstant(v) && (op == ir.OpZExt || op == ir.OpSExt || op == ir.OpTrunc) {
		return v.(*ir.Instr).Operand(0).Type() == t
	}
	return isImmediate(v)
}

// trunc(expression) => the expression in the narrow type
func (c *combiner) narrowExpression(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	if (t.IsVector() || c.shouldResize(x.Type(), t)) && canNarrow(c.q, x, t.Bits(), 0) {
		return c.retype(x, t, false)
	}
	// Twice the width is often enough, as for a product or an average.
	if !t.IsInt() || 2*t.Bits() >= x.Type().Bits() {
		return nil
	}
	if middle := t.WithBits(2 * t.Bits()); c.shouldResize(x.Type(), middle) && canNarrow(c.q, x, middle.Bits(), 0) {
		return c.b.Trunc(c.retype(x, middle, false), t)
	}
	return nil
}

// canNarrow reports whether the low bits of v can be computed in a type of that width. What q knows holds wherever a
// wrong value of v would matter.
func canNarrow(q facts.Query, v ir.Value, width, depth int) bool {
	if isFreeIn(v, v.Type().WithBits(width)) {
		return true
	}
	in := match.Instr(match.OneUse(v))
	if in == nil || depth > maxRetypeDepth {
		return false
	}
	switch in.Op() {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpShuffleVector, ir.OpSelect, ir.OpPhi:
	case ir.OpUDiv, ir.OpURem:
		// A wrong divisor would trap here, whether or not the trunc is reached.
		q = q.At(in)
		if q.Bits(in.Operand(0)).MaxActiveBits() > width || q.Bits(in.Operand(1)).MaxActiveBits() > width {
			return false
		}
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		if !canNarrowShift(q, in, width, depth == 0) {
			return false
		}
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return true
	case ir.OpFPToSI, ir.OpFPToUI: // Every finite number must fit, or the narrow one would give poison.
		return width > in.Operand(0).Type().Format().MaxExponent()+count(in.Is(ir.OpFPToSI))
	default:
		return false
	}
	for i := firstMergedOperand(in); i < in.NumOperands(); i++ {
		if !canNarrow(queryForOperand(q, in, i), in.Operand(i), width, depth+1) {
			return false
		}
	}
	return true
}

// queryForOperand returns the query about operand i of in, where q is the one about in. An entry of a phi may come from
// an earlier round of a loop, and what is known after the phi is about the values of the present round.
func queryForOperand(q facts.Query, in *ir.Instr, i int) facts.Query {
	if in.IsPhi() {
		return q.At(in.IncomingBlock(i).Terminator())
	}
	return q
}

// canNarrowShift reports whether the amount is below the width, and a narrow shift brings in the bits that the wide one
// did. Directly under the trunc, only those that reach the narrow type count.
func canNarrowShift(q facts.Query, shift *ir.Instr, width int, isTop bool) bool {
	x, wide := shift.Operand(0), shift.Type().Bits()
	most := int(q.Bits(shift.Operand(1)).UMax().Limited(uint64(width)))
	switch {
	case most >= width:
		return false
	case shift.Is(ir.OpAShr):
		return q.SignificantBits(x) <= width
	case shift.Is(ir.OpLShr):
		end := choose(isTop, min(width+most, wide), wide)
		return q.MaskedZero(x, apint.LowBits(wide, end).AndNot(apint.LowBits(wide, width)))
	}
	return true
}

// retype repeats the expression v in type t, each instruction beside its original.
func (c *combiner) retype(v ir.Value, t *ir.Type, signed bool) ir.Value {
	in := match.Instr(v)
	if in == nil {
		return c.b.IntCast(v, t, signed)
	}
	operand := func(i int) ir.Value {
		return c.retype(in.Operand(i), in.Operand(i).Type().WithBits(t.Bits()), signed)
	}
	if isFreeIn(in, t) {
		return in.Operand(0)
	}
	result := c.at(in, func() ir.Value {
		switch op := in.Op(); {
		case op.IsBinary():
			return c.b.Binary(op, operand(0), operand(1), in.Flags()&ir.Exact.If(op.IsShift()))
		case op == ir.OpSelect:
			return c.selectLike(in, operand(trueArm), operand(falseArm))
		case op == ir.OpShuffleVector:
			return c.b.Shuffle(operand(0), operand(1), in.Mask())
		case op == ir.OpFPToSI || op == ir.OpFPToUI:
			return c.b.Cast(op, in.Operand(0), t)
		case op == ir.OpCall:
			return c.b.CallIntrinsic(intrinsic.VScale, []*ir.Type{t})
		case op == ir.OpPhi:
			phi := c.b.Phi(t)
			for i, pred := range in.IncomingBlocks() {
				phi.AddIncoming(operand(i), pred)
			}
			return phi
		}
		return c.b.IntCast(in.Operand(0), t, in.Is(ir.OpSExt))
	})
	if made := match.Instr(result); made != nil && !made.HasUses() {
		ir.TakeName(made, in)
	}
	return result
}

// zext(expression) => the expression in the wide type, masked if need be
func (c *combiner) widenUnsigned(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	if !c.shouldResize(x.Type(), t) {
		return nil
	}
	dirty, ok := canWiden(c.q, x, t, 0)
	if !ok {
		return nil
	}
	wide, kept := c.retype(x, t, false), apint.LowBits(t.Bits(), x.Type().Bits()-dirty)
	if c.q.MaskedZero(wide, kept.Not()) {
		return wide
	}
	return c.mask(wide, kept)
}

// canWiden also returns how many of the highest bits of v would be wrong in type t, where they should be zero.
func canWiden(q facts.Query, v ir.Value, t *ir.Type, depth int) (dirty int, ok bool) {
	if isFreeIn(v, t) {
		return 0, true
	}
	in := match.Instr(match.OneUse(v))
	if in == nil || depth > maxRetypeDepth {
		return 0, false
	}
	width := in.Type().Bits()
	switch in.Op() {
	case ir.OpZExt, ir.OpSExt, ir.OpTrunc:
		return 0, true
	case ir.OpCall:
		return 0, in.Intrinsic() == intrinsic.VScale
	case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpAdd, ir.OpSub, ir.OpMul:
		left, ok := canWiden(q, in.Operand(0), t, depth+1)
		if !ok {
			return 0, false
		}
		right, ok := canWiden(q, in.Operand(1), t, depth+1)
		if !ok || right > 0 {
			return 0, false
		}
		// The final mask clears the dirty bits. That is right only if the true result has zeros there.
		staysZero := left == 0 || in.Op().IsBitwise() && q.MaskedZero(in.Operand(1), apint.HighBits(width, left))
		return choose(in.Is(ir.OpAnd), 0, left), staysZero
	case ir.OpShl, ir.OpLShr: // A right shift brings in dirty bits from above, and a left shift pushes them out.
		x, amount, fixed := match.Shift(in, in.Op())
		if !fixed {
			return 0, false
		}
		if in.Is(ir.OpShl) {
			amount = -amount
		}
		dirty, ok = canWiden(q, x, t, depth+1)
		return min(max(dirty+amount, 0), width), ok
	case ir.OpSelect, ir.OpPhi:
		first := firstMergedOperand(in)
		for i := first; i < in.NumOperands(); i++ {
			own, ok := canWiden(queryForOperand(q, in, i), in.Operand(i), t, depth+1)
			if !ok || i > first && own != dirty {
				return 0, false
			}
			dirty = own
		}
		return dirty, true
	}
	return 0, false
}

// sext(expression) => the expression in the wide type, with its sign copied up if need be
func (c *combiner) widenSigned(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	if !c.shouldResize(x.Type(), t) || !canWidenSigned(x, t, 0) || c.q.IsNonNegative(x) {
		return nil
	}
	if trunc := match.Op(x, ir.OpTrunc); trunc != nil && trunc.Has(ir.NSW) {
		return nil // The rule sext-of-trunc needs no shifts for that.
	}
	wide, added := c.retype(x, t, true), t.Bits()-x.Type().Bits()
	if c.q.SignBits(wide) > added {
		return wide
	}
	c.b.Name("sext")
	return c.shift(ir.OpAShr, c.shift(ir.OpShl, wide, added), added)
}

func canWidenSigned(v ir.Value, t *ir.Type, depth int) bool {
	if isFreeIn(v, t) {
		return true
	}
	in := match.Instr(match.OneUse(v))
	if in == nil || depth > maxRetypeDepth {
		return false
	}
	switch in.Op() {
	case ir.OpZExt, ir.OpSExt, ir.OpTrunc:
		return true
	case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpSelect, ir.OpPhi:
		for i := firstMergedOperand(in); i < in.NumOperands(); i++ {
			if !canWidenSigned(in.Operand(i), t, depth+1) {
				return false
			}
		}
		return true
	}
	return false
}
