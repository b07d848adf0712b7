package facts

import (
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// bitsGiven returns what the value of a condition says about v's bits.
func (q Query) bitsGiven(v, cond ir.Value, holds bool, width int) knownbits.Bits {
	known := knownbits.Unknown(width)
	if cond == v {
		return knownbits.Of(apint.FromBool(holds))
	}
	in := match.Instr(cond)
	switch {
	case in == nil:
		return known
	case in.Is(ir.OpICmp):
		c, _ := ComparisonOf(cond, holds)
		if x, ok := match.Unary(c.X, ir.OpTrunc); ok && x == v {
			narrow := bitsGivenComparison(c.X, c, c.X.Type().Bits())
			if match.Flags(c.X).Has(ir.NUW) {
				return narrow.ZExt(width)
			}
			return narrow.AnyExt(width)
		}
		return bitsGivenComparison(v, c, width)
	case in.Is(ir.OpTrunc) && in.Operand(0) == v:
		if in.Has(ir.NUW) {
			return knownbits.Of(apint.FromBool(holds)).ZExt(width)
		}
		return knownbits.Of(apint.FromBool(holds)).AnyExt(width)
	case q.exhausted():
		return known
	}
	if x, ok := match.Not(cond); ok {
		return q.deeper().bitsGiven(v, x, !holds, width)
	}
	if x, y, both, ok := connective(cond, holds); ok {
		left, right := q.deeper().bitsGiven(v, x, holds, width), q.deeper().bitsGiven(v, y, holds, width)
		if both {
			return left.Refine(right)
		}
		return left.Common(right)
	}
	return known
}

func bitsGivenComparison(v ir.Value, c Comparison, width int) knownbits.Bits {
	known := knownbits.Unknown(width)
	n, ok := match.Int(c.Y)
	if !ok && c.X == v && ir.IsZero(c.Y) {
		n, ok = apint.Zero(width), true
	}
	if !ok || n.Width() != width {
		return known
	}
	isV := func(x ir.Value) bool {
		ptr, cast := match.Unary(x, ir.OpPtrToInt)
		return x == v || cast && ptr == v
	}
	if isV(c.X) {
		return ranges.ExactRegion(c.Pred, n).Bits()
	}
	in := match.Instr(c.X)
	if in == nil || !in.Op().IsBinary() {
		return known
	}
	first := isV(in.Operand(0))
	if !first && (!isV(in.Operand(1)) || !in.IsCommutative()) {
		return known
	}
	operand, constant := match.Int(in.Operand(btoi(first)))
	if c.Pred == ir.IntNE && in.Is(ir.OpAnd) && constant && operand.IsPowerOf2() && (n.IsZero() || n == operand) {
		c.Pred, n = ir.IntEQ, n.Xor(operand)
	}
	if _, _, _, sum := match.AddLike(in); sum && constant && c.Pred != ir.IntEQ {
		known = ranges.ExactRegion(c.Pred, n).Offset(operand.Neg()).Bits()
	}
	other := knownbits.Unknown(width)
	if constant {
		other = knownbits.Of(operand)
	}
	return known.Refine(operandBits(in, ranges.ExactRegion(c.Pred, n).Bits(), other))
}

// operandBits works back from the bits of a binary operation's result, and of one operand, to those of the other.
func operandBits(in *ir.Instr, result, other knownbits.Bits) knownbits.Bits {
	width := result.Width()
	known := knownbits.Unknown(width)
	amount, constant := other.Constant()
	n := amount.ShiftAmount()
	switch op := in.Op(); {
	case op == ir.OpAnd:
		return knownbits.Bits{Zero: result.Zero.And(other.One), One: result.One}
	case op == ir.OpOr:
		return knownbits.Bits{Zero: result.Zero, One: result.One.And(other.Zero)}
	case op == ir.OpAdd && in.Has(ir.NUW):
		return known.WithLeadingZeros(result.MinLeadingZeros())
	case op == ir.OpSub && in.Has(ir.NUW):
		return known.WithLeadingOnes(result.MinLeadingOnes())
	case op == ir.OpShl && constant && n < width:
		return knownbits.Bits{Zero: result.Zero.LShr(n), One: result.One.LShr(n)}
	case op.IsShift() && constant && n < width:
		return knownbits.Bits{Zero: result.Zero.Shl(n), One: result.One.Shl(n)}
	}
	return known
}

// NoCommonBits reports whether no bit is set in both x and y.
func (q Query) NoCommonBits(x, y ir.Value) bool {
	return q.complementary(x, y) || q.complementary(y, x) || q.Bits(x).Disjoint(q.Bits(y))
}

// complementary finds shapes that keep apart bits which are not known one by one. A value that is read twice must not be undef.
func (q Query) complementary(x, y ir.Value) bool {
	for a, b := range match.Commuted(x, ir.OpAnd) {
		// a & ~m against m or c & m
		if m, ok := match.Not(b); ok {
			if _, masked := match.Other(y, ir.OpAnd, m); (masked || y == m) && q.NotUndef(m) {
				return true
			}
		}
		// a & b against ~(a | b)
		if either, ok := match.Not(y); ok && match.IsBinary(either, ir.OpOr, a, b) && q.NotUndef(a) && q.NotUndef(b) {
			return true
		}
	}
	// x against (x & b) ^ b
	for masked, b := range match.Commuted(y, ir.OpXor) {
		if match.IsBinary(masked, ir.OpAnd, x, b) && q.NotUndef(x) && q.NotUndef(b) {
			return true
		}
	}
	// ext a against ext ~a
	if a, _, ok := match.Ext(x); ok {
		b, _, ok := match.Ext(y)
		return ok && match.IsNot(b, a) && q.NotUndef(a)
	}
	// a << (n - v) against b >> v, or the reverse, with n at least the width
	if left, right := match.Instr(x), match.Instr(y); left.Is(ir.OpShl) && right.Is(ir.OpLShr) || left.Is(ir.OpLShr) && right.Is(ir.OpShl) {
		total, amount, ok := match.Binary(left.Operand(1), ir.OpSub)
		n, constant := match.Int(total)
		return ok && constant && amount == right.Operand(1) && n.ShiftAmount() >= n.Width()
	}
	return false
}
