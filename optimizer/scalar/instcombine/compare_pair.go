package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// This file turns the conjunction, disjunction or difference of two comparisons into one.

// pair is x && y or x || y.
type pair struct {
	x, y  *ir.Instr
	isAnd bool
	// guarded is set if y may be poison where x decides the result.
	guarded bool
}

// a && b => one comparison; also (a && other) && b, and the same for ||
func (c *combiner) mergeConditions(in *ir.Instr) ir.Value {
	x, y, isAnd, ok := logicalParts(in)
	if !ok {
		return nil
	}
	guarded := in.Is(ir.OpSelect)
	if v := c.mergePair(x, y, isAnd, guarded); v != nil || guarded {
		return v
	}
	for one, nested := range match.Orders(x, y) {
		a, b, innerIsAnd, ok := logicalParts(match.OneUse(nested))
		if !ok || innerIsAnd != isAnd {
			continue
		}
		inner := nested.(*ir.Instr)
		if v := c.mergePair(one, a, isAnd, false); v != nil {
			return c.logic(inner, isAnd, v, b)
		}
		if v := c.mergePair(one, b, isAnd, inner.Is(ir.OpSelect)); v != nil {
			return c.logic(inner, isAnd, a, v)
		}
	}
	return nil
}

func (c *combiner) mergePair(x, y ir.Value, isAnd, guarded bool) ir.Value {
	p := pair{match.Instr(x), match.Instr(y), isAnd, guarded}
	if p.x == nil || p.y == nil {
		return nil
	}
	for _, merge := range [...]func(*combiner, pair) ir.Value{
		(*combiner).mergeSameOperands, (*combiner).mergeBitTests, (*combiner).mergeEqualParts, (*combiner).mergeRanges,
		(*combiner).mergeFloatTests,
	} {
		if v := merge(c, p); v != nil {
			return v
		}
	}
	return nil
}

// Sets of outcomes, in the bits of fcmp's predicates.
const (
	outcomeEqual = 1 << iota
	outcomeGreater
	outcomeLess
)

func outcomes(p ir.Predicate) (set int) {
	if !p.IsInt() {
		return int(p)
	}
	if p.TrueWhenEqual() {
		set |= outcomeEqual
	}
	if p.IsGreater() || p == ir.IntNE {
		set |= outcomeGreater
	}
	if p.IsLess() || p == ir.IntNE {
		set |= outcomeLess
	}
	return set
}

// combineCompares makes a op b for two comparisons of the same operands.
func (c *combiner) combineCompares(op ir.Opcode, a, b *ir.Instr) ir.Value {
	if a.Op() != b.Op() || !a.Op().IsCompare() {
		return nil
	}
	x, y, p, q := a.Operand(0), a.Operand(1), a.Predicate(), b.Predicate()
	if b.Operand(0) == y && b.Operand(1) == x {
		q = q.Swapped()
	} else if b.Operand(0) != x || b.Operand(1) != y {
		return nil
	}
	set := outcomes(p) ^ outcomes(q)
	switch op {
	case ir.OpAnd:
		set = outcomes(p) & outcomes(q)
	case ir.OpOr:
		set = outcomes(p) | outcomes(q)
	}
	if !p.IsInt() {
		return c.b.Cmp(ir.Predicate(set), x, y, a.Flags()&b.Flags())
	}
	signed := p.IsSigned() || q.IsSigned()
	if signed && (p.IsUnsigned() || q.IsUnsigned()) {
		return nil
	}
	return c.compareForOutcomes(set, signed, x, y)
}

// compareForOutcomes makes the integer comparison that holds for exactly these outcomes.
func (c *combiner) compareForOutcomes(set int, signed bool, x, y ir.Value) ir.Value {
	for pred := ir.IntEQ; pred <= ir.IntSLE; pred++ {
		if outcomes(pred) == set && (pred.IsEquality() || pred.IsSigned() == signed) {
			return c.b.Cmp(pred, x, y)
		}
	}
	return ir.Bool(x.Type().WithBits(1), set != 0)
}

