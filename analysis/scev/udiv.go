package scev

import "slices"

// UDiv returns the unsigned quotient of two integer expressions.
func (a *Analysis) UDiv(x, y *Expr) *Expr {
	switch {
	case x.IsZero() || y.IsOne():
		return x
	case y.kind != Constant || y.IsZero():
		if i := indexOf(x.operands, y); x.kind == Mul && x.flags.Has(NUW) && i >= 0 && a.IsNonZero(y) {
			return a.Mul(without(x.operands, i)...)
		}
		if isExcessOver(x, y) {
			return a.Int(x.width, 0)
		}
		return a.node(UDiv, 0, x, y)
	case x.kind == Constant:
		return a.Const(x.number.UDiv(y.number))
	}
	if simpler := a.divideByConstant(x, y); simpler != nil {
		return simpler
	}
	return a.node(UDiv, 0, x, y)
}

// isExcessOver reports whether x is smax(c, y) - c for a positive c. That is less than y, unless y is zero.
func isExcessOver(x, y *Expr) bool {
	top, offset := splitOffset(x, 0)
	if !top.isPair(SMax) || !top.hasConstant(SMax) || !top.operands[1].Same(y) {
		return false
	}
	return top.operands[0].number.IsPositive() && top.operands[0].number == offset.Neg()
}

func (a *Analysis) divideByConstant(x, y *Expr) *Expr {
	switch {
	case x.IsAffine() && x.operands[1].kind == Constant:
		return a.divideRecurrence(x, y)
	case x.kind == Mul && x.flags.Has(NUW):
		for i, factor := range x.operands {
			if quotient := a.evenQuotient(factor, y); quotient != nil {
				return a.Mul(append(without(x.operands, i), quotient)...)
			}
		}
	case x.kind == UDiv && x.operands[1].kind == Constant && !x.operands[1].IsZero():
		divisor, overflow := x.operands[1].number.UMulOverflow(y.number)
		if overflow {
			return a.Int(x.width, 0)
		}
		return a.UDiv(x.operands[0], a.Const(divisor))
	case x.kind == Add && x.flags.Has(NUW):
		terms := mapped(x.operands, func(e *Expr) *Expr { return a.evenQuotient(e, y) })
		if !slices.Contains(terms, nil) {
			return a.Add(terms...)
		}
	}
	return nil
}

func (a *Analysis) divideRecurrence(x, y *Expr) *Expr {
	start, step := x.operands[0], x.operands[1]
	switch {
	case !a.ProveFlags(x).Has(NUW):
	case step.number.URem(y.number).IsZero():
		return a.rec(x.loop, NoSelfWrap, a.UDiv(start, y), a.UDiv(step, y))
	case start.kind == Constant && y.number.URem(step.number).IsZero():
		// What the start has beyond a multiple of the step never reaches the quotient.
		if excess := start.number.URem(step.number); !excess.IsZero() {
			return a.node(UDiv, 0, a.rec(x.loop, NoSelfWrap, a.Const(start.number.Sub(excess)), step), y)
		}
	}
	return nil
}

// evenQuotient returns x / y if it simplifies and has no remainder, or nil.
func (a *Analysis) evenQuotient(x, y *Expr) *Expr {
	if quotient := a.UDiv(x, y); quotient.kind != UDiv && a.Mul(quotient, y).Same(x) {
		return quotient
	}
	return nil
}

// exactQuotient is UDiv for an x that is a multiple of y.
func (a *Analysis) exactQuotient(x, y *Expr) *Expr {
	if x.kind == Mul && x.flags.Has(NUW) && x.operands[0].kind == Constant && y.kind == Constant {
		common := x.operands[0].number.GCD(y.number)
		x = a.mul(NUW, append([]*Expr{a.Const(x.operands[0].number.UDiv(common))}, x.operands[1:]...)...)
		y = a.Const(y.number.UDiv(common))
	}
	return a.UDiv(x, y)
}

// ceilQuotient returns x / y rounded up, in a form that cannot overflow.
func (a *Analysis) ceilQuotient(x, y *Expr) *Expr {
	first := a.MinMax(UMin, x, a.Int(x.width, 1))
	return a.Add(first, a.UDiv(a.Sub(x, first), y))
}

// urem returns the unsigned remainder of two integer expressions.
func (a *Analysis) urem(x, y *Expr) *Expr {
	switch {
	case y.IsOne():
		return a.Int(x.width, 0)
	case y.kind == Constant && y.number.IsPowerOf2():
		return a.ZExt(a.Trunc(x, y.number.Log2()), x.width)
	}
	return a.Sub(x, a.mul(NUW, a.UDiv(x, y), y))
}

// matchURem returns the operands of an expression that URem could have made, or nil twice.
func (a *Analysis) matchURem(e *Expr) (x, y *Expr) {
	if e.kind == ZExt && e.operands[0].kind == Trunc {
		if low := e.operands[0]; low.operands[0].width <= e.width {
			return a.ZExt(low.operands[0], e.width), a.powerOfTwo(e.width, low.width)
		}
	}
	if !e.isPair(Add) {
		return nil, nil
	}
	for i, product := range e.operands {
		for _, quotient := range product.operands {
			x := e.operands[1-i]
			dividesX := product.kind == Mul && quotient.kind == UDiv && quotient.operands[0].Same(x)
			if dividesX && a.urem(x, quotient.operands[1]).Same(e) {
				return x, quotient.operands[1]
			}
		}
	}
	return nil, nil
}
