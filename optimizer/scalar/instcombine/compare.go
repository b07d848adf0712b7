package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file puts an integer comparison into canonical form, from what is known of its operands.
//
// The canonical form has its constant on the right and a strict predicate, and is an equality where one will do.

// x <= K => x < K + 1, x >= K => x > K - 1
func (c *combiner) preferStrictBound(in *ir.Instr) ir.Value {
	pred := in.Predicate()
	if pred.IsEquality() || pred.IsStrict() {
		return nil
	}
	if k := c.shiftedBound(pred, in.Operand(1)); k != nil {
		return c.b.Cmp(pred.Strict(), in.Operand(0), k)
	}
	return nil
}

// shiftedBound returns the constant that goes with the other strictness of pred, or nil if that would wrap.
func (c *combiner) shiftedBound(pred ir.Predicate, k ir.Value) ir.Value {
	up := pred.IsLess() != pred.IsStrict()
	hasRoom := func(n apint.Int) bool {
		n = choose(up, n, n.Not()) // The least value is the complement of the greatest.
		return pred.IsSigned() && !n.IsSignedMax() || pred.IsUnsigned() && !n.IsAllOnes()
	}
	if !match.EveryInt(k, hasRoom) {
		return nil
	}
	return c.b.Binary(choose(up, ir.OpAdd, ir.OpSub), withoutHoles(k), ir.Int(k.Type(), 1))
}

// isMinMaxCondition reports whether a comparison only serves a select that is a minimum, a maximum or a magnitude.
func isMinMaxCondition(in *ir.Instr) bool {
	if !in.HasOneUse() || !in.FirstUse().User().Is(ir.OpSelect) {
		return false
	}
	sel := in.FirstUse().User()
	if _, _, _, ok := facts.MinMax(sel); ok {
		return true
	}
	_, _, ok := facts.Abs(sel)
	return ok
}

// A comparison uses what is known about the bits of its operands.
func (c *combiner) compareKnownBits(in *ir.Instr) ir.Value {
	pred, x, y := in.Predicate(), in.Operand(0), in.Operand(1)
	if !fold.ComparesAllBits(c.layout, x.Type()) {
		return nil
	}
	isInteger := x.Type().Scalar().IsInt()
	var left, right knownbits.Bits
	if width := x.Type().Bits(); isInteger {
		var changed bool
		if left, changed = c.demandOperand(in, 0, compareDemand(in, width), 0); changed {
			edit.DropPoisonPromises(in) // The sign may be among the bits that did not matter.
			return in
		}
		if right, changed = c.demandOperand(in, 1, apint.AllOnes(width), 0); changed {
			return in
		}
	} else {
		left, right = c.q.Bits(x), c.q.Bits(y)
	}
	if left.HasConflict() || right.HasConflict() {
		return nil
	}
	if result, known := left.Compare(pred, right); known {
		return ir.Bool(in.Type(), result)
	}
	if isInteger && !isMinMaxCondition(in) {
		if v := c.compareAtLimits(in, left, right); v != nil {
			return v
		}
	}
	// Between numbers of one sign both orders agree, and the unsigned one is canonical.
	sameSign := left.IsNegative() && right.IsNegative() || left.IsNonNegative() && right.IsNonNegative()
	if !pred.IsEquality() && sameSign && (pred.IsSigned() || !in.Has(ir.SameSign)) {
		in.SetPredicate(pred.Unsigned())
		in.AddFlags(ir.SameSign)
		return in
	}
	return nil
}

// compareDemand returns the bits of the left operand that a comparison with a constant depends on.
func compareDemand(in *ir.Instr, width int) apint.Int {
	n, ok := match.Int(in.Operand(1))
	if !ok {
		return apint.AllOnes(width)
	}
	if _, isSign := facts.SignTest(in.Predicate(), n); isSign {
		return apint.SignedMin(width)
	}
	// No low bits can lift a number above low bits that are all ones, or drop it below ones that are all zeros.
	switch in.Predicate() {
	case ir.IntUGT:
		return apint.HighBits(width, width-n.TrailingOnes())
	case ir.IntULT:
		return apint.HighBits(width, width-n.TrailingZeros())
	}
	return apint.AllOnes(width)
}

