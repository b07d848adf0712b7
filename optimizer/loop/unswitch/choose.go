package unswitch

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/target"
)

// candidate is a branch, switch or select whose outcome can be decided before the loop.
type candidate struct {
	test
	user *ir.Instr
	// reloaded computes a condition that reads memory, and that keeps the value decides once it has it.
	// Operands come first.
	reloaded []*ir.Instr
}

// duplicateBest unswitches the candidate that adds least code, if that is less than mostGrowth.
func duplicateBest(l *loops.Loop, mostGrowth int) bool {
	f := l.Func()
	// Where lanes can diverge, a wave might run both copies, one after the other.
	if target.Of(f).HasDivergence(f) {
		return false
	}
	if f.OptimizesForSize() || l.Enabled("llvm.loop.unswitch.nontrivial.disable") {
		return false
	}
	candidates := findCandidates(l)
	if len(candidates) == 0 || !canCopy(l) {
		return false
	}
	var best *candidate
	least, sizes, weight := mostGrowth, dominatedSizes(l), crowding(l, candidates, mostGrowth)
	for i, c := range candidates {
		growth := c.growth(l, sizes)
		if c.ways(l) > 1 {
			growth = max(growth, 1) * weight
		}
		if growth < least {
			best, least = &candidates[i], growth
		}
	}
	if best != nil {
		best.duplicate(l)
	}
	return best != nil
}

// dominatedSizes returns, for each block of a loop, the size of the loop's code that it dominates.
func dominatedSizes(l *loops.Loop) map[*ir.Block]int {
	tree, sizes := dom.Of(l.Func()), make(map[*ir.Block]int, len(l.Blocks()))
	for _, b := range slices.Backward(l.Blocks()) {
		if sizes[b] += body.Size(b); b != l.Header() {
			sizes[tree.Idom(b)] += sizes[b]
		}
	}
	return sizes
}

func findCandidates(l *loops.Loop) []candidate {
	var found []candidate
	info := loops.Of(l.Func())
	for in := range l.Instrs {
		b := in.Block()
		switch {
		case in.Is(ir.OpSelect) && in.Type().IsTokenLike():
			continue // As a branch it would need a phi.
		case in.Is(ir.OpSelect) && in.Cond().Type().IsBool() && !in.Type().IsBool():
		case (in.IsCondBr() || in.Is(ir.OpSwitch)) && b.UniqueSucc() == nil:
		default:
			continue
		}
		if info.For(b) != l {
			continue
		}
		// A select is unswitched as a branch. If one copy kept that, it might branch on poison.
		if t := invariantTest(l, condition(in)); t.whole || t.parts != nil && in.IsCondBr() {
			found = append(found, candidate{test: t, user: in})
		}
	}
	if !slices.ContainsFunc(found, func(c candidate) bool { return c.user == l.Header().Last() }) {
		if c, ok := reloadedCandidate(l); ok {
			found = append(found, c)
		}
	}
	return found
}

// canCopy reports whether a loop and its exits may exist twice.
func canCopy(l *loops.Loop) bool {
	tree, passed := dom.Of(l.Func()), map[*ir.Block]bool{}
	for _, b := range l.Blocks() {
		passed[b] = true
		for succ := range b.Succs {
			irreducible := passed[succ] && !tree.Dominates(succ, b)
			leavesToFunclet := !l.Contains(succ) && succ.IsPad() && !succ.FirstNonPhi().Is(ir.OpLandingPad)
			if irreducible || leavesToFunclet || b.AddressTaken() {
				return false
			}
		}
	}
	return !body.Has(l.Blocks(), func(in *ir.Instr) bool { return !edit.CanDuplicate(in) })
}

// ownsSubtree reports whether everything that to dominates is reached only by the edges from b.
func ownsSubtree(tree *dom.Tree, b, to *ir.Block) bool {
	for pred := range to.Preds {
		if pred != b && !tree.Dominates(to, pred) {
			return false
		}
	}
	return true
}

// growth is the size of the code that will exist more than once.
func (c candidate) growth(l *loops.Loop, dominated map[*ir.Block]int) int {
	size := dominated[l.Header()]
	if c.user.Is(ir.OpSelect) {
		return size
	}
	tree, b := dom.Of(l.Func()), c.user.Block()
	targets := b.SuccList()
	for _, to := range targets {
		// Unless the whole condition is invariant, the original loop keeps both targets.
		if (c.whole || to != c.decidedTarget()) && ownsSubtree(tree, b, to) {
			size -= dominated[to]
		}
	}
	return size * (len(targets) - 1)
}

func (c candidate) decidedTarget() *ir.Block {
	return c.user.TargetFor(ir.Bool(c.user.Cond().Type(), c.decides).(*ir.ConstInt))
}

// ways counts the loops that unswitching leaves. A copy that is sure to leave in its first iteration is none.
func (c candidate) ways(l *loops.Loop) int {
	if c.user.Is(ir.OpSelect) {
		return 2
	}
	b := c.user.Block()
	if !dom.Of(l.Func()).Dominates(b, l.Latch()) {
		return b.NumSuccs()
	}
	ways := 0
	for succ := range b.Succs {
		if l.Contains(succ) {
			ways++
		}
	}
	return ways
}

// crowding grows with the loop's siblings, among which are its earlier copies, and with the copies that are still to
// come. Without it, n candidates would give 2^n loops.
func crowding(l *loops.Loop, candidates []candidate, mostGrowth int) int {
	const freeDoublings, blocksPerUnit = 8, 8
	weight := max(1, l.NumSiblings()/2)
	if parent := l.Parent(); parent != nil {
		if weight = l.NumSiblings(); weight < mostGrowth { // Beyond that it makes no difference.
			weight *= max(1, len(parent.Blocks())/blocksPerUnit)
		}
	}
	doublings := -freeDoublings
	for _, c := range candidates {
		doublings += max(0, bits.Len(uint(c.ways(l)))-1)
	}
	return weight << min(max(0, doublings), freeDoublings)
}
