package inline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/target"
)

// dependsOnFrame reports whether an instruction works only in a frame of its own function.
func dependsOnFrame(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.VAStart, intrinsic.LocalEscape, intrinsic.IcallBranchFunnel, intrinsic.Deoptimize:
		return true
	}
	return in.Is(ir.OpIndirectBr) || in.CalledFunction() == in.Func() ||
		in.HasFnAttr(ir.AttrReturnsTwice) && !in.Func().HasFnAttr(ir.AttrReturnsTwice)
}

// isViable reports whether a function's body can stand in another function at all.
func isViable(callee *ir.Function) bool {
	for in := range callee.Instrs {
		if in.Block().AddressTaken() || dependsOnFrame(in) {
			return false
		}
	}
	return true
}

// canExpand reports whether the call and its callee use only what expand knows how to join.
func canExpand(call *ir.Instr) bool {
	caller, callee := call.Func(), call.CalledFunction()
	outer, inner := caller.Extras(), callee.Extras()
	switch {
	case call.Is(ir.OpCallBr) || callee.HasFnAttr(ir.AttrPresplitCoroutine) || callee.HasFnAttr(ir.AttrNaked),
		outer.GC != "" && inner.GC != "" && outer.GC != inner.GC,
		outer.Personality != nil && inner.Personality != nil && outer.Personality != inner.Personality,
		callee.HasFnAttr(ir.AttrStrictFP) != caller.HasFnAttr(ir.AttrStrictFP) && hasFloatOps(callee),
		slices.ContainsFunc(call.Bundles(), func(b ir.Bundle) bool { return b.Tag != "convergencectrl" && b.Tag != "kcfi" }):
		return false
	}
	for _, arg := range callee.Args() {
		attrs := arg.Attrs()
		if attrs.Has(ir.AttrInAlloca) || attrs.Has(ir.AttrPreallocated) || attrs.Has(ir.AttrByVal) && arg.Type().AddrSpace() != call.Layout().AllocaAddrSpace() {
			return false
		}
	}
	_, hasToken := call.Bundle("convergencectrl")
	throughFunclet := call.Is(ir.OpInvoke) && !call.UnwindDest().FirstNonPhi().Is(ir.OpLandingPad)
	for in := range callee.Instrs {
		switch {
		case in.IsConvergent() && hasOtherConvergence(call, usesConvergenceTokens(in)):
			return false
		case in.TailKind() == ir.MustTail && (call.TailKind() == ir.MustTail || callee.Signature().IsVariadic()),
			in.IsConvergent() && usesConvergenceTokens(in) != hasToken && (hasToken || caller.HasFnAttr(ir.AttrConvergent) || in.Intrinsic() == intrinsic.ConvergenceEntry),
			throughFunclet && in.MayThrow(),
			call.Is(ir.OpInvoke) && in.IsPad() && !in.Is(ir.OpLandingPad):
			return false
		}
	}
	return true
}

// hasOtherConvergence reports whether another convergent call beside this one disagrees on using tokens, which one function cannot mix.
func hasOtherConvergence(call *ir.Instr, withTokens bool) bool {
	m := call.Func().Module()
	if m.Function("llvm.experimental.convergence.entry") == nil && m.Function("llvm.experimental.convergence.anchor") == nil {
		return false
	}
	for in := range call.Func().Instrs {
		if in != call && in.IsConvergent() {
			return usesConvergenceTokens(in) != withTokens
		}
	}
	return false
}

func usesConvergenceTokens(in *ir.Instr) bool {
	_, bundled := in.Bundle("convergencectrl")
	return bundled || in.Type().IsToken()
}

func hasFloatOps(f *ir.Function) bool {
	for in := range f.Instrs {
		if in.IsFloatOp() || in.IsCall() || in.Op().IsCast() && (in.Type().Scalar().IsFloat() || in.Operand(0).Type().Scalar().IsFloat()) {
			return true
		}
	}
	return false
}

func stringAttr(f *ir.Function, key string) string {
	value, _ := f.Attrs().Fn().Lookup(key)
	return value
}

// areCompatible reports whether the callee's code means the same, and can be compiled, under the caller's attributes.
func areCompatible(caller, callee *ir.Function) bool {
	for _, kind := range [...]ir.AttrKind{
		ir.AttrSanitizeAddress, ir.AttrSanitizeThread, ir.AttrSanitizeType, ir.AttrSanitizeMemory, ir.AttrSanitizeHWAddress, ir.AttrSanitizeMemTag,
		ir.AttrSanitizeNumericalStability, ir.AttrSanitizeRealtime, ir.AttrSanitizeRealtimeBlocking, ir.AttrSanitizeAllocToken,
		ir.AttrSafeStack, ir.AttrShadowCallStack, ir.AttrNoProfile,
	} {
		if caller.HasFnAttr(kind) != callee.HasFnAttr(kind) {
			return false
		}
	}
	if !target.Of(caller).CanInline(caller, callee) {
		return false
	}
	if caller.Attrs().Fn() == callee.Attrs().Fn() {
		return true
	}
	for _, attr := range callee.Attrs().Fn().All() {
		if _, shared := caller.Attrs().Fn().Lookup(attr.Key); strings.HasPrefix(attr.Key, "no-builtin") && !shared {
			if _, all := caller.Attrs().Fn().Lookup("no-builtins"); !all {
				return false
			}
		}
	}
	for _, key := range [...]string{"sign-return-address", "branch-protection-pauth-lr", "use-sample-profile"} {
		inner, innerHas := callee.Attrs().Fn().Lookup(key)
		if outer, outerHas := caller.Attrs().Fn().Lookup(key); inner != outer || innerHas != outerHas {
			return false
		}
	}
	outer := denormalModes(caller)
	for i, inner := range denormalModes(callee) {
		if inner != outer[i] && inner != "dynamic" {
			return false
		}
	}
	return hasFeaturesOf(caller, callee) && (caller.HasFnAttr(ir.AttrNullPointerIsValid) || !callee.HasFnAttr(ir.AttrNullPointerIsValid))
}

