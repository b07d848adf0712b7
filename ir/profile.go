package ir

import (
	"math"
	"math/bits"
	"slices"
)

// BranchWeights returns the weights in a "branch_weights" profile, in a new slice, or nil.
func (in *Instr) BranchWeights() []uint64 {
	profile := in.Metadata(MDProf)
	if profile.StringAt(0) != "branch_weights" {
		return nil
	}
	var weights []uint64
	for i := range profile.operands {
		if weight, ok := profile.ConstantAt(i).(*ConstInt); ok {
			weights = append(weights, weight.value.Uint64())
		}
	}
	return weights
}

// SetBranchWeights attaches weights, scaled down to fit 32 bits. Weights that are all zero, or none, remove the
// profile.
func (in *Instr) SetBranchWeights(weights []uint64) {
	if len(weights) == 0 || slices.Max(weights) == 0 {
		in.SetMetadata(MDProf, nil)
		return
	}
	c, shift := in.Context(), bits.Len64(slices.Max(weights)/(math.MaxUint32+1))
	operands := []Metadata{c.MDString("branch_weights")}
	for _, weight := range weights {
		operands = append(operands, MDValueOf(c.I32(int(weight>>shift))))
	}
	in.SetMetadata(MDProf, c.Tuple(operands...))
}
