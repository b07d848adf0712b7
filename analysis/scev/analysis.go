// Package scev is scalar evolution: it describes integers and pointers as closed forms of loop iterations,
// and derives ranges, comparisons, trip counts and exit values from them. See docs/scalar-evolution.md.
//
//	%i = phi [0, %entry], [%next, %loop]      {0,+,1}<%loop>
//	%p = getelementptr i32, %a, %i            {%a,+,4}<%loop>
//	br (%next != %n), %loop, %exit            the back edge is taken %n - 1 times
//
// The closed forms are the chains of recurrences of Bachmann, Wang and Zima, "Chains of Recurrences: a Method to
// Expedite the Evaluation of Closed-Form Functions" (1994), with arithmetic that wraps. The files fall into groups:
//
//   - Expressions and their algebra: expr, order, add, mul, udiv, minmax, cast, recurrence.
//   - From the IR to an expression: value, phi, choice; and poison, for which flags may be believed.
//   - What is known of an expression: range, range_unknown, nowrap, compare, implies, conditions, guards.
//   - Trip counts: count, count_exit and one file for each kind of test; simulate. Exit values: scope.
//
// Simplifying an expression needs trip counts, and trip counts need expressions. An [Analysis] breaks that
// circle with tiers: each builds its expressions from the counts and guards of the tier below, and the lowest
// from none. No query ever meets itself, so no answer is provisional and none depends on what was asked before.
package scev

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
)

// A third tier would sharpen a few bounds in nests of loops, for half as much time again.
const tiers = 2

// Analysis answers questions about one function, lazily. It may be held across edits: each query looks for them, and
// starts afresh if there were any.
// An expression describes the function as it was when the expression was made.
type Analysis struct {
	*function
	tier  int
	below *Analysis // nil in the lowest tier
}

// function is what the tiers share.
type function struct {
	fn      *ir.Function
	context *ir.Context
	layout  *ir.DataLayout
	nodes   nodeTable
	state   state
	store   *store
	// These follow edits by themselves.
	progress, stops search
}

// state is everything that is remembered about one version of the function.
type state struct {
	stamp      ir.Stamp
	version    uint64 // 0 before the first query
	tree       *dom.Tree
	forest     *loops.Info
	opaque     table[ir.Value, *valueFacts] // of those that are no instructions
	conditions table[*ir.Block, []condition]
	memos      [tiers]memo
}

// memo is what one tier remembers.
type memo struct {
	constantExprs table[*ir.ConstExpr, *Expr]
	extended      table[extensionKey, *Expr]
	atScope       table[scopeKey, *Expr]
	counts        table[*loops.Loop, *loopCounts]
	guards        table[*loops.Loop, *guards]
}

// Of returns the scalar evolution of a function that has a body.
func Of(f *ir.Function) *Analysis { return ir.Cached(f, newAnalysis) }

func newAnalysis(f *ir.Function) *Analysis {
	shared := &function{fn: f, context: f.Module().Context(), layout: f.Module().Layout(), store: ir.Kept(f, newStore)}
	var a *Analysis
	for tier := range tiers {
		a = &Analysis{function: shared, tier: tier, below: a}
	}
	return a
}

func (f *function) current() *state {
	if f.state.version == 0 || !f.state.stamp.Fresh() {
		f.restart()
	}
	return &f.state
}

// restart forgets everything.
func (f *function) restart() {
	s := &f.state
	s.stamp, s.version, s.tree, s.forest = f.fn.Stamp(), f.store.newVersion(), dom.Of(f.fn), loops.Of(f.fn)
	s.opaque.clear()
	s.conditions.clear()
	for tier := range s.memos {
		m := &s.memos[tier]
		m.constantExprs.clear()
		m.extended.clear()
		m.atScope.clear()
		m.counts.clear()
		m.guards.clear()
	}
}

func (f *function) dom() *dom.Tree { return f.current().tree }

func (f *function) loopOf(b *ir.Block) *loops.Loop { return f.current().forest.For(b) }

func (a *Analysis) memo() *memo { return &a.current().memos[a.tier] }
