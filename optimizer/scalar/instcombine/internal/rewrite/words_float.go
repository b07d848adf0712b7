package rewrite

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/match"
)

// This file has the words about floating-point numbers and their formats.

func floatWords() vocabulary {
	constant := func(holds func(apfloat.Float) bool) *word {
		return property(func(v ir.Value) bool { return match.EveryFloat(v, holds) })
	}
	never := func(class ir.FPClass) *word {
		return relation(func(m *Machine, x, _ ir.Value) bool { return m.Facts.Floats(x).Never(class) })
	}
	sign := func(set bool) *word {
		return relation(func(m *Machine, x, _ ir.Value) bool {
			negative, known := m.Facts.Floats(x).SignBit()
			return known && negative == set
		})
	}
	return vocabulary{
		"normal":         constant(apfloat.Float.IsNormal),
		"finitenonzero":  constant(apfloat.Float.IsFiniteNonZero),
		"infinite":       constant(apfloat.Float.IsInf),
		"exactinverse":   constant(func(x apfloat.Float) bool { _, ok := x.ExactInverse(); return ok }),
		"smallestnormal": constant(isSmallestNormal),
		"iszero":         property(func(v ir.Value) bool { x, ok := match.Float(v); return ok && x.IsZero() }),
		"nounderflow":    relation((*Machine).quotientsAreNonZero),
		"nonan":          never(ir.FPNaN),
		"noinf":          never(ir.FPInf),
		"nonegzero":      never(ir.FPNegZero),
		"signclear":      sign(false),
		"signset":        sign(true),
	}
}

func isSmallestNormal(x apfloat.Float) bool { return x == apfloat.SmallestNormal(x.Format(), false) }

// quotientsAreNonZero reports whether a constant, divided by any finite number, is still told from zero.
func (m *Machine) quotientsAreNonZero(dividend, _ ir.Value) bool {
	return match.EveryFloat(dividend, func(x apfloat.Float) bool {
		least := x.Div(apfloat.Largest(x.Format(), false))
		return least.IsNormal() || least.IsDenormal() && KeepsDenormals(m.root.Func(), dividend.Type())
	})
}

func formatWords() vocabulary {
	inFunction := func(holds func(f *ir.Function, t *ir.Type) bool) *word {
		return relation(func(m *Machine, x, _ ir.Value) bool { return holds(m.root.Func(), x.Type()) })
	}
	return vocabulary{
		"keepsdenormals": inFunction(KeepsDenormals),
		"flushes":        inFunction(facts.ReadsDenormalsAsZero),
		"maycompare":     inFunction(func(f *ir.Function, _ *ir.Type) bool { return !f.HasFnAttr(ir.AttrStrictFP) }),
		"unflushed":      relation(func(m *Machine, x, _ ir.Value) bool { return m.Facts.ReadsExactly(x) }),
		"ieee": property(func(v ir.Value) bool {
			t := v.Type().Scalar()
			return t.IsFloat() && t.Format() != apfloat.PPCDoubleDouble && t.Format() != apfloat.X87
		}),
		"signedfloat": relation(func(m *Machine, x, y ir.Value) bool {
			t := x.Type()
			hasSignOnTop := t.Scalar().IsFloat() && t.Format() != apfloat.PPCDoubleDouble
			return hasSignOnTop && t.WithBits(t.Bits()) == y.Type() && !m.root.Func().HasFnAttr(ir.AttrNoImplicitFloat)
		}),
		"infbits": ofTerms(func(_ *Machine, a arguments) term {
			return intTerm(a.x.typ.WithBits(a.x.typ.Bits()), apfloat.Inf(a.x.typ.Format(), false).Bits())
		}).namingType(),
		"precision":  ofTerms(func(_ *Machine, a arguments) term { return numberTerm(Precision(a.x.typ)) }),
		"exactfloat": relation(func(m *Machine, x, _ ir.Value) bool { return ConvertsExactly(m.Facts, x.(*ir.Instr)) }),
	}
}

// KeepsDenormals reports whether f neither reads nor writes a denormal number of type t as zero.
func KeepsDenormals(f *ir.Function, t *ir.Type) bool {
	inputs, outputs := facts.FlushesDenormals(f, t)
	return !inputs && !outputs
}

// IsFlushedAsFloat reports whether f may flush a denormal number of type t once it is held in a float. Only a bfloat is
// still denormal there, and float has a denormal mode of its own, so to go through a float then loses such numbers.
func IsFlushedAsFloat(f *ir.Function, t *ir.Type) bool {
	return t.Format() == apfloat.BFloat && !KeepsDenormals(f, f.Context().Float(apfloat.Single))
}

// ExtendsIntoFlushing recognises an fpext to float whose users may read as zero what is not zero in its operand. No
// rewrite may look through it.
func ExtendsIntoFlushing(in *ir.Instr) bool {
	extendsToFloat := in.Is(ir.OpFPExt) && in.Type().Format() == apfloat.Single
	return extendsToFloat && IsFlushedAsFloat(in.Func(), in.Operand(0).Type())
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
	// Zeros at the low end take no room in the significand, but the exponent must reach the top bit.
	known := q.Bits(x)
	active := width - known.MinLeadingZeros()
	return active-known.MinTrailingZeros() <= precision && active <= cast.Type().Format().MaxExponent()
}
