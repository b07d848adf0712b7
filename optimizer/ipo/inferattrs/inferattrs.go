// Package inferattrs gives declarations the attributes that follow from their names and from their other attributes.
package inferattrs

import (
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the inferattrs pass.
func New(*pass.Params) pass.Module {
	return func(m *ir.Module, _ *pass.Run) {
		for _, f := range m.Functions() {
			if !f.IsDeclaration() || f.HasFnAttr(ir.AttrOptNone) {
				continue
			}
			if fn := libcalls.OfFunction(f); fn != libcalls.None && !f.HasFnAttr(ir.AttrNoBuiltin) {
				f.SetAttrs(fn.WithAttrs(m.Context(), f.Attrs()))
			}
			addImplied(f)
		}
	}
}

func addImplied(f *ir.Function) {
	access := f.MemoryEffects().Access()
	if access == ir.NoAccess && !f.HasFnAttr(ir.AttrConvergent) {
		f.AddAttrs(ir.FnSlot, ir.AttrNoSync.Attr())
	}
	if !access.Writes() {
		f.AddAttrs(ir.FnSlot, ir.AttrNoFree.Attr())
	}
	if f.HasFnAttr(ir.AttrWillReturn) {
		f.AddAttrs(ir.FnSlot, ir.AttrMustProgress.Attr())
	}
}
