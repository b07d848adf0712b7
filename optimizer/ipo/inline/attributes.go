package inline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/target"
)

// The callee's code will be compiled under the caller's attributes. This file says whether that is acceptable, and
// weakens those attributes to fit.

// instrumentation is applied to a whole function or not at all.
var instrumentation = [...]ir.AttrKind{
	ir.AttrSanitizeAddress, ir.AttrSanitizeThread, ir.AttrSanitizeType, ir.AttrSanitizeMemory,
	ir.AttrSanitizeHWAddress, ir.AttrSanitizeMemTag, ir.AttrSanitizeNumericalStability,
	ir.AttrSanitizeRealtime, ir.AttrSanitizeRealtimeBlocking, ir.AttrSanitizeAllocToken,
	ir.AttrSafeStack, ir.AttrShadowCallStack, ir.AttrNoProfile,
}

// sharedSettings are the string attributes that caller and callee must agree on. A call between functions that differ
// in Arm's streaming mode may switch the vector length and the instruction set.
var sharedSettings = [...]string{
	"sign-return-address", "branch-protection-pauth-lr", "use-sample-profile",
	"aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible", "aarch64_pstate_sm_body",
}

func stringAttr(f *ir.Function, key string) string {
	value, _ := f.Attrs().Fn().Lookup(key)
	return value
}

func hasStringAttr(f *ir.Function, key string) bool {
	_, ok := f.Attrs().Fn().Lookup(key)
	return ok
}

// areCompatible reports whether the callee's code means the same, and can be compiled, under the caller's attributes.
func areCompatible(caller, callee *ir.Function) bool {
	if !target.Of(caller).CanInline(caller, callee) {
		return false
	}
	if hasStringAttr(callee, "aarch64_new_za") || hasStringAttr(callee, "aarch64_new_zt0") {
		return false // Its prologue sets up matrix registers of its own.
	}
	if caller.Attrs().Fn() == callee.Attrs().Fn() {
		return true
	}
	for _, kind := range instrumentation {
		if caller.HasFnAttr(kind) != callee.HasFnAttr(kind) {
			return false
		}
	}
	for _, key := range sharedSettings {
		if stringAttr(caller, key) != stringAttr(callee, key) ||
			hasStringAttr(caller, key) != hasStringAttr(callee, key) {
			return false
		}
	}
	if callee.HasFnAttr(ir.AttrNullPointerIsValid) && !caller.HasFnAttr(ir.AttrNullPointerIsValid) {
		return false // All of the caller would have to give up what it knows about null.
	}
	return forbidsBuiltinsOf(caller, callee) && denormalsAgree(caller, callee) && hasFeaturesOf(caller, callee)
}

// forbidsBuiltinsOf reports whether the caller knows no library function that the callee must not know.
func forbidsBuiltinsOf(caller, callee *ir.Function) bool {
	isLost := func(a ir.Attr) bool { return strings.HasPrefix(a.Key, "no-builtin") && !hasStringAttr(caller, a.Key) }
	return hasStringAttr(caller, "no-builtins") || !slices.ContainsFunc(callee.Attrs().Fn().All(), isLost)
}

// denormalsAgree accepts a "dynamic" mode in the callee, whose code is then right for any.
func denormalsAgree(caller, callee *ir.Function) bool {
	outer := denormalModes(caller)
	for i, inner := range denormalModes(callee) {
		if inner != outer[i] && inner != "dynamic" {
			return false
		}
	}
	return true
}

// denormalModes returns how a function treats denormal outputs and inputs: first in general, then for float.
func denormalModes(f *ir.Function) [4]string {
	general := cmp.Or(stringAttr(f, "denormal-fp-math"), "ieee")
	outputs, inputs, _ := strings.Cut(general, ",")
	floatOutputs, floatInputs, _ := strings.Cut(cmp.Or(stringAttr(f, "denormal-fp-math-f32"), general), ",")
	return [...]string{outputs, cmp.Or(inputs, outputs), floatOutputs, cmp.Or(floatInputs, floatOutputs)}
}

