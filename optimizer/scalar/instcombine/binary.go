package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file has what binary operations share: the order and the grouping of their operands, and their width.

// in => an existing value that equals it
func (c *combiner) simplified(in *ir.Instr) ir.Value {
	if !in.HasUses() {
		return nil
	}
	v := c.simplifier().Instr(in)
	if v != nil && in.MayHaveSideEffects() {
		c.replace(in, v) // Only the result is known. The instruction stays for its effects.
		return in
	}
	return v
}

// rank orders the operands of commutative operations: the higher goes on the left. Rules then need to look for a
// constant only on the right.
type rank uint8

const (
	rankUndefined rank = iota
	rankConstant
	rankUnary
	rankOther
)

func rankOf(v ir.Value) rank {
	in := match.Instr(v)
	switch {
	case ir.IsUndefOrPoison(v):
		return rankUndefined
	case in == nil:
		return choose(ir.IsConstant(v), rankConstant, rankOther)
	case in.Op().IsCast(), in.Is(ir.OpFNeg),
		in.Is(ir.OpSub) && match.IsZero(in.Operand(0)),
		in.Is(ir.OpXor) && match.IsAllOnes(in.Operand(1)):
		return rankUnary
	}
	return rankOther
}

// K op x => x op K
func (c *combiner) orderOperands(in *ir.Instr) ir.Value {
	if rankOf(in.Operand(0)) >= rankOf(in.Operand(1)) {
		return nil
	}
	in.SwapOperands()
	return in
}

// (a op b) op c => a op (b op c), and the other groupings, if the inner operation simplifies
// (a op K1) op (b op K2) => (a op b) op (K1 op K2)
func (c *combiner) regroup(in *ir.Instr) ir.Value {
	if !in.IsAssociative() {
		return nil
	}
	op, x, y := in.Op(), in.Operand(0), in.Operand(1)
	left, right := regroupable(x, op), regroupable(y, op)
	simple := func(a, b ir.Value) ir.Value { return c.simplifier().Binary(op, a, b, 0) }
	// A licence survives if both operations had it. Wrapping flags must be proved for the new grouping.
	become := func(a, b ir.Value, inner *ir.Instr, wrapFlags ir.Flags) ir.Value {
		edit.Restate(in, edit.Regrouped(edit.CommonFlags(in, inner))&ir.FastMath|wrapFlags)
		c.setOperand(in, 0, a)
		return c.setOperand(in, 1, b)
	}
	if left != nil {
		if v := simple(left.Operand(1), y); v != nil {
			// Without unsigned wrapping no part exceeds the whole.
			// Signed parts can cancel, so theirs must fit by itself.
			both := edit.CommonFlags(in, left)
			constants := ir.IsConstant(y) && ir.IsConstant(left.Operand(1))
			fits := both.Has(ir.NSW) && constants && c.cannotWrap(op, true, left.Operand(1), y)
			return become(left.Operand(0), v, left, both&ir.NUW|ir.NSW.If(fits))
		}
	}
	if right != nil {
		if v := simple(x, right.Operand(0)); v != nil {
			return become(v, right.Operand(1), right, 0)
		}
	}
	// All associative operations here are commutative too, so the outer two operands can meet as well.
	if left != nil {
		if v := simple(y, left.Operand(0)); v != nil {
			return become(v, left.Operand(1), left, 0)
		}
	}
	if right != nil {
		if v := simple(right.Operand(1), x); v != nil {
			return become(right.Operand(0), v, right, 0)
		}
	}
	endsInConstant := func(part *ir.Instr) bool {
		return part != nil && part.HasOneUse() && match.IsDefinite(part.Operand(1))
	}
	if !endsInConstant(left) || !endsInConstant(right) {
		return nil
	}
	flags := edit.Regrouped(edit.CommonFlags(in, left, right)) & (ir.FastMath | ir.NUW.If(op == ir.OpAdd))
	variables := c.b.Binary(op, left.Operand(0), right.Operand(0), flags)
	return c.b.Binary(op, variables, c.b.Binary(op, left.Operand(1), right.Operand(1)), flags)
}

// regroupable matches an operand that is the same operation. In floating point it must allow reassociation itself.
func regroupable(v ir.Value, op ir.Opcode) *ir.Instr {
	in := match.Op(v, op)
	if in == nil || in.IsFloatOp() && !in.Has(ir.Reassoc) {
		return nil
	}
	return in
}

// ext(x) op ext(y) => ext(x op y), if that cannot wrap; y may be a constant that fits
func (c *combiner) narrowArithmetic(in *ir.Instr) ir.Value {
	wide, other := in.Operand(0), in.Operand(1)
	if in.Is(ir.OpSub) { // It has its constant on the left.
		wide, other = other, wide
	}
	x, signed, ok := match.Ext(wide)
	if !ok {
		return nil
	}
	y, otherSigned, ok := match.Ext(other)
	extendedAlike := ok && signed == otherSigned && x.Type() == y.Type()
	if !extendedAlike || !wide.HasOneUse() && !other.HasOneUse() {
		if y = rewrite.Narrowed(c.layout, other, x.Type(), signed); y == nil || !wide.HasOneUse() {
			return nil
		}
	}
	if in.Is(ir.OpSub) {
		x, y = y, x
	}
	if !c.cannotWrap(in.Op(), signed, x, y) {
		return nil
	}
	return c.b.IntCast(c.b.Name("narrow").Binary(in.Op(), x, y, noWrap(signed)), in.Type(), signed)
}

// x + y => x | y and x ^ y => x | y, if no bit is set in both
func (c *combiner) disjointAsOr(in *ir.Instr) ir.Value {
	if !c.q.NoCommonBits(in.Operand(0), in.Operand(1)) {
		return nil
	}
	return c.b.Or(in.Operand(0), in.Operand(1), ir.Disjoint)
}
