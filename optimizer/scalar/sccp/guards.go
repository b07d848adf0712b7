package sccp

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// A value gets a copy wherever a branch or an assumption says more about it, so that one cell for each
// value is enough. This is the extended SSA form of Bodik, Gupta and Sarkar's "ABCD" (2000):
//
//	br i1 (%x < 10), label %small, ...        %x.small = bitcast %x     ; guard: %x < 10
//	small:                               =>   br i1 (%x < 10), label %small, ...
//	  use %x                                  small:
//	                                            use %x.small
//
// The copies are bitcasts to the same type, and go again before the pass ends.

// guard says that "value pred other" holds after the instruction at.
type guard struct {
	value, other ir.Value
	pred         ir.Predicate
	at           *ir.Instr
	outer        level // of an earlier guard on the same value
	copy         *ir.Instr
}

// level is a position in the stack of guards, from 1. Zero is none.
type level int32

const (
	maxGuardConditions = 8  // of one branch or assumption
	maxPhiIncoming     = 64 // a larger phi is seldom constant, and each visit of it is slow
)

type guardPlacer struct {
	*unit
	tree   *dom.Tree
	newest []level // by the ID of the value
	stack  []guard
}

func (u *unit) placeGuards() {
	const usualDepth = 16
	u.firstCopy = u.fn.NumValueIDs()
	if u.fn.NumBlocks() == 1 && !u.fn.MayAssume() {
		return
	}
	p := guardPlacer{u, dom.Of(u.fn), make([]level, u.firstCopy), make([]guard, 0, usualDepth)}
	p.walk(u.fn.Entry())
}

// guardOf returns the guard whose copy in is, or nil.
func (u *unit) guardOf(in *ir.Instr) *guard {
	if in == nil || in.ID() < u.firstCopy {
		return nil
	}
	return u.guards[in.ID()-u.firstCopy]
}

func (u *unit) removeGuards() {
	for _, g := range u.guards { // Outermost first, so that each use moves once.
		if !g.copy.Erased() {
			g.copy.ReplaceAndErase(g.copy.Operand(0))
		}
	}
}