// x < y || x == y => x <= y
func (c *combiner) mergeSameOperands(p pair) ir.Value {
	if p.isAnd {
		return c.combineCompares(ir.OpAnd, p.x, p.y)
	}
	return c.combineCompares(ir.OpOr, p.x, p.y)
}

// rangeTest is the condition that x is in a range.
type rangeTest struct {
	x      ir.Value
	region ranges.Range
}

func rangeTestOf(cmp *ir.Instr) (rangeTest, bool) {
	pred, x, n, ok := match.ICmpInt(cmp)
	if !ok {
		return rangeTest{}, false
	}
	return rangeTest{x, ranges.ExactRegion(pred, n)}, true
}

// deeper restates the test in terms of what x is computed from, if that is exact.
func (t rangeTest) deeper() rangeTest {
	if x, step, _, ok := match.AddLike(t.x); ok {
		if n, ok := match.Int(step); ok {
			return rangeTest{x, t.region.Offset(n.Neg())}
		}
	}
	x, m, ok := match.BinaryInt(match.OneUse(t.x), ir.OpAnd)
	if !ok || !m.IsNegatedPowerOf2() {
		return t
	}
	if n, ok := t.region.Single(); ok && n.IsSubsetOf(m) {
		return rangeTest{x, ranges.New(n, n.Sub(m))}
	}
	if n, ok := t.region.SingleMissing(); ok && n.IsSubsetOf(m) {
		return rangeTest{x, ranges.New(n.Sub(m), n)}
	}
	return t
}

// commonRangeTests restates two comparisons with constants as ranges of one value.
func commonRangeTests(x, y *ir.Instr) (a, b rangeTest, ok bool) {
	first, ok := rangeTestOf(x)
	second, alsoOK := rangeTestOf(y)
	if !ok || !alsoOK {
		return a, b, false
	}
	for _, a := range [2]rangeTest{first, first.deeper()} {
		for _, b := range [2]rangeTest{second, second.deeper()} {
			if a.x == b.x {
				return a, b, true
			}
		}
	}
	return a, b, false
}

// x in A || x in B => x in A ∪ B, also if the two differ in one bit
func (c *combiner) mergeRanges(p pair) ir.Value {
	a, b, ok := commonRangeTests(p.x, p.y)
	if !ok {
		return nil
	}
	x, first, second := a.x, a.region, b.region
	if p.isAnd {
		first, second = first.Inverse(), second.Inverse()
	}
	union, exact := first.ExactUnion(second)
	if !exact {
		bit := first.Lower().Xor(second.Lower())
		if !p.x.HasOneUse() || !p.y.HasOneUse() || first.IsWrapped() || second.IsWrapped() || !bit.IsPowerOf2() ||
			bit != first.Upper().Dec().Xor(second.Upper().Dec()) || first.Upper().Sub(first.Lower()) != second.Upper().Sub(second.Lower()) {
			return nil
		}
		if union = first; second.Lower().Ult(first.Lower()) {
			union = second
		}
		x = c.mask(x, bit.Not())
	}
	if p.isAnd {
		union = union.Inverse()
	}
	return c.inRange(x, union)
}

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
	if ok && alsoOK && a.X != b.X && p.x.HasOneUse() && p.y.HasOneUse() {
		a, b = beforeTrunc(a), beforeTrunc(b)
	}
	if !ok || !alsoOK || a.X != b.X || a.Mask.Width() != b.Mask.Width() {
		return nil
	}
	if a.Pred == ir.IntNE {
		a, b = b, a
	}
	test := func(pred ir.Predicate, mask, want apint.Int) ir.Value {
		if !p.isAnd {
			pred = pred.Inverse()
		}
		return c.compareInt(pred, c.mask(a.X, mask), want)
	}
	conflict, further := a.Want.Xor(b.Want).Intersects(a.Mask.And(b.Mask)), b.Mask.AndNot(a.Mask)
	switch {
	case a.Pred == ir.IntNE: // both are; the narrower test implies the wider
		if !conflict && further.IsZero() {
			return test(ir.IntNE, b.Mask, b.Want)
		} else if !conflict && a.Mask.IsSubsetOf(b.Mask) {
			return test(ir.IntNE, a.Mask, a.Want)
		}
	case b.Pred == ir.IntEQ && conflict, b.Pred == ir.IntNE && !conflict && further.IsZero():
		return ir.Bool(p.x.Type(), !p.isAnd)
	case b.Pred == ir.IntEQ:
		return test(ir.IntEQ, a.Mask.Or(b.Mask), a.Want.Or(b.Want))
	case conflict:
		return test(ir.IntEQ, a.Mask, a.Want)
	case further.IsPowerOf2():
		return test(ir.IntEQ, a.Mask.Or(further), a.Want.Or(further.AndNot(b.Want)))
	}
	return nil
}

