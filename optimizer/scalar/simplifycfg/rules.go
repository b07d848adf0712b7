package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file has the order in which the rules are tried.

// block applies the first rule that fits, and reports whether that has given b another terminator to look at.
func (s *simplifier) block(b *ir.Block) bool {
	if isOrphan := !b.HasUses() || b.UniquePred() == b; isOrphan && !b.IsEntry() {
		edit.EraseDeadBlocks([]*ir.Block{b}, edit.FoldPhis)
		return false
	}
	edit.FoldTerminator(b, edit.FoldPhis)
	edit.MergeDuplicatePhis(b)
	if s.incomingEdges(b) {
		return false
	}
	switch term := b.Last(); term.Op() {
	case ir.OpBr:
		if term.IsCondBr() {
			return s.simplifyBranches && s.branch(term)
		}
		s.jump(term)
	case ir.OpSwitch:
		return s.switchOn(term)
	case ir.OpIndirectBr:
		simplifyIndirectBranch(term)
		return term.Erased()
	case ir.OpUnreachable:
		avoidUnreachable(term)
	case ir.OpResume:
		dropEmptyLandingPads(term)
	case ir.OpCleanupRet:
		dropEmptyCleanup(term)
	}
	return false
}

func (s *simplifier) incomingEdges(b *ir.Block) bool {
	if cutUndefinedEdge(b) || s.mergeUpwards(b) {
		return true
	}
	return s.sink && sinkCommonCode(b) || s.speculate && s.phisToSelects(b)
}

// mergeUpwards appends b to its only predecessor. If that can be appended to its own, and so on, it starts at the top:
// from the bottom, the same instructions would move again for each block.
func (s *simplifier) mergeUpwards(b *ir.Block) bool {
	var chain []*ir.Block
	for link := b; edit.CanMergeIntoPred(link); link = link.UniquePred() {
		if chain = append(chain, link); link.UniquePred() == b {
			chain = chain[:len(chain)-1] // The blocks are an unreachable cycle, and one must stay.
			break
		}
	}
	if chain == nil {
		return false
	}
	top := chain[len(chain)-1].UniquePred()
	for _, link := range slices.Backward(chain) {
		edit.MergeIntoPred(link)
	}
	// The sweep may have passed top. An edge that it can never take would be handed on from block to block.
	if s.simplifyBranches && top.Last().IsCondBr() {
		decideFromPredecessor(top.Last())
	}
	return true
}

func (s *simplifier) jump(jump *ir.Instr) {
	b, first := jump.Block(), jump.Block().FirstNonPhi()
	switch {
	case first == jump:
		s.bypass(b)
	case first.Next() != jump:
	case first.Is(ir.OpLandingPad):
		mergeLandingPad(first)
	default:
		addCaseForCompare(first)
	}
}

// bypass removes an empty block. Where many edges would be handed down a run of such blocks, as when the cases of a
// switch fall through, it starts at the end of the run, so that each edge moves once.
func (s *simplifier) bypass(b *ir.Block) {
	const fewEdges = 16
	run := []*ir.Block{b}
	if b.HasMoreUsesThan(fewEdges) {
		seen := map[*ir.Block]bool{b: true}
		for next := b.Succ(0); next.FirstNonPhi().IsJump() && !seen[next]; next = next.Succ(0) {
			run, seen[next] = append(run, next), true
		}
	}
	for _, empty := range slices.Backward(run) {
		if !s.shapesLoop(empty) {
			s.loopPromises.Bypass(empty)
		}
	}
}

// shapesLoop reports whether an empty block should stay as a loop's header, preheader or latch. Such blocks keep
// loops apart, which loop passes would otherwise have to do again. On a GPU they are also where lanes wait for each
// other before the next round.
func (s *simplifier) shapesLoop(b *ir.Block) bool {
	touchesHeader := b.HasMoreUsesThan(1) && (s.isHeader(b) || s.isHeader(b.Succ(0)))
	return touchesHeader && (s.keepLoops || !s.mayThreadPast(b))
}

func (s *simplifier) isHeader(b *ir.Block) bool { return b.ID() < len(s.headers) && s.headers[b.ID()] }

func (s *simplifier) branch(branch *ir.Instr) bool {
	// Rules that can lead to a switch come first: merged conditions and selects would hide the comparisons.
	if s.combineDispatches(branch) || compareChainToSwitch(branch) {
		return true
	}
	if decideFromPredecessor(branch) || s.mergeIntoPredBranches(branch) || s.emptyArms(branch) {
		return true
	}
	return s.threadKnownCondition(branch) || s.mergeBareBranch(branch) || s.mergeMirroredBranches(branch)
}

// emptyArms moves code out of the arms of a diamond or a triangle, to before the branch.
func (s *simplifier) emptyArms(branch *ir.Instr) bool {
	if branch.Succ(0).HasOneUse() && branch.Succ(1).HasOneUse() {
		return s.hoistCommonCode(branch)
	}
	for edge := range 2 {
		arm, join := branch.Succ(edge), branch.Succ(1-edge)
		if arm.HasOneUse() && arm.Last().IsJump() && arm.Succ(0) == join {
			return s.speculate && s.speculateArm(branch, edge)
		}
	}
	return false
}

func (s *simplifier) switchOn(sw *ir.Instr) bool {
	switch {
	case branchOnSelect(sw),
		s.combineDispatches(sw),
		branchOnThreeWayCompare(sw),
		s.rangeToCompare && rangeToCompare(sw),
		dropImpossibleCases(sw),
		switchToSelect(sw),
		s.forwardSwitchCond && forwardCondition(sw),
		(s.switchToArithmetic || s.switchToTable) && s.switchToLookup(sw),
		s.densify(sw),
		s.hoistCommonCode(sw),
		mergeEqualArms(sw):
		return true
	}
	return false
}
