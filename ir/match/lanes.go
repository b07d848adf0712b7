package match

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// This file keeps the poison and undef lanes of constant vectors from doing harm.
//
// No function of this package reads an undef lane as a number: each use of it may see another one.
//
// Several read a poison lane as whatever the other lanes hold, since poison may be refined to any value. The code that
// comes of such a match must then behave as if the lane did hold that value. A constant that is built from the
// returned number does. The matched constant itself, or an instruction that has it as an operand, does not:
//
//	x s> 9 ? x : <10, poison>    is not    smax(x, <10, poison>)
//
// The select shows the poison only for a small x, and the maximum always. Where a select, a phi or a freeze lies
// between a matched value and what is replaced, the value therefore goes through [Solid] before it is used again.

// solidDepth is how many levels of instructions [Solid] looks at. No pattern of a constant is nested deeper.
const solidDepth = 3

// Solid returns v without the poison lanes that a match may have passed over, or nil if there is no such value.
// A splat comes back with its lanes filled in. The result is nil for any other vector with a poison or undef lane,
// and for an instruction that is computed from one.
func Solid(v ir.Value) ir.Value {
	if filled := Filled(v); !hasHoles(filled, solidDepth) {
		return filled
	}
	return nil
}

// Filled returns the whole splat if v is one but for some poison lanes, and otherwise v.
func Filled(v ir.Value) ir.Value {
	if _, varied := v.(*ir.ConstAggregate); varied {
		if lane := Splat(v); lane != nil && !ir.IsUndef(lane) {
			return ir.Splat(v.Type(), lane)
		}
	}
	return v
}

func hasHoles(v ir.Value, depth int) bool {
	switch v := v.(type) {
	case *ir.ConstAggregate:
		return slices.ContainsFunc(v.Elems(), func(lane ir.Constant) bool { return ir.IsUndefOrPoison(lane) })
	case *ir.Instr:
		if depth == 0 || !v.Type().IsFixedVector() || v.IsPhi() {
			return false
		}
		for _, operand := range v.Operands {
			if hasHoles(operand, depth-1) {
				return true
			}
		}
	}
	return false
}

// HasUndef reports whether v is undef, or a constant with an undef part. Poison does not count.
func HasUndef(v ir.Value) bool {
	switch c := v.(type) {
	case *ir.ConstUndef:
		return true
	case *ir.ConstAggregate:
		return slices.ContainsFunc(c.Elems(), func(part ir.Constant) bool { return HasUndef(part) })
	}
	return false
}

// IsDefinite reports whether v is an [Immediate] constant with no undef part. All its uses see one value, so a rewrite
// may compute with it and use it more than once. It may have poison lanes.
func IsDefinite(v ir.Value) bool {
	switch c := v.(type) {
	case *ir.ConstInt, *ir.ConstFloat, *ir.ConstZero, *ir.ConstPoison, *ir.ConstBytes:
		return true
	case *ir.ConstSplat:
		return IsDefinite(c.Elem())
	case *ir.ConstAggregate:
		return !slices.ContainsFunc(c.Elems(), func(part ir.Constant) bool { return !IsDefinite(part) })
	}
	return false
}
