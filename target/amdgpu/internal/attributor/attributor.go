// Package attributor is the amdgpu-attributor pass: it tells the code generator what each function does without.
//
// A kernel is started with ids, pointers and implicit arguments that cost registers and kernel argument bytes, and
// each caller hands them on. Whatever neither a function nor its callees need is waived by an attribute:
//
//	define @k() { call @workitem.id.y() }  =>  define @k() "amdgpu-no-workitem-id-z" "amdgpu-no-dispatch-ptr" ...
//
// Needs flow up the call graph (needs.go), and what is known of the launch flows down it (launches.go). Both are
// least fixed points, so recursion needs no special care. The attributes are those of LLVM's "User Guide for AMDGPU
// Backend", under "LLVM IR Attributes".
package attributor

import (
	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/optimizer/pass"
)

// Pass returns the amdgpu-attributor pass.
func Pass(*pass.Params) pass.Module {
	return func(m *ir.Module, _ *pass.Run) {
		g := newGraph(m)
		needs, launches := g.needs(), g.launches()
		for _, f := range m.Definitions() {
			waive(f, needs[f])
			describeLaunch(f, launches[f])
		}
	}
}

// graph is the direct calls between definitions.
type graph struct {
	definitions      []*ir.Function
	callers, callees map[*ir.Function][]*ir.Function
	onlyCalled       func(*ir.Function) bool
}

func newGraph(m *ir.Module) *graph {
	calls, onlyCalled := callgraph.AllCalls(m)
	g := &graph{m.Definitions(), map[*ir.Function][]*ir.Function{}, map[*ir.Function][]*ir.Function{}, onlyCalled}
	for _, callee := range g.definitions {
		for _, call := range calls[callee] {
			g.callers[callee] = append(g.callers[callee], call.Func())
			g.callees[call.Func()] = append(g.callees[call.Func()], callee)
		}
	}
	return g
}

// propagate applies flow along each edge until no function's fact changes. flow reports whether it changed that of to.
func (g *graph) propagate(edges map[*ir.Function][]*ir.Function, flow func(from, to *ir.Function) bool) {
	work, isQueued := append([]*ir.Function(nil), g.definitions...), map[*ir.Function]bool{}
	for _, f := range work {
		isQueued[f] = true
	}
	for ; len(work) > 0; work = work[1:] {
		from := work[0]
		isQueued[from] = false
		for _, to := range edges[from] {
			if flow(from, to) && !isQueued[to] {
				work, isQueued[to] = append(work, to), true
			}
		}
	}
}

func waive(f *ir.Function, needed needs) {
	var attrs []ir.Attr
	for input := range (gpu.AllInputs &^ needed.inputs).All {
		attrs = append(attrs, ir.StringAttr(input.Waiver(), ""))
	}
	if !needed.accumulators && gpu.SubtargetOf(f).SharesAccumulators() {
		attrs = append(attrs, ir.StringAttr(accumulatorsAttr, "0"))
	}
	f.AddAttrs(ir.FnSlot, attrs...)
}
