package encode

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/solve"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// difference is a way in which the new function can fail to refine the old one.
type difference struct {
	solve.Goal
	describe func(r report) (before, after string)
}

func (w *world) differences() []difference {
	old, new := w.old, w.new
	list := []difference{{solve.Goal{Holds: new.undefined}, func(r report) (string, string) {
		return r.outcome(old), "undefined behaviour"
	}}}
	if !w.Refuting {
		list = append(list, difference{Goal: solve.Goal{Holds: old.cutOff.Or(new.cutOff)}})
	}
	w.doubtUnlikeCalls()
	w.doubtUnlikeLocals()
	list = append(list, w.resultDifferences()...)
	list = append(list, w.eventDifferences()...)
	list = append(list, difference{solve.Goal{Holds: old.course().Ne(new.course())}, report.courses})
	return slices.Concat(list, w.newStoresAtTheEnd(), w.newAccessesUnderNoAlias(), w.finalMemoryDifferences())
}

// course sums up how a run ends: after how many events, and whether in a call, in which one and how.
func (s *side) course() *term.Term {
	course := s.returned.calls.Pad(tokenBits + 2)
	for _, end := range s.halts {
		course = end.when.Ite(end.calls.Concat(end.token, end.unwinds, s.yes), course)
	}
	return course
}

// refines returns whether the old function could have given y where it gives x.
func (w *world) refines(x, y scalar) *term.Term {
	same := x.bits.Eq(y.bits)
	if x.isPointer() {
		same = same.And(w.grants(x, y)).Or(w.mayStandIn(x.block, y.block).And(y.bits.NonZero()))
	}
	return x.poison.Or(y.poison.Not().And(same))
}

// grants returns whether y may access all that x may, given that they have one address. No object is at null.
func (w *world) grants(x, y scalar) *term.Term {
	isNull := w.Bool(!w.nullIsValid(w.old.spaceOf(x))).And(x.bits.IsZero())
	isAlike := w.sameBlock(x.block, y.block).And(w.keepsBasis(x.via, y.via))
	return isAlike.Or(isNull, w.sameBlock(x.block, x.block.Int(0)))
}

const standIn = "an object that takes the place of another"

// mayStandIn returns whether another object may be as good as the one that the old function points to. Whether it is
// depends on what both hold for the rest of the run, so a proof cannot use it, and a counterexample must not.
func (w *world) mayStandIn(old, new *term.Term) *term.Term {
	isReplaceable := func(o *object) bool { return o.isLocal || o.isAnonymous }
	cond := w.is(old, isReplaceable).And(w.sameBlock(old, new).Not())
	if !cond.IsFalse() {
		w.approximate(standIn)
	}
	return w.Bool(w.Refuting).And(cond)
}

// valueGoals returns a goal for each scalar in which the new value can fail to refine the old one.
func (w *world) valueGoals(when *term.Term, old, new value) (goals []solve.Goal) {
	observations := [][2]value{{old, new}}
	// What the old function has frozen is one thing, and a new value that may be undef can be two.
	if w.old.freezes && slices.ContainsFunc(new, scalar.mayBeUndef) {
		observations = append(observations, [2]value{w.old.anotherUse(old), w.new.anotherUse(new)})
	}
	for _, pair := range observations {
		for i, x := range pair[0] {
			y := pair[1][i]
			goal := solve.Goal{Holds: when.And(w.refines(x, y).Not()), Unless: [][2]*term.Term{{x.bits, y.bits}}}
			if x.isPointer() {
				goal.Unless = append(goal.Unless, [2]*term.Term{x.block, y.block})
			}
			goals = append(goals, goal)
		}
	}
	return goals
}

func (w *world) resultDifferences() (list []difference) {
	old, new := w.old.returned, w.new.returned
	describe := func(r report) (string, string) { return r.outcome(w.old), r.outcome(w.new) }
	for _, goal := range w.valueGoals(old.when.And(new.when), old.result, new.result) {
		list = append(list, difference{goal, describe})
	}
	return list
}

func (w *world) sameCallee(x, y *invocation) *term.Term {
	if x.name == y.name && x.side != y.side && x.details != y.details { // It goes first as the likeliest obstacle.
		what := "how " + x.name + " is called (musttail, notail, or an attribute of the call)"
		w.suspects = slices.Insert(w.suspects, 0, suspect{x.when.And(y.when, x.calls.Eq(y.calls)), what})
	}
	switch {
	case x.signature != y.signature || (x.target == nil) != (y.target == nil):
		return w.no
	case x.target == nil || x.name != indirectCall && y.name != indirectCall:
		return w.Bool(x.name == y.name)
	case x.target.Width != y.target.Width:
		return w.no
	}
	return x.target.Eq(y.target)
}

