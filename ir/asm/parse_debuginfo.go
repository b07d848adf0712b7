package asm

// Specialized metadata nodes, whose fields package mdschema lists.

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/mdschema"
	"github.com/lithe/lithe/ir/internal/reading"
)

// specialized is a node whose fields are being read. Its operands are on the stack, from base on.
type specialized struct {
	kind      ir.MDKind
	pos, base int
	distinct  bool
	seen      uint64 // a bit for each field
	oldFlags  uint64 // a subprogram's spFlags, from the fields of older text
}

func (s *specialized) has(field string) bool { return s.seen>>s.kind.Field(field)&1 != 0 }

// parseSpecialized pushes the operands of !Kind(...).
func (p *parser) parseSpecialized(distinct bool) ir.MDKind {
	kind, ok := ir.LookupMDKind(p.text)
	check(ok, p.pos, "expected metadata type")
	check(kind != ir.DIArgList, p.pos, "!DIArgList cannot appear outside of a function")
	s := specialized{kind: kind, pos: p.pos, base: len(p.mdStack), distinct: distinct, oldFlags: mdschema.SPDefinition}
	p.next()
	p.expect('(')
	if kind == ir.DIExpression {
		p.parseExpressionElements()
		return kind
	}
	fields := mdschema.Nodes[kind].Fields
	p.mdStack = append(p.mdStack, make([]ir.Metadata, len(fields))...)
	for i, index := 0, -1; p.another(i, ')'); i++ {
		check(p.kind == tokLabel, p.pos, "expected field label here")
		for index++; index < len(fields) && fields[index].Name != p.text; { // They usually come in order.
			index++
		}
		if index >= len(fields) {
			if index = kind.Field(p.text); index < 0 {
				p.parseOldField(&s)
				continue
			}
		}
		if s.seen>>index&1 != 0 {
			p.fail("field '%s' cannot be specified more than once", p.text)
		}
		s.seen |= 1 << index
		p.next()
		operand := p.parseField(&fields[index])
		p.mdStack[s.base+index] = operand
	}
	for i := range fields {
		if field := &fields[i]; s.seen>>i&1 == 0 && field.Required {
			failAt(p.prevEnd-1, "missing required field '%s'", field.Name)
		} else if s.seen>>i&1 == 0 && field.Always {
			p.mdStack[s.base+i] = p.numbers.Field(p.ctx, field, field.Default)
		}
	}
	p.completeSpecialized(&s)
	return kind
}

func (p *parser) parseExpressionElements() {
	for i := 0; p.another(i, ')'); i++ {
		names := mdschema.Operations
		if p.kind == tokWord && len(p.text) > 3 && p.text[3] == 'A' {
			names = mdschema.Encoding.Enum()
		}
		p.mdStack = append(p.mdStack, p.mdInt(p.parseEnum(names, 64)))
	}
}

func (p *parser) parseEnum(names mdschema.Enum, width int) uint64 {
	if p.kind != tokWord {
		return p.unsigned(width)
	}
	n, ok := names.Value(p.text)
	if !ok {
		p.fail("'%s' is not a valid value here", p.text)
	}
	p.next()
	return n
}

func (p *parser) parseBool() uint64 {
	n := p.eatOneOf("false", "true")
	check(n != 0, p.pos, "expected 'true' or 'false'")
	return uint64(n - 1)
}

func (p *parser) parseField(field *mdschema.Field) ir.Metadata {
	switch field.Type {
	case mdschema.Ref:
		if field.NonNull && p.is("null") {
			p.fail("'%s' cannot be null", field.Name)
		}
		return p.parseOperandOrNull()
	case mdschema.String:
		if text := p.stringLiteral(); text != "" || field.KeepsEmpty {
			return p.ctx.MDString(text)
		}
		return nil
	case mdschema.List:
		base := len(p.mdStack)
		p.parseTupleOperands()
		operands := p.mdStack[base:]
		if p.mdStack = p.mdStack[:base]; len(operands) == 0 {
			return nil
		}
		return p.inlineNode(ir.MDTuple, operands...)
	case mdschema.Size, mdschema.Bound, mdschema.ExprBound:
		return p.parseNumberOrMetadata(field)
	case mdschema.BigInt:
		check(p.isInt(), p.pos, "expected integer")
		n := p.bigInt()
		p.next()
		return ir.MDValueOf(p.ctx.ConstInt(apint.FromBig(max(64, n.BitLen()+1), n)))
	}
	return p.numbers.Field(p.ctx, field, p.parseNumberField(field))
}

func (p *parser) parseNumberField(field *mdschema.Field) uint64 {
	pos, names := p.pos, field.Type.Enum()
	switch field.Type {
	case mdschema.Uint:
		return p.unsigned(int(field.Bits))
	case mdschema.Int:
		return uint64(p.signed(32))
	case mdschema.Bool:
		return p.parseBool()
	case mdschema.DIFlags, mdschema.SPFlags:
		flags := p.parseEnum(names, 32)
		for p.eat('|') {
			flags |= p.parseEnum(names, 32)
		}
		return flags
	case mdschema.Tag, mdschema.Language, mdschema.LanguageName:
		return p.parseEnum(names, 16)
	case mdschema.Encoding, mdschema.Convention, mdschema.Macinfo:
		return p.parseEnum(names, 8)
	}
	n := p.parseEnum(names, 32)
	check(names.Name(n) != "", pos, "the value is out of range for this field")
	return n
}

