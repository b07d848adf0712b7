package scev

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// asInteger returns the address of a pointer expression, or nil if no integer of its width holds it.
// It returns an integer expression as it is.
func (a *Analysis) asInteger(e *Expr) *Expr {
	switch {
	case !isPointer(e):
		return e
	case a.layout.IsNonIntegral(e.typ) || a.layout.PointerBits(e.typ.AddrSpace()) != e.width:
		return nil
	case e.kind != Unknown:
		return a.rewriteOperands(e, allFlags, a.asInteger)
	case ir.IsZero(e.value):
		return a.Int(e.width, 0)
	}
	return a.castNode(PtrToInt, e, e.width)
}

// Resize truncates or zero-extends an integer expression.
func (a *Analysis) Resize(e *Expr, width int) *Expr { return a.resize(e, width, false) }

func (a *Analysis) resize(e *Expr, width int, signed bool) *Expr {
	if width < e.width {
		return a.Trunc(e, width)
	}
	return a.Extend(e, width, signed)
}

// Trunc returns the low bits of an integer expression that has at least that many.
func (a *Analysis) Trunc(e *Expr, width int) *Expr {
	if e.width == width {
		return e
	}
	narrow := func(x *Expr) *Expr { return a.Trunc(x, width) }
	switch e.kind {
	case Constant:
		return a.Const(e.number.Trunc(width))
	case Trunc, ZExt, SExt:
		return a.resize(e.operands[0], width, e.kind == SExt)
	case Rec:
		return a.rebuild(e, 0, mapped(e.operands, narrow))
	case Add, Mul:
		operands, added := mapped(e.operands, narrow), 0
		for i, operand := range operands {
			if kind := e.operands[i].kind; operand.kind == Trunc && kind != Trunc && kind != ZExt && kind != SExt {
				added++
			}
		}
		if added < 2 {
			return a.rebuild(e, 0, operands)
		}
	}
	if a.TrailingZeros(e) >= width {
		return a.Int(width, 0)
	}
	return a.castNode(Trunc, e, width)
}

// ZExt zero-extends an integer expression to a width that is no smaller.
func (a *Analysis) ZExt(e *Expr, width int) *Expr { return a.Extend(e, width, false) }

// SExt sign-extends an integer expression to a width that is no smaller.
func (a *Analysis) SExt(e *Expr, width int) *Expr { return a.Extend(e, width, true) }

type extensionKey struct {
	e      *Expr
	width  int
	signed bool
}

// Extend is SExt or ZExt.
func (a *Analysis) Extend(e *Expr, width int, signed bool) *Expr {
	switch {
	case e.width == width:
		return e
	case e.kind == Constant:
		return a.Const(extendInt(e.number, width, signed))
	case e.kind == ZExt || e.kind == SExt && signed:
		return a.Extend(e.operands[0], width, e.kind == SExt)
	}
	return a.memo().extended.get(extensionKey{e, width, signed}, func() *Expr {
		if simpler := a.pushExtension(e, width, signed); simpler != nil {
			return simpler
		}
		if signed {
			return a.castNode(SExt, e, width)
		}
		return a.castNode(ZExt, e, width)
	})
}

func extendInt(n apint.Int, width int, signed bool) apint.Int {
	if signed {
		return n.SExt(width)
	}
	return n.ZExt(width)
}

// pushExtension moves an extension into e's operands, or returns nil.
func (a *Analysis) pushExtension(e *Expr, width int, signed bool) *Expr {
	flag := wrapFlag(signed)
	widened := func(flags Flags) *Expr {
		return a.rebuild(e, flags, mapped(e.operands, func(x *Expr) *Expr { return a.Extend(x, width, signed) }))
	}
	switch {
	case e.kind == Trunc && a.fitsIn(e.operands[0], e.width, signed):
		return a.resize(e.operands[0], width, signed)
	case e.IsAffine():
		if wide := a.extendRecurrence(e, width, signed); wide != nil {
			return wide
		}
	case !signed && e.kind == Add:
		if x, y := a.matchURem(e); x != nil {
			return a.urem(a.ZExt(x, width), a.ZExt(y, width))
		}
	}
	if e.kind == Add && e.flags.Has(flag) {
		return widened(flag)
	}
	if low := a.carrylessConstant(e); low != nil {
		return a.add(NUW|NSW, a.Extend(low, width, signed), a.Extend(a.dropConstant(e, low), width, signed))
	}
	switch {
	case signed && a.IsNonNegative(e):
		return a.ZExt(e, width)
	case signed:
		if e.kind == SMin || e.kind == SMax {
			return widened(0)
		}
	case e.kind == UDiv || e.kind == UMin || e.kind == UMax || e.kind == SeqUMin:
		return widened(0)
	case e.kind == Mul && e.flags.Has(NUW):
		return widened(NUW)
	case e.isPair(Mul) && isPowerOfTwoConstant(e.operands[0]) && e.operands[1].kind == Trunc:
		// The bits that the shift pushes out can be cut off before it.
		kept := a.Trunc(e.operands[1].operands[0], e.width-e.operands[0].number.Log2())
		return a.mul(NUW, a.ZExt(e.operands[0], width), a.ZExt(kept, width))
	}
	return nil
}

// fitsIn reports whether e survives truncation to a width and extension back.
func (a *Analysis) fitsIn(e *Expr, width int, signed bool) bool {
	if signed {
		r := a.SignedRange(e)
		return max(r.SMin().SignificantBits(), r.SMax().SignificantBits()) <= width
	}
	return a.UnsignedRange(e).UMax().ActiveBits() <= width
}

// carrylessConstant returns the low bits of the constant in a sum or affine recurrence that no other term touches, or
// nil.
func (a *Analysis) carrylessConstant(e *Expr) *Expr {
	if e.kind != Add && !e.IsAffine() || e.operands[0].kind != Constant {
		return nil
	}
	zeros := e.width - 1
	for _, term := range e.operands[1:] {
		zeros = min(zeros, a.TrailingZeros(term))
	}
	if low := e.operands[0].number.And(apint.LowBits(e.width, zeros)); !low.IsZero() {
		return a.Const(low)
	}
	return nil
}

func (a *Analysis) dropConstant(e, part *Expr) *Expr {
	operands := slices.Clone(e.operands)
	operands[0] = a.Sub(operands[0], part)
	return a.rebuild(e, e.flags.when(e.kind == Rec), operands)
}
