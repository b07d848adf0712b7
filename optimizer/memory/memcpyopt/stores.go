package memcpyopt

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

func (o *optimizer) visitStore(store *ir.Instr) *ir.Instr {
	value := store.Operand(0)
	if !store.IsSimple() || store.Metadata(ir.MDNonTemporal) != nil || o.layout.IsNonIntegral(value.Type()) || value.Type().IsScalable() {
		return nil
	}
	if load := match.Op(value, ir.OpLoad); load != nil {
		if !load.IsSimple() || !load.HasOneUse() || load.Block() != store.Block() {
			return nil
		}
		return o.visitLoadAndStore(load, store)
	}
	fill := facts.RepeatedByte(o.layout, value)
	if fill == nil || !libcalls.Memset.CanCall(o.f) || o.formMemsets(store, fill) || !value.Type().IsAggregate() {
		return nil
	}
	memset := o.emit(ir.Before(store), intrinsic.Memset, accessPlace(store), place{ptr: fill}, store.Context().I64(o.layout.StoreSize(value.Type())))
	memset.CopyMetadata(store, ir.MDAssignID)
	store.Erase()
	return nil
}

// visitLoadAndStore treats a store of a value that was loaded for it as a copy.
func (o *optimizer) visitLoadAndStore(load, store *ir.Instr) *ir.Instr {
	size := o.layout.StoreSize(load.Type())
	if load.Type().IsAggregate() && libcalls.Memcpy.CanCall(o.f) && libcalls.Memmove.CanCall(o.f) {
		if at := o.placeForCopy(load, store); at != nil {
			id := intrinsic.Memcpy
			if o.aa.ModRef(store, alias.LocationOf(load)).Writes() {
				id = intrinsic.Memmove
			}
			call := o.emit(ir.Before(at), id, accessPlace(store), accessPlace(load), store.Context().I64(size))
			call.CopyMetadata(store, ir.MDAssignID)
			store.Erase()
			edit.Erase(load)
			return call
		}
	}
	c := transfer{reader: load, writer: store, to: accessPlace(store).stripped(), from: stripCasts(load.Pointer()), size: size}
	if o.writeInPlace(c) || o.mergeAllocas(c) {
		store.Erase()
		edit.Erase(load)
	}
	return nil
}

// placeForCopy returns the instruction before which a load and its store can be done as one, or nil.
// Where the source changes in between, it lifts what the store depends on above that.
func (o *optimizer) placeForCopy(load, store *ir.Instr) *ir.Instr {
	source, at := alias.LocationOf(load), store
	if !anyBetween(load, store, func(in *ir.Instr) bool { at = in; return o.aa.ModRef(in, source).Writes() }) {
		return store
	}
	if !o.aa.ModRef(at, source).Writes() {
		return nil
	}
	lifted, ok := o.dependenciesOf(store, at, source)
	if !ok {
		return nil
	}
	for _, in := range slices.Backward(lifted) {
		if o.memory != nil {
			o.memory.Forget(in)
		}
		if in.MoveBefore(at); memssa.Writes(in) {
			o.added(in)
		}
	}
	return at
}

// dependenciesOf returns, last first, the instructions after at that must move above it if a store is to. None may write source.
func (o *optimizer) dependenciesOf(store, at *ir.Instr, source alias.Location) (lifted []*ir.Instr, ok bool) {
	const maxLifted = 16
	operands, touched := []ir.Value{store.Pointer()}, []alias.Location{alias.LocationOf(store)}
	for in, n := store.Prev(), 0; n < maxScan && len(lifted) < maxLifted && facts.TransfersExecution(in); in, n = in.Prev(), n+1 {
		needed := slices.Contains(operands, ir.Value(in)) || slices.ContainsFunc(touched, func(loc alias.Location) bool { return o.aa.ModRef(in, loc) != ir.NoAccess })
		if in == at {
			return lifted, !needed
		}
		if !needed {
			continue
		}
		if in.MayAccessMemory() {
			if !in.Is(ir.OpLoad) && !in.Is(ir.OpStore) || !in.IsSimple() || o.aa.ModRef(in, source).Writes() {
				break
			}
			touched = append(touched, alias.LocationOf(in))
		} else if in.Is(ir.OpAlloca) || in.IsConvergent() {
			break
		}
		lifted, operands = append(lifted, in), append(operands, in.OperandList()...)
	}
	return nil, false
}