// walk goes down the dominator tree with the stack of guards that hold, and renames the uses that it meets.
func (p *guardPlacer) walk(b *ir.Block) {
	mark := len(p.stack)
	for in := b.FirstNonPhi(); in != nil; in = in.Next() {
		for i := 0; i < in.NumOperands() && len(p.stack) > 0; i++ {
			p.rename(in.Use(i))
		}
		if in.Is(ir.OpCall) && in.Intrinsic() == intrinsic.Assume {
			budget := maxGuardConditions
			p.pushCondition(facts.Condition{Value: in.Arg(0), Holds: true}, in, &budget)
		}
	}
	term := b.Terminator()
	edges := switchEdges(term)
	for i := range term.NumSuccs() {
		succ, edgeMark := term.Succ(i), len(p.stack)
		p.pushEdge(term, i, edges)
		p.renameInPhis(b, succ)
		if succ.SinglePred() == b { // Only then does what holds on the edge hold in the block.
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

func (p *guardPlacer) renameInPhis(from, to *ir.Block) {
	for phi := range to.Phis {
		if len(p.stack) == 0 || phi.NumIncoming() > maxPhiIncoming {
			return
		}
		for i, pred := range phi.IncomingBlocks() {
			if pred == from {
				p.rename(phi.Use(i))
			}
		}
	}
}

func (p *guardPlacer) pushEdge(term *ir.Instr, i int, edges map[*ir.Block]int) {
	switch {
	case term.IsCondBr() && term.Succ(0) != term.Succ(1):
		budget := maxGuardConditions
		p.pushCondition(facts.Condition{Value: term.Cond(), Holds: i == 0}, term, &budget)
	case term.Is(ir.OpSwitch) && i > 0:
		if value, target := term.Case(i - 1); edges[target] == 1 { // Otherwise other cases lead there too.
			p.push(term.Cond(), ir.IntEQ, value, term)
		}
	}
}

// switchEdges counts the edges to each target of a switch. It returns nil for another terminator.
func switchEdges(term *ir.Instr) map[*ir.Block]int {
	if !term.Is(ir.OpSwitch) {
		return nil
	}
	edges := make(map[*ir.Block]int, term.NumSuccs())
	for succ := range term.Block().Succs {
		edges[succ]++
	}
	return edges
}

// pushCondition adds a guard for each value that a condition says something about, as far as the budget goes.
func (p *guardPlacer) pushCondition(whole facts.Condition, at *ir.Instr, budget *int) {
	for c := range whole.Parts {
		if original := p.original(c.Value); original != c.Value {
			p.pushCondition(facts.Condition{Value: original, Holds: c.Holds}, at, budget)
			continue
		}
		if *budget--; *budget < 0 {
			return
		}
		truth := ir.Bool(c.Value.Type(), c.Holds)
		p.push(c.Value, ir.IntEQ, truth, at)
		if compared, ok := c.Comparison(); ok && compared.X != compared.Y {
			p.push(compared.X, compared.Pred, compared.Y, at)
			p.push(compared.Y, compared.Pred.Swapped(), compared.X, at)
		} else if x, ok := match.Unary(match.With(c.Value, ir.NUW), ir.OpTrunc); ok {
			p.push(x, ir.IntEQ, fold.IntCast(p.fn.Layout(), truth, x.Type(), false), at)
		}
	}
}

// original returns the value that v is a copy of, or v.
func (p *guardPlacer) original(v ir.Value) ir.Value {
	if g := p.guardOf(match.Instr(v)); g != nil {
		return g.value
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
	p.stack = append(p.stack, guard{value: v, other: other, pred: pred, at: at, outer: p.newest[id]})
	p.newest[id] = level(len(p.stack))
}

func (p *guardPlacer) popTo(mark int) {
	for _, g := range slices.Backward(p.stack[mark:]) {
		p.newest[idOf(g.value)] = g.outer
	}
	p.stack = p.stack[:mark]
}

func (p *guardPlacer) rename(use *ir.Use) {
	if id := idOf(use.Value()); id >= 0 && id < len(p.newest) && p.newest[id] != 0 {
		use.Set(p.copyFor(p.newest[id]))
	}
}

// copyFor makes a guard's copy when it is first needed.
func (p *guardPlacer) copyFor(l level) *ir.Instr {
	g := &p.stack[l-1]
	if g.copy == nil {
		source := g.value
		if g.outer != 0 {
			source = p.copyFor(g.outer)
		}
		g.copy = ir.Before(g.at).Insert(ir.NewInstr(ir.OpBitCast, source.Type(), source))
		kept := *g
		p.guards = append(p.guards, &kept)
	}
	return g.copy
}

// guarded is the transfer function of a copy: what is known of its source, narrowed by the guard.
// A branch on undef is undefined, so the guard rules undef out unless the comparison holds whatever is chosen for it.
func (u *unit) guarded(g *guard) lattice.Value {
	source, other, t := u.known(g.copy.Operand(0)), u.known(g.other), g.value.Type()
	switch {
	case other.Kind() == lattice.Unreached:
		return notYet
	case other.Kind() == lattice.Range || source.Kind() == lattice.Range:
		bounds := other.RangeChoosingUndef(t)
		staysUndef := source.MayBeUndef() && mayHoldForAll(g.pred, bounds)
		return lattice.Within(narrowed(source.RangeChoosingUndef(t), g.pred, bounds)).OrUndef(staysUndef)
	case g.pred == ir.IntEQ && other.Kind() == lattice.NotConstant:
		return other
	}
	if c := other.Constant(t); c != nil && t.IsPtr() && g.pred.IsEquality() {
		return lattice.ComparedPointer(u.fn, g.pred, c)
	}
	return source
}

// mayHoldForAll reports whether every integer is "pred" to one and the same member of other, as in "x uge 0".
func mayHoldForAll(pred ir.Predicate, other ranges.Range) bool {
	// For an ordering, the member that allows the most allows all that any does.
	return !pred.IsEquality() && ranges.AllowedRegion(pred, other).IsFull()
}

// narrowed returns the part of known that can be "pred" to some member of other.
func narrowed(known ranges.Range, pred ir.Predicate, other ranges.Range) ranges.Range {
	if known.IsEmpty() {
		known = known.Inverse()
	}
	if other.IsFull() {
		return known
	}
	allowed := ranges.AllowedRegion(pred, other).Intersect(known)
	// To know that one value is missing is usually worth more than a smaller range that has it.
	if _, missesOne := known.SingleMissing(); missesOne && !known.ContainsRange(allowed) {
		return known
	}
	return allowed
}
