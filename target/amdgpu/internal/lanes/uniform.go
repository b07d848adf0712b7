// Package lanes simplifies the intrinsics through which the lanes of a wave read each other.
package lanes

import (
	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// UniformCombine returns the amdgpu-uniform-intrinsic-combine pass. For an operand that is uniform where it is used:
//
//	readlane(x, n), readfirstlane(x), permlane64(x)  =>  x
//	ballot(c) != 0  =>  c
//	ballot(c) == 0  =>  !c
//
// Every active lane has the same operand, and at least one lane is active: the one that asks.
func UniformCombine(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		// Every question is asked before the first edit. The edits keep each uniform value uniform.
		for _, call := range callsOnUniformOperands(f) {
			if call.Intrinsic() == intrinsic.AMDGCNBallot {
				foldBallot(call)
			} else {
				call.ReplaceAndErase(call.Arg(0))
			}
		}
	}
}

func callsOnUniformOperands(f *ir.Function) []*ir.Instr {
	var calls []*ir.Instr
	for in := range f.Instrs {
		switch in.Intrinsic() {
		case intrinsic.AMDGCNReadLane, intrinsic.AMDGCNReadFirstLane, intrinsic.AMDGCNPermlane64,
			intrinsic.AMDGCNBallot:
			if in.Is(ir.OpCall) && in.Arg(0) != ir.Value(in) && !uniformity.Of(f).IsDivergentUse(in.Use(0)) {
				calls = append(calls, in)
			}
		}
	}
	return calls
}

func foldBallot(ballot *ir.Instr) {
	// A ballot narrower than the wave drops lanes, and may be zero although the condition holds.
	seesAllLanes := ballot.Type().Bits() >= target.Of(ballot.Func()).WaveSize(ballot.Func())
	for _, user := range ir.UserList(ballot) {
		p, x, y, ok := match.ICmp(user)
		if !ok || !seesAllLanes || !p.IsEquality() || !match.IsZero(x) && !match.IsZero(y) {
			continue
		}
		answer := ballot.Arg(0)
		if p == ir.IntEQ {
			answer = ir.Before(user).Not(answer)
		}
		user.ReplaceAndErase(answer)
	}
	if !ballot.HasUses() {
		ballot.Erase()
	}
}
