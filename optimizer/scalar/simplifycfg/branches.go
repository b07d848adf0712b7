package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// mergeIntoPredBranches: if (a) goto x; if (b) goto x; => if (a || b) goto x, where b is cheap to compute early.
func (s *simplifier) mergeIntoPredBranches(branch *ir.Instr) bool {
	b, cond := branch.Block(), match.Instr(match.OneUse(branch.Cond()))
	if cond == nil || cond.Block() != b || branch.OperandIndex(b) >= 0 ||
		!cond.Op().IsCompare() && !cond.Op().IsBinary() && !cond.Is(ir.OpSelect) && !cond.Is(ir.OpTrunc) {
		return false
	}
	var uppers []*ir.Instr
	for pred := range b.Preds {
		if upper := pred.Last(); upper.IsCondBr() {
			if edge, _, ok := edit.SharedTarget(upper, branch); ok && !isRarelyTaken(upper, 1-edge) && sharedSuccsAgree(b, pred) {
				uppers = append(uppers, upper)
			}
		}
	}
	if uppers == nil || !s.isCheapToCopy(b, uppers) {
		return false
	}
	for _, upper := range uppers {
		edit.AbsorbBranch(upper, branch)
	}
	return true
}

func (s *simplifier) isCheapToCopy(b *ir.Block, uppers []*ir.Instr) bool {
	spent, budget := 0, s.bonus
	for in := b.First(); !in.IsTerminator(); in = in.Next() {
		if !canSpeculate(in, uppers[0]) || len(uppers) > 1 && !facts.CanSpeculate(in) {
			return false
		}
		if in.Type().IsVector() || in.NumOperands() > 0 && in.Operand(0).Type().IsVector() {
			budget = 2 * s.bonus
		}
		if ir.Value(in) != b.Last().Cond() && !cost.IsFree(in) {
			spent += len(uppers)
		}
		for use := range in.Uses() {
			if use.Block() != b {
				return false
			}
		}
		if spent > 2*s.bonus {
			return false
		}
	}
	return spent <= budget
}

// mergeBareBranch is mergeIntoPredBranches for a block with nothing but its branch. The shared target's phis may differ.
func mergeBareBranch(upper, lower *ir.Instr) bool {
	const mostPhis = 3
	pred, b := upper.Block(), lower.Block()
	upperEdge, lowerEdge, ok := edit.SharedTarget(upper, lower)
	if !ok || b.First() != lower || lower.OperandIndex(b) >= 0 || isRarelyTaken(upper, 1-upperEdge) {
		return false
	}
	shared, beyond := upper.Succ(upperEdge), lower.Succ(1-lowerEdge)
	if len(slices.Collect(shared.Phis)) > mostPhis || shared == beyond {
		return false
	}
	build := fold.Before(upper)
	toShared := func(branch *ir.Instr, edge int) ir.Value {
		if edge == 0 {
			return branch.Cond()
		}
		return build.Name(branch.Cond().Name() + ".not").Not(branch.Cond())
	}
	first, second, weights := toShared(upper, upperEdge), toShared(lower, lowerEdge), edit.ChainedWeights(upper, lower, upperEdge, lowerEdge)
	upper.SetOperand(0, edit.JoinConditions(build.Name("brmerge"), ir.OpOr, first, second))
	upper.SetSucc(0, shared)
	upper.SetSucc(1, beyond)
	upper.SetBranchWeights(weights)
	upper.CopyMetadata(lower, ir.MDLoop)
	beyond.CopyPhiEdge(pred, b)
	for phi := range shared.Phis {
		if early, late := phi.IncomingFor(pred), phi.IncomingFor(b); early != late {
			phi.SetIncomingFor(pred, build.Name(early.Name()+".mux").Select(first, early, late))
		}
	}
	return true
}

