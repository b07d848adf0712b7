package fold

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
)

// IntCast extends or truncates an integer, or a vector of them, to the type t.
func IntCast(dl *ir.DataLayout, x ir.Constant, t *ir.Type, signed bool) ir.Constant {
	switch {
	case x == nil || x.Type() == t:
		return x
	case x.Type().Bits() > t.Bits():
		return Cast(dl, ir.OpTrunc, x, t)
	case signed:
		return Cast(dl, ir.OpSExt, x, t)
	}
	return Cast(dl, ir.OpZExt, x, t)
}

// Cast converts x to the type t.
func Cast(dl *ir.DataLayout, op ir.Opcode, x ir.Constant, t *ir.Type) ir.Constant {
	if r := cast(dl, op, x, t); r != nil {
		return r
	}
	if _, isFloat := x.(*ir.ConstFloat); isFloat && t.IsVector() {
		x = ir.Vector(x) // The reader gives the expression this form, and reading what was printed must change nothing.
	}
	if op == ir.OpTrunc || op >= ir.OpPtrToInt {
		return newExpr(op, t, x)
	}
	return nil
}

// canGiveAnything reports whether a cast of undef may be taken for undef, and not for one particular value.
func canGiveAnything(dl *ir.DataLayout, op ir.Opcode, from, to *ir.Type) bool {
	switch op {
	case ir.OpZExt, ir.OpSExt, ir.OpUIToFP, ir.OpSIToFP, ir.OpFPExt:
		return false
	case ir.OpIntToPtr, ir.OpPtrToInt, ir.OpPtrToAddr:
		return dl == nil || dl.ScalarBits(from) >= dl.ScalarBits(to)
	}
	return true
}

func cast(dl *ir.DataLayout, op ir.Opcode, x ir.Constant, t *ir.Type) ir.Constant {
	from := x.Type()
	switch {
	case from == t:
		return x
	case ir.IsPoison(x):
		return ir.Poison(t)
	case ir.IsUndef(x) && canGiveAnything(dl, op, from, t):
		return ir.Undef(t)
	case t.Kind() == ir.AMXKind:
		return nil
	case ir.IsUndef(x), ir.IsZero(x) && op != ir.OpAddrSpaceCast: // Null may be another number in another space.
		return ir.Zero(t)
	case isExpr(x):
		return castExpr(dl, op, x.(*ir.ConstExpr), t)
	case t.IsVector() && from.IsVector() && t.Len() == from.Len():
		castLane := func(l []ir.Constant) ir.Constant { return Cast(dl, op, l[0], t.Elem()) }
		return lanewise(t, []ir.Constant{x}, castLane)
	case t.IsVector() || from.IsVector():
		return regroup(dl, x, t)
	}
	bits, ok := bitsOf(x)
	if !ok || t.IsPtr() || op == ir.OpBitCast && (isDoubleDouble(from) || isDoubleDouble(t)) {
		return nil
	}
	r, poison := arith.Cast(op, 0, bits, from, t)
	if poison {
		return ir.Poison(t)
	}
	return fromBits(t, r)
}

// isDoubleDouble reports whether t is ppc_fp128, or a vector of it. Its larger half comes first in memory in either
// byte order, so it is not laid out like the integer of its bits.
func isDoubleDouble(t *ir.Type) bool {
	return t.Scalar().IsFloat() && t.Format() == apfloat.PPCDoubleDouble
}

// fromBits returns the scalar integer or floating-point constant with these bits.
func fromBits(t *ir.Type, bits apint.Int) ir.Constant {
	if t.IsFloat() {
		return ir.FloatOf(t, apfloat.FromBits(t.Format(), bits))
	}
	return ir.IntOf(t, bits)
}

// CanBypassAddrSpace reports whether addrspacecasts from one pointer type through a second to a third do what a direct
// cast does. LangRef makes a cast reversible only between integral pointers, and only if its result is dereferenceable.
// A narrower pointer cannot hold every address, and a cast that widens one decides by its space how to fill it up.
func CanBypassAddrSpace(dl *ir.DataLayout, from, middle, to *ir.Type) bool {
	areIntegral := !dl.IsNonIntegral(from) && !dl.IsNonIntegral(middle) && !dl.IsNonIntegral(to)
	return areIntegral && dl.ScalarBits(middle) >= max(dl.ScalarBits(from), dl.ScalarBits(to))
}

