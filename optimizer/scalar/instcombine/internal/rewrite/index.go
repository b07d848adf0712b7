package rewrite

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir"
)

// This file finds the few rules that may match an instruction, without looking at the others.
//
// It is a bit-sliced index. For each trait of the top two levels of an expression, a table gives the set of rules that
// allow it. The rules worth trying are the intersection of those sets, and the order of the bits keeps their order.

// ruleSet has a bit for each rule of a page.
type ruleSet uint64

// traitTable gives the rules that allow each trait.
type traitTable struct {
	always  ruleSet // These allow all, and are not in byTrait.
	byTrait [64]ruleSet
}

func (t *traitTable) add(rule ruleSet, allowed traits) {
	if allowed == anyTrait {
		t.always |= rule
		return
	}
	for ; allowed != 0; allowed &= allowed - 1 {
		t.byTrait[bits.TrailingZeros64(uint64(allowed))] |= rule
	}
}

func (t *traitTable) allowing(trait trait) ruleSet { return t.always | t.byTrait[trait%64] }

// operandTables holds the tables for one operand of the root.
type operandTables [numTraits]traitTable

func (t *operandTables) allowing(o *[numTraits]trait) ruleSet {
	return t[ownShape].allowing(o[ownShape]) & t[ownVariety].allowing(o[ownVariety]) & t[ownUses].allowing(o[ownUses]) &
		t[firstShape].allowing(o[firstShape]) & t[secondShape].allowing(o[secondShape])
}

const (
	rulesPerPage    = 64
	indexedOperands = 3
)

// page indexes consecutive rules for one opcode.
type page struct {
	rules     []*Rule
	commuting ruleSet // The rules that also match with the first two operands exchanged,
	boolean   ruleSet // and those that apply only to Booleans.
	variety   traitTable
	operands  [indexedOperands]operandTables
}

func (p *page) add(r *Rule, op ir.Opcode) {
	rule, root := ruleSet(1)<<len(p.rules), r.pattern
	p.rules = append(p.rules, r)
	p.variety.add(rule, root.varieties(false))
	if root.mayCommute() && op != ir.OpSelect {
		p.commuting |= rule
	}
	if r.needsBoolean() {
		p.boolean |= rule
	}
	for i, f := range root.operandFilters(op) {
		for kind, allowed := range f {
			p.operands[i][kind].add(rule, allowed)
		}
	}
}

// operandFilters returns the traits that each operand may have, where the root n matches an instruction with op.
func (n *node) operandFilters(op ir.Opcode) [indexedOperands]operandFilter {
	filters := [...]operandFilter{anyOperand, anyOperand, anyOperand}
	for i, arg := range n.operands()[:min(len(n.operands()), indexedOperands)] {
		filters[i] = arg.filter()
	}
	if n.kind != nodeLogical || op != ir.OpSelect {
		return filters
	}
	// It is x ? y : false, or x ? true : y, with x and y in either order.
	either, constant := filters[0].or(filters[1]), anyOperand
	constant[ownShape] = constantShapes
	if n.op == ir.OpOr {
		return [...]operandFilter{either, constant, either}
	}
	return [...]operandFilter{either, either, constant}
}

// needsBoolean reports whether each result of r has the condition W == 1.
func (r *Rule) needsBoolean() bool {
	asks := func(conditions []*node) bool { return slices.ContainsFunc(conditions, (*node).asksForBoolean) }
	isGeneral := func(o outcome) bool { return !asks(o.conditions) }
	return asks(r.shared) || !slices.ContainsFunc(r.outcomes, isGeneral)
}

func (n *node) asksForBoolean() bool {
	is := func(n *node, t term) bool { return n.kind == nodeLiteral && *n.literal == t }
	isOfWidth := n.kind == nodeCompare && n.args[0].word == allWords()["W"]
	return isOfWidth && is(n.args[2], predicateTerm(ir.IntEQ)) && is(n.args[1], numberTerm(1))
}

// outline is what the index knows of an instruction.
type outline struct {
	variety, swappedVariety trait
	isBoolean               bool
	operands                [indexedOperands][numTraits]trait
}

func (o *outline) describe(in *ir.Instr, working *ir.Type) {
	*o = outline{variety: varietyOf(in), swappedVariety: varietyOf(in), isBoolean: working.Bits() == 1}
	if in.Op().IsCompare() {
		o.swappedVariety = trait(in.Predicate().Swapped())
	}
	for i := range min(in.NumOperands(), indexedOperands) {
		o.operands[i] = traitsOf(in.Operand(i))
	}
}

// candidates returns the rules that may match an instruction.
func (p *page) candidates(o *outline) ruleSet {
	left, right := &p.operands[0], &p.operands[1]
	x, y := &o.operands[0], &o.operands[1]
	found := p.variety.allowing(o.variety) & left.allowing(x) & right.allowing(y)
	if swapped := p.commuting & p.variety.allowing(o.swappedVariety); swapped != 0 {
		found |= swapped & left.allowing(y) & right.allowing(x)
	}
	if !o.isBoolean {
		found &^= p.boolean
	}
	if found == 0 {
		return 0
	}
	return found & p.operands[2].allowing(&o.operands[2])
}
