package rewrite

import (
	"fmt"
	"strings"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// Book is a list of rules, indexed by the opcode at their root. It is safe for concurrent use.
type Book struct {
	name  string
	rules []*rule
	byOp  [ir.NumOpcodes][]entry
}

func (r *rule) String() string { return fmt.Sprintf("%s:%d", r.book.name, r.line) }

// Parse reads the rules of a file that is built into the program. It panics if one is malformed.
func Parse(name, source string) *Book {
	book := &Book{name: name}
	var p parser
	given := ""
	for _, l := range splitRules(source) {
		if conditions, ok := strings.CutPrefix(l.text, "given "); ok {
			given = "if " + conditions
			continue
		}
		r := p.parseRule(book, l, given)
		book.rules = append(book.rules, r)
		if r.pattern.opcodes() == nil {
			p.fail("the root of a pattern must be an instruction")
		}
		for _, op := range r.pattern.opcodes() {
			book.byOp[op] = append(book.byOp[op], newEntry(r, op))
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
	// SetOperand changes an operand of the root.
	SetOperand(in *ir.Instr, i int, v ir.Value)
	// Revisit is told of an instruction other than the root that has changed.
	Revisit(in *ir.Instr)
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

	rule     *rule
	root     *ir.Instr
	working  *ir.Type // the type that W and lone literals refer to
	building bool
	result   ir.Value
	fired    *rule
	slots    [maxSlots]term
	inputs   [maxInputs]ir.Value
}

// LastRule names the file and line of the rule that applied last, or returns "".
func (m *Machine) LastRule() string {
	if m.fired == nil {
		return ""
	}
	return m.fired.String()
}

// Apply returns what the first fitting rule makes of in: a replacement, in itself if it was changed, or nil.
func (m *Machine) Apply(book *Book, in *ir.Instr) ir.Value {
	entries := book.byOp[in.Op()]
	if len(entries) == 0 {
		return nil
	}
	operands := [3]shapes{anyShape, anyShape, anyShape}
	for i := range min(in.NumOperands(), 3) {
		operands[i] = shapeOf(in.Operand(i))
	}
	id := in.Intrinsic()
	straight, swapped := anyPredicate, predicates(0)
	if in.Op().IsCompare() {
		straight, swapped = 1<<in.Predicate(), 1<<in.Predicate().Swapped()
	} else if in.IsCommutative() {
		swapped = anyPredicate
	}
	for i := range entries {
		e := &entries[i]
		fits := e.operands[0]&operands[0] != 0 && e.operands[1]&operands[1] != 0 && e.predicates&straight != 0 ||
			e.predicates&swapped != 0 && e.operands[0]&operands[1] != 0 && e.operands[1]&operands[0] != 0
		if fits && e.id == id && e.operands[2]&operands[2] != 0 {
			if v := m.try(e.rule, in); v != nil {
				return v
			}
		}
	}
	return nil
}

func (m *Machine) try(r *rule, in *ir.Instr) ir.Value {
	m.rule, m.root, m.working = r, in, in.Type()
	if in.Op().IsCompare() {
		m.working = in.Operand(0).Type()
	}
	for i := range r.slots {
		m.slots[i].kind = termInvalid
	}
	m.inputs[0] = in
	if !m.match(r.pattern) {
		return nil
	}
	m.fired = r
	return m.result
}
