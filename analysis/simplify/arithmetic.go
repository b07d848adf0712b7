package simplify

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

func (s Simplifier) add(b binary) ir.Value {
	x, y := b.x, b.y
	switch {
	case s.isUndef(y), b.flags.Has(ir.NUW) && match.IsAllOnes(y):
		return y
	case match.IsZero(y):
		return x
	case facts.IsNegation(x, y, false):
		return zeroLike(x)
	case match.IsNot(x, y), match.IsNot(y, x):
		return onesLike(x)
	}
	// (a - y) + y => a
	for x, y := range match.Orders(x, y) {
		if a, subtracted, ok := match.Binary(x, ir.OpSub); ok && subtracted == y {
			return a
		}
	}
	// (a ^ signbit) + signbit => a
	if a, flipped, ok := match.Binary(x, ir.OpXor); ok && b.flags != 0 && isSignBit(y) && isSignBit(flipped) {
		return a
	}
	return s.asBoolean(ir.OpXor, b)
}

func isSignBit(v ir.Value) bool { return match.EveryInt(v, apint.Int.IsSignedMin) }

// asBoolean tries the logical operation that an arithmetic one is on i1.
func (s Simplifier) asBoolean(op ir.Opcode, b binary) ir.Value {
	if isBool(b.x) && s.nest() {
		return s.Binary(op, b.x, b.y, 0)
	}
	return nil
}

func (s Simplifier) sub(b binary) ir.Value {
	x, y := b.x, b.y
	switch {
	case s.isUndef(x), s.isUndef(y):
		return ir.Undef(x.Type())
	case match.IsZero(y):
		return x
	case x == y, match.IsZero(x) && b.flags.Has(ir.NUW):
		return zeroLike(x)
	case match.IsZero(x) && s.q.MaskedZero(y, apint.SignedMax(x.Type().Bits())):
		// Zero and the least value are their own negations.
		return either(b.flags.Has(ir.NSW), zeroLike(x), y)
	}
	// mask -nuw (a ^ mask) => a
	if a, ok := match.Other(y, ir.OpXor, x); ok && b.flags.Has(ir.NUW) && match.EveryInt(x, apint.Int.IsMask) {
		return a
	}
	if v := s.pointerDifference(x, y); v != nil {
		return v
	}
	return s.asBoolean(ir.OpXor, b)
}

// addressOf matches the conversion of a pointer to an integer.
func addressOf(v ir.Value) (ptr ir.Value, ok bool) {
	if op := match.Opcode(v); op == ir.OpPtrToInt || op == ir.OpPtrToAddr {
		return match.Operator(v, op).Operand(0), true
	}
	return nil, false
}

// pointerDifference subtracts two addresses that are constant offsets from one base.
func (s Simplifier) pointerDifference(x, y ir.Value) ir.Value {
	p, ok := addressOf(x)
	q, both := addressOf(y)
	if !ok || !both {
		return nil
	}
	layout := s.q.Layout()
	// In an integer that is wider than an offset, an address that wraps would show.
	required := ir.InBounds.If(x.Type().Bits() > layout.IndexBits(p.Type().AddrSpace()))
	pBase, pOffset := facts.StripOffsets(layout, p, required)
	qBase, qOffset := facts.StripOffsets(layout, q, required)
	if pBase != qBase {
		return nil
	}
	return ir.IntOf(x.Type(), pOffset.Sub(qOffset).SExtOrTrunc(x.Type().Bits()))
}

// regroupSub is regroup for differences.
func (s Simplifier) regroupSub(b binary) ir.Value {
	if !s.nest() {
		return nil
	}
	// (p - q) op r
	try := func(p, q ir.Value, op ir.Opcode, r ir.Value) ir.Value {
		if v := s.Binary(ir.OpSub, p, q, 0); v != nil {
			return s.Binary(op, v, r, 0)
		}
		return nil
	}
	for rest, paired := range match.Commuted(b.x, ir.OpAdd) {
		if v := try(paired, b.y, ir.OpAdd, rest); v != nil {
			return v
		}
	}
	for paired, rest := range match.Commuted(b.y, ir.OpAdd) {
		if v := try(b.x, paired, ir.OpSub, rest); v != nil {
			return v
		}
	}
	if paired, rest, ok := match.Binary(b.y, ir.OpSub); ok {
		return try(b.x, paired, ir.OpAdd, rest)
	}
	wideX, ok := match.Unary(b.x, ir.OpTrunc)
	if wideY, both := match.Unary(b.y, ir.OpTrunc); ok && both && wideX.Type() == wideY.Type() {
		if v := s.Binary(ir.OpSub, wideX, wideY, 0); v != nil {
			return s.cast(ir.OpTrunc, v, b.x.Type())
		}
	}
	return nil
}

func (s Simplifier) mul(b binary) ir.Value {
	switch {
	case s.isUndef(b.y), match.IsZero(b.y), isBool(b.x) && b.flags.Has(ir.NSW):
		return zeroLike(b.x)
	case match.IsOne(b.y):
		return b.x
	}
	// (a /exact y) * y => a
	for x, y := range match.Orders(b.x, b.y) {
		in := match.Instr(x)
		if (in.Is(ir.OpUDiv) || in.Is(ir.OpSDiv)) && in.Has(ir.Exact) && in.Operand(1) == y {
			return in.Operand(0)
		}
	}
	return s.asBoolean(ir.OpAnd, b)
}

