package instcombine

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file removes loads whose value is at hand. gvn does the same across blocks.

// maxMemoryScan is how far back a load or a store looks for another access.
const maxMemoryScan = 6

// sameAddress also knows two instructions that compute the same. If their flags differ, one is at worst poison,
// and an access through that is undefined.
func sameAddress(a, b ir.Value) bool {
	if a == b {
		return true
	}
	x, y := match.Instr(a), match.Instr(b)
	return x != nil && y != nil && (x.Op().IsCast() || x.Is(ir.OpGEP)) && x.SameComputation(y)
}

// store x, p; load p => x, and the same after a load or a memset
func (c *combiner) forwardToLoad(in *ir.Instr) ir.Value {
	if !in.IsUnordered() {
		return nil
	}
	budget := maxMemoryScan
	for earlier := in.Prev(); earlier != nil && budget > 0; earlier, budget = earlier.Prev(), budget-1 {
		v := c.valueLeftBy(earlier, in)
		if v == nil {
			continue
		}
		for between := earlier.Next(); between != in; between = between.Next() {
			if between.MayWriteMemory() && c.alias.ModRef(between, alias.LocationOf(in)).Writes() {
				return nil
			}
		}
		if v = c.reinterpreted(v, in.Type()); v != nil && earlier.Is(ir.OpLoad) {
			edit.Weaken(earlier, in)
		}
		return v
	}
	return nil
}

// valueLeftBy returns what load would give directly after another instruction, in any type, or nil.
func (c *combiner) valueLeftBy(earlier, load *ir.Instr) ir.Value {
	if load.IsAtomic() && !earlier.IsAtomic() {
		return nil // A plain access may tear, so its value cannot stand in for an atomic one.
	}
	if earlier.Intrinsic() == intrinsic.Memset {
		return c.valueSetBy(earlier, load)
	}
	if !earlier.Is(ir.OpLoad) && !earlier.Is(ir.OpStore) || !sameAddress(earlier.Pointer(), load.Pointer()) {
		return nil
	}
	t := load.Type()
	if earlier.Is(ir.OpLoad) {
		if spreadsPoison(earlier.Type(), t) {
			return nil
		}
		return earlier
	}
	v := earlier.Operand(0)
	k, isConstant := v.(ir.Constant)
	if isConstant && v.Type() != t && !t.IsScalable() && c.layout.SizeInBits(t) <= c.layout.SizeInBits(v.Type()) {
		if part := fold.LoadAt(c.layout, t, k, 0); part != nil {
			return part
		}
	}
	return v
}

// spreadsPoison reports whether reading memory in one type may make a poison byte spoil more than it does in another.
// A poison byte spoils the whole lane that it is in.
func spreadsPoison(read, wanted *ir.Type) bool {
	return wanted.IsVector() && read.Bits() > 0 && wanted.Bits()%read.Bits() != 0
}

// valueSetBy returns the bits that a load finds within what a memset has filled with a constant, or nil.
func (c *combiner) valueSetBy(memset, load *ir.Instr) ir.Value {
	const beyondAnyObject = 1 << 59
	t := load.Type()
	if t.IsScalable() || t.TotalBits() == 0 {
		return nil
	}
	fill, isFixedFill := match.Int(memset.Arg(1))
	length, isFixedLength := match.Int(memset.Arg(2))
	offset, isNear := c.constantOffset(memset.Arg(0), load.Pointer())
	if !isFixedFill || !isFixedLength || !isNear || offset.IsNegative() {
		return nil
	}
	size := c.layout.StoreSize(t)
	if offset.Limited(beyondAnyObject)+uint64(size) > length.Limited(beyondAnyObject) {
		return nil
	}
	return c.ctx.ConstInt(fill.Splat(int(size) * 8).Trunc(t.TotalBits()))
}

// reinterpreted returns v as a value of type t, if that changes no bit.
func (c *combiner) reinterpreted(v ir.Value, t *ir.Type) ir.Value {
	holdsAddress := func(integer, ptr *ir.Type) bool {
		isAddress := ptr.IsPtr() && !c.layout.IsNonIntegral(ptr)
		return isAddress && integer.IsInt() && c.layout.ScalarBits(ptr) == integer.Bits()
	}
	switch from := v.Type(); {
	case from == t:
		return v
	case holdsAddress(t, from):
		return c.b.Cast(ir.OpPtrToInt, v, t)
	case holdsAddress(from, t):
		return c.b.Cast(ir.OpIntToPtr, v, t)
	case canBitcast(from, t):
		return c.b.BitCast(v, t)
	}
	return nil
}

// load null => unreachable
func (c *combiner) loadFromNowhere(in *ir.Instr) ir.Value {
	if in.IsUnordered() && (c.isNullAccess(in.Pointer()) || ir.IsUndefOrPoison(in.Pointer())) {
		return c.markUnreachable(in)
	}
	return nil
}

// load (c ? p : q) => c ? load p : load q, if both can be read
func (c *combiner) loadOfSelect(in *ir.Instr) ir.Value {
	sel := match.Op(match.OneUse(in.Pointer()), ir.OpSelect)
	if sel == nil || !in.IsUnordered() {
		return nil
	}
	for _, arm := range bothArms {
		if !c.q.CanLoad(sel.Operand(arm), in.Type(), in.Align()) {
			return nil
		}
	}
	arm := func(i int) ir.Value {
		load := c.named(sel.Operand(i), ".val").Load(in.Type(), sel.Operand(i), in.Align())
		load.SetOrdering(in.Ordering())
		load.SetSyncScope(in.SyncScope())
		edit.Inherit(load, in, edit.Result)
		edit.DropUndefinedPromises(load) // One of the two did not run before.
		return load
	}
	return c.selectLike(sel, arm(trueArm), arm(falseArm))
}
