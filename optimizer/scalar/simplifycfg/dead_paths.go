package simplifycfg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// pruneDeadPaths ends each block where it is sure not to go on, and erases the blocks that are then out of reach.
func pruneDeadPaths(f *ir.Function) {
	seen := make([]bool, f.NumBlockIDs())
	seen[f.Entry().ID()] = true
	for pending := []*ir.Block{f.Entry()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		endAtDeadEnd(b)
		edit.FoldTerminator(b, edit.FoldPhis)
		for succ := range b.Succs {
			if isOld := succ.ID() < len(seen); isOld && !seen[succ.ID()] { // A new block is only an unreachable.
				seen[succ.ID()], pending = true, append(pending, succ)
			}
		}
	}
	var dead []*ir.Block
	for b := range f.Blocks {
		if b.ID() < len(seen) && !seen[b.ID()] {
			dead = append(dead, b)
		}
	}
	edit.EraseDeadBlocks(dead, edit.FoldPhis)
}

func endAtDeadEnd(b *ir.Block) {
	for in := b.First(); in != nil; in = in.Next() {
		switch {
		case !in.IsCall() && !in.Is(ir.OpStore):
			continue
		case isUndefinedBehaviour(in):
			edit.MakeUnreachable(in, edit.FoldPhis)
		case neverReturns(in):
			// A musttail call must keep its ret all the same.
			if !in.Next().Is(ir.OpUnreachable) && b.ForwardedCall() != in {
				edit.MakeUnreachable(in.Next(), edit.FoldPhis)
			}
		case in.Is(ir.OpInvoke):
			pruneInvoke(in)
		default:
			continue
		}
		return
	}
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
