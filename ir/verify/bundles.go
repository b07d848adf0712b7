package verify

// Operand bundles.

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (v *verifier) bundles(in *ir.Instr) {
	bundles := in.Bundles()
	for i, b := range bundles {
		if in.Intrinsic() == intrinsic.Assume {
			v.assumption(b)
		} else if v.knownBundle(in, b) &&
			slices.ContainsFunc(bundles[:i], func(other ir.Bundle) bool { return other.Tag == b.Tag }) {
			v.failf("a call can have only one %q bundle", b.Tag)
		}
	}
}

// knownBundle checks a bundle whose tag has a meaning, and reports whether it has.
func (v *verifier) knownBundle(in *ir.Instr, b ir.Bundle) bool {
	var sole ir.Value
	if len(b.Inputs) == 1 {
		sole = b.Inputs[0]
	}
	def := asInstr(sole)
	switch b.Tag {
	case "deopt", "gc-transition", "gc-live":
	case "funclet":
		v.require(def.Is(ir.OpCatchPad) || def.Is(ir.OpCleanupPad),
			"a funclet bundle must hold one catchpad or cleanuppad")
	case "cfguardtarget":
		v.require(sole != nil, "a cfguardtarget bundle must hold one value")
	case "ptrauth":
		v.require(len(b.Inputs) == 2 && isConstI32(b.Inputs[0]) && isInt(b.Inputs[1].Type(), 64),
			"a ptrauth bundle must hold an i32 constant and an i64")
		v.require(in.CalledFunction() == nil, "a direct call cannot have a ptrauth bundle")
	case "kcfi":
		v.require(isConstI32(sole), "a kcfi bundle must hold one i32 constant")
	case "preallocated":
		v.require(def != nil && def.Intrinsic() == intrinsic.CallPreallocatedSetup,
			"a preallocated bundle must hold a token from llvm.call.preallocated.setup")
	case "convergencectrl":
		v.require(def != nil && makesConvergenceToken(def),
			"a convergencectrl bundle must hold one token from a convergence intrinsic")
		v.hasTokens = true
	case "clang.arc.attachedcall":
		f, _ := sole.(*ir.Function)
		v.require(in.Type().IsPtr() || in.Type().IsVoid() && in.HasFnAttr(ir.AttrNoReturn),
			"a call with a clang.arc.attachedcall bundle must return a pointer")
		v.require(f != nil && claimsAutoreleased(f),
			"a clang.arc.attachedcall bundle must hold a function that claims the result")
	default:
		return false
	}
	return true
}

func claimsAutoreleased(f *ir.Function) bool {
	switch f.Intrinsic() {
	case intrinsic.ObjCRetainAutoreleasedReturnValue, intrinsic.ObjCClaimAutoreleasedReturnValue,
		intrinsic.ObjCUnsafeClaimAutoreleasedReturnValue:
		return true
	}
	name := f.Name()
	return name == "objc_retainAutoreleasedReturnValue" || name == "objc_claimAutoreleasedReturnValue" ||
		name == "objc_unsafeClaimAutoreleasedReturnValue"
}

func attrNamed(keyword string) ir.AttrKind {
	for kind := ir.AttrNone + 1; kind < ir.AttrString; kind++ {
		if kind.String() == keyword {
			return kind
		}
	}
	return ir.AttrNone
}

func (v *verifier) assumption(b ir.Bundle) {
	cond, isConstant := v.instr.Arg(0).(*ir.ConstInt)
	v.require(isConstant && cond.Value().IsOne(), "an assume with bundles must have the condition true")
	n := len(b.Inputs)
	pointer := func(i int) bool { return b.Inputs[i].Type().IsPtr() }
	integer := func(i int) bool { return b.Inputs[i].Type().IsInt() }
	switch kind := attrNamed(b.Tag); {
	case b.Tag == "ignore":
	case b.Tag == "separate_storage":
		v.require(n == 2 && pointer(0) && pointer(1), "a separate_storage assumption must hold two pointers")
	case kind == ir.AttrNone:
		v.failf("the assumption %q is not the name of an attribute", b.Tag)
	case kind == ir.AttrAlign:
		v.require((n == 2 || n == 3) && pointer(0) && integer(1) && integer(n-1),
			"an align assumption must hold a pointer, an alignment and perhaps an offset")
	case kind == ir.AttrDereferenceable:
		v.require(n == 2 && pointer(0) && integer(1), "a dereferenceable assumption must hold a pointer and a size")
	case kind.HasInt():
		v.require(n == 2 && isConstInt(b.Inputs[1]), "this assumption must hold a value and a constant")
	case kind.AllowedAt(0):
		v.require(n == 1, "this assumption must hold one value")
	case kind.AllowedAt(ir.FnSlot):
		v.require(n == 0, "this assumption holds no value")
	}
}
