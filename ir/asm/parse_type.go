package asm

// Types.

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/internal/reading"
)

// namedType is %name: an identified struct, or another name for any type.
type namedType struct {
	typ     *ir.Type
	ref     ref // its definition, or else its first use
	defined bool
}

func (p *parser) namedType(r ref) *namedType {
	named := p.types.get(r)
	if named == nil {
		if p.allTypesRead {
			failAt(r.pos, "use of undefined type '%%%s'", r.name)
		}
		named = &namedType{typ: p.ctx.NamedStruct(r.valueName()), ref: r}
		p.types.set(r, named)
		p.typeOrder = append(p.typeOrder, named)
	}
	return named
}

func (p *parser) parseTypeDefinition() {
	r := p.ref()
	p.expect('=')
	p.expectWord("type")
	old := p.types.get(r)
	check(old == nil || !old.defined, r.pos, "redefinition of type")
	start := p.pos
	opaque := p.eatWord("opaque")
	packed := !opaque && p.eat('<')
	if !opaque && p.kind != '{' {
		check(old == nil, r.pos, "forward references to non-struct type")
		p.seek(start)
		t := p.parseType()
		check(p.types.get(r) == nil, r.pos, "non-struct types may not be recursive")
		p.types.set(r, &namedType{t, r, true})
		return
	}
	named := p.namedType(r)
	if named.ref, named.defined = r, true; !opaque {
		named.typ.SetBody(p.parseFields(packed), packed)
	}
}

// checkTypes refuses named types that are undefined, contain themselves or nest too deeply.
func (p *parser) checkTypes() {
	const inProgress = -1
	heights := make(map[*ir.Type]int, len(p.typeOrder))
	var height func(t *ir.Type, r ref, depth int) int
	height = func(t *ir.Type, r ref, depth int) int {
		if !t.IsAggregate() && t.Kind() != ir.TargetKind {
			return 0
		}
		h := heights[t]
		if h == inProgress {
			failAt(r.pos, "identified structure type '%s' is recursive", r.name)
		}
		reading.CheckNesting(depth+h, r.pos)
		if h == 0 {
			heights[t] = inProgress
			if t.IsArray() {
				h = height(t.Elem(), r, depth+1)
			}
			for _, field := range t.Fields() {
				h = max(h, height(field, r, depth+1))
			}
			h++
			heights[t] = h
		}
		return h
	}
	for _, named := range p.typeOrder {
		if !named.defined {
			failAt(named.ref.pos, "use of undefined type '%%%s'", named.ref.name)
		}
		height(named.typ, named.ref, 0)
	}
	p.allTypesRead = true
}

// parseType reads any type but void.
func (p *parser) parseType() *ir.Type {
	pos := p.pos
	t := p.parseResultType()
	check(!t.IsVoid(), pos, "void type only allowed for function results")
	return t
}

func (p *parser) parseResultType() *ir.Type {
	var t *ir.Type
	switch {
	case p.kind == tokIntType:
		t = reading.IntType(p.ctx, p.num, p.pos)
		p.next()
	case p.kind == '<':
		t = p.parseAngledType()
	case p.eatWord("ptr"):
		t = p.ctx.Ptr(p.parseAddrSpace(0))
		check(p.kind != '*', p.pos, "ptr* is invalid - use ptr instead")
		if p.kind != '(' {
			return t
		}
	default:
		p.enter()
		t = p.parseOtherType()
		p.depth--
	}
	for {
		switch {
		case p.kind == '(':
			t = p.parseFuncType(t)
		case p.kind == '*', p.is("addrspace"):
			t = p.parseTypedPointer(t)
		default:
			return t
		}
	}
}

func (p *parser) parseTypedPointer(pointee *ir.Type) *ir.Type {
	switch pointee.Kind() {
	case ir.VoidKind:
		p.fail("pointers to void are invalid - use ptr instead")
	case ir.LabelKind, ir.MetadataKind, ir.TokenKind, ir.AMXKind:
		p.fail("pointer to this type is invalid")
	}
	t := p.ctx.Ptr(p.parseAddrSpace(0))
	p.expect('*')
	return t
}

func (p *parser) parseOtherType() *ir.Type {
	if format, ok := eatEnum(&p.lexer, apfloat.Half, apfloat.PPCDoubleDouble); ok {
		return p.ctx.Float(format)
	}
	switch {
	case p.kind == tokLocal, p.kind == tokLocalID:
		return p.namedType(p.ref()).typ
	case p.kind == '{':
		return p.ctx.Struct(p.parseFields(false)...)
	case p.eat('['):
		n, elem, pos := p.parseRepetition(']')
		check(reading.CanBeElement(elem), pos, "invalid array element type")
		return p.ctx.Array(elem, n)
	case p.eatWord("target"):
		return p.parseTargetType()
	case p.eatWord("void"):
		return p.ctx.Void()
	case p.eatWord("label"):
		return p.ctx.Label()
	case p.eatWord("metadata"):
		return p.ctx.MetadataType()
	case p.eatWord("token"):
		return p.ctx.Token()
	case p.eatWord("x86_amx"):
		return p.ctx.AMX()
	}
	panic(reading.Fault{Pos: p.pos, Message: "expected type"})
}

