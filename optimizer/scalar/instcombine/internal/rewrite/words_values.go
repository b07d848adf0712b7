package rewrite

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// ofValues makes a word on one or two values. A literal takes the type of the other argument.
func ofValues(keepsType bool, compute func(m *Machine, x, y ir.Value) term) *word {
	return &word{keepsType: keepsType, call: func(m *Machine, a arguments) term {
		t := a.x.typ
		if t == nil {
			if t = a.y.typ; t == nil {
				t = m.working
			}
		}
		x, y := a.x.asValue(t), a.y.asValue(t)
		if x == nil || y == nil && a.y.kind != termInvalid {
			return term{}
		}
		return compute(m, x, y)
	}}
}

func test(holds func(v ir.Value) bool) *word {
	return ofValues(false, func(_ *Machine, x, _ ir.Value) term { return boolTerm(holds(x)) })
}

func relation(holds func(m *Machine, x, y ir.Value) bool) *word {
	return ofValues(false, func(m *Machine, x, y ir.Value) term { return boolTerm(holds(m, x, y)) })
}

func everyLane(holds func(apint.Int) bool) *word {
	return test(func(v ir.Value) bool { return match.EveryInt(v, holds) })
}

// shapeWord has the questions about types, uses and kinds of instruction.
func shapeWord(name string) *word {
	switch name {
	case "one":
		return test(ir.Value.HasOneUse)
	case "uses":
		return ofValues(false, func(_ *Machine, x, _ ir.Value) term { return numberTerm(countUses(x)) })
	case "const":
		return test(ir.IsConstant)
	case "imm":
		return test(IsImmediate)
	case "defined":
		return relation(func(m *Machine, x, _ ir.Value) bool { return m.Facts.NotUndefOrPoison(x) })
	case "somezero": // a lane of a constant vector is zero or undefined
		return test(func(v ir.Value) bool {
			lanes, ok := v.(*ir.ConstAggregate)
			return ok && slices.ContainsFunc(lanes.Elems(), func(k ir.Constant) bool { return ir.IsZero(k) || ir.IsUndefOrPoison(k) })
		})
	case "absent":
		return test(func(v ir.Value) bool { return match.IsZero(v) || ir.IsUndefOrPoison(v) })
	case "bool":
		return test(func(v ir.Value) bool { return v.Type().Scalar().IsBool() })
	case "isint":
		return test(func(v ir.Value) bool { return v.Type().Scalar().IsInt() })
	case "vector":
		return test(func(v ir.Value) bool { return v.Type().IsVector() })
	case "iscast":
		return test(func(v ir.Value) bool { return match.Opcode(v).IsCast() })
	case "arithmetic":
		return test(func(v ir.Value) bool { return match.Opcode(v) == ir.OpAShr })
	case "shiftsright":
		return test(func(v ir.Value) bool {
			op := match.Opcode(v)
			return (op == ir.OpAShr || op == ir.OpLShr) && ir.IsConstant(v.(ir.Operator).Operand(1))
		})
	case "canonical": // a comparison has no "or equal"
		return test(func(v ir.Value) bool { p := v.(*ir.Instr).Predicate(); return p.IsStrict() || p.IsEquality() })
	case "feedsphi":
		return test(feedsPhi)
	case "same":
		return plain(func(_ *Machine, a arguments) term { return boolTerm(a.x.typ == a.y.typ) })
	case "identical":
		return relation(func(_ *Machine, x, y ir.Value) bool { return x == y })
	case "differs":
		return relation(func(_ *Machine, x, y ir.Value) bool { return x != y })
	case "compares": // x is a comparison of values of y's type
		return relation(func(_ *Machine, x, y ir.Value) bool {
			return match.Opcode(x).IsCompare() && x.(ir.Operator).Operand(0).Type() == y.Type()
		})
	case "operand", "operand1", "operand2":
		i := slices.Index([]string{"operand", "operand1", "operand2"}, name)
		return ofValues(false, func(_ *Machine, x, _ ir.Value) term { return valueTerm(x.(*ir.Instr).Operand(i)) })
	}
	return typeWord(name)
}

