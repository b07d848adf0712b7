package fold

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
)

// Binary returns x op y. A division that would trap is poison. Denormals are not flushed.
func Binary(dl *ir.DataLayout, op ir.Opcode, x, y ir.Constant) ir.Constant {
	if r := binary(dl, op, x, y); r != nil {
		return r
	}
	if op == ir.OpAdd || op == ir.OpSub || op == ir.OpXor {
		return newExpr(op, x.Type(), x, y)
	}
	return nil
}

// binary is Binary, but does not fall back on an expression of the same operands.
func binary(dl *ir.DataLayout, op ir.Opcode, x, y ir.Constant) ir.Constant {
	t := x.Type()
	a, aIsInt := x.(*ir.ConstInt)
	b, bIsInt := y.(*ir.ConstInt)
	switch {
	case aIsInt && bIsInt:
		if !arith.Traps(op, a.Value(), b.Value()) {
			if r, poison := arith.Int(op, 0, a.Value(), b.Value()); !poison {
				return ir.IntOf(t, r)
			}
		}
		return ir.Poison(t)
	case isIdentity(op, y):
		return x
	case op.IsCommutative() && isIdentity(op, x):
		return y
	case ir.IsPoison(x) || ir.IsPoison(y):
		return ir.Poison(t)
	case t.IsVector():
		binaryLane := func(l []ir.Constant) ir.Constant { return Binary(dl, op, l[0], l[1]) }
		return lanewise(t, []ir.Constant{x, y}, binaryLane)
	case t.IsFloat():
		return floatBinary(op, x, y)
	case ir.IsUndef(x) || ir.IsUndef(y):
		return withUndef(op, x, y)
	case aIsInt && op.IsCommutative():
		return Binary(dl, op, y, x)
	}
	return symbolic(dl, op, x, y)
}

// isIdentity reports whether x op c is x.
func isIdentity(op ir.Opcode, c ir.Constant) bool {
	switch c := c.(type) {
	case *ir.ConstInt:
		switch op {
		case ir.OpMul, ir.OpUDiv, ir.OpSDiv:
			return c.Value().IsOne()
		case ir.OpAnd:
			return c.Value().IsAllOnes()
		}
		return c.Value().IsZero() && !op.IsIntDivRem()
	case *ir.ConstFloat:
		switch op {
		case ir.OpFAdd:
			return c.Value().IsNegZero()
		case ir.OpFSub:
			return c.Value().IsPosZero()
		}
		return op != ir.OpFRem && c.Value().IsExactly(1)
	case *ir.ConstSplat, *ir.ConstZero:
		return isIdentity(op, ir.SplatValue(c))
	}
	return false
}

// withUndef picks the value of an undef operand that gives the simplest result.
func withUndef(op ir.Opcode, x, y ir.Constant) ir.Constant {
	t, both := x.Type(), x == y
	isOdd := func(c ir.Constant) bool { n, ok := c.(*ir.ConstInt); return ok && n.Value().Bit(0) }
	switch {
	case op.IsIntDivRem() && (ir.IsUndef(y) || ir.IsZero(y)), op.IsShift() && ir.IsUndef(y):
		return ir.Poison(t) // The divisor can be zero, and the amount too large.
	case op == ir.OpXor && both:
		return ir.Zero(t)
	case both, op == ir.OpAdd, op == ir.OpSub, op == ir.OpXor, op == ir.OpMul && (isOdd(x) || isOdd(y)):
		return ir.Undef(t) // These can give any value.
	case op == ir.OpOr:
		return ir.AllOnes(t)
	}
	return ir.Zero(t)
}

// symbolic folds an integer operation of which an operand is an expression.
func symbolic(dl *ir.DataLayout, op ir.Opcode, x, y ir.Constant) ir.Constant {
	t := x.Type()
	if n, ok := y.(*ir.ConstInt); ok {
		switch v := n.Value(); {
		case v.IsZero() && op.IsIntDivRem():
			return ir.Poison(t)
		case v.IsZero(), op == ir.OpOr && v.IsAllOnes():
			return y
		case v.IsOne() && (op == ir.OpURem || op == ir.OpSRem):
			return ir.Zero(t)
		case op == ir.OpAnd:
			return masked(dl, x, v)
		}
		if inner, ok := exprOf(x, op); ok && op.IsAssociative() {
			if _, ok := inner.Operands[1].(*ir.ConstInt); ok {
				return Binary(dl, op, inner.Operands[0], Binary(dl, op, inner.Operands[1], y))
			}
		}
	}
	if op == ir.OpSub { // Two addresses in one global differ by their offsets.
		g, from, _ := GlobalOffset(dl, x)
		if h, to, ok := GlobalOffset(dl, y); ok && g == h && t.Bits() <= from.Width() {
			return ir.IntOf(t, from.Sub(to).Trunc(t.Bits()))
		}
	}
	if t.IsBool() && (op == ir.OpAdd || op == ir.OpSub) {
		return Binary(dl, ir.OpXor, x, y)
	}
	return nil
}

