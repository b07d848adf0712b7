package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file moves an operation into the arms of a select or the entries of a phi.

// selectLike makes a select on the condition of old, with its branch weights.
func (c *combiner) selectLike(old *ir.Instr, x, y ir.Value, flags ...ir.Flags) ir.Value {
	v := c.b.Select(old.Cond(), x, y, flags...)
	if made := match.Op(v, ir.OpSelect); made != nil {
		made.CopyMetadata(old, ir.MDProf, ir.MDUnpredictable)
	}
	return v
}

// simplifyInArm simplifies in for the case that sel takes arm 1 or 2.
func (c *combiner) simplifyInArm(in, sel *ir.Instr, arm int) ir.Value {
	operands := in.OperandList()
	pred, x, y, isCompare := match.ICmp(sel.Cond())
	equal := isCompare && pred.IsEquality() && (pred == ir.IntEQ) == (arm == 1) && !x.Type().Scalar().IsPtr()
	for i, v := range operands {
		switch {
		case v == ir.Value(sel):
			operands[i] = sel.Operand(arm)
		case equal && v == x && c.q.NotUndefOrPoison(y):
			operands[i] = y
		}
	}
	return c.simplifier().WithOperands(in, operands)
}

// op(c ? x : y) => c ? op(x) : op(y), if at least one arm simplifies
func (c *combiner) intoSelect(in, sel *ir.Instr, evenIfShared bool) ir.Value {
	if sel == nil || !evenIfShared && sel.SoleUser() == nil || sel.Type().Scalar().IsBool() {
		return nil
	}
	if cond := sel.Cond().Type(); cond.IsVector() && (!facts.IsLanewise(in) || in.Type().WithBits(1) != cond) {
		return nil
	}
	if _, x, y, ok := match.FCmp(match.OneUse(sel.Cond())); ok &&
		(x == sel.Operand(1) && y == sel.Operand(2) || x == sel.Operand(2) && y == sel.Operand(1)) {
		return nil // a minimum or a maximum is worth more whole
	}
	arms := [2]ir.Value{c.simplifyInArm(in, sel, 1), c.simplifyInArm(in, sel, 2)}
	if arms[0] == nil && arms[1] == nil {
		return nil
	}
	for i := range arms {
		if arms[i] != nil {
			continue
		}
		if in.Op().IsIntDivRem() && !facts.CanSpeculate(in) {
			return nil
		}
		clone := in.Clone()
		clone.ReplaceOperand(sel, sel.Operand(i+1))
		edit.DropUndefinedPromises(clone)
		arms[i] = c.b.Insert(clone)
	}
	return c.selectLike(sel, arms[0], arms[1])
}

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

// (c ? a : b) op (c ? d : e) => c ? a op d : b op e, as far as the arms simplify
func (c *combiner) binaryOfSelects(in *ir.Instr) ir.Value {
	op, x, y := in.Op(), in.Operand(0), in.Operand(1)
	left, right := match.Op(x, ir.OpSelect), match.Op(y, ir.OpSelect)
	flags := in.Flags() & ir.FastMath
	sel := left
	var operands [2][2]ir.Value
	switch {
	case left != nil && right != nil && left.Cond() == right.Cond():
		operands = [2][2]ir.Value{{left.Operand(1), right.Operand(1)}, {left.Operand(2), right.Operand(2)}}
	case left != nil && left.HasOneUse():
		operands, right = [2][2]ir.Value{{left.Operand(1), y}, {left.Operand(2), y}}, nil
	case right != nil && right.HasOneUse():
		operands, sel, left = [2][2]ir.Value{{x, right.Operand(1)}, {x, right.Operand(2)}}, right, nil
	default:
		return nil
	}
	var arms [2]ir.Value
	for i := range arms {
		arms[i] = c.simplifier().Binary(op, operands[i][0], operands[i][1], flags)
	}
	for i := range arms {
		if arms[i] != nil || arms[1-i] == nil {
			continue
		}
		a, b := operands[i][0], operands[i][1]
		if sel == right {
			a, b = b, a
		}
		negated, isNeg := match.Neg(a)
		switch {
		case left != nil && right != nil && left.HasOneUse() && right.HasOneUse() && !op.IsIntDivRem():
			arms[i] = c.b.Binary(op, operands[i][0], operands[i][1], flags)
		case (left == nil || right == nil) && op == ir.OpAdd && isNeg:
			arms[i] = c.b.Sub(b, negated)
		}
	}
	if arms[0] == nil || arms[1] == nil {
		return nil
	}
	return c.selectLike(sel, arms[0], arms[1], flags)
}

