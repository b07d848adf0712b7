package gvn

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// source is where a load's value can come from, at the end of a block.
type source struct {
	block *ir.Block
	// value holds the loaded bytes at offset. It may be of another type, and of a memset it is the repeated byte.
	value     ir.Value
	offset    int64
	repeats   bool
	wasLoaded bool // value is a load of that memory
	// choice is the select that the address is, and value and other are what its arms hold.
	choice *ir.Instr
	other  ir.Value
}

func (s source) isKnown() bool { return s.value != nil }

func (s *source) replace(old, replacement ir.Value) {
	if s.value == old {
		s.value = replacement
	}
	if s.other == old {
		s.other = replacement
	}
}

// sourceIn returns what an instruction, which may be nil, leaves at an address for the searched load.
func (g *numberer) sourceIn(in *ir.Instr, address ir.Value) source {
	load := g.search.load
	switch {
	case in == nil:
	case in.Is(ir.OpLoad) || in.Is(ir.OpStore):
		held := source{value: in, wasLoaded: true}
		if in.Is(ir.OpStore) {
			held = source{value: in.Operand(0)}
		}
		if load.IsAtomic() && !in.IsAtomic() || !g.canConvert(held.value, load.Type()) {
			break
		}
		if g.aa.SameAddress(in.Pointer(), address) {
			return held
		}
		if offset, ok := g.offsetWithin(in.Pointer(), g.layout.SizeInBits(held.value.Type()), address); ok && !held.value.Type().IsScalable() {
			held.offset = offset
			return held
		}
	case in.Is(ir.OpSelect):
		if yes, no := g.loadedBefore(in, in.Operand(1)), g.loadedBefore(in, in.Operand(2)); yes != nil && no != nil {
			return source{choice: in, value: yes, other: no}
		}
	case in.Intrinsic() == intrinsic.LifetimeStart:
		return source{value: ir.Undef(load.Type())}
	case in.IsMemIntrinsic():
		return g.sourceInIntrinsic(in, address)
	case facts.UnderlyingObject(address) == ir.Value(in):
		if initial := libcalls.InitialValue(in, load.Type()); initial != nil {
			return source{value: initial}
		}
	}
	return source{}
}

// offsetWithin returns where the searched load at an address lies in so many bits at start, if all of it does.
func (g *numberer) offsetWithin(start ir.Value, size int64, address ir.Value) (int64, bool) {
	t := g.search.load.Type()
	offset, ok := g.aa.Distance(start, address)
	wanted := g.layout.SizeInBits(t)
	return offset, ok && !t.IsAggregate() && !t.IsScalable() && (size|wanted)%8 == 0 && offset >= 0 && offset+wanted/8 <= size/8
}

func (g *numberer) sourceInIntrinsic(call *ir.Instr, address ir.Value) source {
	load := g.search.load
	length, isConstant := alias.ArgLocation(call, 0).Size.Exact()
	offset, inside := g.offsetWithin(call.Arg(0), 8*min(length, 1<<40), address)
	if !isConstant || !inside || load.IsAtomic() || !hasPlainBits(load.Type()) {
		return source{}
	}
	if !call.Arg(1).Type().IsPtr() {
		if g.layout.IsNonIntegral(load.Type()) && !ir.IsZero(call.Arg(1)) {
			return source{}
		}
		return source{value: call.Arg(1), repeats: true}
	}
	if from, ok := call.Arg(1).(ir.Constant); ok {
		c := call.Context()
		if held := fold.Load(g.layout, load.Type(), fold.GEP(g.layout, c.Int(8), from, []ir.Constant{c.I64(offset)}, 0)); held != nil {
			return source{value: held}
		}
	}
	return source{}
}

// loadedBefore returns a load of the searched type from ptr whose value still holds at an instruction, or nil.
func (g *numberer) loadedBefore(at *ir.Instr, ptr ir.Value) ir.Value {
	load, loc := g.search.load, g.search.loc
	loc.Ptr = ptr
	for in, n := at, 0; n < maxAccessesInBlock && !g.aa.ModRef(in, loc).Writes(); n++ {
		if in.Is(ir.OpLoad) && in.Pointer() == ptr && in.Type() == load.Type() && (in.IsAtomic() || !load.IsAtomic()) {
			return in
		}
		if in.Prev() != nil {
			in = in.Prev()
		} else if pred := in.Block().SinglePred(); pred != nil {
			in = pred.Last()
		} else {
			break
		}
	}
	return nil
}

