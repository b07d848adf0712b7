package simplify

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// ExtractValue simplifies an extractvalue.
func (s Simplifier) ExtractValue(aggregate ir.Value, path []int) ir.Value {
	const maxInserts = 256
	if c, ok := aggregate.(ir.Constant); ok {
		return fold.ExtractValue(c, path...)
	}
	insert := match.Op(aggregate, ir.OpInsertValue)
	for n := 0; insert != nil && n < maxInserts; insert, n = match.Op(insert.Operand(0), ir.OpInsertValue), n+1 {
		// The latest insertion that overlaps the member decides.
		written := insert.Indices()
		if common := min(len(path), len(written)); slices.Equal(path[:common], written[:common]) {
			return when(len(path) == len(written), insert.Operand(1))
		}
	}
	return nil
}

// insertValue simplifies an insertvalue.
func (s Simplifier) insertValue(aggregate, member ir.Value, path []int) ir.Value {
	if a, m, ok := bothConstant(aggregate, member); ok {
		return fold.InsertValue(a, m, path...)
	}
	if s.canStandFor(aggregate, member) {
		return aggregate
	}
	if extract := match.Op(member, ir.OpExtractValue); extract != nil && slices.Equal(extract.Indices(), path) {
		source := extract.Operand(0)
		hasOtherMembers := source == aggregate || s.canStandFor(source, aggregate)
		return when(source.Type() == aggregate.Type() && hasOtherMembers, source)
	}
	return nil
}

// canStandFor reports whether filler is poison, or undef that v is no worse than.
func (s Simplifier) canStandFor(v, filler ir.Value) bool {
	return ir.IsPoison(filler) || s.isUndef(filler) && s.q.NotPoison(v)
}

func (s Simplifier) isOutside(vector, index ir.Value) bool {
	c, ok := index.(ir.Constant)
	return ok && s.mayFold(c) && fold.SelectsNoLane(vector.Type(), c)
}

// extractElement simplifies an extractelement.
func (s Simplifier) extractElement(vector, index ir.Value) ir.Value {
	if v, i, ok := bothConstant(vector, index); ok {
		return fold.ExtractElement(v, i)
	}
	elem := vector.Type().Elem()
	switch {
	case ir.IsPoison(vector) || s.isOutside(vector, index):
		return ir.Poison(elem)
	case s.isUndef(vector):
		return ir.Undef(elem)
	}
	if n, ok := match.Int(index); ok {
		if splat := facts.SplatOf(vector); splat != nil && n.ShiftAmount() < vector.Type().Len() {
			return splat
		}
		return facts.ElementOf(vector, n.ShiftAmount())
	}
	if insert := match.Op(vector, ir.OpInsertElement); insert != nil && insert.Operand(2) == index {
		return insert.Operand(1)
	}
	return facts.SplatOf(vector)
}

// insertElement simplifies an insertelement.
func (s Simplifier) insertElement(vector, elem, index ir.Value) ir.Value {
	if v, e, ok := bothConstant(vector, elem); ok {
		if i, ok := index.(ir.Constant); ok {
			return fold.InsertElement(v, e, i)
		}
		if ir.SplatValue(v) == e {
			return vector
		}
	}
	if s.isOutside(vector, index) {
		return poisonLike(vector)
	}
	return when(s.canStandFor(vector, elem) || match.IsBinary(elem, ir.OpExtractElement, vector, index), vector)
}

// shuffle simplifies a shufflevector.
func (s Simplifier) shuffle(x, y ir.Value, mask []int) ir.Value {
	source := x.Type()
	n, t := source.Len(), source.Context().VectorOf(source.Elem(), len(mask), source.IsScalable())
	usesX := slices.ContainsFunc(mask, func(lane int) bool { return lane >= 0 && lane < n })
	usesY := slices.ContainsFunc(mask, func(lane int) bool { return lane >= n })
	x, y = either(usesX, x, poisonLike(x)), either(usesY, y, poisonLike(y))
	if !usesX && !usesY {
		return ir.Poison(t)
	}
	if a, b, ok := bothConstant(x, y); ok {
		return fold.Shuffle(a, b, mask)
	}
	if c := splatOfInserted(t, either(usesX, x, y), mask, choose(usesX, 0, n)); c != nil {
		return c
	}
	// Any shuffle of a splat is that splat.
	if inner := match.Op(x, ir.OpShuffleVector); inner != nil && t == source && !usesY && isUniform(inner.Mask()) {
		return x
	}
	if source.IsScalable() || slices.Contains(mask, ir.PoisonLane) {
		return nil
	}
	// Every element may be back where it was in one vector.
	var root ir.Value
	for i, lane := range mask {
		v, lane := originOf(x, y, lane)
		if lane != i || v.Type() != t || root != nil && v != root {
			return nil
		}
		root = v
	}
	return root
}

func isUniform(mask []int) bool {
	return !slices.ContainsFunc(mask, func(lane int) bool { return lane != mask[0] })
}

// splatOfInserted handles a shuffle that only repeats a constant that was inserted into v,
// whose lanes start at first.
func splatOfInserted(t *ir.Type, v ir.Value, mask []int, first int) ir.Value {
	insert := match.Op(v, ir.OpInsertElement)
	if insert == nil || t.IsScalable() {
		return nil
	}
	c, ok := insert.Operand(1).(ir.Constant)
	index, constant := match.Int(insert.Operand(2))
	if !ok || !constant || index.ShiftAmount() >= v.Type().Len() {
		return nil
	}
	elems := make([]ir.Constant, len(mask))
	for i, lane := range mask {
		if elems[i] = c; lane == ir.PoisonLane {
			elems[i] = ir.Poison(c.Type())
		} else if lane != first+index.ShiftAmount() {
			return nil
		}
	}
	return ir.Vector(elems...)
}

// originOf follows a lane of the shuffle of x and y through other shuffles.
func originOf(x, y ir.Value, lane int) (ir.Value, int) {
	for depth := 0; ; depth++ {
		n := x.Type().Len()
		v := either(lane < n, x, y)
		inner := match.Op(v, ir.OpShuffleVector)
		if lane %= n; lane < 0 || inner == nil || depth == maxNesting {
			return v, lane
		}
		if x, y, lane = inner.Operand(0), inner.Operand(1), inner.Mask()[lane]; lane == ir.PoisonLane {
			return v, lane
		}
	}
}
