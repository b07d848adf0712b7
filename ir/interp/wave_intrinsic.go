package interp

import (
	"math/bits"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
)

// usesWave reports whether an intrinsic has a meaning only in a launch.
func usesWave(id intrinsic.ID) bool {
	switch id {
	case intrinsic.AMDGCNKernargSegmentPtr, intrinsic.AMDGCNWavefrontsize, intrinsic.AMDGCNWaveID,
		intrinsic.AMDGCNSBarrier, intrinsic.AMDGCNWaveBarrier,
		intrinsic.AMDGCNMbcntLo, intrinsic.AMDGCNMbcntHi,
		intrinsic.AMDGCNBallot, intrinsic.AMDGCNInverseBallot, intrinsic.AMDGCNICmp, intrinsic.AMDGCNFCmp,
		intrinsic.AMDGCNReadFirstLane, intrinsic.AMDGCNReadLane, intrinsic.AMDGCNWriteLane,
		intrinsic.AMDGCNDSBpermute, intrinsic.AMDGCNDSPermute, intrinsic.AMDGCNDSSwizzle, intrinsic.AMDGCNWaveShuffle,
		intrinsic.AMDGCNUpdateDPP, intrinsic.AMDGCNMovDPP, intrinsic.AMDGCNMovDpp8,
		intrinsic.AMDGCNPermlane16, intrinsic.AMDGCNPermlanex16, intrinsic.AMDGCNPermlane64,
		intrinsic.AMDGCNPermlane16Var, intrinsic.AMDGCNPermlanex16Var,
		intrinsic.AMDGCNPermlane16Swap, intrinsic.AMDGCNPermlane32Swap,
		intrinsic.AMDGCNIf, intrinsic.AMDGCNElse, intrinsic.AMDGCNIfBreak,
		intrinsic.AMDGCNLoop, intrinsic.AMDGCNEndCf:
		return true
	}
	_, readsInput := gpu.InputReadBy(id)
	_, reduces := waveReductions[id]
	return readsInput || reduces
}

// gpuIntrinsic runs a GPU intrinsic that needs no other lane's values.
func (m *Machine) gpuIntrinsic(s *site) Value {
	id := s.callee.intrinsic
	if kernel := gpuKernel(id); kernel != nil {
		return m.kernelCall(s, id, kernel).whole(s.values, s.typ)
	}
	switch id {
	case intrinsic.AMDGCNIsShared:
		return m.isInSpace(s.values[0], gpu.Local)
	case intrinsic.AMDGCNIsPrivate:
		return m.isInSpace(s.values[0], gpu.Private)
	case intrinsic.AMDGCNSSleep, intrinsic.AMDGCNSNop, intrinsic.AMDGCNSSetprio, intrinsic.AMDGCNSWaitcnt,
		intrinsic.AMDGCNSchedBarrier, intrinsic.AMDGCNSchedGroupBarrier, intrinsic.AMDGCNIglpOpt:
		return Value{} // These change only the timing.
	}
	switch {
	case !usesWave(id):
		m.stop(Unsupported, "@%s", s.callee.name)
	case m.wave == nil:
		m.stop(Unsupported, "@%s outside a wave", s.callee.name)
	}
	return m.wave.laneIntrinsic(s)
}

func (w *wave) laneIntrinsic(s *site) Value {
	m, id := w.m, s.callee.intrinsic
	if input, ok := gpu.InputReadBy(id); ok {
		return w.readInput(s, input)
	}
	number := func(n int) Value { return Int(apint.New(s.typ.Bits(), uint64(n))) }
	switch id {
	case intrinsic.AMDGCNKernargSegmentPtr:
		return w.pointerToStructure(kernelArguments, s.typ, w.fillKernelArguments)
	case intrinsic.AMDGCNWaveID:
		return number(w.number())
	case intrinsic.AMDGCNWavefrontsize:
		if !w.sizeIsSettled {
			return m.either(number(w.WaveSize).bits)
		}
		return number(w.WaveSize)
	case intrinsic.AMDGCNMbcntLo, intrinsic.AMDGCNMbcntHi:
		if !s.values[0].isPlain() {
			return m.intBinary(ir.OpAdd, 0, s.values[0], m.undef(s.typ.Bits()))
		}
		mask := s.values[0].bits.Uint64()
		if id == intrinsic.AMDGCNMbcntHi {
			mask <<= halfWave
		}
		return m.intBinary(ir.OpAdd, 0, number(bits.OnesCount64(mask&(1<<w.lane-1))), s.values[1])
	case intrinsic.AMDGCNInverseBallot:
		return boolean(m.number(s.values[0], "the mask").Bit(w.lane))
	case intrinsic.AMDGCNWriteLane:
		if m.doubt(); m.number(s.values[1], "the lane").Uint64()%uint64(w.WaveSize) == uint64(w.lane) {
			return s.values[0]
		}
		return s.values[2]
	}
	m.stop(Unsupported, "@%s", s.callee.name)
	return Value{}
}

