package scev

import (
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
)

type scopeKey struct {
	e     *Expr
	scope *loops.Loop
	// ignoresPoison allows a last value that is poison more often than the recurrence.
	ignoresPoison bool
}

// AtScope returns e as it is seen from a loop, or from outside all loops for nil: what varies in a loop that does
// not hold the scope is replaced by its last value, where that is known.
func (a *Analysis) AtScope(e *Expr, scope *loops.Loop) *Expr {
	return a.atScope(e, scope, false)
}

// ClosedForm is AtScope for showing to a reader. The result may be poison where e is not, so no code may compute it.
func (a *Analysis) ClosedForm(e *Expr, scope *loops.Loop) *Expr { return a.atScope(e, scope, true) }

func (a *Analysis) atScope(e *Expr, scope *loops.Loop, ignoresPoison bool) *Expr {
	if !e.Contains(func(x *Expr) bool { return a.isOver(x, scope) }) {
		return e
	}
	return a.memo().atScope.get(scopeKey{e, scope, ignoresPoison}, func() *Expr {
		if last := a.lastValue(e, scope, ignoresPoison); last != nil && last.size <= maxSize {
			return last
		}
		return e
	})
}

// isOver reports whether e is a recurrence or an unknown of a loop that does not hold the scope.
func (a *Analysis) isOver(e *Expr, scope *loops.Loop) bool {
	l := e.loop
	if in, ok := e.value.(*ir.Instr); ok {
		l = a.loopOf(in.Block())
	}
	return l != nil && !l.ContainsLoop(scope)
}

func (a *Analysis) lastValue(e *Expr, scope *loops.Loop, ignoresPoison bool) *Expr {
	if in, ok := e.value.(*ir.Instr); ok {
		return a.lastValueOfUnknown(in, scope)
	}
	seen := func(x *Expr) *Expr { return a.atScope(x, scope, ignoresPoison) }
	folded := a.rewriteOperands(e, allFlags, seen)
	if e.kind != Rec || folded.loop != e.loop || e.loop.ContainsLoop(scope) {
		return folded
	}
	count := a.countSeenFrom(e.loop, scope)
	if count == nil {
		return folded
	}
	if count = seen(count); !ignoresPoison && a.ExposesStep(folded, count) {
		return folded
	}
	return a.AtIteration(folded, count)
}

// countSeenFrom returns the exact count of a loop that does not hold the scope. For a loop beside the scope it asks
// the tier below, so that the count of one loop never needs those of all the loops before it.
func (a *Analysis) countSeenFrom(l, scope *loops.Loop) *Expr {
	switch {
	case scope == nil || scope.ContainsLoop(l):
		return a.BackedgeCount(l)
	case a.below != nil:
		return a.below.BackedgeCount(l)
	}
	return nil
}

func (a *Analysis) lastValueOfUnknown(in *ir.Instr, scope *loops.Loop) *Expr {
	l := a.loopOf(in.Block())
	switch {
	case in.IsPhi() && in.Block() == l.Header():
		return a.lastValueOfPhi(in, l, scope)
	case !isFoldable(in):
		return nil
	}
	folded := foldWith(in, func(v ir.Value) ir.Constant {
		if c, ok := v.(ir.Constant); ok || !Describes(v.Type()) {
			return c
		}
		return a.asConstant(a.AtScope(a.Of(v), scope))
	})
	if folded == nil {
		return nil
	}
	return a.Of(folded)
}

func (a *Analysis) lastValueOfPhi(phi *ir.Instr, l, scope *loops.Loop) *Expr {
	count := a.countSeenFrom(l, scope)
	if count == nil || phi.NumIncoming() != 2 {
		return nil
	}
	back := phi.IncomingIndex(l.Latch())
	switch {
	case count.IsZero():
		return a.Of(phi.Operand(1 - back))
	case l.IsInvariant(phi.Operand(back)) && a.IsNonZero(count):
		return a.Of(phi.Operand(back))
	}
	if last := simulatedValue(l, phi, count); last != nil {
		return a.Of(last)
	}
	return nil
}

// asConstant returns a number, or a constant pointer plus a number, as IR; or nil.
func (a *Analysis) asConstant(e *Expr) ir.Constant {
	if e.kind == Constant {
		return a.context.ConstInt(e.number)
	}
	base, offset := splitOffset(e, 0)
	c, _ := base.value.(ir.Constant)
	switch {
	case c == nil || offset.IsZero():
		return c
	case isPointer(base):
		return fold.GEP(a.layout, a.intType(8), c, []ir.Constant{a.context.ConstInt(offset)}, 0)
	}
	return nil
}
