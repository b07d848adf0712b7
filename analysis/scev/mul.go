package scev

import (
	"slices"

	"github.com/lithe/lithe/ir/apint"
)

// maxRecOperands bounds the degree of a product of recurrences.
const maxRecOperands = 8

// Mul returns the product of one or more integer expressions of one width.
func (a *Analysis) Mul(factors ...*Expr) *Expr { return a.mul(0, factors...) }

func (a *Analysis) mul(flags Flags, factors ...*Expr) *Expr {
	if len(factors) == 1 {
		return factors[0]
	}
	if len(factors) == 2 && factors[0].kind == Constant && factors[1].kind == Constant {
		return a.Const(factors[0].number.Mul(factors[1].number))
	}
	factors = a.foldConstants(a.sorted(new(fewOperands), factors), apint.Int.Mul)
	if len(factors) > 1 && factors[0].IsOne() {
		factors = factors[1:]
	}
	if len(factors) == 1 || factors[0].IsZero() {
		return factors[0]
	}
	if !anyHuge(factors) {
		if simpler := a.simplifyProduct(flags, factors); simpler != nil {
			return simpler
		}
	}
	return a.node(Mul, a.strengthen(Mul, flags, factors), factors...)
}

func (a *Analysis) simplifyProduct(flags Flags, factors []*Expr) *Expr {
	if len(factors) == 2 && factors[0].kind == Constant {
		if simpler := a.scale(factors[0], factors[1]); simpler != nil {
			return simpler
		}
	}
	if i := slices.IndexFunc(factors, func(e *Expr) bool { return e.kind == Mul }); i >= 0 {
		return a.Mul(append(without(factors, i), factors[i].operands...)...)
	}
	for i, rec := range factors {
		if rec.kind != Rec {
			continue
		}
		available, rest := a.splitAvailable(factors, i)
		if len(available) > 0 {
			return a.Mul(append(rest, a.scaleRecurrence(flags, a.Mul(available...), rec))...)
		}
		for j, other := range rest {
			isSmall := len(rec.operands)+len(other.operands)-1 <= maxRecOperands && rec.size*other.size < 8*maxSize
			if other.loop == rec.loop && isSmall {
				rest[j] = a.multiplyRecurrences(rec, other)
				return a.Mul(rest...)
			}
		}
	}
	return nil
}

// scale simplifies a constant times e, or returns nil.
func (a *Analysis) scale(c, e *Expr) *Expr {
	times := func(x *Expr) *Expr { return a.Mul(c, x) }
	switch {
	case e.isPair(Add) && hasConstantPart(e):
		return a.Add(mapped(e.operands, times)...)
	case e.kind == Add && c.IsAllOnes():
		if terms := mapped(e.operands, times); !all(terms, func(x *Expr) bool { return x.kind == Mul }) {
			return a.Add(terms...)
		}
	case e.kind == Rec && c.IsAllOnes():
		negatable := e.flags.Has(NSW) && e.IsAffine() && a.isNegatable(e) && a.isNegatable(e.operands[1])
		return a.rec(e.loop, e.flags&(NoSelfWrap|NSW.when(negatable)), mapped(e.operands, times)...)
	case e.kind == ZExt && e.operands[0].hasConstant(Add):
		// c * zext(k + v) => zext(c * (k + v)), if that does not wrap
		inner := e.operands[0]
		narrow := a.Const(c.number.Trunc(inner.width))
		if c.number.ActiveBits() <= inner.width && a.rangesFit(Mul, false, narrow, inner) {
			if product := a.mul(NUW, narrow, inner); product.kind == Add && !product.flags.Has(NUW) {
				return a.ZExt(product, c.width)
			}
		}
	case e.kind == UDiv && e.operands[1].kind == Constant:
		return a.scaleQuotient(c.number, e.operands[0], e.operands[1].number)
	}
	return nil
}

// scaleQuotient cancels powers of two in c * (x / divisor), if the division is exact.
func (a *Analysis) scaleQuotient(c apint.Int, x *Expr, divisor apint.Int) *Expr {
	size := c
	if c.IsNegative() && !c.IsAllOnes() {
		size = c.Abs()
	}
	if !size.IsPowerOf2() || !divisor.IsPowerOf2() || a.TrailingZeros(x) < divisor.Log2() {
		return nil
	}
	var product *Expr
	if size.Uge(divisor) {
		product = a.Mul(a.Const(size.UDiv(divisor)), x)
	} else {
		product = a.UDiv(x, a.Const(divisor.UDiv(size)))
	}
	if size != c {
		return a.Neg(product)
	}
	return product
}

func hasConstantPart(e *Expr) bool {
	return e.kind == Constant || (e.kind == Add || e.kind == Mul) && slices.ContainsFunc(e.operands, hasConstantPart)
}

func (a *Analysis) scaleRecurrence(flags Flags, factor, rec *Expr) *Expr {
	kept := rec.flags & a.strengthen(Mul, flags, []*Expr{factor, rec})
	// Every value may be in range while the scaled step is not.
	scalesInRange := func(e *Expr) bool { return a.rangesFit(Mul, true, factor, e) }
	if kept.Has(NSW) && !kept.Has(NUW) && !all(rec.operands, scalesInRange) {
		kept &^= NSW
	}
	return a.rec(rec.loop, kept, mapped(rec.operands, func(e *Expr) *Expr { return a.Mul(factor, e) })...)
}

// multiplyRecurrences uses C(n,i)*C(n,j) = sum over k of C(k,i)*C(i,k-j)*C(n,k), for k from max(i,j) to i+j.
func (a *Analysis) multiplyRecurrences(x, y *Expr) *Expr {
	sums := make([][]*Expr, len(x.operands)+len(y.operands)-1)
	for i, p := range x.operands {
		for j, q := range y.operands {
			for k := max(i, j); k <= i+j; k++ {
				sums[k] = append(sums[k], a.Mul(a.Int(x.width, choose(k, i)*choose(i, k-j)), p, q))
			}
		}
	}
	operands := make([]*Expr, len(sums))
	for k, terms := range sums {
		operands[k] = a.Add(terms...)
	}
	return a.rec(x.loop, 0, operands...)
}

func choose(n, k int) int64 {
	result := int64(1)
	for i := 1; i <= k; i++ {
		result = result * int64(n-i+1) / int64(i)
	}
	return result
}

// BytesOf returns the size of n pieces that lie side by side in memory, which therefore cannot overflow.
func (a *Analysis) BytesOf(n, size *Expr) *Expr { return a.mul(NUW, n, size) }
