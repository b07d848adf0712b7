package amdgpu

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
)

// CanInline requires the same floating-point modes, which are set once for the whole wave.
func (*machine) CanInline(caller, callee *ir.Function) bool {
	return modesOf(caller) == modesOf(callee)
}

type floatModes struct{ ieee, clampsNaN bool }

func modesOf(f *ir.Function) floatModes {
	mode := func(key string, standard bool) bool {
		if value, ok := f.Attrs().Fn().Lookup(key); ok {
			return value == "true"
		}
		return standard
	}
	isStage := gpu.IsShader(f) && f.CallConv() != ir.CallConvAMDGPUGfx
	return floatModes{mode("amdgpu-ieee", !isStage), mode("amdgpu-dx10-clamp", true)}
}

func (*machine) IsTuning(feature string) bool {
	switch feature {
	case "xnack", "sramecc", "sram-ecc", "trap-handler", "load-store-opt", "si-scheduler", "unsafe-ds-offset-folding",
		"flat-for-global", "promote-alloca", "unaligned-scratch-access", "unaligned-access-mode",
		"auto-waitcnt-before-barrier", "fast-fmaf", "half-rate-64-ops":
		return true
	}
	return false
}
