// Package feature evaluates the boolean expressions of REQUIRES, UNSUPPORTED, XFAIL and %if.
package feature

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxDepth bounds the nesting of an expression.
const maxDepth = 200

// Evaluate reports whether expression holds when exactly the given features are available.
// It knows `!`, `&&`, `||`, parentheses, `true`, and names, in which {{...}} is a regular expression.
func Evaluate(expression string, available []string) (bool, error) {
	p := parser{rest: expression, available: available}
	value := p.or()
	if p.skipSpace(); p.rest != "" {
		p.expected("'&&', '||' or the end")
	}
	if p.err != nil {
		return false, fmt.Errorf("%w in expression '%s'", p.err, strings.TrimSpace(expression))
	}
	return value, nil
}

type parser struct {
	rest      string
	available []string
	depth     int
	err       error
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t") }

func (p *parser) accept(token string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

// fail keeps the first error and ends the parse.
func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
}

func (p *parser) expected(what string) {
	if p.rest == "" {
		p.fail(fmt.Errorf("expected %s at the end", what))
	}
	p.fail(fmt.Errorf("expected %s at '%s'", what, p.rest))
}

func (p *parser) or() bool {
	value := p.and()
	for p.accept("||") {
		value = p.and() || value
	}
	return value
}

func (p *parser) and() bool {
	value := p.operand()
	for p.accept("&&") {
		value = p.operand() && value
	}
	return value
}

func (p *parser) operand() bool {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > maxDepth {
		p.fail(fmt.Errorf("more than %d levels of nesting", maxDepth))
	}
	switch {
	case p.accept("!"):
		return !p.operand()
	case p.accept("("):
		value := p.or()
		if !p.accept(")") {
			p.expected("')'")
		}
		return value
	}
	return p.name()
}

const nameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+=._"

func (p *parser) name() bool {
	start, pattern := p.rest, ""
	for {
		after := strings.TrimLeft(p.rest, nameBytes)
		pattern += regexp.QuoteMeta(p.rest[:len(p.rest)-len(after)])
		p.rest = after
		inner, after, closed := strings.Cut(after, "}}")
		if !closed || !strings.HasPrefix(inner, "{{") {
			break
		}
		pattern, p.rest = pattern+"(?:"+inner[2:]+")", after
	}
	name := start[:len(start)-len(p.rest)]
	if name == "" {
		p.expected("a feature, '!' or '('")
	}
	if !strings.Contains(name, "{{") {
		return name == "true" || slices.Contains(p.available, name)
	}
	re, err := regexp.Compile("^" + pattern + "$")
	if err != nil {
		p.fail(err)
		return false
	}
	return slices.ContainsFunc(p.available, re.MatchString)
}
