package inline

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// connect puts the copy in the place of the call.
func (e *expansion) connect() {
	call, rets, start := e.call, e.returns(), e.blocks[0]
	if len(e.blocks) == 1 && len(rets) == 1 {
		e.splice(rets[0])
		return
	}
	e.leaveUnwindDest()
	head, after := splitBefore(call, e.callee.Name()+".exit")
	head.Last().SetSucc(0, start)
	for _, b := range e.blocks {
		b.MoveBefore(after)
	}
	e.removeCall(e.returnTo(after, rets))
	if len(rets) == 1 {
		// The last block of the copy joins what follows the call. It is the shorter one, so its code moves.
		last := after.SinglePred()
		for in := range last.Backward {
			if !in.IsTerminator() {
				moveWithRecords(in, after.First())
			}
		}
		last.ReplaceAllUsesWith(after)
		last.Erase()
		if last == start {
			start = after
		}
	}
	if edit.CanMergeIntoPred(start) {
		start.MergeIntoPred()
	}
}

// returnTo turns the returns into jumps, and gives the value that they bring.
func (e *expansion) returnTo(after *ir.Block, rets []*ir.Instr) ir.Value {
	var result ir.Value
	switch {
	case !e.call.HasUses() || len(rets) == 0:
		result = ir.Poison(e.call.Type())
	case len(rets) == 1:
		result = rets[0].Operand(0)
	default:
		phi := after.NewPhi(e.call.Type(), "")
		for _, ret := range rets {
			phi.AddIncoming(ret.Operand(0), ret.Block())
		}
		ir.TakeName(phi, e.call)
		result = phi
	}
	for _, ret := range rets {
		ir.Before(ret).Br(after)
		ret.Erase()
	}
	return result
}

// splice is connect for a copy of one block.
func (e *expansion) splice(ret *ir.Instr) {
	var result ir.Value = ir.Poison(e.call.Type())
	if ret.NumOperands() > 0 {
		result = ret.Operand(0)
	}
	for in := range ret.Block().Instrs {
		records := in.DebugRecords()
		for _, r := range records {
			e.call.AddDebugRecord(r)
		}
		if in != ret {
			loc := in.Loc()
			ir.Before(e.call).Insert(in).SetLoc(loc)
		}
	}
	ret.Block().Erase()
	e.leaveUnwindDest()
	e.removeCall(result)
}

func (e *expansion) removeCall(result ir.Value) {
	if result == ir.Value(e.call) {
		result = ir.Poison(result.Type()) // Only unreachable code passes a call its own result.
	}
	if e.call.Is(ir.OpInvoke) {
		ir.Before(e.call).Br(e.call.Succ(0))
	}
	e.call.ReplaceAndErase(result)
}

// leaveUnwindDest takes an invoke's own edge out of the phis of its landing pad.
func (e *expansion) leaveUnwindDest() {
	if e.call.Is(ir.OpInvoke) {
		edit.RemoveEdge(e.call.Block(), e.call.UnwindDest(), edit.KeepPhis)
	}
}

// splitBefore cuts a block in two, so that head jumps to tail, which starts with in and has the given name. It moves
// the shorter part, or a block with many calls would have all its later instructions moved for each.
func splitBefore(in *ir.Instr, name string) (head, tail *ir.Block) {
	records := slices.Clone(in.DebugRecords())
	if b := in.Block(); b.AddressTaken() || !isNearTop(in) {
		head, tail = b, in.SplitBefore(name)
	} else {
		head, tail = b.Func().NewBlockBefore("", b), b
		ir.TakeName(head, tail)
		tail.SetName(name)
		tail.ReplaceAllUsesWith(head)
		jump := ir.AtEnd(head).WithLoc(in.Loc()).Br(tail)
		for tail.First() != in {
			moveWithRecords(tail.First(), jump)
		}
	}
	for _, r := range records { // They describe the state before the call.
		head.Last().AddDebugRecord(r)
	}
	return head, tail
}

// isNearTop reports whether far more instructions follow in than precede it. Those before it move one by one, and those
// after it all at once.
func isNearTop(in *ir.Instr) bool {
	const followersPerMove = 8
	below := in
	for above := in; above != nil; above = above.Prev() {
		for range followersPerMove {
			if below = below.Next(); below == nil {
				return false
			}
		}
	}
	return true
}

func moveWithRecords(in, before *ir.Instr) {
	records := in.DebugRecords()
	in.MoveBefore(before)
	for _, r := range records {
		in.AddDebugRecord(r)
	}
}
