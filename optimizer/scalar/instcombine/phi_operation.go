package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file moves an operation that each entry of a phi does to after the phi, where it is done once.

// phi(op(a, z), op(b, z)) => op(phi(a, b), z)
//
// On each path the same operation runs on the same values as before, so even a division may move.
func (c *combiner) phiOfLikeOperations(in *ir.Instr) ir.Value {
	first := match.Instr(in.Operand(0))
	if first == nil || in.NumIncoming() < 2 || !c.canFollowPhi(in, first) {
		return nil
	}
	differs := make([]bool, first.NumOperands())
	for _, v := range in.Operands {
		other := match.Instr(v)
		if other == nil || !other.SameOperation(first) || other.SoleUser() != in || !edit.CanMerge(first, other) {
			return nil
		}
		for i := range differs {
			differs[i] = differs[i] || other.Operand(i) != first.Operand(i)
		}
	}
	if !paysToMerge(in, first, differs) {
		return nil
	}
	merged := first.Clone()
	for i, needed := range differs {
		if needed {
			merged.SetOperand(i, c.phiOfOperand(in, i))
		}
	}
	c.b.Insert(merged)
	for _, v := range in.Operands {
		edit.Merge(merged, v.(*ir.Instr))
	}
	return merged
}

// phiOfOperand makes the phi of operand i of each entry of in.
func (c *combiner) phiOfOperand(in *ir.Instr, i int) *ir.Instr {
	first := in.Operand(0).(*ir.Instr)
	phi := c.newPhi(in, first.Operand(i).Type())
	if first.NumOperands() == 1 && in.Name() != "" {
		phi.SetName(in.Name() + ".in")
	} else if name := first.Operand(i).Name(); name != "" {
		phi.SetName(name + ".pn")
	}
	for pred, v := range in.Incoming {
		phi.AddIncoming(v.(*ir.Instr).Operand(i), pred)
	}
	return phi
}

// canFollowPhi reports whether an operation that feeds a phi could come after it instead.
func (c *combiner) canFollowPhi(phi, op *ir.Instr) bool {
	switch op.Op() {
	case ir.OpLoad:
		for pred, v := range phi.Incoming {
			load := match.Op(v, ir.OpLoad)
			if load == nil || load.Block() != pred || !canSinkLoad(load) || isPromotable(load.Pointer()) {
				return false
			}
		}
		return true
	case ir.OpICmp, ir.OpFCmp, ir.OpGEP, ir.OpInsertValue, ir.OpExtractValue:
		return true
	}
	if op.Op().IsCast() {
		from := op.Operand(0).Type()
		return !from.IsInt() || !phi.Type().IsInt() || c.shouldResize(phi.Type(), from)
	}
	return op.Op().IsBinary()
}

// canSinkLoad reports whether a load would give the same at the end of its block.
func canSinkLoad(load *ir.Instr) bool {
	if !load.IsSimple() || edit.IsSwiftError(load.Pointer()) {
		return false
	}
	for later, n := load.Next(), 0; later != nil; later, n = later.Next(), n+1 {
		if n == maxScan || later.MayWriteMemory() {
			return false
		}
	}
	return true
}

// isPromotable reports whether sroa is likely to remove the memory at an address, which a phi of it would prevent.
func isPromotable(address ir.Value) bool {
	ptr := match.Instr(address)
	if ptr.Is(ir.OpGEP) {
		base := match.Op(ptr.Operand(0), ir.OpAlloca)
		return base != nil && base.IsStaticAlloca() && hasConstantIndices(ptr)
	}
	if !ptr.Is(ir.OpAlloca) || !ptr.IsStaticAlloca() {
		return false
	}
	for use := range ptr.Uses() {
		if user := use.User(); !user.Is(ir.OpLoad) && (!user.Is(ir.OpStore) || use.Index() != 1) {
			return false
		}
	}
	return true
}

// paysToMerge reports whether the operands that differ can become phis, and few enough of them have to.
func paysToMerge(phi, first *ir.Instr, differs []bool) bool {
	for i, differ := range differs {
		// An operand that stays must have the same value before the edge and after it.
		if def := match.Instr(first.Operand(i)); !differ && def != nil && def.Block() == phi.Block() {
			return false
		}
	}
	if count(differs...) > 1 && !first.Is(ir.OpInsertValue) {
		return false // More values would be live across the edge.
	}
	if !first.Is(ir.OpGEP) {
		return true
	}
	// A constant index is free in an address, and the index of a field must be one.
	varying, allOfAllocas := slices.Index(differs, true), true
	for _, v := range phi.Operands {
		gep := v.(*ir.Instr)
		allOfAllocas = allOfAllocas && match.Opcode(gep.Operand(0)) == ir.OpAlloca && hasConstantIndices(gep)
		if varying > 0 && ir.IsConstant(gep.Operand(varying)) {
			return false
		}
	}
	return !allOfAllocas
}

// phi(zext(a), zext(b), K) => zext(phi(a, b, K'))
func (c *combiner) phiOfExtensions(in *ir.Instr) ir.Value {
	var narrow *ir.Type
	extensions := 0
	for _, v := range in.Operands {
		x, ok := match.Unary(v, ir.OpZExt)
		if ok && v.(*ir.Instr).SoleUser() == in && (narrow == nil || narrow == x.Type()) {
			narrow, extensions = x.Type(), extensions+1
		} else if !ir.IsConstant(v) {
			return nil
		}
	}
	// With one extension, intoPhi would undo this. With no constant, phiOfLikeOperations decides.
	if extensions < 2 || extensions == in.NumIncoming() {
		return nil
	}
	values := make([]ir.Value, in.NumIncoming())
	for i, v := range in.Operands {
		if x, ok := match.Unary(v, ir.OpZExt); ok {
			values[i] = x
		} else if values[i] = rewrite.Narrowed(c.layout, v, narrow, false); values[i] == nil {
			return nil
		}
	}
	return c.b.ZExt(c.phiLike(in, narrow, values), in.Type())
}