func (b binary) isSigned() bool   { return b.op == ir.OpSDiv || b.op == ir.OpSRem }
func (b binary) isDivision() bool { return b.op == ir.OpSDiv || b.op == ir.OpUDiv }

// noWrap returns the flag that matters to a division or remainder.
func (b binary) noWrap() ir.Flags { return ir.NSW.If(b.isSigned()) | ir.NUW.If(!b.isSigned()) }

func (s Simplifier) divideOrRemainder(b binary) ir.Value {
	x, y := b.x, b.y
	// exactly answers for a division that leaves no remainder.
	exactly := func(quotient ir.Value) ir.Value { return either(b.isDivision(), quotient, zeroLike(x)) }
	switch {
	case s.isUndef(y), match.IsZero(y): // The division is undefined, or may be chosen to be.
		return poisonLike(x)
	case s.isUndef(x), match.IsZero(x):
		return zeroLike(x)
	case x == y:
		return exactly(ir.Int(x.Type(), 1))
	}
	if divisor := s.q.Bits(y); divisor.IsZero() {
		return poisonLike(x)
	} else if divisor.MaxActiveBits() == 1 { // It is 1, or it is 0 and the division undefined.
		return exactly(x)
	}
	// (a * y) / y => a, if the product does not wrap
	if a, ok := match.Other(x, ir.OpMul, y); ok {
		_, divisor, isQuotient := match.Binary(a, choose(b.isSigned(), ir.OpSDiv, ir.OpUDiv))
		if match.Flags(x).Has(b.noWrap()) || isQuotient && divisor == y {
			return exactly(a)
		}
	}
	if s.isSmaller(x, y, b.isSigned()) {
		return either(b.isDivision(), zeroLike(x), x)
	}
	return nil
}

// isSmaller reports whether x's magnitude is below y's.
func (s Simplifier) isSmaller(x, y ir.Value, signed bool) bool {
	s.noUndef = true // A remainder becomes x, which must then be smaller at every use.
	if !s.nest() {
		return false
	}
	n, constantDivisor := match.Int(y)
	if !signed {
		return constantDivisor && s.q.Bits(x).UMax().Ult(n) || s.holds(ir.IntULT, x, y)
	}
	if _, divisor, ok := match.Binary(x, ir.OpSRem); ok && divisor == y {
		return true
	}
	t := x.Type()
	if m, ok := match.Int(x); ok && !m.IsSignedMin() {
		return s.holds(ir.IntSLT, y, ir.IntOf(t, m.Abs().Neg())) || s.holds(ir.IntSGT, y, ir.IntOf(t, m.Abs()))
	}
	if constantDivisor && n.IsSignedMin() {
		return s.holds(ir.IntNE, x, y)
	}
	return constantDivisor &&
		s.holds(ir.IntSGT, x, ir.IntOf(t, n.Abs().Neg())) && s.holds(ir.IntSLT, x, ir.IntOf(t, n.Abs()))
}

func (s Simplifier) divide(b binary) ir.Value {
	if b.op == ir.OpSDiv && facts.IsNegation(b.x, b.y, true) {
		return onesLike(b.x)
	}
	n, ok := match.Int(b.y)
	if !ok || !b.flags.Has(ir.Exact) {
		return nil
	}
	if n.TrailingZeros() > 0 && s.q.Bits(b.x).MaxTrailingZeros() < n.TrailingZeros() {
		return poisonLike(b.x) // The dividend has too few factors of two.
	}
	// An exact division undoes a product that does not wrap in the other signedness too, unless it is a shift.
	a, ok := match.Other(match.With(b.x, (ir.NUW|ir.NSW)&^b.noWrap()), ir.OpMul, b.y)
	return when(ok && !n.IsPowerOf2(), a)
}

func (s Simplifier) remainder(b binary) ir.Value {
	if b.isDivision() {
		return nil
	}
	// (y << a) % y => 0 and (a * k*n) % n => 0, if they do not wrap
	exact := match.With(b.x, b.noWrap())
	_, factor, isProduct := match.BinaryInt(exact, ir.OpMul)
	n, constant := match.Int(b.y)
	rem := choose(b.isSigned(), apint.Int.SRem, apint.Int.URem)
	isMultiple := isProduct && constant && !n.IsZero() && rem(factor, n).IsZero()
	if hasOperand(exact, ir.OpShl, b.y) || isMultiple {
		return zeroLike(b.x)
	}
	// x % -1 => 0 and x % -x => 0. The extension of a boolean is -1, or it is 0 and the remainder undefined.
	flag, extended := match.Unary(b.y, ir.OpSExt)
	dividesEvenly := extended && isBool(flag) || facts.IsNegation(b.x, b.y, false)
	return when(b.isSigned() && dividesEvenly, zeroLike(b.x))
}
