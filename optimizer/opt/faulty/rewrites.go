package faulty

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// operand returns operand i if it is an instruction, and else nil.
func operand(in *ir.Instr, i int) *ir.Instr {
	def, _ := in.Operand(i).(*ir.Instr)
	return def
}

// (a + b) + c => a + (b + c), with the outer flags on both
func reassociateKeepingFlags(in *ir.Instr) {
	if in.Is(ir.OpAdd) && operand(in, 0).Is(ir.OpAdd) {
		inner, b := operand(in, 0), ir.Before(in)
		in.ReplaceAndErase(b.Add(inner.Operand(0), b.Add(inner.Operand(1), in.Operand(1), in.Flags()), in.Flags()))
	}
}

// x / 2^n => x >> n, also for a negative x
func divideByShifting(in *ir.Instr) {
	if in.Is(ir.OpSDiv) {
		if c, ok := in.Operand(1).(*ir.ConstInt); ok && c.Value().IsPowerOf2() {
			in.ReplaceAndErase(ir.Before(in).AShr(in.Operand(0), ir.Int(in.Type(), int64(c.Value().Log2()))))
		}
	}
}

// c ? x : false => c & x, although x may be poison
func selectToAnd(in *ir.Instr) {
	if in.Is(ir.OpSelect) && in.Type().IsBool() && ir.IsZero(in.Operand(2)) {
		in.ReplaceAndErase(ir.Before(in).And(in.Operand(0), in.Operand(1)))
	}
}

func dropFreeze(in *ir.Instr) {
	if in.Is(ir.OpFreeze) {
		in.ReplaceAndErase(in.Operand(0))
	}
}

func extendWithZeros(in *ir.Instr) {
	if in.Is(ir.OpSExt) {
		in.ReplaceAndErase(ir.Before(in).ZExt(in.Operand(0), in.Type()))
	}
}

// (x << n) >> n => x, without nuw
func cancelShifts(in *ir.Instr) {
	if in.Is(ir.OpLShr) && operand(in, 0).Is(ir.OpShl) && operand(in, 0).Operand(1) == in.Operand(1) {
		in.ReplaceAndErase(operand(in, 0).Operand(0))
	}
}

// x + 1 > x => true, without nsw
func compareIncrement(in *ir.Instr) {
	if in.Is(ir.OpICmp) && in.Predicate() == ir.IntSGT && operand(in, 0).Is(ir.OpAdd) &&
		operand(in, 0).Operand(0) == in.Operand(1) {
		in.ReplaceAndErase(ir.Bool(in.Type(), true))
	}
}

// x + 0.0 => x, although x may be -0.0
func dropAddOfZero(in *ir.Instr) {
	if in.Is(ir.OpFAdd) && ir.IsZero(in.Operand(1)) {
		in.ReplaceAndErase(in.Operand(0))
	}
}

// x == x => true, although x may be a NaN
func compareFloatWithItself(in *ir.Instr) {
	if in.Is(ir.OpFCmp) && in.Operand(0) == in.Operand(1) {
		in.ReplaceAndErase(ir.Bool(in.Type(), in.Predicate().TrueWhenEqual()))
	}
}

// speculate moves the first instruction of a block above the branch that leads to it.
func speculate(op ir.Opcode) func(*ir.Instr) {
	return func(in *ir.Instr) {
		if pred := in.Block().SinglePred(); in.Is(op) && in.Prev() == nil && pred != nil {
			in.MoveBefore(pred.Terminator())
		}
	}
}

func hoistLoadOverStore(in *ir.Instr) {
	if in.Is(ir.OpLoad) && in.Prev().Is(ir.OpStore) && in.Prev().Pointer() != in.Pointer() {
		in.MoveBefore(in.Prev())
	}
}

// store x, p; call; load p => x, although the callee may know p
func forwardOverCall(in *ir.Instr) {
	if in.Is(ir.OpLoad) && in.Prev().Is(ir.OpCall) {
		if store := in.Prev().Prev(); store.Is(ir.OpStore) && store.Pointer() == in.Pointer() &&
			store.AccessType() == in.Type() {
			in.ReplaceAndErase(store.Operand(0))
		}
	}
}

// store a, p; store b, p => store b, p, although a may be wider
func dropOverwrittenStore(in *ir.Instr) {
	if in.Is(ir.OpStore) && in.Prev().Is(ir.OpStore) && in.Prev().Pointer() == in.Pointer() {
		in.Prev().Erase()
	}
}

func moveToCopy(in *ir.Instr) {
	if in.Intrinsic() == intrinsic.Memmove {
		overloads := []*ir.Type{in.Arg(0).Type(), in.Arg(1).Type(), in.Arg(2).Type()}
		ir.Before(in).CallIntrinsic(intrinsic.Memcpy, overloads, in.Args()...)
		in.Erase()
	}
}

// f(x); f(x) => f(x), although f may have effects
func mergeCalls(in *ir.Instr) {
	if earlier := in.Prev(); in.Is(ir.OpCall) && earlier.Is(ir.OpCall) &&
		slices.Equal(in.OperandList(), earlier.OperandList()) {
		in.ReplaceAndErase(earlier)
	}
}

// i <= n => i < n
func shortenLoop(in *ir.Instr) {
	if in.Is(ir.OpICmp) && in.Predicate() == ir.IntULE {
		in.SetPredicate(ir.IntULT)
	}
}

func markInBounds(in *ir.Instr) {
	if in.Is(ir.OpGEP) {
		in.AddFlags(ir.InBounds)
	}
}
