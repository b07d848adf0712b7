package simplifycfg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// table holds one phi's constant for each index. Poison marks an index that cannot occur.
type table struct {
	entries []ir.Constant
	layout  *ir.DataLayout
}

func (t table) elem() *ir.Type { return t.entries[0].Type() }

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

// line returns the start and step of a table that is start + step * index. Any number may stand for undef.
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

func (t table) isComputed() bool {
	_, _, linear := t.line()
	return linear || t.sole() != nil
}

func (t table) isBitmap() bool { return fitsInRegister(t.layout, t.elem(), uint64(len(t.entries))) }

// emit returns the entry at an index that is within the table.
func (t table) emit(build *ir.Builder, index ir.Value) ir.Value {
	if only := t.sole(); only != nil {
		return only
	}
	if start, step, ok := t.line(); ok {
		return t.emitLine(build, index, start, step)
	}
	if t.isBitmap() {
		return t.emitBitmap(build, index)
	}
	return t.emitLoad(build, index)
}

func (t table) emitLine(build *ir.Builder, index ir.Value, start, step apint.Int) ir.Value {
	elem, lastIndex := t.elem(), uint64(len(t.entries)-1)
	// A line is monotonic, so nothing overflows if nothing does at its last entry.
	last := apint.New(elem.Bits(), lastIndex)
	indexFits := last.IsNonNegative() && last.Uint64() == lastIndex
	rise, productWraps := step.SMulOverflow(last)
	_, sumWraps := start.SAddOverflow(rise)
	flags := ir.NSW.If(indexFits && !productWraps && !sumWraps)

	v := build.Name("switch.idx.cast").IntCast(index, elem, false)
	if !step.IsOne() {
		v = build.Name("switch.idx.mult").Mul(v, ir.IntOf(elem, step), flags)
	}
	if !start.IsZero() {
		v = build.Name("switch.offset").Add(v, ir.IntOf(elem, start), flags)
	}
	return v
}

func (t table) emitBitmap(build *ir.Builder, index ir.Value) ir.Value {
	elem := t.elem()
	bits := apint.Zero(len(t.entries) * elem.Bits())
	for i, entry := range t.entries {
		if n, ok := entry.(*ir.ConstInt); ok {
			bits = bits.Insert(n.Value(), i*elem.Bits())
		}
	}
	word := elem.Context().ConstInt(bits)
	// The product is less than the word's width, which is far below its largest value.
	shift := build.Name("switch.cast").IntCast(index, word.Type(), false)
	shift = build.Name("switch.shiftamt").Mul(shift, ir.Int(word.Type(), int64(elem.Bits())), ir.NUW|ir.NSW)
	shifted := build.Name("switch.downshift").LShr(word, shift)
	return build.Name("switch.masked").Trunc(shifted, elem)
}

func (t table) emitLoad(build *ir.Builder, index ir.Value) ir.Value {
	elem := t.elem()
	array := elem.Context().Array(elem, uint64(len(t.entries)))
	global := build.Module().NewVariable("switch.table."+build.Block().Func().Name(), array, t.layout.GlobalAddrSpace())
	global.SetInit(ir.Aggregate(array, t.entries...))
	global.SetConstant(true)
	global.SetProps(ir.Props{
		Linkage: ir.Private, UnnamedAddr: ir.GlobalUnnamedAddr, Align: t.layout.PreferredAlign(elem),
	})

	wide, indexBits := t.layout.IndexType(global.Type()), index.Type().Bits()
	position := build.IntCast(index, wide, false)
	if cast, ok := position.(*ir.Instr); ok && position != index {
		cast.AddFlags(ir.NonNeg.If(indexBits > 32 || len(t.entries) <= 1<<(indexBits-1)))
	}
	address := build.Name("switch.gep").GEP(array, global, []ir.Value{ir.Zero(wide), position}, ir.InBounds)
	return build.Name("switch.load").Load(elem, address, 0)
}
