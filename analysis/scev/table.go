package scev

import "slices"

// nodeTable is a hash set of expressions. A table is filled anew after each edit, and a map grows too slowly for that.
type nodeTable struct {
	slots []*Expr // a power of two, at most half of them taken
	count int
}

// slotFor returns the slot that holds e's equal, or else the free one where e belongs.
func (t *nodeTable) slotFor(e *Expr) **Expr {
	if t.slots == nil {
		t.slots = make([]*Expr, 64)
	}
	for i := e.identity ^ e.identity>>32; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if known := *slot; known == nil ||
			known.identity == e.identity && known.flags == e.flags && known.sameNode(e) && slices.Equal(known.operands, e.operands) {
			return slot
		}
	}
}

// added must follow the filling of a slot.
func (t *nodeTable) added() {
	if t.count++; 2*t.count <= len(t.slots) {
		return
	}
	old := t.slots
	t.slots = make([]*Expr, 4*len(old))
	for _, e := range old {
		if e != nil {
			*t.slotFor(e) = e
		}
	}
}
