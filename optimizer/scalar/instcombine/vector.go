package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file moves lane-wise operations before the shuffles of their operands, and turns chains of insertions into shuffles.

func isVector(in *ir.Instr) bool { return in.Type().IsVector() }
func isFabs(in *ir.Instr) bool   { return in.Intrinsic() == intrinsic.Fabs }

func laneOperands(in *ir.Instr) []ir.Value {
	if in.Is(ir.OpCall) {
		return in.Args()
	}
	return in.OperandList()
}

func isSplat(v ir.Value) bool {
	if k, ok := v.(ir.Constant); ok {
		return ir.SplatValue(k) != nil
	}
	shuffle := match.Op(v, ir.OpShuffleVector)
	return shuffle != nil && splatLane(shuffle.Mask()) >= 0 && !slices.Contains(shuffle.Mask(), ir.PoisonLane)
}

// reverse(x) op reverse(y) => reverse(x op y), where a splat is its own reverse
func (c *combiner) hoistOverReverse(in *ir.Instr) ir.Value {
	operands, freed := laneOperands(in), false
	for i, v := range operands {
		if reverse := match.Intrinsic(v, intrinsic.VectorReverse); reverse != nil {
			operands[i], freed = reverse.Arg(0), freed || reverse.SoleUser() == in
		} else if v.Type().IsVector() && !isSplat(v) {
			return nil
		}
	}
	if !freed {
		return nil
	}
	return c.call(intrinsic.VectorReverse, c.repeat(in, in.Type(), in.Flags(), operands...))
}

// reverse(reverse(x) op y) => x op reverse(y)
func (c *combiner) reverseOfOperation(in *ir.Instr) ir.Value {
	op := match.Instr(match.OneUse(in.Arg(0)))
	if op == nil || !op.Op().IsBinary() && !op.Is(ir.OpFNeg) {
		return nil
	}
	operands := op.OperandList()
	if !slices.ContainsFunc(operands, func(v ir.Value) bool { return match.Intrinsic(match.OneUse(v), intrinsic.VectorReverse) != nil }) {
		return nil
	}
	for i, v := range operands {
		if inner := match.Intrinsic(v, intrinsic.VectorReverse); inner != nil {
			operands[i] = inner.Arg(0)
		} else if !isSplat(v) {
			operands[i] = c.call(intrinsic.VectorReverse, v)
		}
	}
	return c.repeat(op, in.Type(), op.Flags(), operands...)
}

// shuffle(x, M) op shuffle(y, M) => shuffle(x op y, M), also with a constant whose lanes can be put back in order
func (c *combiner) hoistOverShuffle(in *ir.Instr) ir.Value {
	operands := laneOperands(in)
	var mask []int
	var source *ir.Type
	freed := false
	for i, v := range operands {
		x, own, ok := unaryShuffle(v)
		switch {
		case ok && (source == nil || x.Type().Len() == source.Len() && slices.Equal(own, mask)):
			operands[i], mask, source, freed = x, own, x.Type(), freed || v.(*ir.Instr).SoleUser() == in
		case v.Type().IsVector() && !rewrite.IsImmediate(v):
			return nil
		}
	}
	if !freed || in.Op().IsIntDivRem() && !facts.CanSpeculate(in) {
		return nil
	}
	for i, v := range laneOperands(in) {
		if k, ok := v.(ir.Constant); ok && v.Type().IsVector() {
			if operands[i] = c.unshuffled(in, k, mask, source, i); operands[i] == nil {
				return nil
			}
		}
	}
	t := c.ctx.VectorOf(in.Type().Elem(), source.Len(), source.IsScalable())
	return c.b.Shuffle(c.repeat(in, t, in.Flags(), operands...), nil, mask)
}

// unshuffled returns a constant that the mask turns into operand i of in, which is k, or nil.
func (c *combiner) unshuffled(in *ir.Instr, k ir.Constant, mask []int, source *ir.Type, i int) ir.Value {
	t := source.WithScalar(k.Type().Elem())
	if lanes, ok := k.(*ir.ConstAggregate); ok && in.Op().IsCompare() {
		k = replacePoisonLanes(lanes, firstDefinedLane(lanes))
	}
	if splat := ir.SplatValue(k); in.Op().IsCompare() || source.IsScalable() {
		if splat == nil || splatLane(mask) < 0 {
			return nil
		}
		return ir.Splat(t, splat)
	}
	if source.Len() > len(mask) {
		return nil
	}
	elems := slices.Repeat([]ir.Constant{ir.Poison(t.Elem())}, source.Len())
	for at, lane := range mask {
		if lane == ir.PoisonLane {
			continue
		}
		if at >= source.Len() || lane >= source.Len() || !ir.IsPoison(elems[lane]) && elems[lane] != ir.Element(k, at) {
			return nil
		}
		elems[lane] = ir.Element(k, at)
	}
	if in.Op().IsIntDivRem() {
		return safeLanes(in.Op(), ir.Vector(elems...), i == 1)
	}
	return ir.Vector(elems...)
}

