package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// addend is factor * x, or the constant factor if x is nil.
type addend struct {
	factor apfloat.Float
	x      ir.Value
}

// addendsOf splits factor * v by one level.
func addendsOf(v ir.Value, factor apfloat.Float) []addend {
	leaf := func(v ir.Value, factor apfloat.Float) addend {
		if k, ok := v.(*ir.ConstFloat); ok {
			return addend{factor.Mul(k.Value()), nil}
		}
		return addend{factor, v}
	}
	switch in := match.Instr(v); {
	case in.Is(ir.OpFAdd):
		return []addend{leaf(in.Operand(0), factor), leaf(in.Operand(1), factor)}
	case in.Is(ir.OpFSub):
		return []addend{leaf(in.Operand(0), factor), leaf(in.Operand(1), factor.Neg())}
	case in.Is(ir.OpFMul):
		if k, ok := in.Operand(1).(*ir.ConstFloat); ok {
			return []addend{leaf(in.Operand(0), factor.Mul(k.Value()))}
		}
	}
	return []addend{leaf(v, factor)}
}

// (x + K1) + (x * K2) => x * (K2 + 1) + K1: like terms are collected, if reassociation is allowed and saves instructions
func (c *combiner) collectTerms(in *ir.Instr) ir.Value {
	if !in.Has(ir.Reassoc|ir.NoSignedZeros) || in.Type().IsVector() {
		return nil
	}
	top := addendsOf(in, apfloat.One(in.Type().Format()))
	split := func(a addend) []addend {
		if a.x == nil {
			return []addend{a}
		}
		return addendsOf(a.x, a.factor)
	}
	budget := 1 + count(in.Operand(0).HasOneUse() && in.Operand(1).HasOneUse())
	if v := c.sumOf(in, slices.Concat(split(top[0]), split(top[1])), budget); v != nil {
		return v
	}
	if v := c.sumOf(in, append(split(top[1]), top[0]), 1); v != nil {
		return v
	}
	return c.sumOf(in, append(split(top[0]), top[1]), 1)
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
	slices.SortStableFunc(merged, func(a, b addend) int { return count(a.x == nil) - count(b.x == nil) })
	needed := len(merged) - 1
	for _, a := range merged {
		needed += count(a.x != nil && !a.factor.Abs().IsExactly(1))
	}
	if needed > budget {
		return nil
	}
	t, flags := in.Type(), in.Flags()
	var sum ir.Value = ir.Zero(t)
	negated := false
	for i, a := range merged {
		v, minus := a.x, a.x != nil && a.factor.IsExactly(-1)
		if a.x == nil {
			v = ir.FloatOf(t, a.factor)
		} else if !a.factor.Abs().IsExactly(1) {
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

// convertedInteger matches sitofp(x) or uitofp(x). A uitofp nneg serves as either.
func convertedInteger(v ir.Value, signed bool) (ir.Value, bool) {
	in := match.Instr(v)
	if in.Is(ir.OpSIToFP) && signed || in.Is(ir.OpUIToFP) && (!signed || in.Has(ir.NonNeg)) {
		return in.Operand(0), true
	}
	return nil, false
}

// (float)x + (float)y => (float)(x + y), if nothing is rounded and nothing wraps; also - and *
func (c *combiner) floatAsInteger(in *ir.Instr) ir.Value {
	op := in.Op() - ir.OpFAdd + ir.OpAdd
	for _, signed := range [2]bool{false, true} {
		x, ok := convertedInteger(in.Operand(0), signed)
		if !ok || !rewrite.ConvertsExactly(c.q, in.Operand(0).(*ir.Instr)) {
			continue
		}
		y, ok := convertedInteger(in.Operand(1), signed)
		if k, isConstant := match.Float(in.Operand(1)); isConstant && k.IsInteger() && !k.IsZero() {
			n, status := k.ToInt(x.Type().Bits(), signed)
			y, ok = ir.IntOf(x.Type(), n), status == 0
		} else if ok {
			ok = y.Type() == x.Type() && rewrite.ConvertsExactly(c.q, in.Operand(1).(*ir.Instr))
		}
		// A product with a negative factor could be -0.
		if !ok || !c.cannotWrap(op, signed, x, y) || signed && op == ir.OpMul && (!c.q.IsNonZero(x) || !c.q.IsNonZero(y)) {
			continue
		}
		if signed {
			return c.b.Cast(ir.OpSIToFP, c.b.Binary(op, x, y, ir.NSW), in.Type())
		}
		return c.b.Cast(ir.OpUIToFP, c.b.Binary(op, x, y, ir.NUW), in.Type())
	}
	return nil
}

// (float)x < K => x < C, if no rounding of x can matter
func (c *combiner) compareConverted(in *ir.Instr) ir.Value {
	cast := match.Instr(in.Operand(0))
	k, ok := match.Float(in.Operand(1))
	if !ok || k.IsNaN() || !cast.Is(ir.OpSIToFP) && !cast.Is(ir.OpUIToFP) {
		return nil
	}
	x, signed, holds := cast.Operand(0), cast.Is(ir.OpSIToFP), outcomes(in.Predicate())&int(ir.FloatORD)
	width, precision := x.Type().Bits(), rewrite.Precision(cast.Type())
	if width > precision && (k.IsInf() && width > k.Format().MaxExponent() || k.Ilogb() >= precision && k.Ilogb() <= width || precision < 0) {
		return nil
	}
	n, status := k.Floor().ToInt(width, signed)
	switch {
	case status != 0 && k.IsNegative():
		return ir.Bool(in.Type(), holds&outcomeGreater != 0)
	case status != 0:
		return ir.Bool(in.Type(), holds&outcomeLess != 0)
	case !k.IsInteger(): // x is below K exactly when it is at most n
		holds = holds&^outcomeEqual | outcomeEqual*count(holds&outcomeLess != 0)
	}
	return c.compareForOutcomes(holds, signed, x, ir.IntOf(x.Type(), n))
}

// (c ? x : y) == (c ? y : x) => x == y
func (c *combiner) symmetricEquality(in *ir.Instr) ir.Value {
	if in.Predicate() != in.Predicate().Swapped() {
		return nil
	}
	return c.symmetricOperands(in)
}
