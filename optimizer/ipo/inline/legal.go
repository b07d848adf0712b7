package inline

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file says whether a callee's instructions can stand in the caller. It looks at the whole callee: what the
// estimate takes for dead may be copied all the same.

// An obstacle is a reason never to inline a call, in the words of a remark.
type obstacle string

const none obstacle = ""

// obstacleToExpansion returns what the call or its callee uses that expand does not know how to join.
func obstacleToExpansion(call *ir.Instr) obstacle {
	if !canReplace(call) {
		return "the call does more than pass its arguments"
	}
	if !canShareFunction(call.Func(), call.CalledFunction()) {
		return "the two bodies cannot share a function"
	}
	changesThread := call.Func().HasFnAttr(ir.AttrPresplitCoroutine)
	var convergent, landingPad *ir.Instr
	for in := range call.CalledFunction().Instrs {
		// The constant would take the place of a value, and so reach uses that run on another thread.
		if changesThread && (passesOnThreadLocal(in) || passesOnThreadLocal(call)) {
			return "a thread-local address could cross a suspension"
		}
		if !in.IsCall() && !in.IsTerminator() && !in.IsPad() {
			continue // Only these can stand in the way.
		}
		if dependsOnFrame(in) {
			return "the callee needs a frame of its own"
		}
		if !survivesCall(in, call) {
			return "a musttail call or an exception pad cannot be adapted"
		}
		if in.IsConvergent() && (convergent == nil || in.Intrinsic() == intrinsic.ConvergenceEntry) {
			convergent = in
		}
		if landingPad == nil && exceptionType(in) != nil {
			landingPad = in
		}
	}
	switch {
	case convergent != nil && !convergenceAgrees(convergent, call):
		return "only one side has convergence tokens"
	case landingPad != nil && !exceptionsAgree(landingPad, call.Func()):
		return "the landing pads have different types"
	}
	return none
}

// canReplace reports whether a call does no more than pass its arguments, and has a place where blocks can go.
func canReplace(call *ir.Instr) bool {
	// Other bundles would have to be handed on to the calls in the callee.
	isBinding := func(b ir.Bundle) bool { return b.Tag != "convergencectrl" && b.Tag != "kcfi" }
	if call.Is(ir.OpCallBr) || slices.ContainsFunc(call.Bundles(), isBinding) || !edit.CanSplitBefore(call) {
		return false
	}
	for i, arg := range call.Args() {
		slot := ir.Slot(i)
		if call.HasAttr(slot, ir.AttrInAlloca) || call.HasAttr(slot, ir.AttrPreallocated) {
			return false
		}
		if call.HasAttr(slot, ir.AttrByVal) && arg.Type().AddrSpace() != call.Layout().AllocaAddrSpace() {
			return false // An alloca could not stand for the copy.
		}
	}
	return true
}

// canShareFunction checks what a function has only one of.
func canShareFunction(caller, callee *ir.Function) bool {
	outer, inner := caller.Extras(), callee.Extras()
	switch {
	case callee.HasFnAttr(ir.AttrPresplitCoroutine), callee.HasFnAttr(ir.AttrNaked):
		return false
	case outer.GC != "" && inner.GC != "" && outer.GC != inner.GC:
		return false
	case outer.Personality != nil && inner.Personality != nil && outer.Personality != inner.Personality:
		return false
	}
	// Constrained and plain floating-point operations cannot be mixed.
	return callee.HasFnAttr(ir.AttrStrictFP) == caller.HasFnAttr(ir.AttrStrictFP) || !hasFloatOps(callee)
}

func hasFloatOps(f *ir.Function) bool {
	isFloat := func(v ir.Value) bool { return v.Type().Scalar().IsFloat() }
	for in := range f.Instrs {
		convertsFloat := in.Op().IsCast() && (isFloat(in) || isFloat(in.Operand(0)))
		if in.IsFloatOp() || in.IsCall() || convertsFloat {
			return true
		}
	}
	return false
}