func (p *parser) parseRepetition(closer tokenKind) (n uint64, elem *ir.Type, elemPos int) {
	n = p.unsigned(64)
	p.expectWord("x")
	elemPos = p.pos
	elem = p.parseType()
	p.expect(closer)
	return n, elem, elemPos
}

// parseAngledType reads a vector or a packed struct.
func (p *parser) parseAngledType() (t *ir.Type) {
	start, text := p.pos, p.textUpTo('>')
	known := p.vectorTypes.entry(text, len(p.src))
	if text != "" && known.text == text {
		p.seek(start + len(text))
		return known.value
	}
	p.enter()
	if p.next(); p.kind == '{' {
		t = p.ctx.PackedStruct(p.parseFields(true)...)
	} else {
		t = p.parseVectorType()
	}
	if p.depth--; p.prevEnd == start+len(text) {
		known.text, known.value = text, t
	}
	return t
}

func (p *parser) parseVectorType() *ir.Type {
	scalable := p.eatWord("vscale")
	if scalable {
		p.expectWord("x")
	}
	pos := p.pos
	n, elem, elemPos := p.parseRepetition('>')
	return reading.VectorType(elem, n, scalable, pos, elemPos)
}

// popTypes takes the types above base off the stack. They are valid until the next type is read.
func (p *parser) popTypes(base int) []*ir.Type {
	types := p.typeStack[base:]
	p.typeStack = p.typeStack[:base]
	return types
}

func (p *parser) parseFields(packed bool) []*ir.Type {
	base := len(p.typeStack)
	p.expect('{')
	for i := 0; p.another(i, '}'); i++ {
		pos := p.pos
		field := p.parseType()
		check(reading.CanBeField(field), pos, "invalid element type for struct")
		p.typeStack = append(p.typeStack, field)
	}
	if packed {
		p.expect('>')
	}
	return p.popTypes(base)
}

func (p *parser) parseParamType() *ir.Type {
	pos := p.pos
	t := p.parseType()
	check(reading.CanBeParam(t) || t.IsOpaque() && !p.allTypesRead, pos, "invalid type for function argument")
	return t
}

func (p *parser) parseFuncType(result *ir.Type) *ir.Type {
	reading.CheckResultType(result, p.pos)
	p.enter()
	signature := p.parseParamList(result, func() {})
	p.depth--
	return signature
}

// parseParamList returns the function type for a list such as (i32, ptr, ...). parseRest reads what follows the type of
// each parameter.
func (p *parser) parseParamList(result *ir.Type, parseRest func()) *ir.Type {
	base, variadic := len(p.typeStack), false
	p.expect('(')
	for i := 0; !variadic && p.another(i, ')'); i++ {
		if variadic = p.eatWord("..."); variadic {
			p.expect(')')
			continue
		}
		param := p.parseParamType()
		p.typeStack = append(p.typeStack, param)
		parseRest()
	}
	return p.ctx.Func(result, p.popTypes(base), variadic)
}

func (p *parser) parseTargetType() *ir.Type {
	pos, base := p.pos, len(p.typeStack)
	p.expect('(')
	name := p.stringLiteral()
	var ints []uint32
	for p.another(1, ')') {
		if p.isInt() || ints != nil {
			ints = append(ints, uint32(p.unsigned(32)))
		} else {
			param := p.parseResultType()
			p.typeStack = append(p.typeStack, param)
		}
	}
	return reading.TargetType(p.ctx, name, p.popTypes(base), ints, pos)
}

// parseAddrSpace reads an optional addrspace(N).
func (p *parser) parseAddrSpace(otherwise int) int {
	if !p.eatWord("addrspace") {
		return otherwise
	}
	p.expect('(')
	space := 0
	switch {
	case p.kind != tokString:
		space = int(p.unsigned(24))
	case p.text == "A":
		space = p.layout.AllocaAddrSpace()
	case p.text == "G":
		space = p.layout.GlobalAddrSpace()
	case p.text == "P":
		space = p.layout.ProgramAddrSpace()
	default:
		p.fail("invalid symbolic addrspace %q", p.text)
	}
	p.eat(tokString)
	p.expect(')')
	return space
}
