package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// Declarations returns the #dbg_declare records that place a source variable at an address.
func Declarations(address *ir.Instr) []*ir.DebugRecord {
	return slices.DeleteFunc(ir.RecordsOf(address), func(r *ir.DebugRecord) bool { return r.Kind != ir.RecordDeclare })
}

// variableBits returns the size of what a record describes, a fragment or the whole variable, or 0 if that is not
// known.
func variableBits(r *ir.DebugRecord) uint64 {
	if _, size, ok := Fragment(r); ok {
		return size
	}
	const longestChain = 64 // of typedefs and qualifiers
	t := r.Variable.NodeAt(r.Variable.Field("type"))
	for i := 0; t != nil && i < longestChain; i++ {
		if size := t.IntAt(t.Field("size")); size != 0 {
			return size
		}
		t = t.NodeAt(t.Field("baseType"))
	}
	return 0
}

// ValueRecord returns the #dbg_value which says that a declared variable now has a value.
// If the value fills only a part of the variable, the record says that the variable is unknown.
func ValueRecord(declaration *ir.DebugRecord, value ir.Value, layout *ir.DataLayout) *ir.DebugRecord {
	if !describesAll(declaration, value.Type(), layout) {
		value = ir.Poison(value.Type())
	}
	r := &ir.DebugRecord{
		Kind:       ir.RecordValue,
		Variable:   declaration.Variable,
		Expression: declaration.Expression,
		Loc:        LineZero(value.Type().Context(), declaration.Loc),
	}
	r.SetLocation(ir.MDValueOf(value))
	return r
}

// describesAll reports whether a value of type t, stored at a declared address, gives the whole variable.
func describesAll(declaration *ir.DebugRecord, t *ir.Type, layout *ir.DataLayout) bool {
	bits := variableBits(declaration)
	switch expression := declaration.Expression; {
	case bits == 0 && isArray(declaration):
		return false
	case expression.IntAt(0) == dwarfDeref: // What is stored is the variable's address.
		return expression.NumOperands() == 1
	}
	return uint64(8*layout.AllocSize(t)) >= bits
}

// DeclarePart returns the #dbg_declare for the bits of a declared variable that have moved to an address of their own,
// or nil if they are padding or cannot be described.
func DeclarePart(declaration *ir.DebugRecord, address ir.Value, offset, size uint64) *ir.DebugRecord {
	start, _, partial := Fragment(declaration)
	whole, elements := variableBits(declaration), declaration.Expression.NumOperands()
	if offset >= whole || elements != 0 && (!partial || elements != 3) {
		return nil
	}
	part := declaration.Clone(func(ir.Value) ir.Value { return address })
	if size = min(size, whole-offset); size < whole {
		part.Expression = fragmentExpression(address.Type().Context(), start+offset, size)
	}
	return part
}

// isArray reports whether a variable's address is that of an array, whose length may be known only when the program
// runs.
func isArray(declaration *ir.DebugRecord) bool {
	location, _ := declaration.Location().(*ir.MDValue)
	if location == nil {
		return false
	}
	alloca := match.Op(location.Value(), ir.OpAlloca)
	return alloca != nil && !match.IsOne(alloca.Operand(0))
}
