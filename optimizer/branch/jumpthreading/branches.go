package jumpthreading

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file decides branches that go the same way for every predecessor, so that nothing needs to be copied.

// foldKnownComparison replaces a comparison with c whose result is the same on every way to term.
func (t *threader) foldKnownComparison(compare *ir.Instr, c ir.Constant, term *ir.Instr) bool {
	result, known := t.values.CompareOnEntry(compare.Predicate(), compare.Operand(0), c, term)
	return known && replaceAtEnd(compare, ir.Bool(compare.Type(), result), term.Block())
}

// foldConstantBranch folds a terminator whose condition is, or folds to, a constant.
func (t *threader) foldConstantBranch(term *ir.Instr) bool {
	b, changed := term.Block(), false
	if cond := match.Instr(term.Operand(0)); cond != nil && !cond.Is(ir.OpFreeze) {
		if c := fold.Instr(cond); c != nil {
			cond.ReplaceAllUsesWith(c)
			edit.EraseIfDead(cond)
			changed = true
		}
	}
	switch cond := term.Operand(0); {
	case ir.IsUndefOrPoison(cond) || cond.HasOneUse() && ir.IsUndefOrPoison(thawed(cond)):
		// A branch on undef is undefined, and a freeze of it that nothing else sees may be any value.
		t.jumpTo(b, leastJoinedSucc(b), edit.KeepPhis)
	case decisive(cond) != nil:
		edit.FoldTerminator(b, edit.FoldPhis)
		t.values.Retry()
	default:
		return changed
	}
	return true
}

// jumpTo is [edit.JumpTo], but of the condition it erases only the last instruction.
func (t *threader) jumpTo(b, dest *ir.Block, policy edit.PhiPolicy) {
	term := b.Last()
	cond := match.Instr(term.Operand(0))
	term.SetOperand(0, ir.Poison(term.Operand(0).Type()))
	edit.JumpTo(b, dest, policy)
	if cond != nil && !cond.Erased() && edit.IsDead(cond) {
		edit.Erase(cond)
	}
	t.values.Retry()
}

// leastJoinedSucc is where a branch on undef goes: that removes edges from the blocks that have most.
func leastJoinedSucc(b *ir.Block) *ir.Block {
	return slices.MinFunc(b.SuccList(), func(x, y *ir.Block) int { return x.NumPreds() - y.NumPreds() })
}

// replaceAtEnd replaces the uses of v that are sure to come with the end of b, where it equals c. It reports whether
// there were any.
func replaceAtEnd(v *ir.Instr, c ir.Constant, b *ir.Block) bool {
	edits := b.Func().Edits()
	if v.Block() == b {
		// Control reaches a use in another block only through the end of b.
		v.ReplaceUsesIf(c, func(use *ir.Use) bool { return use.User().Block() != b })
	}
	// A use in b counts only if nothing after it can keep control from reaching the end.
	for in := range b.Backward {
		if in == v || in.IsPhi() || !facts.TransfersExecution(in) {
			break
		}
		if in.OperandIndex(v) >= 0 {
			in.ReplaceOperand(v, c)
		}
	}
	if edit.IsDead(v) {
		edit.Erase(v)
	}
	return b.Func().Edits() != edits
}

// foldImpliedBranch decides a branch from those shortly before it on the only path to it.
func (t *threader) foldImpliedBranch(branch *ir.Instr) bool {
	const maxBranches = 3
	cond, b := branch.Cond(), branch.Block()
	if cond.HasOneUse() {
		// Where the operand is poison, a freeze that only this branch sees may give the implied value.
		cond = thawed(cond)
	}
	for range maxBranches {
		pred := b.SinglePred()
		if pred == nil || pred == branch.Block() || !pred.Last().IsCondBr() {
			return false
		}
		earlier, holds := pred.Last().Cond(), pred.Succ(0) == b
		result, known := facts.Implies(earlier, holds, cond)
		if !known && cond != branch.Cond() && thawed(earlier) == cond {
			// Both branches freeze one value. This freeze may repeat the choice of the earlier one.
			result, known = holds, true
		}
		if known {
			dest := branch.Succ(1)
			if result {
				dest = branch.Succ(0)
			}
			if cond == branch.Cond() {
				branch.SetOperand(0, ir.Bool(cond.Type(), result))
			}
			t.jumpTo(branch.Block(), dest, edit.FoldPhis)
			return true
		}
		b = pred
	}
	return false
}
