package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// pruneDeadPaths ends each block where it is sure not to go on, and erases the blocks that are then out of reach.
func pruneDeadPaths(f *ir.Function) {
	seen := make([]bool, f.NumBlockIDs())
	for pending := []*ir.Block{f.Entry()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		endAtDeadEnd(b)
		edit.FoldTerminator(b, edit.FoldPhis)
		for succ := range b.Succs {
			if succ.ID() < len(seen) && !seen[succ.ID()] {
				seen[succ.ID()], pending = true, append(pending, succ)
			}
		}
	}
	edit.EraseUnreachableBlocks(f, edit.FoldPhis)
}

func isInvalidAddress(f *ir.Function, v ir.Value) bool {
	return ir.IsUndefOrPoison(v) || ir.IsZero(v) && !f.NullIsValid(v.Type().AddrSpace())
}

func endAtDeadEnd(b *ir.Block) {
	f := b.Func()
	for in := b.First(); in != nil; in = in.Next() {
		switch {
		case in.Is(ir.OpStore) && !in.IsVolatile() && isInvalidAddress(f, in.Pointer()),
			in.IsCall() && isInvalidAddress(f, in.Callee()),
			in.Intrinsic() == intrinsic.Assume && (ir.IsZero(in.Arg(0)) || ir.IsUndefOrPoison(in.Arg(0))):
			edit.MakeUnreachable(in, edit.FoldPhis)
			return
		case in.Is(ir.OpCall) && (in.HasFnAttr(ir.AttrNoReturn) && in.TailKind() != ir.MustTail || in.Intrinsic() == intrinsic.Guard && ir.IsZero(in.Arg(0))):
			if !in.Next().Is(ir.OpUnreachable) && in.Intrinsic() != intrinsic.Deoptimize {
				edit.MakeUnreachable(in.Next(), edit.FoldPhis)
			}
			return
		case in.Is(ir.OpInvoke):
			pruneInvoke(in)
			return
		}
	}
}

func pruneInvoke(invoke *ir.Instr) {
	b, normal := invoke.Block(), invoke.Succ(0)
	if invoke.HasFnAttr(ir.AttrNoReturn) && !normal.First().Is(ir.OpUnreachable) {
		edit.RemoveEdge(b, normal, edit.FoldPhis)
		end := b.Func().NewBlockBefore(normal.Name()+".unreachable", normal)
		ir.AtEnd(end).Unreachable()
		invoke.SetSucc(0, end)
	}
	if invoke.HasFnAttr(ir.AttrNoUnwind) && !catchesHardwareFaults(b.Func()) {
		edit.EraseIfDead(edit.InvokeToCall(invoke))
	}
}

// catchesHardwareFaults reports whether f uses Windows' structured exceptions, which even a nounwind call can raise.
func catchesHardwareFaults(f *ir.Function) bool {
	personality := f.Extras().Personality
	return f.Module().Flag("eh-asynch") != nil ||
		personality != nil && slices.Contains([]string{"_except_handler3", "_except_handler4", "__C_specific_handler"}, personality.Name())
}