// dependsOnFrame reports whether an instruction works only in a frame of its own function.
func dependsOnFrame(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.VAStart, intrinsic.LocalEscape, intrinsic.IcallBranchFunnel, intrinsic.Deoptimize:
		return true
	}
	if in.Is(ir.OpIndirectBr) || in.Block().AddressTaken() {
		return true // A blockaddress names the original.
	}
	// setjmp needs its function compiled with care, which the callers of one that returns twice already are.
	return in.HasFnAttr(ir.AttrReturnsTwice) && !in.Func().HasFnAttr(ir.AttrReturnsTwice)
}

// passesOnThreadLocal reports whether in has a thread-local address as a constant operand, other than to access it or
// to fix its thread with llvm.threadlocal.address.
func passesOnThreadLocal(in *ir.Instr) bool {
	operands := in.OperandList()
	switch {
	case in.Is(ir.OpLoad), in.Intrinsic() == intrinsic.ThreadLocalAddress:
		return false
	case in.Is(ir.OpStore):
		operands = operands[:1]
	}
	return slices.ContainsFunc(operands, func(v ir.Value) bool {
		c, ok := v.(ir.Constant)
		return ok && alias.MentionsThreadLocal(c)
	})
}

// survivesCall reports whether an instruction of the callee can be adapted to this kind of call.
func survivesCall(in, call *ir.Instr) bool {
	if in.TailKind() == ir.MustTail {
		// The copy is no musttail call, so it neither ends a chain of such calls nor forwards variadic arguments.
		if call.TailKind() == ir.MustTail || in.Func().Signature().IsVariadic() {
			return false
		}
	}
	if !call.Is(ir.OpInvoke) {
		return true
	}
	if in.Is(ir.OpCall) && in.Intrinsic() == intrinsic.GCStatepoint {
		return false // As an invoke it would need a landing pad of its own, with relocations.
	}
	// Exceptions are forwarded only to and from landingpads, not funclets.
	if in.IsPad() && !in.Is(ir.OpLandingPad) {
		return false
	}
	return !in.MayThrow() || call.UnwindDest().FirstNonPhi().Is(ir.OpLandingPad)
}

// convergenceAgrees reports whether a convergent operation of the callee, its entry token if it has one, fits the
// caller. A function controls all its convergent calls by tokens, or none.
func convergenceAgrees(in, call *ir.Instr) bool {
	caller, controlled := call.Func(), isControlled(in)
	if controlled != isControlled(call) {
		// Only a callee that starts from its own anchor can do without the caller's token.
		isAnchored := controlled && in.Intrinsic() != intrinsic.ConvergenceEntry
		if !isAnchored || caller.HasFnAttr(ir.AttrConvergent) {
			return false
		}
	}
	if !edit.UsesConvergenceTokens(caller.Module()) {
		return true
	}
	for other := range caller.Instrs {
		if other != call && other.IsConvergent() {
			return isControlled(other) == controlled
		}
	}
	return true
}

func isControlled(in *ir.Instr) bool {
	_, bundled := in.Bundle("convergencectrl")
	return bundled || in.Type().IsToken()
}

// exceptionType returns the type of the exception that a landingpad gives or a resume takes, and otherwise nil.
func exceptionType(in *ir.Instr) *ir.Type {
	switch in.Op() {
	case ir.OpLandingPad:
		return in.Type()
	case ir.OpResume:
		return in.Operand(0).Type()
	}
	return nil
}

// exceptionsAgree reports whether a landingpad or resume has the type that those of a function have: there is one for
// all. The search starts at the end, where front ends put them.
func exceptionsAgree(in *ir.Instr, f *ir.Function) bool {
	if f.Extras().Personality == nil {
		return true
	}
	for b := f.LastBlock(); b != nil; b = b.Prev() {
		if t := cmp.Or(exceptionType(b.FirstNonPhi()), exceptionType(b.Last())); t != nil {
			return t == exceptionType(in)
		}
	}
	return true
}

// forbidsDuplication reports whether f has a noduplicate call, so that its body may move but not be copied.
func forbidsDuplication(f *ir.Function) bool {
	for in := range f.Instrs {
		if in.HasFnAttr(ir.AttrNoDuplicate) {
			return true
		}
	}
	return false
}

func callsItself(f *ir.Function) bool {
	for in := range f.Instrs {
		if in.CalledFunction() == f {
			return true
		}
	}
	return false
}
