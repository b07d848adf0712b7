// Package amdgpu is the target for AMD's GPUs, gfx6 to gfx13, and the passes that only it has.
package amdgpu

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/triple"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/target"
	"github.com/lithe/lithe/target/amdgpu/internal/gpu"
	"github.com/lithe/lithe/target/amdgpu/internal/lanes"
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
	return &machine{subtarget: gpu.Subtarget{Processor: processor, Features: features}}, nil
}

// Passes returns the target's own passes.
func (Backend) Passes() []optimizer.Definition {
	return []optimizer.Definition{
		optimizer.Define("amdgpu-uniform-intrinsic-combine", lanes.UniformCombine),
	}
}

// Extend returns the passes that the -O pipelines run at a point.
func (Backend) Extend(point optimizer.Point, level optimizer.Level) []string {
	if point == optimizer.Peephole {
		return []string{"amdgpu-uniform-intrinsic-combine"}
	}
	return nil
}

type machine struct {
	target.Generic
	subtarget gpu.Subtarget
}

func (*machine) HasDivergence(f *ir.Function) bool { return gpu.MaxGroupSize(f) != 1 }

func (*machine) RegisterBits() int { return 32 }

func (m *machine) WaveSize(f *ir.Function) int {
	lanes, _ := m.subtarget.For(f).WaveSize()
	return lanes
}

func (*machine) AddrSpacesMayAlias(a, b int) bool {
	if a > gpu.BufferStrided || b > gpu.BufferStrided {
		return true
	}
	if a == gpu.Flat || b == gpu.Flat {
		return a != gpu.Region && b != gpu.Region
	}
	return memoryOf(a) == memoryOf(b)
}

// memoryOf returns the address space that stands for all those that are views of the same memory.
func memoryOf(addrSpace int) int {
	switch addrSpace {
	case gpu.Region, gpu.Local, gpu.Private:
		return addrSpace
	}
	return gpu.Global
}