func (w *world) argumentsRefine(old, new *invocation) *term.Term {
	all := w.yes
	for i, arg := range old.args {
		for n, x := range arg {
			all = all.And(w.refines(x, new.args[i][n]))
		}
	}
	return all
}

func (w *world) eventDifferences() (list []difference) {
	for _, old := range w.old.events {
		for _, new := range w.new.events {
			if old.calls != new.calls && old.calls.IsConst() && new.calls.IsConst() {
				continue
			}
			w.Spend(1)
			if together := old.calls.Eq(new.calls).And(old.when, new.when); !together.IsFalse() {
				list = append(list, w.callDifferences(together, old, new)...)
			}
		}
	}
	return list
}

func (w *world) callDifferences(together *term.Term, old, new *invocation) (list []difference) {
	describe := func(r report) (string, string) { return "does " + r.call(old), "does " + r.call(new) }
	same := w.sameCallee(old, new)
	list = append(list, difference{solve.Goal{Holds: together.And(same.Not())}, describe})
	if together = together.And(same); together.IsFalse() {
		return list
	}
	oldArgs, newArgs := slices.Concat(old.args...), slices.Concat(new.args...)
	for _, goal := range w.valueGoals(together, oldArgs, newArgs) {
		list = append(list, difference{goal, describe})
	}
	for i, x := range oldArgs {
		if y := newArgs[i]; x.isPointer() { // The callee would go on to do different things to the two objects.
			w.doubtWhere(together.And(y.poison.Not(), w.mayStandIn(x.block, y.block)), standIn)
		}
	}
	for _, at := range w.probes(term.Witness) {
		isRead := w.reaches(new, new.memory, at.block, ir.Ref)
		list = append(list, w.memoryDifference(together.And(isRead), at, old.memory, new.memory, old.name))
		list = append(list, w.newStore(together.And(isRead), at, old.memory, new.memory))
		list = append(list, w.writeAfterDeath(together.And(isRead.Not()), at.block, old, new))
	}
	return list
}

// writeAfterDeath keeps a function from being proved if a callee writes an object that only the old one keeps alive.
func (w *world) writeAfterDeath(when, block *term.Term, old, new *invocation) difference {
	diesEarly := w.no
	if !w.Refuting {
		isWritten := when.And(w.reaches(new, new.memory, block, ir.Mod))
		diesEarly = isWritten.And(w.isAliveIn(old.memory, block), w.isAliveIn(new.memory, block).Not())
	}
	if !diesEarly.IsFalse() {
		w.suspect(diesEarly, "a callee that writes a dead object")
	}
	return difference{Goal: solve.Goal{Holds: diesEarly}}
}

// probes returns locations that stand for all: one in each local, and one elsewhere for each size of address.
func (w *world) probes(tags term.Tags) (probes []location) {
	for _, width := range slices.Sorted(maps.Keys(w.accessed)) {
		if w.accessed[width].Writes() {
			probes = append(probes, w.externalProbe(width, tags))
		}
	}
	for _, o := range w.ordered {
		if o.isLocal {
			probes = append(probes, location{o.block, o.base.Add(w.Var(o.base.Width, tags))})
		}
	}
	return probes
}

func (w *world) externalProbe(width int, tags term.Tags) location {
	return location{externalBlock(w.Var(externalBits, tags)), w.Var(width, tags)}
}

// cellFor returns a byte as the outside sees it. Unknown bytes are compared by their first member.
func (s *side) cellFor(m *memory, at location) cell {
	c := s.cellIn(m, at)
	if s.memoryPick != nil {
		firstMember := map[*term.Term]*term.Term{s.memoryPick: s.memoryPick.Int(0)}
		c.bits = term.Substitution(term.Undef, firstMember).Rewrite(c.bits)
	}
	return c
}

// atAnotherUse returns a byte as whoever reads it again finds it.
func (s *side) atAnotherUse(c cell) cell {
	r := s.recast(term.Undef).Rewrite
	return cell{
		r(c.bits), r(c.poison), r(c.undef), r(c.intact), r(c.isPadded), r(c.isPaddedHere), r(c.isPointer), r(c.block),
		r(c.via),
	}
}

