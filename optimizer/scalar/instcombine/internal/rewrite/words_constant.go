package rewrite

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// This file has the words that compute with what is known when a rule is tried: constants, numbers and predicates.

func integerWords() vocabulary {
	count := func(compute func(apint.Int) int) *word {
		return ofInts(func(_ *ir.Type, x, _ apint.Int) term { return numberTerm(compute(x)) })
	}
	everyLane := func(holds func(apint.Int) bool) *word {
		return property(func(v ir.Value) bool { return match.EveryInt(v, holds) })
	}
	likeArgument := func(compute func(width int) apint.Int) *word {
		return ofTerms(func(_ *Machine, a arguments) term {
			return intTerm(a.x.typ, compute(a.x.typ.Bits()))
		}).keepingType()
	}
	return vocabulary{
		"SMIN":     ofWidth(func(width, _ int) apint.Int { return apint.SignedMin(width) }).asConstant(),
		"SMAX":     ofWidth(func(width, _ int) apint.Int { return apint.SignedMax(width) }).asConstant(),
		"lowbits":  ofWidth(apint.LowBits),
		"highbits": ofWidth(apint.HighBits),
		"bit":      ofWidth(apint.OneBit),
		"allones":  likeArgument(apint.AllOnes),
		"signbit":  likeArgument(apint.SignedMin),
		"clz":      count(apint.Int.LeadingZeros),
		"clo":      count(apint.Int.LeadingOnes),
		"ctz":      count(apint.Int.TrailingZeros),
		"cto":      count(apint.Int.TrailingOnes),
		"active":   count(apint.Int.ActiveBits),
		"log2":     count(apint.Int.Log2),
		"mask":     everyLane(apint.Int.IsMask),
		"negpow2":  everyLane(apint.Int.IsNegatedPowerOf2),
		"notsmin":  everyLane(func(n apint.Int) bool { return !n.IsSignedMin() }),
		"subset":   ofInts(func(_ *ir.Type, x, y apint.Int) term { return boolTerm(x.IsSubsetOf(y)) }),
		"ceildiv":  roundedQuotient(true),
		"floordiv": roundedQuotient(false),
	}
}

// ofWidth makes a word that gives a constant of the wanted type from a number.
func ofWidth(compute func(width, n int) apint.Int) *word {
	return ofTerms(func(_ *Machine, a arguments) term {
		n, _ := a.x.asNumber()
		if !a.want.Scalar().IsInt() || n < 0 || n > a.want.Bits() {
			return term{}
		}
		return intTerm(a.want, compute(a.want.Bits(), n))
	})
}

// roundedQuotient makes the signed division that rounds up or down.
func roundedQuotient(up bool) *word {
	return ofInts(func(t *ir.Type, x, y apint.Int) term {
		// SDiv rounds towards zero, which is down for a positive quotient and up for a negative one.
		q, positive := x.SDiv(y), x.IsNegative() == y.IsNegative()
		switch {
		case x.SRem(y).IsZero() || up != positive:
			return intTerm(t, q)
		case up:
			return intTerm(t, q.Inc())
		}
		return intTerm(t, q.Dec())
	}).keepingType()
}

func numberWords() vocabulary {
	number := func(compute func(m *Machine, a arguments) int) *word {
		return ofTerms(func(m *Machine, a arguments) term { return numberTerm(compute(m, a)) })
	}
	return vocabulary{
		"W":           number(func(m *Machine, _ arguments) int { return m.working.Bits() }).asConstant(),
		"min":         number(func(_ *Machine, a arguments) int { return int(min(a.x.num, a.y.num)) }),
		"max":         number(func(_ *Machine, a arguments) int { return int(max(a.x.num, a.y.num)) }),
		"width":       number(func(_ *Machine, a arguments) int { return a.x.typ.Bits() }),
		"pointerbits": number(func(m *Machine, a arguments) int { return m.root.Layout().ScalarBits(a.x.typ) }),
		"n": ofTerms(func(_ *Machine, a arguments) term {
			if n, ok := a.x.asNumber(); ok {
				return numberTerm(n)
			}
			return term{}
		}),
		"has": ofTerms(func(_ *Machine, a arguments) term { return boolTerm(a.x.asFlags().Has(a.y.asFlags())) }),
		"nowrap": ofTerms(func(_ *Machine, a arguments) term {
			p := a.y.predicate()
			return boolTerm(a.x.asFlags().Has(ir.NSW.If(p.IsSigned()) | ir.NUW.If(p.IsUnsigned())))
		}),
	}
}

func predicateWords() vocabulary {
	mapping := func(f func(ir.Predicate) ir.Predicate) *word {
		return ofTerms(func(_ *Machine, a arguments) term { return predicateTerm(f(a.x.predicate())) })
	}
	test := func(f func(ir.Predicate) bool) *word {
		return ofTerms(func(_ *Machine, a arguments) term { return boolTerm(f(a.x.predicate())) })
	}
	return vocabulary{
		"swap":       mapping(ir.Predicate.Swapped),
		"not":        mapping(ir.Predicate.Inverse),
		"tosigned":   mapping(ir.Predicate.Signed),
		"tounsigned": mapping(ir.Predicate.Unsigned),
		"tostrict":   mapping(ir.Predicate.Strict),
		"nonstrict":  mapping(ir.Predicate.NonStrict),
		"flipsign":   mapping(ir.Predicate.FlipSign),
		"less":       test(ir.Predicate.IsLess),
		"greater":    test(ir.Predicate.IsGreater),
		"strict":     test(ir.Predicate.IsStrict),
		"equality":   test(ir.Predicate.IsEquality),
		"issigned":   test(ir.Predicate.IsSigned),
		"isunsigned": test(ir.Predicate.IsUnsigned),
		"ordered":    test(ir.Predicate.IsOrdered),
		"unordered":  test(ir.Predicate.IsUnordered),
	}
}
