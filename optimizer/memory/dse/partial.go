package dse

import (
	"slices"

	"github.com/lithe/lithe/ir"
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
		if !ev.in.Is(ir.OpStore) || !ev.in.IsUnordered() || ev.in.IsAtomic() && !w.in.IsAtomic() || ev.base != w.base {
			break
		}
		narrow, ok := ev.in.Operand(0).(*ir.ConstInt)
		if !ok {
			break
		}
		width, shift := int64(narrow.Value().Width()), 8*(ev.offset-w.offset)
		if width%8 != 0 || ev.offset-w.offset > int64(merged.Width()) || ev.offset < w.offset || shift+width > int64(merged.Width()) {
			break
		}
		if !e.commutesWithAll(ev, following[:i]) {
			break
		}
		if e.layout.BigEndian() {
			shift = int64(merged.Width()) - shift - width
		}
		merged = merged.Insert(narrow.Value(), int(shift))
		w.in.SetOperand(0, ir.IntOf(wide.Type(), merged))
		edit.MergeAccessTags(w.in, ev.in)
		*w = e.eventOf(w.in)
		edit.EraseWithOperands(ev.in)
	}
}

func (e *eliminator) commutesWithAll(store *event, others []event) bool {
	return !slices.ContainsFunc(others, func(ev event) bool { return !ev.in.Erased() && e.aa.ModRef(ev.in, store.written) != ir.NoAccess })
}

// shorten cuts the ends that are not needed off a memset or a memcpy, as far as that keeps its alignment.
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
	length := call.Arg(2).Type()
	call.SetOperand(2, ir.Int(length, kept.end-kept.start))
	call.AddAttrs(0, ir.AttrAlign.With(uint64(step)))
	edit.DropExtentPromises(call, kept.start > 0)
	if kept.start > 0 {
		call.SetOperand(0, ir.Before(call).PtrAdd(call.Arg(0), ir.Int(length, kept.start), ir.InBounds))
	}
	*w = e.eventOf(call)
}
