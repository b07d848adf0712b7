package printer

import (
	"io"
	"strings"

	"github.com/lithe/lithe/ir"
)

// WriteModule writes the whole module. The printer must be new.
func (p *Printer) WriteModule(w io.Writer) error {
	p.out, p.buf = w, make([]byte, 0, 4096)
	p.header()
	p.structDefinitions()
	p.comdats()
	p.walk()
	previous := section(-1)
	for _, g := range globalsInTextOrder(p.module) {
		current := sectionOf(g)
		p.strIf(current != previous || current == functions, "\n")
		previous = current
		p.global(g)
		p.flushIfFull()
	}
	p.attrGroups()
	p.namedMetadata()
	p.strIf(len(p.nodes) > 0, "\n")
	for i := 0; i < len(p.nodes); i++ {
		p.nodeDefinition(p.nodes[i])
		p.char('\n')
		p.flushIfFull()
	}
	p.flush()
	return p.err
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
		{"source_filename = ", h.SourceFile}, {"target datalayout = ", p.module.Layout().String()}, {"target triple = ", h.Triple},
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

func (p *Printer) structDefinitions() {
	structs := p.findStructs()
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
