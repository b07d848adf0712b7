package amdgpu

// This file tells the uniformity analysis where divergence starts and where it stops. docs/uniformity.md lists both.

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/target"
)

func divergentIf(cond bool) target.Class {
	if cond {
		return target.Divergent
	}
	return target.FollowsOperands
}

func (m *machine) Classify(v ir.Local) target.Class {
	in, ok := v.(*ir.Instr)
	if !ok {
		arg, f := v.(*ir.Arg), v.Func()
		inScalarRegister := gpu.IsKernel(f) || arg.Attrs().Has(ir.AttrInReg) ||
			gpu.IsShader(f) && arg.Attrs().Has(ir.AttrByVal)
		return divergentIf(!inScalarRegister)
	}
	switch in.Op() {
	case ir.OpLoad:
		return divergentIf(mayBePerLane(in.Pointer()))
	case ir.OpAtomicRMW, ir.OpCmpXchg, ir.OpInvoke, ir.OpCallBr, ir.OpVAArg:
		return target.Divergent
	case ir.OpAddrSpaceCast:
		return m.classifyCast(in)
	case ir.OpCall:
		return m.classifyCall(in)
	case ir.OpExtractValue:
		return classifyField(in)
	case ir.OpLShr, ir.OpAShr:
		// What is left of the id is the number of the wave.
		if x, amount, ok := match.Shift(in, in.Op()); ok && isLaneIndex(x) && amount >= m.laneBits(in.Func()) {
			return target.UniformPerIteration
		}
	case ir.OpAnd:
		if mask := m.waveMask(in); mask != nil && ir.IsConstant(mask.Value()) {
			return target.UniformPerIteration
		}
	}
	return target.FollowsOperands
}

func (m *machine) StaysUniform(in *ir.Instr, isDivergent func(*ir.Use) bool) bool {
	if in.Is(ir.OpAnd) {
		mask := m.waveMask(in)
		return mask != nil && !isDivergent(mask)
	}
	return in.Intrinsic() == intrinsic.AMDGCNWaveShuffle && (!isDivergent(in.Use(0)) || !isDivergent(in.Use(1)))
}

// mayBePerLane reports whether one address can name different memory in each lane.
func mayBePerLane(ptr ir.Value) bool {
	space := ptr.Type().Scalar().AddrSpace()
	return space == gpu.Flat || space == gpu.Private
}

func (m *machine) classifyCast(in *ir.Instr) target.Class {
	from, to := in.Operand(0).Type().Scalar().AddrSpace(), in.Type().Scalar().AddrSpace()
	flattensPrivate := from == gpu.Private && to == gpu.Flat
	return divergentIf(flattensPrivate && m.subtarget.For(in.Func()).HasGloballyAddressableScratch())
}

func (m *machine) laneBits(f *ir.Function) int { return bits.TrailingZeros(uint(m.WaveSize(f))) }

// isLaneIndex reports whether v is workitem.id.x, and its bits above the lane number are the same throughout a wave.
func isLaneIndex(v ir.Value) bool {
	id := match.Intrinsic(v, intrinsic.AMDGCNWorkitemIDX)
	if id == nil {
		return false
	}
	size, ok := gpu.RequiredGroupSize(id.Func())
	return ok && (size[1] == 1 && size[2] == 1 || bits.OnesCount64(size[0]) == 1)
}

// waveMask returns the operand of an and that clears the lane number from the other, or nil.
func (m *machine) waveMask(and *ir.Instr) *ir.Use {
	for i := range 2 {
		if mask := and.Use(1 - i); isLaneIndex(and.Operand(i)) &&
			facts.In(and.Func()).Bits(mask.Value()).MinTrailingZeros() >= m.laneBits(and.Func()) {
			return mask
		}
	}
	return nil
}

func classifyField(extract *ir.Instr) target.Class {
	call := match.Op(extract.Operand(0), ir.OpCall)
	if call == nil {
		return target.FollowsOperands
	}
	field := extract.Indices()[0]
	if id := call.Intrinsic(); (id == intrinsic.AMDGCNIf || id == intrinsic.AMDGCNElse) && field == 1 {
		return target.LaneMask
	}
	if asm, ok := call.Callee().(*ir.InlineAsm); ok {
		if outputs := gpu.OutputConstraints(asm); field < len(outputs) && gpu.IsScalarConstraint(outputs[field]) {
			return target.UniformPerIteration
		}
	}
	return target.FollowsOperands
}

