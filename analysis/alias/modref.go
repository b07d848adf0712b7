package alias

import (
	"iter"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// ModRef returns what an instruction may do to a location, or let another thread do to it (see [MaySynchronize]).
func (a *Analysis) ModRef(in *ir.Instr, loc Location) ir.Access {
	access := ir.ModRef
	switch in.Op() {
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		if access = a.callModRef(in, loc); access != ir.NoAccess {
			access &= a.globalsModRef(in, loc)
		}
	case ir.OpLoad, ir.OpStore:
		if in.Ordering() > ir.Unordered {
			break // It may pair with a fence, and keeps its order with other atomics.
		}
		if !a.MayAlias(LocationOf(in), loc) {
			return ir.NoAccess
		}
		if in.Is(ir.OpLoad) {
			return ir.Ref
		}
		access = ir.Mod
	case ir.OpCmpXchg, ir.OpAtomicRMW, ir.OpVAArg:
		if !MaySynchronize(in) && !a.MayAlias(LocationOf(in), loc) {
			return ir.NoAccess
		}
	case ir.OpFence, ir.OpCatchPad, ir.OpCatchRet:
	default:
		return ir.NoAccess
	}
	if access == ir.NoAccess {
		return access
	}
	return access & a.Allowed(loc)
}

// StopsWrite reports whether a write to a location must not move below in, which may read it or overwrite it.
func (a *Analysis) StopsWrite(in *ir.Instr, loc Location) bool {
	if in.MayWriteMemory() {
		loc = loc.Untyped()
	}
	return a.ModRef(in, loc) != ir.NoAccess
}

// Effects is [ir.Instr.MemoryEffects] without those that an intrinsic declares only to keep its place.
func Effects(call *ir.Instr) ir.MemoryEffects {
	switch call.Intrinsic() {
	case intrinsic.Guard, intrinsic.Deoptimize:
		return ir.Everywhere(ir.Ref) | ir.Only(ir.InaccessibleMem, ir.ModRef)
	}
	return call.MemoryEffects()
}

// ArgAccess returns what the attributes of argument i let a call do through it.
func ArgAccess(call *ir.Instr, i int) ir.Access {
	switch slot := ir.Slot(i); {
	case call.HasAttr(slot, ir.AttrByVal):
		return ir.Ref
	case call.HasBundles():
	case call.HasAttr(slot, ir.AttrReadNone):
		return ir.NoAccess
	case call.HasAttr(slot, ir.AttrReadOnly):
		return ir.Ref
	case call.HasAttr(slot, ir.AttrWriteOnly):
		return ir.Mod
	}
	return ir.ModRef
}

func visibleAccess(effects ir.MemoryEffects) ir.Access {
	return effects.On(ir.ArgMem) | effects.On(ir.ErrnoMem) | effects.On(ir.OtherMem)
}

func (a *Analysis) callModRef(call *ir.Instr, loc Location) ir.Access {
	if call.IsMemIntrinsic() && !call.HasBundles() {
		return a.memIntrinsicModRef(call, loc)
	}
	effects := Effects(call)
	own := a.calleeModRef(call, effects, loc)
	if own == ir.ModRef || !callMaySynchronize(call, effects) {
		return own
	}
	// Neither the attributes nor the tags of the call speak for the threads that it waits for.
	return own | a.sharedAccess(call, facts.UnderlyingObject(loc.Ptr))
}

// calleeModRef returns what the instructions that a call runs may themselves do to a location.
func (a *Analysis) calleeModRef(call *ir.Instr, effects ir.MemoryEffects, loc Location) ir.Access {
	copies := CopiesArgs(call)
	if visibleAccess(effects) == ir.NoAccess && !copies {
		return ir.NoAccess
	}
	if a.tagsExclude(TagsOf(call), loc.Tags, loc.OtherIteration) {
		return ir.NoAccess
	}
	if a.off.Basic {
		return ir.ModRef
	}
	object := facts.UnderlyingObject(loc.Ptr)
	if alloca := match.Op(object, ir.OpAlloca); alloca != nil {
		if kind := call.TailKind(); (kind == ir.Tail || kind == ir.MustTail) && !copies {
			return ir.NoAccess // The marker promises that the callee leaves this frame alone.
		}
		if call.Intrinsic() == intrinsic.StackRestore && !alloca.IsStaticAlloca() {
			return ir.Mod // It frees the alloca.
		}
	}
	access := a.accessWithoutArgs(call, effects, object, loc.Size)
	if throughArgs := effects.On(ir.ArgMem); throughArgs&^access != 0 || copies {
		access = a.addAccessThroughArgs(call, throughArgs, loc, access)
	}
	if access != ir.NoAccess && isBuiltinNew(call) && !a.MayAlias(Location{Ptr: call}, loc) {
		return ir.NoAccess
	}
	if call.Intrinsic() == intrinsic.InvariantStart {
		return min(access, ir.Ref)
	}
	return access
}

// isBuiltinNew reports whether a call comes from a new-expression, which C++ lets a compiler treat as a bare
// allocation.
func isBuiltinNew(call *ir.Instr) bool {
	return libcalls.Of(call).IsNew() && libcalls.IsAllocation(call)
}

func (a *Analysis) memIntrinsicModRef(call *ir.Instr, loc Location) (access ir.Access) {
	touched := ArgLocation(call, 0)
	if a.MayAlias(touched, loc) {
		access = ir.Mod
	}
	if touched.Ptr = call.Arg(1); touched.Ptr.Type().IsPtr() && a.MayAlias(touched, loc) {
		access |= ir.Ref
	}
	return access
}

// CopiesArgs reports whether a call has a byval argument, and so reads memory whatever its callee does.
func CopiesArgs(call *ir.Instr) bool {
	if call.Intrinsic() != intrinsic.None && call.Intrinsic() != intrinsic.GCStatepoint {
		return false
	}
	for i := range call.NumArgs() {
		if call.Arg(i).Type().IsPtr() && call.HasAttr(ir.Slot(i), ir.AttrByVal) {
			return true
		}
	}
	return false
}

// accessWithoutArgs returns what a call may do to an object through pointers that it is not handed.
func (a *Analysis) accessWithoutArgs(call *ir.Instr, effects ir.MemoryEffects, object ir.Value, size Size) ir.Access {
	const errnoBytes = 4
	access, local := effects.On(ir.OtherMem), IsLocalObject(object)
	if !local && size.min() <= errnoBytes {
		access |= effects.On(ir.ErrnoMem)
	}
	if access == ir.NoAccess || !local || object == ir.Value(call) {
		return access
	}
	if match.Opcode(object) != ir.OpAlloca && call.HasFnAttr(ir.AttrReturnsTwice) {
		// After a second return, as from setjmp, anything may have happened to memory that is not on the stack.
		return access
	}
	return access & a.accessThroughCaptures(object, call)
}

// accessThroughCaptures returns what the copies of a local object's address that have escaped before a call allow.
func (a *Analysis) accessThroughCaptures(object ir.Value, call *ir.Instr) ir.Access {
	switch a.CapturedBefore(object, call, false) & ir.CaptureProvenance {
	case ir.CaptureNone:
		return ir.NoAccess
	case ir.CaptureReadProvenance:
		return ir.Ref
	}
	return ir.ModRef
}

func (a *Analysis) addAccessThroughArgs(call *ir.Instr, allowed ir.Access, loc Location, access ir.Access) ir.Access {
	for i := range call.NumArgs() {
		if !call.Arg(i).Type().Scalar().IsPtr() {
			continue
		}
		through := allowed & ArgAccess(call, i)
		if call.HasAttr(ir.Slot(i), ir.AttrByVal) {
			through = ir.Ref // the copy is made whatever the callee does
		}
		if through&^access != 0 && a.MayAlias(ArgLocation(call, i), loc) {
			access |= through
		}
	}
	for _, bundle := range call.Bundles() {
		for _, input := range bundle.Inputs {
			if input.Type().Scalar().IsPtr() && a.MayAlias(Location{Ptr: input}, loc) {
				if bundle.Tag == "deopt" {
					access |= allowed & ir.Ref
				} else {
					access |= allowed
				}
			}
		}
	}
	return access
}

// ModRefCall returns what an instruction may do to memory that a call accesses. Two reads of the same memory do not
// count.
func (a *Analysis) ModRefCall(in, call *ir.Instr) ir.Access { return a.modRefCall(in, call, false) }

// ModRefCallAcross is [Analysis.ModRefCall] for instructions that may belong to different iterations of a cycle.
func (a *Analysis) ModRefCallAcross(in, call *ir.Instr) ir.Access {
	return a.modRefCall(in, call, true)
}

func (a *Analysis) modRefCall(in, call *ir.Instr, across bool) ir.Access {
	if in.IsCall() {
		return a.betweenCalls(in, call, across)
	}
	if !in.MayAccessMemory() || !call.MayAccessMemory() && !CopiesArgs(call) {
		return ir.NoAccess
	}
	loc := LocationOf(in)
	if loc.OtherIteration = across; loc.Ptr == nil || MaySynchronize(in) {
		return ir.ModRef
	}
	own := ir.ModRef
	if in.Is(ir.OpLoad) && in.IsUnordered() {
		own = ir.Ref
	} else if in.Is(ir.OpStore) && in.IsUnordered() {
		own = ir.Mod
	}
	return own & conflictsWith(a.ModRef(call, loc))
}

// conflictsWith returns the accesses that cannot be exchanged with the given one.
func conflictsWith(access ir.Access) ir.Access {
	switch {
	case access.Writes():
		return ir.ModRef
	case access.Reads():
		return ir.Mod
	}
	return ir.NoAccess
}

// fullEffects is [Effects] with the reading of byval arguments and with synchronization.
func fullEffects(call *ir.Instr) (effects ir.MemoryEffects, synchronizes bool) {
	effects = Effects(call)
	if callMaySynchronize(call, effects) {
		return ir.AnyMemoryEffects, true
	}
	if CopiesArgs(call) {
		effects |= ir.Only(ir.ArgMem, ir.Ref)
	}
	return effects, false
}

func (a *Analysis) betweenCalls(first, second *ir.Instr, across bool) ir.Access {
	own, firstSynchronizes := fullEffects(first)
	other, secondSynchronizes := fullEffects(second)
	switch {
	case own == 0 || other == 0 || !(own | other).Access().Writes():
		return ir.NoAccess
	case !firstSynchronizes && !secondSynchronizes && a.tagsExclude(TagsOf(first), TagsOf(second), across):
		return ir.NoAccess
	case first.Intrinsic() == intrinsic.Guard:
		return ir.Ref & conflictsWith(other.Access())
	case second.Intrinsic() == intrinsic.Guard:
		return ir.Mod & own.Access()
	}
	possible, access := own.Access(), ir.NoAccess
	switch {
	case other.Without(ir.ArgMem) == 0 && !second.HasBundles():
		for loc, through := range argAccesses(second, other, across) {
			access |= a.ModRef(first, loc) & conflictsWith(through)
		}
	case own.Without(ir.ArgMem) == 0 && !first.HasBundles():
		for loc, through := range argAccesses(first, own, across) {
			access |= through & conflictsWith(a.ModRef(second, loc))
		}
	default:
		return possible
	}
	return possible & access
}

func argAccesses(call *ir.Instr, effects ir.MemoryEffects, across bool) iter.Seq2[Location, ir.Access] {
	return func(yield func(Location, ir.Access) bool) {
		for i := range call.NumArgs() {
			if call.Arg(i).Type().Scalar().IsPtr() {
				loc := ArgLocation(call, i)
				loc.OtherIteration = across
				if !yield(loc, effects.On(ir.ArgMem)&ArgAccess(call, i)) {
					return
				}
			}
		}
	}
}
