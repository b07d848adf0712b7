package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file changes the type in which a load or a store moves its bytes.

const (
	// maxUnpacked is the longest array that is loaded or stored one element at a time.
	maxUnpacked = 1024
	// maxUnpackedScalars bounds the accesses that nested aggregates come to in the end.
	maxUnpackedScalars = 4 * maxUnpacked
)

// sameBytes is what holds for another access to the same bytes, in whatever type.
const sameBytes = edit.AliasTags | edit.AccessHints | edit.ParallelAccess | edit.Extent | edit.Definedness |
	edit.Assignment

// retypedAccess makes a new access like old in all but its type.
func retypedAccess(access, old *ir.Instr) *ir.Instr {
	access.SetOrdering(old.Ordering())
	access.SetSyncScope(old.SyncScope())
	edit.Inherit(access, old, sameBytes)
	return access
}

func canRetype(access *ir.Instr, t *ir.Type) bool {
	amx := t.Context().AMX() // It moves only through intrinsics of its own.
	if !access.IsUnordered() || edit.IsSwiftError(access.Pointer()) || t == amx || access.AccessType() == amx {
		return false
	}
	return !access.IsAtomic() || t.IsInt() || t.IsPtr() || t.IsFloat()
}

// bitcast(load p) => load p
func (c *combiner) loadAsUsed(in *ir.Instr) ir.Value {
	if !in.HasOneUse() {
		return nil
	}
	cast := in.FirstUse().User()
	if !cast.Is(ir.OpBitCast) || !canRetype(in, cast.Type()) {
		return nil
	}
	load := retypedAccess(c.named(in, "").Load(cast.Type(), in.Pointer(), in.Align()), in)
	c.replace(cast, load)
	c.erase(cast)
	return c.erase(in)
}

// store bitcast(x), p => store x, p
func (c *combiner) storeAsMade(in *ir.Instr) ir.Value {
	x, ok := match.Unary(in.Operand(0), ir.OpBitCast)
	if !ok || !canRetype(in, x.Type()) {
		return nil
	}
	retypedAccess(c.b.Store(x, in.Pointer(), in.Align()), in)
	return c.erase(in)
}

// isUnpackable reports whether an aggregate is worth accessing one member at a time. Padding would be forgotten.
func (c *combiner) isUnpackable(t *ir.Type) bool {
	if !t.IsAggregate() || t.Count() > maxUnpacked || t.Len() == 0 {
		return false
	}
	if t.IsScalable() && t.Len() > 1 || scalarsIn(t) > maxUnpackedScalars {
		return false
	}
	var size int64
	for _, field := range t.Fields() {
		size += c.layout.AllocSize(field)
	}
	return t.IsArray() || t.Len() == 1 || size == c.layout.AllocSize(t)
}

// scalarsIn counts the members of t that are not unpacked further. It stops soon after maxUnpackedScalars.
func scalarsIn(t *ir.Type) (n int) {
	if !t.IsAggregate() || t.Count() > maxUnpacked {
		return 1
	}
	for i := 0; i < t.Len() && n <= maxUnpackedScalars; i++ {
		n += scalarsIn(t.At(i))
	}
	return max(n, 1)
}

// member returns the address and the alignment of member i of what access moves.
func (c *combiner) member(access *ir.Instr, i int, suffix string) (ir.Value, int64) {
	t, ptr := access.AccessType(), access.Pointer()
	offset := int64(i) * c.layout.AllocSize(t.At(i))
	if t.IsStruct() {
		offset = c.layout.FieldOffset(t, i)
	}
	if offset != 0 { // The whole was accessed, so each part is in bounds.
		ptr = c.named(ptr, suffix).PtrAdd(ptr, ir.Int(c.layout.IndexType(ptr.Type()), offset), ir.InBounds)
	}
	c.budget += budgetPerInstr // The function has grown, and not through a cycle: the type gets smaller each time.
	return ptr, ir.CommonAlign(access.Align(), offset)
}

// load {a, b} => {load a, load b}
func (c *combiner) unpackLoad(in *ir.Instr) ir.Value {
	t := in.Type()
	if !in.IsSimple() || !c.isUnpackable(t) {
		return nil
	}
	var whole ir.Value = ir.Poison(t)
	for i := range t.Len() {
		ptr, align := c.member(in, i, ".elt")
		part := c.named(in, ".unpack").Load(t.At(i), ptr, align)
		edit.Inherit(part, in, edit.AliasTags|edit.AccessHints)
		whole = c.b.InsertValue(whole, part, i)
	}
	return whole
}

// store {a, b} => store a; store b
func (c *combiner) unpackStore(in *ir.Instr) ir.Value {
	whole := in.Operand(0)
	if !in.IsSimple() || !c.isUnpackable(whole.Type()) {
		return nil
	}
	for i := range whole.Type().Len() {
		ptr, align := c.member(in, i, ".repack")
		edit.Inherit(c.b.Store(c.named(whole, ".elt").ExtractValue(whole, i), ptr, align), in, edit.AliasTags)
	}
	return c.erase(in)
}

// A masked load or store of all lanes is a plain one, and a store of none goes.
func (c *combiner) unmaskedAccess(in *ir.Instr) ir.Value {
	stores := in.Intrinsic() == intrinsic.MaskedStore
	at := choose(stores, 1, 0)
	ptr, mask, align := in.Arg(at), in.Arg(at+1), max(int64(in.Attrs().Param(at).Int(ir.AttrAlign)), 1)
	switch {
	case stores && ir.IsZero(mask):
		return c.erase(in)
	case mask != ir.AllOnes(mask.Type()):
		return nil
	case stores:
		retypedAccess(c.b.Store(in.Arg(0), ptr, align), in)
		return c.erase(in)
	}
	return retypedAccess(c.b.Load(in.Type(), ptr, align), in)
}
