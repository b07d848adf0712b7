package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file pushes a negation into the expression under it, where some instruction can absorb it.
//
//	x - (a - b) * 3    =>    x + (b - a) * 3

// x - y => -y + x, if the negation can be absorbed by the instructions that make y
func (c *combiner) absorbNegation(in *ir.Instr) ir.Value {
	x, y := in.Operand(0), in.Operand(1)
	whole := match.IsZero(x)
	if whole && isArmOfAbs(in, y) {
		return nil
	}
	negated := negator{c, whole}.negate(y, whole && in.Has(ir.NSW), 0)
	if negated == nil {
		return nil
	}
	return c.b.Add(negated, x)
}

// isArmOfAbs reports whether a select chooses between x and its negation, which is worth more whole.
func isArmOfAbs(negation *ir.Instr, x ir.Value) bool {
	for user := range negation.Users() {
		if user.Is(ir.OpSelect) && (user.Operand(1) == x || user.Operand(2) == x) {
			return true
		}
	}
	return false
}

// x * -2^n => -x * 2^n, if the negation can be absorbed
func (c *combiner) absorbNegativeFactor(in *ir.Instr) ir.Value {
	x, k := in.Operand(0), in.Operand(1)
	if !x.HasOneUse() || !match.EveryInt(k, apint.Int.IsNegatedPowerOf2) {
		return nil
	}
	negated := negator{c, true}.negate(x, false, 0)
	if negated == nil {
		return nil
	}
	return c.b.Mul(negated, c.b.Neg(k))
}

// negator pushes a negation towards the leaves of an expression.
type negator struct {
	*combiner
	// whole is set if a negation goes away, which pays for one more instruction.
	whole bool
}

// negate returns -v, or nil, in which case it has built nothing. With nsw, v is not the least value.
func (n negator) negate(v ir.Value, nsw bool, depth int) ir.Value {
	if v.Type().Scalar().IsBool() || ir.IsUndefOrPoison(v) {
		return v // These are their own negations.
	}
	if x, ok := match.Neg(v); ok {
		return x
	}
	if match.IsDefinite(v) {
		return n.b.Neg(v)
	}
	in := match.Instr(v)
	if in == nil || !in.HasOneUse() && !n.whole {
		return nil
	}
	negated := n.attempt(func() ir.Value {
		return n.at(in, func() ir.Value {
			if negated := n.negateLeaf(in, nsw); negated != nil || !in.HasOneUse() || depth > maxDepth {
				return negated
			}
			return n.negateOperands(in, nsw, depth+1)
		})
	})
	if made := match.Instr(negated); made != nil && made.Name() == "" && in.Name() != "" && !made.HasUses() {
		made.SetName(in.Name() + ".neg")
	}
	return negated
}

// negateLeaf handles the instructions whose negation needs none of their operands'.
func (n negator) negateLeaf(in *ir.Instr, nsw bool) ir.Value {
	t := in.Type()
	switch in.Op() {
	case ir.OpAdd: // -(x + 1) => ~x
		if match.IsOne(in.Operand(1)) {
			return n.b.Not(in.Operand(0))
		}
	case ir.OpXor: // -~x => x + 1
		if x, ok := match.Not(in); ok {
			return n.b.Add(x, ir.Int(t, 1))
		}
	case ir.OpAShr, ir.OpLShr: // The sign as -1 becomes the sign as 1.
		if match.IsInt(in.Operand(1), uint64(t.Bits()-1)) {
			return n.b.Binary(choose(in.Is(ir.OpAShr), ir.OpLShr, ir.OpAShr), in.Operand(0), in.Operand(1), in.Flags())
		}
	case ir.OpSExt, ir.OpZExt: // The same for a Boolean.
		if in.Operand(0).Type().Bits() == 1 {
			return n.b.IntCast(in.Operand(0), t, in.Is(ir.OpZExt))
		}
	case ir.OpSelect:
		if selectOfConstants(in) != nil {
			return n.selectLike(in, n.b.Neg(in.Operand(trueArm)), n.b.Neg(in.Operand(falseArm)))
		}
	case ir.OpCall:
		if id := in.Intrinsic(); in.HasOneUse() && (id == intrinsic.SCmp || id == intrinsic.UCmp) {
			return n.b.Call(in.CalledFunction(), in.Arg(1), in.Arg(0))
		}
	case ir.OpSub:
		if in.HasOneUse() || match.IsDefinite(in.Operand(0)) {
			return n.b.Sub(in.Operand(1), in.Operand(0), ir.NSW.If(nsw)&in.Flags())
		}
	case ir.OpSDiv: // x / -1 can trap, and the least value has no negation.
		safe := func(k apint.Int) bool { return !k.IsOne() && !k.IsSignedMin() }
		if k := in.Operand(1); in.HasOneUse() && match.EveryInt(k, safe) && n.q.NotUndefOrPoison(k) {
			return n.b.Binary(ir.OpSDiv, in.Operand(0), n.b.Neg(k), in.Flags())
		}
	}
	if in.HasOneUse() {
		return n.negateSingleBit(in)
	}
	return nil
}

