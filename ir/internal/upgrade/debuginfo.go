package upgrade

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
)

// RecordKind returns the kind of record that follows "#dbg_" or "llvm.dbg.".
func RecordKind(name string) (ir.RecordKind, bool) {
	kind := slices.Index([]string{"value", "declare", "assign", "label", "declare_value"}, name)
	return ir.RecordKind(kind), kind >= 0
}

// debugIntrinsic turns calls of llvm.dbg.* into records.
func debugIntrinsic(name string, signature *ir.Type) rewrite {
	kind, ok := RecordKind(name)
	if name == "addr" {
		kind, ok = ir.RecordValue, true
	}
	want := [...]int{
		ir.RecordValue: 3, ir.RecordDeclare: 3, ir.RecordAssign: 6, ir.RecordLabel: 1, ir.RecordDeclareValue: 3,
	}
	params := signature.Params()
	hasOffset := name == "value" && len(params) == 4
	if !ok || !signature.Result().IsVoid() || len(params) != want[kind] && !hasOffset {
		return nil
	}
	return func(call *ir.Instr) {
		if call == nil {
			return
		}
		args := call.Args()
		if !hasOffset || ir.IsZero(args[1]) {
			if hasOffset {
				args = slices.Delete(args, 1, 2)
			}
			record := newRecord(kind, args, call.Loc())
			if name == "addr" {
				record.Expression = dereferenced(call.Context(), record.Expression)
			}
			call.AddDebugRecord(record)
		}
		call.Erase()
	}
}

func newRecord(kind ir.RecordKind, args []ir.Value, loc *ir.MDNode) *ir.DebugRecord {
	metadata := func(i int) ir.Metadata {
		if v, ok := args[i].(*ir.MetadataValue); ok {
			return v.Metadata()
		}
		return nil
	}
	node := func(i int) *ir.MDNode { n, _ := metadata(i).(*ir.MDNode); return n }
	r := &ir.DebugRecord{Kind: kind, Loc: loc}
	if kind == ir.RecordLabel {
		r.Variable = node(0)
		return r
	}
	r.SetLocation(metadata(0))
	r.Variable, r.Expression = node(1), node(2)
	if kind == ir.RecordAssign {
		r.AssignID, r.AddressExpression = node(3), node(5)
		r.SetAddress(metadata(4))
	}
	return r
}

// dereferenced adds DW_OP_deref to an expression, before any fragment.
func dereferenced(c *ir.Context, expression *ir.MDNode) *ir.MDNode {
	const fragmentLength = 3
	if expression == nil || expression.Kind() != ir.DIExpression {
		return expression
	}
	at := expression.NumOperands()
	if expression.IntAt(at-fragmentLength) == mdschema.OpFragment {
		at -= fragmentLength
	}
	return c.Node(ir.DIExpression, slices.Insert(expression.Operands(), at, ir.Metadata(c.MDInt(mdschema.OpDeref)))...)
}

// DebugVersion is the only "Debug Info Version" that LLVM 22 keeps.
const DebugVersion = 3
