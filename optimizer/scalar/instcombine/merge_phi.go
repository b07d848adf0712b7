package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file moves an operation into the entries of a phi, where it simplifies. phi.go does the opposite.

// op(phi(x, y)) => phi(op(x), op(y)), if all entries but one simplify
func (c *combiner) intoPhi(in, phi *ir.Instr, evenIfShared bool) ir.Value {
	if phi == nil || !c.canMoveIntoPhi(in, phi) || !evenIfShared && !hasOnlyTwins(phi, in) {
		return nil
	}
	values := make([]ir.Value, phi.NumIncoming())
	mayCopy := neverTraps(in) && (!evenIfShared || phi.SoleUser() != nil)
	for i, pred := range phi.IncomingBlocks() {
		if values[i] = c.simplifyOnEdge(in, phi, pred); values[i] != nil {
			continue
		}
		// The operation runs in the predecessor instead.
		// It must not run more often there, nor go round a loop for ever.
		if !mayCopy || !pred.Terminator().IsJump() || !c.isForwardEdge(pred, phi.Block()) {
			return nil
		}
		mayCopy = false
	}
	for i, pred := range phi.IncomingBlocks() {
		if values[i] == nil {
			clone := in.CloneMapped(func(v ir.Value) ir.Value { return match.OnEdge(v, phi.Block(), pred) })
			edit.DropUndefinedPromises(clone) // The original need not have been reached.
			values[i] = c.at(pred.Terminator(), func() ir.Value { return c.b.Insert(clone) })
		}
	}
	merged := c.phiLike(phi, in.Type(), values)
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

// hasOnlyTwins reports whether each user of v is in, or does the same with the same promises.
func hasOnlyTwins(v, in *ir.Instr) bool {
	if v.HasMoreUsesThan(maxScan) {
		return false
	}
	for user := range v.Users() {
		if user == in {
			continue
		}
		samePromises := user.Flags() == in.Flags() && user.Attrs() == in.Attrs() &&
			slices.Equal(user.Attachments(), in.Attachments())
		if !user.SameComputation(in) || !samePromises {
			return false
		}
	}
	return true
}

// canMoveIntoPhi reports whether each operand of in has a value at the end of each predecessor of the phi's block.
func (c *combiner) canMoveIntoPhi(in, phi *ir.Instr) bool {
	for _, v := range in.Operands {
		operand := match.Instr(v)
		if operand == nil || operand.IsPhi() && operand.Block() == phi.Block() {
			continue
		}
		if !c.q.Tree().StrictlyDominates(operand.Block(), phi.Block()) {
			return false
		}
	}
	return phi.NumIncoming() > 0 && phi.NumIncoming() <= maxPhiEntries
}

// simplifyOnEdge simplifies in for the case that the block of phi is entered from pred.
func (c *combiner) simplifyOnEdge(in, phi *ir.Instr, pred *ir.Block) ir.Value {
	operands := in.OperandList()
	for i, v := range operands {
		operands[i] = match.OnEdge(v, phi.Block(), pred)
	}
	term := pred.Terminator()
	v := simplify.With(c.q.At(term)).WithOperands(in, operands)
	_, isExpr := v.(*ir.ConstExpr) // It would be computed on the edge after all.
	if v != nil && v != ir.Value(phi) && !isExpr && (v == ir.Value(term) || c.q.Tree().Available(v, term)) {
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

// phi(x, 0) op phi(0, y) => phi(x, y)
// phi(K1, x) op phi(K2, y) => phi(K1 op K2, x op y)
func (c *combiner) binaryOfPhis(in *ir.Instr) ir.Value {
	left, right := match.Op(match.OneUse(in.Operand(0)), ir.OpPhi), match.Op(match.OneUse(in.Operand(1)), ir.OpPhi)
	if left == nil || right == nil || left.NumIncoming() > maxPhiEntries {
		return nil
	}
	if left.Block() != in.Block() || right.Block() != in.Block() {
		return nil
	}
	values := make([]ir.Value, left.NumIncoming())
	if in.Op().IsCommutative() && c.q.ReadsExactly(left) && c.q.ReadsExactly(right) {
		neutral := ir.Value(identity(in.Op(), in.Type()))
		for i, pred := range left.IncomingBlocks() {
			if x, y := left.Operand(i), right.IncomingFor(pred); x == neutral || y == neutral {
				values[i] = choose(x == neutral, y, x)
			}
		}
	}
	if slices.Contains(values, nil) && (len(values) != 2 || !c.computeInPreds(in, left, right, values)) {
		return nil
	}
	return c.phiLike(left, in.Type(), values)
}

// computeInPreds fills in the two values, if one is a constant and the other can be computed before its edge.
func (c *combiner) computeInPreds(in, left, right *ir.Instr, values []ir.Value) bool {
	for i, pred := range left.IncomingBlocks() {
		other := left.IncomingBlock(1 - i)
		x, y := left.Operand(i), right.IncomingFor(pred)
		if !match.IsDefinite(x) || !match.IsDefinite(y) {
			continue
		}
		// It may trap, so it must be sure to run once that edge is taken.
		if !other.Terminator().IsJump() || !c.isReachable(other) || !facts.Reaches(in.Block().First(), in, maxScan) {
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
