package licm

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

// sinkAll visits users before their operands, so that a whole expression sinks in one sweep.
func (m *mover) sinkAll() {
	for _, b := range slices.Backward(m.loop.Blocks()) {
		if !m.owns(b) {
			continue
		}
		for in := range b.Backward {
			m.run.Poll()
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
			foldsIntoAccess := in.Is(ir.OpGEP) && b == in.Block() && isLoadOrStore(user) && cost.IsFree(in)
			if !foldsIntoAccess {
				return false
			}
		case !dom.Of(in.Func()).Reachable(b):
			leaves = true
		case !user.IsPhi() || !edit.CanDefineIn(b, user):
			return false
		case body.NeedsBundle(in, b):
			return false
		default:
			leaves = true
		}
	}
	return leaves
}

// canRunLate reports whether in gives the same result in each exit as in its last run.
func (m *mover) canRunLate(in *ir.Instr) bool {
	anyWrite := func(*ir.Instr) bool { return true }
	switch {
	case in.MayHaveSideEffects() || !edit.CanMove(in) || !edit.CanDuplicate(in):
		return false
	case facts.PromisesLiveMemory(in) && m.someWriteAfter(in, alias.MayFree):
		return false
	case in.Is(ir.OpLoad) && m.readsConstant(in):
		return !m.someWriteAfter(in, alias.MayFree) // Memory that never changes may still be freed.
	case in.Is(ir.OpLoad):
		return !m.someWriteAfter(in, anyWrite)
	case isMovableCall(in):
		takesToken := slices.ContainsFunc(in.Args(), func(v ir.Value) bool { return v.Type().IsTokenLike() })
		return !in.HasBundles() && !takesToken && (!in.MayReadMemory() || !m.someWriteAfter(in, anyWrite))
	}
	return isComputation(in)
}

func (m *mover) exitPhis(in *ir.Instr) []*ir.Instr {
	return slices.DeleteFunc(ir.UserList(in), func(user *ir.Instr) bool { return m.loop.Contains(user.Block()) })
}

// sink replaces each exit phi of in by a copy of it.
func (m *mover) sink(in *ir.Instr) {
	tree := dom.Of(in.Func())
	in.ReplaceUsesIf(ir.Poison(in.Type()), func(use *ir.Use) bool { return !tree.Reachable(use.Block()) })
	for _, phi := range m.exitPhis(in) {
		if phi.OperandIndex(in) >= 0 && phi.SoleIncoming() != ir.Value(in) && !splitExit(phi.Block()) {
			return
		}
	}
	m.run.Remark(pass.Passed, in, "InstSunk", "sinking {Inst}", in.Op().String())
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

// splitExit gives each predecessor of an exit a block of its own, where no other value merges with one that sinks.
func splitExit(exit *ir.Block) bool {
	preds := exit.PredList()
	jumpsIndirectly := func(b *ir.Block) bool { return b.Last().Is(ir.OpIndirectBr) }
	if exit.IsPad() || slices.ContainsFunc(preds, jumpsIndirectly) {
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
