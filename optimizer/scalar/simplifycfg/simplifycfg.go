// Package simplifycfg removes, merges and straightens blocks, and turns small branches into selects and switches into arithmetic or tables.
// It asks for no dominator tree, since nearly every step would make that stale.
package simplifycfg

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

type options struct {
	// bonus is the number of instructions that may be copied into a predecessor in order to merge two branches.
	bonus int

	forwardSwitchCond, rangeToCompare, switchToArithmetic, switchToTable bool
	keepLoops, hoist, sink, speculate, simplifyBranches                  bool
}

// New returns the simplifycfg pass.
func New(p *pass.Params) pass.Function {
	o := options{
		bonus:              p.Int("bonus-inst-threshold", 1),
		forwardSwitchCond:  p.Bool("forward-switch-cond", false),
		rangeToCompare:     p.Bool("switch-range-to-icmp", false),
		switchToArithmetic: p.Bool("switch-to-arithmetic", false),
		switchToTable:      p.Bool("switch-to-lookup", false),
		keepLoops:          p.Bool("keep-loops", true),
		hoist:              p.Bool("hoist-common-insts", false),
		sink:               p.Bool("sink-common-insts", false),
		speculate:          p.Bool("speculate-blocks", true),
		simplifyBranches:   p.Bool("simplify-cond-branch", true),
	}
	// These two ask for what only a processor with conditional loads, or a known branch penalty, gains from.
	p.Bool("hoist-loads-stores-with-cond-faulting", false)
	p.Bool("speculate-unpredictables", false)
	return func(f *ir.Function, run *pass.Run) {
		s := &simplifier{options: o, function: f, layout: f.Layout(), run: run}
		if f.HasFnAttr(ir.AttrOptForFuzzing) {
			s.simplifyBranches, s.speculate = false, false
		}
		s.simplify()
	}
}

type simplifier struct {
	options
	function *ir.Function
	layout   *ir.DataLayout
	run      *pass.Run
	headers  map[*ir.Block]bool
}

func (s *simplifier) simplify() {
	const mostRounds = 1000
	f := s.function
	pruneDeadPaths(f)
	mergeExits(f)
	s.findHeaders()
	for round, start := 0, f.Edits(); ; round++ {
		if s.run.Poll(); round == mostRounds {
			// Every step was correct, so the result can be used.
			s.run.Printf("warning: simplifycfg stopped early in @%s: rules undo each other\n", f.Name())
			return
		}
		before := f.Edits()
		for b := f.Entry(); b != nil; {
			next := b.Next()
			for again := true; again && !b.Erased(); {
				s.run.Poll()
				again = s.block(b)
			}
			for b = next; b != nil && b.Erased(); {
				b = b.Next()
			}
		}
		if f.Edits() == before && before != start {
			pruneDeadPaths(f) // A loop may have lost its entry.
			start = f.Edits()
		}
		if f.Edits() == before {
			return
		}
	}
}

func (s *simplifier) findHeaders() {
	if !s.keepLoops {
		return
	}
	s.headers = map[*ir.Block]bool{}
	for _, header := range s.function.CFG().BackEdgeTargets() {
		s.headers[header] = true
	}
}