// (c ? x : y) op ext(c) => c ? x op ext(true) : y op 0
func (c *combiner) binaryOfSelectAndCondition(in *ir.Instr) ir.Value {
	for side := range 2 {
		sel := match.Op(in.Operand(side), ir.OpSelect)
		bit, signed, ok := match.Ext(in.Operand(1 - side))
		if sel == nil || !ok || bit != sel.Cond() && !match.IsNot(bit, sel.Cond()) {
			continue
		}
		arm := func(i int) ir.Value {
			x, y := sel.Operand(i), c.b.IntCast(ir.Bool(bit.Type(), (i == 1) == (bit == sel.Cond())), in.Type(), signed)
			if side == 1 {
				x, y = y, x
			}
			return c.b.Binary(in.Op(), x, y)
		}
		return c.selectLike(sel, arm(1), arm(2))
	}
	return nil
}

// simplifyOnEdge simplifies in for the case that the block of phi is entered from pred.
func (c *combiner) simplifyOnEdge(in, phi *ir.Instr, pred *ir.Block) ir.Value {
	operands := in.OperandList()
	for i, v := range operands {
		operands[i] = match.OnEdge(v, phi.Block(), pred)
	}
	term := pred.Terminator()
	v := simplify.With(c.q.At(term)).WithOperands(in, operands)
	if _, isExpr := v.(*ir.ConstExpr); v != nil && v != ir.Value(phi) && !isExpr && (v == ir.Value(term) || c.q.Tree().Available(v, term)) {
		return v
	}
	if in.Is(ir.OpICmp) && term.IsCondBr() && term.Succ(0) != term.Succ(1) && in.Type().IsBool() {
		question := facts.Comparison{Pred: in.Predicate(), X: operands[0], Y: operands[1]}
		if result, known := facts.ImpliesCompare(term.Cond(), term.Succ(0) == phi.Block(), question); known {
			return ir.Bool(in.Type(), result)
		}
	}
	return nil
}

func (c *combiner) canMoveIntoPhi(in, phi *ir.Instr, evenIfShared bool) bool {
	for user := range phi.Users() {
		if !evenIfShared && user != in && (!user.SameComputation(in) || user.Flags() != in.Flags()) {
			return false
		}
	}
	for _, v := range in.Operands {
		if operand := match.Instr(v); operand != nil && (!operand.IsPhi() || operand.Block() != phi.Block()) &&
			!c.q.Tree().StrictlyDominates(operand.Block(), phi.Block()) {
			return false
		}
	}
	return phi.NumIncoming() > 0 && phi.NumIncoming() <= maxPhiEntries
}

// op(phi(x, y)) => phi(op(x), op(y)), if all entries but one simplify
func (c *combiner) intoPhi(in, phi *ir.Instr, evenIfShared bool) ir.Value {
	if phi == nil || !c.canMoveIntoPhi(in, phi, evenIfShared) {
		return nil
	}
	values := make([]ir.Value, phi.NumIncoming())
	var rest *ir.Block
	for i, pred := range phi.IncomingBlocks() {
		if values[i] = c.simplifyOnEdge(in, phi, pred); values[i] != nil {
			continue
		}
		// The operation runs in the predecessor instead, which must not make it run more often, nor go round a loop for ever.
		if rest != nil || !pred.Terminator().IsJump() || c.order[pred.ID()] == 0 || c.order[pred.ID()] >= c.order[phi.Block().ID()] ||
			evenIfShared && phi.SoleUser() == nil || in.Op().IsIntDivRem() && !facts.CanSpeculate(in) {
			return nil
		}
		rest = pred
	}
	merged := c.newPhi(phi, in.Type())
	for i, pred := range phi.IncomingBlocks() {
		if values[i] == nil {
			clone := in.CloneMapped(func(v ir.Value) ir.Value { return match.OnEdge(v, phi.Block(), pred) })
			edit.DropUndefinedPromises(clone)
			values[i] = c.at(pred.Terminator(), func() ir.Value { return c.b.Insert(clone) })
		}
		merged.AddIncoming(values[i], pred)
	}
	if !evenIfShared {
		ir.TakeName(merged, phi)
		for _, twin := range ir.UserList(phi) {
			if twin != in {
				c.replace(twin, merged)
			}
		}
	}
	return merged
}

