package alias

import (
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// IsFreshCall reports whether v is a call whose result is noalias, as an allocation's is.
func IsFreshCall(v ir.Value) bool {
	call, ok := v.(*ir.Instr)
	return ok && call.IsCall() && call.HasAttr(ir.RetSlot, ir.AttrNoAlias)
}

// IsLocalObject reports whether v is an alloca, a fresh call, or a noalias or byval argument:
// an object that nothing else can reach until it is captured.
func IsLocalObject(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.Instr:
		return v.Is(ir.OpAlloca) || IsFreshCall(v)
	case *ir.Arg:
		return v.Attrs().Has(ir.AttrNoAlias) || v.Attrs().Has(ir.AttrByVal)
	}
	return false
}

// IsIdentifiedObject reports whether v is an object that is distinct from any other for which this holds.
func IsIdentifiedObject(v ir.Value) bool {
	switch v.(type) {
	case *ir.Variable, *ir.Function:
		return true
	}
	return IsLocalObject(v)
}

// IsWritableObject reports whether a store to an object cannot trap where a load cannot.
// With onlyDereferenceable, that holds only for the bytes that attributes declare dereferenceable.
func IsWritableObject(object ir.Value) (writable, onlyDereferenceable bool) {
	if arg, ok := object.(*ir.Arg); ok && !arg.Attrs().Has(ir.AttrByVal) {
		return arg.Attrs().Has(ir.AttrWritable) && arg.Attrs().Has(ir.AttrNoAlias), true
	}
	return IsLocalObject(object), false
}

// MayLongjmp reports whether in may return to a setjmp in some caller. nounwind does not rule that out: C functions
// have it, longjmp among them. But the jump restores a state that no argument describes.
func MayLongjmp(in *ir.Instr) bool {
	if !in.IsCall() || in.WillReturn() {
		return false
	}
	if callee := in.CalledFunction(); callee != nil && callee.IsIntrinsic() {
		return in.Intrinsic() == intrinsic.EHSjljLongjmp
	}
	return in.MemoryEffects().On(ir.OtherMem).Reads()
}

// MayUnwind reports whether in may give control back to a caller by an exception or a longjmp. That caller can then
// read what in itself cannot, such as the memory of a noalias argument.
func MayUnwind(in *ir.Instr) bool { return in.MayThrow() || MayLongjmp(in) }

// DiesOnUnwind reports whether the caller cannot see an object after [MayUnwind] has left the function.
// With unlessCaptured, that holds only if it has not been captured by then.
func DiesOnUnwind(object ir.Value) (dies, unlessCaptured bool) {
	if arg, ok := object.(*ir.Arg); ok {
		return arg.Attrs().Has(ir.AttrByVal) || arg.Attrs().Has(ir.AttrDeadOnUnwind), false
	}
	return IsLocalObject(object), IsFreshCall(object)
}

// comesFromOutside reports whether v can point into a local object only after that has been captured.
func comesFromOutside(v ir.Value) bool {
	switch match.Opcode(v) {
	case ir.OpLoad, ir.OpIntToPtr, ir.OpExtractValue, ir.OpExtractElement:
		return true
	case ir.OpCall, ir.OpInvoke:
		call := match.Instr(v)
		for i := range call.NumArgs() {
			if parts := capture.OfArg(call, i); parts.Ret&^parts.Other != 0 {
				return false
			}
		}
		return facts.AliasedArg(call) == nil
	}
	return false
}

// cannotBe reports whether the different value other never points into object.
func (a *Analysis) cannotBe(object, other ir.Value) bool {
	if !IsLocalObject(object) {
		return false
	}
	whole := other
	if part := match.Op(other, ir.OpExtractValue); part != nil {
		whole = part.Operand(0)
	}
	if isArg(whole) {
		return true
	}
	return comesFromOutside(other) && a.CapturedBefore(object, match.Instr(other), true)&ir.CaptureProvenance == 0
}

func (a *Analysis) isInvalidNull(v ir.Value) bool {
	_, null := v.(*ir.ConstZero)
	return null && !a.f.NullIsValid(v.Type().AddrSpace())
}

// objectSize returns the size of an identified object, and that size with the padding that its alignment lets a load
// read.
func (a *Analysis) objectSize(object ir.Value) (size, padded int64, ok bool) {
	align := int64(1)
	switch v := object.(type) {
	case *ir.Variable:
		if !v.ValueType().IsSized() || v.IsDeclaration() || v.IsInterposable() {
			return 0, 0, false
		}
		size, align, ok = a.layout.AllocSize(v.ValueType()), max(1, v.Props().Align), true
	case *ir.Arg:
		if t := v.Attrs().Type(ir.AttrByVal); t != nil && !t.IsScalable() {
			size, align, ok = a.layout.AllocSize(t), max(1, int64(v.Attrs().Int(ir.AttrAlign))), true
		}
	case *ir.Instr:
		if v.Is(ir.OpAlloca) {
			size, ok = facts.AllocaSize(a.layout, v)
			align = v.Align()
		} else if IsFreshCall(v) {
			size, ok = libcalls.AllocatedBytes(v)
		}
	}
	return size, ir.AlignUp(size, align), ok && size >= 0 && size < 1<<60
}

// tooSmall reports whether s cannot lie in object, because more bytes are known to exist at its pointer.
func (a *Analysis) tooSmall(object ir.Value, s span) bool {
	_, size, ok := a.objectSize(object)
	if !ok {
		return false
	}
	bytes, orNull := facts.DereferenceableBytes(a.layout, s.ptr)
	return size < s.size.min() || size < bytes && (!orNull || !a.f.NullIsValid(s.ptr.Type().AddrSpace()))
}

func (a *Analysis) fills(object ir.Value, s span) bool {
	size, _, ok := a.objectSize(object)
	return ok && s.size == Exactly(size)
}

// maxMergedObjects bounds the inputs of a phi that [Analysis.Allowed] follows.
const maxMergedObjects = 8

// Allowed returns the accesses to a location that can matter: none for constant memory,
// and [ir.Ref] for memory that does not change while the function runs.
func (a *Analysis) Allowed(loc Location) ir.Access {
	if !a.off.Types && isImmutableTag(loc.Tags.TBAA) {
		return ir.NoAccess
	}
	if a.off.Basic {
		return ir.ModRef
	}
	object := facts.UnderlyingObject(loc.Ptr)
	if in := match.Instr(object); !in.Is(ir.OpPhi) && !in.Is(ir.OpSelect) {
		return a.allowedOn(object)
	} else if in.NumOperands() > maxMergedObjects {
		return ir.ModRef
	}
	allowed := ir.NoAccess
	for _, object := range facts.UnderlyingObjects(object) {
		allowed |= a.allowedOn(object)
	}
	return allowed
}

// IsConstant reports whether nothing writes a location while the function runs.
func (a *Analysis) IsConstant(loc Location) bool { return !a.Allowed(loc).Writes() }

func (a *Analysis) allowedOn(object ir.Value) ir.Access {
	switch v := object.(type) {
	case *ir.Variable:
		if v.IsConstant() {
			return ir.NoAccess
		}
	case *ir.Arg:
		// Nothing else may write the memory while the call runs, which for a coroutine is until it first suspends.
		onlyRead := v.Attrs().Has(ir.AttrReadOnly) || v.Attrs().Has(ir.AttrReadNone)
		if onlyRead && v.Attrs().Has(ir.AttrNoAlias) && !a.f.HasFnAttr(ir.AttrPresplitCoroutine) {
			return ir.Ref
		}
	}
	return ir.ModRef
}
