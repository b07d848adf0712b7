package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file pulls an operation out of the arms of a select. merge.go does the opposite, where an arm simplifies.

// c ? f(x, z) : f(y, z) => f(c ? x : y, z)
func (c *combiner) selectOfLikeOperations(in *ir.Instr) ir.Value {
	a, b := match.Instr(in.Operand(trueArm)), match.Instr(in.Operand(falseArm))
	if a == nil || b == nil || a == b || !paysToShare(a, b) {
		return nil
	}
	mirrored := a.Is(ir.OpICmp) && a.Predicate() != b.Predicate() && a.Predicate() == b.Predicate().Swapped()
	if !mirrored && !a.SameOperation(b) || !edit.CanMerge(a, b) {
		return nil
	}
	at, otherAt, ok := differingOperands(a, b, mirrored)
	x, y, cond := a.Operand(at), b.Operand(otherAt), in.Cond()
	if !ok || x.Type() != y.Type() || cond.Type().IsVector() && x.Type().WithBits(1) != cond.Type() {
		return nil
	}
	if _, _, _, ok := facts.MinMax(in); ok {
		return nil // It is worth more whole.
	}
	// A poison condition must not reach a divisor, or a dividend that may overflow.
	mayTrap := a.Op().IsIntDivRem() && (at == 1 || a.Is(ir.OpSDiv) || a.Is(ir.OpSRem))
	if mayTrap && !c.q.NotPoison(cond) {
		c.setOperand(in, 0, c.b.Freeze(cond))
	}
	merged := a.Clone()
	if a.IsCall() {
		edit.Repurpose(merged) // What it promised of an argument may be about the one that changes.
		merged.SetTailKind(ir.TailNone)
	}
	// A negation changes only the sign, so what holds on one side of it holds on the other.
	negationFlags := (edit.CommonFlags(a, b) | in.Flags()).If(a.Is(ir.OpFNeg))
	c.named(in, ".v")
	merged.SetOperand(at, c.selectLike(in, x, y, negationFlags))
	if prefersSwapped(a, at, otherAt) {
		merged.SwapOperands()
	}
	c.b.Insert(merged)
	edit.Merge(merged, b)
	merged.AddFlags(negationFlags)
	merged.SetLoc(in.Loc())
	return merged
}

// paysToShare reports whether two arms are an operation that is better done once, after the select.
func paysToShare(a, b *ir.Instr) bool {
	dying := count(a.HasOneUse(), b.HasOneUse())
	_, _, _, isMinMax := match.MinMax(a)
	switch op := a.Op(); {
	case op != b.Op():
		return false
	case isMinMax:
		return dying > 0 && a.Callee() == b.Callee()
	case op == ir.OpFNeg, op == ir.OpICmp:
		return dying > 0
	case op.IsCast(), op.IsBinary(), op == ir.OpGEP:
		return dying == 2 && a.NumOperands() <= 2
	}
	return false
}

// differingOperands finds the one operand in which two like operations differ.
func differingOperands(a, b *ir.Instr, mirrored bool) (inA, inB int, ok bool) {
	if a.NumOperands() == 1 {
		return 0, 0, true
	}
	for same := range 2 {
		if !mirrored && a.Operand(same) == b.Operand(same) {
			return 1 - same, 1 - same, true
		}
	}
	for same := range 2 {
		if (mirrored || a.IsCommutative()) && a.Operand(same) == b.Operand(1-same) {
			return 1 - same, same, true
		}
	}
	return 0, 0, false
}

// prefersSwapped gives the canonical place of the new select: last in a comparison or where the two arms disagreed,
// and first in a minimum or a maximum.
func prefersSwapped(op *ir.Instr, at, otherAt int) bool {
	switch {
	case op.Is(ir.OpICmp):
		return at == 0
	case op.IsCall():
		return at == 1
	}
	return op.Op().IsBinary() && at == 0 && otherAt == 1
}

// c ? x op y : x => x op (c ? y : identity)
func (c *combiner) selectIntoOperation(in *ir.Instr) ir.Value {
	for _, arm := range bothArms {
		op, x := match.Instr(match.OneUse(in.Operand(arm))), in.Operand(otherArm(arm))
		var v ir.Value
		switch {
		case op == nil || ir.IsConstant(x):
		case op.Is(ir.OpGEP):
			v = c.selectIntoIndex(in, arm, op, x)
		case op.Op().IsBinary() && !op.Op().IsIntDivRem() && !op.Is(ir.OpFRem):
			v = c.selectIntoOperand(in, arm, op, x)
		}
		if v != nil {
			return v
		}
	}
	return nil
}

// selectIntoIndex keeps the flags, as an offset of zero breaks none.
func (c *combiner) selectIntoIndex(sel *ir.Instr, arm int, gep *ir.Instr, base ir.Value) ir.Value {
	if gep.NumOperands() != 2 || gep.Operand(0) != base {
		return nil
	}
	index := gep.Operand(1)
	if sel.Cond().Type().IsVector() && !index.Type().IsVector() {
		return nil
	}
	return c.b.GEP(gep.SourceType(), base, []ir.Value{c.selectArm(sel, arm, index, ir.Zero(index.Type()))}, gep.Flags())
}

func (c *combiner) selectIntoOperand(sel *ir.Instr, arm int, op *ir.Instr, x ir.Value) ir.Value {
	y, ok := match.Other(op, op.Op(), x)
	if !ok {
		return nil
	}
	neutral := identity(op.Op(), sel.Type())
	if op.Is(ir.OpFAdd) && sel.Has(ir.NoSignedZeros) {
		neutral = ir.Zero(sel.Type())
	}
	// A select of two constants would be moved back out, unless it is only an extension of the condition.
	if ir.IsConstant(y) && !isBoolPair(y, neutral) || !c.survivesIdentity(x, sel.Flags()) {
		return nil
	}
	// The operation now gives the other arm too, so it may promise of its result only what the select did.
	// The select now gives y, which can be infinite, or a zero that decides a sign, although the result is neither.
	opFlags := op.Flags() &^ (valueFlags &^ sel.Flags())
	selectFlags := sel.Flags() &^ (ir.NoInfs &^ op.Flags()) &^ ir.NoSignedZeros.If(op.Is(ir.OpFDiv))
	chosen := c.selectArm(sel, arm, y, neutral, selectFlags)
	if !ir.IsConstant(chosen) {
		ir.TakeName(chosen, op)
	}
	return c.b.Binary(op.Op(), x, chosen, opFlags)
}

// selectArm makes a select like old with x in the given arm and y in the other.
func (c *combiner) selectArm(old *ir.Instr, arm int, x, y ir.Value, flags ...ir.Flags) ir.Value {
	if arm == falseArm {
		x, y = y, x
	}
	return c.selectLike(old, x, y, flags...)
}

// isBoolPair reports whether a choice between two constants is an extension of the condition.
func isBoolPair(x, y ir.Value) bool {
	isTrue := func(v ir.Value) bool { return match.IsOne(v) || match.IsAllOnes(v) }
	return match.IsZero(x) && isTrue(y) || match.IsZero(y) && isTrue(x)
}
