package ir

import (
	"math/bits"
	"slices"
	"sort"
)

// DataLayout gives the sizes and alignments of types. Sizes of scalable types are for a vscale of 1.
// A size too large for an int64 wraps.
type DataLayout struct {
	text                                   string
	bigEndian                              bool
	stackAlign                             int64
	programSpace, allocaSpace, globalSpace int
	functionAlign                          int64
	functionAlignFollows                   bool
	nativeInts                             []int
	ints, floats, vectors                  []alignment // by width
	aggregates                             alignment
	pointers                               []pointerLayout // address space 0 first
}

type alignment struct {
	bits           int
	abi, preferred int64
}

type pointerLayout struct {
	alignment
	space, indexBits int
	nonIntegral      bool
}

// String returns the text that the layout was parsed from.
func (d *DataLayout) String() string { return d.text }

// BigEndian reports whether the most significant byte comes first in memory.
func (d *DataLayout) BigEndian() bool { return d.bigEndian }

// StackAlign returns the natural alignment of the stack, or 0 if it is not given.
func (d *DataLayout) StackAlign() int64 { return d.stackAlign }

// FunctionPointerAlign returns the alignment of function pointers, or 0, and whether a function's own alignment raises
// it.
func (d *DataLayout) FunctionPointerAlign() (align int64, followsFunction bool) {
	return d.functionAlign, d.functionAlignFollows
}

// ProgramAddrSpace returns the address space of functions.
func (d *DataLayout) ProgramAddrSpace() int { return d.programSpace }

// AllocaAddrSpace returns the address space of the stack.
func (d *DataLayout) AllocaAddrSpace() int { return d.allocaSpace }

// GlobalAddrSpace returns the address space in which passes make variables.
func (d *DataLayout) GlobalAddrSpace() int { return d.globalSpace }

// IsLegalInt reports whether the processor has integers of that width.
func (d *DataLayout) IsLegalInt(bits int) bool { return slices.Contains(d.nativeInts, bits) }

// LegalInts returns the processor's integer widths. The caller must not change them.
func (d *DataLayout) LegalInts() []int { return d.nativeInts }

// LargestLegalInt returns the greatest of LegalInts, or 0.
func (d *DataLayout) LargestLegalInt() int {
	if len(d.nativeInts) == 0 {
		return 0
	}
	return slices.Max(d.nativeInts)
}

func (d *DataLayout) pointer(addrSpace int) *pointerLayout {
	for i := range d.pointers {
		if d.pointers[i].space == addrSpace {
			return &d.pointers[i]
		}
	}
	return &d.pointers[0]
}

// PointerBits returns the size of a pointer.
func (d *DataLayout) PointerBits(addrSpace int) int { return d.pointer(addrSpace).bits }

// IndexBits returns the width in which getelementptr computes offsets.
func (d *DataLayout) IndexBits(addrSpace int) int { return d.pointer(addrSpace).indexBits }

// IsNonIntegral reports whether t is a pointer that has no stable integer value, or holds one at any depth.
func (d *DataLayout) IsNonIntegral(t *Type) bool {
	if t.IsAggregate() {
		return d.holdsNonIntegral(t, map[*Type]bool{})
	}
	return t.Scalar().IsPtr() && d.pointer(t.AddrSpace()).nonIntegral
}

// holdsNonIntegral looks into each struct once, since nested structs can have exponentially many fields.
func (d *DataLayout) holdsNonIntegral(t *Type, seen map[*Type]bool) bool {
	switch {
	case t.kind == ArrayKind:
		return d.holdsNonIntegral(t.elem, seen)
	case t.kind != StructKind:
		return d.IsNonIntegral(t)
	case seen[t]:
		return false
	}
	seen[t] = true
	for _, field := range t.fields {
		if d.holdsNonIntegral(field, seen) {
			return true
		}
	}
	return false
}

// IntPtrType returns the integer type as wide as a pointer type, or the vector of those.
func (d *DataLayout) IntPtrType(ptr *Type) *Type { return ptr.WithBits(d.PointerBits(ptr.AddrSpace())) }

// IndexType returns the type of offsets from a pointer type, or the vector of those.
func (d *DataLayout) IndexType(ptr *Type) *Type { return ptr.WithBits(d.IndexBits(ptr.AddrSpace())) }