// leadsToUndefined reports whether the program is undefined once in has the value v: null or undef goes straight into an access or a call.
func leadsToUndefined(v ir.Value, in *ir.Instr) bool {
	if !ir.IsZero(v) && !ir.IsUndefOrPoison(v) {
		return false
	}
	const farthest = 32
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

func isUndefinedUse(v ir.Value, use *ir.Use) bool {
	user, f, undef := use.User(), use.User().Func(), ir.IsUndefOrPoison(v)
	violates := func(has func(ir.AttrKind) bool) bool {
		return has(ir.AttrNoUndef) && (undef || has(ir.AttrNonNull)) || v.Type().IsPtr() && has(ir.AttrDereferenceable) && isInvalidAddress(f, v)
	}
	switch op := user.Op(); {
	case op == ir.OpGEP: // An inbounds offset from null is null or poison.
		return use.Index() == 0 && user.Has(ir.InBounds) && v.Type().IsPtr() && isInvalidAddress(f, v) && leadsToUndefined(v, user)
	case op == ir.OpLoad || op == ir.OpStore:
		return !user.IsVolatile() && user.Pointer() == use.Value() && isInvalidAddress(f, v)
	case op == ir.OpRet:
		return violates(f.Attrs().Ret().Has)
	case op.IsIntDivRem():
		return use.Index() == 1
	case use.IsCallee():
		return isInvalidAddress(f, v)
	case user.IsCall() && use.Index() < user.NumArgs():
		return user.Intrinsic() == intrinsic.Assume || violates(func(kind ir.AttrKind) bool { return user.HasAttr(ir.Slot(use.Index()), kind) })
	}
	return false
}

// cutUndefinedEdge removes an edge on which a phi takes a value that leads to undefined behaviour.
func cutUndefinedEdge(b *ir.Block) bool {
	for phi := range b.Phis {
		for pred, v := range phi.Incoming {
			if term := pred.Last(); (term.Is(ir.OpBr) || term.Is(ir.OpSwitch)) && leadsToUndefined(v, phi) {
				cutEdges(term, b)
				return true
			}
		}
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
	case term.Is(ir.OpBr):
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
	b := end.Block()
	for last := end.Prev(); last != nil && facts.TransfersExecution(last); last = end.Prev() {
		if last.IsPad() && !onlyInvokesEnter(b) {
			return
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
			removeCases(term, func(_ *ir.ConstInt, target *ir.Block) bool { return target == b })
		case term.Is(ir.OpInvoke) && term.UnwindDest() == b:
			edit.InvokeToCall(term).AddAttrs(ir.FnSlot, ir.AttrNoUnwind.Attr())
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

// decideFromPredecessor folds a branch whose condition follows from the one that leads to it.
func decideFromPredecessor(branch *ir.Instr) bool {
	b := branch.Block()
	pred := b.SinglePred()
	if pred == nil || !pred.Last().IsCondBr() {
		return false
	}
	result, known := facts.Implies(pred.Last().Cond(), pred.Succ(0) == b, branch.Cond())
	if known {
		edit.JumpTo(b, branch.TargetFor(ir.Bool(branch.Cond().Type(), result).(*ir.ConstInt)), edit.FoldPhis)
	}
	return known
}

// branchOnSelect: switch (c ? k1 : k2) => br c, and likewise for an indirectbr on two block addresses.
func branchOnSelect(term *ir.Instr) bool {
	choice := match.Op(term.Operand(0), ir.OpSelect)
	if choice == nil {
		return false
	}
	var targets [2]*ir.Block
	for i := range targets {
		switch known := choice.Operand(i + 1).(type) {
		case *ir.ConstInt:
			targets[i] = term.TargetFor(known)
		case *ir.BlockAddress:
			targets[i] = known.Block()
		}
		if targets[i] == nil || term.OperandIndex(targets[i]) < 0 {
			return false
		}
	}
	fold.Before(term).CondBr(choice.Cond(), targets[0], targets[1]).CopyMetadata(choice, ir.MDProf)
	retarget(term, nil)
	return true
}

// simplifyIndirectBranch drops targets that are listed twice or have no address.
func simplifyIndirectBranch(term *ir.Instr) {
	b := term.Block()
	for i := term.NumOperands() - 1; i > 0; i-- {
		if target := term.Operand(i).(*ir.Block); !target.AddressTaken() || term.OperandIndex(target) < i {
			edit.RemoveEdge(b, target, edit.FoldPhis)
			term.RemoveOperand(i)
			term.SetMetadata(ir.MDProf, nil)
		}
	}
	switch term.NumSuccs() {
	case 0:
		fold.Before(term).Unreachable()
		retarget(term, nil)
	case 1:
		edit.JumpTo(b, term.Succ(0), edit.FoldPhis)
	default:
		branchOnSelect(term)
	}
}
