package scev

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
)

// implies reports whether goal follows from given, which holds on entry to block at unless that is nil.
func (a *Analysis) implies(given, goal Comparison, at *ir.Block) bool {
	if given.X.typ != goal.X.typ {
		for _, side := range [...]**Expr{&given.X, &given.Y, &goal.X, &goal.Y} {
			if *side = a.asInteger(*side); *side == nil {
				return false
			}
		}
	}
	if given.X.width != goal.X.width {
		if width := goal.X.width; width > given.X.width {
			given = a.widened(given, width)
		} else {
			if !given.Pred.IsSigned() && a.fitsIn(given.X, width, false) && a.fitsIn(given.Y, width, false) {
				narrow := Comparison{Pred: given.Pred, X: a.Trunc(given.X, width), Y: a.Trunc(given.Y, width)}
				if a.implies(narrow, goal, at) {
					return true
				}
			}
			goal = a.widened(goal, given.X.width)
		}
	}
	given, goal = a.canonical(given), a.canonical(goal)
	switch {
	case goal.X.Same(goal.Y):
		return goal.Pred.TrueWhenEqual()
	case given.X.Same(given.Y):
		return !given.Pred.TrueWhenEqual()
	case goal.X.Same(given.Y) || goal.Y.Same(given.X):
		if goal.Y.kind == Constant {
			given = given.swapped()
		} else {
			goal = goal.swapped()
		}
	}
	return a.impliesByRange(given, goal) || a.impliesAligned(given, goal, at)
}

func (a *Analysis) widened(c Comparison, width int) Comparison {
	signed := c.Pred.IsSigned()
	return Comparison{Pred: c.Pred, X: a.Extend(c.X, width, signed), Y: a.Extend(c.Y, width, signed)}
}

// impliesAligned reconciles the two predicates.
func (a *Analysis) impliesAligned(given, goal Comparison, at *ir.Block) bool {
	switch {
	case given.Pred == ir.IntEQ:
		return goal.Pred.TrueWhenEqual() && a.impliesByOperands(given.with(goal.Pred), goal, at)
	case goal.Pred == ir.IntNE:
		return !given.Pred.TrueWhenEqual() && a.impliesByOperands(given, goal.with(given.Pred), at)
	case goal.Pred == ir.IntEQ:
		return false
	case given.Pred == ir.IntNE:
		return a.impliesByExcludedEnd(given, goal, at)
	case given.Pred.IsLess() != goal.Pred.IsLess():
		given = given.swapped()
	}
	if goal.Pred.IsStrict() && !given.Pred.IsStrict() {
		return false
	}
	if given.Pred.IsSigned() == goal.Pred.IsSigned() {
		return a.impliesByOperands(given.with(goal.Pred), goal, at)
	}
	if (given.SameSign || a.forcesOneSign(given)) && a.impliesByOperands(given.with(goal.Pred), goal, at) {
		return true
	}
	// The goal's operands may be of one sign instead.
	goal = goal.with(goal.Pred.FlipSign())
	return a.forcesOneSign(goal) && a.impliesByOperands(given.with(goal.Pred), goal, at)
}

// forcesOneSign reports whether an ordering can hold only between numbers of one sign, so that it also holds with the
// other signedness.
func (a *Analysis) forcesOneSign(c Comparison) bool {
	if c.Pred.IsGreater() {
		c = c.swapped()
	}
	if c.Pred.IsSigned() {
		return a.IsNonNegative(c.X) || a.IsNegative(c.Y)
	}
	return a.IsNonNegative(c.Y) || a.IsNegative(c.X)
}

// impliesByExcludedEnd uses x != c where c is the least value that x can have.
func (a *Analysis) impliesByExcludedEnd(given, goal Comparison, at *ir.Block) bool {
	if given.X.kind == Constant {
		given = given.swapped()
	}
	signed := goal.Pred.IsSigned()
	if low, _ := a.bounds(given.X, signed); given.Y.kind != Constant || low != given.Y.number {
		return false
	}
	if goal.Pred.IsLess() {
		goal = goal.swapped()
	}
	if given.SameSign = false; !goal.Pred.IsStrict() {
		given.Y = a.plus(given.Y, 1)
	}
	return a.impliesByOperands(given.with(goal.Pred), goal, at)
}

// impliesByRange handles bounds by constants on expressions that differ by a constant.
func (a *Analysis) impliesByRange(given, goal Comparison) bool {
	if given.Y.kind != Constant || goal.Y.kind != Constant {
		return false
	}
	offset, ok := a.constantDifference(goal.X, given.X)
	if !ok {
		return false
	}
	within := func(p ir.Predicate) bool {
		return ranges.ExactRegion(p, given.Y.number).Offset(offset).Always(goal.Pred, ranges.Of(goal.Y.number))
	}
	return within(given.Pred) || given.SameSign && within(given.Pred.FlipSign())
}

