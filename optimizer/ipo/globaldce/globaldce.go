// Package globaldce erases the globals that nothing outside the module can reach.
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
	edit.RemoveConstructors(m, func(f *ir.Function) bool { return f != nil && f.Entry().First().Is(ir.OpRet) })
	globals := m.Globals()
	members := map[*ir.Comdat][]ir.Global{}
	for _, g := range globals {
		if comdat := comdatOf(g); comdat != nil {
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
		comdat := comdatOf(pending[i])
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
	for _, v := range m.Variables() {
		if tables.closed[v] {
			v.SetInit(withoutDead(v.Init(), live))
		}
	}
	m.EraseGlobals(slices.DeleteFunc(globals, func(g ir.Global) bool { return live[g] })...)
}

// comdatOf returns a global's comdat; an alias is in that of its target.
func comdatOf(g ir.Global) *ir.Comdat {
	if alias, ok := g.(*ir.Alias); ok && !alias.IsIFunc() {
		if target, ok := alias.Target().(ir.Global); ok {
			return target.Sym().Props().Comdat
		}
	}
	return g.Sym().Props().Comdat
}
