package ir

import (
	"math"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir/apfloat"
)

// TypeKind says which sort of type a [Type] is.
type TypeKind uint8

// The sorts of type.
const (
	VoidKind TypeKind = iota
	LabelKind
	MetadataKind
	TokenKind
	AMXKind
	IntKind
	FloatKind
	PtrKind
	VectorKind
	ArrayKind
	StructKind
	FuncKind
	TargetKind
)

// Type is an interned LLVM type. An accessor that does not apply to its kind returns a zero value.
type Type struct {
	serial
	kind   TypeKind
	format apfloat.Format

	scalable, packed, variadic, identified, opaque bool

	ctx    *Context
	n      uint64 // bits, address space or length
	elem   *Type
	fields []*Type
	name   string
	ints   []uint32
	memo   *typeMemo
}

// Context returns the context that owns t.
func (t *Type) Context() *Context { return t.ctx }

// Kind returns the sort of type.
func (t *Type) Kind() TypeKind { return t.kind }

// IsVoid reports whether t is void.
func (t *Type) IsVoid() bool { return t.kind == VoidKind }

// IsToken reports whether t is token.
func (t *Type) IsToken() bool { return t.kind == TokenKind }

// IsTokenLike reports whether values of t must stay traceable to their definition, so that no phi can carry them:
// tokens, and the resource handles of DirectX.
func (t *Type) IsTokenLike() bool {
	return t.kind == TokenKind || t.kind == TargetKind && strings.HasPrefix(t.Name(), "dx.")
}

// IsInt reports whether t is a scalar integer.
func (t *Type) IsInt() bool { return t.kind == IntKind }

// IsBool reports whether t is i1.
func (t *Type) IsBool() bool { return t.kind == IntKind && t.n == 1 }

// IsFloat reports whether t is a scalar of any floating-point format.
func (t *Type) IsFloat() bool { return t.kind == FloatKind }

// IsPtr reports whether t is a scalar pointer.
func (t *Type) IsPtr() bool { return t.kind == PtrKind }

// IsVector reports whether t is a fixed or scalable vector.
func (t *Type) IsVector() bool { return t.kind == VectorKind }

// IsFixedVector reports whether t is a vector of known length.
func (t *Type) IsFixedVector() bool { return t.kind == VectorKind && !t.scalable }

// IsArray reports whether t is an array.
func (t *Type) IsArray() bool { return t.kind == ArrayKind }

// IsStruct reports whether t is a literal or identified struct.
func (t *Type) IsStruct() bool { return t.kind == StructKind }

// IsFunc reports whether t is a function type.
func (t *Type) IsFunc() bool { return t.kind == FuncKind }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.kind == ArrayKind || t.kind == StructKind }

// Scalar returns the element type of a vector, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.kind == VectorKind {
		return t.elem
	}
	return t
}

// WithScalar returns the type of t's shape, scalar or vector, whose scalars are of type scalar.
func (t *Type) WithScalar(scalar *Type) *Type {
	if t.kind == VectorKind {
		return t.ctx.VectorOf(scalar, t.Len(), t.scalable)
	}
	return scalar
}

// WithBits returns the integer type of t's shape, scalar or vector, with that width.
func (t *Type) WithBits(bits int) *Type { return t.WithScalar(t.ctx.Int(bits)) }

// Bits returns the width of an integer or float, or of one element of a vector of them. It is 0 for pointers: ask the
// [DataLayout].
func (t *Type) Bits() int {
	switch s := t.Scalar(); s.kind {
	case IntKind:
		return int(s.n)
	case FloatKind:
		return s.format.Bits()
	}
	return 0
}

// TotalBits returns [Type.Bits] times the least number of vector elements.
func (t *Type) TotalBits() int {
	if t.kind == VectorKind {
		return t.Bits() * t.Len()
	}
	return t.Bits()
}

// Format returns the format of a float or a vector of floats.
func (t *Type) Format() apfloat.Format { return t.Scalar().format }

// AddrSpace returns the address space of a pointer or a vector of pointers.
func (t *Type) AddrSpace() int {
	if s := t.Scalar(); s.kind == PtrKind {
		return int(s.n)
	}
	return 0
}

