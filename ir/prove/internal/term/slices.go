package term

// Concat returns the bits of t, followed by those of the lower parts.
func (t *Term) Concat(lower ...*Term) *Term {
	for _, low := range lower {
		t = concat(t, low)
	}
	return t
}

func concat(high, low *Term) *Term {
	if whole := rejoin(high, low); whole != nil {
		return whole
	}
	if low.Op == Concat {
		if whole := rejoin(high, low.Args[0]); whole != nil {
			return concat(whole, low.Args[1])
		}
	}
	if high.Op == Concat {
		if whole := rejoin(high.Args[1], low); whole != nil {
			return concat(high.Args[0], whole)
		}
	}
	return high.builder.node(Concat, high.Width+low.Width, 0, high, low)
}

// rejoin returns the one constant, or the one slice of a term, that two parts form together, or nil.
func rejoin(high, low *Term) *Term {
	width := high.Width + low.Width
	switch {
	case high.IsConst() && low.IsConst():
		return high.builder.node(Concat, width, 0, high, low)
	case high.Op != Extract || high.Low < low.Width:
		return nil
	}
	whole, start := high.Args[0], high.Low-low.Width
	isSlice := low.Op == Extract && low.Args[0] == whole && low.Low == start
	if isSlice || high.builder.nodes[keyOf(Extract, low.Width, start, whole)] == low {
		return whole.Extract(start, width)
	}
	return nil
}

// Extract returns width bits of t, from bit low upwards.
func (t *Term) Extract(low, width int) *Term {
	b := t.builder
	if width == t.Width {
		return t
	}
	k := keyOf(Extract, width, low, t)
	if b.nodes[k] == nil {
		b.nodes[k] = extract(t, low, width)
	}
	return b.nodes[k]
}

func extract(t *Term, low, width int) *Term {
	part := func(i int) *Term { return t.Args[i].Extract(low, width) }
	switch t.Op {
	case Extract:
		return t.Args[0].Extract(t.Low+low, width)
	case Concat:
		return extractParts(t.Args[0], t.Args[1], low, width)
	case SExt:
		if x := t.Args[0]; low+width <= x.Width {
			return part(0)
		} else if start := min(low, x.Width-1); start > 0 || width < t.Width {
			return x.Extract(start, x.Width-start).SExt(width)
		}
	case Not:
		return part(0).Not()
	case And, Or, Xor:
		if low == 0 || t.Args[1].IsConst() {
			return Binary(t.Op, part(0), part(1))
		}
	case Add, Sub, Mul:
		if low == 0 { // Carries only go upwards.
			return Binary(t.Op, part(0), part(1))
		}
		if x, factor := t.Args[0], t.Args[1]; t.Op == Mul && factor.IsConst() && factor.Value.IsPowerOf2() {
			shift := factor.Value.Log2()
			return extractParts(x, t.builder.Int(shift, 0), low, width)
		}
	case Ite:
		if isAssembled(t.Args[1]) || isAssembled(t.Args[2]) {
			return t.Args[0].Ite(part(1), part(2))
		}
	}
	return t.builder.node(Extract, width, low, t)
}

func isAssembled(t *Term) bool { return t.Op == Const || t.Op == Concat }

func extractParts(high, rest *Term, low, width int) *Term {
	switch {
	case low >= rest.Width:
		return high.Extract(low-rest.Width, width)
	case low+width <= rest.Width:
		return rest.Extract(low, width)
	}
	return concat(high.Trunc(low+width-rest.Width), rest.Extract(low, rest.Width-low))
}

// Trunc returns the low bits of t.
func (t *Term) Trunc(width int) *Term { return t.Extract(0, width) }

// Bit returns bit i of t.
func (t *Term) Bit(i int) *Term { return t.Extract(i, 1) }

// Sign returns the highest bit of t.
func (t *Term) Sign() *Term { return t.Bit(t.Width - 1) }

// ZExt extends t with zeros, or truncates it.
func (t *Term) ZExt(width int) *Term {
	if width <= t.Width {
		return t.Trunc(width)
	}
	return concat(t.builder.Int(width-t.Width, 0), t)
}

// SExt extends t with its sign, or truncates it.
func (t *Term) SExt(width int) *Term {
	switch {
	case width <= t.Width:
		return t.Trunc(width)
	case t.Op == SExt:
		return t.Args[0].SExt(width)
	case t.activeBits() < t.Width:
		return t.ZExt(width)
	}
	return t.builder.node(SExt, width, 0, t)
}

// Extend is SExt or ZExt.
func (t *Term) Extend(width int, signed bool) *Term {
	if signed {
		return t.SExt(width)
	}
	return t.ZExt(width)
}

// Pad appends n zeros below t.
func (t *Term) Pad(n int) *Term {
	if n == 0 {
		return t
	}
	return concat(t, t.builder.Int(n, 0))
}

// LShr returns the unsigned t >> n.
func (t *Term) LShr(n *Term) *Term {
	switch {
	case t.IsFalse():
		return t
	case !n.IsConst():
		return t.builder.node(LShr, t.Width, 0, t, n)
	}
	if by := distance(n.Value); by < t.Width {
		return t.Extract(by, t.Width-by).ZExt(t.Width)
	}
	return t.Int(0)
}

// AShr returns the signed t >> n.
func (t *Term) AShr(n *Term) *Term {
	if !n.IsConst() {
		return t.builder.node(AShr, t.Width, 0, t, n)
	}
	by := min(distance(n.Value), t.Width-1)
	return t.Extract(by, t.Width-by).SExt(t.Width)
}
