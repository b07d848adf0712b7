package dom

import (
	"github.com/lithe/lithe/ir"
)

var _ ir.ShapeObserver = (*Tree)(nil)

// Restamp implements [ir.ShapeObserver].
func (t *Tree) Restamp(stamp ir.Stamp) { t.stamp = stamp }

func (t *Tree) grow(nodes int) {
	t.tour.grow(nodes)
	t.blocks = append(t.blocks, make([]*ir.Block, len(t.tour.parent)-len(t.blocks))...)
}

func (t *Tree) add(b *ir.Block) int32 {
	t.grow(b.ID() + 1)
	t.blocks[b.ID()] = b
	return id(b)
}

// BlockSplit implements [ir.ShapeObserver].
func (t *Tree) BlockSplit(head, tail *ir.Block) {
	upper, lower, tour := id(head), t.add(tail), &t.tour
	if !tour.has(upper) {
		return
	}
	tour.children(upper, func(child int32) { tour.parent[child] = lower })
	tour.parent[lower] = upper
	tour.insert(enter(lower), tour.moments[enter(upper)].next)
	tour.insert(leave(lower), leave(upper))
}

// BlocksMerged implements [ir.ShapeObserver].
func (t *Tree) BlocksMerged(head, tail *ir.Block) {
	upper, lower, tour := id(head), id(tail), &t.tour
	if tour.has(lower) {
		tour.children(lower, func(child int32) { tour.parent[child] = upper })
		tour.remove(enter(lower))
		tour.remove(leave(lower))
	}
	tour.parent[lower], t.blocks[lower] = none, nil
}

// EdgesJoined implements [ir.ShapeObserver].
func (t *Tree) EdgesJoined(joint *ir.Block) bool {
	node, target, tour := t.add(joint), joint.Succ(0), &t.tour
	for pred := range joint.Preds {
		if above := tour.parent[node]; tour.has(id(pred)) && above == none {
			tour.parent[node] = id(pred)
		} else if tour.has(id(pred)) {
			tour.parent[node] = tour.commonAncestor(above, id(pred))
		}
	}
	above := tour.parent[node]
	if above == none {
		return true
	}
	for pred := range target.Preds {
		if pred != joint && !t.Dominates(target, pred) {
			t.reordered = t.reordered || tour.moments[enter(above)].next != leave(above)
			tour.insert(enter(node), leave(above))
			tour.insert(leave(node), leave(above))
			return true
		}
	}
	tour.parent[id(target)] = node
	tour.insert(enter(node), enter(id(target)))
	tour.insert(leave(node), tour.moments[leave(id(target))].next)
	return true
}

// EdgesSwapped implements [ir.ShapeObserver].
func (t *Tree) EdgesSwapped() bool {
	t.reordered = true
	return true
}
