package instcombine

import (
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file uses that a pointer cannot be null at some use of it.

// isNull reports whether ptr is null in an address space in which no object lies there.
func (c *combiner) isNull(ptr ir.Value) bool { return ir.IsZero(ptr) && !c.nullIsValid(ptr) }

func (c *combiner) nullIsValid(ptr ir.Value) bool {
	return c.fn.NullIsValid(ptr.Type().Scalar().AddrSpace())
}

// isNullAccess reports whether an access at ptr is undefined because ptr is based on null, and so on no object.
func (c *combiner) isNullAccess(ptr ir.Value) bool {
	if gep := match.Op(ptr, ir.OpGEP); gep != nil {
		ptr = gep.Operand(0)
	}
	return c.isNull(ptr)
}

// dropNullArm simplifies operand i of user, at which null is poison or undefined: c ? null : p => p.
func (c *combiner) dropNullArm(user *ir.Instr, i int) (changed bool) {
	const maxOffsets = 3
	for range maxOffsets + 1 {
		ptr := match.Instr(user.Operand(i))
		for _, arm := range bothArms {
			if ptr.Is(ir.OpSelect) && ir.IsZero(ptr.Operand(arm)) {
				c.setOperand(user, i, ptr.Operand(otherArm(arm)))
				c.work.add(user)
				return true
			}
		}
		// An inbounds offset from null is null or poison, but only where no object can lie there.
		if !ptr.Is(ir.OpGEP) || !ptr.Has(ir.InBounds) || !ptr.HasOneUse() || c.nullIsValid(ptr) {
			return false
		}
		user, i = ptr, 0
	}
	return false
}

// load (c ? null : p) => load p, and the same for a store
func (c *combiner) accessIsNotNull(in *ir.Instr) ir.Value {
	if !in.IsUnordered() || c.nullIsValid(in.Pointer()) {
		return nil
	}
	return changedIf(c.dropNullArm(in, choose(in.Is(ir.OpStore), 1, 0)), in)
}

// ret (c ? null : p) => ret p, if the result is nonnull
func (c *combiner) returnIsNotNull(in *ir.Instr) ir.Value {
	if in.NumOperands() == 0 || !in.Operand(0).Type().IsPtr() {
		return nil
	}
	attrs := c.fn.Attrs().Ret()
	nonNull := attrs.Has(ir.AttrNonNull) || attrs.Int(ir.AttrDereferenceable) > 0 && !c.nullIsValid(in.Operand(0))
	return changedIf(nonNull && c.dropNullArm(in, 0), in)
}

// A pointer argument that cannot be null is nonnull, and f(nonnull c ? null : p) => f(nonnull p).
func (c *combiner) annotateArguments(in *ir.Instr) ir.Value {
	// These calls mean something for null, and later steps may pass it to them.
	frees := in.Is(ir.OpCall) && libcalls.FreedPointer(in) != nil
	if frees || in.Intrinsic() == intrinsic.ObjectSize || in.IsMemIntrinsic() && in.IsVolatile() {
		return nil
	}
	old := in.Attrs()
	for i := range in.NumArgs() {
		arg, slot := in.Arg(i), ir.Slot(i)
		switch {
		case !arg.Type().IsPtr():
		case in.HasAttr(slot, ir.AttrNonNull):
			if c.dropNullArm(in, i) {
				return in
			}
		case in.HasAttr(slot, ir.AttrDereferenceable) && !c.nullIsValid(arg): // It says so already.
		case c.q.IsNonZero(arg):
			in.AddAttrs(slot, ir.AttrNonNull.Attr())
		}
	}
	return changedIf(in.Attrs() != old, in)
}
