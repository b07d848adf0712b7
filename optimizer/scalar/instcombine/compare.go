package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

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

// shiftedBound returns the constant that goes with the other strictness of pred, or nil.
func (c *combiner) shiftedBound(pred ir.Predicate, k ir.Value) ir.Value {
	up := pred.IsLess() != pred.IsStrict()
	hasRoom := func(n apint.Int) bool {
		if !up {
			n = n.Not()
		}
		return pred.IsSigned() && !n.IsSignedMax() || pred.IsUnsigned() && !n.IsAllOnes()
	}
	if !match.EveryInt(k, hasRoom) {
		return nil
	}
	if lanes, varied := k.(*ir.ConstAggregate); varied {
		k = replacePoisonLanes(lanes, firstDefinedLane(lanes))
	}
	if up {
		return c.b.Add(k, ir.Int(k.Type(), 1))
	}
	return c.b.Sub(k, ir.Int(k.Type(), 1))
}

func firstDefinedLane(k *ir.ConstAggregate) ir.Constant {
	for _, lane := range k.Elems() {
		if !ir.IsUndefOrPoison(lane) {
			return lane
		}
	}
	return k.Elems()[0]
}

func replacePoisonLanes(k *ir.ConstAggregate, by ir.Constant) ir.Constant {
	lanes := make([]ir.Constant, len(k.Elems()))
	for i, lane := range k.Elems() {
		if lanes[i] = lane; ir.IsUndefOrPoison(lane) {
			lanes[i] = by
		}
	}
	return ir.Vector(lanes...)
}

