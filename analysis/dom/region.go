package dom

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/internal/dominators"
	"github.com/lithe/lithe/ir"
)

// RegionReshaped implements [ir.ShapeObserver].
//
// Below the region hang subtrees of blocks outside it. Each is entered only through its root and has kept its edges,
// so only the root can have another dominator. The new dominators are those of a small graph: the region, and one
// node for each subtree. The largest subtree keeps its place in the tour, and all else is linked around it.
func (t *Tree) RegionReshaped(r *ir.Region) bool {
	tour, entry := &t.tour, id(r.Blocks[r.Entry()])
	t.grow(r.Blocks[0].Func().NumBlockIDs())
	roots := t.subtreesBelow(r)
	g := t.contract(r, roots)
	for _, b := range r.Former[:len(r.Former)-1] {
		tour.remove(enter(id(b)))
		tour.remove(leave(id(b)))
		tour.parent[id(b)] = none
	}
	nodes := make([]int32, 0, g.Len())
	for _, b := range r.Blocks {
		nodes = append(nodes, t.add(b))
	}
	nodes = append(nodes, roots...)

	fixed, before := tour.largest(roots), leave(entry)
	if fixed != none {
		before = enter(fixed)
	}
	start, lifted := before, make([][]int32, len(roots))
	for i, root := range roots {
		if root != fixed {
			lifted[i] = tour.lift(root)
		}
	}
	idom, preorder := dominators.Compute(g)
	children := make([][]int32, g.Len())
	for _, node := range preorder[1:] {
		children[idom[node]] = append(children[idom[node]], node)
	}
	var linkBelow func(parent int32)
	linkBelow = func(parent int32) {
		for _, child := range children[parent] {
			node := nodes[child]
			switch tour.parent[node] = nodes[parent]; {
			case node == fixed:
				before = leave(entry)
			case int(child) >= r.Len():
				for _, m := range lifted[int(child)-r.Len()] {
					tour.link(m, before)
				}
			default:
				tour.link(enter(node), before)
				linkBelow(child)
				tour.link(leave(node), before)
			}
		}
	}
	linkBelow(r.Entry())
	tour.labelUpTo(start)
	tour.labelUpTo(leave(entry))
	t.reordered = true
	return true
}

// subtreesBelow returns, in the order of the tour, the blocks outside a region whose immediate dominator was in it.
func (t *Tree) subtreesBelow(r *ir.Region) (roots []int32) {
	inside := make(map[int32]bool, len(r.Former))
	for _, b := range r.Former {
		inside[id(b)] = true
	}
	for m, end := enter(id(r.Blocks[r.Entry()])), leave(id(r.Blocks[r.Entry()])); m != end; m = t.tour.moments[m].next {
		if node := m / 2; !inside[node] {
			roots, m = append(roots, node), leave(node)
		}
	}
	return roots
}

// contracted is a region, followed by one node for each subtree below it.
type contracted struct {
	entry        int32
	succs, preds [][]int32
}

func (g *contracted) Len() int                 { return len(g.succs) }
func (g *contracted) Entry() int32             { return g.entry }
func (g *contracted) Succs(node int32) []int32 { return g.succs[node] }
func (g *contracted) Preds(node int32) []int32 { return g.preds[node] }

func (t *Tree) contract(r *ir.Region, roots []int32) *contracted {
	size, tour := r.Len()+len(roots), &t.tour
	g := &contracted{entry: r.Entry(), succs: make([][]int32, size), preds: make([][]int32, size)}
	for node := range int32(r.Len()) {
		g.succs[node], g.preds[node] = slices.Clip(r.Succs(node)), r.Preds(node)
	}
	byEnd := func(root int32, label int64) int { return cmp.Compare(tour.moments[leave(root)].label, label) }
	for i, root := range roots {
		to := int32(r.Len() + i)
		for pred := range t.blocks[root].Preds {
			from, inRegion := r.Node(pred)
			if !inRegion {
				if !tour.has(id(pred)) {
					continue
				}
				holder, _ := slices.BinarySearchFunc(roots, tour.moments[enter(id(pred))].label, byEnd)
				from = int32(r.Len() + holder)
			}
			if from != to {
				g.succs[from], g.preds[to] = append(g.succs[from], to), append(g.preds[to], from)
			}
		}
	}
	return g
}

// largest returns the one of some nodes that has the most descendants, or none. It walks all the subtrees in step, so
// its time depends only on the others.
func (t *tour) largest(nodes []int32) int32 {
	type walker struct{ root, at int32 }
	walkers := make([]walker, len(nodes))
	for i, node := range nodes {
		walkers[i] = walker{node, enter(node)}
	}
	for i := 0; len(walkers) > 1; i = (i + 1) % len(walkers) {
		w := &walkers[i]
		if w.at = t.moments[w.at].next; w.at == leave(w.root) {
			*w, walkers = walkers[len(walkers)-1], walkers[:len(walkers)-1]
		}
	}
	if len(walkers) == 0 {
		return none
	}
	return walkers[0].root
}

// lift takes a subtree out of the tour, and returns its moments in order.
func (t *tour) lift(root int32) (moments []int32) {
	for m, end := enter(root), t.moments[leave(root)].next; m != end; m = t.moments[m].next {
		moments = append(moments, m)
	}
	for _, m := range moments {
		t.remove(m)
	}
	return moments
}
