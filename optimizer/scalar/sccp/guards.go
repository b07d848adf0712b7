package sccp

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// A value gets a copy wherever a branch or an assumption says more about it, so that one cell for each
// value is enough. The copies are bitcasts to the same type, and go again before the pass ends.

// guard says that "value pred other" holds after the instruction at.
type guard struct {
	value, other ir.Value
	pred         ir.Predicate
	at           *ir.Instr
	outer        *guard // an earlier guard on the same value
	copy         *ir.Instr
}

const (
	maxGuardConditions = 8
	maxPhiIncoming     = 64
)

type guardPlacer struct {
	*unit
	tree   *dom.Tree
	newest []*guard // by the ID of the value
	stack  []*guard
}

func (u *unit) placeGuards() {
	p := guardPlacer{unit: u, tree: dom.Of(u.fn), newest: make([]*guard, u.fn.NumValueIDs())}
	p.walk(u.fn.Entry())
}

func (u *unit) removeGuards() {
	for _, in := range u.copies { // Outermost first, so that each use moves once.
		if !in.Erased() {
			in.ReplaceAndErase(in.Operand(0))
		}
	}
}

func (p *guardPlacer) walk(b *ir.Block) {
	mark := len(p.stack)
	for in := b.FirstNonPhi(); in != nil; in = in.Next() {
		for i := 0; i < in.NumOperands() && len(p.stack) > 0; i++ {
			p.rename(in.Use(i))
		}
		if in.Is(ir.OpCall) && in.Intrinsic() == intrinsic.Assume {
			budget := maxGuardConditions
			p.pushCondition(in.Arg(0), true, in, &budget)
		}
	}
	term := b.Terminator()
	for i := range term.NumSuccs() {
		succ, edgeMark := term.Succ(i), len(p.stack)
		p.pushEdge(term, i)
		for phi := succ.First(); phi.IsPhi() && len(p.stack) > 0 && phi.NumIncoming() <= maxPhiIncoming; phi = phi.Next() {
			for j, from := range phi.IncomingBlocks() {
				if from == b {
					p.rename(phi.Use(j))
				}
			}
		}
		if succ.SinglePred() == b {
			p.walk(succ)
		}
		p.popTo(edgeMark)
	}
	for _, child := range p.tree.Children(b) {
		if child.SinglePred() != b {
			p.walk(child)
		}
	}
	p.popTo(mark)
}

func (p *guardPlacer) pushEdge(term *ir.Instr, i int) {
	switch {
	case term.IsCondBr() && term.Succ(0) != term.Succ(1):
		budget := maxGuardConditions
		p.pushCondition(term.Cond(), i == 0, term, &budget)
	case term.Is(ir.OpSwitch) && i > 0:
		value, target := term.Case(i - 1)
		edges := 0
		for pred := range target.Preds {
			if pred == term.Block() {
				if edges++; edges > 1 {
					return
				}
			}
		}
		p.push(term.Cond(), ir.IntEQ, value, term)
	}
}

func (p *guardPlacer) pushCondition(cond ir.Value, holds bool, at *ir.Instr, budget *int) {
	if *budget--; *budget < 0 {
		return
	}
	cond = p.original(cond)
	p.push(cond, ir.IntEQ, ir.Bool(cond.Type(), holds), at)
	split := match.LogicalOr
	if holds {
		split = match.LogicalAnd
	}
	if x, y, ok := split(cond); ok {
		p.pushCondition(x, holds, at, budget)
		p.pushCondition(y, holds, at, budget)
	} else if c, ok := facts.ComparisonOf(cond, holds); ok && c.X != c.Y {
		p.push(c.X, c.Pred, c.Y, at)
		p.push(c.Y, c.Pred.Swapped(), c.X, at)
	} else if x, ok := match.Unary(match.With(cond, ir.NUW), ir.OpTrunc); ok {
		p.push(x, ir.IntEQ, fold.IntCast(p.fn.Layout(), ir.Bool(cond.Type(), holds), x.Type(), false), at)
	}
}

func (p *guardPlacer) original(v ir.Value) ir.Value {
	if in := match.Op(v, ir.OpBitCast); in != nil && p.guards[in] != nil {
		return p.guards[in].value
	}
	return v
}

func (p *guardPlacer) push(v ir.Value, pred ir.Predicate, other ir.Value, at *ir.Instr) {
	// A single use is the test itself. An alloca or a swifterror argument may only be used directly.
	if v = p.original(v); ir.IsConstant(v) || v.HasOneUse() || match.Op(v, ir.OpAlloca) != nil {
		return
	}
	if arg, ok := v.(*ir.Arg); ok && arg.Attrs().Has(ir.AttrSwiftError) {
		return
	}
	id := idOf(v)
	g := &guard{value: v, other: other, pred: pred, at: at, outer: p.newest[id]}
	p.newest[id], p.stack = g, append(p.stack, g)
}

func (p *guardPlacer) popTo(mark int) {
	for _, g := range slices.Backward(p.stack[mark:]) {
		p.newest[idOf(g.value)] = g.outer
	}
	p.stack = p.stack[:mark]
}

func (p *guardPlacer) rename(use *ir.Use) {
	if id := idOf(use.Value()); id >= 0 && id < len(p.newest) && p.newest[id] != nil {
		use.Set(p.copyFor(p.newest[id]))
	}
}

func (p *guardPlacer) copyFor(g *guard) *ir.Instr {
	if g.copy == nil {
		source := g.value
		if g.outer != nil {
			source = p.copyFor(g.outer)
		}
		g.copy = ir.Before(g.at).Insert(ir.NewInstr(ir.OpBitCast, source.Type(), source))
		p.guards[g.copy], p.copies = g, append(p.copies, g.copy)
		p.addDependent(g.other, g.copy)
	}
	return g.copy
}

// guarded returns the cell of a copy.
func (u *unit) guarded(g *guard) cell {
	source, other, t := u.cell(g.copy.Operand(0)), u.cell(g.other), g.value.Type()
	switch {
	case other.kind == unreached:
		return other
	case other.kind == inRange || source.kind == inRange:
		known := source.rangeOf(t, true)
		if known.IsEmpty() {
			known = known.Inverse()
		}
		narrowed := known
		if other.kind == inRange {
			narrowed = ranges.AllowedRegion(g.pred, other.span).Intersect(known)
		}
		// To know that one value is missing is usually worth more than a smaller range that has it.
		if _, single := known.SingleMissing(); single && !known.ContainsRange(narrowed) {
			return rangeCell(known)
		}
		return rangeCell(narrowed)
	case g.pred == ir.IntEQ && (other.kind == notConstant || other.kind == constant && u.canStandIn(other.value)):
		return other
	case g.pred == ir.IntNE && other.kind == constant && t.IsPtr():
		return cell{kind: notConstant, value: other.value}
	}
	return source
}

// canStandIn reports whether c may replace an equal value. A pointer just past its object may equal one into another.
func (u *unit) canStandIn(c ir.Constant) bool {
	return !c.Type().IsPtr() || ir.IsZero(c) || facts.In(u.fn).Dereferenceable(c, 1, 1)
}
