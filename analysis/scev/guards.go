package scev

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
)

// guards restates the conditions above a loop as rewrites: under n < 16, n may be read as umin(n, 15).
type guards struct {
	a        *Analysis
	from, to []*Expr
	kept     Flags // flags that survive rewriting
}

// Guarded returns an expression that equals e whenever l is entered, and whose ranges and multiples
// reflect the conditions under which that happens.
func (a *Analysis) Guarded(e *Expr, l *loops.Loop) *Expr {
	if e.kind == Constant {
		return e
	}
	return a.memo().guards.get(l, func() *guards { return a.collectGuards(l) }).rewrite(e)
}

func (a *Analysis) collectGuards(l *loops.Loop) *guards {
	g := &guards{a: a}
	var bounds []Comparison
	for _, known := range slices.Backward(a.conditionsAt(l.Header())) {
		if compare, ok := known.value.(*ir.Instr); ok {
			if c := a.comparisonOf(compare, known.is); !g.addDivisibility(c) {
				bounds = append(bounds, c)
			}
		}
	}
	for _, c := range bounds {
		g.addBound(c)
	}
	g.kept = NUW | NSW
	for i, from := range g.from {
		g.kept &= NUW.when(a.UnsignedRange(from).ContainsRange(a.UnsignedRange(g.to[i]))) |
			NSW.when(a.SignedRange(from).ContainsRange(a.SignedRange(g.to[i])))
	}
	// Let each rewrite profit from the others.
	for i, from := range g.from {
		g.from[i] = nil
		if to := g.rewrite(g.to[i]); to.size <= maxSize/8 {
			g.to[i] = to
		}
		g.from[i] = from
	}
	return g
}

func (g *guards) lookup(e *Expr) *Expr {
	if i := indexOf(g.from, e); i >= 0 {
		return g.to[i]
	}
	return e
}

func (g *guards) set(from, to *Expr) {
	if i := indexOf(g.from, from); i >= 0 {
		g.to[i] = to
	} else {
		g.from, g.to = append(g.from, from), append(g.to, to)
	}
}

// addDivisibility restates x % d == 0 as x => (x / d) * d.
func (g *guards) addDivisibility(c Comparison) bool {
	x, divisor := g.a.matchURem(c.X)
	if c.Pred != ir.IntEQ || !c.Y.IsZero() || x == nil || x.kind == Constant {
		return false
	}
	g.set(x, g.a.Mul(g.a.UDiv(g.lookup(x), divisor), divisor))
	return true
}

func (g *guards) addBound(c Comparison) {
	a := g.a
	if c.X.kind == Constant || c.X.kind != Unknown && c.Y.kind == Unknown {
		c = c.swapped()
	}
	if c.Pred == ir.IntNE && !c.Y.IsZero() {
		g.addInequality(c)
	}
	if c.X.kind == Constant || c.Y.hasRec || isPointer(c.X) {
		return
	}
	if x, offset := splitOffset(c.X, 0); c.Y.kind == Constant && x != c.X && x.kind == Unknown {
		// A range check, x + offset < size, bounds x from both sides.
		r := ranges.ExactRegion(c.Pred, c.Y.number).Offset(offset.Neg())
		if !r.IsWrapped() && !r.IsFull() && !r.IsEmpty() {
			g.set(x, a.MinMax(UMax, a.Const(r.UMin()), a.MinMax(UMin, g.lookup(x), a.Const(r.UMax()))))
			return
		}
	}
	switch {
	case c.Pred == ir.IntEQ && c.Y.kind == Constant:
		g.set(c.X, c.Y)
	case c.Pred == ir.IntNE && c.Y.IsZero():
		g.clamp(c.X, UMax, a.Int(c.X.width, 1))
	case c.Pred.IsEquality():
	case c.Pred == ir.IntULT:
		g.clamp(c.X, UMin, a.plus(a.MinMax(UMax, c.Y, a.Int(c.Y.width, 1)), -1))
	case c.Pred == ir.IntSLT:
		g.clamp(c.X, SMin, a.plus(c.Y, -1))
	case c.Pred.IsStrict():
		g.clamp(c.X, extremeKind(c.Pred.IsSigned(), true), a.plus(c.Y, 1))
	default:
		g.clamp(c.X, extremeKind(c.Pred.IsSigned(), c.Pred.IsGreater()), c.Y)
	}
}

// addInequality restates x != y as a lower bound on their difference.
func (g *guards) addInequality(c Comparison) {
	x, y := g.a.asInteger(c.X), g.a.asInteger(c.Y)
	if x == nil || y == nil || x.hasRec || y.hasRec || y.kind == Constant {
		return
	}
	for _, difference := range [...]*Expr{g.a.Sub(x, y), g.a.Sub(y, x)} {
		if difference.kind == Add {
			g.clamp(difference, UMax, g.a.Int(x.width, 1))
		}
	}
}

// clamp rewrites e to the minimum or maximum of itself and a bound.
func (g *guards) clamp(e *Expr, kind Kind, bound *Expr) {
	if e.kind == Constant {
		return
	}
	current := g.lookup(e)
	rounded := bound
	// A multiple of m that passes the bound passes it rounded to a multiple too.
	m := g.a.multiple(current)
	keepsMultiples := m.IsPositive() && (m.IsPowerOf2() || kind == UMin || kind == UMax)
	if keepsMultiples && bound.kind == Constant && bound.number.IsNonNegative() {
		n := bound.number
		if kind == UMax || kind == SMax {
			n = n.Add(m.Dec())
		}
		rounded = g.a.Const(n.Sub(n.URem(m)))
	}
	g.set(e, g.a.MinMax(kind, current, rounded))
	if e.kind == oppositeExtreme(kind) {
		for _, operand := range e.operands {
			g.clamp(operand, kind, bound)
		}
	}
}

func (g *guards) rewrite(e *Expr) *Expr {
	if len(g.from) == 0 || e.kind == Rec || e.kind == Constant {
		return e
	}
	if to := g.lookup(e); to != e {
		return to
	}
	if e.kind == Add && e.operands[0].kind == Constant && len(e.operands) > 2 {
		if rest := g.a.Add(e.operands[1:]...); g.lookup(rest) != rest {
			return g.a.Add(e.operands[0], g.lookup(rest))
		}
	}
	if e.kind == ZExt {
		for i, from := range g.from {
			if from.Is(ZExt) && from.width < e.width && from.operands[0].Same(e.operands[0]) {
				return g.a.ZExt(g.to[i], e.width)
			}
		}
	}
	return g.a.rewriteOperands(e, g.kept, g.rewrite)
}
