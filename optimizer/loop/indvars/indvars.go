// Package indvars simplifies a loop's induction variables, and what depends on them, with scalar evolution.
//
//	for (int i = 0; i < n; i++) {         for (long i = 0; i != (long)n; i++)
//	    a[i] = i % n;               =>        a[i] = i;
//	    sum += 2;                         sum += 2 * n;
//	}
//
// The steps, in the order in which they run:
//
//   - float.go: a floating-point counter of whole numbers becomes an integer.
//   - users.go, compare.go: comparisons, divisions and overflow checks of a variable are folded or made cheaper.
//   - widen.go, widen_arithmetic.go: a variable that is extended is computed in the wide type instead.
//   - exit_values.go: final value replacement, which computes a value that leaves the loop from its closed form.
//   - congruent.go: induction variable elimination, which keeps one variable for each recurrence.
//   - exits.go, predicate.go: exits are folded, or decided before the loop.
//   - counter.go: linear function test replacement, which rewrites an exit test as counter != limit.
//
// The classical forms are in Muchnick, "Advanced Compiler Design and Implementation", section 14.1.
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
	widen := params.Switch("widen", "indvars-widen-indvars", true,
		"Compute a variable in the type that it is extended to")
	predicate := params.Switch("predicate-loops", "indvars-predicate-loops", true,
		"Decide before a loop without effects by which exit it will leave")
	keepTests := params.Switch("keep-exit-tests", "disable-lftr", false,
		"Do not rewrite exit tests as counter != limit")
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if !l.IsSimplified() || l.Header().InsertionPoint() == nil {
			return
		}
		convertFloatCounters(l)
		x := expand.New(unit.Func)
		s := &simplifier{Analysis: x.SE, expander: x, loop: l, fn: unit.Func, run: unit.Run}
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
		if predicate {
			s.predicateExits()
		}
		if !keepTests {
			s.replaceExitTests()
		}
		s.sweep()
		sinkUnusedInvariants(l)
		useFirstIterationValues(l)
		edit.EraseDeadPhis(l.Header())
	}
}

// simplifier works on one loop. It changes no edge, and erases nothing before the final sweep, so that the values
// in an expression that it holds stay usable.
type simplifier struct {
	*scev.Analysis
	expander *expand.Expander
	loop     *loops.Loop
	fn       *ir.Function
	run      *pass.Run
	replaced []ir.Value  // may be dead by now
	unproven []*ir.Instr // may deserve more flags
	// The counts outlive widening, so that they stay in the narrow types, in which they are cheaper to compute.
	total      scev.Count
	exitCounts map[*ir.Block]scev.Count
}

// recount is for edits that may have made the loop easier to count.
func (s *simplifier) recount() {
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

// comparison returns what an icmp tests, as seen from its own loop.
func (s *simplifier) comparison(compare *ir.Instr) scev.Comparison {
	x, y := s.scoped(compare.Operand(0), compare), s.scoped(compare.Operand(1), compare)
	return scev.Comparison{Pred: compare.Predicate(), X: x, Y: y}
}

// scoped returns the expression of a value at an instruction, with the results of the loops that are over by then.
func (s *simplifier) scoped(v ir.Value, at *ir.Instr) *scev.Expr {
	return s.AtScope(s.Of(v), s.loopOf(at.Block()))
}

// canComputeBefore reports whether some expressions can be computed in the preheader.
func (s *simplifier) canComputeBefore(list ...*scev.Expr) bool {
	return !slices.ContainsFunc(list, func(e *scev.Expr) bool { return !s.expander.CanExpand(e, s.beforeLoop()) })
}

// isCheapBefore reports whether an expression can be computed in the preheader, with a few instructions.
func (s *simplifier) isCheapBefore(e *scev.Expr) bool {
	return s.canComputeBefore(e) && s.expander.IsCheap(s.beforeLoop(), e)
}

// simplifyVariables simplifies the users of each header phi, widens those that are extended, and goes on with the
// wide ones.
func (s *simplifier) simplifyVariables(widen bool) {
	for phis := slices.Collect(s.loop.Header().Phis); len(phis) > 0; {
		var wanted []widening
		for _, phi := range slices.Backward(phis) {
			if w := s.simplifyUsers(phi); widen && w.typ != nil {
				wanted = append(wanted, w)
			}
		}
		s.strengthen()
		phis = nil
		for _, w := range slices.Backward(wanted) {
			if wide := s.widen(w); wide != nil {
				phis = append(phis, wide)
			}
		}
	}
}
