package gpu

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/triple"
)

// The address spaces.
const (
	Flat = iota
	Global
	Region
	Local
	Constant
	Private
	Constant32
	BufferFat
	BufferResource
	BufferStrided
)

// Subtarget is a processor with the features that are switched on or off.
type Subtarget struct {
	Processor
	// Features is as in -mattr. A later mention wins.
	Features string
}

// SubtargetOf returns what the triple and f's own attributes say.
func SubtargetOf(f *ir.Function) Subtarget {
	processor, _ := fromSubArch(triple.Parse(f.Module().Triple()).SubArch)
	return Subtarget{Processor: processor}.For(f)
}

// For applies a function's own "target-cpu" and "target-features".
func (s Subtarget) For(f *ir.Function) Subtarget {
	attrs := f.Attrs().Fn()
	if cpu, ok := attrs.Lookup("target-cpu"); ok {
		if p, _ := lookupProcessor(cpu); p.family != nil {
			s.Processor = p
		}
	}
	if features, ok := attrs.Lookup("target-features"); ok {
		s.Features = features
	}
	return s
}

func (s Subtarget) feature(name string, on bool) bool {
	for mention := range strings.SplitSeq(s.Features, ",") {
		if mention != "" && mention[1:] == name {
			on = mention[0] == '+'
		}
	}
	return on
}

// WaveSize returns 32 or 64, and whether the processor or a feature settles that.
func (s Subtarget) WaveSize() (lanes int, known bool) {
	switch {
	case s.feature("wavefrontsize64", false):
		return 64, true
	case s.feature("wavefrontsize32", false), s.Generation() >= 10:
		return 32, true
	}
	return 64, s.Generation() != 0
}

// HasGloballyAddressableScratch reports whether the flat address of private memory differs between lanes.
func (s Subtarget) HasGloballyAddressableScratch() bool {
	return s.feature("globally-addressable-scratch", s.isGFX125OrLater())
}

// HasApertureRegisters reports whether a wave can find out by itself where local and private memory lie among the
// flat addresses, and which queue to tell of a trap. Earlier processors read both from what the launch gives them.
func (s Subtarget) HasApertureRegisters() bool { return s.Generation() >= 9 }

// HasPackedHalves reports whether one instruction can work on both 16-bit halves of a register.
func (s Subtarget) HasPackedHalves() bool { return s.Generation() >= 9 }

// HasPackedFloats reports whether one instruction can work on two floats in a pair of registers.
func (s Subtarget) HasPackedFloats() bool { return s.SharesAccumulators() || s.isGFX125OrLater() }

// SharesAccumulators reports whether the accumulator registers come out of the same file as the vector registers.
func (s Subtarget) SharesAccumulators() bool {
	return s.feature("gfx90a-insts", s.family != nil && (s.family.has("gfx90a") || s.family.has("gfx942")))
}

// IsKernel reports whether the host starts f.
func IsKernel(f *ir.Function) bool {
	return f.CallConv() == ir.CallConvAMDGPUKernel || f.CallConv() == ir.CallConvSPIRKernel
}

// IsShader reports whether f is a stage of a graphics pipeline, or follows their conventions.
func IsShader(f *ir.Function) bool {
	switch f.CallConv() {
	case ir.CallConvAMDGPUVS, ir.CallConvAMDGPULS, ir.CallConvAMDGPUHS, ir.CallConvAMDGPUES, ir.CallConvAMDGPUGS,
		ir.CallConvAMDGPUPS, ir.CallConvAMDGPUCS, ir.CallConvAMDGPUGfx,
		ir.CallConvAMDGPUCSChain, ir.CallConvAMDGPUCSChainPreserve:
		return true
	}
	return false
}

// LanePredicate decodes the last operand of llvm.amdgcn.icmp or fcmp, which is LLVM's number for a predicate.
func LanePredicate(id intrinsic.ID, code uint64) (p ir.Predicate, ok bool) {
	first, last := ir.FloatFalse, ir.FloatTrue
	if id == intrinsic.AMDGCNICmp {
		first, last = ir.IntEQ, ir.IntSLE
	}
	index := code - PredicateCode(first)
	return first + ir.Predicate(index), index <= uint64(last-first)
}

// PredicateCode is the inverse of [LanePredicate].
func PredicateCode(p ir.Predicate) uint64 {
	const firstIntCode = 32
	if p.IsInt() {
		return firstIntCode + uint64(p-ir.IntEQ)
	}
	return uint64(p - ir.FloatFalse)
}