func (m *machine) classifyCall(call *ir.Instr) target.Class {
	if asm, ok := call.Callee().(*ir.InlineAsm); ok {
		for _, output := range gpu.OutputConstraints(asm) {
			if !gpu.IsScalarConstraint(output) {
				return target.Divergent
			}
		}
		return target.UniformPerIteration
	}
	if callee := call.CalledFunction(); callee != nil && callee.IsIntrinsic() {
		return m.classifyIntrinsic(call, callee.Name())
	}
	return divergentIf(!call.HasFnAttr(ir.AttrNoDivergenceSource))
}

func (m *machine) classifyIntrinsic(call *ir.Instr, name string) target.Class {
	switch call.Intrinsic() {
	case intrinsic.AMDGCNIfBreak:
		return target.LaneMask
	case intrinsic.AMDGCNReadFirstLane, intrinsic.AMDGCNReadLane,
		intrinsic.AMDGCNBallot, intrinsic.AMDGCNICmp, intrinsic.AMDGCNFCmp:
		return target.UniformPerIteration
	case intrinsic.AMDGCNWorkitemIDY:
		return divergentIf(!m.isFixedInWave(call.Func(), 1))
	case intrinsic.AMDGCNWorkitemIDZ:
		return divergentIf(!m.isFixedInWave(call.Func(), 2))
	case intrinsic.AMDGCNAddrspacecastNonnull:
		return m.classifyCast(call)
	case intrinsic.ReadRegister, intrinsic.ReadVolatileRegister:
		node, _ := call.Arg(0).(*ir.MetadataValue).Metadata().(*ir.MDNode)
		return divergentIf(call.Type().IsBool() || gpu.IsVectorRegister(node.StringAt(0)))
	case intrinsic.MaskedLoad, intrinsic.MaskedGather, intrinsic.MaskedExpandLoad, intrinsic.VPLoad, intrinsic.VPGather:
		return divergentIf(mayBePerLane(call.Arg(0)))
	}
	if own, ok := strings.CutPrefix(name, "llvm.amdgcn."); ok {
		if hasPrefixIn(own, scalarPrefixes[:]) {
			return target.UniformPerIteration
		}
		return divergentIf(isPerLaneIntrinsic(own) && !call.Type().IsVoid())
	}
	return divergentIf(strings.HasPrefix(name, "llvm.r600.read.tidig."))
}

// isFixedInWave reports whether all lanes of a wave have the same work-item id in dimension 1 or 2.
func (m *machine) isFixedInWave(f *ir.Function, dimension int) bool {
	size, ok := gpu.RequiredGroupSize(f)
	return ok && (size[dimension] == 1 || bits.OnesCount64(size[0]) == 1 && size[0] >= uint64(m.WaveSize(f)))
}

// perLanePrefixes start the names of the intrinsics that give lanes different results for the same operands.
var perLanePrefixes = [...]string{
	"workitem.id.", "mbcnt.", "exclusive.scan.", "ps.live", "live.mask", "inverse.ballot", "dead",
	"interp.", "lds.direct.load", "lds.param.load",
	"ds.ordered.", "ds.add.gs.reg.rtn", "ds.sub.gs.reg.rtn", "ds.swizzle", "ds.permute",
	"flat.load.monitor.", "ds.read.tr", "ds.load.tr", "global.load.tr",
	"permlane", "mov.dpp", "update.dpp", "writelane", "set.inactive", "init.whole.wave", "call.whole.wave",
	"mfma.", "smfmac.", "wmma.", "swmmac.", "if.", "else.", "loop.",
}

// scalarPrefixes start the names of the intrinsics that only the scalar unit runs.
var scalarPrefixes = [...]string{
	"workgroup.id.", "cluster.id.", "cluster.workgroup.", "s.getpc", "s.getreg", "s.memtime", "s.memrealtime",
	"s.quadmask.", "s.wqm.", "s.get.barrier.state", "s.get.named.barrier.state",
}

func hasPrefixIn(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func isPerLaneIntrinsic(name string) bool {
	// A buffer's atomic load reads one place for all lanes, like any other load.
	isUpdate := strings.Contains(name, ".atomic.") && !strings.Contains(name, ".atomic.buffer.load")
	return isUpdate || hasPrefixIn(name, perLanePrefixes[:])
}
