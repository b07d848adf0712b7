// Package instcombine rewrites instructions into fewer, cheaper and canonical ones. It never changes an edge.
//
// The driver visits each instruction, and again whenever something near it changes. steps.go lists, for each opcode,
// what is tried in which order. Most rules are identities in the folder rules, in the language of package rewrite;
// those that walk expressions, memory or control flow are Go functions.
package instcombine

import (
	"fmt"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// settlingIterations is far more than any function needs to stop changing.
const settlingIterations = 100

// New returns the pass. Without parameters it repeats until nothing changes. With max-iterations=N or
// no-verify-fixpoint it stops after N iterations, or one; with verify-fixpoint, a change after those is an error.
func New(p *pass.Params) pass.Function {
	parseRulesAhead()
	const unset = -1
	limit := p.Int("max-iterations", unset)
	mode := p.Choice(unset, "no-verify-fixpoint", "verify-fixpoint")
	verify := mode == 1
	switch {
	case limit == unset && mode == unset:
		limit, verify = settlingIterations, true
	case limit == unset:
		limit = 1
	}
	return func(f *ir.Function, run *pass.Run) {
		c := newCombiner(f, run)
		limit, verify := limit, verify
		if _, exempt := f.Attrs().Fn().Lookup("instcombine-no-verify-fixpoint"); exempt && verify {
			limit, verify = 1, false
		}
		c.needsFixpoint = verify
		for range limit {
			if !c.iterate() {
				return
			}
		}
		if verify && c.iterate() {
			run.Fail("no fixpoint after %d iterations; use instcombine<no-verify-fixpoint> to accept that", limit)
		}
	}
}

// combiner is the state of the pass on one function.
type combiner struct {
	fn     *ir.Function
	run    *pass.Run
	ctx    *ir.Context
	layout *ir.DataLayout
	// b inserts before the instruction in hand, and q asks about that point.
	b *ir.Builder
	q facts.Query

	alias         *alias.Analysis
	machine       rewrite.Machine
	work          worklist
	built         []*ir.Instr // during the current visit
	needsFixpoint bool
	changed       bool
	order         []int32 // each block's place in reverse postorder, from 1; 0 if it is unreachable
	deadEdges     map[edge]bool
}

func newCombiner(f *ir.Function, run *pass.Run) *combiner {
	// No edge is added or removed, but swapping the arms of a branch would make the cached tree stale.
	q := facts.In(f).WithBranches().WithMemo().WithTree(dom.Of(f).Snapshot())
	c := &combiner{fn: f, run: run, ctx: f.Context(), layout: f.Layout(), q: q, alias: alias.New(f).IgnoreCFG()}
	c.b = &ir.Builder{Fold: fold.Value, Inserted: func(in *ir.Instr) {
		c.built = append(c.built, in)
		c.work.add(in)
	}}
	c.machine.Host, c.machine.Builder = (*ruleHost)(c), c.b
	return c
}

// iterate visits every instruction at least once, and reports whether anything changed.
func (c *combiner) iterate() bool {
	c.changed = false
	c.prepare()
	// Each rewrite can bring about a few more, but a number out of all proportion means that rules undo each other.
	budget := 10_000 + 500*c.fn.NumInstrs()
	for visits := 0; ; visits++ {
		in := c.next()
		if in == nil {
			return c.changed
		}
		if visits%1024 == 0 {
			c.run.Poll()
		}
		if !c.visit(in) {
			continue
		}
		if budget--; budget < 0 {
			c.reportCycle(in)
			return false
		}
	}
}

// reportCycle is an error only where a fixpoint is promised. Every rewrite was correct, so -O3 can go on with the result.
func (c *combiner) reportCycle(in *ir.Instr) {
	problem := fmt.Sprintf("rules undo each other at a %s; the last to apply was %q", in.Op(), c.machine.LastRule())
	if c.needsFixpoint {
		c.run.Fail("%s", problem)
	}
	c.run.Printf("warning: instcombine stopped early in @%s: %s\n", c.fn.Name(), problem)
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

// visit tries the steps for in until one applies, and reports whether one did.
func (c *combiner) visit(in *ir.Instr) bool {
	if c.order[in.Block().ID()] == 0 {
		return false
	}
	c.sink(in)
	c.built = c.built[:0]
	c.q = c.q.At(in)
	c.machine.Facts = c.q
	c.b.MoveBefore(in)
	if in.IsPhi() {
		if in.Block().InsertionPoint() == nil {
			return false
		}
		c.b.MoveBefore(in.Block().InsertionPoint()).WithLoc(in.Loc())
	}
	for _, step := range stepsFor(in.Op()) {
		if result := step(c, in); result != nil {
			c.commit(in, result)
			return true
		}
	}
	return false
}

// commit acts on what a step returned: in itself if it has changed or gone, or else its replacement.
func (c *combiner) commit(in *ir.Instr, result ir.Value) {
	c.changed = true
	if notes := in.Metadata(ir.MDAnnotation); notes != nil {
		for _, made := range c.built {
			made.SetMetadata(ir.MDAnnotation, notes)
		}
	}
	if result != ir.Value(in) {
		c.replace(in, result)
		c.erase(in)
	} else if !in.Erased() {
		c.pushUsers(in)
		c.work.push(in)
	}
}

// replace points the uses of in at v, and leaves in to be erased when it is next seen.
func (c *combiner) replace(in *ir.Instr, v ir.Value) {
	if v == ir.Value(in) { // only in unreachable code
		v = ir.Poison(in.Type())
	}
	if made, ok := v.(*ir.Instr); ok && made.Name() == "" && !made.HasUses() && !made.Type().IsVoid() {
		ir.TakeName(made, in)
	}
	c.pushUsers(in)
	in.ReplaceAllUsesWith(v)
	c.work.add(in)
	c.changed = true
}

// erase deletes an unused instruction. It returns in, which is how a step says that it has acted.
func (c *combiner) erase(in *ir.Instr) ir.Value {
	var few [4]ir.Value
	operands := few[:0]
	for _, v := range in.Operands {
		operands = append(operands, v)
	}
	edit.Erase(in)
	for _, v := range operands {
		c.lostUse(v)
	}
	c.changed = true
	return in
}

// setOperand changes an operand and returns in.
func (c *combiner) setOperand(in *ir.Instr, i int, v ir.Value) ir.Value {
	old := in.Operand(i)
	in.SetOperand(i, v)
	if in.Op() == ir.OpCall && in.Intrinsic() != 0 && !in.MayAccessMemory() && i < in.NumArgs() && in.Attrs().Param(i) != nil {
		in.SetAttrs(in.Attrs().Set(ir.Slot(i), nil))
	}
	c.lostUse(old)
	c.changed = true
	return in
}

// lostUse revisits a value that may now be dead, and a last user for which one-use rules may now apply.
func (c *combiner) lostUse(v ir.Value) {
	if in, ok := v.(*ir.Instr); ok && !in.Erased() && !in.HasMoreUsesThan(maxUsers) {
		c.work.add(in)
		if in.HasOneUse() {
			c.work.add(in.FirstUse().User())
		}
	}
}

func (c *combiner) pushUsers(in *ir.Instr) {
	for user := range in.Users() {
		c.work.push(user)
	}
}

// attempt runs build, and erases what it has built if it returns nil.
func (c *combiner) attempt(build func() ir.Value) ir.Value {
	mark := len(c.built)
	v := build()
	if v == nil {
		c.rollback(mark)
	}
	return v
}

func (c *combiner) rollback(mark int) {
	for i := len(c.built) - 1; i >= mark; i-- {
		if in := c.built[i]; !in.Erased() {
			in.ReplaceAndErase(ir.Poison(in.Type()))
		}
	}
	c.built = c.built[:mark]
}

// at builds with the builder before another instruction.
func (c *combiner) at(in *ir.Instr, build func() ir.Value) ir.Value {
	saved := *c.b
	c.b.MoveBefore(in)
	v := build()
	*c.b = saved
	return v
}

// ruleHost is the combiner as the rule machine sees it.
type ruleHost combiner

func (h *ruleHost) Checkpoint() int                            { return len(h.built) }
func (h *ruleHost) Rollback(mark int)                          { (*combiner)(h).rollback(mark) }
func (h *ruleHost) SetOperand(in *ir.Instr, i int, v ir.Value) { (*combiner)(h).setOperand(in, i, v) }
func (h *ruleHost) Revisit(in *ir.Instr)                       { h.work.add(in) }
func (h *ruleHost) Invert(v ir.Value) ir.Value                 { return (*combiner)(h).invert(v, true) }
func (h *ruleHost) ShouldResize(from, to *ir.Type) bool        { return (*combiner)(h).shouldResize(from, to) }
func (h *ruleHost) Log2(v ir.Value, nonZero bool) ir.Value     { return (*combiner)(h).log2(v, nonZero) }

func (h *ruleHost) CanInvert(v ir.Value) bool {
	free, _ := (*combiner)(h).canInvert(v, v.HasOneUse())
	return free
}
