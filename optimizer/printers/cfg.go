// Package printers holds the passes that print an analysis in LLVM's text.
package printers

import (
	"strconv"
	"strings"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer/pass"
)

// Function returns the print pass.
func Function(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) { run.Printf("%s", asm.NewPrinter(f.Module()).Function(f)) }
}

// DomTree returns the print<domtree> pass.
func DomTree(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		printTree(run, f, "Dominator", f.Entry(), []*ir.Block{f.Entry()}, dom.Of(f).Children)
	}
}

// PostDomTree returns the print<postdomtree> pass.
func PostDomTree(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		tree := dom.PostOf(f)
		printTree(run, f, "PostDominator", nil, tree.Roots(), tree.Children)
	}
}

func printTree(
	run *pass.Run, f *ir.Function, kind string, top *ir.Block, roots []*ir.Block, children func(*ir.Block) []*ir.Block,
) {
	names := asm.NewPrinter(f.Module())
	run.Printf("%sTree for function: %s\n%s%s\n", kind, f.Name(), strings.Repeat("=", 29), strings.Repeat("-", 32))
	run.Printf("Inorder %s Tree: DFSNumbers invalid: 0 slow queries.\n", kind)
	var printNode func(b *ir.Block, level int)
	printNode = func(b *ir.Block, level int) {
		name := " <<exit node>>"
		if b != nil {
			name = names.Operand(b)
		}
		// LLVM prints these two numbers for a tree that it has not yet numbered.
		run.Printf("%*s[%d] %s {4294967295,4294967295} [%d]\n", 2*level+2, "", level+1, name, level)
		for _, child := range children(b) {
			printNode(child, level+1)
		}
	}
	printNode(top, 0)
	run.Printf("Roots: ")
	for _, root := range roots {
		run.Printf("%s ", names.Operand(root))
	}
	run.Printf("\n")
}

// Loops returns the print<loops> pass.
func Loops(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		names, top := asm.NewPrinter(f.Module()), loops.Of(f).Top()
		run.Printf("Loop info for function '%s':\n", f.Name())
		for i := len(top) - 1; i >= 0; i-- {
			for _, l := range top[i].Preorder() {
				run.Printf("%*s%s\n", 4*(l.Depth()-1), "", describeLoop(l, names))
			}
		}
	}
}

func describeLoop(l *loops.Loop, names *asm.Printer) string {
	var blocks []string
	for _, b := range l.Blocks() {
		text := names.Operand(b)
		if b == l.Header() {
			text += "<header>"
		}
		if b.Last().OperandIndex(l.Header()) >= 0 {
			text += "<latch>"
		}
		if l.IsExiting(b) {
			text += "<exiting>"
		}
		blocks = append(blocks, text)
	}
	text := "Loop at depth " + strconv.Itoa(l.Depth()) + " containing: " + strings.Join(blocks, ",")
	if l.IsAnnotatedParallel() {
		return "Parallel " + text
	}
	return text
}
