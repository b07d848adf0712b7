package rewrite

import (
	"slices"
	"strings"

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
	byTrait   [numTraits]table
}

// table has a row for each trait of one kind. Most traits are named by no rule of a page, and share the first.
type table struct {
	rows  []row
	rowOf [maxTraits]uint8
}

func (t *table) row(of trait) *row { return &t.rows[t.rowOf[of]] }

// row has, for each operand, the rules that allow it to have some trait.
type row [indexedOperands]ruleSet

func newPage(rules []*Rule, op ir.Opcode) page {
	p := page{rules: rules}
	var named [numTraits][maxTraits]row
	var unconcerned [numTraits]row // the rules that allow any trait of a kind
	for place, r := range rules {
		rule, root := ruleSet(1)<<place, r.pattern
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
					unconcerned[kind][i] |= rule
					continue
				}
				for t := range allowed.each {
					named[kind][t][i] |= rule
				}
			}
		}
	}
	for kind, others := range unconcerned {
		rows := append(make([]row, 0, 1+maxTraits), others)
		for t, r := range &named[kind] {
			if r != (row{}) {
				p.byTrait[kind].rowOf[t] = uint8(len(rows))
				rows = append(rows, row{r[0] | others[0], r[1] | others[1], r[2] | others[2]})
			}
		}
		p.byTrait[kind].rows = slices.Clone(rows)
	}
	return p
}

// operandFilters returns the traits that each operand may have, where the root n matches an instruction with op.
func (n *node) operandFilters(op ir.Opcode) [indexedOperands]operandFilter {
	filters := [...]operandFilter{anyOperand, anyOperand, anyOperand}
	for i, arg := range n.firstOperands() {
		if filters[i] = arg.filter(); n.namesAgain(i) {
			filters[i][ownUses] &= usedAgain.alone()
		}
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
	if !strings.Contains(r.rest, "W == 1") && !strings.Contains(r.given, "W == 1") {
		return false // without parsing the body
	}
	asks := func(conditions []*node) bool { return slices.ContainsFunc(conditions, (*node).asksForBoolean) }
	isGeneral := func(o outcome) bool { return !asks(o.conditions) }
	return asks(r.body().shared) || !slices.ContainsFunc(r.body().outcomes, isGeneral)
}

func (n *node) asksForBoolean() bool {
	is := func(n *node, t term) bool { return n.kind == nodeLiteral && *n.literal == t }
	isOfWidth := n.kind == nodeCompare && n.args[0].isWord("W")
	return isOfWidth && is(n.args[2], predicateTerm(ir.IntEQ)) && is(n.args[1], numberTerm(1))
}

// outline is what the index knows of an instruction.
type outline struct {
	of                      *ir.Instr
	edits                   uint64 // of its function
	variety, swappedVariety trait
	isBoolean               bool
	operands                [indexedOperands]operandTraits
}

func (o *outline) isOf(in *ir.Instr) bool { return o.of == in && o.edits == in.Func().Edits() }

// describe makes o the outline of in.
func (o *outline) describe(in *ir.Instr, working *ir.Type) {
	o.of, o.edits, o.variety, o.isBoolean = in, in.Func().Edits(), varietyOf(in), working.Bits() == 1
	o.swappedVariety, o.operands = o.variety, [indexedOperands]operandTraits{}
	if in.Op().IsCompare() {
		o.swappedVariety = trait(in.Predicate().Swapped())
	}
	for i := range min(in.NumOperands(), indexedOperands) {
		o.operands[i].describe(in, i)
	}
}

// candidates returns the rules that may match an instruction.
func (p *page) candidates(o *outline) ruleSet {
	straight, swapped := p.byVariety[o.variety], p.commuting&p.byVariety[o.swappedVariety]
	if !o.isBoolean {
		straight, swapped = straight&^p.boolean, swapped&^p.boolean
	}
	for kind := 0; kind < numTraits && straight|swapped != 0; kind++ {
		table := &p.byTrait[kind]
		x, y := table.row(o.operands[0][kind]), table.row(o.operands[1][kind])
		straight &= x[0] & y[1]
		swapped &= y[0] & x[1]
		if o.of.NumOperands() > 2 {
			z := table.row(o.operands[2][kind])
			straight, swapped = straight&z[2], swapped&z[2]
		}
	}
	return straight | swapped
}
