package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file collects like terms in a floating-point sum whose flags allow it to be treated as algebra.

// sumLicence is what each operation of the sum must allow.
const sumLicence = ir.Reassoc | ir.NoSignedZeros

// addend is factor * x, or the constant factor if x is nil.
type addend struct {
	factor apfloat.Float
	x      ir.Value
}

func (a addend) needsProduct() bool { return a.x != nil && !a.factor.Abs().IsExactly(1) }

func addendOf(v ir.Value, factor apfloat.Float) addend {
	if k, ok := v.(*ir.ConstFloat); ok {
		return addend{factor.Mul(k.Value()), nil}
	}
	return addend{factor, v}
}

// split takes an addend apart by one level.
func (a addend) split() []addend {
	switch in := match.Instr(match.With(a.x, sumLicence)); {
	case in.Is(ir.OpFAdd):
		return []addend{addendOf(in.Operand(0), a.factor), addendOf(in.Operand(1), a.factor)}
	case in.Is(ir.OpFSub):
		return []addend{addendOf(in.Operand(0), a.factor), addendOf(in.Operand(1), a.factor.Neg())}
	case in.Is(ir.OpFMul):
		if k, ok := in.Operand(1).(*ir.ConstFloat); ok {
			return []addend{addendOf(in.Operand(0), a.factor.Mul(k.Value()))}
		}
	}
	return []addend{a}
}

// (x + K1) + (x * K2) => x * (K2 + 1) + K1, if that saves instructions
func (c *combiner) collectTerms(in *ir.Instr) ir.Value {
	if !in.Has(sumLicence) || in.Type().IsVector() {
		return nil
	}
	top := addend{apfloat.One(in.Type().Format()), in}.split()
	budget := choose(in.Operand(0).HasOneUse() && in.Operand(1).HasOneUse(), 2, 1)
	if v := c.sumOf(in, slices.Concat(top[0].split(), top[1].split()), budget); v != nil {
		return v
	}
	if v := c.sumOf(in, append(top[1].split(), top[0]), 1); v != nil {
		return v
	}
	return c.sumOf(in, append(top[0].split(), top[1]), 1)
}

// sumOf builds a sum in which at least two addends merge, if that takes at most budget instructions.
func (c *combiner) sumOf(in *ir.Instr, addends []addend, budget int) ir.Value {
	var merged []addend
	for _, a := range addends {
		if i := slices.IndexFunc(merged, func(b addend) bool { return a.x == b.x }); i >= 0 {
			merged[i].factor = merged[i].factor.Add(a.factor)
		} else {
			merged = append(merged, a)
		}
	}
	if len(merged) == len(addends) {
		return nil
	}
	merged = slices.DeleteFunc(merged, func(a addend) bool { return a.factor.IsZero() })
	constantLast := func(a, b addend) int { return count(a.x == nil) - count(b.x == nil) }
	slices.SortStableFunc(merged, constantLast)
	needed := len(merged) - 1
	for _, a := range merged {
		needed += count(a.needsProduct())
	}
	if needed > budget {
		return nil
	}
	return c.buildSum(merged, in.Type(), edit.Regrouped(sumFlags(in)))
}

// sumFlags returns the flags that a sum has in common with those of its operands that may have been taken apart.
func sumFlags(sum *ir.Instr) ir.Flags {
	flags := sum.Flags()
	for _, v := range sum.Operands {
		if part := match.With(v, sumLicence); part != nil {
			flags &= match.Flags(part)
		}
	}
	return flags
}

func (c *combiner) buildSum(addends []addend, t *ir.Type, flags ir.Flags) ir.Value {
	var sum ir.Value = ir.Zero(t)
	negated := false // The true sum so far is -sum. A later positive addend absorbs that for free.
	for i, a := range addends {
		v, minus := a.x, a.x != nil && a.factor.IsExactly(-1)
		if a.x == nil {
			v = ir.FloatOf(t, a.factor)
		} else if a.needsProduct() {
			v = c.b.Binary(ir.OpFMul, v, ir.FloatOf(t, a.factor), flags)
		}
		switch {
		case i == 0:
			sum, negated = v, minus
		case minus == negated:
			sum = c.b.Binary(ir.OpFAdd, sum, v, flags)
		case minus:
			sum = c.b.Binary(ir.OpFSub, sum, v, flags)
		default:
			sum, negated = c.b.Binary(ir.OpFSub, v, sum, flags), false
		}
	}
	if negated {
		return c.b.FNeg(sum, flags)
	}
	return sum
}
