package printers

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer/pass"
)

// Cycles returns the print<cycles> pass.
func Cycles(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		names := asm.NewPrinter(f.Module())
		run.Printf("CycleInfo for function: %s\n", f.Name())
		for _, c := range cycles.Of(f).All() {
			run.Printf("%*s%s\n", 4*c.Depth(), "", describeCycle(c, names))
		}
	}
}

func bareName(b *ir.Block, names *asm.Printer) string {
	if b.Name() != "" {
		return b.Name()
	}
	return strings.TrimPrefix(names.Operand(b), "%")
}

func describeCycle(c *cycles.Cycle, names *asm.Printer) string {
	var entries []string
	isEntry := map[*ir.Block]bool{}
	for _, b := range c.Entries() {
		entries, isEntry[b] = append(entries, bareName(b, names)), true
	}
	words := []string{"depth=" + strconv.Itoa(c.Depth()) + ": entries(" + strings.Join(entries, " ") + ")"}
	for _, b := range c.Blocks() {
		if !isEntry[b] {
			words = append(words, bareName(b, names))
		}
	}
	return strings.Join(words, " ")
}

// Uniformity returns the print<uniformity> pass.
func Uniformity(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		u, names := uniformity.Of(f), asm.NewPrinter(f.Module())
		run.Printf("UniformityInfo for function '%s':\n", f.Name())
		if !u.HasDivergence() {
			run.Printf("ALL VALUES UNIFORM\n")
			return
		}
		printUniformityHeading(run, f, u, names)
		for b := range f.Blocks {
			run.Printf("\nBLOCK %s\nDEFINITIONS\n", bareName(b, names))
			for in := range b.Instrs {
				if in.IsTerminator() {
					run.Printf("TERMINATORS\n")
				}
				mark := ""
				if u.IsDivergent(in) {
					mark = "  DIVERGENT: "
				}
				run.Printf("%13s%s\n", mark, names.Instr(in))
			}
			run.Printf("END BLOCK\n")
		}
	}
}

func printUniformityHeading(run *pass.Run, f *ir.Function, u *uniformity.Info, names *asm.Printer) {
	var args, assumed, exited, temporal strings.Builder
	for _, arg := range f.Args() {
		if u.IsDivergent(arg) {
			args.WriteString("  DIVERGENT: " + names.TypedOperand(arg) + "\n")
		}
	}
	for _, c := range cyclesInTextOrder(f) {
		if u.IsAssumedDivergent(c) {
			assumed.WriteString("  " + describeCycle(c, names) + "\n")
		}
		if !u.HasDivergentExit(c) {
			continue
		}
		cycle := describeCycle(c, names)
		exited.WriteString("  " + cycle + "\n")
		if inAssumedCycle(u, c) {
			continue
		}
		for _, use := range u.EscapingUses(c) {
			// LLVM lists a value only if it is sure to have been computed at some exit.
			def := use.Value().(*ir.Instr)
			if !slices.ContainsFunc(c.Exits(),
				func(exit *ir.Block) bool { return dom.Of(f).Dominates(def.Block(), exit) }) {
				continue
			}
			temporal.WriteString("Value         :" + names.Instr(def) + "\nUsed by       :" + names.Instr(use.User()) +
				"\nOutside cycle :" + cycle + "\n\n")
		}
	}
	section := func(title string, lines *strings.Builder) {
		if lines.Len() > 0 {
			run.Printf("%s:\n%s", title, lines)
		}
	}
	section("DIVERGENT ARGUMENTS", &args)
	section("CYCLES ASSUMED DIVERGENT", &assumed)
	section("CYCLES WITH DIVERGENT EXIT", &exited)
	section("\nTEMPORAL DIVERGENCE LIST", &temporal)
}

func inAssumedCycle(u *uniformity.Info, c *cycles.Cycle) bool {
	return c != nil && (u.IsAssumedDivergent(c) || inAssumedCycle(u, c.Parent()))
}

func cyclesInTextOrder(f *ir.Function) []*cycles.Cycle {
	info := cycles.Of(f)
	var ordered []*cycles.Cycle
	for b := range f.Blocks {
		if c := info.Innermost(b); c != nil && c.Header() == b {
			ordered = append(ordered, c)
		}
	}
	return ordered
}
