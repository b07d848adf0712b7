package reassociate

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// This file rewrites other operations as sums and products, where that lets them join a tree.

// replace gives old's name and uses to a new operation. It cuts old off from its operands at once, so that they have
// one use again.
func (r *reassociator) replace(old *ir.Instr, op ir.Opcode, x, y ir.Value, flags ir.Flags) *ir.Instr {
	in := ir.Before(old).Insert(ir.NewInstr(op, old.Type(), x, y))
	in.AddFlags(flags)
	ir.TakeName(in, old)
	old.ReplaceAllUsesWith(in)
	for i := range old.NumOperands() {
		old.SetOperand(i, ir.Poison(old.Type()))
	}
	r.revisit(old)
	return in
}

func isInnerOf(v ir.Value, ops ...ir.Opcode) bool {
	return slices.ContainsFunc(ops, func(op ir.Opcode) bool { return inner(v, op) != nil })
}

func feedsInnerOf(in *ir.Instr, ops ...ir.Opcode) bool {
	return in.HasOneUse() && isInnerOf(in.SoleUser(), ops...)
}

// shiftToMultiply turns x << c into x * 2^c next to a sum or a product.
func (r *reassociator) shiftToMultiply(in *ir.Instr) *ir.Instr {
	x, amount, ok := match.Shift(in, ir.OpShl)
	if !ok || in.Type().IsVector() {
		return in
	}
	if !isInnerOf(x, ir.OpMul) && !feedsInnerOf(in, ir.OpMul, ir.OpAdd) {
		return in
	}
	width, flags := in.Type().Bits(), in.Flags()
	// A shift into the sign bit has a negative factor. -1 may be shifted so far, but -1 times that factor wraps.
	// nuw rules out -1, provided that a bit is shifted out at all.
	if rulesOutMinusOne := flags.Has(ir.NUW) && amount > 0; amount == width-1 && !rulesOutMinusOne {
		flags &^= ir.NSW
	}
	return r.replace(in, ir.OpMul, x, ir.IntOf(in.Type(), apint.OneBit(width, amount)), flags)
}

// orToAdd turns x | y into x + y next to other arithmetic, if no bit is set in both.
func (r *reassociator) orToAdd(in *ir.Instr) *ir.Instr {
	x, y, ok := match.Binary(in, ir.OpOr)
	if !ok {
		return in
	}
	isArithmetic := func(v ir.Value) bool { return isInnerOf(v, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl) }
	feedsArithmetic := in.HasUses() && isArithmetic(in.FirstUse().User())
	if !isArithmetic(x) && !isArithmetic(y) && !feedsArithmetic || assemblesLoads(in) {
		return in
	}
	if !in.Has(ir.Disjoint) && !facts.At(in).NoCommonBits(x, y) {
		return in
	}
	return r.replace(in, ir.OpAdd, x, y, ir.NUW|ir.NSW) // Nothing is carried, so nothing wraps.
}

// assemblesLoads reports whether an or only puts loaded pieces together, which a back end turns into one load.
func assemblesLoads(or *ir.Instr) bool {
	seen := map[ir.Value]bool{}
	for work := []ir.Value{or}; len(work) > 0; {
		in := match.Instr(work[len(work)-1])
		work = work[:len(work)-1]
		switch {
		case in == nil:
			return false
		case seen[in], in.Is(ir.OpLoad):
		case in.Is(ir.OpOr):
			work = append(work, in.Operand(0), in.Operand(1))
		case in.Is(ir.OpShl), in.Is(ir.OpZExt):
			work = append(work, in.Operand(0))
		default:
			return false
		}
		seen[in] = true
	}
	return true
}

// removeSubtraction turns x - y into x + -y next to a sum, and -(x * y) into x * y * -1.
func (r *reassociator) removeSubtraction(in *ir.Instr) *ir.Instr {
	ops := opsFor(in.Type())
	if x := negated(in); x != nil {
		if isInnerOf(x, ops.mul) && !feedsInnerOf(in, ops.mul) {
			return r.negationToMultiply(in)
		}
		return in
	}
	x, y, ok := match.Binary(in, ops.sub)
	if !ok || ir.IsUndefOrPoison(y) {
		return in
	}
	nextToSum := isInnerOf(x, ops.add, ops.sub) || isInnerOf(y, ops.add, ops.sub) || feedsInnerOf(in, ops.add, ops.sub)
	if !nextToSum {
		return in
	}
	flags := in.Flags() & ir.FastMath // x + -y may wrap where x - y does not.
	return r.replace(in, ops.add, x, r.negate(y, in, flags, deepestNegation), flags)
}

func (r *reassociator) negationToMultiply(negation *ir.Instr) *ir.Instr {
	t := negation.Type()
	product := r.replace(negation, opsFor(t).mul, negated(negation), minusOne(t), negation.Flags()&ir.FastMath)
	for user := range product.Users() {
		if user.Op().IsBinary() {
			r.revisit(user)
		}
	}
	return product
}
