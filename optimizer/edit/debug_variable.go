package edit

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// variableBits returns the size of what a record describes, a fragment or the whole variable, or 0 if that is not known.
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
	c := value.Type().Context()
	bits, indirect := variableBits(declaration), declaration.Expression.IntAt(0) == dwarfDeref
	if indirect && declaration.Expression.NumOperands() > 1 || !indirect && uint64(8*layout.AllocSize(value.Type())) < bits || bits == 0 && isArray(declaration) {
		value = ir.Poison(value.Type())
	}
	r := &ir.DebugRecord{Kind: ir.RecordValue, Variable: declaration.Variable, Expression: declaration.Expression, Loc: LineZero(c, declaration.Loc)}
	r.SetLocation(ir.MDValueOf(value))
	return r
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

// isArray reports whether a variable's address is that of an array, whose length may be known only when the program runs.
func isArray(declaration *ir.DebugRecord) bool {
	location, _ := declaration.Location().(*ir.MDValue)
	if location == nil {
		return false
	}
	alloca := match.Op(location.Value(), ir.OpAlloca)
	return alloca != nil && !match.IsOne(alloca.Operand(0))
}
