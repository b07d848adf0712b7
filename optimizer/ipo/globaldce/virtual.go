package globaldce

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// vtables are the tables of virtual functions that are read only through llvm.type.checked.load, and only in
// this module. A function in one is needed only if some live code loads its slot.
type vtables struct {
	closed map[ir.Global]bool
	// slots holds, for each function, the virtual functions that it may load.
	slots map[ir.Global][]ir.Global
}

// position is where in a table the part for one class starts.
type position struct {
	table  *ir.Variable
	offset int64
}

func findVTables(m *ir.Module, afterLinking bool) vtables {
	const linkageUnit, translationUnit = 1, 2 // as in !vcall_visibility
	t := vtables{map[ir.Global]bool{}, map[ir.Global][]ir.Global{}}
	if flag, _ := m.Flag("Virtual Function Elim").(*ir.MDValue); flag == nil || ir.IsZero(flag.Value()) {
		return t
	}
	classes := map[ir.Metadata][]position{}
	for _, v := range m.Variables() {
		visibility := v.Metadata(ir.MDVCallVisibility).IntAt(0)
		for _, a := range v.Attachments() {
			if a.Kind == ir.MDType && !v.IsDeclaration() {
				classes[a.Node.Operand(1)] = append(classes[a.Node.Operand(1)], position{v, int64(a.Node.IntAt(0))})
				t.closed[v] = visibility == translationUnit || afterLinking && visibility == linkageUnit
			}
		}
	}
	for _, f := range m.Functions() {
		for in := range f.Instrs {
			if id := in.Intrinsic(); id == intrinsic.TypeCheckedLoad || id == intrinsic.TypeCheckedLoadRelative {
				t.addLoad(in, classes[in.Arg(2).(*ir.MetadataValue).Metadata()])
			}
		}
	}
	return t
}

// addLoad records what a load may give. If that is not known, any slot of the table may be needed.
func (t vtables) addLoad(load *ir.Instr, positions []position) {
	for _, p := range positions {
		var callee *ir.Function
		if offset, ok := load.Arg(1).(*ir.ConstInt); ok {
			callee = slotFunction(slotAt(load.Layout(), p.table.Init(), p.offset+offset.Value().Int64()))
		}
		if callee == nil {
			t.closed[p.table] = false
		} else {
			t.slots[load.Func()] = append(t.slots[load.Func()], callee)
		}
	}
}

func slotAt(layout *ir.DataLayout, c ir.Constant, offset int64) ir.Constant {
	for c != nil && c.Type().IsAggregate() && offset >= 0 && offset < layout.StoreSize(c.Type()) {
		if t := c.Type(); t.IsStruct() {
			i := layout.FieldAt(t, offset)
			c, offset = ir.Element(c, i), offset-layout.FieldOffset(t, i)
		} else {
			stride := layout.AllocSize(t.Elem())
			c, offset = ir.Element(c, int(offset/stride)), offset%stride
		}
	}
	if offset != 0 {
		return nil
	}
	return c
}

// slotFunction returns the function that a slot holds, as an address or as its distance from the table.
func slotFunction(slot ir.Constant) *ir.Function {
	for {
		switch match.Opcode(slot) {
		case ir.OpTrunc, ir.OpSub, ir.OpPtrToInt, ir.OpDSOLocalEquivalent:
			slot = ir.Parts(slot)[0]
		default:
			f, _ := slot.(*ir.Function)
			return f
		}
	}
}

// withoutDead returns a table's contents with zero in the slots of dead functions.
func withoutDead(c ir.Constant, live map[ir.Global]bool) ir.Constant {
	if f := slotFunction(c); f != nil && !live[f] {
		return ir.Zero(c.Type())
	}
	var parts []ir.Constant
	for _, part := range ir.Parts(c) {
		parts = append(parts, withoutDead(part, live))
	}
	return ir.WithParts(c, parts)
}
