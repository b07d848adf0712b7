package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// canSpeculate leaves out convergent calls: with the branch gone, more lanes would meet in them.
func canSpeculate(in, at *ir.Instr) bool {
	if in.Is(ir.OpLoad) {
		// What another speculated instruction promises about its result is dropped with the move.
		if base := match.Instr(facts.UnderlyingObject(in.Pointer())); base != nil && base.Block() == in.Block() {
			return false
		}
	}
	return !in.IsConvergent() && !in.IsPhi() && !in.Type().IsToken() && query(at).CanSpeculate(in)
}

// isRarelyTaken reports whether branch weights say that an edge is taken at most once in a hundred times.
func isRarelyTaken(branch *ir.Instr, edge int) bool {
	weights := branch.BranchWeights()
	return len(weights) == 2 && branch.Metadata(ir.MDUnpredictable) == nil && weights[1-edge] > 0 && 99*weights[edge] <= weights[1-edge]
}

// hoistAll moves a block's instructions before a branch. Its debug records would now speak for both paths, so they go.
func hoistAll(b *ir.Block, branch *ir.Instr) {
	for in := range b.Instrs {
		for _, r := range slices.Concat(in.DebugRecords(), ir.RecordsOf(in)) {
			r.Erase()
		}
		if !in.IsTerminator() {
			edit.Speculate(in, branch)
		}
	}
}

// selectFor makes the select that takes the place of a branch.
func selectFor(branch *ir.Instr, name string, then, otherwise ir.Value, flags ir.Flags) ir.Value {
	v := fold.Before(branch).Name(name).Select(branch.Cond(), then, otherwise, flags)
	if choice := match.Op(v, ir.OpSelect); choice != nil && choice == branch.Prev() {
		choice.CopyMetadata(branch, ir.MDProf, ir.MDUnpredictable)
	}
	return v
}

// ifShape finds the branch of which join closes the triangle or diamond, and the block from which each of its edges arrives.
func ifShape(join *ir.Block) (branch *ir.Instr, from [2]*ir.Block) {
	if !join.HasPhis() || join.First().NumIncoming() != 2 {
		return nil, from
	}
	for _, pred := range join.First().IncomingBlocks() {
		top, entered := pred, join
		if pred.Last().IsJump() {
			top, entered = pred.SinglePred(), pred
		}
		if top == nil || top == join || !top.Last().IsCondBr() || branch != nil && branch != top.Last() {
			return nil, from
		}
		branch = top.Last()
		from[branch.OperandIndex(entered)-1] = pred
	}
	if from[0] == nil || from[1] == nil {
		return nil, from
	}
	return branch, from
}

// phisToSelects: if (c) x = a; else x = b; => x = c ? a : b, for cheap a and b.
func (s *simplifier) phisToSelects(join *ir.Block) bool {
	const mostPhis, budget = 3, 4 * cost.Basic
	branch, from := ifShape(join)
	if branch == nil || ir.IsConstant(branch.Cond()) {
		return false
	}
	phis := 0
	for phi := range join.Phis {
		if v := simplified(phi); v != nil {
			phi.ReplaceAndErase(v)
			return true
		}
		phis++
	}
	if cond := match.Instr(branch.Cond()); phis > mostPhis || cond != nil && cond.Block() == join || isBooleanChain(join.First(), branch.Cond()) {
		return false
	}
	spent, count := 0, 0
	for edge, arm := range from {
		if arm == branch.Block() {
			continue
		}
		if arm.AddressTaken() || isRarelyTaken(branch, edge) {
			return false
		}
		for in := arm.First(); !in.IsTerminator(); in = in.Next() {
			spent, count = spent+cost.Speculation(in), count+1
			if !in.HasUses() || !canSpeculate(in, branch) || spent > budget && count > 1 {
				return false
			}
		}
	}
	for _, arm := range join.First().IncomingBlocks() {
		if arm != branch.Block() {
			hoistAll(arm, branch)
		}
	}
	for phi := range join.Phis {
		v := selectFor(branch, "", phi.IncomingFor(from[0]), phi.IncomingFor(from[1]), phi.Flags())
		ir.TakeName(v, phi)
		phi.ReplaceAndErase(v)
	}
	ir.Before(branch).Br(join)
	branch.Erase()
	return true
}

