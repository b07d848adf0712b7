package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// predicateExits decides before the loop by which exit it will leave, and takes that exit in the first iteration.
// That is right if the iterations that are skipped could not be told from outside.
func (s *simplifier) predicateExits() {
	total := s.total.Exact
	if total == nil || !s.canComputeBefore(total) {
		return
	}
	// An exit can be decided only if those above it are, because they win a tie.
	var chosen []exit
	for _, b := range s.loop.Exiting() {
		e, ok := s.asExit(b)
		if !ok || e.isFolded() || hasUsedPhis(e.target()) {
			break // A phi would tell in which iteration the exit is taken.
		}
		if count := s.countOf(e).Exact; count == nil || !s.canComputeBefore(count) {
			break
		}
		chosen = append(chosen, e)
	}
	if len(chosen) == 0 {
		return
	}
	skippable, stores := s.canSkipIterations()
	// Stores may be skipped only on the way to a trap.
	if i := slices.IndexFunc(chosen, func(e exit) bool { return stores && !onlyTraps(e.target()) }); i >= 0 {
		chosen = chosen[:i]
	}
	if skippable && len(chosen) > 0 {
		for _, e := range chosen {
			s.predicate(e, total)
		}
		s.recount()
	}
}

func (e exit) target() *ir.Block {
	if e.stay {
		return e.branch.Succ(1)
	}
	return e.branch.Succ(0)
}

func hasUsedPhis(b *ir.Block) bool {
	for phi := range b.Phis {
		if phi.HasUses() {
			return true
		}
	}
	return false
}

// predicate makes an exit leave at once if its count is that of the whole loop, and otherwise never.
func (s *simplifier) predicate(e exit, total *scev.Expr) {
	count, at := s.countOf(e).Exact, s.beforeLoop()
	if count.Same(total) {
		s.fold(e, true)
		return
	}
	own, least := s.expander.Before(count, at), s.expander.Before(total, at)
	b, p := fold.Before(at), ir.IntEQ
	if e.stay {
		p = ir.IntNE
	}
	s.setCondition(e, b.Cmp(p, b.ZExt(own, least.Type()), least))
}

// canSkipIterations reports whether every iteration ends and has no effect other than plain stores, and whether it
// has those.
func (s *simplifier) canSkipIterations() (skippable, stores bool) {
	for in := range s.loop.Instrs {
		switch {
		case in.Is(ir.OpStore) && in.IsSimple():
			stores = true
		case in.MayHaveSideEffects():
			return false, false
		case in.IsConvergent():
			return false, false // The lanes that stay would miss one that has left early.
		case in.Type().IsTokenLike() && body.IsUsedOutside(s.loop, in):
			return false, false // It says in which iteration the loop was left.
		}
	}
	return s.InnerCyclesEnd(s.loop), stores
}

// onlyTraps reports whether b stops the program without looking at its memory.
func onlyTraps(b *ir.Block) bool {
	for in := range b.Instrs {
		switch {
		case in.Is(ir.OpUnreachable):
			return true
		case !in.Is(ir.OpCall) || in.MayThrow() || in.IsVolatile() || alias.MaySynchronize(in):
			return false
		case in.MemoryEffects().Without(ir.InaccessibleMem) != 0:
			return false
		}
	}
	return false
}
