package rewrite

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file has the words that ask what the analyses can prove of integers and conditions.
// As in package facts, an answer says nothing of the case that the value is poison.

func factWords() vocabulary {
	bitCount := func(count func(knownbits.Bits) int) *word {
		return ofValues(func(m *Machine, x, _ ir.Value) term { return numberTerm(count(m.Facts.Bits(x))) })
	}
	neverOverflows := func(op ir.Opcode, signed bool) *word {
		return relation(func(m *Machine, x, y ir.Value) bool {
			return x.Type() == y.Type() && m.Facts.Overflow(op, signed, x, y) == ranges.NeverOverflows
		})
	}
	knownIn := func(side func(knownbits.Bits) apint.Int) *word {
		return relation(func(m *Machine, x, y ir.Value) bool {
			mask, ok := match.Int(y)
			known := m.Facts.Bits(x)
			return ok && mask.Width() == known.Width() && mask.IsSubsetOf(side(known))
		})
	}
	powerOfTwo := func(orZero bool) *word {
		return lanewiseFact(
			func(n apint.Int) bool { return n.IsPowerOf2() || orZero && n.IsZero() },
			func(q facts.Query, v ir.Value) bool { return q.IsPowerOfTwo(v, orZero) })
	}
	return vocabulary{
		"neg":      lanewiseFact(apint.Int.IsNegative, facts.Query.IsNegative),
		"nonneg":   lanewiseFact(apint.Int.IsNonNegative, facts.Query.IsNonNegative),
		"pos":      lanewiseFact(apint.Int.IsPositive, facts.Query.IsPositive),
		"nonzero":  lanewiseFact(func(n apint.Int) bool { return !n.IsZero() }, facts.Query.IsNonZero),
		"pow2":     powerOfTwo(false),
		"pow2z":    powerOfTwo(true),
		"lowmask":  integerFact(func(q facts.Query, v ir.Value) bool { return isMask(q, v, false, 0) }),
		"highmask": integerFact(func(q facts.Query, v ir.Value) bool { return isMask(q, v, true, 0) }),
		"notundef": relation(func(m *Machine, x, _ ir.Value) bool { return m.Facts.NotUndef(x) }),
		"defined":  relation(func(m *Machine, x, _ ir.Value) bool { return m.Facts.NotUndefOrPoison(x) }),
		"lz":       bitCount(knownbits.Bits.MinLeadingZeros),
		"tz":       bitCount(knownbits.Bits.MinTrailingZeros),
		"maxones":  bitCount(knownbits.Bits.MaxOnes),
		"minones":  bitCount(knownbits.Bits.MinOnes),
		"signbits": ofValues(func(m *Machine, x, _ ir.Value) term { return numberTerm(m.Facts.SignBits(x)) }),
		"zeros":    knownIn(func(known knownbits.Bits) apint.Int { return known.Zero }),
		"ones":     knownIn(func(known knownbits.Bits) apint.Int { return known.One }),
		"total":    ofValues((*Machine).totalShift).keepingType(),
		"nocommon": relation(func(m *Machine, x, y ir.Value) bool { return m.Facts.NoCommonBits(x, y) }),
		"uaddok":   neverOverflows(ir.OpAdd, false),
		"saddok":   neverOverflows(ir.OpAdd, true),
		"usubok":   neverOverflows(ir.OpSub, false),
		"ssubok":   neverOverflows(ir.OpSub, true),
		"umulok":   neverOverflows(ir.OpMul, false),
		"smulok":   neverOverflows(ir.OpMul, true),
	}
}

func integerFact(holds func(q facts.Query, v ir.Value) bool) *word {
	return relation(func(m *Machine, x, _ ir.Value) bool { return x.Type().Scalar().IsInt() && holds(m.Facts, x) })
}

// lanewiseFact decides constants one lane at a time, so that the lanes may differ.
func lanewiseFact(lane func(apint.Int) bool, holds func(q facts.Query, v ir.Value) bool) *word {
	general := integerFact(func(q facts.Query, v ir.Value) bool {
		if match.IsDefinite(v) {
			return match.EveryInt(v, lane)
		}
		return holds(q, v)
	})
	return ofTerms(func(m *Machine, a arguments) term {
		switch a.x.kind {
		case termInt:
			return boolTerm(lane(a.x.bits))
		case termNumber:
			return boolTerm(lane(apint.NewSigned(64, a.x.num)))
		}
		return general.call(m, a)
	})
}

