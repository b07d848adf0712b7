package match

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// scalar returns the one element of a constant vector, and any other value itself.
func scalar(v ir.Value, allowPoison bool) ir.Value {
	switch c := v.(type) {
	case *ir.ConstSplat:
		return c.Elem()
	case *ir.ConstZero:
		return ir.Zero(c.Type().Scalar())
	case *ir.ConstAggregate:
		if !allowPoison || !c.Type().IsVector() {
			return nil
		}
		var only ir.Value
		for _, elem := range c.Elems() {
			if !ir.IsPoison(elem) && only != elem {
				if only != nil {
					return nil
				}
				only = elem
			}
		}
		return only
	}
	return v
}

// Splat returns the constant in every lane of a vector that is not poison, a scalar constant itself, or nil.
func Splat(v ir.Value) ir.Constant {
	if c, ok := scalar(v, true).(ir.Constant); ok && !c.Type().IsVector() {
		return c
	}
	return nil
}

func asInt(v ir.Value, allowPoison bool) (apint.Int, bool) {
	switch c := v.(type) {
	case *ir.ConstInt:
		return c.Value(), true
	case *ir.Instr:
	default:
		if c, ok := scalar(v, allowPoison).(*ir.ConstInt); ok {
			return c.Value(), true
		}
	}
	return apint.Int{}, false
}

// Int matches an integer constant, or a vector with that integer in every element.
func Int(v ir.Value) (apint.Int, bool) { return asInt(v, false) }

// IntOrPoison is [Int] for which some elements may be poison.
func IntOrPoison(v ir.Value) (apint.Int, bool) { return asInt(v, true) }

// Float matches a floating-point constant, or a vector with that number or poison in every element.
func Float(v ir.Value) (apfloat.Float, bool) {
	if c, ok := scalar(v, true).(*ir.ConstFloat); ok {
		return c.Value(), true
	}
	return apfloat.Float{}, false
}

// IsZero reports whether v is zero, +0.0 or null. Some elements of a vector may be poison.
func IsZero(v ir.Value) bool {
	switch c := v.(type) {
	case *ir.ConstInt:
		return c.Value().IsZero()
	case *ir.Instr:
		return false
	}
	return ir.IsZero(v) || ir.IsZero(scalar(v, true))
}

// IsOne reports whether v is the integer 1, or true. Some elements of a vector may be poison.
func IsOne(v ir.Value) bool { c, ok := IntOrPoison(v); return ok && c.IsOne() }

// IsAllOnes reports whether v is the integer -1, or true. Some elements of a vector may be poison.
func IsAllOnes(v ir.Value) bool { c, ok := IntOrPoison(v); return ok && c.IsAllOnes() }

// IsInt reports whether v is the integer n, read as unsigned. Some elements of a vector may be poison.
func IsInt(v ir.Value, n uint64) bool {
	c, ok := IntOrPoison(v)
	return ok && c.FitsUint64() && c.Uint64() == n
}

// EveryInt reports whether v is an integer constant, or a vector of those and poison, and each passes the test.
func EveryInt(v ir.Value, test func(apint.Int) bool) bool {
	vector, ok := v.(*ir.ConstAggregate)
	if !ok {
		c, ok := Int(v)
		return ok && test(c)
	}
	for _, elem := range vector.Elems() {
		if c, ok := elem.(*ir.ConstInt); !ir.IsPoison(elem) && (!ok || !test(c.Value())) {
			return false
		}
	}
	return vector.Type().IsVector()
}

// EveryFloat reports whether v is a floating-point constant, or a vector of those, and each number passes the test.
func EveryFloat(v ir.Value, test func(apfloat.Float) bool) bool {
	if c, ok := scalar(v, false).(*ir.ConstFloat); ok {
		return test(c.Value())
	}
	vector, ok := v.(*ir.ConstAggregate)
	return ok && !slices.ContainsFunc(vector.Elems(), func(lane ir.Constant) bool { return !EveryFloat(lane, test) })
}

// Immediate matches a constant with no expression and no address in it, on which operations always fold.
// It may have undef parts: see [IsDefinite].
func Immediate(v ir.Value) (ir.Constant, bool) {
	switch v.(type) {
	case *ir.ConstInt, *ir.ConstFloat, *ir.ConstZero, *ir.ConstUndef, *ir.ConstPoison, *ir.ConstBytes,
		*ir.ConstSplat, *ir.ConstAggregate:
		c := v.(ir.Constant)
		for _, part := range ir.Parts(c) {
			if _, ok := Immediate(part); !ok {
				return nil, false
			}
		}
		return c, true
	}
	return nil, false
}

// BinaryInt matches x op c.
func BinaryInt(v ir.Value, op ir.Opcode) (x ir.Value, c apint.Int, ok bool) {
	if x, y, ok := Binary(v, op); ok {
		c, ok = Int(y)
		return x, c, ok
	}
	return nil, c, false
}

// Shift matches x op amount, for a constant amount below the width.
func Shift(v ir.Value, op ir.Opcode) (x ir.Value, amount int, ok bool) {
	if x, c, ok := BinaryInt(v, op); ok && c.FitsUint64() && c.Uint64() < uint64(c.Width()) {
		return x, int(c.Uint64()), true
	}
	return nil, 0, false
}

// ICmpInt matches x p c.
func ICmpInt(v ir.Value) (p ir.Predicate, x ir.Value, c apint.Int, ok bool) {
	if p, x, y, ok := ICmp(v); ok {
		c, ok = Int(y)
		return p, x, c, ok
	}
	return 0, nil, c, false
}
