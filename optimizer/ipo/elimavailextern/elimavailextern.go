// Package elimavailextern drops the available_externally definitions, which were there only to be inlined and folded.
// Another module has the same definition, so a declaration is enough.
//
//	define available_externally i32 @f() { ... }     =>     declare i32 @f()
package elimavailextern

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the elim-avail-extern pass.
func New(*pass.Params) pass.Module { return run }

func run(m *ir.Module, _ *pass.Run) {
	aliased := map[ir.Constant]bool{}
	for _, alias := range m.Aliases() {
		aliased[alias.Target()] = true
	}
	for _, g := range m.Globals() {
		if g.Sym().Linkage() != ir.AvailableExternally || aliased[g] { // An alias needs a definition.
			continue
		}
		switch g := g.(type) {
		case *ir.Variable:
			g.SetInit(nil)
		case *ir.Function:
			g.DeleteBody()
			g.SetMetadata(ir.MDDbg, nil)
			g.SetMetadata(ir.MDProf, nil)
		default:
			continue
		}
		props := g.Sym().Props()
		props.Linkage, props.Comdat = ir.External, nil
		g.Sym().SetProps(props)
	}
}
