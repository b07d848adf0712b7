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
	load, elem, index, layout := match.Op(insert.Operand(0), ir.OpLoad), insert.Operand(1), insert.Operand(2), store.Layout()
	size := layout.StoreSize(elem.Type())
	if load == nil || !load.IsSimple() || load.Block() != store.Block() || size*8 != layout.SizeInBits(elem.Type()) ||
		facts.StripCasts(load.Pointer()) != facts.StripCasts(store.Pointer()) || mayChangeBetween(load, store) || !makeInBounds(index, load) {
		return
	}
	if n, ok := match.Int(index); ok {
		size *= n.Int64()
	}
	b := ir.Before(store)
	address := b.GEP(load.Type(), store.Pointer(), []ir.Value{ir.Zero(index.Type()), index}, ir.InBounds)
	narrow := b.Store(elem, address, ir.CommonAlign(max(load.Align(), store.Align()), size))
	narrow.CopyMetadata(store, ir.MDNonTemporal, ir.MDAliasScope, ir.MDNoAlias, ir.MDAccessGroup)
	edit.EraseWithOperands(store)
}

func mayChangeBetween(load, store *ir.Instr) bool {
	const maxScanned = 30
	aa := alias.New(store.Func())
	for in, n := load.Next(), 0; in != store; in, n = in.Next(), n+1 {
		if n == maxScanned || in.MayWriteMemory() && aa.ModRef(in, alias.LocationOf(store)).Writes() {
			return true
		}
	}
	return false
}

// makeInBounds reports whether index selects an element of the loaded vector. A poison index would make
// the address poison, so what a mask or remainder brings into range is frozen first.
func makeInBounds(index ir.Value, load *ir.Instr) bool {
	q := facts.At(load)
	fits := func(r ranges.Range) bool { return r.IsAllNonNegative() && r.UMax().ShiftAmount() < load.Type().Len() }
	if q.NotPoison(index) {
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
