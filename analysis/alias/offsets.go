package alias

import (
	"cmp"
	"math/bits"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// compareOffsets relates x, which is a getelementptr, to y by the difference of their addresses.
func (a *Analysis) compareOffsets(x, y span, across bool) Result {
	p, q := a.addressOf(x.ptr), a.addressOf(y.ptr)
	if p.base == x.ptr && q.base == y.ptr {
		// Neither could be taken apart, as with a scalable type.
		other := y.ptr
		if gep := match.Operator(other, ir.OpGEP); gep != nil {
			other = gep.Operand(0)
		}
		return onlyIfApart(a.compare(span{ptr: match.Operator(x.ptr, ir.OpGEP).Operand(0)}, span{ptr: other}, across))
	}
	if x.size == Onwards() && y.size == Onwards() || p.offset.Width() != q.offset.Width() {
		return onlyIfApart(a.compare(span{ptr: p.base}, span{ptr: q.base}, across))
	}
	if len(p.terms) < len(q.terms) {
		x, y, p, q = y, x, q, p
	}
	d := a.subtract(p, q, across)
	if len(d.terms) == 0 && len(p.terms) == 0 && d.offset.IsZero() && p.offset.IsZero() {
		return a.compare(span{p.base, x.size}, span{q.base, y.size}, across)
	}
	if !a.same(p.base, q.base, across) {
		if len(d.terms) == 0 && (liesBeforeObject(p, d.offset, q.base, y.size) ||
			liesBeforeObject(q, d.offset.Neg(), p.base, x.size)) {
			return No
		}
		if len(d.terms) == 0 && d.offset.IsZero() {
			return a.compareShifted(span{p.base, x.size}, span{q.base, y.size}, across)
		}
		if bases := a.compare(span{ptr: p.base}, span{ptr: q.base}, across); bases != Must {
			return onlyIfApart(bases)
		}
	}
	if len(d.terms) == 0 {
		return compareAtDistance(d.offset, x.size, y.size)
	}
	if a.wantsNo && a.staysApart(d, x.size, y.size, across) {
		return No
	}
	return May
}

// compareShifted relates two spans that are both moved by one offset. Their sizes say nothing about the objects at the
// unmoved pointers, so they count as bounds only.
func (a *Analysis) compareShifted(x, y span, across bool) Result {
	return a.compare(span{x.ptr, someOf(x.size)}, span{y.ptr, someOf(y.size)}, across)
}

func onlyIfApart(r Result) Result { return min(r, May) }

// liesBeforeObject reports whether p's base would have to lie before the start of an object for p to overlap an access
// to it.
func liesBeforeObject(p address, distance apint.Int, object ir.Value, size Size) bool {
	n, bounded := size.Max()
	return isVariable(object) && bounded && p.flags.Has(ir.InBounds) && distance.FitsInt64() && distance.Int64() >= n
}

// compareAtDistance relates an access of size x to one of size y that starts distance bytes before it.
func compareAtDistance(distance apint.Int, x, y Size) Result {
	if distance.IsZero() {
		return Must
	}
	first := y
	if distance.IsNegative() {
		first, distance = x, distance.Neg()
	}
	n, bounded := first.Max()
	switch {
	case !bounded:
		return May
	case distance.Limited(uint64(n)) < uint64(n):
		return Partial
	}
	return No
}

// staysApart reports whether an access of size x misses one of size y that starts d bytes before it, for all values of
// d's terms.
func (a *Analysis) staysApart(d address, x, y Size, across bool) bool {
	width := d.offset.Width()
	bytesX, boundedX := x.Max()
	bytesY, boundedY := y.Max()
	if !boundedY || bits.Len64(uint64(max(bytesX, bytesY))) >= width-1 {
		return false
	}
	sizeX, sizeY := apint.NewSigned(width, bytesX), apint.NewSigned(width, bytesY)
	if d.flags.Has(ir.NUW) && d.offset.Uge(sizeY) {
		return true
	}
	if !boundedX {
		return false
	}
	period, reach := a.spread(d)
	phase := d.offset.SRem(period)
	if phase.IsNegative() {
		phase = phase.Add(period)
	}
	// Addresses are equal modulo a power of two, which upsets any other period if the difference can get that large.
	repeatsEvery := func(n apint.Int) bool { return n.IsPowerOf2() || !a.mayComeRound(d, sizeX.UMax(sizeY)) }
	if phase.Uge(sizeY) && period.Sub(phase).Uge(sizeX) && repeatsEvery(period) {
		return true
	}
	zero := apint.Zero(width)
	if bytesX > 0 && bytesY > 0 && !reach.Add(ranges.New(zero, sizeX)).Overlaps(ranges.New(zero, sizeY)) {
		return true
	}
	if gap, ok := a.leastMagnitude(d.terms, across); ok && repeatsEvery(d.terms[0].scale.Abs()) {
		below, above := d.offset.Sub(gap), d.offset.Add(gap)
		return below.IsNegative() && below.Neg().Uge(sizeX) && above.IsNonNegative() && above.Uge(sizeY)
	}
	return false
}

// mayComeRound reports whether d, as a whole number, may come within a margin of the size of the address space.
func (a *Analysis) mayComeRound(d address, margin apint.Int) bool {
	if d.flags.Has(ir.NUSW) {
		return false // It is the distance between two addresses of which neither has wrapped.
	}
	extent := d.offset.Abs().UAddSat(margin)
	for _, t := range d.terms {
		values := t.productRange(a.factsOf(t).values)
		extent = extent.UAddSat(values.SMin().Abs().UMax(values.SMax().Abs()))
	}
	return extent.IsAllOnes()
}

// productRange returns the range of index * scale, given that of the value.
func (t term) productRange(values ranges.Range) ranges.Range {
	if t.exact {
		return t.convertRange(values).SMulSat(ranges.Of(t.scale))
	}
	return t.convertRange(values).Mul(ranges.Of(t.scale))
}

// spread returns a number that divides the sum of d's terms, and the range of d.
func (a *Analysis) spread(d address) (period apint.Int, total ranges.Range) {
	width := d.offset.Width()
	period, total = apint.Zero(width), ranges.Of(d.offset)
	for _, t := range d.terms {
		known := a.factsOf(t)
		divisor := t.scale.Abs()
		if !t.exact {
			divisor = apint.OneBit(width, t.scale.TrailingZeros())
		}
		if zeros := known.trailingZeros; zeros < divisor.LeadingZeros()-1 {
			divisor = divisor.Shl(zeros)
		}
		period = period.GCD(divisor)

		if values := t.productRange(known.values); t.negated {
			total = total.Sub(values)
		} else {
			total = total.Add(values)
		}
	}
	return period, total
}

// indexFacts is what is known about the value of a term.
type indexFacts struct {
	value         ir.Value
	trailingZeros int
	values        ranges.Range
}

func (a *Analysis) factsOf(t term) indexFacts {
	about, known := new(indexFacts), false
	if t.at != nil {
		about, known = a.indices.slot(a.f, t.at)
	}
	if !known || about.value != t.value {
		q := a.factsAt(t.at)
		bits := q.Bits(t.value)
		values := q.Range(t.value, false).IntersectPreferring(ranges.FromBits(bits, true), ranges.Signed)
		*about = indexFacts{t.value, bits.MinTrailingZeros(), values}
	}
	return *about
}

func (x index) convertRange(r ranges.Range) ranges.Range {
	narrow := r.Width() - x.trunc
	if x.trunc > 0 {
		r = r.Trunc(narrow)
	}
	if x.nonNegative {
		r = r.Intersect(ranges.New(apint.Zero(narrow), apint.SignedMin(narrow)))
	}
	if x.sext > 0 {
		r = r.SExt(narrow + x.sext)
	}
	if x.zext > 0 {
		r = r.ZExt(x.width())
	}
	return r
}

// leastMagnitude returns a bound below which the magnitude of the sum of the terms never falls.
func (a *Analysis) leastMagnitude(terms []term, across bool) (apint.Int, bool) {
	t := terms[0]
	// A product that can wrap might come back to zero.
	spare := t.sext + t.zext
	fits := t.exact || t.scale.Abs().ActiveBits() <= spare+1 && t.scale.Abs().Dec().ActiveBits() <= spare
	if t.trunc > 0 || len(terms) > 2 {
		return t.scale, false
	}
	if len(terms) == 1 {
		return t.scale.Abs(), fits && a.factsAt(t.at).IsNonZero(t.value)
	}
	u := terms[1]
	if t.signedScale() != u.signedScale().Neg() || !t.convertsLike(u.index) {
		return t.scale, false
	}
	// Two values that differ by a constant before they are extended differ by at least that afterwards, one way round
	// or the other.
	e, f := linearForm(index{value: t.value}, maxLinks), linearForm(index{value: u.value}, maxLinks)
	if e.scale == f.scale && e.convertsLike(f.index) && a.same(e.value, f.value, across) {
		difference := e.offset.Sub(f.offset)
		gap, wraps := difference.UMin(difference.Neg()).ZExt(t.width()).SMulOverflow(t.scale.Abs())
		return gap, !wraps && (fits || t.sext+t.zext == 0)
	}
	fits = fits && (!t.exact || u.exact)
	return t.scale.Abs(), fits && !across && a.factsAt(cmp.Or(t.at, u.at)).NotEqual(t.value, u.value)
}
