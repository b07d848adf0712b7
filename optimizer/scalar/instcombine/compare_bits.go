package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// This file merges two tests of some bits of the same values. It works on a conjunction: x || y is ~(~x && ~y).

// bitTestOf restates a condition, or its opposite, as a test of some bits. A test of one bit is an equality.
func bitTestOf(cond *ir.Instr, holds bool) (facts.BitTest, bool) {
	t, ok := facts.BitTestOf(cond, true)
	if !ok {
		pred, x, n, isCompare := match.ICmpInt(cond)
		if !isCompare || !pred.IsEquality() {
			return t, false
		}
		t = facts.BitTest{X: x, Pred: pred, Mask: apint.AllOnes(n.Width()), Want: n}
	}
	if !holds {
		t.Pred = t.Pred.Inverse()
	}
	if t.Pred == ir.IntNE && t.Mask.IsPowerOf2() && t.Want.IsSubsetOf(t.Mask) {
		t.Pred, t.Want = ir.IntEQ, t.Want.Xor(t.Mask)
	}
	return t, t.Want.IsSubsetOf(t.Mask)
}

func beforeTrunc(t facts.BitTest) facts.BitTest {
	if x, ok := match.Unary(match.OneUse(t.X), ir.OpTrunc); ok {
		t.X, t.Mask, t.Want = x, t.Mask.ZExt(x.Type().Bits()), t.Want.ZExt(x.Type().Bits())
	}
	return t
}

// (x & M1) == C1 && (x & M2) == C2 => (x & (M1 | M2)) == (C1 | C2), and the cases with !=
func (c *combiner) mergeBitTests(p pair) ir.Value {
	a, ok := bitTestOf(p.x, p.isAnd)
	b, alsoOK := bitTestOf(p.y, p.isAnd)
	if !ok || !alsoOK {
		return nil
	}
	if a.X != b.X && p.x.HasOneUse() && p.y.HasOneUse() {
		a, b = beforeTrunc(a), beforeTrunc(b)
	}
	if a.X != b.X || a.Mask.Width() != b.Mask.Width() {
		return nil
	}
	if a.Pred == ir.IntNE {
		a, b = b, a // If there is an equality, it is now a.
	}
	test := func(pred ir.Predicate, mask, want apint.Int) ir.Value {
		return c.compareInt(choose(p.isAnd, pred, pred.Inverse()), c.mask(a.X, mask), want)
	}
	// The two conflict if they name different values for a bit that both test. The further bits are b's alone.
	conflict, further := a.Want.Xor(b.Want).Intersects(a.Mask.And(b.Mask)), b.Mask.AndNot(a.Mask)
	switch {
	case a.Pred == ir.IntNE: // A difference in fewer bits is one in more bits too.
		if !conflict && further.IsZero() {
			return test(ir.IntNE, b.Mask, b.Want)
		} else if !conflict && a.Mask.IsSubsetOf(b.Mask) {
			return test(ir.IntNE, a.Mask, a.Want)
		}
	case b.Pred == ir.IntEQ && conflict, b.Pred == ir.IntNE && !conflict && further.IsZero():
		return ir.Bool(p.x.Type(), !p.isAnd) // a rules out b.
	case b.Pred == ir.IntEQ:
		return test(ir.IntEQ, a.Mask.Or(b.Mask), a.Want.Or(b.Want))
	case conflict: // a implies the difference that b asks for.
		return test(ir.IntEQ, a.Mask, a.Want)
	case further.IsPowerOf2(): // That difference can only be in the one further bit.
		return test(ir.IntEQ, a.Mask.Or(further), a.Want.Or(further.AndNot(b.Want)))
	}
	return nil
}

// part is some adjacent bits of an integer.
type part struct {
	of           ir.Value
	start, width int
}

func (p part) isDirectlyBelow(next part) bool {
	return p.of == next.of && p.start+p.width == next.start
}

// partOf matches trunc(x u>> C) and trunc(x).
func partOf(v ir.Value) (part, bool) {
	x, ok := match.Unary(match.OneUse(v), ir.OpTrunc)
	if !ok {
		return part{}, false
	}
	width := v.Type().Bits()
	if whole, amount, ok := match.Shift(match.OneUse(x), ir.OpLShr); ok && amount <= x.Type().Bits()-width {
		return part{whole, amount, width}, true
	}
	return part{x, 0, width}, true
}

// comparedParts recognises the test that two parts are equal, or with pred IntNE, that they differ.
func comparedParts(cond *ir.Instr, pred ir.Predicate) (a, b part, ok bool) {
	if !cond.HasOneUse() {
		return a, b, false
	}
	if p, x, y, isCompare := match.ICmp(cond); isCompare && p == pred {
		a, ok = partOf(x)
		b, alsoOK := partOf(y)
		return a, b, ok && alsoOK
	}
	// Other rules have turned tests of the highest bits, and of the lowest one, into tests of x ^ y.
	var tested part
	lowBitDiffers := ir.Value(cond)
	if pred == ir.IntEQ {
		lowBitDiffers, _ = match.Not(cond)
	}
	if p, v, n, isCompare := match.ICmpInt(cond); isCompare && pred == ir.IntEQ && p == ir.IntULT && n.IsPowerOf2() {
		tested = part{v, n.Log2(), n.Width() - n.Log2()}
	} else if isCompare && pred == ir.IntNE && p == ir.IntUGT && n.IsMask() {
		tested = part{v, n.ActiveBits(), n.LeadingZeros()}
	} else if v, isTrunc := match.Unary(lowBitDiffers, ir.OpTrunc); isTrunc {
		tested = part{v, 0, 1}
	}
	x, y, ok := match.Binary(tested.of, ir.OpXor)
	return part{x, tested.start, tested.width}, part{y, tested.start, tested.width}, ok && tested.width > 0
}

// low(x) == low(y) && high(x) == high(y) => both(x) == both(y)
func (c *combiner) mergeEqualParts(p pair) ir.Value {
	pred := choose(p.isAnd, ir.IntEQ, ir.IntNE)
	x0, y0, ok := comparedParts(p.x, pred)
	if !ok {
		return nil
	}
	x1, y1, ok := comparedParts(p.y, pred)
	if x0.of != x1.of || y0.of != y1.of {
		x1, y1 = y1, x1
	}
	if x1.start < x0.start {
		x0, y0, x1, y1 = x1, y1, x0, y0
	}
	if !ok || !x0.isDirectlyBelow(x1) || !y0.isDirectlyBelow(y1) {
		return nil
	}
	extract := func(low part) ir.Value {
		return c.b.Trunc(c.shift(ir.OpLShr, low.of, low.start), low.of.Type().WithBits(low.width+x1.width))
	}
	return c.b.Cmp(pred, extract(x0), extract(y0))
}
