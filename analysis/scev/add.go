package scev

import (
	"slices"

	"github.com/lithe/lithe/ir/apint"
)

// Add returns the sum of one or more expressions of one width, of which at most one is a pointer.
func (a *Analysis) Add(terms ...*Expr) *Expr { return a.add(0, terms...) }

// Neg returns -e for an integer e.
func (a *Analysis) Neg(e *Expr) *Expr { return a.Mul(a.Int(e.width, -1), e) }

func (a *Analysis) not(e *Expr) *Expr {
	if e.kind.isMinMax() && all(e.operands, isNot) {
		// ~max(~x, ~y) => min(x, y)
		inner := mapped(e.operands, func(x *Expr) *Expr { return x.operands[1].operands[1] })
		return a.MinMax(oppositeExtreme(e.kind), inner...)
	}
	return a.Sub(a.Int(e.width, -1), e)
}

// isNot reports whether e is -1 + -1*x.
func isNot(e *Expr) bool {
	return e.isPair(Add) && e.operands[0].IsAllOnes() && isNegation(e.operands[1])
}

func isNegation(e *Expr) bool { return e.isPair(Mul) && e.operands[0].IsAllOnes() }

func (a *Analysis) plus(e *Expr, n int64) *Expr { return a.Add(e, a.Int(e.width, n)) }

// Sub returns x - y. If y is a pointer, it returns nil unless x has the same base.
func (a *Analysis) Sub(x, y *Expr) *Expr { return a.sub(0, x, y) }

func (a *Analysis) sub(flags Flags, x, y *Expr) *Expr {
	if x.Same(y) {
		return a.Int(x.width, 0)
	}
	if x.kind == Constant && y.kind == Constant {
		return a.Const(x.number.Sub(y.number))
	}
	if isPointer(y) {
		if !x.PointerBase().Same(y.PointerBase()) {
			return nil
		}
		x, y = a.offset(x), a.offset(y)
	}
	negatable := a.isNegatable(y)
	negated := a.mul(NSW.when(negatable), a.Int(y.width, -1), y)
	return a.add(NSW.when(flags.Has(NSW) && (negatable || a.IsNonNegative(x))), x, negated)
}

// offset returns the distance of a pointer expression from its [Expr.PointerBase].
func (a *Analysis) offset(e *Expr) *Expr {
	if e.kind != Rec && e.kind != Add {
		return a.Int(e.width, 0)
	}
	operands := slices.Clone(e.operands)
	i := slices.IndexFunc(operands, isPointer)
	operands[i] = a.offset(operands[i])
	return a.rebuild(e, 0, operands)
}

func (a *Analysis) add(flags Flags, terms ...*Expr) *Expr {
	if len(terms) == 1 {
		return terms[0]
	}
	if len(terms) == 2 && terms[0].kind == Constant && terms[1].kind == Constant {
		return a.Const(terms[0].number.Add(terms[1].number))
	}
	terms = a.foldConstants(a.sorted(new(fewOperands), terms), apint.Int.Add)
	if len(terms) > 1 && terms[0].IsZero() {
		terms = terms[1:]
	}
	if len(terms) == 1 {
		return terms[0]
	}
	if !anyHuge(terms) {
		if simpler := a.simplifySum(flags, terms); simpler != nil {
			return simpler
		}
	}
	return a.node(Add, a.strengthen(Add, flags, terms), terms...)
}

// foldConstants combines the constants at the front of sorted operands, in place.
func (a *Analysis) foldConstants(operands []*Expr, combine func(x, y apint.Int) apint.Int) []*Expr {
	for len(operands) > 1 && operands[1].kind == Constant {
		operands[1] = a.Const(combine(operands[0].number, operands[1].number))
		operands = operands[1:]
	}
	return operands
}

func (a *Analysis) simplifySum(flags Flags, terms []*Expr) *Expr {
	for i := 1; i < len(terms); i++ {
		if run := countSame(terms[i-1:]); run > 1 {
			scaled := a.Mul(a.Int(terms[i].width, int64(run)), terms[i])
			return a.add(flags, slices.Concat(terms[:i-1], terms[i-1+run:], []*Expr{scaled})...)
		}
	}
	if len(terms) == 2 {
		if simpler := a.simplifySumOfTwo(terms[0], terms[1]); simpler != nil {
			return simpler
		}
	}
	if slices.ContainsFunc(terms, func(e *Expr) bool { return e.kind == Add }) {
		var flat []*Expr
		flags &= NUW
		for _, term := range terms {
			if term.kind == Add {
				flat, flags = append(flat, term.operands...), flags&term.flags
			} else {
				flat = append(flat, term)
			}
		}
		return a.add(flags, flat...)
	}
	if slices.ContainsFunc(terms, func(e *Expr) bool { return e.kind == Mul }) {
		if simpler := a.collectLikeTerms(terms); simpler != nil {
			return simpler
		}
		if simpler := a.factorSum(terms); simpler != nil {
			return simpler
		}
	}
	return a.foldIntoRecurrences(flags, terms)
}

