package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file has the small constructors and questions that all folds share.

// Searches are bounded, so that the pass stays near linear.
const (
	maxDepth      = 6   // levels of an expression
	maxUsers      = 32  // users of one value
	maxScan       = 256 // neighbouring instructions, or users where each is cheap to judge
	maxPhiEntries = 256
	maxInsertions = maxUnpacked // links of a chain that builds a vector or an aggregate
)

// valueFlags are the fast-math flags that speak of the values that an instruction meets, and not of how to rewrite it.
const valueFlags = ir.NoNaNs | ir.NoInfs | ir.NoSignedZeros

// The operands of a select that follow its condition.
const (
	trueArm  = 1
	falseArm = 2
)

var bothArms = [...]int{trueArm, falseArm}

func otherArm(arm int) int { return trueArm + falseArm - arm }

// firstMergedOperand returns the first operand of in that has its type: all do, but for the condition of a select.
func firstMergedOperand(in *ir.Instr) int { return choose(in.Is(ir.OpSelect), trueArm, 0) }

// choose is cond ? x : y. Both are evaluated.
func choose[T any](cond bool, x, y T) T {
	if cond {
		return x
	}
	return y
}

// count returns how many of the conditions hold.
func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

func isNotSignedMin(n apint.Int) bool { return !n.IsSignedMin() }
func isPowerOfTwo(n int) bool         { return n > 0 && n&(n-1) == 0 }
func noWrap(signed bool) ir.Flags     { return choose(signed, ir.NSW, ir.NUW) }

func (c *combiner) simplifier() simplify.Simplifier { return simplify.With(c.q) }

func (c *combiner) cannotWrap(op ir.Opcode, signed bool, x, y ir.Value) bool {
	return c.q.Overflow(op, signed, x, y) == ranges.NeverOverflows
}

// neverTraps reports whether an arithmetic instruction may run on any values in the place of its operands that are not
// constants. Unlike [facts.CanSpeculate], it relies on nothing that is known of the present ones.
func neverTraps(in *ir.Instr) bool {
	if !in.Op().IsIntDivRem() {
		return true
	}
	signed, divisor := in.Is(ir.OpSDiv) || in.Is(ir.OpSRem), in.Operand(1)
	isSafe := func(n apint.Int) bool { return !n.IsZero() && (!signed || !n.IsAllOnes()) }
	return match.Solid(divisor) == divisor && match.EveryInt(divisor, isSafe)
}

// identity returns the K for which x op K is x, or nil. For floating point, see also [combiner.survivesIdentity].
func identity(op ir.Opcode, t *ir.Type) ir.Constant {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpFSub:
		return ir.Zero(t)
	case ir.OpMul, ir.OpUDiv, ir.OpSDiv:
		return ir.Int(t, 1)
	case ir.OpAnd:
		return ir.AllOnes(t)
	case ir.OpFAdd:
		return ir.FloatOf(t, apfloat.Zero(t.Format(), true)) // -0 + +0 would be +0.
	case ir.OpFMul, ir.OpFDiv:
		return ir.Float(t, 1)
	}
	return nil
}

// survivesIdentity reports whether x keeps its bits if an operation with the identity is added to it. Floating-point
// arithmetic may change the payload of a NaN, and may flush a denormal number. The flags are those of a user of x.
func (c *combiner) survivesIdentity(x ir.Value, flags ir.Flags) bool {
	if !x.Type().Scalar().IsFloat() {
		return true
	}
	endangered := ir.FPNaN
	if !rewrite.KeepsDenormals(c.fn, x.Type()) {
		endangered |= ir.FPSubnormal
	}
	return c.q.FloatsWith(x, flags).Never(endangered)
}

// shouldResize reports whether a computation is better done in the scalar type to. It never allows a change both ways.
func (c *combiner) shouldResize(from, to *ir.Type) bool {
	if !from.IsInt() || !to.IsInt() {
		return false
	}
	legal := func(t *ir.Type) bool { return t.Bits() == 1 || c.layout.IsLegalInt(t.Bits()) }
	narrower := to.Bits() < from.Bits()
	switch {
	case legal(to) || narrower && rewrite.IsDesirableWidth(c.layout, to.Bits()):
		return true
	case legal(from) || rewrite.IsDesirableWidth(c.layout, from.Bits()):
		return false
	}
	return to.Bits() <= from.Bits() // Of two odd widths, the narrower is no worse.
}

