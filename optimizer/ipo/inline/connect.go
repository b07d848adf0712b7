package inline

import (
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
	head := call.Block()
	if call.Is(ir.OpInvoke) {
		call.UnwindDest().RemovePhiEdge(head)
	}
	after := call.SplitBefore(e.callee.Name() + ".exit")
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
	if e.call.Is(ir.OpInvoke) {
		e.call.UnwindDest().RemovePhiEdge(e.call.Block())
	}
	e.removeCall(result)
}

func (e *expansion) removeCall(result ir.Value) {
	if result == ir.Value(e.call) {
		result = ir.Poison(result.Type()) // Only unreachable code passes a call its own result.
	}
	if !e.call.Is(ir.OpInvoke) {
		e.call.ReplaceAndErase(result)
		return
	}
	unwind := e.call.UnwindDest()
	ir.Before(e.call).Br(e.call.Succ(0))
	e.call.ReplaceAndErase(result)
	if !unwind.HasUses() {
		edit.FoldSinglePredPhis(unwind) // They have no entries left.
	}
}

func moveWithRecords(in, before *ir.Instr) {
	records := in.DebugRecords()
	in.MoveBefore(before)
	for _, r := range records {
		in.AddDebugRecord(r)
	}
}
