package scev

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// store is the room that all analyses of one function share. A loop pass starts one after each edit, and a table as
// large as the function for each would make that quadratic.
type store struct {
	versions uint64       // how many have been handed out
	instrs   []instrNotes // by ID
}

func newStore(*ir.Function) *store { return &store{} }

// newVersion returns a number that no notes bear yet.
func (s *store) newVersion() uint64 {
	s.versions++
	return s.versions
}

// instrNotes is what has been worked out about an instruction in one version of the function.
type instrNotes struct {
	version  uint64
	exprs    [tiers]*Expr
	facts    *valueFacts
	chain    *inductionChain
	hasChain bool  // the search is over, although it may have found none
	height   int32 // 0 until it is known
}

// notesAbout returns a pointer that stays good until the next edit.
func (f *function) notesAbout(in *ir.Instr) *instrNotes {
	version, s := f.current().version, f.store
	if missing := f.fn.NumValueIDs() - len(s.instrs); missing > 0 {
		s.instrs = append(s.instrs, make([]instrNotes, missing)...)
	}
	known := &s.instrs[in.ID()]
	if known.version != version {
		*known = instrNotes{version: version}
	}
	return known
}

// notes is what one tier has worked out about a node in one version of the function. It hangs on the node to save
// hashing.
type notes struct {
	version  uint64
	ranges   [2]ranges.Range // unsigned and signed; of no width until they are known
	multiple apint.Int
}

func (a *Analysis) notesOn(e *Expr) *notes {
	if e.owner != a.function {
		foreign := *e
		e = a.intern(&foreign, e.operands)
	}
	switch known, version := e.notes[a.tier], a.current().version; {
	case known == nil:
		e.notes[a.tier] = &a.nodes.spareNotes.Take(1)[0]
		e.notes[a.tier].version = version
	case known.version != version:
		*known = notes{version: version}
	}
	return e.notes[a.tier]
}

// table remembers answers. The zero table is empty.
type table[K comparable, V any] map[K]V

// get returns the answer for a key, which it computes on first use. Only finished answers are stored.
func (t *table[K, V]) get(key K, compute func() V) V {
	answer, ok := (*t)[key]
	if !ok {
		answer = compute()
		t.set(key, answer)
	}
	return answer
}

func (t *table[K, V]) set(key K, answer V) {
	if *t == nil {
		*t = table[K, V]{}
	}
	(*t)[key] = answer
}

// clear empties the table. It keeps the room only of a small one, since emptying that again will be cheap.
func (t *table[K, V]) clear() {
	const small = 64
	if len(*t) > small {
		*t = nil
	}
	clear(*t)
}
