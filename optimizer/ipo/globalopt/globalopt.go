// Package globalopt improves the globals whose every use is in sight. It is an escape analysis (usage.go), followed by
// a rule for each way in which a global that does not escape is used:
//
//	never written                      =>   a constant, with its loads folded (variables.go)
//	never read                         =>   no stores
//	given only one other value         =>   a flag
//	accessed at fixed offsets          =>   a variable for each field (split.go)
//	written before it is read          =>   an alloca (localize.go)
//	a function that is only called     =>   fastcc
//	an address that is not compared    =>   unnamed_addr
//
// It also runs simple constructors at compile time (constructors.go), resolves aliases (aliases.go) and erases the
// globals that nothing mentions. The rules are those of LLVM's pass of the same name.
package globalopt

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the globalopt pass.
func New(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		for _, f := range m.Definitions() { // A use that never runs should not count.
			if !f.HasFnAttr(ir.AttrOptNone) {
				edit.EraseUnreachableBlocks(f, edit.FoldPhis)
			}
		}
		for again := true; again; {
			run.Poll()
			again = runConstructors(m, run) || resolveAliases(m)
			again = improve(m, run) || again
		}
	}
}

// sweep is one pass over the globals.
type sweep struct {
	mentions map[ir.Global][]mention
	// pending are the globals that are still to be looked at. One comes again when a neighbour has improved.
	pending []ir.Global
	queued  map[ir.Global]bool
	// synchronizes says, of the functions that have been asked about, whether they ever let another thread in.
	synchronizes map[*ir.Function]bool
}

// improve goes over the globals once, and reports whether that may have opened the way for more.
func improve(m *ir.Module, run *pass.Run) (again bool) {
	s := &sweep{mentions: findMentions(m), queued: map[ir.Global]bool{}, synchronizes: map[*ir.Function]bool{}}
	dead, spared := findUnmentioned(m, s.mentions)
	var erased []ir.Global
	for _, g := range m.Globals() {
		if dead[g] {
			erased = append(erased, g)
			continue
		}
		if g.Name() == "" && !g.IsDeclaration() && !g.Sym().Linkage().IsLocal() {
			g.Sym().SetLinkage(ir.Internal) // No other module can name it.
			again = true
		}
		s.push(g)
	}
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		run.Poll()
		g := s.pending[0]
		s.queued[g] = false
		live := slices.DeleteFunc(s.mentions[g], func(at mention) bool { return dead[at.within] })
		s.mentions[g] = live
		if u, ok := usageOf(g, live); ok {
			again = s.improveGlobal(g, u) || again
		}
	}
	m.EraseGlobals(erased...)
	// What has gone may have been the reason for keeping a comdat, or the other mention of an alias's target.
	return again || erased != nil && (spared || len(m.Aliases()) > 0)
}

func (s *sweep) push(g ir.Global) {
	if _, isAlias := g.(*ir.Alias); !isAlias && !s.queued[g] && !strings.HasPrefix(g.Name(), "llvm.") {
		s.pending, s.queued[g] = append(s.pending, g), true
	}
}

// findUnmentioned returns the globals that nothing mentions, or only others of that kind, and that may be erased.
// spared says that one more stays only for the sake of its comdat.
func findUnmentioned(m *ir.Module, mentions map[ir.Global][]mention) (dead map[ir.Global]bool, spared bool) {
	lost := map[ir.Global]int{} // the mentions in dead globals
	isUnused := func(g ir.Global) bool {
		return len(mentions[g]) == lost[g] && (g.IsDeclaration() || g.Sym().Linkage().IsDiscardable())
	}
	comdats, needed := edit.Comdats(m), map[*ir.Comdat]bool{}
	pending := m.Globals()
	for _, g := range pending {
		if !isUnused(g) {
			needed[comdats[g]] = true
		}
	}
	dead = map[ir.Global]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		g := pending[0]
		// The linker may pick this module's copy of a comdat, which must then be complete.
		completesComdat := comdats[g] != nil && needed[comdats[g]] && !g.Sym().Linkage().IsLocal()
		if dead[g] || !isUnused(g) {
			continue
		}
		if completesComdat {
			spared = true
			continue
		}
		dead[g] = true
		callgraph.Visit(g, func(mentioned ir.Global, _ *ir.Use) {
			lost[mentioned]++
			pending = append(pending, mentioned)
		})
	}
	return dead, spared
}

func (s *sweep) improveGlobal(g ir.Global, u *usage) bool {
	if f, ok := g.(*ir.Function); ok && f.HasFnAttr(ir.AttrNaked) {
		return false
	}
	if props := g.Sym().Props(); !u.compared && props.UnnamedAddr != ir.GlobalUnnamedAddr {
		props.UnnamedAddr = ir.LocalUnnamedAddr // Other modules may compare it,
		if props.Linkage.IsLocal() {
			props.UnnamedAddr = ir.GlobalUnnamedAddr // unless they cannot name it.
		}
		g.Sym().SetProps(props)
	}
	switch g := g.(type) {
	case *ir.Function:
		if !u.compared && len(u.accesses()) == 0 {
			useFastConvention(g, u.calls)
		}
	case *ir.Variable:
		isOurs := g.Linkage().IsLocal() && !g.IsConstant() && g.DefinitiveInit() != nil
		inOptNone := func(in *ir.Instr) bool { return in.Func().HasFnAttr(ir.AttrOptNone) }
		if !isOurs || u.calls != nil || slices.ContainsFunc(u.accesses(), inOptNone) {
			return false
		}
		// A variable that is copied to or from this one may now be never written, or never read.
		partners := u.copyPartners()
		if !s.improveVariable(g, u) {
			return false
		}
		for _, partner := range partners {
			if isOld := s.mentions[partner] != nil; isOld && partner != g {
				s.push(partner)
			}
		}
		return true
	}
	return false
}

// useFastConvention frees a function from the C calling convention, if all its calls can be changed with it.
func useFastConvention(f *ir.Function, calls []*ir.Instr) {
	if f.CallConv() != ir.CallConvC || f.Signature().IsVariadic() || !edit.CanReshape(f, calls) {
		return
	}
	isOdd := func(call *ir.Instr) bool { return call.CalledFunction() != f || call.CallConv() != f.CallConv() }
	if slices.ContainsFunc(calls, isOdd) {
		return
	}
	f.SetCallConv(ir.CallConvFast)
	for _, call := range calls {
		call.SetCallConv(ir.CallConvFast)
	}
}