// denormalModes returns how a function treats denormal outputs and inputs: first in general, then for float.
func denormalModes(f *ir.Function) [4]string {
	general := cmp.Or(stringAttr(f, "denormal-fp-math"), "ieee")
	outputs, inputs, _ := strings.Cut(general, ",")
	floatOutputs, floatInputs, _ := strings.Cut(cmp.Or(stringAttr(f, "denormal-fp-math-f32"), general), ",")
	return [...]string{outputs, cmp.Or(inputs, outputs), floatOutputs, cmp.Or(floatInputs, floatOutputs)}
}

// hasFeaturesOf reports whether the caller is compiled for the callee's processor, with all that the callee switches on.
func hasFeaturesOf(caller, callee *ir.Function) bool {
	inner, outer := stringAttr(callee, "target-features"), stringAttr(caller, "target-features")
	if cpu := stringAttr(callee, "target-cpu"); cpu != "" && cpu != stringAttr(caller, "target-cpu") {
		return false
	}
	if inner == outer {
		return true
	}
	available := strings.Split(outer, ",")
	for feature := range strings.SplitSeq(inner, ",") {
		if strings.HasPrefix(feature, "+") && !slices.Contains(available, feature) && !target.Of(caller).IsTuning(feature[1:]) {
			return false
		}
	}
	return true
}

// mergeFunctionAttrs makes the caller's attributes hold for its new code too.
func mergeFunctionAttrs(caller, callee *ir.Function) {
	extras := caller.Extras()
	if inner := callee.Extras(); inner.GC != "" || inner.Personality != nil {
		extras.GC, extras.Personality = cmp.Or(extras.GC, inner.GC), cmp.Or(extras.Personality, inner.Personality)
		caller.SetExtras(extras)
	}
	if caller.Attrs().Fn() == callee.Attrs().Fn() {
		return
	}
	if !callee.HasFnAttr(ir.AttrMustProgress) {
		caller.RemoveAttrs(ir.FnSlot, ir.AttrMustProgress)
	}
	for _, kind := range [...]ir.AttrKind{ir.AttrNoImplicitFloat, ir.AttrSpeculativeLoadHardening, ir.AttrNullPointerIsValid} {
		if callee.HasFnAttr(kind) {
			caller.AddAttrs(ir.FnSlot, kind.Attr())
		}
	}
	protectors := []ir.AttrKind{ir.AttrSSPReq, ir.AttrSSPStrong, ir.AttrSSP} // strongest first
	if own, other := slices.IndexFunc(protectors, caller.HasFnAttr), slices.IndexFunc(protectors, callee.HasFnAttr); other >= 0 && other < own {
		caller.RemoveAttrs(ir.FnSlot, protectors...)
		caller.AddAttrs(ir.FnSlot, protectors[other].Attr())
	}
	mergeStringAttrs(caller, callee)
}

func mergeStringAttrs(caller, callee *ir.Function) {
	set := func(key, value string) { caller.AddAttrs(ir.FnSlot, ir.StringAttr(key, value)) }
	for _, key := range [...]string{"less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math"} {
		if stringAttr(caller, key) == "true" && stringAttr(callee, key) != "true" {
			set(key, "false")
		}
	}
	for _, key := range [...]string{"no-jump-tables", "probe-stack", "stack-probe-size"} {
		if inner, outer := stringAttr(callee, key), stringAttr(caller, key); inner != "" && inner != "false" && (outer == "" || outer == "false") {
			set(key, inner)
		}
	}
	const probeKey = "stack-probe-size"
	if outer, err := strconv.Atoi(stringAttr(caller, probeKey)); err == nil {
		if inner, err := strconv.Atoi(stringAttr(callee, probeKey)); err == nil && inner < outer {
			set(probeKey, strconv.Itoa(inner))
		}
	}
	const widthKey = "min-legal-vector-width"
	outer, callerErr := strconv.Atoi(stringAttr(caller, widthKey))
	inner, calleeErr := strconv.Atoi(stringAttr(callee, widthKey))
	if callerErr == nil && calleeErr != nil { // Without the attribute any width may be needed.
		caller.SetAttrs(caller.Attrs().Set(ir.FnSlot, caller.Attrs().Fn().RemoveIf(func(a ir.Attr) bool { return a.Key == widthKey })))
	} else if callerErr == nil && inner > outer {
		set(widthKey, strconv.Itoa(inner))
	}
}
