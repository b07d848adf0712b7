// Package ranges describes a set of integers as one interval, which may wrap around.
//
//	[3, 10) + [1, 3)   =  [4, 12)
//	[250, 5) in i8     is 250 to 255 and 0 to 4, or read as signed, -6 to 4
//
// These are the wrapped intervals of Navas, Schachte, Søndergaard and Stuckey, "Signedness-Agnostic Program Analysis"
// (2012). Two of them may have no least range around both, so a union or an intersection takes a [Preference].
//
// An operation gives a range that holds every result that is not poison, and is often the least such range.
package ranges

import (
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir/apint"
)

// Range is the integers from Lower up to but not including Upper, modulo 2^Width. Ranges can be compared with ==.
type Range struct {
	// Equal bounds mean the full set if they are all ones, and the empty set if they are zero.
	lower, upper apint.Int
}

// Full returns every integer of that width.
func Full(width int) Range { ones := apint.AllOnes(width); return Range{ones, ones} }

// Empty returns no integer.
func Empty(width int) Range { zero := apint.Zero(width); return Range{zero, zero} }

// Of returns n alone.
func Of(n apint.Int) Range { return Range{n, n.Inc()} }

// New returns the integers from lower up to but not including upper. Equal bounds give the full set.
func New(lower, upper apint.Int) Range {
	if lower == upper {
		return Full(lower.Width())
	}
	return Range{lower, upper}
}

// Inclusive returns the integers from first up to last, which may wrap around.
func Inclusive(first, last apint.Int) Range { return New(first, last.Inc()) }

// halfOpen is New, but equal bounds give the empty set.
func halfOpen(lower, upper apint.Int) Range {
	if lower == upper {
		return Empty(lower.Width())
	}
	return Range{lower, upper}
}

// FromBits returns the least range that holds the described values and does not wrap in the signed, or else unsigned,
// order.
func FromBits(b knownbits.Bits, signed bool) Range {
	switch {
	case b.IsUnknown():
		return Full(b.Width())
	case b.HasConflict():
		return Empty(b.Width())
	case signed:
		return Inclusive(b.SMin(), b.SMax())
	}
	return Inclusive(b.UMin(), b.UMax())
}

// Bits returns the leading bits that all members share.
func (r Range) Bits() knownbits.Bits {
	if r.lower == r.upper {
		return knownbits.Unknown(r.Width())
	}
	return knownbits.Between(r.UMin(), r.UMax())
}

// Width returns the members' number of bits.
func (r Range) Width() int { return r.lower.Width() }

// Lower returns the first member of a range that is neither full nor empty.
func (r Range) Lower() apint.Int { return r.lower }

// Upper returns the integer after the last member of a range that is neither full nor empty.
func (r Range) Upper() apint.Int { return r.upper }

// IsFull reports whether every integer is a member.
func (r Range) IsFull() bool { return r.lower == r.upper && !r.lower.IsZero() }

// IsEmpty reports whether no integer is a member.
func (r Range) IsEmpty() bool { return r.lower == r.upper && r.lower.IsZero() }

// IsWrapped reports whether the range runs through from the greatest unsigned value to zero.
func (r Range) IsWrapped() bool { return r.lower.Ugt(r.upper) && !r.upper.IsZero() }

// IsSignWrapped reports whether the range runs through from the greatest signed value to the least.
func (r Range) IsSignWrapped() bool { return r.lower.Sgt(r.upper) && !r.upper.IsSignedMin() }

// Single returns the only member, if there is exactly one.
func (r Range) Single() (apint.Int, bool) { return r.lower, r.lower.Inc() == r.upper }

// SingleMissing returns the only integer that is not a member, if there is exactly one.
func (r Range) SingleMissing() (apint.Int, bool) { return r.upper, r.upper.Inc() == r.lower }

// size is the number of members, modulo 2^Width.
func (r Range) size() apint.Int { return r.upper.Sub(r.lower) }

// isSmallerThan reports whether r has fewer members than s.
func (r Range) isSmallerThan(s Range) bool {
	return !r.IsFull() && (s.IsFull() || r.size().Ult(s.size()))
}

// HasMoreThan reports whether r has over n members.
func (r Range) HasMoreThan(n uint64) bool {
	if r.IsFull() {
		return r.Width() >= 64 || 1<<r.Width() > n
	}
	return !r.size().FitsUint64() || r.size().Uint64() > n
}

// Contains reports whether n is a member.
func (r Range) Contains(n apint.Int) bool { return n.Sub(r.lower).Ult(r.size()) || r.IsFull() }

// ContainsZero reports whether 0 is a member.
func (r Range) ContainsZero() bool { return r.Contains(apint.Zero(r.Width())) }

// ContainsRange reports whether every member of s is a member of r.
func (r Range) ContainsRange(s Range) bool {
	if r.isNarrow() {
		return r.arc().covers(s.arc())
	}
	if r.IsFull() || s.IsEmpty() {
		return true
	}
	start := s.lower.Sub(r.lower)
	return !s.IsFull() && start.Ult(r.size()) && s.size().Ule(r.size().Sub(start))
}

// Overlaps reports whether r and s have a member in common.
func (r Range) Overlaps(s Range) bool { return !r.Inverse().ContainsRange(s) }

// UMin returns the least unsigned member.
func (r Range) UMin() apint.Int {
	if r.lower.Ult(r.upper) || r.upper.IsZero() {
		return r.lower
	}
	return apint.Zero(r.Width())
}

// UMax returns the greatest unsigned member.
func (r Range) UMax() apint.Int {
	if r.lower.Uge(r.upper) {
		return apint.AllOnes(r.Width())
	}
	return r.upper.Dec()
}

// SMin returns the least signed member.
func (r Range) SMin() apint.Int {
	if r.IsFull() || r.IsSignWrapped() {
		return apint.SignedMin(r.Width())
	}
	return r.lower
}

// SMax returns the greatest signed member.
func (r Range) SMax() apint.Int {
	if r.lower.Sge(r.upper) {
		return apint.SignedMax(r.Width())
	}
	return r.upper.Dec()
}

// IsAllNegative reports whether every member is below zero.
func (r Range) IsAllNegative() bool { return r.IsEmpty() || r.SMax().IsNegative() }

// IsAllNonNegative reports whether no member is below zero.
func (r Range) IsAllNonNegative() bool { return r.SMin().IsNonNegative() }

// ActiveBits returns the number of bits that the unsigned members need.
func (r Range) ActiveBits() int {
	if r.IsEmpty() {
		return 0
	}
	return r.UMax().ActiveBits()
}

// SignificantBits returns the number of bits that the signed members need.
func (r Range) SignificantBits() int {
	if r.IsEmpty() {
		return 0
	}
	return max(r.SMin().SignificantBits(), r.SMax().SignificantBits())
}

// String returns "full-set", "empty-set" or the signed bounds as "[lower,upper)".
func (r Range) String() string {
	switch {
	case r.IsFull():
		return "full-set"
	case r.IsEmpty():
		return "empty-set"
	}
	return "[" + r.lower.String() + "," + r.upper.String() + ")"
}
