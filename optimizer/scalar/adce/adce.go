// Package adce is aggressive dead code elimination (Cytron, Ferrante, Rosen, Wegman and Zadeck, "Efficiently Computing
// Static Single Assignment Form and the Control Dependence Graph"). It takes every instruction and branch for dead
// until an effect is found to depend on it, by data or by control. So unlike dce, it removes unused cycles of phis,
// and branches that decide nothing:
//
//	if (c) x = a + 1; else x = b;   =>   return 0
//	return 0
//
// It keeps every loop, since one that never ends is an effect. With <remove-loops> the user vouches that each loop
// which has an exit takes it.
package adce

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the adce pass.
func New(p *pass.Params) pass.Function {
	removesLoops := p.Switch("remove-loops", "adce-remove-loops", false,
		"Assume that each loop with an exit ends, and remove it if it has no effect")
	return func(f *ir.Function, _ *pass.Run) { run(f, removesLoops) }
}

// liveness grows from the instructions with effects, along data and control dependence.
type liveness struct {
	instrs []bool // by value ID
	blocks []bool // by block ID: it matters whether the block runs
	// deciders returns the branches on which a block is control dependent, perhaps less those that it has returned.
	deciders func(*ir.Block) []*ir.Block
	work     []*ir.Instr
}

func run(f *ir.Function, removesLoops bool) {
	live := liveness{
		instrs:   make([]bool, f.NumValueIDs()),
		blocks:   make([]bool, f.NumBlockIDs()),
		deciders: dom.ControlDependence(f).Union(),
	}
	for in := range f.Instrs {
		if hasEffect(in) {
			live.mark(in)
		}
	}
	if !removesLoops {
		live.keepBackEdges(f)
	}
	live.keepDeadEnds(f)
	live.propagate()
	live.sweep(f)
}

// sweep removes what is not live. A jump stays, since its block needs a terminator.
func (l *liveness) sweep(f *ir.Function) {
	var dead, branches []*ir.Instr
	for in := range f.Instrs {
		switch {
		case l.instrs[in.ID()] || in.IsJump():
		case in.IsTerminator():
			branches = append(branches, in)
		default:
			dead = append(dead, in)
		}
	}
	shortCut(f, branches)
	for _, in := range slices.Backward(dead) { // Users first, so that a record can move along a chain of operands.
		edit.SalvageDebugInfo(in)
	}
	for _, in := range dead { // Only other dead instructions use these.
		if !in.Erased() { // A phi may have been folded when its block lost an edge.
			in.ReplaceAndErase(ir.Poison(in.Type()))
		}
	}
}

// hasEffect reports whether in is live whatever uses it. Of the terminators, only br and switch do nothing but choose
// a successor. A pad must stay for the unwind edges that lead to it.
func hasEffect(in *ir.Instr) bool {
	if in.IsTerminator() {
		return !in.Is(ir.OpBr) && !in.Is(ir.OpSwitch)
	}
	return in.IsPad() || in.MayHaveSideEffects()
}

func (l *liveness) mark(in *ir.Instr) {
	if !l.instrs[in.ID()] {
		l.instrs[in.ID()] = true
		l.work = append(l.work, in)
	}
}

// markBlock notes that it matters whether b runs, and so which way each branch goes that decides it.
func (l *liveness) markBlock(b *ir.Block) {
	if !l.blocks[b.ID()] {
		l.blocks[b.ID()] = true
		for _, decider := range l.deciders(b) {
			l.mark(decider.Last())
		}
	}
}

// keepBackEdges marks the branch of each edge that retreats in a depth-first search. Every cycle has one, even an
// irreducible cycle, and control dependence then keeps the branches that enter and leave it.
func (l *liveness) keepBackEdges(f *ir.Function) {
	g, finished := f.CFG(), make([]bool, f.NumBlockIDs())
	for _, id := range g.Postorder() {
		if slices.ContainsFunc(g.Succs(id), func(succ int32) bool { return !finished[succ] }) {
			l.mark(g.Block(id).Last())
		}
		finished[id] = true
	}
}

// keepDeadEnds marks the branches that are sure to end elsewhere than in a return, as in a loop with no exit.
// Such a loop has no true post-dominators: the tree takes one of its blocks for an exit. So control dependence cannot
// tell which of its branches matter.
func (l *liveness) keepDeadEnds(f *ir.Function) {
	post := dom.PostOf(f)
	doomed := slices.DeleteFunc(slices.Clone(post.Roots()), func(b *ir.Block) bool { return b.Last().Is(ir.OpRet) })
	for i := 0; i < len(doomed); i++ {
		l.mark(doomed[i].Last())
		doomed = append(doomed, post.Children(doomed[i])...)
	}
}

func (l *liveness) propagate() {
	for len(l.work) > 0 {
		in := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		l.markBlock(in.Block())
		for _, v := range in.Operands {
			if def := match.Instr(v); def != nil {
				l.mark(def)
			}
		}
		// A phi's value depends on the edge by which its block is reached.
		for _, pred := range in.IncomingBlocks() {
			l.markBlock(pred)
			if pred.NumSuccs() > 1 {
				l.mark(pred.Last())
			}
		}
	}
}

// shortCut replaces each dead branch by a jump. Whichever way it goes, the same live code runs next. The jump takes
// the edge that brings it nearer to an exit, so that no new cycle arises.
func shortCut(f *ir.Function, branches []*ir.Instr) {
	if len(branches) == 0 {
		return
	}
	rank := exitRanks(f)
	for _, branch := range branches {
		b := branch.Block()
		nearest := slices.MaxFunc(b.SuccList(), func(x, y *ir.Block) int { return rank[x.ID()] - rank[y.ID()] })
		if reachesNoExit := rank[nearest.ID()] == 0; reachesNoExit {
			nearest = b.Succ(0)
		}
		// JumpTo would erase the condition and its operands. That is left to the sweep, which knows what is live.
		branch.SetOperand(0, ir.Poison(branch.Cond().Type()))
		edit.JumpTo(b, nearest, edit.FoldPhis)
	}
}

// exitRanks numbers the blocks from 1 in postorder of a search backwards from the exits. A block that is no exit
// has a successor of higher rank, by which the search found it. One that reaches no exit has rank 0.
func exitRanks(f *ir.Function) []int {
	const inProgress = -1
	g, rank, next := f.CFG(), make([]int, f.NumBlockIDs()), 1
	var visit func(id int32)
	visit = func(id int32) {
		rank[id] = inProgress
		for _, pred := range g.Preds(id) {
			if rank[pred] == 0 {
				visit(pred)
			}
		}
		rank[id] = next
		next++
	}
	for _, id := range g.TextOrder() {
		if len(g.Succs(id)) == 0 {
			visit(id)
		}
	}
	return rank
}
