package sccp

import (
	"math"
	"slices"

	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/internal/scratch"
	"github.com/lithe/lithe/ir"
)

// cell is what is known of a value so far. It only ever rises in the lattice.
type cell struct {
	lattice.Value
	extensions uint8 // how often its range has grown
}

// A loop would grow a range one step at a time, so one that has grown often enough is given up. This is widening.
const (
	maxExtensions = 10 // for arguments, results and loads of variables; a phi's limit follows from its edges
	unlimited     = math.MaxInt
)

// raise makes c cover more too, and reports whether that changed it. A range may grow limit times.
func (c *cell) raise(more *lattice.Value, limit int) bool {
	if c.Kind() == lattice.Unreached {
		c.Value = *more
		return more.Kind() != lattice.Unreached
	}
	joined := c.Join(*more)
	if joined == c.Value {
		return false
	}
	if c.Kind() == lattice.Range && joined != c.OrUndef(true) {
		// Even without a limit the count ends every cycle, also one that passes no phi, call or load.
		if c.extensions++; int(c.extensions) > limit || c.extensions == math.MaxUint8 {
			joined = lattice.Anything()
		}
	}
	c.Value = joined
	return true
}

// table holds the cells of one function's values: one for each field of a struct, and one for any other value.
// Most values go from the bottom of the lattice straight to the top, and need no room.
type table struct {
	places []int32 // by value ID: atBottom, atTop, or 1 more than the index of the first cell
	cells  []cell
}

const (
	atBottom = 0
	atTop    = -1
)

func (t *table) reset(f *ir.Function) {
	const instrsPerCell = 3 // It is a guess, which saves growing the table.
	t.places = scratch.Zeroed(t.places, f.NumValueIDs())
	t.cells = slices.Grow(t.cells[:0], f.NumInstrs()/instrsPerCell)
}

func (t *table) isAtTop(id int) bool { return t.places[id] == atTop }

// isReached reports whether a value with one cell has left the bottom.
func (t *table) isReached(id int) bool {
	place := t.places[id]
	return place == atTop || place != atBottom && t.cells[place-1].Kind() != lattice.Unreached
}

func (t *table) get(id, field int) lattice.Value {
	switch place := t.places[id]; place {
	case atBottom:
		return notYet
	case atTop:
		return lattice.Anything()
	default:
		return t.cells[int(place)-1+field].Value
	}
}

// cell returns a field's cell, which is valid until the next call. It is nil for a value that is at the top.
func (t *table) cell(id, field, fields int) *cell {
	switch t.places[id] {
	case atTop:
		return nil
	case atBottom:
		t.places[id] = int32(len(t.cells)) + 1
		t.cells = append(t.cells, make([]cell, fields)...)
	}
	return &t.cells[int(t.places[id])-1+field]
}

// raise is [cell.raise] for one of a value's fields.
func (t *table) raise(id, field, fields int, more *lattice.Value, limit int) bool {
	switch {
	case t.isAtTop(id) || more.Kind() == lattice.Unreached:
		return false
	case fields == 1 && more.IsAnything():
		t.places[id] = atTop
		return true
	}
	c := t.cell(id, field, fields)
	changed := c.raise(more, limit)
	if fields == 1 && c.IsAnything() {
		t.places[id] = atTop
	}
	return changed
}

// rangeOf returns the integers that each use of a value of type t will see. A constant counts even if it may be
// undef, since the pass replaces the value by that constant.
func rangeOf(v lattice.Value, t *ir.Type) ranges.Range {
	if v.IsExact() {
		return v.RangeChoosingUndef(t)
	}
	return v.Range(t)
}