func countSame(list []*Expr) int {
	n := 1
	for n < len(list) && list[n].Same(list[0]) {
		n++
	}
	return n
}

func (a *Analysis) simplifySumOfTwo(x, y *Expr) *Expr {
	switch {
	case x.kind == Constant && y.kind == Add && y.operands[0].kind == Constant:
		// Moving a constant term towards zero keeps the sum's flags.
		old := y.operands[0].number
		moved := old.Add(x.number)
		keepsSign := moved.IsNegative() == old.IsNegative()
		kept := NUW.when(moved.Ule(old)) | NSW.when(keepsSign && moved.Abs().Ule(old.Abs()))
		if kept &= y.flags; kept != 0 {
			return a.add(kept, append([]*Expr{a.Const(moved)}, y.operands[1:]...)...)
		}
	case x.kind == Constant && y.kind == ZExt && y.operands[0].hasConstant(Add):
		// -c + zext(c + v) => zext(v), if c + v does not wrap
		inner := y.operands[0]
		if c := inner.operands[0]; x.number.Neg() == c.number.ZExt(x.width) {
			if rest := a.Add(inner.operands[1:]...); a.strengthen(Add, 0, []*Expr{c, rest}).Has(NUW) {
				return a.ZExt(rest, x.width)
			}
		}
	}
	for range 2 {
		// v - v%d => d * (v/d)
		if isNegation(x) && x.operands[1].kind == ZExt {
			if v, d := a.matchURem(x.operands[1]); v.Same(y) {
				return a.Mul(d, a.UDiv(v, d))
			}
		}
		x, y = y, x
	}
	return nil
}

// linearForm is a constant plus a weighted sum of distinct terms.
type linearForm struct {
	constant apint.Int
	terms    []*Expr
	weights  []apint.Int
	merged   bool // it is shorter than the sum that it was made from
}

func (a *Analysis) accumulate(form *linearForm, e *Expr, weight apint.Int) {
	switch {
	case e.kind == Constant:
		form.merged = form.merged || !weight.IsOne() || !form.constant.IsZero()
		form.constant = form.constant.Add(weight.Mul(e.number))
		return
	case e.kind == Mul && e.operands[0].kind == Constant:
		weight = weight.Mul(e.operands[0].number)
		if e = a.Mul(e.operands[1:]...); e.kind == Add {
			for _, term := range e.operands {
				a.accumulate(form, term, weight)
			}
			return
		}
	}
	if i := indexOf(form.terms, e); i >= 0 {
		form.weights[i], form.merged = form.weights[i].Add(weight), true
	} else {
		form.terms, form.weights = append(form.terms, e), append(form.weights, weight)
	}
}

// collectLikeTerms turns 2*x + 3*(x + y) into 5*x + 3*y.
func (a *Analysis) collectLikeTerms(terms []*Expr) *Expr {
	width := terms[0].width
	form := linearForm{constant: apint.Zero(width), terms: make([]*Expr, 0, 4), weights: make([]apint.Int, 0, 4)}
	for _, term := range terms {
		a.accumulate(&form, term, apint.One(width))
	}
	if !form.merged {
		return nil
	}
	sum := []*Expr{a.Const(form.constant)}
	for i, weight := range form.weights {
		if weight.IsZero() || slices.Index(form.weights, weight) < i {
			continue
		}
		var alike []*Expr
		for j, term := range form.terms {
			if form.weights[j] == weight {
				alike = append(alike, term)
			}
		}
		sum = append(sum, a.Mul(a.Const(weight), a.Add(alike...)))
	}
	collected := a.sorted(new(fewOperands), sum[1:])
	if slices.EqualFunc(collected, slices.DeleteFunc(slices.Clone(terms), isConstant), (*Expr).Same) {
		return nil
	}
	return a.Add(sum...)
}

func isConstant(e *Expr) bool { return e.kind == Constant }

