// Package loops finds natural loops: a header, and the blocks that it dominates and that lead back to it.
// Package cycles finds irreducible ones too.
//
//	preheader -> header -> ... -> latch -> header        an exiting block branches to an exit, outside the loop
//
// A loop is found from its back edges, as in Aho, Lam, Sethi and Ullman, "Compilers", section 9.6. The terms are those
// of LLVM's "Loop Terminology".
package loops

import (
	"cmp"
	"math"
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// Info is a function's forest of loops.
type Info struct {
	stamp ir.Stamp
	// whole stands for the function: it is the parent of the outermost loops, and holds the reachable blocks outside
	// them.
	whole     Loop
	innermost []*Loop // by block ID; nil for an unreachable block
	walk      walk
}

// Of returns the loops of f. A query, also of one of the loops, panics once f's control flow has changed,
// other than by the edits that [dom.Of] follows. To find a loop again, keep its header and call [Info.HeadedBy].
func Of(f *ir.Function) *Info {
	// Capturing f would allocate.
	return ir.CachedCFG(f, func(g *ir.CFG) *Info { return Build(g, dom.Of(g.Block(g.Entry()).Func())) })
}

// Build computes loops that are not cached.
func Build(g *ir.CFG, tree *dom.Tree) *Info {
	info := &Info{stamp: g.Stamp(), innermost: make([]*Loop, g.Len())}
	info.whole.info, info.whole.span = info, math.MaxUint64
	postorder := make([]*ir.Block, len(g.Postorder()))
	for i, node := range g.Postorder() {
		postorder[i] = g.Block(node)
	}
	for _, l := range slices.Backward(info.find(postorder, tree, &info.whole)) {
		l.parent.children = append(l.parent.children, l)
	}
	info.whole.descendants = countLoops(info.whole.children)
	info.whole.renumber()
	return info
}

// find returns the loops among blocks that belong to none yet, inner ones first. What lies in none of them goes to
// around.
func (info *Info) find(postorder []*ir.Block, tree *dom.Tree, around *Loop) []*Loop {
	var found []*Loop
	var latches []*ir.Block
	for _, header := range postorder { // An inner header is finished before the outer one.
		latches = latches[:0]
		for pred := range header.Preds {
			if tree.Reachable(pred) && tree.Dominates(header, pred) {
				latches = append(latches, pred)
			}
		}
		if len(latches) > 0 {
			l := &Loop{info: info, header: header}
			found = append(found, l)
			l.discover(tree, latches)
		}
	}
	for _, b := range postorder {
		info.innermost[b.ID()] = cmp.Or(info.innermost[b.ID()], around)
	}
	for _, l := range found {
		l.parent = cmp.Or(l.parent, around)
	}
	return found
}

// discover walks back from the latches, claiming free blocks and adopting the loops that it meets.
func (l *Loop) discover(tree *dom.Tree, pending []*ir.Block) {
	innermost := l.info.innermost
	innermost[l.header.ID()] = l
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		inner := innermost[b.ID()]
		if inner == nil {
			if tree.Reachable(b) {
				innermost[b.ID()], pending = l, appendPreds(pending, b)
			}
			continue
		}
		for inner.parent != nil {
			inner = inner.parent
		}
		if inner != l {
			inner.parent, pending = l, appendPreds(pending, inner.header)
		}
	}
}

func appendPreds(blocks []*ir.Block, b *ir.Block) []*ir.Block {
	for pred := range b.Preds {
		blocks = append(blocks, pred)
	}
	return blocks
}

// countLoops returns the number of some loops and of those inside them. It gives each its depth and its own count.
func countLoops(siblings []*Loop) (count int) {
	for _, l := range siblings {
		l.depth = l.parent.depth + 1
		l.descendants = countLoops(l.children)
		count += l.descendants + 1
	}
	return count
}

// renumber shares out l's numbers, after its own, among the loops inside it.
func (l *Loop) renumber() { shareNumbers(l.children, l.descendants, l.number+1, l.span-1) }

// shareNumbers divides a span of numbers evenly among count loops: some siblings, and those inside them. There are far
// more numbers than loops, so that a loop can be replaced by several without moving the others.
func shareNumbers(siblings []*Loop, count int, first, span uint64) {
	for _, l := range siblings {
		l.number, l.span = first, span/uint64(count)*uint64(l.descendants+1)
		first += l.span
		l.renumber()
	}
}

// sortChildren puts the children back in program order.
func (l *Loop) sortChildren() {
	if l.shuffled = false; len(l.children) < 2 {
		return
	}
	var blocks []*ir.Block
	if l.header == nil {
		blocks = l.children[0].Func().ReversePostorder()
	} else {
		blocks = l.Blocks()
	}
	l.children = make([]*Loop, 0, len(l.children))
	for _, b := range blocks {
		if inner := l.info.innermost[b.ID()]; inner.header == b && inner.parent == l {
			l.children = append(l.children, inner)
		}
	}
	l.renumber()
}

func (info *Info) check() { info.stamp.Check("loop information") }

// For returns the innermost loop that holds b, or nil.
func (info *Info) For(b *ir.Block) *Loop {
	if info.check(); info.innermost[b.ID()] == &info.whole {
		return nil
	}
	return info.innermost[b.ID()]
}

// HeadedBy returns the loop whose header is b, or nil, also if b has been erased.
func (info *Info) HeadedBy(b *ir.Block) *Loop {
	if !b.Erased() {
		if l := info.For(b); l != nil && l.header == b {
			return l
		}
	}
	return nil
}

// Depth returns the number of loops that hold b.
func (info *Info) Depth(b *ir.Block) int {
	if l := info.For(b); l != nil {
		return l.depth
	}
	return 0
}

// Top returns the outermost loops in program order. The caller must not change them.
func (info *Info) Top() []*Loop { return info.whole.Children() }

// IsEmpty reports whether the function has no loop.
func (info *Info) IsEmpty() bool { return info.whole.NumDescendants() == 0 }

// Preorder returns all loops in program order, each before those inside it, in a new slice.
func (info *Info) Preorder() []*Loop { return info.whole.Preorder()[1:] }

// Postorder returns all loops in program order, each after those inside it, in a new slice.
func (info *Info) Postorder() []*Loop { return info.whole.Postorder()[:info.whole.descendants] }
