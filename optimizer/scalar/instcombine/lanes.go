package instcombine

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/target"
)

// This file simplifies the operands of a vector instruction, given which of their lanes can reach its result.
//
// A lane that is not wanted becomes poison. The walk therefore stops at a division, which would trap on it.

// lanes is a set of the lanes of a vector that has at most maxLanes.
type lanes uint64

const (
	maxLanes     = 64
	maxLaneDepth = 10
)

func hasLaneSet(t *ir.Type) bool { return t.IsFixedVector() && t.Len() <= maxLanes }
func allLanes(t *ir.Type) lanes  { return 1<<t.Len() - 1 }
func (l lanes) has(i int) bool   { return l>>i&1 != 0 }

// laneIndex returns a constant index that lies within a vector.
func laneIndex(index ir.Value, vector *ir.Type) (int, bool) {
	n, ok := index.(*ir.ConstInt)
	if !ok || n.Value().Limited(1<<32) >= uint64(vector.Len()) {
		return 0, false
	}
	return int(n.Value().Uint64()), true
}

// in => the same with simpler operands
func (c *combiner) demandedLanes(in *ir.Instr) ir.Value {
	if !hasLaneSet(in.Type()) {
		return nil
	}
	v, _ := c.demandLanes(in, allLanes(in.Type()), 0)
	return v
}

// demandOperandLanes simplifies an operand of which only some lanes matter. It returns the lanes that are poison.
func (c *combiner) demandOperandLanes(in *ir.Instr, i int, wanted lanes, depth int) (poison lanes, changed bool) {
	v := in.Operand(i)
	t, operand := v.Type(), match.Instr(v)
	var simpler ir.Value
	switch k, isConstant := v.(ir.Constant); {
	case !hasLaneSet(t):
	case ir.IsPoison(v):
		return allLanes(t), false
	case wanted == 0:
		simpler, poison = ir.Poison(t), allLanes(t)
	case isConstant:
		simpler, poison = poisonOtherLanes(k, wanted)
	case operand != nil && operand.HasOneUse() && depth < maxLaneDepth:
		simpler, poison = c.demandLanes(operand, wanted, depth+1)
	}
	if simpler != nil {
		c.setOperand(in, i, simpler)
	}
	return poison, simpler != nil
}

// poisonOtherLanes returns k with poison in the lanes that are not wanted, or nil if it has that already.
func poisonOtherLanes(k ir.Constant, wanted lanes) (simpler ir.Value, poison lanes) {
	t := k.Type()
	elems := make([]ir.Constant, t.Len())
	for i := range elems {
		if elems[i] = ir.Element(k, i); elems[i] == nil {
			return nil, 0
		}
		if !wanted.has(i) || ir.IsPoison(elems[i]) {
			elems[i], poison = ir.Poison(t.Elem()), poison|1<<i
		}
	}
	if result := ir.Vector(elems...); result != k {
		return result, poison
	}
	return nil, poison
}

// demandLanes returns a simpler value that agrees with in on the wanted lanes, in itself if it has changed, or nil.
func (c *combiner) demandLanes(in *ir.Instr, wanted lanes, depth int) (v ir.Value, poison lanes) {
	changed := false
	operand := func(i int, wanted lanes) lanes {
		poison, simpler := c.demandOperandLanes(in, i, wanted, depth)
		changed = changed || simpler
		return poison
	}
	switch op := in.Op(); {
	case op == ir.OpInsertElement:
		lane, fixed := laneIndex(in.Operand(2), in.Type())
		if !fixed {
			operand(0, wanted)
			break
		}
		if !wanted.has(lane) {
			c.work.add(in)
			return in.Operand(0), 0
		}
		if x, from, ok := extraction(in.Operand(1)); ok && wanted == 1<<lane && from == lane && x.Type() == in.Type() {
			return x, 0 // The one wanted lane is already in its place there.
		}
		poison = operand(0, wanted&^(1<<lane)) &^ (1 << lane)
	case op == ir.OpShuffleVector:
		return c.demandShuffleLanes(in, wanted, depth)
	case op == ir.OpSelect:
		operand(0, wanted)
		neverTrue, neverFalse := lanesEqualTo(in.Cond(), c.ctx.False()), lanesEqualTo(in.Cond(), c.ctx.True())
		poison = operand(trueArm, wanted&^neverTrue) & operand(falseArm, wanted&^neverFalse)
	case op == ir.OpBitCast:
		operand(0, bitcastLanes(wanted, in.Type(), in.Operand(0).Type()))
	case op == ir.OpFPTrunc, op == ir.OpFPExt, op == ir.OpFNeg:
		poison = operand(0, wanted)
	case op.IsBinary() && !op.IsIntDivRem() && !op.IsShift():
		poison = operand(0, wanted) & operand(1, wanted)
	case op == ir.OpGEP && !c.indexesStruct(in):
		for i := range in.NumOperands() {
			poison |= operand(i, wanted)
		}
	case in.Intrinsic().IsTargetSpecific() && !in.MayHaveSideEffects():
		return c.at(in, func() ir.Value { return target.Of(c.fn).NarrowIntrinsic(in, uint64(wanted), c.b) }), 0
	}
	if poison == allLanes(in.Type()) {
		return ir.Poison(in.Type()), poison
	}
	return changedIf(changed, in), poison
}

