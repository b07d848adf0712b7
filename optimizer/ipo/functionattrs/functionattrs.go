// Package functionattrs proves attributes of functions from their bodies. Within a group of functions
// that call each other it assumes an attribute of all, and keeps it if no instruction contradicts it.
package functionattrs

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// group is the functions of one SCC that may be examined.
type group []*ir.Function

func (g group) calledBy(in *ir.Instr) bool {
	return in.IsCall() && slices.Contains(g, in.CalledFunction())
}

// exact reports whether the bodies in sight are the ones that will run.
func (g group) exact() bool { return !slices.ContainsFunc(g, isInexact) }

func isInexact(f *ir.Function) bool { return !f.HasExactDefinition() }

// New returns the function-attrs pass. With <skip-non-recursive-function-attrs> it gives a function that does not call itself only parameter attributes.
func New(p *pass.Params) pass.SCC {
	skipNonRecursive := p.Bool("skip-non-recursive-function-attrs", false)
	return func(unit *pass.SCCUnit) {
		g := group(slices.DeleteFunc(slices.Clone(unit.Functions), func(f *ir.Function) bool {
			return f.HasFnAttr(ir.AttrOptNone) || f.HasFnAttr(ir.AttrNaked) || f.HasFnAttr(ir.AttrPresplitCoroutine)
		}))
		if len(g) == 0 {
			return
		}
		if skipNonRecursive && len(unit.Functions) == 1 && !g.anyInstr(g.calledBy) {
			g.inferParameters(false)
			return
		}
		g.inferMemory()
		g.inferParameters(true)
		g.inferResults()
		g.inferBehaviour(len(unit.Functions) == 1)
	}
}

func (g group) anyInstr(test func(*ir.Instr) bool) bool {
	for _, f := range g {
		for in := range f.Instrs {
			if test(in) {
				return true
			}
		}
	}
	return false
}

// NewTopDown returns the rpo-function-attrs pass: a local function that only norecurse functions call is norecurse.
func NewTopDown(*pass.Params) pass.Module {
	return func(m *ir.Module, _ *pass.Run) {
		calls, onlyCalled := callgraph.AllCalls(m)
		mayRecurse := func(call *ir.Instr) bool { return !call.Func().HasFnAttr(ir.AttrNoRecurse) }
		for _, scc := range slices.Backward(callgraph.Index(m).BottomUp()) {
			if f := scc[0]; len(scc) == 1 && f.Linkage().IsLocal() && onlyCalled(f) && !f.HasFnAttr(ir.AttrOptNone) && !slices.ContainsFunc(calls[f], mayRecurse) {
				f.AddAttrs(ir.FnSlot, ir.AttrNoRecurse.Attr())
			}
		}
	}
}
