package facts

import (
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// bitsGiven returns what a condition says about v's bits.
func (q Query) bitsGiven(v ir.Value, c Condition, width int) knownbits.Bits {
	if q.comparedWidth(v) < width {
		return knownbits.Unknown(width) // A comparison of such pointers says nothing of their high bits.
	}
	if match.Opcode(c.Value) == ir.OpICmp {
		return bitsGivenTest(v, c, width)
	}
	logic := Logic[knownbits.Bits]{knownbits.Unknown(width), knownbits.Bits.Refine, knownbits.Bits.Common}
	return logic.Learn(c, func(c Condition) knownbits.Bits { return bitsGivenTest(v, c, width) })
}

func bitsGivenTest(v ir.Value, c Condition, width int) knownbits.Bits {
	// What is known of a truncation is known of the low bits, and with nuw the others are zero.
	widened := func(trunc ir.Value, low knownbits.Bits) knownbits.Bits {
		if match.Flags(trunc).Has(ir.NUW) {
			return low.ZExt(width)
		}
		return low.AnyExt(width)
	}
	truncates := func(trunc ir.Value) bool { x, ok := match.Unary(trunc, ir.OpTrunc); return ok && x == v }
	var compared Comparison
	switch isCompare := compared.read(match.Op(c.Value, ir.OpICmp), c.Holds); {
	case c.Value == v:
		return knownbits.Of(apint.FromBool(c.Holds))
	case truncates(c.Value):
		return widened(c.Value, knownbits.Of(apint.FromBool(c.Holds)))
	case isCompare && truncates(compared.X):
		return widened(compared.X, bitsGivenComparison(compared.X, compared, compared.X.Type().Bits()))
	case isCompare:
		return bitsGivenComparison(v, compared, width)
	}
	return knownbits.Unknown(width)
}

// bitsGivenComparison handles "v pred n" and "(v op operand) pred n".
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
	masksOneBit := in.Is(ir.OpAnd) && constant && operand.IsPowerOf2()
	if c.Pred == ir.IntNE && masksOneBit && (n.IsZero() || n == operand) {
		c.Pred, n = ir.IntEQ, n.Xor(operand) // One bit that is not this value is the other.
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

// complementary finds shapes that keep apart bits which are not known one by one.
// A value that is read twice must not be undef.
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
	left, right := match.Instr(x), match.Instr(y)
	if left.Is(ir.OpShl) && right.Is(ir.OpLShr) || left.Is(ir.OpLShr) && right.Is(ir.OpShl) {
		total, amount, ok := match.Binary(left.Operand(1), ir.OpSub)
		n, constant := match.Int(total)
		return ok && constant && amount == right.Operand(1) && n.ShiftAmount() >= n.Width() && q.NotUndef(amount)
	}
	return false
}