// concat(a, b) op concat(x, y) => concat(a op x, b op y)
// blend(x, y) op blend(y, x) => x op y, if op is commutative
func (c *combiner) binaryOfTwoShuffles(in *ir.Instr) ir.Value {
	left, right := match.Op(in.Operand(0), ir.OpShuffleVector), match.Op(in.Operand(1), ir.OpShuffleVector)
	if left == nil || right == nil || !left.SameOperation(right) || !in.Type().IsFixedVector() {
		return nil
	}
	mask, n := left.Mask(), left.Operand(0).Type().Len()
	if in.IsCommutative() && isBlend(left) && !slices.Contains(mask, ir.PoisonLane) && left.Operand(0) == right.Operand(1) && left.Operand(1) == right.Operand(0) {
		return c.b.Binary(in.Op(), left.Operand(0), left.Operand(1), in.Flags())
	}
	if len(mask) != 2*n || !staysInPlace(mask, 2*n) || !left.HasOneUse() || !right.HasOneUse() || ir.IsUndefOrPoison(left.Operand(1)) ||
		ir.IsUndefOrPoison(right.Operand(1)) {
		return nil
	}
	half := func(i int) ir.Value { return c.b.Binary(in.Op(), left.Operand(i), right.Operand(i), in.Flags()) }
	return c.b.Shuffle(half(0), half(1), mask)
}

// insertion is a lane of a vector that is set by an insertelement with a constant index.
func insertion(v ir.Value) (in *ir.Instr, lane int, ok bool) {
	if in = match.Op(v, ir.OpInsertElement); in == nil || !in.Type().IsFixedVector() {
		return nil, 0, false
	}
	lane, ok = laneIndex(in.Operand(2), in.Type())
	return in, lane, ok
}

// extraction matches x[lane] for a constant lane.
func extraction(v ir.Value) (x ir.Value, lane int, ok bool) {
	in := match.Op(v, ir.OpExtractElement)
	if in == nil || !in.Operand(0).Type().IsFixedVector() {
		return nil, 0, false
	}
	lane, ok = laneIndex(in.Operand(1), in.Operand(0).Type())
	return in.Operand(0), lane, ok
}

func endsInsertions(in *ir.Instr) bool {
	return !in.HasOneUse() || !in.FirstUse().User().Is(ir.OpInsertElement)
}

// insertions of lanes that are extracted from at most two vectors => a shuffle of those
func (c *combiner) insertionsAsShuffle(in *ir.Instr) ir.Value {
	if !in.Type().IsFixedVector() || !endsInsertions(in) {
		return nil
	}
	const unset = -2
	n := in.Type().Len()
	mask := slices.Repeat([]int{unset}, n)
	var sources [2]ir.Value // the first is the one that is not met first
	var base ir.Value = in
	for insert, lane, ok := insertion(base); ok; insert, lane, ok = insertion(base) {
		x, from, ok := extraction(insert.Operand(1))
		if !ok || sources[1] != nil && x.Type() != sources[1].Type() {
			break
		}
		side := count(sources[1] == nil || sources[1] == x)
		if sources[side] != nil && sources[side] != x {
			break
		}
		if sources[side], base = x, insert.Operand(0); mask[lane] == unset {
			mask[lane] = side*x.Type().Len() + from
		}
	}
	rest := func(int) int { return ir.PoisonLane }
	switch {
	case sources[1] == nil:
		return nil
	case ir.IsPoison(base) || !slices.Contains(mask, unset):
	case base == sources[1]:
		rest = func(i int) int { return n + i }
	case (sources[0] == nil || sources[0] == base) && base.Type() == sources[1].Type():
		sources[0], rest = base, func(i int) int { return i }
	case sources[0] == nil && sources[1].Type().Len() < n:
		narrow := sources[1].Type().Len()
		wide := c.b.Shuffle(sources[1], nil, maskOf(n, func(i int) int { return (i+1)*count(i < narrow) - 1 }))
		return c.b.Shuffle(base, wide, maskOf(n, func(i int) int { return max(mask[i]-narrow+n, 0)*count(mask[i] != unset) + i*count(mask[i] == unset) }))
	default:
		return nil
	}
	if sources[0] == nil {
		sources[0] = ir.Poison(sources[1].Type())
	}
	for i := range mask {
		if mask[i] == unset {
			mask[i] = rest(i)
		}
	}
	return c.b.Shuffle(sources[0], sources[1], mask)
}

