// Package scev is scalar evolution: it describes integers and pointers as closed forms of loop iterations,
// and derives ranges, comparisons, trip counts and exit values from them. See docs/scalar-evolution.md.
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

// Analysis answers questions about one function, lazily. It may be held across edits: it then starts afresh.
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
	frozen  bool
	state   *state
}

// state is everything that is remembered about one version of the function.
type state struct {
	stamp      ir.Stamp
	tree       *dom.Tree
	forest     *loops.Info
	nodes      nodeTable
	heights    map[*ir.Instr]int
	properties map[*loops.Loop]loopProperties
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

// Snapshot returns an analysis that keeps what it has learnt when the function is edited, for passes that
// alternate between asking and editing. While it is in use, the caller may add instructions and replace values
// by equal ones. After it erases an instruction, drops a flag or changes an edge, it must call [Analysis.Forget].
func Snapshot(f *ir.Function) *Analysis {
	a := newAnalysis(f)
	a.state, a.frozen = Of(f).current(), true
	return a
}

// Forget makes a snapshot describe the function as it is now.
func (a *Analysis) Forget() { a.state = Of(a.fn).current() }

func (f *function) current() *state {
	if f.state == nil || !f.frozen && !f.state.stamp.Fresh() {
		f.state = &state{
			stamp:      f.fn.Stamp(),
			tree:       dom.Of(f.fn),
			forest:     loops.Of(f.fn),
			heights:    map[*ir.Instr]int{},
			properties: map[*loops.Loop]loopProperties{},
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
