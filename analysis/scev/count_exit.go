package scev

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
)

// exitTest is a test that a loop makes in every iteration.
type exitTest struct {
	*Analysis
	loop *loops.Loop
	sole bool // no other test can end the loop, so a wrap before this one fails would be undefined behaviour
}

func (a *Analysis) countExit(l *loops.Loop, b *ir.Block, sole bool) Count {
	if latch := l.Latch(); latch == nil || !a.dom().Dominates(b, latch) {
		return Count{}
	}
	t := exitTest{a, l, sole}
	switch branch := b.Terminator(); {
	case branch.IsCondBr():
		return t.whileCondition(branch.Cond(), l.Contains(branch.Succ(0)), 0)
	case branch.Is(ir.OpSwitch) && l.Contains(branch.Succ(0)):
		var leaving []*Expr
		for value, target := range branch.Cases {
			if !l.Contains(target) {
				leaving = append(leaving, a.Of(value))
			}
		}
		if len(leaving) == 1 {
			return t.whileNonZero(a.Sub(t.valueOf(branch.Cond()), leaving[0]))
		}
	}
	return Count{}
}

// CountWhile returns after how many of l's back edges a condition that is tested in each iteration stops being stay.
func (a *Analysis) CountWhile(l *loops.Loop, cond ir.Value, stay bool) Count {
	return exitTest{a, l, false}.whileCondition(cond, stay, 0)
}

func (t exitTest) valueOf(v ir.Value) *Expr { return t.AtScope(t.Of(v), t.loop) }

// decides reports whether this test is sure to end the loop, in a run without undefined behaviour.
func (t exitTest) decides() bool {
	return t.sole && t.MustEnd(t.loop) && !t.leavesAbnormally(t.loop)
}

// maxConditionDepth bounds the nesting of and and or in an exit's condition.
const maxConditionDepth = 8

func (t exitTest) whileCondition(cond ir.Value, stay bool, depth int) Count {
	if c, ok := literal(cond); ok {
		if c.IsOne() == stay {
			return Count{}
		}
		return t.exactCount(t.loop, t.Int(1, 0))
	}
	in, ok := cond.(*ir.Instr)
	if !ok || depth > maxConditionDepth {
		return Count{}
	}
	if isAnd, x, y := splitLogical(in); x != nil {
		return t.whileLogical(isAnd, x, y, in.Is(ir.OpSelect), stay, depth+1)
	}
	c, isComparison := t.asComparison(in, stay)
	if isComparison {
		if count := t.whileComparison(c); count.ConstantMax != nil {
			return count
		}
		if exact := t.solveWithWrapping(c); exact != nil {
			return t.exactCount(t.loop, exact)
		}
	}
	if exact := t.simulate(in, stay); exact != nil || !in.Is(ir.OpICmp) {
		return t.exactCount(t.loop, exact)
	}
	return t.whileShifting(in, c.Pred)
}

// asComparison returns what it means for an icmp, or the overflow bit of an operation with a constant, to have a
// result.
func (t exitTest) asComparison(in *ir.Instr, result bool) (Comparison, bool) {
	var c Comparison
	if in.Is(ir.OpICmp) {
		c = t.comparisonOf(in, result)
		return Comparison{Pred: c.Pred, X: t.AtScope(c.X, t.loop), Y: t.AtScope(c.Y, t.loop)}, true
	}
	if !in.Is(ir.OpExtractValue) || in.Indices()[0] != 1 {
		return c, false
	}
	op, signed, call := facts.CheckedArithmetic(in.Operand(0))
	if call == nil || !t.Of(call.Arg(1)).Is(Constant) {
		return c, false
	}
	p, bound, offset := ranges.NoWrapRegion(op, t.Range(t.Of(call.Arg(1)), signed), wrapFlag(signed).IR()).AsCompare()
	if result {
		p = p.Inverse()
	}
	return Comparison{Pred: p, X: t.Add(t.valueOf(call.Arg(0)), t.Const(offset)), Y: t.Const(bound)}, true
}

func (t exitTest) whileLogical(isAnd bool, x, y ir.Value, sequential, stay bool, depth int) Count {
	eitherLeaves := isAnd == stay
	t.sole = t.sole && !eitherLeaves
	for range 2 {
		if c, ok := literal(y); ok && c.IsOne() == isAnd {
			return t.whileCondition(x, stay, depth)
		} else if ok {
			return t.whileCondition(y, stay, depth)
		}
		x, y = y, x
	}
	first, second := t.whileCondition(x, stay, depth), t.whileCondition(y, stay, depth)
	var exact *Expr
	if !eitherLeaves {
		if first.Exact.Same(second.Exact) {
			exact = first.Exact
		}
		return t.exactCount(t.loop, exact)
	}
	if first.Exact != nil && second.Exact != nil {
		exact = t.WidestUMin(sequential, first.Exact, second.Exact)
	}
	constantMax := t.leastKnown(false, first.ConstantMax, second.ConstantMax)
	return t.newCount(t.loop, exact, constantMax, t.leastKnown(sequential, first.SymbolicMax, second.SymbolicMax))
}