// factorSum turns x*y + x*z into x*(y + z), and x*y + x into x*(y + 1).
func (a *Analysis) factorSum(terms []*Expr) *Expr {
	for i, product := range terms {
		if product.kind != Mul {
			continue
		}
		for k, factor := range product.operands {
			if factor.kind == Constant {
				continue
			}
			for j, other := range terms {
				var cofactor *Expr
				if other.Same(factor) {
					cofactor = a.Int(factor.width, 1)
				} else if at := indexOf(other.operands, factor); j > i && other.kind == Mul && at >= 0 {
					cofactor = a.Mul(without(other.operands, at)...)
				} else {
					continue
				}
				combined := a.Mul(factor, a.Add(a.Mul(without(product.operands, k)...), cofactor))
				return a.Add(append(without(without(terms, max(i, j)), min(i, j)), combined)...)
			}
		}
	}
	return nil
}

// splitAvailable separates the operands that can be computed before a recurrence's loop from the rest,
// leaving out the recurrence itself.
func (a *Analysis) splitAvailable(operands []*Expr, rec int) (available, rest []*Expr) {
	for i, e := range operands {
		if i == rec {
			continue
		}
		if a.IsAvailableAtEntry(e, operands[rec].loop) {
			available = append(available, e)
		} else {
			rest = append(rest, e)
		}
	}
	return available, rest
}

func (a *Analysis) foldIntoRecurrences(flags Flags, terms []*Expr) *Expr {
	for i, rec := range terms {
		if rec.kind != Rec {
			continue
		}
		available, rest := a.splitAvailable(terms, i)
		if len(available) > 0 {
			// x + {start,+,step} => {x + start,+,step}
			kept := a.strengthen(Add, flags, append(available, rec))
			available = append(available, rec.Start())
			// The flags hold inside the loop. They hold for the start only if the loop is sure to be entered.
			startFlags := kept.when(kept != 0 && a.alwaysReaches(a.scopeStart(available), rec.loop.Header().First()))
			operands := append([]*Expr{a.add(startFlags, available...)}, rec.operands[1:]...)
			return a.Add(append(rest, a.rec(rec.loop, rec.flags&(kept|NoSelfWrap), operands...))...)
		}
		if j := slices.IndexFunc(rest, func(e *Expr) bool { return e.loop == rec.loop }); j >= 0 {
			operands := slices.Clone(rec.operands)
			for k, operand := range rest[j].operands {
				if k < len(operands) {
					operands[k] = a.Add(operands[k], operand)
				} else {
					operands = append(operands, operand)
				}
			}
			rest[j] = a.rec(rec.loop, 0, operands...)
			return a.Add(rest...)
		}
	}
	return nil
}

// strengthen adds the flags that follow from the operands' ranges.
func (a *Analysis) strengthen(kind Kind, flags Flags, operands []*Expr) Flags {
	if flags&(NUW|NSW) == NSW && all(operands, a.IsNonNegative) {
		flags |= NUW
	}
	if len(operands) != 2 {
		return flags
	}
	x, y := operands[0], operands[1]
	switch {
	case kind == Rec:
		flags |= NUW.when(flags.Has(NoSelfWrap) && x.IsZero() && a.IsNonNegative(y))
	case x.kind == Constant:
		flags |= NSW.when(!flags.Has(NSW) && a.rangesFit(kind, true, x, y))
		flags |= NUW.when(!flags.Has(NUW) && a.rangesFit(kind, false, x, y))
	}
	if kind == Mul && (x.kind == UDiv && x.operands[1].Same(y) || y.kind == UDiv && y.operands[1].Same(x)) {
		flags |= NUW
	}
	return flags
}

// rangesFit reports whether the ranges of x and y show that their sum or product cannot overflow.
func (a *Analysis) rangesFit(kind Kind, signed bool, x, y *Expr) bool {
	if !signed {
		combine := apint.Int.UAddOverflow
		if kind == Mul {
			combine = apint.Int.UMulOverflow
		}
		_, overflow := combine(a.UnsignedRange(x).UMax(), a.UnsignedRange(y).UMax())
		return !overflow
	}
	combine := apint.Int.SAddOverflow
	if kind == Mul {
		combine = apint.Int.SMulOverflow
	}
	p, q := a.SignedRange(x), a.SignedRange(y)
	for _, left := range [...]apint.Int{p.SMin(), p.SMax()} {
		for _, right := range [...]apint.Int{q.SMin(), q.SMax()} {
			if _, overflow := combine(left, right); overflow {
				return false
			}
		}
	}
	return true
}
