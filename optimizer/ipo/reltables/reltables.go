// Package reltables turns a constant table of addresses into one of 32-bit offsets from the table itself, which is half
// as large and needs no relocations when the program is loaded. See llvm.load.relative in the Language Reference.
//
//	@t = private constant [2 x ptr] [ptr @a, ptr @b]         @t.rel = private constant [2 x i32] [@a - @t.rel, ...]
//	%p = getelementptr [2 x ptr], ptr @t, i32 0, i32 %i  =>  %offset = shl i32 %i, 2
//	%v = load ptr, ptr %p                                    %v = call ptr @llvm.load.relative(ptr @t.rel, %offset)
package reltables

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

const (
	addressBits = 64
	entryBits   = 32
	entryShift  = 2 // log2 of an entry's bytes
)

// New returns the rel-lookup-table-converter pass.
func New(*pass.Params) pass.Module { return run }

func run(m *ir.Module, run *pass.Run) {
	if !target.PrefersRelativeTables(m) {
		return
	}
	mentions := map[ir.Global][]*ir.Use{}
	for _, g := range m.Globals() {
		callgraph.Visit(g, func(target ir.Global, use *ir.Use) { mentions[target] = append(mentions[target], use) })
	}
	var replaced []ir.Global
	for _, table := range m.Variables() {
		if len(mentions[table]) != 1 || !holdsNearAddresses(table) {
			continue
		}
		if load, index := lookupOf(table, mentions[table][0]); load != nil {
			run.Remark(pass.Passed, load, "RelativeTable", "'{Table}' now holds offsets", table.Name())
			rewriteLookup(load, index, offsetTable(table))
			replaced = append(replaced, table)
		}
	}
	m.EraseGlobals(replaced...)
}

// isNearConstant reports whether a global is constant data that the linker puts beside the module's other constants.
func isNearConstant(g ir.Global) bool {
	v, ok := g.(*ir.Variable)
	if !ok || !v.IsConstant() || v.DefinitiveInit() == nil {
		return false
	}
	props := v.Props()
	hasOwnPlace := props.Section != "" || props.CodeModel != "" || props.Comdat != nil || props.TLS != ir.NotThreadLocal
	return props.Linkage.IsLocal() && !hasOwnPlace && v.Type().AddrSpace() == 0
}

func holdsNearAddresses(table *ir.Variable) bool {
	t, layout := table.ValueType(), table.Layout()
	if !isNearConstant(table) || !t.IsArray() || t.Elem() != table.Type() || layout.PointerBits(0) != addressBits {
		return false
	}
	isFar := func(entry ir.Constant) bool {
		g, offset, ok := fold.GlobalOffset(layout, entry)
		return !ok || !isNearConstant(g) || offset.Uint64() > uint64(layout.AllocSize(g.Sym().ValueType()))
	}
	entries := ir.Parts(table.Init())
	return len(entries) > 0 && !slices.ContainsFunc(entries, isFar)
}

// lookupOf returns the load of a whole entry that is all that becomes of a table's only mention, or nil.
func lookupOf(table *ir.Variable, mention *ir.Use) (load *ir.Instr, index ir.Value) {
	if mention == nil || mention.Value() != ir.Value(table) {
		return nil, nil
	}
	gep, t := mention.User(), table.ValueType()
	if !gep.Is(ir.OpGEP) || !gep.HasOneUse() || gep.Func().HasFnAttr(ir.AttrOptNone) {
		return nil, nil
	}
	overArray := gep.NumOperands() == 3 && gep.SourceType() == t && ir.IsZero(gep.Operand(1))
	overEntries := gep.NumOperands() == 2 && gep.SourceType() == t.Elem()
	load = gep.SoleUser()
	readsEntry := load.Is(ir.OpLoad) && load.IsSimple() && load.Type() == t.Elem()
	if !readsEntry || !overArray && !overEntries {
		return nil, nil
	}
	return load, gep.Operand(gep.NumOperands() - 1)
}

func offsetTable(table *ir.Variable) *ir.Variable {
	c, layout, entries := table.Context(), table.Layout(), ir.Parts(table.Init())
	t := c.Array(c.Int(entryBits), uint64(len(entries)))
	offsets := table.Module().NewVariable(table.Name()+".rel", t, 0)
	address := func(ptr ir.Constant) ir.Constant { return fold.Cast(layout, ir.OpPtrToInt, ptr, c.Int(addressBits)) }
	distances := make([]ir.Constant, len(entries))
	for i, entry := range entries {
		distance := fold.Binary(layout, ir.OpSub, address(entry), address(offsets))
		distances[i] = fold.Cast(layout, ir.OpTrunc, distance, t.Elem())
	}
	offsets.SetInit(ir.Aggregate(t, distances...))
	offsets.SetConstant(true)
	offsets.SetProps(ir.Props{Linkage: table.Linkage(), UnnamedAddr: ir.GlobalUnnamedAddr, Align: 1 << entryShift})
	return offsets
}

func rewriteLookup(load *ir.Instr, index ir.Value, offsets *ir.Variable) {
	b := ir.Before(load)
	if index.Type().Bits() < entryBits {
		index = b.SExt(index, b.Context().Int(entryBits)) // so that the shift loses nothing
	}
	offset := b.Name("reltable.shift").Shl(index, ir.Int(index.Type(), entryShift))
	b.Name("reltable.intrinsic")
	load.ReplaceAllUsesWith(b.CallIntrinsic(intrinsic.LoadRelative, []*ir.Type{index.Type()}, offsets, offset))
	edit.EraseWithOperands(load)
}
