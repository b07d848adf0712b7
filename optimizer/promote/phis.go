package promote

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// placePhis gives a variable a phi wherever different stores may meet, if a load can see the result.
func (r *renamer) placePhis(v *variable) {
	r.own(v, v.alloca)
	defining, exposed := r.summarize(v)
	frontiers := dom.FrontiersOf(v.alloca.Func())
	var joins []*ir.Block
	if r.markLive(v, exposed) {
		joins = frontiers.Iterated(defining, func(b *ir.Block) bool { return r.liveIn[b.ID()] == v })
	} else {
		joins = r.neededJoins(v, frontiers.Iterated(defining, func(*ir.Block) bool { return true }), defining, exposed)
	}
	r.sortInTextOrder(joins)
	for i, join := range joins {
		phi := join.NewPhi(v.alloca.AllocatedType(), v.alloca.Name()+"."+strconv.Itoa(i))
		r.own(v, phi)
		r.phis = append(r.phis, phi)
		v.describe(phi, join.InsertionPoint())
	}
}

// summarize returns the blocks that store to a variable, and those that load it before any store of their own.
func (r *renamer) summarize(v *variable) (defining, exposed []*ir.Block) {
	for _, store := range v.stores {
		if b := store.Block(); r.defines[b.ID()] != v {
			r.defines[b.ID()], r.firstStores[b.ID()], defining = v, store, append(defining, b)
		} else if store.ComesBefore(r.firstStores[b.ID()]) {
			r.firstStores[b.ID()] = store
		}
	}
	for _, load := range v.loads {
		if id := load.Block().ID(); r.defines[id] != v || load.ComesBefore(r.firstStores[id]) {
			exposed = append(exposed, load.Block())
		}
	}
	return defining, exposed
}

// markLive walks back from the exposed loads to the stores, and marks the blocks on entry to which v is live.
// It gives up on a variable that lives long between few accesses, since many such would take quadratic time.
func (r *renamer) markLive(v *variable, exposed []*ir.Block) (finished bool) {
	const blocksPerAccess = 32
	live := r.work[:0]
	defer func() { r.work = live }()
	mark := func(b *ir.Block) {
		if r.liveIn[b.ID()] != v {
			r.liveIn[b.ID()], live = v, append(live, b)
		}
	}
	for _, b := range exposed {
		mark(b)
	}
	for i := 0; i < len(live); i++ {
		if i > blocksPerAccess*(len(v.loads)+len(v.stores)) {
			return false
		}
		for pred := range live[i].Preds {
			if r.defines[pred.ID()] != v {
				mark(pred)
			}
		}
	}
	return true
}

// neededJoins prunes the places for phis without visiting the blocks between them. In SSA form a point sees the
// nearest definition that dominates it. A phi is needed if a load sees it, or an edge into a needed phi does.
func (r *renamer) neededJoins(v *variable, joins, defining, exposed []*ir.Block) (needed []*ir.Block) {
	hasPhi, isNeeded := map[*ir.Block]bool{}, map[*ir.Block]bool{}
	for _, join := range joins {
		hasPhi[join] = true
	}
	nearest := r.nearestDominator(slices.Concat(joins, defining))
	need := func(join *ir.Block) {
		if !isNeeded[join] {
			isNeeded[join], needed = true, append(needed, join)
		}
	}
	readAtEnd := func(b *ir.Block) {
		if source := nearest(b); source != nil && r.defines[source.ID()] != v { // A store hides its block's phi.
			need(source)
		}
	}
	for _, b := range exposed {
		if hasPhi[b] {
			need(b)
		} else if r.tree.Reachable(b) {
			readAtEnd(r.tree.Idom(b))
		}
	}
	for i := 0; i < len(needed); i++ {
		for pred := range needed[i].Preds {
			readAtEnd(pred)
		}
	}
	return needed
}

// nearestDominator returns a function that finds the nearest of some blocks to dominate a given one, or nil.
func (r *renamer) nearestDominator(blocks []*ir.Block) func(*ir.Block) *ir.Block {
	if r.preorder == nil {
		r.preorder = make([]int, len(r.liveIn))
		for i, b := range r.tree.Preorder() {
			r.preorder[b.ID()] = i
		}
	}
	inPreorder := func(a, b *ir.Block) int { return r.preorder[a.ID()] - r.preorder[b.ID()] }
	blocks = slices.DeleteFunc(blocks, func(b *ir.Block) bool { return !r.tree.Reachable(b) })
	slices.SortFunc(blocks, inPreorder)
	blocks = slices.Compact(blocks)

	// The answer is the last of the blocks before b in preorder, or else one of those that dominate that.
	above := make([]int, len(blocks))
	climb := func(i int, b *ir.Block) int {
		for i >= 0 && !r.tree.Dominates(blocks[i], b) {
			i = above[i]
		}
		return i
	}
	for i, b := range blocks {
		above[i] = climb(i-1, b)
	}
	return func(b *ir.Block) *ir.Block {
		if b == nil || !r.tree.Reachable(b) {
			return nil
		}
		i, found := slices.BinarySearchFunc(blocks, b, inPreorder)
		if !found {
			i = climb(i-1, b)
		}
		if i < 0 {
			return nil
		}
		return blocks[i]
	}
}