// ScalarBits is [Type.Bits] that knows pointers too.
func (d *DataLayout) ScalarBits(t *Type) int {
	if t.Scalar().IsPtr() {
		return d.PointerBits(t.AddrSpace())
	}
	return t.Bits()
}

// SizeInBits returns the number of bits in a value of a sized type.
func (d *DataLayout) SizeInBits(t *Type) int64 {
	switch t.kind {
	case ArrayKind, StructKind:
		return 8 * d.StoreSize(t)
	case VectorKind:
		return int64(t.n) * int64(d.ScalarBits(t))
	case TargetKind:
		return d.SizeInBits(t.layoutType())
	case AMXKind:
		return 8192
	}
	return int64(d.ScalarBits(t))
}

// StoreSize returns the number of bytes that a store of t may overwrite.
func (d *DataLayout) StoreSize(t *Type) int64 {
	switch t.kind {
	case ArrayKind:
		return int64(t.n) * d.AllocSize(t.elem)
	case StructKind:
		return d.structLayout(t).size
	}
	return (d.SizeInBits(t) + 7) / 8
}

// AllocSize returns the distance in bytes between elements of an array of t.
func (d *DataLayout) AllocSize(t *Type) int64 {
	if t.kind == ArrayKind {
		return d.StoreSize(t)
	}
	return AlignUp(d.StoreSize(t), d.Align(t))
}

// Align returns the alignment that the ABI requires of t.
func (d *DataLayout) Align(t *Type) int64 { return d.alignment(t).abi }

// PreferredAlign returns the alignment that a new variable of type t should have.
func (d *DataLayout) PreferredAlign(t *Type) int64 { return d.alignment(t).preferred }

func (d *DataLayout) alignment(t *Type) alignment {
	switch t.kind {
	case IntKind:
		for _, a := range d.ints {
			if a.bits >= int(t.n) {
				return a
			}
		}
		return d.ints[len(d.ints)-1]
	case PtrKind, LabelKind:
		return d.pointer(int(t.n)).alignment
	case ArrayKind:
		return d.alignment(t.elem)
	case StructKind:
		own := d.structLayout(t).align
		a := alignment{abi: max(own, d.aggregates.abi), preferred: max(own, d.aggregates.preferred)}
		if t.packed {
			a.abi = 1
		}
		return a
	case FloatKind:
		return exactOrNatural(d.floats, d.SizeInBits(t))
	case VectorKind:
		return exactOrNatural(d.vectors, d.SizeInBits(t))
	case TargetKind:
		return d.alignment(t.layoutType())
	case AMXKind:
		return alignment{abi: 64, preferred: 64}
	}
	return alignment{abi: 1, preferred: 1}
}

func exactOrNatural(known []alignment, width int64) alignment {
	for _, a := range known {
		if int64(a.bits) == width {
			return a
		}
	}
	natural := int64(1) << bits.Len64(uint64(max((width+7)/8, 1)-1))
	return alignment{abi: natural, preferred: natural}
}

type structLayout struct {
	under       *DataLayout
	size, align int64
	offsets     []int64
}

func (d *DataLayout) structLayout(t *Type) *structLayout {
	if s := t.memo.layout.Load(); s != nil && s.under == d {
		return s
	}
	s := &structLayout{under: d, align: 1, offsets: make([]int64, len(t.fields))}
	for i, field := range t.fields {
		if !t.packed {
			align := d.Align(field)
			s.size, s.align = AlignUp(s.size, align), max(s.align, align)
		}
		s.offsets[i] = s.size
		s.size += d.AllocSize(field)
	}
	s.size = AlignUp(s.size, s.align)
	if t.IsSized() {
		t.memo.layout.Store(s)
	}
	return s
}

// FieldOffset returns the position in bytes of field i of a struct.
func (d *DataLayout) FieldOffset(t *Type, i int) int64 { return d.structLayout(t).offsets[i] }

// FieldAt returns the last field of a struct that starts at or before offset, or -1.
func (d *DataLayout) FieldAt(t *Type, offset int64) int {
	offsets := d.structLayout(t).offsets
	return sort.Search(len(offsets), func(i int) bool { return offsets[i] > offset }) - 1
}

// AlignUp rounds n up to a multiple of a power of two.
func AlignUp(n, align int64) int64 { return (n + align - 1) &^ (align - 1) }

// CommonAlign returns the alignment of the address that lies offset bytes from one with the given alignment.
func CommonAlign(align, offset int64) int64 { return (align | offset) & -(align | offset) }
