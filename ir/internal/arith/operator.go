// Package arith is the scalar arithmetic of LLVM IR, shared by the constant folder and the interpreter.
//
// Operands and results are bit patterns, and never undef or poison: the callers deal with those.
package arith

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// Traps reports whether op is a division or remainder that is undefined for x and y.
func Traps(op ir.Opcode, x, y apint.Int) bool {
	switch op {
	case ir.OpUDiv, ir.OpURem:
		return y.IsZero()
	case ir.OpSDiv, ir.OpSRem:
		return y.IsZero() || y.IsAllOnes() && x.IsSignedMin()
	}
	return false
}

// Int computes an integer operation that does not trap.
func Int(op ir.Opcode, flags ir.Flags, x, y apint.Int) (r apint.Int, poison bool) {
	nuw, nsw, exact := flags.Has(ir.NUW), flags.Has(ir.NSW), flags.Has(ir.Exact)
	switch op {
	case ir.OpAdd:
		return x.Add(y), nuw && wraps(x.UAddOverflow(y)) || nsw && wraps(x.SAddOverflow(y))
	case ir.OpSub:
		return x.Sub(y), nuw && x.Ult(y) || nsw && wraps(x.SSubOverflow(y))
	case ir.OpMul:
		return x.Mul(y), nuw && wraps(x.UMulOverflow(y)) || nsw && wraps(x.SMulOverflow(y))
	case ir.OpUDiv:
		return x.UDiv(y), exact && !x.URem(y).IsZero()
	case ir.OpSDiv:
		return x.SDiv(y), exact && !x.SRem(y).IsZero()
	case ir.OpURem:
		return x.URem(y), false
	case ir.OpSRem:
		return x.SRem(y), false
	case ir.OpAnd:
		return x.And(y), false
	case ir.OpOr:
		return x.Or(y), flags.Has(ir.Disjoint) && x.Intersects(y)
	case ir.OpXor:
		return x.Xor(y), false
	}
	n := y.ShiftAmount()
	switch {
	case n >= x.Width():
		return x, true
	case op == ir.OpShl:
		return x.Shl(n), nuw && wraps(x.UShlOverflow(n)) || nsw && wraps(x.SShlOverflow(n))
	case op == ir.OpLShr:
		return x.LShr(n), exact && x.TrailingZeros() < n
	}
	return x.AShr(n), exact && x.TrailingZeros() < n
}

func wraps(_ apint.Int, wrapped bool) bool { return wrapped }

// Float computes a floating-point binary operation.
func Float(op ir.Opcode, x, y apfloat.Float) apfloat.Float {
	switch op {
	case ir.OpFAdd:
		return x.Add(y)
	case ir.OpFSub:
		return x.Sub(y)
	case ir.OpFMul:
		return x.Mul(y)
	case ir.OpFDiv:
		return x.Div(y)
	}
	return x.Rem(y)
}

// IntCompare computes an icmp.
func IntCompare(p ir.Predicate, x, y apint.Int) bool {
	switch p {
	case ir.IntEQ:
		return x.Eq(y)
	case ir.IntNE:
		return !x.Eq(y)
	case ir.IntUGT:
		return x.Ugt(y)
	case ir.IntUGE:
		return x.Uge(y)
	case ir.IntULT:
		return x.Ult(y)
	case ir.IntULE:
		return x.Ule(y)
	case ir.IntSGT:
		return x.Sgt(y)
	case ir.IntSGE:
		return x.Sge(y)
	case ir.IntSLT:
		return x.Slt(y)
	}
	return x.Sle(y)
}

// FloatCompare computes an fcmp.
func FloatCompare(p ir.Predicate, x, y apfloat.Float) bool { return apfloat.Order(p)&x.Compare(y) != 0 }

// Cast converts between integers and floating-point numbers. The types may be vectors of the scalars meant.
func Cast(op ir.Opcode, flags ir.Flags, x apint.Int, from, to *ir.Type) (r apint.Int, poison bool) {
	width := to.Bits()
	switch op {
	case ir.OpTrunc:
		losesBits := flags.Has(ir.NUW) && x.ActiveBits() > width || flags.Has(ir.NSW) && x.SignificantBits() > width
		return x.Trunc(width), losesBits
	case ir.OpZExt:
		return x.ZExt(width), flags.Has(ir.NonNeg) && x.IsNegative()
	case ir.OpSExt:
		return x.SExt(width), false
	case ir.OpFPToUI, ir.OpFPToSI:
		r, status := apfloat.FromBits(from.Format(), x).ToInt(width, op == ir.OpFPToSI)
		return r, status&apfloat.Invalid != 0
	case ir.OpUIToFP, ir.OpSIToFP:
		f, _ := apfloat.FromInt(to.Format(), x, op == ir.OpSIToFP)
		return f.Bits(), flags.Has(ir.NonNeg) && x.IsNegative()
	case ir.OpFPTrunc, ir.OpFPExt:
		f, _ := apfloat.FromBits(from.Format(), x).Convert(to.Format())
		return f.Bits(), false
	}
	return x, false
}
