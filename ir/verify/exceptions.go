package verify

// Landing pads and funclets, by "Exception Handling in LLVM".

import (
	"strings"

	"github.com/lithe/lithe/ir"
)

func isFunclet(in *ir.Instr) bool { return in.Is(ir.OpCatchPad) || in.Is(ir.OpCleanupPad) }

// parentPad returns the pad that a catchswitch, catchpad or cleanuppad is within, or nil for none.
func parentPad(pad *ir.Instr) *ir.Instr { return asInstr(parentOperand(pad)) }

func parentOperand(pad *ir.Instr) ir.Value {
	if pad.Is(ir.OpCatchSwitch) {
		return pad.Operand(0)
	}
	return pad.Operand(pad.NumOperands() - 1)
}

func (v *verifier) exceptionInstr(in *ir.Instr) {
	op := in.Op()
	if op.IsPad() || op == ir.OpResume {
		v.require(v.fn.Extras().Personality != nil, "a function that handles exceptions needs a personality")
		v.require(op == ir.OpResume || in.Block().FirstNonPhi() == in && !in.Block().IsEntry(),
			"a pad must come first in its block, after any phis, and not in the entry")
	}
	switch op {
	case ir.OpResume:
		v.sameExceptionType(in.Operand(0).Type())
	case ir.OpLandingPad:
		v.landingPad(in)
	case ir.OpCatchRet:
		v.require(asInstr(in.Operand(0)).Is(ir.OpCatchPad), "catchret must leave a catchpad")
	case ir.OpCleanupRet:
		v.require(asInstr(in.Operand(0)).Is(ir.OpCleanupPad), "cleanupret must leave a cleanuppad")
	case ir.OpCatchPad:
		v.require(parentPad(in).Is(ir.OpCatchSwitch), "a catchpad must be within a catchswitch")
	case ir.OpCleanupPad, ir.OpCatchSwitch:
		v.require(isFunclet(parentPad(in)) || ir.IsZero(parentOperand(in)),
			"this pad must be within none, a catchpad or a cleanuppad")
	}
	if dest := in.UnwindDest(); dest != nil {
		v.require(dest.IsPad() && !dest.FirstNonPhi().Is(ir.OpLandingPad),
			"this must unwind to a pad other than a landingpad")
	}
	if op == ir.OpCatchSwitch {
		v.handlers(in)
	}
	v.hasFunclets = v.hasFunclets || op.IsPad() && op != ir.OpLandingPad
}

func (v *verifier) sameExceptionType(t *ir.Type) {
	v.require(v.exceptionType == nil || v.exceptionType == t,
		"all landingpads and resumes of a function must have one type")
	v.exceptionType = t
}

func (v *verifier) landingPad(in *ir.Instr) {
	v.require(in.NumOperands() > 0 || in.Marked(ir.MarkCleanup), "a landingpad needs a clause or cleanup")
	v.sameExceptionType(in.Type())
	for pred := range in.Block().Preds {
		from := pred.Terminator()
		v.require(from.Is(ir.OpInvoke) && from.Succ(0) != in.Block(),
			"only the unwind edge of an invoke can enter a landingpad")
	}
	for _, clause := range in.Operands {
		isFilter := clause.Type().IsArray() && !ir.IsUndefOrPoison(clause)
		v.require(ir.IsConstant(clause) && (clause.Type().IsPtr() || isFilter),
			"a clause must be a constant pointer or array")
	}
}

func (v *verifier) handlers(in *ir.Instr) {
	first := 0
	if in.UnwindDest() != nil {
		first = 1
	}
	v.require(first < in.NumSuccs(), "a catchswitch needs a handler")
	for i := first; i < in.NumSuccs(); i++ {
		v.require(in.Succ(i).FirstNonPhi().Is(ir.OpCatchPad), "each handler must start with a catchpad")
	}
}

// enclosingPad returns the pad that an instruction's unwind edge starts in, or nil.
func enclosingPad(in *ir.Instr) *ir.Instr {
	switch in.Op() {
	case ir.OpCleanupRet:
		return asInstr(in.Operand(0))
	case ir.OpCatchSwitch:
		return in
	}
	if inputs, ok := in.Bundle("funclet"); ok {
		return asInstr(inputs[0])
	}
	return nil
}

