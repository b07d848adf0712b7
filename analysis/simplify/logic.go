package simplify

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func (s Simplifier) and(b binary) ir.Value {
	x, y := b.x, b.y
	switch {
	case s.isUndef(y), match.IsZero(y):
		return zeroLike(x)
	case x == y, match.IsAllOnes(y):
		return x
	}
	if mask, ok := match.Int(y); ok {
		// A mask that clears only the zeros that a shift brought in.
		if _, n, ok := match.Shift(x, ir.OpShl); ok && mask.Not().LShr(n).IsZero() {
			return x
		}
		if _, n, ok := match.Shift(x, ir.OpLShr); ok && mask.Not().Shl(n).IsZero() {
			return x
		}
		// (2^a - 1) & 2^n => 0, if a <= n
		if power, one, ok := match.Binary(x, ir.OpAdd); ok && mask.IsPowerOf2() && match.IsAllOnes(one) &&
			s.q.IsPowerOfTwo(power, false) && s.q.Bits(power).MaxActiveBits() <= mask.ActiveBits() {
			return zeroLike(x)
		}
	}
	return s.eitherOrder(b, Simplifier.andShapes, Simplifier.complements, Simplifier.absorbLogical)
}

func (s Simplifier) andShapes(b binary) ir.Value {
	x, y := b.x, b.y
	if !match.Opcode(x).IsBinary() {
		return nil
	}
	// (y | a) & y => y
	if hasOperand(x, ir.OpOr, y) {
		return y
	}
	// (a | ~c) & (a | c) => a
	for a, notC := range match.Commuted(x, ir.OpOr) {
		if c, ok := match.Not(notC); ok && match.IsBinary(y, ir.OpOr, a, c) {
			return a
		}
	}
	// -y & y => y and (y - 1) & y => 0, for a single bit
	if match.IsNeg(x, y) && s.q.IsPowerOfTwo(y, true) {
		return y
	}
	if step, ok := match.Other(x, ir.OpAdd, y); ok && match.IsAllOnes(step) && s.q.IsPowerOfTwo(y, true) {
		return zeroLike(x)
	}
	// (a << n) & ((a << m) - 1) => 0, for a single bit and m <= n
	if a, n, ok := match.Shift(x, ir.OpShl); ok {
		lower, step, _ := match.Binary(y, ir.OpAdd)
		same, m, ok := match.Shift(lower, ir.OpShl)
		if ok && same == a && m <= n && match.IsAllOnes(step) && s.q.IsPowerOfTwo(a, true) {
			return zeroLike(x)
		}
	}
	// ((a | c) ^ a) & ((a | c) ^ c) => 0
	for union, a := range match.Commuted(x, ir.OpXor) {
		if c, ok := match.Other(union, ir.OpOr, a); ok && match.IsBinary(y, ir.OpXor, union, c) {
			return zeroLike(x)
		}
	}
	return nil
}

// complements handles and, or and xor of y and its complement, in any of its forms.
func (s Simplifier) complements(b binary) ir.Value {
	if op := match.Opcode(b.x); op != ir.OpXor && op != ir.OpAdd {
		return nil
	}
	opposite := match.IsNot(b.x, b.y)
	if a, step, ok := match.Binary(b.x, ir.OpAdd); ok && !opposite {
		// a + m and ~m - a
		total, same, _ := match.Binary(b.y, ir.OpSub)
		m, n, constant := bothConstant(step, total)
		opposite = same == a && constant && match.IsAllOnes(fold.Binary(s.q.Layout(), ir.OpXor, m, n))
	}
	if a, m, ok := match.BinaryInt(b.x, ir.OpXor); ok && !opposite {
		same, n, ok := match.BinaryInt(b.y, ir.OpXor)
		opposite = ok && same == a && n == m.Not()
	}
	if !opposite {
		return nil
	}
	return either(b.op == ir.OpAnd, zeroLike(b.x), onesLike(b.x))
}

