package ranges

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// not returns the members with every bit flipped.
func (r Range) not() Range {
	if r.lower == r.upper {
		return r
	}
	return Range{r.upper.Neg(), r.lower.Neg()}
}

// and returns the bitwise conjunctions.
func (r Range) and(s Range) Range {
	switch {
	case r.IsEmpty() || s.IsEmpty():
		return Empty(r.Width())
	case r.IsFull():
		return Inclusive(apint.Zero(r.Width()), s.UMax())
	}
	x, y := r.Bits(), s.Bits()
	shared := x.Mask().And(y.Mask())
	least := r.leastMaskedBy(y.One, shared).UMax(s.leastMaskedBy(x.One, shared))
	return FromBits(x.And(y), false).Intersect(Inclusive(least, r.UMax().UMin(s.UMax())))
}

// leastMaskedBy bounds x & y from below by the leading bits of x that no y changes, given the bits that are set in each
// y and those that are known in both.
func (r Range) leastMaskedBy(ones, shared apint.Int) apint.Int {
	return r.UMin().And(ones).And(apint.HighBits(r.Width(), ones.Or(shared).LeadingOnes()))
}

// or returns the bitwise disjunctions.
func (r Range) or(s Range) Range { return r.not().and(s.not()).not() }

// xor returns the bitwise differences.
func (r Range) xor(s Range) Range {
	if r.IsEmpty() || s.IsEmpty() {
		return Empty(r.Width())
	}
	x, y := r.Bits(), s.Bits()
	result := FromBits(x.Xor(y), false)
	for range 2 {
		// Clearing bits that are known to be set is a subtraction.
		if x.UMax().IsSubsetOf(y.One) {
			return result.IntersectPreferring(s.Sub(r), Unsigned)
		}
		r, s, x, y = s, r, y, x
	}
	return result
}

func shiftAmounts(width int) Range { return New(apint.Zero(width), apint.New(width, uint64(width))) }

// shifts returns the bounds of the amounts in s that are not poison, if shifting r by them has any result.
func (r Range) shifts(s Range) (least, most int, ok bool) {
	width := uint64(r.Width())
	least, most = int(s.UMin().Limited(width)), int(s.UMax().Limited(width-1))
	return least, most, !r.IsEmpty() && !s.IsEmpty() && least <= most
}

// shl returns the wrapping left shifts.
func (r Range) shl(s Range) Range {
	least, most, ok := r.shifts(s)
	width, lo, hi := r.Width(), r.UMin(), r.UMax()
	switch {
	case !ok:
		return Empty(width)
	case least == most && least <= lo.Xor(hi).LeadingZeros(), most <= hi.LeadingZeros():
		return Inclusive(lo.Shl(least), hi.Shl(most))
	case least == most:
		return Inclusive(apint.Zero(width), apint.HighBits(width, width-least))
	case r.IsAllNegative() && most <= lo.LeadingOnes():
		return Inclusive(lo.Shl(most), hi.Shl(least))
	}
	return Full(width)
}

// shlNoWrap returns the left shifts that the flags nuw and nsw allow.
func (r Range) shlNoWrap(s Range, flags ir.Flags, p Preference) Range {
	least, most, ok := r.shifts(s)
	if !ok || flags&(ir.NUW|ir.NSW) == 0 {
		return r.shl(s)
	}
	result := Full(r.Width())
	if flags.Has(ir.NSW) {
		positive := r.nonNegativePart().shlBelow(least, most, 1)
		result = r.negativePart().shlNegative(least, most).unionPreferring(positive, Signed)
	}
	if flags.Has(ir.NUW) {
		result = result.IntersectPreferring(r.shlBelow(least, most, 0), p)
	}
	return result
}

// shlBelow returns the left shifts that lose no bit and leave the highest spare bits clear.
func (r Range) shlBelow(least, most, spare int) Range {
	width, lo, hi := r.Width(), r.UMin(), r.UMax()
	if r.IsEmpty() || least > lo.LeadingZeros()-spare {
		return Empty(width)
	}
	room, greatest := hi.LeadingZeros()-spare, apint.Zero(width)
	if least <= room {
		greatest = hi.Shl(min(most, room))
	}
	// A longer shift fits only a smaller member.
	if next := max(least, room+1); next <= min(most, lo.LeadingZeros()-spare) {
		greatest = greatest.UMax(apint.LowBits(width, width-spare).AndNot(apint.LowBits(width, next)))
	}
	return Inclusive(lo.Shl(least), greatest)
}

func (r Range) shlNegative(least, most int) Range {
	if r.IsEmpty() || least >= r.SMax().LeadingOnes() {
		return Empty(r.Width())
	}
	return Inclusive(r.SMin().SShlSat(min(most, r.SMax().LeadingOnes()-1)), r.SMax().Shl(least))
}

// lshr returns the logical right shifts.
func (r Range) lshr(s Range) Range {
	least, _, ok := r.shifts(s)
	return pick(ok, Inclusive(r.UMin().LShr(s.UMax().ShiftAmount()), r.UMax().LShr(least)), Empty(r.Width()))
}

// ashr returns the arithmetic right shifts.
func (r Range) ashr(s Range) Range {
	least, most, ok := r.shifts(s)
	lo, hi := r.SMin(), r.SMax()
	return pick(ok, signedHull(lo.AShr(least), lo.AShr(most), hi.AShr(least), hi.AShr(most)), Empty(r.Width()))
}

// counted joins the bounds that count gives for each piece of r that does not wrap.
func (r Range) counted(skipZero bool, count func(lo, hi apint.Int) (least, most int)) Range {
	width := r.Width()
	result := Empty(width)
	piece := func(lo, hi apint.Int) {
		if skipZero && hi.IsZero() {
			return
		}
		if skipZero && lo.IsZero() {
			lo = lo.Inc()
		}
		least, most := count(lo, hi)
		result = result.unionPreferring(Inclusive(apint.New(width, uint64(least)), apint.New(width, uint64(most))),
			Unsigned)
	}
	switch {
	case r.IsWrapped():
		piece(apint.Zero(width), r.upper.Dec())
		piece(r.lower, apint.AllOnes(width))
	case !r.IsEmpty():
		piece(r.UMin(), r.UMax())
	}
	return result
}

// LeadingZeros returns the results of llvm.ctlz.
func (r Range) LeadingZeros(zeroIsPoison bool) Range {
	return r.counted(zeroIsPoison, func(lo, hi apint.Int) (int, int) { return hi.LeadingZeros(), lo.LeadingZeros() })
}

// TrailingZeros returns the results of llvm.cttz.
func (r Range) TrailingZeros(zeroIsPoison bool) Range {
	return r.counted(zeroIsPoison, func(lo, hi apint.Int) (int, int) {
		if lo == hi {
			return lo.TrailingZeros(), lo.TrailingZeros()
		}
		return 0, max(lo.Xor(hi).Log2(), lo.TrailingZeros())
	})
}

// OnesCount returns the results of llvm.ctpop.
func (r Range) OnesCount() Range {
	return r.counted(false, func(lo, hi apint.Int) (int, int) {
		free := lo.Xor(hi).ActiveBits()
		least := lo.LShr(free).OnesCount()
		most := least + free
		if lo.TrailingZeros() < free {
			least++
		}
		if hi.TrailingOnes() < free {
			most--
		}
		return least, most
	})
}
