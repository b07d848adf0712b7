package alias

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// maxLinks bounds the getelementptrs, and the operations of an index, that are looked through.
const maxLinks = 10

// index is an integer as an offset sees it: truncated, then sign-extended, then zero-extended, by so many bits.
type index struct {
	value             ir.Value
	trunc, sext, zext int
	nonNegative       bool // after the truncation
}

func (x index) width() int { return x.value.Type().Bits() - x.trunc + x.sext + x.zext }

func (x index) convert(n apint.Int) apint.Int {
	narrow := n.Width() - x.trunc
	return n.Trunc(narrow).SExt(narrow + x.sext).ZExt(x.width())
}

func (x index) convertsLike(y index) bool {
	if x.value.Type() != y.value.Type() || x.trunc != y.trunc {
		return false
	}
	return x.sext == y.sext && x.zext == y.zext || (x.nonNegative || y.nonNegative) && x.sext+x.zext == y.sext+y.zext
}

// beneath returns x in terms of the operand of its value, which is an extension.
func (x index) beneath(ext *ir.Instr) index {
	x.value = ext.Operand(0)
	added := ext.Type().Bits() - x.value.Type().Bits()
	switch {
	case added <= x.trunc:
		x.trunc -= added
	case ext.Is(ir.OpSExt):
		x.trunc, x.sext = 0, x.sext+added-x.trunc
	default:
		x.trunc, x.sext, x.zext, x.nonNegative = 0, 0, x.zext+x.sext+added-x.trunc, ext.Has(ir.NonNeg)
	}
	return x
}

// linear is index * scale + offset, computed without the kinds of wrapping in flags.
type linear struct {
	index
	scale, offset apint.Int
	flags         ir.Flags
}

func (e linear) times(n apint.Int, flags ir.Flags) linear {
	if n.IsOne() {
		return e
	}
	// (x + c) * n may fit where x * n does not.
	if !e.offset.IsZero() {
		flags &^= ir.NSW
	}
	return linear{e.index, e.scale.Mul(n), e.offset.Mul(n), e.flags & flags}
}

func linearForm(x index, depth int) linear {
	plain := linear{x, apint.One(x.width()), apint.Zero(x.width()), ir.NUW | ir.NSW}
	in := match.Instr(x.value)
	if in == nil || depth == 0 {
		return plain
	}
	if in.Is(ir.OpZExt) || in.Is(ir.OpSExt) {
		return linearForm(x.beneath(in), depth-1)
	}
	op, flags := in.Op(), in.Flags()&(ir.NUW|ir.NSW)
	if op == ir.OpOr && in.Has(ir.Disjoint) {
		op, flags = ir.OpAdd, ir.NUW|ir.NSW
	}
	if op != ir.OpAdd && op != ir.OpSub && op != ir.OpMul && op != ir.OpShl {
		return plain
	}
	n, isConstant := match.Int(in.Operand(1))
	if x.trunc > 0 {
		flags = 0
	}
	if !isConstant || x.zext > 0 && !flags.Has(ir.NUW) || x.sext > 0 && !flags.Has(ir.NSW) {
		return plain
	}
	x.value, x.nonNegative = in.Operand(0), x.nonNegative && op == ir.OpShl && flags.Has(ir.NSW)
	e, wraps := linearForm(x, depth-1), false
	switch op {
	case ir.OpMul:
		return e.times(x.convert(n), flags)
	case ir.OpShl:
		if n.ShiftAmount() >= min(n.Width(), x.width())-1 {
			return plain
		}
		return e.times(apint.OneBit(x.width(), n.ShiftAmount()), flags)
	case ir.OpSub:
		e.offset, wraps = e.offset.SSubOverflow(x.convert(n))
		flags &^= ir.NUW
	default:
		e.offset, wraps = e.offset.SAddOverflow(x.convert(n))
	}
	e.flags &= flags &^ ir.NSW.If(wraps)
	return e
}

// term is index * scale in an address.
type term struct {
	index
	scale   apint.Int
	at      *ir.Instr // the getelementptr, if it is an instruction
	exact   bool      // the product does not wrap, signed
	negated bool      // the product is subtracted; its own negation might wrap
}

func (t term) signedScale() apint.Int {
	if t.negated {
		return t.scale.Neg()
	}
	return t.scale
}

// address is base + offset + terms, where each getelementptr on the way has the flags. It keeps ir.NUSW only
// while that sum holds of whole numbers, and not just modulo the size of the address space.
type address struct {
	base   ir.Value
	offset apint.Int
	terms  []term
	flags  ir.Flags
}

