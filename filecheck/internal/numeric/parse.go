package numeric

import (
	"fmt"
	"math/big"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// maxOperands bounds the depth of recursion over an expression.
const maxOperands = 10_000

type parser struct {
	scope    *Scope
	rest     source.Span
	line     int
	operands int
}

// since returns the text consumed after start.
func (p *parser) since(start source.Span) source.Span { return start.Take(p.rest.Start - start.Start) }

// constraint reads an optional "==" and an optional expression.
func (p *parser) constraint() (*Expr, *source.Error) {
	p.rest.SkipBlanks()
	explicit := p.rest.Eat("==")
	if p.rest.Trim(); p.rest.Empty() {
		if explicit {
			return nil, p.rest.Fault("empty numeric expression should not have a constraint")
		}
		return nil, nil
	}
	expected := "matching constraint or operand"
	if explicit {
		expected = "operand"
	}
	return p.sum(expected, func() bool { return false })
}

// sum reads operands joined by + and -, to the end of the text or until ends says so.
func (p *parser) sum(expected string, ends func() bool) (*Expr, *source.Error) {
	start := p.rest
	e, err := p.operand(expected)
	for err == nil {
		if p.rest.SkipBlanks(); p.rest.Empty() || ends() {
			break
		}
		e, err = p.binary(start, e, func() (*Expr, *source.Error) { return p.operand("operand") })
	}
	return e, err
}

func (p *parser) binary(start source.Span, left *Expr, operand func() (*Expr, *source.Error)) (*Expr, *source.Error) {
	e := &Expr{operator: add, left: left}
	if sign := p.rest.Take(1); sign.Sees("-") {
		e.operator = subtract
	} else if !sign.Sees("+") {
		return nil, sign.Fault("unsupported operation '" + sign.String() + "'")
	}
	if p.rest.SkipBlanks(); p.rest.Empty() {
		return nil, p.rest.Fault("missing operand in expression")
	}
	var err *source.Error
	e.right, err = operand()
	e.text = p.since(start)
	e.blame = e.text
	return e, err
}

func (p *parser) legacy() (*Expr, *source.Error) {
	start := p.rest
	name, err := p.rest.TakeVariable()
	if err != nil {
		return nil, err
	} else if p.rest.Sees("(") {
		return nil, name.Fault("unexpected function call")
	}
	e, err := p.variable(name)
	if err != nil || p.rest.Empty() {
		return e, err
	}
	e, err = p.binary(start, e, func() (*Expr, *source.Error) {
		if p.rest.Sees("(") {
			return nil, p.rest.Fault("parenthesized expression not permitted here")
		}
		return p.literal("operand", true)
	})
	if err == nil && !p.rest.Empty() {
		err = p.rest.Fault("unexpected characters at end of expression '" + p.rest.String() + "'")
	}
	return e, err
}

func (p *parser) operand(expected string) (*Expr, *source.Error) {
	if p.operands++; p.operands > maxOperands {
		return nil, p.rest.Fault(fmt.Sprintf("expression has more than %d operands", maxOperands))
	}
	if p.rest.Eat("(") {
		if p.rest.SkipBlanks(); p.rest.Empty() {
			return nil, p.rest.Fault("missing operand in expression")
		}
		e, err := p.sum("operand", func() bool { return p.rest.Sees(")") })
		if err == nil && !p.rest.Eat(")") {
			err = p.rest.Fault("missing ')' at end of nested expression")
		}
		return e, err
	}
	name, err := p.rest.TakeVariable()
	if err != nil {
		return p.literal(expected, false)
	}
	after := p.rest
	if after.SkipBlanks(); after.Eat("(") {
		p.rest = after
		return p.call(name)
	}
	return p.variable(name)
}

func (p *parser) literal(expected string, decimal bool) (*Expr, *source.Error) {
	start, base := p.rest, 10
	negative := p.rest.Eat("-")
	switch text := p.rest.String(); {
	case decimal:
	case p.rest.Eat("0x") || p.rest.Eat("0X"):
		base = 16
	case p.rest.Eat("0b") || p.rest.Eat("0B"):
		base = 2
	case p.rest.Eat("0o") || len(text) > 1 && source.IsDigit(text[1]) && p.rest.Eat("0"):
		base = 8
	}
	digits := p.rest.TakeWhile(func(c byte) bool {
		return source.IsDigit(c) && int(c-'0') < base || base == 16 && 'a' <= c|0x20 && c|0x20 <= 'f'
	})
	value, ok := new(big.Int).SetString(digits.String(), base)
	if !ok {
		return nil, start.Fault("invalid " + expected + " format")
	}
	if negative {
		value.Neg(value)
	}
	return &Expr{operator: constant, text: p.since(start), value: value}, nil
}

func (p *parser) variable(at source.Span) (*Expr, *source.Error) {
	name, unsigned := at.String(), Format{verb: 'u'}
	if name == "@LINE" && p.line > 0 {
		return &Expr{operator: constant, text: at, value: big.NewInt(int64(p.line)), format: unsigned}, nil
	} else if name != "@LINE" && at.Sees("@") {
		return nil, at.Fault("invalid pseudo numeric variable '" + name + "'")
	}
	declared, known := p.scope.numbers[name]
	if !known {
		// A CHECK-NOT may read a variable that a later directive defines.
		declared.format = unsigned
		p.scope.numbers[name] = declared
	} else if p.line > 0 && declared.line == p.line {
		return nil, at.Fault("numeric variable '" + name + "' defined earlier in the same CHECK directive")
	}
	return &Expr{operator: variable, text: at, format: declared.format}, nil
}

func function(name string) (operator, bool) {
	switch name {
	case "add":
		return add, true
	case "sub":
		return subtract, true
	case "mul":
		return multiply, true
	case "div":
		return divide, true
	case "max":
		return maximum, true
	case "min":
		return minimum, true
	}
	return 0, false
}

// call reads the arguments of a function, after the opening parenthesis.
func (p *parser) call(name source.Span) (*Expr, *source.Error) {
	operator, known := function(name.String())
	if !known {
		return nil, name.Fault("call to undefined function '" + name.String() + "'")
	}
	var args []*Expr
	atSeparator := func() bool { return p.rest.Sees(",") || p.rest.Sees(")") }
	p.rest.SkipBlanks()
	for more := !p.rest.Sees(")"); more && !p.rest.Empty(); p.rest.SkipBlanks() {
		if atSeparator() {
			return nil, p.rest.Fault("missing argument")
		}
		arg, err := p.sum("operand", atSeparator)
		if err != nil {
			return nil, err
		}
		args, more = append(args, arg), p.rest.Eat(",")
	}
	if !p.rest.Eat(")") {
		return nil, p.rest.Fault("missing ')' at end of call expression")
	}
	if len(args) != 2 {
		return nil, name.Fault(fmt.Sprintf("function '%s' takes 2 arguments but %d given", name, len(args)))
	}
	return &Expr{operator: operator, text: p.since(name), blame: p.rest, left: args[0], right: args[1]}, nil
}
