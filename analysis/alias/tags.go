package alias

import (
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// tagsExclude reports whether metadata promises that two accesses do not overlap.
func (a *Analysis) tagsExclude(x, y Tags, across bool) bool {
	hasTypes := x.TBAA != nil && y.TBAA != nil && !a.off.Types
	// The type sanitizer must see the accesses that break the rule.
	if hasTypes && typesExclude(x.TBAA, y.TBAA) && !a.f.HasFnAttr(ir.AttrSanitizeType) {
		return true
	}
	return !a.off.Scopes && (a.scopesExclude(x.Scope, y.NoAlias, across) || a.scopesExclude(y.Scope, x.NoAlias, across))
}

// scopesExclude reports whether, in some domain, all the scopes of one access are among those that the other avoids.
// With across, a scope that each iteration declares anew counts as two different ones.
func (a *Analysis) scopesExclude(scopes, avoided *ir.MDNode, across bool) bool {
	if avoided == nil {
		return false
	}
	for i := range scopes.NumOperands() {
		domain, covered := scopes.NodeAt(i).NodeAt(1), true
		for j := 0; j < scopes.NumOperands() && covered; j++ {
			if scope := scopes.NodeAt(j); scope.NodeAt(1) == domain {
				covered = lists(avoided, scope) && (!across || !a.isRenewed(scope))
			}
		}
		if covered && domain != nil {
			return true
		}
	}
	return false
}

func lists(list, node *ir.MDNode) bool {
	for i := range list.NumOperands() {
		if list.NodeAt(i) == node {
			return true
		}
	}
	return false
}

// renewedScopes are the scopes that llvm.experimental.noalias.scope.decl declares in a cycle.
type renewedScopes struct {
	ranks  *reach.Info // the control flow that the set was found in
	scopes map[*ir.MDNode]bool
}

// isRenewed reports whether a scope may be declared in a cycle, and so holds within one iteration only.
func (a *Analysis) isRenewed(scope *ir.MDNode) bool {
	if a.ignoresCFG {
		return true
	}
	if ranks := reach.Of(a.f); a.renewed.ranks != ranks {
		a.renewed = renewedScopes{ranks, map[*ir.MDNode]bool{}}
		for in := range a.f.Instrs {
			if in.Intrinsic() == intrinsic.NoAliasScopeDecl && ranks.InCycle(in.Block()) {
				a.renewed.scopes[declaredScope(in)] = true
			}
		}
	}
	return a.renewed.scopes[scope]
}

func declaredScope(declaration *ir.Instr) *ir.MDNode {
	list, _ := declaration.Arg(0).(*ir.MetadataValue).Metadata().(*ir.MDNode)
	return list.NodeAt(0)
}

// AcrossIterations returns a location for comparing with accesses on a path that may go round a cycle.
// With fixedPointer, the caller knows that the pointer is computed outside that cycle. Its arithmetic then still
// holds, but a scope that the cycle declares does not.
func (a *Analysis) AcrossIterations(loc Location, fixedPointer bool) Location {
	if !fixedPointer {
		loc.OtherIteration = true
		return loc
	}
	for _, list := range [...]**ir.MDNode{&loc.Tags.Scope, &loc.Tags.NoAlias} {
		for i := range (*list).NumOperands() {
			if a.isRenewed((*list).NodeAt(i)) {
				*list = nil
				break
			}
		}
	}
	return loc
}

// A !tbaa tag is !{base type, access type, offset}. A type is !{name, (field type, offset)...}, where the one field of
// a scalar is its parent; or, in the sized format, !{parent, size, name, (field type, offset, size)...}.

// maxTypeDepth ends the walk of a type graph that has a cycle.
const maxTypeDepth = 64

func isSizedType(t *ir.MDNode) bool { return t.NumOperands() >= 3 && t.NodeAt(0) != nil }

func parentType(t *ir.MDNode) *ir.MDNode {
	if isSizedType(t) {
		return t.NodeAt(0)
	}
	return t.NodeAt(1)
}

// isCharacterType reports whether t lies directly under its root, as does the type of C that aliases all others.
func isCharacterType(t *ir.MDNode) bool {
	parent := parentType(t)
	return parent == nil || parentType(parent) == nil
}

func isImmutableTag(tag *ir.MDNode) bool {
	if tag == nil {
		return false
	}
	if isSizedType(tag.NodeAt(1)) {
		return tag.IntAt(4)&1 != 0
	}
	return tag.IntAt(3)&1 != 0
}

func commonType(s, t *ir.MDNode) *ir.MDNode {
	for i := 0; s != nil && i < maxTypeDepth; s, i = parentType(s), i+1 {
		for u, j := t, 0; u != nil && j < maxTypeDepth; u, j = parentType(u), j+1 {
			if u == s {
				return s
			}
		}
	}
	return nil
}

func typesExclude(x, y *ir.MDNode) bool {
	if x == y {
		return false
	}
	common := commonType(x.NodeAt(1), y.NodeAt(1))
	if common == nil {
		return false // they belong to different type systems
	}
	if related, overlap := accessesInside(x, y, common); related {
		return !overlap
	}
	_, overlap := accessesInside(y, x, common)
	return !overlap
}

// accessesInside reports whether inner's base type can be a part of what outer accesses, and if so whether they
// overlap.
func accessesInside(outer, inner, common *ir.MDNode) (related, overlap bool) {
	t, accessed, offset := outer.NodeAt(0), outer.NodeAt(1), outer.IntAt(2)
	if t == accessed && t == common {
		return true, true
	}
	for depth := 0; t != nil; depth++ {
		if t == inner.NodeAt(0) || depth == maxTypeDepth {
			eitherIsWhole := t == accessed || inner.NodeAt(0) == inner.NodeAt(1)
			return true, offset == inner.IntAt(2) || eitherIsWhole || depth == maxTypeDepth
		}
		if t == accessed && isSizedType(t) {
			found := containsType(t, inner.NodeAt(0), maxLinks)
			return found, found
		}
		t, offset = fieldAt(t, offset)
	}
	return false, false
}

func fieldAt(t *ir.MDNode, offset uint64) (field *ir.MDNode, within uint64) {
	first, stride := 1, 2
	if isSizedType(t) {
		first, stride = 3, 3
	}
	for i := first; i < t.NumOperands() && (i == first || t.IntAt(i+1) <= offset); i += stride {
		field, within = t.NodeAt(i), offset-t.IntAt(i+1)
	}
	return field, within
}

func containsType(t, part *ir.MDNode, depth int) bool {
	for i := 3; i < t.NumOperands(); i += 3 {
		if depth == 0 || t.NodeAt(i) == part || containsType(t.NodeAt(i), part, depth-1) {
			return true
		}
	}
	return false
}
