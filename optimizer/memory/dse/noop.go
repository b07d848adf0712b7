package dse

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// changesNothing reports whether memory already holds what a write puts there.
func (e *eliminator) changesNothing(w *event) bool {
	in := w.in
	if object := match.Instr(w.object); object != nil && object.Erased() {
		*w = e.eventOf(in) // Its malloc has become a calloc.
	}
	var value ir.Value
	switch {
	case in.Is(ir.OpStore) && alias.DependsOnThread(in):
		return false // The address of a thread-local variable is no constant in a coroutine.
	case in.Is(ir.OpStore):
		value = in.Operand(0)
		if e.writesBack(in) || e.isImpliedByBranch(in) {
			return true
		}
	case in.Intrinsic() == intrinsic.Memset:
		value = in.Arg(1)
	case !in.IsMemIntrinsic():
		return false
	}
	if value != nil && e.holdsSinceAllocation(w, value) {
		return true
	}
	earlier := e.lastWriter(w)
	if earlier == nil || !e.repeats(w, earlier, value) {
		return false
	}
	// The earlier write now does the work of both.
	edit.Weaken(earlier, in)
	if in.Is(ir.OpStore) && earlier.Intrinsic() == intrinsic.Memset {
		edit.SetArg(earlier, 1, earlier.Arg(1)) // A range on the byte could make it poison, where the store's is not.
	}
	edit.MergeAccessTags(earlier, in)
	return true
}

// holdsSinceAllocation recognises a write of what fresh memory holds anyway, such as zero after calloc.
func (e *eliminator) holdsSinceAllocation(w *event, value ir.Value) bool {
	return libcalls.IsAllocation(w.object) && libcalls.InitialValue(w.object, value.Type()) == value &&
		e.graph().Unchanged(match.Instr(w.object), w.in, w.written.Untyped())
}

// repeats reports whether w, which stores a value or else copies, writes what the last write has written.
func (e *eliminator) repeats(w *event, earlier *ir.Instr, value ir.Value) bool {
	in := w.in
	if earlier.SameComputation(in) {
		if value != nil {
			return true
		}
		// A move may have changed its own source, and something else may have since.
		mayOverlap := in.Intrinsic() == intrinsic.Memmove || in.Intrinsic() == intrinsic.MemmoveElementUnorderedAtomic
		return !mayOverlap && e.graph().Unchanged(earlier, in, alias.ArgLocation(in, 1))
	}
	if earlier.Intrinsic() != intrinsic.Memset || !in.Is(ir.OpStore) || !in.IsSimple() {
		return false
	}
	distance, known := e.aa.Distance(earlier.Arg(0), in.Pointer())
	filled, isFilled := alias.ArgLocation(earlier, 0).Size.Exact()
	size, exact := w.written.Size.Exact()
	inside := known && isFilled && exact && (interval{0, filled}).contains(interval{distance, distance + size})
	return inside && facts.RepeatedByte(e.layout, value) == earlier.Arg(1)
}

// lastWriter returns the write that w follows at once, or one that may have the same effect and is the last to touch
// its location. It may return nil if no write can have that effect.
func (e *eliminator) lastWriter(w *event) *ir.Instr {
	const maxUses = 16
	// Looking further back costs, so it is done only if a memset has filled the object or an equal write exists.
	if e.filled[w.object] && w.in.Is(ir.OpStore) && ir.IsConstant(w.in.Operand(0)) {
		return e.graph().Clobber(w.in, w.written.Untyped()).Writer()
	}
	use, n := w.written.Ptr.FirstUse(), 0
	for ; use != nil && n < maxUses; use, n = use.Next(), n+1 {
		if other := use.User(); other != w.in && other.SameComputation(w.in) && e.tree.Available(other, w.in) {
			return e.graph().Clobber(w.in, w.written.Untyped()).Writer()
		}
	}
	hasNoEqual := use == nil && !ir.IsConstant(w.written.Ptr)
	mayRepeatFill := len(e.filled) > 0 && w.in.Is(ir.OpStore) && facts.RepeatedByte(e.layout, w.in.Operand(0)) != nil
	if hasNoEqual && !mayRepeatFill {
		return nil // That often saves building the graph.
	}
	return e.graph().Before(w.in).Writer()
}

