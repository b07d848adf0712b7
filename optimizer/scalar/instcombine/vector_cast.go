package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file has the casts of vectors.

// insert(cast(v), cast(x), i) => cast(insert(v, x, i)), for a bitcast or an extension
func (c *combiner) insertBeforeCast(in *ir.Instr) ir.Value {
	vector, elem := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if elem == nil || !elem.Op().IsCast() {
		return nil
	}
	op, x := elem.Op(), elem.Operand(0)
	if !x.Type().IsInt() && !x.Type().IsFloat() {
		return nil
	}
	t := in.Type().WithScalar(x.Type())
	extends := op == ir.OpZExt || op == ir.OpSExt || op == ir.OpFPExt
	var base ir.Value
	switch {
	case op == ir.OpBitCast && elem.HasOneUse() && ir.IsUndefOrPoison(in.Operand(0)) && t.Len() > 1:
		base = c.b.BitCast(in.Operand(0), t)
	case !vector.Is(op) || vector.Operand(0).Type() != t:
		return nil
	case op == ir.OpBitCast && (vector.HasOneUse() || elem.HasOneUse()), extends && vector.HasOneUse():
		base = vector.Operand(0)
	default:
		return nil
	}
	return c.b.Cast(op, c.b.InsertElement(base, x, in.Operand(2)), in.Type())
}

// trunc(splat(x)) => splat(trunc(x)), and trunc(insert(undef, x, i)) => insert(undef, trunc(x), i)
func (c *combiner) truncBeforeVector(in *ir.Instr) ir.Value {
	source, t := match.Instr(match.OneUse(in.Operand(0))), in.Type()
	if x, mask, ok := unaryShuffle(source); ok && in.Is(ir.OpTrunc) && isSplat(source) && x.Type().Len() <= len(mask) {
		return c.b.Shuffle(c.b.Trunc(x, x.Type().WithScalar(t.Elem())), nil, mask)
	}
	if source.Is(ir.OpInsertElement) && ir.IsUndefOrPoison(source.Operand(0)) {
		vector, elem := c.b.Cast(in.Op(), source.Operand(0), t), c.b.Cast(in.Op(), source.Operand(1), t.Elem())
		return c.b.InsertElement(vector, elem, source.Operand(2))
	}
	return nil
}

// A bitcast of a vector of one lane takes that lane, and one of a lane, a reversal or logic may be done earlier.
func (c *combiner) bitcastOfVector(in *ir.Instr) ir.Value {
	if v := c.bitcastOfOneLane(in); v != nil {
		return v
	}
	source, t := match.Instr(match.OneUse(in.Operand(0))), in.Type()
	switch {
	case source == nil:
	case t.IsFixedVector() && source.Type().IsInt():
		return c.bitsAsLanes(source, t)
	case source.Is(ir.OpShuffleVector):
		return c.bitcastOfShuffle(source, t)
	case source.Is(ir.OpExtractElement) && isNumber(t) && source.Operand(0).Type().Len() > 1:
		vector := source.Operand(0)
		return c.b.ExtractElement(c.b.Name("bc").BitCast(vector, vector.Type().WithScalar(t)), source.Operand(1))
	case source.Is(ir.OpSelect), source.Op().IsBitwise() && isVector(source) && t.IsVector() && t.Elem().IsInt():
		return c.bitcastOperands(source, t)
	}
	return nil
}

func isNumber(t *ir.Type) bool { return t.IsInt() || t.IsFloat() }

func (c *combiner) bitcastOfOneLane(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	hasOneLane := func(t *ir.Type) bool { return t.IsFixedVector() && t.Len() == 1 }
	switch insert := match.Op(x, ir.OpInsertElement); {
	case hasOneLane(x.Type()) && !t.IsVector():
		return c.b.BitCast(c.b.ExtractElement(x, c.ctx.I64(0)), t)
	case hasOneLane(x.Type()) && insert != nil: // Any index but 0 gave poison.
		return c.b.BitCast(insert.Operand(1), t)
	case hasOneLane(t) && x.Type().IsInt():
		return c.b.InsertElement(ir.Poison(t), c.b.BitCast(x, t.Elem()), c.ctx.I64(0))
	}
	return nil
}

