package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file moves lane-wise operations before the shuffles of their operands, so that shuffles meet and merge.
//
// The operation then also runs on the lanes that the shuffle drops. Poison there goes with them, but a trap does not.

func laneOperands(in *ir.Instr) []ir.Value {
	if in.Is(ir.OpCall) {
		return in.Args()
	}
	return in.OperandList()
}

// isSplat reports whether all lanes of v are the same, and none is poison alone.
func isSplat(v ir.Value) bool {
	if k, ok := v.(ir.Constant); ok {
		return ir.SplatValue(k) != nil
	}
	shuffle := match.Op(v, ir.OpShuffleVector)
	return shuffle != nil && splatLane(shuffle.Mask()) != ir.PoisonLane && !hasPoisonLane(shuffle.Mask())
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
	cancels := func(v ir.Value) bool { return match.Intrinsic(match.OneUse(v), intrinsic.VectorReverse) != nil }
	if !slices.ContainsFunc(operands, cancels) {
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
		case v.Type().IsVector() && !match.IsDefinite(v):
			return nil
		}
	}
	if !freed || !neverTraps(in) {
		return nil
	}
	for i, v := range laneOperands(in) {
		if k, ok := v.(ir.Constant); ok && v.Type().IsVector() {
			if operands[i] = unshuffled(in.Op(), k, mask, source); operands[i] == nil {
				return nil
			}
		}
	}
	t := c.ctx.VectorOf(in.Type().Elem(), source.Len(), source.IsScalable())
	return c.b.Shuffle(c.repeat(in, t, in.Flags(), operands...), nil, mask)
}

// unshuffled returns a constant with the lanes of source that the mask turns into k, an operand of op, or nil.
func unshuffled(op ir.Opcode, k ir.Constant, mask []int, source *ir.Type) ir.Value {
	t := source.WithScalar(k.Type().Elem())
	if op.IsCompare() || source.IsScalable() {
		if splat := match.Splat(k); splat != nil && splatLane(mask) != ir.PoisonLane {
			return ir.Splat(t, splat)
		}
		return nil
	}
	n := source.Len()
	if n > len(mask) {
		return nil // The operation would get longer.
	}
	elems := slices.Repeat([]ir.Constant{ir.Poison(t.Elem())}, n)
	for at, lane := range mask {
		if lane == ir.PoisonLane {
			continue
		}
		// A lane that is taken twice must meet the same constant both times.
		if at >= n || lane >= n || !ir.IsPoison(elems[lane]) && elems[lane] != ir.Element(k, at) {
			return nil
		}
		elems[lane] = ir.Element(k, at)
	}
	if op.IsIntDivRem() {
		return safeLanes(op, ir.Vector(elems...), true)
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
	mirrored := left.Operand(0) == right.Operand(1) && left.Operand(1) == right.Operand(0)
	if mirrored && in.IsCommutative() && isBlend(left) && !hasPoisonLane(mask) {
		return c.b.Binary(in.Op(), left.Operand(0), left.Operand(1), in.Flags())
	}
	concatenates := func(shuffle *ir.Instr) bool {
		takesAllInOrder := len(mask) == 2*n && staysInPlace(mask, 2*n)
		return takesAllInOrder && shuffle.HasOneUse() && !ir.IsUndefOrPoison(shuffle.Operand(1))
	}
	if !concatenates(left) || !concatenates(right) {
		return nil
	}
	half := func(i int) ir.Value { return c.b.Binary(in.Op(), left.Operand(i), right.Operand(i), in.Flags()) }
	return c.b.Shuffle(half(0), half(1), mask)
}

// A reduction does not care for the order of its lanes, and one of Booleans tests the bits of an integer.
func (c *combiner) simplifyReduction(in *ir.Instr) ir.Value {
	v := in.Arg(0)
	// The mask of a scalable vector says only "lane 0 everywhere", even if it reads like the identity of one lane.
	if x, mask, ok := unaryShuffle(v); ok && x.Type() == v.Type() && x.Type().IsFixedVector() && isPermutation(mask) {
		return c.setOperand(in, 0, x)
	}
	if reverse := match.Intrinsic(v, intrinsic.VectorReverse); reverse != nil {
		return c.setOperand(in, 0, reverse.Arg(0))
	}
	bools, signed, extended := match.Ext(v)
	if !extended {
		bools, signed = v, true
	}
	if !bools.Type().IsFixedVector() || !bools.Type().Elem().IsBool() {
		return nil
	}
	return c.reduceBools(in.Intrinsic(), c.b.BitCast(bools, c.ctx.Int(bools.Type().Len())), in.Type(), signed)
}

func isPermutation(mask []int) bool {
	return slices.Equal(slices.Sorted(slices.Values(mask)), runMask(0, len(mask)))
}

// reduceBools reduces the bits of set, each of which stands for 1 in type t, or if signed for -1.
func (c *combiner) reduceBools(id intrinsic.ID, set ir.Value, t *ir.Type, signed bool) ir.Value {
	all := func() ir.Value { return c.b.Cmp(ir.IntEQ, set, ir.AllOnes(set.Type())) }
	switch id {
	case intrinsic.VectorReduceAdd:
		sum := c.b.IntCast(c.call(intrinsic.Ctpop, set), t, false)
		if signed {
			return c.b.Neg(sum)
		}
		return sum
	case intrinsic.VectorReduceXor:
		return c.b.IntCast(c.b.Trunc(c.call(intrinsic.Ctpop, set), c.ctx.Bool()), t, signed)
	case intrinsic.VectorReduceMul: // An even number of factors -1 make 1.
		return c.b.IntCast(all(), t, signed && set.Type().Bits()%2 == 1)
	case intrinsic.VectorReduceAnd, intrinsic.VectorReduceUMin,
		choose(signed, intrinsic.VectorReduceSMax, intrinsic.VectorReduceSMin): // One zero decides these.
		return c.b.IntCast(all(), t, signed)
	}
	return c.b.IntCast(c.b.Cmp(ir.IntNE, set, ir.Zero(set.Type())), t, signed)
}
