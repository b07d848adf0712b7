// Package globaldce is dead code elimination for globals, by mark and sweep. The roots are the definitions that other
// modules can name. What they mention is live, and so is the rest of a live global's comdat, which the linker keeps or
// drops as a whole. So a cycle that nothing leads to goes too:
//
//	define internal void @a() { call void @b() }
//	define internal void @b() { call void @a() }     =>     (nothing)
//
// A table of virtual functions need not keep all its entries alive: see virtual.go.
package globaldce

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the globaldce pass.
func New(p *pass.Params) pass.Module {
	afterLinking := p.Bool("vfe-linkage-unit-visibility", false)
	return func(m *ir.Module, _ *pass.Run) { run(m, findVTables(m, afterLinking)) }
}

func run(m *ir.Module, tables vtables) {
	isEmpty := func(f *ir.Function, _ bool) bool { return f != nil && f.Entry().First().Is(ir.OpRet) }
	edit.RemoveConstructors(m, isEmpty)
	live := mark(m, tables)
	for _, v := range m.Variables() {
		if tables.closed[v] {
			v.SetInit(withoutDead(v.Init(), live))
		}
	}
	m.EraseGlobals(slices.DeleteFunc(m.Globals(), func(g ir.Global) bool { return live[g] })...)
}

func mark(m *ir.Module, tables vtables) map[ir.Global]bool {
	globals, comdats := m.Globals(), edit.Comdats(m)
	members := map[*ir.Comdat][]ir.Global{}
	for _, g := range globals {
		if comdat := comdats[g]; comdat != nil {
			members[comdat] = append(members[comdat], g)
		}
	}
	live := map[ir.Global]bool{}
	var pending []ir.Global
	keep := func(g ir.Global) {
		if !live[g] {
			live[g], pending = true, append(pending, g)
		}
	}
	for _, g := range globals {
		if !g.IsDeclaration() && !g.Sym().Linkage().IsDiscardable() {
			keep(g)
		}
	}
	for i := 0; i < len(pending); i++ {
		comdat := comdats[pending[i]]
		for _, member := range members[comdat] {
			keep(member)
		}
		delete(members, comdat)
		callgraph.Visit(pending[i], func(target ir.Global, _ *ir.Use) {
			if _, virtual := target.(*ir.Function); !virtual || !tables.closed[pending[i]] {
				keep(target)
			}
		})
		for _, callee := range tables.slots[pending[i]] {
			keep(callee)
		}
	}
	return live
}
