package edit

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
)

func intersectAttrLists(c *ir.Context, a, b *ir.AttrList) (*ir.AttrList, bool) {
	if a == b {
		return a, true
	}
	var both *ir.AttrList
	for slot := ir.FnSlot; slot < max(a.End(), b.End()); slot++ {
		set, ok := intersectAttrSets(c, a.At(slot), b.At(slot))
		if !ok {
			return nil, false
		}
		both = both.Set(slot, set)
	}
	return both, true
}

func intersectAttrSets(c *ir.Context, a, b *ir.AttrSet) (*ir.AttrSet, bool) {
	if a == b {
		return a, true
	}
	optional := func(attr ir.Attr) bool {
		return isPromise(attr.Kind) && (attr.Kind != ir.AttrAlign || !a.Has(ir.AttrByVal))
	}
	binding := a.RemoveIf(optional)
	if binding != b.RemoveIf(optional) {
		return nil, false
	}
	var common []ir.Attr
	for _, x := range a.All() {
		if y, ok := b.Get(x.Kind); ok && optional(x) {
			if weaker, ok := weakerAttr(x, y); ok {
				common = append(common, weaker)
			}
		}
	}
	return binding.Add(c, common...), true
}

// isPromise tells attributes that can be dropped from those that change the call, such as byval and convergent.
func isPromise(kind ir.AttrKind) bool {
	switch kind {
	case ir.AttrAllocAlign, ir.AttrAllocPtr, ir.AttrCold, ir.AttrDeadOnReturn, ir.AttrDeadOnUnwind, ir.AttrHot, ir.AttrInlineHint,
		ir.AttrMustProgress, ir.AttrNoAlias, ir.AttrNoCallback, ir.AttrNoCreateUndefOrPoison, ir.AttrNoDivergenceSource, ir.AttrNoFree,
		ir.AttrNoRecurse, ir.AttrNoReturn, ir.AttrNoSync, ir.AttrNoUndef, ir.AttrNoUnwind, ir.AttrNonNull, ir.AttrReadNone, ir.AttrReadOnly,
		ir.AttrReturned, ir.AttrSpeculatable, ir.AttrWillReturn, ir.AttrWritable, ir.AttrWriteOnly, ir.AttrAlign, ir.AttrCaptures,
		ir.AttrDereferenceable, ir.AttrDereferenceableOrNull, ir.AttrMemory, ir.AttrNoFPClass, ir.AttrRange:
		return true
	}
	return false
}

func weakerAttr(x, y ir.Attr) (ir.Attr, bool) {
	switch x.Kind {
	case ir.AttrMemory, ir.AttrCaptures:
		return x.Kind.With(x.Int | y.Int), true
	case ir.AttrNoFPClass:
		return x.Kind.With(x.Int & y.Int), x.Int&y.Int != 0
	case ir.AttrRange:
		union := ranges.New(x.Ranges[0].Lower, x.Ranges[0].Upper).Union(ranges.New(y.Ranges[0].Lower, y.Ranges[0].Upper))
		return ir.RangeAttr(union.Lower(), union.Upper()), !union.IsFull()
	}
	return x.Kind.With(min(x.Int, y.Int)), true
}
