package instcombine

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

const (
	// maxMemoryScan is how far back a load or a store looks for another access.
	maxMemoryScan = 6
	// maxUnpacked is the longest array that is loaded or stored one element at a time.
	maxUnpacked = 1024
)

func isSwiftError(ptr ir.Value) bool {
	if arg, ok := ptr.(*ir.Arg); ok {
		return arg.Attrs().Has(ir.AttrSwiftError)
	}
	alloca := match.Op(ptr, ir.OpAlloca)
	return alloca != nil && alloca.Marked(ir.MarkSwiftError)
}

// retypedAccess makes an access like old, with the metadata that does not depend on its type.
func retypedAccess(access, old *ir.Instr) *ir.Instr {
	access.SetMark(ir.MarkVolatile, old.IsVolatile())
	access.SetOrdering(old.Ordering())
	access.SetSyncScope(old.SyncScope())
	access.CopyMetadata(old, ir.MDTBAA, ir.MDProf, ir.MDTBAAStruct, ir.MDInvariantLoad, ir.MDAliasScope, ir.MDNoAlias, ir.MDNonTemporal,
		ir.MDParallelLoopAccess, ir.MDAccessGroup, ir.MDNoUndef, ir.MDNoAliasAddrSpace, ir.MDAssignID)
	return access
}

func canRetype(access *ir.Instr, t *ir.Type) bool {
	return access.IsUnordered() && !isSwiftError(access.Pointer()) && t != t.Context().AMX() && access.AccessType() != t.Context().AMX() &&
		(!access.IsAtomic() || t.IsInt() || t.IsPtr() || t.IsFloat())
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
	if !t.IsAggregate() || t.Count() > maxUnpacked || t.Len() == 0 || t.IsScalable() && t.Len() > 1 {
		return false
	}
	var size int64
	for _, field := range t.Fields() {
		size += c.layout.AllocSize(field)
	}
	return t.IsArray() || t.Len() == 1 || size == c.layout.AllocSize(t)
}

// member returns the address and the alignment of member i of what access moves.
func (c *combiner) member(access *ir.Instr, i int, suffix string) (ir.Value, int64) {
	t, ptr := access.AccessType(), access.Pointer()
	offset := int64(i) * c.layout.AllocSize(t.At(i))
	if t.IsStruct() {
		offset = c.layout.FieldOffset(t, i)
	}
	if offset != 0 {
		ptr = c.named(ptr, suffix).PtrAdd(ptr, ir.Int(c.layout.IndexType(ptr.Type()), offset), ir.InBounds)
	}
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
		part.CopyMetadata(in, ir.MDTBAA, ir.MDAliasScope, ir.MDNoAlias, ir.MDInvariantLoad)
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
		c.b.Store(c.named(whole, ".elt").ExtractValue(whole, i), ptr, align).CopyMetadata(in, ir.MDTBAA, ir.MDAliasScope, ir.MDNoAlias)
	}
	return c.erase(in)
}

func sameAddress(a, b ir.Value) bool {
	x, y := match.Instr(a), match.Instr(b)
	return a == b || x != nil && y != nil && (x.Op().IsBinary() || x.Op().IsCast() || x.Is(ir.OpGEP)) && x.SameComputation(y)
}

