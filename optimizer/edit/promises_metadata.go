package edit

import (
	"slices"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// CommonMetadata returns the attachment of a kind that says only what both a and b say, or nil.
func CommonMetadata(c *ir.Context, kind ir.AttachmentKind, a, b *ir.MDNode) *ir.MDNode {
	if a == b || b == nil {
		return b
	}
	if a == nil {
		return nil
	}
	switch kind {
	case ir.MDTBAA:
		return commonTBAA(c, a, b)
	case ir.MDAliasScope:
		return commonScopes(c, a, b)
	case ir.MDNoAlias, ir.MDParallelLoopAccess:
		others := b.Operands()
		return c.Tuple(slices.DeleteFunc(a.Operands(), func(md ir.Metadata) bool {
			return !slices.Contains(others, md)
		})...)
	case ir.MDRange:
		return unitedRanges(c, a, b)
	case ir.MDFPMath:
		x, _ := match.Float(a.ConstantAt(0))
		if y, _ := match.Float(b.ConstantAt(0)); x.Float64() < y.Float64() {
			return a
		}
		return b
	case ir.MDAlign, ir.MDDereferenceable, ir.MDDereferenceableOrNull:
		if a.IntAt(0) < b.IntAt(0) {
			return a
		}
		return b
	}
	return nil
}

// commonTBAA returns the tag for a scalar access to the nearest common ancestor of two access types.
func commonTBAA(c *ir.Context, a, b *ir.MDNode) *ir.MDNode {
	ancestors := func(tag *ir.MDNode) (path []*ir.MDNode) {
		for t := tag.NodeAt(1); t.StringAt(0) != "" && !slices.Contains(path, t); t = t.NodeAt(1) {
			path = append(path, t)
		}
		return path
	}
	others := ancestors(b)
	for _, t := range ancestors(a) {
		if slices.Contains(others, t) && t.NodeAt(1) != nil {
			return c.Tuple(t, t, ir.MDValueOf(c.I64(0)))
		}
	}
	return nil
}

// commonScopes returns the scopes of either list whose domain both lists use.
func commonScopes(c *ir.Context, a, b *ir.MDNode) *ir.MDNode {
	usesDomainOf := func(list, scope *ir.MDNode) bool {
		for i := range list.NumOperands() {
			if list.NodeAt(i).NodeAt(1) == scope.NodeAt(1) {
				return true
			}
		}
		return false
	}
	var scopes []ir.Metadata
	for _, md := range append(a.Operands(), b.Operands()...) {
		if scope, _ := md.(*ir.MDNode); usesDomainOf(a, scope) && usesDomainOf(b, scope) &&
			!slices.Contains(scopes, md) {
			scopes = append(scopes, md)
		}
	}
	if scopes == nil {
		return nil
	}
	return c.Tuple(scopes...)
}

// unitedRanges keeps the intervals as the verifier wants them: in signed order, neither overlapping nor touching.
func unitedRanges(c *ir.Context, a, b *ir.MDNode) *ir.MDNode {
	var parts []ranges.Range
	for _, list := range [...]*ir.MDNode{a, b} {
		for i := 0; i+1 < list.NumOperands(); i += 2 {
			part := ranges.New(list.ConstantAt(i).(*ir.ConstInt).Value(), list.ConstantAt(i+1).(*ir.ConstInt).Value())
			for j := 0; j < len(parts); j++ {
				if union, exact := part.ExactUnion(parts[j]); exact {
					part, parts, j = union, slices.Delete(parts, j, j+1), -1
				}
			}
			if parts = append(parts, part); part.IsFull() {
				return nil
			}
		}
	}
	slices.SortFunc(parts, func(x, y ranges.Range) int { return x.Lower().SCompare(y.Lower()) })
	var bounds []ir.Metadata
	for _, part := range parts {
		bounds = append(bounds, ir.MDValueOf(c.ConstInt(part.Lower())), ir.MDValueOf(c.ConstInt(part.Upper())))
	}
	return c.Tuple(bounds...)
}