// needsSecondLook reports whether a proof must compare two uses of what the functions hand out. What the old function
// has frozen is one thing, and what the new one has in its place can be two.
func (w *world) needsSecondLook(newMayBeUndef bool) bool {
	isNeeded := newMayBeUndef && w.old.freezes && !w.Refuting
	if isNeeded {
		w.approximate("undef in place of what was frozen")
	}
	return isNeeded
}

// cellRefines is [world.refines] for bytes.
func (w *world) cellRefines(x, y cell) *term.Term {
	// Optimizers copy pointers as integers, so no counterexample rests on a byte having lost its object.
	isAlike := w.sameBlock(x.block, y.block).And(w.keepsBasis(x.via, y.via))
	keepsObject := x.isPointer.Implies(y.isPointer.Ite(isAlike, w.Bool(w.Refuting)))
	same := x.bits.Eq(y.bits).And(x.isPadded.Eq(y.isPadded), keepsObject)
	same = same.Or(x.isPointer.And(y.isPointer, w.mayStandIn(x.block, y.block)))
	if !x.isPointer.IsFalse() && x != y {
		w.approximate("a pointer in memory")
	}
	return x.poison.Ite(keepsIntactBits(x, y), y.poison.Not().And(x.undef.Or(y.undef.Not().And(same))))
}

// cellDiffers returns whether a byte, or its being there at all, tells one memory from another that should refine it.
func (w *world) cellDiffers(at location, oldSide, newSide *side, old, new *memory) *term.Term {
	x, y := oldSide.cellFor(old, at), newSide.cellFor(new, at)
	refines := w.cellRefines(x, y)
	if oldSide != newSide && w.needsSecondLook(y.bits.Tags&term.Undef != 0) {
		refines = refines.And(w.cellRefines(oldSide.atAnotherUse(x), newSide.atAnotherUse(y)))
	}
	isAlive := w.isAliveIn(old, at.block)
	if o := w.byBlock[at.block]; o != nil && o.isLocal {
		isInside := at.address.Sub(o.base).Ult(o.size)
		return isAlive.And(isInside, w.isAliveIn(new, at.block).And(refines).Not())
	}
	return isAlive.Ne(w.isAliveIn(new, at.block)).Or(isAlive.And(refines.Not()))
}

// memoryDiffers returns whether a pure call reads something else than an earlier one does. The location is the
// solver's to choose. If it chooses one that agrees, the two calls give the same, which they may do in any case.
func (w *world) memoryDiffers(call, earlier *invocation, tags term.Tags) *term.Term {
	differs := w.no
	if call.memory == earlier.memory {
		return differs
	}
	probes := w.probes(tags)
	if len(call.side.events) > 0 || len(earlier.side.events) > 0 {
		probes = append(probes, w.externalProbe(w.layout.PointerBits(0), tags))
	}
	for _, at := range probes {
		reads := func(c *invocation) *term.Term { return w.reaches(c, c.memory, at.block, ir.Ref) }
		if isRead := reads(call).Or(reads(earlier)); !isRead.IsFalse() {
			differs = differs.Or(isRead.And(w.cellDiffers(at, call.side, earlier.side, call.memory, earlier.memory)))
		}
	}
	return differs
}

func (w *world) memoryDifference(when *term.Term, at location, old, new *memory, moment string) difference {
	if o := w.byBlock[at.block]; when.IsFalse() || o != nil && w.Refuting && !o.isShared {
		return difference{Goal: solve.Goal{Holds: w.no}}
	}
	goal := solve.Goal{Holds: when.And(w.cellDiffers(at, w.old, w.new, old, new)), Unless: w.likeStores()}
	return difference{goal, func(r report) (string, string) {
		before := fmt.Sprintf("has %s at %s, at %s", r.cell(w.old, old, at), r.location(at), moment)
		return before, fmt.Sprintf("has %s there", r.cell(w.new, new, at))
	}}
}

// likeStores pairs the values that the two functions store at the same place, the last ones first.
func (w *world) likeStores() (pairs [][2]*term.Term) {
	unpaired := slices.Clone(w.new.stores)
	for _, old := range slices.Backward(w.old.stores) {
		for i, new := range slices.Backward(unpaired) {
			if new != nil && new.at == old.at && old.stored.bits.Tags&term.Universal != 0 {
				pairs, unpaired[i] = append(pairs, [2]*term.Term{old.stored.bits, new.stored.bits}), nil
				break
			}
		}
	}
	return pairs
}

