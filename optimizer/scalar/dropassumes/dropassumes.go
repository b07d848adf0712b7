// Package dropassumes erases the assumptions that tell nothing about any value which the program uses. Before inlining
// they may still inform a caller; afterwards they only keep their operands alive.
//
//	%n = load i32, ptr %p
//	%positive = icmp sgt i32 %n, 0
//	call void @llvm.assume(i1 %positive)        =>        (nothing, if %n has no other use)
//
// It is a liveness analysis, as in dead code elimination, in which an assumption does not count as a use. An
// llvm.assume has a condition and perhaps operand bundles, such as "align"(ptr %p, i64 16), and each is judged by
// itself. To drop one is always legal: by LangRef a false assumption is undefined behaviour, which is only taken away.
package dropassumes

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// maxDepth is how far below a condition its subjects are looked for. The analyses look no further.
const maxDepth = 3

// New returns the drop-unnecessary-assumes pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, run *pass.Run) {
	if !f.MayAssume() {
		return
	}
	live, assumes := liveValues(f)
	var unneeded []*ir.Instr
	for _, assume := range assumes {
		trimmed := assume.CallSpec()
		trimmed.Bundles = slices.DeleteFunc(trimmed.Bundles, func(b ir.Bundle) bool { return !live.concerns(b) })
		isNeeded := len(trimmed.Bundles) > 0 || live.needsCondition(assume)
		if isNeeded && len(trimmed.Bundles) == len(assume.Bundles()) {
			continue
		}
		if isNeeded { // A call cannot lose a bundle, so a copy with fewer takes its place.
			ir.Before(assume).Insert(ir.NewCall(trimmed))
		}
		run.Remark(pass.Passed, assume, "Dropped", "assumption about an unused value dropped")
		unneeded = append(unneeded, assume)
	}
	for _, assume := range unneeded {
		if !assume.Erased() {
			edit.EraseWithOperands(assume)
		}
	}
}

// liveness holds, by ID, the instructions and arguments that something other than an assumption depends on.
type liveness []bool

func liveValues(f *ir.Function) (live liveness, assumes []*ir.Instr) {
	live = make(liveness, f.NumValueIDs())
	var pending []*ir.Instr
	for in := range f.Instrs {
		if in.Intrinsic() == intrinsic.Assume {
			assumes = append(assumes, in)
		} else if in.IsTerminator() || in.MayHaveSideEffects() {
			pending = append(pending, in) // It must run, but its result is live only if it is used.
		}
	}
	for i := 0; i < len(pending) && len(assumes) > 0; i++ {
		for _, operand := range pending[i].Operands {
			switch v := operand.(type) {
			case *ir.Arg:
				live[v.ID()] = true
			case *ir.Instr:
				if !live[v.ID()] {
					live[v.ID()], pending = true, append(pending, v)
				}
			}
		}
	}
	return live, assumes
}

// needsCondition reports whether an assumption's condition speaks of a live value, or is a constant other than true.
// Such a constant marks the code as unreachable.
func (live liveness) needsCondition(assume *ir.Instr) bool {
	condition := assume.Arg(0)
	isContradiction := ir.IsConstant(condition) && condition != ir.Value(assume.Context().True())
	return isContradiction || live.informedBy(condition, maxDepth)
}

// concerns reports whether a bundle speaks of the function as a whole, as "cold"() does, or of a live value.
func (live liveness) concerns(bundle ir.Bundle) bool {
	switch {
	case len(bundle.Inputs) == 0:
		return bundle.Tag != "ignore" // That tag is what remains of a bundle that was dropped before.
	case bundle.Tag == "separate_storage": // It relates two pointers, and is of no use without either.
		return live.informedBy(bundle.Inputs[0], maxDepth) && live.informedBy(bundle.Inputs[1], maxDepth)
	}
	return live.informedBy(bundle.Inputs[0], maxDepth)
}

// informedBy reports whether knowing something about v may tell something about a live value.
func (live liveness) informedBy(v ir.Value, depth int) bool {
	switch v := v.(type) {
	case ir.Global, *ir.ConstExpr:
		return true // Constants have no use lists, so each counts as live.
	case *ir.Arg:
		return live[v.ID()]
	case *ir.Instr:
		if live[v.ID()] || depth == 0 || !tellsOfOperands(v) {
			return live[v.ID()]
		}
		operands := v.OperandList()
		if v.IsCall() {
			operands = v.Args()
		}
		return slices.ContainsFunc(operands, func(operand ir.Value) bool { return live.informedBy(operand, depth-1) })
	}
	return false
}

// tellsOfOperands reports whether an instruction's result is a visible function of its operands, unlike a load's.
func tellsOfOperands(in *ir.Instr) bool {
	if in.IsCall() {
		return in.Intrinsic() != intrinsic.None
	}
	return !in.MayAccessMemory() && !in.IsPhi()
}
