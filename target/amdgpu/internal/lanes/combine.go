package lanes

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/target"
)

// Combine does instcombine's work on a call of a lane intrinsic, under the rules of [target.Target.CombineIntrinsic].
// It needs no uniformity analysis.
func Combine(call *ir.Instr, b *ir.Builder, subtarget gpu.Subtarget) ir.Value {
	lanes, lanesAreKnown := subtarget.WaveSize()
	switch call.Intrinsic() {
	case intrinsic.AMDGCNWavefrontsize:
		if lanesAreKnown {
			return ir.Int(call.Type(), int64(lanes))
		}
	case intrinsic.AMDGCNMbcntHi:
		if lanes == 32 { // There are no high lanes to count.
			return call.Arg(1)
		}
	case intrinsic.AMDGCNBallot:
		return combineBallot(call, b, lanes)
	case intrinsic.AMDGCNICmp, intrinsic.AMDGCNFCmp:
		return combineLaneCompare(call)
	case intrinsic.AMDGCNInverseBallot:
		if mask := call.Arg(0); match.IsZero(mask) || match.IsAllOnes(mask) && mask.Type().Bits() >= lanes {
			return ir.Bool(call.Type(), !match.IsZero(mask))
		}
	case intrinsic.AMDGCNWQMVote:
		if ir.IsConstant(call.Arg(0)) {
			return call.Arg(0)
		}
	case intrinsic.AMDGCNReadFirstLane, intrinsic.AMDGCNReadLane, intrinsic.AMDGCNPermlane64:
		return combineRead(call, b, lanes)
	case intrinsic.AMDGCNWriteLane:
		return trimLaneNumber(call, lanes)
	}
	return nil
}

func combineBallot(call *ir.Instr, b *ir.Builder, lanes int) ir.Value {
	switch cond := call.Arg(0); {
	case ir.IsPoison(cond):
		return ir.Poison(call.Type())
	case match.IsZero(cond):
		return ir.Zero(call.Type())
	case lanes == 32 && call.Type().Bits() == 64: // The high half is zero.
		return b.ZExt(retyped(call, b, b.Context().Int(32), cond), call.Type())
	}
	return nil
}

// combineLaneCompare folds llvm.amdgcn.icmp and fcmp, which are ballots of a comparison, if that is false.
func combineLaneCompare(call *ir.Instr) ir.Value {
	x, leftIsConstant := call.Arg(0).(ir.Constant)
	y, rightIsConstant := call.Arg(1).(ir.Constant)
	code, _ := match.Int(call.Arg(2))
	p, isValid := gpu.LanePredicate(call.Intrinsic(), code.Uint64())
	if !leftIsConstant || !isValid {
		return nil
	}
	if !rightIsConstant {
		edit.SetArg(call, 0, call.Arg(1))
		edit.SetArg(call, 1, x)
		edit.SetArg(call, 2, call.Context().I32(int(gpu.PredicateCode(p.Swapped()))))
		return call
	}
	if p.IsInt() == x.Type().IsInt() && match.IsZero(fold.Compare(call.Layout(), p, x, y)) {
		return ir.Zero(call.Type())
	}
	return nil
}

// retyped inserts the same call for another result type and first argument, with the same convergence token.
func retyped(call *ir.Instr, b *ir.Builder, t *ir.Type, first ir.Value) *ir.Instr {
	spec, callee := call.CallSpec(), b.Module().Intrinsic(call.Intrinsic(), t)
	spec.Callee, spec.Signature, spec.Args[0] = callee, callee.Signature(), first
	spec.Attrs, spec.Tail = nil, ir.TailNone
	copied := b.Insert(ir.NewCall(spec))
	ir.TakeName(copied, call)
	return copied
}

// isPlainlyUniform reports whether v is the same in all lanes that run user. In another block, lanes may have
// left a loop at different times.
func isPlainlyUniform(v ir.Value, user *ir.Instr) bool {
	def := match.Op(v, ir.OpCall)
	return ir.IsConstant(v) || def != nil && def.Block() == user.Block() && def.Intrinsic() != intrinsic.None &&
		target.Of(user.Func()).Classify(def) == target.UniformPerIteration
}

func combineRead(call *ir.Instr, b *ir.Builder, lanes int) ir.Value {
	if isPlainlyUniform(call.Arg(0), call) {
		return call.Arg(0)
	}
	if call.Intrinsic() == intrinsic.AMDGCNReadLane && trimLaneNumber(call, lanes) != nil {
		return call
	}
	return readEarlier(call, b)
}

// trimLaneNumber drops the bits of argument 1 that name no lane, which the machine ignores.
func trimLaneNumber(call *ir.Instr, lanes int) ir.Value {
	number := call.Arg(1)
	used := apint.LowBits(32, bits.TrailingZeros(uint(lanes)))
	known := facts.At(call).Bits(number)
	if x, mask, ok := match.BinaryInt(number, ir.OpAnd); ok && used.IsSubsetOf(mask) {
		number = x
	} else if used.IsSubsetOf(known.Zero.Or(known.One)) && !ir.IsUndefOrPoison(number) {
		number = ir.IntOf(number.Type(), known.One.And(used))
	}
	if number == call.Arg(1) {
		return nil
	}
	edit.SetArg(call, 1, number)
	return call
}

// readEarlier turns read(op(x, uniform)) into op(read(x), uniform), which runs on the scalar unit.
func readEarlier(call *ir.Instr, b *ir.Builder) ir.Value {
	op := match.Instr(call.Arg(0))
	selectsLane := call.NumArgs() > 1 && call.Arg(1) == call.Arg(0)
	// In one block the same lanes run both, so the lane that is read has computed op from its own x.
	if op == nil || op.Block() != call.Block() || op.SoleUser() != call || selectsLane {
		return nil
	}
	varying := 0
	switch {
	case target.Of(op.Func()).Classify(op) == target.Divergent:
		return nil // It depends on the lane that runs it, as the flat address of private memory may.
	case op.Is(ir.OpFNeg):
	case op.Op().IsCast() && fitsRegisters(op.Operand(0).Type()):
	case !op.Op().IsBinary() || op.Op().IsIntDivRem(): // An inactive lane's divisor may be zero.
		return nil
	case isPlainlyUniform(op.Operand(0), op):
		varying = 1
	case !isPlainlyUniform(op.Operand(1), op):
		return nil
	}
	read := retyped(call, b, op.Operand(varying).Type(), op.Operand(varying))
	later := op.Clone()
	later.SetOperand(varying, read)
	return b.Insert(later)
}

// fitsRegisters reports whether a value of type t can be read from a lane without being widened or split.
func fitsRegisters(t *ir.Type) bool {
	const widestTuple = 512 // bits
	width := t.Scalar().Bits()
	if t.IsVector() {
		fillsWords := width == 16 && t.Len()%2 == 0 || width == 32 || width == 64
		return t.IsFixedVector() && fillsWords && t.TotalBits() <= widestTuple
	}
	return t.IsPtr() && t.AddrSpace() <= gpu.Constant32 || width == 16 || width == 32 || width == 64
}