// funclets checks how pads nest and unwind, once each is known to be well formed by itself.
func (v *verifier) funclets(f *ir.Function) {
	var pads []*ir.Instr
	for b := range f.Blocks {
		if pad := b.FirstNonPhi(); pad.IsPad() && !pad.Is(ir.OpLandingPad) {
			pads = append(pads, pad)
		}
	}
	var nesting, unwinding chains[ir.Instr]
	for _, v.instr = range pads {
		v.require(nesting.end(v.instr, parentPad) != nil, "a pad cannot be within itself")
	}
	exits := map[*ir.Instr]*ir.Instr{}
	for _, pad := range pads {
		for pred := range pad.Block().Preds {
			v.instr = pred.Terminator()
			v.unwindEdge(v.instr, pad, exits)
		}
	}
	for b := range f.Blocks {
		if v.instr = b.Terminator(); v.instr.Is(ir.OpCleanupRet) && v.instr.UnwindDest() == nil {
			v.leavePads(enclosingPad(v.instr), nil, exits)
		}
	}
	for _, v.instr = range pads {
		last := unwinding.end(v.instr, func(pad *ir.Instr) *ir.Instr { return exits[pad] })
		v.require(last != nil, "pads cannot handle each other's exceptions")
	}
	v.funcletCalls(f)
}

func (v *verifier) unwindEdge(from, to *ir.Instr, exits map[*ir.Instr]*ir.Instr) {
	if to.Is(ir.OpCatchPad) {
		v.require(from == parentPad(to) && from.UnwindDest() != to.Block(),
			"only its catchswitch can enter a catchpad, as a handler")
		return
	}
	v.require(from.UnwindDest() == to.Block() && (!from.Is(ir.OpInvoke) || from.Succ(0) != to.Block()),
		"only an unwind edge can enter a pad")
	if callee := from.CalledFunction(); callee != nil && callee.IsIntrinsic() && from.HasFnAttr(ir.AttrNoUnwind) {
		return
	}
	v.require(!from.Is(ir.OpCleanupRet) || enclosingPad(from) != parentPad(to),
		"a cleanupret must leave its cleanuppad")
	v.leavePads(enclosingPad(from), to, exits)
}

// leavePads notes, for each pad that an unwind edge leaves, where it goes: to another pad, or to the caller for nil.
func (v *verifier) leavePads(pad, to *ir.Instr, exits map[*ir.Instr]*ir.Instr) {
	var stop *ir.Instr
	if to != nil {
		stop = parentPad(to)
	}
	for ; pad != stop; pad = parentPad(pad) {
		v.require(pad != nil, "an unwind edge can enter only one pad")
		v.require(pad != to, "a pad cannot handle its own exceptions")
		if pad.Is(ir.OpCatchSwitch) && pad.UnwindDest() == nil && to != nil {
			v.fail("an unwind edge out of a catchpad must go where its catchswitch unwinds")
		}
		known, seen := exits[pad]
		v.require(!seen || known == to, "all unwind edges out of a pad must go to one place")
		exits[pad] = to
	}
}

// funcletCalls requires a funclet bundle on intrinsics inside a funclet that become calls of the runtime.
func (v *verifier) funcletCalls(f *ir.Function) {
	inside := map[*ir.Block]bool{}
	for _, b := range f.ReversePostorder() {
		if pad := b.FirstNonPhi(); pad.IsPad() {
			inside[b] = isFunclet(pad)
		}
		if !inside[b] {
			continue
		}
		for v.instr = range b.Instrs {
			if callee := v.instr.CalledFunction(); callee != nil && becomesRuntimeCall(callee.Name()) {
				v.require(enclosingPad(v.instr) != nil, "inside a funclet, this call needs a funclet bundle")
			}
		}
		if !b.Terminator().Is(ir.OpCatchRet) {
			for succ := range b.Succs {
				inside[succ] = true
			}
		}
	}
}

func becomesRuntimeCall(name string) bool {
	return strings.HasPrefix(name, "llvm.objc.") && !strings.Contains(name, ".arc.")
}
