package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file has the casts of vectors, and the intrinsics on whole vectors.

// insert(cast(v), cast(x), i) => cast(insert(v, x, i)), for a bitcast or an extension
func (c *combiner) insertBeforeCast(in *ir.Instr) ir.Value {
	vector, elem := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if elem == nil || !elem.Op().IsCast() || elem.Operand(0).Type().IsVector() || elem.Operand(0).Type().Bits() == 0 {
		return nil
	}
	t := in.Type().WithScalar(elem.Operand(0).Type())
	var base ir.Value
	switch op := elem.Op(); {
	case op == ir.OpBitCast && elem.HasOneUse() && ir.IsUndefOrPoison(in.Operand(0)) && t.Len() > 1:
		base = c.b.BitCast(in.Operand(0), t)
	case !vector.Is(op) || vector.Operand(0).Type() != t:
		return nil
	case op == ir.OpBitCast && (vector.HasOneUse() || elem.HasOneUse()), (op == ir.OpZExt || op == ir.OpSExt || op == ir.OpFPExt) && vector.HasOneUse():
		base = vector.Operand(0)
	default:
		return nil
	}
	return c.b.Cast(elem.Op(), c.b.InsertElement(base, elem.Operand(0), in.Operand(2)), in.Type())
}

// trunc(splat(x)) => splat(trunc(x)), and trunc(insert(undef, x, i)) => insert(undef, trunc(x), i)
func (c *combiner) truncBeforeVector(in *ir.Instr) ir.Value {
	source := match.Instr(match.OneUse(in.Operand(0)))
	if x, mask, ok := unaryShuffle(source); ok && in.Is(ir.OpTrunc) && isSplat(source) && x.Type().Len() <= len(mask) {
		return c.b.Shuffle(c.b.Trunc(x, x.Type().WithScalar(in.Type().Elem())), nil, mask)
	}
	if source.Is(ir.OpInsertElement) && ir.IsUndefOrPoison(source.Operand(0)) {
		return c.b.InsertElement(c.b.Cast(in.Op(), source.Operand(0), in.Type()), c.b.Cast(in.Op(), source.Operand(1), in.Type().Elem()), source.Operand(2))
	}
	return nil
}

// A bitcast of a vector of one lane takes that lane, and one of a lane, a reversal or logic may be done earlier.
func (c *combiner) bitcastOfVector(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	source := match.Instr(x)
	if x.Type().IsFixedVector() && x.Type().Len() == 1 {
		if !t.IsVector() {
			return c.b.BitCast(c.b.ExtractElement(x, c.ctx.I64(0)), t)
		}
		if source.Is(ir.OpInsertElement) {
			return c.b.BitCast(source.Operand(1), t)
		}
	}
	switch {
	case t.IsFixedVector() && t.Len() == 1 && x.Type().IsInt():
		return c.b.InsertElement(ir.Poison(t), c.b.BitCast(x, t.Elem()), c.ctx.I64(0))
	case source == nil || !source.HasOneUse():
	case source.Is(ir.OpShuffleVector) && !t.IsVector() && t.Bits() > 0 && isAlignedPart(source):
		whole := source.Operand(0)
		parts := c.b.Name("bc").BitCast(whole, c.ctx.Vector(t, whole.Type().Len()/x.Type().Len()))
		return c.b.ExtractElement(parts, c.ctx.I64(int64(source.Mask()[0]/x.Type().Len())))
	case t.IsFixedVector() && x.Type().IsInt() && t.Bits() > 0:
		return c.bitsAsLanes(x, t)
	case source.Is(ir.OpExtractElement) && !t.IsVector() && t.Bits() > 0 && source.Operand(0).Type().Len() > 1:
		vector := source.Operand(0)
		return c.b.ExtractElement(c.b.Name("bc").BitCast(vector, vector.Type().WithScalar(t)), source.Operand(1))
	case source.Is(ir.OpShuffleVector) && t.IsInt() && source.Operand(0).Type() == x.Type():
		n := x.Type().Len()
		reverses := n > 1 && slices.Equal(source.Mask(), remapped(source.Mask(), func(i, _ int) int { return n - 1 - i }))
		if reverses && x.Type().Bits() == 8 && n%2 == 0 && c.layout.IsLegalInt(t.Bits()) {
			return c.call(intrinsic.Bswap, c.b.BitCast(source.Operand(0), t))
		} else if reverses && x.Type().Bits() == 1 {
			return c.call(intrinsic.BitReverse, c.b.BitCast(source.Operand(0), t))
		}
	case source.Is(ir.OpSelect), source.Op().IsBitwise() && t.IsVector() && x.Type().IsVector() && t.Elem().IsInt(),
		source.Is(ir.OpShuffleVector) && t.IsVector() && source.Operand(0).Type() == x.Type() && t.Len() == x.Type().Len():
		return c.bitcastOperands(source, t)
	}
	return nil
}

// bitcast(op(bitcast(x), y)) => op(x, bitcast(y))
func (c *combiner) bitcastOperands(op *ir.Instr, t *ir.Type) ir.Value {
	first := firstMergedOperand(op)
	if first == 1 && (op.Cond().Type().IsVector() && op.Cond().Type() != t.WithBits(1) || t.IsVector() != op.Type().IsVector()) {
		return nil
	}
	operands, cancels := op.OperandList(), op.Op().IsBitwise() && rewrite.IsImmediate(op.Operand(1))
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
		return c.selectLike(op, operands[1], operands[2])
	case ir.OpShuffleVector:
		return c.b.Shuffle(operands[0], operands[1], op.Mask())
	}
	return c.b.Binary(op.Op(), operands[0], operands[1])
}

