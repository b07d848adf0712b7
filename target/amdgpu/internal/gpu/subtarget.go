package gpu

import (
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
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

// For applies a function's own "target-cpu" and "target-features".
func (s Subtarget) For(f *ir.Function) Subtarget {
	attrs := f.Attrs().Fn()
	if cpu, ok := attrs.Lookup("target-cpu"); ok {
		if p, _ := LookupProcessor(cpu); p.family != nil {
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

// IsKernel reports whether the host starts f.
func IsKernel(f *ir.Function) bool {
	return f.CallConv() == ir.CallConvAMDGPUKernel || f.CallConv() == ir.CallConvSPIRKernel
}

// IsShader reports whether f is a stage of a graphics pipeline, or follows their conventions.
func IsShader(f *ir.Function) bool {
	switch f.CallConv() {
	case ir.CallConvAMDGPUVS, ir.CallConvAMDGPULS, ir.CallConvAMDGPUHS, ir.CallConvAMDGPUES, ir.CallConvAMDGPUGS,
		ir.CallConvAMDGPUPS, ir.CallConvAMDGPUCS, ir.CallConvAMDGPUGfx, ir.CallConvAMDGPUCSChain, ir.CallConvAMDGPUCSChainPreserve:
		return true
	}
	return false
}

// RequiredGroupSize returns the three numbers of !reqd_work_group_size.
func RequiredGroupSize(f *ir.Function) (size [3]uint64, ok bool) {
	for _, a := range f.Attachments() {
		if a.Node.NumOperands() == len(size) && f.Context().AttachmentName(a.Kind) == "reqd_work_group_size" {
			return [3]uint64{a.Node.IntAt(0), a.Node.IntAt(1), a.Node.IntAt(2)}, true
		}
	}
	return size, false
}

// Numbers returns the numbers in a string attribute such as "1,256". It returns nil if it is absent or malformed.
func Numbers(f *ir.Function, key string) []uint64 {
	text, ok := f.Attrs().Fn().Lookup(key)
	if !ok {
		return nil
	}
	var numbers []uint64
	for word := range strings.SplitSeq(text, ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(word), 0, 32)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// MaxGroupSize returns the greatest number of work-items in one of f's work-groups.
func MaxGroupSize(f *ir.Function) uint64 {
	if size, ok := RequiredGroupSize(f); ok {
		return size[0] * size[1] * size[2]
	}
	if flat := Numbers(f, "amdgpu-flat-work-group-size"); len(flat) == 2 && 0 < flat[0] && flat[0] <= flat[1] {
		return flat[1]
	}
	return 1024
}
