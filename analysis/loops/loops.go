// Package loops finds natural loops: a header, and the blocks that it dominates and that lead back to it.
// Package cycles finds irreducible ones too.
package loops

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// Info is a function's forest of loops.
type Info struct {
	stamp ir.Stamp
	// whole stands for the function: it is the parent of the outermost loops, and holds the reachable blocks outside them.
	whole     Loop
	innermost []*Loop // by block ID; nil for an unreachable block
}

// Of returns the loops of f. A query, also of one of the loops, panics once f's control flow has changed,
// other than by the edits that [dom.Of] follows. To find a loop again, keep its header and call [Info.HeadedBy].
func Of(f *ir.Function) *Info {
	return ir.CachedCFG(f, func(g *ir.CFG) *Info { return Build(g, dom.Of(f)) })
}

// Build computes loops that are not cached.
func Build(g *ir.CFG, tree *dom.Tree) *Info {
	info := &Info{stamp: g.Stamp(), innermost: make([]*Loop, g.Len())}
	info.whole.info = info
	postorder := g.Postorder()
	var found []*Loop
	var latches []int32
	for _, node := range postorder { // An inner header is finished before the outer one.
		header := g.Block(node)
		latches = latches[:0]
		for _, pred := range g.Preds(node) {
			if b := g.Block(pred); tree.Reachable(b) && tree.Dominates(header, b) {
				latches = append(latches, pred)
			}
		}
		if len(latches) > 0 {
			l := &Loop{info: info, header: header}
			found = append(found, l)
			l.discover(g, tree, latches)
		}
	}
	for _, node := range postorder {
		if info.innermost[node] == nil {
			info.innermost[node] = &info.whole
		}
	}
	info.nest(found)
	return info
}

// discover walks back from the latches, claiming free blocks and adopting the loops that it meets.
func (l *Loop) discover(g *ir.CFG, tree *dom.Tree, pending []int32) {
	innermost := l.info.innermost
	innermost[l.header.ID()] = l
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		inner := innermost[node]
		if inner == nil {
			if tree.Reachable(g.Block(node)) {
				innermost[node], pending = l, append(pending, g.Preds(node)...)
			}
			continue
		}
		for inner.parent != nil {
			inner = inner.parent
		}
		if inner != l {
			inner.parent, pending = l, append(pending, g.Preds(int32(inner.header.ID()))...)
		}
	}
}

// nest links loops, given inner ones first, to their parents, and numbers them so that each one's descendants follow it.
func (info *Info) nest(found []*Loop) {
	for _, l := range found {
		if l.parent == nil {
			l.parent = &info.whole
		}
		l.parent.descendants += l.descendants + 1
	}
	for _, l := range slices.Backward(found) {
		parent := l.parent
		l.depth, l.number = parent.depth+1, parent.number+1
		if n := len(parent.children); n > 0 {
			l.number = parent.children[n-1].number + parent.children[n-1].descendants + 1
		}
		parent.children = append(parent.children, l)
	}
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

// Preorder returns all loops in program order, each before those inside it, in a new slice.
func (info *Info) Preorder() []*Loop { return info.whole.Preorder()[1:] }

// Postorder returns all loops in program order, each after those inside it, in a new slice.
func (info *Info) Postorder() []*Loop { return info.whole.Postorder()[:info.whole.descendants] }
