package ir

import "math"

// This file numbers the instructions of a block, with gaps for new ones, so that two can be compared at once.

const (
	// appendGap is the room that an instruction at the end of a block leaves before it, for others to be inserted
	// without numbering the block again.
	appendGap = 1 << 14
	// leastLong is the length from which a block mends its numbers where they are crowded. A shorter one numbers all
	// again at the next question, which may never come.
	leastLong = 512
)

// ComesBefore reports whether in precedes another instruction of the same block.
func (in *Instr) ComesBefore(other *Instr) bool {
	if !in.block.ordered {
		in.block.spreadOrder()
	}
	return in.order < other.order
}

// spreadOrder numbers the instructions evenly through the lower half of the range. The upper is left for appending.
func (b *Block) spreadOrder() {
	length := b.Len()
	gap, order := uint32(math.MaxInt32/length), uint32(0)
	for in := b.first; in != nil; in = in.next {
		order += gap
		in.order = order
	}
	b.ordered, b.long = true, length >= leastLong
}

// pickOrder gives in a number between those of its neighbours, if one is free or can be freed.
func (in *Instr) pickOrder() {
	var low uint32
	if in.prev != nil {
		low = in.prev.order
	}
	if in.next == nil {
		in.order = low + appendGap
	} else {
		in.order = low + (in.next.order-low)/2
	}
	if b := in.block; in.order <= low { // The gap is used up, or the sum has wrapped.
		b.ordered = b.ordered && b.long && in.spreadFollowing(low)
	}
}

// spreadFollowing numbers in and the instructions after it evenly from low on, up to the first that leaves n of them
// a range of more than n * n. That takes logarithmic time, amortized (Dietz and Sleator, "Two Algorithms for
// Maintaining Order in a List"). It returns false if the numbers run out.
func (in *Instr) spreadFollowing(low uint32) bool {
	for end, steps := in.next, uint64(2); ; end, steps = end.next, steps+1 {
		room := uint64(math.MaxUint32 - low)
		if end != nil {
			room = uint64(end.order - low)
		}
		if room > steps*steps {
			for gap := uint32(room / steps); in != end; in = in.next {
				low += gap
				in.order = low
			}
			return true
		}
		if end == nil {
			return false
		}
	}
}
