package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// This file keeps every step from exposing a poison lane that a match has passed over.
//
// Package match reads <10, poison> as a splat of 10. A step that then uses the constant, or an instruction that has
// it, is right if the old instruction was poison in that lane anyway. If a select stood in between, it was not:
//
//	x ord 0 && x une <inf, poison>    =>    x one <inf, poison>        was false for a NaN in lane 1
//
// So after each step the driver gives such a lane the value for which it was taken. Poison may be refined to anything,
// so this is right even in an instruction that has other users.

// maxExposedDepth is how deep in a result a matched constant can lie.
const maxExposedDepth = 4

// fillExposedLanes returns the result of a step on in, mended.
func (c *combiner) fillExposedLanes(in *ir.Instr, result ir.Value) ir.Value {
	if !in.Type().IsFixedVector() || !worksLaneByLane(in) {
		return result
	}
	return c.fillLanesIn(result, in, maxExposedDepth)
}

func (c *combiner) fillLanesIn(v ir.Value, old *ir.Instr, depth int) ir.Value {
	switch v := v.(type) {
	case *ir.ConstAggregate:
		for lane, elem := range v.Elems() {
			if ir.IsPoison(elem) && !givesPoisonLane(old, c.oldOperands, lane, maxOldDepth) {
				return match.Filled(v)
			}
		}
	case *ir.Instr:
		if depth == 0 || !worksLaneByLane(v) {
			break
		}
		for i, operand := range v.Operands {
			if filled := c.fillLanesIn(operand, old, depth-1); filled != operand {
				v.SetOperand(i, filled)
			}
		}
	}
	return v
}

// worksLaneByLane reports whether each lane of in depends on that lane of its operands, and on all of them. A select
// on a constant is a shuffle, whose unused lanes lanes.go makes poison on purpose.
func worksLaneByLane(in *ir.Instr) bool {
	if in.Is(ir.OpSelect) {
		return !ir.IsConstant(in.Cond())
	}
	return !in.IsPhi() && !in.Is(ir.OpFreeze) && !in.Is(ir.OpShuffleVector) && in.Type().IsFixedVector() &&
		facts.IsLanewise(in)
}

// givesPoisonLane reports whether in, with these operands, is sure to be poison in a lane because of a constant.
func givesPoisonLane(in *ir.Instr, operands []ir.Value, lane, depth int) bool {
	isPoison := func(v ir.Value) bool {
		if k, ok := v.(*ir.ConstAggregate); ok {
			return lane < len(k.Elems()) && ir.IsPoison(k.Elems()[lane])
		}
		inner := match.Instr(v)
		return inner != nil && !inner.Erased() && depth > 0 && worksLaneByLane(inner) &&
			givesPoisonLane(inner, inner.OperandList(), lane, depth-1)
	}
	if in.Is(ir.OpSelect) {
		return isPoison(operands[0]) || isPoison(operands[trueArm]) && isPoison(operands[falseArm])
	}
	return slices.ContainsFunc(operands, isPoison)
}
