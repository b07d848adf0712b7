package libcalls

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
)

type traits uint8

const (
	willReturn traits = 1 << iota
	noUnwind
	noFree
	noCallback
	noSync
	cold
	noReturn

	returns = willReturn | noUnwind | noFree
	leaf    = returns | noCallback
)

const (
	noMemory    ir.MemoryEffects = 0
	anyMemory                    = ir.AnyMemoryEffects
	readsMemory                  = anyMemory / 3 * ir.MemoryEffects(ir.Ref)
	readsArgs                    = ir.MemoryEffects(ir.Ref) << (2 * ir.ArgMem)
	writesArgs                   = ir.MemoryEffects(ir.Mod) << (2 * ir.ArgMem)
	usesArgs                     = readsArgs | writesArgs
	usesHeap                     = ir.MemoryEffects(ir.ModRef) << (2 * ir.InaccessibleMem)
	setsErrno                    = ir.MemoryEffects(ir.Mod) << (2 * ir.ErrnoMem)
)

// WithAttrs returns attrs together with what the language standards promise about fn.
func (fn Func) WithAttrs(c *ir.Context, attrs *ir.AttrList) *ir.AttrList {
	row := table[fn]
	var added []ir.Attr
	for bit, kind := range [...]ir.AttrKind{ir.AttrWillReturn, ir.AttrNoUnwind, ir.AttrNoFree, ir.AttrNoCallback, ir.AttrNoSync, ir.AttrCold, ir.AttrNoReturn} {
		if row.traits>>bit&1 != 0 {
			added = append(added, kind.Attr())
		}
	}
	if row.traits&willReturn != 0 {
		added = append(added, ir.AttrMustProgress.Attr())
	}
	if row.memory != anyMemory {
		added = append(added, ir.MemoryAttr(row.memory&attrs.Fn().MemoryEffects()))
	}
	// What the declaration already says about allocation stays.
	attrs = attrs.Set(ir.FnSlot, c.AttrSet(slices.Concat(fn.allocatorAttrs(), attrs.Fn().All(), added)...))
	for i, word := range strings.Fields(row.prototype) {
		for _, letter := range word[1:] {
			slot, attr := ir.RetSlot+ir.Slot(i), attrFor(letter)
			if set := attrs.At(slot); letter != 'r' && letter != 'w' || !set.Has(ir.AttrReadNone) && !set.Has(ir.AttrReadOnly) && !set.Has(ir.AttrWriteOnly) {
				attrs = attrs.Add(c, slot, attr)
			}
		}
	}
	return attrs
}

func attrFor(letter rune) ir.Attr {
	if letter == 'c' {
		return ir.CapturesAttr(ir.Captures{})
	}
	kinds := [...]ir.AttrKind{ir.AttrNoAlias, ir.AttrNoUndef, ir.AttrReadOnly, ir.AttrWriteOnly, ir.AttrReturned, ir.AttrAllocPtr, ir.AttrAllocAlign}
	return kinds[strings.IndexRune("aurwtPA", letter)].Attr()
}

func (fn Func) allocatorAttrs() []ir.Attr {
	family := ir.StringAttr(familyKey, mallocFamily)
	sized := func(kind, size, count uint64) []ir.Attr {
		return []ir.Attr{family, ir.AttrAllocKind.With(kind), ir.AttrAllocSize.With(size<<32 | count)}
	}
	switch fn {
	case Malloc, Valloc:
		return sized(allocates|uninitialized, 0, noCount)
	case Calloc:
		return sized(allocates|zeroed, 0, 1)
	case AlignedAlloc, Memalign:
		return sized(allocates|uninitialized|aligned, 1, noCount)
	case Realloc, Reallocf:
		return sized(reallocates, 1, noCount)
	case Reallocarray:
		return sized(reallocates, 1, 2)
	case Free:
		return []ir.Attr{family, ir.AttrAllocKind.With(frees)}
	case Strdup, Strndup:
		return []ir.Attr{family}
	}
	return nil
}
