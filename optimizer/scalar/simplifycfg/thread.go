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

// This file has the rules for a branch whose outcome is known on the way to it.

// decideFromPredecessor folds a branch whose condition follows from the one that leads to it.
func decideFromPredecessor(branch *ir.Instr) bool {
	b := branch.Block()
	pred := b.SinglePred()
	if pred == nil || !pred.Last().IsCondBr() {
		return false
	}
	holds, known := facts.Implies(pred.Last().Cond(), pred.Succ(0) == b, branch.Cond())
	switch {
	case known && holds:
		edit.JumpTo(b, branch.Succ(0), edit.FoldPhis)
	case known:
		edit.JumpTo(b, branch.Succ(1), edit.FoldPhis)
	}
	return known
}

// threadKnownCondition is jump threading for a small block: the predecessors on whose edges its condition is known
// run a copy of it, and skip the branch.
func (s *simplifier) threadKnownCondition(branch *ir.Instr) bool {
	b := branch.Block()
	var deciders [2][]*ir.Block // by the edge of branch that they will take
	for pred := range b.Preds {
		if edge, known := edgeAfter(pred, branch); known && branch.Succ(edge) != b {
			deciders[edge] = append(deciders[edge], pred)
		}
	}
	edge := slices.IndexFunc(deciders[:], func(preds []*ir.Block) bool { return preds != nil })
	if edge < 0 || !isSelfContained(b) || !s.mayThreadPast(b) {
		return false
	}
	shortcut := edit.SplitPreds(b, distinct(deciders[edge]), "", edit.FoldPhis)
	if shortcut == nil {
		return false
	}
	copyOntoEdge(shortcut, branch, edge)
	return true
}

func distinct(blocks []*ir.Block) []*ir.Block {
	seen := map[*ir.Block]bool{}
	return slices.DeleteFunc(blocks, func(b *ir.Block) bool {
		repeated := seen[b]
		seen[b] = true
		return repeated
	})
}

// edgeAfter returns the edge that a branch takes when its block is entered from pred.
func edgeAfter(pred *ir.Block, branch *ir.Instr) (edge int, known bool) {
	b, cond := branch.Block(), branch.Cond()
	if def := match.Instr(cond); def != nil && def.Block() == b {
		if !def.IsPhi() || !def.HasOneUse() {
			return 0, false
		}
		constant, known := def.IncomingFor(pred).(*ir.ConstInt)
		if known && constant.Value().IsZero() {
			return 1, true
		}
		return 0, known
	}
	// The condition is defined elsewhere, so it is still what pred has just branched on.
	upper := pred.Last()
	if ir.IsConstant(cond) || !upper.IsCondBr() || upper.Cond() != cond || upper.Succ(0) == upper.Succ(1) {
		return 0, false
	}
	return upper.OperandIndex(b) - 1, true
}

// isSelfContained reports whether b is small, may be copied, and has no value that is used elsewhere.
func isSelfContained(b *ir.Block) bool {
	const mostCopied = 10
	size := 0
	for in := range b.Instrs {
		if !in.IsPhi() && !in.IsTerminator() && !cost.OnlyFeedsAssume(in) {
			size++
		}
		// A copy of a scope's declaration would need scopes of its own.
		if size > mostCopied || !edit.CanDuplicate(in) || in.IsPad() || edit.DeclaredScopes(in) != nil {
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

// copyOntoEdge fills a block that jumps to the block of branch with a copy of that, and sends it along one edge of
// branch instead.
func copyOntoEdge(shortcut *ir.Block, branch *ir.Instr, edge int) {
	b, next, jump := branch.Block(), branch.Succ(edge), shortcut.Last()
	shortcut.SetName(next.Name() + ".critedge")
	shortcut.MoveBefore(next)
	copies := edit.Mapping{}
	for in := b.First(); in != branch; in = in.Next() {
		if in.IsPhi() {
			copies[in] = in.IncomingFor(shortcut)
		} else {
			copies[in] = simplifiedCopy(in, copies, jump)
		}
	}
	next.CopyPhiEdge(shortcut, b)
	edit.RemoveEdge(shortcut, b, edit.FoldPhis)
	jump.SetSucc(0, next)
	jump.SetLoc(branch.Loc())
	edit.MergeIntoPred(shortcut)
}

// simplifiedCopy copies in to before an instruction, and returns the value of the copy.
func simplifiedCopy(in *ir.Instr, copies edit.Mapping, before *ir.Instr) ir.Value {
	clone := in.CloneMapped(copies.Value)
	clone.MoveBefore(before)
	if in.Name() != "" {
		clone.SetName(in.Name() + ".c")
	}
	v := simplified(clone)
	if v == nil {
		return clone
	}
	if edit.IsDead(clone) {
		clone.Erase()
	}
	return v
}

// branchOnSelect: switch (c ? k1 : k2) => br c, and likewise for an indirectbr on two block addresses.
func branchOnSelect(term *ir.Instr) bool {
	choice := match.Op(term.Operand(0), ir.OpSelect)
	if choice == nil {
		return false
	}
	var targets [2]*ir.Block
	for i := range targets {
		switch known := choice.Operand(i + 1).(type) {
		case *ir.ConstInt:
			targets[i] = term.TargetFor(known)
		case *ir.BlockAddress:
			targets[i] = known.Block()
		}
		if targets[i] == nil || term.OperandIndex(targets[i]) < 0 {
			return false
		}
	}
	if targets[0] == targets[1] {
		edit.JumpTo(term.Block(), targets[0], edit.FoldPhis) // c may be undef here, so it must not be branched on.
		return true
	}
	edit.Inherit(fold.Before(term).CondBr(choice.Cond(), targets[0], targets[1]), choice, edit.Odds)
	retarget(term, nil)
	return true
}

// simplifyIndirectBranch drops the targets that are listed twice, or that have no address to jump to.
func simplifyIndirectBranch(term *ir.Instr) {
	b := term.Block()
	listed := make(map[*ir.Block]int, term.NumSuccs())
	for succ := range b.Succs {
		listed[succ]++
	}
	for i := term.NumOperands() - 1; i > 0; i-- {
		if succ := term.Operand(i).(*ir.Block); !succ.AddressTaken() || listed[succ] > 1 {
			listed[succ]--
			edit.RemoveEdge(b, succ, edit.FoldPhis)
			term.RemoveOperand(i)
			edit.Forget(term, edit.Odds)
		}
	}
	switch term.NumSuccs() {
	case 0:
		fold.Before(term).Unreachable()
		retarget(term, nil)
	case 1:
		edit.JumpTo(b, term.Succ(0), edit.FoldPhis)
	default:
		branchOnSelect(term)
	}
}
