package dom

import "github.com/lithe/lithe/internal/dominators"

const none = dominators.None

// tour is a tree as the list of the moments at which a walk enters and leaves each node. The moments carry
// rising labels with gaps between them, so that ancestry takes two comparisons even while nodes are inserted.
type tour struct {
	root    int32
	parent  []int32
	moments []moment // two for each node
}

type moment struct {
	label      int64 // 0 if the node is not in the tree
	prev, next int32
}

const labelGap = 1 << 32

func enter(node int32) int32 { return 2 * node }
func leave(node int32) int32 { return 2*node + 1 }

// newTour orders each node's children as preorder does.
func newTour(parent, preorder []int32) tour {
	t := tour{root: preorder[0], parent: parent, moments: make([]moment, 2*len(parent))}
	t.moments[enter(t.root)], t.moments[leave(t.root)] = moment{0, none, leave(t.root)}, moment{0, enter(t.root), none}
	for _, node := range preorder[1:] {
		t.link(enter(node), leave(parent[node]))
		t.link(leave(node), leave(parent[node]))
	}
	t.relabel()
	return t
}

func (t *tour) link(m, before int32) {
	prev := t.moments[before].prev
	t.moments[m] = moment{0, prev, before}
	t.moments[prev].next, t.moments[before].prev = m, m
}

func (t *tour) relabel() {
	var label int64
	for m := enter(t.root); m != none; m = t.moments[m].next {
		label += labelGap
		t.moments[m].label = label
	}
}

func (t *tour) insert(m, before int32) {
	low, high := t.moments[t.moments[before].prev].label, t.moments[before].label
	t.link(m, before)
	if t.moments[m].label = low + (high-low)/2; high-low < 2 {
		t.relabel()
	}
}

func (t *tour) remove(m int32) {
	gone := t.moments[m]
	t.moments[gone.prev].next, t.moments[gone.next].prev, t.moments[m] = gone.next, gone.prev, moment{}
}

func (t *tour) has(node int32) bool { return t.moments[enter(node)].label != 0 }

// encloses reports whether a is b or an ancestor of b, which is in the tree.
func (t *tour) encloses(a, b int32) bool {
	at := t.moments[enter(b)].label
	return t.moments[enter(a)].label <= at && at < t.moments[leave(a)].label
}

func (t *tour) commonAncestor(a, b int32) int32 {
	for !t.encloses(a, b) {
		a = t.parent[a]
	}
	return a
}

func (t *tour) children(node int32, visit func(child int32)) {
	if !t.has(node) {
		return
	}
	for m := t.moments[enter(node)].next; m != leave(node); m = t.moments[leave(m/2)].next {
		visit(m / 2)
	}
}

// walk visits a node's subtree, each node before its children.
func (t *tour) walk(node int32, visit func(int32)) {
	for m := enter(node); t.has(node) && m != leave(node); m = t.moments[m].next {
		if m == enter(m/2) {
			visit(m / 2)
		}
	}
}

func (t *tour) grow(nodes int) {
	for len(t.parent) < nodes {
		t.parent, t.moments = append(t.parent, none), append(t.moments, moment{}, moment{})
	}
}

// labelUpTo spreads labels over the newly linked moments that directly precede end.
func (t *tour) labelUpTo(end int32) {
	start, steps := t.moments[end].prev, int64(1)
	for ; t.moments[start].label == 0; start = t.moments[start].prev {
		steps++
	}
	gap := (t.moments[end].label - t.moments[start].label) / steps
	if gap == 0 {
		t.relabel()
		return
	}
	for m := t.moments[start].next; m != end; m = t.moments[m].next {
		t.moments[m].label = t.moments[t.moments[m].prev].label + gap
	}
}
