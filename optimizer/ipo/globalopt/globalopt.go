// Package globalopt improves the globals whose every use is in sight: it makes variables constant, splits them,
// drops those that are never read, gives local functions the fast convention, and runs simple constructors now.
package globalopt

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the globalopt pass.
func New(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		for _, f := range m.Definitions() {
			if !f.HasFnAttr(ir.AttrOptNone) {
				edit.EraseUnreachableBlocks(f, edit.FoldPhis)
			}
		}
		for again := true; again; {
			run.Poll()
			again = runConstructors(m) || resolveAliases(m)
			again = improve(m) || again
		}
	}
}

// improve goes over the globals once, and reports whether that may have opened the way for more.
func improve(m *ir.Module) (again bool) {
	mentions := findMentions(m)
	needed := map[*ir.Comdat]bool{}
	isDead := func(g ir.Global) bool {
		return mentions[g] == nil && (g.IsDeclaration() || g.Sym().Linkage().IsDiscardable())
	}
	for _, g := range m.Globals() {
		if !isDead(g) {
			needed[g.Sym().Props().Comdat] = true
		}
	}
	var dead []ir.Global
	for _, g := range m.Globals() {
		props := g.Sym().Props()
		if isDead(g) && (props.Comdat == nil || props.Linkage.IsLocal() || !needed[props.Comdat]) {
			dead, again = append(dead, g), again || !g.IsDeclaration()
			continue
		}
		if g.Name() == "" && !g.IsDeclaration() && !props.Linkage.IsLocal() {
			g.Sym().SetLinkage(ir.Internal) // No other module can name it.
		}
		if _, alias := g.(*ir.Alias); alias || strings.HasPrefix(g.Name(), "llvm.") {
			continue
		}
		if u, ok := usageOf(g, mentions[g]); ok {
			again = improveGlobal(g, u) || again
		}
	}
	m.EraseGlobals(dead...)
	return again
}

func improveGlobal(g ir.Global, u *usage) bool {
	if f, ok := g.(*ir.Function); ok && f.HasFnAttr(ir.AttrNaked) {
		return false
	}
	if props := g.Sym().Props(); !u.compared && props.UnnamedAddr != ir.GlobalUnnamedAddr {
		if props.UnnamedAddr = ir.LocalUnnamedAddr; props.Linkage.IsLocal() {
			props.UnnamedAddr = ir.GlobalUnnamedAddr
		}
		g.Sym().SetProps(props)
	}
	switch g := g.(type) {
	case *ir.Function:
		if !u.compared && len(u.loads)+len(u.stores)+len(u.copies) == 0 {
			useFastConvention(g, u.calls)
		}
	case *ir.Variable:
		inOptNone := slices.ContainsFunc(u.accesses(), func(in *ir.Instr) bool { return in.Func().HasFnAttr(ir.AttrOptNone) })
		return g.Linkage().IsLocal() && !g.IsConstant() && g.DefinitiveInit() != nil && u.calls == nil && !inOptNone && improveVariable(g, u)
	}
	return false
}

func useFastConvention(f *ir.Function, calls []*ir.Instr) {
	indirect := slices.ContainsFunc(calls, func(call *ir.Instr) bool { return call.CalledFunction() != f || call.CallConv() != f.CallConv() })
	if f.CallConv() != ir.CallConvC || f.Signature().IsVariadic() || indirect || !edit.CanReshape(f, calls) {
		return
	}
	f.SetCallConv(ir.CallConvFast)
	for _, call := range calls {
		call.SetCallConv(ir.CallConvFast)
	}
}

// resolveAliases lets uses of an alias that cannot be overridden go straight to its target.
func resolveAliases(m *ir.Module) bool {
	if len(m.Aliases()) == 0 {
		return false
	}
	mentions, pinned := findMentions(m), edit.Pinned(m)
	final := func(g ir.Global) bool { return g.Sym().HasExactDefinition() && g.Sym().Props().DSOLocal }
	for _, alias := range m.Aliases() {
		target, direct := alias.Target().(ir.Global)
		if !direct || alias.IsIFunc() || !final(alias) || !final(target) || pinned[alias] {
			continue
		}
		// A local target that nothing else mentions can simply take the alias's place.
		inherits := !alias.Linkage().IsLocal() && target.Sym().Linkage().IsLocal() && len(mentions[target]) == 1
		if mentions[alias] == nil && !inherits {
			continue
		}
		if m.ReplaceGlobals(map[ir.Global]ir.Constant{alias: target}); inherits {
			name, own, props := alias.Name(), alias.Props(), target.Sym().Props()
			props.Linkage, props.Visibility, props.DLLStorage, props.DSOLocal = own.Linkage, own.Visibility, own.DLLStorage, own.DSOLocal
			props.UnnamedAddr = min(props.UnnamedAddr, own.UnnamedAddr)
			m.EraseGlobals(alias)
			target.Sym().SetName(name)
			target.Sym().SetProps(props)
		}
		return true
	}
	return false
}
