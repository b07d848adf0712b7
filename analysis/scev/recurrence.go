package scev

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Rec returns {operands[0],+,operands[1],...} in l. The operands must be invariant in l.
func (a *Analysis) Rec(l *loops.Loop, operands ...*Expr) *Expr { return a.rec(l, 0, operands...) }

func (a *Analysis) rec(l *loops.Loop, flags Flags, operands ...*Expr) *Expr {
	last := len(operands) - 1
	switch {
	case last == 0:
		return operands[0]
	case operands[last].IsZero():
		return a.rec(l, 0, operands[:last]...)
	case operands[last].loop == l:
		return a.rec(l, flags&NoSelfWrap, slices.Concat(operands[:last], operands[last].operands)...)
	}
	flags = a.strengthen(Rec, flags, operands)
	flags |= NoSelfWrap.when(flags != 0)
	start := operands[0]
	return a.intern(&Expr{kind: Rec, flags: flags, typ: start.typ, width: start.width, loop: l}, operands)
}

// withFlags returns a recurrence with more flags.
func (a *Analysis) withFlags(rec *Expr, flags Flags) *Expr {
	if rec.flags.Has(flags) {
		return rec
	}
	stronger := *rec
	stronger.flags |= flags | NoSelfWrap
	return a.intern(&stronger, rec.operands)
}

// Step returns what a recurrence adds in each iteration.
func (a *Analysis) Step(rec *Expr) *Expr { return a.rec(rec.loop, 0, rec.operands[1:]...) }

// Next returns the recurrence that runs one iteration ahead of rec.
func (a *Analysis) Next(rec *Expr) *Expr {
	operands := slices.Clone(rec.operands)
	for i := range len(operands) - 1 {
		operands[i] = a.Add(operands[i], operands[i+1])
	}
	return a.rec(rec.loop, 0, operands...)
}

// AtIteration returns the value of a recurrence after an unsigned number of back edges, or nil if it is too large.
// See [Analysis.ExposesStep] before computing it.
func (a *Analysis) AtIteration(rec, iteration *Expr) *Expr {
	if degree := len(rec.operands) - 1; degree > 2*maxRecOperands || int(iteration.size)*degree*degree > 4*maxSize {
		return nil
	}
	sum := rec.Start()
	for k := 1; k < len(rec.operands); k++ {
		sum = a.Add(sum, a.Mul(rec.operands[k], a.binomial(iteration, k, rec.width)))
	}
	return sum
}

// binomial returns n choose k modulo 2^width. Dividing by the odd part of k! is a multiplication by its inverse.
// Dividing by the rest is a shift, so the falling product is computed with that many more bits.
func (a *Analysis) binomial(n *Expr, k, width int) *Expr {
	if k == 1 {
		return a.Resize(n, width)
	}
	twos, odd := 0, apint.One(width)
	for i := 2; i <= k; i++ {
		shift := bits.TrailingZeros(uint(i))
		twos, odd = twos+shift, odd.Mul(apint.New(width, uint64(i>>shift)))
	}
	falling := a.Resize(n, width+twos)
	for i := 1; i < k; i++ {
		falling = a.Mul(falling, a.Resize(a.plus(n, int64(-i)), width+twos))
	}
	return a.Mul(a.Const(odd.Inverse()), a.Trunc(a.UDiv(falling, a.powerOfTwo(width+twos, twos)), width))
}

func (a *Analysis) powerOfTwo(width, exponent int) *Expr {
	return a.Const(apint.OneBit(width, exponent))
}

// IsInvariant reports whether e has one value throughout each run of l.
func (a *Analysis) IsInvariant(e *Expr, l *loops.Loop) bool {
	switch e.kind {
	case Unknown:
		in, ok := e.value.(*ir.Instr)
		return !ok || !l.Contains(in.Block())
	case Rec:
		if a.dom().Dominates(l.Header(), e.loop.Header()) {
			return false
		}
		if e.loop.Contains(l.Header()) {
			return true
		}
	}
	for _, operand := range e.operands {
		if !a.IsInvariant(operand, l) {
			return false
		}
	}
	return true
}

// IsComputable reports whether e varies in l, and only through l's own recurrences.
func (a *Analysis) IsComputable(e *Expr, l *loops.Loop) bool {
	if e.kind == Rec || e.kind == Unknown {
		return e.loop == l
	}
	varies := false
	for _, operand := range e.operands {
		if a.IsComputable(operand, l) {
			varies = true
		} else if !a.IsInvariant(operand, l) {
			return false
		}
	}
	return varies
}

// IsAvailableAtEntry reports whether e is invariant in l and can be computed before it.
func (a *Analysis) IsAvailableAtEntry(e *Expr, l *loops.Loop) bool {
	return a.IsInvariant(e, l) && a.isDefinedAbove(e, l.Header())
}

// isDefinedAbove reports whether all that e is made of is defined on entry to b, counting b's own recurrences.
func (a *Analysis) isDefinedAbove(e *Expr, b *ir.Block) bool {
	return !e.Contains(func(x *Expr) bool {
		if in, ok := x.value.(*ir.Instr); ok {
			return in.Block() == b || !a.dom().Dominates(in.Block(), b)
		}
		return x.kind == Rec && !a.dom().Dominates(x.loop.Header(), b)
	})
}

// rebuild returns the expression of e's kind with other operands, or nil if there is none.
func (a *Analysis) rebuild(e *Expr, flags Flags, operands []*Expr) *Expr {
	switch e.kind {
	case Trunc:
		return a.Trunc(operands[0], e.width)
	case ZExt:
		return a.ZExt(operands[0], e.width)
	case SExt:
		return a.SExt(operands[0], e.width)
	case PtrToInt:
		return a.asInteger(operands[0])
	case Add:
		return a.add(flags, operands...)
	case Mul:
		return a.mul(flags, operands...)
	case UDiv:
		return a.UDiv(operands[0], operands[1])
	case Rec:
		return a.rec(e.loop, flags, operands...)
	case SeqUMin:
		return a.seqUMin(operands...)
	}
	return a.MinMax(e.kind, operands...)
}

// rewriteOperands passes e's operands through change, and keeps those of e's flags that are in the mask.
// It returns nil if change does.
func (a *Analysis) rewriteOperands(e *Expr, mask Flags, change func(*Expr) *Expr) *Expr {
	operands := mapped(e.operands, change)
	switch {
	case slices.Equal(operands, e.operands):
		return e
	case slices.Contains(operands, nil):
		return nil
	}
	return a.rebuild(e, e.flags&mask, operands)
}

// Substitute returns e with another expression in the place of one part, except within recurrences. The two must be
// equal wherever the old one is not poison, so that the flags still hold.
func (a *Analysis) Substitute(e, old, replacement *Expr) *Expr {
	switch {
	case e.Same(old):
		return replacement
	case e.kind == Rec:
		return e
	}
	return a.rewriteOperands(e, allFlags, func(x *Expr) *Expr { return a.Substitute(x, old, replacement) })
}

// rewriteRecurrences passes l's recurrences in e through change. It returns nil if e varies in l in any other way.
func (a *Analysis) rewriteRecurrences(e *Expr, l *loops.Loop, change func(*Expr) *Expr) *Expr {
	switch {
	case e.loop == l:
		return change(e)
	case a.IsInvariant(e, l):
		return e
	case e.kind == Unknown || e.kind == Rec:
		return nil
	}
	return a.rewriteOperands(e, 0, func(x *Expr) *Expr { return a.rewriteRecurrences(x, l, change) })
}
