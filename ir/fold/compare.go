package fold

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
)

// IntCompare reports whether an icmp predicate holds for two integers.
func IntCompare(p ir.Predicate, x, y apint.Int) bool { return arith.IntCompare(p, x, y) }

// Compare returns the result of an icmp or fcmp.
func Compare(dl *ir.DataLayout, p ir.Predicate, x, y ir.Constant) ir.Constant {
	t := x.Type().WithBits(1)
	a, aIsInt := x.(*ir.ConstInt)
	b, bIsInt := y.(*ir.ConstInt)
	switch {
	case aIsInt && bIsInt:
		return ir.Bool(t, arith.IntCompare(p, a.Value(), b.Value()))
	case p == ir.FloatFalse || p == ir.FloatTrue:
		return ir.Bool(t, p == ir.FloatTrue)
	case ir.IsPoison(x) || ir.IsPoison(y):
		return ir.Poison(t)
	case ir.IsUndef(x) || ir.IsUndef(y):
		if p.IsEquality() || p.IsInt() && x == y {
			return ir.Undef(t)
		}
		// The undef can equal the other integer, or be a NaN.
		return ir.Bool(t, p.IsInt() && p.TrueWhenEqual() || p.IsUnordered())
	case t.IsVector():
		compareLane := func(l []ir.Constant) ir.Constant { return Compare(dl, p, l[0], l[1]) }
		return lanewise(t, []ir.Constant{x, y}, compareLane)
	case !p.IsInt():
		return compareFloats(t, p, x, y)
	case x == y:
		return ir.Bool(t, p.TrueWhenEqual())
	case ir.IsZero(x) || isExpr(y) && !isExpr(x) && !ir.IsZero(y):
		p, x, y = p.Swapped(), y, x
	}
	if r := compareThroughCasts(dl, p, x, y); r != nil {
		return r
	}
	if x.Type().IsBool() && p.IsEquality() {
		return Binary(dl, ir.OpXor, x, Binary(dl, ir.OpXor, y, ir.Bool(t, p == ir.IntEQ)))
	}
	if holds, known := compareAddresses(dl, p, x, y); known {
		return ir.Bool(t, holds)
	}
	return nil
}

func compareFloats(t *ir.Type, p ir.Predicate, x, y ir.Constant) ir.Constant {
	a, aKnown := x.(*ir.ConstFloat)
	b, bKnown := y.(*ir.ConstFloat)
	switch {
	case aKnown && bKnown:
		return ir.Bool(t, arith.FloatCompare(p, a.Value(), b.Value()))
	case x == y && (p == ir.FloatUEQ || p == ir.FloatONE):
		return ir.Bool(t, p == ir.FloatUEQ)
	}
	return nil
}

// ComparesAllBits reports whether an icmp sees every bit of a value of type t. Of a pointer it sees only the address,
// which has the width of an index (LangRef, "icmp"). So an AMDGPU buffer pointer may equal null and not be all zeros.
func ComparesAllBits(dl *ir.DataLayout, t *ir.Type) bool {
	return !t.Scalar().IsPtr() || dl.IndexBits(t.AddrSpace()) == dl.PointerBits(t.AddrSpace())
}

// compareThroughCasts compares the integers that pointers were made from, or the pointers that integers were.
func compareThroughCasts(dl *ir.DataLayout, p ir.Predicate, x, y ir.Constant) ir.Constant {
	source := func(c ir.Constant) ir.Constant {
		if e, ok := exprOf(c, ir.OpIntToPtr); ok && ComparesAllBits(dl, e.Type) {
			return IntCast(dl, e.Operands[0], dl.IntPtrType(e.Type), false)
		}
		if e, ok := c.(*ir.ConstExpr); ok && (e.Op() == ir.OpPtrToInt || e.Op() == ir.OpPtrToAddr) {
			if ptr := e.Expr().Operands[0]; dl.IntPtrType(ptr.Type()) == c.Type() && ComparesAllBits(dl, ptr.Type()) {
				return ptr
			}
		}
		return nil
	}
	a := source(x)
	if a == nil {
		return nil
	}
	if ir.IsZero(y) {
		return Compare(dl, p, a, ir.Zero(a.Type()))
	}
	if b := source(y); b != nil && a.Type() == b.Type() {
		return Compare(dl, p, a, b)
	}
	return nil
}

// compareAddresses decides what holds wherever the linker puts the globals.
func compareAddresses(dl *ir.DataLayout, p ir.Predicate, x, y ir.Constant) (holds, known bool) {
	if ir.IsZero(y) && (p == ir.IntUGE || p == ir.IntULT) {
		return p == ir.IntUGE, true
	}
	if !x.Type().IsPtr() || p.IsSigned() {
		return false, false
	}
	a, b := splitAddress(dl, x), splitAddress(dl, y)
	switch {
	case a.base == b.base && (p.IsEquality() || a.inBounds && b.inBounds):
		return arith.IntCompare(p.Signed(), a.offset, b.offset), true
	case ir.IsZero(y):
		return p == ir.IntNE || p == ir.IntUGT, a.inBounds && isNeverNull(a.base)
	}
	return p == ir.IntNE, p.IsEquality() && areDistinct(dl, a, b)
}

func isNeverNull(c ir.Constant) bool {
	switch c := c.(type) {
	case *ir.BlockAddress:
		return true
	case *ir.Function, *ir.Variable:
		g := c.(ir.Global)
		return g.Sym().Linkage() != ir.ExternWeak && !isAbsolute(g) && c.Type().AddrSpace() == 0
	}
	return false
}

// isAbsolute reports whether g stands for a number that the linker supplies, which may be zero or any other address.
func isAbsolute(g ir.Global) bool { return g.Sym().Metadata(ir.MDAbsoluteSymbol) != nil }

// areDistinct reports whether two addresses lie inside different objects that cannot be merged.
func areDistinct(dl *ir.DataLayout, a, b address) bool {
	labelA, isLabelA := a.base.(*ir.BlockAddress)
	labelB, isLabelB := b.base.(*ir.BlockAddress)
	if isLabelA && isLabelB && labelA.Block().Func() == labelB.Block().Func() {
		return false // Empty blocks share an address.
	}
	if isLabelA || isLabelB {
		isPlace := func(c ir.Constant) bool { return !isExpr(c) }
		return a.offset.IsZero() && b.offset.IsZero() && isPlace(a.base) && isPlace(b.base)
	}
	return isInsideOwnObject(dl, a) && isInsideOwnObject(dl, b)
}

func isInsideOwnObject(dl *ir.DataLayout, a address) bool {
	g, ok := a.base.(ir.Global)
	if !ok || isAbsolute(g) || g.Sym().IsInterposable() || g.Sym().Props().UnnamedAddr == ir.GlobalUnnamedAddr {
		return false
	}
	switch g := g.(type) {
	case *ir.Function:
		return a.offset.IsZero()
	case *ir.Variable:
		return g.ValueType().IsSized() && a.offset.Limited(1<<63) < uint64(dl.AllocSize(g.ValueType()))
	}
	return false
}
