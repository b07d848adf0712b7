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
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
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
	state   *state
	// These follow edits by themselves.
	progress, stops search
}

// state is everything that is remembered about one version of the function.
type state struct {
	stamp      ir.Stamp
	tree       *dom.Tree
	forest     *loops.Info
	nodes      nodeTable
	heights    map[*ir.Instr]int
	opaque     map[ir.Value]*valueFacts
	induction  map[*ir.Instr]*inductionChain
	conditions map[*ir.Block][]condition
	memos      [tiers]*memo
}

type memo struct {
	values   map[ir.Value]*Expr
	extended map[extensionKey]*Expr
	atScope  map[scopeKey]*Expr
	counts   map[*loops.Loop]*loopCounts
	guards   map[*loops.Loop]*guards
}

// Of returns the scalar evolution of a function that has a body.
func Of(f *ir.Function) *Analysis { return ir.Cached(f, newAnalysis) }

func newAnalysis(f *ir.Function) *Analysis {
	shared := &function{fn: f, context: f.Module().Context(), layout: f.Module().Layout()}
	var a *Analysis
	for tier := range tiers {
		a = &Analysis{function: shared, tier: tier, below: a}
	}
	return a
}

func (f *function) current() *state {
	if f.state == nil || !f.state.stamp.Fresh() {
		f.state = &state{
			stamp:      f.fn.Stamp(),
			tree:       dom.Of(f.fn),
			forest:     loops.Of(f.fn),
			heights:    map[*ir.Instr]int{},
			opaque:     map[ir.Value]*valueFacts{},
			induction:  map[*ir.Instr]*inductionChain{},
			conditions: map[*ir.Block][]condition{},
		}
	}
	return f.state
}

func (f *function) dom() *dom.Tree { return f.current().tree }

func (f *function) loopOf(b *ir.Block) *loops.Loop { return f.current().forest.For(b) }

func (a *Analysis) memo() *memo {
	slot := &a.current().memos[a.tier]
	if *slot == nil {
		*slot = &memo{
			values:   map[ir.Value]*Expr{},
			extended: map[extensionKey]*Expr{},
			atScope:  map[scopeKey]*Expr{},
			counts:   map[*loops.Loop]*loopCounts{},
			guards:   map[*loops.Loop]*guards{},
		}
	}
	return *slot
}

// notes is what one tier has worked out about a node. It hangs on the node to save hashing.
type notes struct {
	ranges   [2]ranges.Range // unsigned and signed; of no width until they are known
	multiple apint.Int
}

func (a *Analysis) notesOn(e *Expr) *notes {
	if e.owner != a.current() {
		e = a.intern(*e)
	}
	if e.notes[a.tier] == nil {
		e.notes[a.tier] = new(notes)
	}
	return e.notes[a.tier]
}

// remembered returns table[key], which it computes on first use. Only finished answers are stored.
func remembered[K comparable, V any](table map[K]V, key K, compute func() V) V {
	answer, ok := table[key]
	if !ok {
		answer = compute()
		table[key] = answer
	}
	return answer
}
