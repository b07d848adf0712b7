package interp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

// controlFlow runs the intrinsics with which structured code switches lanes off and on again.
// A lane that is switched off follows the branch to where it is switched on.
func (c *waveCall) controlFlow(s *site, running laneSet, args [][]Value) []Value {
	mask := func(i int) laneSet {
		return laneSet(c.m.number(args[running.first()][i], "the lane mask").Uint64())
	}
	chosen := func() laneSet {
		return (running &^ c.masked).where(func(lane int) bool {
			return c.m.number(args[lane][0], "the condition").IsOne()
		})
	}
	asValue := func(set laneSet, t *ir.Type) Value {
		if t.Bits() < c.lanes {
			c.m.stop(Undefined, "a lane mask of %d bits is too narrow for a wave of %d lanes", t.Bits(), c.lanes)
		}
		return Int(apint.New(t.Bits(), uint64(set)))
	}
	split := func(entering, others laneSet) []Value {
		c.masked = c.masked&^entering | others
		return c.each(func(lane int) Value {
			return Aggregate([]Value{boolean(entering.has(lane)), asValue(others, s.typ.At(1))})
		})
	}
	switch s.callee.intrinsic {
	case intrinsic.AMDGCNIf:
		return split(chosen(), running&^c.masked&^chosen())
	case intrinsic.AMDGCNElse:
		return split(mask(0), running&^c.masked)
	case intrinsic.AMDGCNIfBreak:
		// The mask is one register for the whole wave, so the lanes that have left the loop see it grow too.
		broken := asValue(chosen()|mask(1), s.typ)
		for _, f := range c.frames {
			if f != nil {
				f.regs[s.dest] = broken
			}
		}
		return c.same(broken)
	case intrinsic.AMDGCNLoop:
		c.masked |= mask(0)
		return c.each(func(lane int) Value { return boolean(c.masked.has(lane)) })
	case intrinsic.AMDGCNEndCf:
		c.masked &^= mask(0)
		return c.same(Value{})
	}
	return nil
}