// the same scalar inserted into every lane that is not poison => a splat
func (c *combiner) insertionsAsSplat(in *ir.Instr) ir.Value {
	if !in.Type().IsFixedVector() || !endsInsertions(in) || in.Type().Len() == 1 {
		return nil
	}
	mask := slices.Repeat([]int{ir.PoisonLane}, in.Type().Len())
	first, firstLane := in, 0
	for v := ir.Value(in); match.Op(v, ir.OpInsertElement) != nil; v = first.Operand(0) {
		var ok bool
		if first, firstLane, ok = insertion(v); !ok || first.Operand(1) != in.Operand(1) ||
			first != in && !first.HasOneUse() && (firstLane != 0 || match.Op(first.Operand(0), ir.OpInsertElement) != nil) {
			return nil
		}
		mask[firstLane] = 0
	}
	if first == in || !ir.IsPoison(first.Operand(0)) && slices.Contains(mask, ir.PoisonLane) {
		return nil
	}
	if firstLane != 0 {
		return c.b.Shuffle(c.b.InsertElement(ir.Poison(in.Type()), in.Operand(1), c.ctx.I64(0)), nil, mask)
	}
	return c.b.Shuffle(first, nil, mask)
}

// An insertion joins the shuffle under it if it puts in a constant, the splatted scalar, or a lane that was left out.
func (c *combiner) insertIntoShuffle(in *ir.Instr) ir.Value {
	_, lane, ok := insertion(in)
	shuffle, elem := match.Op(in.Operand(0), ir.OpShuffleVector), in.Operand(1)
	if !ok || shuffle == nil {
		return nil
	}
	x, mask := shuffle.Operand(0), slices.Clone(shuffle.Mask())
	source, from, isLane := extraction(elem)
	switch others, isConstant := shuffle.Operand(1).(ir.Constant); {
	case isConstant && rewrite.IsImmediate(elem) && rewrite.IsImmediate(others) && isBlend(shuffle) && shuffle.HasOneUse():
		mask[lane] = len(mask) + lane
		return c.b.Shuffle(x, c.b.InsertElement(others, elem, in.Operand(2)), mask)
	case slices.Max(mask) == 0 && facts.ElementOf(x, 0) == elem:
		mask[lane] = 0
	case isLane && source == x && from == lane && isResize(shuffle):
		mask[lane] = lane
	default:
		return nil
	}
	return c.b.Shuffle(x, shuffle.Operand(1), mask)
}

// Constants are inserted first, two of them by one shuffle, and the others in the order of their lanes.
func (c *combiner) orderInsertions(in *ir.Instr) ir.Value {
	inner := match.Op(match.OneUse(in.Operand(0)), ir.OpInsertElement)
	if inner == nil {
		return nil
	}
	lane, fixed := laneIndex(in.Operand(2), in.Type())
	innerLane, alsoFixed := laneIndex(inner.Operand(2), in.Type())
	if !fixed || !alsoFixed || lane == innerLane {
		return nil
	}
	x, y := inner.Operand(1), in.Operand(1)
	switch {
	case rewrite.IsImmediate(x) && rewrite.IsImmediate(y) && in.Type().IsFixedVector():
		n := in.Type().Len()
		both := c.b.InsertElement(c.b.InsertElement(ir.Poison(in.Type()), x, inner.Operand(2)), y, in.Operand(2))
		return c.b.Shuffle(inner.Operand(0), both, maskOf(n, func(i int) int { return i + n*count(i == lane || i == innerLane) }))
	case !ir.IsConstant(x) && (ir.IsConstant(y) || innerLane > lane):
		return c.b.InsertElement(c.b.InsertElement(inner.Operand(0), y, in.Operand(2)), x, inner.Operand(2))
	}
	return nil
}
