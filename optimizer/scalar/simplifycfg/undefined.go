package simplifycfg

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file removes the edges after which the program is sure to be undefined. It may be assumed not to take them.

// cutUndefinedEdge removes an edge on which a phi takes a value that leads to undefined behaviour.
func cutUndefinedEdge(b *ir.Block) bool {
	for phi := range b.Phis {
		var harmless ir.Value // the last value that was searched in vain
		for i := range phi.NumIncoming() {
			v := phi.Operand(i)
			if !isZeroOrUndefined(v) || v == harmless {
				continue
			}
			if !leadsToUndefined(v, phi) {
				harmless = v
			} else if term := phi.IncomingBlock(i).Last(); term.Is(ir.OpBr) || term.Is(ir.OpSwitch) {
				cutEdges(term, b)
				return true
			}
		}
	}
	return false
}

// hasUndefinedEntry reports whether cutUndefinedEdge will remove one of two edges into join, which is better than
// making selects of their values.
func hasUndefinedEntry(join, one, other *ir.Block) bool {
	for phi := range join.Phis {
		x, y := phi.IncomingFor(one), phi.IncomingFor(other)
		if x != y && (leadsToUndefined(x, phi) || leadsToUndefined(y, phi)) {
			return true
		}
	}
	return false
}

func isZeroOrUndefined(v ir.Value) bool {
	_, isComputed := v.(*ir.Instr) // the commonest answer
	return !isComputed && (ir.IsZero(v) || ir.IsUndefOrPoison(v))
}

// leadsToUndefined reports whether the program is undefined once in has the value v: null or undef goes straight
// into an access or a call.
func leadsToUndefined(v ir.Value, in *ir.Instr) bool {
	const farthest = 32
	if !isZeroOrUndefined(v) {
		return false
	}
	if isNumber := ir.IsZero(v) && !v.Type().IsPtr(); isNumber && !mayForbidZero(in) {
		return false // This is the start of every counter, so it is worth turning down quickly.
	}
	for user, n := in.Next(), 0; user != nil && n < farthest; user, n = user.Next(), n+1 {
		if i := user.OperandIndex(in); i >= 0 && !user.IsPhi() && isUndefinedUse(v, user.Use(i)) {
			return true
		}
		if !facts.TransfersExecution(user) {
			break
		}
	}
	return false
}

// mayForbidZero reports whether in may be a divisor or be assumed.
func mayForbidZero(in *ir.Instr) bool {
	const mostSearched = 16
	if in.HasMoreUsesThan(mostSearched) {
		return true
	}
	for user := range in.Users() {
		if user.Op().IsIntDivRem() || user.Intrinsic() == intrinsic.Assume {
			return true
		}
	}
	return false
}

// isUndefinedUse is for a v that is zero, undef or poison.
func isUndefinedUse(v ir.Value, use *ir.Use) bool {
	user := use.User()
	isBadAddress := v.Type().IsPtr() && isInvalidAddress(user.Func(), v)
	violates := func(has func(ir.AttrKind) bool) bool {
		isUndefined := ir.IsUndefOrPoison(v) || has(ir.AttrNonNull)
		return isUndefined && has(ir.AttrNoUndef) || isBadAddress && has(ir.AttrDereferenceable)
	}
	switch op := user.Op(); {
	case op == ir.OpGEP: // An inbounds offset from null is null or poison.
		return isBadAddress && user.Has(ir.InBounds) && leadsToUndefined(v, user)
	case op == ir.OpLoad || op == ir.OpStore:
		return isBadAddress && !user.IsVolatile() && user.Pointer() == use.Value()
	case op == ir.OpRet:
		return violates(user.Func().Attrs().Ret().Has)
	case op.IsIntDivRem():
		return use.Index() == 1
	case use.IsCallee():
		return isBadAddress
	case user.IsCall() && use.Index() < user.NumArgs():
		if callee := user.CalledFunction(); callee != nil { // For the callee, null may be an address like any other.
			isBadAddress = isBadAddress && isInvalidAddress(callee, v)
		}
		has := func(kind ir.AttrKind) bool { return user.HasAttr(ir.Slot(use.Index()), kind) }
		return user.Intrinsic() == intrinsic.Assume || violates(has)
	}
	return false
}

// cutEdges records that a br or switch never goes to b.
func cutEdges(term *ir.Instr, b *ir.Block) {
	pred := term.Block()
	switch {
	case pred.UniqueSucc() == b:
		cond := term.Operand(0)
		edit.MakeUnreachable(term, edit.FoldPhis)
		edit.EraseIfDead(cond)
	case term.Is(ir.OpBr): // What the branch knew is kept as an assumption.
		build, cond, other := fold.Before(term), term.Cond(), term.Succ(0)
		if other == b {
			cond, other = build.Not(cond), term.Succ(1)
		}
		build.CallIntrinsic(intrinsic.Assume, nil, cond)
		edit.JumpTo(pred, other, edit.FoldPhis)
	default:
		end := pred.Func().NewBlockBefore("unreachable", b)
		ir.AtEnd(end).Unreachable()
		for i := range term.NumSuccs() {
			if term.Succ(i) == b {
				edit.RemoveEdge(pred, b, edit.FoldPhis)
				term.SetSucc(i, end)
			}
		}
	}
}

// avoidUnreachable erases what is sure to run into an unreachable, and then the edges into its block.
func avoidUnreachable(end *ir.Instr) {
	b, mayBePassedBy := end.Block(), false
	for last := end.Prev(); last != nil && facts.TransfersExecution(last); last = end.Prev() {
		if last.IsPad() && !onlyInvokesEnter(b) {
			return // The other edges need the pad.
		}
		if last.Is(ir.OpLandingPad) { // An exception that it does not match goes on to the caller.
			mayBePassedBy = !last.Marked(ir.MarkCleanup) && !last.CatchesAll()
		}
		last.ReplaceAndErase(ir.Poison(last.Type()))
	}
	if b.First() != end {
		return
	}
	for _, pred := range b.PredList() {
		switch term := pred.Last(); {
		case term.Is(ir.OpBr):
			cutEdges(term, b)
		case term.Is(ir.OpSwitch):
			edit.RemoveCases(term, edit.FoldPhis, func(_ *ir.ConstInt, succ *ir.Block) bool { return succ == b })
		case term.Is(ir.OpInvoke) && term.UnwindDest() == b:
			if call := edit.InvokeToCall(term); !mayBePassedBy {
				call.AddAttrs(ir.FnSlot, ir.AttrNoUnwind.Attr())
			}
		}
	}
	if !b.HasUses() && !b.IsEntry() {
		b.Erase()
	}
}

func onlyInvokesEnter(b *ir.Block) bool {
	for user := range b.Users() {
		if !user.Is(ir.OpInvoke) {
			return false
		}
	}
	return true
}