// crossLane runs an intrinsic that the lanes take part in together, or returns nil if the call is not one.
func (c *waveCall) crossLane(s *site, running laneSet, args [][]Value) []Value {
	id := s.callee.intrinsic
	if !usesWave(id) {
		return nil
	}
	x := exchange{c, s, running &^ c.masked, args}
	switch id {
	case intrinsic.AMDGCNSBarrier:
		c.wait(pause{barrier: s.op})
		return c.same(Value{})
	case intrinsic.AMDGCNWaveBarrier:
		c.races.waveBarrier(c.wave, running)
		return c.same(Value{})
	case intrinsic.AMDGCNBallot:
		return x.ballot(x.operand(0))
	case intrinsic.AMDGCNICmp, intrinsic.AMDGCNFCmp:
		return x.ballot(x.compare)
	}
	if x.active == 0 {
		x.active = running
	}
	switch id {
	case intrinsic.AMDGCNReadFirstLane:
		return c.same(args[x.active.first()][0])
	case intrinsic.AMDGCNReadLane:
		x.active = running // The registers of a lane that is switched off can be read too.
		return c.same(x.readLane())
	}
	if combine, ok := waveReductions[id]; ok {
		return c.same(x.reduce(combine))
	}
	if results := x.permutation(); results != nil {
		return results
	}
	return c.controlFlow(s, running, args)
}

// ballot returns a mask of the active lanes whose vote is true.
func (x exchange) ballot(vote func(lane int) Value) []Value {
	var set, undef uint64
	for lane := range x.active.all() {
		v := vote(lane)
		if v.IsPoison() {
			return x.same(x.m.poison(x.typ))
		}
		set, undef = set|v.bits.Uint64()<<lane, undef|v.UndefBits().Uint64()<<lane
	}
	return x.same(partlyUndef(apint.New(x.typ.Bits(), set), apint.New(x.typ.Bits(), undef)))
}

// compare is one lane's part in llvm.amdgcn.icmp or fcmp.
func (x exchange) compare(lane int) Value {
	a, b, t := x.args[lane][0], x.args[lane][1], x.argType(0)
	p, ok := gpu.LanePredicate(x.callee.intrinsic, x.args[lane][2].bits.Uint64())
	switch {
	case !ok || p.IsInt() != t.IsInt() || t.IsVector():
		return Poison(1)
	case p.IsInt():
		return x.m.compareInts(p, 0, a.asNumber(), b.asNumber())
	}
	f := x.m.floatOp(x.frames[lane], 0)
	left, right := f.operand(a, t), f.operand(b, t)
	return f.other(apint.FromBool(arith.FloatCompare(p, left, right)))
}

func (x exchange) readLane() Value {
	x.m.number(x.args[x.active.first()][1], "the lane")
	if lane := x.scalar(1) % x.WaveSize; x.active.has(lane) {
		return x.args[lane][0]
	}
	x.m.doubt()
	return x.m.anyValue(x.typ)
}

// waveReductions holds the operation of each reduction whose result does not depend on the order of the lanes.
var waveReductions = map[intrinsic.ID]ir.RMWOp{
	intrinsic.AMDGCNWaveReduceAdd: ir.RMWAdd, intrinsic.AMDGCNWaveReduceSub: ir.RMWSub,
	intrinsic.AMDGCNWaveReduceAnd: ir.RMWAnd, intrinsic.AMDGCNWaveReduceOr: ir.RMWOr,
	intrinsic.AMDGCNWaveReduceMin: ir.RMWMin, intrinsic.AMDGCNWaveReduceMax: ir.RMWMax,
	intrinsic.AMDGCNWaveReduceUMin: ir.RMWUMin, intrinsic.AMDGCNWaveReduceUMax: ir.RMWUMax,
	intrinsic.AMDGCNWaveReduceFMin: ir.RMWFMin, intrinsic.AMDGCNWaveReduceFMax: ir.RMWFMax,
	intrinsic.AMDGCNWaveReduceXor: ir.RMWXor,
}

func (x exchange) reduce(operation ir.RMWOp) Value {
	if x.typ.IsVector() || x.typ.IsFloat() != (operation == ir.RMWFMin || operation == ir.RMWFMax) {
		x.m.stop(Unsupported, "@%s", x.callee.name)
	}
	first := x.active.first()
	total, rest := x.args[first][0], x.active&^(1<<first)
	if operation == ir.RMWSub { // It subtracts every lane's value from zero.
		total, rest = x.zero(first), x.active
	}
	for lane := range rest.all() {
		total = x.m.modified(x.frames[lane], operation, total, x.args[lane][0], x.typ)
	}
	return total
}
