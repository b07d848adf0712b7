package reading

import "github.com/lithe/lithe/ir"

// The rules here give the type of an instruction or a constant expression, and refuse operands that have none.

func sameShape(a, b *ir.Type) bool {
	return a.IsVector() == b.IsVector() && (!a.IsVector() || a.Len() == b.Len() && a.IsScalable() == b.IsScalable())
}

// CheckCast refuses a conversion that op cannot make.
func CheckCast(op ir.Opcode, from, to *ir.Type, pos int) {
	if !isValidCast(op, from, to) {
		FailAt(pos, "invalid cast opcode for cast from '%s' to '%s'", typeString(from), typeString(to))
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
	isPlain := func(t *ir.Type) bool { return IsFirstClass(t) && !t.IsAggregate() }
	sameSize := size(from) == size(to) && (size(from) == 0 || from.IsScalable() == to.IsScalable())
	return isPlain(from) && isPlain(to) && sameSize
}

// GEPType returns the type of a getelementptr of a pointer and indices.
func GEPType(source *ir.Type, operands []ir.Value, pos int) *ir.Type {
	result := operands[0].Type()
	Check(result.Scalar().IsPtr(), pos, "base of getelementptr must be a pointer")
	Check(len(operands) == 1 || source.IsSized(), pos, "base element of getelementptr must be sized")
	indexed := source
	for i, index := range operands[1:] {
		t := index.Type()
		Check(t.Scalar().IsInt(), pos, "getelementptr index must be an integer")
		if t.IsVector() {
			Check(!result.IsVector() || sameShape(result, t), pos,
				"getelementptr vector index has a wrong number of elements")
			result = t.WithScalar(result.Scalar())
		}
		if i > 0 {
			indexed = indexedType(indexed, index)
			Check(indexed != nil, pos, "invalid getelementptr indices")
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
	n, ok := index.(*ir.ConstInt)
	if ok && t.IsStruct() && n.Type().Bits() == 32 && n.Value().Uint64() < t.Count() {
		return t.At(int(n.Value().Uint64()))
	}
	return nil
}

// ExtractElementType returns the type of an extractelement.
func ExtractElementType(vector, index ir.Value, pos int) *ir.Type {
	Check(vector.Type().IsVector() && index.Type().IsInt(), pos, "invalid extractelement operands")
	return vector.Type().Elem()
}

// InsertElementType returns the type of an insertelement.
func InsertElementType(vector, elem, index ir.Value, pos int) *ir.Type {
	t := vector.Type()
	Check(t.IsVector() && elem.Type() == t.Elem() && index.Type().IsInt(), pos, "invalid insertelement operands")
	return t
}

// ShuffleShape returns the type of a shufflevector, and its mask as lane numbers.
func ShuffleShape(x, y, maskValue ir.Value, pos int) (*ir.Type, []int) {
	const invalid = "invalid shufflevector operands"
	t, maskType := x.Type(), maskValue.Type()
	c, constant := maskValue.(ir.Constant)
	Check(constant && t.IsVector() && y.Type() == t, pos, invalid)
	Check(maskType.IsVector() && maskType.Elem() == t.Context().Int(32), pos, invalid)
	Check(maskType.IsScalable() == t.IsScalable(), pos, invalid)
	Check(!t.IsScalable() || ir.IsZero(c) || ir.IsUndefOrPoison(c), pos, invalid)
	if maskType.Len() > MaxLanes {
		FailAt(pos, "a shuffle has more than the limit of %d lanes", MaxLanes)
	}
	mask := make([]int, maskType.Len())
	for i := range mask {
		lane := ir.Element(c, i)
		if n, ok := lane.(*ir.ConstInt); ok {
			mask[i] = int(n.Value().Uint64())
			Check(mask[i] < 2*t.Len(), pos, invalid)
		} else {
			mask[i] = ir.PoisonLane
			Check(ir.IsUndefOrPoison(lane), pos, invalid)
		}
	}
	return maskType.WithScalar(t.Elem()), mask
}

// CheckArithmetic refuses a type that a binary operation or fneg does not apply to.
func CheckArithmetic(op ir.Opcode, t *ir.Type, pos int) {
	wantsFloat := op.AllowedFlags() == ir.FastMath
	Check(wantsFloat && t.Scalar().IsFloat() || !wantsFloat && t.Scalar().IsInt(), pos,
		"invalid operand type for instruction")
}

// CompareType returns the type of an icmp or fcmp of two values of type t.
func CompareType(op ir.Opcode, t *ir.Type, pos int) *ir.Type {
	if scalar := t.Scalar(); op == ir.OpFCmp {
		Check(scalar.IsFloat(), pos, "fcmp requires floating point operands")
	} else {
		Check(scalar.IsInt() || scalar.IsPtr(), pos, "icmp requires integer operands")
	}
	return t.WithBits(1)
}

// SelectType returns the type of a select.
func SelectType(cond, x, y ir.Value, pos int) *ir.Type {
	t := x.Type()
	Check(t == y.Type(), pos, "both values to select must have same type")
	Check(CanBeField(t), pos, "select values cannot have token or label type")
	Check(cond.Type().Scalar().IsBool(), pos, "select condition must be i1 or <n x i1>")
	Check(!cond.Type().IsVector() || sameShape(cond.Type(), t), pos,
		"vector select requires selected vectors to have the same vector length as select condition")
	return t
}

// MemberAccess returns an insertvalue or, if inserted is nil, an extractvalue.
func MemberAccess(aggregate, inserted ir.Value, indices []int, pos int) *ir.Instr {
	op, member := ir.OpInsertValue, aggregate.Type()
	if inserted == nil {
		op = ir.OpExtractValue
	}
	for _, index := range indices {
		if !member.IsAggregate() || uint64(index) >= member.Count() {
			FailAt(pos, "invalid indices for %s", op)
		}
		member = member.At(index)
	}
	var in *ir.Instr
	switch {
	case inserted == nil:
		in = ir.NewInstr(op, member, aggregate)
	case inserted.Type() == member:
		in = ir.NewInstr(op, aggregate.Type(), aggregate, inserted)
	default:
		FailAt(pos, "insertvalue operand and field disagree in type: '%s' instead of '%s'",
			typeString(inserted.Type()), typeString(member))
	}
	in.SetIndices(indices)
	return in
}

// PtrAuth returns the ptrauth constant of two to five operands. Those that are left out are zero.
func PtrAuth(operands []ir.Constant, pos int) ir.Constant {
	c := operands[0].Type().Context()
	null := ir.Zero(c.Ptr(0))
	operands = append(operands, []ir.Constant{c.I64(0), null, null}[len(operands)-2:]...)
	isInt := func(c ir.Constant, bits int) bool { _, ok := c.(*ir.ConstInt); return ok && c.Type().Bits() == bits }
	Check(operands[0].Type().IsPtr(), pos, "constant ptrauth base pointer must be a pointer")
	Check(isInt(operands[1], 32), pos, "constant ptrauth key must be i32 constant")
	Check(isInt(operands[2], 64), pos, "constant ptrauth integer discriminator must be i64 constant")
	Check(operands[3].Type().IsPtr(), pos, "constant ptrauth address discriminator must be a pointer")
	Check(operands[4].Type().IsPtr(), pos, "constant ptrauth deactivation symbol must be a pointer")
	return ir.NewExpr(ir.Expr{Op: ir.OpPtrAuth, Type: operands[0].Type(), Operands: operands})
}

// GlobalWrapper returns dso_local_equivalent or no_cfi of a global.
func GlobalWrapper(op ir.Opcode, g ir.Global, pos int) ir.Constant {
	Check(op == ir.OpNoCFI || g.Sym().ValueType().IsFunc(), pos,
		"expected a function, alias to function, or ifunc in dso_local_equivalent")
	return ir.NewExpr(ir.Expr{Op: op, Type: g.Type(), Operands: []ir.Constant{g}})
}
