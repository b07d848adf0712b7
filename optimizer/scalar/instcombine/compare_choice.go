package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file compares values that are one of a few: minimums, selects, phis and extended Booleans.

// decide returns the result of a comparison, if it is certain.
func (c *combiner) decide(pred ir.Predicate, x, y ir.Value) (result, known bool) {
	v := c.simplifier().Compare(pred, x, y, 0)
	return v != nil && match.IsOne(v), v != nil && (match.IsOne(v) || match.IsZero(v))
}

// sides calls fold for the comparison as it is and then for its mirror image.
func sides(in *ir.Instr, fold func(pred ir.Predicate, x, y ir.Value) ir.Value) ir.Value {
	if v := fold(in.Predicate(), in.Operand(0), in.Operand(1)); v != nil {
		return v
	}
	return fold(in.Predicate().Swapped(), in.Operand(1), in.Operand(0))
}

// min(x, y) pred z => y pred z, or a constant, if x pred z is known
func (c *combiner) compareMinMax(in *ir.Instr) ir.Value {
	return sides(in, func(pred ir.Predicate, m, z ir.Value) ir.Value {
		picks, a, b, ok := match.MinMax(m)
		if !ok {
			return nil
		}
		if !pred.IsEquality() && pred.IsSigned() != picks.IsSigned() {
			if !c.q.IsNonNegative(z) || !c.q.IsNonNegative(m) {
				return nil
			}
			pred = pred.FlipSign()
		}
		for x, y := range match.Orders(a, b) {
			holds, known := c.decide(pred, x, z)
			switch {
			case !known:
				continue
			case !pred.IsEquality() && holds == (pred.Strict() == picks):
				return ir.Bool(in.Type(), holds)
			case !pred.IsEquality():
				return c.b.Cmp(pred, y, z)
			case holds == (pred == ir.IntEQ) && holds:
				return c.b.Cmp(picks.NonStrict(), x, y)
			case holds == (pred == ir.IntEQ):
				return c.b.Cmp(picks.NonStrict().Inverse(), x, y)
			}
			if beyond, known := c.decide(picks, x, z); known && beyond {
				return ir.Bool(in.Type(), pred == ir.IntNE)
			} else if known {
				return c.b.Cmp(pred, y, z)
			}
		}
		return nil
	})
}

// (c ? x : y) pred z => c ? x pred z : y pred z, if that does not add instructions
func (c *combiner) compareSelect(in *ir.Instr) ir.Value {
	return sides(in, func(pred ir.Predicate, v, z ir.Value) ir.Value {
		sel := match.Op(v, ir.OpSelect)
		if sel == nil {
			return nil
		}
		var arms [2]ir.Value
		for i := range arms {
			if arms[i] = c.simplifier().Compare(pred, sel.Operand(i+1), z, 0); arms[i] != nil || sel.Cond().Type() != in.Type() {
				continue
			}
			if result, known := facts.ImpliesCompare(sel.Cond(), i == 0, facts.Comparison{Pred: pred, X: sel.Operand(i + 1), Y: z}); known {
				arms[i] = ir.Bool(in.Type(), result)
			}
		}
		if arms[0] == nil && arms[1] == nil || (arms[0] == nil || arms[1] == nil) && !sel.HasOneUse() {
			return nil
		}
		for i := range arms {
			if arms[i] == nil {
				arms[i] = c.named(in, "").Cmp(pred, sel.Operand(i+1), z)
			}
		}
		return c.selectLike(sel, arms[0], arms[1])
	})
}

// phi(...) pred y moves into the phi
func (c *combiner) comparePhi(in *ir.Instr) ir.Value {
	phi := match.Op(in.Operand(0), ir.OpPhi)
	if phi == nil {
		phi = match.Op(in.Operand(1), ir.OpPhi)
	}
	if phi == nil {
		return nil
	}
	allConstant := ir.IsConstant(in.Operand(1))
	for _, v := range phi.Operands {
		allConstant = allConstant && rewrite.IsImmediate(v)
	}
	return c.intoPhi(in, phi, allConstant)
}

// ext(a) + ext(b) pred C => a formula in a and b, which are Booleans
func (c *combiner) compareSumOfBools(in *ir.Instr) ir.Value {
	pred, sum, n, ok := match.ICmpInt(in)
	x, y, isSum := match.Binary(sum, ir.OpAdd)
	if !ok || !isSum {
		return nil
	}
	a, aSigned, ok := match.Ext(x)
	b, bSigned, alsoOK := match.Ext(y)
	if !ok || !alsoOK || a.Type().Bits() != 1 || b.Type().Bits() != 1 {
		return nil
	}
	value := func(set, signed bool) apint.Int {
		if signed {
			return apint.FromBool(set).SExt(n.Width())
		}
		return apint.FromBool(set).ZExt(n.Width())
	}
	region := ranges.ExactRegion(pred, n)
	return c.formula(a, b, sum.HasOneUse(), func(p, q bool) bool { return region.Contains(value(p, aSigned).Add(value(q, bSigned))) })
}

// formula makes any function of two Booleans. Those that take two instructions need mayGrow.
func (c *combiner) formula(a, b ir.Value, mayGrow bool, f func(a, b bool) bool) ir.Value {
	table := 0
	for row := range 4 {
		if f(row&2 != 0, row&1 != 0) {
			table |= 1 << row
		}
	}
	switch table {
	case 0b0000, 0b1111:
		return ir.Bool(a.Type(), table != 0)
	case 0b1100:
		return a
	case 0b1010:
		return b
	case 0b0011:
		return c.b.Not(a)
	case 0b0101:
		return c.b.Not(b)
	case 0b0110:
		return c.b.Xor(a, b)
	case 0b1000:
		return c.b.And(a, b)
	case 0b1110:
		return c.b.Or(a, b)
	}
	switch {
	case !mayGrow:
		return nil
	case table == 0b0010:
		return c.b.And(c.b.Not(a), b)
	case table == 0b0100:
		return c.b.And(a, c.b.Not(b))
	case table == 0b1011:
		return c.b.Or(c.b.Not(a), b)
	case table == 0b1101:
		return c.b.Or(a, c.b.Not(b))
	}
	return c.b.Not(c.formula(a, b, false, func(p, q bool) bool { return !f(p, q) }))
}
