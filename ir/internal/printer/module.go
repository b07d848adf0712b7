package printer

import (
	"io"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/shares"
)

// runLines is about how many lines one goroutine prints at a time.
const runLines = 1500

// WriteModule writes the whole module. The printer must be new.
//
// It first gives everything its number. After that the text of one function or node does not depend on the others,
// and they are printed on all processors.
func (p *Printer) WriteModule(w io.Writer) error {
	structs := p.numberModule()
	p.out = w
	p.header()
	p.structDefinitions(structs)
	p.comdats()
	writeAll(p, paragraphs(p.module), paragraph.lines, (*Printer).paragraph)
	p.attrGroups()
	p.namedMetadata()
	p.strIf(len(p.nodes) > 0, "\n")
	writeAll(p, p.nodes, func(*ir.MDNode) int { return 1 }, (*Printer).nodeLine)
	p.flush()
	return p.err
}

// writeAll writes each item. Every goroutine has a printer of its own, which shares p's numbers.
func writeAll[T any](p *Printer, items []T, lines func(T) int, write func(*Printer, T)) {
	total := 0
	for i := 0; i < len(items) && total <= runLines; i++ {
		total += lines(items[i])
	}
	if total <= runLines {
		for _, item := range items {
			write(p, item)
		}
		return
	}
	if p.flush(); p.err != nil {
		return
	}
	p.err = shares.Write(p.out, items, lines, runLines, func() shares.RunWriter[T] {
		worker := &Printer{module: p.module, numbering: numbering{moduleNumbers: p.moduleNumbers}}
		return func(w io.Writer, run []T) {
			worker.out = w
			for i := 0; i < len(run) && worker.err == nil; i++ {
				write(worker, run[i])
			}
			worker.flush()
		}
	})
}

// paragraph is a global, and whether a blank line goes before it.
type paragraph struct {
	global   ir.Global
	setApart bool
}

func paragraphs(m *ir.Module) []paragraph {
	globals := globalsInTextOrder(m)
	all := make([]paragraph, len(globals))
	for i, g := range globals {
		all[i] = paragraph{g, i == 0 || sectionOf(g) == functions || sectionOf(g) != sectionOf(globals[i-1])}
	}
	return all
}

func (each paragraph) lines() int {
	if f, ok := each.global.(*ir.Function); ok {
		return functionLines(f)
	}
	return 1
}

func functionLines(f *ir.Function) int {
	const frame = 3 // the comment, the header and the closing brace
	return frame + f.NumInstrs()
}

func (p *Printer) paragraph(each paragraph) {
	p.strIf(each.setApart, "\n")
	p.global(each.global)
	p.flushIfFull()
}

func (p *Printer) nodeLine(n *ir.MDNode) {
	p.nodeDefinition(n)
	p.char('\n')
	p.flushIfFull()
}

// section is a run of globals that a blank line sets apart.
type section int

const (
	variables section = iota
	aliases
	ifuncs
	functions
)

func sectionOf(g ir.Global) section {
	switch g := g.(type) {
	case *ir.Variable:
		return variables
	case *ir.Alias:
		if g.IsIFunc() {
			return ifuncs
		}
		return aliases
	}
	return functions
}

func (p *Printer) header() {
	h := p.module.Header()
	if h.ID != "" && !strings.Contains(h.ID, "\n") {
		p.str("; ModuleID = '" + h.ID + "'\n")
	}
	for _, line := range [...][2]string{
		{"source_filename = ", h.SourceFile},
		{"target datalayout = ", p.module.Layout().String()},
		{"target triple = ", h.Triple},
	} {
		p.quotedAfter(line[0], line[1])
		p.strIf(line[1] != "", "\n")
	}
	p.strIf(h.Asm != "", "\n")
	for line := range strings.Lines(h.Asm) {
		p.str("module asm ")
		p.quoted(strings.TrimSuffix(line, "\n"))
		p.char('\n')
	}
}

func (p *Printer) structDefinitions(structs []*ir.Type) {
	p.strIf(len(structs) > 0, "\n")
	for _, named := range [...]bool{false, true} {
		for _, t := range structs {
			if named == (t.Name() != "") {
				p.structName(t)
				p.str(" = type ")
				p.structBody(t)
				p.char('\n')
			}
		}
	}
}

func (p *Printer) comdats() {
	kinds := [...]string{
		ir.ComdatAny: "any", ir.ComdatExactMatch: "exactmatch", ir.ComdatLargest: "largest",
		ir.ComdatNoDeduplicate: "nodeduplicate", ir.ComdatSameSize: "samesize",
	}
	seen := map[*ir.Comdat]bool{}
	define := func(c *ir.Comdat) {
		if c != nil && !seen[c] {
			seen[c] = true
			p.str("\n$")
			p.name(c.Name)
			p.str(" = comdat ")
			p.str(kinds[c.Kind])
			p.char('\n')
		}
	}
	for _, f := range p.module.Functions() {
		define(f.Props().Comdat)
	}
	for _, v := range p.module.Variables() {
		define(v.Props().Comdat)
	}
}

func (p *Printer) attrGroups() {
	p.strIf(len(p.groups) > 0, "\n")
	for i, set := range p.groups {
		p.str("attributes #")
		p.int(int64(i))
		p.str(" = {")
		for _, a := range set.All() {
			p.char(' ')
			p.attr(a, true)
		}
		p.str(" }\n")
	}
}

func (p *Printer) namedMetadata() {
	p.strIf(len(p.module.NamedMetadata()) > 0, "\n")
	for _, named := range p.module.NamedMetadata() {
		p.metadataName(named.Name)
		p.str(" = !{")
		for i, n := range named.Nodes {
			p.comma(i)
			p.nodeRef(n)
		}
		p.str("}\n")
	}
}