// reinterpreted returns v as a value of type t, if that changes no bit.
func (c *combiner) reinterpreted(v ir.Value, t *ir.Type) ir.Value {
	from := v.Type()
	switch {
	case from == t:
		return v
	case from.IsPtr() && t.IsInt() && !c.layout.IsNonIntegral(from) && c.layout.ScalarBits(from) == t.Bits():
		return c.b.Cast(ir.OpPtrToInt, v, t)
	case from.IsInt() && t.IsPtr() && !c.layout.IsNonIntegral(t) && c.layout.ScalarBits(t) == from.Bits():
		return c.b.Cast(ir.OpIntToPtr, v, t)
	case t.TotalBits() > 0 && t.TotalBits() == from.TotalBits() && t.IsScalable() == from.IsScalable():
		return c.b.BitCast(v, t)
	}
	return nil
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
	t := load.Type()
	if earlier.Intrinsic() == intrinsic.Memset && !load.IsAtomic() && !t.IsScalable() && t.TotalBits() > 0 {
		fill, ok := match.Int(earlier.Arg(1))
		length, alsoOK := match.Int(earlier.Arg(2))
		offset, near := c.constantOffset(earlier.Arg(0), load.Pointer())
		if !ok || !alsoOK || !near || offset.Limited(1<<60)+uint64(c.layout.StoreSize(t)) > length.Limited(1<<59) {
			return nil
		}
		return c.ctx.ConstInt(fill.Splat(int(c.layout.StoreSize(t)) * 8).Trunc(t.TotalBits()))
	}
	if !earlier.Is(ir.OpLoad) && !earlier.Is(ir.OpStore) || load.IsAtomic() && !earlier.IsAtomic() || !sameAddress(earlier.Pointer(), load.Pointer()) {
		return nil
	}
	if earlier.Is(ir.OpLoad) {
		return earlier
	}
	v := earlier.Operand(0)
	if k, ok := v.(ir.Constant); ok && v.Type() != t && !t.IsScalable() && c.layout.SizeInBits(t) <= c.layout.SizeInBits(v.Type()) {
		if part := fold.LoadAt(c.layout, t, k, 0); part != nil {
			return part
		}
	}
	return v
}

// isNullAccess reports whether an access at ptr is undefined because it is at or near null.
func (c *combiner) isNullAccess(ptr ir.Value) bool {
	if gep := match.Op(ptr, ir.OpGEP); gep != nil {
		ptr = gep.Operand(0)
	}
	return c.isNull(ptr)
}

func (c *combiner) isNull(ptr ir.Value) bool {
	return ir.IsZero(ptr) && !c.fn.NullIsValid(ptr.Type().AddrSpace())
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
	if sel == nil || !in.IsUnordered() || !c.q.CanLoad(sel.Operand(1), in.Type(), in.Align()) || !c.q.CanLoad(sel.Operand(2), in.Type(), in.Align()) {
		return nil
	}
	arm := func(i int) ir.Value {
		load := c.named(sel.Operand(i), ".val").Load(in.Type(), sel.Operand(i), in.Align())
		load.SetOrdering(in.Ordering())
		load.SetSyncScope(in.SyncScope())
		load.CopyMetadata(in, ir.MDRange, ir.MDNonNull, ir.MDAlign)
		return load
	}
	return c.selectLike(sel, arm(1), arm(2))
}

// withoutNull returns a simpler pointer for a use at which null is undefined, or nil.
func (c *combiner) withoutNull(ptr ir.Value, depth int) ir.Value {
	in := match.Instr(ptr)
	if in.Is(ir.OpSelect) && ir.IsZero(in.Operand(1)) {
		return in.Operand(2)
	}
	if in.Is(ir.OpSelect) && ir.IsZero(in.Operand(2)) {
		return in.Operand(1)
	}
	if in.Is(ir.OpGEP) && in.HasOneUse() && in.Has(ir.InBounds) && depth < 3 {
		if base := c.withoutNull(in.Operand(0), depth+1); base != nil && base != in.Operand(0) {
			c.work.add(c.setOperand(in, 0, base).(*ir.Instr))
		}
	}
	return nil
}

// load (c ? null : p) => load p, and the same for a store
func (c *combiner) accessIsNotNull(in *ir.Instr) ir.Value {
	ptr := in.Pointer()
	if !in.IsUnordered() || c.fn.NullIsValid(ptr.Type().AddrSpace()) {
		return nil
	}
	if v := c.withoutNull(ptr, 0); v != nil {
		return c.setOperand(in, count(in.Is(ir.OpStore)), v)
	}
	return nil
}

func isConstantMemory(ptr ir.Value) bool {
	global, ok := facts.UnderlyingObject(ptr).(*ir.Variable)
	return ok && global.IsConstant()
}

