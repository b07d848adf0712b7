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
	// usedPoint is set whenever an answer may depend on where the question was asked.
	usedPoint bool
}

type memoEntry struct {
	stamp        uint64
	zero, one    uint64
	at           int32 // the ID of the point, or everywhere
	depth        uint8
	choosesUndef bool
}

const everywhere = -1

// WithMemo returns q so that it, and the queries made from it, remember known bits between edits. That pays for
// a pass that asks about every instruction. An answer may then see further than a first one would.
// Queries that had the memo before must no longer be used.
func (q Query) WithMemo(m *Memo) Query {
	m.offset, q.memo = m.latest+1-q.fn.Edits(), m
	return q
}

// usePoint records that q's point is about to be looked at.
func (q Query) usePoint() {
	if q.memo != nil {
		q.memo.usedPoint = true
	}
}

// remembers reports whether q keeps its answers about values of that width.
func (q Query) remembers(width int) bool {
	return q.memo != nil && q.at != nil && width <= 64 && q.skippedLanes == 0
}

// rememberedBits is computeBits for the instruction or argument v, which has that ID.
func (q Query) rememberedBits(v ir.Value, id, width int) knownbits.Bits {
	m := q.memo
	if id >= len(m.entries) {
		m.entries = append(m.entries, make([]memoEntry, q.fn.NumValueIDs()-len(m.entries))...)
	}
	stamp, point, e := m.offset+q.fn.Edits(), int32(q.at.ID()), &m.entries[id]
	holdsHere := e.stamp == stamp && (e.at == everywhere || e.at == point)
	if holdsHere && e.depth <= q.depth && e.choosesUndef == q.choosesUndef {
		m.usedPoint = m.usedPoint || e.at != everywhere
		return knownbits.Bits{Zero: apint.New(width, e.zero), One: apint.New(width, e.one)}
	}
	outer := m.usedPoint
	m.usedPoint = false
	known := q.computeBits(v, width)
	if !m.usedPoint {
		point = everywhere
	}
	m.entries[id] = memoEntry{stamp, known.Zero.Uint64(), known.One.Uint64(), point, q.depth, q.choosesUndef}
	m.latest, m.usedPoint = stamp, m.usedPoint || outer
	return known
}
