package scev

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
)

// Comparison is the claim "X Pred Y" about two expressions of one width.
type Comparison struct {
	Pred ir.Predicate
	X, Y *Expr
	// SameSign says that X and Y have one sign, so that the signed and the unsigned predicate agree.
	SameSign bool
}

func (c Comparison) swapped() Comparison { return Comparison{c.Pred.Swapped(), c.Y, c.X, c.SameSign} }

func (c Comparison) with(p ir.Predicate) Comparison {
	c.Pred = p
	return c
}

// comparisonOf returns what holds if an icmp of scalars has the given result.
func (a *Analysis) comparisonOf(compare *ir.Instr, result bool) Comparison {
	c := Comparison{compare.Predicate(), a.Of(compare.Operand(0)), a.Of(compare.Operand(1)), compare.Has(ir.SameSign)}
	if !result {
		c.Pred = c.Pred.Inverse()
	}
	return c
}

func ordering(unsigned ir.Predicate, signed bool) ir.Predicate {
	if signed {
		return unsigned.Signed()
	}
	return unsigned
}

func atMost(signed bool) ir.Predicate { return ordering(ir.IntULE, signed) }

// decided returns the canonical comparison with a fixed result.
func (a *Analysis) decided(result bool) Comparison {
	c := Comparison{Pred: ir.IntNE, X: a.Int(1, 0), Y: a.Int(1, 0)}
	if result {
		c.Pred = ir.IntEQ
	}
	return c
}

// canonical returns an equivalent comparison with any constant on the right, a recurrence on the left,
// and a strict predicate where that is possible.
func (a *Analysis) canonical(c Comparison) Comparison {
	switch {
	case c.X.kind == Constant && c.Y.kind == Constant:
		return a.decided(fold.IntCompare(c.Pred, c.X.number, c.Y.number))
	case c.X.Same(c.Y) || computeAlike(c.X, c.Y):
		return a.decided(c.Pred.TrueWhenEqual())
	case c.X.kind == Constant || c.Y.kind == Rec && a.IsAvailableAtEntry(c.X, c.Y.loop):
		c = c.swapped()
	}
	if c.Y.kind == Constant {
		return a.canonicalWithConstant(c)
	}
	if c.Pred.IsEquality() || c.Pred.IsStrict() || isPointer(c.X) {
		return c
	}
	signed, small, large := c.Pred.IsSigned(), &c.X, &c.Y
	if c.Pred.IsGreater() {
		small, large = large, small
	}
	low, _ := a.bounds(*small, signed)
	_, high := a.bounds(*large, signed)
	canLower, canRaise := low != smallest(low.Width(), signed), high != largest(low.Width(), signed)
	switch {
	case canRaise && (large == &c.Y || !canLower):
		*large = a.add(wrapFlag(signed), a.Int(c.X.width, 1), *large)
	case canLower:
		*small = a.add(NSW.when(signed), a.Int(c.X.width, -1), *small)
	default:
		return c
	}
	return Comparison{Pred: c.Pred.Strict(), X: c.X, Y: c.Y}
}

func (a *Analysis) canonicalWithConstant(c Comparison) Comparison {
	region := ranges.ExactRegion(c.Pred, c.Y.number)
	if region.IsFull() || region.IsEmpty() {
		return a.decided(region.IsFull())
	}
	if c.Pred.IsEquality() {
		// -x + y == 0 => x == y
		if c.Y.IsZero() && c.X.isPair(Add) && isNegation(c.X.operands[0]) {
			return a.canonical(Comparison{Pred: c.Pred, X: c.X.operands[0].operands[1], Y: c.X.operands[1]})
		}
		return c
	}
	if n, ok := region.Single(); ok {
		return Comparison{Pred: ir.IntEQ, X: c.X, Y: a.Const(n)}
	}
	if n, ok := region.SingleMissing(); ok {
		return Comparison{Pred: ir.IntNE, X: c.X, Y: a.Const(n)}
	}
	switch {
	case c.Pred.IsStrict():
		return c
	case c.Pred.IsLess():
		return Comparison{Pred: c.Pred.Strict(), X: c.X, Y: a.plus(c.Y, 1)}
	}
	return Comparison{Pred: c.Pred.Strict(), X: c.X, Y: a.plus(c.Y, -1)}
}

// computeAlike reports whether two unknowns are copies of one pure operation.
func computeAlike(x, y *Expr) bool {
	first, _ := x.value.(*ir.Instr)
	second, _ := y.value.(*ir.Instr)
	return first != nil && second != nil && first.Op().IsBinary() && first.SameComputation(second)
}