// typeWord has the functions about types. A type is passed as a value that has it.
func typeWord(name string) *word {
	switch name {
	case "sized":
		return plain(func(_ *Machine, a arguments) term {
			if a.y.num < 1 {
				return term{}
			}
			return valueTerm(ir.Poison(a.x.typ.WithBits(int(a.y.num))))
		})
	case "scalar":
		return plain(func(_ *Machine, a arguments) term { return valueTerm(ir.Poison(a.x.typ.Scalar())) })
	case "scalarof":
		return plain(func(_ *Machine, a arguments) term {
			return valueTerm(ir.Poison(a.x.typ.Context().Int(a.x.typ.TotalBits())))
		})
	case "resize":
		return plain(func(m *Machine, a arguments) term { return boolTerm(m.Host.ShouldResize(a.x.typ, a.y.typ)) })
	case "desirable":
		return plain(func(m *Machine, a arguments) term { return boolTerm(IsDesirableWidth(m.root.Layout(), a.x.typ.Bits())) })
	case "native":
		return plain(func(m *Machine, a arguments) term { return boolTerm(m.root.Layout().IsLegalInt(a.x.typ.Bits())) })
	case "worthcasting": // an extension of x will not merge with a cast that x is
		return test(func(v ir.Value) bool {
			return !ir.IsConstant(v) && match.Opcode(v) != ir.OpZExt && match.Opcode(v) != ir.OpSExt
		})
	case "fitsu", "fitss": // the constant x survives a truncation to the type of y
		return relation(func(m *Machine, x, y ir.Value) bool {
			return Narrowed(m.root.Layout(), x, y.Type(), name == "fitss") != nil
		})
	}
	return nil
}

// IsDesirableWidth reports whether integers of that width are common or native.
func IsDesirableWidth(layout *ir.DataLayout, bits int) bool {
	return bits == 8 || bits == 16 || bits == 32 || layout.IsLegalInt(bits)
}

// Narrowed returns the constant of type t that extends to v, or nil.
func Narrowed(layout *ir.DataLayout, v ir.Value, t *ir.Type, signed bool) ir.Value {
	if !IsImmediate(v) || v.Type().WithScalar(t.Scalar()) != t {
		return nil
	}
	narrow := fold.IntCast(layout, v.(ir.Constant), t, signed)
	if narrow == nil || fold.IntCast(layout, narrow, v.Type(), signed) != v {
		return nil
	}
	return narrow
}

