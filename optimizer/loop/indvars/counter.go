package indvars

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
)

// replaceExitTests rewrites each exit with a known count as counter != limit.
func (s *simplifier) replaceExitTests() {
	for _, e := range s.exits() {
		count := s.countOf(e).Exact
		if count == nil || count.IsZero() || s.isCanonical(e) || !s.expander.CanExpand(count, s.beforeLoop()) {
			continue
		}
		if counter := s.bestCounter(e, count); counter != nil && s.expander.IsCheap(s.beforeLoop(), count) {
			s.replaceExitTest(e, counter, count)
		}
	}
}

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
	phi, _ := tested.(*ir.Instr)
	if phi == nil || !phi.IsPhi() {
		phi = s.incrementedPhi(tested)
	}
	return s.loop.IsInvariant(bound) && phi != nil && phi.Block() == s.loop.Header() && s.incrementOf(phi) != nil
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
	cond := e.branch.Cond()
	for phi := range s.loop.Header().Phis {
		rec := s.Of(phi)
		if !rec.IsAffineIn(s.loop) || !s.Step(rec).IsOne() || s.incrementOf(phi) == nil || rec.Width() < count.Width() ||
			!s.fn.Layout().IsLegalInt(rec.Width()) || !s.isSafeToTest(phi, e) {
			continue
		}
		if best != nil && !s.servesOnly(best, cond) {
			fromZero, bestFromZero := rec.Start().IsZero(), s.Of(best).Start().IsZero()
			if s.servesOnly(phi, cond) || bestFromZero && !fromZero || bestFromZero == fromZero && rec.Width() <= s.Of(best).Width() {
				continue
			}
		}
		best = phi
	}
	return best
}

// isSafeToTest reports whether a branch on a counter adds no undefined behaviour, once its increment has only flags that hold.
func (s *simplifier) isSafeToTest(phi *ir.Instr, e exit) bool {
	return s.PoisonIsFatalBefore(phi, s.loop, e.branch.Block()) ||
		phi.Type().IsInt() && facts.At(s.beforeLoop()).NotUndefOrPoison(phi.IncomingFor(s.loop.Preheader()))
}

func (s *simplifier) replaceExitTest(e exit, counter *ir.Instr, count *scev.Expr) {
	tested, increment, rec := counter, s.incrementOf(counter), s.Of(counter)
	if e.branch.Block() == s.loop.Latch() && (counter.Type().IsInt() || s.PoisonIsFatalBefore(increment, s.loop, e.branch.Block())) {
		tested = increment
	}
	if counter.Type().IsInt() && rec.Width() > count.Width() && (!rec.Start().Is(scev.Constant) || !count.Is(scev.Constant)) {
		rec = s.Trunc(rec, count.Width())
	}
	if tested == increment {
		rec = s.Next(rec)
	}
	limit := s.AtIteration(rec, count)
	if limit == nil || !s.expander.CanExpand(limit, s.beforeLoop()) {
		return
	}
	// The increment may have been poison in iterations in which nothing looked at it.
	if counter.Type().IsInt() && !s.PoisonIsFatalBefore(increment, s.loop, e.branch.Block()) {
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

// comparable gives a counter and a limit that may be narrower one type. It extends the limit, outside the loop, if it can.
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