// impliesByOperands is for two comparisons with one predicate.
func (a *Analysis) impliesByOperands(given, goal Comparison, at *ir.Block) bool {
	if goal.Pred.IsEquality() {
		return goal.X.Same(given.X) && goal.Y.Same(given.Y)
	}
	if a.impliesByRange(given, goal) {
		return true
	}
	if goal.Pred.IsGreater() {
		given, goal = given.swapped(), goal.swapped()
	}
	if a.isWeaker(given, goal) || a.impliesByTranslation(given, goal) {
		return true
	}
	// What holds in each iteration that reaches a block before the latch holds in the first.
	for _, side := range [...]**Expr{&given.X, &given.Y} {
		rec := *side
		if at == nil || rec.kind != Rec || rec.loop.Latch() == nil {
			continue
		}
		if runsEveryTime := rec.loop.Contains(at) && a.dom().Dominates(at, rec.loop.Latch()); !runsEveryTime {
			continue
		}
		*side = rec.Start()
		if a.IsAvailableAtEntry(given.X, rec.loop) && a.IsAvailableAtEntry(given.Y, rec.loop) {
			return a.impliesByOperands(given, goal, nil) || a.impliesByOperands(given.swapped(), goal.swapped(), nil)
		}
		*side = rec
	}
	return false
}

// isWeaker reports whether goal's sides lie no closer together than given's. Both are a < or a <=.
func (a *Analysis) isWeaker(given, goal Comparison) bool {
	le := goal.Pred.NonStrict()
	if a.isEvident(le, goal.X, given.X) && (a.isEvident(le, given.Y, goal.Y) || a.isShiftedDown(given.Y, goal.Y, le)) {
		return true
	}
	return goal.Pred == ir.IntSLT && a.exceeds(goal.Y, goal.X, given, 0)
}

// isShiftedDown reports whether x is a logical right shift of something that is at most y.
func (a *Analysis) isShiftedDown(x, y *Expr, le ir.Predicate) bool {
	var whole *Expr
	if in, ok := x.value.(*ir.Instr); ok && in.Is(ir.OpLShr) {
		whole = a.Of(in.Operand(0))
	} else if x.kind == UDiv {
		whole = x.operands[0]
	}
	return whole != nil && (le.IsUnsigned() || a.IsNonNegative(whole)) && a.isEvident(le, whole, y)
}

// exceeds shows e >s bound by taking apart a sum or a signed quotient, with the help of given, which is a <s.
func (a *Analysis) exceeds(e, bound *Expr, given Comparison, depth int) bool {
	if depth > 2 || isPointer(e) || isPointer(given.Y) {
		return false
	}
	above := func(x, limit *Expr) bool {
		if x.width < limit.width {
			x = a.SExt(x, limit.width)
		}
		if x.width != limit.width {
			return false
		}
		return a.isEvident(ir.IntSGT, x, limit) ||
			x.Same(given.Y) && a.isEvident(ir.IntSGE, given.X, limit) ||
			a.exceeds(x, limit, given, depth+1)
	}
	if e.kind == SExt {
		e = e.operands[0]
	}
	minusOne := a.Int(bound.width, -1)
	if e.isPair(Add) && e.flags.Has(NSW) {
		x, y := e.operands[0], e.operands[1]
		return above(x, minusOne) && above(y, bound) || above(y, minusOne) && above(x, bound)
	}
	quotient, ok := e.value.(*ir.Instr)
	if !ok || !quotient.Is(ir.OpSDiv) {
		return false
	}
	divisor, ok := literal(quotient.Operand(1))
	if !ok || !divisor.IsPositive() {
		return false
	}
	dividend, d := a.Of(quotient.Operand(0)), a.Const(divisor.SExt(bound.width))
	return a.isNonPositive(bound) && above(dividend, a.plus(d, -1)) || a.IsNegative(bound) && above(dividend, a.Neg(d))
}

// impliesByTranslation adds one constant to both sides of a recurrence's bound, if the bound does not wrap by that.
func (a *Analysis) impliesByTranslation(given, goal Comparison) bool {
	if !goal.Pred.IsStrict() || goal.X.kind != Rec || given.X.loop != goal.X.loop || isPointer(given.Y) {
		return false
	}
	shift, ok := a.constantDifference(goal.X, given.X)
	if other, otherOK := a.constantDifference(goal.Y, given.Y); !ok || !otherOK || shift != other {
		return false
	}
	limit := a.Const(smallest(given.Y.width, goal.Pred.IsSigned()).Sub(shift))
	if !a.IsAvailableAtEntry(given.Y, goal.X.loop) {
		return false
	}
	return a.isEvident(goal.Pred, given.Y, limit) ||
		a.below != nil && a.below.HoldsOnEntry(goal.X.loop, goal.Pred, given.Y, limit)
}
