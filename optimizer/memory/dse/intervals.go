package dse

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir/apint"
)

// interval is the bytes from start up to end, counted from a write's pointer.
type interval struct{ start, end int64 }

// isSmall reports whether an offset can be added to sizes and to other offsets without overflow.
func isSmall(offset apint.Int) bool {
	const maxBits = 60
	return offset.SignificantBits() < maxBits
}

// everything stands for the bytes of a write of unknown size.
func everything() interval { return interval{math.MinInt64, math.MaxInt64} }

func (i interval) isEmpty() bool { return i.start >= i.end }

func (i interval) contains(j interval) bool { return i.start <= j.start && j.end <= i.end }

// hull returns the least interval that holds both.
func (i interval) hull(j interval) interval {
	if i.isEmpty() {
		return j
	}
	return interval{min(i.start, j.start), max(i.end, j.end)}
}

// byteSet is disjoint intervals in order, none of them empty. It is never changed in place.
type byteSet []interval

func (s byteSet) hull() interval { return interval{s[0].start, s[len(s)-1].end} }

func (s byteSet) without(cut interval) byteSet {
	if cut.isEmpty() || cut.end <= s.hull().start || s.hull().end <= cut.start {
		return s
	}
	var rest byteSet
	for _, i := range s {
		for _, part := range [...]interval{{i.start, min(i.end, cut.start)}, {max(i.start, cut.end), i.end}} {
			if !part.isEmpty() {
				rest = append(rest, part)
			}
		}
	}
	return rest
}

func (s byteSet) contains(t byteSet) bool {
	for _, j := range t {
		if !slices.ContainsFunc(s, func(i interval) bool { return i.contains(j) }) {
			return false
		}
	}
	return true
}
