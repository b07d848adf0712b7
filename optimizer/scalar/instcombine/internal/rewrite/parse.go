package rewrite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/scratch"
	"github.com/lithe/lithe/ir"
)

// Parse reads the rules of a file that is built into the program. It panics if a pattern is malformed. A
// mistake in the rest of a rule panics when that is first needed, which the tests see to for every rule.
func Parse(file, source string) []*Rule {
	var rules []*Rule
	var p parser
	given := ""
	for _, l := range splitRules(source) {
		if conditions, ok := strings.CutPrefix(l.text, "given "); ok {
			given = "if " + conditions
			continue
		}
		rules = append(rules, p.parseRule(file, l, given))
	}
	return rules
}

// parser reads one rule. Rules are part of the program, so a mistake in one is a panic, which the tests meet first.
type parser struct {
	rule      *Rule
	token     string
	rest      string
	names     []string // by slot
	inPattern bool
	inputs    int
	marked    []uint8
	nodes     scratch.Slab[node]
	args      scratch.Slab[*node]
}

func (p *parser) fail(format string, args ...any) {
	panic(fmt.Sprintf("%s: %s", p.rule.Place, fmt.Sprintf(format, args...)))
}

func (p *parser) advance() string {
	token := p.token
	for p.token = ""; p.rest != "" && p.rest[0] <= ' '; {
		p.rest = p.rest[1:]
	}
	if p.rest != "" {
		n := tokenLength(p.rest)
		p.token, p.rest = p.rest[:n], p.rest[n:]
	}
	return token
}

func (p *parser) accept(token string) bool {
	if p.token != token {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.fail("expected %q, found %q", token, p.token)
	}
}

func (p *parser) node(kind nodeKind, op ir.Opcode, args ...*node) *node {
	n := &p.nodes.Take(1)[0]
	n.kind, n.op, n.slot, n.args = kind, op, noSlot, p.args.Take(len(args))
	copy(n.args, args)
	return n
}

// slot finds a variable. Only a pattern or a binding may introduce one.
func (p *parser) slot(name string, mayBind bool) int8 {
	i := slices.Index(p.names, name)
	if i < 0 {
		if !mayBind || len(p.names) == maxSlots {
			p.fail("cannot use the name %q", name)
		}
		i, p.names = len(p.names), append(p.names, name)
	}
	return int8(i)
}

// parseRule reads the name and the pattern of a rule.
func (p *parser) parseRule(file string, l line, given string) *Rule {
	r := &Rule{Name: l.name, Place: file + ":" + strconv.Itoa(l.number), given: given}
	p.rule, p.rest, p.names, p.inputs, p.marked = r, l.text, append(p.names[:0], "r"), 0, nil
	p.advance()
	if l.name == "" {
		p.fail("a rule starts with its name and a colon")
	}
	if len(l.rounds) > 0 {
		r.Name += "[" + strings.Join(l.rounds, " ") + "]"
	}
	if r.pattern = p.pattern(); r.pattern.opcodes() == nil {
		p.fail("the root of a pattern must be an instruction")
	}
	r.pattern.spreadLicences(r.pattern.needed & sharedLicences)
	r.marked, r.names, r.rest = p.marked, slices.Clone(p.names), l.text[len(l.text)-len(p.token)-len(p.rest):]
	return r
}

// parseBody reads: [if conditions] {(=> | ~>) result [if conditions]} {example hints}
func parseBody(r *Rule) *body {
	p := parser{rule: r, rest: r.rest, names: slices.Clip(r.names)}
	p.advance()
	b := &body{shared: p.conditions()}
	for p.atArrow() {
		b.outcomes = append(b.outcomes, p.outcome())
	}
	for p.accept("example") {
		b.examples = append(b.examples, p.example())
	}
	if p.token != "" || len(b.outcomes) == 0 {
		p.fail("expected a result, found %q", p.token)
	}
	p.rest = r.given
	p.advance()
	b.shared = append(p.conditions(), b.shared...)
	b.slots = len(p.names)
	return b
}

func (p *parser) pattern() *node {
	p.inPattern = true
	n := p.expr()
	p.link(n, nil)
	p.inPattern = false
	return n
}

