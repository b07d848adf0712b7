package reading

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
)

// Numbers makes the numeric operands of specialized nodes. It keeps the small ones, lines above all,
// which spares the context's lock. Each goroutine needs its own.
type Numbers struct{ small []*ir.MDInt }

// Int returns the operand for n.
func (ns *Numbers) Int(c *ir.Context, n uint64) *ir.MDInt {
	const kept = 1 << 16
	if n >= kept {
		return c.MDInt(n)
	}
	if missing := int(n) + 1 - len(ns.small); missing > 0 {
		ns.small = append(ns.small, make([]*ir.MDInt, missing)...)
	}
	if ns.small[n] == nil {
		ns.small[n] = c.MDInt(n)
	}
	return ns.small[n]
}

// Field returns the canonical operand for a number in a field: nil if the printer needs none.
func (ns *Numbers) Field(c *ir.Context, field *mdschema.Field, n uint64) ir.Metadata {
	if n == field.Implied() {
		return nil
	}
	return ns.Int(c, n)
}

// SizeOrBound returns the canonical operand for metadata in such a field, where an integer constant is a number.
func (ns *Numbers) SizeOrBound(c *ir.Context, field *mdschema.Field, md ir.Metadata) ir.Metadata {
	wrapped, ok := md.(*ir.MDValue)
	if !ok {
		return md
	}
	switch n, ok := wrapped.Value().(*ir.ConstInt); {
	case !ok:
		return md
	case field.Type == mdschema.Size:
		return ns.Field(c, field, n.Value().Uint64())
	default:
		return ns.Int(c, uint64(n.Value().Int64()))
	}
}

// NumberOf returns the number in an operand, or 0.
func NumberOf(md ir.Metadata) uint64 {
	if n, ok := md.(*ir.MDInt); ok {
		return n.Uint64()
	}
	return 0
}

// ODRTypes applies the one-definition rule, as opt does: composite types with one identifier are one distinct node,
// whose content is the first definition's.
type ODRTypes map[*ir.MDString]*ir.MDNode

// Identifier returns the identifier among the operands of a composite type, or nil.
func Identifier(operands []ir.Metadata) *ir.MDString {
	id, _ := operands[ir.DICompositeType.Field("identifier")].(*ir.MDString)
	return id
}

// Define returns the node for a composite type, and makes the draft, if that is not nil, stand for it.
// It returns nil if the rule does not apply.
func (types ODRTypes) Define(c *ir.Context, draft *ir.MDNode, operands []ir.Metadata) *ir.MDNode {
	const kind, forwardDeclaration = ir.DICompositeType, 1 << 2
	id := Identifier(operands)
	if id == nil {
		return nil
	}
	first := types[id]
	if first == nil {
		if first = draft; draft == nil {
			first = c.DistinctNode(kind, operands...)
		} else {
			draft.Define(kind, true, operands)
		}
		types[id] = first
		return first
	}
	tag, flags := kind.Field("tag"), kind.Field("flags")
	if first.IntAt(tag) != NumberOf(operands[tag]) {
		return nil
	}
	completesFirst := first.IntAt(flags)&forwardDeclaration != 0 && NumberOf(operands[flags])&forwardDeclaration == 0
	if completesFirst {
		for i, operand := range operands {
			first.SetOperand(i, operand)
		}
	}
	if draft != nil {
		draft.DefineAs(first)
	}
	return first
}