// masked folds x & mask where x is an address whose alignment fixes its low bits.
func masked(dl *ir.DataLayout, x ir.Constant, mask apint.Int) ir.Constant {
	g, offset, ok := GlobalOffset(dl, x)
	if !ok {
		return nil
	}
	known, low := apint.New(mask.Width(), uint64(alignment(dl, g)-1)), offset.ZExtOrTrunc(mask.Width())
	switch {
	case mask.IsSubsetOf(known):
		return ir.IntOf(x.Type(), low.And(mask))
	case mask.Not().IsSubsetOf(known.AndNot(low)):
		return x
	}
	return nil
}

func floatBinary(op ir.Opcode, x, y ir.Constant) ir.Constant {
	t := x.Type()
	a, aKnown := x.(*ir.ConstFloat)
	b, bKnown := y.(*ir.ConstFloat)
	switch {
	case aKnown && bKnown:
		return ir.FloatOf(t, arith.Float(op, a.Value(), b.Value()))
	case ir.IsUndef(y) && x == y && op != ir.OpFRem:
		// Two free operands can give anything, but no remainder is infinite.
		return y
	case ir.IsUndef(y) && op == ir.OpFSub && aKnown && a.Value().IsNegZero():
		return y
	case ir.IsUndef(x) || ir.IsUndef(y): // It can be a NaN.
		return ir.FloatOf(t, apfloat.NaN(t.Format()))
	}
	return nil
}

// FNeg returns x with its sign flipped.
func FNeg(x ir.Constant) ir.Constant {
	if ir.IsUndefOrPoison(x) {
		return x
	}
	return mapFloats(x, func(v apfloat.Float) (apfloat.Float, bool) { return v.Neg(), true })
}

// mapFloats applies op to each number in a scalar or vector, and leaves undef and poison.
func mapFloats(c ir.Constant, op func(apfloat.Float) (apfloat.Float, bool)) ir.Constant {
	if c == nil || ir.IsUndefOrPoison(c) {
		return c
	}
	if c.Type().IsVector() {
		return lanewise(c.Type(), []ir.Constant{c}, func(l []ir.Constant) ir.Constant { return mapFloats(l[0], op) })
	}
	if x, ok := c.(*ir.ConstFloat); ok {
		if r, ok := op(x.Value()); ok {
			return ir.FloatOf(c.Type(), r)
		}
	}
	return nil
}

// mayReadAsZero reports whether one of in's operands has a denormal that its function does not read as it is.
func mayReadAsZero(in *ir.Instr, operands []ir.Constant) bool {
	return slices.ContainsFunc(operands, func(c ir.Constant) bool {
		if c == nil || !c.Type().Scalar().IsFloat() {
			return false
		}
		_, operand := arith.DenormalMode(in.Func(), c.Type().Format())
		return operand != arith.KeepDenormal && hasDenormal(c)
	})
}

func hasDenormal(c ir.Constant) bool {
	x, ok := c.(*ir.ConstFloat)
	return ok && x.Value().IsDenormal() || slices.ContainsFunc(ir.Parts(c), hasDenormal)
}

// floatInstr folds floating-point arithmetic or a comparison, flushing denormals as its function does.
func floatInstr(in *ir.Instr, x, y ir.Constant) ir.Constant {
	result, operand := arith.DenormalMode(in.Func(), x.Type().Format())
	if operand != arith.KeepDenormal {
		if x, y = mapFloats(x, operand.Apply), mapFloats(y, operand.Apply); x == nil || y == nil {
			return nil
		}
	}
	if in.Op() == ir.OpFCmp {
		return Compare(in.Layout(), in.Predicate(), x, y)
	}
	r := Binary(in.Layout(), in.Op(), x, y)
	if result != arith.KeepDenormal {
		return mapFloats(r, result.Apply)
	}
	return r
}
