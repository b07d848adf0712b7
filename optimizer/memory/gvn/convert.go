package gvn

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// A load may read a part of an earlier value, or read it as another type. These functions do in registers what the
// way through memory would have done.

func hasPlainBits(t *ir.Type) bool {
	scalar := t.Scalar()
	return !t.IsScalable() && (scalar.IsInt() || scalar.IsFloat() || scalar.IsPtr())
}

// canConvert reports whether bytes of v can be read as type t.
func (g *numberer) canConvert(v ir.Value, t *ir.Type) bool {
	from := v.Type()
	if from == t {
		return true
	}
	size, wanted := g.layout.SizeInBits(from), g.layout.SizeInBits(t)
	if from.IsVector() && t.IsVector() && from.IsScalable() && t.IsScalable() {
		return size == wanted && !from.Scalar().IsPtr() && !t.Scalar().IsPtr()
	}
	if !hasPlainBits(from) || !hasPlainBits(t) || size%8 != 0 || size < wanted {
		return false
	}
	// Of a non-integral pointer, only the bits of null are known.
	return !g.layout.IsNonIntegral(from) && !g.layout.IsNonIntegral(t) || ir.IsZero(v)
}

// lanesNest reports whether each lane of a value of type t, at a byte offset in one of type from, is made of whole
// lanes of that. A scalar is one lane.
func (g *numberer) lanesNest(from *ir.Type, offset int64, t *ir.Type) bool {
	if from == t {
		return true
	}
	lane := int64(g.layout.ScalarBits(from))
	return int64(g.layout.ScalarBits(t))%lane == 0 && 8*offset%lane == 0
}

// repeatByte returns the integer that has count copies of one byte.
func repeatByte(b *ir.Builder, oneByte ir.Value, count int) ir.Value {
	t := b.Context().Int(8 * count)
	single := b.ZExt(oneByte, t)
	v := single
	for filled := 1; filled < count; {
		if 2*filled <= count {
			v, filled = b.Or(v, b.Shl(v, ir.Int(t, int64(8*filled)))), 2*filled
		} else {
			v, filled = b.Or(single, b.Shl(v, ir.Int(t, 8))), filled+1
		}
	}
	return v
}

// convert returns the value of type t that lies at an offset in v's bytes.
func (g *numberer) convert(b *ir.Builder, v ir.Value, offset int64, t *ir.Type) ir.Value {
	if ir.IsZero(v) {
		return ir.Zero(t)
	}
	from := v.Type()
	if from.IsVector() && from.Scalar() == t && g.layout.ScalarBits(t)%8 == 0 && g.lanesNest(from, offset, t) {
		return b.ExtractElement(v, b.Context().I64(offset/g.layout.StoreSize(t)))
	}
	if from.Scalar().IsPtr() {
		v = b.Cast(ir.OpPtrToInt, v, g.layout.IntPtrType(from))
	}
	if g.layout.SizeInBits(from) != g.layout.SizeInBits(t) {
		v = g.extractBits(b, v, offset, t)
	}
	if t.Scalar().IsPtr() {
		return b.Cast(ir.OpIntToPtr, b.BitCast(v, g.layout.IntPtrType(t)), t)
	}
	return b.BitCast(v, t)
}

// extractBits returns, as an integer, the bits of a narrower type t at a byte offset in v.
func (g *numberer) extractBits(b *ir.Builder, v ir.Value, offset int64, t *ir.Type) ir.Value {
	if v.Type().IsVector() && !facts.In(g.f).NotPoison(v) {
		v = b.Freeze(v) // As one integer, a poison lane would spoil the others.
	}
	c, size, bytes := b.Context(), g.layout.SizeInBits(v.Type()), g.layout.StoreSize(t)
	v = b.BitCast(v, c.Int(int(size)))
	shift := 8 * offset
	if g.layout.BigEndian() {
		shift = size - 8*(offset+bytes)
	}
	if shift != 0 {
		v = b.LShr(v, ir.Int(v.Type(), shift))
	}
	return b.Trunc(b.Trunc(v, c.Int(8*int(bytes))), c.Int(int(g.layout.SizeInBits(t))))
}
