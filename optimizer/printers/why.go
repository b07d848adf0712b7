package printers

import (
	"strings"

	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer/pass"
)

// maxChain is how many steps of one chain are shown. Each value on the way has a chain of its own.
const maxChain = 20

// UniformityWhy returns the print<uniformity-why> pass, which gives each divergent value and branch the shortest chain
// to its source.
func UniformityWhy(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		u, names := uniformity.Of(f), asm.NewPrinter(f.Module())
		run.Printf("Divergence in function '%s':\n", f.Name())
		if !u.HasDivergence() {
			run.Printf("none\n")
		}
		explain := func(v ir.Local, text string) {
			run.Printf("%s\n", text)
			for _, line := range chain(v, u, names) {
				run.Printf("    %s\n", line)
			}
		}
		for _, arg := range f.Args() {
			if u.IsDivergent(arg) {
				explain(arg, names.TypedOperand(arg))
			}
		}
		for in := range f.Instrs {
			if u.IsDivergent(in) && (!in.Type().IsVoid() || in.NumSuccs() > 1) {
				explain(in, strings.TrimSpace(names.Instr(in)))
			}
		}
	}
}

// chain returns the steps from a divergent value back to its source.
func chain(v ir.Local, u *uniformity.Info, names *asm.Printer) (lines []string) {
	for range maxChain {
		cause := u.Why(v)
		lines = append(lines, describeCause(subject(v, names), cause, names))
		if v = cause.From; v == nil {
			return lines
		}
	}
	return append(lines, "and so on: see "+subject(v, names))
}

// ExplainDivergentUse returns the steps from an operand that is divergent where it is used back to a source.
func ExplainDivergentUse(use *ir.Use, names *asm.Printer) []string {
	u := uniformity.Of(use.User().Func())
	cause := u.WhyAt(use.Value(), use.User().Block())
	if cause.Reason == uniformity.Operand {
		return chain(cause.From, u, names)
	}
	return append([]string{describeCause("the instruction", cause, names)}, chain(cause.From, u, names)...)
}

func subject(v ir.Local, names *asm.Printer) string {
	if in, ok := v.(*ir.Instr); ok && in.Type().IsVoid() {
		return "the branch in " + names.Operand(in.Block())
	}
	return names.Operand(v)
}

func describeCause(who string, cause uniformity.Cause, names *asm.Printer) string {
	switch cause.Reason {
	case uniformity.Operand:
		return who + " uses " + names.Operand(cause.From)
	case uniformity.Join:
		return who + " joins the paths from " + subject(cause.From, names)
	case uniformity.CycleExit:
		return who + " uses " + names.Operand(cause.Carried) + " after the cycle at " +
			names.Operand(cause.Cycle.Header()) +
			", which lanes leave at different times because of " + subject(cause.From, names)
	case uniformity.Irreducible:
		return who + " is in the cycle at " + names.Operand(cause.Cycle.Header()) +
			", which lanes run out of step because of " + subject(cause.From, names)
	}
	return who + " is a source of divergence"
}
