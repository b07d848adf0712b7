package facts

import (
	"bytes"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
)

// maxAssembledBytes bounds how much of a constant is laid out as bytes for one question.
const maxAssembledBytes = 1 << 16

// ConstantBytes returns the known bytes at ptr, which points into a constant global. They run across its rows and
// fields, and stop short of its end only at padding, an address, undef or a limit. Only if complete is set do they
// reach the end, so that an access beyond them is undefined.
func ConstantBytes(layout *ir.DataLayout, ptr ir.Value) (data string, complete bool) {
	return (&byteReader{layout: layout}).read(ptr)
}

// ConstantString returns the text at ptr before its terminating zero, if all of that is constant.
func ConstantString(layout *ir.DataLayout, ptr ir.Value) (string, bool) {
	data, _ := (&byteReader{layout: layout, stopsAtZero: true}).read(ptr)
	text, _, terminated := strings.Cut(data, "\x00")
	if !terminated {
		return "", false // What is known of its start must not be taken for the whole.
	}
	return text, true
}

// byteReader lays out a constant as it is in memory.
type byteReader struct {
	layout      *ir.DataLayout
	stopsAtZero bool
	data        []byte
}

func (r *byteReader) read(ptr ir.Value) (data string, complete bool) {
	base, offset := StripOffsets(r.layout, ptr, 0)
	v, ok := base.(*ir.Variable)
	if !ok || !v.IsConstant() || v.DefinitiveInit() == nil {
		return "", false
	}
	init := v.DefinitiveInit()
	if !offset.FitsInt64() || offset.IsNegative() || offset.Int64() > r.layout.AllocSize(init.Type()) {
		return "", false
	}
	if text, ok := init.(*ir.ConstBytes); ok {
		return text.Data()[offset.Int64():], true // The usual case needs no copy.
	}
	complete = r.add(init, offset.Int64())
	return string(r.data), complete
}

// add appends the bytes of c from an offset on, and reports whether reading may go on behind c.
func (r *byteReader) add(c ir.Constant, from int64) bool {
	t := c.Type()
	size := r.layout.AllocSize(t)
	if from >= size {
		return true
	}
	switch c := c.(type) {
	case *ir.ConstBytes:
		text := c.Data()[from:]
		return r.put([]byte(text[:min(len(text), maxAssembledBytes+1)]))
	case *ir.ConstInt:
		if int64(t.Bits()) != 8*size {
			return false // Its padding has no known value.
		}
		encoded := make([]byte, size)
		for i := range encoded {
			encoded[i] = byte(c.Value().Extract(8, 8*i).Uint64())
		}
		if r.layout.BigEndian() {
			slices.Reverse(encoded)
		}
		return r.put(encoded[from:])
	case *ir.ConstAggregate:
		return !t.IsVector() && r.addMembers(c, from)
	}
	if ir.IsZero(c) && r.stopsAtZero {
		return r.put([]byte{0})
	}
	return ir.IsZero(c) && r.put(make([]byte, min(size-from, maxAssembledBytes+1)))
}

func (r *byteReader) addMembers(c *ir.ConstAggregate, from int64) bool {
	t := c.Type()
	startOf := func(i int) int64 { return r.layout.FieldOffset(t, i) }
	first := 0
	if t.IsArray() {
		stride := r.layout.AllocSize(t.Elem())
		startOf, first = func(i int) int64 { return int64(i) * stride }, int(from/stride)
	}
	for i := first; i < t.Len(); i++ {
		member, start := c.Elems()[i], startOf(i)
		if followsPadding := start > from; followsPadding || !r.add(member, from-start) {
			return false
		}
		from = max(from, start+r.layout.AllocSize(member.Type()))
	}
	return from == r.layout.AllocSize(t)
}

func (r *byteReader) put(more []byte) bool {
	r.data = append(r.data, more...)
	isTerminated := r.stopsAtZero && bytes.IndexByte(more, 0) >= 0
	return !isTerminated && len(r.data) <= maxAssembledBytes
}
