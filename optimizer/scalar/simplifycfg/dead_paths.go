package simplifycfg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// pruneDeadPaths ends each block where it is sure not to go on, and erases the blocks that are then out of reach.
// Since it sees every call that is left, it also reports whether one is convergent.
func pruneDeadPaths(f *ir.Function) (hasConvergentCalls bool) {
	seen := make([]bool, f.NumBlockIDs())
	seen[f.Entry().ID()] = true
	reached := 0
	for pending := append(make([]*ir.Block, 0, 32), f.Entry()); len(pending) > 0; reached++ {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		hasConvergentCalls = endAtDeadEnd(b) || hasConvergentCalls
		edit.FoldTerminator(b, edit.FoldPhis)
		for succ := range b.Succs {
			if isOld := succ.ID() < len(seen); isOld && !seen[succ.ID()] { // A new block is only an unreachable.
				seen[succ.ID()], pending = true, append(pending, succ)
			}
		}
	}
	if reached == f.NumBlocks() {
		return hasConvergentCalls
	}
	var dead []*ir.Block
	for b := range f.Blocks {
		if b.ID() < len(seen) && !seen[b.ID()] {
			dead = append(dead, b)
		}
	}
	edit.EraseDeadBlocks(dead, edit.FoldPhis)
	return hasConvergentCalls
}

// endAtDeadEnd reports whether it has left a convergent call in b.
func endAtDeadEnd(b *ir.Block) (hasConvergentCalls bool) {
	for in := b.First(); in != nil; in = in.Next() {
		switch {
		case !in.IsCall() && !in.Is(ir.OpStore):
			continue
		case isUndefinedBehaviour(in):
			edit.MakeUnreachable(in, edit.FoldPhis)
			return hasConvergentCalls
		case in.Is(ir.OpStore):
			continue
		}
		hasConvergentCalls = hasConvergentCalls || in.IsConvergent()
		if in.Is(ir.OpInvoke) {
			pruneInvoke(in)
			break
		}
		if neverReturns(in) {
			// A musttail call must keep its ret all the same.
			if !in.Next().Is(ir.OpUnreachable) && b.ForwardedCall() != in {
				edit.MakeUnreachable(in.Next(), edit.FoldPhis)
			}
			break
		}
	}
	return hasConvergentCalls
}

func isUndefinedBehaviour(in *ir.Instr) bool {
	switch {
	case in.Is(ir.OpStore):
		return !in.IsVolatile() && isInvalidAddress(in.Func(), in.Pointer())
	case in.Intrinsic() == intrinsic.Assume:
		return ir.IsZero(in.Arg(0)) || ir.IsUndefOrPoison(in.Arg(0))
	}
	return in.IsCall() && isInvalidAddress(in.Func(), in.Callee())
}

func isInvalidAddress(f *ir.Function, v ir.Value) bool {
	return ir.IsUndefOrPoison(v) || ir.IsZero(v) && !f.NullIsValid(v.Type().AddrSpace())
}

func neverReturns(in *ir.Instr) bool {
	failingGuard := in.Intrinsic() == intrinsic.Guard && ir.IsZero(in.Arg(0))
	return in.Is(ir.OpCall) && (in.HasFnAttr(ir.AttrNoReturn) || failingGuard)
}

// pruneInvoke cuts the edges that the callee's attributes rule out.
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
	if personality := f.Extras().Personality; personality != nil {
		switch personality.Name() {
		case "_except_handler3", "_except_handler4", "__C_specific_handler":
			return true
		}
	}
	return f.Module().Flag("eh-asynch") != nil
}
