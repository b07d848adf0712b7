package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// This file compares values that are one of a few: minimums, selects, phis and extended Booleans.

// decide returns the result of a comparison, if it is certain whatever an undef stands for.
func (c *combiner) decide(pred ir.Predicate, x, y ir.Value) (result, known bool) {
	v := c.simplifier().WithoutUndef().Compare(pred, x, y, 0)
	return match.IsOne(v), match.IsOne(v) || match.IsZero(v)
}

// onEitherSide tries a fold on the comparison as it is and then on its mirror image.
func onEitherSide(in *ir.Instr, try func(pred ir.Predicate, x, y ir.Value) ir.Value) ir.Value {
	if v := try(in.Predicate(), in.Operand(0), in.Operand(1)); v != nil {
		return v
	}
	return try(in.Predicate().Swapped(), in.Operand(1), in.Operand(0))
}

// min(x, y) pred z => y pred z, or a constant, if x pred z is known; the same for max
func (c *combiner) compareMinMax(in *ir.Instr) ir.Value {
	return onEitherSide(in, func(pred ir.Predicate, m, z ir.Value) ir.Value {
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
			if v := c.compareGivenOne(pred, picks, x, y, z); v != nil {
				return v
			}
		}
		return nil
	})
}

// compareGivenOne simplifies (x picks y ? x : y) pred z from what is known of x and z. The comments are for a minimum.
func (c *combiner) compareGivenOne(pred, picks ir.Predicate, x, y, z ir.Value) ir.Value {
	t := z.Type().WithBits(1)
	holds, known := c.decide(pred, x, z)
	switch {
	case !known:
		return nil
	case !pred.IsEquality() && holds == (pred.Strict() == picks):
		return ir.Bool(t, holds) // x is below z, and the minimum is no greater.
	case !pred.IsEquality():
		return c.b.Cmp(pred, y, z) // x is not, so it is up to y.
	case holds == (pred == ir.IntEQ): // x is z, so the question is whether x is picked.
		return c.b.Cmp(choose(holds, picks.NonStrict(), picks.NonStrict().Inverse()), x, y)
	}
	switch below, known := c.decide(picks, x, z); {
	case !known:
		return nil
	case below:
		return ir.Bool(t, pred == ir.IntNE)
	}
	return c.b.Cmp(pred, y, z) // x is above z, so only y can be z.
}

// (c ? x : y) pred z => c ? x pred z : y pred z, if that does not add instructions
func (c *combiner) compareSelect(in *ir.Instr) ir.Value {
	return onEitherSide(in, func(pred ir.Predicate, v, z ir.Value) ir.Value {
		sel := match.Op(v, ir.OpSelect)
		if sel == nil {
			return nil
		}
		simplified := func(arm int) ir.Value {
			v := c.simplifier().Compare(pred, sel.Operand(arm), z, 0)
			if v == nil && sel.Cond().Type() == in.Type() {
				question := facts.Comparison{Pred: pred, X: sel.Operand(arm), Y: z}
				if result, known := facts.ImpliesCompare(sel.Cond(), arm == trueArm, question); known {
					return ir.Bool(in.Type(), result)
				}
			}
			return v
		}
		arms := [2]ir.Value{simplified(trueArm), simplified(falseArm)}
		if count(arms[0] == nil, arms[1] == nil) > count(sel.HasOneUse()) {
			return nil
		}
		for i, arm := range bothArms {
			if arms[i] == nil {
				arms[i] = c.named(in, "").Cmp(pred, sel.Operand(arm), z)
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
	// A phi of Boolean constants lets jump threading work, which is worth a second phi.
	allConstant := ir.IsConstant(in.Operand(1))
	for _, v := range phi.Operands {
		_, immediate := match.Immediate(v)
		allConstant = allConstant && immediate
	}
	return c.intoPhi(in, phi, allConstant)
}

// (c ? x : y) oeq (c ? y : x) => x oeq y, for each predicate that is its own mirror image
func (c *combiner) symmetricEquality(in *ir.Instr) ir.Value {
	if in.Predicate() != in.Predicate().Swapped() {
		return nil
	}
	return c.symmetricOperands(in)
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
		return choose(signed, apint.FromBool(set).SExt(n.Width()), apint.FromBool(set).ZExt(n.Width()))
	}
	region, table := ranges.ExactRegion(pred, n), truthTable(0)
	for row := range 4 {
		if region.Contains(value(aTrue>>row&1 != 0, aSigned).Add(value(bTrue>>row&1 != 0, bSigned))) {
			table |= 1 << row
		}
	}
	return c.formula(a, b, table, sum.HasOneUse())
}

// truthTable has a bit for each of the four rows of a function of two Booleans, a and b.
type truthTable uint8

const (
	aTrue   truthTable = 0b1100
	bTrue   truthTable = 0b1010
	allRows truthTable = 0b1111
	aFalse             = allRows &^ aTrue
	bFalse             = allRows &^ bTrue
)

// formula makes any function of two Booleans. Those that take two instructions need mayGrow.
func (c *combiner) formula(a, b ir.Value, table truthTable, mayGrow bool) ir.Value {
	switch table {
	case 0, allRows:
		return ir.Bool(a.Type(), table != 0)
	case aTrue:
		return a
	case bTrue:
		return b
	case aFalse:
		return c.b.Not(a)
	case bFalse:
		return c.b.Not(b)
	case aTrue ^ bTrue:
		return c.b.Xor(a, b)
	case aTrue & bTrue:
		return c.b.And(a, b)
	case aTrue | bTrue:
		return c.b.Or(a, b)
	}
	if !mayGrow {
		return nil
	}
	switch table {
	case aFalse & bTrue:
		return c.b.And(c.b.Not(a), b)
	case aTrue & bFalse:
		return c.b.And(a, c.b.Not(b))
	case aFalse | bTrue:
		return c.b.Or(c.b.Not(a), b)
	case aTrue | bFalse:
		return c.b.Or(a, c.b.Not(b))
	}
	return c.b.Not(c.formula(a, b, allRows&^table, false))
}
