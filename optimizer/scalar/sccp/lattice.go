package sccp

import (
	"math"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
)

type kind uint8

const (
	unreached kind = iota // no value yet
	undefined
	constant    // one constant that is not a scalar integer
	notConstant // anything but one constant
	inRange
	varying
)

// cell is what is known of a value so far. It only ever moves towards varying.
type cell struct {
	kind       kind
	maybeUndef bool  // for a range
	extensions uint8 // how often the range has grown
	value      ir.Constant
	span       ranges.Range
}

// A range that has grown this often is given up, since a loop would grow it one step at a time.
const (
	maxExtensions = 10
	unlimited     = math.MaxInt
)

func cellOf(c ir.Constant) cell {
	if n, ok := c.(*ir.ConstInt); ok {
		return rangeCell(ranges.Of(n.Value()))
	}
	if ir.IsUndefOrPoison(c) {
		return cell{kind: undefined}
	}
	return cell{kind: constant, value: c}
}

func rangeCell(r ranges.Range) cell {
	switch {
	case r.IsFull():
		return cell{kind: varying}
	case r.IsEmpty():
		return cell{}
	}
	return cell{kind: inRange, span: r}
}

func nonNullCell(t *ir.Type) cell { return cell{kind: notConstant, value: ir.Zero(t)} }

func (c *cell) isNonNull() bool { return c.kind == notConstant && ir.IsZero(c.value) }

// isOpen reports whether any value may still be chosen.
func (c *cell) isOpen() bool { return c.kind <= undefined }

// constant returns the cell's one value in type t, or nil.
func (c *cell) constant(t *ir.Type) ir.Constant {
	if c.kind == constant {
		return c.value
	}
	if c.kind == inRange {
		if n, ok := c.span.Single(); ok {
			return ir.IntOf(t, n)
		}
	}
	return nil
}

// rangeOf returns the integers of type t that the cell allows. Unless undefAllowed, undef counts as all of them.
func (c *cell) rangeOf(t *ir.Type, undefAllowed bool) ranges.Range {
	switch {
	case c.kind == inRange && (undefAllowed || !c.maybeUndef || !c.span.HasMoreThan(1)):
		return c.span
	case c.kind == constant:
		return facts.ConstantRange(c.value)
	case c.kind == unreached:
		return ranges.Empty(t.Bits())
	}
	return ranges.Full(t.Bits())
}

func (c *cell) mayBePoison() bool { return c.kind == constant && !facts.Query{}.NotPoison(c.value) }

// merge makes c cover other too, and reports whether that changed it. A range may grow limit times.
func (c *cell) merge(other cell, limit int) bool {
	switch {
	case c.kind == undefined && other.mayBePoison(), other.kind == undefined && c.mayBePoison(): // Poison cannot stand for undef.
	case other.kind == unreached, c.kind == varying, other.kind == undefined && (c.kind == undefined || c.kind == constant):
		return false
	case c.kind == unreached || c.kind == undefined && other.kind != notConstant:
		other.maybeUndef, other.extensions = other.maybeUndef || c.kind == undefined, 0
		*c = other
		return true
	case c.kind == other.kind && c.value != nil && c.value == other.value:
		return false
	case c.kind == inRange && other.kind == undefined:
		changed := !c.maybeUndef
		c.maybeUndef = true
		return changed
	case c.kind == inRange && (other.kind == inRange || other.kind == constant):
		return c.extend(other, limit)
	case c.kind == constant && c.value.Type().Scalar().IsInt() && (other.kind == inRange || other.kind == constant):
		if *c = rangeCell(facts.ConstantRange(c.value)); c.kind == inRange {
			c.extend(other, limit)
			return true
		}
	}
	*c = cell{kind: varying}
	return true
}

func (c *cell) extend(other cell, limit int) bool {
	if other.kind == constant {
		other.span = facts.ConstantRange(other.value)
	}
	old := *c
	c.span, c.maybeUndef = c.span.Union(other.span), c.maybeUndef || other.maybeUndef
	if c.span == old.span {
		return c.maybeUndef != old.maybeUndef
	}
	// The count ends every cycle, also one that passes no phi, call or load.
	if c.extensions++; c.span.IsFull() || int(c.extensions) > limit || c.extensions == math.MaxUint8 {
		*c = cell{kind: varying}
	}
	return true
}

// narrowed returns what holds for a value that both cells describe.
func (c cell) narrowed(declared cell) cell {
	switch {
	case c.kind == varying:
		return declared
	case c.kind == inRange && declared.kind == inRange:
		both := rangeCell(c.span.Intersect(declared.span))
		both.maybeUndef = c.maybeUndef
		return both
	}
	return c
}

// declaredCell returns what attributes and metadata say about an argument, load or call.
func declaredCell(v ir.Value) cell {
	t := v.Type()
	if t.Scalar().IsInt() {
		if r := facts.DeclaredRange(v); !r.IsEmpty() {
			return rangeCell(r)
		}
	} else if t.IsPtr() && facts.In(v.(ir.Local).Func()).DeclaredNonZero(v) {
		return nonNullCell(t)
	}
	return cell{kind: varying}
}
