// Package linear decides whether a linear inequality follows from others, by Fourier-Motzkin elimination.
// It never claims what does not follow, and gives up on overflow and on large systems.
package linear

import (
	"math"
	"math/bits"
)

// Variable names an unknown. Variables count up from 0, since they index tables.
type Variable int32

type term struct {
	variable Variable
	factor   int64
}

// Sum is a constant plus multiples of variables. It is immutable.
type Sum struct {
	terms    []term // by variable, and none with the factor 0
	constant int64
	broken   bool
}

// Constant returns the sum that is n.
func Constant(n int64) Sum { return Sum{constant: n, broken: n == math.MinInt64} }

// Of returns the sum that is one variable.
func Of(v Variable) Sum { return Sum{terms: []term{{v, 1}}} }

// Overflowed reports whether a number in s was too large. Such a sum says nothing.
func (s Sum) Overflowed() bool { return s.broken }

// Plus returns s + t.
func (s Sum) Plus(t Sum) Sum { return combine(1, s, 1, t) }

// Minus returns s - t.
func (s Sum) Minus(t Sum) Sum { return combine(1, s, -1, t) }

// Times returns n * s.
func (s Sum) Times(n int64) Sum { return combine(n, s, 0, Sum{}) }

// Offset returns s + n.
func (s Sum) Offset(n int64) Sum {
	s.constant = s.mulAdd(1, s.constant, 1, n)
	return s
}

func (s Sum) factorOf(v Variable) int64 {
	for _, t := range s.terms {
		if t.variable == v {
			return t.factor
		}
	}
	return 0
}

// combine returns a*s + b*t.
func combine(a int64, s Sum, b int64, t Sum) Sum {
	result := Sum{broken: s.broken || t.broken}
	result.constant = result.mulAdd(a, s.constant, b, t.constant)
	if a == 1 && len(t.terms) == 0 {
		result.terms = s.terms
		return result
	}
	result.terms = make([]term, 0, len(s.terms)+len(t.terms))
	for left, right := s.terms, t.terms; len(left)+len(right) > 0; {
		var x, y term
		switch {
		case len(right) == 0 || len(left) > 0 && left[0].variable < right[0].variable:
			x, left = left[0], left[1:]
		case len(left) == 0 || right[0].variable < left[0].variable:
			x.variable, y, right = right[0].variable, right[0], right[1:]
		default:
			x, y, left, right = left[0], right[0], left[1:], right[1:]
		}
		if factor := result.mulAdd(a, x.factor, b, y.factor); factor != 0 {
			result.terms = append(result.terms, term{x.variable, factor})
		}
	}
	return result
}

// mulAdd returns a*x + b*y, and breaks s unless every step has a magnitude below 2^63.
func (s *Sum) mulAdd(a, x, b, y int64) int64 {
	fits := func(m, n int64) bool {
		high, low := bits.Mul64(uint64(max(m, -m)), uint64(max(n, -n)))
		return high == 0 && low <= math.MaxInt64
	}
	left, right := a*x, b*y
	sum := left + right
	if !fits(a, x) || !fits(b, y) || (sum > left) != (right > 0) || sum == math.MinInt64 {
		s.broken = true
	}
	return sum
}