// writesBack recognises a store of what was loaded from the same address, with no write in between.
func (e *eliminator) writesBack(store *ir.Instr) bool {
	load := match.Op(store.Operand(0), ir.OpLoad)
	return load != nil && load.Pointer() == store.Pointer() && !alias.MayRetype(store, load) &&
		e.graph().UnchangedFor(load, store)
}

// isImpliedByBranch recognises "if (*p == v) *p = v".
func (e *eliminator) isImpliedByBranch(store *ir.Instr) bool {
	above := e.tree.Idom(store.Block())
	if above == nil || !above.Last().IsCondBr() {
		return false
	}
	if value := store.Operand(0); value.Type().IsPtr() && !ir.IsZero(value) {
		return false // An equal pointer may have another provenance.
	}
	p, x, y, ok := match.ICmp(above.Last().Cond())
	if !ok || !p.IsEquality() || above.Succ(0) == above.Succ(1) {
		return false
	}
	whenEqual := above.Succ(0)
	if p == ir.IntNE {
		whenEqual = above.Succ(1)
	}
	for loaded, value := range match.Orders(x, y) {
		load := match.Op(loaded, ir.OpLoad)
		if load != nil && load.Pointer() == store.Pointer() && value == store.Operand(0) {
			return e.tree.EdgeDominates(above, whenEqual, store.Block()) && !alias.MayRetype(store, load) &&
				e.graph().Unchanged(load, store, alias.LocationOf(store).Untyped())
		}
	}
	return false
}

// foldIntoCalloc turns a malloc into a calloc if a memset zeroes all of it, and reports whether it did.
func (e *eliminator) foldIntoCalloc(memset *ir.Instr) bool {
	if memset.Intrinsic() != intrinsic.Memset || !ir.IsZero(memset.Arg(1)) {
		return false
	}
	malloc := match.Op(memset.Arg(0), ir.OpCall)
	if malloc == nil || libcalls.Of(malloc) != libcalls.Malloc || malloc.Arg(0) != memset.Arg(2) {
		return false
	}
	sanitizers := []ir.AttrKind{ir.AttrSanitizeMemory, ir.AttrSanitizeAddress, ir.AttrSanitizeHWAddress}
	if libcalls.OfFunction(e.f) == libcalls.Calloc || slices.ContainsFunc(sanitizers, e.f.HasFnAttr) {
		return false // calloc must not call itself, and a sanitizer wants to see the memset.
	}
	if !runsUnlessNull(memset, malloc) {
		return false // Zeroing on paths that did not would cost time.
	}
	zeroed := alias.ArgLocation(memset, 0).Untyped()
	if e.graph().MadeBy(malloc) == nil || !e.graph().Unchanged(malloc, memset, zeroed) {
		return false // The memset would wipe out what was written in between.
	}
	calloc := libcalls.Request{Func: libcalls.Calloc, Before: malloc, Replaces: malloc}.Plan()
	if calloc == nil || calloc.Signature().Result() != malloc.Type() {
		return false
	}
	size := malloc.Arg(0)
	malloc.ReplaceAndErase(calloc.Emit(ir.Before(malloc), ir.Int(size.Type(), 1), size))
	return true
}

// runsUnlessNull reports whether a memset is in its malloc's block, or directly behind a test for null.
func runsUnlessNull(memset, malloc *ir.Instr) bool {
	b := malloc.Block()
	if memset.Block() == b {
		return true
	}
	if !b.Last().IsCondBr() {
		return false
	}
	p, x, y, ok := match.ICmp(b.Last().Cond())
	return ok && p == ir.IntEQ && x == ir.Value(malloc) && ir.IsZero(y) && b.Succ(1) == memset.Block()
}
