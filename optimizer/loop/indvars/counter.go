package indvars

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// replaceExitTests rewrites each exit with a known count as counter != limit. The variable that was tested may then
// have no other use, and the back end gets the simplest test.
func (s *simplifier) replaceExitTests() {
	for _, e := range s.exits() {
		count := s.countOf(e).Exact
		if count == nil || count.IsZero() || s.isCanonical(e) || !s.canComputeBefore(count) {
			continue
		}
		if counter := s.bestCounter(e, count); counter != nil && s.expander.IsCheap(s.beforeLoop(), count) {
			s.replaceExitTest(e, counter, count)
		}
	}
}

// isCanonical reports whether an exit has that form already, or an invariant test.
func (s *simplifier) isCanonical(e exit) bool {
	compare, ok := e.branch.Cond().(*ir.Instr)
	if !ok || s.loop.IsInvariant(compare) {
		return true
	}
	if !compare.Is(ir.OpICmp) || !compare.Predicate().IsEquality() {
		return false
	}
	tested, bound := compare.Operand(0), compare.Operand(1)
	if !s.loop.IsInvariant(bound) {
		tested, bound = bound, tested
	}
	phi := cmp.Or(s.headerPhi(tested), s.incrementedPhi(tested))
	return s.loop.IsInvariant(bound) && phi != nil && s.incrementOf(phi) != nil
}

// servesOnly reports whether a header phi and its next value are used only by each other and by one condition.
func (s *simplifier) servesOnly(phi *ir.Instr, cond ir.Value) bool {
	next := phi.IncomingFor(s.loop.Latch())
	for _, v := range [...]ir.Value{phi, next} {
		for user := range ir.Users(v) {
			if user != phi && user != next && user != cond && !edit.IsDead(user) {
				return false
			}
		}
	}
	return true
}

// bestCounter returns a header phi that steps by one and is wide enough for count, or nil. It prefers one that
// lets the others die, then one that starts at zero, then the widest.
func (s *simplifier) bestCounter(e exit, count *scev.Expr) *ir.Instr {
	var best *ir.Instr
	for phi := range s.loop.Header().Phis {
		rec := s.Of(phi)
		if !rec.IsAffineIn(s.loop) || !s.Step(rec).IsOne() || s.incrementOf(phi) == nil {
			continue
		}
		// A narrower counter would come to the limit too soon.
		if rec.Width() < count.Width() || !s.fn.Layout().IsLegalInt(rec.Width()) || !s.isSafeToTest(phi, e) {
			continue
		}
		if best == nil || s.isBetterCounter(phi, best, e.branch.Cond()) {
			best = phi
		}
	}
	return best
}

func (s *simplifier) isBetterCounter(phi, other *ir.Instr, cond ir.Value) bool {
	rec, otherRec := s.Of(phi), s.Of(other)
	switch {
	case s.servesOnly(other, cond):
		return true
	case s.servesOnly(phi, cond):
		return false
	case rec.Start().IsZero() != otherRec.Start().IsZero():
		return rec.Start().IsZero()
	}
	return rec.Width() > otherRec.Width()
}

// isSafeToTest reports whether a branch on a counter adds no undefined behaviour, once its increment has only flags
// that hold.
func (s *simplifier) isSafeToTest(phi *ir.Instr, e exit) bool {
	entry, start := facts.At(s.beforeLoop()), phi.IncomingFor(s.loop.Preheader())
	if phi.Type().IsInt() && entry.NotUndefOrPoison(start) {
		return true
	}
	// A use that is undefined for poison may be fine for undef, as a division by (phi | 1) is.
	return s.PoisonIsFatalBefore(phi, s.loop, e.branch.Block()) && (s.isTestedBy(phi, e) || entry.NotUndef(start))
}

// isTestedBy reports whether an exit already compares a counter or its increment, perhaps after a cast.
func (s *simplifier) isTestedBy(phi *ir.Instr, e exit) bool {
	compare := match.Op(e.branch.Cond(), ir.OpICmp)
	return compare != nil && slices.ContainsFunc(compare.OperandList(), func(v ir.Value) bool {
		if cast := match.Instr(v); cast != nil && cast.Op().IsCast() {
			v = cast.Operand(0)
		}
		return v == phi || v == s.incrementOf(phi)
	})
}

func (s *simplifier) replaceExitTest(e exit, counter *ir.Instr, count *scev.Expr) {
	tested, increment, rec := counter, s.incrementOf(counter), s.Of(counter)
	isInt, poisonIsFatal := counter.Type().IsInt(), s.PoisonIsFatalBefore(increment, s.loop, e.branch.Block())
	if e.branch.Block() == s.loop.Latch() && (isInt || poisonIsFatal) {
		tested = increment // The old value need not stay live beside the new one.
	}
	// A limit that must be computed is cheaper in the type of the count.
	isConstant := rec.Start().Is(scev.Constant) && count.Is(scev.Constant)
	if isInt && rec.Width() > count.Width() && !isConstant {
		rec = s.Trunc(rec, count.Width())
	}
	if tested == increment {
		rec = s.Next(rec)
	}
	limit := s.AtIteration(rec, count)
	if limit == nil || !s.canComputeBefore(limit) {
		return
	}
	// The increment may have been poison in iterations in which nothing looked at it.
	if isInt && !poisonIsFatal {
		s.expander.Weaken(increment)
	}
	x, y := s.comparable(tested, s.expander.Before(limit, e.branch), e.branch)
	b, p := ir.Before(e.branch), ir.IntEQ
	if e.stay {
		p = ir.IntNE
	}
	if old, ok := e.branch.Cond().(*ir.Instr); ok {
		b.WithLoc(old.Loc())
	}
	s.setCondition(e, b.Name("exitcond").Cmp(p, x, y))
}

// comparable gives one type to a counter and to a limit that may be narrower. It extends the limit, outside the loop,
// if the counter always fits the narrow type.
func (s *simplifier) comparable(tested *ir.Instr, limit ir.Value, at *ir.Instr) (x, y ir.Value) {
	if tested.Type() == limit.Type() {
		return tested, limit
	}
	e := s.Of(tested)
	for _, signed := range [...]bool{false, true} {
		if s.Extend(s.Trunc(e, limit.Type().Bits()), e.Width(), signed).Same(e) {
			b := fold.Before(s.beforeLoop())
			return tested, b.Name("wide.trip.count").IntCast(limit, tested.Type(), signed)
		}
	}
	return ir.Before(at).Name("lftr.wideiv").Trunc(tested, limit.Type()), limit
}
