package regex

import (
	"slices"
	"strconv"
	"strings"
)

// SyntaxError says why a regular expression is malformed, in the words of POSIX's regerror.
type SyntaxError string

func (e SyntaxError) Error() string { return string(e) }

const (
	errEmpty    SyntaxError = "empty (sub)expression"
	errParen    SyntaxError = "parentheses not balanced"
	errBrace    SyntaxError = "braces not balanced"
	errBracket  SyntaxError = "brackets ([ ]) not balanced"
	errOperand  SyntaxError = "repetition-operator operand invalid"
	errCount    SyntaxError = "invalid repetition count(s)"
	errEscape   SyntaxError = `trailing backslash (\)`
	errBackRef  SyntaxError = "invalid backreference number"
	errRange    SyntaxError = "invalid character range"
	errClass    SyntaxError = "invalid character class"
	errCollate  SyntaxError = "invalid collating element"
	errTooLarge SyntaxError = "larger than 200000 elements once its repetitions are written out"
	errTooDeep  SyntaxError = "parentheses nested more than 1000 deep"
)

const (
	maxCount = 255
	maxSize  = 200_000
	maxDepth = 1000
)

// Fragment is a parsed regular expression, ready to be added to a [Regex]. It is immutable.
type Fragment struct {
	nodes    []node
	groups   int32
	backRefs bool
}

// Groups counts the fragment's pairs of parentheses.
func (f *Fragment) Groups() int { return int(f.groups) }

// HasBackRefs reports whether the fragment repeats the text of a group.
func (f *Fragment) HasBackRefs() bool { return f.backRefs }

// Parse reads a POSIX extended regular expression with back-references.
func Parse(source string, ignoreCase bool) (*Fragment, error) {
	p := parser{rest: source, fold: ignoreCase}
	p.nodes = p.alternation()
	if p.err != "" {
		return nil, p.err
	}
	fragment := p.Fragment
	return &fragment, nil
}

type parser struct {
	Fragment
	rest string
	fold bool
	open []int32 // the groups that enclose the current position
	size int
	err  SyntaxError
}

// fail keeps the first error and empties the input, which ends every loop.
func (p *parser) fail(err SyntaxError) {
	if p.err == "" {
		p.err = err
	}
	p.rest = ""
}

func (p *parser) sees(prefix string) bool { return strings.HasPrefix(p.rest, prefix) }

func (p *parser) eat(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) next() byte {
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *parser) grow(n int) {
	if p.size += n; p.size > maxSize {
		p.fail(errTooLarge)
	}
}

func (p *parser) alternation() []node {
	var branches [][]node
	for more := true; more; more = p.eat("|") {
		var branch []node
		before := len(p.rest)
		for p.rest != "" && !p.sees("|") && (len(p.open) == 0 || !p.sees(")")) {
			branch = appendMerging(branch, p.term())
		}
		if len(p.rest) == before {
			p.fail(errEmpty)
		}
		branches = append(branches, branch)
	}
	if len(branches) == 1 {
		return branches[0]
	}
	return []node{compound(opChoice, branches...)}
}

// appendMerging joins neighbouring literals, which makes them better to search for.
func appendMerging(branch, term []node) []node {
	const longEnough = 256
	last := len(branch) - 1
	if last >= 0 && len(term) == 1 && term[0].op == opLiteral && branch[last].op == opLiteral &&
		len(branch[last].text) < longEnough {
		branch[last] = literal(branch[last].text + term[0].text)
		return branch
	}
	return append(branch, term...)
}

func (p *parser) seesRepetition() bool {
	startsCount := p.sees("{") && len(p.rest) > 1 && isDigit(p.rest[1]) // Any other brace is plain text.
	return p.sees("*") || p.sees("+") || p.sees("?") || startsCount
}

