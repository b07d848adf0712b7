package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file moves an operation into the arms of a select, where it simplifies.
//
// The arm that is not chosen may become poison, which the select hides. But both arms run, so neither may trap or keep
// a promise whose breach is undefined behaviour.

// (c ? x : y) op K, or phi(...) op y, moves into the select or the phi
func (c *combiner) constantIntoMerge(in *ir.Instr) ir.Value {
	for side := range 2 {
		merge := match.Instr(in.Operand(side))
		if merge.Is(ir.OpSelect) && ir.IsConstant(in.Operand(1-side)) {
			return c.intoSelect(in, merge, false)
		}
		if merge.Is(ir.OpPhi) {
			if v := c.intoPhi(in, merge, false); v != nil {
				return v
			}
		}
	}
	return nil
}

// op(c ? x : y) => c ? op(x) : op(y), if at least one arm simplifies
func (c *combiner) intoSelect(in, sel *ir.Instr, evenIfShared bool) ir.Value {
	if !evenIfShared && sel.SoleUser() == nil || isBoolean(sel) || isFloatMinMax(sel) {
		return nil // A && or a minimum is worth more whole.
	}
	if cond := sel.Cond().Type(); cond.IsVector() && (!facts.IsLanewise(in) || in.Type().WithBits(1) != cond) {
		return nil
	}
	arms := [2]ir.Value{c.simplifyInArm(in, sel, trueArm), c.simplifyInArm(in, sel, falseArm)}
	if count(arms[0] == nil, arms[1] == nil) > count(neverTraps(in)) {
		return nil
	}
	for i, arm := range bothArms {
		if arms[i] == nil {
			clone := in.Clone()
			clone.ReplaceOperand(sel, sel.Operand(arm))
			edit.DropUndefinedPromises(clone)
			arms[i] = c.b.Insert(clone)
		}
	}
	return c.selectLike(sel, arms[0], arms[1])
}

// isFloatMinMax recognises a select between the two numbers that only its own condition compares.
func isFloatMinMax(sel *ir.Instr) bool {
	_, x, y, ok := match.FCmp(match.OneUse(sel.Cond()))
	return ok && isSamePair(x, y, sel.Operand(trueArm), sel.Operand(falseArm))
}

// isSamePair reports whether x and y are a and b in some order.
func isSamePair(x, y, a, b ir.Value) bool { return x == a && y == b || x == b && y == a }

// simplifyInArm simplifies in for the case that sel takes one arm.
func (c *combiner) simplifyInArm(in, sel *ir.Instr, arm int) ir.Value {
	operands := in.OperandList()
	// Equal pointers need not point into the same object.
	pred, x, y, isCompare := match.ICmp(sel.Cond())
	areEqual := isCompare && pred == choose(arm == trueArm, ir.IntEQ, ir.IntNE) && !x.Type().Scalar().IsPtr()
	for i, v := range operands {
		switch {
		case v == ir.Value(sel):
			operands[i] = sel.Operand(arm)
		case areEqual && v == x && c.q.NotUndefOrPoison(y):
			operands[i] = y
		}
	}
	return c.simplifier().WithOperands(in, operands)
}

// (c ? a : b) op (c ? d : e) => c ? a op d : b op e, as far as the arms simplify; one operand may be no select
func (c *combiner) binaryOfSelects(in *ir.Instr) ir.Value {
	left, right := match.Op(in.Operand(0), ir.OpSelect), match.Op(in.Operand(1), ir.OpSelect)
	switch {
	case left != nil && right != nil && left.Cond() == right.Cond():
	case left != nil && left.HasOneUse():
		right = nil
	case right != nil && right.HasOneUse():
		left = nil
	default:
		return nil
	}
	op, flags := in.Op(), in.Flags()&ir.FastMath
	operandsIn := func(arm int) (x, y ir.Value) {
		return armOr(left, arm, in.Operand(0)), armOr(right, arm, in.Operand(1))
	}
	var arms [2]ir.Value
	for i, arm := range bothArms {
		x, y := operandsIn(arm)
		arms[i] = c.simplifier().Binary(op, x, y, flags)
	}
	if i := slices.Index(arms[:], nil); i >= 0 && arms[1-i] != nil {
		// One new instruction is paid for by a second select or a negation that goes away.
		x, y := operandsIn(bothArms[i])
		negated, isNeg := match.Neg(choose(left != nil, x, y))
		switch both := left != nil && right != nil; {
		case both && left.HasOneUse() && right.HasOneUse():
			arms[i] = c.b.Binary(op, x, y, flags)
		case !both && op == ir.OpAdd && isNeg:
			arms[i] = c.b.Sub(choose(left != nil, y, x), negated)
		}
	}
	if arms[0] == nil || arms[1] == nil {
		return nil
	}
	return c.selectLike(choose(left != nil, left, right), arms[0], arms[1], flags)
}

func armOr(sel *ir.Instr, arm int, otherwise ir.Value) ir.Value {
	if sel == nil {
		return otherwise
	}
	return sel.Operand(arm)
}

// (c ? x : y) op ext(c) => c ? x op ext(true) : y op 0, and the same with ext(~c)
func (c *combiner) binaryOfSelectAndCondition(in *ir.Instr) ir.Value {
	for side := range 2 {
		sel := match.Op(in.Operand(side), ir.OpSelect)
		bit, signed, ok := match.Ext(in.Operand(1 - side))
		if sel == nil || !ok || bit != sel.Cond() && !match.IsNot(bit, sel.Cond()) {
			continue
		}
		arm := func(i int) ir.Value {
			var operands [2]ir.Value
			known := ir.Bool(bit.Type(), (i == trueArm) == (bit == sel.Cond()))
			operands[side], operands[1-side] = sel.Operand(i), c.b.IntCast(known, in.Type(), signed)
			return c.b.Binary(in.Op(), operands[0], operands[1])
		}
		return c.selectLike(sel, arm(trueArm), arm(falseArm))
	}
	return nil
}

// (c ? x : y) op (c ? y : x) => x op y, and the same for phis and for min with max, if op is commutative
func (c *combiner) symmetricOperands(in *ir.Instr) ir.Value {
	left, right := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if left == nil || right == nil || left.Op() != right.Op() || left == right {
		return nil
	}
	x, y, ok := c.shuffledPair(left, right)
	if !ok {
		return nil
	}
	c.setOperand(in, 0, x)
	return c.setOperand(in, 1, y)
}

// shuffledPair returns the two values of which left is always one, and right the other.
func (c *combiner) shuffledPair(left, right *ir.Instr) (x, y ir.Value, ok bool) {
	switch left.Op() {
	case ir.OpSelect:
		x, y = left.Operand(trueArm), left.Operand(falseArm)
		return x, y, left.Cond() == right.Cond() && x == right.Operand(falseArm) && y == right.Operand(trueArm)
	case ir.OpPhi:
		if left.Block() != right.Block() || left.NumIncoming() < 2 || left.NumIncoming() > maxPhiEntries {
			return nil, nil, false
		}
		x, y = left.Operand(0), right.IncomingFor(left.IncomingBlock(0))
		for pred, a := range left.Incoming {
			if !isSamePair(x, y, a, right.IncomingFor(pred)) {
				return nil, nil, false
			}
		}
		return x, y, c.q.Tree().Available(x, left) && c.q.Tree().Available(y, left)
	}
	p, x, y, ok := match.MinMax(left)
	q, a, b, alsoOK := match.MinMax(right)
	return x, y, ok && alsoOK && p == q.Swapped() && isSamePair(x, y, a, b)
}
