package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/target"
)

// table holds one phi's constant for each index. Poison marks an index that cannot occur.
type table struct {
	entries []ir.Constant
	layout  *ir.DataLayout
}

// switchToLookup: switch x { 0: 7; 1: 3; 2: 9; default: 0 } => x <u 3 ? table[x] : 0, where the table may be a line or a word of bits.
func (s *simplifier) switchToLookup(sw *ir.Instr) bool {
	const fewestCases = 3
	if sw.NumCases() < fewestCases {
		return false
	}
	r, ok := resultsOf(sw)
	if !ok {
		return false
	}
	low, high := keyBounds(sw)
	size := high.Sub(low).Limited(1<<32) + 1
	inRegister := func(size uint64) bool {
		return !slices.ContainsFunc(r.phis, func(phi *ir.Instr) bool { return !fitsInRegister(s.layout, phi.Type(), size) })
	}
	if low.IsPositive() && r.otherwise != nil && inRegister(high.Limited(1<<32)+1) {
		low, size = apint.Zero(low.Width()), high.Uint64()+1 // That saves a subtraction.
	}
	holes := size > uint64(sw.NumCases())
	if holes && r.otherwise == nil && hasDefault(sw) || !inRegister(size) && !isDense(sw.NumCases(), size) {
		return false
	}
	tables := s.fillTables(sw, r, low, int(size))
	if slices.ContainsFunc(tables, func(t table) bool { return !t.isComputed() && !s.allowsTable(t) }) {
		return false
	}
	s.emitLookup(sw, r, low, tables)
	return true
}

func fitsInRegister(layout *ir.DataLayout, t *ir.Type, size uint64) bool {
	return t.IsInt() && size*uint64(t.Bits()) <= uint64(layout.LargestLegalInt())
}

func (s *simplifier) allowsTable(t table) bool {
	forbidden, _ := s.function.Attrs().Fn().Lookup("no-jump-tables")
	elem := t.entries[0].Type()
	loadable := !elem.IsInt() || elem.Bits() >= 8 && elem.Bits()&(elem.Bits()-1) == 0 && elem.Bits() <= s.layout.LargestLegalInt()
	return s.switchToTable && forbidden != "true" && (t.isBitmap() || loadable && !target.Of(s.function).HasDivergence(s.function))
}

func (s *simplifier) fillTables(sw *ir.Instr, r results, low apint.Int, size int) []table {
	tables := make([]table, len(r.phis))
	for column, phi := range r.phis {
		hole := ir.Poison(phi.Type())
		if r.otherwise != nil {
			hole = r.otherwise[column]
		}
		tables[column] = table{slices.Repeat([]ir.Constant{hole}, size), s.layout}
		for i, constants := range r.cases {
			key, _ := sw.Case(i)
			tables[column].entries[key.Value().Sub(low).Uint64()] = constants[column]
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
	if coversAll := t.Bits() < 32 && size == 1<<t.Bits(); coversAll || !hasDefault(sw) {
		build.Br(lookup)
	} else {
		inside := build.Cmp(ir.IntULT, index, ir.Int(t, int64(size)))
		build.CondBr(inside, lookup, sw.Succ(0))
	}
	build = fold.Before(ir.AtEnd(lookup).WithLoc(sw.Loc()).Br(r.join))
	for column, phi := range r.phis {
		phi.AddIncoming(tables[column].emit(build, index), lookup)
	}
	retarget(sw, nil)
	edit.MergeIntoPred(lookup)
}

// sole returns the only constant in the table, or nil.
func (t table) sole() (only ir.Constant) {
	for _, entry := range t.entries {
		if only == nil || ir.IsPoison(only) {
			only = entry
		} else if entry != only && !ir.IsPoison(entry) {
			return nil
		}
	}
	return only
}

// line returns the start and step of a table that is start + step * index.
func (t table) line() (start, step apint.Int, ok bool) {
	first, isInt := t.entries[0].(*ir.ConstInt)
	second, alsoInt := t.entries[1].(*ir.ConstInt)
	if !isInt || !alsoInt {
		return start, step, false
	}
	start, step = first.Value(), second.Value().Sub(first.Value())
	expected := start
	for _, entry := range t.entries {
		if n, ok := entry.(*ir.ConstInt); !ir.IsUndefOrPoison(entry) && (!ok || !n.Value().Eq(expected)) {
			return start, step, false
		}
		expected = expected.Add(step)
	}
	return start, step, true
}

func (t table) isComputed() bool { _, _, linear := t.line(); return linear || t.sole() != nil }

func (t table) isBitmap() bool {
	return fitsInRegister(t.layout, t.entries[0].Type(), uint64(len(t.entries))) &&
		!slices.ContainsFunc(t.entries, func(entry ir.Constant) bool { return len(ir.Parts(entry)) > 0 })
}

func (t table) emit(build *ir.Builder, index ir.Value) ir.Value {
	elem := t.entries[0].Type()
	if only := t.sole(); only != nil {
		return only
	}
	if start, step, ok := t.line(); ok {
		v := build.Name("switch.idx.cast").IntCast(index, elem, false)
		last := apint.New(elem.Bits(), uint64(len(t.entries)-1))
		rise, wraps := step.SMulOverflow(last)
		_, passes := start.SAddOverflow(rise)
		flags := ir.NSW.If(!wraps && !passes && last.IsNonNegative() && last.Uint64() == uint64(len(t.entries)-1))
		if !step.IsOne() {
			v = build.Name("switch.idx.mult").Mul(v, ir.IntOf(elem, step), flags)
		}
		if !start.IsZero() {
			v = build.Name("switch.offset").Add(v, ir.IntOf(elem, start), flags)
		}
		return v
	}
	if t.isBitmap() {
		return t.emitBitmap(build, index)
	}
	c, m := elem.Context(), build.Module()
	array := c.Array(elem, uint64(len(t.entries)))
	global := m.NewVariable("switch.table."+build.Block().Func().Name(), array, t.layout.GlobalAddrSpace())
	global.SetInit(ir.Aggregate(array, t.entries...))
	global.SetConstant(true)
	global.SetProps(ir.Props{Linkage: ir.Private, UnnamedAddr: ir.GlobalUnnamedAddr, Align: t.layout.PreferredAlign(elem)})
	wide := t.layout.IndexType(global.Type())
	fitsSigned := index.Type().Bits() > 32 || len(t.entries) <= 1<<(index.Type().Bits()-1)
	position := build.IntCast(index, wide, false)
	if cast, ok := position.(*ir.Instr); ok && position != index {
		cast.AddFlags(ir.NonNeg.If(fitsSigned))
	}
	address := build.Name("switch.gep").GEP(array, global, []ir.Value{ir.Zero(wide), position}, ir.InBounds)
	return build.Name("switch.load").Load(elem, address, 0)
}

func (t table) emitBitmap(build *ir.Builder, index ir.Value) ir.Value {
	elem := t.entries[0].Type()
	bits := apint.Zero(len(t.entries) * elem.Bits())
	for i, entry := range t.entries {
		if n, ok := entry.(*ir.ConstInt); ok {
			bits = bits.Insert(n.Value(), i*elem.Bits())
		}
	}
	word := elem.Context().ConstInt(bits)
	shift := build.Name("switch.cast").IntCast(index, word.Type(), false)
	shift = build.Name("switch.shiftamt").Mul(shift, ir.Int(word.Type(), int64(elem.Bits())), ir.NUW|ir.NSW)
	shifted := build.Name("switch.downshift").LShr(word, shift)
	return build.Name("switch.masked").Trunc(shifted, elem)
}