// absorbLogical handles x & (x && c) => x && c, and the same for or.
func (s Simplifier) absorbLogical(b binary) ir.Value {
	if op := match.Opcode(b.y); op != b.op && op != ir.OpSelect {
		return nil
	}
	first, _, ok := choose(b.op == ir.OpAnd, match.LogicalAnd, match.LogicalOr)(b.y)
	return when(ok && first == b.x, b.y)
}

// maskOfFields handles ((a <<nuw n) | low) & mask, where the mask takes one of the two fields whole.
func (s Simplifier) maskOfFields(b binary) ir.Value {
	mask, ok := match.Int(b.y)
	if !ok {
		return nil
	}
	for high, low := range match.Commuted(b.x, ir.OpOr) {
		a, n, ok := match.Shift(match.With(high, ir.NUW), ir.OpShl)
		if !ok {
			continue
		}
		lowField := apint.LowBits(mask.Width(), s.q.Bits(low).MaxActiveBits())
		highField := apint.LowBits(mask.Width(), s.q.Bits(a).MaxActiveBits()).Shl(n)
		if lowField.IsSubsetOf(mask) && !highField.Intersects(mask) {
			return low
		}
		if highField.IsSubsetOf(mask) && !lowField.Intersects(mask) {
			return high
		}
	}
	return nil
}

func (s Simplifier) or(b binary) ir.Value {
	switch {
	case s.isUndef(b.y), match.IsAllOnes(b.y):
		return onesLike(b.x)
	case b.x == b.y, match.IsZero(b.y):
		return b.x
	}
	return s.eitherOrder(b, Simplifier.complements, Simplifier.orOfLogic, Simplifier.orOfShifts,
		Simplifier.orOfMasked, Simplifier.absorbLogical)
}

// exactNot matches ~a where the all-ones constant has no poison element, so that the value can be reused.
func exactNot(v ir.Value) (a ir.Value, ok bool) {
	for a, ones := range match.Commuted(v, ir.OpXor) {
		if n, ok := match.Int(ones); ok && n.IsAllOnes() {
			return a, true
		}
	}
	return nil, false
}

func (s Simplifier) orOfLogic(b binary) ir.Value {
	x, y := b.x, b.y
	if !match.Opcode(y).IsBitwise() {
		return nil
	}
	notY, _ := match.Not(y)
	// x | (x & a) => x and x | ~(x & a) => -1
	if hasOperand(y, ir.OpAnd, x) {
		return x
	}
	if hasOperand(notY, ir.OpAnd, x) {
		return onesLike(x)
	}
	// (a ^ c) | (a | c) => a | c
	if a, c, ok := match.Binary(x, ir.OpXor); ok && match.IsBinary(y, ir.OpOr, a, c) {
		return y
	}
	// (a & ~c) | (a ^ c) => a ^ c
	for a, notC := range match.Commuted(x, ir.OpAnd) {
		if c, ok := match.Not(notC); ok && match.IsBinary(y, ir.OpXor, a, c) {
			return y
		}
	}
	// (~a | c) | (a ^ c) => -1
	for notA, c := range match.Commuted(x, ir.OpOr) {
		if a, ok := match.Not(notA); ok && match.IsBinary(y, ir.OpXor, a, c) {
			return onesLike(x)
		}
	}
	// (~a ^ c) | (a & c) => ~a ^ c
	for notA, c := range match.Commuted(x, ir.OpXor) {
		if a, ok := exactNot(notA); ok && match.IsBinary(y, ir.OpAnd, a, c) {
			return x
		}
	}
	// (~a & c) | ~(a | c) => ~a
	if p, c, ok := match.Binary(x, ir.OpAnd); ok {
		for notA, c := range match.Orders(p, c) {
			if a, ok := exactNot(notA); ok && match.IsBinary(notY, ir.OpOr, a, c) {
				return notA
			}
		}
	}
	if p, c, ok := match.LogicalAnd(x); ok {
		m, n, isOr := match.LogicalOr(notY)
		for notA, c := range match.Orders(p, c) {
			if a, ok := exactNot(notA); ok && isOr && isPair(m, n, a, c) {
				return notA
			}
		}
	}
	return s.orOfNegated(x, y)
}

