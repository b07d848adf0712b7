package term

import "github.com/lithe/lithe/ir/apint"

// A SAT solver cannot show that multiplication distributes, and hardly that addition is associative. So arithmetic
// terms are interned by their polynomial. A term keeps the shape in which it was first made, though: the conditions
// for overflow mention its partial sums, and the solver needs the same adders in both.

// representative returns the first term that was made for p. If there is none, x op y becomes it.
func (b *Builder) representative(p polynomial, op Op, x, y *Term) *Term {
	if op == Add || op == Mul {
		x, y = ordered(x, y)
	}
	if len(p) > maxMonomials || p.degree() > maxDegree {
		return b.node(op, x.Width, 0, x, y)
	}
	k := p.key(b)
	if b.byPoly[k] == nil {
		t := b.node(op, x.Width, 0, x, y)
		b.Spend(len(p))
		t.poly, b.byPoly[k] = p, t
	}
	return b.byPoly[k]
}

// arithmetic returns x op y, whose polynomial is p.
func arithmetic(p polynomial, op Op, x, y *Term) *Term {
	isAffine := p.variables() <= 1 && p.degree() <= 1
	hasCancelled := p.variables() < max(x.polynomial().variables(), y.polynomial().variables())
	if isAffine || hasCancelled && p.degree() <= maxDegree {
		return p.spell(x.builder, x.Width)
	}
	return x.builder.representative(p, op, x, y)
}

// Add returns t + y.
func (t *Term) Add(y *Term) *Term {
	switch {
	case t.Width == 1:
		return t.Xor(y)
	case y.IsFalse():
		return t
	case t.IsFalse():
		return y
	}
	return arithmetic(t.polynomial().plus(y.polynomial()), Add, t, y)
}

// Plus returns t + n.
func (t *Term) Plus(n int64) *Term { return t.Add(t.Int(n)) }

// Sub returns t - y.
func (t *Term) Sub(y *Term) *Term {
	if t.Width == 1 || y.IsConst() {
		return t.Add(y.Neg())
	}
	return arithmetic(t.polynomial().minus(y.polynomial()), Sub, t, y)
}

// Neg returns -t.
func (t *Term) Neg() *Term {
	switch {
	case t.Width == 1:
		return t
	case t.IsConst():
		return t.builder.Const(t.Value.Neg())
	}
	return t.Int(0).Sub(t)
}

// Mul returns t * y.
func (t *Term) Mul(y *Term) *Term {
	x, y := ordered(t, y)
	switch {
	case x.Width == 1:
		return x.And(y)
	case y.IsConst() && y.Value.IsOne():
		return x
	}
	return arithmetic(x.polynomial().times(y.polynomial()), Mul, x, y)
}

// Shl returns t << n, which is t * (1 << n).
func (t *Term) Shl(n *Term) *Term {
	b := t.builder
	if t.Width == 1 {
		return t.And(n.Not())
	}
	power := b.node(Shl, t.Width, 0, t.Int(1), n)
	switch {
	case n.IsConst(), t.IsFalse():
		return t.Mul(power)
	case t.IsConst() && t.Value.IsOne():
		return power
	}
	return b.representative(t.polynomial().times(power.polynomial()), Shl, t, n)
}

// UDiv returns the unsigned t / y.
func (t *Term) UDiv(y *Term) *Term {
	if y.IsConst() && y.Value.IsPowerOf2() {
		return t.LShr(t.Int(int64(y.Value.Log2())))
	}
	// Operands that were extended with zeros need no divider wider than they were.
	if width := max(t.activeBits(), y.activeBits(), 1); width < t.Width {
		return y.IsZero().Ite(t.Int(-1), t.Trunc(width).UDiv(y.Trunc(width)).ZExt(t.Width))
	}
	return t.builder.node(UDiv, t.Width, 0, t, y)
}

// URem returns the unsigned t % y.
func (t *Term) URem(y *Term) *Term {
	if y.IsConst() && y.Value.IsPowerOf2() {
		return t.And(y.Plus(-1))
	}
	if width := max(t.activeBits(), y.activeBits(), 1); width < t.Width {
		return t.Trunc(width).URem(y.Trunc(width)).ZExt(t.Width)
	}
	return remainder(URem, t, y, t.UDiv(y))
}

// SDiv returns the signed t / y.
func (t *Term) SDiv(y *Term) *Term {
	if t.activeBits() < t.Width && y.activeBits() < y.Width {
		return t.UDiv(y)
	}
	return t.builder.node(SDiv, t.Width, 0, t, y)
}

// SRem returns the signed t % y.
func (t *Term) SRem(y *Term) *Term {
	if t.activeBits() < t.Width && y.activeBits() < y.Width {
		return t.URem(y)
	}
	return remainder(SRem, t, y, t.SDiv(y))
}

// remainder returns x op y, which is x - quotient * y.
func remainder(op Op, x, y, quotient *Term) *Term {
	if x.Width == 1 || quotient.IsConst() || y.IsFalse() {
		return x.Sub(quotient.Mul(y))
	}
	return x.builder.representative(x.polynomial().minus(quotient.polynomial().times(y.polynomial())), op, x, y)
}

// cancel removes what the two sides of an equation have in common: p + 5 == q + 7 becomes p == q + 2.
func cancel(x, y *Term) (left, right *Term, ok bool) {
	p, q := x.polynomial(), y.polynomial()
	difference := p.minus(q)
	if len(difference) == len(p)+len(q) || len(difference) > maxMonomials {
		return nil, nil, false
	}
	// An equation and its mirror image should become the same.
	constants := len(difference) - difference.variables()
	if constants < len(difference) && difference[constants].coefficient.IsNegative() {
		difference = difference.negated()
	}
	var added, subtracted polynomial
	for _, m := range difference {
		if len(m.atoms) == 0 || m.coefficient.IsNegative() {
			subtracted = append(subtracted, m)
		} else {
			added = append(added, m)
		}
	}
	return added.spell(x.builder, x.Width), subtracted.negated().spell(x.builder, x.Width), true
}

// Binary returns x op y.
func Binary(op Op, x, y *Term) *Term {
	switch op {
	case And, Or:
		return lattice(op, x, y)
	case Xor:
		return x.Xor(y)
	case Add:
		return x.Add(y)
	case Sub:
		return x.Sub(y)
	case Mul:
		return x.Mul(y)
	case UDiv:
		return x.UDiv(y)
	case URem:
		return x.URem(y)
	case SDiv:
		return x.SDiv(y)
	case SRem:
		return x.SRem(y)
	case Shl:
		return x.Shl(y)
	case LShr:
		return x.LShr(y)
	case AShr:
		return x.AShr(y)
	case Concat:
		return concat(x, y)
	case Eq:
		return x.Eq(y)
	case Ult:
		return x.Ult(y)
	}
	panic("term: not a binary operation")
}

// SignedMin returns the least signed number that is as wide as t.
func (t *Term) SignedMin() *Term { return t.builder.Const(apint.SignedMin(t.Width)) }
