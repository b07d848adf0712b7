package tailcall

import (
	"slices"

	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// The "tail" marker promises that the callee accesses none of its caller's stack slots, variadic arguments and byval
// arguments. This file follows every pointer into them, and marks the calls that can have none.

// frame is how those three are used.
type frame struct {
	users   map[*ir.Instr]bool // calls that are handed a pointer into it
	escapes map[*ir.Instr]bool // instructions after which any call may reach it
}

func frameOf(f *ir.Function, calls, allocas []*ir.Instr) frame {
	fr := frame{map[*ir.Instr]bool{}, map[*ir.Instr]bool{}}
	var work []ir.Value
	for _, arg := range f.Args() {
		if isInFrame(arg) {
			work = append(work, arg)
		}
	}
	for _, alloca := range allocas {
		work = append(work, alloca)
	}
	for _, call := range calls {
		if revealsFrame(call) {
			fr.escapes[call] = true
		}
	}
	seen := make([]bool, f.NumValueIDs())
	for i := 0; i < len(work); i++ {
		for use := range ir.Uses(work[i]) {
			if user := use.User(); fr.record(use) && !seen[user.ID()] {
				seen[user.ID()] = true
				work = append(work, user)
			}
		}
	}
	return fr
}

func isInFrame(arg *ir.Arg) bool {
	has := arg.Attrs().Has
	return has(ir.AttrByVal) || has(ir.AttrInAlloca) || has(ir.AttrPreallocated)
}

// revealsFrame recognises the intrinsics that make a pointer into the frame out of nothing.
func revealsFrame(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.VAStart, intrinsic.FrameAddress, intrinsic.LocalAddress, intrinsic.Addressofreturnaddress:
		return true
	}
	return false
}

// record notes a use of a pointer into the frame, and reports whether the user's result may be one too.
func (fr frame) record(use *ir.Use) bool {
	switch user, i := use.User(), use.Index(); user.Op() {
	case ir.OpCall, ir.OpInvoke:
		isArg := i < user.NumArgs()
		if isArg && user.HasAttr(ir.Slot(i), ir.AttrByVal) {
			return false // The callee gets a copy.
		}
		fr.users[user] = true
		if isArg && capture.OfArg(user, i).IsNone() {
			return false
		}
		if user.MemoryEffects().Access().Writes() {
			fr.escapes[user] = true // It may store the pointer for a later call to find.
		}
	case ir.OpLoad:
		return false
	case ir.OpStore:
		if isStoredValue := i == 0; isStoredValue {
			fr.escapes[user] = true
		}
		return false
	case ir.OpBitCast, ir.OpGEP, ir.OpPhi, ir.OpSelect, ir.OpAddrSpaceCast:
	default:
		fr.escapes[user] = true
	}
	return true
}

// exposedBlocks returns, by block ID, those that can be entered after an escape.
func (fr frame) exposedBlocks(f *ir.Function) []bool {
	exposed := make([]bool, f.NumBlockIDs())
	var work []*ir.Block
	for in := range fr.escapes {
		work = append(work, in.Block())
	}
	for i := 0; i < len(work); i++ {
		for succ := range work[i].Succs {
			if !exposed[succ.ID()] {
				exposed[succ.ID()] = true
				work = append(work, succ)
			}
		}
	}
	return exposed
}

// firstEscapes returns the first escape of each block that has one.
func (fr frame) firstEscapes() map[*ir.Block]*ir.Instr {
	firsts := map[*ir.Block]*ir.Instr{}
	for in := range fr.escapes {
		if first := firsts[in.Block()]; first == nil || in.ComesBefore(first) {
			firsts[in.Block()] = in
		}
	}
	return firsts
}

// markTailCalls puts "tail" on each call that cannot reach the frame.
func markTailCalls(f *ir.Function, calls, allocas []*ir.Instr) {
	// After a setjmp, any call might longjmp back into this frame.
	returnsTwice := func(call *ir.Instr) bool { return call.HasFnAttr(ir.AttrReturnsTwice) }
	if !slices.ContainsFunc(calls, mayBeMarked) || slices.ContainsFunc(calls, returnsTwice) {
		return
	}
	fr := frameOf(f, calls, allocas)
	exposed, firstEscapes := fr.exposedBlocks(f), fr.firstEscapes()
	isReachable := make([]bool, f.NumBlockIDs())
	for _, id := range f.CFG().Postorder() {
		isReachable[id] = true
	}
	for _, call := range calls {
		b := call.Block()
		if !isReachable[b.ID()] || !mayBeMarked(call) {
			continue
		}
		first := firstEscapes[b]
		escaped := exposed[b.ID()] || first != nil && !call.ComesBefore(first)
		if !escaped && !fr.users[call] || seesOnlyOuterValues(call) {
			call.SetTailKind(ir.Tail)
		}
	}
}

func mayBeMarked(in *ir.Instr) bool {
	if !in.Is(ir.OpCall) || in.TailKind() != ir.TailNone {
		return false
	}
	if in.Intrinsic() == intrinsic.PseudoProbe || in.Intrinsic() == intrinsic.StackRestore {
		return false // They concern the frame without taking a pointer into it.
	}
	// Other bundles, such as deopt, may read the frame.
	return !slices.ContainsFunc(in.Bundles(), func(b ir.Bundle) bool {
		return b.Tag != "ptrauth" && b.Tag != "kcfi" && b.Tag != "clang.arc.attachedcall"
	})
}

// seesOnlyOuterValues recognises a call that touches no memory and whose arguments all come from outside the function.
func seesOnlyOuterValues(call *ir.Instr) bool {
	return call.MemoryEffects() == 0 && !slices.ContainsFunc(call.Args(), func(v ir.Value) bool {
		arg, ok := v.(*ir.Arg)
		return !ir.IsConstant(v) && (!ok || isInFrame(arg))
	})
}
