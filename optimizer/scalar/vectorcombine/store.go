package vectorcombine

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// storeOneElement turns store(insert(load p, x, i), p) into store(x, &p[i]).
func storeOneElement(store *ir.Instr) {
	insert := match.Op(store.Operand(0), ir.OpInsertElement)
	if insert == nil || !store.IsSimple() {
		return
	}
	load, elem, index := match.Op(insert.Operand(0), ir.OpLoad), insert.Operand(1), insert.Operand(2)
	if load == nil || !writesBack(store, load) {
		return
	}
	size := store.Layout().AllocSize(elem.Type())
	if 8*size != store.Layout().SizeInBits(elem.Type()) {
		return // The elements of a vector are packed, so these have no addresses of their own.
	}
	if !makeInBounds(index, load) {
		return
	}
	if n, ok := match.Int(index); ok { // Otherwise the offset is only known to be a multiple of the size.
		size *= n.Int64()
	}
	b := ir.Before(store)
	address := b.GEP(load.Type(), store.Pointer(), []ir.Value{ir.Zero(index.Type()), index}, ir.InBounds)
	narrow := b.Store(elem, address, ir.CommonAlign(max(load.Align(), store.Align()), size))
	edit.Inherit(narrow, store, edit.AliasTags|edit.AccessHints|edit.ParallelAccess)
	edit.EraseWithOperands(store)
}

// writesBack reports whether a store goes to where a load has read, and that memory has not changed since. The other
// elements then get the values, and keep the type, that they have.
func writesBack(store, load *ir.Instr) bool {
	sameAddress := facts.StripCasts(load.Pointer()) == facts.StripCasts(store.Pointer())
	isPlain := load.IsSimple() && !alias.MayRetype(store, load)
	return sameAddress && isPlain && load.Block() == store.Block() && !mayChangeBetween(load, store)
}

func mayChangeBetween(load, store *ir.Instr) bool {
	const maxScanned = 30
	aa := alias.New(store.Func())
	for in, n := load.Next(), 0; in != store; in, n = in.Next(), n+1 {
		if n == maxScanned || in.MayWriteMemory() && aa.ModRef(in, alias.LocationOf(store).Untyped()).Writes() {
			return true
		}
	}
	return false
}

// makeInBounds reports whether index selects an element of the loaded vector. A poison or undef index would make
// the store undefined, so what a mask or remainder brings into range is frozen first.
func makeInBounds(index ir.Value, load *ir.Instr) bool {
	q := facts.At(load)
	fits := func(r ranges.Range) bool { return r.IsAllNonNegative() && r.UMax().ShiftAmount() < load.Type().Len() }
	if q.NotUndefOrPoison(index) {
		return fits(q.Range(index, false))
	}
	in := match.Instr(index)
	if !in.Is(ir.OpAnd) && !in.Is(ir.OpURem) {
		return false
	}
	n, ok := match.Int(in.Operand(1))
	if !ok || !fits(ranges.Full(n.Width()).Binary(in.Op(), ranges.Of(n), 0)) {
		return false
	}
	in.SetOperand(0, ir.Before(in).Name(in.Operand(0).Name()+".frozen").Freeze(in.Operand(0)))
	return true
}
