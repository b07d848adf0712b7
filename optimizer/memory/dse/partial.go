package dse

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// absorbConstants folds later stores of constants into a wider store of a constant that they partly overwrite.
//
//	store i16 0, p; store i8 1, p  =>  store i16 1, p
func (e *eliminator) absorbConstants(w *event, following []event) {
	const maxEvents = 16
	wide, ok := w.in.Operand(0).(*ir.ConstInt)
	if !ok || wide.Value().Width()%8 != 0 || wide.Value().Width() == 8 {
		return
	}
	merged := wide.Value()
	for i := range following[:min(len(following), maxEvents)] {
		ev := &following[i]
		if ev.in.Erased() || !ev.throws && e.aa.ModRef(ev.in, w.written) == ir.NoAccess {
			continue
		}
		// The later store moves up, so nothing in between may touch its bytes.
		narrow, shift, ok := e.constantWithin(ev, w)
		if !ok || !e.commutesWithAll(ev, following[:i]) {
			break
		}
		merged = merged.Insert(narrow, shift)
		w.in.SetOperand(0, ir.IntOf(wide.Type(), merged))
		edit.MergeAccessTags(w.in, ev.in)
		*w = e.eventOf(w.in)
		edit.EraseWithOperands(ev.in)
	}
}

// constantWithin returns the number that an event stores into the bytes of a wider store, and its place among the
// bits of the wider value.
func (e *eliminator) constantWithin(ev, wide *event) (n apint.Int, shift int, ok bool) {
	store := ev.in
	if !store.Is(ir.OpStore) || !store.IsUnordered() || ev.base != wide.base {
		return n, 0, false
	}
	if store.IsAtomic() && !wide.in.IsAtomic() {
		return n, 0, false // A plain store may tear.
	}
	narrow, isNumber := store.Operand(0).(*ir.ConstInt)
	if !isNumber || narrow.Value().Width()%8 != 0 {
		return n, 0, false
	}
	start := ev.offset - wide.offset
	part := interval{start, start + e.layout.StoreSize(narrow.Type())}
	whole := interval{0, e.layout.StoreSize(wide.in.AccessType())}
	if !whole.contains(part) {
		return n, 0, false
	}
	if e.layout.BigEndian() {
		return narrow.Value(), 8 * int(whole.end-part.end), true
	}
	return narrow.Value(), 8 * int(part.start), true
}

func (e *eliminator) commutesWithAll(store *event, others []event) bool {
	return !slices.ContainsFunc(others, func(ev event) bool {
		return !ev.in.Erased() && e.aa.ModRef(ev.in, store.written.Untyped()) != ir.NoAccess
	})
}

// shorten cuts the ends that are not needed off a memset or a memcpy, as far as that keeps its alignment.
//
//	memset(p, 0, 32); memset(p, 1, 16)  =>  memset(p + 16, 0, 16); memset(p, 1, 16)
func (e *eliminator) shorten(w *event, needed interval) {
	call, element, fills := w.in, int64(1), false
	switch call.Intrinsic() {
	case intrinsic.Memset:
		fills = true
	case intrinsic.Memcpy:
	case intrinsic.MemsetElementUnorderedAtomic, intrinsic.MemcpyElementUnorderedAtomic:
		size, _ := match.Int(call.Arg(3))
		element, fills = size.Int64(), !call.Arg(1).Type().IsPtr()
	default:
		return
	}
	size, ok := w.written.Size.Exact()
	step := max(element, int64(call.Attrs().Param(0).Int(ir.AttrAlign)))
	kept := interval{0, min(size, ir.AlignUp(needed.end, step))}
	if fills {
		kept.start = needed.start / step * step
	}
	if !ok || kept == (interval{0, size}) {
		return
	}
	call.SetOperand(2, ir.Int(call.Arg(2).Type(), kept.end-kept.start))
	call.AddAttrs(0, ir.AttrAlign.With(uint64(step)))
	edit.DropExtentPromises(call, kept.start > 0)
	if kept.start > 0 {
		// The type of the length will not do for the offset: a length is unsigned, and an index signed.
		offset := ir.Int(e.layout.IndexType(call.Arg(0).Type()), kept.start)
		call.SetOperand(0, ir.Before(call).PtrAdd(call.Arg(0), offset, ir.InBounds))
	}
	*w = e.eventOf(call)
}
