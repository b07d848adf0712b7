// Package inline replaces calls by the bodies of their callees.
//
//	define internal i32 @twice(i32 %x) {
//	  %y = mul i32 %x, 2
//	  ret i32 %y                             =>    %y.i = mul i32 %a, 2
//	}
//	%r = call i32 @twice(i32 %a)
//
// It works bottom-up on the call graph, so a callee is already as small as it gets. For each call it asks three
// questions: may the bodies be joined (legal.go, attributes.go), how much may the caller grow (policy.go), and what
// would be left of the callee given these arguments (estimate.go)? Then it copies the body (expand.go), and considers
// the calls in the copy in turn. The cost model and its thresholds are on the scale of LLVM's inliner.
package inline

import (
	"math"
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
			inlineInto(caller, unit, &policy)
		}
	}
}

// NewAlways returns the always-inline pass.
func NewAlways(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		if !slices.ContainsFunc(m.Functions(), mentionsAlwaysInline) {
			return // That saves the call graph.
		}
		unit := &pass.SCCUnit{Run: run, References: callgraph.Index(m)}
		for _, caller := range slices.Concat(unit.References.BottomUp()...) {
			inlineInto(caller, unit, &policy{onlyMandatory: true})
		}
		for _, f := range m.Definitions() {
			if f.HasFnAttr(ir.AttrAlwaysInline) {
				retireIfUnused(f, unit)
			}
		}
		m.EraseGlobals(unit.Retired...)
	}
}

// mentionsAlwaysInline reports whether a definition, or a call in it, has that attribute.
func mentionsAlwaysInline(f *ir.Function) bool {
	for in := range f.Instrs {
		if in.IsCall() && in.Attrs().Fn().Has(ir.AttrAlwaysInline) {
			return true
		}
	}
	return !f.IsDeclaration() && f.HasFnAttr(ir.AttrAlwaysInline)
}

func retireIfUnused(f *ir.Function, unit *pass.SCCUnit) {
	if !f.IsDeclaration() && unit.References.Count(f) == 0 && unit.References.IsDiscardable(f) {
		unit.Retire(f)
	}
}

