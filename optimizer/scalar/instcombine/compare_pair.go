package instcombine

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file turns the conjunction, disjunction or difference of two comparisons into one.
//
// In x ? y : false, poison in y does no harm where x is false. Each merged test is therefore built afresh from values
// that x depends on too, and takes no flag from y alone.

// pair is x && y or x || y.
type pair struct {
	x, y  *ir.Instr
	isAnd bool
	// guarded is set if y may be poison where x decides the result.
	guarded bool
}

func (p pair) op() ir.Opcode { return choose(p.isAnd, ir.OpAnd, ir.OpOr) }

// a && b => one comparison; also (a && other) & b, and the same for ||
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
	if v := c.combineCompares(p.op(), p.x, p.y); v != nil {
		return v
	}
	for _, merge := range [...]func(*combiner, pair) ir.Value{
		(*combiner).mergeBitTests, (*combiner).mergeEqualParts, (*combiner).mergeRanges, (*combiner).mergeFloatTests,
	} {
		if v := merge(c, p); v != nil {
			return v
		}
	}
	return nil
}

// outcomes is a set of the ways in which two numbers can compare. The predicates of fcmp are numbered so.
type outcomes uint8

const (
	equal outcomes = 1 << iota
	greater
	less
	unordered
)

// outcomesOf returns those for which a predicate holds.
func outcomesOf(p ir.Predicate) outcomes {
	switch {
	case !p.IsInt():
		return outcomes(p)
	case p == ir.IntNE:
		return less | greater
	}
	return choose(p.TrueWhenEqual(), equal, 0) | choose(p.IsGreater(), greater, 0) | choose(p.IsLess(), less, 0)
}

// combineSets applies an and, an or or an xor to the sets for which two tests hold.
func combineSets[Set outcomes | ir.FPClass](op ir.Opcode, a, b Set) Set {
	switch op {
	case ir.OpAnd:
		return a & b
	case ir.OpOr:
		return a | b
	}
	return a ^ b
}

// x < y || x == y => x <= y, for any two comparisons of the same operands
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
	holds := combineSets(op, outcomesOf(p), outcomesOf(q))
	if !p.IsInt() {
		return c.b.Cmp(ir.Predicate(holds), x, y, edit.CommonFlags(a, b))
	}
	signed := p.IsSigned() || q.IsSigned()
	if signed && (p.IsUnsigned() || q.IsUnsigned()) {
		return nil // They speak of different orders.
	}
	return c.compareForOutcomes(holds, signed, x, y)
}

// compareForOutcomes makes the integer comparison that holds for exactly these outcomes.
func (c *combiner) compareForOutcomes(holds outcomes, signed bool, x, y ir.Value) ir.Value {
	for pred := ir.IntEQ; pred <= ir.IntSLE; pred++ {
		if outcomesOf(pred) == holds && (pred.IsEquality() || pred.IsSigned() == signed) {
			return c.b.Cmp(pred, x, y)
		}
	}
	return ir.Bool(x.Type().WithBits(1), holds != 0)
}

// rangeTest is the condition that x is in a range.
type rangeTest struct {
	x      ir.Value
	region ranges.Range
}

func rangeTestOf(cond *ir.Instr) (rangeTest, bool) {
	pred, x, n, ok := match.ICmpInt(cond)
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
	// To have certain high bits is to lie in an aligned block, whose size is -m.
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

// x in A || x in B => x in A ∪ B, also if the two differ in one bit; && is the same for the complements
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
		bit, ok := soleDifferingBit(first, second)
		if !ok || !p.x.HasOneUse() || !p.y.HasOneUse() {
			return nil
		}
		// Clearing the bit maps the higher range onto the lower.
		x, union = c.mask(x, bit.Not()), choose(second.Lower().Ult(first.Lower()), second, first)
	}
	return c.inRange(x, choose(p.isAnd, union.Inverse(), union))
}

// soleDifferingBit returns the bit by whose flipping each of two ranges, which lie apart, becomes the other.
func soleDifferingBit(a, b ranges.Range) (bit apint.Int, ok bool) {
	bit = a.Lower().Xor(b.Lower())
	sameSize := a.Upper().Sub(a.Lower()) == b.Upper().Sub(b.Lower())
	endsAlike := bit == a.Upper().Dec().Xor(b.Upper().Dec())
	return bit, !a.IsWrapped() && !b.IsWrapped() && bit.IsPowerOf2() && sameSize && endsAlike
}

// (x < y) ^ (x > y) => x != y, and ranges likewise; a ^ b => a & ~b if b implies a
func (c *combiner) differenceOfConditions(in *ir.Instr) ir.Value {
	x, y := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if x == nil || y == nil || !isBoolean(in) {
		return nil
	}
	if v := c.mergeClassTests(ir.OpXor, x, y); v != nil || !x.Is(ir.OpICmp) || !y.Is(ir.OpICmp) {
		return v
	}
	if v := c.combineCompares(ir.OpXor, x, y); v != nil {
		return v
	}
	if v := c.differenceOfRanges(x, y); v != nil {
		return v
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

func (c *combiner) differenceOfRanges(x, y *ir.Instr) ir.Value {
	a, b, ok := commonRangeTests(x, y)
	if !ok || x.Operand(0) != y.Operand(0) {
		return nil
	}
	either, ok := a.region.ExactUnion(b.region)
	both, alsoOK := a.region.ExactIntersect(b.region)
	r, exact := either.ExactIntersect(both.Inverse())
	if !ok || !alsoOK || !exact {
		return nil
	}
	// Each new instruction must take the place of a comparison that goes away.
	_, _, offset := r.AsCompare()
	if !r.IsFull() && !r.IsEmpty() && 1+count(!offset.IsZero()) > count(x.HasOneUse(), y.HasOneUse()) {
		return nil
	}
	return c.inRange(a.x, r)
}
