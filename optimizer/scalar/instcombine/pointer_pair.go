package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// This file subtracts and compares pointers that have a base in common.

// path is the getelementptrs that lead from a base to a pointer, outermost first.
type path []ir.Operator

func (p path) flags() ir.Flags {
	flags := ir.InBounds | ir.NUSW | ir.NUW
	for _, gep := range p {
		flags &= gep.Flags()
	}
	return flags &^ ir.NUSW.If(len(p) > 1 && !flags.Has(ir.InBounds))
}

// commonBase finds the paths to two pointers from the nearest pointer that both are computed from.
func commonBase(x, y ir.Value) (toX, toY path, ok bool) {
	pathTo := func(v ir.Value) (p path) {
		for gep := match.Operator(v, ir.OpGEP); gep != nil && len(p) < maxDepth && gep.Operand(0).Type() == v.Type(); gep = match.Operator(gep.Operand(0), ir.OpGEP) {
			p = append(p, gep)
		}
		return p
	}
	after := func(v ir.Value, p path, n int) ir.Value {
		if n == 0 {
			return v
		}
		return p[n-1].Operand(0)
	}
	toX, toY = pathTo(x), pathTo(y)
	for j := 0; j <= len(toY); j++ {
		for i := 0; i <= len(toX); i++ {
			if after(x, toX, i) == after(y, toY, j) {
				return toX[:i], toY[:j], i+j > 0 && x.Type() == y.Type() && sharedWork(toX[:i])+sharedWork(toY[:j]) <= 2
			}
		}
	}
	return nil, nil, false
}

// sharedWork counts the variable offsets on a path that would have to be added up a second time.
func sharedWork(p path) (n int) {
	shared := false
	for _, gep := range p {
		in, ok := gep.(*ir.Instr)
		if shared = shared || !gep.HasOneUse(); ok && shared && !hasConstantIndices(in) {
			n++
		}
	}
	return n
}

func (c *combiner) pathOffset(p path, t *ir.Type) ir.Value {
	flags := p.flags()&ir.NUW | ir.NSW.If(p.flags().Has(ir.InBounds))
	var sum ir.Value
	for _, gep := range slices.Backward(p) {
		if offset := c.sharedOffset(gep); sum == nil {
			sum = offset
		} else {
			sum = c.b.Add(sum, offset, flags)
		}
	}
	if sum == nil {
		return ir.Zero(c.layout.IndexType(t))
	}
	return sum
}

// ptrtoint(p + x) - ptrtoint(p + y) => x - y
func (c *combiner) pointerDifference(in *ir.Instr) ir.Value {
	var pointers [2]ir.Value
	for i, v := range in.Operands {
		if wide, ok := match.Unary(v, ir.OpTrunc); ok {
			v = wide
		}
		cast := match.Operator(v, ir.OpPtrToInt)
		if cast == nil {
			return nil
		}
		pointers[i] = cast.Operand(0)
	}
	t := pointers[0].Type()
	toX, toY, ok := commonBase(pointers[0], pointers[1])
	if !ok || in.Type().Bits() > c.layout.IndexType(t).Bits() {
		return nil
	}
	both := toX.flags() & toY.flags()
	difference := c.pathOffset(toX, t)
	if len(toY) > 0 {
		exact := in.Has(ir.NUW) && difference.Type() == in.Type()
		difference = c.b.Name("gepdiff").Sub(difference, c.pathOffset(toY, t), ir.NSW.If(both.Has(ir.InBounds))|both&ir.NUW.If(exact))
	}
	return c.b.IntCast(difference, in.Type(), true)
}

// p + x pred p + y => x pred y
// p + x == null => p == null, if the getelementptr is inbounds
func (c *combiner) comparePointers(in *ir.Instr) ir.Value {
	pred, x, y := in.Predicate(), in.Operand(0), in.Operand(1)
	left, right := match.Op(x, ir.OpGEP), match.Op(y, ir.OpGEP)
	if left == nil && right == nil || pred.IsSigned() {
		return nil
	}
	if left != nil && left.Has(ir.InBounds) && pred.IsEquality() && ir.IsZero(y) && !c.fn.NullIsValid(x.Type().AddrSpace()) {
		base := left.Operand(0)
		if base.Type() != x.Type() {
			base = c.b.Splat(x.Type(), base)
		}
		return c.b.Cmp(pred, base, y)
	}
	compare := func(flags ir.Flags, a, b ir.Value) ir.Value {
		if flags.Has(ir.NUW) {
			return c.b.Cmp(pred, a, b, ir.SameSign.If(flags.Has(ir.NUSW)))
		}
		return c.b.Cmp(pred.Signed(), a, b)
	}
	if left != nil && right != nil && left.SameOperation(right) {
		flags := left.Flags() & right.Flags()
		if slices.Equal(indices(left), indices(right)) && (pred.IsEquality() || flags != 0) && left.Operand(0).Type() == x.Type() {
			return c.b.Cmp(pred, left.Operand(0), right.Operand(0))
		}
		if left.Operand(0) == right.Operand(0) && left.NumOperands() == 2 && flags != 0 && left.Operand(1).Type().WithBits(1) == in.Type() &&
			c.layout.AllocSize(left.SourceType()) > 0 && left.Operand(0).Type() == x.Type() && left.Operand(1).Type() == c.layout.IndexType(x.Type()) {
			return compare(flags, left.Operand(1), right.Operand(1))
		}
	}
	toX, toY, ok := commonBase(x, y)
	flags := toX.flags() & toY.flags()
	if !ok || flags == 0 && !pred.IsEquality() {
		return nil
	}
	return compare(flags, c.pathOffset(toX, x.Type()), c.pathOffset(toY, x.Type()))
}

// constantOffset returns the distance from one pointer to another, if it is a constant.
func (c *combiner) constantOffset(from, to ir.Value) (apint.Int, bool) {
	a, start := facts.StripOffsets(c.layout, from, 0)
	b, end := facts.StripOffsets(c.layout, to, 0)
	if a != b {
		return start, false
	}
	return end.Sub(start), true
}
