package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// ~c ? x : y => c ? y : x
func (c *combiner) selectOnNot(in *ir.Instr) ir.Value {
	cond, ok := match.Not(in.Cond())
	if !ok || isLogical(in) {
		return nil
	}
	in.SwapArms()
	return c.setOperand(in, 0, cond)
}

// x une y ? a : b => x oeq y ? b : a, if the arms are what is compared
func (c *combiner) preferOrderedCondition(in *ir.Instr) ir.Value {
	pred, x, y, ok := match.FCmp(match.OneUse(in.Cond()))
	a, b := in.Operand(1), in.Operand(2)
	if !ok || !pred.IsUnordered() || (x != a || y != b) && (x != b || y != a) {
		return nil
	}
	c.flip(in.Cond(), nil)
	return in
}

// x == y ? f(x) : z => x == y ? f(y) : z, if that is simpler; and => z, if z is f(x) for those values
func (c *combiner) selectOnEquality(in *ir.Instr) ir.Value {
	pred, left, right, ok := match.ICmp(in.Cond())
	if !ok {
		pred, left, right, ok = match.FCmp(in.Cond())
		k, isConstant := match.Float(right)
		ok = ok && isConstant && k.IsNormal() || ok && isConstant && k.IsInf()
	}
	equal := 1
	if pred == ir.IntNE || pred == ir.FloatUNE {
		pred, equal = pred.Inverse(), 2
	}
	if !ok || pred != ir.IntEQ && pred != ir.FloatOEQ {
		return nil
	}
	arm, other := in.Operand(equal), in.Operand(3-equal)
	for old, replacement := range match.Orders(left, right) {
		if ir.IsConstant(old) || arm == old && !ir.IsConstant(replacement) || old.Type().Scalar().IsPtr() && !ir.IsZero(replacement) {
			continue
		}
		v := c.simplifier().Replaced(arm, old, replacement, true)
		if v != nil && v != arm && (rewrite.IsImmediate(v) && c.q.NotUndef(v) ||
			(rewrite.IsImmediate(replacement) || v == replacement && !dependsOn(v, old, 3)) && c.q.NotUndef(replacement)) {
			return c.setOperand(in, equal, v)
		}
		if rewrite.IsImmediate(replacement) && c.q.NotUndef(replacement) && c.substitute(arm, old, replacement, 0) {
			return in
		}
	}
	for old, replacement := range match.Orders(left, right) {
		if match.Instr(other) == nil || ir.IsConstant(old) || old.Type().Scalar().IsPtr() && !ir.IsZero(replacement) {
			continue
		}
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

// substitute replaces old within the top of an expression that nothing else uses.
func (c *combiner) substitute(v, old, replacement ir.Value, depth int) (changed bool) {
	in := match.Instr(match.OneUse(v))
	if in == nil || depth == 2 || in.IsPhi() || in.MayReadMemory() || !facts.CanSpeculate(in) || old.Type().IsVector() && !facts.IsLanewise(in) {
		return false
	}
	for i, operand := range in.Operands {
		if operand == old {
			c.setOperand(in, i, replacement)
			c.work.add(in)
			changed = true
		} else if c.substitute(operand, old, replacement, depth+1) {
			changed = true
		}
	}
	return changed
}

// c ? f(c) : g(c) => c ? f(true) : g(false)
func (c *combiner) selectKnowsCondition(in *ir.Instr) ir.Value {
	cond := in.Cond()
	if !in.Type().Scalar().IsInt() || ir.IsConstant(cond) || cond.Type().IsVector() != in.Type().IsVector() || cond.HasOneUse() {
		return nil
	}
	for arm := 1; arm <= 2; arm++ {
		known := ir.Bool(cond.Type(), arm == 1)
		if v := c.simplifier().Replaced(in.Operand(arm), cond, known, true); v != nil && v != in.Operand(arm) {
			return c.setOperand(in, arm, v)
		}
		if c.substitute(in.Operand(arm), cond, known, 0) {
			return in
		}
	}
	return nil
}

// An arm whose bits all follow from the condition is a constant.
func (c *combiner) selectKnowsArm(in *ir.Instr) ir.Value {
	if !in.Type().Scalar().IsInt() || in.Cond().Type() != in.Type().WithBits(1) {
		return nil
	}
	for arm := 1; arm <= 2; arm++ {
		if ir.IsConstant(in.Operand(arm)) {
			continue
		}
		if n, ok := c.q.ArmBits(in, arm == 1).Constant(); ok {
			return c.setOperand(in, arm, ir.IntOf(in.Type(), n))
		}
	}
	return nil
}

// c ? f(x, z) : f(y, z) => f(c ? x : y, z)
func (c *combiner) selectOfLikeOperations(in *ir.Instr) ir.Value {
	a, b := match.Instr(in.Operand(1)), match.Instr(in.Operand(2))
	if a == nil || b == nil || a.Op() != b.Op() || a == b || !a.HasOneUse() && !b.HasOneUse() {
		return nil
	}
	_, _, _, isMinMax := match.MinMax(a)
	switch op := a.Op(); {
	case isMinMax, op == ir.OpFNeg, op == ir.OpICmp:
	case !op.IsCast() && !op.IsBinary() && op != ir.OpGEP || a.NumOperands() > 2 || !a.HasOneUse() || !b.HasOneUse():
		return nil
	}
	swapped := a.Is(ir.OpICmp) && a.Predicate() != b.Predicate() && a.Predicate() == b.Predicate().Swapped()
	if !swapped && !a.SameOperation(b) || isMinMax && a.Callee() != b.Callee() {
		return nil
	}
	at, otherAt, ok := differingOperands(a, b, swapped)
	x, y := a.Operand(at), b.Operand(otherAt)
	cond := in.Cond()
	if !ok || x.Type() != y.Type() || cond.Type().IsVector() && x.Type().WithBits(1) != cond.Type() {
		return nil
	}
	if _, _, _, ok := facts.MinMax(in); ok {
		return nil
	}
	// A poison condition must not reach a divisor, or a dividend that may overflow.
	if a.Op().IsIntDivRem() && (at == 1 || a.Is(ir.OpSDiv) || a.Is(ir.OpSRem)) && !c.q.NotPoison(cond) {
		c.setOperand(in, 0, c.b.Freeze(cond))
	}
	flags := a.Flags() & b.Flags()
	if a.Is(ir.OpFNeg) {
		flags |= in.Flags()
	}
	c.named(in, ".v")
	chosen := c.selectLike(in, x, y, flags.If(a.Is(ir.OpFNeg)))
	merged := a.Clone()
	merged.SetOperand(at, chosen)
	merged.SetFlags(flags)
	merged.SetLoc(in.Loc())
	if isMinMax {
		merged.SetAttrs(nil)
		merged.SetTailKind(ir.TailNone)
	}
	if a.Is(ir.OpICmp) && at == 0 || isMinMax && at == 1 || !isMinMax && a.Op().IsBinary() && at == 0 && otherAt == 1 {
		merged.SwapOperands()
	}
	return c.b.Insert(merged)
}

// differingOperands finds the one operand in which two like operations differ.
func differingOperands(a, b *ir.Instr, swapped bool) (inA, inB int, ok bool) {
	if a.NumOperands() == 1 {
		return 0, 0, true
	}
	for same := range 2 {
		if !swapped && a.Operand(same) == b.Operand(same) {
			return 1 - same, 1 - same, true
		}
	}
	for same := range 2 {
		if (swapped || a.IsCommutative()) && a.Operand(same) == b.Operand(1-same) {
			return 1 - same, same, true
		}
	}
	return 0, 0, false
}

// c ? x op y : x => x op (c ? y : identity)
func (c *combiner) selectIntoOperation(in *ir.Instr) ir.Value {
	for arm := 1; arm <= 2; arm++ {
		op, x := match.Instr(match.OneUse(in.Operand(arm))), in.Operand(3-arm)
		if op == nil || ir.IsConstant(x) {
			continue
		}
		if op.Is(ir.OpGEP) && op.NumOperands() == 2 && op.Operand(0) == x && (op.Operand(1).Type().IsVector() || !in.Cond().Type().IsVector()) {
			index := c.selectArm(in, arm, op.Operand(1), ir.Zero(op.Operand(1).Type()))
			return c.b.GEP(op.SourceType(), x, []ir.Value{index}, op.Flags())
		}
		if !op.Op().IsBinary() || op.Op().IsIntDivRem() || op.Is(ir.OpFRem) {
			continue
		}
		y, ok := match.Other(op, op.Op(), x)
		if !ok {
			continue
		}
		neutral := identity(op.Op(), in.Type())
		if op.Is(ir.OpFAdd) && in.Has(ir.NoSignedZeros) {
			neutral = ir.Zero(in.Type())
		}
		if ir.IsConstant(y) && !isBoolPair(y, neutral) || in.IsFloatOp() && !c.q.FloatsWith(x, in.Flags()).Never(ir.FPNaN) {
			continue
		}
		flags := op.Flags() &^ ((ir.NoNaNs | ir.NoInfs | ir.NoSignedZeros) &^ in.Flags())
		chosen := c.selectArm(in, arm, y, neutral, in.Flags()&^ir.NoInfs.If(!op.Has(ir.NoInfs)))
		if !ir.IsConstant(chosen) {
			ir.TakeName(chosen, op)
		}
		return c.b.Binary(op.Op(), x, chosen, flags)
	}
	return nil
}

// selectArm makes a select like old with x in the given arm and y in the other.
func (c *combiner) selectArm(old *ir.Instr, arm int, x, y ir.Value, flags ...ir.Flags) ir.Value {
	if arm == 2 {
		x, y = y, x
	}
	return c.selectLike(old, x, y, flags...)
}

// isBoolPair reports whether a choice between two constants is an extension of the condition.
func isBoolPair(x, y ir.Value) bool {
	return match.IsZero(x) && (match.IsOne(y) || match.IsAllOnes(y)) || match.IsZero(y) && (match.IsOne(x) || match.IsAllOnes(x))
}

// x == identity ? y op x : z => x == identity ? y : z
func (c *combiner) selectOnIdentity(in *ir.Instr) ir.Value {
	cmp := match.Instr(in.Cond())
	if cmp == nil || !cmp.Op().IsCompare() {
		return nil
	}
	arm := 1
	switch cmp.Predicate() {
	case ir.IntEQ, ir.FloatOEQ:
	case ir.IntNE, ir.FloatUNE:
		arm = 2
	default:
		return nil
	}
	op, x, k := match.Instr(in.Operand(arm)), cmp.Operand(0), cmp.Operand(1)
	if op == nil || !op.Op().IsBinary() || op.Type() != x.Type() {
		return nil
	}
	y := op.Operand(0)
	if op.Operand(1) != x {
		if y = op.Operand(1); op.Operand(0) != x || !op.IsCommutative() {
			return nil
		}
	}
	// A comparison cannot tell the two zeros apart.
	if n, ok := match.Float(k); ok && n.IsZero() && (op.Is(ir.OpFAdd) || op.Is(ir.OpFSub)) {
		if !op.Has(ir.NoSignedZeros) && !c.q.Floats(y).Never(ir.FPNegZero) {
			return nil
		}
	} else if k != identity(op.Op(), x.Type()) {
		return nil
	}
	return c.setOperand(in, arm, y)
}

// moveBit makes a value of type t that has bit to set if x, which has no other bit set, has bit from.
func (c *combiner) moveBit(x ir.Value, from, to int, t *ir.Type) ir.Value {
	if to > from {
		return c.shift(ir.OpShl, c.b.IntCast(x, t, false), to-from)
	}
	return c.b.IntCast(c.shift(ir.OpLShr, x, from-to), t, false)
}

// (x & 2^n) == 0 ? y : y op 2^m => y op (the bit of x, moved), also for two constants that differ in one bit
func (c *combiner) selectOnBit(in *ir.Instr) ir.Value {
	cond, t := match.Instr(in.Cond()), in.Type()
	if cond == nil || !t.Scalar().IsInt() || cond.Type() != t.WithBits(1) || t.Bits() == 1 {
		return nil
	}
	test, ok := facts.BitTestOf(cond, true)
	if !ok || !test.Mask.IsPowerOf2() || !test.Want.IsZero() {
		return nil
	}
	ifClear, ifSet := in.Operand(1), in.Operand(2)
	if test.Pred == ir.IntNE {
		ifClear, ifSet = ifSet, ifClear
	}
	masked := cond.Operand(0)
	if x, m, ok := match.BinaryInt(masked, ir.OpAnd); !ok || x != test.X || m != test.Mask || !cond.Is(ir.OpICmp) {
		masked = nil
	}
	bit := func() ir.Value {
		if masked != nil {
			return masked
		}
		return c.mask(test.X, test.Mask)
	}
	cost := func(to apint.Int, inverted bool) int {
		return count(masked == nil, to.Log2() != test.Mask.Log2(), inverted, test.X.Type() != t)
	}
	a, aIsInt := match.Int(ifClear)
	b, bIsInt := match.Int(ifSet)
	if aIsInt && bIsInt && !a.IsZero() && !b.IsZero() {
		if test.X.Type() != t || masked == nil && !cond.HasOneUse() {
			return nil
		}
		for _, op := range [...]ir.Opcode{ir.OpOr, ir.OpXor, ir.OpAdd, ir.OpSub} {
			if k := ir.IntOf(t, a); c.b.Binary(op, k, ir.IntOf(t, test.Mask)) == ir.Value(ir.IntOf(t, b)) {
				return c.b.Binary(op, k, bit())
			}
		}
		return nil
	}
	for i, arms := range [2][2]ir.Value{{ifClear, ifSet}, {ifSet, ifClear}} {
		op, to, ok := singleBitChange(arms[0], arms[1])
		if !ok || op == nil && masked == nil && !cond.HasOneUse() || op != nil && cost(to, i == 1) > count(cond.HasOneUse(), op.HasOneUse()) ||
			op == nil && cost(to, i == 1) > 1+count(cond.HasOneUse()) {
			continue
		}
		v := c.moveBit(bit(), test.Mask.Log2(), to.Log2(), t)
		if i == 1 {
			v = c.b.Xor(v, ir.IntOf(t, to))
		}
		if op == nil {
			return v
		}
		return c.b.Binary(op.Op(), arms[0], v, op.Flags())
	}
	return nil
}

// singleBitChange recognises changed as plain op 2^n, where plain op 0 is plain. If plain is 0, op may be nil.
func singleBitChange(plain, changed ir.Value) (op *ir.Instr, bit apint.Int, ok bool) {
	if n, isInt := match.Int(changed); isInt {
		return nil, n, n.IsPowerOf2() && ir.IsZero(plain)
	}
	op = match.Instr(changed)
	if op == nil || !op.Op().IsBinary() || op.Operand(0) != plain || identity(op.Op(), op.Type()) != ir.Zero(op.Type()) {
		return nil, bit, false
	}
	bit, ok = match.Int(op.Operand(1))
	return op, bit, ok && bit.IsPowerOf2()
}

func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// x s> -1 ? y : z => x s< 0 ? z : y
func (c *combiner) preferNegativeTest(in *ir.Instr) ir.Value {
	pred, x, n, ok := match.ICmpInt(match.OneUse(in.Cond()))
	if !ok || pred != ir.IntSGT || !n.IsAllOnes() || ir.IsConstant(in.Operand(1)) || ir.IsConstant(in.Operand(2)) {
		return nil
	}
	in.SwapArms()
	return c.setOperand(in, 0, c.named(in.Cond(), "").Cmp(ir.IntSLT, x, ir.Zero(x.Type())))
}

// x < K ? K - 1 : y => x > K - 1 ? y : K - 1, so that the select and the comparison share their constant
func (c *combiner) shareBoundWithArm(in *ir.Instr) ir.Value {
	pred, x, k, ok := match.ICmp(match.OneUse(in.Cond()))
	if !ok || pred.IsEquality() || !pred.IsStrict() || k.Type() != in.Type() || k == in.Operand(1) || k == in.Operand(2) || !ir.IsConstant(k) || isLogical(in) {
		return nil
	}
	other := c.shiftedBound(pred, k)
	if other == nil || other != in.Operand(1) && other != in.Operand(2) {
		return nil
	}
	in.SwapArms()
	cond := in.Cond().(*ir.Instr)
	return c.setOperand(in, 0, c.at(cond, func() ir.Value { return c.named(cond, ".inv").Cmp(pred.Swapped(), x, other) }))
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
		return in.Operand(2 - count(result))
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

func (c *combiner) selectAsPhi(in *ir.Instr, b *ir.Block) ir.Value {
	tree := c.q.Tree()
	above := tree.Idom(b)
	if above == nil || !above.Terminator().IsCondBr() {
		return nil
	}
	br, trueArm := above.Terminator(), 1
	if match.IsNot(br.Cond(), in.Cond()) {
		trueArm = 2
	} else if br.Cond() != in.Cond() || br.Succ(0) == br.Succ(1) {
		return nil
	}
	var values []ir.Value
	for pred := range b.Preds {
		takes := func(i int) bool {
			return pred == above && br.Succ(i) == b || tree.EdgeDominates(above, br.Succ(i), pred)
		}
		arm := trueArm
		if !takes(0) {
			if arm = 3 - trueArm; !takes(1) {
				return nil
			}
		}
		v := match.OnEdge(in.Operand(arm), b, pred)
		if br.Succ(0) == br.Succ(1) || !tree.Available(v, pred.Terminator()) || v == in.Operand(arm) && match.Instr(v) != nil &&
			!tree.StrictlyDominates(match.Instr(v).Block(), b) {
			return nil
		}
		values = append(values, v)
	}
	phi := c.newPhi(b.First(), in.Type())
	for pred := range b.Preds {
		phi.AddIncoming(values[phi.NumIncoming()], pred)
	}
	return phi
}

// dependsOn reports whether v may be computed from x, as far as a short search can tell.
func dependsOn(v, x ir.Value, depth int) bool {
	in := match.Instr(v)
	if v == x || in == nil || in.IsPhi() || depth == 0 {
		return v == x
	}
	return slices.ContainsFunc(in.OperandList(), func(operand ir.Value) bool { return dependsOn(operand, x, depth-1) })
}