func logicWords() vocabulary {
	implies := func(given bool) *word {
		return ofTerms(func(_ *Machine, a arguments) term {
			if a.x.typ != a.y.typ {
				return term{}
			}
			result, known := facts.Implies(a.x.asValue(nil), given, a.y.asValue(nil))
			return boolTerm(known && result == a.z.isTrue())
		})
	}
	return vocabulary{
		"implies":    implies(true),
		"impliesnot": implies(false),
		"invertible": relation(func(m *Machine, x, _ ir.Value) bool { return m.Host.CanInvert(x) }),
		"inverse": relation(func(_ *Machine, x, y ir.Value) bool {
			return x.Type() == y.Type() && facts.IsInversion(x, y)
		}),
		"carriespoison": relation(func(m *Machine, x, y ir.Value) bool {
			return x.Type() == y.Type() && (facts.ImpliesPoison(x, y) || m.Facts.NotPoison(x))
		}),
	}
}

// evalKnown evaluates known(x pred y).
func (m *Machine) evalKnown(n *node) term {
	t := m.firstType(n.args[:2], m.working)
	x, y := m.eval(n.args[0], t).asValue(t), m.eval(n.args[1], t).asValue(t)
	if x == nil || y == nil || x.Type() != y.Type() {
		return term{}
	}
	// The result may go on using x or y, so the answer must hold whatever an undef in them stands for.
	result := simplify.With(m.Facts).WithoutUndef().Compare(m.eval(n.args[2], t).predicate(), x, y, 0)
	return boolTerm(result != nil && result == ir.Bool(result.Type(), true))
}

// isMask reports whether v is some zeros followed by some ones; with high, the other way round.
// Either run may be empty.
func isMask(q facts.Query, v ir.Value, high bool, depth int) bool {
	const maxMaskDepth = 5
	if match.IsDefinite(v) {
		return match.EveryInt(v, func(n apint.Int) bool {
			return n.IsZero() || high && n.IsNegatedPowerOf2() || !high && n.IsMask()
		})
	}
	in := match.Instr(v)
	if in == nil || depth > maxMaskDepth {
		return false
	}
	operand := func(i int) bool { return isMask(q, in.Operand(i), high, depth+1) }
	switch in.Op() {
	case ir.OpZExt, ir.OpLShr:
		return !high && operand(0)
	case ir.OpShl:
		return high && operand(0)
	case ir.OpSExt, ir.OpAShr:
		return operand(0)
	case ir.OpAnd, ir.OpOr: // Of two masks, one contains the other.
		return operand(0) && operand(1)
	case ir.OpSelect:
		return operand(1) && operand(2)
	case ir.OpXor:
		if x, ok := match.Not(in); ok {
			return isMask(q, x, !high, depth+1)
		}
		return splitsAtLowestBit(q, in, high)
	case ir.OpAdd: // 2^n - 1
		return !high && match.IsAllOnes(in.Operand(1)) && q.IsPowerOfTwo(in.Operand(0), true)
	case ir.OpSub: // -2^n
		return high && match.IsZero(in.Operand(0)) && q.IsPowerOfTwo(in.Operand(1), true)
	case ir.OpCall:
		if in.Intrinsic() == intrinsic.BitReverse {
			return isMask(q, in.Arg(0), !high, depth+1)
		}
		_, _, _, ok := match.MinMax(in)
		return ok && operand(0) && operand(1)
	}
	return false
}

// splitsAtLowestBit recognises x ^ -x, the bits above the lowest one of x, or without high x ^ (x - 1), the others.
func splitsAtLowestBit(q facts.Query, xor *ir.Instr, high bool) bool {
	for x, y := range match.Commuted(xor, ir.OpXor) {
		step, isSum := match.Other(y, ir.OpAdd, x)
		if high && match.IsNeg(y, x) || !high && isSum && match.IsAllOnes(step) {
			return q.NotUndef(x) // Both uses must see one value.
		}
	}
	return false
}

// totalShift returns the sum of two shift amounts, if it is a constant below the width.
func (m *Machine) totalShift(x, y ir.Value) term {
	t, most := x.Type(), x.Type().Bits()+y.Type().Bits()-2
	if narrow, ok := match.Unary(x, ir.OpZExt); ok {
		x = narrow
	}
	if narrow, ok := match.Unary(y, ir.OpZExt); ok {
		y = narrow
	}
	// The sum of two valid amounts must not wrap in their type.
	if x.Type() != y.Type() || bits.Len(uint(most)) > x.Type().Bits() {
		return term{}
	}
	sum := simplify.With(m.Facts).WithoutUndef().Binary(ir.OpAdd, x, y, 0)
	if !match.EveryInt(sum, func(n apint.Int) bool { return n.ShiftAmount() < t.Bits() }) {
		return term{}
	}
	return valueTerm(fold.IntCast(m.root.Layout(), sum.(ir.Constant), t, false))
}
