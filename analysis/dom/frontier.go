package dom

import "github.com/lithe/lithe/ir"

// Frontiers holds each block's dominance frontier: the joins that it reaches without strictly dominating them.
type Frontiers struct {
	stamp  ir.Stamp
	of     [][]*ir.Block
	marked []bool
}

// FrontiersOf returns the dominance frontiers of f's blocks.
func FrontiersOf(f *ir.Function) *Frontiers {
	return ir.CachedCFG(f, func(g *ir.CFG) *Frontiers { return buildFrontiers(g, &Of(f).tour, g.Preds) })
}

type postFrontiers struct{ *Frontiers }

// ControlDependence returns the post-dominance frontiers: for each block, those whose branches decide whether it runs.
func ControlDependence(f *ir.Function) *Frontiers {
	return ir.CachedCFG(f, func(g *ir.CFG) postFrontiers {
		return postFrontiers{buildFrontiers(g, &PostOf(f).tour, g.Succs)}
	}).Frontiers
}

func buildFrontiers(g *ir.CFG, tree *tour, into func(int32) []int32) *Frontiers {
	result := &Frontiers{stamp: g.Stamp(), of: make([][]*ir.Block, g.Len()), marked: make([]bool, g.Len())}
	for _, join := range g.TextOrder() {
		b := g.Block(join)
		for _, node := range into(join) {
			for ; tree.has(node) && node != tree.parent[join]; node = tree.parent[node] {
				if list := result.of[node]; len(list) > 0 && list[len(list)-1] == b {
					break
				}
				result.of[node] = append(result.of[node], b)
			}
		}
	}
	return result
}

// Of returns b's frontier in text order. The caller must not change it.
func (d *Frontiers) Of(b *ir.Block) []*ir.Block {
	d.stamp.Check("dominance frontier")
	return d.of[b.ID()]
}

// Iterated returns the blocks in which definitions in the given blocks meet, and so need a phi.
// If wanted is not nil, the search passes only through blocks that it accepts.
func (d *Frontiers) Iterated(defs []*ir.Block, wanted func(*ir.Block) bool) []*ir.Block {
	var joins []*ir.Block
	spread := func(from *ir.Block) {
		for _, join := range d.Of(from) {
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
