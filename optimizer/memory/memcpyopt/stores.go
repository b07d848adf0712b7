package memcpyopt

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

func (o *optimizer) visitStore(store *ir.Instr) *ir.Instr {
	value := store.Operand(0)
	// An intrinsic could not carry the hint.
	if !o.isPlainStore(store) || store.Metadata(ir.MDNonTemporal) != nil {
		return nil
	}
	if load := match.Op(value, ir.OpLoad); load != nil {
		if !load.IsSimple() || !load.HasOneUse() || load.Block() != store.Block() || edit.IsSwiftError(load.Pointer()) {
			return nil
		}
		return o.visitLoadAndStore(load, store)
	}
	fill := facts.RepeatedByte(o.layout, value)
	if fill == nil || !libcalls.Memset.CanCall(o.f) || o.formMemsets(store, fill) || !value.Type().IsAggregate() {
		return nil
	}
	// Other passes understand a memset better than a store of an aggregate.
	length := store.Context().I64(o.layout.StoreSize(value.Type()))
	memset := o.emit(ir.Before(store), intrinsic.Memset, accessPlace(store), place{ptr: fill}, length)
	edit.Inherit(memset, store, edit.Assignment)
	store.Erase()
	return nil
}

// isPlainStore reports whether in stores a constant number of ordinary bytes, with no ordering.
func (o *optimizer) isPlainStore(in *ir.Instr) bool {
	return in.Is(ir.OpStore) && in.IsSimple() && !edit.IsSwiftError(in.Pointer()) &&
		!in.AccessType().IsScalable() && !o.layout.IsNonIntegral(in.AccessType())
}

// visitLoadAndStore treats a store of a value that was loaded for it as a copy.
func (o *optimizer) visitLoadAndStore(load, store *ir.Instr) *ir.Instr {
	size := o.layout.StoreSize(load.Type())
	if load.Type().IsAggregate() && libcalls.Memcpy.CanCall(o.f) && libcalls.Memmove.CanCall(o.f) {
		if at := o.placeForCopy(load, store); at != nil {
			id := intrinsic.Memcpy
			if o.aa.ModRef(store, alias.LocationOf(load).Postponed()).Writes() {
				id = intrinsic.Memmove
			}
			call := o.emit(ir.Before(at), id, accessPlace(store), accessPlace(load), store.Context().I64(size))
			edit.Inherit(call, store, edit.Assignment)
			store.Erase()
			edit.Erase(load)
			return call
		}
	}
	c := transfer{
		reader: load, from: stripCasts(load.Pointer()),
		writer: store, to: accessPlace(store).stripped(),
		size: size,
	}
	if o.writeInPlace(c) || o.mergeAllocas(c) {
		store.Erase()
		edit.Erase(load)
	}
	return nil
}

// placeForCopy returns the instruction before which a load and its store can be done as one, or nil.
// Where the source changes in between, it lifts what the store depends on above that.
func (o *optimizer) placeForCopy(load, store *ir.Instr) *ir.Instr {
	source, at := alias.LocationOf(load).Postponed(), store
	if !anyBetween(load, store, func(in *ir.Instr) bool { at = in; return o.aa.ModRef(in, source).Writes() }) {
		return store
	}
	if !o.aa.ModRef(at, source).Writes() {
		return nil // The scan has given up.
	}
	lifted, ok := o.dependenciesOf(store, at, source)
	if !ok {
		return nil
	}
	for _, in := range slices.Backward(lifted) {
		in.MoveBefore(at)
	}
	return at
}

// dependenciesOf returns, last first, the instructions after at that must move above it if a store is to. None may
// write source. Nothing moves above an instruction that may not pass control on.
func (o *optimizer) dependenciesOf(store, at *ir.Instr, source alias.Location) (lifted []*ir.Instr, ok bool) {
	const maxLifted = 16
	operands, touched := []ir.Value{store.Pointer()}, []alias.Location{alias.LocationOf(store).Untyped()}
	for in, n := store.Prev(), 0; n < maxScan && len(lifted) < maxLifted; in, n = in.Prev(), n+1 {
		if !facts.TransfersExecution(in) {
			break
		}
		conflicts := func(loc alias.Location) bool { return o.aa.ModRef(in, loc) != ir.NoAccess }
		needed := slices.Contains(operands, ir.Value(in)) || slices.ContainsFunc(touched, conflicts)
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
			touched = append(touched, alias.LocationOf(in).Untyped())
		} else if !edit.CanMove(in) {
			break
		}
		lifted, operands = append(lifted, in), append(operands, in.OperandList()...)
	}
	return nil, false
}
