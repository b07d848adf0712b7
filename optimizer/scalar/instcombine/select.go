package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// This file puts the condition of a select into canonical form.

// ~c ? x : y => c ? y : x
func (c *combiner) selectOnNot(in *ir.Instr) ir.Value {
	cond, ok := match.Not(in.Cond())
	if !ok || isLogical(in) {
		return nil
	}
	in.SwapArms()
	return c.setOperand(in, 0, cond)
}

// x ult y ? a : b => x oge y ? b : a, if the arms are what is compared
func (c *combiner) preferOrderedCondition(in *ir.Instr) ir.Value {
	if !isFloatMinMax(in) || !in.Cond().(*ir.Instr).Predicate().IsUnordered() {
		return nil
	}
	c.flip(in.Cond(), nil)
	return in
}

// x s> -1 ? y : z => x s< 0 ? z : y
func (c *combiner) preferNegativeTest(in *ir.Instr) ir.Value {
	pred, x, n, ok := match.ICmpInt(match.OneUse(in.Cond()))
	hasConstantArm := ir.IsConstant(in.Operand(trueArm)) || ir.IsConstant(in.Operand(falseArm))
	if !ok || pred != ir.IntSGT || !n.IsAllOnes() || hasConstantArm {
		return nil
	}
	in.SwapArms()
	return c.setOperand(in, 0, c.named(in.Cond(), "").Cmp(ir.IntSLT, x, ir.Zero(x.Type())))
}

// x < K ? K - 1 : y => x > K - 1 ? y : K - 1, so that the select and the comparison share their constant
func (c *combiner) shareBoundWithArm(in *ir.Instr) ir.Value {
	pred, x, k, ok := match.ICmp(match.OneUse(in.Cond()))
	if !ok || !pred.IsStrict() || k.Type() != in.Type() || isLogical(in) {
		return nil
	}
	if isOffsetRangeTest(in.Cond()) {
		return nil // A range test has a canonical form of its own, which the rule offset-above would restore.
	}
	isArm := func(v ir.Value) bool { return v == in.Operand(trueArm) || v == in.Operand(falseArm) }
	if !ir.IsConstant(k) || isArm(k) {
		return nil
	}
	other := c.shiftedBound(pred, k)
	if other == nil || !isArm(other) {
		return nil
	}
	in.SwapArms()
	cond := in.Cond().(*ir.Instr)
	opposite := c.at(cond, func() ir.Value { return c.named(cond, ".inv").Cmp(pred.Swapped(), x, other) })
	return c.setOperand(in, 0, opposite)
}

// isOffsetRangeTest recognises (x + C1)' u< C2.
func isOffsetRangeTest(cond ir.Value) bool {
	pred, sum, _, ok := match.ICmpInt(cond)
	_, _, isSum := match.BinaryInt(match.OneUse(sum), ir.OpAdd)
	return ok && pred == ir.IntULT && isSum
}

// phi(...) ? x : y moves into the phi
func (c *combiner) selectOnPhi(in *ir.Instr) ir.Value {
	return c.intoPhi(in, match.Op(in.Cond(), ir.OpPhi), false)
}

// c ? x : y => phi(x, y), after a branch on c
func (c *combiner) selectAfterBranch(in *ir.Instr) ir.Value {
	if in.Cond().HasOneUse() {
		return nil
	}
	if result, known := c.q.Decides(in.Cond()); known && in.Cond().Type().IsBool() {
		return in.Operand(choose(result, trueArm, falseArm))
	}
	if v := c.selectAsPhi(in, in.Block()); v != nil {
		return v
	}
	for _, v := range in.Operands {
		if def := match.Instr(v); def != nil && def.Block() != in.Block() {
			if phi := c.selectAsPhi(in, def.Block()); phi != nil {
				return phi
			}
		}
	}
	return nil
}

// selectAsPhi makes the phi in b, which dominates the select, if each edge into b follows one edge of such a branch.
func (c *combiner) selectAsPhi(in *ir.Instr, b *ir.Block) ir.Value {
	above := c.q.Tree().Idom(b)
	if above == nil || !above.Terminator().IsCondBr() {
		return nil
	}
	br := above.Terminator()
	inverted := match.IsNot(br.Cond(), in.Cond())
	if !inverted && br.Cond() != in.Cond() || br.Succ(0) == br.Succ(1) {
		return nil
	}
	var values []ir.Value
	for pred := range b.Preds {
		taken := c.edgeLeadsTo(edge{above, br.Succ(0)}, edge{pred, b})
		if !taken && !c.edgeLeadsTo(edge{above, br.Succ(1)}, edge{pred, b}) {
			return nil
		}
		arm := in.Operand(choose(taken != inverted, trueArm, falseArm))
		// The arm must be a phi of b, or be computed before b, and so not in an earlier round of a loop.
		v := match.OnEdge(arm, b, pred)
		if def := match.Instr(arm); v == arm && def != nil && !c.q.Tree().StrictlyDominates(def.Block(), b) {
			return nil
		}
		if !c.q.Tree().Available(v, pred.Terminator()) {
			return nil
		}
		values = append(values, v)
	}
	return c.phiOverPreds(b.First(), in.Type(), values)
}
