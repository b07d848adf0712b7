package interp

import (
	"math/bits"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

// usesWave reports whether an intrinsic has a meaning only in a wave.
func usesWave(id intrinsic.ID) bool {
	switch id {
	case intrinsic.AMDGCNWorkitemIDX, intrinsic.AMDGCNWorkitemIDY, intrinsic.AMDGCNWorkitemIDZ,
		intrinsic.AMDGCNWorkgroupIDX, intrinsic.AMDGCNWorkgroupIDY, intrinsic.AMDGCNWorkgroupIDZ,
		intrinsic.AMDGCNMbcntLo, intrinsic.AMDGCNMbcntHi, intrinsic.AMDGCNBallot, intrinsic.AMDGCNInverseBallot,
		intrinsic.AMDGCNReadFirstLane, intrinsic.AMDGCNReadLane, intrinsic.AMDGCNWriteLane,
		intrinsic.AMDGCNIf, intrinsic.AMDGCNElse, intrinsic.AMDGCNIfBreak, intrinsic.AMDGCNLoop, intrinsic.AMDGCNEndCf:
		return true
	}
	return false
}

// laneIntrinsic runs a GPU intrinsic that needs no other lane's values.
func (w *wave) laneIntrinsic(s *site) Value {
	m := w.m
	number := func(n int) Value { return Int(apint.New(s.typ.Bits(), uint64(n))) }
	switch id := s.callee.intrinsic; id {
	case intrinsic.AMDGCNWorkitemIDX:
		return number(w.lane)
	case intrinsic.AMDGCNWorkitemIDY, intrinsic.AMDGCNWorkitemIDZ,
		intrinsic.AMDGCNWorkgroupIDX, intrinsic.AMDGCNWorkgroupIDY, intrinsic.AMDGCNWorkgroupIDZ:
		return number(0)
	case intrinsic.AMDGCNWavefrontsize:
		return m.either(number(w.size).bits)
	case intrinsic.AMDGCNMbcntLo, intrinsic.AMDGCNMbcntHi:
		if !s.values[0].isPlain() {
			return m.intBinary(ir.OpAdd, 0, s.values[0], m.undef(s.typ.Bits()))
		}
		mask := s.values[0].bits.Uint64()
		if id == intrinsic.AMDGCNMbcntHi {
			mask <<= 32
		}
		return m.intBinary(ir.OpAdd, 0, number(bits.OnesCount64(mask&(1<<w.lane-1))), s.values[1])
	case intrinsic.AMDGCNInverseBallot:
		return boolean(m.number(s.values[0], "the mask").Bit(w.lane))
	case intrinsic.AMDGCNWriteLane:
		if m.doubt(); m.number(s.values[1], "the lane").Uint64()%uint64(max(w.size, 32)) == uint64(w.lane) {
			return s.values[0]
		}
		return s.values[2]
	case intrinsic.AMDGCNWaveBarrier, intrinsic.AMDGCNSBarrier:
	default:
		m.stop(Unsupported, "@%s", s.callee.name)
	}
	return Value{}
}

func (w *wave) each(result func(lane int) Value) []Value { return generate(w.size, result).Elems() }

func (w *wave) same(result Value) []Value { return w.each(func(int) Value { return result }) }

// crossLane runs an intrinsic that the lanes take part in together, or returns nil if the call is not one.
func (c *waveCall) crossLane(s *site, running laneSet, args [][]Value) []Value {
	m, active := c.m, running&^c.masked
	switch s.callee.intrinsic {
	case intrinsic.AMDGCNBallot:
		set := c.where(active, func(lane int) bool { return args[lane][0].bits.IsOne() })
		undef := c.where(active, func(lane int) bool { return args[lane][0].isUndef() })
		if c.where(active, func(lane int) bool { return args[lane][0].IsPoison() }) != 0 {
			return c.same(m.poison(s.typ))
		}
		return c.same(partlyUndef(apint.New(s.typ.Bits(), uint64(set)), apint.New(s.typ.Bits(), uint64(undef))))
	case intrinsic.AMDGCNReadFirstLane:
		if active == 0 {
			active = running
		}
		return c.same(args[active.first()][0])
	case intrinsic.AMDGCNReadLane:
		// The lane number is a scalar operand, so the first lane's counts.
		chosen := args[running.first()][1]
		if c.where(running, func(lane int) bool { return args[lane][1] != chosen }) != 0 {
			m.doubt()
		}
		if lane := m.number(chosen, "the lane").ShiftAmount(); running.has(lane) {
			return c.same(args[lane][0])
		}
		m.doubt()
		return c.same(m.fill(s.typ, func(t *ir.Type) Value { return m.either(m.arbitrary(m.layout.ScalarBits(t))) }))
	}
	return c.controlFlow(s, running, args)
}

// controlFlow runs the intrinsics with which structured code switches lanes off and on again.
// A lane that is switched off follows the branch to where it is switched on.
func (c *waveCall) controlFlow(s *site, running laneSet, args [][]Value) []Value {
	mask := func(i int) laneSet { return laneSet(c.m.number(args[running.first()][i], "the lane mask").Uint64()) }
	chosen := func() laneSet {
		return c.where(running&^c.masked, func(lane int) bool { return c.m.number(args[lane][0], "the condition").IsOne() })
	}
	asValue := func(set laneSet, t *ir.Type) Value {
		if t.Bits() < c.size {
			c.m.stop(Undefined, "a lane mask of %d bits is too narrow for a wave of %d lanes", t.Bits(), c.size)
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
