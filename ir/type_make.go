package ir

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lithe/lithe/ir/apfloat"
)

// typeMemo holds what is computed from a type on demand, by any goroutine.
type typeMemo struct {
	traits atomic.Uint32
	layout atomic.Pointer[structLayout]

	zero   ConstZero
	undef  ConstUndef
	poison ConstPoison

	smallInts []atomic.Pointer[ConstInt]
	mu        sync.Mutex
	ints      map[uint64]*ConstInt
}

func (c *Context) newType(shape Type) *Type {
	t := &shape
	t.ctx, t.serial, t.memo = c, c.nextSerial(), &typeMemo{}
	t.memo.zero.constant, t.memo.undef.constant, t.memo.poison.constant = newConstant(t), newConstant(t), newConstant(t)
	if t.kind == IntKind && t.n <= 64 {
		t.memo.smallInts = make([]atomic.Pointer[ConstInt], 1<<min(t.n, 8))
	}
	return t
}

func (c *Context) internType(shape Type) *Type {
	k := newKey(byte(shape.kind)).int(shape.n).flag(shape.scalable || shape.packed || shape.variadic).text(shape.name)
	if shape.elem != nil {
		k = k.ref(shape.elem.serial)
	}
	k = k.int(uint64(len(shape.fields)))
	for _, field := range shape.fields {
		k = k.ref(field.serial)
	}
	for _, n := range shape.ints {
		k = k.int(uint64(n))
	}
	return c.types.get(k, func() *Type {
		shape.fields, shape.ints = slices.Clone(shape.fields), slices.Clone(shape.ints)
		return c.newType(shape)
	})
}

// Void returns the type void.
func (c *Context) Void() *Type { return c.void }

// Label returns the type of blocks.
func (c *Context) Label() *Type { return c.label }

// MetadataType returns the type metadata.
func (c *Context) MetadataType() *Type { return c.metadata }

// Token returns the type token.
func (c *Context) Token() *Type { return c.token }

// AMX returns the type x86_amx.
func (c *Context) AMX() *Type { return c.amx }

// Bool returns i1.
func (c *Context) Bool() *Type { return c.Int(1) }

// Int returns the integer type of that width.
func (c *Context) Int(bits int) *Type {
	if bits >= len(c.smallInts) {
		return c.internType(Type{kind: IntKind, n: uint64(bits)})
	}
	t := c.smallInts[bits].Load()
	if t == nil {
		t = c.internType(Type{kind: IntKind, n: uint64(bits)})
		c.smallInts[bits].Store(t)
	}
	return t
}

// Float returns the floating-point type of that format.
func (c *Context) Float(format apfloat.Format) *Type { return c.floats[format] }

// Ptr returns the pointer type of an address space.
func (c *Context) Ptr(addrSpace int) *Type {
	if addrSpace == 0 {
		return c.ptr
	}
	return c.internType(Type{kind: PtrKind, n: uint64(addrSpace)})
}

// Vector returns <n x elem>.
func (c *Context) Vector(elem *Type, n int) *Type { return c.VectorOf(elem, n, false) }

// VectorOf returns <n x elem> or <vscale x n x elem>.
func (c *Context) VectorOf(elem *Type, n int, scalable bool) *Type {
	return c.internType(Type{kind: VectorKind, elem: elem, n: uint64(n), scalable: scalable})
}

// Array returns [n x elem].
func (c *Context) Array(elem *Type, n uint64) *Type {
	return c.internType(Type{kind: ArrayKind, elem: elem, n: n})
}

// Struct returns the literal struct { fields }.
func (c *Context) Struct(fields ...*Type) *Type {
	return c.internType(Type{kind: StructKind, fields: fields})
}

// PackedStruct returns the literal struct <{ fields }>.
func (c *Context) PackedStruct(fields ...*Type) *Type {
	return c.internType(Type{kind: StructKind, fields: fields, packed: true})
}

// Func returns a function type.
func (c *Context) Func(result *Type, params []*Type, variadic bool) *Type {
	return c.internType(Type{kind: FuncKind, elem: result, fields: params, variadic: variadic})
}

// TargetType returns target("name", params..., ints...).
func (c *Context) TargetType(name string, params []*Type, ints []uint32) *Type {
	return c.internType(Type{kind: TargetKind, name: name, fields: params, ints: ints})
}

// NamedStruct returns the identified struct of that name, which is opaque until [Type.SetBody].
// Each call with an empty name makes a new type, which is numbered when it is printed.
func (c *Context) NamedStruct(name string) *Type {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.structsByName[name]
	if t != nil {
		return t
	}
	t = c.newType(Type{kind: StructKind, name: name, identified: true, opaque: true})
	if name != "" {
		if c.structsByName == nil {
			c.structsByName = map[string]*Type{}
		}
		c.structsByName[name] = t
	}
	return t
}

// SetBody gives an opaque struct its fields, which must not contain the struct itself.
func (t *Type) SetBody(fields []*Type, packed bool) {
	if !t.opaque {
		panic("ir: the type already has a body")
	}
	t.fields, t.packed, t.opaque = slices.Clone(fields), packed, false
}
