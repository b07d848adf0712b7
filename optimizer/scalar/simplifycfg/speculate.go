package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file is if-conversion: the arms of a small branch run always, and a select picks the result. A select passes
// on poison only from the arm that it picks, so flags that give poison may stay.

// canSpeculate reports whether in may run before at, whichever way that goes.
func canSpeculate(in, at *ir.Instr) bool {
	if in.Is(ir.OpLoad) && !edit.AddressPredates(in, in.Block().First()) {
		return false
	}
	return edit.CanMove(in) && query(at).CanSpeculate(in)
}

// isRarelyTaken reports whether branch weights say that an edge is taken at most once in a hundred times. Such a
// branch is predicted well, and costs less than the work that it skips.
func isRarelyTaken(branch *ir.Instr, edge int) bool {
	const odds = 99
	weights := branch.BranchWeights()
	if len(weights) != 2 || branch.Metadata(ir.MDUnpredictable) != nil {
		return false
	}
	return weights[1-edge] > 0 && odds*weights[edge] <= weights[1-edge]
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
	last := branch.Prev()
	v := fold.Before(branch).Name(name).Select(branch.Cond(), then, otherwise, flags)
	if made := branch.Prev(); made != last {
		edit.Inherit(made, branch, edit.Odds)
	}
	return v
}

