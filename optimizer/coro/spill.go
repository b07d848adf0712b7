package coro

import (
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// spill stores each value in its field as soon as both exist. A use always means the latest run of its definition,
// so the field holds the right value at every use.
func (c *coroutine) spill(values []ir.Value) {
	tree, start := dom.Of(c.f), c.begin.Next()
	c.admitCaptures()
	for _, v := range values {
		// The definition and llvm.coro.begin both dominate a suspension, so one of them dominates the other.
		points := []*ir.Instr{start}
		switch def := v.(type) {
		case *ir.Arg:
			c.f.RemoveAttrs(ir.Slot(def.Index()), ir.AttrCaptures, ir.AttrNoAlias)
		case *ir.Instr:
			if tree.Available(c.begin, def) {
				points = pointsAfter(def, tree)
			}
		}
		for _, point := range points {
			c.frame.fields[v].store(ir.Before(point), c.begin, v, v.Name())
		}
	}
}

// admitCaptures removes captures from each parameter that may reach the frame, which outlives the ramp, as part of
// another value or in a variable.
func (c *coroutine) admitCaptures() {
	for _, arg := range c.f.Args() {
		for use := range arg.Uses() {
			if effect := capture.OfUse(use); effect.Captured|effect.Passed != ir.CaptureNone {
				c.f.RemoveAttrs(ir.Slot(arg.Index()), ir.AttrCaptures)
			}
		}
	}
}

// pointsAfter returns the first instructions before which the result of def can be stored.
func pointsAfter(def *ir.Instr, tree *dom.Tree) (points []*ir.Instr) {
	home := def.Block()
	switch {
	case def.IsTerminator():
		for succ := range home.Succs {
			if !succ.IsPad() {
				points = append(points, succ.InsertionPoint())
			}
		}
	case def.IsPhi():
		// The block of a catchswitch has room for nothing but phis, so theirs are stored where it leads.
		walk([]*ir.Block{home}, func(b *ir.Block) []*ir.Block {
			switch {
			case !tree.Dominates(home, b):
			case b.InsertionPoint() == nil:
				return b.SuccList()
			default:
				points = append(points, b.InsertionPoint())
			}
			return nil
		})
	default:
		points = append(points, def.Next())
	}
	return points
}
