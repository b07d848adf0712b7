package rewrite

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// word is a function that rules can call. Its call gets the evaluated arguments, none of them invalid.
type word struct {
	keepsType bool // the result has the type of the first argument
	namesType bool // the result has a type of its own, and computing it builds nothing
	weakens   bool // the result is its argument, made to be poison only if its operands are
	call      func(m *Machine, a arguments) term
}

type arguments struct {
	x, y, z term
	want    *ir.Type
}

func (m *Machine) evalWord(n *node, want *ir.Type) term {
	inner := want
	if !n.word.keepsType {
		inner = m.working
	}
	inner = m.firstType(n.args, inner)
	var terms [3]term
	for i, arg := range n.args {
		if terms[i] = m.eval(arg, inner); terms[i].kind == termInvalid {
			return term{}
		}
	}
	return n.word.call(m, arguments{terms[0], terms[1], terms[2], want})
}

func (m *Machine) evalKnown(n *node) term {
	t := m.firstType(n.args[:2], m.working)
	x, y := m.eval(n.args[0], t).asValue(t), m.eval(n.args[1], t).asValue(t)
	if x == nil || y == nil || x.Type() != y.Type() {
		return term{}
	}
	result := simplify.With(m.Facts).Compare(m.eval(n.args[2], t).predicate(), x, y, 0)
	return boolTerm(result != nil && result == ir.Bool(result.Type(), true))
}

// isHiddenBySelect reports whether v can be poison while the condition of the root is not.
func (m *Machine) isHiddenBySelect(v ir.Value) bool {
	return !facts.ImpliesPoison(v, m.root.Operand(0)) && !m.Facts.NotPoison(v)
}

func findWord(name string) *word {
	for _, find := range [...]func(string) *word{integerWord, numberWord, predicateWord, shapeWord, factWord, floatWord, buildingWord} {
		if w := find(name); w != nil {
			w.namesType = slices.Contains([]string{"operand", "operand1", "operand2", "sized", "scalar", "scalarof", "infbits"}, name)
			w.weakens = name == "unpromised"
			return w
		}
	}
	return nil
}

func plain(call func(m *Machine, a arguments) term) *word { return &word{call: call} }

// ofWidth makes a word that gives a constant of the wanted type from a number.
func ofWidth(compute func(width, n int) apint.Int) *word {
	return plain(func(_ *Machine, a arguments) term {
		n, _ := a.x.asNumber()
		if !a.want.Scalar().IsInt() || n < 0 || n > a.want.Bits() {
			return term{}
		}
		return intTerm(a.want, compute(a.want.Bits(), n))
	})
}

func constantWord(name string) *word {
	switch name {
	case "W":
		return plain(func(m *Machine, _ arguments) term { return numberTerm(m.working.Bits()) })
	case "SMIN":
		return ofWidth(func(width, _ int) apint.Int { return apint.SignedMin(width) })
	case "SMAX":
		return ofWidth(func(width, _ int) apint.Int { return apint.SignedMax(width) })
	}
	return nil
}

// ofInts makes a word on one or two integer constants.
func ofInts(keepsType bool, compute func(t *ir.Type, x, y apint.Int) term) *word {
	return &word{keepsType: keepsType, call: func(m *Machine, a arguments) term {
		t := a.x.typ
		if t == nil {
			if t = a.y.typ; t == nil {
				t = m.working
			}
		}
		x, y := a.x.as(t), a.y.as(t)
		if x.kind != termInt || a.y.kind != termInvalid && (y.kind != termInt || y.typ != x.typ) {
			return term{}
		}
		return compute(t, x.bits, y.bits)
	}}
}

func count(compute func(apint.Int) int) *word {
	return ofInts(false, func(_ *ir.Type, x, _ apint.Int) term { return numberTerm(compute(x)) })
}

// roundedQuotient makes the signed division that rounds up or down.
func roundedQuotient(up bool) *word {
	return ofInts(true, func(t *ir.Type, x, y apint.Int) term {
		q, positive := x.SDiv(y), x.IsNegative() == y.IsNegative()
		switch {
		case x.SRem(y).IsZero() || up != positive:
			return intTerm(t, q)
		case up:
			return intTerm(t, q.Inc())
		}
		return intTerm(t, q.Dec())
	})
}

