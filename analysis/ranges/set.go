package ranges

import "github.com/lithe/lithe/ir/apint"

// Preference chooses between two ranges that both cover a result that is not one interval.
type Preference uint8

// The preferences. The last two fall back on the first.
const (
	Smallest Preference = iota
	Unsigned            // one that does not wrap in the unsigned order
	Signed              // one that does not wrap in the signed order
)

// PreferenceFor returns the preference that suits signed or unsigned comparisons.
func PreferenceFor(signed bool) Preference {
	if signed {
		return Signed
	}
	return Unsigned
}

func (p Preference) choose(a, b Range) Range {
	switch {
	case p == Unsigned && a.IsWrapped() != b.IsWrapped():
		return pick(b.IsWrapped(), a, b)
	case p == Signed && a.IsSignWrapped() != b.IsSignWrapped():
		return pick(b.IsSignWrapped(), a, b)
	}
	return pick(a.isSmallerThan(b), a, b)
}

func pick(first bool, a, b Range) Range {
	if first {
		return a
	}
	return b
}

// Inverse returns the integers that are not members.
func (r Range) Inverse() Range {
	if r.lower == r.upper {
		return Range{r.lower.Not(), r.upper.Not()}
	}
	return Range{r.upper, r.lower}
}

// Offset returns the range with n added to each member.
func (r Range) Offset(n apint.Int) Range {
	if r.lower == r.upper {
		return r
	}
	return Range{r.lower.Add(n), r.upper.Add(n)}
}

// ExactIntersect returns the common members, if they form one range.
func (r Range) ExactIntersect(s Range) (Range, bool) {
	switch {
	case s.ContainsRange(r):
		return r, true
	case r.ContainsRange(s):
		return s, true
	}
	// On the circle, each piece of the intersection starts where one range starts inside the other.
	switch rStartsInS, sStartsInR := s.Contains(r.lower), r.Contains(s.lower); {
	case rStartsInS && sStartsInR:
		return r, false
	case rStartsInS:
		return Range{r.lower, s.upper}, true
	case sStartsInR:
		return Range{s.lower, r.upper}, true
	}
	return Empty(r.Width()), true
}

// ExactUnion returns the members of either range, if they form one range.
func (r Range) ExactUnion(s Range) (Range, bool) {
	outside, ok := r.Inverse().ExactIntersect(s.Inverse())
	return outside.Inverse(), ok
}

// Intersect returns the smallest range that holds the common members.
func (r Range) Intersect(s Range) Range { return r.IntersectPreferring(s, Smallest) }

// IntersectPreferring returns a range that holds the common members.
func (r Range) IntersectPreferring(s Range, p Preference) Range {
	switch {
	case s.IsFull():
		return r
	case r.IsFull():
		return s
	}
	if exact, ok := r.ExactIntersect(s); ok {
		return exact
	}
	r, s = wrappedFirst(r, s)
	return p.choose(r, s)
}

// wrappedFirst fixes which of two equally good results is chosen.
func wrappedFirst(r, s Range) (Range, Range) {
	if !r.lower.Ugt(r.upper) && s.lower.Ugt(s.upper) {
		return s, r
	}
	return r, s
}

// Union returns the smallest range that holds the members of both.
func (r Range) Union(s Range) Range { return r.unionPreferring(s, Smallest) }

// unionPreferring returns a range that holds the members of both.
func (r Range) unionPreferring(s Range, p Preference) Range {
	switch {
	case r.IsFull() || s.IsEmpty():
		return r
	case s.IsFull() || r.IsEmpty():
		return s
	}
	if exact, ok := r.ExactUnion(s); ok {
		return exact
	}
	r, s = wrappedFirst(r, s)
	return p.choose(Range{r.lower, s.upper}, Range{s.lower, r.upper})
}

// Difference returns the smallest range that holds the members of r that are not in s.
func (r Range) Difference(s Range) Range { return r.Intersect(s.Inverse()) }

// ZExt returns the members, zero-extended or truncated to any width.
func (r Range) ZExt(width int) Range {
	switch {
	case width <= r.Width():
		return r.Trunc(width)
	case r.IsEmpty():
		return Empty(width)
	}
	return Inclusive(r.UMin().ZExt(width), r.UMax().ZExt(width))
}

// SExt returns the members, sign-extended or truncated to any width.
func (r Range) SExt(width int) Range {
	switch {
	case width <= r.Width():
		return r.Trunc(width)
	case r.IsEmpty():
		return Empty(width)
	}
	return Inclusive(r.SMin().SExt(width), r.SMax().SExt(width))
}

// Trunc returns the low bits of the members.
func (r Range) Trunc(width int) Range {
	switch {
	case width == r.Width():
		return r
	case r.IsEmpty():
		return Empty(width)
	case r.IsFull() || r.size().ActiveBits() > width:
		return Full(width)
	}
	return Range{r.lower.Trunc(width), r.upper.Trunc(width)}
}