// stretch is adjacent bytes that stores and memsets fill with one byte.
type stretch struct {
	start, end int64
	first      place
	writes     []*ir.Instr
}

// formMemsets merges a store or memset with those that follow it into as few memsets as pays. It reports whether first is gone.
func (o *optimizer) formMemsets(first *ir.Instr, fill ir.Value) bool {
	if o.run[first] {
		return false
	}
	origin, _, _ := o.filledBy(first)
	var pieces []stretch
	in := first
	for skipped := 0; !in.IsTerminator() && skipped < maxScan; in = in.Next() {
		at, size, value := o.filledBy(in)
		if value == nil {
			if skipped++; blocksFilling(in) {
				break
			}
			continue
		}
		if ir.IsUndefOrPoison(fill) {
			fill = value
		}
		offset, ok := o.aa.Distance(origin.ptr, at.ptr)
		if !ok || value != fill || at.ptr.Type() != origin.ptr.Type() {
			break
		}
		pieces, skipped = append(pieces, stretch{offset, offset + size, at, []*ir.Instr{in}}), 0
	}
	if len(pieces) > maxScan {
		// Starting again from each of so many would take quadratic time.
		o.run = make(map[*ir.Instr]bool, len(pieces))
		for _, piece := range pieces {
			o.run[piece.writes[0]] = true
		}
	}
	for _, s := range join(pieces) {
		if o.pays(s) {
			b := ir.Before(in).WithLoc(s.writes[0].Loc())
			o.emit(b, intrinsic.Memset, s.first, place{ptr: fill}, b.Context().I64(s.end-s.start))
			for _, write := range s.writes {
				write.Erase()
			}
		}
	}
	return first.Erased()
}

func blocksFilling(in *ir.Instr) bool {
	if in.IsCall() {
		return in.MemoryEffects().Without(ir.InaccessibleMem) != 0 || in.MayThrow() || in.IsVolatile() || alias.CopiesArgs(in)
	}
	return in.MayAccessMemory()
}

// filledBy returns what a plain store or memset writes, if that is a constant number of copies of one byte.
func (o *optimizer) filledBy(in *ir.Instr) (at place, size int64, fill ir.Value) {
	if in.Is(ir.OpStore) && in.IsSimple() && !in.AccessType().IsScalable() && !o.layout.IsNonIntegral(in.AccessType()) {
		return accessPlace(in), o.layout.StoreSize(in.AccessType()), facts.RepeatedByte(o.layout, in.Operand(0))
	}
	if in.Intrinsic() == intrinsic.Memset && !in.IsVolatile() {
		if size, ok := lengthOf(in); ok {
			return argPlace(in, 0).stripped(), size, in.Arg(1)
		}
	}
	return place{}, 0, nil
}

func join(pieces []stretch) []stretch {
	slices.SortStableFunc(pieces, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	joined := pieces[:0]
	for _, piece := range pieces {
		if n := len(joined); n > 0 && piece.start <= joined[n-1].end {
			last := &joined[n-1]
			last.end, last.writes = max(last.end, piece.end), append(last.writes, piece.writes...)
		} else {
			joined = append(joined, piece)
		}
	}
	return joined
}

// pays reports whether a memset is likely to need fewer machine stores than the writes of a stretch.
func (o *optimizer) pays(s stretch) bool {
	count, size := int64(len(s.writes)), s.end-s.start
	if count < 2 {
		return false
	}
	word := max(1, int64(o.layout.LargestLegalInt()/8))
	return count >= 4 || size >= 16 || slices.ContainsFunc(s.writes, (*ir.Instr).IsCall) || count > 2 && count > size/word+size%word
}
