package asm

import "github.com/lithe/lithe/ir"

// The rules here give the type of an instruction or a constant expression, and refuse operands that have none.

func sameShape(a, b *ir.Type) bool {
	return a.IsVector() == b.IsVector() && (!a.IsVector() || a.Len() == b.Len() && a.IsScalable() == b.IsScalable())
}

func checkCast(op ir.Opcode, from, to *ir.Type, pos int) {
	if !isValidCast(op, from, to) {
		failAt(pos, "invalid cast opcode for cast from '%s' to '%s'", TypeString(from), TypeString(to))
	}
}

func isValidCast(op ir.Opcode, from, to *ir.Type) bool {
	if op == ir.OpBitCast {
		return isValidBitCast(from, to)
	}
	x, y := from.Scalar(), to.Scalar()
	valid := false
	switch op {
	case ir.OpTrunc:
		valid = x.IsInt() && y.IsInt() && x.Bits() > y.Bits()
	case ir.OpZExt, ir.OpSExt:
		valid = x.IsInt() && y.IsInt() && x.Bits() < y.Bits()
	case ir.OpFPTrunc:
		valid = x.IsFloat() && y.IsFloat() && x.Bits() > y.Bits()
	case ir.OpFPExt:
		valid = x.IsFloat() && y.IsFloat() && x.Bits() < y.Bits()
	case ir.OpUIToFP, ir.OpSIToFP:
		valid = x.IsInt() && y.IsFloat()
	case ir.OpFPToUI, ir.OpFPToSI:
		valid = x.IsFloat() && y.IsInt()
	case ir.OpPtrToInt, ir.OpPtrToAddr:
		valid = x.IsPtr() && y.IsInt()
	case ir.OpIntToPtr:
		valid = x.IsInt() && y.IsPtr()
	case ir.OpAddrSpaceCast:
		valid = x.IsPtr() && y.IsPtr() && x != y
	}
	return valid && sameShape(from, to)
}

func isValidBitCast(from, to *ir.Type) bool {
	if x, y := from.Scalar(), to.Scalar(); x.IsPtr() || y.IsPtr() {
		return x == y && max(from.Len(), 1) == max(to.Len(), 1) && from.IsScalable() == to.IsScalable()
	}
	size := func(t *ir.Type) int {
		if t.Kind() == ir.AMXKind {
			return 8192
		}
		return t.TotalBits()
	}
	return isFirstClass(from) && isFirstClass(to) && !from.IsAggregate() && !to.IsAggregate() &&
		size(from) == size(to) && (size(from) == 0 || from.IsScalable() == to.IsScalable())
}

// gepType takes the pointer and the indices.
func gepType(source *ir.Type, operands []ir.Value, pos int) *ir.Type {
	result := operands[0].Type()
	check(result.Scalar().IsPtr(), pos, "base of getelementptr must be a pointer")
	check(len(operands) == 1 || source.IsSized(), pos, "base element of getelementptr must be sized")
	indexed := source
	for i, index := range operands[1:] {
		t := index.Type()
		check(t.Scalar().IsInt(), pos, "getelementptr index must be an integer")
		if t.IsVector() {
			check(!result.IsVector() || sameShape(result, t), pos, "getelementptr vector index has a wrong number of elements")
			result = t.WithScalar(result.Scalar())
		}
		if i > 0 {
			indexed = indexedType(indexed, index)
			check(indexed != nil, pos, "invalid getelementptr indices")
		}
	}
	return result
}

func indexedType(t *ir.Type, index ir.Value) *ir.Type {
	if t.IsArray() || t.IsVector() {
		return t.Elem()
	}
	if c, ok := index.(ir.Constant); ok && c.Type().IsFixedVector() {
		index = ir.SplatValue(c)
	}
	if n, ok := index.(*ir.ConstInt); ok && t.IsStruct() && n.Type().Bits() == 32 && n.Value().Uint64() < t.Count() {
		return t.At(int(n.Value().Uint64()))
	}
	return nil
}

func extractElementType(vector, index ir.Value, pos int) *ir.Type {
	check(vector.Type().IsVector() && index.Type().IsInt(), pos, "invalid extractelement operands")
	return vector.Type().Elem()
}

func insertElementType(vector, elem, index ir.Value, pos int) *ir.Type {
	t := vector.Type()
	check(t.IsVector() && elem.Type() == t.Elem() && index.Type().IsInt(), pos, "invalid insertelement operands")
	return t
}

func shuffleShape(x, y, maskValue ir.Value, pos int) (*ir.Type, []int) {
	const invalid = "invalid shufflevector operands"
	t, maskType := x.Type(), maskValue.Type()
	c, constant := maskValue.(ir.Constant)
	check(constant && t.IsVector() && y.Type() == t, pos, invalid)
	check(maskType.IsVector() && maskType.Elem() == t.Context().Int(32) && maskType.IsScalable() == t.IsScalable(), pos, invalid)
	check(!t.IsScalable() || ir.IsZero(c) || ir.IsUndefOrPoison(c), pos, invalid)
	if maskType.Len() > maxLanes {
		failAt(pos, "a shuffle has more than the limit of %d lanes", maxLanes)
	}
	mask := make([]int, maskType.Len())
	for i := range mask {
		lane := ir.Element(c, i)
		if n, ok := lane.(*ir.ConstInt); ok {
			mask[i] = int(n.Value().Uint64())
			check(mask[i] < 2*t.Len(), pos, invalid)
		} else {
			mask[i] = ir.PoisonLane
			check(ir.IsUndefOrPoison(lane), pos, invalid)
		}
	}
	return maskType.WithScalar(t.Elem()), mask
}
