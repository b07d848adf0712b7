package printers

import (
	"fmt"
	"html"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer/pass"
)

const divergentColour = "#c62828"

// DotCFG returns the dot-cfg pass, which writes each function's blocks for Graphviz to .NAME.dot, with divergence in
// red.
func DotCFG(p *pass.Params) pass.Function {
	dir := p.Options.Dir
	return func(f *ir.Function, run *pass.Run) {
		g := &drawing{u: uniformity.Of(f), cycles: cycles.Of(f), names: asm.NewPrinter(f.Module())}
		g.function(f)
		file := "." + url.QueryEscape(strings.TrimPrefix(g.names.Operand(f), "@")) + ".dot"
		run.Printf("Writing '%s'...\n", file)
		if err := atomicfile.Write(filepath.Join(dir, file), []byte(g.String())); err != nil {
			run.Fail("%v", err)
		}
	}
}

type drawing struct {
	strings.Builder
	u      *uniformity.Info
	cycles *cycles.Info
	names  *asm.Printer
}

func (g *drawing) printf(format string, args ...any) { _, _ = fmt.Fprintf(g, format, args...) }

// label escapes IR for an HTML label, in which Graphviz still reads backslashes.
func label(text string) string { return strings.ReplaceAll(html.EscapeString(text), `\`, `\\`) }

func (g *drawing) function(f *ir.Function) {
	g.printf("digraph cfg {\nlabel=<%s>; labelloc=t; fontname=monospace;\n", label(g.names.Operand(f)))
	g.printf("node [shape=box, fontname=monospace, fontsize=10]; edge [fontname=monospace, fontsize=10];\n")
	for b := range f.Blocks {
		if g.cycles.Innermost(b) == nil {
			g.block(b)
		}
	}
	for _, c := range g.cycles.Top() {
		g.cycle(c)
	}
	for b := range f.Blocks {
		g.edges(b)
	}
	g.printf("}\n")
}

func (g *drawing) cycle(c *cycles.Cycle) {
	title, colour := "cycle", "gray40"
	if !c.IsReducible() {
		title = "irreducible cycle"
	}
	if g.u.IsAssumedDivergent(c) {
		title, colour = title+", assumed divergent", divergentColour
	}
	if g.u.HasDivergentExit(c) {
		title, colour = title+", divergent exit", divergentColour
	}
	g.printf("subgraph cluster_%d {\nlabel=%q; labeljust=l; style=dashed; color=%q; fontcolor=%[3]q;\n", c.Index(),
		title, colour)
	for _, b := range c.Blocks() {
		if g.cycles.Innermost(b) == c {
			g.block(b)
		}
	}
	for _, child := range c.Children() {
		g.cycle(child)
	}
	g.printf("}\n")
}

func (g *drawing) block(b *ir.Block) {
	const lineEnd = `<br align="left"/>`
	g.printf("b%d [label=<<b>%s</b>%s", b.ID(), label(g.names.Operand(b)), lineEnd)
	for in := range b.Instrs {
		text := strings.ReplaceAll(label(g.names.Instr(in)), "\n", lineEnd)
		if g.u.IsDivergent(in) {
			text = `<font color="` + divergentColour + `">` + text + "</font>"
		}
		g.printf("%s%s", text, lineEnd)
	}
	g.printf(">];\n")
}

func (g *drawing) edges(b *ir.Block) {
	term := b.Last()
	for i := range term.NumSuccs() {
		var attrs []string
		switch {
		case term.IsCondBr():
			attrs = append(attrs, "label="+[...]string{"T", "F"}[i])
		case term.Is(ir.OpSwitch) && i > 0:
			value, _ := term.Case(i - 1)
			attrs = append(attrs, "label=<"+g.names.Operand(value)+">")
		}
		if term.NumSuccs() > 1 && g.u.HasDivergentBranch(b) {
			attrs = append(attrs, `color="`+divergentColour+`"`, "penwidth=2")
		}
		g.printf("b%d -> b%d [%s];\n", b.ID(), term.Succ(i).ID(), strings.Join(attrs, ", "))
	}
}
