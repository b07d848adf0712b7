package facts

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// maxScannedForFree bounds the instructions and edges that one search for a deallocation looks at.
const maxScannedForFree = 256

// promiseLasts reports whether the bytes that ptr's definition declares dereferenceable are still so at q's point.
//
// An attribute or metadata speaks only of its own place: the function's entry, or the call or load that gives the
// pointer (LangRef, "dereferenceable"). The object may be freed afterwards, as by "delete this", and be unmapped.
func (q Query) promiseLasts(ptr ir.Value) bool {
	switch {
	case q.staysAllocated(ptr):
		return true
	case q.at != nil && q.at.Block() != nil:
		return isLiveOnEveryPath(ptr, match.Instr(ptr), q.at)
	}
	_, isArg := ptr.(*ir.Arg)
	return isArg && freesNothing(q.fn)
}

// PromisesLiveMemory reports whether in declares an argument or its result dereferenceable. Even if it reads nothing,
// it would then be undefined after that memory has been freed.
func PromisesLiveMemory(in *ir.Instr) bool {
	if !in.IsCall() {
		return in.Metadata(ir.MDDereferenceable) != nil || in.Metadata(ir.MDDereferenceableOrNull) != nil
	}
	kinds := [...]ir.AttrKind{ir.AttrDereferenceable, ir.AttrDereferenceableOrNull, ir.AttrByRef, ir.AttrSRet}
	for slot := ir.RetSlot; slot < ir.Slot(in.NumArgs()); slot++ {
		if slices.ContainsFunc(kinds[:], func(kind ir.AttrKind) bool { return in.HasAttr(slot, kind) }) {
			return true
		}
	}
	return false
}

// staysAllocated reports whether nothing that q's function does can free the object at ptr.
func (q Query) staysAllocated(ptr ir.Value) bool {
	switch v := ptr.(type) {
	case *ir.Arg:
		// A nofree function may still free what is allocated while it runs, so this holds for its arguments alone.
		keepsCallersObjects := q.fn.HasFnAttr(ir.AttrNoFree) && q.fn.HasFnAttr(ir.AttrNoSync)
		return keepsCallersObjects || passedType(v.Attrs()) != nil
	case *ir.Instr:
		// Such as the address of a kernel's arguments.
		isFromMachine := v.Intrinsic().IsTargetSpecific() && v.NumArgs() == 0
		return isFromMachine || v.Is(ir.OpAlloca)
	}
	_, isGlobal := ptr.(ir.Global)
	return isGlobal
}

// isLiveOnEveryPath searches each path backwards from at. Before it comes to anything that may free, it must come to
// the instruction that made the promise, or to the function's entry if that is nil, or to an access that shows the
// object to be alive. If the search gives up, it says no.
func isLiveOnEveryPath(ptr ir.Value, promise, at *ir.Instr) bool {
	var seen []*ir.Block
	budget := maxScannedForFree
	scan := func(b *ir.Block, last *ir.Instr) (isLive bool) {
		for in := last; in != nil; in = in.Prev() {
			if in == promise {
				return true
			}
			if budget--; budget < 0 || mayLeadToFree(in) {
				return false
			}
			if accessesObject(in, ptr) {
				return true
			}
		}
		for pred := range b.Preds {
			if budget--; budget < 0 {
				return false
			}
			if !slices.Contains(seen, pred) {
				seen = append(seen, pred)
			}
		}
		return promise == nil || !b.IsEntry()
	}
	isLive := scan(at.Block(), at.Prev())
	for i := 0; i < len(seen) && isLive; i++ {
		isLive = scan(seen[i], seen[i].Last())
	}
	return isLive
}

// accessesObject reports whether in would be undefined if the object at ptr had been freed.
func accessesObject(in *ir.Instr, ptr ir.Value) bool {
	address := in.Pointer()
	return address != nil && UnderlyingObject(address) == ptr && accessesAt(in, address)
}

// freesNothing reports whether no instruction of f may lead to a deallocation. If f is too long, it says no.
func freesNothing(f *ir.Function) bool {
	budget := maxScannedForFree
	for in := range f.Instrs {
		if budget--; budget < 0 || mayLeadToFree(in) {
			return false
		}
	}
	return true
}

// mayLeadToFree reports whether in may free memory, or tell another thread that it can.
func mayLeadToFree(in *ir.Instr) bool {
	if !in.IsCall() {
		return in.Ordering() > ir.Monotonic
	}
	writes := in.MemoryEffects().Without(ir.ErrnoMem).Access().Writes()
	keepsToItself := in.HasFnAttr(ir.AttrNoSync) || in.Intrinsic() != intrinsic.None && !in.IsConvergent()
	return writes && (!in.HasFnAttr(ir.AttrNoFree) || !keepsToItself)
}
