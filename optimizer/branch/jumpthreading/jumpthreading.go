// Package jumpthreading is jump threading: a predecessor that already knows where a block's branch will go is sent
// straight there, through its own copy of the block.
//
//	a: br join                            a: br join.thread
//	b: br join                            b: br join
//	join:                           =>    join.thread: work; br yes
//	  %c = phi [true, a], [%x, b]         join:        work; br %x, yes, no
//	  work; br %c, yes, no
//
// Every path runs the same instructions as before, less one branch, so the copy is legal whenever the block's
// instructions may be duplicated at all. The method is that of Mueller and Whalley, "Avoiding Conditional Branches by
// Code Replication" (PLDI 1995), limited to one or two blocks. It never threads into or through a loop header, which
// would make the loop irreducible.
//
// known.go finds what each predecessor knows, and thread.go makes the copies. branches.go folds the branches that
// need no copy. loads.go and selects.go turn loads and selects into phis, of which more can be known.
package jumpthreading

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lazyvalue"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// New returns the jump-threading pass.
func New(*pass.Params) pass.Function { return run }

// The limits of the pass. Sizes count instructions, as copySize does, and are LLVM's.
const (
	usualCopySize = 6
	smallCopySize = 3 // in a minsize function
	// The fuel of a function keeps the work in proportion to its size.
	leastFuel, fuelPerBlock = 10000, 16
	// maxRounds is far above the two or three rounds over the blocks that real code needs.
	maxRounds = 32
)

// threader is the pass at work on one function.
type threader struct {
	fn      *ir.Function
	values  *lazyvalue.Analysis
	aliases *alias.Analysis
	query   facts.Query        // without a dominator tree, which each edit would make stale
	headers map[*ir.Block]bool // of loops, and the entries of irreducible cycles
	maxSize int                // of a block that is copied
	// fuel bounds the copies, and the blocks that are visited to give the users of their values the right definition.
	fuel int
	seen []ir.Value // by the search for arrivals that is running
}

func run(f *ir.Function, r *pass.Run) {
	// Where lanes diverge, copies of a block run one after the other, and control flow must stay structured.
	if target.Of(f).HasDivergence(f) {
		return
	}
	t := threader{
		fn: f, values: lazyvalue.Snapshot(f), aliases: alias.New(f).IgnoreCFG(), query: facts.In(f).WithTree(nil),
		headers: map[*ir.Block]bool{}, maxSize: usualCopySize, fuel: leastFuel + fuelPerBlock*f.NumBlocks(),
	}
	defer t.values.Release()
	if f.HasFnAttr(ir.AttrMinSize) {
		t.maxSize = smallCopySize
	}
	for _, header := range f.CFG().BackEdgeTargets() {
		t.headers[header] = true
	}
	// Unreachable code may define a value by itself, and threading there would go round without end.
	unreachable := map[*ir.Block]bool{}
	if g := f.CFG(); len(g.Postorder()) < f.NumBlocks() {
		for b := range f.Blocks {
			unreachable[b] = true
		}
		for _, id := range g.Postorder() {
			delete(unreachable, g.Block(id))
		}
	}
	for range maxRounds {
		edits := f.Edits()
		for b := f.Entry(); b != nil; {
			r.Poll()
			if unreachable[b] {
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
		edit.EraseOrphan(b) // All its predecessors have been threaded past it.
	case !jump.IsJump() || b.FirstNonPhi() != jump:
	case t.headers[b] || t.headers[jump.Succ(0)]:
		// An empty block there is the loop's preheader or latch, which loop passes want.
	default:
		// Merging entries of phis may choose a value for undef that earlier answers did not.
		choosesUndef := mergesUndef(b) || takesUndefAround(jump.Succ(0), b)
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

// takesUndefAround reports whether a phi of join takes undef from b, or from one of b's predecessors.
func takesUndefAround(join, b *ir.Block) bool {
	for phi := range join.Phis {
		if ir.IsUndefOrPoison(phi.IncomingFor(b)) {
			return true
		}
		for pred := range b.Preds {
			if direct := phi.IncomingFor(pred); direct != nil && ir.IsUndefOrPoison(direct) {
				return true
			}
		}
	}
	return false
}

// mergeWithPred joins b and the only block that leads to it, under b's name and in its place, and returns the result or
// nil.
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
	chooses := term.IsCondBr() || term.Is(ir.OpSwitch) || term.Is(ir.OpIndirectBr)
	if !chooses || term.NumSuccs() == 0 {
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
		if t.foldKnownComparison(tested, c, term) || t.unfoldComparedSelect(tested, c, b) {
			return true
		}
		tested = match.Instr(tested.Operand(0))
	}
	// These two only make phis, for the next call to thread.
	if term.Is(ir.OpSwitch) && t.unfoldSwitchedSelect(term) {
		return true
	}
	if tested.Is(ir.OpLoad) && t.reuseLoad(tested) {
		return true
	}
	if t.threadKnownEdges(b) {
		return true
	}
	return term.IsCondBr() && (t.copyBranchOnPhi(b) || t.copyBranchOnXor(b) || t.foldImpliedBranch(term))
}

// comparedConstant returns the constant that a scalar comparison has on its right.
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
