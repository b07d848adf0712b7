package scev

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir/apint"
)

// maxQuadraticLaps bounds how often a quadratic recurrence is followed across the end of its integers.
const maxQuadraticLaps = 4

// iterationsWithin returns the first iteration at which a recurrence of constants is outside a range, or nil.
func (a *Analysis) iterationsWithin(rec *Expr, r ranges.Range) *Expr {
	if !all(rec.operands, isConstant) || r.IsFull() {
		return nil
	}
	if !r.Contains(rec.Start().number) {
		return a.Int(rec.width, 0)
	}
	switch len(rec.operands) {
	case 2:
		// The steps to the end of the range, unless the last one jumps over all that is outside it.
		start, step := rec.operands[0].number, rec.operands[1].number
		room := r.Upper().Dec().Sub(start)
		if step.IsNegative() {
			room = start.Sub(r.Lower())
		}
		if n := room.UDiv(step.Abs()).Inc(); !r.Contains(start.Add(step.Mul(n))) {
			return a.Const(n)
		}
	case 3:
		return a.quadraticWithin(rec, r)
	}
	return nil
}

// quadraticWithin computes {start,+,step,+,change} exactly, and finds where it leaves one copy of r after another.
func (a *Analysis) quadraticWithin(rec *Expr, r ranges.Range) *Expr {
	wide := 3*rec.width + 4
	start := rec.operands[0].number.Sub(r.Lower()).ZExt(wide)
	step, change := rec.operands[1].number.SExt(wide), rec.operands[2].number.SExt(wide)
	at := func(n apint.Int) apint.Int { return start.Add(step.Mul(n)).Add(change.Mul(n.Mul(n.Dec()).AShr(1))) }
	size, end := r.Upper().Sub(r.Lower()).ZExt(wide), apint.LowBits(wide, rec.width)
	turn := step.Neg().SDiv(change).SMax(apint.Zero(wide)) // it is monotonic up to here, and from one later on
	for n, laps := apint.Zero(wide), 0; laps <= maxQuadraticLaps; laps++ {
		floor := at(n).AndNot(end)
		inside := func(n apint.Int) bool { return at(n).Sub(floor).Ult(size) }
		if !inside(n) {
			return a.Const(n.Trunc(rec.width))
		}
		last := end
		if n.Ult(turn) && !inside(turn) {
			last = turn
		} else if n.Ule(turn) {
			if n = turn.Inc(); !inside(n) {
				continue
			}
		}
		if inside(last) {
			return nil
		}
		for last.Sub(n).Ugt(apint.One(wide)) {
			if middle := n.Add(last).LShr(1); inside(middle) {
				n = middle
			} else {
				last = middle
			}
		}
		n = last
	}
	return nil
}

// solveWithWrapping counts the iterations in which an affine recurrence of constants compares so with a constant,
// however often it wraps. It returns nil for any other comparison, and for one that always holds.
func (t exitTest) solveWithWrapping(c Comparison) *Expr {
	if c = t.canonical(c); !c.X.IsAffineIn(t.loop) || !all(c.X.operands, isConstant) || c.Y.kind != Constant {
		return nil
	}
	outside := ranges.ExactRegion(c.Pred, c.Y.number).Inverse().Offset(c.X.Start().number.Neg())
	if outside.ContainsZero() {
		return t.Int(c.X.width, 0)
	}
	wide := 2*c.X.width + 2
	step, modulus := c.X.operands[1].number.ZExt(wide), apint.OneBit(wide, c.X.width)
	n, ok := firstMultipleIn(step, modulus, outside.UMin().ZExt(wide), outside.UMax().ZExt(wide))
	if !ok {
		return nil
	}
	return t.Const(n.Trunc(c.X.width))
}

// firstMultipleIn returns the least n with low <= step*n mod modulus <= high, for 0 < low <= high < modulus.
// If no multiple of step lies between the bounds, the number of laps solves a smaller problem of the same form, as in
// Euclid's algorithm.
func firstMultipleIn(step, modulus, low, high apint.Int) (apint.Int, bool) {
	if step.IsZero() {
		return step, false
	}
	firstFrom := func(x apint.Int) apint.Int { return x.Add(step).Dec().UDiv(step) }
	if n := firstFrom(low); n.Mul(step).Ule(high) {
		return n, true
	}
	laps, ok := firstMultipleIn(modulus.URem(step), step, step.Sub(high.URem(step)), step.Sub(low.URem(step)))
	return firstFrom(low.Add(laps.Mul(modulus))), ok
}
