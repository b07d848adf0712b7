// Package internalize gives internal linkage to every definition that is not named as public. The user thereby says
// that the module is the whole program, so that other passes may change or erase what nothing else can refer to.
//
//	-internalize-public-api-list=main       define i32 @main()              define i32 @main()
//	                                        define void @helper()     =>    define internal void @helper()
//
// That promise is all that makes it legal. It does not cover what the module itself says is shared: see [isShared] and
// [usedImplicitly]. The members of a comdat, a group that the linker keeps or drops as a whole, stay visible if one
// does.
package internalize

import (
	"path"
	"slices"
	"strings"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/triple"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the internalize pass.
func New(params *pass.Params) pass.Module {
	names, patterns := map[string]bool{}, []string(nil)
	for _, name := range params.Options.PublicNames {
		if _, err := path.Match(name, ""); err != nil {
			params.Reject("'%s' is not a pattern of names", name)
		}
		names[name] = true
		if strings.ContainsAny(name, `*?[\`) {
			patterns = append(patterns, name)
		}
	}
	isPublic := func(name string) bool {
		return names[name] || slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := path.Match(pattern, name) // The pattern has been checked.
			return matches
		})
	}
	return func(m *ir.Module, run *pass.Run) { internalize(m, isPublic, run) }
}

// group describes a comdat. A global without one gets the zero value.
type group struct {
	size     int
	isPublic bool // Some member stays visible.
}

func internalize(m *ir.Module, isPublic func(name string) bool, run *pass.Run) {
	implicit, comdats := usedImplicitly(m), edit.Comdats(m)
	staysVisible := func(g ir.Global) bool { return implicit[g] || isShared(g) || isPublic(g.Name()) }
	groups := map[*ir.Comdat]group{}
	for _, g := range m.Globals() {
		if comdat := comdats[g]; comdat != nil {
			isVisible := !g.Sym().Linkage().IsLocal() && staysVisible(g)
			groups[comdat] = group{groups[comdat].size + 1, groups[comdat].isPublic || isVisible}
		}
	}
	for _, g := range m.Globals() {
		props, group := g.Sym().Props(), groups[comdats[g]]
		if group.isPublic || !props.Linkage.IsLocal() && staysVisible(g) {
			continue
		}
		// The linker must no longer drop this copy for another module's, which cannot stand in for it any more.
		// A comdat of one then has no purpose. A larger one still ties its members together, so it stays, made private.
		if group.size == 1 {
			props.Comdat = nil
		} else if props.Comdat != nil && hasPrivateComdats(m) {
			props.Comdat.Kind = ir.ComdatNoDeduplicate
		}
		if !props.Linkage.IsLocal() {
			props.Linkage = ir.Internal
			if f, ok := g.(*ir.Function); ok {
				run.Remark(pass.Passed, f.Entry().First(), "Internalized", "'{Function}' is now internal", f.Name())
			}
		}
		g.Sym().SetProps(props)
	}
}

// isShared reports whether a global's own keywords say that code outside the module defines or uses it.
// The linker joins an appending array, such as llvm.global_ctors, with those of other modules.
func isShared(g ir.Global) bool {
	props := g.Sym().Props()
	definedElsewhere := g.IsDeclaration() || props.Linkage == ir.AvailableExternally || props.ExternallyInitialized
	return definedElsewhere || props.DLLStorage == ir.DLLExport || props.Linkage == ir.Appending
}

// usedImplicitly returns the globals that are referred to where the IR does not show it: those of llvm.used, and those
// that a back end's stack protector uses.
func usedImplicitly(m *ir.Module) map[ir.Global]bool {
	guard := "__stack_chk_guard"
	if strings.HasPrefix(triple.Parse(m.Triple()).OS, "aix") {
		guard = "__ssp_canary_word"
	}
	implicit := map[ir.Global]bool{m.Lookup(guard): true, m.Lookup("__stack_chk_fail"): true}
	if used := m.Variable("llvm.used"); used != nil && !used.IsDeclaration() {
		for _, entry := range ir.Parts(used.Init()) {
			if g, ok := facts.StripCasts(entry).(ir.Global); ok {
				implicit[g] = true
			}
		}
	}
	return implicit
}

// hasPrivateComdats reports whether the object format has "nodeduplicate". WebAssembly's does not.
func hasPrivateComdats(m *ir.Module) bool { return !strings.HasPrefix(m.Triple(), "wasm") }