// mergeMirroredBranches: a ? (b ? x : y) : (b ? y : x) => a ^ b ? y : x.
func mergeMirroredBranches(top *ir.Instr) bool {
	left, right := top.Succ(0).First(), top.Succ(1).First()
	if !left.IsCondBr() || !right.IsCondBr() || left == right || left.Cond() != right.Cond() || left.Succ(0) != right.Succ(1) || left.Succ(1) != right.Succ(0) {
		return false
	}
	x, y := left.Succ(0), left.Succ(1)
	for _, target := range [...]*ir.Block{x, y} {
		if target.HasPhis() || target == top.Block() || target == left.Block() || target == right.Block() {
			return false
		}
	}
	build := fold.Before(top)
	build.CondBr(build.Xor(top.Cond(), left.Cond()), y, x)
	retarget(top, nil)
	return true
}

// threadKnownCondition lets the predecessors on whose edges a small block's condition is known run a copy of it and skip the branch.
func threadKnownCondition(branch *ir.Instr) bool {
	b := branch.Block()
	var groups [2][]*ir.Block
	phi := match.Op(match.OneUse(branch.Cond()), ir.OpPhi)
	if def := match.Instr(branch.Cond()); ir.IsConstant(branch.Cond()) || def != nil && def.Block() == b && phi == nil {
		return false
	}
	for pred := range b.Preds {
		edge, term := -1, pred.Last()
		if phi != nil && phi.Block() == b {
			if known, ok := phi.IncomingFor(pred).(*ir.ConstInt); ok {
				edge = 1 - int(known.Value().Uint64())
			}
		} else if term.IsCondBr() && term.Cond() == branch.Cond() && term.Succ(0) != term.Succ(1) {
			edge = term.OperandIndex(b) - 1
		}
		if edge >= 0 && branch.Succ(edge) != b && !slices.Contains(groups[edge], pred) {
			groups[edge] = append(groups[edge], pred)
		}
	}
	edge := slices.IndexFunc(groups[:], func(group []*ir.Block) bool { return group != nil })
	if edge < 0 || !isSelfContained(b) {
		return false
	}
	shortcut := edit.SplitPreds(b, groups[edge], "", edit.FoldPhis)
	if shortcut == nil {
		return false
	}
	copyOntoEdge(shortcut, branch, edge)
	return true
}

// isSelfContained reports whether b is small and none of its values is used elsewhere.
func isSelfContained(b *ir.Block) bool {
	const largest = 10
	size := 0
	for in := range b.Instrs {
		if !in.IsPhi() && !cost.OnlyFeedsAssume(in) {
			size++
		}
		if size > largest+1 || !edit.CanDuplicate(in) || in.IsPad() || edit.DeclaredScopes(in) != nil {
			return false
		}
		for user := range in.Users() {
			if user.Block() != b || user.IsPhi() {
				return false
			}
		}
	}
	return true
}

// copyOntoEdge fills a block that jumps to the block of branch with a copy of that, and sends it along one edge of branch instead.
func copyOntoEdge(shortcut *ir.Block, branch *ir.Instr, edge int) {
	b, target, jump := branch.Block(), branch.Succ(edge), shortcut.Last()
	shortcut.SetName(target.Name() + ".critedge")
	shortcut.MoveBefore(target)
	copies := edit.Mapping{}
	for in := b.First(); in != branch; in = in.Next() {
		if in.IsPhi() {
			copies[in] = in.IncomingFor(shortcut)
			continue
		}
		clone := in.CloneMapped(copies.Value)
		if clone.MoveBefore(jump); in.Name() != "" {
			clone.SetName(in.Name() + ".c")
		}
		copies[in] = clone
		if v := simplified(clone); v != nil {
			copies[in] = v
			if edit.IsDead(clone) {
				clone.Erase()
			}
		}
	}
	target.CopyPhiEdge(shortcut, b)
	edit.RemoveEdge(shortcut, b, edit.FoldPhis)
	jump.SetSucc(0, target)
	jump.SetLoc(branch.Loc())
	edit.MergeIntoPred(shortcut)
}
