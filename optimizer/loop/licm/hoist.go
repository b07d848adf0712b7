package licm

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// hoistAll visits operands before their users, so that a whole expression is hoisted in one sweep.
// An instruction may move if once is as good as many times, and if it does no harm should the loop not have run it.
func (m *mover) hoistAll() {
	for _, b := range m.loop.Blocks() {
		if !m.owns(b) {
			continue
		}
		for in := range b.Instrs {
			m.run.Poll()
			if m.loop.HasInvariantOperands(in) && m.canHoist(in) {
				m.hoist(in)
			} else {
				m.regroup(in)
			}
		}
	}
}

// canHoist reports whether an instruction with invariant operands may move to the preheader.
func (m *mover) canHoist(in *ir.Instr) bool {
	isRepeatable := m.isRepeatable(in)
	if isRepeatable && m.canRunEarly(in) {
		return true
	}
	switch {
	case !in.Is(ir.OpLoad) || !in.IsUnordered():
	case isRepeatable:
		m.run.Remark(pass.Missed, in, "LoadWithLoopInvariantAddressCondExecuted",
			"failed to hoist load with loop-invariant address because load is conditionally executed")
	default:
		m.run.Remark(pass.Missed, in, "LoadWithLoopInvariantAddressInvalidated",
			"failed to move load with loop-invariant address because the loop may invalidate its value")
	}
	return false
}

// isRepeatable reports whether an instruction with invariant operands does nothing new after the first iteration.
func (m *mover) isRepeatable(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpLoad:
		return in.IsUnordered() && edit.CanMove(in) && m.loadsOneValue(in)
	case ir.OpStore:
		return in.IsUnordered() && edit.CanMove(in) && m.canWriteOnce(in)
	case ir.OpFence:
		return m.isOnlyAccess(in) && !m.needsProgress() // It has nothing in the loop to order.
	case ir.OpCall:
		return m.isRepeatableCall(in)
	}
	return isComputation(in)
}

// needsProgress reports whether the loop may run for ever, and would be undefined if it did so without synchronizing.
func (m *mover) needsProgress() bool {
	for l := m.loop; l != nil; l = l.Parent() {
		if l.MustProgress() {
			se := scev.Of(l.Func())
			return se.Count(m.loop).ConstantMax == nil || !se.InnerCyclesEnd(m.loop)
		}
	}
	return false
}

// loadsOneValue reports whether a load gives, in every iteration, what memory holds before the loop.
func (m *mover) loadsOneValue(load *ir.Instr) bool {
	if m.readsConstant(load) {
		return true
	}
	// !invariant.group promises that later runs see what the first one does.
	return load.Metadata(ir.MDInvariantGroup) != nil && m.precedesWrites(load) || !m.isOverwritten(load)
}

func (m *mover) isRepeatableCall(call *ir.Instr) bool {
	id := call.Intrinsic()
	if id == intrinsic.Guard || id == intrinsic.InvariantStart && !call.HasUses() {
		return m.precedesWrites(call) // Each speaks of memory as it is at that point.
	}
	if !isMovableCall(call) || !m.hasOneEffect(call) {
		return false
	}
	// A call that never returns must not keep the writes before it from happening.
	return call.WillReturn() || m.precedesWrites(call)
}

// hasOneEffect reports whether a call finds and leaves memory the same in every iteration.
func (m *mover) hasOneEffect(call *ir.Instr) bool {
	switch {
	case call.Intrinsic() == intrinsic.Assume || !call.MayAccessMemory():
		return true
	case !call.MayWriteMemory():
		return !m.isOverwritten(call)
	case call.MayReadMemory() || call.IsVolatile() || alias.MaySynchronize(call):
		return false
	}
	return call.Type().IsVoid() && m.canWriteOnce(call)
}

// precedesWrites reports whether no write can run between the start of the loop and the first run of in.
func (m *mover) precedesWrites(in *ir.Instr) bool {
	tree := dom.Of(in.Func())
	for _, b := range m.loop.Blocks() {
		for earlier := range b.Instrs {
			if earlier == in || tree.StrictlyDominates(in.Block(), b) {
				break
			}
			if m.queries++; m.queries > mostQueries || memssa.Writes(earlier) {
				return false
			}
		}
	}
	return true
}

// canRunEarly reports whether in cannot trap in the preheader, or would have run anyway.
func (m *mover) canRunEarly(in *ir.Instr) bool {
	return m.speculate && facts.At(m.preheader.Last()).WithBranches().CanSpeculate(in) || m.AlwaysRuns(in)
}

func (m *mover) hoist(in *ir.Instr) {
	m.run.Remark(pass.Passed, in, "Hoisted", "hoisting {Inst}", in.Op().String())
	if mayPromise := in.IsCall() || len(in.Attachments()) > 0; mayPromise && !m.AlwaysRuns(in) {
		edit.DropUndefinedPromises(in)
	}
	if m.hasLocalScope(in) {
		edit.LeaveRound(in)
	}
	in.MoveBefore(m.preheader.Last())
	edit.DropLoc(in)
}
