// Package instcombine is the peephole optimizer. It rewrites instructions into fewer, cheaper and canonical ones, so
// that other passes need to know only one spelling of each computation. It never adds or removes an edge.
//
//	%a = add i32 %x, 1
//	%b = add i32 %a, 2            =>      %c = icmp eq i32 %x, 7
//	%c = icmp eq i32 %b, 10
//
// It is a worklist algorithm. The driver in this file visits each instruction, and again whenever something near it
// changes. steps.go lists, for each opcode, what is tried in which order; the first step that applies wins. Most steps
// are identities in the folder rules, in the language of docs/rules.md. Those that walk whole expressions, memory or
// control flow are Go functions, each under the identity that it implements, in the same notation.
//
// # When a rewrite is legal
//
// The new code must refine the old, as LangRef defines it: it may be poison or undefined in fewer cases, never in more.
// Four things go wrong most often.
//
//   - Flags. A new instruction has none unless the step proves them. One that is changed in place goes through package
//     edit.
//   - Selects hide poison in the arm that is not chosen, and most other operations do not.
//   - Each use of undef may see another value. The driver freezes a value that a step uses more often: see undef.go.
//   - A match passes over poison lanes. The driver fills in those that a step has exposed: see poison_lanes.go.
package instcombine

import (
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

const (
	// settlingIterations is far more than any function needs to stop changing.
	settlingIterations = 100

	// Each rewrite can bring about a few more, but a number out of all proportion means that rules undo each other.
	baseBudget     = 10_000
	budgetPerInstr = 500

	visitsPerPoll = 1024
)

// policy says how often the pass goes over a function, and what it means if the last time still changed something.
type policy struct {
	iterations   int
	untilSettled bool // it is a fault of the rules
	verify       bool // it is an error
}

// New returns the pass. Without parameters it repeats until nothing changes. With max-iterations=N or
// no-verify-fixpoint it stops after N iterations, or one; with verify-fixpoint, a change after those is an error.
func New(p *pass.Params) pass.Function {
	parseRulesAhead()
	const unset, verifyFixpoint = -1, 1
	limit := p.Int("max-iterations", unset)
	mode := p.Choice(unset, "no-verify-fixpoint", "verify-fixpoint")
	chosen := policy{iterations: limit, verify: mode == verifyFixpoint}
	switch {
	case limit == unset && mode == unset:
		chosen = policy{iterations: settlingIterations, untilSettled: true}
	case limit == unset:
		chosen.iterations = 1
	}
	return func(f *ir.Function, run *pass.Run) {
		c := idleCombiners.Get().(*combiner)
		c.start(f, run)
		c.combine(chosen)
		idleCombiners.Put(c)
	}
}

// idleCombiners keeps the tables of finished runs for the next ones. Most functions are small, and to allocate the
// tables afresh would cost as much as to visit them.
var idleCombiners = sync.Pool{New: func() any { return newCombiner() }}

// combiner is the state of the pass on one function.
type combiner struct {
	fn     *ir.Function
	run    *pass.Run
	ctx    *ir.Context
	layout *ir.DataLayout
	alias  *alias.Analysis
	steps  *stepTable

	// b inserts before the instruction in hand, and q asks about that point.
	b       *ir.Builder
	q       facts.Query
	memo    facts.Memo
	machine rewrite.Machine

	// These describe the current visit.
	oldOperands []ir.Value    // of the instruction in hand, before any step
	built       []*ir.Instr   // by the steps
	rule        *rewrite.Rule // that has applied, if the step was not written in Go

	// These describe the current iteration.
	work        worklist
	listed      []*ir.Instr // for the first visit
	changed     bool
	budget      int     // of rewrites
	order       []int32 // each block's place in reverse postorder, from 1; 0 if it is unreachable
	deadEdges   map[edge]bool
	hasFunclets bool
}

func newCombiner() *combiner {
	c := &combiner{steps: allSteps(), b: new(ir.Builder)}
	c.machine.Host, c.machine.Builder = ruleHost{c}, c.b
	return c
}

// start forgets the last function, and turns to f.
func (c *combiner) start(f *ir.Function, run *pass.Run) {
	c.fn, c.run, c.ctx, c.layout, c.hasFunclets = f, run, f.Context(), f.Layout(), false
	c.alias = alias.New(f).IgnoreCFG()
	// No edge is added or removed, but swapping the arms of a branch would make the cached tree stale.
	c.q = facts.In(f).WithBranches().WithMemo(&c.memo).WithTree(dom.Of(f).Snapshot())
	*c.b = ir.Builder{Fold: fold.Value, Inserted: func(in *ir.Instr) {
		c.built = append(c.built, in)
		c.work.add(in)
	}}
}

func (c *combiner) combine(p policy) {
	_, exempt := c.fn.Attrs().Fn().Lookup("instcombine-no-verify-fixpoint")
	if exempt && (p.untilSettled || p.verify) {
		p = policy{iterations: 1}
	}
	for range p.iterations {
		if !c.iterate() {
			return
		}
	}
	switch {
	case p.untilSettled:
		c.run.Unsettled("the function still changes after %d iterations", p.iterations)
	case p.verify && c.iterate():
		c.run.Fail("no fixpoint after %d iterations; use instcombine<no-verify-fixpoint> to accept that", p.iterations)
	}
}

// iterate visits every instruction at least once, and reports whether another iteration may find more.
func (c *combiner) iterate() bool {
	c.changed = false
	c.prepare()
	c.budget = baseBudget + budgetPerInstr*c.fn.NumInstrs()
	for visits := 0; ; visits++ {
		in := c.next()
		if in == nil {
			return c.changed
		}
		if visits%visitsPerPoll == 0 {
			c.run.Poll()
		}
		applied := c.visit(in)
		if applied == nil {
			continue
		}
		if c.budget--; c.budget < 0 {
			// Every rewrite was correct, so the function is fit to go on as it is.
			c.run.Unsettled("rules undo each other at a %s; the last to apply was %s", in.Op(), c.nameOf(applied))
			return false
		}
	}
}

// next returns the next live instruction of the worklist, and erases the dead ones on the way.
func (c *combiner) next() *ir.Instr {
	for {
		for in := c.work.popDeferred(); in != nil; in = c.work.popDeferred() {
			if edit.IsDead(in) {
				c.erase(in)
			} else {
				c.work.push(in)
			}
		}
		in := c.work.pop()
		if in == nil || !edit.IsDead(in) {
			return in
		}
		c.erase(in)
	}
}

// visit tries the steps for in, and returns the one that has applied, if any has.
func (c *combiner) visit(in *ir.Instr) transform {
	if !c.isReachable(in.Block()) || isForwardingCall(in) {
		return nil
	}
	derivesFromConstant := (in.Is(ir.OpGEP) || in.Op().IsCast()) && ir.IsConstant(in.Operand(0))
	if derivesFromConstant && alias.LosesThread(in.Operand(0), in) {
		return nil // Built anew, it would fold to a constant.
	}
	c.sink(in)
	if !c.focus(in) {
		return nil
	}
	steps := c.steps.byOp[in.Op()]
	for i := 0; i < len(steps); i++ {
		s := &steps[i]
		if s.only != nil {
			if !s.only(in) {
				i += s.guarded
			}
		} else if result := s.try(c, in); result != nil {
			c.commit(in, result)
			return s.try
		}
	}
	return nil
}

// isForwardingCall recognises a call whose result must be returned at once, so that nothing may take its place there.
func isForwardingCall(in *ir.Instr) bool {
	return in.Is(ir.OpCall) && (in.TailKind() == ir.MustTail || in.Intrinsic() == intrinsic.Deoptimize)
}

// focus makes in the instruction in hand, and reports whether there is a place for the instructions that it may become.
func (c *combiner) focus(in *ir.Instr) bool {
	c.built, c.oldOperands, c.rule = c.built[:0], c.oldOperands[:0], nil
	for _, v := range in.Operands {
		c.oldOperands = append(c.oldOperands, v)
	}
	c.q = c.q.At(in)
	c.machine.Facts = c.q
	if !in.IsPhi() {
		c.b.MoveBefore(in)
		return true
	}
	afterPhis := in.Block().InsertionPoint()
	if afterPhis != nil { // A block with a catchswitch has none.
		c.b.MoveBefore(afterPhis).WithLoc(in.Loc())
	}
	return afterPhis != nil && (!c.hasFunclets || edit.CanDefineIn(in.Block(), in))
}

// nameOf names the rule or the Go function that has just applied.
func (c *combiner) nameOf(f transform) string {
	if c.rule != nil {
		return c.rule.String()
	}
	name := runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name()
	return name[strings.LastIndex(name, ".")+1:]
}
