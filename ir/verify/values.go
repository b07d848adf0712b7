package verify

// Questions about types and values that many checks ask; constants and casts.

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
)

const maxAlign = 1 << 32

func isInts(t *ir.Type) bool          { return t.Scalar().IsInt() }
func isFloats(t *ir.Type) bool        { return t.Scalar().IsFloat() }
func isPointers(t *ir.Type) bool      { return t.Scalar().IsPtr() }
func isInt(t *ir.Type, bits int) bool { return t.IsInt() && t.Bits() == bits }

// sameLanes reports whether both types are scalars, or vectors of one length.
func sameLanes(a, b *ir.Type) bool {
	if !a.IsVector() || !b.IsVector() {
		return a.IsVector() == b.IsVector()
	}
	return a.Len() == b.Len() && a.IsScalable() == b.IsScalable()
}

// holdsTargetType reports whether t has, at any depth, a target type that allowed refuses.
func holdsTargetType(t *ir.Type, allowed func(name string) bool, seen map[*ir.Type]bool) bool {
	for t.IsArray() || t.IsVector() {
		t = t.Elem()
	}
	if t.Kind() == ir.TargetKind {
		return !allowed(t.Name())
	}
	return t.IsStruct() && once(seen, t) &&
		slices.ContainsFunc(t.Fields(), func(field *ir.Type) bool { return holdsTargetType(field, allowed, seen) })
}

func isShaderType(name string) bool {
	return strings.HasPrefix(name, "spirv.") || strings.HasPrefix(name, "dx.")
}

func (v *verifier) fitsInGlobal(t *ir.Type) bool {
	return !holdsTargetType(t, func(name string) bool {
		return isShaderType(name) || name == "amdgcn.named.barrier"
	}, v.globalTypes)
}

func (v *verifier) fitsOnStack(t *ir.Type) bool {
	return !holdsTargetType(t, func(name string) bool {
		return isShaderType(name) && name != "spirv.Padding" || name == "aarch64.svcount" ||
			name == "riscv.vector.tuple" || name == "llvm.test.vectorelement"
	}, v.stackTypes)
}

// stripCasts looks through what changes a pointer's type but not its address.
func stripCasts(v ir.Value) ir.Value {
	const maxSteps = 1000 // Unreachable code may use its own result.
	for range maxSteps {
		op, ok := v.(ir.Operator)
		if !ok || op.Op() != ir.OpBitCast && op.Op() != ir.OpAddrSpaceCast && !isZeroGEP(op) {
			break
		}
		v = op.Operand(0)
	}
	return v
}

func isZeroGEP(op ir.Operator) bool {
	for i := 1; op.Op() == ir.OpGEP && i < op.NumOperands(); i++ {
		if !ir.IsZero(op.Operand(i)) {
			return false
		}
	}
	return op.Op() == ir.OpGEP
}

func asInstr(v ir.Value) *ir.Instr { in, _ := v.(*ir.Instr); return in }

func isConstInt(v ir.Value) bool { _, ok := v.(*ir.ConstInt); return ok }

func isConstI32(v ir.Value) bool { return isConstInt(v) && isInt(v.Type(), 32) }

func (v *verifier) constant(c ir.Constant) {
	switch c := c.(type) {
	case ir.Global:
		v.referTo(c.Sym())
	case *ir.BlockAddress:
		v.require(!c.Block().IsEntry(), "the entry block cannot have its address taken")
	case *ir.ConstAggregate, *ir.ConstSplat, *ir.ConstExpr:
		if !ir.IsSymbolic(c) || !once(v.constants, c) {
			return
		}
		if expr, ok := c.(*ir.ConstExpr); ok && expr.Op().IsCast() {
			v.cast(expr.Op(), expr.Operand(0).Type(), expr.Type())
		}
		for _, part := range ir.Parts(c) {
			v.constant(part)
			if f, ok := part.(*ir.Function); ok {
				v.require(!f.IsIntrinsic(), "an intrinsic cannot have its address taken")
			}
		}
	}
}

func (v *verifier) referTo(s *ir.Symbol) {
	v.require(s.Module() == v.module, "refers to a global of another module")
	v.require(!s.Erased(), "refers to a global that was erased")
	if name := s.Name(); strings.HasPrefix(name, "llvm.") && isListVariable(name) {
		v.failf("@%s cannot be used as a value", name)
	}
}

func (v *verifier) cast(op ir.Opcode, from, to *ir.Type) {
	valid := sameLanes(from, to)
	switch op {
	case ir.OpTrunc:
		valid = valid && isInts(from) && isInts(to) && from.Bits() > to.Bits()
	case ir.OpZExt, ir.OpSExt:
		valid = valid && isInts(from) && isInts(to) && from.Bits() < to.Bits()
	case ir.OpFPTrunc:
		valid = valid && isFloats(from) && isFloats(to) && from.Bits() > to.Bits()
	case ir.OpFPExt:
		valid = valid && isFloats(from) && isFloats(to) && from.Bits() < to.Bits()
	case ir.OpFPToUI, ir.OpFPToSI:
		valid = valid && isFloats(from) && isInts(to)
	case ir.OpUIToFP, ir.OpSIToFP:
		valid = valid && isInts(from) && isFloats(to)
	case ir.OpPtrToInt:
		valid = valid && isPointers(from) && isInts(to)
	case ir.OpPtrToAddr:
		valid = valid && isPointers(from) && to == v.module.Layout().IndexType(from)
	case ir.OpIntToPtr:
		valid = valid && isInts(from) && isPointers(to)
	case ir.OpAddrSpaceCast:
		valid = valid && isPointers(from) && isPointers(to) && from.AddrSpace() != to.AddrSpace()
	case ir.OpBitCast:
		valid = canBitCast(from, to)
	}
	if !valid {
		v.failf("%s cannot convert %s to %s", op, v.printer().Type(from), v.printer().Type(to))
	}
}

func canBitCast(from, to *ir.Type) bool {
	if isPointers(from) || isPointers(to) {
		single := func(t *ir.Type) bool { return t.IsPtr() || t.IsFixedVector() && t.Len() == 1 }
		return from.Scalar() == to.Scalar() && (sameLanes(from, to) || single(from) && single(to))
	}
	size := func(t *ir.Type) int {
		if t.Kind() == ir.AMXKind {
			return 8192
		}
		return t.TotalBits()
	}
	scalable := func(t *ir.Type) bool { return t.IsVector() && t.IsScalable() }
	return !from.IsAggregate() && !to.IsAggregate() && size(from) == size(to) && scalable(from) == scalable(to)
}
