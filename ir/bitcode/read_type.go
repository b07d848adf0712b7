package bitcode

// The type table.

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/reading"
)

// maxTypeParts limits the text of a type. Literal types may share parts, and so double in length with each record.
const maxTypeParts = 1 << 24

// typeEntry is a type and its record, which still knows what a typed pointer points to.
type typeEntry struct {
	typ    *ir.Type
	record record
	name   string

	inProgress    bool
	height, parts int
}

// readTypes builds each type when it is first needed, since a struct may be used before it is defined.
func (r *reader) readTypes(block *bitstream.Block) {
	r.check(r.types == nil, "the module has two type tables")
	name, declared := "", uint64(0)
	for r.nextRecord(block) {
		switch r.Code {
		case typeCount:
			declared = r.next()
		case typeName:
			name = r.restAsText()
		default:
			entry := typeEntry{record: r.record}
			entry.record.Ops = slices.Clone(r.Ops)
			if r.Code == typeStruct || r.Code == typeOpaque || r.Code == typeTarget {
				entry.name, name = name, ""
			}
			r.types = append(r.types, entry)
		}
	}
	r.check(declared == uint64(len(r.types)), "the type table does not have as many types as it says")
	builder := typeBuilder{ctx: r.ctx, types: r.types, structNames: map[string]bool{}}
	for i := range r.types {
		builder.build(&r.types[i], 0)
	}
}

type typeBuilder struct {
	ctx         *ir.Context
	types       []typeEntry
	structNames map[string]bool
}

func (b *typeBuilder) build(e *typeEntry, depth int) {
	if e.typ != nil {
		return
	}
	e.record.check(!e.inProgress, "a type contains itself")
	reading.CheckNesting(depth, e.record.Offset)
	e.inProgress, e.parts = true, 1
	e.typ = b.typeOf(e, func() *ir.Type {
		id := e.record.next()
		e.record.check(id < uint64(len(b.types)), "a type refers to one that is not defined")
		part := &b.types[id]
		b.build(part, depth+1)
		e.height, e.parts = max(e.height, part.height+1), min(e.parts+part.parts, maxTypeParts)
		return part.typ
	})
	reading.CheckNesting(e.height, e.record.Offset)
	e.record.check(e.parts < maxTypeParts, "a type has more parts than the limit of 16,777,216")
	if e.typ.IsIdentified() {
		e.parts = 1 // It is written as its name.
	}
}

// typeOf decodes a record. It calls nextPart to take each operand that is a type.
func (b *typeBuilder) typeOf(e *typeEntry, nextPart func() *ir.Type) *ir.Type {
	c, r := b.ctx, &e.record
	switch r.Code {
	case typeInt:
		return reading.IntType(c, r.next(), r.Offset)
	case typeTypedPointer: // The pointee is not built here: a struct may point to itself.
		r.check(r.next() < uint64(len(b.types)), "a type refers to one that is not defined")
		return c.Ptr(r.addrSpace(r.optional()))
	case typePointer:
		return c.Ptr(r.addrSpace(r.next()))
	case typeArray:
		n, elem := r.next(), nextPart()
		r.check(reading.CanBeElement(elem), "invalid array element type")
		return c.Array(elem, n)
	case typeVector:
		n, elem := r.next(), nextPart()
		return reading.VectorType(elem, n, r.optional() != 0, r.Offset, r.Offset)
	case typeLiteralStruct, typeStruct, typeOpaque:
		return b.structOf(e, nextPart)
	case typeFunction:
		variadic, result := r.next() != 0, nextPart()
		reading.CheckResultType(result, r.Offset)
		return c.Func(result, restAsTypes(r, nextPart, reading.CanBeParam), variadic)
	case typeTarget:
		var params []*ir.Type
		var ints []uint32
		for range r.next() {
			params = append(params, nextPart())
		}
		for r.more() {
			ints = append(ints, uint32(r.upTo(math.MaxUint32, "parameter of a target type")))
		}
		return reading.TargetType(c, e.name, params, ints, r.Offset)
	}
	return simpleType(c, r)
}

func simpleType(c *ir.Context, r *record) *ir.Type {
	switch r.Code {
	case typeVoid:
		return c.Void()
	case typeLabel:
		return c.Label()
	case typeMetadata:
		return c.MetadataType()
	case typeToken:
		return c.Token()
	case typeAMX:
		return c.AMX()
	case typeMMX: // x86_mmx is gone since LLVM 20.
		return c.Vector(c.Int(64), 1)
	}
	format, ok := floatCodes.decode(r.Code)
	if !ok {
		r.failUnknown("types")
	}
	return c.Float(format)
}

func restAsTypes(r *record, nextPart func() *ir.Type, fits func(*ir.Type) bool) (types []*ir.Type) {
	for r.more() {
		types = append(types, nextPart())
		r.check(fits(types[len(types)-1]), "invalid type for a field or a parameter")
	}
	return types
}

func (b *typeBuilder) structOf(e *typeEntry, nextPart func() *ir.Type) *ir.Type {
	r := &e.record
	packed := r.next() != 0
	fields := restAsTypes(r, nextPart, reading.CanBeField)
	switch {
	case r.Code == typeLiteralStruct && packed:
		return b.ctx.PackedStruct(fields...)
	case r.Code == typeLiteralStruct:
		return b.ctx.Struct(fields...)
	}
	r.check(e.name == "" || !b.structNames[e.name], "two structs have one name")
	b.structNames[e.name] = true
	t := b.ctx.NamedStruct(e.name)
	if r.Code == typeStruct {
		t.SetBody(fields, packed)
	}
	return t
}

func (r *reader) nextTypeEntry() *typeEntry {
	id := r.next()
	if id >= uint64(len(r.types)) {
		r.fail("type %d is not defined", id)
	}
	return &r.types[id]
}

func (r *reader) nextType() *ir.Type { return r.nextTypeEntry().typ }

// nextValueType takes a type that an instruction can have.
func (r *reader) nextValueType() *ir.Type {
	t := r.nextType()
	r.check(reading.CanBeValue(t), "expected a first class type")
	return t
}

func (r *reader) nextSignature() *typeEntry {
	e := r.nextTypeEntry()
	r.check(e.typ.IsFunc(), "expected a function type")
	return e
}

// pointee returns what a parameter of a signature points to, or nil if it is no typed pointer.
func (r *reader) pointee(signature *typeEntry, param int) *ir.Type {
	const firstParam = 2
	if param >= len(signature.typ.Params()) {
		return nil
	}
	if pointer := &r.types[signature.record.Ops[firstParam+param]].record; pointer.Code == typeTypedPointer {
		return r.types[pointer.Ops[0]].typ
	}
	return nil
}