// castExpr merges a cast with the expression beneath it.
func castExpr(dl *ir.DataLayout, op ir.Opcode, x *ir.ConstExpr, t *ir.Type) ir.Constant {
	source, inner := x.Expr().Operands[0], x.Op()
	toInt := op == ir.OpPtrToInt || op == ir.OpPtrToAddr
	switch {
	case op == inner && (op == ir.OpTrunc || op == ir.OpBitCast),
		op == inner && op == ir.OpAddrSpaceCast && CanBypassAddrSpace(dl, source.Type(), x.Type(), t),
		op == ir.OpTrunc && inner == ir.OpPtrToInt:
		return Cast(dl, inner, source, t)
	case toInt && inner == ir.OpIntToPtr:
		kept := dl.IntPtrType(x.Type())
		if op == ir.OpPtrToAddr {
			kept = dl.IndexType(x.Type())
		}
		return IntCast(dl, IntCast(dl, source, kept, false), t, false)
	case op == ir.OpIntToPtr && inner == ir.OpPtrToInt:
		if source.Type() == t && x.Type().Bits() >= dl.ScalarBits(t) {
			return source
		}
	case toInt && inner == ir.OpGEP && x.Type().IsPtr():
		if a := splitAddress(dl, x); ir.IsZero(a.base) {
			return ir.IntOf(t, a.offset.ZExtOrTrunc(t.Bits()))
		}
		index := x.Expr().Operands[1]
		// The address of ptr + (0 - n) is that of ptr, minus n.
		addsBytes := x.NumOperands() == 2 && x.SourceType() == t.Context().Int(8)
		e, isDifference := exprOf(index, ir.OpSub)
		if addsBytes && isDifference && ir.IsZero(e.Operands[0]) && e.Type == dl.IntPtrType(x.Type()) {
			return IntCast(dl, Binary(dl, ir.OpSub, Cast(dl, ir.OpPtrToInt, source, e.Type), e.Operands[1]), t, false)
		}
	}
	return nil
}

// regroup is a bitcast that changes the number of lanes.
func regroup(dl *ir.DataLayout, x ir.Constant, t *ir.Type) ir.Constant {
	from := x.Type()
	if from.Bits() == 0 || t.Bits() == 0 || isDoubleDouble(from) || isDoubleDouble(t) {
		return nil
	}
	if from.IsScalable() {
		if bits, ok := bitsOf(ir.SplatValue(x)); ok && (bits.IsAllOnes() || t.Bits()%from.Bits() == 0) {
			return ir.Splat(t, fromBits(t.Elem(), bits.Splat(t.Bits())))
		}
		return nil
	}
	total := from.TotalBits()
	position := func(lane, width int) int {
		if dl.BigEndian() {
			return total - (lane+1)*width
		}
		return lane * width
	}
	// The lanes are laid side by side, with a mask each of the bits that are undef and poison.
	bits, undef, poison := apint.Zero(total), apint.Zero(total), apint.Zero(total)
	for i := range max(from.Len(), 1) {
		elem, at := x, position(i, from.Bits())
		if from.IsVector() {
			elem = ir.Element(x, i)
		}
		switch part, known := bitsOf(elem); {
		case known:
			bits = bits.Insert(part, at)
		case ir.IsUndef(elem):
			undef = undef.Insert(apint.AllOnes(from.Bits()), at)
		case ir.IsPoison(elem):
			poison = poison.Insert(apint.AllOnes(from.Bits()), at)
		default:
			return nil
		}
	}
	lane := func(i int) ir.Constant {
		switch width, at := t.Bits(), position(i, t.Bits()); {
		case poison.Extract(width, at).IsAllOnes():
			return ir.Poison(t.Scalar())
		case undef.Extract(width, at).IsAllOnes() && width <= from.Bits():
			return ir.Undef(t.Scalar())
		default:
			return fromBits(t.Scalar(), bits.Extract(width, at))
		}
	}
	if t.IsVector() {
		return build(t, lane)
	}
	return lane(0)
}
