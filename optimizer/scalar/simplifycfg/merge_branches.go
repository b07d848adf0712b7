package simplifycfg

import (
	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file makes one conditional branch of two in a row.

// mergeIntoPredBranches: if (a) goto x; if (b) goto x; => if (a || b) goto x, where b is cheap to compute early.
func (s *simplifier) mergeIntoPredBranches(branch *ir.Instr) bool {
	b := branch.Block()
	if !computesOwnCondition(branch) || branch.OperandIndex(b) >= 0 {
		return false
	}
	var uppers []*ir.Instr
	for pred := range b.Preds {
		upper := pred.Last()
		if !upper.IsCondBr() {
			continue
		}
		// The two edges to x become one, so x's phis must not care which was taken.
		edge, _, shares := edit.SharedTarget(upper, branch)
		if shares && !isRarelyTaken(upper, 1-edge) && sharedSuccsAgree(b, pred) {
			uppers = append(uppers, upper)
		}
	}
	if uppers == nil || !s.isCheapToCopy(b, uppers) || !s.mayThreadPast(b) {
		return false
	}
	for _, upper := range uppers {
		edit.AbsorbBranch(upper, branch)
	}
	return true
}

// computesOwnCondition reports whether a branch's condition is a simple operation that exists only for it.
func computesOwnCondition(branch *ir.Instr) bool {
	cond := match.Instr(match.OneUse(branch.Cond()))
	if cond == nil || cond.Block() != branch.Block() {
		return false
	}
	return cond.Op().IsCompare() || cond.Op().IsBinary() || cond.Is(ir.OpSelect) || cond.Is(ir.OpTrunc)
}

// isCheapToCopy reports whether all of b may run before each of the branches, and is worth it.
func (s *simplifier) isCheapToCopy(b *ir.Block, uppers []*ir.Instr) bool {
	vectorBudget := 2 * s.bonus // Vector code gains more from losing a branch.
	spent, budget := 0, s.bonus
	for in := b.First(); !in.IsTerminator(); in = in.Next() {
		// What is known at one of the branches need not hold at the others.
		if !canSpeculate(in, uppers[0]) || len(uppers) > 1 && !facts.CanSpeculate(in) {
			return false
		}
		if in.IsUsedOutsideBlock() {
			return false // Such a use would need a phi of the copies.
		}
		if in.Type().IsVector() || in.NumOperands() > 0 && in.Operand(0).Type().IsVector() {
			budget = vectorBudget
		}
		if ir.Value(in) != b.Last().Cond() && !cost.IsFree(in) {
			spent += len(uppers)
		}
		if spent > vectorBudget {
			return false
		}
	}
	return spent <= budget
}

// mergeBareBranch is mergeIntoPredBranches for a block with nothing but its branch. The shared target's phis may
// differ, at the price of a select each.
func (s *simplifier) mergeBareBranch(lower *ir.Instr) bool {
	const mostSelects = 3
	b := lower.Block()
	if b.First() != lower || lower.OperandIndex(b) >= 0 || lower.Succ(0) == lower.Succ(1) {
		return false
	}
	for pred := range b.Preds {
		upper := pred.Last()
		if !upper.IsCondBr() {
			continue
		}
		upperEdge, lowerEdge, shares := edit.SharedTarget(upper, lower)
		if !shares || isRarelyTaken(upper, 1-upperEdge) || countPhis(upper.Succ(upperEdge)) > mostSelects {
			continue
		}
		if !s.mayThreadPast(b) {
			return false
		}
		joinBranches(upper, lower, upperEdge, lowerEdge)
		return true
	}
	return false
}

func countPhis(b *ir.Block) (n int) {
	for range b.Phis {
		n++
	}
	return n
}

// joinBranches makes upper go to the shared target if either branch would have.
func joinBranches(upper, lower *ir.Instr, upperEdge, lowerEdge int) {
	pred, b := upper.Block(), lower.Block()
	shared, beyond := upper.Succ(upperEdge), lower.Succ(1-lowerEdge)
	build := fold.Before(upper)
	toShared := func(branch *ir.Instr, edge int) ir.Value {
		if edge == 0 {
			return branch.Cond()
		}
		return build.Name(branch.Cond().Name() + ".not").Not(branch.Cond())
	}
	first, second := toShared(upper, upperEdge), toShared(lower, lowerEdge)
	weights := edit.ChainedWeights(upper, lower, upperEdge, lowerEdge)
	upper.SetOperand(0, edit.JoinConditions(build.Name("brmerge"), ir.OpOr, first, second))
	upper.SetSucc(0, shared)
	upper.SetSucc(1, beyond)
	upper.SetBranchWeights(weights)
	edit.Inherit(upper, lower, edit.LoopID)
	beyond.CopyPhiEdge(pred, b)
	for phi := range shared.Phis {
		if early, late := phi.IncomingFor(pred), phi.IncomingFor(b); early != late {
			phi.SetIncomingFor(pred, build.Name(early.Name()+".mux").Select(first, early, late))
		}
	}
}

// mergeMirroredBranches: a ? (b ? x : y) : (b ? y : x) => a ^ b ? y : x.
// Every path branched on both a and b, so neither is poison.
func (s *simplifier) mergeMirroredBranches(top *ir.Instr) bool {
	left, right := top.Succ(0).First(), top.Succ(1).First()
	if !left.IsCondBr() || !right.IsCondBr() || left == right || left.Cond() != right.Cond() {
		return false
	}
	x, y := left.Succ(0), left.Succ(1)
	if right.Succ(0) != y || right.Succ(1) != x {
		return false
	}
	for _, end := range [...]*ir.Block{x, y} {
		loopsBack := end == top.Block() || end == left.Block() || end == right.Block()
		if loopsBack || end.HasPhis() {
			return false
		}
	}
	if !s.mayThreadPast(left.Block()) || !s.mayThreadPast(right.Block()) {
		return false
	}
	build := fold.Before(top)
	build.CondBr(build.Xor(top.Cond(), left.Cond()), y, x)
	retarget(top, nil)
	return true
}
