package fold

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// maxRebuilt bounds the arrays that are spelled out in order to change one element.
const maxRebuilt = 1 << 16

// lanewise builds a vector of type t by applying op to each lane of the operands. Scalar operands go to every lane.
func lanewise(t *ir.Type, operands []ir.Constant, op func(lane []ir.Constant) ir.Constant) ir.Constant {
	lane := make([]ir.Constant, len(operands))
	at := func(i int) ir.Constant {
		for k, operand := range operands {
			if lane[k] = operand; operand != nil && operand.Type().IsVector() {
				if lane[k] = ir.Element(operand, i); lane[k] == nil {
					return nil
				}
			}
		}
		return op(lane)
	}
	isVaried := func(c ir.Constant) bool { _, varied := c.(*ir.ConstAggregate); return varied }
	if !slices.ContainsFunc(operands, isVaried) { // One lane then stands for all, also in a scalable vector.
		if elem := at(0); elem != nil {
			return ir.Splat(t, elem)
		}
		return nil
	}
	return build(t, at)
}

// build returns the aggregate or fixed vector whose elements come from at, unless one is nil.
func build(t *ir.Type, at func(i int) ir.Constant) ir.Constant {
	if t.IsVector() && t.IsScalable() || t.Len() > maxRebuilt {
		return nil
	}
	elems := make([]ir.Constant, t.Len())
	for i := range elems {
		if elems[i] = at(i); elems[i] == nil {
			return nil
		}
	}
	return ir.Aggregate(t, elems...)
}

// Select returns x if cond is true, and y if it is false.
func Select(cond, x, y ir.Constant) ir.Constant {
	if _, varied := cond.(*ir.ConstAggregate); varied {
		selectLane := func(l []ir.Constant) ir.Constant { return Select(l[0], l[1], l[2]) }
		if r := lanewise(x.Type(), []ir.Constant{cond, x, y}, selectLane); r != nil {
			return r
		}
	}
	switch {
	case ir.IsZero(cond):
		return y
	case cond == ir.Bool(cond.Type(), true):
		return x
	case ir.IsPoison(cond):
		return ir.Poison(x.Type())
	case ir.IsUndef(cond) && ir.IsUndefOrPoison(x), x == y, ir.IsPoison(y):
		return x
	case ir.IsUndef(cond), ir.IsPoison(x), ir.IsUndef(x) && isNeverPoison(y):
		return y
	case ir.IsUndef(y) && isNeverPoison(x):
		return x
	}
	return nil
}

func isNeverPoison(c ir.Constant) bool {
	return !ir.IsPoison(c) && !isExpr(c) && everyPart(c, isNeverPoison)
}

// laneIndex returns a constant index as an int, or -1.
func laneIndex(index ir.Constant) int {
	if n, ok := index.(*ir.ConstInt); ok {
		return n.Value().ShiftAmount()
	}
	return -1
}

// SelectsNoLane reports whether an index is poison, lies beyond a vector of type t, or is undef and can be chosen to.
func SelectsNoLane(t *ir.Type, index ir.Constant) bool {
	if !ir.IsUndef(index) {
		return ir.IsPoison(index) || t.IsFixedVector() && laneIndex(index) >= t.Len()
	}
	// Every value of a narrow index may be a lane.
	const bitsOfLongestVector = 32
	width := index.Type().Bits()
	return width >= bitsOfLongestVector || t.IsFixedVector() && uint64(1)<<width > uint64(t.Len())
}

// ExtractElement returns one lane of a vector.
func ExtractElement(vector, index ir.Constant) ir.Constant {
	t, i := vector.Type(), laneIndex(index)
	switch {
	case ir.IsPoison(vector), SelectsNoLane(t, index):
		return ir.Poison(t.Elem())
	case ir.IsUndef(vector):
		return ir.Undef(t.Elem())
	}
	if i >= t.Len() {
		return newExpr(ir.OpExtractElement, t.Elem(), vector, index)
	}
	// A lane of a vector of addresses is the getelementptr of that lane of each operand.
	e, ok := exprOf(vector, ir.OpGEP)
	if !ok || i < 0 {
		return ir.Element(vector, i)
	}
	e.Type, e.Operands = t.Elem(), slices.Clone(e.Operands)
	for k, operand := range e.Operands {
		if operand.Type().IsVector() {
			if e.Operands[k] = ExtractElement(operand, index); e.Operands[k] == nil {
				return nil
			}
		}
	}
	return plainGEP(e)
}

// InsertElement returns a vector with one lane replaced.
func InsertElement(vector, elem, index ir.Constant) ir.Constant {
	t, i := vector.Type(), laneIndex(index)
	switch {
	case SelectsNoLane(t, index):
		return ir.Poison(t)
	case ir.IsZero(vector) && ir.IsZero(elem):
		return vector
	case i < 0:
		return nil
	case t.IsScalable():
		return newExpr(ir.OpInsertElement, t, vector, elem, index)
	}
	return replaced(vector, i, elem)
}

func replaced(whole ir.Constant, at int, part ir.Constant) ir.Constant {
	return build(whole.Type(), func(i int) ir.Constant {
		if i == at {
			return part
		}
		return ir.Element(whole, i)
	})
}

// Shuffle returns the lanes of x and y that mask selects.
func Shuffle(x, y ir.Constant, mask []int) ir.Constant {
	from := x.Type()
	t := from.Context().VectorOf(from.Elem(), len(mask), from.IsScalable())
	if slices.Max(mask) == ir.PoisonLane {
		return ir.Poison(t)
	}
	if from.IsScalable() {
		first := ir.Element(x, 0)
		if e, ok := exprOf(x, ir.OpInsertElement); ok && ir.IsZero(e.Operands[2]) {
			first = e.Operands[1]
		}
		if first == nil {
			return nil
		}
		return ir.Splat(t, first)
	}
	return build(t, func(i int) ir.Constant {
		switch lane := mask[i]; {
		case lane == ir.PoisonLane:
			return ir.Poison(t.Elem())
		case lane < from.Len():
			return ir.Element(x, lane)
		default:
			return ir.Element(y, lane-from.Len())
		}
	})
}

// ExtractValue returns the member of an aggregate at a path.
func ExtractValue(aggregate ir.Constant, path ...int) ir.Constant {
	for _, i := range path {
		if aggregate = ir.Element(aggregate, i); aggregate == nil {
			return nil
		}
	}
	return aggregate
}

// InsertValue returns an aggregate with the member at a path replaced.
func InsertValue(aggregate, member ir.Constant, path ...int) ir.Constant {
	if len(path) == 0 {
		return member
	}
	inner := ir.Element(aggregate, path[0])
	if inner == nil {
		return nil
	}
	return replaced(aggregate, path[0], InsertValue(inner, member, path[1:]...))
}
