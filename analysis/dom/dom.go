// Package dom answers which blocks lie on every path from the entry to a block, or from a block to the exit:
// dominators, post-dominators, dominance frontiers and control dependence.
//
//	entry: br c, A, B;  A: br J;  B: br J        entry dominates all; J post-dominates all; J is the frontier of A and B
//
// Trees come from the Semi-NCA algorithm (Georgiadis, Tarjan and Werneck, "Finding Dominators in Practice", 2006), and
// frontiers from Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001). A tree is kept as an Euler
// tour (tour.go), which answers in constant time and can follow the commonest edits in place (update.go).
package dom

import (
	"slices"

	"github.com/lithe/lithe/internal/dominators"
	"github.com/lithe/lithe/ir"
)

// Tree is a dominator tree. Every block dominates an unreachable one.
type Tree struct {
	stamp  ir.Stamp
	tour   tour
	blocks []*ir.Block
	// reordered means that an update in place has put some children in another order than a fresh tree has.
	reordered bool
}

// Of returns the dominator tree of f. A query panics once f's control flow has changed, other than by
// [ir.Instr.SplitBefore], [ir.Block.JoinEdges], [ir.Block.MergeIntoPred] and [ir.Function.ReshapeRegion], which the
// tree follows.
func Of(f *ir.Function) *Tree { return ir.CachedCFG(f, Build) }

// Build computes a tree that is not cached.
func Build(g *ir.CFG) *Tree {
	return &Tree{stamp: g.Stamp(), tour: newTour(dominators.Compute(g)), blocks: blocksOf(g)}
}

func blocksOf(g *ir.CFG) []*ir.Block {
	blocks := make([]*ir.Block, g.Len())
	for _, id := range g.TextOrder() {
		blocks[id] = g.Block(id)
	}
	return blocks
}

func id(b *ir.Block) int32 { return int32(b.ID()) }

func (t *Tree) check() { t.stamp.Check("dominator tree") }

// Snapshot returns a tree that goes on describing the function as it is now, whatever is edited.
// It knows no newer block. The caller must show why the old answers still serve.
func (t *Tree) Snapshot() *Tree {
	t.ensureOrder()
	return &Tree{
		tour:   tour{t.tour.root, slices.Clone(t.tour.parent), slices.Clone(t.tour.moments)},
		blocks: slices.Clone(t.blocks),
	}
}

// Reachable reports whether a path leads from the entry to b.
func (t *Tree) Reachable(b *ir.Block) bool {
	t.check()
	return t.tour.has(id(b))
}

// Idom returns b's immediate dominator, or nil for the entry and for unreachable blocks.
func (t *Tree) Idom(b *ir.Block) *ir.Block {
	t.check()
	if parent := t.tour.parent[id(b)]; parent != none {
		return t.blocks[parent]
	}
	return nil
}

// Dominates reports whether every path from the entry to b passes a. A block dominates itself.
func (t *Tree) Dominates(a, b *ir.Block) bool {
	return !t.Reachable(b) || t.tour.encloses(id(a), id(b))
}

// StrictlyDominates reports whether a dominates b and is not b.
func (t *Tree) StrictlyDominates(a, b *ir.Block) bool { return t.Dominates(a, b) && a != b }

// Common returns the nearest block that dominates both a and b.
func (t *Tree) Common(a, b *ir.Block) *ir.Block {
	switch {
	case !t.Reachable(a):
		return b
	case !t.Reachable(b):
		return a
	}
	return t.blocks[t.tour.commonAncestor(id(a), id(b))]
}

// EdgeDominates reports whether every path from the entry to b takes the edge, which must be the only one between its
// ends.
func (t *Tree) EdgeDominates(from, to, b *ir.Block) bool {
	if !t.Dominates(to, b) {
		return false
	}
	edges := 0
	for pred := range to.Preds {
		if pred == from {
			edges++
		} else if !t.Dominates(to, pred) {
			return false
		}
	}
	return edges == 1
}

// EdgeDominatesUse is EdgeDominates for the point of a use, which for a phi is its incoming edge.
func (t *Tree) EdgeDominatesUse(from, to *ir.Block, use *ir.Use) bool {
	if user := use.User(); user.IsPhi() && user.Block() == to && use.Block() == from {
		t.check()
		return true
	}
	return t.EdgeDominates(from, to, use.Block())
}

// Available reports whether v is sure to have been computed when at starts to run. The phis of a block start together.
func (t *Tree) Available(v ir.Value, at *ir.Instr) bool {
	def, ok := v.(*ir.Instr)
	switch {
	case !t.Reachable(at.Block()) || !ok:
		return true
	case def.IsTerminator() && def.IsCall():
		return t.EdgeDominates(def.Block(), def.Succ(0), at.Block())
	case def.Block() == at.Block():
		return !at.IsPhi() && def.ComesBefore(at)
	}
	return t.Dominates(def.Block(), at.Block())
}

// AvailableAtUse reports whether v could be the operand at use.
func (t *Tree) AvailableAtUse(v ir.Value, use *ir.Use) bool {
	def, ok := v.(*ir.Instr)
	switch {
	case !ok || !use.User().IsPhi():
		return t.Available(v, use.User())
	case def.IsTerminator() && def.IsCall():
		return !t.Reachable(use.Block()) || t.EdgeDominatesUse(def.Block(), def.Succ(0), use)
	}
	return t.Dominates(def.Block(), use.Block())
}

// Children returns the blocks that b immediately dominates, in depth-first order, in a new slice.
func (t *Tree) Children(b *ir.Block) []*ir.Block {
	t.ensureOrder()
	var children []*ir.Block
	t.tour.children(id(b), func(child int32) { children = append(children, t.blocks[child]) })
	return children
}

// Preorder returns the reachable blocks in a new slice, each directly before those that it dominates.
func (t *Tree) Preorder() []*ir.Block { return t.Subtree(t.blocks[t.tour.root]) }

// Subtree returns the part of Preorder that b dominates.
func (t *Tree) Subtree(b *ir.Block) []*ir.Block {
	t.ensureOrder()
	var blocks []*ir.Block
	if id(b) == t.tour.root {
		blocks = make([]*ir.Block, 0, len(t.blocks))
	}
	t.tour.walk(id(b), func(node int32) { blocks = append(blocks, t.blocks[node]) })
	return blocks
}

// ensureOrder keeps the history of updates out of a pass's decisions.
func (t *Tree) ensureOrder() {
	if t.check(); t.reordered {
		*t = *Build(t.blocks[t.tour.root].Func().CFG())
	}
}
