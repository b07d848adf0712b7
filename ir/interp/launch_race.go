package interp

// This file finds data races between the work-items of a launch: two accesses to one byte, of which one writes, and
// neither happens before the other. It uses vector clocks and a bounded history for each byte, as in Flanagan and
// Freund, "FastTrack: Efficient and Precise Dynamic Race Detection" (PLDI 2009).
//
// Accesses are ordered by a barrier of the work-group, by a barrier of the wave, and by release and acquire within a
// work-group. Three kinds of conflict are no race: between atomic accesses, between volatile accesses of one wave,
// which runs in lockstep, and between writes of the same value.

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
)

// touch is an access by a work-item.
type touch struct {
	by                       *op
	item                     int
	time                     int64
	writes, atomic, volatile bool
}

// history keeps two reads and two writes of a byte that are not known to be ordered: the earliest and the latest.
type history struct{ reads, writes [2]*touch }

// itemsRace is why a check discards a launch.
const itemsRace = "its work-items race"

const historyPage = 64 // bytes

// address is a place in memory.
type address struct {
	object *object
	at     int64
}

// clock says up to which time each work-item of the group is known to have come. nil knows nothing. It is immutable.
type clock []int64

func (c clock) join(other clock) clock {
	if c == nil || other == nil {
		return append(c, other...)
	}
	joined := slices.Clone(c)
	for i, time := range other {
		joined[i] = max(joined[i], time)
	}
	return joined
}

// knowledge is what one work-item has learnt of the others.
type knowledge struct {
	seen clock
	// unfenced has come by relaxed atomic reads, and counts from the next acquire fence on.
	unfenced clock
	// A relaxed atomic write publishes what was known at the last release fence.
	fenced   clock
	fencedAt int64
}

// races is the race detector of a launch. A plain run watches local memory, and a check all memory that is shared.
type races struct {
	*launch
	now       int64
	histories map[address]*[historyPage]history
	// The bytes of one access nearly always share a page.
	lastPage      address
	lastHistories *[historyPage]history

	// These start afresh with each work-group.
	barrierAt int64
	items     []knowledge
	released  map[address]clock

	rewrite rewrite

	// The rest serves a check.
	// readsEarly says that a lane has read what another lane of its wave went on to write.
	readsEarly bool
	// found describes the first other race of the new code.
	found string
	// readIsRacy says that every byte of the last read raced with a write in the same work-group.
	readIsRacy bool
	atomics    atomicOrder
}

// rewrite is a write that races with an earlier one, unless it turns out to leave the bytes as they are.
type rewrite struct {
	address
	before         []cell
	earlier, later *touch
}

func (r *races) startGroup() {
	r.barrierAt, r.items, r.released = r.now, make([]knowledge, r.size.count()), nil
}

func (r *races) groupBarrier() { r.barrierAt = r.now }

// waveBarrier orders the accesses of the lanes that run it together.
func (r *races) waveBarrier(w *wave, lanes laneSet) {
	all := make(clock, len(r.items))
	var last clock
	for lane := range lanes.all() {
		if seen := r.items[w.first+lane].seen; seen != nil && (last == nil || &seen[0] != &last[0]) {
			all, last = all.join(seen), seen
		}
		all[w.first+lane] = r.now
	}
	for lane := range lanes.all() {
		r.items[w.first+lane].seen = all
	}
}

func acquires(o ir.Ordering) bool { return o == ir.Acquire || o >= ir.AcquireRelease }
func releases(o ir.Ordering) bool { return o >= ir.Release }

func (r *races) fence(index int, ordering ir.Ordering) {
	k := &r.items[index]
	if acquires(ordering) && k.unfenced != nil {
		k.seen, k.unfenced = k.seen.join(k.unfenced), nil
	}
	if releases(ordering) {
		k.fenced, k.fencedAt = k.seen, r.now
	}
}

// synchronize passes knowledge through an atomic access.
func (r *races) synchronize(t *touch, at address) {
	index, ordering := t.item-r.firstItem, t.by.in.Ordering()
	k := &r.items[index]
	if !t.writes {
		if news := r.released[at]; news != nil && acquires(ordering) {
			k.seen = k.seen.join(news)
		} else if news != nil {
			k.unfenced = k.unfenced.join(news)
		}
		return
	}
	known, own := k.fenced, k.fencedAt
	if releases(ordering) {
		known, own = k.seen, r.now
	}
	if own <= r.barrierAt {
		return // The barrier has told everyone as much.
	}
	news := make(clock, len(r.items)).join(known).join(r.released[at])
	news[index] = max(news[index], own)
	if r.released == nil {
		r.released = map[address]clock{}
	}
	r.released[at] = news
}

