package printers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer/pass"
)

// MemorySSA returns the print<memoryssa> pass.
func MemorySSA(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		p := statePrinter{
			Graph: memssa.Build(f, alias.New(f)), names: asm.NewPrinter(f.Module()), numbers: map[*memssa.State]int{},
		}
		p.number(f)
		header, _, _ := strings.Cut(p.names.Function(f), " {\n")
		run.Printf("MemorySSA for function: %s\n%s {\n", f.Name(), strings.TrimPrefix(header, "\n"))
		for b := range f.Blocks {
			label, _, _ := strings.Cut(strings.TrimPrefix(p.names.Block(b), "\n"), "\n")
			if !b.IsEntry() {
				run.Printf("\n%s\n", label)
			} else if b.Name() != "" {
				run.Printf("%s\n", label)
			}
			if phi := p.Phi(b); phi != nil {
				run.Printf("; %s = MemoryPhi(%s)\n", p.name(phi), p.incoming(phi))
			}
			for in := range b.Instrs {
				if state := p.MadeBy(in); state != nil {
					run.Printf("; %s = MemoryDef(%s)\n", p.name(state), p.name(state.Previous()))
				} else if in.MayReadMemory() && !memssa.IsHint(in) {
					run.Printf("; MemoryUse(%s)\n", p.name(p.ClobberOf(in)))
				}
				run.Printf("%s\n", p.names.Instr(in))
			}
		}
		run.Printf("}\n")
	}
}

type statePrinter struct {
	*memssa.Graph
	names   *asm.Printer
	numbers map[*memssa.State]int
}

func (p statePrinter) number(f *ir.Function) {
	for in := range f.Instrs {
		if state := p.MadeBy(in); state != nil {
			p.numbers[state] = len(p.numbers) + 1
		}
	}
	for _, b := range slices.Backward(dom.Of(f).Preorder()) {
		if phi := p.Phi(b); phi != nil {
			p.numbers[phi] = len(p.numbers) + 1
		}
	}
}

func (p statePrinter) name(state *memssa.State) string {
	if state.IsEntry() {
		return "liveOnEntry"
	}
	return strconv.Itoa(p.numbers[state])
}

func (p statePrinter) incoming(phi *memssa.State) string {
	var entries []string
	for pred, state := range phi.Incoming {
		entries = append(entries, "{"+cmp.Or(pred.Name(), p.names.Operand(pred))+","+p.name(state)+"}")
	}
	return strings.Join(entries, ",")
}
