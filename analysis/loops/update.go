package loops

import "github.com/lithe/lithe/ir"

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