// -zext(x u>> (W-1)) => sext(x s>> (W-1))
// -((x u>> C) & 1) => (x << (W-1-C)) s>> (W-1)
func (n negator) negateSingleBit(in *ir.Instr) ir.Value {
	if wide, ok := match.Unary(in, ir.OpZExt); ok && n.whole {
		if x, amount, ok := match.Shift(wide, ir.OpLShr); ok && amount == x.Type().Bits()-1 {
			return n.b.SExt(n.b.AShr(x, ir.Int(x.Type(), int64(amount))), in.Type())
		}
	}
	if !in.Is(ir.OpAnd) || !match.IsOne(in.Operand(1)) {
		return nil
	}
	shifted := match.OneUse(in.Operand(0))
	if wide, ok := match.Unary(shifted, ir.OpTrunc); ok {
		shifted = wide
	}
	x, amount, ok := match.Binary(shifted, ir.OpLShr)
	if !ok || !match.IsDefinite(amount) {
		return nil
	}
	top := ir.Int(x.Type(), int64(x.Type().Bits()-1))
	return n.b.Trunc(n.b.AShr(n.b.Shl(x, n.b.Sub(top, amount)), top), in.Type())
}

func (n negator) negateOperands(in *ir.Instr, nsw bool, depth int) ir.Value {
	operand := func(i int, nsw bool) ir.Value { return n.negate(in.Operand(i), nsw, depth) }
	switch in.Op() {
	case ir.OpPhi:
		return n.negatePhi(in, nsw, depth)
	case ir.OpSelect:
		if x, y := in.Operand(trueArm), in.Operand(falseArm); facts.IsNegation(x, y, false) && !in.Type().IsVector() {
			// Each arm is now chosen for the values for which it was not, and for those it may wrap.
			for _, v := range [2]ir.Value{x, y} {
				if difference := match.Op(v, ir.OpSub); difference != nil {
					edit.DropPoisonPromises(difference)
				}
			}
			return n.selectLike(in, y, x)
		}
		return n.negateCopy(in, nsw, depth, trueArm, falseArm)
	case ir.OpShuffleVector, ir.OpInsertElement:
		return n.negateCopy(in, nsw, depth, 0, 1)
	case ir.OpExtractElement, ir.OpFreeze, ir.OpTrunc:
		return n.negateCopy(in, false, depth, 0)
	case ir.OpShl:
		nsw = nsw && in.Has(ir.NSW)
		if x := operand(0, nsw); x != nil {
			return n.b.Shl(x, in.Operand(1), ir.NSW.If(nsw))
		}
		if n.whole && match.IsDefinite(in.Operand(1)) {
			return n.b.Mul(in.Operand(0), n.b.Shl(ir.AllOnes(in.Type()), in.Operand(1)), ir.NSW.If(nsw))
		}
	case ir.OpOr, ir.OpAdd:
		return n.negateSum(in, depth)
	case ir.OpXor: // -(x ^ K) => (x ^ ~K) + 1
		if n.whole && match.IsDefinite(in.Operand(1)) {
			return n.b.Add(n.b.Xor(in.Operand(0), n.b.Not(in.Operand(1))), ir.Int(in.Type(), 1))
		}
	case ir.OpMul:
		for i := 1; i >= 0; i-- {
			if x := operand(i, false); x != nil {
				return n.b.Mul(x, in.Operand(1-i), ir.NSW.If(nsw && match.EveryInt(x, isNotSignedMin))&in.Flags())
			}
		}
	}
	return nil
}

// negateCopy repeats in with the chosen operands negated.
func (n negator) negateCopy(in *ir.Instr, nsw bool, depth int, chosen ...int) ir.Value {
	operands := in.OperandList()
	for _, i := range chosen {
		if operands[i] = n.negate(operands[i], nsw, depth); operands[i] == nil {
			return nil
		}
	}
	clone := in.Clone()
	edit.Repurpose(clone)
	for _, i := range chosen {
		clone.SetOperand(i, operands[i])
	}
	return n.b.InsertFolded(clone)
}

func (n negator) negateSum(in *ir.Instr, depth int) ir.Value {
	x, y, _, ok := match.AddLike(in)
	if !ok {
		return nil
	}
	if match.IsOne(y) {
		return n.b.Not(x)
	}
	negX, negY := n.negate(x, false, depth), n.negate(y, false, depth)
	switch {
	case negX != nil && negY != nil:
		return n.b.Add(negX, negY)
	case negX != nil && n.whole:
		return n.b.Sub(negX, y)
	case negY != nil && n.whole:
		return n.b.Sub(negY, x)
	}
	return nil
}

func (n negator) negatePhi(phi *ir.Instr, nsw bool, depth int) ir.Value {
	values := make([]ir.Value, phi.NumIncoming())
	for i, pred := range phi.IncomingBlocks() {
		if !n.isForwardEdge(pred, phi.Block()) {
			return nil // The negation could go round the loop for ever.
		}
		if values[i] = n.negate(phi.Operand(i), nsw, depth); values[i] == nil {
			return nil
		}
	}
	for i, pred := range phi.IncomingBlocks() {
		values[i] = values[phi.IncomingIndex(pred)] // Two entries for one block must agree.
	}
	return n.phiLike(phi, phi.Type(), values)
}
