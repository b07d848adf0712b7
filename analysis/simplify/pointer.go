package simplify

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// gep simplifies a getelementptr.
func (s Simplifier) gep(source *ir.Type, ptr ir.Value, indices []ir.Value, flags ir.Flags) ir.Value {
	t, layout := ir.GEPType(ptr, indices), s.q.Layout()
	switch {
	case t == ptr.Type() && !slices.ContainsFunc(indices, func(v ir.Value) bool { return !match.IsZero(v) }):
		return ptr
	case ir.IsPoison(ptr) || slices.ContainsFunc(indices, ir.IsPoison):
		return ir.Poison(t)
	case s.isUndef(ptr):
		return ir.Undef(t)
	}
	if len(indices) == 1 && mayCancel(source, indices[0]) && !source.IsScalable() && source.IsSized() {
		if v := s.singleStep(ptr, indices[0], layout.AllocSize(source)); v != nil && v.Type() == t {
			return v
		}
	}
	if ir.IsConstant(ptr) {
		if constants := asConstants(indices); constants != nil && s.mayFold(ptr) && s.mayFold(indices...) {
			return fold.GEP(layout, source, ptr.(ir.Constant), constants, flags)
		}
	}
	return nil
}

// mayCancel is a quick test for [Simplifier.singleStep], which needs an empty type or a difference.
func mayCancel(source *ir.Type, index ir.Value) bool {
	op := match.Opcode(index)
	hasBytes := source.IsInt() || source.IsFloat() || source.IsPtr()
	return !hasBytes || op == ir.OpSub || op == ir.OpAShr || op == ir.OpSDiv
}

// singleStep simplifies ptr + index * stride.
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
	if stride != 1 || !exact || !isAddress || origin != ptr {
		return nil
	}
	return when(facts.UnderlyingObject(other) == facts.UnderlyingObject(ptr), other)
}

// load reads a constant global.
func (s Simplifier) load(in *ir.Instr, ptr ir.Value) ir.Value {
	if in.IsVolatile() {
		return nil
	}
	layout := s.q.Layout()
	if ir.IsConstant(ptr) {
		return fold.Load(layout, in.Type(), ptr.(ir.Constant))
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
		call := cmp.Or(match.Intrinsic(base, intrinsic.LaunderInvariantGroup),
			match.Intrinsic(base, intrinsic.StripInvariantGroup))
		if call == nil {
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
	if mayShareSlot(x) && mayShareSlot(y) {
		return false
	}
	return isLocal(x) && (isLocal(y) || isVariable(y)) || isVariable(x) && isLocal(y)
}

// mayShareSlot reports whether v is an alloca that is not alive in all of its function, so that another such may
// have the same address at another time.
func mayShareSlot(v ir.Value) bool {
	const maxUsersSearched = 32
	alloca := match.Op(v, ir.OpAlloca)
	if alloca == nil {
		return false
	}
	if alloca.Block() == nil || !alloca.IsStaticAlloca() || alloca.HasMoreUsesThan(maxUsersSearched) {
		return true
	}
	return slices.ContainsFunc(ir.UserList(alloca), (*ir.Instr).IsLifetimeMarker)
}

// heapAndElsewhere reports whether x is in fresh memory from a call, and y in memory that no allocator hands out.
func (s Simplifier) heapAndElsewhere(x, y ir.Value) bool {
	if s.q.Func().NullIsValid(x.Type().AddrSpace()) {
		return false // A failed allocation gives null, where y may then be.
	}
	return isAlwaysInside(y, isNeverHeap, maxNesting) && isAlwaysInside(x, isFreshMemory, maxNesting)
}

// isAlwaysInside reports whether ptr stays in the bounds of an object that passes the test.
// Any other offset could lead to any address.
func isAlwaysInside(ptr ir.Value, test func(object ir.Value) bool, depth int) bool {
	if test(ptr) || depth == 0 {
		return test(ptr)
	}
	inside := func(v ir.Value) bool { return v == ptr || isAlwaysInside(v, test, depth-1) }
	switch match.Opcode(ptr) {
	case ir.OpGEP:
		gep := match.Operator(ptr, ir.OpGEP)
		return gep.Flags().Has(ir.InBounds) && inside(gep.Operand(0))
	case ir.OpSelect:
		return inside(match.Instr(ptr).Operand(1)) && inside(match.Instr(ptr).Operand(2))
	case ir.OpPhi:
		phi := match.Instr(ptr)
		return phi.NumIncoming() == 2 && inside(phi.Operand(0)) && inside(phi.Operand(1))
	}
	return false
}

func isFreshMemory(v ir.Value) bool {
	in := match.Instr(v)
	return in != nil && in.IsCall() && in.HasAttr(ir.RetSlot, ir.AttrNoAlias)
}

func isNeverHeap(v ir.Value) bool {
	// A symbol that another shared object may define could be resolved to memory that it allocated.
	if g, ok := v.(ir.Global); ok {
		p := g.Sym().Props()
		isOwn := p.Linkage.IsLocal() || p.Visibility != ir.DefaultVisibility || p.UnnamedAddr == ir.GlobalUnnamedAddr
		return isOwn && p.TLS == ir.NotThreadLocal && p.Linkage != ir.ExternWeak
	}
	in := match.Instr(v)
	return isByVal(v) || in != nil && in.Block() != nil && in.IsStaticAlloca()
}
