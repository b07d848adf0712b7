package simplify

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// compareShapes handles a comparison whose one side is computed from the other.
func (s Simplifier) compareShapes(c compare) ir.Value {
	hasShape := func(v ir.Value) bool {
		op := match.Opcode(v)
		return op.IsBinary() || op == ir.OpCall || op == ir.OpSelect
	}
	if !hasShape(c.x) && !hasShape(c.y) || !c.x.Type().Scalar().IsInt() {
		return nil
	}
	for range 2 {
		if match.Instr(c.x) != nil {
			v := s.firstVerdict(c, Simplifier.compareWithOperand, Simplifier.compareSum, Simplifier.compareMinMax,
				Simplifier.compareMonotonic)
			if v != nil {
				return v
			}
		}
		c.swap()
	}
	return nil
}

func (s Simplifier) compareWithOperand(c compare) ir.Value {
	in, y := match.Instr(c.x), c.y
	if !in.Op().IsBinary() {
		// Saturation stays on the near side of the wrapping result.
		if id := in.Intrinsic(); id == intrinsic.UAddSat && match.IsBinary(y, ir.OpAdd, in.Arg(0), in.Arg(1)) {
			return c.given(ir.IntUGE)
		} else if id == intrinsic.USubSat && match.IsBinary(y, ir.OpSub, in.Arg(0), in.Arg(1)) {
			return c.given(ir.IntULE)
		}
		return nil
	}
	other, usesY := match.Other(in, in.Op(), y)
	n, constant := match.IntOrPoison(in.Operand(1))
	op := in.Op()
	shrinks := constant && (op == ir.OpLShr && !n.IsZero() || op == ir.OpUDiv && !n.IsOne())
	switch {
	case op == ir.OpOr && usesY && c.pred.IsSigned():
		// More bits make a number greater, unless one of them is the sign.
		if added := s.q.Bits(other); added.IsNonNegative() || s.q.IsNegative(y) {
			return c.given(ir.IntSGE)
		} else if added.IsNegative() && s.q.IsNonNegative(y) {
			return c.given(ir.IntSLT)
		}
	case op == ir.OpURem && in.Operand(1) == y:
		return c.given(choose(c.pred.IsSigned() && s.q.IsNonNegative(y), ir.IntSLT, ir.IntULT))
	case usesY && shrinks && s.q.IsNonZero(y):
		return c.given(ir.IntULT)
	case constant && (op == ir.OpUDiv || op == ir.OpLShr) && scalesDown(in.Operand(0), y, op, n):
		return c.given(ir.IntULE)
	case op == ir.OpSub && in.Operand(1) == y && match.EveryInt(in.Operand(0), isOdd):
		return c.given(ir.IntNE) // An odd number is not twice y.
	case op == ir.OpSub && match.IsZero(in.Operand(0)):
		narrow, extended := match.Unary(in.Operand(1), ir.OpZExt)
		if limit, ok := match.Int(y); ok && extended {
			negations := ranges.Full(narrow.Type().Bits()).ZExt(limit.Width()).Neg()
			result, known := negations.Compare(c.pred, ranges.Of(limit))
			return verdict(y, result, known)
		}
	case op == ir.OpShl && match.EveryInt(in.Operand(0), apint.Int.IsPowerOf2):
		// The result is a single bit, or zero if that can be shifted out.
		limit, ok := match.IntOrPoison(y)
		keepsBit := in.Flags() != 0 || match.IsOne(in.Operand(0))
		if ok && c.pred.IsEquality() && !limit.IsPowerOf2() && (!limit.IsZero() || keepsBit) {
			return c.given(ir.IntNE)
		}
	}
	return nil
}

func liesBetweenZeroAnd(m, n apint.Int) bool {
	return m.IsNonNegative() && m.Sle(n) || !m.IsPositive() && n.Sle(m)
}

func isOdd(n apint.Int) bool { return n.Bit(0) }

// scalesDown reports whether scaled is y times a constant that is at most the divisor "1 op n" stands for.
func scalesDown(scaled, y ir.Value, op ir.Opcode, n apint.Int) bool {
	if op == ir.OpLShr {
		n = apint.OneBit(n.Width(), n.ShiftAmount())
	}
	if a, factor, ok := match.BinaryInt(scaled, ir.OpMul); ok {
		return a == y && factor.Ule(n)
	}
	a, amount, ok := match.Shift(scaled, ir.OpShl)
	return ok && a == y && apint.OneBit(n.Width(), amount).Ule(n)
}

// keepsOrder reports whether adding the same to both sides, as this sum does, keeps the result of pred.
func keepsOrder(sum ir.Value, pred ir.Predicate) bool {
	return pred.IsEquality() || match.Flags(sum).Has(choose(pred.IsSigned(), ir.NSW, ir.NUW))
}

// compareSum handles (y + a) pred y => a pred 0.
func (s Simplifier) compareSum(c compare) ir.Value {
	a, ok := match.Other(c.x, ir.OpAdd, c.y)
	if ok && s.nest() && keepsOrder(c.x, c.pred) {
		return s.Compare(c.pred, a, zeroLike(a), 0)
	}
	return nil
}

