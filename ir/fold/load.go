package fold

import (
	"math/big"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// maxReinterpreted is the most bytes that a load assembles from values of other types.
const maxReinterpreted = 32

// Load returns the value of type t at a pointer into a constant global.
func Load(dl *ir.DataLayout, t *ir.Type, ptr ir.Constant) ir.Constant {
	offset, exact := apint.Zero(dl.IndexBits(ptr.Type().AddrSpace())), true
	for {
		a := splitAddress(dl, ptr)
		offset = offset.Add(a.offset.SExtOrTrunc(offset.Width()))
		switch base := a.base.(type) {
		case *ir.Variable:
			switch init := base.DefinitiveInit(); {
			case init == nil || !base.IsConstant():
				return nil
			case exact && offset.FitsInt64():
				return LoadAt(dl, t, init, offset.Int64())
			default:
				return LoadUniform(dl, t, init)
			}
		case *ir.Alias:
			if base.IsIFunc() || base.IsInterposable() {
				return nil
			}
			ptr = base.Target()
		case *ir.ConstExpr:
			if base.Op() != ir.OpGEP && base.Op() != ir.OpAddrSpaceCast {
				return nil
			}
			ptr, exact = base.Expr().Operands[0], exact && base.Op() == ir.OpAddrSpaceCast
		default:
			return nil
		}
	}
}

// LoadAt returns the value of type t at an offset in memory that holds init.
func LoadAt(dl *ir.DataLayout, t *ir.Type, init ir.Constant, offset int64) ir.Constant {
	if r := memberAt(dl, t, init, offset); r != nil {
		return r
	}
	if !init.Type().IsScalable() && offset >= dl.AllocSize(init.Type()) {
		return ir.Poison(t)
	}
	if r := LoadUniform(dl, t, init); r != nil {
		return r
	}
	return reinterpret(dl, t, init, offset)
}

// LoadUniform returns the value of type t that a load gives at any offset in memory that holds init.
func LoadUniform(dl *ir.DataLayout, t *ir.Type, init ir.Constant) ir.Constant {
	from := init.Type()
	switch {
	case ir.IsPoison(init):
		return ir.Poison(t)
	case ir.IsUndef(init):
		return ir.Undef(t)
	case dl.SizeInBits(from)%8 != 0 || t.Kind() == ir.AMXKind || t.Kind() == ir.TargetKind:
		return nil
	case ir.IsZero(init):
		return ir.Zero(t)
	case from.IsVector():
		init = ir.SplatValue(init)
	}
	if bits, ok := bitsOf(init); ok && bits.IsAllOnes() && t.Bits() > 0 {
		return ir.Splat(t, fromBits(t.Scalar(), apint.AllOnes(t.Bits())))
	}
	return nil
}

// memberAt finds a member of c that starts at offset and converts to t bit for bit.
func memberAt(dl *ir.DataLayout, t *ir.Type, c ir.Constant, offset int64) ir.Constant {
	for c != nil && offset >= 0 {
		if offset == 0 {
			if r := coerce(dl, t, c); r != nil || dl.SizeInBits(c.Type()) < dl.SizeInBits(t) {
				return r
			}
		}
		i, start := elementAt(dl, c.Type(), offset)
		c, offset = ir.Element(c, i), offset-start
	}
	return nil
}

// elementAt returns the element of t that covers offset, or -1, and where it starts.
func elementAt(dl *ir.DataLayout, t *ir.Type, offset int64) (index int, start int64) {
	var stride int64
	switch {
	case t.IsScalable():
	case t.IsStruct() && t.Len() > 0:
		index = dl.FieldAt(t, offset)
		return index, dl.FieldOffset(t, index)
	case t.IsArray():
		stride = dl.AllocSize(t.Elem())
	case t.IsVector() && dl.ScalarBits(t)%8 == 0:
		stride = dl.StoreSize(t.Elem())
	}
	if stride <= 0 {
		return -1, 0
	}
	return int(offset / stride), offset - offset%stride
}

// coerce returns what a load of type t gives from the start of c, if a cast says that.
func coerce(dl *ir.DataLayout, t *ir.Type, c ir.Constant) ir.Constant {
	from := c.Type()
	if from == t {
		return c
	}
	if dl.SizeInBits(from) < dl.SizeInBits(t) || t.IsScalable() && !from.IsScalable() {
		return nil
	}
	if r := LoadUniform(dl, t, c); r != nil {
		return r
	}
	isSameSize := dl.SizeInBits(from) == dl.SizeInBits(t) && from.IsScalable() == t.IsScalable()
	if !isSameSize || dl.IsNonIntegral(from) || dl.IsNonIntegral(t) {
		return nil
	}
	switch {
	case from.IsInt() && t.IsPtr():
		return Cast(dl, ir.OpIntToPtr, c, t)
	case from.IsPtr() && t.IsInt():
		return Cast(dl, ir.OpPtrToInt, c, t)
	case from.Bits() > 0 && t.Bits() > 0:
		return Cast(dl, ir.OpBitCast, c, t)
	}
	return nil
}

// reinterpret assembles a scalar or a vector from the bytes of init.
func reinterpret(dl *ir.DataLayout, t *ir.Type, init ir.Constant, offset int64) ir.Constant {
	if dl.ScalarBits(t) == 0 || t.IsScalable() || init.Type().IsScalable() || dl.StoreSize(t) > maxReinterpreted {
		return nil
	}
	window := make([]byte, dl.StoreSize(t))
	if offset <= -int64(len(window)) {
		return ir.Poison(t)
	}
	if !copyBytes(dl, window, init, -offset) {
		return nil
	}
	if !dl.BigEndian() {
		slices.Reverse(window)
	}
	bits := t.Context().ConstInt(apint.FromBig(int(dl.SizeInBits(t)), new(big.Int).SetBytes(window)))
	switch {
	case !t.Scalar().IsPtr():
		return Cast(dl, ir.OpBitCast, bits, t)
	case dl.IsNonIntegral(t) && !ir.IsZero(bits):
		return nil
	}
	return Cast(dl, ir.OpIntToPtr, Cast(dl, ir.OpBitCast, bits, dl.IntPtrType(t)), t)
}

// copyBytes writes the part of c that overlaps the window, where c starts at position at.
// It reports whether those bytes are known. Padding and undef are left as zeros.
func copyBytes(dl *ir.DataLayout, window []byte, c ir.Constant, at int64) bool {
	t := c.Type()
	size := dl.StoreSize(t)
	if at >= int64(len(window)) || at+size <= 0 || ir.IsZero(c) || ir.IsUndefOrPoison(c) {
		return true
	}
	if e, ok := exprOf(c, ir.OpIntToPtr); ok && e.Operands[0].Type() == dl.IntPtrType(t) {
		c = e.Operands[0]
	}
	if bits, ok := bitsOf(c); ok {
		if dl.BigEndian() && isDoubleDouble(t) {
			const halfBits = 64
			bits = bits.Shl(halfBits).Or(bits.LShr(halfBits))
		}
		for i := max(0, -at); i < size && at+i < int64(len(window)); i++ {
			significance := i
			if dl.BigEndian() {
				significance = size - 1 - i
			}
			window[at+i] = byte(bits.LShr(8 * int(significance)).Uint64())
		}
		return bits.Width()%8 == 0
	}
	first, _ := elementAt(dl, t, max(0, -at))
	if first < 0 {
		return false
	}
	for i := first; i < t.Len(); i++ {
		start := at + elementOffset(dl, t, i)
		if start >= int64(len(window)) {
			break
		}
		if elem := ir.Element(c, i); elem == nil || !copyBytes(dl, window, elem, start) {
			return false
		}
	}
	return true
}

func elementOffset(dl *ir.DataLayout, t *ir.Type, i int) int64 {
	switch {
	case t.IsStruct():
		return dl.FieldOffset(t, i)
	case t.IsArray():
		return int64(i) * dl.AllocSize(t.Elem())
	}
	return int64(i) * dl.StoreSize(t.Elem())
}
