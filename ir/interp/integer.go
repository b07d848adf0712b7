package interp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
)

func (m *Machine) intBinary(opcode ir.Opcode, flags ir.Flags, x, y Value) Value {
	if r, ok := addressArithmetic(opcode, flags, x, y); ok {
		return r
	}
	x, y = x.asNumber(), y.asNumber()
	width := x.bits.Width()
	if opcode.IsIntDivRem() {
		m.checkDivision(opcode, x, y)
	}
	if x.IsPoison() || y.IsPoison() {
		return Poison(width)
	}
	if !x.isUndef() && !y.isUndef() {
		return orPoison(arith.Int(opcode, flags, x.bits, y.bits))
	}
	if m.choices == trackAll && (flags != 0 || opcode.IsShift() && y.isUndef()) {
		return Poison(width)
	}
	bits, poison := arith.Int(opcode, 0, x.bits, y.bits)
	if poison {
		return Poison(width)
	}
	return partlyUndef(bits, undefResult(opcode, x, y))
}

// addressArithmetic keeps exact the sums and differences that do not depend on where an object lies.
func addressArithmetic(opcode ir.Opcode, flags ir.Flags, x, y Value) (Value, bool) {
	switch {
	case x.object == nil || x.rare != nil || y.rare != nil || flags != 0:
	case opcode == ir.OpSub && x.object == y.object:
		return Int(x.bits.Sub(y.bits)), true
	case y.object == nil && (opcode == ir.OpAdd || opcode == ir.OpSub):
		bits, _ := arith.Int(opcode, 0, x.bits, y.bits)
		return Value{bits: bits, object: x.object}, true
	}
	return Value{}, false
}

func (m *Machine) checkDivision(opcode ir.Opcode, x, y Value) {
	least, most := y.bits.AndNot(y.UndefBits()), y.bits.Or(y.UndefBits())
	mayBeLeast := x.IsPoison() || m.choices == trackAll && x.isUndef()
	switch {
	case y.IsPoison() || y.isUndef() && least.IsZero():
		m.requireDefined(y, "the divisor")
	case least.IsZero():
		m.stop(Undefined, "division by zero")
	case arith.Traps(opcode, x.bits, y.bits):
		m.stop(Undefined, "the signed division overflows")
	case mayBeLeast && arith.Traps(opcode, apint.SignedMin(most.Width()), most):
		m.requireDefined(x, "a dividend of -1")
	}
}

// undefResult returns the bits of x op y that undef bits of the operands can reach.
func undefResult(opcode ir.Opcode, x, y Value) apint.Int {
	ux, uy := x.UndefBits(), y.UndefBits()
	either, all := ux.Or(uy), apint.AllOnes(ux.Width())
	switch {
	case opcode == ir.OpAnd:
		return either.And(x.bits.Or(ux)).And(y.bits.Or(uy))
	case opcode == ir.OpOr:
		return either.And(x.bits.Not().Or(ux)).And(y.bits.Not().Or(uy))
	case opcode == ir.OpXor:
		return either
	case opcode == ir.OpMul:
		// An undef bit reaches the product no lower than the other factor's lowest possible 1 shifts it.
		fromX := ux.TrailingZeros() + y.bits.Or(uy).TrailingZeros()
		fromY := uy.TrailingZeros() + x.bits.Or(ux).TrailingZeros()
		return all.Shl(min(fromX, fromY))
	case opcode == ir.OpAdd || opcode == ir.OpSub:
		// Carries differ between the two extreme results wherever they can differ at all.
		low, high := y.bits.AndNot(uy), y.bits.Or(uy)
		if opcode == ir.OpSub {
			low, high = high, low
		}
		least, _ := arith.Int(opcode, 0, x.bits.AndNot(ux), low)
		most, _ := arith.Int(opcode, 0, x.bits.Or(ux), high)
		return either.Or(least.Xor(most))
	case opcode.IsShift() && uy.IsZero():
		shifted, _ := arith.Int(opcode, 0, ux, y.bits)
		return shifted
	}
	return all
}

// bounds returns the least and the greatest number that v can be.
func bounds(v Value, signed bool) (least, most apint.Int) {
	undef := v.UndefBits()
	least, most = v.bits.AndNot(undef), v.bits.Or(undef)
	if top := undef.Width() - 1; signed && undef.IsNegative() {
		return least.SetBit(top), most.ClearBit(top)
	}
	return least, most
}

func (m *Machine) compareInts(p ir.Predicate, flags ir.Flags, x, y Value) Value {
	if x.IsPoison() || y.IsPoison() {
		return Poison(1)
	}
	holds, sameSign := arith.IntCompare(p, x.bits, y.bits), flags.Has(ir.SameSign)
	if x.rare == nil && y.rare == nil {
		return orPoison(apint.FromBool(holds), sameSign && x.bits.IsNegative() != y.bits.IsNegative())
	}
	if sameSign && m.choices == trackAll {
		return Poison(1)
	}
	certain := !x.bits.Xor(y.bits).IsSubsetOf(x.UndefBits().Or(y.UndefBits()))
	if !p.IsEquality() {
		xLeast, xMost := bounds(x, p.IsSigned())
		yLeast, yMost := bounds(y, p.IsSigned())
		certain = arith.IntCompare(p, xLeast, yMost) == arith.IntCompare(p, xMost, yLeast)
	}
	return partlyUndef(apint.FromBool(holds), apint.FromBool(!certain))
}

func (m *Machine) cast(f *frame, o *op, x Value, from *ir.Type) Value {
	to := o.typ.Scalar()
	if m.choices == trackAll && from.IsPtr() && to.IsInt() {
		m.checkCapture(x, from, nil)
	}
	switch {
	case x.IsPoison():
		return Poison(m.layout.ScalarBits(to))
	case from.IsPtr() || to.IsPtr():
		return m.castPointer(o.opcode, x, from, to)
	case from.IsFloat() || to.IsFloat():
		return m.castFloat(f, o, x.asNumber(), from, to)
	case x.isPlain():
		return orPoison(arith.Cast(o.opcode, o.flags, x.bits, from, to))
	case o.flags != 0 && m.choices == trackAll:
		return Poison(to.Bits())
	}
	bits, _ := arith.Cast(o.opcode, 0, x.bits, from, to)
	undef, _ := arith.Cast(o.opcode, 0, x.asNumber().UndefBits(), from, to)
	return partlyUndef(bits, undef)
}

func (m *Machine) choose(cond, x, y Value, t *ir.Type) Value {
	switch {
	case cond.rare == nil && cond.bits.IsOne():
		return x
	case cond.rare == nil:
		return y
	case x.Elems() != nil:
		return generate(len(x.Elems()), func(i int) Value {
			return m.choose(cond.lane(i), x.lane(i), y.lane(i), t.At(i))
		})
	case cond.IsPoison() || m.choices == trackAll && (x.IsPoison() || y.IsPoison()):
		return Poison(x.bits.Width())
	case x == y || y.IsPoison():
		return x
	case x.IsPoison():
		return y
	case x.object != nil || y.object != nil:
		return whollyUndef(x.bits)
	}
	return partlyUndef(x.bits, x.bits.Xor(y.bits).Or(x.UndefBits()).Or(y.UndefBits()))
}

func (m *Machine) freeze(v Value, _ *ir.Type) Value {
	switch {
	case v.IsPoison():
		return m.either(m.arbitrary(v.bits.Width()))
	case m.choices != trackAll:
		v.rare = nil
	}
	return v
}
