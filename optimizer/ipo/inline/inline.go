// Package inline replaces calls by the bodies of their callees.
package inline

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the inline pass. A level, as in inline<O3>, chooses the thresholds of that -O pipeline.
func New(p *pass.Params) pass.SCC {
	policy := newPolicy(p)
	return func(unit *pass.SCCUnit) {
		for _, caller := range unit.Functions {
			if !caller.IsDeclaration() {
				inlineInto(caller, unit, policy)
			}
		}
	}
}

// NewAlways returns the always-inline pass.
func NewAlways(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		unit := &pass.SCCUnit{Run: run, References: callgraph.Index(m)}
		for _, caller := range slices.Concat(unit.References.BottomUp()...) {
			if !caller.IsDeclaration() {
				inlineInto(caller, unit, policy{onlyMandatory: true})
			}
		}
		for _, f := range m.Definitions() {
			if f.HasFnAttr(ir.AttrAlwaysInline) && unit.References.Count(f) == 0 && unit.References.IsDiscardable(f) {
				unit.Retire(f)
			}
		}
		m.EraseGlobals(unit.Retired...)
	}
}

// site is a call, with the chain of functions whose inlining brought it into the caller.
type site struct {
	call   *ir.Instr
	origin *origin
	// depth counts the loops around the call.
	depth int
}

type origin struct {
	function *ir.Function
	outer    *origin
}

func (o *origin) includes(f *ir.Function) bool {
	for ; o != nil; o = o.outer {
		if o.function == f {
			return true
		}
	}
	return false
}

func definedCallee(in *ir.Instr) *ir.Function {
	if callee := in.CalledFunction(); callee != nil && !callee.IsDeclaration() {
		return callee
	}
	return nil
}

func inlineInto(caller *ir.Function, unit *pass.SCCUnit, policy policy) {
	var sites []site
	for in := range caller.Instrs {
		if definedCallee(in) != nil {
			sites = append(sites, site{call: in, depth: policy.loopDepth(in)})
		}
	}
	recursive := slices.ContainsFunc(sites, func(s site) bool { return s.call.CalledFunction() == caller })
	// Reading the caller again after each call would be quadratic, so the counts are corrected here meanwhile.
	gained := map[ir.Global]int{}
	var inlined []*ir.Function
	for i := 0; i < len(sites); i++ {
		unit.Poll()
		s := sites[i]
		callee := definedCallee(s.call)
		if s.call.Erased() || callee == nil || callee == caller || s.origin.includes(callee) {
			continue
		}
		if edit.IsDead(s.call) && !policy.onlyMandatory && !caller.HasFnAttr(ir.AttrOptNone) {
			edit.Erase(s.call)
		} else {
			last := callee.Linkage().IsLocal() && unit.References.Count(callee)+gained[callee] == 1
			if !policy.accepts(s, last, recursive) {
				continue
			}
			from := &origin{callee, s.origin}
			for _, copied := range expand(s.call) {
				for _, operand := range copied.clone.Operands {
					if f, ok := operand.(*ir.Function); ok {
						gained[f]++
					}
				}
				if definedCallee(copied.clone) != nil {
					sites = append(sites, site{copied.clone, from, s.depth + policy.loopDepth(copied.original)})
				}
			}
		}
		gained[callee]--
		inlined = append(inlined, callee)
	}
	if inlined != nil {
		unit.References.Update(caller)
	}
	for _, callee := range inlined {
		if !callee.IsDeclaration() && unit.References.Count(callee) == 0 && unit.References.IsDiscardable(callee) {
			unit.Retire(callee)
		}
	}
}