// precedes reports whether an earlier access to o happens before the present one.
func (r *races) precedes(earlier, t *touch, o *object) bool {
	if earlier.item < r.firstItem {
		return o.space == gpu.Local // Each work-group has its own.
	}
	seen := r.items[t.item-r.firstItem].seen
	return earlier.item == t.item || earlier.time <= r.barrierAt ||
		seen != nil && earlier.time <= seen[earlier.item-r.firstItem]
}

func (r *races) inOneWave(a, b *touch) bool {
	return a.item >= r.firstItem && (a.item-r.firstItem)/r.WaveSize == (b.item-r.firstItem)/r.WaveSize
}

// conflict returns one of the earlier accesses that t races with, or nil.
func (r *races) conflict(earlier *[2]*touch, t *touch, o *object) *touch {
	for _, e := range earlier {
		if e == nil || e.atomic && t.atomic || r.precedes(e, t, o) {
			continue
		}
		if inLockstep := e.volatile && t.volatile && r.inOneWave(e, t); !inLockstep {
			return e
		}
	}
	return nil
}

func (r *races) history(o *object, at int64) *history {
	if page := (address{o, at / historyPage}); page != r.lastPage {
		if r.histories[page] == nil {
			r.histories[page] = new([historyPage]history)
		}
		r.lastPage, r.lastHistories = page, r.histories[page]
	}
	return &r.lastHistories[at%historyPage]
}

func (r *races) wasWritten(o *object, at int64) bool { return r.history(o, at).writes[0] != nil }

// note is told of each access before it happens.
func (r *races) note(w *wave, o *object, at, size int64, kind ir.Access) {
	by := r.m.at
	if o.kind == stackObject || o.readOnly || by == nil || size == 0 {
		return
	}
	r.finishWrite()
	isWatched, isAtomic := o.space == gpu.Local || r.m.trial != nil, by.in.IsAtomic()
	if !isWatched && !isAtomic {
		return
	}
	r.now++
	t := &touch{by, w.item(), r.now, kind.Writes(), isAtomic, by.in.IsVolatile()}
	if t.atomic {
		r.synchronize(t, address{o, at})
	}
	if r.m.trial != nil && (t.atomic || t.volatile) {
		r.atomics.note(o, at, t, w.commutes)
	}
	if isWatched {
		r.compareWithHistory(t, o, at, size)
	}
}

func (r *races) compareWithHistory(t *touch, o *object, start, size int64) {
	r.readIsRacy = !t.writes
	for at := start; at < start+size; at++ {
		h := r.history(o, at)
		write := r.conflict(&h.writes, t, o)
		r.readIsRacy = r.readIsRacy && write != nil && write.item >= r.firstItem
		slots := &h.reads
		if t.writes {
			slots = &h.writes
			if read := r.conflict(&h.reads, t, o); read != nil {
				r.report(read, t, address{o, at})
			}
		}
		switch {
		case write == nil:
		case !t.writes:
			r.report(write, t, address{o, at})
		case r.rewrite.later == nil:
			r.rewrite = rewrite{address{o, at}, slices.Clone(o.cells[at : start+size]), write, t}
		}
		if slots[0] == nil || r.precedes(slots[0], t, o) {
			slots[0] = t
		} else {
			slots[1] = t
		}
	}
}

// finishWrite judges the last write, once it has happened.
func (r *races) finishWrite() {
	if r.rewrite.later == nil {
		return
	}
	w := r.rewrite
	if r.rewrite = (rewrite{}); !slices.Equal(w.before, w.object.cells[w.at:][:len(w.before)]) {
		r.report(w.earlier, w.later, w.address)
	}
}

func (r *races) report(earlier, later *touch, at address) {
	m := r.m
	switch {
	case m.trial == nil:
		stop := m.newStop(Undefined, "%s", r.describe(earlier, later, at))
		stop.Other = earlier.by.origin
		panic(stop)
	case !earlier.writes && r.inOneWave(earlier, later):
		// The hardware gives the read the old value. A check goes on, as long as that stays so in the new code.
		r.readsEarly = true
	case m.choices == trackAll:
		m.stop(Undefined, itemsRace)
	case r.found == "":
		r.found = r.describe(earlier, later, at)
	}
}

func (r *races) describe(earlier, later *touch, at address) string {
	verb := func(t *touch, write, read string) string {
		if t.writes {
			return write
		}
		return read
	}
	other := "another work-group"
	if earlier.item >= r.firstItem {
		other = "work-item " + r.size.describe(r.size.position(earlier.item-r.firstItem))
	}
	return fmt.Sprintf("a data race on %s: work-item %s of work-group %s %s what %s has %s",
		at.object.describe(at.at), r.size.describe(r.size.position(later.item-r.firstItem)),
		r.groups().describe(r.group), verb(later, "writes", "reads"), other, verb(earlier, "written", "read"))
}
