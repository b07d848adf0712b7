package edit

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/target"
)

// This file says what ties an instruction to its place in the control flow. A convergent call talks to the lanes that
// run it together, and those are decided by the branches before it and by the blocks in which the lanes meet again.
// See LLVM's "Convergent Operation Semantics".

// CanDuplicate reports whether a copy of in may run on some of its paths instead.
func CanDuplicate(in *ir.Instr) bool {
	if hasNoPhis := in.Type().IsTokenLike() || IsSwiftError(in); hasNoPhis && hasUserElsewhere(in) {
		return false // The two copies would need a phi.
	}
	// The lanes on different paths would no longer meet in a convergent call.
	return !in.IsConvergent() && !MustBeUnique(in)
}

// MustBeUnique reports whether a function can hold no second copy of in, wherever that runs. It is the test for a
// copy that the same lanes run, as in unrolling.
func MustBeUnique(in *ir.Instr) bool {
	if in.Is(ir.OpInvoke) && isTokenPad(in.UnwindDest().FirstNonPhi()) {
		return true
	}
	if _, consumesSetup := in.Bundle("preallocated"); consumesSetup {
		return true // Its token may go to one call only.
	}
	return in.Is(ir.OpIndirectBr) || in.HasFnAttr(ir.AttrNoDuplicate)
}

// CanMerge reports whether one instruction may do the work of two that have the same operation, by [Replace] or
// by [Merge].
func CanMerge(a, b *ir.Instr) bool {
	for _, in := range [...]*ir.Instr{a, b} {
		if in.HasFnAttr(ir.AttrNoMerge) || isForwarded(in) {
			return false
		}
		if in.IsConvergent() && !haveSameLanes(a, b) {
			return false
		}
		if in.Type().IsToken() && in.HasUses() {
			return false // A token names one place, and some allow only one use.
		}
		if in.Is(ir.OpStore) && in.AccessType().IsTokenLike() && a.Operand(0) != b.Operand(0) {
			return false // No phi can choose between the two values.
		}
		if alias.DependsOnThread(in) {
			return false // A suspension may lie between the two.
		}
		for _, own := range in.Attachments() {
			if ruleFor(own.Kind).merged == agree && a.Metadata(own.Kind) != b.Metadata(own.Kind) {
				return false
			}
		}
	}
	_, ok := meetAttrLists(a.Context(), a.Attrs(), b.Attrs())
	return ok
}

// haveSameLanes reports whether the lanes that run one instruction are sure to be those that run the other. Lanes part
// at a branch, and some may stay behind in a call that need not return, as in llvm.amdgcn.kill.
func haveSameLanes(a, b *ir.Instr) bool {
	const farthest = 256
	if a.Block() != b.Block() {
		return false
	}
	if b.ComesBefore(a) {
		a, b = b, a
	}
	return a == b || facts.Reaches(a.Next(), b, farthest)
}

// CanMove reports whether in may be hoisted or sunk to another block, as far as its kind goes.
func CanMove(in *ir.Instr) bool {
	switch {
	case in.IsPhi(), in.IsPad(), in.IsTerminator():
		return false // They are the control flow.
	case in.Is(ir.OpAlloca):
		return false // Its place decides how often it allocates, and when that is given back.
	case in.Type().IsTokenLike():
		return false // A token names a place, and no phi could join two copies.
	}
	// A coroutine may go on in another thread after a suspension, which the move might cross.
	return !in.IsConvergent() && !isForwarded(in) && !isInFunclet(in) && !alias.DependsOnThread(in)
}

// CanDefineIn reports whether an instruction at the insertion point of b could stand for v in all of b. Only phis may
// precede a pad, so a catchswitch leaves no room, and what a catchpad or cleanuppad takes would come too late.
func CanDefineIn(b *ir.Block, v ir.Value) bool {
	at := b.InsertionPoint()
	if at == nil {
		return false
	}
	pad := at.Prev()
	return pad == nil || !pad.IsPad() || pad.OperandIndex(v) < 0
}

// CanThreadPast reports whether some of the edges into b may go straight to one of its successors, or to a copy of b.
// Lanes that have branched apart meet again in such a block. If some skip it, a convergent call that comes later may
// run without them.
func CanThreadPast(b *ir.Block) bool {
	f := b.Func()
	runsAsLanes := f.HasFnAttr(ir.AttrConvergent) || target.Of(f).HasDivergence(f) || UsesConvergenceTokens(f.Module())
	if !runsAsLanes {
		return true
	}
	seen := make([]bool, f.NumBlockIDs())
	seen[b.ID()] = true
	for pending := []*ir.Block{b}; len(pending) > 0; pending = pending[1:] {
		for in := range pending[0].Instrs {
			if in.IsConvergent() {
				return false
			}
		}
		for succ := range pending[0].Succs {
			if !seen[succ.ID()] {
				seen[succ.ID()], pending = true, append(pending, succ)
			}
		}
	}
	return true
}

// CanSplitBefore reports whether in and what follows it may move to a new block. Some intrinsics must stay in the
// entry block or in the header of their cycle.
func CanSplitBefore(in *ir.Instr) bool {
	if m := in.Func().Module(); !UsesConvergenceTokens(m) && m.Function("llvm.localescape") == nil {
		return true // That saves the search.
	}
	for ; in != nil; in = in.Next() {
		switch in.Intrinsic() {
		case intrinsic.ConvergenceEntry, intrinsic.ConvergenceLoop, intrinsic.LocalEscape:
			return false
		}
	}
	return true
}

// UsesConvergenceTokens reports whether any call in m may carry a "convergencectrl" bundle.
func UsesConvergenceTokens(m *ir.Module) bool {
	return m.Function("llvm.experimental.convergence.entry") != nil ||
		m.Function("llvm.experimental.convergence.anchor") != nil
}

// IsSwiftError reports whether ptr stands for a register, and so can only be loaded, stored and passed as it is.
func IsSwiftError(ptr ir.Value) bool {
	if arg, ok := ptr.(*ir.Arg); ok {
		return arg.Attrs().Has(ir.AttrSwiftError)
	}
	alloca, ok := ptr.(*ir.Instr)
	return ok && alloca.Is(ir.OpAlloca) && alloca.Marked(ir.MarkSwiftError)
}

// NeedsAlloca recognises the intrinsics that take an alloca itself, for which no phi or select can stand.
func NeedsAlloca(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.LifetimeStart, intrinsic.LifetimeEnd, intrinsic.GCRoot, intrinsic.StackProtector,
		intrinsic.LocalEscape:
		return true
	}
	return false
}

// isForwarded recognises a call that a return must follow at once.
func isForwarded(in *ir.Instr) bool {
	return in.TailKind() == ir.MustTail || in.Intrinsic() == intrinsic.Deoptimize
}

// isInFunclet recognises a call whose bundle names the exception handler that it stands in.
func isInFunclet(in *ir.Instr) bool {
	_, bound := in.Bundle("funclet")
	return bound
}

// isTokenPad recognises the landingpad of a statepoint, which belongs to one invoke and which no phi can carry.
func isTokenPad(in *ir.Instr) bool {
	return in.Is(ir.OpLandingPad) && in.Type().IsToken() && in.HasUses()
}

func hasUserElsewhere(in *ir.Instr) bool {
	for user := range in.Users() {
		if user.Block() != in.Block() {
			return true
		}
	}
	return false
}