// x < y => x != y, or x == K, if only the ends of the operands' ranges can tell them apart
func (c *combiner) compareAtLimits(in *ir.Instr, left, right knownbits.Bits) ir.Value {
	pred, x, y := in.Predicate(), in.Operand(0), in.Operand(1)
	limits := func(b knownbits.Bits) (lo, hi apint.Int) {
		if pred.IsSigned() {
			return b.SMin(), b.SMax()
		}
		return b.UMin(), b.UMax()
	}
	xMin, xMax := limits(left)
	yMin, yMax := limits(right)
	n, isInt := match.Int(y)
	switch {
	case pred.IsEquality():
		return c.compareSingleBit(in, left, right)
	case !pred.IsStrict():
		if pred.IsLess() && xMin == yMax || pred.IsGreater() && xMax == yMin {
			return c.b.Cmp(ir.IntEQ, x, y)
		}
	case pred.IsLess() && yMin == xMax, pred.IsGreater() && yMax == xMin:
		return c.b.Cmp(ir.IntNE, x, y)
	case !isInt:
	case pred.IsLess() && n == xMin.Inc():
		return c.compareInt(ir.IntEQ, x, xMin)
	case pred.IsGreater() && n == xMax.Dec():
		return c.compareInt(ir.IntEQ, x, xMax)
	// x is a multiple of a power of two, and its first step already passes n.
	case pred == ir.IntULT && left.MinTrailingZeros() >= n.CeilLog2():
		return c.b.Cmp(ir.IntEQ, x, ir.Zero(x.Type()))
	case pred == ir.IntUGT && left.MinTrailingZeros() >= n.ActiveBits():
		return c.b.Cmp(ir.IntNE, x, ir.Zero(x.Type()))
	}
	return nil
}

// x == 2^n => x != 0, if x can be nothing else
// ((2^k << x) & 2^n) == 0 => x != n - k
func (c *combiner) compareSingleBit(in *ir.Instr, left, right knownbits.Bits) ir.Value {
	x, possible := in.Operand(0), left.Zero.Not()
	if !possible.IsPowerOf2() {
		return nil
	}
	if n, isInt := right.Constant(); isInt && n == possible {
		return c.b.Cmp(in.Predicate().Inverse(), x, ir.Zero(x.Type()))
	}
	if masked, m, ok := match.BinaryInt(x, ir.OpAnd); ok && m == possible {
		x = masked
	}
	base, amount, _ := match.Binary(x, ir.OpShl)
	if k, ok := match.Int(base); ok && right.IsZero() && k.IsPowerOf2() && k.Ule(possible) {
		return c.b.Cmp(in.Predicate().Inverse(), amount, ir.Int(x.Type(), int64(possible.Log2()-k.Log2())))
	}
	return nil
}

// x < K => x == K', if the branches that lead here leave only K' on one side
func (c *combiner) compareUnderBranches(in *ir.Instr) ir.Value {
	pred, x, n, ok := match.ICmpInt(in)
	if !ok || x.Type().IsVector() {
		return nil
	}
	region := ranges.ExactRegion(pred, n)
	_, isSignTest := facts.SignTest(pred, n)
	for use, budget := x.FirstUse(), maxUsers; use != nil && budget > 0; use, budget = use.Next(), budget-1 {
		given, ok := c.rangeFromBranch(use.User(), in)
		if !ok {
			continue
		}
		inside, outside := given.Intersect(region), given.Difference(region)
		if inside.IsEmpty() || outside.IsEmpty() {
			return ir.Bool(in.Type(), outside.IsEmpty())
		}
		// A branch on the sign needs no constant, and a minimum is worth more whole.
		if pred.IsEquality() || isSignTest && feedsBranch(in) || isMinMaxCondition(in) {
			continue
		}
		if only, ok := inside.Single(); ok {
			return c.compareInt(ir.IntEQ, x, only)
		}
		if only, ok := outside.Single(); ok {
			return c.compareInt(ir.IntNE, x, only)
		}
	}
	return nil
}

// rangeFromBranch returns the range that a dominating branch on test gives to the left operand of in.
func (c *combiner) rangeFromBranch(test, in *ir.Instr) (ranges.Range, bool) {
	pred, x, n, ok := match.ICmpInt(test)
	if !ok || test == in || x != in.Operand(0) {
		return ranges.Range{}, false
	}
	for use, budget := test.FirstUse(), maxDepth; use != nil && budget > 0; use, budget = use.Next(), budget-1 {
		br := use.User()
		if !br.IsCondBr() || br.Succ(0) == br.Succ(1) {
			continue
		}
		for i, p := range [2]ir.Predicate{pred, pred.Inverse()} {
			if c.q.Tree().EdgeDominates(br.Block(), br.Succ(i), in.Block()) {
				return ranges.ExactRegion(p, n), true
			}
		}
	}
	return ranges.Range{}, false
}

func feedsBranch(in *ir.Instr) bool {
	for user := range in.Users() {
		if user.IsCondBr() {
			return true
		}
	}
	return false
}
