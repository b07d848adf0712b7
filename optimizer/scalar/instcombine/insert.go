package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// This file orders chains of insertelement, and turns them into shuffles.

// insertion matches an insertelement into a fixed vector at a constant lane.
func insertion(v ir.Value) (in *ir.Instr, lane int, ok bool) {
	if in = match.Op(v, ir.OpInsertElement); in == nil || !in.Type().IsFixedVector() {
		return nil, 0, false
	}
	lane, ok = laneIndex(in.Operand(2), in.Type())
	return in, lane, ok
}

// extraction matches x[lane] for a fixed vector and a constant lane.
func extraction(v ir.Value) (x ir.Value, lane int, ok bool) {
	in := match.Op(v, ir.OpExtractElement)
	if in == nil || !in.Operand(0).Type().IsFixedVector() {
		return nil, 0, false
	}
	lane, ok = laneIndex(in.Operand(1), in.Operand(0).Type())
	return in.Operand(0), lane, ok
}

// endsInsertions reports whether in is the last of its chain, from which the whole chain is folded at once.
func endsInsertions(in *ir.Instr) bool {
	return in.Type().IsFixedVector() && (!in.HasOneUse() || !in.FirstUse().User().Is(ir.OpInsertElement))
}

// keptLane is a lane in the mask of a gathering that no insertion writes.
const keptLane = -2

// gathering is a chain of insertions into base, of lanes that are extracted from two vectors of one type.
type gathering struct {
	base        ir.Value
	left, right ir.Value // right is the one that the last insertion reads; left may be nil
	mask        []int
}

func gatheringOf(last *ir.Instr) gathering {
	g := gathering{base: last, mask: slices.Repeat([]int{keptLane}, last.Type().Len())}
	for insert, lane, ok := insertion(g.base); ok; insert, lane, ok = insertion(g.base) {
		x, from, ok := extraction(insert.Operand(1))
		switch {
		case !ok:
			return g
		case g.right == nil || g.right == x:
			g.right, from = x, x.Type().Len()+from
		case x.Type() == g.right.Type() && (g.left == nil || g.left == x):
			g.left = x
		default:
			return g
		}
		if g.base = insert.Operand(0); g.mask[lane] == keptLane { // The last insertion wins.
			g.mask[lane] = from
		}
	}
	return g
}

// insertions of lanes that are extracted from at most two vectors => a shuffle of those
func (c *combiner) insertionsAsShuffle(in *ir.Instr) ir.Value {
	if !endsInsertions(in) {
		return nil
	}
	g, n := gatheringOf(in), in.Type().Len()
	if g.right == nil {
		return nil
	}
	// The lanes that are kept must come from one of the two operands as well.
	kept, shift := func(int) int { return ir.PoisonLane }, 0
	switch {
	case ir.IsPoison(g.base) || !slices.Contains(g.mask, keptLane):
	case g.base == g.right:
		kept = func(i int) int { return n + i }
	case (g.left == nil || g.left == g.base) && g.base.Type() == g.right.Type():
		g.left, kept = g.base, func(i int) int { return i }
	case g.left == nil && g.right.Type().Len() < n:
		shift = n - g.right.Type().Len()
		g.left, g.right, kept = g.base, c.widened(g.right, n), func(i int) int { return i }
	default:
		return nil
	}
	if g.left == nil {
		g.left = ir.Poison(g.right.Type())
	}
	return c.b.Shuffle(g.left, g.right, maskOf(n, func(i int) int {
		return choose(g.mask[i] == keptLane, kept(i), g.mask[i]+shift)
	}))
}

// the same scalar inserted into every lane that is not poison => a splat
func (c *combiner) insertionsAsSplat(in *ir.Instr) ir.Value {
	if !endsInsertions(in) || in.Type().Len() == 1 {
		return nil
	}
	mask := slices.Repeat([]int{ir.PoisonLane}, in.Type().Len())
	first, firstLane := in, 0
	for v := ir.Value(in); match.Op(v, ir.OpInsertElement) != nil; v = first.Operand(0) {
		var ok bool
		if first, firstLane, ok = insertion(v); !ok || first.Operand(1) != in.Operand(1) {
			return nil
		}
		// Each link must go away, but for one that can be the source of the splat.
		isSource := firstLane == 0 && match.Op(first.Operand(0), ir.OpInsertElement) == nil
		if first != in && !first.HasOneUse() && !isSource {
			return nil
		}
		mask[firstLane] = 0
	}
	switch {
	case first == in, !ir.IsPoison(first.Operand(0)) && hasPoisonLane(mask):
		return nil
	case firstLane != 0:
		return c.splatInto(in.Type(), in.Operand(1), mask)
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
	x, y, mask := shuffle.Operand(0), shuffle.Operand(1), slices.Clone(shuffle.Mask())
	source, from, isLane := extraction(elem)
	switch {
	case isImmediate(elem) && isImmediate(y) && isBlend(shuffle) && shuffle.HasOneUse():
		mask[lane], y = len(mask)+lane, c.b.InsertElement(y, elem, in.Operand(2))
	case slices.Max(mask) == 0 && facts.ElementOf(x, 0) == elem:
		mask[lane] = 0
	case isLane && source == x && from == lane && isResize(shuffle):
		mask[lane] = lane
	default:
		return nil
	}
	return c.b.Shuffle(x, y, mask)
}

// isImmediate allows undef, for the folds that only move a constant.
func isImmediate(v ir.Value) bool { _, ok := match.Immediate(v); return ok }

// Constants are inserted first, two of them by one shuffle, and the others in the order of their lanes.
func (c *combiner) orderInsertions(in *ir.Instr) ir.Value {
	inner, t := match.Op(match.OneUse(in.Operand(0)), ir.OpInsertElement), in.Type()
	if inner == nil || t.Len() > maxLanes { // This is an insertion sort, and so quadratic.
		return nil
	}
	lane, fixed := laneIndex(in.Operand(2), t)
	innerLane, alsoFixed := laneIndex(inner.Operand(2), t)
	if !fixed || !alsoFixed || lane == innerLane {
		return nil
	}
	x, y := inner.Operand(1), in.Operand(1)
	switch {
	case isImmediate(x) && isImmediate(y) && t.IsFixedVector():
		both := c.b.InsertElement(c.b.InsertElement(ir.Poison(t), x, inner.Operand(2)), y, in.Operand(2))
		return c.b.Shuffle(inner.Operand(0), both, maskOf(t.Len(), func(i int) int {
			return choose(i == lane || i == innerLane, t.Len()+i, i)
		}))
	case !ir.IsConstant(x) && (ir.IsConstant(y) || innerLane > lane):
		return c.b.InsertElement(c.b.InsertElement(inner.Operand(0), y, in.Operand(2)), x, inner.Operand(2))
	}
	return nil
}