// Len returns the number of elements of an array, the least number of a vector, or the fields of a struct.
func (t *Type) Len() int { return int(min(t.Count(), math.MaxInt)) }

// Count is [Type.Len] for arrays that may be longer than an int can say.
func (t *Type) Count() uint64 {
	switch t.kind {
	case ArrayKind, VectorKind:
		return t.n
	case StructKind:
		return uint64(len(t.fields))
	}
	return 0
}

// Elem returns the element type of an array or a vector.
func (t *Type) Elem() *Type { return t.elem }

// At returns the type of field or element i of a struct, an array or a vector.
func (t *Type) At(i int) *Type {
	if t.kind == StructKind {
		return t.fields[i]
	}
	return t.elem
}

// Fields returns the fields of a struct. The caller must not change them.
func (t *Type) Fields() []*Type { return t.fields }

// Params returns the parameters of a function type or the type parameters of a target type. The caller must not change
// them.
func (t *Type) Params() []*Type { return t.fields }

// IntParams returns the integer parameters of a target type. The caller must not change them.
func (t *Type) IntParams() []uint32 { return t.ints }

// Result returns what a function type returns.
func (t *Type) Result() *Type { return t.elem }

// IsVariadic reports whether a function type ends in "...".
func (t *Type) IsVariadic() bool { return t.variadic }

// IsPacked reports whether a struct has no padding.
func (t *Type) IsPacked() bool { return t.packed }

// IsIdentified reports whether t is a struct with an identity (%T or %0) rather than a literal one.
func (t *Type) IsIdentified() bool { return t.identified }

// IsOpaque reports whether t is an identified struct with no body.
func (t *Type) IsOpaque() bool { return t.opaque }

// Name returns the name of an identified struct or of a target type.
func (t *Type) Name() string { return t.name }

// IsScalable reports whether t's size is a multiple of vscale.
func (t *Type) IsScalable() bool {
	switch t.kind {
	case VectorKind:
		return t.scalable
	case ArrayKind:
		return t.elem.IsScalable()
	case StructKind:
		return t.structTraits()&traitScalable != 0
	case TargetKind:
		return t.layoutType().IsScalable()
	}
	return false
}

// IsSized reports whether values of type t can be in memory.
func (t *Type) IsSized() bool {
	switch t.kind {
	case IntKind, FloatKind, PtrKind, VectorKind, AMXKind:
		return true
	case ArrayKind:
		return t.elem.IsSized()
	case StructKind:
		return t.structTraits()&traitSized != 0
	case TargetKind:
		return t.layoutType().IsSized()
	}
	return false
}

const (
	traitSized = 1 << iota
	traitScalable
)

// structTraits is remembered because structs may share fields, which makes a plain walk exponential.
func (t *Type) structTraits() uint32 {
	traits := t.memo.traits.Load()
	if traits != 0 || t.opaque {
		return traits
	}
	if slices.ContainsFunc(t.fields, func(field *Type) bool { return !field.IsSized() }) {
		return 0 // Not remembered: an opaque field may yet get a body.
	}
	traits = traitSized
	if slices.ContainsFunc(t.fields, (*Type).IsScalable) {
		traits |= traitScalable
		// Fields that grow with vscale have offsets only if all are vectors of one type.
		if slices.ContainsFunc(t.fields, func(field *Type) bool { return field != t.fields[0] || !field.IsVector() }) {
			traits &^= traitSized
		}
	}
	t.memo.traits.Store(traits)
	return traits
}

// layoutType returns the type that gives a target type its size, or void if it has none.
func (t *Type) layoutType() *Type {
	c := t.ctx
	switch {
	case len(t.name) > 6 && t.name[:6] == "spirv.", len(t.name) > 3 && t.name[:3] == "dx.":
		return c.ptr
	case t.name == "aarch64.svcount":
		return c.VectorOf(c.Bool(), 16, true)
	case t.name == "riscv.vector.tuple" && len(t.fields) == 1 && len(t.ints) == 1:
		return c.VectorOf(c.Int(8), max(t.fields[0].Len(), 8)*int(t.ints[0]), true)
	case t.name == "amdgcn.named.barrier":
		return c.Vector(c.Int(32), 4)
	}
	return c.void
}
