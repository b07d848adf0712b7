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
		return g.sourceInAccess(in, address)
	case in.Is(ir.OpSelect):
		// load (c ? p : q)  =>  c ? load p : load q
		yes, no := g.loadedBefore(in, in.Operand(1)), g.loadedBefore(in, in.Operand(2))
		if yes != nil && no != nil {
			return source{choice: in, value: yes, other: no}
		}
	case in.Intrinsic() == intrinsic.LifetimeStart:
		return source{value: ir.Undef(load.Type())}
	case in.IsMemIntrinsic():
		return g.sourceInIntrinsic(in, address)
	case facts.UnderlyingObject(address) == ir.Value(in): // Nothing has written the object since it was allocated.
		if initial := libcalls.InitialValue(in, load.Type()); initial != nil {
			return source{value: initial}
		}
	}
	return source{}
}

// sourceInAccess returns the value of an earlier load or store, if it covers the searched load.
func (g *numberer) sourceInAccess(access *ir.Instr, address ir.Value) source {
	load, held := g.search.load, source{value: access, wasLoaded: true}
	if access.Is(ir.OpStore) {
		if alias.DependsOnThread(access) {
			return source{} // The address of a thread-local variable is no constant in a coroutine.
		}
		held = source{value: access.Operand(0)}
	}
	if load.IsAtomic() && !access.IsAtomic() {
		return source{} // A plain access may tear, so its value cannot stand in for an atomic one.
	}
	t := held.value.Type()
	if !g.canConvert(held.value, load.Type()) {
		return source{}
	}
	if !g.aa.SameAddress(access.Pointer(), address) {
		offset, inside := g.offsetWithin(access.Pointer(), g.layout.SizeInBits(t), address)
		if !inside || t.IsScalable() {
			return source{}
		}
		held.offset = offset
	}
	// One poison byte makes all of a loaded number poison. So unless each lane of the earlier load lies within one
	// of the later, bytes that the later one does not read might spoil it.
	if held.wasLoaded && !g.lanesNest(t, held.offset, load.Type()) && !facts.In(g.f).NotPoison(access) {
		return source{}
	}
	return held
}

// offsetWithin returns where the searched load at an address lies in so many bits at start, if all of it does.
func (g *numberer) offsetWithin(start ir.Value, size int64, address ir.Value) (int64, bool) {
	t := g.search.load.Type()
	wanted := g.layout.SizeInBits(t)
	if t.IsAggregate() || t.IsScalable() || size%8 != 0 || wanted%8 != 0 {
		return 0, false
	}
	offset, ok := g.aa.Distance(start, address)
	return offset, ok && offset >= 0 && offset+wanted/8 <= size/8
}

// sourceInIntrinsic returns the byte of a memset, or what a memcpy has copied from a constant.
func (g *numberer) sourceInIntrinsic(call *ir.Instr, address ir.Value) source {
	const maxLength = 1 << 40 // so that the number of bits fits
	load := g.search.load
	length, isConstant := alias.ArgLocation(call, 0).Size.Exact()
	offset, inside := g.offsetWithin(call.Arg(0), 8*min(length, maxLength), address)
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
		origin := fold.GEP(g.layout, c.Int(8), from, []ir.Constant{c.I64(offset)}, 0)
		if held := fold.Load(g.layout, load.Type(), origin); held != nil {
			return source{value: held}
		}
	}
	return source{}
}

// loadedBefore returns a load of the searched type from ptr whose value still holds at an instruction, or nil.
func (g *numberer) loadedBefore(at *ir.Instr, ptr ir.Value) ir.Value {
	load, loc := g.search.load, g.search.loc
	loc.Ptr = ptr
	for in, n := at, 0; n < g.maxAccessesInBlock && !g.aa.ModRef(in, loc).Writes(); n++ {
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
		edit.DropPoisonPromises(earlier) // They cannot be compared with those of a load of another type.
	}
	return g.convert(b, s.value, s.offset, t)
}
