package rewrite

import (
	"fmt"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// Rule is one identity: a pattern, and the results that it may become.
type Rule struct {
	// Name says what the rule does. In a loop, the words of the round follow in brackets.
	Name string
	// Place is the file and the line.
	Place string

	pattern *node
	marked  []uint8  // the inputs of which at least one must have one use
	names   []string // of the pattern's variables, by slot

	rest, given string // the text after the pattern, and the conditions that the rule shares with its neighbours
	parsedBody  atomic.Pointer[body]
}

// body returns what follows the pattern. That is read on first use, since in a run most patterns never match.
func (r *Rule) body() *body {
	if r.parsedBody.Load() == nil {
		r.parsedBody.CompareAndSwap(nil, parseBody(r))
	}
	return r.parsedBody.Load()
}

// body is what follows the pattern of a rule.
type body struct {
	shared   []*node // the conditions of all results
	outcomes []outcome
	examples []example
	slots    int // how many names the whole rule has
}

// outcome is one result of a rule.
type outcome struct {
	conditions []*node
	lets       []*node
	result     *node
	inPlace    bool
	reads      slotSet // the names that the result uses without freezing them
}

// NumResults returns how many results the rule chooses from.
func (r *Rule) NumResults() int { return len(r.body().outcomes) }

func (r *Rule) String() string { return fmt.Sprintf("%s (%s)", r.Name, r.Place) }

// Book is a list of rules, indexed by the opcode at their root. It is safe for concurrent use.
type Book struct {
	byOp [ir.NumOpcodes][]page
}

// NewBook returns a book that tries the rules in this order.
func NewBook(rules ...*Rule) *Book {
	var byOp [ir.NumOpcodes][]*Rule
	for _, r := range rules {
		for _, op := range r.pattern.opcodes() {
			byOp[op] = append(byOp[op], r)
		}
	}
	book := new(Book)
	for op, rules := range byOp {
		for some := range slices.Chunk(rules, rulesPerPage) {
			book.byOp[op] = append(book.byOp[op], newPage(some, ir.Opcode(op)))
		}
	}
	return book
}

// Host is the pass that a [Machine] works for.
type Host interface {
	// Checkpoint returns a mark for Rollback.
	Checkpoint() int
	// Rollback erases the instructions that were built since the mark.
	Rollback(mark int)
	// SetOperand changes an operand of an instruction that was there before.
	SetOperand(in *ir.Instr, i int, v ir.Value)
	// Revisit is told of an instruction other than the root that has changed.
	Revisit(in *ir.Instr)
	// Applied is told of each rule that has applied, and which of its results it gave.
	Applied(r *Rule, result int)
	// CanInvert reports whether ~v costs no new instruction.
	CanInvert(v ir.Value) bool
	// Invert builds ~v for a value that CanInvert accepts, and returns nil for another.
	Invert(v ir.Value) ir.Value
	// Log2 builds the logarithm of a power of two from its definition, or returns nil.
	Log2(v ir.Value, nonZero bool) ir.Value
	// ShouldResize reports whether a computation is better done in another integer type.
	ShouldResize(from, to *ir.Type) bool
}

// Machine matches rules and builds their results. It is not reentrant.
type Machine struct {
	Host    Host
	Builder *ir.Builder
	// Facts answers questions at the instruction in hand.
	Facts facts.Query

	rule     *Rule
	root     *ir.Instr
	working  *ir.Type // the type that W and lone literals refer to
	building bool     // a result is being evaluated, so operations make instructions
	result   ir.Value
	outline  outline
	slots    [maxSlots]term
	inputs   [maxInputs]input
}

// Apply returns what the first fitting rule makes of in: a replacement, in itself if it was changed, or nil.
func (m *Machine) Apply(book *Book, in *ir.Instr) ir.Value {
	pages := book.byOp[in.Op()]
	if len(pages) == 0 {
		return nil
	}
	if !m.outline.isOf(in) { // An instruction is shown to several books in a row.
		m.focus(in)
		m.outline.describe(in, m.working)
	}
	for i := range pages {
		p := &pages[i]
		for rules := p.candidates(&m.outline); rules != 0; rules &= rules - 1 {
			if m.try(p.rules[bits.TrailingZeros64(uint64(rules))]) {
				return m.result
			}
		}
	}
	return nil
}

func (m *Machine) focus(in *ir.Instr) {
	m.root, m.working = in, in.Type()
	if in.Op().IsCompare() {
		m.working = in.Operand(0).Type()
	}
}

func (m *Machine) try(r *Rule) bool {
	m.rule = r
	m.unbind(0, len(r.names))
	m.inputs[0] = input{value: m.root}
	return m.match(r.pattern)
}

// unbind empties a range of slots.
func (m *Machine) unbind(first, end int) {
	for i := first; i < end; i++ {
		m.slots[i].kind = termInvalid
	}
}
