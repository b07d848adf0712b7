package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file subtracts and compares pointers that have a base in common, by doing that to their offsets.

// path is the getelementptrs that lead from a base to a pointer, outermost first.
type path []ir.Operator

func pathTo(ptr ir.Value) (p path) {
	for len(p) < maxDepth {
		gep := match.Operator(p.start(ptr), ir.OpGEP)
		if gep == nil || gep.Operand(0).Type() != ptr.Type() {
			break
		}
		p = append(p, gep)
	}
	return p
}

// start returns the pointer from which the path leads to end.
func (p path) start(end ir.Value) ir.Value {
	if len(p) == 0 {
		return end
	}
	return p[len(p)-1].Operand(0)
}

// flags returns those of one getelementptr that would take the whole path.
func (p path) flags() ir.Flags {
	flags := ir.InBounds | ir.NUSW | ir.NUW
	for _, gep := range p {
		flags &= gep.Flags()
	}
	return choose(len(p) > 1, mergedGEPFlags(flags), flags)
}

// sharedWork counts the variable offsets on a path that would have to be added up a second time.
func (p path) sharedWork() (n int) {
	shared := false
	for _, gep := range p {
		in, ok := gep.(*ir.Instr)
		if shared = shared || !gep.HasOneUse(); ok && shared && !hasConstantIndices(in) {
			n++
		}
	}
	return n
}

// commonBase finds the paths to two pointers from the nearest pointer that both are computed from.
func commonBase(x, y ir.Value) (toX, toY path, ok bool) {
	const maxSharedWork = 2
	toX, toY = pathTo(x), pathTo(y)
	for j := range len(toY) + 1 {
		for i := range len(toX) + 1 {
			if toX[:i].start(x) == toY[:j].start(y) {
				return toX[:i], toY[:j], i+j > 0 && toX[:i].sharedWork()+toY[:j].sharedWork() <= maxSharedWork
			}
		}
	}
	return nil, nil, false
}

// pathOffset builds the number of bytes that a path adds to a pointer of type t.
func (c *combiner) pathOffset(p path, t *ir.Type) ir.Value {
	var sum ir.Value = ir.Zero(c.layout.IndexType(t))
	for i, gep := range slices.Backward(p) {
		if offset := c.sharedOffset(gep); i == len(p)-1 {
			sum = offset
		} else {
			sum = c.b.Add(sum, offset, offsetFlags(p.flags()))
		}
	}
	return sum
}

// sharedOffset is gepOffset, but a getelementptr that has other users is rewritten to use the offset too.
func (c *combiner) sharedOffset(gep ir.Operator) ir.Value {
	in, ok := gep.(*ir.Instr)
	if !ok {
		return c.gepOffset(gep)
	}
	return c.at(in, func() ir.Value {
		offset := c.gepOffset(in)
		if !in.HasOneUse() && !hasConstantIndices(in) && !c.isByteGEP(in) {
			c.replace(in, c.b.PtrAdd(in.Operand(0), offset, in.Flags()))
		}
		return offset
	})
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
		return nil // Above the width of an offset, a borrow would be lost.
	}
	difference := c.pathOffset(toX, t)
	if len(toY) > 0 {
		// Two places in one object are less than half the address space apart.
		both := toX.flags() & toY.flags()
		noBorrow := both.Has(ir.NUW) && in.Has(ir.NUW) && difference.Type() == in.Type()
		flags := ir.NSW.If(both.Has(ir.InBounds)) | ir.NUW.If(noBorrow)
		subtrahend := c.pathOffset(toY, t)
		difference = c.b.Name("gepdiff").Sub(difference, subtrahend, flags)
	}
	return c.b.IntCast(difference, in.Type(), true)
}

// p + x pred p + y => x pred y
// p + x == null => p == null, if the getelementptr is inbounds
func (c *combiner) comparePointers(in *ir.Instr) ir.Value {
	pred, x, y := in.Predicate(), in.Operand(0), in.Operand(1)
	left, right := match.Op(x, ir.OpGEP), match.Op(y, ir.OpGEP)
	if left == nil && right == nil || pred.IsSigned() {
		return nil // The flags speak of addresses as unsigned.
	}
	if left != nil && left.Has(ir.InBounds) && pred.IsEquality() && c.isNull(y) {
		base := left.Operand(0)
		if base.Type() != x.Type() {
			base = c.b.Splat(x.Type(), base)
		}
		return c.b.Cmp(pred, base, y)
	}
	if left != nil && right != nil && left.SameOperation(right) && left.Operand(0).Type() == x.Type() {
		if v := c.compareLikeGEPs(pred, left, right); v != nil {
			return v
		}
	}
	toX, toY, ok := commonBase(x, y)
	flags := toX.flags() & toY.flags()
	if !ok || flags == 0 && !pred.IsEquality() {
		return nil // An order survives only if neither address wraps.
	}
	return c.compareOffsets(pred, flags, c.pathOffset(toX, x.Type()), c.pathOffset(toY, x.Type()))
}

// compareLikeGEPs compares the one operand in which two getelementptrs differ.
func (c *combiner) compareLikeGEPs(pred ir.Predicate, left, right *ir.Instr) ir.Value {
	flags := edit.CommonFlags(left, right)
	if slices.Equal(indices(left), indices(right)) && (pred.IsEquality() || flags != 0) {
		return c.b.Cmp(pred, left.Operand(0), right.Operand(0))
	}
	if left.Operand(0) != right.Operand(0) || left.NumOperands() != 2 || flags == 0 {
		return nil
	}
	// Scaling without wrapping keeps the order, if the size is positive in the width of an index.
	index, size := c.layout.IndexType(left.Type()), c.layout.AllocSize(left.SourceType())
	if isPositive := size > 0 && size>>(index.Bits()-1) == 0; isPositive && left.Operand(1).Type() == index {
		return c.compareOffsets(pred, flags, left.Operand(1), right.Operand(1))
	}
	return nil
}

// compareOffsets reads the offsets as unsigned if their getelementptrs are nuw, and otherwise as signed.
func (c *combiner) compareOffsets(pred ir.Predicate, flags ir.Flags, a, b ir.Value) ir.Value {
	if flags.Has(ir.NUW) {
		return c.b.Cmp(pred, a, b, ir.SameSign.If(flags.Has(ir.NUSW)))
	}
	return c.b.Cmp(pred.Signed(), a, b)
}

// constantOffset returns the distance from one pointer to another, if it is a constant.
func (c *combiner) constantOffset(from, to ir.Value) (apint.Int, bool) {
	a, start := facts.StripOffsets(c.layout, from, 0)
	b, end := facts.StripOffsets(c.layout, to, 0)
	if a != b || start.Width() != end.Width() {
		return start, false
	}
	return end.Sub(start), true
}
