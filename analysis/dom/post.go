package dom

import (
	"slices"

	"github.com/lithe/lithe/internal/dominators"
	"github.com/lithe/lithe/ir"
)

// PostTree is a post-dominator tree. It holds every block. Its root, written nil, is a virtual exit that
// follows each block without successors, and one block of each cycle from which there is no way out.
type PostTree struct {
	stamp  ir.Stamp
	tour   tour
	blocks []*ir.Block
	roots  []*ir.Block
}

// PostOf returns the post-dominator tree of f. A query panics once f's control flow has changed.
func PostOf(f *ir.Function) *PostTree { return ir.CachedCFG(f, buildPost) }

func buildPost(g *ir.CFG) *PostTree {
	r := &reversed{CFG: g, roots: findRoots(g), isRoot: make([]bool, g.Len())}
	t := &PostTree{stamp: g.Stamp(), blocks: append(blocksOf(g), nil)}
	for _, root := range r.roots {
		r.isRoot[root] = true
		t.roots = append(t.roots, g.Block(root))
	}
	t.tour = newTour(dominators.Compute(r))
	return t
}

// reversed is the graph with its edges turned round, entered at the virtual exit. A result lasts until the next call.
type reversed struct {
	*ir.CFG
	roots   []int32
	isRoot  []bool
	scratch []int32
}

func (r *reversed) Len() int     { return r.CFG.Len() + 1 }
func (r *reversed) Entry() int32 { return int32(r.CFG.Len()) }

func (r *reversed) Succs(node int32) []int32 {
	if node == r.Entry() {
		return r.roots
	}
	r.scratch = append(r.scratch[:0], r.CFG.Preds(node)...)
	slices.Reverse(r.scratch) // Oldest edge first, which gives the order of children that LLVM prints.
	return r.scratch
}

func (r *reversed) Preds(node int32) []int32 {
	if !r.isRoot[node] {
		return r.CFG.Succs(node)
	}
	r.scratch = append(append(r.scratch[:0], r.CFG.Succs(node)...), r.Entry())
	return r.scratch
}

// flood marks what edges lead to from start, and returns the newly marked nodes, visiting the last edge first.
func flood(start int32, marked []bool, edges func(int32) []int32) []int32 {
	var order []int32
	for stack := []int32{start}; len(stack) > 0; {
		node := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !marked[node] {
			marked[node], order = true, append(order, node)
			stack = append(stack, edges(node)...)
		}
	}
	return order
}

func unmark(marked []bool, nodes []int32) {
	for _, node := range nodes {
		marked[node] = false
	}
}

// findRoots picks, for blocks that reach no exit, the block that a forward search finds last.
func findRoots(g *ir.CFG) []int32 {
	var roots []int32
	covered, position := make([]bool, g.Len()), make([]int, g.Len())
	for i, node := range g.TextOrder() {
		if position[node] = i; len(g.Succs(node)) == 0 {
			roots = append(roots, node)
			flood(node, covered, g.Preds)
		}
	}
	exits := len(roots)
	inTextOrder := func(node int32) []int32 {
		return slices.SortedFunc(slices.Values(g.Succs(node)), func(a, b int32) int {
			return position[a] - position[b]
		})
	}
	for _, node := range g.TextOrder() {
		if !covered[node] {
			ahead := flood(node, covered, inTextOrder)
			unmark(covered, ahead)
			roots = append(roots, ahead[len(ahead)-1])
			flood(ahead[len(ahead)-1], covered, g.Preds)
		}
	}
	clear(covered)
	for i := exits; i < len(roots); i++ {
		ahead := flood(roots[i], covered, g.Succs)
		if slices.ContainsFunc(roots, func(other int32) bool { return other != roots[i] && covered[other] }) {
			roots[i], roots = roots[len(roots)-1], roots[:len(roots)-1]
			i--
		}
		unmark(covered, ahead)
	}
	return roots
}

func (t *PostTree) node(b *ir.Block) int32 {
	if t.stamp.Check("post-dominator tree"); b == nil {
		return t.tour.root
	}
	return id(b)
}

// Roots returns the blocks that the virtual exit follows. The caller must not change them.
func (t *PostTree) Roots() []*ir.Block {
	t.node(nil)
	return t.roots
}

// Idom returns b's immediate post-dominator, or nil for the virtual exit.
func (t *PostTree) Idom(b *ir.Block) *ir.Block { return t.blocks[t.tour.parent[t.node(b)]] }

// Dominates reports whether every path from b to the virtual exit passes a. A block post-dominates itself.
func (t *PostTree) Dominates(a, b *ir.Block) bool { return t.tour.encloses(t.node(a), t.node(b)) }

// Children returns the blocks that b immediately post-dominates, in a new slice.
func (t *PostTree) Children(b *ir.Block) []*ir.Block {
	var children []*ir.Block
	t.tour.children(t.node(b), func(child int32) { children = append(children, t.blocks[child]) })
	return children
}
