package interp

// This file has the instructions by which a lane reads the register of another, as AMD's instruction set manuals
// for Vega, CDNA and RDNA define them. A row is 16 lanes, and a bank or quad is 4.

import (
	"math/bits"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

const (
	quadLanes, rowLanes, halfWave = 4, 16, 32
	// noLane is the source of a lane that reads beyond its row or wave.
	noLane = -1
)

// exchange is a call in which the active lanes read each other's operands.
type exchange struct {
	*waveCall
	*site
	active laneSet
	args   [][]Value
}

// permutation runs a call that moves values between lanes, or returns nil if it is not one.
func (x exchange) permutation() []Value {
	switch id := x.callee.intrinsic; id {
	case intrinsic.AMDGCNDSBpermute:
		return x.pull()
	case intrinsic.AMDGCNDSPermute:
		return x.push()
	case intrinsic.AMDGCNDSSwizzle:
		pattern := x.scalar(1)
		return x.gather(0, func(lane int) int { return swizzleSource(pattern, lane) }, x.zero)
	case intrinsic.AMDGCNUpdateDPP:
		return x.dpp(1, x.operand(0))
	case intrinsic.AMDGCNMovDPP:
		return x.dpp(0, x.unknown)
	case intrinsic.AMDGCNMovDpp8:
		selectors := x.scalar(1)
		return x.gather(0, func(lane int) int { return lane&^7 | selectors>>(3*(lane&7))&7 }, x.zero)
	case intrinsic.AMDGCNPermlane16, intrinsic.AMDGCNPermlanex16:
		selectors := uint64(x.scalar(2)) | uint64(x.scalar(3))<<32
		return x.permuteRows(id == intrinsic.AMDGCNPermlanex16, 4, func(lane int) int {
			return int(selectors >> (4 * (lane % rowLanes)))
		})
	case intrinsic.AMDGCNPermlane16Var, intrinsic.AMDGCNPermlanex16Var:
		return x.permuteRows(id == intrinsic.AMDGCNPermlanex16Var, 3, func(lane int) int { return x.index(lane, 2) })
	case intrinsic.AMDGCNPermlane64:
		return x.gather(0, func(lane int) int { return (lane ^ halfWave) % x.WaveSize }, x.unknown)
	case intrinsic.AMDGCNPermlane16Swap:
		return x.swap(rowLanes)
	case intrinsic.AMDGCNPermlane32Swap:
		return x.swap(halfWave)
	case intrinsic.AMDGCNWaveShuffle:
		source := func(lane int) int { return x.index(lane, 1) % x.WaveSize }
		return x.gather(0, source, func(int) Value { return x.m.poison(x.typ) })
	}
	return nil
}

// gather gives each active lane an operand of its source lane, or what otherwise returns if that is not active.
func (x exchange) gather(arg int, source func(lane int) int, otherwise func(lane int) Value) []Value {
	return x.each(func(lane int) Value {
		if !x.active.has(lane) {
			return x.m.poison(x.typ)
		}
		if from := source(lane); from != noLane && x.active.has(from) {
			return x.args[from][arg]
		}
		return otherwise(lane)
	})
}

func (x exchange) operand(arg int) func(lane int) Value {
	return func(lane int) Value { return x.args[lane][arg] }
}

func (x exchange) zero(int) Value { return x.m.constant(ir.Zero(x.typ)) }

func (x exchange) unknown(int) Value { return x.m.anyValue(x.typ) }

// anyValue returns what some register holds.
func (m *Machine) anyValue(t *ir.Type) Value {
	return m.fill(t, func(t *ir.Type) Value { return m.either(m.arbitrary(m.layout.ScalarBits(t))) })
}

// index returns a lane's operand that selects a lane. No access depends on it, so any bits will do.
func (x exchange) index(lane, arg int) int {
	v := x.args[lane][arg]
	if !v.isPlain() {
		x.m.doubt()
	}
	return int(v.bits.Uint64() & (1<<32 - 1))
}

// scalar returns an operand that the instruction takes from the first lane.
func (x exchange) scalar(arg int) int { return x.index(x.active.first(), arg) }

// addressed returns the lane that ds.permute or ds.bpermute names by its byte address.
func (x exchange) addressed(lane int) int {
	const registerBytes = 4
	reach := x.WaveSize
	if generation := x.subtarget.Generation(); generation == 10 || generation == 11 {
		reach = halfWave // These run a wave of 64 as two halves.
	}
	return lane&^(reach-1) | x.index(lane, 0)/registerBytes%reach
}

// pull runs ds.bpermute. The hardware reads 0 from an inactive lane, but optimizers assume that there is none.
func (x exchange) pull() []Value {
	return x.gather(1, x.addressed, func(int) Value { return x.m.either(apint.Zero(x.typ.Bits())) })
}

// push runs ds.permute. If several lanes write to one, the last wins.
func (x exchange) push() []Value {
	results := x.same(x.zero(0))
	for lane := range x.active.all() {
		if to := x.addressed(lane); to < len(results) {
			results[to] = x.args[lane][1]
		}
	}
	return results
}

// swizzleSource decodes the four modes of ds.swizzle, each of which stays within 32 lanes.
func swizzleSource(pattern, lane int) int {
	const fftMode, rotateMode, quadMode, rotatesRight = 0xe000, 0xc000, 0x8000, 1 << 10
	field := func(n int) int { return pattern >> (5 * n) % halfWave }
	half, i := lane&halfWave, lane%halfWave
	switch pattern &= 0xffff; {
	case pattern >= fftMode:
		reversed := int(bits.Reverse8(uint8(i)) >> 3)
		return half | reversed>>bits.OnesCount(uint(field(0))) | i&field(0)
	case pattern >= rotateMode:
		distance := field(1)
		if pattern&rotatesRight != 0 {
			distance = halfWave - distance
		}
		return half | i&field(0) | (i+distance)%halfWave&^field(0)
	case pattern >= quadMode:
		return quadSource(pattern, lane)
	}
	return half | (i&field(0) | field(1)) ^ field(2)
}

// quadSource takes two bits of the selectors for each lane of a quad.
func quadSource(selectors, lane int) int { return lane&^3 | selectors>>(2*(lane%quadLanes))&3 }

// dpp runs a move with "data-parallel primitives". The source is operand arg, and the controls follow it.
func (x exchange) dpp(arg int, old func(lane int) Value) []Value {
	control, rows, banks, zeroIfNone := x.scalar(arg+1), x.scalar(arg+2), x.scalar(arg+3), x.scalar(arg+4) != 0
	if _, ok := dppSource(control, 0); !ok {
		x.m.stop(Unsupported, "the DPP control %#x", control)
	}
	isWritten := func(lane int) bool {
		return rows>>(lane/rowLanes)&1 != 0 && banks>>(lane%rowLanes/quadLanes)&1 != 0
	}
	source := func(lane int) int {
		if from, _ := dppSource(control, lane); isWritten(lane) {
			return from
		}
		return noLane
	}
	return x.gather(arg, source, func(lane int) Value {
		if zeroIfNone && isWritten(lane) {
			return x.zero(lane)
		}
		return old(lane)
	})
}

// The DPP controls. Those for rows have an operand in their low four bits.
const (
	dppLastQuadPermute = 0x0ff
	dppRowShiftLeft    = 0x100
	dppRowShiftRight   = 0x110
	dppRowRotateRight  = 0x120
	dppWaveShiftLeft   = 0x130
	dppWaveRotateLeft  = 0x134
	dppWaveShiftRight  = 0x138
	dppWaveRotateRight = 0x13c
	dppRowMirror       = 0x140
	dppRowHalfMirror   = 0x141
	dppBroadcast15     = 0x142
	dppBroadcast31     = 0x143
	dppRowShare        = 0x150
	dppRowXor          = 0x160
)

func dppSource(control, lane int) (source int, ok bool) {
	row, n := lane&^(rowLanes-1), control%rowLanes
	within := func(from, start, lanes int) int {
		if from < max(start, 0) || from >= start+lanes {
			return noLane
		}
		return from
	}
	switch control - n {
	case dppRowShiftLeft:
		return within(lane+n, row, rowLanes), n != 0
	case dppRowShiftRight:
		return within(lane-n, row, rowLanes), n != 0
	case dppRowRotateRight:
		return row | (lane+rowLanes-n)%rowLanes, n != 0
	case dppRowShare:
		return row | n, true
	case dppRowXor:
		return lane ^ n, true
	}
	switch control {
	case dppWaveShiftLeft:
		return within(lane+1, 0, MaxLanes), true
	case dppWaveRotateLeft:
		return (lane + 1) % MaxLanes, true
	case dppWaveShiftRight:
		return within(lane-1, 0, MaxLanes), true
	case dppWaveRotateRight:
		return (lane + MaxLanes - 1) % MaxLanes, true
	case dppRowMirror:
		return lane ^ (rowLanes - 1), true
	case dppRowHalfMirror:
		return lane ^ (rowLanes/2 - 1), true
	case dppBroadcast15:
		return within(row-1, 0, MaxLanes), true
	case dppBroadcast31:
		return within(lane&halfWave-1, 0, MaxLanes), true
	}
	return quadSource(control, lane), control <= dppLastQuadPermute
}

// permuteRows runs permlane16, or with across permlanex16, which reads the other row of each pair.
// The flags "fetch inactive" and "bound control" are the operands from the given one on.
func (x exchange) permuteRows(across bool, flags int, selector func(lane int) int) []Value {
	otherwise := x.operand(0)
	if x.scalar(flags) != 0 {
		otherwise = x.unknown
	} else if x.scalar(flags+1) != 0 {
		otherwise = x.zero
	}
	return x.gather(1, func(lane int) int {
		row := lane &^ (rowLanes - 1)
		if across {
			row ^= rowLanes
		}
		return row | selector(lane)&(rowLanes-1)
	}, otherwise)
}

// swap exchanges the odd blocks of lanes of the first operand with the even blocks of the second.
func (x exchange) swap(block int) []Value {
	return x.each(func(lane int) Value {
		if !x.active.has(lane) || !x.active.has(lane^block) {
			return x.unknown(lane)
		}
		own, other := x.args[lane], x.args[lane^block]
		if lane&block != 0 {
			return Aggregate([]Value{other[1], own[1]})
		}
		return Aggregate([]Value{own[0], other[0]})
	})
}
