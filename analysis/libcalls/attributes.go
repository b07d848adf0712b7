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

// traitAttrs has the attribute for each bit of [traits].
var traitAttrs = [...]ir.AttrKind{
	ir.AttrWillReturn, ir.AttrNoUnwind, ir.AttrNoFree, ir.AttrNoCallback, ir.AttrNoSync, ir.AttrCold, ir.AttrNoReturn,
}

const (
	noMemory    ir.MemoryEffects = 0
	anyMemory                    = ir.AnyMemoryEffects
	readsMemory                  = anyMemory / 3 * ir.MemoryEffects(ir.Ref)
	readsArgs                    = ir.MemoryEffects(ir.Ref) << (2 * ir.ArgMem)
	writesArgs                   = ir.MemoryEffects(ir.Mod) << (2 * ir.ArgMem)
	usesArgs                     = readsArgs | writesArgs
	usesHeap                     = ir.MemoryEffects(ir.ModRef) << (2 * ir.InaccessibleMem)
	setsErrno                    = ir.MemoryEffects(ir.Mod) << (2 * ir.ErrnoMem)

	allocatesOrFails = usesHeap | setsErrno // POSIX has a failure reported as ENOMEM.
)

// Describe gives a declaration of fn the attributes that the language standards promise.
func (fn Func) Describe(f *ir.Function) {
	c, attrs, row := f.Context(), f.Attrs(), table[fn]
	var added []ir.Attr
	for bit, kind := range traitAttrs {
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
			if !isAccess(attr) || !slices.ContainsFunc(attrs.At(slot).All(), isAccess) { // Two would contradict.
				attrs = attrs.Add(c, slot, attr)
			}
		}
	}
	f.SetAttrs(attrs)
}

func isAccess(attr ir.Attr) bool {
	return attr.Kind == ir.AttrReadNone || attr.Kind == ir.AttrReadOnly || attr.Kind == ir.AttrWriteOnly
}

// attrFor returns the attribute for a letter of a prototype.
func attrFor(letter rune) ir.Attr {
	if letter == 'c' {
		return ir.CapturesAttr(ir.Captures{})
	}
	kinds := [...]ir.AttrKind{
		ir.AttrNoAlias, ir.AttrNoUndef, ir.AttrReadOnly, ir.AttrWriteOnly, ir.AttrReturned,
		ir.AttrAllocPtr, ir.AttrAllocAlign,
	}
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
