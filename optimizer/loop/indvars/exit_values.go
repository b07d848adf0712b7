package indvars

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// exitValue is an entry of an exit phi that can be computed without running the loop.
type exitValue struct {
	use   *ir.Use
	last  *scev.Expr
	at    *ir.Instr
	cheap bool
	// exposed, unless it is nil, is the recurrence whose steps must be frozen for last, its value after count.
	exposed, count *scev.Expr
}

// rewriteExitValues computes the values that leave the loop from closed forms. An expensive form is worth it
// only if the loop is then dead.
func (s *simplifier) rewriteExitValues() {
	var values []exitValue
	for _, exit := range s.loop.Exits() {
		for phi := range exit.Phis {
			s.run.Poll()
			for i := range phi.NumIncoming() {
				if value, ok := s.exitValueOf(phi.Use(i)); ok {
					values = append(values, value)
				}
			}
		}
	}
	dead := len(values) > 0 && s.isDeadWithout(values)
	for _, value := range values {
		if !value.cheap && !dead {
			continue
		}
		s.run.Poll()
		s.replaced = append(s.replaced, value.use.Value())
		if value.exposed != nil {
			value.last = s.AtIteration(s.withFrozenSteps(value.exposed), value.count)
		}
		last, phi := s.expander.Before(value.last, value.at), value.use.User()
		value.use.Set(last)
		if phi.NumIncoming() == 1 && loopform.CanReplace(loops.Of(s.fn), phi, last) {
			s.replace(phi, last)
		}
	}
}

func (s *simplifier) exitValueOf(use *ir.Use) (value exitValue, ok bool) {
	in, ok := use.Value().(*ir.Instr)
	if !ok || !use.User().HasUses() || !scev.Describes(in.Type()) || s.loop.IsInvariant(in) {
		return value, false
	}
	if s.loopOf(use.Block()) != s.loop {
		return value, false // The edge leaves from an inner loop.
	}
	at := in
	if in.IsPhi() || in.IsPad() {
		at = in.Block().InsertionPoint()
	}
	usable := func(e *scev.Expr) bool {
		return e != nil && at != nil && s.IsInvariant(e, s.loop) && s.expander.CanExpand(e, at)
	}
	e := s.Of(in)
	last := s.AtScope(e, s.loop.Parent())
	if count := s.ExitCount(s.loop, use.Block()).Exact; !usable(last) && count != nil && e.Loop() == s.loop {
		// Even a loop that has no count leaves by this edge only after this exit's.
		if last = s.AtIteration(e, count); s.ExposesStep(e, count) {
			if !s.canComputeBefore(e.Operands()...) {
				return value, false
			}
			value.exposed, value.count = e, count
		}
	}
	// A value that the loop needs anyway is not worth computing twice.
	if !usable(last) || len(last.Operands()) > 0 && s.feedsSideEffect(in) {
		return value, false
	}
	value.use, value.last, value.at, value.cheap = use, last, at, s.expander.IsCheap(at, last)
	return value, true
}

// withFrozenSteps returns a recurrence of the loop that equals rec wherever that is not poison, and whose steps
// never are.
func (s *simplifier) withFrozenSteps(rec *scev.Expr) *scev.Expr {
	operands := []*scev.Expr{rec.Start()}
	for _, step := range rec.Operands()[1:] {
		if !step.Is(scev.Constant) {
			v := s.expander.Before(step, s.beforeLoop())
			step = s.Of(ir.Before(s.beforeLoop()).Name(v.Name() + ".fr").Freeze(v))
		}
		operands = append(operands, step)
	}
	return s.Rec(s.loop, operands...)
}

func (s *simplifier) feedsSideEffect(in *ir.Instr) bool {
	work, seen := []*ir.Instr{in}, map[*ir.Instr]bool{in: true}
	for i := 0; i < len(work); i++ {
		if work[i].MayHaveSideEffects() {
			return true
		}
		for user := range work[i].Users() {
			if !seen[user] && s.loop.Contains(user.Block()) {
				seen[user], work = true, append(work, user)
			}
		}
	}
	return false
}

// isDeadWithout reports whether the loop does nothing but compute these values.
func (s *simplifier) isDeadWithout(values []exitValue) bool {
	exiting, exits := s.loop.Exiting(), s.loop.Exits()
	if len(exiting) != 1 || len(exits) != 1 {
		return false
	}
	rewritten := map[*ir.Instr]bool{}
	for _, value := range values {
		rewritten[value.use.User()] = true
	}
	for phi := range exits[0].Phis {
		in := match.Instr(phi.Operand(0))
		needsLoop := in != nil && phi.HasUses() && s.loop.Contains(in.Block()) && !s.loop.HasInvariantOperands(in)
		if needsLoop && !rewritten[phi] {
			return false
		}
	}
	return !body.Has(s.loop.Blocks(), (*ir.Instr).MayHaveSideEffects)
}

// useFirstIterationValues gives the start values of header phis to an exit that is taken at once or never.
func useFirstIterationValues(l *loops.Loop) {
	for _, exit := range l.Exits() {
		for phi := range exit.Phis {
			for i, from := range phi.IncomingBlocks() {
				variable := match.Op(phi.Operand(i), ir.OpPhi)
				if variable != nil && variable.Block() == l.Header() && leavesAtOnceOrNever(l, from) {
					phi.SetOperand(i, variable.IncomingFor(l.Preheader()))
				}
			}
		}
	}
}

// leavesAtOnceOrNever reports whether every iteration tests the same invariant in an exiting block.
func leavesAtOnceOrNever(l *loops.Loop, exiting *ir.Block) bool {
	branch := exiting.Terminator()
	isTest := branch.IsCondBr() || branch.Is(ir.OpSwitch)
	return isTest && l.IsInvariant(branch.Cond()) && dom.Of(l.Func()).Dominates(exiting, l.Latch())
}

// sinkUnusedInvariants moves what only the code after the loop needs out of the preheader, to free its register.
func sinkUnusedInvariants(l *loops.Loop) {
	exits, preheader := l.Exits(), l.Preheader()
	if len(exits) != 1 || len(l.Exiting()) != 1 || exits[0].InsertionPoint() == nil {
		return
	}
	for in := range preheader.Backward {
		needsMemory := in.MayReadMemory() || facts.PromisesLiveMemory(in)
		movable := edit.CanMove(in) && edit.CanDefineIn(exits[0], in) && !in.MayHaveSideEffects() && !needsMemory
		for use := in.FirstUse(); movable && use != nil; use = use.Next() {
			movable = dom.Of(l.Func()).Dominates(exits[0], use.Block())
		}
		if movable && !body.NeedsBundle(in, exits[0]) {
			in.MoveBefore(exits[0].InsertionPoint())
		}
	}
}
