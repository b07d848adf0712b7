package verify

import (
	"slices"

	"github.com/lithe/lithe/internal/dominators"
	"github.com/lithe/lithe/ir"
)

// dominance numbers the dominator tree so that a subtree is a run of numbers. It is computed afresh,
// not taken from the cache of analyses, because that cache is among the things a broken pass may spoil.
type dominance struct {
	spans   []span
	entries map[*ir.Block]*ir.Block // what soleEntry has found
}

type span struct{ first, size int32 }

// newDominance leaves spans nil for a function of one block.
func newDominance(f *ir.Function) dominance {
	if f.NumBlocks() == 1 {
		return dominance{}
	}
	idom, preorder := dominators.Compute(f.CFG())
	spans, next := make([]span, len(idom)), make([]int32, len(idom))
	for _, id := range slices.Backward(preorder) {
		if spans[id].size++; idom[id] != dominators.None {
			spans[idom[id]].size += spans[id].size
		}
	}
	for _, id := range preorder {
		if parent := idom[id]; parent != dominators.None {
			spans[id].first = next[parent]
			next[parent] += spans[id].size
		}
		next[id] = spans[id].first + 1
	}
	return dominance{spans, map[*ir.Block]*ir.Block{}}
}

func (d dominance) reachable(b *ir.Block) bool { return d.spans == nil || d.spans[b.ID()].size > 0 }

func (d dominance) dominates(a, b *ir.Block) bool {
	if d.spans == nil || !d.reachable(b) {
		return true
	}
	outer, at := d.spans[a.ID()], d.spans[b.ID()].first
	return outer.first <= at && at < outer.first+outer.size
}

// soleEntry returns the source of the one edge that every path to b takes, or nil if there is no such edge.
// Any other edge into b then comes from a block that b dominates.
func (d dominance) soleEntry(b *ir.Block) *ir.Block {
	if pred := b.SinglePred(); pred != nil || d.spans == nil {
		return pred
	}
	entry, known := d.entries[b]
	if known {
		return entry
	}
	entering := 0
	for pred := range b.Preds {
		if !d.dominates(b, pred) {
			entry = pred
			entering++
		}
	}
	if entering != 1 {
		entry = nil
	}
	d.entries[b] = entry
	return entry
}