func hasPlainBits(t *ir.Type) bool {
	scalar := t.Scalar()
	return !t.IsScalable() && (scalar.IsInt() || scalar.IsFloat() || scalar.IsPtr())
}

// canConvert reports whether bytes of v can be read as type t.
func (g *numberer) canConvert(v ir.Value, t *ir.Type) bool {
	from := v.Type()
	if from == t {
		return true
	}
	size, wanted := g.layout.SizeInBits(from), g.layout.SizeInBits(t)
	if from.IsVector() && t.IsVector() && from.IsScalable() && t.IsScalable() {
		return size == wanted && !from.Scalar().IsPtr() && !t.Scalar().IsPtr()
	}
	if !hasPlainBits(from) || !hasPlainBits(t) || size%8 != 0 || size < wanted {
		return false
	}
	return !g.layout.IsNonIntegral(from) && !g.layout.IsNonIntegral(t) || ir.IsZero(v)
}

// materialize makes the value that a load would get from a source, before an instruction.
func (g *numberer) materialize(s source, load, before *ir.Instr) ir.Value {
	b, t := fold.Before(before), load.Type()
	switch {
	case s.choice != nil:
		edit.Weaken(s.value, load)
		edit.Weaken(s.other, load)
		return ir.Before(s.choice).WithLoc(load.Loc()).Select(s.choice.Cond(), s.value, s.other)
	case s.repeats && ir.IsZero(s.value):
		return ir.Zero(t)
	case s.repeats:
		return g.convert(b, repeatByte(b, s.value, int(g.layout.StoreSize(t))), 0, t)
	case s.value.Type() == t:
		if s.wasLoaded && s.value != ir.Value(load) {
			edit.Weaken(s.value, load)
		}
		return s.value
	}
	if earlier := match.Instr(s.value); s.wasLoaded && earlier.Metadata(ir.MDNoUndef) == nil {
		edit.DropPoisonPromises(earlier)
	}
	return g.convert(b, s.value, s.offset, t)
}

func repeatByte(b *ir.Builder, oneByte ir.Value, count int) ir.Value {
	t := b.Context().Int(8 * count)
	single := b.ZExt(oneByte, t)
	v := single
	for filled := 1; filled < count; {
		if 2*filled <= count {
			v, filled = b.Or(v, b.Shl(v, ir.Int(t, int64(8*filled)))), 2*filled
		} else {
			v, filled = b.Or(single, b.Shl(v, ir.Int(t, 8))), filled+1
		}
	}
	return v
}

// convert returns the value of type t that lies at an offset in v's bytes.
func (g *numberer) convert(b *ir.Builder, v ir.Value, offset int64, t *ir.Type) ir.Value {
	if ir.IsZero(v) {
		return ir.Zero(t)
	}
	size, wanted := g.layout.SizeInBits(v.Type()), g.layout.SizeInBits(t)
	if v.Type().Scalar().IsPtr() {
		v = b.Cast(ir.OpPtrToInt, v, g.layout.IntPtrType(v.Type()))
	}
	if !t.IsScalable() {
		v = b.BitCast(v, b.Context().Int(int(size)))
	}
	if size != wanted {
		shift := 8 * offset
		if g.layout.BigEndian() {
			shift = size - 8*(offset+g.layout.StoreSize(t))
		}
		if shift != 0 {
			v = b.LShr(v, ir.Int(v.Type(), shift))
		}
		v = b.Trunc(b.Trunc(v, b.Context().Int(8*int(g.layout.StoreSize(t)))), b.Context().Int(int(wanted)))
	}
	if t.Scalar().IsPtr() {
		return b.Cast(ir.OpIntToPtr, b.BitCast(v, g.layout.IntPtrType(t)), t)
	}
	return b.BitCast(v, t)
}
