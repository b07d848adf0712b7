package sccp

import (
	"math"

	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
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

func (c cell) isUnset() bool { return c.Kind() == notYet.Kind() }

// raise makes c cover more too, and reports whether that changed it. A range may grow limit times.
func (c *cell) raise(more lattice.Value, limit int) bool {
	joined := c.Join(more)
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

// rangeOf returns the integers that each use of a value of type t will see. A constant counts even if it may be
// undef, since the pass replaces the value by that constant.
func rangeOf(v lattice.Value, t *ir.Type) ranges.Range {
	if v.IsExact() {
		return v.RangeChoosingUndef(t)
	}
	return v.Range(t)
}