func (t exitTest) whileComparison(c Comparison) Count {
	if t.IsInvariant(c.X, t.loop) && !t.IsInvariant(c.Y, t.loop) {
		c = c.swapped()
	}
	if c.X.kind == Constant && c.Y.kind == Constant && !fold.IntCompare(c.Pred, c.X.number, c.Y.number) {
		return t.exactCount(t.loop, t.Int(c.X.width, 0))
	}
	c = t.canonical(c)
	if c.X.loop == t.loop && c.Y.kind == Constant {
		if exact := t.iterationsWithin(c.X, ranges.ExactRegion(c.Pred, c.Y.number)); exact != nil {
			return t.exactCount(t.loop, exact)
		}
	}
	if c.X, c.Y = t.asInteger(c.X), t.asInteger(c.Y); c.X == nil || c.Y == nil {
		return Count{}
	}
	mustReachBound := t.IsInvariant(c.Y, t.loop) && t.decides()
	if mustReachBound {
		c.X = t.withFlagsOfEnding(c.X, c.Pred)
	}
	switch {
	case c.Pred == ir.IntNE:
		return t.whileNonZero(t.Sub(c.X, c.Y))
	case c.Pred == ir.IntEQ:
		if difference := t.Sub(c.X, c.Y); difference.kind == Constant && !difference.IsZero() {
			return t.exactCount(t.loop, t.Int(difference.width, 0))
		}
		return Count{}
	case c.Pred.IsStrict():
	case mustReachBound && c.Pred.IsLess():
		// With the greatest number as the bound, the loop would never end.
		c.Y = t.plus(c.Y, 1)
	case mustReachBound:
		c.Y = t.plus(c.Y, -1)
	case c.Pred.IsLess() && c.X.IsAffine() && c.X.flags.Has(wrapFlag(c.Pred.IsSigned())):
		c = t.widened(c, 2*c.X.width)
		c.Y = t.plus(c.Y, 1)
	default:
		return Count{}
	}
	if c.Pred.IsLess() {
		return t.whileBelow(c.X, c.Y, c.Pred.IsSigned())
	}
	return t.whileAbove(c.X, c.Y, c.Pred.IsSigned())
}

// withFlagsOfEnding adds the flags that a tested variable has because the loop ends. With a step that is a power
// of two, a variable that came round would repeat its values for ever.
func (t exitTest) withFlagsOfEnding(e *Expr, p ir.Predicate) *Expr {
	if e.kind == ZExt && e.operands[0].IsAffineIn(t.loop) {
		return t.ZExt(t.withFlagsOfEnding(e.operands[0], ir.IntNE), e.width)
	}
	if !e.IsAffineIn(t.loop) || !t.isPowerOfTwo(e.operands[1]) {
		return e
	}
	// It passes the greatest of its values before it wraps, and if that is below the bound then all are.
	return t.withFlags(e, NoSelfWrap|wrapFlag(p.IsSigned()).when(p.IsLess() && t.isPositive(e.operands[1])))
}

// whileShifting bounds a loop that tests a value which repeated shifts drive to 0 or -1.
func (t exitTest) whileShifting(compare *ir.Instr, stay ir.Predicate) Count {
	bound, isLiteral := literal(compare.Operand(1))
	tested, _ := compare.Operand(0).(*ir.Instr)
	if !isLiteral || tested == nil {
		return Count{}
	}
	phi := tested
	if tested.Op().IsShift() {
		if phi, _ = tested.Operand(0).(*ir.Instr); phi == nil {
			return Count{}
		}
	}
	shift, start := t.shiftRecurrence(phi, t.loop)
	if shift == nil || tested != phi && tested.Op() != shift.Op() {
		return Count{}
	}
	if amount, ok := literal(shift.Operand(1)); !ok || !amount.IsPositive() {
		return Count{}
	}
	settled := apint.Zero(bound.Width())
	if shift.Is(ir.OpAShr) {
		first := facts.At(t.loop.Header().First()).Bits(start)
		if first.IsNegative() {
			settled = settled.Not()
		} else if !first.IsNonNegative() {
			return Count{}
		}
	}
	if fold.IntCompare(stay, settled, bound) {
		return Count{}
	}
	return t.newCount(t.loop, nil, t.Int(bound.Width(), int64(bound.Width())), nil)
}