// ifShape finds the branch of which join closes the triangle or diamond, and the block from which each of its edges
// arrives. The branch is nil if there is none.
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
	const mostSelects = 3
	branch, from := ifShape(join)
	if branch == nil || ir.IsConstant(branch.Cond()) {
		return false
	}
	for phi := range join.Phis {
		if v := simplified(phi); v != nil {
			phi.ReplaceAndErase(v)
			return true
		}
	}
	if cond := match.Instr(branch.Cond()); cond != nil && cond.Block() == join {
		return false // This is an unreachable loop.
	}
	if countPhis(join) > mostSelects || isBooleanChain(join.First(), branch.Cond()) || !s.armsAreCheap(branch, from) {
		return false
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

// armsAreCheap reports whether both arms may run always. One instruction may cost anything.
func (s *simplifier) armsAreCheap(branch *ir.Instr, from [2]*ir.Block) bool {
	spent, count := 0, 0
	for edge, arm := range from {
		if arm == branch.Block() {
			continue // This side of a triangle is empty.
		}
		if arm.AddressTaken() || isRarelyTaken(branch, edge) {
			return false
		}
		for in := arm.First(); !in.IsTerminator(); in = in.Next() {
			spent, count = spent+cost.Speculation(in), count+1
			if !in.HasUses() || !canSpeculate(in, branch) || spent > s.diamondBudget && count > 1 {
				return false
			}
		}
	}
	return true
}

// isBooleanChain reports whether a phi is part of a && or || that may yet become a switch.
func isBooleanChain(phi *ir.Instr, cond ir.Value) bool {
	if !phi.Type().IsBool() {
		return false
	}
	isLogic := func(v ir.Value) bool {
		if _, x, y, isSelect := match.Select(v); isSelect {
			return ir.IsConstant(x) || ir.IsConstant(y)
		}
		return match.Instr(v) != nil && match.Opcode(v).IsBinary()
	}
	isInvertible := func(v ir.Value) bool { _, isNot := match.Not(v); return isNot || ir.IsConstant(v) }
	x, y := phi.Operand(0), phi.Operand(1)
	savesNegation := isInvertible(x) && isInvertible(y) && (!ir.IsConstant(x) || !ir.IsConstant(y))
	return (isLogic(x) || isLogic(y) || isLogic(cond)) && !savesNegation
}

// speculateArm: if (c) x = f(x); => x = c ? f(x) : x, for one cheap instruction or a store to what was just accessed.
// Unlike phisToSelects it allows other edges into the join. It leaves the empty arm for other rules to remove.
func (s *simplifier) speculateArm(branch *ir.Instr, edge int) bool {
	top, arm, join := branch.Block(), branch.Succ(edge), branch.Succ(1-edge)
	if match.Op(branch.Cond(), ir.OpFCmp) != nil || isRarelyTaken(branch, edge) {
		return false // Few processors can select on a floating-point comparison.
	}
	work, few := soleWork(arm)
	if !few || hasUndefinedEntry(join, top, arm) {
		return false
	}
	selects := countDifferingPhis(join, top, arm)
	var overwritten ir.Value
	switch {
	case selects*cost.Basic > s.armBudget, work != nil && hasSinkableOperand(work, top):
		return false
	case work.Is(ir.OpStore):
		if overwritten = contentsBefore(work, branch); overwritten == nil {
			return false
		}
	case selects == 0, work != nil && (!canSpeculate(work, branch) || cost.Speculation(work) > s.armBudget):
		return false
	}
	flattenArm(branch, edge, work, overwritten)
	return true
}

// soleWork returns the instruction of an arm that is not there for an assumption, if there is at most one.
func soleWork(arm *ir.Block) (work *ir.Instr, few bool) {
	for in := arm.First(); !in.IsTerminator(); in = in.Next() {
		if cost.OnlyFeedsAssume(in) {
			continue
		}
		if work != nil {
			return nil, false
		}
		work = in
	}
	return work, true
}

func countDifferingPhis(join, one, other *ir.Block) (n int) {
	for phi := range join.Phis {
		if phi.IncomingFor(one) != phi.IncomingFor(other) {
			n++
		}
	}
	return n
}

// flattenArm runs an arm's work before its branch. If that is a store, it writes back what it would have overwritten.
func flattenArm(branch *ir.Instr, edge int, work *ir.Instr, overwritten ir.Value) {
	top, arm, join := branch.Block(), branch.Succ(edge), branch.Succ(1-edge)
	choose := func(name string, taken, skipped ir.Value) ir.Value {
		if edge == 1 {
			taken, skipped = skipped, taken
		}
		return selectFor(branch, name, taken, skipped, 0)
	}
	for in := range arm.Backward {
		if in != work && !in.IsTerminator() {
			in.Erase() // The assumption holds only in the arm.
		}
	}
	if overwritten != nil {
		work.SetOperand(0, choose("spec.store.select", work.Operand(0), overwritten))
	}
	hoistAll(arm, branch)
	for phi := range join.Phis {
		if skipped, taken := phi.IncomingFor(top), phi.IncomingFor(arm); skipped != taken {
			v := choose("spec.select", taken, skipped)
			phi.SetIncomingFor(top, v)
			phi.SetIncomingFor(arm, v)
		}
	}
}

// hasSinkableOperand reports whether in is the only user of something in top, which would be better off moving down
// to it.
func hasSinkableOperand(in *ir.Instr, top *ir.Block) bool {
	for _, operand := range in.Operands {
		def := match.Instr(operand)
		if def != nil && def.Block() == top && def.SoleUser() == in && !def.MayHaveSideEffects() {
			return true
		}
	}
	return false
}

// contentsBefore finds what a store would overwrite, if writing that back can neither fault nor race. That is so if
// the address was just stored to, or was loaded from and is a live local that no other thread can know.
func contentsBefore(store, branch *ir.Instr) ir.Value {
	const farthest = 9
	if !store.IsSimple() {
		return nil
	}
	for in, n := branch.Prev(), 0; in != nil && n < farthest; in, n = in.Prev(), n+1 {
		same := in.Pointer() == store.Pointer() && in.AccessType() == store.AccessType()
		vouches := same && in.IsSimple() && in.Align() >= store.Align()
		switch {
		case vouches && in.Is(ir.OpStore):
			return in.Operand(0)
		case vouches && in.Is(ir.OpLoad) && readsLiveLocal(in):
			anyWrite := func(*ir.Instr) bool { return true }
			if edit.HasPoisonPromises(in) || !alias.SurvivesWriteBack(in, anyWrite) {
				return nil // The load may give poison where memory holds a value.
			}
			return in
		case in.MayWriteMemory():
			return nil
		}
	}
	return nil
}

// readsLiveLocal reports whether a load is from an alloca that nothing captures, within its lifetime. The load itself
// does not show that: outside the lifetime it gives poison, where a store is undefined behaviour.
func readsLiveLocal(load *ir.Instr) bool {
	alloca := match.Op(facts.UnderlyingObject(load.Pointer()), ir.OpAlloca)
	return alloca != nil && capture.Of(alloca).IsNone() && isLiveAt(alloca, load)
}

// isLiveAt reports whether an alloca has no lifetime markers, or the last one on every path to at is a start.
func isLiveAt(alloca, at *ir.Instr) bool {
	const mostSearched = 1024 // instructions
	if !slices.ContainsFunc(ir.UserList(alloca), (*ir.Instr).IsLifetimeMarker) {
		return true
	}
	seen, pending := map[*ir.Block]bool{}, []*ir.Instr{at}
	for searched := 0; len(pending) > 0; searched++ {
		in := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		isMarker := in.IsLifetimeMarker() && in.Arg(0) == ir.Value(alloca)
		switch {
		case isMarker && in.Intrinsic() == intrinsic.LifetimeStart:
		case isMarker, in == alloca, searched >= mostSearched:
			return false
		case in.Prev() != nil:
			pending = append(pending, in.Prev())
		default:
			for pred := range in.Block().Preds {
				if !seen[pred] {
					seen[pred], pending = true, append(pending, pred.Last())
				}
			}
		}
	}
	return true
}
