package constraints

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// premise is a comparison that holds in a block and all that it dominates, provided that another one is known to.
type premise struct {
	facts.Comparison
	provided *facts.Comparison
}

// comparisonsOf returns those that hold if cond has the value holds.
func comparisonsOf(cond ir.Value, holds bool) (found []facts.Comparison) {
	for part := range (facts.Condition{Value: cond, Holds: holds}).Parts {
		if c, ok := part.Comparison(); ok {
			found = append(found, c)
		}
	}
	return found
}

// isHoistedAssume reports whether an assumption counts from the start of its block. It does if nothing before it
// can keep it from being reached.
func isHoistedAssume(assume *ir.Instr) bool {
	const maxDistance = 64
	return facts.Reaches(assume.Block().First(), assume, maxDistance)
}

// collectPremises notes b's assumptions, and what its branch says for the blocks that only one of its edges leads to.
func (e *eliminator) collectPremises(b *ir.Block) {
	for in := b.First(); in != nil && b.Func().MayAssume(); in = in.Next() {
		if in.Intrinsic() == intrinsic.Assume && isHoistedAssume(in) {
			if c, ok := facts.ComparisonOf(in.Arg(0), true); ok {
				e.onEntry[b.ID()] = append(e.onEntry[b.ID()], premise{Comparison: c})
			}
		}
	}
	onEdge := func(to *ir.Block, holding ...facts.Comparison) {
		if e.tree.Idom(to) == b && e.tree.EdgeDominates(b, to, to) {
			for _, c := range holding {
				e.onEntry[to.ID()] = append(e.onEntry[to.ID()], premise{Comparison: c})
			}
		}
	}
	switch term := b.Last(); {
	case term.Is(ir.OpSwitch):
		for value, to := range term.Cases {
			if to.HasOneUse() {
				onEdge(to, facts.Comparison{Pred: ir.IntEQ, X: term.Cond(), Y: value})
			}
		}
	case term.IsCondBr() && term.Succ(0) != term.Succ(1):
		e.collectInduction(term)
		onEdge(term.Succ(0), comparisonsOf(term.Cond(), true)...)
		onEdge(term.Succ(1), comparisonsOf(term.Cond(), false)...)
	}
}

// enter learns a block's premises: first those with a constant, whose signs help to read the others.
func (e *eliminator) enter(b *ir.Block) {
	for _, bounding := range [...]bool{true, false} {
		for _, p := range e.onEntry[b.ID()] {
			if hasConstant := ir.IsConstant(p.X) || ir.IsConstant(p.Y); hasConstant != bounding {
				continue
			}
			if p.provided == nil || e.holds(p.provided.Pred, p.provided.X, p.provided.Y) {
				e.learn(p.Comparison)
			}
		}
	}
}

// collectInduction bounds the counter of a loop whose header leaves when the counter equals a limit.
func (e *eliminator) collectInduction(branch *ir.Instr) {
	header := branch.Block()
	pred, x, limit, ok := match.ICmp(branch.Cond())
	counter := match.Op(x, ir.OpPhi)
	isCounter := counter != nil && counter.Block() == header && counter.NumIncoming() == 2
	if !ok || !pred.IsEquality() || !isCounter {
		return
	}
	body, exit := branch.Succ(0), branch.Succ(1)
	if pred == ir.IntEQ {
		body, exit = exit, body
	}
	l := loops.Of(header.Func()).HeadedBy(header)
	if l == nil || l.Predecessor() == nil || !l.Contains(body) || l.Contains(exit) {
		return
	}
	if body == header || !body.HasOneUse() {
		return // The body can be entered without the test having failed.
	}
	se := scev.Of(header.Func())
	rec, start := se.Of(counter), counter.IncomingFor(l.Predecessor())
	if !rec.IsAffineIn(l) {
		return
	}
	add := func(b *ir.Block, pred ir.Predicate, bound ir.Value, provided *facts.Comparison) {
		bounded := facts.Comparison{Pred: pred, X: counter, Y: bound}
		e.onEntry[b.ID()] = append(e.onEntry[b.ID()], premise{bounded, provided})
	}
	// A counter that does not wrap never falls below its start.
	if rec.Flags().Has(scev.NUW) {
		add(body, ir.IntUGE, start, nil)
	}
	if rec.Flags().Has(scev.NSW) && se.IsNonNegative(se.Step(rec)) {
		add(body, ir.IntSGE, start, nil)
	}
	step, ok := se.Step(rec).Int()
	if !ok || !l.IsInvariant(limit) || !landsOn(se, rec.Start(), se.Of(limit), step) {
		return
	}
	// One that starts short of the limit and cannot jump over it stays between the two.
	for _, towards := range [...]ir.Predicate{ir.IntULE, ir.IntSLE} {
		if step.IsNegative() {
			towards = towards.Swapped()
		}
		startsShort := &facts.Comparison{Pred: towards, X: start, Y: limit}
		add(body, towards.Swapped(), start, startsShort)
		add(body, towards.Strict(), limit, startsShort)
		for _, after := range l.Exits() {
			if e.tree.Dominates(header, after) {
				add(after, towards, limit, startsShort)
			}
		}
	}
}

// landsOn reports whether steps from start cannot jump over limit.
func landsOn(se *scev.Analysis, start, limit *scev.Expr, step apint.Int) bool {
	size := step.Abs()
	if size.IsOne() {
		return true
	}
	if step.IsNegative() {
		start, limit = limit, start
	}
	distance := se.Sub(limit, start)
	if distance == nil || size.IsZero() {
		return false
	}
	if n, ok := distance.Int(); ok {
		return n.URem(size).IsZero()
	}
	return size.IsPowerOf2() && se.TrailingZeros(distance) >= size.Log2()
}
