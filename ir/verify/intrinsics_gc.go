package verify

// The intrinsics for garbage collectors.

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// The positions of a statepoint's arguments.
const (
	statepointPatchBytes = iota + 1
	statepointTarget
	statepointNumArgs
	statepointFlags
	statepointArgs
)

func (v *verifier) collectorIntrinsic(in *ir.Instr, id intrinsic.ID) {
	switch id {
	case intrinsic.GCRoot:
		slot := asInstr(stripCasts(in.Arg(0)))
		v.require(slot.Is(ir.OpAlloca) && ir.IsConstant(in.Arg(1)), "gcroot takes an alloca and a constant")
		v.require(slot.AllocatedType().IsPtr() || !ir.IsZero(in.Arg(1)), "a root that is not a pointer needs metadata")
	case intrinsic.GCRead, intrinsic.GCWrite:
	case intrinsic.GCStatepoint:
		v.statepoint(in)
	case intrinsic.GCResult:
		if !ir.IsUndefOrPoison(in.Arg(0)) {
			target := v.owningStatepoint(asInstr(in.Arg(0))).Attrs().Param(statepointTarget).Type(ir.AttrElementType)
			v.require(target != nil && target.Result() == in.Type(),
				"gc.result must have the type that the statepoint's target returns")
		}
	case intrinsic.GCRelocate:
		v.relocate(in)
		return
	default:
		return
	}
	v.require(v.fn.Extras().GC != "", "this intrinsic needs a function with a gc")
}

func (v *verifier) statepoint(in *ir.Instr) {
	const knownFlags = 3
	target := in.Attrs().Param(statepointTarget).Type(ir.AttrElementType)
	v.require(target != nil && target.IsFunc(),
		"the target of a statepoint needs an elementtype that is a function type")
	v.require(int32(v.number(statepointPatchBytes)) >= 0 && v.number(statepointFlags) <= knownFlags,
		"the patch size or the flags of the statepoint are out of range")
	count, params := v.number(statepointNumArgs), target.Params()
	v.require(count == uint64(len(params)) || target.IsVariadic() && count > uint64(len(params)),
		"the statepoint passes the wrong number of arguments")
	v.require(!target.IsVariadic() || target.Result().IsVoid(), "a variadic target of a statepoint must return void")
	end := in.NumArgs() - 2
	v.require(uint64(end) == statepointArgs+count && v.number(end) == 0 && v.number(end+1) == 0,
		"a statepoint must end in two zeros after the target's arguments")
	for i, t := range params {
		v.require(v.argType(statepointArgs+i) == t,
			"an argument does not have the type that the statepoint's target takes")
	}
	for u := range in.Uses() {
		id := u.User().Intrinsic()
		v.require((id == intrinsic.GCResult || id == intrinsic.GCRelocate) && u.Index() == 0,
			"only gc.result and gc.relocate can use a statepoint's token")
	}
}

func (v *verifier) owningStatepoint(token *ir.Instr) *ir.Instr {
	v.require(token != nil && token.Intrinsic() == intrinsic.GCStatepoint, "the token must come from a statepoint")
	return token
}

func (v *verifier) relocate(in *ir.Instr) {
	v.require(isPointers(in.Type()), "gc.relocate gives pointers")
	if ir.IsUndefOrPoison(in.Arg(0)) {
		return
	}
	token := asInstr(in.Arg(0))
	if token.Is(ir.OpLandingPad) && token.Block().UniquePred() != nil {
		token = token.Block().UniquePred().Terminator()
	}
	live, bundled := v.owningStatepoint(token).Bundle("gc-live")
	if !bundled {
		return
	}
	v.require(max(v.number(1), v.number(2)) < uint64(len(live)), "an index is past the statepoint's live values")
	derived := live[v.number(2)].Type()
	v.require(derived.Scalar() == in.Type().Scalar() && derived.IsVector() == in.Type().IsVector(),
		"gc.relocate cannot change a pointer's type")
}
