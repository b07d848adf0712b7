package earlycse

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/exprkey"
)

// This file forwards stored and loaded values to loads, and removes needless stores. Two accesses are taken to have
// the same address only if they have the same pointer.

// extent is a location without its tags.
type extent struct {
	ptr  ir.Value
	size alias.Size
}

func (c *eliminator) markInvariant(loc alias.Location) {
	if key := (extent{loc.Ptr, loc.Size}); c.visible(c.invariants[key]).value == nil {
		c.invariants[key] = c.over(known{}, loc.Ptr)
	}
}

// sameMemory reports whether what later accesses is as the earlier instruction left it.
func (c *eliminator) sameMemory(earlier known, later *ir.Instr) bool {
	if earlier.when == c.now {
		return true
	}
	if alias.DependsOnThread(later) {
		return false // After a suspension, a thread-local variable is another thread's.
	}
	if later.Is(ir.OpLoad) && later.Metadata(ir.MDInvariantLoad) != nil {
		return true
	}
	if len(c.invariants) > 0 && !later.IsCall() {
		loc := alias.LocationOf(later)
		if since := c.visible(c.invariants[extent{loc.Ptr, loc.Size}]); since.value != nil &&
			since.when <= earlier.when {
			return true
		}
	}
	if !c.usesMemorySSA {
		return false
	}
	if c.memory == nil {
		c.memory = memssa.Build(c.f, alias.New(c.f))
	}
	return c.memory.UnchangedFor(match.Instr(earlier.value), later)
}

func (c *eliminator) visitAccess(in *ir.Instr) {
	switch id := in.Intrinsic(); {
	case in.Is(ir.OpLoad):
		c.visitLoad(in)
	case in.Is(ir.OpStore):
		c.visitStore(in)
	case id == intrinsic.MaskedLoad || id == intrinsic.MaskedStore:
		c.visitMasked(maskedAccessOf(in))
	default:
		c.visitOther(in)
	}
}

func (c *eliminator) visitOther(in *ir.Instr) {
	reads := in.MayReadMemory() || in.IsCall() && alias.CopiesArgs(in)
	if reads || in.MayThrow() {
		c.lastStore = nil
	}
	switch {
	case exprkey.IsRepeatable(in):
		c.reuse(in)
	case !in.MayWriteMemory():
	case in.Is(ir.OpFence) && in.Ordering() == ir.Release:
		// It keeps earlier accesses before it, but lets later ones move up.
	case in.Is(ir.OpCall) && !reads && in.Type().IsVoid() && !in.IsConvergent():
		c.visitWriter(in)
	default:
		c.advance()
		c.lastStore = nil
	}
}

// visitWriter removes a call that only writes, if it repeats the last write. It reads nothing, so it can only write
// the same again.
func (c *eliminator) visitWriter(call *ir.Instr) {
	id := c.idOf(call)
	old := c.visible(c.values[id])
	if earlier := match.Instr(old.value); earlier != nil && old.when == c.now && isSameCall(earlier, call) {
		edit.Replace(call, earlier)
		return
	}
	c.advance()
	c.values[id], c.lastStore = c.over(old, call), nil
}

func (c *eliminator) visitLoad(load *ir.Instr) {
	if !load.IsUnordered() {
		c.advance() // After it, another thread's writes may be visible.
	}
	if load.Metadata(ir.MDInvariantLoad) != nil {
		c.markInvariant(alias.LocationOf(load))
	}
	old := c.visible(*c.contentsOf(load.Pointer()))
	v := heldBy(old, load)
	if v == nil || !c.sameMemory(old, load) {
		*c.contentsOf(load.Pointer()), c.lastStore = c.over(old, load), nil
		return
	}
	if isEarlierLoad := v == old.value; isEarlierLoad {
		edit.Weaken(v, load)
	}
	load.ReplaceAndErase(v)
}

// heldBy returns the value that an earlier load or store has seen in memory, if it can stand for a later access.
func heldBy(old known, later *ir.Instr) ir.Value {
	earlier := match.Instr(old.value)
	switch {
	case earlier == nil || earlier.Erased() || earlier.IsCall():
		return nil // No load or store of this address is on record.
	case !later.IsUnordered():
		return nil // A volatile or ordered access must reach memory itself.
	case later.IsAtomic() && !earlier.IsAtomic():
		return nil // A plain access may tear, so its value cannot stand in for an atomic one.
	case earlier.AccessType() != later.AccessType():
		return nil // The value would need a conversion first.
	case earlier.Is(ir.OpLoad):
		return earlier
	case alias.DependsOnThread(earlier):
		return nil // It may have stored the address of a thread-local variable, which is no constant in a coroutine.
	}
	return earlier.Operand(0)
}

func (c *eliminator) visitStore(store *ir.Instr) {
	old := c.visible(*c.contentsOf(store.Pointer()))
	if heldBy(old, store) == store.Operand(0) && !retypes(store, old) && c.sameMemory(old, store) {
		// Memory holds that already. If an earlier store has put it there, that one now does the work of both.
		if earlier := match.Op(old.value, ir.OpStore); earlier != nil {
			edit.Weaken(earlier, store)
			edit.MergeAccessTags(earlier, store)
		}
		store.Erase()
		return
	}
	c.advance()
	if last := c.lastStore; last.Is(ir.OpStore) && overwrites(store, last) {
		last.Erase()
	}
	*c.contentsOf(store.Pointer()), c.lastStore = c.over(old, store), nil
	if store.IsUnordered() {
		c.lastStore = store
	}
}

// retypes reports whether a store of what an earlier load has read may change the type of the memory. After an earlier
// store that does not matter, since that one can take on both types.
func retypes(store *ir.Instr, old known) bool {
	earlier := match.Instr(old.value)
	return !earlier.Type().IsVoid() && alias.MayRetype(store, earlier)
}

// overwrites is false for an ordered store, which could publish the earlier one.
func overwrites(store, earlier *ir.Instr) bool {
	return store.IsUnordered() && earlier.Pointer() == store.Pointer() && earlier.AccessType() == store.AccessType()
}
