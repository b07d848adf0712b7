package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/target"
)

// mergeCongruentVariables keeps one header phi for each recurrence, and none for a constant.
func (s *simplifier) mergeCongruentVariables() {
	var kept []*ir.Instr
	position := map[uint64]int{} // in kept, by the hash of the recurrence
	for _, phi := range slices.Collect(s.loop.Header().Phis) {
		s.run.Poll()
		if v := s.constantValue(phi); v != nil {
			s.replace(phi, v)
			continue
		}
		e := s.Of(phi)
		if !e.Is(scev.Rec) || !phi.HasUses() {
			continue
		}
		switch i, found := position[e.Hash()]; {
		case !found || !s.Of(kept[i]).Same(e):
			position[e.Hash()], kept = len(kept), append(kept, phi)
		case s.incrementOf(kept[i]) == nil && s.incrementOf(phi) != nil:
			if s.merge(kept[i], phi) {
				kept[i] = phi
			}
		default:
			s.merge(phi, kept[i])
		}
	}
	s.mergeTruncations(kept, position)
}

// mergeTruncations replaces each phi that is the low bits of another, where the target has those for nothing.
func (s *simplifier) mergeTruncations(phis []*ir.Instr, position map[uint64]int) {
	machine, layout := target.Of(s.fn), s.fn.Layout()
	fitsRegister := func(t *ir.Type) bool {
		return t.IsInt() && t.Bits() <= machine.RegisterBits() && layout.IsLegalInt(t.Bits())
	}
	var widths []int
	for _, phi := range phis {
		if t := phi.Type(); machine.TruncatesForFree() && fitsRegister(t) && !slices.Contains(widths, t.Bits()) {
			widths = append(widths, t.Bits())
		}
	}
	for _, wide := range phis {
		for _, width := range widths {
			if !fitsRegister(wide.Type()) || width >= wide.Type().Bits() || !wide.HasUses() {
				continue
			}
			low := s.Trunc(s.Of(wide), width)
			if i, found := position[low.Hash()]; found && s.isLive(phis[i]) && s.Of(phis[i]).Same(low) {
				s.merge(phis[i], wide)
			}
		}
	}
}

// isLive reports whether a phi serves more than its own increment.
func (s *simplifier) isLive(phi *ir.Instr) bool { return !s.servesOnly(phi, nil) }

func (s *simplifier) constantValue(phi *ir.Instr) ir.Value {
	if v := simplify.Instruction(phi); v != nil {
		return v
	}
	if n, ok := s.Of(phi).Int(); ok {
		return ir.IntOf(phi.Type(), n)
	}
	return nil
}

// incrementOf returns a header phi's next value if that is the phi plus or minus an invariant, or nil.
func (s *simplifier) incrementOf(phi *ir.Instr) *ir.Instr {
	next, ok := phi.IncomingFor(s.loop.Latch()).(*ir.Instr)
	if ok && s.incrementedPhi(next) == phi {
		return next
	}
	return nil
}

// incrementedPhi returns the header phi that v adds an invariant to, or nil.
func (s *simplifier) incrementedPhi(v ir.Value) *ir.Instr {
	in, ok := v.(*ir.Instr)
	if !ok || !in.Is(ir.OpAdd) && !in.Is(ir.OpSub) && !in.Is(ir.OpGEP) || in.NumOperands() != 2 {
		return nil
	}
	for side := range 2 {
		phi, mayBeOnThisSide := s.headerPhi(in.Operand(side)), side == 0 || in.Is(ir.OpAdd)
		if phi != nil && mayBeOnThisSide && s.loop.IsInvariant(in.Operand(1-side)) {
			return phi
		}
	}
	return nil
}

// headerPhi returns v if it is a phi of the loop's header, or nil.
func (s *simplifier) headerPhi(v ir.Value) *ir.Instr {
	if phi := match.Op(v, ir.OpPhi); phi != nil && phi.Block() == s.loop.Header() {
		return phi
	}
	return nil
}

// areTwins reports whether two header phis have one start, and increments that differ at most in their flags.
func (s *simplifier) areTwins(a, b *ir.Instr) bool {
	x, y, preheader := s.incrementOf(a), s.incrementOf(b), s.loop.Preheader()
	if x == nil || y == nil || a.IncomingFor(preheader) != b.IncomingFor(preheader) {
		return false
	}
	return x.Op() == y.Op() && x.SourceType() == y.SourceType() && otherOperand(x, a) == otherOperand(y, b)
}

// merge replaces a header phi, and its increment, by another or by its truncation. Equal recurrences may differ in
// when they are poison, so the one that stays must first lose the flags that the other lacks.
func (s *simplifier) merge(redundant, kept *ir.Instr) bool {
	old, next := s.incrementOf(redundant), s.incrementOf(kept)
	twins := s.areTwins(redundant, kept)
	if twins {
		// The one that stays may promise what both did.
		if common := edit.CommonFlags(next, old); common != next.Flags() {
			s.expander.Weaken(next)
			next.AddFlags(common)
		}
	} else if !s.expander.MakeNoWorse(kept, s.Of(redundant)) {
		return false
	}
	if old != nil && next != nil && s.makeAvailable(next, old) && (twins || s.expander.MakeNoWorse(next, s.Of(old))) {
		s.replace(old, ir.Before(old).Trunc(next, old.Type()))
	}
	s.replace(redundant, ir.Before(s.loop.Header().InsertionPoint()).Trunc(kept, redundant.Type()))
	return true
}

// makeAvailable moves an increment up before at, if it comes later on every path.
func (s *simplifier) makeAvailable(increment, at *ir.Instr) bool {
	if dom.Of(s.fn).Available(increment, at) {
		return s.loopOf(increment.Block()).Contains(at.Block())
	}
	if !s.dominates(at.Block(), increment.Block()) || s.loopOf(at.Block()) != s.loop {
		return false
	}
	increment.MoveBefore(at)
	return true
}
