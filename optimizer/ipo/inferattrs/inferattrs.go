// Package inferattrs gives declarations the attributes that follow from their names and from their other attributes.
//
//	declare i64 @strlen(ptr)   =>   declare i64 @strlen(ptr captures(none)) nounwind memory(argmem: read) ...
//
// What a name implies is in the table of package libcalls.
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
			// An intrinsic has the attributes of its definition, and gets them again whenever the module is read.
			if !f.IsDeclaration() || f.IsIntrinsic() || f.HasFnAttr(ir.AttrOptNone) {
				continue
			}
			if fn := libcalls.OfFunction(f); fn != libcalls.None && !f.HasFnAttr(ir.AttrNoBuiltin) {
				fn.Describe(f)
			}
			addImplied(f)
		}
	}
}

// addImplied spells out what other attributes already say: to synchronize or to free, a function must use memory.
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