// hasFeaturesOf reports whether the caller is compiled for the callee's processor, with all that the callee switches
// on, and with nothing more that could change how the callee's own calls are made.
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
		name, enabled := strings.CutPrefix(feature, "+")
		if enabled && !slices.Contains(available, feature) && !target.Of(caller).IsTuning(name) {
			return false
		}
	}
	return !passesVectors(callee)
}

// passesVectors reports whether f calls a function with a vector as an argument or result. The features of the calling
// function decide which registers hold that: x86 passes 256 bits in one with AVX, and in two without.
func passesVectors(f *ir.Function) bool {
	for in := range f.Instrs {
		if !in.IsCall() {
			continue
		}
		_, isAsm := in.Callee().(*ir.InlineAsm)
		if callee := in.CalledFunction(); isAsm || callee != nil && callee.IsIntrinsic() {
			continue
		}
		isVector := func(v ir.Value) bool { return holdsVector(v.Type()) }
		if isVector(in) || slices.ContainsFunc(in.Args(), isVector) {
			return true
		}
	}
	return false
}

func holdsVector(t *ir.Type) bool {
	if t.IsArray() {
		return holdsVector(t.Elem())
	}
	for i := 0; t.IsStruct() && i < t.Len(); i++ {
		if holdsVector(t.At(i)) {
			return true
		}
	}
	return t.IsVector()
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
	// A promise stays only if both make it; a restriction holds if either has it.
	if !callee.HasFnAttr(ir.AttrMustProgress) {
		caller.RemoveAttrs(ir.FnSlot, ir.AttrMustProgress)
	}
	for _, key := range [...]string{"less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math",
		"no-signed-zeros-fp-math"} {
		if stringAttr(caller, key) == "true" && stringAttr(callee, key) != "true" {
			setStringAttr(caller, key, "false")
		}
	}
	for _, kind := range [...]ir.AttrKind{ir.AttrNoImplicitFloat, ir.AttrSpeculativeLoadHardening,
		ir.AttrNullPointerIsValid} {
		if callee.HasFnAttr(kind) {
			caller.AddAttrs(ir.FnSlot, kind.Attr())
		}
	}
	isOn := func(f *ir.Function, key string) bool {
		return stringAttr(f, key) != "" && stringAttr(f, key) != "false"
	}
	for _, key := range [...]string{"no-jump-tables", "probe-stack", probeSizeKey} {
		if isOn(callee, key) && !isOn(caller, key) {
			setStringAttr(caller, key, stringAttr(callee, key))
		}
	}
	mergeStackProtection(caller, callee)
	mergeVectorWidth(caller, callee)
}

const probeSizeKey = "stack-probe-size"

func setStringAttr(f *ir.Function, key, value string) {
	f.AddAttrs(ir.FnSlot, ir.StringAttr(key, value))
}

// mergeStackProtection gives the caller the stronger protector, unless it has none, and the closer probes.
func mergeStackProtection(caller, callee *ir.Function) {
	protectors := []ir.AttrKind{ir.AttrSSPReq, ir.AttrSSPStrong, ir.AttrSSP} // strongest first
	own, other := slices.IndexFunc(protectors, caller.HasFnAttr), slices.IndexFunc(protectors, callee.HasFnAttr)
	if other >= 0 && other < own {
		caller.RemoveAttrs(ir.FnSlot, protectors...)
		caller.AddAttrs(ir.FnSlot, protectors[other].Attr())
	}
	outer, callerErr := strconv.Atoi(stringAttr(caller, probeSizeKey))
	inner, calleeErr := strconv.Atoi(stringAttr(callee, probeSizeKey))
	if callerErr == nil && calleeErr == nil && inner < outer {
		setStringAttr(caller, probeSizeKey, strconv.Itoa(inner))
	}
}

func mergeVectorWidth(caller, callee *ir.Function) {
	const key = "min-legal-vector-width"
	outer, err := strconv.Atoi(stringAttr(caller, key))
	if err != nil {
		return // Without the attribute any width may be needed.
	}
	if inner, err := strconv.Atoi(stringAttr(callee, key)); err != nil {
		edit.RemoveStringAttr(caller, key)
	} else if inner > outer {
		setStringAttr(caller, key, strconv.Itoa(inner))
	}
}
