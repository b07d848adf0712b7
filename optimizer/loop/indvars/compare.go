package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// simplifyCompare folds a comparison of a variable, or makes it invariant, or at least makes it unsigned.
func (s *simplifier) simplifyCompare(use variableUse) {
	compare := use.user
	c := s.comparison(compare)
	if compare.Operand(0) != use.operand {
		c = scev.Comparison{Pred: c.Pred.Swapped(), X: c.Y, Y: c.X}
	}
	if !s.isCountedTest(compare) {
		if result, known := s.Decide(s.aboveUsers(compare), c.Pred, c.X, c.Y); known {
			s.replace(compare, ir.Bool(compare.Type(), result))
			return
		}
	}
	if use.operand.IsPhi() && s.makeInvariant(compare, c) {
		return
	}
	if isCanonical := c.Pred.IsEquality() || c.Pred.IsUnsigned() && compare.Has(ir.SameSign); !isCanonical {
		s.unproven = append(s.unproven, compare)
	}
}

// isCountedTest reports whether a comparison is the loop's only exit test, and the count shows that it has both
// results: the loop ends by it, and may repeat before that.
func (s *simplifier) isCountedTest(compare *ir.Instr) bool {
	branch := compare.SoleUser()
	if branch == nil || !branch.IsCondBr() || len(s.exitCounts) != 1 {
		return false
	}
	count := s.exitCounts[branch.Block()]
	return count.Exact != nil && !count.ConstantMax.IsZero()
}

func (s *simplifier) comparesOneSign(compare *ir.Instr) bool {
	c := s.comparison(compare)
	return s.IsNonNegative(c.X) && s.IsNonNegative(c.Y) || s.IsNegative(c.X) && s.IsNegative(c.Y)
}

// aboveUsers returns a point that every use of in comes after, within one iteration of in's loop.
func (s *simplifier) aboveUsers(in *ir.Instr) *ir.Instr {
	var common *ir.Block
	for use := range in.Uses() {
		if common == nil {
			common = use.Block()
		}
		common = dom.Of(s.fn).Common(common, use.Block())
	}
	if common == nil || !s.dominates(in.Block(), common) || !s.loopOf(in.Block()).Contains(common) {
		return in
	}
	return common.Terminator()
}

// makeInvariant gives a comparison whose result never changes the operands of its first iteration.
func (s *simplifier) makeInvariant(compare *ir.Instr, c scev.Comparison) bool {
	first, ok := s.InvariantForm(c, s.loop, compare)
	if !ok || !s.isCheapBefore(first.X) || !s.isCheapBefore(first.Y) {
		return false
	}
	x, y := s.expander.Before(first.X, s.beforeLoop()), s.expander.Before(first.Y, s.beforeLoop())
	s.replaced = append(s.replaced, compare.OperandList()...)
	compare.SetPredicate(first.Pred)
	compare.SetOperand(0, x)
	compare.SetOperand(1, y)
	edit.Restate(compare, 0)
	return true
}

// widenTruncatedCompares turns trunc(i) < n into i < ext(n), if the truncation loses nothing and has no other use.
func (s *simplifier) widenTruncatedCompares(trunc *ir.Instr) bool {
	wide, narrow := trunc.Operand(0), s.Of(trunc)
	restores := func(signed bool) bool { return s.Extend(narrow, wide.Type().Bits(), signed).Same(s.Of(wide)) }
	bySign, byZero := restores(true), restores(false)
	compares := slices.Collect(trunc.Users())
	for _, compare := range compares {
		if !compare.Is(ir.OpICmp) || !s.loop.IsInvariant(otherOperand(compare, trunc)) {
			return false
		}
		// An order needs the extension of its own kind, and an equality either one.
		p := compare.Predicate()
		if hasExtension := bySign && !p.IsUnsigned() || byZero && !p.IsSigned(); !hasExtension {
			return false
		}
	}
	if s.ReadsUndefTwice(trunc) {
		return false
	}
	for _, compare := range compares {
		p, bound := compare.Predicate(), otherOperand(compare, trunc)
		if compare.Operand(0) != trunc {
			p = p.Swapped()
		}
		ignoresSign := p.IsEquality() || s.IsNonNegative(narrow) && s.IsNonNegative(s.Of(bound))
		unsigned := p.IsUnsigned() || byZero && ignoresSign
		if unsigned {
			p = p.Unsigned()
		}
		wideBound := extend(bound, wide.Type(), !unsigned, compare, s.beforeLoop())
		s.replace(compare, ir.Before(compare).Cmp(p, wide, wideBound))
	}
	s.replaced = append(s.replaced, trunc)
	return true
}

func otherOperand(in *ir.Instr, operand ir.Value) ir.Value {
	if in.Operand(0) == operand {
		return in.Operand(1)
	}
	return in.Operand(0)
}

// extend casts v before at, for the sake of user.
func extend(v ir.Value, t *ir.Type, signed bool, user, at *ir.Instr) ir.Value {
	b := fold.Before(at)
	if at.Block() == user.Block() {
		b.WithLoc(user.Loc())
	}
	return b.IntCast(v, t, signed)
}

// narrowExitTests turns zext(i) < n into i < trunc(n) where n fits, so that the loop can be counted.
func (s *simplifier) narrowExitTests() {
	for _, b := range s.loop.Exiting() {
		if !b.Terminator().IsCondBr() {
			continue
		}
		compare, ok := b.Terminator().Cond().(*ir.Instr)
		if !ok || !compare.Is(ir.OpICmp) || !compare.HasOneUse() || compare.Predicate().IsEquality() {
			continue
		}
		for side := range 2 {
			wide := match.Op(compare.Operand(side), ir.OpZExt)
			if wide != nil && !s.loop.IsInvariant(wide) && s.loop.IsInvariant(compare.Operand(1-side)) {
				s.narrowCompare(compare, wide, side)
			}
		}
	}
}

func (s *simplifier) narrowCompare(compare, wide *ir.Instr, side int) {
	narrow, bound := wide.Operand(0), compare.Operand(1-side)
	if s.UnsignedRange(s.Guarded(s.Of(bound), s.loop)).ActiveBits() > narrow.Type().Bits() {
		return
	}
	compare.SetPredicate(compare.Predicate().Unsigned())
	if wide.HasOneUse() || s.Of(narrow).Is(scev.Rec) {
		compare.SetOperand(side, narrow)
		compare.SetOperand(1-side, extend(bound, narrow.Type(), false, compare, s.beforeLoop()))
		// Both were non-negative only as wide numbers.
		edit.Restate(compare, 0)
		s.replaced = append(s.replaced, wide)
	}
	s.recount()
}
