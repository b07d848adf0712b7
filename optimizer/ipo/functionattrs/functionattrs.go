// Package functionattrs is interprocedural side-effect analysis: it proves attributes of functions from their bodies,
// bottom-up on the call graph, so that callers need not look inside.
//
//	define i32 @get(ptr %p) {             define i32 @get(ptr readonly captures(none) %p)
//	  %v = load i32, ptr %p        =>         nounwind willreturn memory(argmem: read) ...
//	  ret i32 %v
//	}
//
// Within a group of functions that call each other it is optimistic: it assumes an attribute of all, and keeps it if
// no instruction contradicts it. That is sound for whatever holds by induction on the depth of calls, and so is not
// done for willreturn. Each file proves one family: memory effects, parameters, results, and behaviour as a whole.
package functionattrs

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// group is the functions of one SCC that may be examined.
type group struct {
	functions []*ir.Function
	// calls holds the calls in each of the functions. Most attributes depend on no other instruction.
	calls map[*ir.Function][]*ir.Instr
}

func groupOf(scc []*ir.Function) group {
	g := group{calls: map[*ir.Function][]*ir.Instr{}}
	for _, f := range scc {
		// The body of a naked function is assembly, and that of a coroutine is yet to be rewritten.
		if !f.HasFnAttr(ir.AttrOptNone) && !f.HasFnAttr(ir.AttrNaked) && !f.HasFnAttr(ir.AttrPresplitCoroutine) {
			g.functions, g.calls[f] = append(g.functions, f), callsIn(f)
		}
	}
	return g
}

func callsIn(f *ir.Function) (calls []*ir.Instr) {
	for in := range f.Instrs {
		if in.IsCall() {
			calls = append(calls, in)
		}
	}
	return calls
}

func (g group) calledBy(in *ir.Instr) bool {
	if !in.IsCall() {
		return false
	}
	_, isMember := g.calls[in.CalledFunction()]
	return isMember
}

func (g group) isRecursive() bool { return g.anyCall(g.calledBy, g.functions...) }

// anyCall is [anyInstr] for a test that only a call can pass.
func (g group) anyCall(test func(*ir.Instr) bool, functions ...*ir.Function) bool {
	return slices.ContainsFunc(functions, func(f *ir.Function) bool { return slices.ContainsFunc(g.calls[f], test) })
}

// without returns the functions of the group that lack something.
func (g group) without(has func(*ir.Function) bool) []*ir.Function {
	return slices.DeleteFunc(slices.Clone(g.functions), has)
}

// isInexact reports whether the linker may choose another body. Even one from the same source may do what this one
// has had optimized away.
func isInexact(f *ir.Function) bool { return !f.HasExactDefinition() }

// New returns the function-attrs pass. With <skip-non-recursive-function-attrs> it gives a function that does not call
// itself only parameter attributes.
func New(p *pass.Params) pass.SCC {
	skipNonRecursive := p.Bool("skip-non-recursive-function-attrs", false)
	return func(unit *pass.SCCUnit) {
		g := groupOf(unit.Functions)
		if len(g.functions) == 0 {
			return
		}
		if skipNonRecursive && len(unit.Functions) == 1 && !g.isRecursive() {
			g.inferParameters(false)
			return
		}
		g.inferMemory()
		g.inferParameters(true)
		g.inferResults()
		g.inferBehaviour(len(unit.Functions) == 1)
	}
}

func anyInstr(test func(*ir.Instr) bool, functions ...*ir.Function) bool {
	for _, f := range functions {
		for in := range f.Instrs {
			if test(in) {
				return true
			}
		}
	}
	return false
}

// NewTopDown returns the rpo-function-attrs pass: a local function that only norecurse functions call is norecurse.
// To be active twice, it would have to be called from within itself, by a function that it leads to.
func NewTopDown(*pass.Params) pass.Module {
	return func(m *ir.Module, _ *pass.Run) {
		calls, onlyCalled := callgraph.AllCalls(m)
		// A function waits for the calls whose own functions are not yet known to be norecurse.
		awaited, waiters := map[*ir.Function]int{}, map[*ir.Function][]*ir.Function{}
		var ready []*ir.Function
		for _, f := range m.Definitions() {
			hasKnownCallers := f.Linkage().IsLocal() && onlyCalled(f)
			if !hasKnownCallers || f.HasFnAttr(ir.AttrOptNone) || f.HasFnAttr(ir.AttrNoRecurse) {
				continue
			}
			for _, call := range calls[f] {
				if caller := call.Func(); !caller.HasFnAttr(ir.AttrNoRecurse) {
					awaited[f]++
					waiters[caller] = append(waiters[caller], f)
				}
			}
			if awaited[f] == 0 {
				ready = append(ready, f)
			}
		}
		for ; len(ready) > 0; ready = ready[1:] {
			ready[0].AddAttrs(ir.FnSlot, ir.AttrNoRecurse.Attr())
			for _, callee := range waiters[ready[0]] {
				if awaited[callee]--; awaited[callee] == 0 {
					ready = append(ready, callee)
				}
			}
		}
	}
}
