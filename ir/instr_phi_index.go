package ir

import "slices"

// entryIndex finds a block's entries in a wide phi, such as the one where the arms of a large switch meet. A search of
// the entries for each arm would take quadratic time. Only edits of the phi write to the index.
type entryIndex struct {
	of map[*Block]blockEntries
	// shifts counts the removals that have moved later entries down. Each moves an entry by at most one place.
	shifts int
}

type blockEntries struct {
	count int
	// bound, less the index's shifts, is at or before the position of the first of them.
	bound int
}

const (
	// leastIndexed is the number of entries from which a look-up in a map beats a search.
	leastIndexed = 256
	// mostShifts is how far the bounds may fall behind before the index is built again.
	mostShifts = 256
)

// indexEntries returns the index of a phi with these incoming blocks, or nil if they are few.
func indexEntries(incoming []*Block) *entryIndex {
	if len(incoming) < leastIndexed {
		return nil
	}
	x := &entryIndex{of: make(map[*Block]blockEntries, len(incoming))}
	for i, pred := range incoming {
		x.add(pred, i)
	}
	return x
}

// first returns the position of pred's first entry, or -1.
func (x *entryIndex) first(incoming []*Block, pred *Block) int {
	entries, ok := x.of[pred]
	if !ok {
		return -1
	}
	start := max(0, entries.bound-x.shifts)
	return start + slices.Index(incoming[start:], pred)
}

// add notes a new entry for pred at position i.
func (x *entryIndex) add(pred *Block, i int) {
	entries := x.of[pred]
	if bound := i + x.shifts; entries.count == 0 || bound < entries.bound {
		entries.bound = bound
	}
	entries.count++
	x.of[pred] = entries
}

// remove notes that incoming has one entry less for pred than it had.
func (x *entryIndex) remove(incoming []*Block, pred *Block) {
	if left := x.of[pred].count - 1; left > 0 {
		x.of[pred] = blockEntries{left, x.first(incoming, pred) + x.shifts}
	} else {
		delete(x.of, pred)
	}
}

// afterShift returns the index for incoming, which has lost an entry for each of some blocks and closed the gaps.
func (x *entryIndex) afterShift(incoming []*Block, gone ...*Block) *entryIndex {
	if x.shifts += len(gone); x.shifts > mostShifts {
		return indexEntries(incoming)
	}
	for _, pred := range gone {
		// The bound stays, since the count may still include entries that are gone.
		if entries := x.of[pred]; entries.count > 1 {
			x.of[pred] = blockEntries{entries.count - 1, entries.bound}
		} else {
			delete(x.of, pred)
		}
	}
	return x
}
