package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file simplifies an arm of a select with what the condition says wherever that arm is chosen.

// equality is a condition that makes x and y interchangeable in one arm of a select.
type equality struct {
	x, y ir.Value
	arm  int
}

// equalityOf matches a select on ==, !=, oeq or une. The two may still be zeros of different signs.
func equalityOf(sel *ir.Instr) (e equality, ok bool) {
	cond := match.Instr(sel.Cond())
	if cond == nil || !cond.Op().IsCompare() {
		return e, false
	}
	switch cond.Predicate() {
	case ir.IntEQ, ir.FloatOEQ:
		return equality{cond.Operand(0), cond.Operand(1), trueArm}, true
	case ir.IntNE, ir.FloatUNE:
		return equality{cond.Operand(0), cond.Operand(1), falseArm}, true
	}
	return e, false
}

// hasOneEncoding reports whether v is a floating-point constant that compares equal only to its own bits. Zeros and
// denormal numbers do not, nor does a ppc_fp128, whose smaller half may be either zero.
func hasOneEncoding(v ir.Value) bool {
	k, ok := match.Float(v)
	return ok && (k.IsNormal() || k.IsInf()) && k.Format() != apfloat.PPCDoubleDouble
}

// canSubstitute reports whether a value that compares equal to old can stand for it.
func (c *combiner) canSubstitute(old, replacement ir.Value) bool {
	// Equal pointers may be based on different objects. Null is based on none, so nothing is accessed through either.
	t := old.Type()
	return !ir.IsConstant(old) && (!t.Scalar().IsPtr() || ir.IsZero(replacement) && facts.NullStandsAlone(c.fn, t))
}

// x == y ? f(x) : z => x == y ? f(y) : z, if that is simpler; and => z, if z is f(x) for those values
func (c *combiner) selectOnEquality(in *ir.Instr) ir.Value {
	e, ok := equalityOf(in)
	if !ok {
		return nil
	}
	if e.x.Type().Scalar().IsFloat() && !hasOneEncoding(e.y) {
		return nil
	}
	for old, replacement := range match.Orders(e.x, e.y) {
		if c.canSubstitute(old, replacement) && c.substituteInArm(in, e.arm, old, replacement) {
			return in
		}
	}
	arm, other := in.Operand(e.arm), match.Instr(in.Operand(otherArm(e.arm)))
	for old, replacement := range match.Orders(e.x, e.y) {
		if other == nil || !c.canSubstitute(old, replacement) {
			continue
		}
		// The other arm now serves for these values too, so it must not be poison for them.
		if v, weakened := c.simplifier().ReplacedWithoutFlags(other, old, replacement); v == arm {
			for _, step := range weakened {
				edit.DropPoisonPromises(step)
				c.work.add(step)
			}
			return other
		}
	}
	return nil
}

// substituteInArm makes only changes that lead towards a constant or a shorter chain, so that none can be undone.
// What comes in must not be undef: it could then differ from the value that the comparison saw.
func (c *combiner) substituteInArm(sel *ir.Instr, arm int, old, replacement ir.Value) (changed bool) {
	const maxChain = 3
	before, isConstant := sel.Operand(arm), match.IsDefinite(replacement)
	if before == old && !ir.IsConstant(replacement) {
		return false
	}
	if v := c.simplifier().Replaced(before, old, replacement, true); v != nil && v != before {
		shortens := v == replacement && !dependsOn(v, old, maxChain)
		if match.IsDefinite(v) || isConstant || shortens && c.q.NotUndef(replacement) {
			c.setOperand(sel, arm, v)
			return true
		}
	}
	return isConstant && c.substitute(before, old, replacement, 0)
}

// dependsOn reports whether v may be computed from x, as far as a short search can tell.
func dependsOn(v, x ir.Value, depth int) bool {
	in := match.Instr(v)
	if v == x || in == nil || in.IsPhi() || depth == 0 {
		return v == x
	}
	return slices.ContainsFunc(in.OperandList(), func(operand ir.Value) bool { return dependsOn(operand, x, depth-1) })
}

// substitute replaces old within the top of an arm that nothing else uses. The arm still runs where it is not chosen,
// and then on values that it never saw before.
func (c *combiner) substitute(v, old, replacement ir.Value, depth int) (changed bool) {
	const maxSubstitutedDepth = 2
	in := match.Instr(match.OneUse(v))
	if in == nil || depth == maxSubstitutedDepth || in.IsPhi() {
		return false
	}
	if in.MayReadMemory() || !neverTraps(in) || !facts.CanSpeculate(in) {
		return false
	}
	if old.Type().IsVector() && !facts.IsLanewise(in) {
		return false // The condition holds only for some lanes.
	}
	for i, operand := range in.Operands {
		if operand == old && !in.Use(i).IsCallee() {
			c.setOperand(in, i, replacement)
			c.work.add(in)
			changed = true
		} else if c.substitute(operand, old, replacement, depth+1) {
			changed = true
		}
	}
	if changed {
		edit.DropUndefinedPromises(in)
	}
	return changed
}

// c ? f(c) : g(c) => c ? f(true) : g(false)
func (c *combiner) selectKnowsCondition(in *ir.Instr) ir.Value {
	cond := in.Cond()
	if ir.IsConstant(cond) || cond.HasOneUse() || !hasIntegerLanesOfCondition(in) {
		return nil
	}
	for _, arm := range bothArms {
		if c.substituteInArm(in, arm, cond, ir.Bool(cond.Type(), arm == trueArm)) {
			return in
		}
	}
	return nil
}

// hasIntegerLanesOfCondition reports whether a select chooses integers, with one lane of its condition for each.
func hasIntegerLanesOfCondition(sel *ir.Instr) bool {
	return sel.Type().Scalar().IsInt() && sel.Cond().Type() == sel.Type().WithBits(1)
}

// An arm whose bits all follow from the condition is a constant.
func (c *combiner) selectKnowsArm(in *ir.Instr) ir.Value {
	if !hasIntegerLanesOfCondition(in) {
		return nil
	}
	for _, arm := range bothArms {
		if ir.IsConstant(in.Operand(arm)) {
			continue
		}
		if n, ok := c.q.ArmBits(in, arm == trueArm).Constant(); ok {
			return c.setOperand(in, arm, ir.IntOf(in.Type(), n))
		}
	}
	return nil
}

// x == identity ? y op x : z => x == identity ? y : z
func (c *combiner) selectOnIdentity(in *ir.Instr) ir.Value {
	e, ok := equalityOf(in)
	if !ok {
		return nil
	}
	op := match.Instr(in.Operand(e.arm))
	if op == nil || !op.Op().IsBinary() {
		return nil
	}
	y := op.Operand(0)
	if op.Operand(1) != e.x {
		if y = op.Operand(1); op.Operand(0) != e.x || !op.IsCommutative() {
			return nil
		}
	}
	if !c.q.ReadsExactly(y) {
		return nil
	}
	// A comparison cannot tell the two zeros apart, and the wrong one would turn -0 into +0.
	if k, ok := match.Float(e.y); ok && k.IsZero() && (op.Is(ir.OpFAdd) || op.Is(ir.OpFSub)) {
		if !op.Has(ir.NoSignedZeros) && !c.q.Floats(y).Never(ir.FPNegZero) {
			return nil
		}
	} else if e.y != identity(op.Op(), e.x.Type()) {
		return nil
	}
	return c.setOperand(in, e.arm, y)
}
