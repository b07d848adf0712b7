package scev

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// describeChoice describes cond ? then : otherwise, or returns nil.
func (a *Analysis) describeChoice(cond, then, otherwise ir.Value) *Expr {
	if c, ok := literal(cond); ok {
		if c.IsZero() {
			return a.Of(otherwise)
		}
		return a.Of(then)
	}
	if compare, ok := cond.(*ir.Instr); ok && compare.Is(ir.OpICmp) {
		if e := a.describeComparedChoice(a.comparisonOf(compare, true), a.Of(then), a.Of(otherwise)); e != nil {
			return e
		}
	}
	if !then.Type().IsBool() {
		return nil
	}
	// c ? x : k => k + (c umin_seq x - k)
	switch x, y := a.Of(then), a.Of(otherwise); {
	case x.kind == Constant:
		return a.Add(x, a.seqUMin(a.not(a.Of(cond)), a.Sub(y, x)))
	case y.kind == Constant:
		return a.Add(y, a.seqUMin(a.Of(cond), a.Sub(x, y)))
	}
	return nil
}

func (a *Analysis) describeComparedChoice(c Comparison, then, otherwise *Expr) *Expr {
	if c.X.width > then.width {
		return nil
	}
	if !c.Pred.IsEquality() {
		return a.describeExtreme(c, then, otherwise)
	}
	if c.Pred == ir.IntNE {
		then, otherwise = otherwise, then
	}
	if !c.Y.IsZero() || isPointer(then) {
		return nil
	}
	// x == 0 ? k + y : x + y => umax(x, k) + y, for k of 0 or 1
	x := a.ZExt(c.X, then.width)
	y := a.Sub(otherwise, x)
	if k := a.Sub(then, y); k.IsZero() || k.IsOne() {
		return a.Add(a.MinMax(UMax, x, k), y)
	}
	// x == 0 ? 0 : umin(x, ...) => x umin_seq umin(x, ...)
	for x.kind == ZExt {
		x = x.operands[0]
	}
	if then.IsZero() && isUMinOver(otherwise, x) {
		return a.seqUMin(a.ZExt(x, then.width), otherwise)
	}
	return nil
}

func isUMinOver(e, x *Expr) bool {
	return e.Same(x) || (e.kind == UMin || e.kind == SeqUMin || e.kind == ZExt) &&
		slices.ContainsFunc(e.operands, func(operand *Expr) bool { return isUMinOver(operand, x) })
}

// describeExtreme turns x > y ? x + d : y + d into max(x, y) + d, and likewise for the minimum.
func (a *Analysis) describeExtreme(c Comparison, then, otherwise *Expr) *Expr {
	if c.Pred.IsLess() {
		c = c.swapped()
	}
	signed := c.Pred.IsSigned()
	if isPointer(then) {
		switch {
		case !then.PointerBase().Same(otherwise.PointerBase()):
			return nil // At one address the two may differ in provenance, and a maximum does not say which it picks.
		case then.Same(c.X) && otherwise.Same(c.Y):
			return a.MinMax(extremeKind(signed, true), c.X, c.Y)
		case then.Same(c.Y) && otherwise.Same(c.X):
			return a.MinMax(extremeKind(signed, false), c.X, c.Y)
		}
	}
	x, y := a.asInteger(c.X), a.asInteger(c.Y)
	if x == nil || y == nil {
		return nil
	}
	x, y = a.Extend(x, then.width, signed), a.Extend(y, then.width, signed)
	if d := a.Sub(then, x); d.Same(a.Sub(otherwise, y)) {
		return a.Add(a.MinMax(extremeKind(signed, true), x, y), d)
	}
	if d := a.Sub(then, y); d.Same(a.Sub(otherwise, x)) {
		return a.Add(a.MinMax(extremeKind(signed, false), x, y), d)
	}
	return nil
}

// asChoice recognises a phi that a two-way branch decides.
func (a *Analysis) asChoice(phi *ir.Instr) (cond, then, otherwise ir.Value) {
	above := a.dom().Idom(phi.Block())
	if phi.NumIncoming() != 2 || above == nil || !above.Terminator().IsCondBr() {
		return nil, nil, nil
	}
	branch := above.Terminator()
	decides := func(arm, entry int) bool {
		return a.dom().Reachable(phi.IncomingBlock(entry)) &&
			a.dom().EdgeDominatesUse(above, branch.Succ(arm), phi.Use(entry))
	}
	for first := range 2 {
		if branch.Succ(0) != branch.Succ(1) && decides(0, first) && decides(1, 1-first) {
			return branch.Cond(), phi.Operand(first), phi.Operand(1 - first)
		}
	}
	return nil, nil, nil
}
