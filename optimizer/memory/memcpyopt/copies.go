package memcpyopt

import (
	"cmp"
	"math"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// visitMove turns a memmove that cannot write its own source into a memcpy.
func (o *optimizer) visitMove(move *ir.Instr) *ir.Instr {
	if !o.aa.ModRef(move, alias.ArgLocation(move, 1)).Writes() {
		overloads := []*ir.Type{move.Arg(0).Type(), move.Arg(1).Type(), move.Arg(2).Type()}
		move.SetCallee(o.f.Module().Intrinsic(intrinsic.Memcpy, overloads...))
		return move
	}
	if o.movesWithinFill(move) {
		move.Erase()
	}
	return nil
}

// movesWithinFill reports whether one memset has filled both ends of a memmove, which then changes nothing.
func (o *optimizer) movesWithinFill(move *ir.Instr) bool {
	distance, near := o.aa.Distance(move.Arg(0), move.Arg(1))
	size, sized := lengthOf(move)
	if !sized || !near || distance < 0 {
		return false
	}
	both := alias.Location{Ptr: move.Arg(0), Size: alias.Exactly(distance + size)}
	fill := o.graph().Clobber(move, both).Writer()
	if !isFill(fill) || !o.aa.SameAddress(fill.Arg(0), both.Ptr) {
		return false
	}
	filled, sized := lengthOf(fill)
	return sized && filled >= distance+size
}

// constantFill returns the byte that all of a constant global holds, or nil.
func (o *optimizer) constantFill(ptr ir.Value) ir.Value {
	global, ok := facts.StripCasts(ptr).(*ir.Variable)
	if !ok || !global.IsConstant() || global.DefinitiveInit() == nil {
		return nil
	}
	return facts.RepeatedByte(o.layout, global.DefinitiveInit())
}

func (o *optimizer) visitCopy(call *ir.Instr) *ir.Instr {
	if facts.StripCasts(call.Arg(0)) == facts.StripCasts(call.Arg(1)) || o.isEmpty(call) {
		call.Erase()
		return nil
	}
	if fill := o.constantFill(call.Arg(1)); fill != nil {
		return o.replaceByFill(call, fill, call.Arg(2))
	}
	if o.blockHasFill {
		fill := o.graph().Clobber(call, alias.ArgLocation(call, 0)).Writer()
		if isFill(fill) && fill.Block() == call.Block() && o.trimFill(fill, call) {
			return call
		}
	}
	c := transfer{reader: call, writer: call, to: argPlace(call, 0).stripped(), from: stripCasts(call.Arg(1))}
	size, sized := lengthOf(call)
	if c.size = size; sized && o.writeInPlace(c) {
		call.Erase()
		return nil
	}
	source := o.graph().Clobber(call, alias.ArgLocation(call, 1))
	var replacement *ir.Instr
	switch earlier := source.Writer(); {
	case isCopy(earlier):
		replacement = o.copyFromOrigin(earlier, call)
	case isFill(earlier):
		replacement = o.fillInstead(earlier, call)
	case isUninitialized(source, call.Arg(1)) && o.overwritesUndef(call):
		call.Erase()
	case isUninitialized(source, call.Arg(1)):
		o.replaceByFill(call, ir.Undef(call.Context().Int(8)), call.Arg(2))
	}
	if !call.Erased() && sized && o.mergeAllocas(c) {
		call.Erase()
	}
	return replacement
}

func (o *optimizer) isEmpty(call *ir.Instr) bool {
	length := call.Arg(2)
	if in := match.Instr(length); in != nil {
		length = cmp.Or(simplify.Instruction(in), length)
	}
	return ir.IsZero(length) || ir.IsUndefOrPoison(length)
}

func (o *optimizer) replaceByFill(call *ir.Instr, fill, length ir.Value) *ir.Instr {
	id := intrinsic.Memset
	if call.Intrinsic() == intrinsic.MemcpyInline {
		id = intrinsic.MemsetInline
	}
	memset := o.emit(ir.Before(call), id, argPlace(call, 0), place{ptr: fill}, length)
	edit.Inherit(memset, call, edit.Assignment)
	call.Erase()
	return memset
}

// isUninitialized reports whether ptr points into an alloca that has not been written, given the last state that may
// have written it.
func isUninitialized(last *memssa.State, ptr ir.Value) bool {
	object := facts.UnderlyingObject(ptr)
	if start := last.Writer(); start != nil {
		return start.Intrinsic() == intrinsic.LifetimeStart && start.Arg(0) == object
	}
	return last.IsEntry() && match.Opcode(object) == ir.OpAlloca
}

// overwritesUndef reports whether a copy's destination is uninitialized. Only then can undefined bytes be left out:
// other memory may hold poison, which cannot stand for undef.
func (o *optimizer) overwritesUndef(call *ir.Instr) bool {
	return isUninitialized(o.graph().Clobber(call, alias.ArgLocation(call, 0).Untyped()), call.Arg(0))
}

// readsOnlyFrom returns where a copy's source starts in what an earlier intrinsic has written, and the length that it
// needs to copy. That is shorter than its own if the rest is uninitialized at both ends. The length is nil if the
// copy reads anything else.
func (o *optimizer) readsOnlyFrom(earlier, call *ir.Instr) (offset int64, length ir.Value) {
	offset, known := o.aa.Distance(earlier.Arg(0), call.Arg(1))
	known = known || o.aa.SameAddress(earlier.Arg(0), call.Arg(1))
	if !known || offset < 0 || earlier.IsVolatile() {
		return 0, nil
	}
	written, sized := lengthOf(earlier)
	size, bothSized := lengthOf(call)
	switch {
	case offset == 0 && earlier.Arg(2) == call.Arg(2), sized && bothSized && offset+size <= written:
		return offset, call.Arg(2)
	case sized && bothSized && offset < written:
		whole := alias.Location{Ptr: earlier.Arg(0), Size: alias.Exactly(offset + size)}
		if isUninitialized(o.graph().Clobber(earlier, whole), call.Arg(1)) && o.overwritesUndef(call) {
			return offset, ir.Int(call.Arg(2).Type(), written-offset)
		}
	}
	return 0, nil
}

// fillInstead turns a copy of memory that a memset has filled into a memset.
func (o *optimizer) fillInstead(fill, call *ir.Instr) *ir.Instr {
	if _, length := o.readsOnlyFrom(fill, call); length != nil {
		return o.replaceByFill(call, fill.Arg(1), length)
	}
	// Whatever the lengths, the rest of a fresh alloca may as well hold the same byte.
	object := facts.UnderlyingObject(call.Arg(1))
	if fill.Arg(0) != object || fill.IsVolatile() || !facts.At(call).NotPoison(fill.Arg(1)) {
		return nil // The rest is undef, for which poison cannot stand.
	}
	if isUninitialized(o.graph().Clobber(fill, alias.Location{Ptr: object}), object) {
		return o.replaceByFill(call, fill.Arg(1), call.Arg(2))
	}
	return nil
}

// copyFromOrigin makes a copy of a copy read the original, so that the one in the middle may become dead.
//
//	memcpy(b, a); memcpy(c, b)  =>  memcpy(b, a); memcpy(c, a)
func (o *optimizer) copyFromOrigin(earlier, call *ir.Instr) *ir.Instr {
	offset, length := o.readsOnlyFrom(earlier, call)
	origin, read := argPlace(earlier, 1).stripped(), alias.ArgLocation(earlier, 1).Postponed()
	if length == nil || o.aa.SameAddress(earlier.Arg(0), origin.ptr) || origin.ptr == stripCasts(call.Arg(1)) {
		return nil
	}
	if n, ok := match.Int(length); ok && offset == 0 {
		read.Size = alias.Exactly(int64(n.Limited(math.MaxInt64)))
	}
	if !o.graph().Unchanged(earlier, call, read) {
		return nil
	}
	if distance, ok := o.aa.Distance(origin.ptr, call.Arg(0)); ok && distance == offset {
		call.Erase() // It copies the bytes back to where they came from.
		return nil
	}
	id, b := call.Intrinsic(), fold.Before(call)
	overlaps := o.aa.ModRef(call, alias.ArgLocation(earlier, 1).Postponed()).Writes()
	if overlaps && id == intrinsic.MemcpyInline {
		return nil // A memmove may become a call, which the inline form forbids.
	}
	if overlaps {
		id = intrinsic.Memmove
	}
	if offset > 0 {
		origin.ptr = b.PtrAdd(origin.ptr, b.Context().I64(offset), ir.InBounds)
		if origin.align != 0 {
			origin.align = ir.CommonAlign(origin.align, offset)
		}
	}
	direct := o.emit(b, id, argPlace(call, 0).stripped(), origin, length)
	edit.Inherit(direct, call, edit.Assignment)
	call.Erase()
	return direct
}

// trimFill leaves to a memset only the bytes that a following copy does not overwrite, and reports whether it did.
//
//	memset(p, c, n); memcpy(p, q, k)  =>  memset(p + k, c, n <= k ? 0 : n - k); memcpy(p, q, k)
func (o *optimizer) trimFill(fill, call *ir.Instr) bool {
	filled, copied, whole := fill.Arg(2), call.Arg(2), alias.ArgLocation(fill, 0)
	// With a length of zero nothing would change, and the pass would do this for ever.
	if fill.IsVolatile() || !o.aa.SameAddress(fill.Arg(0), call.Arg(0)) || !facts.At(call).IsNonZero(copied) {
		return false
	}
	if o.aa.ModRef(call, alias.ArgLocation(call, 1)).Writes() {
		return false // A copy onto itself reads what the memset has written.
	}
	// The memset moves down to the copy.
	observes := func(in *ir.Instr) bool { return o.aa.StopsWrite(in, whole) || o.aa.Publishes(in, whole) }
	if o.seenByUnwinding(call.Arg(0), fill, call) || anyBetween(fill, call, observes) {
		return false
	}
	n, fillSized := lengthOf(fill)
	k, copySized := lengthOf(call)
	if filled != copied && (!fillSized || !copySized || n > k) {
		b, rest := fold.Before(call).WithLoc(fill.Loc()), place{align: 1}
		if copySized {
			rest.align = ir.CommonAlign(max(1, argPlace(fill, 0).align, argPlace(call, 0).align), k)
		}
		wide := b.Context().Int(max(filled.Type().Bits(), copied.Type().Bits()))
		filled, copied = b.ZExt(filled, wide), b.ZExt(copied, wide)
		covered := b.Cmp(ir.IntULE, filled, copied)
		length := b.Select(covered, ir.Zero(wide), b.Sub(filled, copied))
		if index := o.layout.IndexType(call.Arg(0).Type()); wide.Bits() < index.Bits() {
			copied = b.ZExt(copied, index) // A length is unsigned, but getelementptr would extend its sign.
		}
		rest.ptr = b.PtrAdd(call.Arg(0), copied)
		o.emit(b, fill.Intrinsic(), rest, place{ptr: fill.Arg(1)}, length)
	}
	fill.Erase()
	return true
}