// A reduction does not care for the order of its lanes, and one of Booleans tests the bits of an integer.
func (c *combiner) simplifyReduction(in *ir.Instr) ir.Value {
	v, t, id := in.Arg(0), in.Type(), in.Intrinsic()
	if x, mask, ok := unaryShuffle(v); ok && x.Type() == v.Type() && slices.Equal(slices.Sorted(slices.Values(mask)), maskOf(len(mask), func(i int) int { return i })) {
		return c.setOperand(in, 0, x)
	}
	if reverse := match.Intrinsic(v, intrinsic.VectorReverse); reverse != nil {
		return c.setOperand(in, 0, reverse.Arg(0))
	}
	bools, signed, extended := match.Ext(v)
	if !extended {
		bools, signed = v, true
	}
	if !bools.Type().IsFixedVector() || !bools.Type().Elem().IsBool() {
		return nil
	}
	bits := c.b.BitCast(bools, c.ctx.Int(bools.Type().Len()))
	all := id == intrinsic.VectorReduceAnd || id == intrinsic.VectorReduceUMin || id == intrinsic.VectorReduceMul ||
		id == intrinsic.VectorReduceSMax && signed || id == intrinsic.VectorReduceSMin && !signed
	switch {
	case id == intrinsic.VectorReduceAdd && signed:
		return c.b.Neg(c.b.IntCast(c.call(intrinsic.Ctpop, bits), t, false))
	case id == intrinsic.VectorReduceAdd:
		return c.b.IntCast(c.call(intrinsic.Ctpop, bits), t, false)
	case id == intrinsic.VectorReduceXor:
		return c.b.IntCast(c.b.Trunc(c.call(intrinsic.Ctpop, bits), c.ctx.Bool()), t, signed)
	case all:
		return c.b.IntCast(c.b.Cmp(ir.IntEQ, bits, ir.AllOnes(bits.Type())), t, signed && (id != intrinsic.VectorReduceMul || bits.Type().Bits()%2 == 1))
	}
	return c.b.IntCast(c.b.Cmp(ir.IntNE, bits, ir.Zero(bits.Type())), t, signed)
}

// vector.extract and vector.insert of fixed vectors are shuffles.
func (c *combiner) subvectorAsShuffle(in *ir.Instr) ir.Value {
	x, t := in.Arg(0), in.Type()
	start, _ := match.Int(in.Arg(in.NumArgs() - 1))
	first := int(start.Limited(1 << 30))
	if !x.Type().IsFixedVector() || !t.IsFixedVector() {
		return nil
	}
	if in.Intrinsic() == intrinsic.VectorExtract {
		return c.b.Shuffle(x, nil, maskOf(t.Len(), func(i int) int { return first + i }))
	}
	n := in.Arg(1).Type().Len()
	wide := c.b.Shuffle(in.Arg(1), nil, maskOf(t.Len(), func(i int) int { return (i+1)*count(i < n) - 1 }))
	return c.b.Shuffle(x, wide, maskOf(t.Len(), func(i int) int { return i + (t.Len()-first)*count(i >= first && i < first+n) }))
}

// A masked load or store of all lanes is a plain one, and a store of none goes.
func (c *combiner) unmaskedAccess(in *ir.Instr) ir.Value {
	at := count(in.Intrinsic() == intrinsic.MaskedStore)
	ptr, mask, align := in.Arg(at), in.Arg(at+1), max(int64(in.Attrs().Param(at).Int(ir.AttrAlign)), 1)
	switch {
	case at == 1 && ir.IsZero(mask):
		return c.erase(in)
	case mask != ir.AllOnes(mask.Type()):
		return nil
	case at == 1:
		retypedAccess(c.b.Store(in.Arg(0), ptr, align), in)
		return c.erase(in)
	}
	return retypedAccess(c.b.Load(in.Type(), ptr, align), in)
}

// isAlignedPart reports whether a shuffle takes one of the equal parts into which a vector divides.
func isAlignedPart(shuffle *ir.Instr) bool {
	x, mask, ok := unaryShuffle(shuffle)
	return ok && x.Type().IsFixedVector() && x.Type().Len()%len(mask) == 0 && mask[0] >= 0 && mask[0] < x.Type().Len() && mask[0]%len(mask) == 0 &&
		slices.Equal(mask, maskOf(len(mask), func(i int) int { return mask[0] + i }))
}

// bitcast(zext(a) | zext(b) << C) => a vector with a and b inserted
func (c *combiner) bitsAsLanes(x ir.Value, t *ir.Type) ir.Value {
	elems := make([]ir.Value, t.Len())
	var collect func(v ir.Value, lane int) bool
	collect = func(v ir.Value, lane int) bool {
		in, n := match.Instr(match.OneUse(v)), v.Type().Bits()/t.Bits()
		switch {
		case v.Type().IsVector() || v.Type().Bits()%t.Bits() != 0 || lane >= len(elems):
			return false
		case n == 1 && !in.Is(ir.OpBitCast) || v.Type() == t.Elem():
			taken := elems[lane] != nil
			elems[lane] = v
			return !taken && v.Type() == t.Elem()
		case in.Is(ir.OpZExt), in.Is(ir.OpBitCast):
			return collect(in.Operand(0), lane)
		case in.Is(ir.OpOr):
			return collect(in.Operand(0), lane) && collect(in.Operand(1), lane)
		}
		shifted, amount, ok := match.Shift(match.OneUse(v), ir.OpShl)
		return ok && n == len(elems) && amount%t.Bits() == 0 && collect(shifted, lane+amount/t.Bits())
	}
	if !collect(x, 0) {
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
