package upgrade

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// LocalImports moves each imported entity with a scope inside a function from the compile unit's list, where it stood
// until LLVM 17, to the retained nodes of that function. LLVM does that to bitcode alone.
func LocalImports(m *ir.Module) {
	c := m.Context()
	for _, unit := range m.Named("llvm.dbg.cu") {
		if unit.Kind() != ir.DICompileUnit || !unit.IsDistinct() {
			continue
		}
		imports := unit.NodeAt(unit.Field("imports"))
		var kept []ir.Metadata
		moved := map[*ir.MDNode][]ir.Metadata{}
		for i, entity := range imports.Operands() {
			node := imports.NodeAt(i)
			if owner := subprogramOf(node.NodeAt(node.Field("scope"))); owner == nil {
				kept = append(kept, entity)
			} else if !slices.Contains(moved[owner], entity) {
				moved[owner] = append(moved[owner], entity)
			}
		}
		for owner, entities := range moved {
			retained := owner.Field("retainedNodes")
			owner.SetOperand(retained, c.Tuple(append(owner.NodeAt(retained).Operands(), entities...)...))
		}
		if len(moved) > 0 {
			unit.SetOperand(unit.Field("imports"), c.Tuple(kept...))
		}
	}
}

// subprogramOf returns the definition that holds a scope, or nil. The scopes are not verified yet, and may be a cycle.
func subprogramOf(scope *ir.MDNode) *ir.MDNode {
	for seen := map[*ir.MDNode]bool{}; scope != nil && !seen[scope]; scope = scope.NodeAt(scope.Field("scope")) {
		seen[scope] = true
		switch kind := scope.Kind(); {
		case kind == ir.DISubprogram && scope.IsDistinct():
			return scope
		case kind != ir.DILexicalBlock && kind != ir.DILexicalBlockFile:
			return nil
		}
	}
	return nil
}
