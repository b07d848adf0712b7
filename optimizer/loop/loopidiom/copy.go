package loopidiom

import (
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// asSource returns the stream that a store or a memcpy takes its bytes from.
func (r *recognizer) asSource(write *ir.Instr) (stream, bool) {
	if !write.Is(ir.OpStore) {
		return r.asArgument(write, 1)
	}
	if load, ok := write.Operand(0).(*ir.Instr); ok && load.Is(ir.OpLoad) && r.loop.Contains(load.Block()) {
		return r.asAccess(load)
	}
	return stream{}, false
}

// replaceCopy replaces a write that copies one stream to another, if nothing else in the loop touches the target or
// writes the source.
func (r *recognizer) replaceCopy(write *ir.Instr) {
	target, _ := r.asWrite(write)
	source, ok := r.asSource(write)
	if !ok || !r.Step(source.address).Same(r.Step(target.address)) {
		return
	}
	to, length := r.extent(target)
	from, _ := r.extent(source)
	if to == nil || from == nil {
		return
	}
	defer r.expander.Abandon()
	read := source.instrs[0] // The load, or write itself if that is a memcpy. Whether it overlaps is asked below.
	toPtr := r.expander.Before(to, r.at)
	if r.touches(toPtr, length, ir.ModRef, write, read) {
		return
	}
	fromPtr := r.expander.Before(from, r.at)
	if r.touches(fromPtr, length, ir.Mod, write) {
		return
	}
	id, fn := intrinsic.Memcpy, libcalls.Memcpy
	if r.mayOverlap(toPtr, fromPtr, length) {
		// Another user of the load would see bytes that the call has overwritten.
		hasOtherUser := read != write && !read.HasOneUse()
		if hasOtherUser || !r.readsAhead(target, source) {
			return
		}
		id, fn = intrinsic.Memmove, libcalls.Memmove
	}
	if !fn.CanCall(r.fn) { // The intrinsic may be lowered to a call of it.
		return
	}
	n := r.expander.Before(length, r.at)
	overloads, isVolatile := []*ir.Type{toPtr.Type(), fromPtr.Type(), n.Type()}, r.fn.Context().False()
	r.finish(ir.Before(r.at).CallIntrinsic(id, overloads, toPtr, fromPtr, n, isVolatile), target, source)
	if id == intrinsic.Memmove && read != write {
		// The load stays behind, unused, and reads other bytes than it did. Those may break its !noundef.
		edit.DropUndefinedPromises(read)
	}
}

func (r *recognizer) mayOverlap(x, y ir.Value, length *scev.Expr) bool {
	return r.aa.MayAlias(location(x, length), location(y, length))
}

// readsAhead reports whether each byte is read before the loop overwrites it, as memmove has it: the source
// leads the target by at least one piece, in the direction in which both move.
func (r *recognizer) readsAhead(target, source stream) bool {
	if source.address.Type() != target.address.Type() {
		return false
	}
	lead, ok := r.Sub(source.address, target.address).Int()
	if !ok || !r.Step(target.address).Is(scev.Constant) {
		return false
	}
	if r.direction(target) < 0 {
		lead = lead.Neg()
	}
	size, _ := target.size.Int()
	return target.size.Is(scev.Constant) && size.IsPositive() && lead.Sge(size)
}