// finalMemoryDifferences compares what the caller finds after a return, or after an exception.
func (w *world) finalMemoryDifferences() (list []difference) {
	oldWhen, oldMemory := w.old.finalMemory()
	newWhen, newMemory := w.new.finalMemory()
	for _, at := range w.probes(term.Witness) {
		isSeen := w.yes
		if o := w.byBlock[at.block]; o != nil {
			isSeen = w.hasEscapedIn(newMemory, o)
			for _, x := range w.new.returned.result {
				if x.isPointer() {
					isSeen = isSeen.Or(w.new.returned.when.And(w.sameBlock(x.block, o.block)))
				}
			}
			isSeen = isSeen.And(w.Bool(o.isHeap))
		}
		list = append(list, w.memoryDifference(oldWhen.And(newWhen, isSeen), at, oldMemory, newMemory, "the end"))
	}
	return list
}

// newStore keeps a function from being proved if it writes a byte that the old one leaves alone. Even with the value
// that is there already, that races with other threads, unless there are none that can see the byte.
func (w *world) newStore(when *term.Term, at location, old, new *memory) difference {
	isNew := w.no
	if !w.Refuting && w.byBlock[at.block] == nil {
		isNew = when.And(w.new.hasWritten(new, at), w.old.hasWritten(old, at).Not())
	}
	if !isNew.IsFalse() {
		w.suspect(isNew, "a new store that other threads can see")
	}
	return difference{Goal: solve.Goal{Holds: isNew}}
}

// newStoresAtTheEnd is [world.newStore] for each way in which a run ends. Other threads go on even if it never returns.
func (w *world) newStoresAtTheEnd() (list []difference) {
	lastMemory := func(s *side) *memory {
		m := s.returned.memory
		for _, end := range s.halts {
			m = joinMemories(end.when, end.memory, m)
		}
		return m
	}
	old, new, endAlike := lastMemory(w.old), lastMemory(w.new), w.old.course().Eq(w.new.course())
	for _, at := range w.probes(term.Witness) {
		list = append(list, w.newStore(endAlike, at, old, new), w.lostInitialization(endAlike, at, old, new))
	}
	return list
}

// finalMemory returns whether the caller goes on, and with which memory. Optimizers move stores across a call that
// may unwind if it does not read them, so no counterexample rests on an exception.
func (s *side) finalMemory() (when *term.Term, m *memory) {
	when, m = s.returned.when, s.returned.memory
	for _, end := range s.halts {
		if unwinds := end.when.And(end.unwinds); !unwinds.IsFalse() && len(s.stores)+len(s.accessed) > 0 {
			if s.approximate("the memory that an exception leaves"); !s.Refuting {
				when, m = when.Or(unwinds), joinMemories(unwinds, end.memory, m)
			}
		}
	}
	return when, m
}

// doubtUnlikeCalls rules out counterexamples that only show events to have been dropped or moved, where that may
// be right.
func (w *world) doubtUnlikeCalls() {
	old, new := w.old, w.new
	for name, kind := range old.callees {
		other := new.callees[name]
		isMixed := (kind.isPure || other.isPure) && (kind.isEvent || other.isEvent)
		w.doubtWhere(w.Bool(isMixed), "a callee that has side effects at only some calls")
	}
	// The attributes of a declaration hold for an indirect call of it too, but are not applied there.
	if _, isIndirect := old.callees[indirectCall]; isIndirect {
		for _, o := range w.ordered {
			callee, _ := o.global[1].(*ir.Function)
			becomesDirect := callee != nil && new.callees[o.name] != callKind{} && old.callees[o.name] == callKind{}
			w.doubtWhere(w.Bool(becomesDirect && callee.Attrs() != nil), "an indirect call that becomes direct")
		}
	}
	isMovable := func(e *invocation) bool { return e.isMovable }
	if !slices.ContainsFunc(old.events, isMovable) {
		return
	}
	isSingle := len(old.events) == 1 && len(new.events) == 1 && old.events[0].name == new.events[0].name
	w.doubtWhere(w.Bool(!isSingle).Or(old.course().Ne(new.course())), "the order of calls with limited effects")
}

// doubtUnlikeLocals rules out counterexamples that rest on how the locals of the two functions have been paired.
func (w *world) doubtUnlikeLocals() {
	unpairedHeap := false
	all := slices.Concat(w.old.locals, w.new.locals)
	for _, l := range all {
		unpairedHeap = unpairedHeap || l.isHeap && !l.isShared
		if !l.isShared || w.choosesAddresses {
			w.doubtWhere(l.escapes, "a local object that a callee keeps")
		}
	}
	for _, l := range all {
		if l.isHeap && unpairedHeap {
			w.doubtWhere(l.failed, "an allocation that fails")
		}
	}
}
