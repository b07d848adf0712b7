// Package regbank does on the IR what a code generator does with register banks, up to instruction selection.
//
// A wave has scalar registers, with one value for all lanes, and vector registers, with one for each. Bank selection
// puts each value in one or the other, from its uniformity. Legalization then looks at the operands that the machine
// takes only from scalar registers. The two steps are those of LLVM's GlobalISel for this target.
package regbank

import (
	"strings"

	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/pass"
)

// bank is a kind of register.
type bank string

const (
	scalar bank = "SGPR"
	vector bank = "VGPR"
	// condition holds a divergent i1, as one bit for each lane in scalar registers.
	condition bank = "VCC"
)

func bankOf(v ir.Local, u *uniformity.Info) bank {
	if !u.IsDivergent(v) {
		return scalar
	}
	// Of the pair that if and else give, only the condition is divergent.
	if in, ok := v.(*ir.Instr); ok && (in.Intrinsic() == intrinsic.AMDGCNIf || in.Intrinsic() == intrinsic.AMDGCNElse) {
		return condition
	}
	if v.Type().IsBool() {
		return condition
	}
	return vector
}

// Print returns the print<amdgpu-regbankselect> pass, which gives the bank of each argument and result.
func Print(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		u, names := uniformity.Of(f), asm.NewPrinter(f.Module())
		show := func(v ir.Local, text string) { run.Printf("  %-5s %s\n", bankOf(v, u)+":", strings.TrimSpace(text)) }
		run.Printf("Register banks for function '%s':\n", f.Name())
		for _, arg := range f.Args() {
			show(arg, names.TypedOperand(arg))
		}
		for b := range f.Blocks {
			run.Printf("BLOCK %s\n", names.Operand(b))
			for in := range b.Instrs {
				if t := in.Type(); !t.IsVoid() && !t.IsToken() {
					show(in, names.Instr(in))
				}
			}
		}
	}
}
