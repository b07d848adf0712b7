package numeric

import (
	"math/big"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// maxProductBits stops repeated squaring from filling the memory.
const maxProductBits = 1 << 20

type operator uint8

const (
	constant operator = iota
	variable
	add
	subtract
	multiply
	divide
	maximum
	minimum
)

// Expr is a numeric expression.
type Expr struct {
	operator    operator
	text        source.Span
	blame       source.Span // where a conflict of formats is reported
	value       *big.Int    // of a constant
	format      Format      // of a constant or variable
	left, right *Expr
}

// Variables appends the name of each variable that e reads.
func (e *Expr) Variables(names []source.Span) []source.Span {
	switch e.operator {
	case constant:
		return names
	case variable:
		return append(names, e.text)
	}
	return e.right.Variables(e.left.Variables(names))
}

// Undefined returns an error for each variable of e that has no value.
func (e *Expr) Undefined(values map[string]*big.Int) (errs []*source.Error) {
	for _, name := range e.Variables(nil) {
		if values[name.String()] == nil {
			errs = append(errs, name.Fault("undefined variable: "+name.String()))
		}
	}
	return errs
}

// Eval returns the value of e, or nil if a variable is undefined or an operation has no result.
func (e *Expr) Eval(values map[string]*big.Int) *big.Int {
	switch e.operator {
	case constant:
		return e.value
	case variable:
		return values[e.text.String()]
	}
	x, y := e.left.Eval(values), e.right.Eval(values)
	switch {
	case x == nil || y == nil:
		return nil
	case e.operator == add:
		return new(big.Int).Add(x, y)
	case e.operator == subtract:
		return new(big.Int).Sub(x, y)
	case e.operator == multiply:
		if x.BitLen()+y.BitLen() > maxProductBits {
			return nil
		}
		return new(big.Int).Mul(x, y)
	case e.operator == divide:
		if y.Sign() == 0 {
			return nil
		}
		return new(big.Int).Quo(x, y)
	case (x.Cmp(y) > 0) == (e.operator == maximum):
		return x
	}
	return y
}

// implicitFormat returns the format on which the variables of e agree.
func (e *Expr) implicitFormat() (Format, *source.Error) {
	if e.left == nil {
		return e.format, nil
	}
	left, err := e.left.implicitFormat()
	if err != nil {
		return left, err
	}
	right, err := e.right.implicitFormat()
	switch {
	case err != nil || left.verb == 0:
		return right, err
	case right.verb == 0 || left == right:
		return left, nil
	}
	return left, e.blame.Fault("implicit format conflict between '" + e.left.text.String() + "' (" + left.String() +
		") and '" + e.right.text.String() + "' (" + right.String() + "), need an explicit format specifier")
}
