package coro

import (
	"slices"

	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file decides which variables move to the frame. The others stay on the stack, and each part has its own.

// local is a variable: an alloca of fixed size in the entry block.
type local struct {
	alloca *ir.Instr
	// starts and ends are its lifetime markers, and accesses all other users of its addresses.
	starts, ends, accesses []*ir.Instr
	// escapes means that it may also be reached in ways that are not among the accesses.
	escapes bool
	// exposed means that a call which may yet be inlined can reach it.
	exposed bool
	// life is nil if the markers do not bound it.
	life lifetime
}

func hasFixedSize(in *ir.Instr) bool {
	if !in.Is(ir.OpAlloca) || in.AllocatedType().IsScalable() || in.Marked(ir.MarkInAlloca) {
		return false
	}
	_, counted := in.Operand(0).(*ir.ConstInt)
	return counted
}

func isVariable(in *ir.Instr) bool {
	return in.Is(ir.OpAlloca) && in.Block().IsEntry() && hasFixedSize(in)
}

func allocaSize(alloca *ir.Instr) int64 {
	return int64(alloca.Operand(0).(*ir.ConstInt).Value().Uint64()) * alloca.Layout().AllocSize(alloca.AllocatedType())
}

func localOf(alloca *ir.Instr) *local {
	l := &local{alloca: alloca}
	l.follow(alloca, 0)
	return l
}

func (l *local) follow(address *ir.Instr, steps int) {
	for use := range address.Uses() {
		switch user := use.User(); {
		case user.Intrinsic() == intrinsic.LifetimeStart:
			l.starts = append(l.starts, user)
		case user.Intrinsic() == intrinsic.LifetimeEnd:
			l.ends = append(l.ends, user)
		case isAddressStep(user) && steps < longestAddressChain:
			l.follow(user, steps+1)
		default:
			effect := capture.OfUse(use)
			l.accesses = append(l.accesses, user)
			l.escapes = l.escapes || effect.Captured|effect.Passed != ir.CaptureNone
		}
	}
}

func (l *local) eraseMarkers() {
	for _, marker := range slices.Concat(l.starts, l.ends) {
		edit.Erase(marker)
	}
}

// placement holds what the decision needs to know of the whole function.
type placement struct {
	*coroutine
	forks map[*ir.Block]*suspension
	// afterEnd marks the blocks that the ramp may run after llvm.coro.end, afterLeaving those that it may run once it
	// has suspended, and recurs those on a cycle through a suspension.
	afterEnd, afterLeaving, recurs []bool
	// yields marks the blocks in which a returned-continuation coroutine hands values to its caller.
	yields []bool
	// mayLoseFrame means that the frame may be gone by the time the ramp reaches llvm.coro.end.
	mayLoseFrame bool
	// position numbers the instructions, by ID, in the order of the text.
	position []int
}

func placementOf(c *coroutine) *placement {
	p := &placement{coroutine: c, forks: map[*ir.Block]*suspension{}, recurs: make([]bool, c.f.NumBlockIDs())}
	p.yields = make([]bool, c.f.NumBlockIDs())
	var leaves, ended []*ir.Block
	for _, s := range c.suspensions {
		p.forks[s.fork], leaves = s, append(leaves, s.leave)
		p.yields[s.leave.ID()] = c.id.Intrinsic() != intrinsic.CoroID
	}
	p.afterLeaving = reachableIn(c.f, leaves, (*ir.Block).SuccList)
	for _, end := range c.calls(intrinsic.CoroEnd) {
		if !c.unwinds(end) {
			ended = append(ended, end.Block().Succ(0))
		}
	}
	p.afterEnd = reachableIn(c.f, ended, (*ir.Block).SuccList)
	p.mayLoseFrame = c.handsOver || slices.ContainsFunc(p.beforeFirstSuspension(), func(b *ir.Block) bool {
		return p.afterEnd[b.ID()]
	})
	for _, cycle := range cycles.Of(c.f).Top() {
		suspends := slices.ContainsFunc(cycle.Blocks(), func(b *ir.Block) bool { return p.forks[b] != nil })
		for _, b := range cycle.Blocks() {
			p.recurs[b.ID()] = suspends
		}
	}
	p.position = make([]int, c.f.NumValueIDs())
	for i, in := range slices.Collect(c.f.Instrs) {
		p.position[in.ID()] = i
	}
	return p
}

// beforeFirstSuspension returns the blocks that the ramp may run between llvm.coro.begin and any suspension.
func (p *placement) beforeFirstSuspension() []*ir.Block {
	return walk([]*ir.Block{p.begin.Block()}, func(b *ir.Block) []*ir.Block {
		if p.forks[b] != nil {
			return nil
		}
		return b.SuccList()
	})
}

// crossingLocals returns the variables that must be in the frame, in the order of the text.
func (c *coroutine) crossingLocals() (locals []*local) {
	p := placementOf(c)
	var all []*local
	for in := range c.f.Instrs {
		if isVariable(in) {
			all = append(all, localOf(in))
		} else if in.Is(ir.OpAlloca) && localOf(in).escapes && p.survives(in) {
			refuse(c.Run, in, dynamicAllocaCrosses)
		}
	}
	var unmarked []*local
	for _, l := range all {
		l.life = p.lifetimeOf(l)
		inFrame := p.needsFrame(l)
		if inFrame {
			locals = append(locals, l)
		}
		// The frame has no markers. And a part must not find a variable dead whose life another run has started.
		if inFrame || p.outlivesRun(l) {
			unmarked = append(unmarked, l)
		}
	}
	p.forbidSharingOfCopies(locals)
	refuseStaleAddresses(p.Run, p.begin, locals...)
	p.findExposed(locals)
	for _, l := range unmarked {
		l.eraseMarkers()
	}
	return locals
}

func (p *placement) needsFrame(l *local) bool {
	inPart := func(in *ir.Instr) bool { return p.code.holds[in.Block().ID()] }
	switch {
	case p.frame.fields[l.alloca] != nil:
		return true // the promise
	case l.alloca.Metadata(ir.MDCoroOutsideFrame) != nil:
		// The front end has said that no part reads it. But if it does not escape, a pass may since have made one read
		// it in the place of a copy.
		asRampLeaves := func(in *ir.Instr) bool { return p.afterLeaving[in.Block().ID()] && !inPart(in) }
		return !l.escapes && !slices.ContainsFunc(l.accesses, asRampLeaves) && p.holdsValueAtEntry(l)
	case slices.ContainsFunc(l.accesses, (*ir.Instr).IsPad):
		return false // The unwinder finds a catch object by its place on the stack. A handler cannot suspend.
	case edit.IsSwiftError(l.alloca):
		if p.holdsValueAtEntry(l) {
			refuse(p.Run, l.alloca, swiftErrorCrosses)
		}
		return false
	case !l.escapes:
		return p.holdsValueAtEntry(l)
	case !slices.ContainsFunc(l.accesses, inPart) && p.belongsToRamp(l):
		return false
	}
	return p.addressCrosses(l)
}

// holdsValueAtEntry reports whether a part may read what an earlier run has left in a variable that does not escape.
// This is liveness, backwards from each read.
func (p *placement) holdsValueAtEntry(l *local) bool {
	firstKill := map[*ir.Block]*ir.Instr{}
	for _, in := range slices.Concat(l.starts, l.ends, l.accesses) {
		if earlier := firstKill[in.Block()]; l.forgetsValueAt(in) && (earlier == nil || in.ComesBefore(earlier)) {
			firstKill[in.Block()] = in
		}
	}
	var live []*ir.Block
	for _, in := range l.accesses {
		kill := firstKill[in.Block()]
		reads := !in.Is(ir.OpStore) && !p.code.omitted[in] && p.code.holds[in.Block().ID()]
		if reads && (kill == nil || in.ComesBefore(kill)) {
			live = append(live, in.Block())
		}
	}
	found := false
	walk(live, func(b *ir.Block) []*ir.Block {
		if found = found || p.code.isEntry[b]; found {
			return nil
		}
		return slices.DeleteFunc(b.PredList(), func(pred *ir.Block) bool {
			return !p.code.holds[pred.ID()] || !p.code.follows(pred, b) || firstKill[pred] != nil
		})
	})
	return found
}

func (l *local) forgetsValueAt(in *ir.Instr) bool {
	storesAll := in.Is(ir.OpStore) && in.Pointer() == ir.Value(l.alloca) &&
		in.Layout().StoreSize(in.AccessType()) >= allocaSize(l.alloca)
	return storesAll || in.IsLifetimeMarker()
}

// addressCrosses reports whether an address of an escaping variable may be taken in one run and used in another.
func (p *placement) addressCrosses(l *local) bool {
	beforeSuspension := func(in *ir.Instr) bool { return p.code.suspends[in.Block().ID()] || p.yields[in.Block().ID()] }
	if l.life == nil {
		return slices.ContainsFunc(l.accesses, beforeSuspension)
	}
	// The address is the same in all of the variable's lives, so passes may carry it from one into another, or take
	// it early.
	takenEarly := func(in *ir.Instr) bool {
		return beforeSuspension(in) && !l.life.covers(in.Block(), p.position[in.ID()])
	}
	recurs := func(start *ir.Instr) bool { return p.recurs[start.Block().ID()] }
	livesAgain := len(l.starts) > 1 && slices.ContainsFunc(l.starts, beforeSuspension) ||
		slices.ContainsFunc(l.starts, recurs)
	return p.outlivesRun(l) || livesAgain || slices.ContainsFunc(l.accesses, takenEarly)
}

// outlivesRun reports whether a variable may be alive at a suspension, as far as its markers tell.
func (p *placement) outlivesRun(l *local) bool {
	for b := range l.life {
		if p.code.isEntry[b] {
			return true
		}
	}
	return l.life == nil
}

// survives reports whether the memory of a dynamic alloca may still be there at a suspension. Exceptions are not
// followed, because an inlined function restores the stack only where it returns.
func (p *placement) survives(alloca *ir.Instr) (found bool) {
	tree := dom.Of(p.f)
	keepsAlloca := func(restore *ir.Instr) bool { // The stack was saved when the alloca was already on it.
		save := match.Intrinsic(restore.Arg(0), intrinsic.StackSave)
		return save != nil && tree.Available(alloca, save)
	}
	onwardFrom := func(in *ir.Instr) []*ir.Block {
		for ; !in.IsTerminator(); in = in.Next() {
			if in.Intrinsic() == intrinsic.StackRestore && !keepsAlloca(in) {
				return nil
			}
		}
		found = found || p.forks[in.Block()] != nil
		return slices.DeleteFunc(in.Block().SuccList(), (*ir.Block).IsPad)
	}
	walk(onwardFrom(alloca), func(b *ir.Block) []*ir.Block { return onwardFrom(b.First()) })
	return found
}

// forbidSharingOfCopies gives a field of its own to each variable that is used before the frame exists: it is copied
// there at llvm.coro.begin, whether it is alive or not.
func (p *placement) forbidSharingOfCopies(locals []*local) {
	tree := dom.Of(p.f)
	for _, l := range locals {
		if slices.ContainsFunc(l.accesses, func(in *ir.Instr) bool { return !tree.Available(p.begin, in) }) {
			l.life = nil
		}
	}
}