// integerWord has the functions of integer constants.
func integerWord(name string) *word {
	switch name {
	case "clz":
		return count(apint.Int.LeadingZeros)
	case "clo":
		return count(apint.Int.LeadingOnes)
	case "ctz":
		return count(apint.Int.TrailingZeros)
	case "cto":
		return count(apint.Int.TrailingOnes)
	case "active":
		return count(apint.Int.ActiveBits)
	case "log2":
		return count(apint.Int.Log2)
	case "mask":
		return everyLane(apint.Int.IsMask)
	case "negpow2":
		return everyLane(apint.Int.IsNegatedPowerOf2)
	case "notsmin":
		return everyLane(func(n apint.Int) bool { return !n.IsSignedMin() })
	case "subset":
		return ofInts(false, func(_ *ir.Type, x, y apint.Int) term { return boolTerm(x.IsSubsetOf(y)) })
	case "ceildiv", "floordiv":
		return roundedQuotient(name == "ceildiv")
	case "lowbits":
		return ofWidth(apint.LowBits)
	case "highbits":
		return ofWidth(apint.HighBits)
	case "bit":
		return ofWidth(apint.OneBit)
	case "allones":
		return &word{keepsType: true, call: func(_ *Machine, a arguments) term { return numberTerm(-1).as(a.x.typ) }}
	case "signbit":
		return &word{keepsType: true, call: func(_ *Machine, a arguments) term { return intTerm(a.x.typ, apint.SignedMin(a.x.typ.Bits())) }}
	}
	return nil
}

func numberWord(name string) *word {
	switch name {
	case "n":
		return plain(func(_ *Machine, a arguments) term {
			if n, ok := a.x.asNumber(); ok {
				return numberTerm(n)
			}
			return term{}
		})
	case "min":
		return plain(func(_ *Machine, a arguments) term { return numberTerm(int(min(a.x.num, a.y.num))) })
	case "max":
		return plain(func(_ *Machine, a arguments) term { return numberTerm(int(max(a.x.num, a.y.num))) })
	case "width":
		return plain(func(_ *Machine, a arguments) term { return numberTerm(a.x.typ.Bits()) })
	case "pointerbits":
		return plain(func(m *Machine, a arguments) term { return numberTerm(m.root.Layout().ScalarBits(a.x.typ)) })
	case "has":
		return plain(func(_ *Machine, a arguments) term { return boolTerm(a.x.asFlags().Has(a.y.asFlags())) })
	case "nowrap": // the flags let a common term be taken from both sides of this comparison
		return plain(func(_ *Machine, a arguments) term {
			p := a.y.predicate()
			return boolTerm(a.x.asFlags().Has(ir.NSW.If(p.IsSigned()) | ir.NUW.If(p.IsUnsigned())))
		})
	}
	return nil
}

func predicateWord(name string) *word {
	mapping := func(f func(ir.Predicate) ir.Predicate) *word {
		return plain(func(_ *Machine, a arguments) term { return predicateTerm(f(a.x.predicate())) })
	}
	test := func(f func(ir.Predicate) bool) *word {
		return plain(func(_ *Machine, a arguments) term { return boolTerm(f(a.x.predicate())) })
	}
	switch name {
	case "swap":
		return mapping(ir.Predicate.Swapped)
	case "not":
		return mapping(ir.Predicate.Inverse)
	case "tosigned":
		return mapping(ir.Predicate.Signed)
	case "tounsigned":
		return mapping(ir.Predicate.Unsigned)
	case "tostrict":
		return mapping(ir.Predicate.Strict)
	case "nonstrict":
		return mapping(ir.Predicate.NonStrict)
	case "flipsign":
		return mapping(ir.Predicate.FlipSign)
	case "less":
		return test(ir.Predicate.IsLess)
	case "greater":
		return test(ir.Predicate.IsGreater)
	case "strict":
		return test(ir.Predicate.IsStrict)
	case "equality":
		return test(ir.Predicate.IsEquality)
	case "issigned":
		return test(ir.Predicate.IsSigned)
	case "isunsigned":
		return test(ir.Predicate.IsUnsigned)
	case "ordered":
		return test(ir.Predicate.IsOrdered)
	case "unordered":
		return test(ir.Predicate.IsUnordered)
	}
	return nil
}
