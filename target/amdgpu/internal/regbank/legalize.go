package regbank

import (
	"strings"

	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/printers"
)

// Legalize returns the amdgpu-regbanklegalize pass. It looks at each operand that must be scalar and is divergent.
// If the instruction requires all lanes to agree on it, then they do, although the analysis cannot show that:
//
//	readlane(%x, %divergent)  =>  readlane(%x, readfirstlane(%divergent))
//
// Otherwise one lane's value would be wrong for the others, and the pass fails.
func Legalize(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		// Every question is asked before the first edit, which can only make more values uniform.
		uses, hasTokens := usesToCopy(f, run), usesConvergenceTokens(f)
		for _, use := range uses {
			copyFromFirstLane(use, hasTokens)
		}
	}
}

func usesToCopy(f *ir.Function, run *pass.Run) (uses []*ir.Use) {
	u := uniformity.Of(f)
	for _, b := range f.ReversePostorder() {
		for in := range b.Instrs {
			if !in.Op().IsCall() {
				continue
			}
			if callee := in.Use(in.NumOperands() - 1); u.IsDivergentUse(callee) {
				fail(run, callee, "the callee", needsWaterfall)
			}
			for _, operand := range gpu.ScalarOperands(in) {
				switch use := in.Use(operand.Index); {
				case !u.IsDivergentUse(use):
				case operand.Kind == gpu.ControlMask:
					fail(run, use, "the lane mask", losesLanes)
				case operand.Kind == gpu.Resource:
					fail(run, use, "the descriptor or offset", needsWaterfall)
				default:
					uses = append(uses, use)
				}
			}
		}
	}
	return uses
}

const (
	losesLanes     = "the copy in the first lane may lack some of its bits"
	needsWaterfall = "lanes may disagree on it, which takes a waterfall loop, and this pass builds none"
)

func fail(run *pass.Run, use *ir.Use, role, reason string) {
	in := use.User()
	names := asm.NewPrinter(in.Func().Module())
	run.Fail("%s %s must be in an SGPR, but is in a VGPR: %s\n"+
		"  in block %s:\n    %s\n  it is divergent because\n    %s",
		role, names.Operand(use.Value()), reason, names.Operand(in.Block()), strings.TrimSpace(names.Instr(in)),
		strings.Join(printers.ExplainDivergentUse(use, names), "\n    "))
}

const tokenBundle = "convergencectrl"

func usesConvergenceTokens(f *ir.Function) bool {
	for in := range f.Instrs {
		if id := in.Intrinsic(); id == intrinsic.ConvergenceEntry || id == intrinsic.ConvergenceAnchor {
			return true
		}
	}
	return false
}

func copyFromFirstLane(use *ir.Use, hasTokens bool) {
	v, b := use.Value(), ir.Before(use.User())
	read := b.Module().Intrinsic(intrinsic.AMDGCNReadFirstLane, v.Type())
	spec := ir.CallSpec{Op: ir.OpCall, Signature: read.Signature(), Callee: read, Args: []ir.Value{v}}
	// A function has tokens on all of its convergent calls, or on none.
	for _, bundle := range use.User().Bundles() {
		if bundle.Tag == tokenBundle {
			spec.Bundles = []ir.Bundle{bundle}
		}
	}
	if hasTokens && spec.Bundles == nil {
		anchor := b.CallIntrinsic(intrinsic.ConvergenceAnchor, nil)
		spec.Bundles = []ir.Bundle{{Tag: tokenBundle, Inputs: []ir.Value{anchor}}}
	}
	use.Set(b.Insert(ir.NewCall(spec)))
}