func (s Simplifier) orOfNegated(x, y ir.Value) ir.Value {
	inner, _ := match.Not(x)
	_, reusable := exactNot(x)
	// ~(a ^ c) | (a | c) => -1 and ~(a ^ c) | (a & c) => ~(a ^ c)
	if a, c, ok := match.Binary(inner, ir.OpXor); ok {
		if match.IsBinary(y, ir.OpOr, a, c) {
			return onesLike(x)
		}
		return when(reusable && match.IsBinary(y, ir.OpAnd, a, c), x)
	}
	// ~(a & c) | (a ^ c) => ~(a & c)
	a, c, ok := match.Binary(inner, ir.OpAnd)
	return when(ok && reusable && match.IsBinary(y, ir.OpXor, a, c), x)
}

func (s Simplifier) orOfShifts(b binary) ir.Value {
	// (-1 << n) | (-1 >> (k - n)) => -1, if k is at most the width
	left, n, ok := match.Binary(b.x, ir.OpShl)
	right, m, both := match.Binary(b.y, ir.OpLShr)
	if ok && both && match.IsAllOnes(left) && match.IsAllOnes(right) {
		for n, m := range match.Orders(n, m) {
			total, same, _ := match.Binary(m, ir.OpSub)
			if k, ok := match.Int(total); ok && same == n && k.ShiftAmount() <= k.Width() {
				return onesLike(b.x)
			}
		}
	}
	// A funnel shift already holds the plain shift of its own operand.
	if call := match.Intrinsic(b.x, intrinsic.Fshl); call != nil {
		return when(match.IsBinary(b.y, ir.OpShl, call.Arg(0), call.Arg(2)), call)
	}
	if call := match.Intrinsic(b.x, intrinsic.Fshr); call != nil {
		return when(match.IsBinary(b.y, ir.OpLShr, call.Arg(1), call.Arg(2)), call)
	}
	return nil
}

// orOfMasked handles ((a + n) & ~mask) | (a & mask) => a + n, where n leaves the low bits alone.
func (s Simplifier) orOfMasked(b binary) ir.Value {
	sum, high, ok := match.BinaryInt(b.x, ir.OpAnd)
	a, low, both := match.BinaryInt(b.y, ir.OpAnd)
	if !ok || !both || high != low.Not() || !low.IsMask() {
		return nil
	}
	n, ok := match.Other(sum, ir.OpAdd, a)
	return when(ok && s.q.MaskedZero(n, low), sum)
}

func (s Simplifier) xor(b binary) ir.Value {
	switch {
	case s.isUndef(b.y):
		return b.y
	case match.IsZero(b.y):
		return b.x
	case b.x == b.y:
		return zeroLike(b.x)
	}
	return s.eitherOrder(b, Simplifier.complements, Simplifier.xorShapes)
}

func (s Simplifier) xorShapes(b binary) ir.Value {
	// (~a & c) ^ (a | c) => a
	for notA, c := range match.Commuted(b.x, ir.OpAnd) {
		if a, ok := match.Not(notA); ok && match.IsBinary(b.y, ir.OpOr, a, c) {
			return a
		}
	}
	// (~a | c) ^ (a & c) => ~a
	for notA, c := range match.Commuted(b.x, ir.OpOr) {
		if a, ok := exactNot(notA); ok && match.IsBinary(b.y, ir.OpAnd, a, c) {
			return notA
		}
	}
	// (mask -nuw a) ^ mask => a
	a, ok := match.Other(match.With(b.x, ir.NUW), ir.OpSub, b.y)
	return when(ok && match.EveryInt(b.y, apint.Int.IsMask), a)
}
