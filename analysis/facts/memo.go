package facts

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// memo holds the known bits of instructions until the next edit of their function.
type memo struct {
	entries []memoEntry // by the low bits of the ID
	// usedPoint is set whenever an answer may depend on where the question was asked.
	usedPoint bool
}

type memoEntry struct {
	of           *ir.Instr
	at           *ir.Instr // nil if the answer holds everywhere
	edits        uint64
	zero, one    uint64
	depth        uint8
	choosesUndef bool
}

// WithMemo returns q so that it, and the queries made from it, remember known bits between edits. That pays for
// a pass that asks about every instruction. An answer may then see further than a first one would.
func (q Query) WithMemo() Query {
	const fewestInstrs, mostEntries = 16, 256
	if n := q.fn.NumInstrs(); n >= fewestInstrs {
		q.memo = &memo{entries: make([]memoEntry, min(mostEntries, 1<<bits.Len(uint(n/4))))}
	}
	return q
}

// usePoint records that q's point is about to be looked at.
func (q Query) usePoint() {
	if q.memo != nil {
		q.memo.usedPoint = true
	}
}

func (q Query) rememberedBits(in *ir.Instr, width int) knownbits.Bits {
	m := q.memo
	e := &m.entries[in.ID()&(len(m.entries)-1)]
	isCurrent := e.of == in && e.edits == q.fn.Edits()
	suitsQuery := e.depth <= q.depth && (e.at == nil || e.at == q.at) && e.choosesUndef == q.choosesUndef
	if isCurrent && suitsQuery {
		m.usedPoint = m.usedPoint || e.at != nil
		return knownbits.Bits{Zero: apint.New(width, e.zero), One: apint.New(width, e.one)}
	}
	outer := m.usedPoint
	m.usedPoint = false
	known := q.computeBits(in, width)
	*e = memoEntry{
		of: in, edits: q.fn.Edits(), zero: known.Zero.Uint64(), one: known.One.Uint64(),
		depth: q.depth, choosesUndef: q.choosesUndef,
	}
	if m.usedPoint {
		e.at = q.at
	}
	m.usedPoint = m.usedPoint || outer
	return known
}
