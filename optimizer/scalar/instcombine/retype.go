package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file removes an integer cast by computing the whole expression under it in the other type.

const maxRetypeDepth = 32

// isFreeIn reports whether v is to be had in type t for nothing.
func isFreeIn(v ir.Value, t *ir.Type) bool {
	if op := match.Opcode(v); !ir.IsConstant(v) && (op == ir.OpZExt || op == ir.OpSExt || op == ir.OpTrunc) {
		return v.(*ir.Instr).Operand(0).Type() == t
	}
	return rewrite.IsImmediate(v)
}

// trunc(expression) => the expression in the narrow type
func (c *combiner) narrowExpression(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	if (t.IsVector() || c.shouldResize(x.Type(), t)) && c.canNarrow(x, t, 0) {
		return c.retype(x, t, false)
	}
	if !t.IsInt() || 2*t.Bits() >= x.Type().Bits() {
		return nil
	}
	if middle := t.WithBits(2 * t.Bits()); c.shouldResize(x.Type(), middle) && c.canNarrow(x, middle, 0) {
		return c.b.Trunc(c.retype(x, middle, false), t)
	}
	return nil
}

func (c *combiner) canNarrow(v ir.Value, t *ir.Type, depth int) bool {
	if isFreeIn(v, t) {
		return true
	}
	in := match.Instr(match.OneUse(v))
	if in == nil || depth > maxRetypeDepth {
		return false
	}
	width, lost := t.Bits(), in.Type().Bits()-t.Bits()
	first, end := 0, 2
	fits := func(q facts.Query, i int) bool { return q.Bits(in.Operand(i)).MinLeadingZeros() >= lost }
	switch in.Op() {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpShuffleVector:
	case ir.OpUDiv, ir.OpURem:
		if !fits(c.q.At(in), 0) || !fits(c.q.At(in), 1) {
			return false
		}
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		most := int(c.q.Bits(in.Operand(1)).UMax().Limited(uint64(width)))
		shiftedIn := apint.LowBits(width+lost, min(width+most, width+lost)).AndNot(apint.LowBits(width+lost, width))
		if most >= width || in.Is(ir.OpAShr) && c.q.SignBits(in.Operand(0)) <= lost ||
			in.Is(ir.OpLShr) && !fits(c.q, 0) && (depth > 0 || !c.q.MaskedZero(in.Operand(0), shiftedIn)) {
			return false
		}
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return true
	case ir.OpFPToSI, ir.OpFPToUI:
		return width > in.Operand(0).Type().Format().MaxExponent()+1 || in.Is(ir.OpFPToUI) && width > in.Operand(0).Type().Format().MaxExponent()
	case ir.OpSelect:
		first, end = 1, 3
	case ir.OpPhi:
		end = in.NumIncoming()
	default:
		return false
	}
	for i := first; i < end; i++ {
		if !c.canNarrow(in.Operand(i), in.Operand(i).Type().WithBits(width), depth+1) {
			return false
		}
	}
	return true
}

// retype repeats the expression v in type t, each instruction beside its original.
func (c *combiner) retype(v ir.Value, t *ir.Type, signed bool) ir.Value {
	in := match.Instr(v)
	if in == nil {
		return c.b.IntCast(v, t, signed)
	}
	operand := func(i int) ir.Value { return c.retype(in.Operand(i), in.Operand(i).Type().WithBits(t.Bits()), signed) }
	if isFreeIn(in, t) {
		return in.Operand(0)
	}
	result := c.at(in, func() ir.Value {
		switch op := in.Op(); {
		case op.IsBinary():
			return c.b.Binary(op, operand(0), operand(1), in.Flags()&ir.Exact.If(op.IsShift()))
		case op == ir.OpSelect:
			return c.selectLike(in, operand(1), operand(2))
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

func feedsOnlyTrunc(in *ir.Instr) bool { return in.HasOneUse() && in.FirstUse().User().Is(ir.OpTrunc) }

// zext(expression) => the expression in the wide type, masked if need be
func (c *combiner) widenUnsigned(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	if !c.shouldResize(x.Type(), t) {
		return nil
	}
	dirty, ok := c.canWiden(x, t, 0)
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
func (c *combiner) canWiden(v ir.Value, t *ir.Type, depth int) (dirty int, ok bool) {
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
		left, ok := c.canWiden(in.Operand(0), t, depth+1)
		if !ok {
			return 0, false
		}
		right, ok := c.canWiden(in.Operand(1), t, depth+1)
		ok = ok && right == 0 && (left == 0 || in.Op().IsBitwise() && c.q.MaskedZero(in.Operand(1), apint.HighBits(width, left)))
		if in.Is(ir.OpAnd) {
			left = 0
		}
		return left, ok
	case ir.OpShl, ir.OpLShr:
		x, amount, fixed := match.Shift(in, in.Op())
		if !fixed {
			return 0, false
		}
		if in.Is(ir.OpShl) {
			amount = -amount
		}
		dirty, ok = c.canWiden(x, t, depth+1)
		return min(max(dirty+amount, 0), width), ok
	case ir.OpSelect, ir.OpPhi:
		first := firstMergedOperand(in)
		for i := first; i < in.NumOperands(); i++ {
			own, ok := c.canWiden(in.Operand(i), t, depth+1)
			if !ok || i > first && own != dirty {
				return 0, false
			}
			dirty = own
		}
		return dirty, true
	}
	return 0, false
}

func firstMergedOperand(in *ir.Instr) int {
	if in.Is(ir.OpSelect) {
		return 1
	}
	return 0
}

// sext(expression) => the expression in the wide type, with its sign copied up if need be
func (c *combiner) widenSigned(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	if !c.shouldResize(x.Type(), t) || !canWidenSigned(x, t, 0) || c.q.IsNonNegative(x) {
		return nil
	}
	if trunc := match.Op(x, ir.OpTrunc); trunc != nil && trunc.Has(ir.NSW) {
		return nil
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
