package facts

import (
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Memo holds the known bits of values until the next edit of their function. Its zero value is ready for
// [Query.WithMemo], and one can serve many functions in turn.
//
// Each value has an entry of its own. If two shared one, answers would depend on how the values happen to be numbered.
type Memo struct {
	entries []memoEntry // by ID
	// A stamp is the function's count of edits plus offset. Each function starts above latest, so that none finds the
	// entries of an earlier one current.
	offset, latest uint64
	// reach is that of the answer that is being worked out.
	reach reach
}

// reach says where an answer holds, which depends on how much of the query's point was looked at.
type reach uint8

const (
	everywhere reach = iota
	inBlock
	atPoint
)

type memoEntry struct {
	stamp     uint64
	zero, one uint64
	scope
}

// scope says which questions an entry answers. As a struct of its own, it lets Go keep an entry in registers.
type scope struct {
	place        int32
	reach        reach
	depth        uint8
	choosesUndef bool
}

// WithMemo returns q so that it, and the queries made from it, remember known bits between edits. That pays for
// a pass that asks about every instruction. An answer may then see further than a first one would.
// Queries that had the memo before must no longer be used.
func (q Query) WithMemo(m *Memo) Query {
	changed := *q.setting
	changed.memo, q.setting = m, &changed
	m.offset = m.latest + 1 - q.fn.Edits()
	return q
}

// limitTo records that the answer in hand holds no further than that from q's point.
func (q Query) limitTo(r reach) {
	if q.memo != nil {
		q.memo.reach = max(q.memo.reach, r)
	}
}

// place returns a number that is the same for the points that are within reach of q's.
func (q Query) place(r reach) int32 {
	switch r {
	case inBlock:
		return int32(q.at.Block().ID())
	case atPoint:
		return int32(q.at.ID())
	}
	return 0
}

// remembers reports whether q keeps its answers about values of that width.
func (q Query) remembers(width int) bool {
	return q.memo != nil && q.at != nil && q.at.Block() != nil && width <= 64 && q.skippedLanes == 0
}

// rememberedBits is computeBits for the instruction or argument v, which has that ID.
func (q Query) rememberedBits(v ir.Value, id, width int) knownbits.Bits {
	m := q.memo
	if id >= len(m.entries) {
		m.entries = append(m.entries, make([]memoEntry, q.fn.NumValueIDs()-len(m.entries))...)
	}
	stamp, e := m.offset+q.fn.Edits(), &m.entries[id]
	holdsHere := e.stamp == stamp && e.place == q.place(e.reach)
	if holdsHere && e.depth <= q.depth && e.choosesUndef == q.has(choosingUndef) {
		q.limitTo(e.reach)
		return knownbits.Bits{Zero: apint.New(width, e.zero), One: apint.New(width, e.one)}
	}
	outer := m.reach
	m.reach = everywhere
	known := q.computeBits(v, width)
	asked := scope{place: q.place(m.reach), reach: m.reach, depth: q.depth, choosesUndef: q.has(choosingUndef)}
	m.entries[id] = memoEntry{stamp, known.Zero.Uint64(), known.One.Uint64(), asked}
	m.latest, m.reach = stamp, max(m.reach, outer)
	return known
}
