// Package jumpthreading sends a predecessor that already knows where a block's branch will go straight there,
// through its own copy of the block. It never threads into or through a loop header, which would make loops irreducible.
package jumpthreading

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lazyvalue"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// New returns the jump-threading pass.
func New(*pass.Params) pass.Function { return run }

type threader struct {
	fn      *ir.Function
	values  *lazyvalue.Analysis
	aliases *alias.Analysis
	query   facts.Query // without a dominator tree, which each edit would make stale
	headers map[*ir.Block]bool
	maxSize int // of a block that is copied
	// fuel bounds the copies, and the blocks that are visited to give the users of their values the right definition.
	fuel int
}

func run(f *ir.Function, r *pass.Run) {
	// Where lanes diverge, copies of a block run one after the other, and control flow must stay structured.
	if target.Of(f).HasDivergence(f) {
		return
	}
	const usualSize, smallSize, leastFuel, fuelPerBlock, maxRounds = 6, 3, 10000, 16, 32
	t := threader{
		fn: f, values: lazyvalue.New(f), aliases: alias.New(f).IgnoreCFG(), query: facts.In(f).WithTree(nil),
		headers: backEdgeTargets(f), maxSize: usualSize, fuel: leastFuel + fuelPerBlock*f.NumBlocks(),
	}
	if f.HasFnAttr(ir.AttrMinSize) {
		t.maxSize = smallSize
	}
	isolated := make([]bool, f.NumBlockIDs())
	for i := range isolated {
		isolated[i] = true
	}
	for _, id := range f.CFG().Postorder() {
		isolated[id] = false
	}
	for range maxRounds {
		edits := f.Edits()
		for b := f.Entry(); b != nil; {
			r.Poll()
			if b.ID() < len(isolated) && isolated[b.ID()] {
				b = b.Next()
			} else {
				b = t.visit(b)
			}
		}
		if f.Edits() == edits {
			break
		}
	}
}

func backEdgeTargets(f *ir.Function) map[*ir.Block]bool {
	g, finished, targets := f.CFG(), make([]bool, f.NumBlockIDs()), map[*ir.Block]bool{}
	for _, id := range g.Postorder() {
		for _, succ := range g.Succs(id) {
			if !finished[succ] {
				targets[g.Block(succ)] = true
			}
		}
		finished[id] = true
	}
	return targets
}

// visit does all it can for a block, and returns the block to go on with.
func (t *threader) visit(b *ir.Block) *ir.Block {
	for b.HasUses() || b.IsEntry() {
		if merged := t.mergeWithPred(b); merged != nil {
			b = merged
		} else if !t.unfoldSelectOfPhi(b) && !t.simplifyBranch(b) {
			break
		}
	}
	next := b.Next()
	switch jump := b.Last(); {
	case b.IsEntry():
	case !b.HasUses():
		edit.EraseOrphan(b)
	case jump.IsJump() && b.FirstNonPhi() == jump && !t.headers[b] && !t.headers[jump.Succ(0)]:
		// Merging entries of phis may choose a value for undef that earlier answers did not.
		choosesUndef := mergesUndef(b) || mergesUndef(jump.Succ(0))
		if edit.BypassEmptyBlock(b) && choosesUndef {
			t.values.Reset()
		}
	}
	return next
}

func mergesUndef(b *ir.Block) bool {
	for phi := range b.Phis {
		for _, v := range phi.Operands {
			if ir.IsUndefOrPoison(v) {
				return true
			}
		}
	}
	return false
}

// mergeWithPred joins b and the only block that leads to it, under b's name and in its place, and returns the result or nil.
func (t *threader) mergeWithPred(b *ir.Block) *ir.Block {
	pred := b.SinglePred()
	if pred == nil || !edit.CanMergeIntoPred(b) {
		return nil
	}
	if !pred.IsEntry() {
		pred.MoveBefore(b)
	}
	name := b.Name()
	b.MergeIntoPred()
	pred.SetName(name)
	if t.headers[b] {
		t.headers[pred] = true
	}
	t.values.ForgetBlock(pred)
	return pred
}

// simplifyBranch makes one change that helps to decide b's terminator, and reports whether it did.
func (t *threader) simplifyBranch(b *ir.Block) bool {
	term := b.Last()
	if !term.IsCondBr() && !term.Is(ir.OpSwitch) && !term.Is(ir.OpIndirectBr) || term.NumSuccs() == 0 {
		return false
	}
	if t.foldConstantBranch(term) {
		return true
	}
	cond := match.Instr(term.Operand(0))
	if cond == nil {
		return t.threadKnownEdges(b)
	}
	tested := cond
	if frozen := match.Instr(thawed(cond)); frozen != nil {
		tested = frozen
	}
	if c, ok := comparedConstant(tested); ok {
		if result, known := t.values.CompareOnEntry(tested.Predicate(), tested.Operand(0), c, term); known && replaceAtEnd(tested, ir.Bool(tested.Type(), result), b) {
			return true
		}
		if t.unfoldComparedSelect(tested, c, b) {
			return true
		}
		tested = match.Instr(tested.Operand(0))
	}
	if term.Is(ir.OpSwitch) && t.unfoldSwitchedSelect(term) || tested.Is(ir.OpLoad) && t.reuseLoad(tested) || t.threadKnownEdges(b) {
		return true
	}
	return term.IsCondBr() && (t.copyBranchOnPhi(b) || t.copyBranchOnXor(b) || t.foldImpliedBranch(term))
}

func comparedConstant(in *ir.Instr) (ir.Constant, bool) {
	if !in.Op().IsCompare() || in.Type().IsVector() {
		return nil, false
	}
	c, ok := in.Operand(1).(ir.Constant)
	return c, ok
}

// thawed returns the operand of a freeze, and any other value as it is.
func thawed(v ir.Value) ir.Value {
	if x, ok := match.Unary(v, ir.OpFreeze); ok {
		return x
	}
	return v
}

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

// replaceAtEnd replaces the uses of v that are sure to come with the end of b, where it equals c. It reports whether there were any.
func replaceAtEnd(v *ir.Instr, c ir.Constant, b *ir.Block) bool {
	edits := b.Func().Edits()
	if v.Block() == b {
		v.ReplaceUsesIf(c, func(use *ir.Use) bool { return use.User().Block() != b })
	}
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
