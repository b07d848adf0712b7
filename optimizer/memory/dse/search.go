package dse

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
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
	if s.budget -= 1 + b.NumSuccs(); s.budget < 0 || b.Last().Is(ir.OpRet) && !e.diesOnReturn(s.write.object) {
		s.needed = s.needed.hull(p.live.hull())
		return
	}
	for i := range b.NumSuccs() {
		e.enter(b, b.Succ(i), p)
	}
}

func (e *eliminator) enter(from, to *ir.Block, p path) {
	s, info := &e.search, &e.blocks[to.ID()]
	if info.position <= e.blocks[from.ID()].position {
		p.looped = true
		p.moved = p.moved || !e.isFixedIn(s.write.base, to) || s.write.in.IsMemIntrinsic() && !e.isFixedIn(s.write.in.Arg(2), to)
	}
	if old := info.entered; info.searched == s.serial {
		if old.live.contains(p.live) && (old.looped || !p.looped) && (old.moved || !p.moved) {
			return
		}
		if p.looped, p.moved = p.looped || old.looped, p.moved || old.moved; !p.live.contains(old.live) {
			p.live = byteSet{p.live.hull().hull(old.live.hull())}
		}
	}
	info.searched, info.entered = s.serial, p
	s.work = append(s.work, pendingBlock{to, p})
}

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
	if loc.OtherIteration = p.moved; p.looped && !p.moved {
		loc.Tags.Scope, loc.Tags.NoAlias = nil, nil
	}
	return e.aa.ModRef(ev.in, loc).Reads()
}

func (e *eliminator) diesOnUnwind(object ir.Value, at *ir.Instr) bool {
	dies, unlessCaptured := alias.DiesOnUnwind(object)
	return dies && (!unlessCaptured || e.aa.CapturedBefore(object, at, true)&ir.CaptureProvenance == 0)
}

func (e *eliminator) diesOnReturn(object ir.Value) bool {
	if arg, ok := object.(*ir.Arg); ok {
		return arg.Attrs().Has(ir.AttrByVal) || arg.Attrs().Has(ir.AttrInAlloca) || arg.Attrs().Has(ir.AttrPreallocated) || arg.Attrs().Has(ir.AttrDeadOnReturn)
	}
	return match.Opcode(object) == ir.OpAlloca || alias.IsFreshCall(object) && capture.Of(object).Ret&ir.CaptureProvenance == 0
}

// distanceTo returns how far after the write's pointer another lies.
func (e *eliminator) distanceTo(ptr ir.Value, p path) (int64, bool) {
	if p.moved {
		return 0, false
	}
	e.search.budget -= queryCost
	from := e.search.write.written.Ptr
	if distance, ok := e.aa.Distance(from, ptr); ok {
		return distance, true
	}
	return 0, !p.looped && e.aa.SameAddress(from, ptr)
}

// overwrittenBy returns the bytes of the searched write that another is sure to overwrite.
func (e *eliminator) overwrittenBy(other *event, p path) interval {
	w := e.search.write
	if other.object != w.object && (!alias.IsMerge(other.object) || !alias.IsMerge(w.object)) {
		return interval{}
	}
	size, exact := sureSize(other)
	if exact && other.object == w.object && other.base == w.object && other.offset == 0 && (!p.moved || !e.aa.Varies(w.object)) && e.fills(w.object, size) {
		return everything()
	}
	distance, known := other.offset-w.offset, !p.moved
	if other.base != w.base {
		distance, known = e.distanceTo(other.written.Ptr, p)
	}
	switch {
	case !known:
	case exact:
		return interval{distance, distance + size}
	case distance == 0 && writesSameExtent(w, other, p):
		return everything()
	}
	return interval{}
}

func (e *eliminator) fills(object ir.Value, size int64) bool {
	if !alias.IsIdentifiedObject(object) {
		return false
	}
	whole, ok := libcalls.ObjectSize(e.f, object, libcalls.Exactly)
	return ok && whole == size
}

// sureSize returns the number of bytes that an event is sure to write.
func sureSize(ev *event) (int64, bool) {
	if n, ok := ev.written.Size.Exact(); ok || !ev.in.IsCall() {
		return n, ok
	}
	if fn := libcalls.Of(ev.in); fn == libcalls.MemsetChk || fn == libcalls.MemcpyChk {
		return ev.written.Size.Max() // or else the program ends
	}
	return 0, false
}

// writesSameExtent reports whether the second of two writes to one address covers the first, although their sizes are not constants.
func writesSameExtent(first, second *event, p path) bool {
	a, b := first.in, second.in
	switch {
	case first.written.Size.IsScalable():
		return first.written.Size == second.written.Size
	case a.IsMemIntrinsic():
		return b.IsMemIntrinsic() && a.Arg(2) == b.Arg(2)
	case a.Intrinsic() == intrinsic.MaskedStore || a.Intrinsic() == intrinsic.VPStore:
		return !p.looped && a.Intrinsic() == b.Intrinsic() && slices.Equal(a.Args()[2:], b.Args()[2:]) &&
			a.Layout().ScalarBits(a.Arg(0).Type()) == a.Layout().ScalarBits(b.Arg(0).Type())
	}
	return false
}

// afterCallStarts returns the bytes that are still live once a call has ended their life, or has initialized them before any read.
func (e *eliminator) afterCallStarts(call *event, p path) byteSet {
	w, in := e.search.write, call.in
	if in.Intrinsic() == intrinsic.LifetimeEnd {
		if in.Arg(0) == w.object && (!p.moved || !e.aa.Varies(w.object)) {
			return nil
		}
		return p.live
	}
	if in.Intrinsic() != intrinsic.None {
		return p.live
	}
	if freed := libcalls.FreedPointer(in); freed != nil && (!p.moved || !e.aa.Varies(w.object)) && facts.StripCasts(freed) == w.object {
		return nil
	}
	for i := range in.NumArgs() {
		if attr, ok := in.Attr(ir.Slot(i), ir.AttrInitializes); ok && e.onlyReachesThrough(in, i) {
			distance, known := e.distanceTo(in.Arg(i), p)
			for _, r := range attr.Ranges {
				if known && len(p.live) > 0 && max(r.Lower.SignificantBits(), r.Upper.SignificantBits()) < 60 {
					p.live = p.live.without(interval{distance + r.Lower.Int64(), distance + r.Upper.Int64()})
				}
			}
		}
	}
	return p.live
}

// onlyReachesThrough reports whether the searched bytes can be seen only through one argument of a call, until it returns.
func (e *eliminator) onlyReachesThrough(call *ir.Instr, arg int) bool {
	w, slot := e.search.write, ir.Slot(arg)
	survives := call.HasFnAttr(ir.AttrNoUnwind) || call.HasAttr(slot, ir.AttrDeadOnUnwind) || call.Is(ir.OpCall) && e.diesOnUnwind(w.object, call)
	if !survives || call.HasAttr(slot, ir.AttrByVal) || call.HasBundles() {
		return false
	}
	if call.MemoryEffects().Without(ir.ArgMem).Without(ir.InaccessibleMem) != 0 &&
		(!alias.IsLocalObject(w.object) || e.aa.CapturedBefore(w.object, call, false)&ir.CaptureProvenance != 0) {
		return false
	}
	for i := range call.NumArgs() {
		if i != arg && call.Arg(i).Type().Scalar().IsPtr() && e.aa.MayAlias(alias.Location{Ptr: call.Arg(i)}, w.written) {
			return false
		}
	}
	return true
}
