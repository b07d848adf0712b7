package loops

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// walk is the working space for listing blocks, which all loops of a function share.
type walk struct {
	seen      []bool // by block ID; all false between walks
	stack     []visit
	postorder []*ir.Block
}

type visit struct {
	block       *ir.Block
	edge, edges int
}

// marks returns a mark for each block. The caller clears those that it sets.
func (w *walk) marks(info *Info) []bool {
	if blocks := len(info.innermost); len(w.seen) < blocks {
		w.seen = make([]bool, blocks+blocks/4)
	}
	return w.seen
}

func (w *walk) reversePostorder(l *Loop) []*ir.Block {
	innermost := l.info.innermost
	w.marks(l.info)
	w.postorder = w.postorder[:0]
	for w.enter(l.header); len(w.stack) > 0; {
		top := &w.stack[len(w.stack)-1]
		if top.edge == top.edges {
			w.stack, w.postorder = w.stack[:len(w.stack)-1], append(w.postorder, top.block)
			continue
		}
		succ := top.block.Succ(top.edge)
		if top.edge++; !w.seen[succ.ID()] && l.holds(innermost[succ.ID()]) {
			w.enter(succ)
		}
	}
	for _, b := range w.postorder {
		w.seen[b.ID()] = false
	}
	slices.Reverse(w.postorder)
	return slices.Clip(slices.Clone(w.postorder))
}

func (w *walk) enter(b *ir.Block) {
	w.seen[b.ID()], w.stack = true, append(w.stack, visit{b, 0, b.NumSuccs()})
}
