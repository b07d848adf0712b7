package encode

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// region is a block, or a cycle of blocks that starts with one. A list of regions is a weak topological order
// (Bourdoncle, 1993): an edge goes forwards, unless it goes to the head of a cycle that it is in.
type region struct {
	head    *ir.Block
	isCycle bool
	body    []region // the rest of a cycle
}

// maxLoopDepth bounds the work of ordering, which is quadratic in it.
const maxLoopDepth = 16

// regions orders blocks that are given in reverse postorder, and ignores edges to any others.
func regions(blocks []*ir.Block, depth int) (order []region) {
	if depth > maxLoopDepth {
		unsupported("a nest of over %d loops", maxLoopDepth)
	}
	rank := make(map[*ir.Block]int, len(blocks))
	for i, b := range blocks {
		rank[b] = i
	}
	// Kosaraju's algorithm: in this order, the remaining blocks that reach one are those on a cycle with it.
	taken := make([]bool, len(blocks))
	for i, head := range blocks {
		if taken[i] {
			continue
		}
		taken[i] = true
		component, isCycle := []*ir.Block{head}, false
		for n := 0; n < len(component); n++ {
			for pred := range component[n].Preds {
				isCycle = isCycle || pred == head
				if at, isGiven := rank[pred]; isGiven && !taken[at] {
					taken[at], component = true, append(component, pred)
				}
			}
		}
		slices.SortFunc(component, func(a, b *ir.Block) int { return rank[a] - rank[b] })
		r := region{head: head, isCycle: isCycle}
		if len(component) > 1 {
			r.body = regions(reversePostorder(component), depth+1)
		}
		order = append(order, r)
	}
	return order
}

// reversePostorder orders the blocks of a cycle after its head, which comes first and is left out.
func reversePostorder(cycle []*ir.Block) (order []*ir.Block) {
	unvisited := map[*ir.Block]bool{}
	for _, b := range cycle[1:] {
		unvisited[b] = true
	}
	var visit func(b *ir.Block)
	visit = func(b *ir.Block) {
		for succ := range b.Succs {
			if unvisited[succ] {
				delete(unvisited, succ)
				visit(succ)
				order = append(order, succ)
			}
		}
	}
	visit(cycle[0])
	slices.Reverse(order)
	return order
}
