// Package fingerprint describes parts of a module in text that can be compared with that from another module.
// The printer's text will not do by itself: it gives metadata, attribute groups and structs by number or by name.
package fingerprint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
)

func unnamed(m *ir.Module) []ir.Global {
	return slices.DeleteFunc(slices.Clone(m.Globals()), func(g ir.Global) bool { return g.Name() != "" })
}

// Name returns the name of a global with its sigil, or its number.
func Name(g ir.Global) string {
	if g.Name() == "" {
		return fmt.Sprintf("@#%d", slices.Index(unnamed(g.Sym().Module()), g))
	}
	return "@" + g.Name()
}

// Counterpart returns the global of a module that has the name or the number of g, or nil.
func Counterpart(g ir.Global, m *ir.Module) ir.Global {
	own := g.Sym().Module()
	switch {
	case own == m:
		return g
	case g.Name() != "":
		return m.Lookup(g.Name())
	}
	if others, n := unnamed(m), slices.Index(unnamed(own), g); n < len(others) {
		return others[n]
	}
	return nil
}

// writer spells out each type, node and global the first time that it meets it.
type writer struct {
	strings.Builder
	printer *asm.Printer
	numbers map[any]int
}

func newWriter(m *ir.Module) *writer {
	return &writer{printer: asm.NewPrinter(m), numbers: map[any]int{}}
}

func (w *writer) print(parts ...any) { _, _ = fmt.Fprintln(w, parts...) } // A Builder does not fail.

// isNew writes the number of a thing, and reports whether it has just got it.
func (w *writer) isNew(thing any) bool {
	_, isKnown := w.numbers[thing]
	if !isKnown {
		w.numbers[thing] = len(w.numbers)
	}
	w.print(w.numbers[thing])
	return !isKnown
}

func (w *writer) typ(t *ir.Type) {
	if t == nil || !w.isNew(t) {
		return
	}
	switch w.print(w.printer.Type(t)); {
	case t.IsStruct():
		w.print(t.IsPacked(), t.IsOpaque(), len(t.Fields()))
		for _, field := range t.Fields() {
			w.typ(field)
		}
	case t.IsArray():
		w.typ(t.Elem())
	case t.IsFunc():
		w.typ(t.Result())
		for _, param := range t.Params() {
			w.typ(param)
		}
	}
}

func (w *writer) metadata(md ir.Metadata) {
	node, isNode := md.(*ir.MDNode)
	switch {
	case md == nil:
		w.print("null")
	case !isNode:
		w.print(w.printer.MetadataOperand(md))
	case node.Kind() == ir.MDTuple && w.isNew(node): // The other kinds are debug information.
		w.print(node.IsDistinct(), node.NumOperands())
		for _, operand := range node.Operands() {
			w.metadata(operand)
		}
	}
}

func (w *writer) attributes(list *ir.AttrList) {
	for slot := ir.FnSlot; slot < list.End(); slot++ {
		for _, a := range list.At(slot).All() {
			w.print(slot, w.printer.Attr(a))
			w.typ(a.Type)
		}
	}
}

func (w *writer) constant(c ir.Constant) {
	if c == nil || !w.isNew(c) {
		return
	}
	w.typ(c.Type())
	switch c := c.(type) {
	case *ir.Function:
		w.print(Name(c), c.IsDeclaration(), c.Linkage(), c.CallConv(), c.Props().UnnamedAddr, c.Props().Align)
		w.typ(c.Signature())
		w.attributes(c.Attrs())
		w.entry(c)
	case *ir.Variable:
		w.print(w.printer.Global(c))
		w.typ(c.ValueType())
		w.constant(c.Init())
	case *ir.Alias:
		w.print(w.printer.Global(c))
		w.constant(c.Target())
	case *ir.ConstExpr:
		w.typ(c.Expr().SourceType)
	}
	if g, ok := c.(ir.Global); ok {
		w.print(g.Sym().IsInterposable())
		for _, a := range g.Sym().Attachments() {
			w.print(a.Kind)
			w.metadata(a.Node)
		}
	}
	for _, part := range ir.Parts(c) {
		w.constant(part)
	}
}

func (w *writer) instr(in *ir.Instr) {
	w.typ(in.Type())
	switch {
	case in.IsCall():
		w.attributes(in.Attrs())
	case in.Is(ir.OpGEP):
		w.typ(in.SourceType())
	case in.Is(ir.OpAlloca):
		w.typ(in.AllocatedType())
	}
	for _, operand := range in.Operands {
		switch operand := operand.(type) {
		case ir.Constant:
			w.constant(operand)
		case *ir.MetadataValue:
			w.metadata(operand.Metadata())
		}
	}
	for _, a := range in.Attachments() {
		w.metadata(a.Node)
	}
}

// Function describes a body and all that it mentions, but for the bodies of other functions.
func Function(f *ir.Function) string {
	w := newWriter(f.Module())
	w.print(f.Layout(), f.Module().Triple(), f.Module().Header().Asm, w.printer.Function(f))
	w.constant(f)
	w.constant(f.Extras().Personality)
	for in := range f.Instrs {
		w.instr(in)
	}
	return w.String()
}

// Initializer describes the value that a variable starts with, and the globals that it points to.
func Initializer(g ir.Global) string {
	w := newWriter(g.Sym().Module())
	if v, ok := g.(*ir.Variable); ok && v.Init() != nil {
		w.print(w.printer.TypedOperand(v.Init()))
		w.constant(v.Init())
	}
	return w.String()
}

// Entry describes the data that lies before a function, and the code that runs before its body.
func Entry(f *ir.Function) string {
	w := newWriter(f.Module())
	w.entry(f)
	return w.String()
}

func (w *writer) entry(f *ir.Function) {
	for _, c := range []ir.Constant{f.Extras().Prefix, f.Extras().Prologue} {
		if w.print(c != nil); c != nil {
			w.print(w.printer.TypedOperand(c))
			w.constant(c)
		}
	}
}

// Attributes describes the attributes of a function.
func Attributes(m *ir.Module, list *ir.AttrList) string {
	w := newWriter(m)
	w.attributes(list)
	return w.String()
}

// Metadata describes a node.
func Metadata(m *ir.Module, node *ir.MDNode) string {
	w := newWriter(m)
	w.metadata(node)
	return w.String()
}