// A store goes if nothing can read it, if it changes nothing, or if it is overwritten at once.
func (c *combiner) uselessStore(in *ir.Instr) ir.Value {
	if !in.IsUnordered() {
		return nil
	}
	v, ptr := in.Operand(0), in.Pointer()
	object := match.OneUse(ptr)
	if gep := match.Op(object, ir.OpGEP); gep != nil {
		object = match.OneUse(gep.Operand(0))
	}
	if match.Op(object, ir.OpAlloca) != nil || isConstantMemory(ptr) {
		return c.erase(in)
	}
	budget := maxMemoryScan
	for earlier := in.Prev(); earlier != nil && budget > 0; earlier, budget = earlier.Prev(), budget-1 {
		same := (earlier.Is(ir.OpStore) || earlier.Is(ir.OpLoad)) && earlier.IsUnordered() && sameAddress(earlier.Pointer(), ptr)
		if same && earlier.Is(ir.OpStore) && earlier.AccessType() == v.Type() {
			c.erase(earlier)
			return in
		}
		if same && ir.Value(earlier) == v {
			return c.erase(in)
		}
		if earlier.MayAccessMemory() || earlier.MayThrow() {
			break
		}
	}
	switch {
	case c.isNullAccess(ptr):
		if !ir.IsPoison(v) {
			return c.setOperand(in, 0, ir.Poison(v.Type()))
		}
	case ir.IsUndefOrPoison(ptr):
		edits := c.fn.Edits()
		c.clearPathTo(in)
		c.emptyFrom(in.Next())
		c.abandon(in.Block(), nil)
		return changedIf(c.fn.Edits() != edits, in)
	case ir.IsUndefOrPoison(v):
		return c.erase(in)
	}
	return nil
}

// Two stores to one address on the two ways into a block become one store of a phi in that block.
func (c *combiner) mergeStores(jump *ir.Instr) ir.Value {
	store := jump.Prev()
	if !jump.IsJump() || !store.Is(ir.OpStore) || !store.IsUnordered() {
		return nil
	}
	here, join := jump.Block(), jump.Succ(0)
	if join.HasMoreUsesThan(2) || join.NumPreds() != 2 || join == here {
		return nil
	}
	var there *ir.Block
	for pred := range join.Preds {
		if pred != here {
			there = pred
		}
	}
	other := c.storeOnOtherPath(store, there, join)
	if other == nil {
		return nil
	}
	v := store.Operand(0)
	if v != other.Operand(0) {
		phi := c.newPhi(join.First(), v.Type())
		phi.SetName("storemerge")
		phi.SetLoc(edit.MergedLoc(c.ctx, store.Loc(), other.Loc()))
		phi.AddIncoming(v, here)
		phi.AddIncoming(other.Operand(0), there)
		v = phi
	}
	merged := store.Clone()
	merged.SetOperand(0, v)
	c.b.MoveBefore(join.InsertionPoint()).Insert(merged)
	edit.Merge(merged, other)
	c.erase(store)
	c.erase(other)
	return jump
}

func (c *combiner) storeOnOtherPath(store *ir.Instr, there, join *ir.Block) *ir.Instr {
	if there == nil || there == join || !there.Terminator().Is(ir.OpBr) || c.order[there.ID()] == 0 {
		return nil
	}
	br := there.Terminator()
	matches := func(in *ir.Instr) bool {
		return in.Is(ir.OpStore) && in.Pointer() == store.Pointer() && in.SameOperation(store) && in.Align() == store.Align()
	}
	if def := match.Instr(store.Pointer()); def != nil && def.Block() == join {
		return nil
	}
	if br.IsJump() {
		if matches(br.Prev()) {
			return br.Prev()
		}
		return nil
	}
	if br.Succ(0) != store.Block() && br.Succ(1) != store.Block() {
		return nil
	}
	// In a triangle, the first store is overwritten on the way through this block, so nothing there may see it.
	observes := func(in *ir.Instr) bool { return in.MayAccessMemory() || in.MayThrow() }
	for in := store.Prev(); in != nil; in = in.Prev() {
		if observes(in) {
			return nil
		}
	}
	for in := br.Prev(); in != nil; in = in.Prev() {
		if matches(in) {
			return in
		}
		if observes(in) {
			break
		}
	}
	return nil
}

// A fence goes if its neighbour is at least as strong.
func (c *combiner) redundantFence(in *ir.Instr) ir.Value {
	for _, other := range [2]*ir.Instr{in.Next(), in.Prev()} {
		if !other.Is(ir.OpFence) || other.SyncScope() != in.SyncScope() {
			continue
		}
		stronger := other.Ordering() > in.Ordering() && other.Ordering() >= ir.AcquireRelease && (in.SyncScope() == "" || in.SyncScope() == "singlethread")
		if other.Ordering() == in.Ordering() || stronger {
			return c.erase(in)
		}
	}
	return nil
}