func (c *combiner) bitcastOfShuffle(shuffle *ir.Instr, t *ir.Type) ir.Value {
	x, mask, n := shuffle.Operand(0), shuffle.Mask(), shuffle.Type().Len()
	if isNumber(t) && isAlignedPart(shuffle) {
		parts := c.b.Name("bc").BitCast(x, c.ctx.Vector(t, x.Type().Len()/n))
		return c.b.ExtractElement(parts, c.ctx.I64(int64(mask[0]/n)))
	}
	if x.Type() != shuffle.Type() {
		return nil
	}
	if t.IsVector() && t.Len() == n {
		return c.bitcastOperands(shuffle, t)
	}
	// A poison lane of the mask made the whole integer poison.
	reverses := t.IsInt() && n > 1 && slices.Equal(mask, remapped(mask, func(i, _ int) int { return n - 1 - i }))
	switch {
	case reverses && x.Type().Bits() == 8 && n%2 == 0 && c.layout.IsLegalInt(t.Bits()):
		return c.call(intrinsic.Bswap, c.b.BitCast(x, t))
	case reverses && x.Type().Bits() == 1:
		return c.call(intrinsic.BitReverse, c.b.BitCast(x, t))
	}
	return nil
}

// isAlignedPart reports whether a shuffle takes one of the equal parts into which a vector divides.
func isAlignedPart(shuffle *ir.Instr) bool {
	x, mask, ok := unaryShuffle(shuffle)
	if !ok || !x.Type().IsFixedVector() || x.Type().Len()%len(mask) != 0 {
		return false
	}
	first := mask[0]
	return first >= 0 && first < x.Type().Len() && first%len(mask) == 0 && slices.Equal(mask, runMask(first, len(mask)))
}

// bitcast(op(bitcast(x), y)) => op(x, bitcast(y)), for logic, a select, or a shuffle whose lanes keep their size
func (c *combiner) bitcastOperands(op *ir.Instr, t *ir.Type) ir.Value {
	if op.Is(ir.OpSelect) {
		cond := op.Cond().Type()
		if cond.IsVector() && cond != t.WithBits(1) || t.IsVector() != op.Type().IsVector() {
			return nil
		}
	}
	first, operands := firstMergedOperand(op), op.OperandList()
	cancels := op.Op().IsBitwise() && match.IsDefinite(op.Operand(1))
	for _, v := range operands[first:] {
		x, ok := match.Unary(match.OneUse(v), ir.OpBitCast)
		cancels = cancels || ok && x.Type() == t && !ir.IsConstant(x)
	}
	if !cancels {
		return nil
	}
	for i := first; i < len(operands); i++ {
		operands[i] = c.b.BitCast(operands[i], t)
	}
	switch op.Op() {
	case ir.OpSelect:
		return c.selectLike(op, operands[trueArm], operands[falseArm])
	case ir.OpShuffleVector:
		return c.b.Shuffle(operands[0], operands[1], op.Mask())
	}
	return c.b.Binary(op.Op(), operands[0], operands[1])
}

// bitcast(zext(a) | zext(b) << C) => a vector with a and b inserted
func (c *combiner) bitsAsLanes(x ir.Value, t *ir.Type) ir.Value {
	elems := make([]ir.Value, t.Len())
	if !collectLanes(x, 0, t, elems) {
		return nil
	}
	if c.layout.BigEndian() {
		slices.Reverse(elems)
	}
	var whole ir.Value = ir.Zero(t)
	for i, elem := range elems {
		if elem != nil {
			whole = c.b.InsertElement(whole, elem, c.ctx.I64(int64(i)))
		}
	}
	return whole
}

// collectLanes finds the elements of t that v holds, given the lane at which it starts. No lane may be set twice.
func collectLanes(v ir.Value, lane int, t *ir.Type, elems []ir.Value) bool {
	if v.Type().IsVector() || v.Type().Bits()%t.Bits() != 0 || lane >= len(elems) {
		return false
	}
	if v.Type() == t.Elem() {
		taken := elems[lane] != nil
		elems[lane] = v
		return !taken
	}
	in, spanned := match.Instr(match.OneUse(v)), v.Type().Bits()/t.Bits()
	switch {
	case in.Is(ir.OpBitCast), in.Is(ir.OpZExt) && spanned > 1:
		return collectLanes(in.Operand(0), lane, t, elems)
	case in.Is(ir.OpOr) && spanned > 1:
		return collectLanes(in.Operand(0), lane, t, elems) && collectLanes(in.Operand(1), lane, t, elems)
	}
	// A shift in a narrower type would drop lanes off its own end.
	shifted, amount, ok := match.Shift(match.OneUse(v), ir.OpShl)
	return ok && spanned == len(elems) && amount%t.Bits() == 0 && collectLanes(shifted, lane+amount/t.Bits(), t, elems)
}