// block applies the first rule that fits, and reports whether that has given b another terminator to look at.
func (s *simplifier) block(b *ir.Block) bool {
	if !b.IsEntry() && (!b.HasUses() || b.UniquePred() == b) {
		edit.EraseDeadBlocks([]*ir.Block{b}, edit.FoldPhis)
		return false
	}
	edit.FoldTerminator(b, edit.FoldPhis)
	if b.HasPhis() {
		edit.MergeDuplicatePhis(b)
	}
	if cutUndefinedEdge(b) || edit.MergeIntoPred(b) || s.sink && s.sinkCommonCode(b) || s.speculate && s.phisToSelects(b) {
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

func (s *simplifier) jump(jump *ir.Instr) {
	b, first := jump.Block(), jump.Block().FirstNonPhi()
	if first == jump {
		// Preheaders and latches keep loops apart, which loop passes would otherwise have to do again.
		shapesLoop := b.HasMoreUsesThan(1) && (s.headers[b] || s.headers[jump.Succ(0)])
		if !shapesLoop {
			edit.BypassEmptyBlock(b)
		}
	} else if first.Next() == jump && !addCaseForCompare(first) {
		mergeLandingPad(first)
	}
}

func (s *simplifier) branch(branch *ir.Instr) bool {
	b := branch.Block()
	if s.equalityTest(branch) || compareChainToSwitch(branch) || decideFromPredecessor(branch) || s.mergeIntoPredBranches(branch) {
		return true
	}
	then, otherwise := branch.Succ(0), branch.Succ(1)
	switch {
	case then.HasOneUse() && otherwise.HasOneUse():
		if s.hoistCommonCode(branch) {
			return true
		}
	case s.speculate && then.HasOneUse() && then.Last().IsJump() && then.Succ(0) == otherwise:
		if speculateArm(branch, 0) {
			return true
		}
	case s.speculate && otherwise.HasOneUse() && otherwise.Last().IsJump() && otherwise.Succ(0) == then:
		if speculateArm(branch, 1) {
			return true
		}
	}
	if threadKnownCondition(branch) {
		return true
	}
	for pred := range b.Preds {
		if pred != b && pred.Last().IsCondBr() && mergeBareBranch(pred.Last(), branch) {
			return true
		}
	}
	return mergeMirroredBranches(branch)
}

func (s *simplifier) switchOn(sw *ir.Instr) bool {
	return branchOnSelect(sw) || s.equalityTest(sw) || branchOnThreeWayCompare(sw) ||
		s.rangeToCompare && rangeToCompare(sw) ||
		dropImpossibleCases(sw) || switchToSelect(sw) ||
		s.forwardSwitchCond && forwardCondition(sw) ||
		(s.switchToArithmetic || s.switchToTable) && s.switchToLookup(sw) ||
		s.densify(sw) || s.hoistCommonCode(sw) || mergeEqualArms(sw)
}

func query(at *ir.Instr) facts.Query { return facts.At(at).WithTree(nil) }

// simplified returns an existing value that equals in, or nil.
func simplified(in *ir.Instr) ir.Value {
	if v := simplify.With(query(in)).Instr(in); v != ir.Value(in) {
		return v
	}
	return nil
}

// phisAgree reports whether b's phis take the same values from two predecessors.
func phisAgree(b, one, other *ir.Block) bool {
	for phi := range b.Phis {
		if phi.IncomingFor(one) != phi.IncomingFor(other) {
			return false
		}
	}
	return true
}

// sharedSuccsAgree reports whether phis cannot tell two blocks apart wherever both can go.
func sharedSuccsAgree(one, other *ir.Block) bool {
	for succ := range other.Succs {
		if succ.HasPhis() && succ.First().IncomingIndex(one) >= 0 && !phisAgree(succ, one, other) {
			return false
		}
	}
	return one != other
}

// retarget replaces b's terminator by one that is already before it, and gives each phi the right number of entries
// for b. A block that b did not reach before takes the values that it has for like.
func retarget(old *ir.Instr, like *ir.Block) {
	b, fresh := old.Block(), old.Prev()
	surplus := map[*ir.Block]int{}
	for i := range old.NumSuccs() {
		surplus[old.Succ(i)]++
	}
	for i := range fresh.NumSuccs() {
		succ := fresh.Succ(i)
		if surplus[succ]--; surplus[succ] < 0 && succ.HasPhis() {
			if succ.First().IncomingIndex(b) >= 0 {
				succ.CopyPhiEdge(b, b)
			} else {
				succ.CopyPhiEdge(b, like)
			}
		}
	}
	for i := range old.NumSuccs() {
		if succ := old.Succ(i); surplus[succ] > 0 {
			surplus[succ]--
			edit.RemoveEdge(b, succ, edit.KeepPhis)
		}
	}
	fresh.CopyMetadata(old, ir.MDLoop, ir.MDAnnotation)
	edit.EraseWithOperands(old)
}
