// Package cost estimates what instructions cost on an ordinary processor, for passes that trade size against speed.
package cost

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/target"
)

// The scale of costs.
const (
	Free      = 0
	Basic     = 1
	Expensive = 4
)

// Size estimates the number of machine instructions that in becomes.
func Size(in *ir.Instr) int {
	switch {
	case IsFree(in):
		return Free
	case in.IsCall() && in.Intrinsic() == intrinsic.None:
		return Basic * (1 + in.NumArgs())
	}
	return Basic
}

// Speculation estimates the price of running in when its result may not be needed.
func Speculation(in *ir.Instr) int {
	switch in.Op() {
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpFDiv, ir.OpFRem:
		return Expensive
	case ir.OpCall:
		if in.Intrinsic() == intrinsic.None && !in.HasFnAttr(ir.AttrSpeculatable) {
			return max(Expensive, Size(in))
		}
	}
	return Size(in)
}

// IsFree reports whether in usually leaves no machine instruction.
func IsFree(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpPhi, ir.OpFreeze, ir.OpExtractValue, ir.OpUnreachable:
		return true
	case ir.OpAlloca:
		return in.IsStaticAlloca()
	case ir.OpGEP:
		return isFreeAddress(in)
	case ir.OpBitCast:
		return in.Type() == in.Operand(0).Type()
	case ir.OpTrunc:
		return in.Type().IsInt() && in.Layout().IsLegalInt(in.Type().Bits())
	case ir.OpIntToPtr, ir.OpPtrToInt, ir.OpPtrToAddr:
		layout := in.Layout()
		bits := layout.ScalarBits(in.Type())
		return bits == layout.ScalarBits(in.Operand(0).Type()) && layout.IsLegalInt(bits)
	case ir.OpCall:
		return IsAnnotation(in)
	}
	return false
}

// isFreeAddress reports whether a getelementptr fits an addressing mode. Any machine can add an index to a base.
func isFreeAddress(gep *ir.Instr) bool {
	rich := target.Of(gep.Func()).HasScaledAddressing()
	scaled := 0
	for step := range gep.Layout().GEPSteps(gep) {
		switch {
		case ir.IsZero(step.Index):
		case ir.IsConstant(step.Index):
			if !rich {
				return false
			}
		case step.Stride == 1 || rich && (step.Stride == 2 || step.Stride == 4 || step.Stride == 8):
			scaled++
		default:
			return false
		}
	}
	return scaled <= 1
}

// IsAnnotation reports whether in is an intrinsic that only informs the optimizer.
func IsAnnotation(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.Assume, intrinsic.Expect, intrinsic.ExpectWithProbability, intrinsic.IsConstant,
		intrinsic.ObjectSize,
		intrinsic.LifetimeStart, intrinsic.LifetimeEnd, intrinsic.InvariantStart, intrinsic.InvariantEnd,
		intrinsic.LaunderInvariantGroup, intrinsic.StripInvariantGroup, intrinsic.NoAliasScopeDecl,
		intrinsic.Annotation, intrinsic.PtrAnnotation, intrinsic.VarAnnotation,
		intrinsic.SideEffect, intrinsic.PseudoProbe, intrinsic.ThreadLocalAddress, intrinsic.SSACopy:
		return true
	}
	return false
}

// OnlyFeedsAssume reports whether in is computed only for llvm.assume, so that it too leaves no code.
func OnlyFeedsAssume(in *ir.Instr) bool {
	const longestChain = 6
	if f := in.Func(); f != nil && !f.MayAssume() {
		return false
	}
	for range longestChain {
		if in.Intrinsic() == intrinsic.Assume {
			return true
		}
		if !in.HasOneUse() || in.IsPhi() || in.MayHaveSideEffects() {
			return false
		}
		in = in.SoleUser()
	}
	return false
}