func (a *Analysis) addressOf(ptr ir.Value) address {
	in := match.Op(ptr, ir.OpGEP)
	if in == nil {
		return a.takeApart(ptr)
	}
	sum, known := a.addresses.slot(a.f, in)
	if !known {
		*sum = a.takeApart(ptr)
	}
	return *sum
}

func (a *Analysis) takeApart(ptr ir.Value) address {
	width := a.layout.IndexBits(ptr.Type().AddrSpace())
	sum := address{base: ptr, offset: apint.Zero(width), flags: ir.InBounds | ir.NUSW | ir.NUW}
	for range maxLinks {
		next := stripCopies(sum.base)
		if named, ok := next.(*ir.Alias); ok && !named.IsInterposable() && !named.IsIFunc() {
			next = named.Target()
		}
		if !next.Type().IsPtr() || next.Type() != ptr.Type() && a.layout.IndexBits(next.Type().AddrSpace()) != width {
			break
		}
		sum.base = next
		gep := match.Operator(next, ir.OpGEP)
		if gep == nil || gep.SourceType().IsScalable() && a.dependsOnVScale(gep) {
			break
		}
		sum.base = gep.Operand(0)
		sum.flags &= gep.Flags()
		for step := range a.layout.GEPSteps(gep) {
			sum.addStep(gep, step)
		}
	}
	return sum
}

func (a *Analysis) dependsOnVScale(gep ir.Operator) bool {
	for step := range a.layout.GEPSteps(gep) {
		if step.Scalable && !ir.IsZero(step.Index) {
			return true
		}
	}
	return false
}

func (sum *address) advance(bytes apint.Int) {
	var wraps bool
	if sum.offset, wraps = sum.offset.SAddOverflow(bytes); wraps {
		sum.flags &^= ir.NUSW
	}
}

func (sum *address) addStep(gep ir.Operator, step ir.GEPStep) {
	width := sum.offset.Width()
	if step.Struct != nil {
		sum.advance(apint.NewSigned(width, step.Offset))
		return
	}
	stride := apint.NewSigned(width, step.Stride)
	if n, ok := step.Index.(*ir.ConstInt); ok {
		sum.advance(n.Value().SExtOrTrunc(width).Mul(stride))
		return
	}
	own, flags := step.Index.Type().Bits(), gep.Flags()
	x := index{value: step.Index, trunc: max(0, own-width), sext: max(0, width-own)}
	x.nonNegative = flags.Has(ir.NUSW | ir.NUW)
	e := linearForm(x, maxLinks).times(stride, flags&ir.NUW|ir.NSW.If(flags.Has(ir.NUSW)))
	sum.advance(e.offset)
	if !e.flags.Has(ir.NUW) {
		sum.flags &^= ir.NUW
	}
	t := term{index: e.index, scale: e.scale, at: match.Instr(gep), exact: e.flags.Has(ir.NSW)}
	isAlike := func(u term) bool { return u.value == t.value && u.convertsLike(t.index) }
	if i := slices.IndexFunc(sum.terms, isAlike); i >= 0 {
		t.scale, t.exact = t.scale.Add(sum.terms[i].scale), false
		sum.terms = slices.Delete(sum.terms, i, i+1)
	}
	if !t.exact {
		sum.flags &^= ir.NUSW
	}
	if !t.scale.IsZero() {
		sum.terms = append(sum.terms, t)
	}
}

// subtract returns x - y without regard to their bases. It keeps ir.NUW only if no part of the difference is negative.
func (a *Analysis) subtract(x, y address, across bool) address {
	if x.offset.Ult(y.offset) {
		x.flags &^= ir.NUW
	}
	var wraps bool
	if x.offset, wraps = x.offset.SSubOverflow(y.offset); wraps || !y.flags.Has(ir.NUSW) {
		x.flags &^= ir.NUSW
	}
	if len(y.terms) > 0 {
		x.terms = append(make([]term, 0, len(x.terms)+len(y.terms)), x.terms...)
	}
	for _, t := range y.terms {
		i := slices.IndexFunc(x.terms, func(u term) bool {
			sameValue := a.same(u.value, t.value, across) || isVScale(u.value) && isVScale(t.value)
			return sameValue && u.convertsLike(t.index)
		})
		switch {
		case i < 0:
			t.negated = true
			x.terms = append(x.terms, t)
			x.flags &^= ir.NUW
		case x.terms[i].signedScale() == t.scale:
			x.terms = slices.Delete(x.terms, i, i+1)
		default:
			u := &x.terms[i]
			if u.signedScale().Ult(t.scale) {
				x.flags &^= ir.NUW
			}
			u.scale, u.exact, u.negated = u.signedScale().Sub(t.scale), false, false
		}
	}
	return x
}

func isVScale(v ir.Value) bool { return match.Intrinsic(v, intrinsic.VScale) != nil }