// site is a call, with the chain of functions whose inlining brought it into the caller.
type site struct {
	call   *ir.Instr
	origin *origin
	// depth counts the loops around the call; see [policy.siteOf].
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

// inliner is the work on one caller.
type inliner struct {
	*pass.SCCUnit
	policy *policy
	caller *ir.Function
	sites  []site
	// gained corrects the counts of References. Reading the caller again after each call would be quadratic.
	gained map[ir.Global]int
	// exposedGrowth is what has been spent of exposedBudget.
	exposedGrowth int
	// isRecursive says that the caller calls itself, so that each byte of its frame counts many times.
	isRecursive bool
	// longestMoved is what [longestMovedInto] has said of the caller.
	longestMoved int
	estimator    *estimator
}

func inlineInto(caller *ir.Function, unit *pass.SCCUnit, policy *policy) {
	w := &inliner{SCCUnit: unit, policy: policy, caller: caller}
	estimates := frequencyIn(caller)
	for in := range caller.Instrs {
		if callee := definedCallee(in); callee != nil {
			w.sites = append(w.sites, policy.siteOf(in, estimates))
			w.isRecursive = w.isRecursive || callee == caller
		} else if unit.WantsRemarks() {
			w.remarkOnDeclaration(in)
		}
	}
	if w.sites == nil {
		return
	}
	w.gained, w.estimator = map[ir.Global]int{}, estimators.Get().(*estimator)
	defer estimators.Put(w.estimator)
	w.longestMoved = longestMovedInto(caller, unit)
	var inlined []*ir.Function
	for i := 0; i < len(w.sites); i++ {
		unit.Poll()
		if callee := definedCallee(w.sites[i].call); callee != nil && w.remove(w.sites[i]) {
			w.gained[callee]--
			inlined = append(inlined, callee)
		}
	}
	if inlined != nil {
		unit.References.Update(caller)
	}
	for _, callee := range inlined {
		retireIfUnused(callee, unit)
	}
}

// longestMovedInto bounds the body that the only call of a function may move into a caller that is itself about to
// move. In a chain of such calls, each link would otherwise copy all the links below it.
func longestMovedInto(caller *ir.Function, unit *pass.SCCUnit) int {
	const alwaysMoved, timesOwnSize = 100, 4
	mayMove := caller.Linkage().IsLocal() && !caller.HasFnAttr(ir.AttrNoInline) && len(unit.Functions) == 1
	if !mayMove || !unit.References.IsCalledOnce(caller) {
		return math.MaxInt
	}
	return max(alwaysMoved, timesOwnSize*caller.NumInstrs())
}

// remove inlines a call, or erases it if it is dead, and reports whether it did either.
func (w *inliner) remove(s site) bool {
	callee := s.call.CalledFunction()
	if w.policy.onlyMandatory && !isMandatory(s.call) {
		return false
	}
	if callee == w.caller || s.origin.includes(callee) {
		w.remark(s.call, decision{obstacle: "recursive"}) // It would bring the same call in again, without end.
		return false
	}
	if edit.IsDead(s.call) && !w.policy.onlyMandatory && !w.caller.HasFnAttr(ir.AttrOptNone) {
		edit.Erase(s.call)
		return true
	}
	lastCall := callee.Linkage().IsLocal() && w.References.Count(callee)+w.gained[callee] == 1
	charge := w.chargeFor(s, lastCall)
	var d decision
	switch {
	case w.exposedGrowth+charge > exposedBudget:
		d.delay = "the caller has used up its budget for calls that inlining exposes"
	case lastCall && callee.NumInstrs() > w.longestMoved && !isMandatory(s.call):
		d.delay = "the caller is small and is called once, so it will be inlined first"
	default:
		d = w.decide(s, lastCall)
	}
	if w.remark(s.call, d); !d.inlines() {
		return false
	}
	w.exposedGrowth += charge
	if w.inline(s); lastCall {
		// The original is about to go, so a last call in it is a last call in the copy.
		callgraph.Visit(callee, func(target ir.Global, use *ir.Use) {
			if isOperand := use != nil && use.Value() == ir.Value(target); isOperand { // as counted for the copy
				w.gained[target]--
			}
		})
	}
	return true
}

// decision is the outcome for one call, with the grounds for it.
type decision struct {
	obstacle obstacle
	// delay is a reason that holds in this caller only. The call is considered again if the caller is inlined.
	delay string
	// estimate is nil if the cost does not matter.
	estimate *estimate
}

func (d decision) inlines() bool {
	return d.obstacle == none && d.delay == "" && (d.estimate == nil || !d.estimate.tooCostly)
}

// decide asks the cheap questions first.
func (w *inliner) decide(s site, lastCall bool) decision {
	if isMandatory(s.call) {
		if callsItself(s.call.CalledFunction()) {
			return decision{obstacle: "recursive"}
		}
		if !lastCall && forbidsDuplication(s.call.CalledFunction()) {
			return decision{obstacle: "noduplicate"}
		}
		return decision{obstacle: obstacleToExpansion(s.call)}
	}
	if veto := vetoByAttributes(s.call); veto != none {
		return decision{obstacle: veto}
	}
	e := w.estimator
	e.lastCall, e.smallStack, e.thorough = lastCall, w.isRecursive, w.WantsRemarks()
	d := decision{obstacle: e.run(s.call, w.policy.allowanceAt(s, lastCall)), estimate: &e.estimate}
	if d.inlines() {
		d.obstacle = obstacleToExpansion(s.call)
	}
	return d
}

// inline expands a call, and queues the calls in the copy.
func (w *inliner) inline(s site) {
	from := &origin{s.call.CalledFunction(), s.origin}
	for _, c := range expand(s.call) {
		for i := range c.clone.NumOperands() {
			if f, ok := c.clone.Operand(i).(*ir.Function); ok {
				w.gained[f]++
			}
		}
		if definedCallee(c.clone) != nil {
			w.sites = append(w.sites, site{c.clone, from, s.depth + w.policy.loopDepth(c.original)})
		}
	}
}

// Each inlined body may expose more calls than it replaces, and each of those may be cheap by itself. Among functions
// that call each other, that goes on until every path through them has been spelled out. So one caller may gain only
// so many instructions from exposed calls, and those that stay within a cycle count many times over: they merely
// unroll the recursion.
const (
	exposedBudget  = 20000
	cycleSurcharge = 200
)

// chargeFor returns what inlining a call takes from exposedBudget.
func (w *inliner) chargeFor(s site, lastCall bool) int {
	callee := s.call.CalledFunction()
	if s.origin == nil || lastCall {
		return 0 // The caller has only so many calls of its own, and a body can move only once.
	}
	inCycle, mandatory := w.References.CallEachOther(s.origin.function, callee), isMandatory(s.call)
	switch {
	case mandatory && !inCycle:
		return 0
	case inCycle && !mandatory:
		return cycleSurcharge * callee.NumInstrs()
	}
	return callee.NumInstrs()
}