// lanesEqualTo returns the lanes in which v is a constant vector with that element.
func lanesEqualTo(v ir.Value, elem ir.Constant) (set lanes) {
	if k, ok := v.(*ir.ConstAggregate); ok {
		for i, lane := range k.Elems() {
			set |= choose[lanes](lane == elem, 1<<i, 0)
		}
	}
	return set
}

// indexesStruct reports whether a getelementptr has an index that must be the same constant in all lanes.
func (c *combiner) indexesStruct(gep *ir.Instr) bool {
	for step := range c.layout.GEPSteps(gep) {
		if step.Struct != nil {
			return true
		}
	}
	return false
}

// bitcastLanes returns the lanes of a bitcast's operand that make up the wanted ones.
func bitcastLanes(wanted lanes, to, from *ir.Type) (inner lanes) {
	if !hasLaneSet(from) {
		return 0
	}
	n, m := to.Len(), from.Len()
	if n%m != 0 && m%n != 0 {
		return allLanes(from)
	}
	for i := range max(n, m) {
		if wanted.has(i * n / max(n, m)) {
			inner |= 1 << (i * m / max(n, m))
		}
	}
	return inner
}

func (c *combiner) demandShuffleLanes(in *ir.Instr, wanted lanes, depth int) (ir.Value, lanes) {
	source := in.Operand(0).Type()
	if !hasLaneSet(source) {
		return nil, 0
	}
	n, mask := source.Len(), slices.Clone(in.Mask())
	var needed [2]lanes
	for i, lane := range mask {
		if wanted.has(i) && lane != ir.PoisonLane {
			needed[lane/n] |= 1 << (lane % n)
		}
	}
	var poisonIn [2]lanes
	changed := false
	for i := range 2 {
		var simpler bool
		poisonIn[i], simpler = c.demandOperandLanes(in, i, needed[i], depth)
		changed = changed || simpler
	}
	var poison lanes
	isIdentity := n == len(mask)
	for i, lane := range mask {
		isIdentity = isIdentity && (!wanted.has(i) || lane == i)
		if lane == ir.PoisonLane || !wanted.has(i) || poisonIn[lane/n].has(lane%n) {
			mask[i], poison = ir.PoisonLane, poison|1<<i
		}
	}
	if isIdentity {
		return in.Operand(0), 0
	}
	for side := range 2 {
		if n == len(mask) && bits.OnesCount64(uint64(needed[side])) == 1 {
			if v := c.insertConstantLane(in, mask, side, bits.TrailingZeros64(uint64(needed[side]))); v != nil {
				return v, 0
			}
		}
	}
	if !slices.Equal(mask, in.Mask()) {
		in.SetMask(mask)
		changed = true
	}
	return changedIf(changed, in), poison
}

// insertConstantLane replaces a shuffle that only puts one lane of a constant operand into the other operand.
func (c *combiner) insertConstantLane(in *ir.Instr, mask []int, side, lane int) ir.Value {
	k, isConstant := in.Operand(side).(ir.Constant)
	at := slices.Index(mask, side*len(mask)+lane)
	if !isConstant || at < 0 || !changesOnlyLane(mask, 1-side, at) || ir.Element(k, lane) == nil {
		return nil
	}
	return c.at(in, func() ir.Value {
		return c.b.InsertElement(in.Operand(1-side), ir.Element(k, lane), c.ctx.I64(int64(at)))
	})
}
