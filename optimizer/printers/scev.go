package printers

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer/pass"
)

// ScalarEvolution returns the print<scalar-evolution> pass.
func ScalarEvolution(params *pass.Params) pass.Function {
	omitExpressions := params.Options.OmitExpressions
	return func(f *ir.Function, run *pass.Run) {
		p := evolutionPrinter{scev.Of(f), asm.NewPrinter(f.Module()), run}
		forest := loops.Of(f)
		run.Printf("Printing analysis 'Scalar Evolution Analysis' for function '%s':\n", f.Name())
		if !omitExpressions {
			run.Printf("Classifying expressions for: %s\n", p.names.Operand(f))
			for in := range f.Instrs {
				if scev.Describes(in.Type()) && !in.Op().IsCompare() {
					p.value(in, forest.For(in.Block()))
				}
			}
		}
		run.Printf("Determining loop execution counts for: %s\n", p.names.Operand(f))
		for _, top := range slices.Backward(forest.Top()) {
			for _, l := range top.Postorder() {
				p.counts(l)
			}
		}
	}
}

type evolutionPrinter struct {
	*scev.Analysis
	names *asm.Printer
	run   *pass.Run
}

func (p evolutionPrinter) text(e *scev.Expr) string { return e.Format(p.names.Operand) }

func (p evolutionPrinter) expression(e *scev.Expr) {
	p.run.Printf("  -->  %s U: %s S: %s", p.text(e), p.UnsignedRange(e), p.SignedRange(e))
}

func (p evolutionPrinter) value(in *ir.Instr, l *loops.Loop) {
	p.run.Printf("%s\n", p.names.Instr(in))
	e := p.Of(in)
	p.expression(e)
	if here := p.ClosedForm(e, l); !here.Same(e) {
		p.expression(here)
	}
	if l != nil {
		exit := "<<Unknown>>"
		if last := p.ClosedForm(e, l.Parent()); p.IsInvariant(last, l) {
			exit = p.text(last)
		}
		var dispositions []string
		for outer := l; outer != nil; outer = outer.Parent() {
			dispositions = append(dispositions, p.disposition(e, outer))
		}
		for _, inner := range l.Preorder()[1:] {
			dispositions = append(dispositions, p.disposition(e, inner))
		}
		p.run.Printf("\t\tExits: %s\t\tLoopDispositions: { %s }", exit, strings.Join(dispositions, ", "))
	}
	p.run.Printf("\n")
}

func (p evolutionPrinter) disposition(e *scev.Expr, l *loops.Loop) string {
	word := "Variant"
	if p.IsInvariant(e, l) {
		word = "Invariant"
	} else if p.IsComputable(e, l) {
		word = "Computable"
	}
	return p.names.Operand(l.Header()) + ": " + word
}

func (p evolutionPrinter) count(e *scev.Expr) string {
	switch {
	case e == nil:
		return "***COULDNOTCOMPUTE***"
	case e.Is(scev.Constant):
		return p.names.Type(e.Type()) + " " + p.text(e)
	}
	return p.text(e)
}

func (p evolutionPrinter) counts(l *loops.Loop) {
	name, count, exiting := p.names.Operand(l.Header()), p.Count(l), l.Exiting()
	total := func(remark, kind string, e *scev.Expr, unknownEnd string) {
		switch {
		case e == nil:
			p.run.Printf("Loop %s: %sUnpredictable %sbackedge-taken count.%s\n", name, remark, kind, unknownEnd)
		case kind != "" && count.MaxOrZero:
			p.run.Printf("Loop %s: %sbackedge-taken count is %s, actual taken count either this or zero.\n", name,
				kind, p.count(e))
		default:
			p.run.Printf("Loop %s: %s%sbackedge-taken count is %s\n", name, remark, kind, p.count(e))
		}
	}
	remark := ""
	if len(exiting) != 1 {
		remark = "<multiple exits> "
	} else {
		exiting = nil
	}
	total(remark, "", count.Exact, "")
	for _, b := range exiting {
		p.run.Printf("  exit count for %s: %s\n", b.Name(), p.count(p.ExitCount(l, b).Exact))
	}
	total("", "constant max ", count.ConstantMax, " ")
	total("", "symbolic max ", count.SymbolicMax, " ")
	for _, b := range exiting {
		p.run.Printf("  symbolic max exit count for %s: %s\n", b.Name(), p.count(p.ExitCount(l, b).SymbolicMax))
	}
	if count.Exact != nil {
		p.run.Printf("Loop %s: Trip multiple is %d\n", name, p.TripMultiple(l))
	}
}
