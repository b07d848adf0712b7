package licm

import (
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// sinkAll visits users before their operands, so that a whole expression sinks in one sweep.
func (m *mover) sinkAll() {
	for _, b := range slices.Backward(m.loop.Blocks()) {
		if !m.owns(b) {
			continue
		}
		for in := range b.Backward {
			if edit.IsDead(in) {
				edit.Erase(in)
			} else if m.onlyExitsNeed(in) && m.canRunLate(in) {
				m.sink(in)
			}
		}
	}
}

// onlyExitsNeed reports whether in is used after the loop, and inside it at most as a free addressing mode.
func (m *mover) onlyExitsNeed(in *ir.Instr) bool {
	leaves := false
	for user := range in.Users() {
		b := user.Block()
		switch {
		case m.loop.Contains(b):
			if !in.Is(ir.OpGEP) || b != in.Block() || !user.Is(ir.OpLoad) && !user.Is(ir.OpStore) || !cost.IsFree(in) {
				return false
			}
		case !dom.Of(in.Func()).Reachable(b):
			leaves = true
		case !user.IsPhi() || b.InsertionPoint() == nil || in.IsCall() && b.IsPad() && !b.FirstNonPhi().Is(ir.OpLandingPad):
			return false
		default:
			leaves = true
		}
	}
	return leaves
}

func (m *mover) canRunLate(in *ir.Instr) bool {
	switch {
	case in.MayHaveSideEffects():
		return false
	case in.Is(ir.OpLoad):
		return in.IsUnordered() && (m.readsConstant(in) || !m.isWrittenAfter(in))
	case isMovableCall(in):
		return !in.HasBundles() && !slices.ContainsFunc(in.Args(), func(v ir.Value) bool { return v.Type().IsToken() }) &&
			(!in.MayReadMemory() || !m.isWrittenAfter(in))
	}
	return isComputation(in)
}

func (m *mover) exitPhis(in *ir.Instr) []*ir.Instr {
	return slices.DeleteFunc(ir.UserList(in), func(user *ir.Instr) bool { return m.loop.Contains(user.Block()) })
}

func (m *mover) sink(in *ir.Instr) {
	tree := dom.Of(in.Func())
	in.ReplaceUsesIf(ir.Poison(in.Type()), func(use *ir.Use) bool { return !tree.Reachable(use.Block()) })
	for _, phi := range m.exitPhis(in) {
		if phi.OperandIndex(in) >= 0 && phi.SoleIncoming() != ir.Value(in) && !splitExit(phi.Block()) {
			return
		}
	}
	copies := map[*ir.Block]*ir.Instr{}
	for _, phi := range m.exitPhis(in) {
		exit := phi.Block()
		if copies[exit] == nil {
			copies[exit] = m.copyInto(exit, in)
		}
		phi.ReplaceAndErase(copies[exit])
	}
	if !in.HasUses() {
		edit.Erase(in)
	}
}

// splitExit gives each predecessor of an exit a block of its own, where no other value merges with the one that sinks.
func splitExit(exit *ir.Block) bool {
	preds := exit.PredList()
	if exit.IsPad() || slices.ContainsFunc(preds, func(b *ir.Block) bool { return b.Last().Is(ir.OpIndirectBr) }) {
		return false
	}
	for _, pred := range preds {
		edit.SplitPreds(exit, []*ir.Block{pred}, ".split.loop.exit", edit.KeepPhis)
	}
	return true
}

func (m *mover) copyInto(exit *ir.Block, in *ir.Instr) *ir.Instr {
	clone := in.Clone()
	clone.MoveBefore(exit.InsertionPoint())
	if in.Name() != "" {
		clone.SetName(in.Name() + ".le")
	}
	for i, v := range clone.Operands {
		clone.SetOperand(i, m.seenFrom(exit, v))
	}
	edit.DropLoc(clone)
	return clone
}

// seenFrom returns v as an exit block may use it in LCSSA form.
func (m *mover) seenFrom(exit *ir.Block, v ir.Value) ir.Value {
	def, ok := v.(*ir.Instr)
	if !ok {
		return v
	}
	if l := m.info.For(def.Block()); l == nil || l.Contains(exit) {
		return v
	}
	phi := exit.NewPhi(v.Type(), v.Name()+".lcssa")
	if first := phi.Next(); first.IsPhi() {
		for _, pred := range first.IncomingBlocks() {
			phi.AddIncoming(v, pred)
		}
		return phi
	}
	for pred := range exit.Preds {
		phi.AddIncoming(v, pred)
	}
	return phi
}
