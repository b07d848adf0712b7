package facts

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// Recurrence is a phi that starts at Start and then becomes Next, a binary operation on the phi and Step.
type Recurrence struct {
	Phi, Next   *ir.Instr
	Start, Step ir.Value
	Entry       *ir.Block // where Start comes from
}

// RecurrenceOf recognises a recurrence. The phi may be either operand of Next, and Step may vary.
func RecurrenceOf(phi *ir.Instr) (r Recurrence, ok bool) {
	if !phi.Is(ir.OpPhi) || phi.NumIncoming() != 2 {
		return r, false
	}
	for i := range 2 {
		next := match.Instr(phi.Operand(i))
		if next == nil || !next.Op().IsBinary() || next.Block() == nil {
			continue
		}
		for at := range 2 {
			if match.Instr(next.Operand(at)) == phi {
				r.Phi, r.Next, r.Entry = phi, next, phi.IncomingBlock(1-i)
				r.Start, r.Step = phi.Operand(1-i), next.Operand(1-at)
				return r, true
			}
		}
	}
	return r, false
}

// CheckedArithmetic recognises a call such as llvm.sadd.with.overflow. For any other value, call is nil.
func CheckedArithmetic(v ir.Value) (op ir.Opcode, signed bool, call *ir.Instr) {
	if call = match.Op(v, ir.OpCall); call != nil {
		switch id := call.Intrinsic(); id {
		case intrinsic.SAddWithOverflow, intrinsic.UAddWithOverflow:
			return ir.OpAdd, id == intrinsic.SAddWithOverflow, call
		case intrinsic.SSubWithOverflow, intrinsic.USubWithOverflow:
			return ir.OpSub, id == intrinsic.SSubWithOverflow, call
		case intrinsic.SMulWithOverflow, intrinsic.UMulWithOverflow:
			return ir.OpMul, id == intrinsic.SMulWithOverflow, call
		}
	}
	return ir.OpInvalid, false, nil
}

// MinMax recognises an integer minimum or maximum, as an intrinsic or as a select of what is compared.
// The result is x if "x pred y" holds, and pred is strict.
func MinMax(v ir.Value) (pred ir.Predicate, x, y ir.Value, ok bool) {
	cond, x, y, ok := match.Select(v)
	if !ok {
		return match.MinMax(v)
	}
	return MinMaxOf(cond, x, y)
}

// MinMaxOf is [MinMax] for "cond ? yes : no".
func MinMaxOf(cond, yes, no ir.Value) (pred ir.Predicate, x, y ir.Value, ok bool) {
	x, y = yes, no
	c, ok := ComparisonOf(cond, true)
	if !ok || c.Pred.IsEquality() {
		return 0, nil, nil, false
	}
	if c.X == y {
		c.Pred, x, y = c.Pred.Inverse(), y, x
	}
	if c.X != x || c.Y != y && !sameBoundary(c.Pred, c.Y, y) {
		return 0, nil, nil, false
	}
	return c.Pred.Strict(), x, y, true
}

// sameBoundary reports whether "x pred a" is the comparison with b of the other strictness.
func sameBoundary(pred ir.Predicate, a, b ir.Value) bool {
	m, ok := match.Int(a)
	n, both := match.Int(b)
	if !ok || !both {
		return false
	}
	region := ranges.ExactRegion(pred, m)
	return region == ranges.ExactRegion(pred.Strict(), n) || region == ranges.ExactRegion(pred.NonStrict(), n)
}

// Abs recognises a select that gives the magnitude of x, or its negation.
func Abs(v ir.Value) (x ir.Value, negated, ok bool) {
	cond, yes, no, ok := match.Select(v)
	if !ok || !IsNegation(yes, no, false) {
		return nil, false, false
	}
	pred, tested, n, ok := match.ICmpInt(cond)
	if !ok || tested != yes && tested != no || n.Width() == 1 {
		return nil, false, false
	}
	// Zero is its own negation, so it may go to either arm.
	testsNegative := pred == ir.IntSLT && (n.IsZero() || n.IsOne())
	testsPositive := pred == ir.IntSGT && (n.IsZero() || n.IsAllOnes())
	if !testsNegative && !testsPositive {
		return nil, false, false
	}
	// x must be poison only where the select is. Of a - b and b - a, the one that is not tested may be so alone.
	x = tested
	if inner, ok := match.Neg(tested); ok && (inner == yes || inner == no) {
		x = inner
	}
	return x, (pred == ir.IntSLT) == (tested == yes), true
}

