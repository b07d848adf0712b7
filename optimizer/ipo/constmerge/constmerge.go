// Package constmerge lets constant variables with the same contents share one address, where nobody could tell.
//
//	@a = private unnamed_addr constant [3 x i8] c"hi\00"
//	@b = private unnamed_addr constant [3 x i8] c"hi\00"     =>     @b is @a
package constmerge

import (
	"cmp"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the constmerge pass.
func New(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		for merge(m) { // Merging can make the tables that point at the merged ones equal.
			run.Poll()
		}
	}
}

func isMergeable(v *ir.Variable) bool {
	p := v.Props()
	for _, a := range v.Attachments() {
		if a.Kind != ir.MDDbg {
			return false // It would speak of the other variable too.
		}
	}
	hasFinalContents := v.IsConstant() && v.DefinitiveInit() != nil && v.HasExactDefinition()
	isPlacedFreely := v.Type().AddrSpace() == 0 && p.Section == "" && p.TLS == ir.NotThreadLocal && p.Comdat == nil
	return hasFinalContents && isPlacedFreely && p.Sanitizers == 0
}

func merge(m *ir.Module) bool {
	pinned := edit.Pinned(m)
	canonical := map[ir.Constant]*ir.Variable{}
	var candidates []*ir.Variable
	for _, v := range m.Variables() {
		if isMergeable(v) && !pinned[v] {
			// One that other modules can name must stay in any case.
			if first := canonical[v.Init()]; first == nil || first.Linkage().IsLocal() && !v.Linkage().IsLocal() {
				canonical[v.Init()] = v
			}
			candidates = append(candidates, v)
		}
	}
	replacements := map[ir.Global]ir.Constant{}
	var merged []ir.Global
	for _, v := range candidates {
		if kept := canonical[v.Init()]; kept != v && v.Linkage().IsLocal() && absorb(kept, v) {
			replacements[v], merged = kept, append(merged, v)
		}
	}
	if merged != nil {
		m.ReplaceGlobals(replacements)
		m.EraseGlobals(merged...)
	}
	return merged != nil
}

// absorb prepares kept to stand for v too. At most one of the two may have an address that matters.
func absorb(kept, v *ir.Variable) bool {
	own, other := kept.Props(), v.Props()
	if own.UnnamedAddr != ir.GlobalUnnamedAddr && other.UnnamedAddr != ir.GlobalUnnamedAddr {
		return false
	}
	own.UnnamedAddr = min(own.UnnamedAddr, other.UnnamedAddr)
	if own.Align != other.Align {
		unstated := kept.Layout().PreferredAlign(kept.ValueType())
		own.Align = max(cmp.Or(own.Align, unstated), cmp.Or(other.Align, unstated))
	}
	kept.SetProps(own)
	for _, a := range v.Attachments() {
		kept.AddMetadata(a.Kind, a.Node)
	}
	return true
}