// part is some adjacent bits of an integer.
type part struct {
	of           ir.Value
	start, width int
}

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
	var difference ir.Value
	var start, width int
	low := ir.Value(cond)
	if pred == ir.IntEQ {
		low, _ = match.Not(cond)
	}
	if p, v, n, isCompare := match.ICmpInt(cond); isCompare && pred == ir.IntEQ && p == ir.IntULT && n.IsPowerOf2() {
		difference, start, width = v, n.Log2(), n.Width()-n.Log2()
	} else if isCompare && pred == ir.IntNE && p == ir.IntUGT && n.IsMask() {
		difference, start, width = v, n.ActiveBits(), n.LeadingZeros()
	} else if v, isTrunc := match.Unary(low, ir.OpTrunc); isTrunc {
		difference, width = v, 1
	}
	x, y, ok := match.Binary(difference, ir.OpXor)
	return part{x, start, width}, part{y, start, width}, ok && width > 0
}

// low(x) == low(y) && high(x) == high(y) => both(x) == both(y)
func (c *combiner) mergeEqualParts(p pair) ir.Value {
	pred := ir.IntNE
	if p.isAnd {
		pred = ir.IntEQ
	}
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
	if !ok || x0.of != x1.of || y0.of != y1.of || x0.start+x0.width != x1.start || y0.start+y0.width != y1.start {
		return nil
	}
	extract := func(low part) ir.Value {
		return c.b.Trunc(c.shift(ir.OpLShr, low.of, low.start), low.of.Type().WithBits(low.width+x1.width))
	}
	return c.b.Cmp(pred, extract(x0), extract(y0))
}

// (x < y) ^ (x > y) => x != y, and ranges likewise; a ^ b => a & ~b if b implies a
func (c *combiner) differenceOfConditions(in *ir.Instr) ir.Value {
	x, y := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if x == nil || y == nil || !in.Type().Scalar().IsBool() {
		return nil
	}
	if v := c.mergeClassTests(ir.OpXor, x, y); v != nil || !x.Is(ir.OpICmp) || !y.Is(ir.OpICmp) {
		return v
	}
	if v := c.combineCompares(ir.OpXor, x, y); v != nil {
		return v
	}
	if a, b, ok := commonRangeTests(x, y); ok && x.Operand(0) == y.Operand(0) {
		either, ok := a.region.ExactUnion(b.region)
		both, alsoOK := a.region.ExactIntersect(b.region)
		if r, exact := either.ExactIntersect(both.Inverse()); ok && alsoOK && exact {
			_, _, offset := r.AsCompare()
			if r.IsFull() || r.IsEmpty() || x.HasOneUse() && y.HasOneUse() || offset.IsZero() && (x.HasOneUse() || y.HasOneUse()) {
				return c.inRange(a.x, r)
			}
		}
	}
	either, both := c.simplifier().Binary(ir.OpOr, x, y, 0), c.simplifier().Binary(ir.OpAnd, x, y, 0)
	for weaker, stronger := range match.Orders(x, y) {
		if either == weaker && both == stronger && canFlip(stronger, in) {
			c.flip(stronger, in)
			return c.b.And(x, y)
		}
	}
	return nil
}