// IsNegation reports whether x is -y; with needNSW, also that neither is the least signed value.
func IsNegation(x, y ir.Value, needNSW bool) bool {
	flags := ir.NSW.If(needNSW)
	for x, y := range match.Orders(x, y) {
		if zero, inner, ok := match.Binary(match.With(x, flags), ir.OpSub); ok && inner == y && match.IsZero(zero) {
			return true
		}
	}
	a, b, ok := match.Binary(match.With(x, flags), ir.OpSub)
	return ok && match.IsBinary(match.With(y, flags), ir.OpSub, b, a)
}

// IsInversion reports whether two comparisons of one value always have opposite results.
func IsInversion(x, y ir.Value) bool {
	a, ok := ComparisonOf(x, true)
	b, both := ComparisonOf(y, false)
	if both && b.Y == a.X {
		b = b.Swapped()
	}
	if !ok || !both || a.X != b.X || a.SameSign != b.SameSign {
		return false
	}
	if a.Y == b.Y {
		return a.Pred == b.Pred
	}
	m, ok := match.Int(a.Y)
	n, both := match.Int(b.Y)
	if !ok || !both || a.SameSign && m.IsNegative() != n.IsNegative() {
		return false // With samesign, the two would be poison for different values.
	}
	return ranges.ExactRegion(a.Pred, m) == ranges.ExactRegion(b.Pred, n)
}

// SignTest reports whether "x pred n" tests x's sign bit alone, and whether it holds for a negative x.
func SignTest(pred ir.Predicate, n apint.Int) (ifNegative, ok bool) {
	switch pred {
	case ir.IntSLT, ir.IntSGE:
		ok = n.IsZero()
	case ir.IntSLE, ir.IntSGT:
		ok = n.IsAllOnes()
	case ir.IntULT, ir.IntUGE:
		ok = n.IsSignedMin()
	case ir.IntULE, ir.IntUGT:
		ok = n.IsSignedMax()
	}
	return ok && pred.IsLess() == pred.IsSigned(), ok
}

// BitTest is the condition X & Mask == Want, or != if Pred is [ir.IntNE].
type BitTest struct {
	X          ir.Value
	Pred       ir.Predicate
	Mask, Want apint.Int
}

// BitTestOf recognises a condition that tests some bits: an equality on a masked value, an ordering such as
// x <u 8 or x <s 0, or a truncation to i1. With throughTrunc, X is the source of a truncation that is compared.
func BitTestOf(cond ir.Value, throughTrunc bool) (BitTest, bool) {
	inner, inverted := match.Not(cond)
	if !inverted {
		inner = cond
	}
	if x, ok := match.Unary(inner, ir.OpTrunc); ok && cond.Type().Bits() == 1 {
		width := x.Type().Bits()
		return BitTest{x, equalityIf(inverted), apint.One(width), apint.Zero(width)}, true
	}
	pred, x, y, ok := match.ICmp(cond)
	n, constant := match.IntOrPoison(y)
	if !ok || !constant {
		return BitTest{}, false
	}
	test, ok := bitTestFor(pred, x, n)
	if wide, truncated := match.Unary(test.X, ir.OpTrunc); ok && truncated && throughTrunc {
		width := wide.Type().Bits()
		test.X, test.Mask, test.Want = wide, test.Mask.ZExt(width), test.Want.ZExt(width)
	}
	return test, ok
}

// equalityIf returns the predicate eq or ne.
func equalityIf(equal bool) ir.Predicate {
	if equal {
		return ir.IntEQ
	}
	return ir.IntNE
}

// bitTestFor is [BitTestOf] for the condition "x pred n".
func bitTestFor(pred ir.Predicate, x ir.Value, n apint.Int) (BitTest, bool) {
	if pred.IsEquality() {
		inner, y, ok := match.Binary(x, ir.OpAnd)
		mask, constant := match.IntOrPoison(y)
		return BitTest{inner, pred, mask, n}, ok && constant
	}
	region := ranges.ExactRegion(pred, n)
	if ifNegative, ok := SignTest(pred, n); ok {
		return BitTest{x, equalityIf(!ifNegative), apint.SignedMin(n.Width()), apint.Zero(n.Width())}, true
	}
	// An aligned interval whose length is a power of two is the set of values with certain high bits.
	for _, equality := range [...]ir.Predicate{ir.IntEQ, ir.IntNE} {
		if mask := region.Lower().Sub(region.Upper()); mask.IsNegatedPowerOf2() && region.Lower().IsSubsetOf(mask) {
			return BitTest{x, equality, mask, region.Lower()}, true
		}
		region = region.Inverse()
	}
	return BitTest{}, false
}
