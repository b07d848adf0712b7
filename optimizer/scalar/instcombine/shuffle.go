package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file puts shuffles into canonical form and merges them.
//
// A back end may have no good code for an arbitrary mask. So a fold makes only masks that were there already, or ones
// that every processor has: a splat, a blend, or a change of length.

// splatLane returns the one lane that a mask chooses, or ir.PoisonLane.
func splatLane(mask []int) int {
	lane := slices.Max(mask)
	if slices.ContainsFunc(mask, func(other int) bool { return other != lane && other != ir.PoisonLane }) {
		return ir.PoisonLane
	}
	return lane
}

func hasPoisonLane(mask []int) bool { return slices.Contains(mask, ir.PoisonLane) }

func maskOf(n int, lane func(i int) int) []int {
	mask := make([]int, n)
	for i := range mask {
		mask[i] = lane(i)
	}
	return mask
}

// runMask returns the mask of n lanes that takes consecutive ones.
func runMask(first, n int) []int { return maskOf(n, func(i int) int { return first + i }) }

// remapped passes each lane of a mask that is not poison through f.
func remapped(mask []int, f func(i, lane int) int) []int {
	return maskOf(len(mask), func(i int) int {
		if mask[i] == ir.PoisonLane {
			return ir.PoisonLane
		}
		return f(i, mask[i])
	})
}

// staysInPlace reports whether each lane comes from the same place in one of the operands, which have n lanes.
func staysInPlace(mask []int, n int) bool {
	for i, lane := range mask {
		if lane != ir.PoisonLane && lane%n != i {
			return false
		}
	}
	return true
}

// changesOnlyLane reports whether a shuffle that keeps the length gives one of its operands, but for lane at.
func changesOnlyLane(mask []int, operand, at int) bool {
	for i, from := range mask {
		if i != at && from != ir.PoisonLane && from != operand*len(mask)+i {
			return false
		}
	}
	return true
}

// isBlend reports whether a shuffle is a select with a constant condition.
func isBlend(in *ir.Instr) bool {
	return in.Is(ir.OpShuffleVector) && in.Type().IsFixedVector() && hasOperandOfOwnType(in) &&
		staysInPlace(in.Mask(), in.Type().Len())
}

// unaryShuffle matches a shuffle of one vector.
func unaryShuffle(v ir.Value) (x ir.Value, mask []int, ok bool) {
	if in := match.Op(v, ir.OpShuffleVector); in != nil && ir.IsPoison(in.Operand(1)) {
		return in.Operand(0), in.Mask(), true
	}
	return nil, nil, false
}

// isResize reports whether a shuffle takes the first lanes of one vector as they are.
func isResize(v ir.Value) bool {
	x, mask, ok := unaryShuffle(v)
	return ok && x.Type().IsFixedVector() && slices.Max(mask) < x.Type().Len() && staysInPlace(mask, x.Type().Len())
}

// widened makes x longer by poison lanes.
func (c *combiner) widened(x ir.Value, n int) ir.Value {
	return c.b.Shuffle(x, nil, maskOf(n, func(i int) int { return choose(i < x.Type().Len(), i, ir.PoisonLane) }))
}

// splatInto makes a vector of type t with a scalar in each lane that is not poison in the mask.
func (c *combiner) splatInto(t *ir.Type, scalar ir.Value, mask []int) ir.Value {
	first := c.b.InsertElement(ir.Poison(t), scalar, c.ctx.I64(0))
	return c.b.Shuffle(first, nil, remapped(mask, func(_, _ int) int { return 0 }))
}

// A shuffle of one vector has it first, a blend takes its first lane from its first operand, and a splat uses lane 0.
func (c *combiner) canonicalShuffle(in *ir.Instr) ir.Value {
	x, y, mask := in.Operand(0), in.Operand(1), in.Mask()
	n := x.Type().Len()
	switch {
	case !x.Type().IsFixedVector():
		return nil
	case x == y && !ir.IsPoison(x):
		return c.b.Shuffle(x, nil, remapped(mask, func(_, lane int) int { return lane % n }))
	case !ir.IsUndefOrPoison(y) && (ir.IsUndefOrPoison(x) || isBlend(in) && mask[0] >= n):
		in.SwapOperands()
		in.SetMask(remapped(mask, func(_, lane int) int { return (lane + n) % (2 * n) }))
		return in
	}
	// Every lane but the inserted one is poison, and may as well be that one.
	insert, lane, ok := insertion(match.OneUse(x))
	if ok && lane != 0 && ir.IsPoison(y) && ir.IsPoison(insert.Operand(0)) && slices.Max(mask) > 0 {
		return c.splatInto(in.Type(), insert.Operand(1), mask)
	}
	return nil
}

