package loops

import (
	"cmp"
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
		l.blocks, l.exiting = nil, nil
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

// RegionReshaped implements [ir.ShapeObserver] for a region around one loop. It gives up if the loops around that have
// lost more than new blocks on the way to an exit. A query of one of the region's former loops panics.
func (info *Info) RegionReshaped(r *ir.Region) bool {
	entry := r.Blocks[r.Entry()]
	around, firstNew := info.innermost[entry.ID()], len(info.innermost)
	homes := info.homesIn(r)
	for node, b := range r.Blocks {
		if homes[node] != around && b.ID() < firstNew && around.holds(info.innermost[b.ID()]) {
			return false
		}
	}
	info.innermost = append(info.innermost, make([]*Loop, entry.Func().NumBlockIDs()-firstNew)...)
	old := info.dissolve(r, around)
	if len(old) != 1 {
		return false
	}
	var outermost []*Loop
	for _, l := range slices.Backward(info.find(r.Blocks[:r.Entry()], dom.Of(entry.Func()), around)) {
		if node, _ := r.Node(l.header); homes[node] != around {
			return false
		}
		if l.parent == around {
			outermost = append(outermost, l)
		} else {
			l.parent.children = append(l.parent.children, l)
		}
	}
	for node, home := range homes {
		if home != around {
			info.innermost[r.Blocks[node].ID()] = home
		}
	}
	around.forgetBlocks()
	old[0].replaceBy(outermost)
	// A search from the entry block may now come to the exits, and so to the loops beyond them, in another order.
	for l := around; l != nil && len(r.Exits) > 1; l = l.parent {
		l.shuffled = true
	}
	return true
}

// homesIn returns, for each node of a region, the innermost of the loops around the region that it can stay in: that of
// the deepest exit that it leads to.
func (info *Info) homesIn(r *ir.Region) []*Loop {
	homes, exits := make([]*Loop, r.Len()), slices.Clone(r.Exits)
	for i, exit := range r.Exits {
		homes[exit] = info.innermost[r.FormerExits[i].ID()]
	}
	slices.SortFunc(exits, func(a, b int32) int { return homes[b].depth - homes[a].depth })
	var pending []int32
	for _, exit := range exits {
		for pending = append(pending[:0], r.Preds(exit)...); len(pending) > 0; {
			node := pending[len(pending)-1]
			if pending = pending[:len(pending)-1]; homes[node] == nil {
				homes[node], pending = homes[exit], append(pending, r.Preds(node)...)
			}
		}
	}
	for node := range homes {
		homes[node] = cmp.Or(homes[node], &info.whole)
	}
	return homes
}

// dissolve takes the former blocks of a region out of their loops, and returns the outermost of those.
func (info *Info) dissolve(r *ir.Region, around *Loop) (outermost []*Loop) {
	gone := &Info{stamp: r.Before}
	for _, b := range r.Former[:len(r.Former)-1] {
		if l := info.innermost[b.ID()]; l.header == b {
			if l.info = gone; l.parent == around {
				outermost = append(outermost, l)
			}
		}
		info.innermost[b.ID()] = nil
	}
	return outermost
}

// replaceBy gives some new loops l's place among its siblings, and its numbers.
func (l *Loop) replaceBy(heirs []*Loop) {
	parent, count := l.parent, countLoops(heirs)
	i, _ := slices.BinarySearchFunc(parent.children, l.number, func(sibling *Loop, number uint64) int {
		return cmp.Compare(sibling.number, number)
	})
	parent.children = slices.Replace(parent.children, i, i+1, heirs...)
	for outer := parent; outer != nil; outer = outer.parent {
		outer.descendants += count - (l.descendants + 1)
	}
	if uint64(count) <= l.span {
		shareNumbers(heirs, count, l.number, l.span)
	} else {
		parent.info.whole.renumber()
	}
}

// EdgesSwapped implements [ir.ShapeObserver].
func (info *Info) EdgesSwapped() bool { return false }
