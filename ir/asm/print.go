package asm

import (
	"io"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/printer"
)

// Print writes a module as LLVM 22 does.
func Print(w io.Writer, m *ir.Module) error { return printer.New(m).WriteModule(w) }

// Printer gives the text of parts of a module. It remembers how it numbered values, so use one for
// many parts, from one goroutine, and take a new one after renaming values or editing globals.
//
// As in LLVM, !N and #N count only the module's globals and the function in hand, so they may differ
// from the numbers that [Print] gives.
type Printer struct{ text *printer.Printer }

// NewPrinter returns a printer for the parts of m. It does no work until it is asked for text.
func NewPrinter(m *ir.Module) *Printer { return &Printer{printer.New(m)} }

// Global returns the definition of a function, a variable or an alias, with a final newline.
func (p *Printer) Global(g ir.Global) string { return p.text.Global(g) }

// Function returns the declaration or definition of f, with a final newline.
func (p *Printer) Function(f *ir.Function) string { return p.text.Global(f) }

// Block returns a blank line, the label and the instructions, each ending in a newline.
func (p *Printer) Block(b *ir.Block) string { return p.text.Block(b) }

// Instr returns an instruction with its indent of two spaces and no final newline.
func (p *Printer) Instr(in *ir.Instr) string { return p.text.Instr(in) }

// Operand returns a value without its type: %x, @g, 7.
func (p *Printer) Operand(v ir.Value) string { return p.text.Operand(v) }

// TypedOperand returns a value after its type: i32 %x, label %exit.
func (p *Printer) TypedOperand(v ir.Value) string { return p.text.TypedOperand(v) }

// Value returns what LLVM shows for a value in a message: the definition of an instruction,
// a block or a global, and the typed operand of anything else.
func (p *Printer) Value(v ir.Value) string { return p.text.Value(v) }

// Type returns a type; for an identified struct, its name.
func (p *Printer) Type(t *ir.Type) string { return p.text.Type(t) }

// Attr returns an attribute as it is written on a function or a parameter.
func (p *Printer) Attr(a ir.Attr) string { return p.text.Attr(a) }

// Metadata returns the definition of a node, as in "!3 = !{!4}", and other metadata as an operand.
func (p *Printer) Metadata(md ir.Metadata) string { return p.text.Metadata(md) }

// MetadataOperand returns metadata as another node refers to it: !3, !"text", i32 1.
func (p *Printer) MetadataOperand(md ir.Metadata) string { return p.text.MetadataOperand(md) }

// TypeString returns a type's text without a module. A struct that has only a number is "%?".
func TypeString(t *ir.Type) string { return printer.New(nil).Type(t) }
