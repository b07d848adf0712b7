package coro

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/internal/dominators"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// resumedCode is the control-flow graph of the code that may run in a part. It is entered, from a root of its own, at
// the entries of all suspensions, and it follows none of the edges to those. So a path in it is one run of one part.
//
// Its dominators say which values need the frame. If a definition dominates a use here, then the use's run of the
// part has computed the value itself. If not, the value may come from an earlier run.
type resumedCode struct {
	// exceptions holds the successors of the blocks whose terminator a part does not obey.
	exceptions map[*ir.Block][]*ir.Block
	isEntry    map[*ir.Block]bool
	// omitted holds the instructions that no part needs.
	omitted map[*ir.Instr]bool
	// These are indexed by block ID.
	holds []bool
	// suspends marks the blocks from which the function, as it is written, can reach a suspension.
	suspends []bool
	// frameless marks the blocks that may run after the frame is freed.
	frameless []bool
	// place numbers the blocks in the order of the text.
	place []int
	// A block dominates those whose enter lies between its own enter and exit.
	enter, exit []int32
}

func resumedCodeOf(c *coroutine) *resumedCode {
	r := &resumedCode{exceptions: map[*ir.Block][]*ir.Block{}, isEntry: map[*ir.Block]bool{}}
	var entries, forks []*ir.Block
	tree := dom.Of(c.f)
	for _, s := range c.suspensions {
		if !tree.Dominates(c.begin.Block(), s.fork) {
			refuse(c.Run, c.begin, "a suspension can be reached without llvm.coro.begin")
		}
		r.exceptions[s.fork] = []*ir.Block{s.leave}
		entries, forks = append(entries, s.entries...), append(forks, s.fork)
	}
	for _, b := range entries {
		r.isEntry[b] = true
	}
	for _, b := range c.stops {
		r.exceptions[b] = nil
	}
	for b := range c.f.Blocks {
		if term := b.Last(); term.Is(ir.OpRet) && c.id.Intrinsic() != intrinsic.CoroIDRetcon {
			r.exceptions[b] = nil // The parts return something else.
		} else if term.IsCondBr() && asksForRamp(term) {
			r.exceptions[b] = []*ir.Block{term.Succ(1)}
		}
	}
	r.holds = reachableIn(c.f, entries, r.succs)
	r.suspends = reachableIn(c.f, forks, (*ir.Block).PredList)
	r.frameless = reachableIn(c.f, r.frameEnds(c), r.succs)
	if r.holds[c.begin.Block().ID()] {
		refuse(c.Run, c.begin, "llvm.coro.begin can run again after a suspension")
	}
	r.number(c.f, entries)
	return r
}

func asksForRamp(branch *ir.Instr) bool {
	cond, ok := branch.Cond().(*ir.Instr)
	return ok && cond.Intrinsic() == intrinsic.CoroIsInRamp && cond.Block() == branch.Block()
}

// frameEnds returns the blocks with which the access to the frame ends.
func (r *resumedCode) frameEnds(c *coroutine) (blocks []*ir.Block) {
	for _, call := range c.calls(intrinsic.CoroFree) {
		blocks = append(blocks, call.Block())
	}
	for _, call := range c.calls(intrinsic.CoroEnd) {
		blocks = append(blocks, r.succs(call.Block())...)
	}
	return slices.DeleteFunc(blocks, func(b *ir.Block) bool { return r.suspends[b.ID()] })
}

func (r *resumedCode) succs(b *ir.Block) []*ir.Block {
	if succs, special := r.exceptions[b]; special {
		return succs
	}
	return b.SuccList()
}

// follows reports whether a part that runs from takes its edge to another block.
func (r *resumedCode) follows(from, to *ir.Block) bool {
	succs, special := r.exceptions[from]
	return !special || slices.Contains(succs, to)
}

// computes reports whether every run of a part that reaches b has passed the definition of v, or will in b itself.
func (r *resumedCode) computes(v ir.Value, b *ir.Block) bool {
	def, ok := v.(*ir.Instr)
	if !ok || !r.holds[def.Block().ID()] {
		return false
	}
	home := def.Block().ID()
	return r.enter[home] <= r.enter[b.ID()] && r.enter[b.ID()] < r.exit[home]
}

// number lays the dominator tree out in preorder.
func (r *resumedCode) number(f *ir.Function, entries []*ir.Block) {
	root := int32(f.NumBlockIDs())
	g := &graph{succs: make([][]int32, root+1), preds: make([][]int32, root+1)}
	g.connect(root, entries)
	r.place = make([]int, root)
	for i, b := range slices.Collect(f.Blocks) {
		if r.place[b.ID()] = i; r.holds[b.ID()] {
			g.connect(int32(b.ID()), r.succs(b))
		}
	}
	idom, order := dominators.Compute(g)
	size, next := make([]int32, root+1), make([]int32, root+1)
	for _, node := range slices.Backward(order[1:]) {
		size[node]++
		size[idom[node]] += size[node]
	}
	r.enter, r.exit = make([]int32, root), make([]int32, root)
	for _, node := range order[1:] {
		r.enter[node] = next[idom[node]]
		r.exit[node] = r.enter[node] + size[node]
		next[node], next[idom[node]] = r.enter[node]+1, r.exit[node]
	}
}

// graph is a [dominators.Graph] whose last node is its root.
type graph struct{ succs, preds [][]int32 }

func (g *graph) connect(from int32, targets []*ir.Block) {
	for _, b := range targets {
		g.succs[from], g.preds[b.ID()] = append(g.succs[from], int32(b.ID())), append(g.preds[b.ID()], from)
	}
}

func (g *graph) Len() int                 { return len(g.succs) }
func (g *graph) Entry() int32             { return int32(len(g.succs) - 1) }
func (g *graph) Succs(node int32) []int32 { return g.succs[node] }
func (g *graph) Preds(node int32) []int32 { return g.preds[node] }

// reachableIn marks, by block ID, what walk finds.
func reachableIn(f *ir.Function, from []*ir.Block, next func(*ir.Block) []*ir.Block) []bool {
	marked := make([]bool, f.NumBlockIDs())
	for _, b := range walk(from, next) {
		marked[b.ID()] = true
	}
	return marked
}

// walk returns some blocks and all that next leads to from them, each once.
func walk(from []*ir.Block, next func(*ir.Block) []*ir.Block) (found []*ir.Block) {
	seen := map[*ir.Block]bool{}
	add := func(blocks []*ir.Block) {
		for _, b := range blocks {
			if !seen[b] {
				seen[b], found = true, append(found, b)
			}
		}
	}
	add(from)
	for i := 0; i < len(found); i++ {
		add(next(found[i]))
	}
	return found
}
