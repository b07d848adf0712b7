package licm

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

func (m *mover) hoistAll() {
	for _, b := range m.loop.Blocks() {
		if !m.owns(b) {
			continue
		}
		for in := range b.Instrs {
			if m.loop.HasInvariantOperands(in) && m.isRepeatable(in) && m.canRunEarly(in) {
				m.hoist(in)
			} else {
				m.regroup(in)
			}
		}
	}
}

// isRepeatable reports whether an instruction with invariant operands does nothing new after the first iteration.
func (m *mover) isRepeatable(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpLoad:
		return in.IsUnordered() && (m.readsConstant(in) || in.Metadata(ir.MDInvariantGroup) != nil && m.precedesWrites(in) || !m.isOverwritten(in))
	case ir.OpStore:
		return in.IsUnordered() && m.canWriteOnce(in)
	case ir.OpFence:
		return m.isOnlyAccess(in)
	case ir.OpCall:
		return m.isRepeatableCall(in)
	}
	return isComputation(in)
}

func (m *mover) isRepeatableCall(call *ir.Instr) bool {
	switch id := call.Intrinsic(); {
	case id == intrinsic.Guard, id == intrinsic.InvariantStart && !call.HasUses():
		return m.precedesWrites(call)
	case !isMovableCall(call):
		return false
	case id == intrinsic.Assume || !call.MayAccessMemory():
		return call.WillReturn() || m.precedesWrites(call)
	case !call.MayWriteMemory():
		return !m.isOverwritten(call) && (call.WillReturn() || m.precedesWrites(call))
	}
	return !call.MayReadMemory() && !call.IsVolatile() && call.Type().IsVoid() && m.canWriteOnce(call) && (call.WillReturn() || m.precedesWrites(call))
}

// precedesWrites reports whether no write can run between the start of the loop and the first run of in.
func (m *mover) precedesWrites(in *ir.Instr) bool {
	tree := dom.Of(in.Func())
	for _, b := range m.loop.Blocks() {
		for earlier := range b.Instrs {
			if earlier == in || tree.StrictlyDominates(in.Block(), b) {
				break
			}
			if m.queries++; m.queries > mostQueries || earlier.MayWriteMemory() && !isMarker(earlier) {
				return false
			}
		}
	}
	return true
}

func (m *mover) canRunEarly(in *ir.Instr) bool {
	return m.speculate && facts.At(m.preheader.Last()).WithBranches().CanSpeculate(in) || m.AlwaysRuns(in)
}

func (m *mover) hoist(in *ir.Instr) {
	if (in.IsCall() || len(in.Attachments()) > 0) && !m.AlwaysRuns(in) {
		edit.DropUndefinedPromises(in)
	}
	if m.hasLocalScope(in) {
		edit.DropScopes(in)
	}
	if in.MayWriteMemory() {
		m.aa.ForgetCaptures()
	}
	in.MoveBefore(m.preheader.Last())
	edit.DropLoc(in)
}
