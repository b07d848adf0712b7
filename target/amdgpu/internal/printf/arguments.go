package printf

import (
	"encoding/binary"
	"strings"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/match"
)

// encode returns the fields in which the record holds an argument.
func encode(b *ir.Builder, arg ir.Value, conversion byte) []ir.Value {
	t, layout := arg.Type(), b.Module().Layout()
	isNarrow := layout.AllocSize(t)%wordBytes != 0
	switch {
	case conversion == 's' && t.IsPtr() && t.AddrSpace() == gpu.Constant:
		return stringFields(b.Context(), layout, arg)
	case conversion == 'f':
		arg = narrowed(arg)
	}
	if !isNarrow || !t.Scalar().IsInt() && !t.Scalar().IsFloat() {
		return []ir.Value{arg}
	}
	shaped := func(bits int) *ir.Type {
		if t.IsVector() {
			return b.Context().Vector(b.Context().Int(bits), t.Len())
		}
		return b.Context().Int(bits)
	}
	isSigned := t.Scalar().IsInt() && !strings.ContainsRune("ouxX", rune(conversion))
	return []ir.Value{b.IntCast(b.BitCast(arg, shaped(t.Scalar().Bits())), shaped(8*wordBytes), isSigned)}
}

// narrowed undoes the promotion of a float to double. The host tells the two apart by their sizes.
func narrowed(arg ir.Value) ir.Value {
	single := arg.Type().Context().Float(apfloat.Single)
	if ext := match.Op(arg, ir.OpFPExt); ext != nil && ext.Operand(0).Type() == single {
		return ext.Operand(0)
	}
	if x, ok := arg.(*ir.ConstFloat); ok && x.Value().Format() == apfloat.Double {
		if narrow, exact := x.Value().Convert(apfloat.Single); exact {
			return ir.FloatOf(single, narrow)
		}
	}
	return arg
}

// stringFields returns the text itself, since the host cannot follow a pointer. OpenCL allows only literals here.
func stringFields(c *ir.Context, layout *ir.DataLayout, ptr ir.Value) (words []ir.Value) {
	text, ok := facts.ConstantString(layout, ptr)
	switch {
	case !ok:
		text = "???"
	case text == "":
		text = "\x00\xff\xff\xff" // The host takes a word of zeros for a null pointer.
	}
	if text[0] != 0 {
		text += "\x00"
	}
	data := append([]byte(text), make([]byte, ir.AlignUp(int64(len(text)), wordBytes)-int64(len(text)))...)
	for ; len(data) > 0; data = data[wordBytes:] {
		words = append(words, c.ConstInt(apint.New(8*wordBytes, uint64(binary.LittleEndian.Uint32(data)))))
	}
	return words
}
