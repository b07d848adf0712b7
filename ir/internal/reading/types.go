package reading

import (
	"math"
	"strings"

	"github.com/lithe/lithe/ir"
)

// IsFirstClass reports whether an operand can have type t.
func IsFirstClass(t *ir.Type) bool { return !t.IsVoid() && !t.IsFunc() }

// CanBeField reports whether a struct can hold a t.
func CanBeField(t *ir.Type) bool {
	return IsFirstClass(t) && t.Kind() != ir.LabelKind && t.Kind() != ir.MetadataKind && !t.IsToken()
}

// CanBeElement reports whether an array, a global variable or an alloca can hold a t.
func CanBeElement(t *ir.Type) bool { return CanBeField(t) && t.Kind() != ir.AMXKind }

// CanBeValue reports whether an instruction or a constant such as poison can have type t.
func CanBeValue(t *ir.Type) bool { return CanBeField(t) && !t.IsOpaque() || t.IsToken() }

// CanBeParam reports whether a function can take a t.
func CanBeParam(t *ir.Type) bool { return CanBeValue(t) || t.Kind() == ir.MetadataKind }

// HasZero reports whether t has a zeroinitializer.
func HasZero(t *ir.Type) bool {
	if t.Kind() != ir.TargetKind {
		return CanBeValue(t) && t.Kind() != ir.AMXKind
	}
	switch name := t.Name(); name {
	case "spirv.Image", "spirv.SignedImage", "spirv.Type", "spirv.IntegralConstant", "spirv.Literal", "spirv.Padding":
		return false
	default:
		return strings.HasPrefix(name, "spirv.") || name == "aarch64.svcount" || name == "riscv.vector.tuple"
	}
}

// CheckResultType refuses a type that no function can return.
func CheckResultType(t *ir.Type, pos int) {
	Check(!t.IsFunc() && t.Kind() != ir.LabelKind && t.Kind() != ir.MetadataKind, pos, "invalid function return type")
}

// IntType returns the integer type of a width.
func IntType(c *ir.Context, bits uint64, pos int) *ir.Type {
	Check(bits >= 1 && bits <= MaxIntBits, pos, "bitwidth for integer type out of range")
	return c.Int(int(bits))
}

// VectorType returns the vector of n elements.
func VectorType(elem *ir.Type, n uint64, scalable bool, countPos, elemPos int) *ir.Type {
	Check(n != 0, countPos, "zero element vector is illegal")
	Check(n <= math.MaxUint32, countPos, "size too large for vector")
	isTestElement := elem.Kind() == ir.TargetKind && elem.Name() == "llvm.test.vectorelement"
	Check(elem.IsInt() || elem.IsFloat() || elem.IsPtr() || isTestElement, elemPos, "invalid vector element type")
	return elem.Context().VectorOf(elem, int(n), scalable)
}

// TargetType returns target("name", params..., ints...).
func TargetType(c *ir.Context, name string, params []*ir.Type, ints []uint32, pos int) *ir.Type {
	wantTypes, wantInts := len(params), len(ints)
	switch name {
	case "aarch64.svcount":
		wantTypes, wantInts = 0, 0
	case "riscv.vector.tuple":
		wantTypes, wantInts = 1, 1
	case "amdgcn.named.barrier":
		wantTypes, wantInts = 0, 1
	}
	if len(params) != wantTypes || len(ints) != wantInts {
		FailAt(pos, "target extension type %s should have %d type parameters and %d integer parameters",
			name, wantTypes, wantInts)
	}
	return c.TargetType(name, params, ints)
}