// call makes, or folds, a call of an intrinsic that is overloaded on its first argument and returns that type.
func (c *combiner) call(id intrinsic.ID, args ...ir.Value) ir.Value {
	t := args[0].Type()
	constants := make([]ir.Constant, 0, len(args))
	for _, arg := range args {
		if k, ok := arg.(ir.Constant); ok {
			constants = append(constants, k)
		}
	}
	if len(constants) == len(args) {
		if folded := fold.Intrinsic(c.layout, id, t, constants...); folded != nil {
			return folded
		}
	}
	return c.b.CallIntrinsic(id, []*ir.Type{t}, args...)
}

// minMax makes the intrinsic that gives x if x pred y holds.
func (c *combiner) minMax(pred ir.Predicate, x, y ir.Value) ir.Value {
	if pred.IsSigned() {
		return c.call(choose(pred.IsLess(), intrinsic.SMin, intrinsic.SMax), x, y)
	}
	return c.call(choose(pred.IsLess(), intrinsic.UMin, intrinsic.UMax), x, y)
}

// compareInt makes x pred n.
func (c *combiner) compareInt(pred ir.Predicate, x ir.Value, n apint.Int) ir.Value {
	return c.b.Cmp(pred, x, ir.IntOf(x.Type(), n))
}

// mask makes x & n.
func (c *combiner) mask(x ir.Value, n apint.Int) ir.Value {
	if n.IsAllOnes() {
		return x
	}
	return c.b.And(x, ir.IntOf(x.Type(), n))
}

// offset makes x + n.
func (c *combiner) offset(x ir.Value, n apint.Int) ir.Value {
	if n.IsZero() {
		return x
	}
	return c.b.Add(x, ir.IntOf(x.Type(), n))
}

// shift makes a shift by a constant.
func (c *combiner) shift(op ir.Opcode, x ir.Value, amount int, flags ...ir.Flags) ir.Value {
	if amount == 0 {
		return x
	}
	return c.b.Binary(op, x, ir.Int(x.Type(), int64(amount)), flags...)
}

// withOperand repeats a cast or a binary operation with another operand and no flags.
func (c *combiner) withOperand(in *ir.Instr, i int, v ir.Value) ir.Value {
	switch {
	case in.Op().IsCast():
		return c.b.Cast(in.Op(), v, in.Type())
	case i == 0:
		return c.b.Binary(in.Op(), v, in.Operand(1))
	}
	return c.b.Binary(in.Op(), in.Operand(0), v)
}

// selectLike makes a select on the condition of old, with its branch weights.
func (c *combiner) selectLike(old *ir.Instr, x, y ir.Value, flags ...ir.Flags) ir.Value {
	v := c.b.Select(old.Cond(), x, y, flags...)
	if made := match.Op(v, ir.OpSelect); made != nil {
		edit.Inherit(made, old, edit.Odds)
	}
	return v
}

// newPhi makes an empty phi directly before another.
func (c *combiner) newPhi(before *ir.Instr, t *ir.Type) *ir.Instr {
	return c.at(before, func() ir.Value { return c.b.Phi(t) }).(*ir.Instr)
}

// phiLike makes a phi beside old, with a value for each of its entries.
func (c *combiner) phiLike(old *ir.Instr, t *ir.Type, values []ir.Value) *ir.Instr {
	phi := c.newPhi(old, t)
	for i, pred := range old.IncomingBlocks() {
		phi.AddIncoming(values[i], pred)
	}
	return phi
}

// phiOverPreds makes a phi before an instruction, with a value for each edge into its block.
func (c *combiner) phiOverPreds(before *ir.Instr, t *ir.Type, values []ir.Value) *ir.Instr {
	phi := c.newPhi(before, t)
	for pred := range before.Block().Preds {
		phi.AddIncoming(values[phi.NumIncoming()], pred)
	}
	return phi
}

// named gives the next instruction the name of v with a suffix, if v has a name.
func (c *combiner) named(v ir.Value, suffix string) *ir.Builder {
	if v.Name() == "" {
		return c.b
	}
	return c.b.Name(v.Name() + suffix)
}

// withHolesAs returns k with another constant in each poison or undef lane.
func withHolesAs(k *ir.ConstAggregate, by ir.Constant) ir.Constant {
	lanes := slices.Clone(k.Elems())
	for i, lane := range lanes {
		if ir.IsUndefOrPoison(lane) {
			lanes[i] = by
		}
	}
	return ir.Vector(lanes...)
}

// withoutHoles refines each poison or undef lane of a constant to the first lane that is neither.
func withoutHoles(v ir.Value) ir.Value {
	k, varied := v.(*ir.ConstAggregate)
	if !varied {
		return v
	}
	first := slices.IndexFunc(k.Elems(), func(lane ir.Constant) bool { return !ir.IsUndefOrPoison(lane) })
	return withHolesAs(k, k.Elems()[max(first, 0)])
}