// newPhi makes an empty phi directly before another.
func (c *combiner) newPhi(before *ir.Instr, t *ir.Type) *ir.Instr {
	return c.at(before, func() ir.Value { return c.b.Phi(t) }).(*ir.Instr)
}

// phi(x, 0) op phi(0, y) => phi(x, y)
// phi(K1, x) op phi(K2, y) => phi(K1 op K2, x op y)
func (c *combiner) binaryOfPhis(in *ir.Instr) ir.Value {
	left, right := match.Op(in.Operand(0), ir.OpPhi), match.Op(in.Operand(1), ir.OpPhi)
	if left == nil || right == nil || left.Block() != in.Block() || right.Block() != in.Block() || !left.HasOneUse() || !right.HasOneUse() ||
		left.NumIncoming() > maxPhiEntries {
		return nil
	}
	values := make([]ir.Value, left.NumIncoming())
	neutral, missing := ir.Value(nil), 0
	if in.Op().IsCommutative() {
		neutral = identity(in.Op(), in.Type())
	}
	for i, pred := range left.IncomingBlocks() {
		switch x, y := left.Operand(i), right.IncomingFor(pred); neutral {
		case x:
			values[i] = y
		case y:
			values[i] = x
		default:
			missing++
		}
	}
	if missing > 0 && (len(values) != 2 || !c.computeInPreds(in, left, right, values)) {
		return nil
	}
	merged := c.newPhi(left, in.Type())
	for i, pred := range left.IncomingBlocks() {
		merged.AddIncoming(values[i], pred)
	}
	return merged
}

func (c *combiner) computeInPreds(in, left, right *ir.Instr, values []ir.Value) bool {
	for i, pred := range left.IncomingBlocks() {
		other := left.IncomingBlock(1 - i)
		x, y := left.Operand(i), right.IncomingFor(pred)
		if !rewrite.IsImmediate(x) || !rewrite.IsImmediate(y) || !other.Terminator().IsJump() || c.order[other.ID()] == 0 ||
			other == pred || !facts.Reaches(in.Block().First(), in, maxScan) {
			continue
		}
		values[i] = c.b.Binary(in.Op(), x, y)
		values[1-i] = c.at(other.Terminator(), func() ir.Value {
			return c.b.Binary(in.Op(), left.Operand(1-i), right.IncomingFor(other), in.Flags())
		})
		return true
	}
	return false
}

// (c ? x : y) op (c ? y : x) => x op y, and the same for phis and for min with max, if op is commutative
func (c *combiner) symmetricOperands(in *ir.Instr) ir.Value {
	left, right := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if left == nil || right == nil || left.Op() != right.Op() || left == right {
		return nil
	}
	var x, y ir.Value
	switch left.Op() {
	case ir.OpSelect:
		x, y = left.Operand(1), left.Operand(2)
		if left.Cond() != right.Cond() || x != right.Operand(2) || y != right.Operand(1) {
			return nil
		}
	case ir.OpPhi:
		if left.Block() != right.Block() || left.NumIncoming() < 2 || left.NumIncoming() > maxPhiEntries {
			return nil
		}
		x, y = left.Operand(0), right.IncomingFor(left.IncomingBlock(0))
		for pred, a := range left.Incoming {
			if b := right.IncomingFor(pred); (a != x || b != y) && (a != y || b != x) {
				return nil
			}
		}
		if tree := c.q.Tree(); !tree.Available(x, left) || !tree.Available(y, left) {
			return nil
		}
	default:
		p, a, b, ok := match.MinMax(left)
		q, d, e, alsoOK := match.MinMax(right)
		if x, y = a, b; !ok || !alsoOK || p != q.Swapped() || (a != d || b != e) && (a != e || b != d) {
			return nil
		}
	}
	c.setOperand(in, 0, x)
	return c.setOperand(in, 1, y)
}
