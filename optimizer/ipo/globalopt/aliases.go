package globalopt

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// resolveAliases lets uses of an alias go straight to its target, if the linker can replace neither. It reports
// whether it has changed anything. Each call halves a chain of aliases.
func resolveAliases(m *ir.Module) bool {
	if len(m.Aliases()) == 0 {
		return false
	}
	mentions, pinned := findMentions(m), edit.Pinned(m)
	isFinal := func(g ir.Global) bool { return g.Sym().HasExactDefinition() && g.Sym().Props().DSOLocal }
	targets := map[ir.Global]ir.Constant{}
	var replaceable []*ir.Alias
	for _, a := range m.Aliases() {
		aliasee, direct := a.Target().(ir.Global)
		if !direct || a.IsIFunc() || pinned[a] || !isFinal(a) || !isFinal(aliasee) {
			continue
		}
		if mentions[a] != nil {
			targets[a] = aliasee
		}
		// A local target that nothing else mentions can simply take the alias's place.
		if !a.Linkage().IsLocal() && aliasee.Sym().Linkage().IsLocal() && len(mentions[aliasee]) == 1 {
			replaceable = append(replaceable, a)
		}
	}
	if replaceable != nil {
		giveNamesToTargets(m, replaceable)
	} else if len(targets) > 0 {
		m.ReplaceGlobals(targets)
	}
	return replaceable != nil || len(targets) > 0
}

// giveNamesToTargets erases aliases, and lets their local targets be what other modules see.
func giveNamesToTargets(m *ir.Module, aliases []*ir.Alias) {
	targets := map[ir.Global]ir.Constant{}
	erased := make([]ir.Global, len(aliases))
	for i, a := range aliases {
		aliasee, name, own := a.Target().(ir.Global).Sym(), a.Name(), a.Props()
		props := aliasee.Props()
		props.Linkage, props.Visibility = own.Linkage, own.Visibility
		props.DLLStorage, props.DSOLocal = own.DLLStorage, own.DSOLocal
		props.UnnamedAddr = min(props.UnnamedAddr, own.UnnamedAddr)
		a.SetName("")
		aliasee.SetName(name)
		aliasee.SetProps(props)
		targets[a], erased[i] = a.Target(), a
	}
	m.ReplaceGlobals(targets)
	m.EraseGlobals(erased...)
}
