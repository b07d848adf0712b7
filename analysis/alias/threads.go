package alias

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Other threads matter to a single function in two ways.
//
// Synchronization. After an acquire, a load may see what another thread has stored; at a release, another thread
// may come to see what this one has stored. So an instruction that synchronizes counts as reading and writing all
// memory that another thread can reach. A call may hide such an instruction whatever its memory attribute says,
// since that lists only the callee's own accesses.
//
// Suspension. A coroutine that has not been split returns to its caller in the middle of its body, and may be
// resumed on any thread. So what belongs to "this thread" is not the same throughout the function.

// MaySynchronize reports whether in may order this thread's other accesses with another thread or a signal handler.
func MaySynchronize(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpFence:
		return true
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW:
		return in.Ordering() > ir.Monotonic
	case ir.OpCmpXchg:
		return max(in.Ordering(), in.FailureOrdering()) > ir.Monotonic
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		return callMaySynchronize(in, Effects(in))
	}
	return false
}

// MayFree reports whether an instruction that writes memory may free some, or tell another thread that it can.
func MayFree(write *ir.Instr) bool { return write.IsCall() || MaySynchronize(write) }

func callMaySynchronize(call *ir.Instr, effects ir.MemoryEffects) bool {
	if !effects.Access().Writes() || call.HasFnAttr(ir.AttrNoSync) {
		return false // Even an acquiring load counts as a write, so a callee that only reads has none.
	}
	if effects.On(ir.OtherMem).Writes() {
		return !isBuiltinNew(call)
	}
	// An intrinsic or a library function that orders memory is declared to write all of it.
	return call.Intrinsic() == intrinsic.None && libcalls.Of(call) == libcalls.None
}

// Suspends reports whether a coroutine may stop at in, to be resumed later on any thread.
func Suspends(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.CoroSuspend, intrinsic.CoroSuspendAsync, intrinsic.CoroSuspendRetcon:
		return true
	}
	return false
}

// DependsOnThread reports whether in may give another result on another thread, in a function that can change its
// thread. Such an instruction must not be moved, or stand for an equal one, across a suspension, even if it accesses
// no memory.
func DependsOnThread(in *ir.Instr) bool {
	if !in.Func().HasFnAttr(ir.AttrPresplitCoroutine) {
		return false
	}
	if in.IsCall() && !isThreadBlind(in) {
		return true
	}
	for _, operand := range in.Operands {
		if c, ok := operand.(ir.Constant); ok && MentionsThreadLocal(c) {
			return true
		}
	}
	return false
}

// isThreadBlind reports whether a call is plain arithmetic. Any other callee may ask which thread it runs on, as
// pthread_self does, and still be memory(none).
func isThreadBlind(call *ir.Instr) bool {
	id := call.Intrinsic()
	return id != intrinsic.None && id != intrinsic.ThreadLocalAddress && call.NumArgs() > 0 &&
		call.HasFnAttr(ir.AttrSpeculatable)
}

// MentionsThreadLocal reports whether a constant holds a thread-local address, and so differs from thread to thread.
func MentionsThreadLocal(c ir.Constant) bool {
	if global, ok := c.(ir.Global); ok {
		return global.Sym().Props().TLS != ir.NotThreadLocal
	}
	return slices.ContainsFunc(ir.Parts(c), MentionsThreadLocal)
}

// LosesThread reports whether v would lose its thread if it stood for in: it is a thread-local address, which each use
// takes anew, and some use may come after a suspension.
func LosesThread(v ir.Value, in *ir.Instr) bool {
	if v == nil || in.Block() == nil || !in.Func().HasFnAttr(ir.AttrPresplitCoroutine) {
		return false
	}
	c, isConstant := v.(ir.Constant)
	return isConstant && MentionsThreadLocal(c)
}

// sharedAccess returns what other code may do to an object while this thread is in a call that synchronizes.
func (a *Analysis) sharedAccess(call *ir.Instr, object ir.Value) ir.Access {
	if !IsLocalObject(object) {
		return ir.ModRef
	}
	// noalias speaks of one running call. The caller goes on while a coroutine is suspended, the lanes that meet at
	// a barrier each have the same argument, and inline assembly is how a barrier is written by hand.
	_, isAsm := call.Callee().(*ir.InlineAsm)
	if isNoAliasArg(object) && (Suspends(call) || call.IsConvergent() || isAsm) {
		return ir.ModRef
	}
	if object == ir.Value(call) {
		return ir.NoAccess
	}
	return a.accessThroughCaptures(object, call)
}

// Publishes reports whether in may be a release that makes earlier stores to a location visible to another thread.
// A pass that delays a store must ask this beside [Analysis.ModRef]: a release covers even an object that escapes
// only afterwards, through a relaxed store of its address.
func (a *Analysis) Publishes(in *ir.Instr, loc Location) bool {
	if !MaySynchronize(in) {
		return false
	}
	object := facts.UnderlyingObject(loc.Ptr)
	return !IsLocalObject(object) || a.CapturedBefore(object, nil, true)&ir.CaptureProvenance != 0
}

func isNoAliasArg(v ir.Value) bool {
	arg, ok := v.(*ir.Arg)
	return ok && arg.Attrs().Has(ir.AttrNoAlias) && !arg.Attrs().Has(ir.AttrByVal)
}
