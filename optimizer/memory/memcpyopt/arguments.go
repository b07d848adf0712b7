package memcpyopt

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// forwardArguments passes the original in place of a copy, where the callee makes its own copy or cannot tell the
// difference.
func (o *optimizer) forwardArguments(call *ir.Instr) {
	for i := range call.NumArgs() {
		if !call.Arg(i).Type().IsPtr() || namesItsSlot(call, i) {
			continue
		}
		if byVal, ok := call.Attr(ir.Slot(i), ir.AttrByVal); ok {
			o.forwardByVal(call, i, byVal.Type)
		} else if !alias.ArgAccess(call, i).Writes() && capture.OfArg(call, i).IsNone() {
			o.forwardReadOnly(call, i)
		}
	}
}

// namesItsSlot reports whether an argument must be the very memory that was set aside for it.
func namesItsSlot(call *ir.Instr, i int) bool {
	return call.HasAttr(ir.Slot(i), ir.AttrInAlloca) || call.HasAttr(ir.Slot(i), ir.AttrPreallocated)
}

// forwardByVal needs only that the original is still the same when the call starts, and aligned well enough.
func (o *optimizer) forwardByVal(call *ir.Instr, i int, t *ir.Type) {
	if align := argPlace(call, i).align; align != 0 && !t.IsScalable() {
		if earlier := o.copyInto(call, i, o.layout.AllocSize(t)); earlier != nil {
			o.passOriginal(call, i, earlier, align)
		}
	}
}

// forwardReadOnly is for an argument that the callee neither writes nor captures, so that its address cannot matter.
// Copy and original must both stay the same until the call returns.
func (o *optimizer) forwardReadOnly(call *ir.Instr, i int) {
	alloca := match.Op(stripCasts(call.Arg(i)), ir.OpAlloca)
	if alloca == nil {
		return
	}
	size, ok := facts.AllocaSize(o.layout, alloca)
	if !ok || !call.HasAttr(ir.Slot(i), ir.AttrNoAlias) && o.aa.ModRef(call, alias.Location{Ptr: alloca}).Writes() {
		return
	}
	earlier := o.copyInto(call, i, size)
	if earlier != nil && !o.aa.ModRef(call, alias.ArgLocation(earlier, 1).Postponed()).Writes() {
		o.passOriginal(call, i, earlier, alloca.Align())
	}
}

// copyInto returns the memcpy that has filled so many bytes at an argument from memory that is unchanged, or nil.
func (o *optimizer) copyInto(call *ir.Instr, i int, size int64) *ir.Instr {
	arg := call.Arg(i)
	earlier := o.graph().Clobber(call, alias.Location{Ptr: arg, Size: alias.Exactly(size)}).Writer()
	if !isCopy(earlier) || earlier.IsVolatile() || earlier.Arg(1).Type() != arg.Type() {
		return nil
	}
	copied, sized := lengthOf(earlier)
	coversArg := stripCasts(earlier.Arg(0)) == stripCasts(arg) && sized && copied >= size
	if !coversArg || !o.graph().Unchanged(earlier, call, alias.ArgLocation(earlier, 1).Postponed()) {
		return nil
	}
	return earlier
}

func (o *optimizer) passOriginal(call *ir.Instr, i int, earlier *ir.Instr, align int64) {
	origin, slot := argPlace(earlier, 1).stripped(), ir.Slot(i)
	if origin.ptr == stripCasts(call.Arg(i)) {
		return
	}
	// The copy was an alloca of the caller's own. The original may lie at address 0, and is still needed afterwards.
	if call.HasAttr(slot, ir.AttrNonNull) && o.f.NullIsValid(origin.ptr.Type().AddrSpace()) {
		return
	}
	if call.HasAttr(slot, ir.AttrDeadOnReturn) || call.HasAttr(slot, ir.AttrDeadOnUnwind) {
		return
	}
	if origin.align >= align || o.ensureAlign(origin.ptr, align, call) {
		edit.MergeAccessTags(call, earlier)
		call.SetOperand(i, origin.ptr)
	}
}

// ensureAlign reports whether a pointer has an alignment, after giving it to an alloca that lacks it.
func (o *optimizer) ensureAlign(ptr ir.Value, align int64, at *ir.Instr) bool {
	if facts.At(at).Align(ptr) >= align {
		return true
	}
	alloca, limit := match.Op(ptr, ir.OpAlloca), o.layout.StackAlign()
	if alloca == nil || limit != 0 && align > limit {
		return false
	}
	alloca.SetAlign(align)
	return true
}
