package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/optimizer/internal/loopform"
)

// exit is a conditional branch that can leave the loop, and that runs once in every iteration.
type exit struct {
	branch *ir.Instr
	stay   bool // the value of the condition that keeps to the loop
}

func (e exit) isFolded() bool { return ir.IsConstant(e.branch.Cond()) }

func (s *simplifier) asExit(b *ir.Block) (exit, bool) {
	branch := b.Terminator()
	if !branch.IsCondBr() || s.loopOf(b) != s.loop || !s.dominates(b, s.loop.Latch()) {
		return exit{}, false
	}
	return exit{branch, s.loop.Contains(branch.Succ(0))}, true
}

// exits returns the exits in the order in which an iteration meets them.
func (s *simplifier) exits() []exit {
	var list []exit
	for _, b := range s.loop.Exiting() {
		if e, ok := s.asExit(b); ok {
			list = append(list, e)
		}
	}
	return list
}

func (s *simplifier) countOf(e exit) scev.Count { return s.exitCounts[e.branch.Block()] }

func (s *simplifier) setCondition(e exit, cond ir.Value) {
	s.replaced = append(s.replaced, e.branch.Cond())
	e.branch.SetOperand(0, cond)
}

func (s *simplifier) fold(e exit, leaves bool) {
	s.setCondition(e, ir.Bool(e.branch.Cond().Type(), leaves != e.stay))
}

// foldExits folds the exits that are taken at once, and those that another always comes before.
func (s *simplifier) foldExits() {
	edits, bound := s.fn.Edits(), s.total.SymbolicMax
	var earlier []*scev.Expr // the counts of the exits above this one
	leftEarlier, runsOnce := false, false
	for _, e := range s.exits() {
		s.run.Poll()
		count := s.countOf(e)
		switch {
		case e.isFolded():
			runsOnce = runsOnce || e.branch.Cond() == ir.Bool(e.branch.Cond().Type(), !e.stay)
			continue
		case bound == nil:
		case count.Exact == nil:
			s.foldTests(e, bound, leftEarlier)
		case count.Exact.IsZero():
			s.fold(e, true)
			runsOnce = true
		case s.isBelow(bound, count.Exact) || slices.ContainsFunc(earlier, count.Exact.Same):
			s.fold(e, false) // The loop is over before this exit's turn comes; in a tie, the upper exit wins.
		}
		if count.SymbolicMax != nil {
			earlier = append(earlier, count.SymbolicMax)
			leftEarlier = leftEarlier ||
				s.WidestUMin(false, earlier...).Same(bound) || s.WidestUMin(true, earlier...).Same(bound)
		}
	}
	if runsOnce {
		s.useStartValues()
	}
	if s.fn.Edits() != edits {
		s.recount()
	}
}

func (s *simplifier) isBelow(x, y *scev.Expr) bool {
	width := max(x.Width(), y.Width())
	return !x.Same(y) && s.HoldsOnEntry(s.loop, ir.IntULT, s.ZExt(x, width), s.ZExt(y, width))
}

// useStartValues simplifies a loop whose back edge is never taken.
func (s *simplifier) useStartValues() {
	var work []*ir.Instr
	for phi := range s.loop.Header().Phis {
		work = slices.AppendSeq(work, phi.Users())
		s.replace(phi, phi.IncomingFor(s.loop.Preheader()))
	}
	for len(work) > 0 {
		in := work[len(work)-1]
		if work = work[:len(work)-1]; !in.HasUses() || !s.loop.Contains(in.Block()) {
			continue
		}
		v := simplify.Instruction(in)
		if v != nil && (s.loop.IsInvariant(v) || loopform.CanReplace(loops.Of(s.fn), in, v)) {
			work = slices.AppendSeq(work, in.Users())
			s.replace(in, v)
		}
	}
}

// foldTests simplifies the comparisons that must all hold for an exit with no known count not to be taken.
// The loop takes at most bound back edges; with leftEarlier, the last iteration does not get this far.
func (s *simplifier) foldTests(e exit, bound *scev.Expr, leftEarlier bool) {
	tests := stayTests(nil, e.branch.Cond(), e.stay)
	givesBound := func(test *ir.Instr) bool { return s.CountWhile(s.loop, test, e.stay).SymbolicMax.Same(bound) }
	for _, test := range tests {
		// If another test ends the last iteration, this one does not matter there.
		skipsLast := leftEarlier || len(tests) > 1 && !givesBound(test) && slices.ContainsFunc(tests, givesBound)
		v := s.invariantTest(test, e, bound)
		if v == nil && skipsLast {
			v = s.invariantTest(test, e, s.oneLess(bound))
		}
		if v != nil {
			s.replace(test, v)
		}
	}
}

// stayTests appends the comparisons that only this condition uses, and that each have its value if it is stay.
func stayTests(list []*ir.Instr, cond ir.Value, stay bool) []*ir.Instr {
	in, ok := cond.(*ir.Instr)
	switch {
	case !ok || !in.HasOneUse():
	case in.Is(ir.OpICmp):
		return append(list, in)
	case in.Is(ir.OpAnd) && stay, in.Is(ir.OpOr) && !stay, in.Is(ir.OpSelect) && stay && ir.IsZero(in.Operand(2)):
		return stayTests(stayTests(list, in.Operand(1), stay), in.Operand(0), stay)
	case in.Is(ir.OpSelect) && !stay && in.Operand(1) == in.Context().True():
		return stayTests(stayTests(list, in.Operand(2), stay), in.Operand(0), stay)
	}
	return list
}

// oneLess returns count - 1, for a count that is not zero.
func (s *simplifier) oneLess(count *scev.Expr) *scev.Expr {
	if !count.Is(scev.UMin) {
		return s.Add(count, s.Int(count.Width(), -1))
	}
	operands := slices.Clone(count.Operands())
	for i, operand := range operands {
		operands[i] = s.oneLess(operand)
	}
	return s.MinMax(scev.UMin, operands...)
}

// invariantTest returns an invariant that can stand for a comparison in the iterations up to last, or nil.
func (s *simplifier) invariantTest(test *ir.Instr, e exit, last *scev.Expr) ir.Value {
	x, y := s.scoped(test.Operand(0), e.branch), s.scoped(test.Operand(1), e.branch)
	c := scev.Comparison{Pred: test.Predicate(), X: x, Y: y}
	if !e.stay {
		c.Pred = c.Pred.Inverse()
	}
	if result, known := s.Decide(e.branch, c.Pred, c.X, c.Y); known {
		return ir.Bool(test.Type(), result == e.stay)
	}
	width := c.X.Width()
	if last.Width() < width || s.IsKnownAt(e.branch, ir.IntULE, last, s.Const(apint.LowBits(last.Width(), width))) {
		last = s.Resize(last, width)
	}
	first, ok := s.InvariantFormUpTo(c, s.loop, e.branch, last)
	at := s.beforeLoop()
	switch {
	case !ok || !s.canComputeBefore(first.X, first.Y):
		return nil
	case s.IsKnownAt(e.branch, first.Pred, first.X, first.Y):
		return ir.Bool(test.Type(), e.stay)
	case !e.stay:
		first.Pred = first.Pred.Inverse()
	}
	left, right := s.expander.Before(first.X, at), s.expander.Before(first.Y, at)
	return ir.Before(at).Name(test.Name()+".first_iter").Cmp(first.Pred, left, right)
}
