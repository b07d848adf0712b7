package printers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer/pass"
)

// AliasEvaluation returns the aa-eval pass, which asks about every pair of accesses in each function and counts the
// answers.
func AliasEvaluation(params *pass.Params) pass.Module {
	shows := func(answer, meaning string) bool {
		return params.Switch("print-"+answer, "print-"+answer, false, "Print the queries whose answer is "+meaning) ||
			params.Options.PrintAllAliasInfo
	}
	shown := shownAnswers{
		aliases: [...]bool{
			alias.No: shows("no-aliases", "NoAlias"), alias.May: shows("may-aliases", "MayAlias"),
			alias.Partial: shows("partial-aliases", "PartialAlias"), alias.Must: shows("must-aliases", "MustAlias"),
		},
		modRefs: [...]bool{
			ir.NoAccess: shows("no-modref", "NoModRef"), ir.Ref: shows("ref", "Just Ref"),
			ir.Mod: shows("mod", "Just Mod"), ir.ModRef: shows("modref", "Both ModRef"),
		},
	}
	return func(m *ir.Module, run *pass.Run) {
		e := aliasEvaluator{run: run, names: asm.NewPrinter(m), shown: shown}
		for _, f := range m.Definitions() {
			e.function(f)
		}
		if len(m.Definitions()) > 0 {
			e.report()
		}
	}
}

// shownAnswers says, by alias.Result and by ir.Access, which queries are printed.
type shownAnswers struct{ aliases, modRefs [4]bool }

type aliasEvaluator struct {
	run              *pass.Run
	names            *asm.Printer
	shown            shownAnswers
	aliases, modRefs [4]int // by alias.Result and by ir.Access
}

type typedPointer struct {
	ptr      ir.Value
	accessed *ir.Type
}

func (p typedPointer) location(f *ir.Function) alias.Location {
	return alias.Location{Ptr: p.ptr, Size: alias.SizeOf(f.Layout(), p.accessed)}
}

func (e *aliasEvaluator) function(f *ir.Function) {
	var pointers []typedPointer
	var calls []*ir.Instr
	for in := range f.Instrs {
		if in.IsCall() {
			calls = append(calls, in)
		} else if in.Is(ir.OpLoad) || in.Is(ir.OpStore) {
			if p := (typedPointer{in.Pointer(), in.AccessType()}); !slices.Contains(pointers, p) {
				pointers = append(pointers, p)
			}
		}
	}
	if e.shown != (shownAnswers{}) {
		e.run.Printf("Function: %s: %d pointers, %d call sites\n", f.Name(), len(pointers), len(calls))
	}
	aa := alias.New(f)
	for i, p := range pointers {
		e.run.Poll()
		for _, q := range pointers[:i] {
			e.pair(aa, f, p, q)
		}
	}
	for _, call := range calls {
		for _, p := range pointers {
			if word, show := e.countModRef(aa.ModRef(call, p.location(f))); show {
				e.run.Printf("  %s:  Ptr: %s* %s\t<->%s\n", word, e.names.Type(p.accessed), e.names.Operand(p.ptr),
					e.names.Instr(call))
			}
		}
	}
	for _, first := range calls {
		e.run.Poll()
		for _, second := range calls {
			if first == second {
				continue
			}
			if word, show := e.countModRef(aa.ModRefCall(first, second)); show {
				e.run.Printf("  %s: %s <-> %s\n", word, e.names.Instr(first), e.names.Instr(second))
			}
		}
	}
}

func (e *aliasEvaluator) countModRef(access ir.Access) (word string, show bool) {
	e.modRefs[access]++
	return [...]string{"NoModRef", "Just Ref", "Just Mod", "Both ModRef"}[access], e.shown.modRefs[access]
}

func (e *aliasEvaluator) pair(aa *alias.Analysis, f *ir.Function, p, q typedPointer) {
	result := aa.Alias(p.location(f), q.location(f))
	if e.aliases[result]++; !e.shown.aliases[result] {
		return
	}
	if e.names.Operand(q.ptr) < e.names.Operand(p.ptr) {
		p, q = q, p
	}
	word := result.String()
	sizeP, sizeQ := f.Layout().StoreSize(p.accessed), f.Layout().StoreSize(q.accessed)
	if d, ok := aa.Distance(p.ptr, q.ptr); ok && result == alias.Partial && isNested(d, sizeP, sizeQ) {
		word += fmt.Sprintf(" (off %d)", d)
	}
	e.run.Printf("  %s:\t%s, %s\n", word, e.describe(p), e.describe(q))
}

func (e *aliasEvaluator) describe(p typedPointer) string {
	text := e.names.Type(p.accessed)
	if space := p.ptr.Type().AddrSpace(); space != 0 {
		text += fmt.Sprintf(" addrspace(%d)", space)
	}
	return text + "* " + e.names.Operand(p.ptr)
}

func (e *aliasEvaluator) report() {
	e.run.Printf("===== Alias Analysis Evaluator Report =====\n")
	if !e.table("Alias", "Pointer Alias", e.aliases,
		[...]string{"no alias", "may alias", "partial alias", "must alias"}) {
		e.run.Printf("  Alias Analysis Evaluator Summary: No pointers!\n")
	}
	counts := [...]int{e.modRefs[ir.NoAccess], e.modRefs[ir.Mod], e.modRefs[ir.Ref], e.modRefs[ir.ModRef]}
	if !e.table("ModRef", "Mod/Ref", counts, [...]string{"no mod/ref", "mod", "ref", "mod & ref"}) {
		e.run.Printf("  Alias Analysis Mod/Ref Evaluator Summary: no mod/ref!\n")
	}
}

// table prints the share of each answer, and reports whether there was any.
func (e *aliasEvaluator) table(queries, summary string, counts [4]int, answers [4]string) bool {
	total := counts[0] + counts[1] + counts[2] + counts[3]
	if total == 0 {
		return false
	}
	e.run.Printf("  %d Total %s Queries Performed\n", total, queries)
	var shares []string
	for i, n := range counts {
		e.run.Printf("  %d %s responses (%d.%d%%)\n", n, answers[i], 100*n/total, 1000*n/total%10)
		shares = append(shares, fmt.Sprintf("%d%%", 100*n/total))
	}
	e.run.Printf("  Alias Analysis Evaluator %s Summary: %s\n", summary, strings.Join(shares, "/"))
	return true
}

// isNested reports whether one of two accesses, the second of which starts a distance after the first, lies in the
// other.
func isNested(distance, firstSize, secondSize int64) bool {
	return distance > 0 && distance+secondSize <= firstSize || distance < 0 && firstSize-distance <= secondSize
}
