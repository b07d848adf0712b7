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
	if earlier.when == c.now || later.Is(ir.OpLoad) && later.Metadata(ir.MDInvariantLoad) != nil {
		return true
	}
	if len(c.invariants) > 0 && !later.IsCall() {
		loc := alias.LocationOf(later)
		if since := c.visible(c.invariants[extent{loc.Ptr, loc.Size}]); since.value != nil && since.when <= earlier.when {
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
	if in.Is(ir.OpLoad) {
		c.visitLoad(in)
		return
	}
	if in.Is(ir.OpStore) {
		c.visitStore(in)
		return
	}
	if id := in.Intrinsic(); id == intrinsic.MaskedLoad || id == intrinsic.MaskedStore {
		c.visitMasked(maskedAccessOf(in))
		return
	}
	reads := in.MayReadMemory() || in.IsCall() && alias.CopiesArgs(in)
	if reads || in.MayThrow() {
		c.lastStore = nil
	}
	switch {
	case exprkey.IsRepeatable(in):
		c.reuse(in)
	case in.Is(ir.OpFence) && in.Ordering() == ir.Release: // Later loads may move above it.
	case in.Is(ir.OpCall) && in.MayWriteMemory() && !reads && in.Type().IsVoid() && !in.IsConvergent() && in.TailKind() != ir.MustTail:
		c.visitWriter(in)
	case in.MayWriteMemory():
		c.advance()
		c.lastStore = nil
	}
}

// visitWriter removes a call that only writes, if it repeats the last write.
func (c *eliminator) visitWriter(call *ir.Instr) {
	key := c.keyOf(call)
	old := c.visible(c.values[key])
	if old.value != nil && old.when == c.now {
		call.Erase()
		return
	}
	c.advance()
	c.values[key], c.lastStore = c.over(old, call), nil
}

func (c *eliminator) visitLoad(load *ir.Instr) {
	if !load.IsUnordered() {
		c.advance()
	}
	if load.Metadata(ir.MDInvariantLoad) != nil {
		c.markInvariant(alias.LocationOf(load))
	}
	old := c.visible(c.contents[load.Pointer()])
	if v := heldBy(old, load); v != nil && c.sameMemory(old, load) {
		if v == old.value {
			edit.Weaken(v, load)
		}
		load.ReplaceAndErase(v)
		return
	}
	c.contents[load.Pointer()], c.lastStore = c.over(old, load), nil
}

// heldBy returns the value that an earlier load or store has seen in memory, if it can stand for a later access.
func heldBy(old known, later *ir.Instr) ir.Value {
	earlier := match.Instr(old.value)
	if earlier == nil || earlier.Erased() || earlier.IsCall() || !later.IsUnordered() || later.IsAtomic() && !earlier.IsAtomic() || earlier.AccessType() != later.AccessType() {
		return nil
	}
	if earlier.Is(ir.OpStore) {
		return earlier.Operand(0)
	}
	return earlier
}

func (c *eliminator) visitStore(store *ir.Instr) {
	old := c.visible(c.contents[store.Pointer()])
	if heldBy(old, store) == store.Operand(0) && c.sameMemory(old, store) {
		store.Erase()
		return
	}
	c.advance()
	if last := c.lastStore; last.Is(ir.OpStore) && store.IsUnordered() && last.Pointer() == store.Pointer() && last.AccessType() == store.AccessType() {
		last.Erase()
	}
	c.contents[store.Pointer()], c.lastStore = c.over(old, store), nil
	if store.IsUnordered() {
		c.lastStore = store
	}
}
