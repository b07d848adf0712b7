package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
)

// exitValue is an entry of an exit phi that can be computed without running the loop.
type exitValue struct {
	use   *ir.Use
	last  *scev.Expr
	at    *ir.Instr
	cheap bool
}

// rewriteExitValues computes the values that leave the loop from closed forms. An expensive form is worth it
// only if the loop is then dead.
func (s *simplifier) rewriteExitValues() {
	var values []exitValue
	for _, exit := range s.loop.Exits() {
		for phi := range exit.Phis {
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
		s.replaced = append(s.replaced, value.use.Value())
		last, phi := s.expander.Before(value.last, value.at), value.use.User()
		value.use.Set(last)
		if def, ok := last.(*ir.Instr); phi.NumIncoming() == 1 && (!ok || s.loopOf(def.Block()) == nil || s.loopOf(def.Block()).Contains(phi.Block())) {
			s.replace(phi, last)
		}
	}
}

func (s *simplifier) exitValueOf(use *ir.Use) (value exitValue, ok bool) {
	in, ok := use.Value().(*ir.Instr)
	if !ok || !use.User().HasUses() || !scev.Describes(in.Type()) || !s.loop.Contains(in.Block()) || s.loopOf(use.Block()) != s.loop {
		return value, false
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
		last = s.AtIteration(e, count)
	}
	// A value that the loop needs anyway is not worth computing twice.
	if !usable(last) || len(last.Operands()) > 0 && s.feedsSideEffect(in) {
		return value, false
	}
	return exitValue{use, last, at, s.expander.IsCheap(at, last)}, true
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
	for phi := range exits[0].Phis {
		in, ok := phi.Operand(0).(*ir.Instr)
		if ok && phi.HasUses() && s.loop.Contains(in.Block()) && !s.loop.HasInvariantOperands(in) &&
			!slices.ContainsFunc(values, func(v exitValue) bool { return v.use.User() == phi }) {
			return false
		}
	}
	return !hasInstr(s.loop, (*ir.Instr).MayHaveSideEffects)
}

func hasInstr(l *loops.Loop, chosen func(*ir.Instr) bool) bool {
	for in := range l.Instrs {
		if chosen(in) {
			return true
		}
	}
	return false
}

// useFirstIterationValues gives an exit that is taken in the first iteration or never the start values of header phis.
func useFirstIterationValues(l *loops.Loop) {
	for _, exit := range l.Exits() {
		for phi := range exit.Phis {
			for i, from := range phi.IncomingBlocks() {
				variable, ok := phi.Operand(i).(*ir.Instr)
				if branch := from.Terminator(); ok && variable.IsPhi() && variable.Block() == l.Header() && (branch.IsCondBr() || branch.Is(ir.OpSwitch)) &&
					l.IsInvariant(branch.Cond()) && dom.Of(l.Func()).Dominates(from, l.Latch()) {
					phi.SetOperand(i, variable.IncomingFor(l.Preheader()))
				}
			}
		}
	}
}

// sinkUnusedInvariants moves what only the code after the loop needs out of the preheader, to free its register.
func sinkUnusedInvariants(l *loops.Loop) {
	exits, preheader := l.Exits(), l.Preheader()
	if len(exits) != 1 || len(l.Exiting()) != 1 || exits[0].InsertionPoint() == nil {
		return
	}
	for in := range preheader.Backward {
		movable := !in.IsPhi() && !in.IsTerminator() && !in.IsPad() && !in.Is(ir.OpAlloca) && !in.IsConvergent() && !in.Type().IsToken() &&
			!in.MayHaveSideEffects() && !in.MayReadMemory()
		for use := in.FirstUse(); movable && use != nil; use = use.Next() {
			movable = dom.Of(l.Func()).Dominates(exits[0], use.Block())
		}
		if movable {
			in.MoveBefore(exits[0].InsertionPoint())
		}
	}
}
