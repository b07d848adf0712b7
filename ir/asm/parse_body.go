package asm

// Function bodies: blocks, statements, local names and debug records.

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

// body is a function body that the first round skipped.
type body struct {
	fn         *ir.Function
	params     []ref
	start, end int
}

// bodyState is the parser's knowledge of the function that it is in.
type bodyState struct {
	fn           *ir.Function
	locals       scope[ir.Value]
	forward      []ref       // locals used before their definition
	undefined    int         // how many of those still have none
	placeholders []*ir.Instr // free to stand for another forward reference
	blockOrders  []int       // where the uselistorder_bb directives are
	records      []*ir.DebugRecord
	operands     []ir.Value
	blocks       []*ir.Block
	argAttrs     []*ir.AttrSet
}

func (p *parser) parseBody(b *body) {
	p.fn, p.forward = b.fn, p.forward[:0]
	p.locals.reset(b.end - b.start + len(b.params))
	for i, r := range b.params {
		if p.locals.get(r) != nil {
			failAt(r.pos, "redefinition of argument '%%%s'", r.name)
		}
		b.fn.Arg(i).SetName(r.valueName())
		p.locals.set(p.locals.number(r, "argument", "%"), b.fn.Arg(i))
	}
	p.adoptAddressedBlocks()
	p.seek(b.start + 1)
	check(p.kind != '}', p.pos, "function body requires at least one basic block")
	for p.kind != '}' && !p.is("uselistorder") {
		p.poll.Step()
		for block := p.parseBlockStart(); !p.parseStatement(block).IsTerminator(); {
			p.poll.Step()
		}
	}
	if p.undefined > 0 {
		r := p.forward[slices.IndexFunc(p.forward, func(r ref) bool { return isForward(p.locals.get(r)) })]
		failAt(r.pos, "use of undefined value '%%%s'", r.name)
	}
	for p.kind != '}' {
		p.parseUseOrder()
	}
	p.fn.TrustNames(false)
	p.fn = nil
}

// isForward reports whether v stands for something that has not been defined yet.
func isForward(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.Instr:
		return v.Op() == ir.OpInvalid
	case *ir.Block:
		return v.Erased()
	}
	return false
}

func (p *parser) addForward(r ref, v ir.Value) {
	p.locals.set(r, v)
	p.forward = append(p.forward, r)
	p.undefined++
}

func (p *parser) defineEntry(r ref, entry *ir.Block) {
	old := p.locals.get(r)
	check(!isForward(old), r.pos, "blockaddress may not be used with the entry block")
	if old != nil {
		failAt(r.pos, "redefinition of label '%%%s'", r.name)
	}
	entry.SetName(r.valueName())
	p.locals.set(r, entry)
}

// parseBlockStart reads the label, if there is one.
func (p *parser) parseBlockStart() *ir.Block {
	r := ref{pos: p.pos}
	if p.kind == tokLabel || p.kind == tokLabelID {
		r = p.ref()
	}
	r = p.locals.number(r, "label", "")
	if entry := p.fn.Entry(); entry.First() == nil {
		p.defineEntry(r, entry)
		return entry
	}
	block, ok := p.local(r, p.ctx.Label()).(*ir.Block)
	if !ok || !block.Erased() {
		failAt(r.pos, "redefinition of label '%%%s'", r.name)
	}
	block.MoveBefore(nil)
	p.undefined--
	return block
}

// parseStatement reads an instruction with its debug records, name and attachments.
func (p *parser) parseStatement(block *ir.Block) *ir.Instr {
	for p.records = p.records[:0]; p.kind == tokRecord; {
		p.records = append(p.records, p.parseRecord())
	}
	r, named := ref{pos: p.pos}, p.kind == tokLocal || p.kind == tokLocalID
	if named {
		r = p.ref()
		p.expect('=')
	}
	in := p.parseInstr()
	for more := p.kind == tokMDName && p.src[p.prevEnd-1] == ',' || p.eat(','); more; more = p.eat(',') {
		p.parseInstrAttachment(in)
	}
	in.MoveToEnd(block)
	p.notePosition(in, r.pos)
	for _, record := range p.records {
		in.AddDebugRecord(record)
	}
	if in.Type().IsVoid() {
		check(!named, r.pos, "instructions returning void cannot have a name")
	} else {
		p.defineInstr(p.locals.number(r, "instruction", "%"), in)
	}
	return in
}

