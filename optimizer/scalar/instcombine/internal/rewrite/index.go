package rewrite

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// This file finds the few rules that may match an instruction, without looking at the others.
//
// It is a bit-sliced index. For each trait of the top two levels of an expression, a table gives the set of rules that
// allow it. The rules worth trying are the intersection of those sets, and the order of the bits keeps their order.

// ruleSet has a bit for each rule of a page.
type ruleSet uint64

const (
	rulesPerPage    = 64
	indexedOperands = 3
)

// page indexes consecutive rules for one opcode.
type page struct {
	rules     []*Rule
	commuting ruleSet // The rules that also match with the first two operands exchanged,
	boolean   ruleSet // and those that apply only to Booleans.
	byVariety [maxTraits]ruleSet
	// byOperand[kind][t][i] has the rules that allow operand i to have the trait t of that kind.
	byOperand [numTraits][maxTraits][indexedOperands]ruleSet
	// unconcerned[kind][i] has those that allow it any, until finish adds them to byOperand.
	unconcerned [numTraits][indexedOperands]ruleSet
}

func (p *page) add(r *Rule, op ir.Opcode) {
	rule, root := ruleSet(1)<<len(p.rules), r.pattern
	p.rules = append(p.rules, r)
	for variety := range root.varieties(false).each {
		p.byVariety[variety] |= rule
	}
	if root.mayCommute() && op != ir.OpSelect {
		p.commuting |= rule
	}
	if r.needsBoolean() {
		p.boolean |= rule
	}
	for i, f := range root.operandFilters(op) {
		for kind, allowed := range f {
			if allowed == anyTrait {
				p.unconcerned[kind][i] |= rule
				continue
			}
			for t := range allowed.each {
				p.byOperand[kind][t][i] |= rule
			}
		}
	}
}

func (p *page) finish() {
	for kind := range p.byOperand {
		for t := range p.byOperand[kind] {
			for i, rules := range p.unconcerned[kind] {
				p.byOperand[kind][t][i] |= rules
			}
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
	if !r.mayNeedBoolean {
		return false
	}
	asks := func(conditions []*node) bool { return slices.ContainsFunc(conditions, (*node).asksForBoolean) }
	isGeneral := func(o outcome) bool { return !asks(o.conditions) }
	return asks(r.body().shared) || !slices.ContainsFunc(r.body().outcomes, isGeneral)
}

func (n *node) asksForBoolean() bool {
	is := func(n *node, t term) bool { return n.kind == nodeLiteral && *n.literal == t }
	isOfWidth := n.kind == nodeCompare && n.args[0].word == allWords()["W"]
	return isOfWidth && is(n.args[2], predicateTerm(ir.IntEQ)) && is(n.args[1], numberTerm(1))
}

// outline is what the index knows of an instruction.
type outline struct {
	of                      *ir.Instr
	edits                   uint64 // of its function
	variety, swappedVariety trait
	isBoolean               bool
	operands                [indexedOperands][numTraits]trait
}

// describe makes o the outline of in. It may be that already, since an instruction is shown to several books in a row.
func (o *outline) describe(in *ir.Instr, working *ir.Type) {
	if o.of == in && o.edits == in.Func().Edits() {
		return
	}
	*o = outline{of: in, edits: in.Func().Edits(), variety: varietyOf(in), isBoolean: working.Bits() == 1}
	o.swappedVariety = o.variety
	if in.Op().IsCompare() {
		o.swappedVariety = trait(in.Predicate().Swapped())
	}
	for i := range min(in.NumOperands(), indexedOperands) {
		o.operands[i] = traitsOf(in.Operand(i))
	}
}

// candidates returns the rules that may match an instruction.
func (p *page) candidates(o *outline) ruleSet {
	straight, swapped := p.byVariety[o.variety], p.commuting&p.byVariety[o.swappedVariety]
	for kind := 0; kind < numTraits && straight|swapped != 0; kind++ {
		table := &p.byOperand[kind]
		x, y, z := &table[o.operands[0][kind]], &table[o.operands[1][kind]], &table[o.operands[2][kind]]
		straight &= x[0] & y[1] & z[2]
		swapped &= y[0] & x[1] & z[2]
	}
	if o.isBoolean {
		return straight | swapped
	}
	return (straight | swapped) &^ p.boolean
}
