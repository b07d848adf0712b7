package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/target"
)

// switchToLookup replaces a switch that only picks constants by a range check and a table for each phi:
//
//	switch x { 0: 7; 1: 3; 2: 9; default: 0 }   =>   x <u 3 ? table[x] : 0
//
// A table is computed if it is constant or linear, packed into an integer if it fits one, and loaded otherwise.
func (s *simplifier) switchToLookup(sw *ir.Instr) bool {
	const fewestCases = 3
	if sw.NumCases() < fewestCases {
		return false
	}
	r, ok := resultsOf(sw)
	if !ok {
		return false
	}
	low, size, ok := s.tableRange(sw, r)
	if !ok {
		return false
	}
	tables := s.fillTables(sw, r, low, size)
	if slices.ContainsFunc(tables, func(t table) bool { return !t.isComputed() && !s.allowsTable(t) }) {
		return false
	}
	s.emitLookup(sw, r, low, tables)
	return true
}

// tableRange returns the key of the first entry and the number of entries, if tables of that size are worth having.
func (s *simplifier) tableRange(sw *ir.Instr, r results) (low apint.Int, size int, ok bool) {
	const huge = 1 << 32
	inRegisters := func(entries uint64) bool {
		isTooWide := func(phi *ir.Instr) bool { return !fitsInRegister(s.layout, phi.Type(), entries) }
		return !slices.ContainsFunc(r.phis, isTooWide)
	}
	low, high := keyBounds(sw)
	entries := high.Sub(low).Limited(huge) + 1
	if fromZero := high.Limited(huge) + 1; low.IsPositive() && r.otherwise != nil && inRegisters(fromZero) {
		low, entries = apint.Zero(low.Width()), fromZero // That saves a subtraction.
	}
	hasHoles := entries > uint64(sw.NumCases())
	if hasHoles && r.otherwise == nil && hasDefault(sw) {
		return low, 0, false // A hole must go to the default, which no entry can say.
	}
	return low, int(entries), inRegisters(entries) || isDense(sw.NumCases(), entries)
}

func fitsInRegister(layout *ir.DataLayout, t *ir.Type, entries uint64) bool {
	return t.IsInt() && entries*uint64(t.Bits()) <= uint64(layout.LargestLegalInt())
}

func (s *simplifier) allowsTable(t table) bool {
	f, elem := s.function, t.elem()
	if forbidden, _ := f.Attrs().Fn().Lookup("no-jump-tables"); !s.switchToTable || forbidden == "true" {
		return false
	}
	if t.isBitmap() {
		return true
	}
	if bits := elem.Bits(); elem.IsInt() && (bits < 8 || bits&(bits-1) != 0 || bits > s.layout.LargestLegalInt()) {
		return false // No one instruction loads it.
	}
	return !target.Of(f).HasDivergence(f) // On a GPU a load takes longer than the branches.
}

func (s *simplifier) fillTables(sw *ir.Instr, r results, low apint.Int, size int) []table {
	tables := make([]table, len(r.phis))
	for column, phi := range r.phis {
		hole := ir.Poison(phi.Type())
		if r.otherwise != nil {
			hole = r.otherwise[column]
		}
		tables[column] = table{slices.Repeat([]ir.Constant{hole}, size), s.layout}
		for i, picked := range r.cases {
			key, _ := sw.Case(i)
			tables[column].entries[key.Value().Sub(low).Uint64()] = picked[column]
		}
	}
	return tables
}

func (s *simplifier) emitLookup(sw *ir.Instr, r results, low apint.Int, tables []table) {
	index, size := sw.Cond(), len(tables[0].entries)
	t, build := index.Type(), fold.Before(sw)
	if !low.IsZero() {
		index = build.Name("switch.tableidx").Sub(index, ir.IntOf(t, low))
	}
	lookup := s.function.NewBlockBefore("switch.lookup", r.join)
	if coversType := t.Bits() < 32 && size == 1<<t.Bits(); coversType || !hasDefault(sw) {
		build.Br(lookup)
	} else {
		build.CondBr(build.Cmp(ir.IntULT, index, ir.Int(t, int64(size))), lookup, sw.Succ(0))
	}
	build = fold.Before(ir.AtEnd(lookup).WithLoc(sw.Loc()).Br(r.join))
	for column, phi := range r.phis {
		phi.AddIncoming(tables[column].emit(build, index), lookup)
	}
	retarget(sw, nil)
	edit.MergeIntoPred(lookup)
}
