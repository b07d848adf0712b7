package term

import "slices"

// Not returns ^t.
func (t *Term) Not() *Term {
	if t.Op == Not {
		return t.Args[0]
	}
	return t.builder.node(Not, t.Width, 0, t)
}

func complementary(x, y *Term) bool {
	return x.Op == Not && x.Args[0] == y || y.Op == Not && y.Args[0] == x
}

// And returns t & others.
func (t *Term) And(others ...*Term) *Term {
	for _, other := range others {
		t = lattice(And, t, other)
	}
	return t
}

// Or returns t | others.
func (t *Term) Or(others ...*Term) *Term {
	for _, other := range others {
		t = lattice(Or, t, other)
	}
	return t
}

// Implies returns ^t | y.
func (t *Term) Implies(y *Term) *Term { return t.Not().Or(y) }

// lattice makes an And or an Or. The comments give the rules for And; those for Or are their duals.
func lattice(op Op, x, y *Term) *Term {
	x, y = ordered(x, y)
	dual, absorbing, isNeutral := Or, int64(0), y.IsTrue()
	if op == Or {
		dual, absorbing, isNeutral = And, -1, y.IsFalse()
	}
	switch {
	case isNeutral, x == y:
		return x
	case y.IsTrue(), y.IsFalse(), complementary(x, y):
		return x.Int(absorbing)
	}
	for _, pair := range [...][2]*Term{{x, y}, {y, x}} {
		inner, other := pair[0], pair[1]
		opposes := func(arg *Term) bool { return complementary(arg, other) }
		switch {
		case inner.Op == op && slices.Contains(inner.Args, other): // (a & b) & a => a & b
			return inner
		case inner.Op == op && slices.ContainsFunc(inner.Args, opposes): // (a & b) & ^a => 0
			return x.Int(absorbing)
		case inner.Op == dual && slices.Contains(inner.Args, other): // (a | b) & a => a
			return other
		}
	}
	if x.Op == dual && y.Op == dual { // (a | c) & (a | ^c) => a, as where two branches join
		for i := range 4 {
			if shared := x.Args[i/2]; shared == y.Args[i%2] && complementary(x.Args[1-i/2], y.Args[1-i%2]) {
				return shared
			}
		}
	}
	return x.builder.node(op, x.Width, 0, x, y)
}

// Xor returns t ^ y.
func (t *Term) Xor(y *Term) *Term {
	x, y := ordered(t, y)
	switch {
	case y.IsFalse():
		return x
	case y.IsTrue():
		return x.Not()
	case x == y:
		return x.Int(0)
	case x.Op == Not:
		return x.Args[0].Xor(y).Not()
	case y.Op == Not:
		return x.Xor(y.Args[0]).Not()
	case y.IsConst() && x.Op == Xor && x.Args[1].IsConst():
		return x.Args[0].Xor(x.Args[1].Xor(y))
	}
	return x.builder.node(Xor, x.Width, 0, x, y)
}

// Ite returns x if t is true, and otherwise y.
func (t *Term) Ite(x, y *Term) *Term {
	switch {
	case t.IsTrue(), x == y:
		return x
	case t.IsFalse():
		return y
	case t.Op == Not:
		return t.Args[0].Ite(y, x)
	case x.Op == Ite && x.Args[0] == t:
		return t.Ite(x.Args[1], y)
	case y.Op == Ite && y.Args[0] == t:
		return t.Ite(x, y.Args[2])
	case x.Width > 1:
	case x.IsTrue(), x == t:
		return t.Or(y)
	case x.IsFalse():
		return t.Not().And(y)
	case y.IsFalse(), y == t:
		return t.And(x)
	case y.IsTrue():
		return t.Implies(x)
	}
	return t.builder.node(Ite, x.Width, 0, t, x, y)
}

// Eq returns t == y.
func (t *Term) Eq(y *Term) *Term {
	x, y := ordered(t, y)
	b := x.builder
	if x == y || x.IsConst() {
		return b.Bool(x == y)
	}
	k := keyOf(Eq, 1, 0, x, y)
	if b.nodes[k] == nil {
		b.nodes[k] = equal(x, y)
	}
	return b.nodes[k]
}

func equal(x, y *Term) *Term {
	switch {
	case x.Width == 1:
		return x.Xor(y).Not()
	case x.Op == Concat && (y.IsConst() || y.Op == Concat && y.Args[1].Width == x.Args[1].Width):
		low := x.Args[1].Width
		return x.Args[0].Eq(y.Extract(low, x.Width-low)).And(x.Args[1].Eq(y.Trunc(low)))
	case x.Op == Ite && y.IsConst() && (x.Args[1].IsConst() || x.Args[2].IsConst()):
		return x.Args[0].Ite(x.Args[1].Eq(y), x.Args[2].Eq(y))
	case x.Op == Ite && y.Op == Ite && x.Args[0] == y.Args[0]:
		return x.Args[0].Ite(x.Args[1].Eq(y.Args[1]), x.Args[2].Eq(y.Args[2]))
	}
	if left, right, ok := cancel(x, y); ok {
		if x, y = ordered(left, right); x == y {
			return x.builder.Bool(true)
		}
	}
	return x.builder.node(Eq, 1, 0, x, y)
}

// Ne returns t != y.
func (t *Term) Ne(y *Term) *Term { return t.Eq(y).Not() }

// IsZero returns t == 0.
func (t *Term) IsZero() *Term { return t.Eq(t.Int(0)) }

// NonZero returns t != 0.
func (t *Term) NonZero() *Term { return t.IsZero().Not() }

// Ult returns the unsigned t < y.
func (t *Term) Ult(y *Term) *Term {
	b := t.builder
	switch {
	case t == y, y.IsFalse(), t.IsTrue():
		return b.Bool(false)
	case t.IsFalse():
		return y.NonZero()
	case y.IsConst() && y.Value.IsOne():
		return t.IsZero()
	case y.IsConst() && y.Value.ActiveBits() > t.activeBits():
		return b.Bool(true)
	case t.IsConst() && t.Value.ActiveBits() > y.activeBits():
		return b.Bool(false)
	}
	return b.node(Ult, 1, 0, t, y)
}

// activeBits returns a width that t certainly fits in.
func (t *Term) activeBits() int {
	switch {
	case t.IsConst():
		return t.Value.ActiveBits()
	case t.Op == Concat && t.Args[0].IsFalse():
		return t.Args[1].Width
	}
	return t.Width
}

// Ule returns the unsigned t <= y.
func (t *Term) Ule(y *Term) *Term { return y.Ult(t).Not() }

// Slt returns the signed t < y.
func (t *Term) Slt(y *Term) *Term {
	if y.IsFalse() {
		return t.Sign()
	}
	sign := t.SignedMin()
	return t.Xor(sign).Ult(y.Xor(sign))
}
