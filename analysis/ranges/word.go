package ranges

import "github.com/lithe/lithe/ir"

// arc is a range of at most 64 bits in machine words, for the operations that analyses spend their time in.
type arc struct {
	start, size, mask uint64
	full              bool
}

func (r *Range) isNarrow() bool { return r.lower.Width() <= 64 }

func (r *Range) arc() arc {
	start, mask := r.lower.Uint64(), ^uint64(0)>>uint(64-r.lower.Width())
	size := (r.upper.Uint64() - start) & mask
	return arc{start, size, mask, size == 0 && start != 0}
}

func (a arc) isEmpty() bool { return a.size == 0 && !a.full }

func (a arc) has(n uint64) bool { return a.full || (n-a.start)&a.mask < a.size }

func (a arc) covers(b arc) bool {
	offset := (b.start - a.start) & a.mask
	return a.full || b.isEmpty() || !b.full && offset < a.size && b.size <= a.size-offset
}

func (a arc) meets(b arc) bool {
	return !a.isEmpty() && !b.isEmpty() && (a.has(b.start) || b.has(a.start))
}

// ends returns the least and the greatest member of an arc that is not empty, as unsigned numbers that keep the chosen
// order.
func (a arc) ends(signed bool) (least, greatest uint64) {
	if least = a.start; signed {
		least ^= a.mask ^ a.mask>>1
	}
	if greatest = (least + a.size - 1) & a.mask; a.full || greatest < least {
		return 0, a.mask
	}
	return least, greatest
}

// always is [Range.Always].
func (a arc) always(pred ir.Predicate, b arc) bool {
	switch {
	case a.isEmpty() || b.isEmpty():
		return true
	case pred == ir.IntEQ:
		return a.size == 1 && a == b
	case pred == ir.IntNE:
		return !a.meets(b)
	case pred.IsGreater():
		a, b = b, a
	}
	_, left := a.ends(pred.IsSigned())
	right, _ := b.ends(pred.IsSigned())
	return left < right || left == right && pred.TrueWhenEqual()
}