// countUses counts as far as any rule cares.
func countUses(v ir.Value) int {
	n := 0
	for u := v.FirstUse(); u != nil && n < 8; u = u.Next() {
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

func fact(holds func(q facts.Query, v ir.Value) bool) *word {
	return relation(func(m *Machine, x, _ ir.Value) bool { return x.Type().Scalar().IsInt() && holds(m.Facts, x) })
}

// lanewiseFact decides constants one lane at a time, so that the lanes may differ.
func lanewiseFact(lane func(apint.Int) bool, holds func(q facts.Query, v ir.Value) bool) *word {
	general := fact(func(q facts.Query, v ir.Value) bool {
		if IsImmediate(v) {
			return match.EveryInt(v, lane)
		}
		return holds(q, v)
	})
	return plain(func(m *Machine, a arguments) term {
		switch a.x.kind {
		case termInt:
			return boolTerm(lane(a.x.bits))
		case termNumber:
			return boolTerm(lane(apint.NewSigned(64, a.x.num)))
		}
		return general.call(m, a)
	})
}

func bitCount(count func(knownbits.Bits) int) *word {
	return ofValues(false, func(m *Machine, x, _ ir.Value) term { return numberTerm(count(m.Facts.Bits(x))) })
}

func neverOverflows(op ir.Opcode, signed bool) *word {
	return relation(func(m *Machine, x, y ir.Value) bool {
		return x.Type() == y.Type() && m.Facts.Overflow(op, signed, x, y) == ranges.NeverOverflows
	})
}

// factWord has what the analyses can prove of integers.
func factWord(name string) *word {
	switch name {
	case "neg":
		return lanewiseFact(apint.Int.IsNegative, facts.Query.IsNegative)
	case "nonneg":
		return lanewiseFact(apint.Int.IsNonNegative, facts.Query.IsNonNegative)
	case "pos":
		return lanewiseFact(apint.Int.IsPositive, facts.Query.IsPositive)
	case "nonzero":
		return lanewiseFact(func(n apint.Int) bool { return !n.IsZero() }, facts.Query.IsNonZero)
	case "pow2":
		return lanewiseFact(apint.Int.IsPowerOf2, func(q facts.Query, v ir.Value) bool { return q.IsPowerOfTwo(v, false) })
	case "pow2z":
		return lanewiseFact(func(n apint.Int) bool { return n.OnesCount() <= 1 }, func(q facts.Query, v ir.Value) bool { return q.IsPowerOfTwo(v, true) })
	case "lowmask", "highmask":
		return fact(func(q facts.Query, v ir.Value) bool { return isMask(q, v, name == "highmask", 0) })
	case "notundef":
		return fact(facts.Query.NotUndef)
	case "lz":
		return bitCount(knownbits.Bits.MinLeadingZeros)
	case "tz":
		return bitCount(knownbits.Bits.MinTrailingZeros)
	case "maxones":
		return bitCount(knownbits.Bits.MaxOnes)
	case "minones":
		return bitCount(knownbits.Bits.MinOnes)
	case "signbits":
		return ofValues(false, func(m *Machine, x, _ ir.Value) term { return numberTerm(m.Facts.SignBits(x)) })
	case "zeros", "ones":
		return relation(func(m *Machine, x, y ir.Value) bool {
			mask, ok := match.Int(y)
			known := m.Facts.Bits(x)
			if name == "ones" {
				known = known.Not()
			}
			return ok && mask.Width() == known.Width() && mask.IsSubsetOf(known.Zero)
		})
	case "total": // the sum of two shift amounts, if it is a constant below the width
		return ofValues(true, (*Machine).totalShift)
	case "nocommon":
		return relation(func(m *Machine, x, y ir.Value) bool { return m.Facts.NoCommonBits(x, y) })
	case "uaddok", "saddok":
		return neverOverflows(ir.OpAdd, name[0] == 's')
	case "usubok", "ssubok":
		return neverOverflows(ir.OpSub, name[0] == 's')
	case "umulok", "smulok":
		return neverOverflows(ir.OpMul, name[0] == 's')
	}
	return logicWord(name)
}

func logicWord(name string) *word {
	switch name {
	case "invertible":
		return relation(func(m *Machine, x, _ ir.Value) bool { return m.Host.CanInvert(x) })
	case "inverse":
		return relation(func(_ *Machine, x, y ir.Value) bool { return x.Type() == y.Type() && facts.IsInversion(x, y) })
	case "carriespoison": // y is poison whenever x is
		return relation(func(m *Machine, x, y ir.Value) bool {
			return x.Type() == y.Type() && (facts.ImpliesPoison(x, y) || m.Facts.NotPoison(x))
		})
	case "implies", "impliesnot": // if x is true, or false, then y has the value z
		return plain(func(_ *Machine, a arguments) term {
			if a.x.typ != a.y.typ {
				return term{}
			}
			result, known := facts.Implies(a.x.asValue(nil), name == "implies", a.y.asValue(nil))
			return boolTerm(known && result == a.z.isTrue())
		})
	}
	return nil
}

// buildingWord has the functions that make or change instructions, and so belong in results.
func buildingWord(name string) *word {
	making := func(build func(m *Machine, x, y ir.Value) ir.Value) *word {
		return ofValues(true, func(m *Machine, x, y ir.Value) term { return valueTerm(build(m, x, y)) })
	}
	switch name {
	case "inv":
		return making(func(m *Machine, x, _ ir.Value) ir.Value { return m.Host.Invert(x) })
	case "lg", "lgnz":
		return making(func(m *Machine, x, _ ir.Value) ir.Value { return m.Host.Log2(x, name == "lgnz") })
	case "stable": // a value that can be used twice
		return making(func(m *Machine, x, _ ir.Value) ir.Value { return m.freezeUnless(m.Facts.NotUndef(x), x) })
	case "unpoisoned":
		return making(func(m *Machine, x, _ ir.Value) ir.Value { return m.freezeUnless(m.Facts.NotPoison(x), x) })
	case "refrozen": // x, with its operand y frozen
		return making(func(m *Machine, x, y ir.Value) ir.Value {
			in := x.(*ir.Instr)
			m.Host.SetOperand(in, in.OperandIndex(y), m.Builder.MoveBefore(in).Freeze(y))
			m.Builder.MoveBefore(m.root)
			return in
		})
	case "unpromised":
		return making(func(m *Machine, x, _ ir.Value) ir.Value { return m.unpromised(x.(*ir.Instr)) })
	case "countall": // a ctlz or cttz, changed to be defined for zero
		return making(func(m *Machine, x, _ ir.Value) ir.Value {
			m.Host.SetOperand(x.(*ir.Instr), 1, x.Type().Context().False())
			return m.unpromised(x.(*ir.Instr))
		})
	case "tobool":
		return ofValues(false, func(m *Machine, x, _ ir.Value) term { return valueTerm(m.Builder.Trunc(x, x.Type().WithBits(1))) })
	}
	return nil
}
