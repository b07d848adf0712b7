package dom

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/ir"
)

// Frontiers knows each block's dominance frontier: the joins that it reaches without strictly dominating them.
//
// Lists of all frontiers would take quadratic space where loops nest deeply. So, as in Sreedhar and Gao's "A Linear
// Time Algorithm for Placing φ-Nodes", it holds the join edges, those that do not leave their target's immediate
// dominator. A block's frontier is the targets of some of the join edges that leave its subtree. Instead of a walk
// of that subtree, which would take quadratic time over many variables, a range query finds them:
//
//   - With the edges in preorder of their sources, those that leave a subtree are a range.
//   - An edge's key is the preorder number of the source of the previous edge to its target, or for the first such
//     edge, of the target's immediate dominator.
//   - So an edge in b's range has a key below b's number if b does not strictly dominate the target, and no earlier
//     edge in the range has that target.
type Frontiers struct {
	stamp    ir.Stamp
	subtrees []subtree // by node
	targets  []*ir.Block
	keys     minTree
	textRank []int32 // by block ID
	marked   []bool  // by block ID
}

// subtree has a node's preorder number, and the range of the join edges that leave the node and those below it.
type subtree struct{ number, from, to int32 }

// FrontiersOf returns the dominance frontiers of f's blocks.
func FrontiersOf(f *ir.Function) *Frontiers {
	return ir.CachedCFG(f, func(g *ir.CFG) *Frontiers { return buildFrontiers(g, &Of(f).tour, g.Succs) })
}

type postFrontiers struct{ *Frontiers }

// ControlDependence returns the post-dominance frontiers: for each block, those whose branches decide whether it runs.
func ControlDependence(f *ir.Function) *Frontiers {
	return ir.CachedCFG(f, func(g *ir.CFG) postFrontiers {
		return postFrontiers{buildFrontiers(g, &PostOf(f).tour, g.Preds)}
	}).Frontiers
}

func buildFrontiers(g *ir.CFG, tree *tour, outOf func(int32) []int32) *Frontiers {
	d := &Frontiers{
		stamp: g.Stamp(), subtrees: make([]subtree, max(g.Len(), len(tree.parent))),
		targets: make([]*ir.Block, 0, g.Len()), textRank: make([]int32, g.Len()), marked: make([]bool, g.Len()),
	}
	for rank, node := range g.TextOrder() {
		d.textRank[node] = int32(rank)
	}
	keys, lastSource := make([]int32, 0, g.Len()), make([]int32, g.Len())
	var number int32
	for m := enter(tree.root); m != none; m = tree.moments[m].next {
		node := m / 2
		if m == leave(node) {
			d.subtrees[node].to = int32(len(keys))
			continue
		}
		number++
		d.subtrees[node] = subtree{number: number, from: int32(len(keys))}
		if isVirtualExit := int(node) == g.Len(); isVirtualExit {
			continue
		}
		for _, join := range outOf(node) {
			// The immediate dominator of join dominates node too, so it has its number.
			if key := cmp.Or(lastSource[join], d.subtrees[tree.parent[join]].number); key < number {
				keys, d.targets, lastSource[join] = append(keys, key), append(d.targets, g.Block(join)), number
			}
		}
	}
	d.keys = newMinTree(keys)
	return d
}

// Of returns b's frontier in text order, in a new slice.
func (d *Frontiers) Of(b *ir.Block) []*ir.Block {
	defer d.keys.restore()
	frontier := d.take(&d.keys, b, nil)
	d.sortInTextOrder(frontier)
	return frontier
}

// take appends to joins the targets of the edges that lead to b's frontier, and takes those edges out of keys.
func (d *Frontiers) take(keys *minTree, b *ir.Block, joins []*ir.Block) []*ir.Block {
	d.stamp.Check("dominance frontier")
	s := d.subtrees[b.ID()]
	for _, edge := range keys.takeBelow(s.from, s.to, s.number) {
		joins = append(joins, d.targets[edge])
	}
	return joins
}

func (d *Frontiers) sortInTextOrder(blocks []*ir.Block) {
	slices.SortFunc(blocks, func(a, b *ir.Block) int { return cmp.Compare(d.textRank[a.ID()], d.textRank[b.ID()]) })
}

// Union returns a function for gathering the frontiers of many blocks in nearly linear time. It returns b's frontier,
// in no order and valid until the next call, but may leave out the blocks that it has returned before.
func (d *Frontiers) Union() func(b *ir.Block) []*ir.Block {
	keys := d.keys.clone()
	var joins []*ir.Block
	return func(b *ir.Block) []*ir.Block {
		joins = d.take(&keys, b, joins[:0])
		return joins
	}
}

// Iterated returns the blocks in which definitions in the given blocks meet, and so need a phi.
// If wanted is not nil, the search passes only through blocks that it accepts.
func (d *Frontiers) Iterated(defs []*ir.Block, wanted func(*ir.Block) bool) []*ir.Block {
	defer d.keys.restore()
	var joins, reached []*ir.Block
	spread := func(from *ir.Block) {
		reached = d.take(&d.keys, from, reached[:0])
		d.sortInTextOrder(reached)
		for _, join := range reached {
			if !d.marked[join.ID()] && (wanted == nil || wanted(join)) {
				d.marked[join.ID()], joins = true, append(joins, join)
			}
		}
	}
	for _, def := range defs {
		spread(def)
	}
	for i := 0; i < len(joins); i++ {
		spread(joins[i])
	}
	for _, join := range joins {
		d.marked[join.ID()] = false
	}
	return joins
}
