package sroa

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// This file does in registers what memory did by itself: reinterpret a value, and read or write a part of it.

func isScalarOrVector(t *ir.Type) bool {
	s := t.Scalar()
	return (s.IsInt() || s.IsFloat() || s.IsPtr()) && !t.IsScalable()
}

// canConvert reports whether a value stored as one type can be loaded as the other with casts alone.
func canConvert(layout *ir.DataLayout, from, to *ir.Type) bool {
	if from == to {
		return true
	}
	if !isScalarOrVector(from) || !isScalarOrVector(to) || layout.SizeInBits(from) != layout.SizeInBits(to) {
		return false
	}
	a, b := from.Scalar(), to.Scalar()
	if a.IsPtr() && b.IsFloat() || a.IsFloat() && b.IsPtr() {
		return false
	}
	return a == b || !layout.IsNonIntegral(a) && !layout.IsNonIntegral(b)
}

func (r *rewriter) convert(v ir.Value, to *ir.Type) ir.Value {
	from := v.Type()
	if from.Scalar() == to.Scalar() {
		return r.b.BitCast(v, to)
	}
	if from.Scalar().IsPtr() {
		v = r.b.Cast(ir.OpPtrToInt, v, r.layout.IntPtrType(from))
	}
	if to.Scalar().IsPtr() {
		return r.b.Cast(ir.OpIntToPtr, r.b.BitCast(v, r.layout.IntPtrType(to)), to)
	}
	return r.b.BitCast(v, to)
}

// shiftOf returns the position of the lowest bit of a part that lies offset bytes into an integer.
func (r *rewriter) shiftOf(whole, part *ir.Type, offset int64) int64 {
	if r.layout.BigEndian() {
		offset = r.layout.StoreSize(whole) - r.layout.StoreSize(part) - offset
	}
	return 8 * offset
}

func (r *rewriter) extractBits(v ir.Value, part *ir.Type, offset int64) ir.Value {
	if shift := r.shiftOf(v.Type(), part, offset); shift != 0 {
		v = r.named("extract.shift").LShr(v, ir.Int(v.Type(), shift))
	}
	return r.named("extract.trunc").Trunc(v, part)
}

// insertBits returns old with v in the place of the bytes at an offset.
func (r *rewriter) insertBits(old, v ir.Value, offset int64) ir.Value {
	whole, part := old.Type(), v.Type()
	if whole == part {
		return v
	}
	v = r.named("insert.ext").ZExt(v, whole)
	shift := r.shiftOf(whole, part, offset)
	if shift != 0 {
		v = r.named("insert.shift").Shl(v, ir.Int(whole, shift))
	}
	others := apint.LowBits(whole.Bits(), part.Bits()).Shl(int(shift)).Not()
	old = r.named("insert.mask").And(old, ir.IntOf(whole, others))
	return r.named("insert.insert").Or(old, v)
}

func (r *rewriter) extractElements(v ir.Value, first, n int) ir.Value {
	if n == v.Type().Len() {
		return v
	}
	if n == 1 {
		return r.named("vec.extract").ExtractElement(v, r.b.Context().I32(first))
	}
	mask := make([]int, n)
	for i := range mask {
		mask[i] = first + i
	}
	return r.named("vec.extract").Shuffle(v, nil, mask)
}

func (r *rewriter) insertElements(old, v ir.Value, first int) ir.Value {
	c := r.b.Context()
	if !v.Type().IsVector() {
		return r.named("vec.insert").InsertElement(old, v, c.I32(first))
	}
	mask, chosen := make([]int, old.Type().Len()), make([]ir.Constant, old.Type().Len())
	for i := range mask {
		mask[i], chosen[i] = ir.PoisonLane, c.False()
		if i >= first && i < first+v.Type().Len() {
			mask[i], chosen[i] = i-first, c.True()
		}
	}
	wide := r.named("vec.expand").Shuffle(v, nil, mask)
	return r.named("vecblend").Select(ir.Vector(chosen...), wide, old)
}

// repeatByte returns the integer of size bytes that are all the same.
func (r *rewriter) repeatByte(v ir.Value, size int64) ir.Value {
	if size == 1 {
		return v
	}
	t := r.b.Context().Int(int(8 * size))
	wide := r.named("zext").ZExt(v, t)
	ones := apint.AllOnes(t.Bits()).UDiv(apint.LowBits(t.Bits(), 8)) // 0x0101...
	return r.named("isplat").Mul(wide, ir.IntOf(t, ones))
}
