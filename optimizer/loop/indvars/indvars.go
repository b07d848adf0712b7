// Package indvars simplifies a loop's induction variables, and what depends on them, with scalar evolution.
package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/expand"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the indvars pass.
func New(params *pass.Params) pass.Loop {
	widen := params.Bool("widen", true)
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if !l.IsSimplified() || l.Header().InsertionPoint() == nil {
			return
		}
		convertFloatCounters(l)
		x := expand.New(unit.Func)
		s := &simplifier{Analysis: x.SE, expander: x, loop: l, fn: unit.Func}
		edits := s.fn.Edits()
		s.recount()
		s.simplifyVariables(widen)
		if s.total.Exact == nil && s.fn.Edits() != edits {
			s.recount()
		}
		s.rewriteExitValues()
		s.mergeCongruentVariables()
		s.narrowExitTests()
		s.foldExits()
		s.predicateExits()
		s.replaceExitTests()
		s.sweep()
		sinkUnusedInvariants(l)
		useFirstIterationValues(l)
		edit.EraseDeadPhis(l.Header())
	}
}

// simplifier works on one loop. It changes no edge, and erases nothing before the final sweep,
// so that one snapshot of scalar evolution serves many edits.
type simplifier struct {
	*scev.Analysis
	expander *expand.Expander
	loop     *loops.Loop
	fn       *ir.Function
	replaced []ir.Value // may be dead by now
	// The counts outlive widening, so that they stay in the narrow types, in which they are cheaper to compute.
	total      scev.Count
	exitCounts map[*ir.Block]scev.Count
}

// recount is for edits that may have made the loop easier to count.
func (s *simplifier) recount() {
	s.Forget()
	s.total, s.exitCounts = s.Count(s.loop), map[*ir.Block]scev.Count{}
	for _, b := range s.loop.Exiting() {
		s.exitCounts[b] = s.ExitCount(s.loop, b)
	}
}

func (s *simplifier) replace(old *ir.Instr, v ir.Value) {
	old.ReplaceAllUsesWith(v)
	s.replaced = append(s.replaced, old)
}

func (s *simplifier) sweep() {
	for _, v := range slices.Backward(s.replaced) {
		if in, ok := v.(*ir.Instr); ok && !in.Erased() && !edit.EraseIfDead(in) && in.IsPhi() {
			edit.EraseIfDeadCycle(in)
		}
	}
	s.replaced = nil
	s.expander.Finish()
}

func (s *simplifier) beforeLoop() *ir.Instr { return s.loop.Preheader().Terminator() }

func (s *simplifier) loopOf(b *ir.Block) *loops.Loop { return loops.Of(s.fn).For(b) }

func (s *simplifier) dominates(first, second *ir.Block) bool {
	return dom.Of(s.fn).Dominates(first, second)
}

func (s *simplifier) comparison(compare *ir.Instr) scev.Comparison {
	l := s.loopOf(compare.Block())
	return scev.Comparison{Pred: compare.Predicate(), X: s.AtScope(s.Of(compare.Operand(0)), l), Y: s.AtScope(s.Of(compare.Operand(1)), l)}
}

// simplifyVariables simplifies the users of each header phi, widens those that are extended, and goes on with the wide ones.
func (s *simplifier) simplifyVariables(widen bool) {
	for phis := slices.Collect(s.loop.Header().Phis); len(phis) > 0; {
		var wanted []widening
		for _, phi := range slices.Backward(phis) {
			if w := s.simplifyUsers(phi); widen && w.typ != nil {
				wanted = append(wanted, w)
			}
		}
		phis = nil
		for _, w := range slices.Backward(wanted) {
			if wide := s.widen(w); wide != nil {
				phis = append(phis, wide)
			}
		}
	}
}
