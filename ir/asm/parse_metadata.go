package asm

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

// metadataState is the parser's knowledge of metadata nodes.
//
// While the numbered nodes are read, each is a draft that others can point at before it is defined.
// Then they are uniqued together, and later text gets only finished nodes.
type metadataState struct {
	nodes      scope[*ir.MDNode]
	drafting   bool
	odrTypes   reading.ODRTypes // nil if types are not merged
	namedIndex map[string]int
}

func (p *parser) skipNode() {
	if p.eat(tokMDID) {
		return
	}
	check(p.eat('!') && p.kind == '{' || p.eat(tokMDName) && p.kind == '(', p.pos, "expected metadata node")
	p.skipBracketed()
}

func (p *parser) skipGlobalAttachment(g ir.Global) {
	p.later(func() { g.Sym().AddMetadata(p.parseAttachment()) })
	p.next()
	p.skipNode()
}

func (p *parser) skipNamedMetadata() {
	name := p.text
	p.next()
	p.expect('=')
	p.expect('!')
	check(p.kind == '{', p.pos, "expected '{'")
	p.later(func() { p.parseNamedMetadata(name) })
	p.skipBracketed()
}

func (p *parser) parseNamedMetadata(name string) {
	all := p.module.NamedMetadata()
	index, known := p.namedIndex[name]
	if !known {
		if p.namedIndex == nil {
			p.namedIndex = map[string]int{}
		}
		index, all = len(all), append(all, ir.NamedMetadata{Name: name})
		p.namedIndex[name] = index
	}
	p.next()
	for i := 0; p.another(i, '}'); i++ {
		isExpression := p.kind == tokMDName && p.text == "DIExpression"
		check(p.kind == tokMDID || isExpression, p.pos, "expected a numbered metadata node")
		all[index].Nodes = append(all[index].Nodes, p.parseNode())
	}
	p.sawDebugInfo = p.sawDebugInfo || upgrade.IsDebugName(name)
	p.module.SetNamedMetadata(all)
}

// parseNode reads !1, !{...} or !Kind(...).
func (p *parser) parseNode() *ir.MDNode {
	if p.kind != tokMDID {
		var draft *ir.MDNode
		if p.drafting {
			draft = p.newDraft()
		}
		return p.parseNodeBody(draft, false)
	}
	r := p.ref()
	n := p.nodes.get(r)
	if n == nil {
		failAt(r.pos, "use of undefined metadata '!%s'", r.name)
	}
	return n
}

// parseNodeBody defines the draft or, if that is nil, returns a uniqued node.
func (p *parser) parseNodeBody(draft *ir.MDNode, distinct bool) *ir.MDNode {
	p.enter()
	base, kind := len(p.mdStack), ir.MDTuple
	if p.kind == tokMDName {
		kind, p.sawDebugInfo = p.parseSpecialized(distinct), true
	} else {
		check(p.eat('!'), p.pos, "expected metadata node")
		p.parseTupleOperands()
	}
	p.depth--
	operands := p.mdStack[base:]
	p.mdStack = p.mdStack[:base]
	if kind == ir.DICompositeType && p.fn == nil && p.odrTypes != nil && reading.Identifier(operands) != nil {
		if draft != nil { // Which definition counts depends on those before it, which another goroutine may have.
			p.identified = append(p.identified, identifiedType{draft, distinct, slices.Clone(operands)})
			return draft
		}
		if n := p.odrTypes.Define(p.ctx, nil, operands); n != nil {
			return n
		}
	}
	return p.makeNode(draft, kind, distinct, operands)
}

func (p *parser) makeNode(draft *ir.MDNode, kind ir.MDKind, distinct bool, operands []ir.Metadata) *ir.MDNode {
	switch {
	case draft != nil:
		draft.Define(kind, distinct, operands)
		return draft
	case distinct:
		return p.ctx.DistinctNode(kind, operands...)
	}
	return p.ctx.Node(kind, operands...)
}

// inlineNode makes a node that has no text of its own.
func (p *parser) inlineNode(kind ir.MDKind, operands ...ir.Metadata) *ir.MDNode {
	if p.drafting {
		return p.makeNode(p.newDraft(), kind, false, operands)
	}
	return p.ctx.Node(kind, operands...)
}

// parseTupleOperands pushes the operands of {...}.
func (p *parser) parseTupleOperands() {
	p.expect('{')
	for i := 0; p.another(i, '}'); i++ {
		operand := p.parseOperandOrNull()
		p.mdStack = append(p.mdStack, operand)
	}
}

func (p *parser) parseOperandOrNull() ir.Metadata {
	if p.eatWord("null") {
		return nil
	}
	return p.parseMetadata(false)
}

// parseMetadata reads a node, a string or a typed value. Only an argument may mention a function's values.
func (p *parser) parseMetadata(isArgument bool) ir.Metadata {
	switch p.kind {
	case tokMDName:
		if p.text != "DIArgList" {
			return p.parseNode()
		}
		check(isArgument, p.pos, "!DIArgList cannot appear outside of a function")
		return p.parseArgList()
	case tokMDID:
		return p.parseNode()
	case '!':
		pos := p.pos
		if p.next(); p.kind == tokString {
			return p.ctx.MDString(p.stringLiteral())
		}
		p.seek(pos)
		return p.parseNode()
	}
	return ir.MDValueOf(p.parseWrappedValue(isArgument))
}

func (p *parser) parseWrappedValue(mayBeLocal bool) ir.Value {
	pos := p.pos
	t := p.parseType()
	check(t.Kind() != ir.MetadataKind, pos, "invalid metadata-value-metadata roundtrip")
	if mayBeLocal {
		return p.parseValue(t)
	}
	return p.parseConstant(t)
}

func (p *parser) parseArgList() ir.Metadata {
	var values []ir.Value
	p.next()
	p.expect('(')
	for i := 0; p.another(i, ')'); i++ {
		values = append(values, p.parseWrappedValue(true))
	}
	return p.ctx.MDArgList(values...)
}

// parseAttachment reads "!kind !node".
func (p *parser) parseAttachment() (ir.AttachmentKind, *ir.MDNode) {
	kind := p.ctx.AttachmentKind(p.take(tokMDName, "metadata after comma"))
	p.sawDebugInfo = p.sawDebugInfo || kind == ir.MDDbg
	return kind, p.parseNode()
}

func (p *parser) parseInstrAttachment(in *ir.Instr) {
	name := p.take(tokMDName, "metadata after comma")
	node, kind := p.parseNode(), ir.MDDbg
	for kind <= ir.MDImplicitRef && p.ctx.AttachmentName(kind) != name {
		kind++
	}
	switch {
	case kind > ir.MDImplicitRef:
		p.customAttachments = append(p.customAttachments, customAttachment{in, name, node})
	case kind == ir.MDTBAA:
		in.SetMetadata(kind, upgrade.TBAATag(p.ctx, node))
	default:
		in.SetMetadata(kind, node)
		p.sawDebugInfo = p.sawDebugInfo || kind == ir.MDDbg
	}
}

func (p *parser) mdInt(n uint64) *ir.MDInt { return p.numbers.Int(p.ctx, n) }