// isEvident proves a comparison from the two expressions alone, without looking at any branch.
func (a *Analysis) isEvident(p ir.Predicate, x, y *Expr) bool {
	if x.Same(y) {
		return p.TrueWhenEqual()
	}
	if p.IsGreater() {
		p, x, y = p.Swapped(), y, x
	}
	signed := p.IsSigned()
	switch {
	case a.Range(x, signed).Always(p, a.Range(y, signed)):
		return true
	case p == ir.IntNE:
		difference := a.Sub(x, y)
		return a.SignedRange(x).Always(p, a.SignedRange(y)) || difference != nil && a.IsNonZero(difference)
	case p == ir.IntEQ:
		return false
	case !p.IsStrict() && isAtMostByForm(signed, x, y):
		return true
	case runInStep(x, y, wrapFlag(signed)):
		return a.isEvident(p, x.Start(), y.Start())
	}
	base, offset := splitOffset(x, wrapFlag(signed))
	otherBase, otherOffset := splitOffset(y, wrapFlag(signed))
	return base.Same(otherBase) && fold.IntCompare(p, offset, otherOffset)
}

func isAtMostByForm(signed bool, x, y *Expr) bool {
	low, high := ZExt, SExt
	if signed {
		low, high = SExt, ZExt
	}
	// Of a negative number, the zero extension is the lesser in unsigned terms and the greater in signed ones.
	extendOneValue := x.kind == low && y.kind == high && x.operands[0].Same(y.operands[0])
	xIsMinimumOfY := x.kind == extremeKind(signed, false) && indexOf(x.operands, y) >= 0
	yIsMaximumOfX := y.kind == extremeKind(signed, true) && indexOf(y.operands, x) >= 0
	return extendOneValue || xIsMinimumOfY || yIsMaximumOfX
}

// runInStep reports whether two recurrences have one loop and one step, and both have a flag. They then keep the order
// of their starts.
func runInStep(x, y *Expr, flag Flags) bool {
	return x.IsAffine() && y.IsAffineIn(x.loop) && (x.flags & y.flags).Has(flag) && x.operands[1].Same(y.operands[1])
}

// splitOffset writes e as base + constant, where the addition has the required flags.
func splitOffset(e *Expr, required Flags) (base *Expr, offset apint.Int) {
	if e.isPair(Add) && e.operands[0].kind == Constant && e.flags.Has(required) {
		return e.operands[1], e.operands[0].number
	}
	return e, apint.Zero(e.width)
}

// constantDifference returns x - y if that is a constant.
func (a *Analysis) constantDifference(x, y *Expr) (apint.Int, bool) {
	mayMatch := x.kind == y.kind || x.kind == Add || y.kind == Add
	if !mayMatch || x.width != y.width || x.hasRec != y.hasRec || x.loop != y.loop {
		return apint.Int{}, false
	}
	if x.kind == Rec {
		if !slices.EqualFunc(x.operands[1:], y.operands[1:], (*Expr).Same) {
			return apint.Int{}, false
		}
		return a.constantDifference(x.Start(), y.Start())
	}
	form := linearForm{constant: apint.Zero(x.width)}
	for i, side := range [...]*Expr{x, y} {
		for _, term := range flatten(Add, []*Expr{side}) {
			a.accumulate(&form, term, apint.NewSigned(x.width, int64(1-2*i)))
		}
	}
	return form.constant, !slices.ContainsFunc(form.weights, func(w apint.Int) bool { return !w.IsZero() })
}

// IsKnown reports whether "x p y" holds wherever both are defined.
func (a *Analysis) IsKnown(p ir.Predicate, x, y *Expr) bool {
	if a.isEvident(p, x, y) {
		return true
	}
	c := a.canonical(Comparison{Pred: p, X: x, Y: y})
	if a.isEvident(c.Pred, c.X, c.Y) || a.holdsByInduction(c) {
		return true
	}
	// 0 <= x < y in signed terms gives x < y in unsigned ones.
	return c.Pred == ir.IntULT && !isPointer(c.X) && a.IsNonNegative(c.Y) &&
		a.IsKnown(ir.IntSGE, c.X, a.Int(c.X.width, 0)) && a.IsKnown(ir.IntSLT, c.X, c.Y)
}

// IsKnownAt reports whether "x p y" holds whenever control is at an instruction.
func (a *Analysis) IsKnownAt(at *ir.Instr, p ir.Predicate, x, y *Expr) bool {
	return a.IsKnown(p, x, y) || a.holdsUnder(a.conditionsAt(at.Block()), Comparison{Pred: p, X: x, Y: y}, at.Block())
}

