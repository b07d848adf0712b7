package structure

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/internal/dominators"
	"github.com/lithe/lithe/ir"
)

// outline is the graph of a region that has been laid out, without the insides of the regions in it. Its dominators
// take time in proportion to the region's own nodes, where those of the function would make the pass quadratic.
type outline struct {
	region
	ownsExit bool
	// original is the dominator tree from before the pass. It still tells which blocks run before which others.
	original  *dom.Tree
	originals int // the IDs of the blocks that it knows lie below this

	blocks       []*ir.Block
	index        map[*ir.Block]int32
	succs, preds [][]int32
	idom, depth  []int32
}

func (l *layout) outline() *outline {
	o := &outline{region: l.region, ownsExit: l.ownsExit, original: l.original, originals: l.originals}
	o.index = map[*ir.Block]int32{}
	o.add(l.entry)
	collapsed := map[*ir.Block]*node{}
	for _, n := range l.order {
		if n.exit != nil {
			collapsed[n.entry] = n
		}
	}
	for from := int32(0); int(from) < len(o.blocks); from++ {
		b := o.blocks[from]
		if b == l.exit {
			continue
		}
		if n := collapsed[b]; n != nil {
			for _, exiting := range n.exiting {
				o.link(from, exiting)
			}
		}
		for succ := range b.Succs {
			if l.isNewEdge[edge{b, succ}] {
				o.link(from, succ)
			}
		}
	}
	var preorder []int32
	o.idom, preorder = dominators.Compute(o)
	o.depth = make([]int32, len(o.blocks))
	for _, v := range preorder[1:] {
		o.depth[v] = o.depth[o.idom[v]] + 1
	}
	return o
}

func (o *outline) add(b *ir.Block) int32 {
	v, known := o.index[b]
	if !known {
		v = int32(len(o.blocks))
		o.index[b], o.blocks = v, append(o.blocks, b)
		o.succs, o.preds = append(o.succs, nil), append(o.preds, nil)
	}
	return v
}

func (o *outline) link(from int32, b *ir.Block) {
	to := o.add(b)
	o.succs[from], o.preds[to] = append(o.succs[from], to), append(o.preds[to], from)
}

func (o *outline) Len() int              { return len(o.blocks) }
func (o *outline) Entry() int32          { return 0 }
func (o *outline) Succs(v int32) []int32 { return o.succs[v] }
func (o *outline) Preds(v int32) []int32 { return o.preds[v] }

// common returns the nearest block that dominates two blocks of the outline, or nil if that lies outside the region.
func (o *outline) common(a, b *ir.Block) *ir.Block {
	x, hasA := o.index[a]
	y, hasB := o.index[b]
	if !hasA || !hasB || !o.ownsExit && (a == o.exit || b == o.exit) {
		return nil
	}
	for x != y {
		if o.depth[x] < o.depth[y] {
			x, y = y, x
		}
		x = o.idom[x]
	}
	return o.blocks[x]
}

// isAvailable reports whether v is sure to have been computed when b, a block of the outline, starts.
func (o *outline) isAvailable(v ir.Value, b *ir.Block) bool {
	def, isInstr := v.(*ir.Instr)
	if !isInstr {
		return true
	}
	home := def.Block()
	if def.IsTerminator() || home == b {
		return false
	}
	if home.ID() < o.originals && o.original.StrictlyDominates(home, o.entry) {
		// It has run before the region. If new paths now miss it, repairSSA will give it a phi there.
		return b != o.exit || o.original.Dominates(home, o.exit)
	}
	return o.common(home, b) == home
}