// isMinMaxCondition reports whether a comparison only serves a select that is, or may become, a minimum or maximum.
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
	var left, right knownbits.Bits
	if width := x.Type().Bits(); width > 0 {
		var changed bool
		if left, changed = c.demandOperand(in, 0, compareDemand(in, width), 0); changed {
			in.SetFlags(0)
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
	if x.Type().Bits() > 0 && !isMinMaxCondition(in) {
		if v := c.compareAtLimits(in, left, right); v != nil {
			return v
		}
	}
	sameSign := left.IsNegative() && right.IsNegative() || left.IsNonNegative() && right.IsNonNegative()
	if !pred.IsEquality() && sameSign && (pred.IsSigned() || !in.Has(ir.SameSign)) {
		in.SetPredicate(pred.Unsigned())
		in.AddFlags(ir.SameSign)
		return in
	}
	return nil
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
	n, isInt := right.Constant()
	if isInt && n.IsPowerOf2() && possible == n {
		return c.b.Cmp(in.Predicate().Inverse(), x, ir.Zero(x.Type()))
	}
	if masked, m, ok := match.BinaryInt(x, ir.OpAnd); ok && m == possible {
		x = masked
	}
	base, amount, isShl := match.Binary(x, ir.OpShl)
	if !right.IsZero() || !isShl || !possible.IsPowerOf2() {
		return nil
	}
	if k, ok := match.Int(base); ok && k.IsPowerOf2() && k.Ule(possible) {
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

// rangeFromBranch returns the range that a dominating branch on cmp gives to the left operand of in.
func (c *combiner) rangeFromBranch(cmp, in *ir.Instr) (ranges.Range, bool) {
	pred, x, n, ok := match.ICmpInt(cmp)
	if !ok || cmp == in || x != in.Operand(0) {
		return ranges.Range{}, false
	}
	for use, budget := cmp.FirstUse(), maxDepth; use != nil && budget > 0; use, budget = use.Next(), budget-1 {
		for i, p := range [2]ir.Predicate{pred, pred.Inverse()} {
			if br := use.User(); br.IsCondBr() && br.Succ(0) != br.Succ(1) && c.q.Tree().EdgeDominates(br.Block(), br.Succ(i), in.Block()) {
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

// inRange makes the test whether x is in r.
func (c *combiner) inRange(x ir.Value, r ranges.Range) ir.Value {
	if r.IsFull() || r.IsEmpty() {
		return ir.Bool(x.Type().WithBits(1), r.IsFull())
	}
	pred, n, offset := r.AsCompare()
	return c.compareInt(pred, c.offset(x, offset), n)
}

// x + C1 < C2 => x < C3, where one bound will do
func (c *combiner) compareSum(in *ir.Instr) ir.Value {
	pred, sum, n, ok := match.ICmpInt(in)
	x, step, isSum := match.BinaryInt(sum, ir.OpAdd)
	if !ok || !isSum || pred.IsEquality() {
		return nil
	}
	flags := match.Flags(sum)
	signed, signedWraps := n.SSubOverflow(step)
	switch {
	case pred.IsSigned() && flags.Has(ir.NSW) && !signedWraps, pred.IsUnsigned() && flags.Has(ir.NUW) && n.Uge(step):
		return c.compareInt(pred, x, signed)
	case pred.IsUnsigned() && flags.Has(ir.NSW) && n.IsNonNegative() && signed.IsNonNegative() && !signedWraps &&
		c.q.Range(x, true).Add(ranges.Of(step)).IsAllNonNegative():
		return c.compareInt(pred.Signed(), x, signed)
	}
	r := ranges.ExactRegion(pred, n).Offset(step.Neg())
	if r.IsFull() || r.IsEmpty() {
		return nil
	}
	for _, signed := range [2]bool{pred.IsSigned(), !pred.IsSigned()} {
		least, less, greater := apint.Zero(n.Width()), ir.IntULT, ir.IntUGE
		if signed {
			least, less, greater = apint.SignedMin(n.Width()), ir.IntSLT, ir.IntSGE
		}
		if r.Lower() == least {
			return c.compareInt(less, x, r.Upper())
		}
		if r.Upper() == least {
			return c.compareInt(greater, x, r.Lower())
		}
	}
	return nil
}

// x / C1 pred C2 => x is in the range of the dividends that give such a quotient
func (c *combiner) compareQuotient(in *ir.Instr) ir.Value {
	pred, quotient, n, ok := match.ICmpInt(in)
	op := match.Opcode(quotient)
	if !ok || op != ir.OpUDiv && op != ir.OpSDiv {
		return nil
	}
	signed := op == ir.OpSDiv
	x, d, ok := match.BinaryInt(quotient, op)
	if !ok || d.IsZero() || d.IsOne() || signed && d.IsAllOnes() || !pred.IsEquality() && (pred.IsSigned() != signed || !pred.IsStrict()) {
		return nil
	}
	// The dividends of n are lo to hi, computed with room to spare.
	width := n.Width()
	wide := func(v apint.Int) apint.Int {
		if signed {
			return v.SExt(2*width + 2)
		}
		return v.ZExt(2*width + 2)
	}
	least, most := wide(apint.Zero(width)), wide(apint.AllOnes(width))
	if signed {
		least, most = wide(apint.SignedMin(width)), wide(apint.SignedMax(width))
	}
	lo := wide(n).Mul(wide(d))
	hi := lo
	if slack := wide(d).Abs().Dec(); !match.Flags(quotient).Has(ir.Exact) {
		if !lo.IsNegative() {
			hi = lo.Add(slack)
		}
		if signed && !lo.IsPositive() {
			lo = lo.Sub(slack)
		}
	}
	switch {
	case pred.IsEquality():
	case pred.IsLess() != wide(d).IsNegative():
		lo, hi = least, lo.Dec()
	default:
		lo, hi = hi.Inc(), most
	}
	r := ranges.Empty(width)
	if lo, hi = lo.SMax(least), hi.SMin(most); lo.Sle(hi) {
		r = ranges.Inclusive(lo.Trunc(width), hi.Trunc(width))
	}
	if pred == ir.IntNE {
		r = r.Inverse()
	}
	return c.inRange(x, r)
}

// uadd.sat(x, C1) pred C2 => x is in a range, and the same for usub.sat
func (c *combiner) compareSaturated(in *ir.Instr) ir.Value {
	pred, v, n, ok := match.ICmpInt(in)
	call := match.Op(match.OneUse(v), ir.OpCall)
	if !ok || call == nil || call.Intrinsic() != intrinsic.UAddSat && call.Intrinsic() != intrinsic.USubSat {
		return nil
	}
	step, ok := match.Int(call.Arg(1))
	if !ok {
		return nil
	}
	op, limit, back := ir.OpSub, apint.Zero(n.Width()), step
	if call.Intrinsic() == intrinsic.UAddSat {
		op, limit, back = ir.OpAdd, limit.Not(), step.Neg()
	}
	region, exact := ranges.ExactRegion(pred, n), ranges.NoWrapRegion(op, ranges.Of(step), ir.NUW)
	r, ok := region.Offset(back).ExactIntersect(exact)
	if region.Contains(limit) {
		r, ok = region.Offset(back).ExactUnion(exact.Inverse())
	}
	if !ok {
		return nil
	}
	return c.inRange(call.Arg(0), r)
}
