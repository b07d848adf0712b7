// Package printer writes IR as text. It is apart from package asm so that the verifier, which the
// parser calls, can show instructions. Package asm documents the methods that it passes on.
package printer

import (
	"io"
	"strconv"

	"github.com/lithe/lithe/ir"
)

// Printer appends text to a buffer. The text of broken IR is readable, but may not parse.
type Printer struct {
	module *ir.Module
	buf    []byte
	out    io.Writer // set while the whole module is printed
	err    error

	numbering
	attrTexts map[*ir.AttrSet]string
}

// New returns a printer for m, which may be nil if only types are printed.
func New(m *ir.Module) *Printer { return &Printer{module: m} }

// flushSize keeps the buffer in the processor's cache, and has room for a run of lines.
const flushSize = 256 << 10

func (p *Printer) flushIfFull() {
	if p.out != nil && len(p.buf) >= flushSize {
		p.flush()
	}
}

func (p *Printer) flush() {
	if p.err == nil {
		_, p.err = p.out.Write(p.buf)
	}
	p.buf = p.buf[:0]
}

func (p *Printer) take() string {
	text := string(p.buf)
	p.buf = p.buf[:0]
	return text
}

// Global returns a global's definition.
func (p *Printer) Global(g ir.Global) string { p.global(g); return p.take() }

// Block returns a block's label and instructions.
func (p *Printer) Block(b *ir.Block) string { p.enter(b.Func()); p.block(b); return p.take() }

// Instr returns an instruction's line.
func (p *Printer) Instr(in *ir.Instr) string {
	if !p.allNodes && takesNode(in) {
		if p.withAllNodes == nil {
			p.withAllNodes = New(p.module)
			p.withAllNodes.allNodes = true
		}
		return p.withAllNodes.Instr(in)
	}
	p.enter(in.Func())
	p.instr(in)
	return p.take()
}

// Operand returns a value without its type.
func (p *Printer) Operand(v ir.Value) string { p.enterOwner(v); p.operand(v); return p.take() }

// TypedOperand returns a value after its type.
func (p *Printer) TypedOperand(v ir.Value) string { p.enterOwner(v); p.typed(v); return p.take() }

// Value returns a value's definition if it has one, and else its typed operand.
func (p *Printer) Value(v ir.Value) string {
	switch v := v.(type) {
	case *ir.Instr:
		return p.Instr(v)
	case *ir.Block:
		return p.Block(v)
	case *ir.Variable:
		p.variable(v)
		return p.take()
	case ir.Global:
		return p.Global(v)
	}
	return p.TypedOperand(v)
}

// Type returns a type.
func (p *Printer) Type(t *ir.Type) string { p.typ(t); return p.take() }

// Attr returns an attribute.
func (p *Printer) Attr(a ir.Attr) string { p.attr(a, false); return p.take() }

// Metadata returns a node's definition, or other metadata as an operand.
func (p *Printer) Metadata(md ir.Metadata) string {
	if n, ok := md.(*ir.MDNode); ok && n.Kind() != ir.DIExpression {
		p.nodeDefinition(n)
		return p.take()
	}
	return p.MetadataOperand(md)
}

// MetadataOperand returns metadata as an operand.
func (p *Printer) MetadataOperand(md ir.Metadata) string { p.metadata(md); return p.take() }

func (p *Printer) str(s string) { p.buf = append(p.buf, s...) }
func (p *Printer) char(c byte)  { p.buf = append(p.buf, c) }

func (p *Printer) int(n int64) {
	if n < 0 {
		p.char('-')
		n = -n
	}
	p.uint(uint64(n))
}

// uint writes the commonest numbers itself: strconv took a sixth of the time to print a module.
func (p *Printer) uint(n uint64) {
	switch {
	case n < 10:
		p.char('0' + byte(n))
	case n < 100:
		p.buf = append(p.buf, '0'+byte(n/10), '0'+byte(n%10))
	case n < 1000:
		p.buf = append(p.buf, '0'+byte(n/100), '0'+byte(n/10%10), '0'+byte(n%10))
	default:
		p.buf = strconv.AppendUint(p.buf, n, 10)
	}
}

func (p *Printer) strIf(cond bool, s string) {
	if cond {
		p.str(s)
	}
}

// comma goes before element i of a list.
func (p *Printer) comma(i int) {
	if i > 0 {
		p.buf = append(p.buf, ',', ' ')
	}
}

const hexDigits = "0123456789ABCDEF"

func (p *Printer) hex(n uint64, digits int) {
	for digits--; digits >= 0; digits-- {
		p.char(hexDigits[n>>(4*digits)&15])
	}
}

func (p *Printer) quoted(s string) {
	buf := append(p.buf, '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '\\':
			buf = append(buf, c, c)
		case c >= ' ' && c <= '~' && c != '"':
			buf = append(buf, c)
		default:
			buf = append(buf, '\\', hexDigits[c>>4], hexDigits[c&15])
		}
	}
	p.buf = append(buf, '"')
}

// quotedAfter writes a keyword and its string, unless the string is empty.
func (p *Printer) quotedAfter(keyword, s string) {
	if s != "" {
		p.str(keyword)
		p.quoted(s)
	}
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isNameByte(c byte) bool {
	return (c|0x20)-'a' < 26 || isDigit(c) || c == '.' || c == '_' || c == '-'
}

// name writes a name without its sigil.
func (p *Printer) name(s string) {
	for i := range len(s) {
		if !isNameByte(s[i]) {
			p.quoted(s)
			return
		}
	}
	if s == "" || isDigit(s[0]) {
		p.quoted(s)
	} else {
		p.str(s)
	}
}

// metadataName writes !name, which has escapes but no quotes.
func (p *Printer) metadataName(s string) {
	p.char('!')
	for i := range len(s) {
		if c := s[i]; (isNameByte(c) || c == '$') && (i > 0 || !isDigit(c)) {
			p.char(c)
		} else {
			p.char('\\')
			p.hex(uint64(c), 2)
		}
	}
}