// parseNumberOrMetadata reads a size or a bound.
func (p *parser) parseNumberOrMetadata(field *mdschema.Field) ir.Metadata {
	pos, isCount := p.pos, field.Name == "count" && field.Type == mdschema.Bound
	switch {
	case !p.isInt() && field.Type == mdschema.ExprBound:
		return p.parseOperandOrNull()
	case !p.isInt():
		check(!isCount || !p.is("null"), pos, "'count' cannot be null")
		return p.numbers.SizeOrBound(p.ctx, field, p.parseOperandOrNull())
	case field.Type == mdschema.Size:
		return p.numbers.Field(p.ctx, field, p.unsigned(64))
	}
	n := p.signed(64)
	check(!isCount || n >= -1, pos, "value for 'count' too small, limit is -1")
	if field.Type == mdschema.ExprBound {
		return p.ctx.Node(ir.DIExpression, p.mdInt(mdschema.OpConsts), p.mdInt(uint64(n)))
	}
	return p.mdInt(uint64(n))
}

// parseOldField reads a field that is accepted and never printed.
func (p *parser) parseOldField(s *specialized) {
	name, pos := p.text, p.pos
	p.next()
	flag := slices.Index([]string{"isLocal", "isDefinition", "isOptimized"}, name)
	switch {
	case s.kind == ir.DISubprogram && flag >= 0:
		bit := uint64(mdschema.SPLocalToUnit) << flag
		s.oldFlags = s.oldFlags&^bit | bit*p.parseBool()
	case s.kind == ir.DISubprogram && name == "virtuality":
		s.oldFlags |= p.parseNumberField(&mdschema.Field{Type: mdschema.Virtuality})
	case s.kind == ir.DIMacroFile && name == "type":
		p.parseEnum(mdschema.Macinfo.Enum(), 8)
	default:
		failAt(pos, "invalid field '%s'", name)
	}
}

// completeSpecialized applies the rules that concern several fields of a node.
func (p *parser) completeSpecialized(s *specialized) {
	operand := func(field string) *ir.Metadata { return &p.mdStack[s.base+s.kind.Field(field)] }
	keep := func(field string, printed bool, zero ir.Metadata) {
		if md := operand(field); !printed {
			*md = nil
		} else if *md == nil {
			*md = zero
		}
	}
	switch s.kind {
	case ir.DIAssignID:
		check(s.distinct, s.pos, "missing 'distinct', required for !DIAssignID()")
	case ir.DICompileUnit:
		check(s.distinct, s.pos, "missing 'distinct', required for !DICompileUnit")
		check(s.has("language") != s.has("sourceLanguageName"), s.pos,
			"exactly one of 'language' and 'sourceLanguageName' is required for !DICompileUnit")
		check(s.has("sourceLanguageName") || !s.has("sourceLanguageVersion"), s.pos,
			"'sourceLanguageVersion' requires an associated 'sourceLanguageName'")
		keep("language", s.has("language"), p.mdInt(0))
		keep("sourceLanguageName", s.has("sourceLanguageName"), p.mdInt(0))
	case ir.DIFile:
		check(s.has("checksumkind") == s.has("checksum"), s.pos,
			"'checksumkind' and 'checksum' must be provided together")
	case ir.DISubprogram:
		if !s.has("spFlags") && s.oldFlags != 0 {
			*operand("spFlags") = p.mdInt(s.oldFlags)
		}
		flags := reading.NumberOf(*operand("spFlags"))
		check(s.distinct || flags&mdschema.SPDefinition == 0, s.pos,
			"missing 'distinct', required for !DISubprogram that is a Definition")
		if flags&mdschema.SPVirtuality != 0 {
			keep("virtualIndex", true, p.mdInt(0))
		}
	case ir.DIEnumerator:
		negative := (*operand("value")).(*ir.MDValue).Value().(*ir.ConstInt).Value().IsNegative()
		check(!negative || *operand("isUnsigned") == nil, s.pos, "unsigned enumerator with negative value")
	case ir.DIGlobalVariable:
		check(!s.has("name") || *operand("name") != nil, s.pos, "'name' cannot be empty")
	case ir.DIFixedPointType:
		isRational, zero := reading.NumberOf(*operand("kind")) == mdschema.Rational, ir.MDValueOf(p.ctx.I64(0))
		keep("factor", !isRational, nil)
		keep("numerator", isRational, zero)
		keep("denominator", isRational, zero)
	case ir.DIDerivedType:
		if s.seen>>s.kind.Field("ptrAuthKey") != 0 {
			signed := *operand("ptrAuthKey") != nil
			keep("ptrAuthExtraDiscriminator", signed, nil)
			for _, field := range [...]string{
				"ptrAuthIsAddressDiscriminated", "ptrAuthIsaPointer", "ptrAuthAuthenticatesNullValues",
			} {
				keep(field, signed, p.mdInt(0))
			}
		}
	}
}
