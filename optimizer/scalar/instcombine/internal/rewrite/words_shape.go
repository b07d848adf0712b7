package rewrite

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// This file has the words that ask about uses, kinds of instruction and types. Most decide whether a rule pays.

func shapeWords() vocabulary {
	operand := func(i int) *word {
		return ofValues(func(_ *Machine, x, _ ir.Value) term {
			return valueTerm(x.(*ir.Instr).Operand(i))
		}).namingType()
	}
	return vocabulary{
		"one":          property(ir.Value.HasOneUse),
		"uses":         ofValues(func(_ *Machine, x, _ ir.Value) term { return numberTerm(countUses(x)) }),
		"feedsphi":     property(feedsPhi),
		"const":        property(ir.IsConstant),
		"imm":          property(match.IsDefinite),
		"somezero":     property(hasZeroLane),
		"absent":       property(func(v ir.Value) bool { return match.IsZero(v) || ir.IsUndefOrPoison(v) }),
		"iscast":       property(func(v ir.Value) bool { return match.Opcode(v).IsCast() }),
		"arithmetic":   property(func(v ir.Value) bool { return match.Opcode(v) == ir.OpAShr }),
		"shiftsright":  property(shiftsRightByConstant),
		"canonical":    property(isStrictOrEquality),
		"worthcasting": property(isWorthCasting),
		"identical":    relation(func(_ *Machine, x, y ir.Value) bool { return x == y }),
		"differs":      relation(func(_ *Machine, x, y ir.Value) bool { return x != y }),
		"compares": relation(func(_ *Machine, x, y ir.Value) bool {
			return match.Opcode(x).IsCompare() && x.(ir.Operator).Operand(0).Type() == y.Type()
		}),
		"operand":  operand(0),
		"operand1": operand(1),
		"operand2": operand(2),
	}
}

func countUses(v ir.Value) int {
	const mostCounted = 8 // No rule asks about more.
	n := 0
	for u := v.FirstUse(); u != nil && n < mostCounted; u = u.Next() {
		n++
	}
	return n
}

func feedsPhi(v ir.Value) bool {
	for user := range ir.Users(v) {
		if user.IsPhi() {
			return true
		}
	}
	return false
}

// hasZeroLane reports whether some lane of a constant vector is zero, or may be taken to be.
func hasZeroLane(v ir.Value) bool {
	lanes, ok := v.(*ir.ConstAggregate)
	mayBeZero := func(k ir.Constant) bool { return ir.IsZero(k) || ir.IsUndefOrPoison(k) }
	return ok && slices.ContainsFunc(lanes.Elems(), mayBeZero)
}

func shiftsRightByConstant(v ir.Value) bool {
	op := match.Opcode(v)
	return (op == ir.OpAShr || op == ir.OpLShr) && ir.IsConstant(v.(ir.Operator).Operand(1))
}

func isStrictOrEquality(cmp ir.Value) bool {
	p := cmp.(*ir.Instr).Predicate()
	return p.IsStrict() || p.IsEquality()
}

// isWorthCasting reports whether an extension of v will neither fold nor merge with an extension that v is.
func isWorthCasting(v ir.Value) bool {
	return !ir.IsConstant(v) && match.Opcode(v) != ir.OpZExt && match.Opcode(v) != ir.OpSExt
}

// typeWords has the functions about types. A type is passed as a value that has it.
func typeWords() vocabulary {
	test := func(holds func(m *Machine, x, y *ir.Type) bool) *word {
		return ofTerms(func(m *Machine, a arguments) term { return boolTerm(holds(m, a.x.typ, a.y.typ)) })
	}
	derived := func(from func(t *ir.Type) *ir.Type) *word {
		return ofTerms(func(_ *Machine, a arguments) term { return valueTerm(ir.Poison(from(a.x.typ))) }).namingType()
	}
	fits := func(signed bool) *word {
		return relation(func(m *Machine, x, y ir.Value) bool {
			return Narrowed(m.root.Layout(), x, y.Type(), signed) != nil
		})
	}
	return vocabulary{
		"bool":      property(func(v ir.Value) bool { return v.Type().Scalar().IsBool() }),
		"isint":     property(func(v ir.Value) bool { return v.Type().Scalar().IsInt() }),
		"vector":    property(func(v ir.Value) bool { return v.Type().IsVector() }),
		"same":      test(func(_ *Machine, x, y *ir.Type) bool { return x == y }),
		"resize":    test(func(m *Machine, x, y *ir.Type) bool { return m.Host.ShouldResize(x, y) }),
		"desirable": test(func(m *Machine, x, _ *ir.Type) bool { return IsDesirableWidth(m.root.Layout(), x.Bits()) }),
		"native":    test(func(m *Machine, x, _ *ir.Type) bool { return m.root.Layout().IsLegalInt(x.Bits()) }),
		"scalar":    derived((*ir.Type).Scalar),
		"scalarof":  derived(func(t *ir.Type) *ir.Type { return t.Context().Int(t.TotalBits()) }),
		"alladdress": test(func(m *Machine, x, _ *ir.Type) bool {
			return fold.ComparesAllBits(m.root.Layout(), x)
		}),
		"sized": ofTerms(func(_ *Machine, a arguments) term {
			if a.y.num < 1 {
				return term{}
			}
			return valueTerm(ir.Poison(a.x.typ.WithBits(int(a.y.num))))
		}).namingType(),
		"fitsu": fits(false),
		"fitss": fits(true),
	}
}

// IsDesirableWidth reports whether integers of that width are common or native.
func IsDesirableWidth(layout *ir.DataLayout, bits int) bool {
	return bits == 8 || bits == 16 || bits == 32 || layout.IsLegalInt(bits)
}

// Narrowed returns the constant of type t that extends to v, or nil.
func Narrowed(layout *ir.DataLayout, v ir.Value, t *ir.Type, signed bool) ir.Value {
	if !match.IsDefinite(v) || v.Type().WithScalar(t.Scalar()) != t {
		return nil
	}
	narrow := fold.IntCast(layout, v.(ir.Constant), t, signed)
	if narrow == nil || fold.IntCast(layout, narrow, v.Type(), signed) != v {
		return nil
	}
	return narrow
}