// isBooleanChain reports whether a phi is part of a && or || that may yet become a switch.
func isBooleanChain(phi *ir.Instr, cond ir.Value) bool {
	if !phi.Type().IsBool() {
		return false
	}
	isLogic := func(v ir.Value) bool {
		_, x, y, isSelect := match.Select(v)
		return match.Instr(v) != nil && match.Opcode(v).IsBinary() || isSelect && (ir.IsConstant(x) || ir.IsConstant(y))
	}
	invertible := func(v ir.Value) bool { _, isNot := match.Not(v); return isNot || ir.IsConstant(v) }
	x, y := phi.Operand(0), phi.Operand(1)
	bothInvertible := invertible(x) && invertible(y) && (!ir.IsConstant(x) || !ir.IsConstant(y))
	return (isLogic(x) || isLogic(y) || isLogic(cond)) && !bothInvertible
}

// speculateArm: if (c) x = f(x); => x = c ? f(x) : x, for one cheap instruction or a store to what was just accessed.
func speculateArm(branch *ir.Instr, edge int) bool {
	const budget = 2 * cost.Basic
	top, arm, join := branch.Block(), branch.Succ(edge), branch.Succ(1-edge)
	if match.Op(branch.Cond(), ir.OpFCmp) != nil || isRarelyTaken(branch, edge) {
		return false
	}
	var only *ir.Instr
	for in := arm.First(); !in.IsTerminator(); in = in.Next() {
		if cost.OnlyFeedsAssume(in) {
			continue
		}
		if only != nil {
			return false
		}
		only = in
	}
	selects := 0
	for phi := range join.Phis {
		if x, y := phi.IncomingFor(top), phi.IncomingFor(arm); x != y {
			if selects++; leadsToUndefined(x, phi) || leadsToUndefined(y, phi) {
				return false
			}
		}
	}
	var old ir.Value
	switch {
	case only.Is(ir.OpStore):
		if old = contentsBefore(only, branch); old == nil {
			return false
		}
	case selects == 0, only != nil && (!canSpeculate(only, branch) || cost.Speculation(only) > budget):
		return false
	}
	if selects*cost.Basic > budget || only != nil && hasSinkableOperand(only, top) {
		return false
	}
	choose := func(name string, taken, skipped ir.Value) ir.Value {
		if edge == 1 {
			taken, skipped = skipped, taken
		}
		return selectFor(branch, name, taken, skipped, 0)
	}
	for in := range arm.Backward {
		if in != only && !in.IsTerminator() {
			in.Erase()
		}
	}
	if old != nil {
		only.SetOperand(0, choose("spec.store.select", only.Operand(0), old))
	}
	hoistAll(arm, branch)
	for phi := range join.Phis {
		if skipped, taken := phi.IncomingFor(top), phi.IncomingFor(arm); skipped != taken {
			v := choose("spec.select", taken, skipped)
			phi.SetIncomingFor(top, v)
			phi.SetIncomingFor(arm, v)
		}
	}
	return true
}

// hasSinkableOperand reports whether in is the only user of something in top, which would be better off moving down to it.
func hasSinkableOperand(in *ir.Instr, top *ir.Block) bool {
	for _, operand := range in.Operands {
		if def := match.Instr(operand); def != nil && def.Block() == top && def.SoleUser() == in && !def.MayHaveSideEffects() {
			return true
		}
	}
	return false
}

// contentsBefore finds what a store would overwrite, if writing that back is harmless: the address was just
// stored to, or loaded from and is a local that no other thread can know.
func contentsBefore(store, branch *ir.Instr) ir.Value {
	const farthest = 9
	if !store.IsSimple() {
		return nil
	}
	for in, n := branch.Prev(), 0; in != nil && n < farthest; in, n = in.Prev(), n+1 {
		same := in.Pointer() == store.Pointer() && in.AccessType() == store.AccessType() && in.IsSimple() && in.Align() >= store.Align()
		switch {
		case same && in.Is(ir.OpStore):
			return in.Operand(0)
		case same && in.Is(ir.OpLoad) && isPrivate(store.Pointer()):
			return in
		case in.MayWriteMemory():
			return nil
		}
	}
	return nil
}

// isPrivate reports whether ptr points into an alloca that nothing captures.
func isPrivate(ptr ir.Value) bool {
	alloca := match.Op(facts.UnderlyingObject(ptr), ir.OpAlloca)
	return alloca != nil && capture.Of(alloca) == ir.Captures{}
}