func (p *parser) term() []node {
	if p.seesRepetition() {
		p.fail(errOperand)
		return nil
	}
	caret, sizeBefore := p.sees("^"), p.size
	atom := p.atom()
	p.grow(1)
	if !p.seesRepetition() {
		return atom
	}
	if caret {
		p.fail(errOperand)
		return nil
	}
	low, high := p.bounds()
	copies := high
	if high == unbounded {
		copies = low
	}
	if p.grow((p.size - sizeBefore) * int(max(copies-1, 0))); p.err != "" {
		return nil
	}
	return repeat(atom, low, high)
}

func (p *parser) atom() []node {
	switch c := p.next(); c {
	case '(':
		return p.group()
	case ')':
		p.fail(errParen)
		return nil
	case '^':
		return []node{{op: opLineStart}}
	case '$':
		return []node{{op: opLineEnd}}
	case '.':
		set := new(byteSet)
		set.invert()
		return []node{class(set)}
	case '[':
		return []node{p.bracket()}
	case '\\':
		return []node{p.escape()}
	default:
		return []node{p.ordinary(c)}
	}
}

func (p *parser) ordinary(c byte) node {
	if p.fold && isLetter(c) {
		c |= 0x20
	}
	return literal(string([]byte{c}))
}

func (p *parser) group() []node {
	if p.rest == "" {
		p.fail(errParen)
	} else if len(p.open) == maxDepth {
		p.fail(errTooDeep)
	}
	p.groups++
	number := p.groups
	nodes := []node{{op: opOpen, group: number}}
	if !p.sees(")") {
		p.open = append(p.open, number)
		nodes = append(nodes, p.alternation()...)
		p.open = p.open[:len(p.open)-1]
	}
	if !p.eat(")") {
		p.fail(errParen)
	}
	return append(nodes, node{op: opClose, group: number})
}

func (p *parser) escape() node {
	var group int32
	switch {
	case p.rest == "":
		p.fail(errEscape)
	case '1' <= p.rest[0] && p.rest[0] <= '9':
		group = int32(p.next() - '0')
	default:
		return p.ordinary(p.next())
	}
	if group < 1 || group > p.groups || slices.Contains(p.open, group) {
		p.fail(errBackRef)
	}
	p.backRefs = true
	return node{op: opBackRef, group: group, multi: true}
}

func (p *parser) number() int32 {
	digits := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "0123456789"))]
	p.rest = p.rest[len(digits):]
	n, _ := strconv.ParseInt(digits, 10, 31) // too many digits give the largest value, which every caller refuses
	return int32(n)
}

func (p *parser) bounds() (low, high int32) {
	switch p.next() {
	case '*':
		return 0, unbounded
	case '+':
		return 1, unbounded
	case '?':
		return 0, 1
	}
	low = p.number()
	high = low
	if p.eat(",") {
		if high = unbounded; p.rest != "" && isDigit(p.rest[0]) {
			high = p.number()
		}
	}
	switch {
	case low > maxCount || low > high || high > maxCount && high != unbounded:
		p.fail(errCount)
	case !strings.Contains(p.rest, "}"):
		p.fail(errBrace)
	case !p.eat("}"):
		p.fail(errCount)
	}
	return low, high
}

// repeat counts single bytes, and writes anything else out: x{2,4} is xx(x(x)?)?.
func repeat(atom []node, low, high int32) []node {
	if first := atom[0]; first.op == opClass || first.op == opLiteral {
		if first.op == opLiteral {
			set := new(byteSet)
			set.add(first.text[0])
			first = class(set)
		}
		first.min, first.max = low, high
		return []node{first}
	}
	if high == unbounded {
		loop := compound(opLoop, atom)
		loop.min = min(low, 1)
		return append(slices.Repeat(atom, int(low-loop.min)), loop)
	}
	var tail []node
	for range high - low {
		tail = []node{compound(opOptional, slices.Concat(atom, tail))}
	}
	return append(slices.Repeat(atom, int(low)), tail...)
}
