package lazyvalue

import (
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/internal/dense"
	"github.com/lithe/lithe/internal/scratch"
	"github.com/lithe/lithe/ir"
)

// memo holds what has been worked out. Nothing is ever removed: an entry counts only while it is new enough.
type memo struct {
	values []valueMemo // by ID
	blocks []blockMemo // by ID
	places dense.Index[place]
	away   []entry         // by the ID of a place
	facts  []lattice.Value // Entries point to these, which never change.
	// Entries from before resetAt are void, and so are those from before retryFrom that know nothing.
	clock, resetAt, retryFrom int32
}

var memos scratch.Pool[memo]

// newMemo returns an empty memo, in the room of an old one if there is any.
func newMemo(f *ir.Function) *memo {
	m := memos.Get()
	*m = memo{values: m.values[:0], blocks: m.blocks[:0], places: m.places, away: m.away, facts: m.facts[:0]}
	m.places.Reset(f.NumBlocks())
	m.away = scratch.Zeroed(m.away, 1)
	return m
}

// Release ends the use of a, so that the next analysis can have its memory.
func (a *Analysis) Release() {
	memos.Put(a.memo)
	a.memo = nil
}

// place is a value in another block than its own, by their IDs.
type place struct{ value, block int32 }

func (p place) Hash() uint64 { return uint64(p.value)<<32 | uint64(p.block) }

type entry struct {
	fact *lattice.Value // nil if nothing is known, which is most often so
	time int32
}

type valueMemo struct {
	atHome      entry // where it is defined
	mentions    mentions
	mentionTime int32
}

type blockMemo struct {
	forgotten int32
	// accessed are the objects that the block cannot get past if they are null.
	accessed   []ir.Value
	accessTime int32
}

// Reset forgets everything, as is needed when an instruction has lost a flag or metadata.
func (a *Analysis) Reset() {
	a.Retry()
	a.resetAt = a.clock
}

// ForgetBlock forgets what is known in a block that has gained or lost instructions with effects.
func (a *Analysis) ForgetBlock(b *ir.Block) {
	a.clock++
	a.block(b).forgotten = a.clock
}

// Retry makes a look again where it has found nothing, which may succeed once paths have been separated.
func (a *Analysis) Retry() {
	a.clock++
	a.retryFrom = a.clock
}

// grown returns a table with at least n entries.
func grown[T any](table []T, n int) []T { return append(table, make([]T, n-len(table))...) }

// value returns an entry that is good until the next call.
func (a *Analysis) value(id int) *valueMemo {
	if id >= len(a.values) {
		a.values = grown(a.values, a.fn.NumValueIDs())
	}
	return &a.values[id]
}

func (a *Analysis) block(b *ir.Block) *blockMemo {
	if b.ID() >= len(a.blocks) {
		a.blocks = grown(a.blocks, a.fn.NumBlockIDs())
	}
	return &a.blocks[b.ID()]
}

// anything is the fact that stands for an entry without one.
var anything = lattice.Anything()

// recall returns nil if the question is still open.
func (a *Analysis) recall(v variable, b *ir.Block) *lattice.Value {
	var known entry
	if b == v.home {
		known = a.value(v.id).atHome
	} else {
		known = a.away[a.places.Find(place{int32(v.id), int32(b.ID())})]
	}
	switch {
	case known.time < a.resetAt || b.ID() < len(a.blocks) && known.time < a.blocks[b.ID()].forgotten:
		return nil
	case known.fact != nil || known.time < a.retryFrom:
		return known.fact
	}
	return &anything
}

func (a *Analysis) remember(v variable, b *ir.Block, fact *lattice.Value) {
	if b == v.home {
		a.value(v.id).atHome = entry{fact, a.clock}
		return
	}
	id, isNew := a.places.Add(place{int32(v.id), int32(b.ID())})
	if isNew {
		a.away = append(a.away, entry{})
	}
	a.away[id] = entry{fact, a.clock}
}
