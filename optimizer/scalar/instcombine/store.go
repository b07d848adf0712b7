package instcombine

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file removes stores and fences that have no effect, and merges stores. dse does the same across blocks.

func isConstantMemory(ptr ir.Value) bool {
	global, ok := facts.UnderlyingObject(ptr).(*ir.Variable)
	return ok && global.IsConstant()
}

// isOnlyAccess reports whether ptr leads, by no other use, into an alloca.
func isOnlyAccess(ptr ir.Value) bool {
	for match.Op(match.OneUse(ptr), ir.OpGEP) != nil {
		ptr = ptr.(*ir.Instr).Operand(0)
	}
	return match.Op(match.OneUse(ptr), ir.OpAlloca) != nil
}

// mayObserveMemory reports whether in, or a handler that it throws to, can see that a store has not yet happened.
func mayObserveMemory(in *ir.Instr) bool { return in.MayAccessMemory() || in.MayThrow() }

// A store goes if nothing can read it, if it changes nothing, or if it is overwritten at once.
func (c *combiner) uselessStore(in *ir.Instr) ir.Value {
	if !in.IsUnordered() {
		return nil
	}
	v, ptr := in.Operand(0), in.Pointer()
	if isOnlyAccess(ptr) || isConstantMemory(ptr) { // A store to constant memory is undefined.
		return c.erase(in)
	}
	if result := c.repeatedStore(in); result != nil {
		return result
	}
	switch {
	case c.isNullAccess(ptr): // It stays, as a sign for simplifycfg that the path is not taken.
		if !ir.IsPoison(v) {
			return c.setOperand(in, 0, ir.Poison(v.Type()))
		}
	case ir.IsUndefOrPoison(ptr): // This is how markUnreachable says it.
		edits := c.fn.Edits()
		c.clearPathTo(in)
		c.emptyFrom(in.Next())
		c.abandon(in.Block(), nil)
		return changedIf(c.fn.Edits() != edits, in)
	case ir.IsPoison(v):
		// Whatever is there refines poison. That is not so for undef: the memory may hold poison now.
		return c.erase(in)
	}
	return nil
}

// store x, p; store y, p => store y, p
// store (load p), p => nothing
func (c *combiner) repeatedStore(in *ir.Instr) ir.Value {
	budget := maxMemoryScan
	for earlier := in.Prev(); earlier != nil && budget > 0; earlier, budget = earlier.Prev(), budget-1 {
		isAccess := earlier.Is(ir.OpStore) || earlier.Is(ir.OpLoad)
		same := isAccess && earlier.IsUnordered() && sameAddress(earlier.Pointer(), in.Pointer())
		switch {
		case same && earlier.Is(ir.OpStore) && earlier.AccessType() == in.AccessType():
			c.erase(earlier)
			return in
		case same && ir.Value(earlier) == in.Operand(0) && !alias.MayRetype(in, earlier):
			return c.erase(in)
		case mayObserveMemory(earlier):
			return nil
		}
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
	if other == nil || !edit.CanMerge(store, other) {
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

// storeOnOtherPath returns the store in there, the other predecessor of join, that can be merged with store.
func (c *combiner) storeOnOtherPath(store *ir.Instr, there, join *ir.Block) *ir.Instr {
	if there == nil || there == join || !there.Terminator().Is(ir.OpBr) || !c.isReachable(there) {
		return nil
	}
	if def := match.Instr(store.Pointer()); def != nil && def.Block() == join {
		return nil // After the edge it would be the address of the next round.
	}
	matches := func(in *ir.Instr) bool {
		samePlace := in.Is(ir.OpStore) && in.Pointer() == store.Pointer()
		return samePlace && in.SameOperation(store) && in.Align() == store.Align()
	}
	br := there.Terminator()
	if br.IsJump() { // a diamond
		return choose(matches(br.Prev()), br.Prev(), nil)
	}
	if br.Succ(0) != store.Block() && br.Succ(1) != store.Block() {
		return nil
	}
	// In a triangle, the first store must be overwritten on the way through this block, and nothing there may see it.
	if def := match.Instr(store.Pointer()); def != nil && def.Block() == store.Block() {
		return nil // The first store wrote to the address of the round before.
	}
	for in := store.Prev(); in != nil; in = in.Prev() {
		if mayObserveMemory(in) {
			return nil
		}
	}
	for in := br.Prev(); in != nil; in = in.Prev() {
		if matches(in) {
			return in
		}
		if mayObserveMemory(in) {
			break
		}
	}
	return nil
}

// A fence goes if its neighbour is at least as strong.
func (c *combiner) redundantFence(in *ir.Instr) ir.Value {
	// What an ordering means in a scope of the target's own is the target's affair.
	isKnownScope := in.SyncScope() == "" || in.SyncScope() == "singlethread"
	for _, other := range [2]*ir.Instr{in.Next(), in.Prev()} {
		if !other.Is(ir.OpFence) || other.SyncScope() != in.SyncScope() {
			continue
		}
		// Acquire and release do not include each other.
		stronger := isKnownScope && other.Ordering() > in.Ordering() && other.Ordering() >= ir.AcquireRelease
		if other.Ordering() == in.Ordering() || stronger {
			edit.Weaken(other, in) // !mmra may limit the one that stays to less than the other covered.
			return c.erase(in)
		}
	}
	return nil
}
