package target

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/triple"
)

// ForTriple returns what is known of a machine that has no back end of its own.
func ForTriple(text string) Target {
	if text == "" {
		return unnamed{}
	}
	arch, _, _ := strings.Cut(text, "-")
	switch triple.Parse(arch).Arch {
	case triple.X86:
		return x86{}
	case triple.X8664:
		return x8664{}
	case triple.AMDGCN, triple.R600, "nvptx", "nvptx64", "spir", "spir64", "spirv", "spirv32", "spirv64", "dxil",
		"amdil", "amdil64", "hsail", "hsail64":
		return someGPU{}
	case "wasm32", "wasm64":
		return webAssembly{}
	case "powerpc", "powerpcle", "powerpc64", "powerpc64le", "mips", "mipsel", "mips64", "mips64el":
		return withoutTailCalls{}
	}
	return Generic{}
}

// unnamed is the machine of a module without a triple. Nothing is assumed to be free on it.
type unnamed struct{ Generic }

func (unnamed) HasScaledAddressing() bool { return false }

func (unnamed) TruncatesForFree() bool { return false }

type x86 struct{ Generic }

func (x86) HasDivRem() bool { return true }

func (x86) HasFastUnalignedLoads() bool { return true }

type x8664 struct{ x86 }

// HasLoopBuffer holds for every processor that can be named, but is not assumed of an unnamed one.
func (x8664) HasLoopBuffer(f *ir.Function) bool {
	_, named := f.Attrs().Fn().Lookup("target-cpu")
	return named
}

type withoutTailCalls struct{ Generic }

func (withoutTailCalls) GuaranteesTailCalls(*ir.Function) bool { return false }

type webAssembly struct{ Generic }

func (webAssembly) GuaranteesTailCalls(f *ir.Function) bool {
	features, _ := f.Attrs().Fn().Lookup("target-features")
	return strings.Contains(features, "+tail-call")
}

// someGPU runs threads in lockstep, and nothing more is known: whatever is not computed from its operands alone may
// differ between lanes.
type someGPU struct{ Generic }

func (someGPU) HasDivergence(*ir.Function) bool { return true }

// WaveSize returns the commonest size.
func (someGPU) WaveSize(*ir.Function) int { return 32 }

func (someGPU) Classify(v ir.Local) Class {
	in, isInstr := v.(*ir.Instr)
	if !isInstr {
		return Divergent
	}
	comesFromOutside := in.IsCall() || in.MayReadMemory() || in.Is(ir.OpAlloca) || in.IsPad()
	if comesFromOutside && !in.Type().IsVoid() {
		return Divergent
	}
	return FollowsOperands
}
