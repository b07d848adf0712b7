package facts

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
)

// maxRepeatedBytes bounds the size of a constant that is looked at byte by byte.
const maxRepeatedBytes = 1024

// RepeatedByte returns the i8 that a store of v may write to each of its bytes, or nil.
// Undefined bytes match any other.
func RepeatedByte(layout *ir.DataLayout, v ir.Value) ir.Value {
	t := v.Type()
	i8 := t.Context().Int(8)
	c, isConstant := v.(ir.Constant)
	switch {
	case t == i8:
		return v
	case ir.IsZero(v):
		return ir.Zero(i8)
	case !isConstant || t.IsScalable() || layout.SizeInBits(t)%8 != 0 || layout.StoreSize(t) > maxRepeatedBytes:
		return nil
	}
	repeated := ir.Undef(i8)
	for offset := range layout.StoreSize(t) {
		b := fold.LoadAt(layout, i8, c, offset)
		if _, isNumber := b.(*ir.ConstInt); isNumber && (ir.IsUndef(repeated) || b == repeated) {
			repeated = b
		} else if b == nil || !ir.IsUndefOrPoison(b) {
			return nil
		}
	}
	return repeated
}
