package facts

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// mayBeFreed reports whether ptr is the result of an allocator, and may have been given back by q's point. The
// dereferenceable attribute of such a call only states the size of the block, which need not stay mapped once freed.
func (q Query) mayBeFreed(ptr ir.Value) bool {
	call := match.Instr(ptr)
	if call == nil || !call.IsCall() {
		return false
	}
	allocates := call.HasAttr(ir.RetSlot, ir.AttrNoAlias) || call.HasFnAttr(ir.AttrAllocSize)
	if !allocates || q.fn.HasFnAttr(ir.AttrNoFree) && q.fn.HasFnAttr(ir.AttrNoSync) {
		return false
	}
	return q.at == nil || q.at.Block() == nil || mayFreeBetween(call, q.at)
}

// mayFreeBetween searches each path backwards from at to def, which dominates it. If the search gives up, it says yes.
func mayFreeBetween(def, at *ir.Instr) bool {
	const maxScanned = 256
	var seen []*ir.Block
	budget := maxScanned
	scan := func(b *ir.Block, last *ir.Instr) (mayFree bool) {
		for in := last; in != def; in = in.Prev() {
			if in == nil {
				for pred := range b.Preds {
					if budget--; budget < 0 {
						return true
					}
					if !slices.Contains(seen, pred) {
						seen = append(seen, pred)
					}
				}
				return false
			}
			if budget--; budget < 0 || mayLeadToFree(in) {
				return true
			}
		}
		return false
	}
	found := scan(at.Block(), at.Prev())
	for i := 0; i < len(seen) && !found; i++ {
		found = scan(seen[i], seen[i].Last())
	}
	return found
}

// mayLeadToFree reports whether in may free memory, or tell another thread that it can.
func mayLeadToFree(in *ir.Instr) bool {
	if !in.IsCall() {
		return in.Ordering() > ir.Monotonic
	}
	keepsToItself := in.HasFnAttr(ir.AttrNoSync) || in.Intrinsic() != intrinsic.None && !in.IsConvergent()
	return in.MayWriteMemory() && (!in.HasFnAttr(ir.AttrNoFree) || !keepsToItself)
}
