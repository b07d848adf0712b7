package simplify

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// GEP simplifies a getelementptr.
func (s Simplifier) GEP(source *ir.Type, ptr ir.Value, indices []ir.Value, flags ir.Flags) ir.Value {
	t, layout := ir.GEPType(ptr, indices), s.q.Layout()
	switch {
	case t == ptr.Type() && !slices.ContainsFunc(indices, func(v ir.Value) bool { return !match.IsZero(v) }):
		return ptr
	case ir.IsPoison(ptr) || slices.ContainsFunc(indices, ir.IsPoison):
		return ir.Poison(t)
	case s.isUndef(ptr):
		return ir.Undef(t)
	}
	if len(indices) == 1 && !source.IsScalable() && source.IsSized() {
		if v := s.singleStep(ptr, indices[0], layout.AllocSize(source)); v != nil && v.Type() == t {
			return v
		}
	}
	if base, ok := ptr.(ir.Constant); ok {
		if constants := asConstants(indices); constants != nil {
			return fold.GEP(layout, source, base, constants, flags)
		}
	}
	return nil
}

func (s Simplifier) singleStep(ptr, index ir.Value, stride int64) ir.Value {
	layout := s.q.Layout()
	if stride == 0 {
		return ptr
	}
	if index.Type().Bits() != layout.IndexBits(ptr.Type().AddrSpace()) {
		return nil
	}
	// ptr + (other - ptr) => other, within one object
	distance := index
	if x, n, ok := match.Shift(index, ir.OpAShr); ok && n < 63 && 1<<n == stride {
		distance, stride = x, 1
	} else if x, n, ok := match.Binary(index, ir.OpSDiv); ok && match.IsInt(n, uint64(stride)) {
		distance, stride = x, 1
	}
	exact := distance == index || match.Flags(index).Has(ir.Exact)
	to, from, _ := match.Binary(distance, ir.OpSub)
	other, isAddress := addressOf(to)
	origin, _ := addressOf(from)
	if stride == 1 && exact && isAddress && origin == ptr && facts.UnderlyingObject(other) == facts.UnderlyingObject(ptr) {
		return other
	}
	return nil
}

func (s Simplifier) load(in *ir.Instr, ptr ir.Value) ir.Value {
	if in.IsVolatile() {
		return nil
	}
	layout := s.q.Layout()
	if c, ok := ptr.(ir.Constant); ok {
		return fold.Load(layout, in.Type(), c)
	}
	global, ok := facts.UnderlyingObject(ptr).(*ir.Variable)
	if !ok || !global.IsConstant() || global.DefinitiveInit() == nil {
		return nil
	}
	if c := fold.LoadUniform(layout, in.Type(), global.Init()); c != nil {
		return c
	}
	base, offset := facts.StripOffsets(layout, ptr, 0)
	for range maxNesting {
		call := match.Op(base, ir.OpCall)
		if call == nil || call.Intrinsic() != intrinsic.LaunderInvariantGroup && call.Intrinsic() != intrinsic.StripInvariantGroup {
			break
		}
		inner, more := facts.StripOffsets(layout, call.Arg(0), 0)
		base, offset = inner, offset.Add(more)
	}
	if base != ir.Value(global) || !offset.FitsInt64() {
		return nil
	}
	return fold.LoadAt(layout, in.Type(), global.Init(), offset.Int64())
}

func (s Simplifier) comparePointers(c compare) ir.Value {
	if !c.x.Type().Scalar().IsPtr() || c.pred.IsSigned() {
		return nil
	}
	// Offsets that stay in bounds do not wrap, so they order the addresses; they may be negative.
	layout, required := s.q.Layout(), ir.InBounds.If(!c.pred.IsEquality())
	x, xOffset := facts.StripOffsets(layout, c.x, required)
	y, yOffset := facts.StripOffsets(layout, c.y, required)
	if x == y {
		return c.is(fold.IntCompare(c.pred.Signed(), xOffset, yOffset))
	}
	if !c.pred.IsEquality() || c.x.Type().IsVector() {
		return nil
	}
	if distance := xOffset.Sub(yOffset); distance.FitsInt64() && separateObjects(x, y) {
		// To be equal, one base would have to lie that far inside the other object.
		xSize, _ := facts.DereferenceableBytes(layout, x)
		ySize, _ := facts.DereferenceableBytes(layout, y)
		if d := distance.Int64(); xSize > 0 && ySize > 0 && d < xSize && d > -ySize {
			return c.given(ir.IntNE)
		}
	}
	return when(s.heapAndElsewhere(c.x, c.y) || s.heapAndElsewhere(c.y, c.x), c.given(ir.IntNE))
}

func isByVal(v ir.Value) bool { arg, ok := v.(*ir.Arg); return ok && arg.Attrs().Has(ir.AttrByVal) }

// separateObjects reports whether two different objects are both alive with storage of their own.
func separateObjects(x, y ir.Value) bool {
	isLocal := func(v ir.Value) bool { return isByVal(v) || match.Op(v, ir.OpAlloca) != nil }
	isVariable := func(v ir.Value) bool { g, ok := v.(*ir.Variable); return ok && g.Linkage() != ir.ExternWeak }
	return isLocal(x) && (isLocal(y) || isVariable(y)) || isVariable(x) && isLocal(y)
}

// heapAndElsewhere reports whether x is in fresh memory from a call, and y in memory that no allocator hands out.
func (s Simplifier) heapAndElsewhere(x, y ir.Value) bool {
	all := func(ptr ir.Value, test func(ir.Value) bool) bool {
		base, _ := facts.StripOffsets(s.q.Layout(), ptr, 0)
		if object := facts.UnderlyingObject(base); match.Op(object, ir.OpSelect) == nil && match.Op(object, ir.OpPhi) == nil {
			return test(object)
		}
		return !slices.ContainsFunc(facts.UnderlyingObjects(base), func(v ir.Value) bool { return !test(v) })
	}
	return all(y, isNeverHeap) && all(x, func(v ir.Value) bool {
		in := match.Instr(v)
		return in != nil && in.IsCall() && in.HasAttr(ir.RetSlot, ir.AttrNoAlias)
	})
}

func isNeverHeap(v ir.Value) bool {
	// A symbol that another shared object may define could be resolved to memory that it allocated.
	if g, ok := v.(ir.Global); ok {
		p := g.Sym().Props()
		return (p.Linkage.IsLocal() || p.Visibility != ir.DefaultVisibility || p.UnnamedAddr == ir.GlobalUnnamedAddr) &&
			p.TLS == ir.NotThreadLocal && p.Linkage != ir.ExternWeak
	}
	in := match.Instr(v)
	return isByVal(v) || in != nil && in.Block() != nil && in.IsStaticAlloca()
}
