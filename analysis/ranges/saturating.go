package ranges

import "github.com/lithe/lithe/ir/apint"

// UAddSat returns the unsigned saturating sums.
func (r Range) UAddSat(s Range) Range {
	return r.unlessEmpty(s, Inclusive(r.UMin().UAddSat(s.UMin()), r.UMax().UAddSat(s.UMax())))
}

// SAddSat returns the signed saturating sums.
func (r Range) SAddSat(s Range) Range {
	return r.unlessEmpty(s, Inclusive(r.SMin().SAddSat(s.SMin()), r.SMax().SAddSat(s.SMax())))
}

// USubSat returns the unsigned saturating differences.
func (r Range) USubSat(s Range) Range {
	return r.unlessEmpty(s, Inclusive(r.UMin().USubSat(s.UMax()), r.UMax().USubSat(s.UMin())))
}

// SSubSat returns the signed saturating differences.
func (r Range) SSubSat(s Range) Range {
	return r.unlessEmpty(s, Inclusive(r.SMin().SSubSat(s.SMax()), r.SMax().SSubSat(s.SMin())))
}

// umulSat returns the unsigned saturating products.
func (r Range) umulSat(s Range) Range {
	return r.unlessEmpty(s, Inclusive(r.UMin().UMulSat(s.UMin()), r.UMax().UMulSat(s.UMax())))
}

// SMulSat returns the signed saturating products.
func (r Range) SMulSat(s Range) Range {
	rLo, rHi, sLo, sHi := r.SMin(), r.SMax(), s.SMin(), s.SMax()
	return r.unlessEmpty(s, signedHull(rLo.SMulSat(sLo), rLo.SMulSat(sHi), rHi.SMulSat(sLo), rHi.SMulSat(sHi)))
}

func signedHull(a, b, c, d apint.Int) Range {
	return Inclusive(a.SMin(b).SMin(c).SMin(d), a.SMax(b).SMax(c).SMax(d))
}

// UShlSat returns the unsigned saturating left shifts.
func (r Range) UShlSat(s Range) Range {
	least, most, ok := r.shifts(s)
	return pick(ok, Inclusive(r.UMin().UShlSat(least), r.UMax().UShlSat(most)), Empty(r.Width()))
}

// SShlSat returns the signed saturating left shifts.
func (r Range) SShlSat(s Range) Range {
	least, most, ok := r.shifts(s)
	lo, hi := r.SMin(), r.SMax()
	return pick(ok, signedHull(lo.SShlSat(least), lo.SShlSat(most), hi.SShlSat(least), hi.SShlSat(most)),
		Empty(r.Width()))
}

// UMinWith returns the unsigned minimums.
func (r Range) UMinWith(s Range) Range {
	return r.chosen(s, Inclusive(r.UMin().UMin(s.UMin()), r.UMax().UMin(s.UMax())), Unsigned)
}

// UMaxWith returns the unsigned maximums.
func (r Range) UMaxWith(s Range) Range {
	return r.chosen(s, Inclusive(r.UMin().UMax(s.UMin()), r.UMax().UMax(s.UMax())), Unsigned)
}

// SMinWith returns the signed minimums.
func (r Range) SMinWith(s Range) Range {
	return r.chosen(s, Inclusive(r.SMin().SMin(s.SMin()), r.SMax().SMin(s.SMax())), Signed)
}

// SMaxWith returns the signed maximums.
func (r Range) SMaxWith(s Range) Range {
	return r.chosen(s, Inclusive(r.SMin().SMax(s.SMin()), r.SMax().SMax(s.SMax())), Signed)
}

// chosen narrows the bounds of a result that is always one of the operands.
func (r Range) chosen(s, bounds Range, p Preference) Range {
	return r.unlessEmpty(s, bounds.IntersectPreferring(r.unionPreferring(s, p), p))
}