// Decide returns the result of "x p y" at an instruction, if it is known.
func (a *Analysis) Decide(at *ir.Instr, p ir.Predicate, x, y *Expr) (result, known bool) {
	if a.IsKnownAt(at, p, x, y) {
		return true, true
	}
	return false, a.IsKnownAt(at, p.Inverse(), x, y)
}

// holdsByInduction shows c for the first iteration of its innermost loop, and for each one that a back edge starts.
func (a *Analysis) holdsByInduction(c Comparison) bool {
	var l *loops.Loop
	for _, side := range [...]*Expr{c.X, c.Y} {
		side.Contains(func(e *Expr) bool {
			if e.kind == Rec && (l == nil || a.dom().Dominates(l.Header(), e.loop.Header())) {
				l = e.loop
			}
			return false
		})
	}
	if l == nil {
		return false
	}
	x, y := a.rewriteRecurrences(c.X, l, (*Expr).Start), a.rewriteRecurrences(c.Y, l, (*Expr).Start)
	if x == nil || y == nil || !a.IsAvailableAtEntry(x, l) || !a.IsAvailableAtEntry(y, l) {
		return false
	}
	return a.HoldsOnEntry(l, c.Pred, x, y) &&
		a.holdsOnBackedge(l, c.Pred, a.rewriteRecurrences(c.X, l, a.Next), a.rewriteRecurrences(c.Y, l, a.Next))
}

// withRecurrenceLeft turns c so that it compares a recurrence of l with an invariant, if it does.
func (a *Analysis) withRecurrenceLeft(c Comparison, l *loops.Loop) (Comparison, bool) {
	if !a.IsInvariant(c.Y, l) {
		c = c.swapped()
	}
	return c, c.X.IsAffineIn(l) && a.IsInvariant(c.Y, l) && !c.Pred.IsEquality()
}

// InvariantForm returns a comparison of invariants that has c's result in every iteration of l.
func (a *Analysis) InvariantForm(c Comparison, l *loops.Loop, at *ir.Instr) (Comparison, bool) {
	c, ok := a.withRecurrenceLeft(c, l)
	if !ok || !c.X.flags.Has(wrapFlag(c.Pred.IsSigned())) {
		return c, false
	}
	step, first := c.X.operands[1], Comparison{Pred: c.Pred, X: c.X.Start(), Y: c.Y}
	rises := c.Pred.IsUnsigned() || a.IsNonNegative(step)
	if !rises && !a.isNonPositive(step) {
		return c, false
	}
	// The result can change only once. If the loop goes on only after that change, the first result is the only one.
	settled := c.Pred
	if c.Pred.IsGreater() != rises {
		settled = settled.Inverse()
	}
	if a.holdsOnBackedge(l, settled, c.X, c.Y) {
		return first, true
	}
	// A variable that keeps its sign and is below the bound in signed terms is below it in unsigned ones unless it is
	// negative.
	if at == nil || !c.Pred.IsUnsigned() || !c.Pred.IsLess() {
		return first, false
	}
	keepsSign := c.X.flags.Has(NSW) && a.isPositive(step)
	return first, keepsSign && a.IsNonNegative(c.Y) && a.IsKnownAt(at, c.Pred.Signed(), c.X, c.Y)
}

// InvariantFormUpTo returns a comparison of invariants that, if it holds, makes c hold in l's iterations 0 to last,
// and otherwise makes c fail in the first.
func (a *Analysis) InvariantFormUpTo(c Comparison, l *loops.Loop, at *ir.Instr, last *Expr) (Comparison, bool) {
	c, ok := a.withRecurrenceLeft(c, l)
	if !ok || c.X.typ != last.typ || !c.X.operands[1].IsOne() && !c.X.operands[1].IsAllOnes() {
		return c, false
	}
	towards := atMost(c.Pred.IsSigned())
	if c.X.operands[1].IsAllOnes() {
		towards = towards.Swapped()
	}
	candidates := []*Expr{last}
	if last.kind == UMin {
		candidates = append(candidates, last.operands...)
	}
	return Comparison{Pred: c.Pred, X: c.X.Start(), Y: c.Y}, slices.ContainsFunc(candidates, func(n *Expr) bool {
		end := a.AtIteration(c.X, n)
		return end != nil && a.holdsOnBackedge(l, c.Pred, end, c.Y) && a.IsKnownAt(at, towards, c.X.Start(), end)
	})
}
