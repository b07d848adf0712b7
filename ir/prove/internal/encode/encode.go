// Package encode states that a new function does not refine an old one, as a query for package solve.
//
// Both functions are executed symbolically in one world: the same arguments, memory and unknown callees. The query
// asks for a world, and for choices of the new function (undef, freeze, NaN payloads), such that for all choices of
// the old one
//
//	the old function is defined, and the new one is undefined or shows something else.
//
// The method is that of Lopes, Lee, Hur, Liu and Regehr, "Alive2: Bounded Translation Validation for LLVM" (2021).
//
// Where the semantics are not stated exactly, they err in the direction of [Mode.Refuting]. For a proof, the old
// function gets too few behaviours and the new one too many. For a refutation it is the other way round.
package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/solve"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// UndefInputs says what arguments, memory and the results of calls may be, besides numbers and poison.
type UndefInputs uint8

// The kinds of input.
const (
	NoUndef     UndefInputs = iota
	AnySet                  // any set of numbers, of which each use takes one; only for a proof
	WhollyUndef             // undef itself, but not in memory
)

// Mode says which question to ask.
type Mode struct {
	// Refuting makes each model of the query a real counterexample. Otherwise, having none is a real proof.
	Refuting bool
	Undef    UndefInputs
	// Unroll is how often a loop goes round while it is not known whether it does.
	Unroll int
	// Inline executes the bodies of the functions that are called, and more of the C library.
	// Otherwise they are unknown.
	Inline bool
}

// Encoding is the query for a pair of functions.
type Encoding struct {
	Query *solve.Query
	// IsInexact says that the encoding of some construct depends on [Mode.Refuting].
	IsInexact bool
	// Unrolled says that some loop may go round more often than [Mode.Unroll].
	Unrolled bool
	// CallsBodies says that [Mode.Inline] would make a difference.
	CallsBodies bool
	// ReusesInput says that the new function reads some input twice. If not, [AnySet] adds nothing to [NoUndef].
	ReusesInput bool

	old, new    *side
	differences []difference
}

// Unsupported is the error for a construct that has no encoding in the given mode.
type Unsupported struct{ What string }

func (u Unsupported) Error() string { return u.What + " is not supported" }

func unsupported(format string, args ...any) { panic(Unsupported{fmt.Sprintf(format, args...)}) }

// Pair encodes two functions with bodies. It may panic with [term.Exhausted].
func Pair(b *term.Builder, old, new *ir.Function, mode Mode) (e *Encoding, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case Unsupported:
			err = r
		default:
			panic(r)
		}
	}()
	w := newWorld(b, old, new, mode)
	w.run()
	if mode.Refuting && w.seesLocalAddress {
		w = newWorld(b, old, new, mode)
		w.choosesAddresses = true
		w.run()
	}
	return w.encoding(), nil
}

// world is what the two functions share.
type world struct {
	Mode
	*term.Builder
	layout   *ir.DataLayout
	old, new *side
	yes, no  *term.Term

	axioms      *term.Term // hold in every world
	callsBodies bool

	approximations
	choices
	objects
	memories
	pureCalls []*invocation
}

// side is the execution of one of the two functions.
type side struct {
	*world
	*state // at the instruction in hand
	fn     *ir.Function
	isOld  bool
	args   []value // as the caller passes them
	params []value // as the function receives them
	stack  []*ir.Function

	undefined *term.Term // the behaviour is undefined
	cutOff    *term.Term // the run goes on beyond the unrolled iterations
	returned  ending
	halts     []ending
	events    []*invocation

	locals []*local
	// frameStart is the first of the locals that belong to the body in hand, and not to one that has called it.
	frameStart int
	// keepsFrame says that some call on the way to the body in hand is no guaranteed tail call.
	keepsFrame bool
	// offLimits are the stack objects that the tail calls in progress have promised not to access.
	offLimits []*local
	scopes    map[string][]*ir.MDNode // the distinct nodes of alias metadata, by their text
	// instances counts how often a run has declared each alias scope.
	instances map[*ir.MDNode]*term.Term
	// exposed says for each parameter whether a run has let it escape: see [side.expose].
	exposed  []*term.Term
	accesses []access
	// converted has the blocks of the pointers that ptrtoint has made integers of.
	converted    []*term.Term
	hasPtrToAddr bool
	stores       []*memory
	images       map[*object][]cell
	notes        []note
	// memoryPick stands for the choice among the values of unknown bytes, until a load makes one of its own.
	memoryPick *term.Term
	freezes    bool
	rewritable []rewritable
	products   []*term.Term // the magnitudes of those that have contract
	callees    map[string]callKind
}

func newWorld(b *term.Builder, old, new *ir.Function, mode Mode) *world {
	w := &world{
		Mode: mode, Builder: b, layout: old.Layout(), yes: b.Bool(true), no: b.Bool(false),
		choices: newChoices(), objects: newObjects(), memories: newMemories(),
	}
	w.axioms, w.doubted = w.yes, w.no
	newSide := func(fn *ir.Function, isOld bool) *side {
		return &side{
			world: w, fn: fn, isOld: isOld, undefined: w.no, cutOff: w.no,
			images: map[*object][]cell{}, callees: map[string]callKind{}, scopes: map[string][]*ir.MDNode{},
			instances: map[*ir.MDNode]*term.Term{}, exposed: slices.Repeat([]*term.Term{w.no}, len(fn.Args())),
		}
	}
	w.old, w.new = newSide(old, true), newSide(new, false)
	return w
}

// run executes the new function first, so that the old one can follow its choices.
func (w *world) run() {
	w.checkInterfaces()
	w.new.runFunction()
	w.old.runFunction()
	w.checkLeeway()
	w.checkAddressSpaces()
	w.checkProvenanceOfIntegers()
	if w.losesIdentity && w.seesAddress {
		w.unprovable("a new unnamed_addr in a function that looks at addresses")
	}
}

func (w *world) encoding() *Encoding {
	e := &Encoding{old: w.old, new: w.new, differences: w.differences(), CallsBodies: w.callsBodies}
	e.Unrolled = !w.old.cutOff.Or(w.new.cutOff).IsFalse()
	misplaced := w.placeObjects().Not()
	premise := w.old.undefined.Not()
	if w.Refuting {
		premise = premise.And(w.doubted.Not(), w.old.cutOff.Not(), w.new.cutOff.Not())
	}
	// The old function cannot escape by choosing an address that it could not have.
	e.Query = &solve.Query{Premise: w.axioms.And(premise.Or(misplaced))}
	for _, d := range e.differences {
		if !d.Holds.IsFalse() {
			e.Query.Goals = append(e.Query.Goals, solve.Goal{Holds: d.Holds.Or(misplaced), Unless: d.Unless})
		}
	}
	e.ReusesInput = w.settlePicks(e.Query)
	e.IsInexact = w.isInexact
	return e
}

func (w *world) assume(fact *term.Term) { w.axioms = w.axioms.And(fact) }

// undefinedIf makes it undefined behaviour to get here with cond.
func (s *side) undefinedIf(cond *term.Term) { s.undefined = s.undefined.Or(s.here().And(cond)) }

// cutOffIf ends the runs that get here with cond, because they would take too long.
func (s *side) cutOffIf(cond *term.Term) {
	if cut := s.here().And(cond); !cut.IsFalse() {
		s.approximate("a loop")
		s.cutOff, s.running = s.cutOff.Or(cut), s.running.And(cond.Not())
	}
}
