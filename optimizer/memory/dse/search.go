package dse

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// One write's search may spend maxCost, where a step costs 1 and a question to alias analysis more.
const (
	maxCost   = 400
	queryCost = 4
)

// search follows all paths from a write until its bytes are overwritten, read or out of life.
type search struct {
	serial int
	write  *event
	whole  interval
	budget int
	work   []pendingBlock
	// needed holds the bytes that something may read.
	needed      interval
	overwritten bool // on some path
}

// path is what the search knows on one path.
type path struct {
	live byteSet
	// looped says that a back edge has been taken, and moved that the write's operands may have been computed again.
	looped, moved bool
}

type pendingBlock struct {
	block *ir.Block
	path
}

// neededBytes returns an interval that holds all the bytes of a write that may be read.
func (e *eliminator) neededBytes(w *event, following []event) interval {
	s := &e.search
	*s = search{serial: s.serial + 1, write: w, whole: everything(), budget: maxCost, work: s.work[:0]}
	if n, ok := w.written.Size.Max(); ok {
		if s.whole = (interval{0, n}); n == 0 {
			return s.whole
		}
	}
	e.follow(w.in.Block(), following, path{live: byteSet{s.whole}})
	for i := 0; i < len(s.work) && s.needed != s.whole; i++ {
		e.follow(s.work[i].block, e.blocks[s.work[i].block.ID()].events, s.work[i].path)
	}
	// A write before an endless loop or an unreachable is worth keeping for whoever watches the program.
	if !s.overwritten && s.needed.isEmpty() && !e.diesOnReturn(w.object) {
		return s.whole
	}
	return s.needed
}

// follow takes a path through the given events, which are the rest of b, and on to b's successors.
func (e *eliminator) follow(b *ir.Block, events []event, p path) {
	s := &e.search
	for i := range events {
		ev := &events[i]
		if s.budget--; ev.in.Erased() && s.budget >= 0 {
			continue
		}
		if s.budget >= 0 && ev.in.IsCall() {
			if p.live = e.afterCallStarts(ev, p); len(p.live) == 0 {
				s.overwritten = true
				return
			}
		}
		if s.budget < 0 || e.observes(ev, p) {
			s.needed = s.needed.hull(p.live.hull())
			return
		}
		if ev.written.Ptr != nil {
			if p.live = p.live.without(e.overwrittenBy(ev, p)); len(p.live) == 0 {
				s.overwritten = s.overwritten || ev != s.write
				return
			}
		}
	}
	s.budget -= 1 + b.NumSuccs()
	callerMayRead := b.Last().Is(ir.OpRet) && !e.diesOnReturn(s.write.object)
	if s.budget < 0 || callerMayRead {
		s.needed = s.needed.hull(p.live.hull())
		return
	}
	for i := range b.NumSuccs() {
		e.enter(b, b.Succ(i), p)
	}
}

// enter queues a block, unless an earlier path has entered it knowing no more. Paths that meet are merged.
func (e *eliminator) enter(from, to *ir.Block, p path) {
	s, info := &e.search, &e.blocks[to.ID()]
	if isBackEdge := info.position <= e.blocks[from.ID()].position; isBackEdge {
		w := s.write
		lengthMoves := w.in.IsMemIntrinsic() && !e.isFixedIn(w.in.Arg(2), to)
		p.looped, p.moved = true, p.moved || lengthMoves || !e.isFixedIn(w.base, to)
	}
	if old := info.entered; info.searched == s.serial {
		if old.subsumes(p) {
			return
		}
		p.looped, p.moved = p.looped || old.looped, p.moved || old.moved
		if !p.live.contains(old.live) {
			p.live = byteSet{p.live.hull().hull(old.live.hull())}
		}
	}
	info.searched, info.entered = s.serial, p
	s.work = append(s.work, pendingBlock{to, p})
}

// subsumes reports whether following p finds every read that following q would.
func (p path) subsumes(q path) bool {
	return p.live.contains(q.live) && (p.looped || !q.looped) && (p.moved || !q.moved)
}

// isFixedIn reports whether v keeps its value when a cycle goes back to its header.
func (e *eliminator) isFixedIn(v ir.Value, header *ir.Block) bool {
	in := match.Instr(v)
	return in == nil || e.tree.StrictlyDominates(in.Block(), header)
}

// observes reports whether an event may read the write's bytes, or let the caller do so.
func (e *eliminator) observes(ev *event, p path) bool {
	s := &e.search
	if ev.throws && !e.diesOnUnwind(s.write.object, ev.in) {
		return true
	}
	if !ev.reads {
		return false
	}
	s.budget -= queryCost
	loc := s.write.written
	if p.looped {
		loc = e.aa.AcrossIterations(loc, !p.moved)
	}
	return e.aa.ModRef(ev.in, loc).Reads()
}

// diesOnUnwind reports whether the caller cannot see an object after an exception from an instruction.
func (e *eliminator) diesOnUnwind(object ir.Value, at *ir.Instr) bool {
	dies, unlessCaptured := alias.DiesOnUnwind(object)
	return dies && (!unlessCaptured || e.aa.CapturedBefore(object, at, true)&ir.CaptureProvenance == 0)
}

// diesOnReturn reports whether the caller cannot see an object after the function has returned.
func (e *eliminator) diesOnReturn(object ir.Value) bool {
	if arg, ok := object.(*ir.Arg); ok {
		owned := []ir.AttrKind{ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrDeadOnReturn}
		return slices.ContainsFunc(owned, arg.Attrs().Has)
	}
	if alias.IsFreshCall(object) {
		return capture.Of(object).Ret&ir.CaptureProvenance == 0
	}
	return match.Opcode(object) == ir.OpAlloca
}
