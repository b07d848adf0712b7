package bitcode

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

// maxAttrSlot is the last parameter that can have attributes. A list takes memory for every slot before it.
const maxAttrSlot = 1 << 16

// attrGroupEntry is the attributes of one slot.
type attrGroupEntry struct {
	slot ir.Slot
	set  *ir.AttrSet
}

func (r *reader) readAttrGroups(block *bitstream.Block) {
	for r.nextRecord(block) {
		if r.Code != attrGroup {
			r.failUnknown("attribute groups")
		}
		id, slot := r.next(), ir.FnSlot
		if n := r.next(); n != functionSlot {
			r.check(n <= maxAttrSlot, "attributes are on a parameter past the limit of 65,536")
			slot = ir.RetSlot + ir.Slot(n)
		}
		r.attrGroups[id] = attrGroupEntry{slot, r.restAsAttrs(slot)}
	}
}

func (r *reader) readAttrLists(block *bitstream.Block) {
	var sets []*ir.AttrSet // from the function's slot on
	for r.nextRecord(block) {
		if r.Code != attrList {
			r.failUnknown("attribute lists")
		}
		sets = append(sets[:0], nil, nil)
		for _, id := range r.rest() {
			group, ok := r.attrGroups[id]
			if !ok {
				r.fail("attribute group %d is not defined", id)
			}
			at := int(group.slot - ir.FnSlot)
			sets = append(sets, make([]*ir.AttrSet, max(at+1-len(sets), 0))...)
			r.check(sets[at] == nil, "an attribute list has two groups for one place")
			sets[at] = group.set
		}
		r.attrLists = append(r.attrLists, r.ctx.AttrList(sets[0], sets[1], sets[2:]...))
	}
}

func (r *reader) restAsAttrs(slot ir.Slot) *ir.AttrSet {
	var attrs []ir.Attr
	memory := ir.AnyMemoryEffects
	for r.more() {
		form := r.next()
		if form == attrString || form == attrStringValue {
			attr := ir.StringAttr(r.nextCString(), "")
			if form == attrStringValue {
				attr.Value = r.nextCString()
			}
			attrs = append(attrs, attr)
			continue
		}
		key := r.next()
		if effects, isOld := upgrade.MemoryAttr(oldMemoryKeys[key]); isOld && slot == ir.FnSlot {
			memory &= effects
		} else if attr := r.nextAttr(form, key); attr.Kind != ir.AttrNone {
			attrs = append(attrs, attr)
		}
	}
	if memory != ir.AnyMemoryEffects {
		attrs = append(attrs, ir.MemoryAttr(memory))
	}
	return upgrade.StringAttrs(r.ctx, r.ctx.AttrSet(attrs...))
}

func (r *reader) nextCString() string {
	length := slices.Index(r.Ops[r.taken:], 0)
	r.check(length >= 0, "a string attribute has no end")
	return text(r.take(uint64(length) + 1)[:length])
}

// nextAttr takes what an attribute carries. Its kind is AttrNone if it says nothing.
func (r *reader) nextAttr(form, key uint64) ir.Attr {
	const asyncUnwindTable = 2
	kind, known := attrKeys.decode(key)
	switch attr := kind.Attr(); {
	case form == attrPlain && key == oldNoCaptureKey:
		return ir.CapturesAttr(ir.Captures{})
	case !known || kind == ir.AttrNone:
		r.fail("unknown attribute %d", key)
	case form == attrPlain && kind == ir.AttrUWTable:
		return kind.With(asyncUnwindTable)
	case form != attrForm(kind):
		r.fail("the attribute %s does not carry what it should", kind)
	case form == attrWithInt:
		return r.intAttr(kind, r.next())
	case form == attrWithType:
		attr.Type = r.nextType()
		return attr
	case form == attrWithRange:
		bounds := r.nextRange(r.nextWidth())
		r.check(bounds.Lower != bounds.Upper || bounds.Lower.IsZero(), "a range attribute is empty, or full")
		return ir.RangeAttr(bounds.Lower, bounds.Upper)
	case form == attrWithRanges:
		count := r.next()
		r.check(count > 0 && r.nextWidth() == 64, "an initializes attribute needs ranges of 64 bits")
		for range count {
			attr.Ranges = append(attr.Ranges, r.nextRange(64))
		}
		return attr
	}
	return kind.Attr()
}

func attrForm(kind ir.AttrKind) uint64 {
	switch {
	case kind.HasInt():
		return attrWithInt
	case kind.HasType():
		return attrWithType
	case kind == ir.AttrRange:
		return attrWithRange
	case kind == ir.AttrInitializes:
		return attrWithRanges
	}
	return attrPlain
}

func (r *reader) intAttr(kind ir.AttrKind, n uint64) ir.Attr {
	const allAllocKinds, lastUnwindTable, allCaptures = 1<<6 - 1, 2, 1<<8 - 1
	valid := true
	switch kind {
	case ir.AttrMemory:
		return ir.MemoryAttr(r.memoryEffects(n))
	case ir.AttrCaptures:
		r.check(n <= allCaptures, "a captures attribute has unknown bits")
		return kind.With(n)
	case ir.AttrAllocSize:
		return kind.With(n)
	case ir.AttrAlign, ir.AttrAlignStack:
		valid = n&(n-1) == 0 && n <= 1<<reading.MaxAlignLog2
	case ir.AttrAllocKind:
		valid = n <= allAllocKinds
	case ir.AttrNoFPClass:
		valid = n <= uint64(ir.FPAll)
	case ir.AttrUWTable:
		valid = n <= lastUnwindTable
	}
	if !valid {
		r.fail("the attribute %s cannot be %d", kind, n)
	}
	if n == 0 {
		return ir.Attr{}
	}
	return kind.With(n)
}

func (r *reader) memoryEffects(code uint64) ir.MemoryEffects {
	version, bits := code>>memoryVersionShift, code&(1<<memoryVersionShift-1)
	r.check(version <= memoryVersion && bits <= uint64(ir.AnyMemoryEffects), "a memory attribute has unknown bits")
	effects := ir.MemoryEffects(bits)
	if version == 0 { // The other memory stood where errnomem does, and included it.
		effects |= ir.Only(ir.OtherMem, effects.On(ir.ErrnoMem))
	}
	return effects
}
