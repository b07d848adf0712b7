package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/target"
)

// mergeCongruentVariables keeps one header phi for each recurrence, and none for a constant.
func (s *simplifier) mergeCongruentVariables() {
	phis := slices.Collect(s.loop.Header().Phis)
	var kept []*ir.Instr
	for _, phi := range phis {
		if v := s.constantValue(phi); v != nil {
			s.replace(phi, v)
			continue
		}
		e := s.Of(phi)
		if !e.Is(scev.Rec) || !phi.HasUses() {
			continue
		}
		i := slices.IndexFunc(kept, func(other *ir.Instr) bool { return s.Of(other).Same(e) })
		switch {
		case i < 0:
			kept = append(kept, phi)
		case s.incrementOf(kept[i]) == nil && s.incrementOf(phi) != nil:
			if s.merge(kept[i], phi) {
				kept[i] = phi
			}
		default:
			s.merge(phi, kept[i])
		}
	}
	// Where registers hold the wide type, a narrow twin is had for nothing.
	for _, narrow := range kept {
		for _, wide := range kept {
			if narrow.Type().IsInt() && wide.Type().IsInt() && narrow.HasUses() && wide.HasUses() && narrow.Type().Bits() < wide.Type().Bits() &&
				s.truncatesForFree(wide.Type(), narrow.Type()) && s.Trunc(s.Of(wide), narrow.Type().Bits()).Same(s.Of(narrow)) && s.isLive(narrow) {
				s.merge(narrow, wide)
			}
		}
	}
}

func (s *simplifier) truncatesForFree(wide, narrow *ir.Type) bool {
	return s.fn.Module().Triple() != "" && wide.Bits() <= target.Of(s.fn).RegisterBits() && s.fn.Layout().IsLegalInt(wide.Bits()) && s.fn.Layout().IsLegalInt(narrow.Bits())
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
		if phi, ok := in.Operand(side).(*ir.Instr); ok && phi.IsPhi() && phi.Block() == s.loop.Header() && s.loop.IsInvariant(in.Operand(1-side)) && (side == 0 || in.Is(ir.OpAdd)) {
			return phi
		}
	}
	return nil
}

// merge replaces a header phi, and its increment, by another or by its truncation.
func (s *simplifier) merge(redundant, kept *ir.Instr) bool {
	old, next := s.incrementOf(redundant), s.incrementOf(kept)
	preheader := s.loop.Preheader()
	twins := old != nil && next != nil && old.Op() == next.Op() && redundant.IncomingFor(preheader) == kept.IncomingFor(preheader) &&
		otherOperand(old, redundant) == otherOperand(next, kept) && old.SourceType() == next.SourceType()
	if twins {
		// The one that stays may promise what both did.
		if common := next.Flags() & old.Flags(); common != next.Flags() {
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
