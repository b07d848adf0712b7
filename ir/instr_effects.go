package ir

import "github.com/lithe/lithe/ir/intrinsic"

// MemoryEffects returns what a call may do to memory, from its attributes, its callee's and its bundles.
func (in *Instr) MemoryEffects() MemoryEffects {
	callee := in.calleeAttrs().At(FnSlot).MemoryEffects()
	if in.HasBundles() && in.Intrinsic() != intrinsic.Assume {
		for _, span := range in.rare.bundles {
			switch span.tag {
			case "ptrauth", "kcfi", "convergencectrl", "deactivation-symbol":
			case "deopt", "funclet":
				callee |= Everywhere(Ref)
			default:
				callee = AnyMemoryEffects
			}
		}
	}
	effects := callee & in.attrs.At(FnSlot).MemoryEffects()
	if in.IsVolatile() || in.runsAsmWithSideEffects() {
		effects |= Only(InaccessibleMem, ModRef) // No attribute takes back an effect that the call itself asks for.
	}
	if !effects.On(ArgMem).Reads() && in.copiesArgument() {
		effects |= Only(ArgMem, Ref) // The attributes speak of the callee, but the caller makes the copy.
	}
	return effects
}

func (in *Instr) runsAsmWithSideEffects() bool {
	if !in.op.IsCall() {
		return false
	}
	code, isAsm := in.Callee().(*InlineAsm)
	return isAsm && code.spec.SideEffects
}

// copiesArgument reports whether a call passes a byval argument.
func (in *Instr) copiesArgument() bool {
	for _, list := range [...]*AttrList{in.attrs, in.calleeAttrs()} {
		for slot, end := Slot(0), list.End(); slot < end; slot++ {
			if list.At(slot).Has(AttrByVal) {
				return true
			}
		}
	}
	return false
}

// MayReadMemory reports whether in may read memory. An ordered or volatile store counts.
func (in *Instr) MayReadMemory() bool {
	switch in.op {
	case OpLoad, OpVAArg, OpFence, OpCmpXchg, OpAtomicRMW, OpCatchPad, OpCatchRet:
		return true
	case OpStore:
		return !in.IsUnordered()
	case OpCall, OpInvoke, OpCallBr:
		return in.MemoryEffects().Access().Reads()
	}
	return false
}

// MayWriteMemory reports whether in may write memory. An ordered or volatile load counts.
func (in *Instr) MayWriteMemory() bool {
	switch in.op {
	case OpStore, OpVAArg, OpFence, OpCmpXchg, OpAtomicRMW, OpCatchPad, OpCatchRet:
		return true
	case OpLoad:
		return !in.IsUnordered()
	case OpCall, OpInvoke, OpCallBr:
		return in.MemoryEffects().Access().Writes()
	}
	return false
}

// MayAccessMemory reports whether in may read or write memory.
func (in *Instr) MayAccessMemory() bool { return in.MayReadMemory() || in.MayWriteMemory() }

// MayThrow reports whether an exception may leave the function from in. An invoke's goes to its own edge, unless
// the landing pad there is no cleanup and has no clause that matches: then the unwinder passes it by.
func (in *Instr) MayThrow() bool {
	switch in.op {
	case OpCall:
		return !in.HasFnAttr(AttrNoUnwind)
	case OpInvoke:
		pad := in.UnwindDest().FirstNonPhi()
		return pad.Is(OpLandingPad) && !pad.Marked(MarkCleanup) && !pad.CatchesAll() && !in.HasFnAttr(AttrNoUnwind)
	case OpCleanupRet, OpCatchSwitch:
		return in.UnwindDest() == nil
	}
	return in.op == OpResume
}

// CatchesAll reports whether a landingpad has a clause that every exception matches: a null type, or an empty filter.
func (in *Instr) CatchesAll() bool {
	for _, clause := range in.Operands {
		if IsZero(clause) && clause.Type().Len() == 0 {
			return true
		}
	}
	return false
}

// WillReturn reports whether in is sure to end, by completing or by unwinding.
func (in *Instr) WillReturn() bool {
	if in.op.IsCall() {
		return in.HasFnAttr(AttrWillReturn)
	}
	return in.op != OpStore || !in.IsVolatile()
}

// MayHaveSideEffects reports whether in may write memory, throw or never end.
func (in *Instr) MayHaveSideEffects() bool {
	return in.MayWriteMemory() || in.MayThrow() || !in.WillReturn()
}

// IsConvergent reports whether in communicates with other lanes, so that the set of lanes that run it must not change.
func (in *Instr) IsConvergent() bool { return in.HasFnAttr(AttrConvergent) }

// IsPad reports whether in is a landingpad, catchpad, cleanuppad or catchswitch.
func (in *Instr) IsPad() bool { return in.op.IsPad() }

// IsCommutative reports whether the first two operands can be exchanged with no other change.
func (in *Instr) IsCommutative() bool {
	if in.op.IsCompare() {
		return in.Predicate().Swapped() == in.Predicate()
	}
	switch in.Intrinsic() {
	case intrinsic.SMax, intrinsic.SMin, intrinsic.UMax, intrinsic.UMin, intrinsic.SAddSat, intrinsic.UAddSat,
		intrinsic.SAddWithOverflow, intrinsic.UAddWithOverflow, intrinsic.SMulWithOverflow, intrinsic.UMulWithOverflow,
		intrinsic.MaxNum, intrinsic.MinNum, intrinsic.Maximum, intrinsic.Minimum, intrinsic.MaximumNum,
		intrinsic.MinimumNum,
		intrinsic.FMA, intrinsic.FMulAdd, intrinsic.SMulFix, intrinsic.UMulFix, intrinsic.SMulFixSat,
		intrinsic.UMulFixSat:
		return true
	}
	return in.op.IsCommutative()
}

// IsAssociative reports whether a chain of this operation can be regrouped, given its flags.
func (in *Instr) IsAssociative() bool {
	return in.op.IsAssociative() || in.op == OpFMul && in.Has(Reassoc) ||
		in.op == OpFAdd && in.Has(Reassoc|NoSignedZeros)
}