// compareMinMax compares a minimum or maximum with one of its operands.
func (s Simplifier) compareMinMax(c compare) ir.Value {
	order, a, b, ok := facts.MinMax(c.x)
	if !ok || !c.pred.IsEquality() && c.pred.IsSigned() != order.IsSigned() {
		return nil
	}
	if !s.armFollowsCondition(c.x) || !s.armFollowsCondition(c.y) {
		return nil
	}
	// max(a, b) >= min(a, d)
	opposite, p, q, both := facts.MinMax(c.y)
	sharesOperand := a == p || a == q || b == p || b == q
	if both && opposite == order.Swapped() && sharesOperand {
		return c.given(order.NonStrict())
	}
	if b == c.y {
		a, b = b, a
	}
	if a != c.y {
		return nil
	}
	if v := c.given(order.NonStrict()); v != nil {
		return v
	}
	// What remains asks whether a is the one chosen.
	chosen := compare{order.NonStrict(), a, b}
	if !c.pred.TrueWhenEqual() {
		chosen.pred = chosen.pred.Inverse()
	}
	if cond, _, _, ok := match.Select(c.x); ok && chosen.isComparison(cond) {
		return cond
	}
	if s.nest() {
		return s.Compare(chosen.pred, a, b, 0)
	}
	return nil
}

// compareMonotonic looks for a value that is at most x and at least y, unsigned.
func (s Simplifier) compareMonotonic(c compare) ir.Value {
	if c.pred != ir.IntUGE && c.pred != ir.IntULT {
		if c.swap(); c.pred != ir.IntUGE && c.pred != ir.IntULT {
			return nil
		}
	}
	var low, high [3]ir.Value
	low[0], high[0] = c.x, c.y
	low[1], low[2] = s.lowerBounds(c.x)
	high[1], high[2] = upperBounds(c.y)
	for _, v := range low {
		if v != nil && slices.Contains(high[:], v) {
			return c.given(ir.IntUGE)
		}
	}
	return nil
}

// lowerBounds returns the operands that v is never below, unsigned.
func (s Simplifier) lowerBounds(v ir.Value) (a, b ir.Value) {
	switch in := match.Instr(v); {
	case in.Is(ir.OpOr), in.Is(ir.OpAdd) && in.Has(ir.NUW), match.Intrinsic(v, intrinsic.UAddSat) != nil:
		return in.Operand(0), in.Operand(1)
	case in.Is(ir.OpMul) && in.Has(ir.NUW):
		x, y := in.Operand(0), in.Operand(1)
		return when(s.q.IsNonZero(y), x), when(s.q.IsNonZero(x), y)
	}
	return nil, nil
}

// upperBounds returns the operands that v is never above, unsigned.
func upperBounds(v ir.Value) (a, b ir.Value) {
	switch in := match.Instr(v); {
	case in.Is(ir.OpAnd):
		return in.Operand(0), in.Operand(1)
	case in.Is(ir.OpURem), in.Is(ir.OpUDiv), in.Is(ir.OpLShr), match.Intrinsic(v, intrinsic.USubSat) != nil:
		return in.Operand(0), nil
	}
	return nil, nil
}

// compareSharedOperand handles (a op b) pred (c op d) where the two share an operand.
func (s Simplifier) compareSharedOperand(c compare) ir.Value {
	x, y := match.Instr(c.x), match.Instr(c.y)
	if !s.nest() || x == nil || !x.Op().IsBinary() || !y.Is(x.Op()) {
		return nil
	}
	shared, signed := x.Flags()&y.Flags(), c.pred.IsSigned()
	if x.Is(ir.OpAdd) {
		return s.compareSums(c)
	}
	// a << m against a << n is m against n, if a has a bit and loses none.
	shiftsSame := x.Is(ir.OpShl) && x.Operand(0) == y.Operand(0)
	if shiftsSame && shared.Has(ir.NUW|ir.NSW.If(signed)) && s.q.IsNonZero(x.Operand(0)) {
		return s.Compare(c.pred, x.Operand(1), y.Operand(1), 0)
	}
	// With more bits in the constant, an and or an or is no smaller.
	a, m, ok := match.BinaryInt(x, x.Op())
	if b, n, both := match.BinaryInt(y, x.Op()); ok && both && a == b && (x.Is(ir.OpAnd) || x.Is(ir.OpOr)) {
		if !m.IsSubsetOf(n) {
			c.swap()
			m, n = n, m
		}
		sameSign := m.IsNegative() == n.IsNegative()
		return when(m.IsSubsetOf(n), c.given(choose(signed && sameSign, ir.IntSLE, ir.IntULE)))
	}
	// An operation that loses no bit keeps the order of its left operands.
	var keeps bool
	switch x.Op() {
	case ir.OpUDiv, ir.OpLShr:
		keeps = shared.Has(ir.Exact) && !signed
	case ir.OpSDiv:
		keeps = shared.Has(ir.Exact) && c.pred.IsEquality()
	case ir.OpAShr:
		keeps = shared.Has(ir.Exact)
	case ir.OpShl:
		keeps = shared.Has(ir.NSW) || shared.Has(ir.NUW) && !signed
	}
	if keeps && x.Operand(1) == y.Operand(1) {
		return s.Compare(c.pred, x.Operand(0), y.Operand(0), 0)
	}
	return nil
}

// compareSums handles (shared + a) pred (shared + b) => a pred b.
func (s Simplifier) compareSums(c compare) ir.Value {
	for shared, a := range match.Commuted(c.x, ir.OpAdd) {
		b, ok := match.Other(c.y, ir.OpAdd, shared)
		if !ok {
			continue
		}
		// A step that lies between zero and one that does not wrap does not wrap either.
		safe := func(sum, step, otherSum, otherStep ir.Value) bool {
			m, ok := match.Int(step)
			n, both := match.Int(otherStep)
			isShorter := ok && both && liesBetweenZeroAnd(m, n)
			return keepsOrder(sum, c.pred) || isShorter && c.pred.IsSigned() && keepsOrder(otherSum, c.pred)
		}
		if safe(c.x, a, c.y, b) && safe(c.y, b, c.x, a) {
			return s.Compare(c.pred, a, b, 0)
		}
	}
	return nil
}
