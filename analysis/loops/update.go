package loops

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

var _ ir.ShapeObserver = (*Info)(nil)

// Restamp implements [ir.ShapeObserver].
func (info *Info) Restamp(stamp ir.Stamp) { info.stamp = stamp }

func (info *Info) assign(b *ir.Block, l *Loop) {
	for len(info.innermost) <= b.ID() {
		info.innermost = append(info.innermost, nil)
	}
	info.innermost[b.ID()] = l
	l.forgetBlocks()
}

func (l *Loop) forgetBlocks() {
	for ; l != nil; l = l.parent {
		l.blocks = nil
	}
}

// BlockSplit implements [ir.ShapeObserver].
func (info *Info) BlockSplit(head, tail *ir.Block) { info.assign(tail, info.innermost[head.ID()]) }

// BlocksMerged implements [ir.ShapeObserver].
func (info *Info) BlocksMerged(_, tail *ir.Block) {
	info.innermost[tail.ID()].forgetBlocks()
	info.assign(tail, nil)
}

// EdgesJoined implements [ir.ShapeObserver]. It gives up if the new block takes a header's place.
func (info *Info) EdgesJoined(joint *ir.Block) bool {
	target := joint.Succ(0)
	l := info.innermost[target.ID()]
	inside, outside := false, false
	for pred := range joint.Preds {
		if info.innermost[pred.ID()] != nil {
			entering := l.header == target && !l.Contains(pred)
			inside, outside = inside || !entering, outside || entering
		}
	}
	switch {
	case inside && outside:
		return false
	case outside:
		l = l.parent
	case !inside:
		l = nil
	}
	info.assign(joint, l)
	return true
}

// RegionReshaped implements [ir.ShapeObserver]. A query of one of the region's former loops panics.
func (info *Info) RegionReshaped(r *ir.Region) bool {
	entry := r.Blocks[r.Entry()]
	around := info.innermost[entry.ID()]
	around.forgetBlocks()
	info.innermost = append(info.innermost, make([]*Loop, entry.Func().NumBlockIDs()-len(info.innermost))...)
	gone, first, last := &Info{stamp: r.Before}, len(around.children), -1
	for _, b := range r.Former[:len(r.Former)-1] {
		if l := info.innermost[b.ID()]; l.header == b {
			if l.info = gone; l.parent == around {
				first, last = min(first, l.position()), max(last, l.position())
			}
		}
		info.innermost[b.ID()] = nil
	}
	if last < 0 { // Nothing shows where new loops would go among their siblings.
		return false
	}
	found := info.find(r.Blocks[:r.Entry()], dom.Of(entry.Func()), around)
	var outermost []*Loop
	for _, l := range slices.Backward(found) {
		if l.parent == around {
			outermost = append(outermost, l)
		} else {
			l.parent.children = append(l.parent.children, l)
		}
	}
	around.children = slices.Concat(around.children[:first], outermost, around.children[last+1:])
	info.whole.renumber()
	return true
}

// EdgesSwapped implements [ir.ShapeObserver].
func (info *Info) EdgesSwapped() bool { return false }
