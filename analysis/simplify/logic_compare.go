package simplify

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// logicOfCompares handles the and or or of two comparisons, which may both be behind the same cast.
func (s Simplifier) logicOfCompares(b binary) ir.Value {
	inner := b
	x, y := match.Instr(b.x), match.Instr(b.y)
	if x != nil && x.Op().IsCast() && y.Is(x.Op()) && x.Operand(0).Type() == y.Operand(0).Type() {
		inner.x, inner.y = x.Operand(0), y.Operand(0)
	}
	if !isBool(inner.x) {
		return nil
	}
	v := s.eitherOrder(inner, Simplifier.logicOfRanges, Simplifier.logicOfZeroTest, Simplifier.logicOfNaNTests,
		Simplifier.logicOfOverflowTest, Simplifier.logicWithEquality)
	if v == nil || inner == b {
		return v
	}
	if c, ok := v.(ir.Constant); ok {
		return fold.Cast(s.q.Layout(), x.Op(), c, x.Type())
	}
	return nil
}

// conjunct returns an operand of an and, or the inverse of an operand of an or, so that one rule serves both.
func (b binary) conjunct(v ir.Value) (facts.Comparison, bool) {
	return facts.ComparisonOf(v, b.op == ir.OpAnd)
}

// contradiction is the result if the conjuncts cannot both hold.
func (b binary) contradiction() ir.Value { return ir.Bool(b.x.Type(), b.op == ir.OpOr) }

// logicOfRanges compares the values that two tests of one integer, or of its sum with a constant, allow.
func (s Simplifier) logicOfRanges(b binary) ir.Value {
	left, ok := b.conjunct(b.x)
	right, both := b.conjunct(b.y)
	m, leftConstant := match.Int(left.Y)
	n, rightConstant := match.Int(right.Y)
	if !ok || !both || !leftConstant || !rightConstant {
		return nil
	}
	first, second := ranges.ExactRegion(left.Pred, m), ranges.ExactRegion(right.Pred, n)
	if left.X == right.X {
		if !first.Overlaps(second) {
			return b.contradiction()
		}
		return when(first.ContainsRange(second), b.y)
	}
	if a, step, ok := match.BinaryInt(left.X, ir.OpAdd); ok && a == right.X {
		sums := second.Binary(ir.OpAdd, ranges.Of(step), match.Flags(left.X))
		return when(!first.Overlaps(sums), b.contradiction())
	}
	// Some bit is set in a value that is not zero, and in no other.
	count := match.Intrinsic(left.X, intrinsic.Ctpop)
	countsSome := count != nil && left.Pred == ir.IntEQ && !m.IsZero()
	isNonZeroTest := right.Pred == ir.IntNE && n.IsZero()
	return when(countsSome && isNonZeroTest && count.Arg(0) == right.X, b.x)
}

// logicOfZeroTest handles a test of z against zero together with an unsigned ordering
// that involves z or what it is made of.
func (s Simplifier) logicOfZeroTest(b binary) ir.Value {
	test, ok := b.conjunct(b.x)
	order, both := b.conjunct(b.y)
	if !ok || !both || !test.Pred.IsEquality() || !match.IsZero(test.Y) || !order.Pred.IsUnsigned() {
		return nil
	}
	z, isZero := test.X, test.Pred == ir.IntEQ
	if order.Y == z {
		order = order.Swapped()
	}
	// What the ordering says about z, and what z being zero says about the ordering.
	var orderMeansNonZero, zeroMeansOrder bool
	switch p, q, isDifference := match.Binary(z, ir.OpSub); {
	case isDifference && isPair(order.X, order.Y, p, q):
		orderMeansNonZero, zeroMeansOrder = order.Pred.IsStrict(), !order.Pred.IsStrict()
	case order.X != z:
	case order.Pred == ir.IntUGT || order.Pred == ir.IntULE,
		s.q.IsNonZero(order.Y), isDifference && order.Y == p && s.q.IsNonZero(q):
		orderMeansNonZero, zeroMeansOrder = order.Pred.IsGreater(), order.Pred.IsLess()
	}
	switch {
	case orderMeansNonZero:
		return either(isZero, b.contradiction(), b.y)
	case zeroMeansOrder && isZero:
		return b.x
	}
	return nil
}

// logicOfNaNTests handles "a is ordered" together with a comparison of a.
func (s Simplifier) logicOfNaNTests(b binary) ir.Value {
	test, a, number, ok := match.FCmp(b.x)
	pred, p, q, both := match.FCmp(b.y)
	if b.op == ir.OpOr {
		test, pred = test.Inverse(), pred.Inverse()
	}
	if !ok || !both || test != ir.FloatORD && test != ir.FloatUNO || !pred.IsOrdered() {
		return nil
	}
	compared := func(v ir.Value) bool {
		abs := match.Intrinsic(v, intrinsic.Fabs)
		return v == a || abs != nil && abs.Arg(0) == a
	}
	if n, ok := match.Float(number); !ok || n.IsNaN() || !compared(p) && !compared(q) {
		return nil
	}
	return either(test == ir.FloatORD, b.y, b.contradiction())
}

// logicOfOverflowTest handles a != 0 && overflow(a * c) => overflow(a * c).
func (s Simplifier) logicOfOverflowTest(b binary) ir.Value {
	test, ok := b.conjunct(b.x)
	flag := b.y
	if b.op == ir.OpOr {
		flag, _ = match.Not(flag)
	}
	extract := match.Op(flag, ir.OpExtractValue)
	if !ok || test.Pred != ir.IntNE || !match.IsZero(test.Y) || extract == nil || extract.Indices()[0] != 1 {
		return nil
	}
	op, _, call := facts.CheckedArithmetic(extract.Operand(0))
	return when(op == ir.OpMul && call.OperandIndex(test.X) >= 0, b.y)
}

// logicWithEquality evaluates one operand for the case that the other, an equality, has equal sides.
func (s Simplifier) logicWithEquality(b binary) ir.Value {
	c, ok := b.conjunct(b.x)
	if !ok || !c.Pred.IsEquality() {
		return nil
	}
	for old, replacement := range match.Orders(c.X, c.Y) {
		switch v := s.WithoutUndef().Replaced(b.y, old, replacement, true); {
		case v == nil:
		case v == b.contradiction():
			return either(c.Pred == ir.IntEQ, v, b.y)
		case c.Pred == ir.IntEQ && v == ir.Value(ir.Bool(b.x.Type(), b.op == ir.OpAnd)):
			return b.x
		}
	}
	return nil
}

// logicByImplication handles conditions of which one decides the other.
func (s Simplifier) logicByImplication(b binary) ir.Value {
	// An implication looks into chains of and and or by itself. To repeat it for each regrouping would find little.
	if !isBool(b.x) || s.nesting > 1 {
		return nil
	}
	isAnd := b.op == ir.OpAnd
	for x, y := range match.Orders(b.x, b.y) {
		if result, known := facts.Implies(x, isAnd, y); known {
			return either(result == isAnd, x, b.contradiction())
		}
	}
	return nil
}