func (p *parser) atArrow() bool { return p.token == "=>" || p.token == "~>" }

// outcome reads the conditions before the result, because the result may use the names that they bind.
func (p *parser) outcome() outcome {
	o := outcome{inPlace: p.advance() == "~>"}
	token, rest := p.token, p.rest
	for p.token != "if" && p.token != "example" && p.token != "" && !p.atArrow() {
		p.advance()
	}
	endToken, endRest := p.token, p.rest
	o.conditions = p.conditions()
	afterToken, afterRest := p.token, p.rest

	p.token, p.rest = token, rest
	for o.result = p.clause(); o.result.kind == nodeLet; o.result = p.clause() {
		o.lets, o.reads = append(o.lets, o.result), o.reads|o.result.reads()
		p.expect(";")
	}
	o.reads |= o.result.reads()
	for _, let := range o.lets {
		o.reads &^= 1 << let.slot
	}
	if p.token != endToken || p.rest != endRest {
		p.fail("unexpected %q", p.token)
	}
	p.token, p.rest = afterToken, afterRest
	return o
}

func (p *parser) conditions() []*node {
	var clauses []*node
	for p.accept("if") || len(clauses) > 0 && p.accept(",") {
		clauses = append(clauses, p.clause())
	}
	return clauses
}

// clause reads an expression, or name := expression.
func (p *parser) clause() *node {
	if !strings.HasPrefix(p.rest, " :=") {
		return p.expr()
	}
	name := p.advance()
	p.advance()
	let := p.node(nodeLet, 0, p.expr())
	let.slot = p.slot(name, true)
	return let
}

// example reads hints that are separated by commas: "W = 16", "x: i8" or "x = pattern".
func (p *parser) example() example {
	e := example{types: map[int8]string{}, shapes: map[int8]*node{}}
	for more := true; more; more = p.accept(",") {
		switch name := p.advance(); {
		case name == "W":
			p.expect("=")
			e.width = int(p.number(p.advance()).literal.num)
		case p.accept(":"):
			e.types[p.slot(name, true)] = p.advance()
		default:
			p.expect("=")
			p.inputs = 0 // A hint is never matched.
			slot := p.slot(name, false)
			e.shapes[slot] = p.pattern()
		}
	}
	return e
}

// neededFlags evaluates the flags in a pattern.
func (p *parser) neededFlags(n *node) ir.Flags {
	switch {
	case n.kind == nodeBinary && n.op == ir.OpOr:
		return p.neededFlags(n.args[0]) | p.neededFlags(n.args[1])
	case n.kind != nodeLiteral || n.literal.kind != termFlags:
		p.fail("a pattern can only ask for flags by name")
	}
	return n.literal.asFlags()
}

// link threads a pattern in the order of matching, so that the matcher can backtrack by plain recursion.
func (p *parser) link(n, after *node) {
	if p.inputs == maxInputs {
		p.fail("the pattern is too large")
	}
	n.input, n.next = uint8(p.inputs), after
	p.inputs++
	if n.isClosed() && n.kind != nodeLiteral { // such as W-1, which is one constant and not a subtraction
		computed := *n
		n.kind, n.args, computed.slot = nodeComputed, []*node{&computed}, noSlot
	}
	if n.uses == oneUseAmongMarked {
		p.marked = append(p.marked, n.input)
	}
	if n.flags != nil {
		n.needed = p.neededFlags(n.flags)
	}
	operands := n.args
	for _, arg := range operands {
		arg.reusable = n.reusable || n.slot != noSlot
	}
	switch n.kind {
	case nodeComputed:
		return
	case nodeEither:
		p.link(n.args[0], after)
		p.link(n.args[1], after)
		return
	case nodeCompare:
		operands = operands[:2]
	case nodeWord, nodeOrder, nodeBang, nodeKnown, nodeFrozen:
		p.fail("a pattern cannot hold a condition")
	}
	for i, arg := range operands {
		if i+1 < len(operands) {
			p.link(arg, operands[i+1])
		} else {
			p.link(arg, after)
		}
	}
	if len(operands) > 0 {
		n.next = operands[0]
		n.ordered = len(operands) < 2 || operands[1].isConstantPattern() // A constant is on the right already.
	}
}