// moreOperands consumes a comma, and reports whether what follows it is not an attachment.
func (p *parser) moreOperands() bool { return p.eat(',') && p.kind != tokMDName }

func (p *parser) defineInstr(r ref, in *ir.Instr) {
	if old := p.locals.get(r); old != nil {
		if !isForward(old) {
			failAt(r.pos, "multiple definition of local value named '%s'", r.name)
		}
		placeholder, ok := old.(*ir.Instr)
		if !ok || old.Type() != in.Type() {
			failAt(r.pos, "instruction forward referenced with type '%s'", TypeString(old.Type()))
		}
		placeholder.ReplaceAllUsesWith(in)
		p.placeholders = append(p.placeholders, placeholder)
		p.undefined--
	}
	p.locals.set(r, in)
	if !r.numbered {
		in.SetName(r.name)
	}
}

// local returns the value with that name, or something to stand for it until it is defined.
func (p *parser) local(r ref, t *ir.Type) ir.Value {
	v := p.locals.get(r)
	switch free := len(p.placeholders) - 1; {
	case v != nil:
		if v.Type() != t {
			failAt(r.pos, "'%%%s' defined with type '%s' but expected '%s'",
				r.name, TypeString(v.Type()), TypeString(t))
		}
		return v
	case t.Kind() == ir.LabelKind:
		v = p.fn.NewUnplacedBlock(r.valueName())
	case free >= 0:
		p.placeholders[free].MutateType(t)
		v, p.placeholders = p.placeholders[free], p.placeholders[:free]
	default:
		v = ir.NewInstr(ir.OpInvalid, t)
	}
	check(reading.IsFirstClass(t), r.pos, "invalid use of a non-first-class type")
	p.addForward(r, v)
	return v
}

func (p *parser) parseValue(t *ir.Type) ir.Value {
	if p.kind == tokLocal || p.kind == tokLocalID {
		return p.local(p.ref(), t)
	}
	return p.parseConstant(t)
}

func (p *parser) parseTypedValue() ir.Value { return p.parseValue(p.parseType()) }

// parseNextValue reads a comma, a type and a value.
func (p *parser) parseNextValue() ir.Value {
	p.expect(',')
	return p.parseTypedValue()
}

// parseArgument reads a value of a type that may be metadata.
func (p *parser) parseArgument(t *ir.Type) ir.Value {
	if t.Kind() == ir.MetadataKind {
		return p.ctx.MetadataValue(p.parseMetadata(true))
	}
	return p.parseValue(t)
}

func (p *parser) parseBlockName() *ir.Block {
	check(p.kind == tokLocal || p.kind == tokLocalID, p.pos, "expected a basic block")
	return p.local(p.ref(), p.ctx.Label()).(*ir.Block)
}

// parseLabel reads "label %name".
func (p *parser) parseLabel() *ir.Block {
	p.expectWord("label")
	return p.parseBlockName()
}

func (p *parser) parseRecord() *ir.DebugRecord {
	name, isDebug := strings.CutPrefix(p.text, "dbg_")
	kind, known := upgrade.RecordKind(name)
	check(isDebug && known, p.pos, "expected debug record type here")
	p.record, p.sawDebugInfo = p.pos, true
	p.next()
	p.expect('(')
	nextNode := func() *ir.MDNode { p.expect(','); return p.parseNode() }
	r := &ir.DebugRecord{Kind: kind}
	if kind == ir.RecordLabel {
		r.Variable = p.parseNode()
	} else {
		r.SetLocation(p.parseMetadata(true))
		r.Variable = nextNode()
		r.Expression = nextNode()
	}
	if kind == ir.RecordAssign {
		r.AssignID = nextNode()
		p.expect(',')
		r.SetAddress(p.parseMetadata(true))
		r.AddressExpression = nextNode()
	}
	r.Loc = nextNode()
	p.expect(')')
	return r
}
