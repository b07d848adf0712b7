package fold

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// address is a constant pointer, as some other constant plus a number of bytes.
type address struct {
	base     ir.Constant
	offset   apint.Int
	inBounds bool
}

func splitAddress(dl *ir.DataLayout, ptr ir.Constant) address {
	a := address{ptr, apint.Zero(dl.IndexBits(ptr.Type().AddrSpace())), true}
	for {
		e, ok := a.base.(*ir.ConstExpr)
		if !ok || e.Op() != ir.OpGEP || !e.Type().IsPtr() {
			return a
		}
		offset, ok := dl.GEPOffset(e)
		if !ok {
			return a
		}
		a = address{e.Expr().Operands[0], a.offset.Add(offset), a.inBounds && e.Flags().Has(ir.InBounds)}
	}
}

// GlobalOffset splits a pointer, or its conversion to an integer, into a global and an offset in the index width.
func GlobalOffset(dl *ir.DataLayout, c ir.Constant) (g ir.Global, offset apint.Int, ok bool) {
	if e, ok := c.(*ir.ConstExpr); ok && (e.Op() == ir.OpPtrToInt || e.Op() == ir.OpPtrToAddr) {
		c = e.Expr().Operands[0]
	}
	if !c.Type().IsPtr() {
		return nil, offset, false
	}
	a := splitAddress(dl, c)
	g, ok = a.base.(ir.Global)
	return g, a.offset, ok
}

// alignment returns what the address of g is sure to be a multiple of.
func alignment(dl *ir.DataLayout, g ir.Global) int64 {
	declared := g.Sym().Props().Align
	switch g := g.(type) {
	case *ir.Function:
		align, follows := dl.FunctionPointerAlign()
		if follows {
			align = max(align, declared)
		}
		return max(align, 1)
	case *ir.Variable:
		switch {
		case declared != 0:
			return declared
		case !g.ValueType().IsSized():
		case g.HasExactDefinition():
			return dl.PreferredAlign(g.ValueType())
		default:
			return dl.Align(g.ValueType())
		}
	}
	return 1
}

// GEP returns the address that a getelementptr computes. Constant offsets become a single step in bytes.
func GEP(dl *ir.DataLayout, source *ir.Type, ptr ir.Constant, indices []ir.Constant, flags ir.Flags) ir.Constant {
	t := ptr.Type()
	for _, index := range indices {
		if index.Type().IsVector() {
			t = index.Type().WithScalar(t.Scalar())
		}
	}
	flags |= ir.NUSW.If(flags.Has(ir.InBounds))
	operands := append([]ir.Constant{ptr}, indices...)
	return gep(dl, ir.Expr{Op: ir.OpGEP, Type: t, Operands: operands, Flags: flags, SourceType: source})
}

// plainGEP makes the expression, unless its value is plain without a layout.
func plainGEP(e ir.Expr) ir.Constant {
	base := e.Operands[0]
	moves := func(index ir.Constant) bool { return !ir.IsZero(index) && !ir.IsUndefOrPoison(index) }
	switch {
	case ir.IsPoison(base):
		return ir.Poison(e.Type)
	case ir.IsUndef(base):
		return ir.Undef(e.Type)
	case e.InRange != nil || slices.ContainsFunc(e.Operands[1:], moves):
	case base.Type() == e.Type:
		return base
	default:
		return ir.Splat(e.Type, base)
	}
	if e.SourceType.IsScalable() {
		return nil
	}
	return ir.NewExpr(e)
}

func gep(dl *ir.DataLayout, e ir.Expr) ir.Constant {
	plain := plainGEP(e)
	whole, ok := plain.(*ir.ConstExpr)
	if !ok || plain == e.Operands[0] || !e.SourceType.IsSized() {
		return plain
	}
	if offset, ok := dl.GEPOffset(whole); ok && e.Type.IsPtr() {
		return byteGEP(dl, e, offset)
	}
	// Otherwise the indices get one canonical form, so that equal addresses are one constant.
	e.Operands = slices.Clone(e.Operands)
	for step := range dl.GEPSteps(whole) {
		index := e.Operands[step.Operand]
		if step.Struct == nil {
			indexType := index.Type().WithBits(dl.IndexBits(e.Type.AddrSpace()))
			if index = IntCast(dl, index, indexType, true); index == nil {
				return whole
			}
		}
		if index.Type().IsVector() && step.Struct != nil {
			index = ir.SplatValue(index)
		} else if step.Struct == nil && !index.Type().IsVector() {
			index = ir.Splat(e.Type.WithScalar(index.Type()), index)
		}
		e.Operands[step.Operand] = index
	}
	return ir.NewExpr(e)
}

// byteGEP folds a getelementptr that adds a known offset, together with those beneath it.
func byteGEP(dl *ir.DataLayout, e ir.Expr, offset apint.Int) ir.Constant {
	base, flags, inRange, wrapped := e.Operands[0], e.Flags, e.InRange, false
	for {
		inner, ok := base.(*ir.ConstExpr)
		if !ok || inner.Op() != ir.OpGEP {
			break
		}
		more, ok := dl.GEPOffset(inner)
		if !ok {
			break
		}
		if r := inner.Expr().InRange; r != nil && inRange == nil && r.Lower.Width() == offset.Width() {
			inRange = &ir.Interval{Lower: r.Lower.Sub(offset), Upper: r.Upper.Sub(offset)}
		}
		sum, overflow := offset.SAddOverflow(more)
		base, flags, offset, wrapped = inner.Expr().Operands[0], flags&inner.Flags(), sum, wrapped || overflow
	}
	if wrapped && !flags.Has(ir.InBounds) {
		flags &^= ir.NUSW
	}
	if start, ok := integerAddress(dl, base); ok && !dl.IsNonIntegral(e.Type) {
		sum := start.Insert(start.Trunc(offset.Width()).Add(offset), 0)
		return Cast(dl, ir.OpIntToPtr, e.Type.Context().ConstInt(sum), e.Type)
	}
	if staysInside(dl, base, offset) {
		flags |= ir.InBounds | ir.NUSW
	}
	flags |= ir.NUW.If(flags.Has(ir.NUSW) && offset.IsNonNegative())
	ctx := e.Type.Context()
	return plainGEP(ir.Expr{
		Op: ir.OpGEP, Type: e.Type, Operands: []ir.Constant{base, ctx.ConstInt(offset)},
		Flags: flags, SourceType: ctx.Int(8), InRange: inRange,
	})
}

// staysInside reports whether an offset leads into a variable that exists, or just past it.
func staysInside(dl *ir.DataLayout, base ir.Constant, offset apint.Int) bool {
	v, ok := base.(*ir.Variable)
	if !ok || v.Linkage() == ir.ExternWeak || !v.ValueType().IsSized() {
		return false
	}
	return offset.IsNonNegative() && offset.Limited(1<<63) <= uint64(dl.StoreSize(v.ValueType()))
}

// integerAddress returns the bits of null, or of a pointer that is made from a known integer.
func integerAddress(dl *ir.DataLayout, ptr ir.Constant) (apint.Int, bool) {
	width := dl.ScalarBits(ptr.Type())
	if e, ok := exprOf(ptr, ir.OpIntToPtr); ok {
		n, ok := bitsOf(e.Operands[0])
		return n.ZExtOrTrunc(width), ok
	}
	return apint.Zero(width), ir.IsZero(ptr)
}
