package dom

import (
	"math"
	"slices"
)

// minTree is a segment tree over a list of keys. It finds the small keys in a range in logarithmic time for each.
type minTree struct {
	keys []int32
	// least has the keys in its second half, with those that are taken out at their maximum. Before them, least[i] is
	// at most least[2i] and least[2i+1].
	least []int32
	taken []int32 // positions in keys
}

func newMinTree(keys []int32) minTree {
	least := make([]int32, 2*len(keys))
	copy(least[len(keys):], keys)
	for i := len(keys) - 1; i > 0; i-- {
		least[i] = min(least[2*i], least[2*i+1])
	}
	return minTree{keys: keys, least: least}
}

func (t *minTree) clone() minTree { return minTree{keys: t.keys, least: slices.Clone(t.least)} }

// takeBelow takes out the keys under a limit that stand from one position up to another, and returns their positions.
func (t *minTree) takeBelow(from, to, limit int32) []int32 {
	before, leaves := len(t.taken), int32(len(t.keys))
	for low, high := from+leaves, to+leaves; low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 && t.least[low] < limit {
			t.descend(low, limit)
		}
		if high%2 == 1 && t.least[high-1] < limit {
			t.descend(high-1, limit)
		}
	}
	return t.taken[before:]
}

func (t *minTree) descend(i, limit int32) {
	if position := i - int32(len(t.keys)); position >= 0 {
		t.least[i], t.taken = math.MaxInt32, append(t.taken, position)
		return
	}
	for child := 2 * i; child <= 2*i+1; child++ {
		if t.least[child] < limit {
			t.descend(child, limit)
		}
	}
	t.least[i] = min(t.least[2*i], t.least[2*i+1])
}

// restore puts back all keys that are taken out.
func (t *minTree) restore() {
	for _, position := range t.taken {
		key := t.keys[position]
		for i := int(position) + len(t.keys); i > 0 && t.least[i] > key; i /= 2 {
			t.least[i] = key
		}
	}
	t.taken = t.taken[:0]
}
