package scev

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/ir"
)

// MustEnd reports whether it would be undefined for l to run for ever.
func (a *Analysis) MustEnd(l *loops.Loop) bool {
	return a.fn.HasFnAttr(ir.AttrWillReturn) || l.MustProgress() && !a.makesProgress(l)
}

// MakesProgress reports whether in may interact with the environment, so that even under mustprogress a loop around it
// may run for ever. A plain write does not; a volatile or atomic access, an unknown call and a meeting of lanes do.
func MakesProgress(in *ir.Instr) bool {
	switch {
	case in.MayThrow() || in.IsConvergent():
		return true
	case in.Is(ir.OpStore):
		return !in.IsSimple()
	case in.IsMemIntrinsic():
		return in.IsVolatile()
	}
	return memssa.Writes(in) && !in.IsLifetimeMarker()
}

func (f *function) makesProgress(l *loops.Loop) bool { return f.progress.holdsIn(l, MakesProgress) }

// leavesAbnormally reports whether something in l may throw or never return.
func (f *function) leavesAbnormally(l *loops.Loop) bool {
	return f.stops.holdsIn(l, func(in *ir.Instr) bool { return !facts.TransfersExecution(in) })
}

// mayStall reports whether an iteration of the loop may start and never come to the test. A run that stalls is well
// defined even if the tested variable would have wrapped later, so that no count may rule such a wrap out.
func (t exitTest) mayStall() bool { return t.leavesAbnormally(t.loop) || !t.InnerCyclesEnd(t.loop) }

// search answers whether some instruction of a loop passes one test. A pass may ask after each of its edits, so the
// search does not start afresh: it checks that the instruction which it found still passes, and that no instruction
// which has been edited since does.
type search struct {
	witnesses   map[*loops.Loop]*ir.Instr // nil for a loop that has none
	log         ir.EditLog
	flow        ir.Stamp
	moduleEdits uint64 // A test may look at the attributes of a callee.
}

func (s *search) holdsIn(l *loops.Loop, test func(*ir.Instr) bool) bool {
	s.catchUp(l.Func(), test)
	witness, searched := s.witnesses[l]
	if searched && (witness == nil || !witness.Erased() && l.Contains(witness.Block()) && test(witness)) {
		return witness != nil
	}
	s.witnesses[l] = nil
	for in := range l.Instrs {
		if test(in) {
			s.witnesses[l] = in
			return true
		}
	}
	return false
}

func (s *search) catchUp(f *ir.Function, test func(*ir.Instr) bool) {
	if s.witnesses == nil || !s.flow.Fresh() || s.moduleEdits != f.Module().Edits() {
		*s = search{map[*loops.Loop]*ir.Instr{}, f.EditLog(), f.CFGStamp(), f.Module().Edits()}
	}
	for in := s.log.Next(); in != nil; in = s.log.Next() {
		if in.Erased() || !test(in) {
			continue
		}
		for l := loops.Of(f).For(in.Block()); l != nil; l = l.Parent() {
			s.witnesses[l] = in
		}
	}
}
