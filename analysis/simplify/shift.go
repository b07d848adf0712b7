package simplify

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// isTooFar reports whether a shift by a constant amount is poison in every element.
func (s Simplifier) isTooFar(amount ir.Value) bool {
	if vector, ok := amount.(*ir.ConstAggregate); ok {
		return !slices.ContainsFunc(vector.Elems(), func(elem ir.Constant) bool { return !s.isTooFar(elem) })
	}
	n, ok := match.Int(amount)
	return s.isUndef(amount) || ok && n.ShiftAmount() >= n.Width()
}

func (s Simplifier) shift(b binary) ir.Value {
	x, y, width := b.x, b.y, b.x.Type().Bits()
	switch flag, extended := match.Unary(y, ir.OpSExt); {
	case match.IsZero(x):
		return zeroLike(x)
	case match.IsZero(y), extended && isBool(flag): // The amount is 0, or it is -1 and the shift poison.
		return x
	case s.isTooFar(y):
		return poisonLike(x)
	}
	if v := s.overChoices(b); v != nil {
		return v
	}
	switch amount := s.q.Bits(y); {
	case amount.UMin().ShiftAmount() >= width:
		return poisonLike(x)
	case amount.MinTrailingZeros() >= bits.Len(uint(width-1)): // Any amount but 0 is too far.
		return x
	case b.flags.Has(ir.NSW):
		before := s.q.Bits(x)
		after := before.Shift(ir.OpShl, amount, 0, 0)
		if before.IsNegative() && after.IsNonNegative() || before.IsNonNegative() && after.IsNegative() {
			return poisonLike(x) // The sign changes.
		}
	}
	if s.isUndef(x) { // With a flag, it can be chosen to give poison unless the amount is 0.
		return either(b.flags != 0, x, zeroLike(x))
	}
	return nil
}

func (s Simplifier) shiftLeft(b binary) ir.Value {
	// (a >>exact y) << y => a
	if in := match.Instr(b.x); (in.Is(ir.OpLShr) || in.Is(ir.OpAShr)) && in.Has(ir.Exact) && in.Operand(1) == b.y {
		return in.Operand(0)
	}
	// With its top bit set, x can only be shifted by 0.
	if b.flags.Has(ir.NUW) && match.EveryInt(b.x, apint.Int.IsNegative) {
		return b.x
	}
	// A 1 that is shifted into the sign breaks nsw, so x is 0.
	return when(b.flags.Has(ir.NUW|ir.NSW) && match.IsInt(b.y, uint64(b.x.Type().Bits()-1)), zeroLike(b.x))
}

func (s Simplifier) shiftRight(b binary) ir.Value {
	x, y, arithmetic := b.x, b.y, b.op == ir.OpAShr
	if x == y { // 2^x is greater than x.
		return zeroLike(x)
	}
	if b.flags.Has(ir.Exact) && s.q.Bits(x).One.Bit(0) { // Any amount but 0 would lose that bit.
		return x
	}
	// (a << y) >> y => a, if no bit was lost
	if a, amount, ok := match.Binary(x, ir.OpShl); ok && amount == y {
		if match.Flags(x).Has(choose(arithmetic, ir.NSW, ir.NUW)) {
			return a
		}
		if arithmetic && match.IsAllOnes(a) {
			return onesLike(x)
		}
	}
	if arithmetic {
		if match.IsAllOnes(x) {
			return onesLike(x)
		}
		return when(s.q.SignBits(x) == x.Type().Bits(), x)
	}
	// ((a <<nuw n) | low) >> n => a
	for high, low := range match.Commuted(x, ir.OpOr) {
		a, n, ok := match.Shift(match.With(high, ir.NUW), ir.OpShl)
		if ok && match.IsInt(y, uint64(n)) && s.q.Bits(low).MaxActiveBits() <= n {
			return a
		}
	}
	return nil
}