// shuffle(shuffle(x, y)) => shuffle(x, y), if the result is a mask that a processor can be expected to have
func (c *combiner) shuffleOfShuffle(in *ir.Instr) ir.Value {
	if !in.Type().IsFixedVector() {
		return nil
	}
	left, right := match.Op(in.Operand(0), ir.OpShuffleVector), match.Op(in.Operand(1), ir.OpShuffleVector)
	mask, n := in.Mask(), in.Operand(0).Type().Len()
	if left != nil && ir.IsPoison(in.Operand(1)) && slices.Max(mask) < n {
		merged := remapped(mask, func(_, lane int) int { return left.Mask()[lane] })
		shortens := isResize(in) && len(mask) < n && left.HasOneUse()
		isOldMask := slices.Equal(merged, left.Mask()) || slices.Equal(merged, mask)
		isFamiliar := isOldMask || splatLane(merged) != ir.PoisonLane
		if shortens || ir.IsPoison(left.Operand(1)) && isFamiliar {
			return c.b.Shuffle(left.Operand(0), left.Operand(1), merged)
		}
	}
	if isResize(left) && isResize(right) {
		if v := c.shuffleBeforeWidening(mask, left, right); v != nil {
			return v
		}
	}
	for side, inner := range [2]*ir.Instr{left, right} {
		if isBlend(in) && isBlend(inner) {
			if common := inner.OperandIndex(in.Operand(1 - side)); common >= 0 {
				return c.blendOfBlend(mask, side, inner, common)
			}
		}
	}
	return nil
}

// shuffle(widen(x), widen(y)) => shuffle(x, y), if all lengths are powers of two
func (c *combiner) shuffleBeforeWidening(mask []int, left, right *ir.Instr) ir.Value {
	x, y := left.Operand(0), right.Operand(0)
	narrow, n := x.Type().Len(), left.Type().Len()
	areRegular := isPowerOfTwo(narrow) && isPowerOfTwo(n) && isPowerOfTwo(len(mask))
	if x.Type() != y.Type() || narrow >= n || !areRegular {
		return nil
	}
	return c.b.Shuffle(x, y, remapped(mask, func(_, lane int) int {
		if choose(lane < n, left, right).Mask()[lane%n] == ir.PoisonLane {
			return ir.PoisonLane
		}
		return lane/n*narrow + lane%n
	}))
}

// blend(x, blend(x, y)) => blend(x, y). The inner one is on that side of the outer, and has x as operand common.
func (c *combiner) blendOfBlend(mask []int, side int, inner *ir.Instr, common int) ir.Value {
	n := len(mask)
	return c.b.Shuffle(inner.Operand(common), inner.Operand(1-common), remapped(mask, func(i, lane int) int {
		switch from := inner.Mask()[i]; {
		case lane/n != side:
			return i
		case from == ir.PoisonLane:
			return ir.PoisonLane
		default:
			return choose(from/n == common, i, n+i)
		}
	}))
}

// shuffle(insert(x, s, i), y) => insert(y, s, j), if it takes nothing else from the insertion; or it skips that
func (c *combiner) shuffleOfInsert(in *ir.Instr) ir.Value {
	mask := in.Mask()
	for side := range 2 {
		insert, lane, ok := insertion(in.Operand(side))
		if !ok {
			continue
		}
		n := insert.Type().Len()
		switch at := slices.Index(mask, side*n+lane); {
		case at < 0:
			return c.setOperand(in, side, insert.Operand(0))
		case n == len(mask) && changesOnlyLane(mask, 1-side, at):
			return c.b.InsertElement(in.Operand(1-side), insert.Operand(1), c.ctx.I64(int64(at)))
		}
	}
	return nil
}

// K ? x : y => blend(x, y)
func (c *combiner) selectAsBlend(in *ir.Instr) ir.Value {
	cond, ok := in.Cond().(*ir.ConstAggregate)
	if !ok {
		return nil
	}
	mask := make([]int, len(cond.Elems()))
	for i, lane := range cond.Elems() {
		if _, decided := lane.(*ir.ConstInt); !decided {
			return nil // An undef lane chooses one arm or the other, but a mask could only say poison.
		}
		mask[i] = choose(ir.IsZero(lane), len(mask)+i, i)
	}
	return c.b.Shuffle(in.Operand(trueArm), in.Operand(falseArm), mask)
}

// vector.extract and vector.insert of fixed vectors are shuffles.
func (c *combiner) subvectorAsShuffle(in *ir.Instr) ir.Value {
	x, t := in.Arg(0), in.Type()
	if !x.Type().IsFixedVector() || !t.IsFixedVector() {
		return nil
	}
	start, _ := match.Int(in.Arg(in.NumArgs() - 1))
	first := int(start.Uint64()) // The verifier has checked that the part lies within the whole.
	if in.Intrinsic() == intrinsic.VectorExtract {
		return c.b.Shuffle(x, nil, runMask(first, t.Len()))
	}
	n := in.Arg(1).Type().Len()
	return c.b.Shuffle(x, c.widened(in.Arg(1), t.Len()), maskOf(t.Len(), func(i int) int {
		return choose(i >= first && i < first+n, t.Len()+i-first, i)
	}))
}
