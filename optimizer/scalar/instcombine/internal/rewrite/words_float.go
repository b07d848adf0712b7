package rewrite

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/match"
)

// EveryFloat reports whether v is a floating-point constant of which each lane passes the test.
func EveryFloat(v ir.Value, holds func(apfloat.Float) bool) bool {
	if c, ok := splatOf(v, false).(*ir.ConstFloat); ok {
		return holds(c.Value())
	}
	lanes, ok := v.(*ir.ConstAggregate)
	if !ok {
		return false
	}
	for _, lane := range lanes.Elems() {
		if !EveryFloat(lane, holds) {
			return false
		}
	}
	return true
}

func floatWord(name string) *word {
	constant := func(holds func(apfloat.Float) bool) *word {
		return test(func(v ir.Value) bool { return EveryFloat(v, holds) })
	}
	never := func(class ir.FPClass) *word {
		return relation(func(m *Machine, x, _ ir.Value) bool { return m.Facts.Floats(x).Never(class) })
	}
	switch name {
	case "normal":
		return constant(apfloat.Float.IsNormal)
	case "finitenonzero":
		return constant(apfloat.Float.IsFiniteNonZero)
	case "infinite":
		return constant(apfloat.Float.IsInf)
	case "iszero":
		return test(func(v ir.Value) bool { x, ok := match.Float(v); return ok && x.IsZero() })
	case "exactinverse":
		return constant(func(x apfloat.Float) bool { _, ok := x.ExactInverse(); return ok })
	case "smallestnormal":
		return constant(func(x apfloat.Float) bool { return x == apfloat.SmallestNormal(x.Format(), false) })
	case "nonan":
		return never(ir.FPNaN)
	case "noinf":
		return never(ir.FPInf)
	case "nonegzero":
		return never(ir.FPNegZero)
	case "signclear", "signset":
		return relation(func(m *Machine, x, _ ir.Value) bool {
			negative, known := m.Facts.Floats(x).SignBit()
			return known && negative == (name == "signset")
		})
	}
	return formatWord(name)
}

func formatWord(name string) *word {
	switch name {
	case "keepsdenormals":
		return relation(func(m *Machine, x, _ ir.Value) bool {
			inputs, outputs := facts.FlushesDenormals(m.root.Func(), x.Type())
			return !inputs && !outputs
		})
	case "flushes": // denormal operands are sure to be read as zero
		return relation(func(m *Machine, x, _ ir.Value) bool { return facts.ReadsDenormalsAsZero(m.root.Func(), x.Type()) })
	case "maycompare": // an fcmp, which can raise an exception, may be added
		return relation(func(m *Machine, _, _ ir.Value) bool { return !m.root.Func().HasFnAttr(ir.AttrStrictFP) })
	case "ieee":
		return test(func(v ir.Value) bool {
			t := v.Type().Scalar()
			return t.IsFloat() && t.Format() != apfloat.PPCDoubleDouble && t.Format() != apfloat.X87
		})
	case "signedfloat": // the top bit of each lane of y is the sign of a lane of x
		return relation(func(m *Machine, x, y ir.Value) bool {
			t := x.Type()
			return t.Scalar().IsFloat() && t.Format() != apfloat.PPCDoubleDouble && t.WithBits(t.Bits()) == y.Type() &&
				!m.root.Func().HasFnAttr(ir.AttrNoImplicitFloat)
		})
	case "infbits":
		return plain(func(_ *Machine, a arguments) term {
			return intTerm(a.x.typ.WithBits(a.x.typ.Bits()), apfloat.Inf(a.x.typ.Format(), false).Bits())
		})
	case "precision":
		return plain(func(_ *Machine, a arguments) term { return numberTerm(Precision(a.x.typ)) })
	case "exactfloat":
		return relation(func(m *Machine, x, _ ir.Value) bool { return ConvertsExactly(m.Facts, x.(*ir.Instr)) })
	}
	return nil
}

// Precision returns the bits in the significand of a floating-point type, or -1 if that number varies.
func Precision(t *ir.Type) int {
	if t.Format() == apfloat.PPCDoubleDouble {
		return -1
	}
	return t.Format().Precision()
}

// ConvertsExactly reports whether an sitofp or a uitofp never rounds.
func ConvertsExactly(q facts.Query, cast *ir.Instr) bool {
	x, precision := cast.Operand(0), Precision(cast.Type())
	width := x.Type().Bits()
	if width <= precision || cast.Op() == ir.OpSIToFP && q.SignificantBits(x)-1 <= precision {
		return true
	}
	known := q.Bits(x)
	active := width - known.MinLeadingZeros()
	return active-known.MinTrailingZeros() <= precision && active <= cast.Type().Format().MaxExponent()
}
