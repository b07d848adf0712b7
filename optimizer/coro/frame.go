package coro

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// frame is the layout of a coroutine's frame.
type frame struct {
	layout      *ir.DataLayout
	size, align int64
	// fields holds the place of each value and variable. Variables may share one.
	fields map[ir.Value]*field
	// variables are the allocas among those, in the order of the text.
	variables []*ir.Instr
	// floating are the fields that may go anywhere.
	floating []*field
	// gaps are the stretches of padding so far.
	gaps []field
}

type field struct{ offset, size, align int64 }

func newFrame(layout *ir.DataLayout) *frame {
	return &frame{layout: layout, align: 1, fields: map[ir.Value]*field{}}
}

// append puts a field at the end of the frame.
func (fr *frame) append(f *field) *field {
	f.offset = ir.AlignUp(fr.size, f.align)
	if f.offset > fr.size {
		fr.gaps = append(fr.gaps, field{offset: fr.size, size: f.offset - fr.size})
	}
	fr.size, fr.align = f.offset+f.size, max(fr.align, f.align)
	return f
}

// add makes a field whose offset layOut chooses.
func (fr *frame) add(size, align int64) *field {
	f := &field{size: size, align: align}
	fr.floating = append(fr.floating, f)
	return f
}

// addFor makes a field for a value of type t. Only loads and stores that state their alignment reach it, so a wide
// vector does not make the frame need more than an allocator gives.
func (fr *frame) addFor(t *ir.Type) *field {
	return fr.add(fr.layout.AllocSize(t), min(fr.layout.Align(t), headerSize(fr.layout)))
}

// fieldOf returns a field for a variable. An empty one still has an address of its own.
func fieldOf(alloca *ir.Instr) *field {
	return &field{size: max(allocaSize(alloca), 1), align: alloca.Align()}
}

func (fr *frame) layOut(values []ir.Value, locals []*local, shareSlots bool) {
	for _, l := range locals {
		fr.variables = append(fr.variables, l.alloca)
	}
	if shareSlots {
		fr.share(locals)
	}
	for _, l := range locals {
		if fr.fields[l.alloca] == nil {
			fr.fields[l.alloca] = fieldOf(l.alloca)
			fr.floating = append(fr.floating, fr.fields[l.alloca])
		}
	}
	for _, v := range values {
		fr.fields[v] = fr.addFor(v.Type())
	}
	// In order of falling alignment, fields need padding only after one whose size is no multiple of it.
	slices.SortStableFunc(fr.floating, func(a, b *field) int { return cmp.Compare(b.align, a.align) })
	for _, f := range fr.floating {
		if !fr.fillGap(f) {
			fr.append(f)
		}
	}
	fr.size = ir.AlignUp(fr.size, fr.align)
}

// mostPlacesTried bounds the gaps, and the shared fields, that are considered for one variable.
const mostPlacesTried = 32

func (fr *frame) fillGap(f *field) bool {
	for i := range min(len(fr.gaps), mostPlacesTried) {
		gap := &fr.gaps[i]
		start, end := ir.AlignUp(gap.offset, f.align), gap.offset+gap.size
		if start+f.size <= end {
			f.offset, fr.align = start, max(fr.align, f.align)
			gap.offset, gap.size = start+f.size, end-start-f.size
			return true
		}
	}
	return false
}

// load reads a field of the frame at an address.
func (f *field) load(b *ir.Builder, frame ir.Value, t *ir.Type, name string) ir.Value {
	address := addressIn(b, frame, f.offset, suffixed(name, ".addr"))
	return b.Name(name).Load(t, address, f.align)
}

func (f *field) store(b *ir.Builder, frame, v ir.Value, name string) {
	b.Store(v, addressIn(b, frame, f.offset, suffixed(name, ".addr")), f.align)
}

// suffixed derives a name from another, and leaves the nameless so.
func suffixed(name, suffix string) string {
	if name == "" {
		return ""
	}
	return name + suffix
}

// slack returns what must be allocated besides the frame, so that it can be aligned in memory that has less alignment.
func (fr *frame) slack(allocated int64) int64 { return max(fr.align-allocated, 0) }

// alignedIn returns the first address in memory at which the frame can lie.
func (fr *frame) alignedIn(b *ir.Builder, memory ir.Value) ir.Value {
	index := fr.layout.IndexType(memory.Type())
	past, mask := b.PtrAdd(memory, ir.Int(index, fr.align-1)), ir.Int(index, -fr.align)
	return b.Name("aligned").CallIntrinsic(intrinsic.PtrMask, []*ir.Type{memory.Type(), index}, past, mask)
}

// framePromises returns the attributes of a parameter that is a frame.
func framePromises(size, align int64) []ir.Attr {
	return []ir.Attr{
		ir.AttrNoUndef.Attr(), ir.AttrNonNull.Attr(), ir.AttrAlign.With(uint64(align)),
		ir.AttrDereferenceable.With(uint64(size)),
	}
}
