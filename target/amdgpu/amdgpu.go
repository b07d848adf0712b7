// Package amdgpu is the target for AMD's GPUs, gfx6 to gfx13, and the passes that only it has.
package amdgpu

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/triple"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/target"
	"github.com/lithe/lithe/target/amdgpu/internal/attributor"
	"github.com/lithe/lithe/target/amdgpu/internal/devicelib"
	"github.com/lithe/lithe/target/amdgpu/internal/kernel"
	"github.com/lithe/lithe/target/amdgpu/internal/lanes"
	"github.com/lithe/lithe/target/amdgpu/internal/loads"
	"github.com/lithe/lithe/target/amdgpu/internal/packed"
	"github.com/lithe/lithe/target/amdgpu/internal/printf"
	"github.com/lithe/lithe/target/amdgpu/internal/regbank"
)

// Backend is the [optimizer.Backend] for the triples amdgcn and amdgpu.
type Backend struct{}

// Target returns the target for a triple, -mcpu and -mattr, or nil if the triple is not an AMD GPU's.
func (Backend) Target(tripleText, cpu, features string) (target.Target, error) {
	t := triple.Parse(tripleText)
	if t.Arch == triple.R600 {
		return &machine{}, nil
	}
	if t.Arch != triple.AMDGCN {
		return nil, nil
	}
	processor, err := gpu.ChooseProcessor(t.SubArch, cpu)
	if err != nil {
		return nil, err
	}
	return &gcn{machine{subtarget: gpu.Subtarget{Processor: processor, Features: features}}}, nil
}

// Passes returns the target's own passes.
func (Backend) Passes() []optimizer.Definition {
	return []optimizer.Definition{
		optimizer.Define("amdgpu-uniform-intrinsic-combine", lanes.UniformCombine),
		optimizer.Define("si-annotate-control-flow", lanes.Annotate),
		optimizer.Define("amdgpu-promote-kernel-arguments", kernel.PromoteArguments),
		optimizer.Define("amdgpu-lower-kernel-attributes", kernel.LowerAttributes),
		optimizer.Define("amdgpu-promote-alloca-to-vector", kernel.PromoteAllocas),
		optimizer.Define("amdgpu-pack-pairs", packed.Pairs),
		optimizer.Define("amdgpu-attributor", attributor.Pass),
		optimizer.Define("amdgpu-printf-runtime-binding", printf.Bind),
		optimizer.DefinePrinter("print<amdgpu-regbankselect>", regbank.Print),
		optimizer.Define("amdgpu-regbanklegalize", regbank.Legalize),
		optimizer.Define("amdgpu-simplifylib", devicelib.Simplify),
		optimizer.Define("amdgpu-usenative", devicelib.UseNative),
	}
}

// Extend returns the passes that the -O pipelines run at a point.
func (Backend) Extend(point optimizer.Point, level optimizer.Level) []string {
	switch point {
	case optimizer.AfterCleanup:
		return []string{"amdgpu-printf-runtime-binding"}
	case optimizer.PipelineEnd:
		// Nothing after the attributor may add a use of what it waives.
		passes := []string{"function(amdgpu-pack-pairs)", "amdgpu-attributor"}
		switch level {
		case optimizer.O0:
			return nil
		case optimizer.O1:
			return passes[1:]
		}
		return passes
	case optimizer.Peephole:
		return []string{"amdgpu-usenative", "amdgpu-simplifylib", "amdgpu-uniform-intrinsic-combine"}
	case optimizer.AfterInlining:
		// Inlining has shown where pointers come from, and sroa, which follows, gains from knowing it.
		passes := []string{
			"amdgpu-promote-kernel-arguments", "infer-address-spaces",
			"amdgpu-lower-kernel-attributes", "amdgpu-promote-alloca-to-vector",
		}
		if level == optimizer.O1 {
			return passes[1:]
		}
		return passes
	case optimizer.AfterScalars, optimizer.AfterUnrolling:
		return []string{"infer-address-spaces"}
	}
	return nil
}

// machine answers for every AMD GPU. classify.go, memory.go and inline.go have the rest of its methods.
type machine struct {
	target.Generic
	subtarget gpu.Subtarget
}

func (*machine) HasDivergence(f *ir.Function) bool { return gpu.MaxGroupSize(f) != 1 }

func (*machine) RegisterBits() int { return 32 }

func (m *machine) WaveSize(f *ir.Function) int {
	size, _ := m.subtarget.For(f).WaveSize()
	return size
}

func (*machine) NarrowIntrinsic(call *ir.Instr, wanted uint64, b *ir.Builder) ir.Value {
	return loads.Narrow(call, wanted, b)
}

func (m *machine) CombineIntrinsic(call *ir.Instr, b *ir.Builder) ir.Value {
	// The flat null pointer is in neither local nor private memory.
	if _, isTest := testedSpace(call); isTest && ir.IsZero(call.Arg(0)) {
		return call.Context().False()
	}
	return lanes.Combine(call, b, m.subtarget.For(call.Func()))
}
