package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file moves a shuffle towards the operands of what it shuffles. vector.go does the opposite.
//
// A poison lane of the mask becomes a poison lane of an operand. That is harmless except in a divisor.

// safeLanes replaces the poison lanes of a constant operand of op by ones that cannot trap or make poison.
func safeLanes(op ir.Opcode, k ir.Value, isRight bool) ir.Value {
	lanes, ok := k.(*ir.ConstAggregate)
	if !ok || !op.IsIntDivRem() && !op.IsShift() {
		return k
	}
	return withHolesAs(lanes, ir.Int(k.Type().Elem(), choose[int64](isRight && op.IsIntDivRem(), 1, 0)))
}

// withConstant is x op k, or k op x. Its zero value stands for anything else.
type withConstant struct {
	op      ir.Opcode
	x, k    ir.Value
	isRight bool
	flags   ir.Flags
}

func asWithConstant(v ir.Value) withConstant {
	switch in := match.Instr(v); {
	case in == nil || !in.Op().IsBinary():
	case match.IsDefinite(in.Operand(1)):
		return withConstant{in.Op(), in.Operand(0), in.Operand(1), true, in.Flags()}
	case match.IsDefinite(in.Operand(0)):
		return withConstant{in.Op(), in.Operand(1), in.Operand(0), false, in.Flags()}
	}
	return withConstant{}
}

// restated returns the same computation as an addition or a multiplication, if there is one.
func (c *combiner) restated(b withConstant) withConstant {
	switch {
	case b.op == ir.OpShl && b.isRight:
		return withConstant{ir.OpMul, b.x, c.b.Shl(ir.Int(b.k.Type(), 1), b.k), true, b.flags & ir.NUW}
	case b.op == ir.OpOr && b.flags.Has(ir.Disjoint):
		return withConstant{ir.OpAdd, b.x, b.k, true, ir.NUW | ir.NSW}
	case b.op == ir.OpSub && !b.isRight && match.IsZero(b.k):
		return withConstant{ir.OpMul, b.x, ir.AllOnes(b.k.Type()), true, b.flags & ir.NSW}
	}
	return b
}

// blendedOperations views the two operands of a blend as the same operation, if it can.
func (c *combiner) blendedOperations(blend *ir.Instr) (a, b withConstant, ok bool) {
	parts := [2]withConstant{asWithConstant(blend.Operand(0)), asWithConstant(blend.Operand(1))}
	for i, own := range parts {
		neutral := identity(own.op, blend.Type())
		if neutral != nil && own.isRight && own.x == blend.Operand(1-i) && c.survivesIdentity(own.x, 0) {
			// Those lanes were not computed at all, so no promise about their values holds.
			parts[1-i] = withConstant{own.op, own.x, neutral, true, own.flags &^ valueFlags}
			break
		}
	}
	a, b = parts[0], parts[1]
	if a.op != b.op {
		a, b = c.restated(a), c.restated(b)
	}
	return a, b, a.op != ir.OpInvalid && a.op == b.op && a.isRight == b.isRight
}

// blend(x op K1, y op K2) => blend(x, y) op blend(K1, K2), where a plain x counts as x op identity
func (c *combiner) blendOfOperations(in *ir.Instr) ir.Value {
	if !isBlend(in) {
		return nil
	}
	a, b, ok := c.blendedOperations(in)
	if !ok {
		return nil
	}
	x, hasPoison := a.x, hasPoisonLane(in.Mask())
	if a.x != b.x {
		poisonsDivisor := hasPoison && !a.isRight && a.op.IsIntDivRem()
		if poisonsDivisor || !in.Operand(0).HasOneUse() && !in.Operand(1).HasOneUse() {
			return nil
		}
		x = c.b.Shuffle(a.x, b.x, in.Mask())
	}
	k, flags := safeLanes(a.op, c.b.Shuffle(a.k, b.k, in.Mask()), a.isRight), a.flags&b.flags
	if hasPoison && !a.op.IsIntDivRem() && !a.op.IsShift() {
		flags &^= ir.PoisonFlags
	}
	return c.b.Binary(a.op, choose(a.isRight, x, k), choose(a.isRight, k, x), flags)
}

// shuffle(f(x), f(y)) => f(shuffle(x, y)), for a negation, a magnitude, or a conversion that leaves less to do
func (c *combiner) shuffleOfUnary(in *ir.Instr) ir.Value {
	left, right := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if left == nil {
		return nil
	}
	if ir.IsPoison(in.Operand(1)) {
		// A magnitude goes the other way, in hoistOverShuffle.
		shortensCast := left.Op().IsCast() && !left.Is(ir.OpBitCast) && in.Type().Len() < left.Type().Len()
		if !left.HasOneUse() || !left.Is(ir.OpFNeg) && !shortensCast {
			return nil
		}
		return c.repeat(left, in.Type(), left.Flags(), c.b.Shuffle(left.Operand(0), nil, in.Mask()))
	}
	if right == nil || !right.SameOperation(left) || !left.HasOneUse() && !right.HasOneUse() {
		return nil
	}
	switch left.Op() {
	case ir.OpFNeg:
	case ir.OpFPToUI, ir.OpFPToSI, ir.OpUIToFP, ir.OpSIToFP:
		if in.Type().Len() > left.Type().Len() || left.Operand(0).Type().Bits() > left.Type().Bits() {
			return nil
		}
	default:
		if left.Intrinsic() != intrinsic.Fabs || right.Intrinsic() != intrinsic.Fabs {
			return nil
		}
	}
	shuffled := c.b.Shuffle(left.Operand(0), right.Operand(0), in.Mask())
	return c.repeat(left, in.Type(), edit.CommonFlags(left, right), shuffled)
}

// repeat makes the operation of in on other operands, with a result of type t.
func (c *combiner) repeat(in *ir.Instr, t *ir.Type, flags ir.Flags, operands ...ir.Value) ir.Value {
	switch {
	case in.Is(ir.OpCall):
		params := make([]*ir.Type, len(operands))
		for i, v := range operands {
			params[i] = v.Type()
		}
		overloads, _ := ir.IntrinsicOverloads(in.Intrinsic(), c.ctx.Func(t, params, false))
		call := c.b.CallIntrinsic(in.Intrinsic(), overloads, operands...)
		call.AddFlags(flags)
		return call
	case in.Op().IsCompare():
		return c.b.Cmp(in.Predicate(), operands[0], operands[1], flags)
	case in.Is(ir.OpGEP):
		return c.b.GEP(in.SourceType(), operands[0], operands[1:], flags)
	}
	return c.b.InsertFolded(ir.NewInstr(in.Op(), t, operands...), flags)
}

// shuffle(expression) => the expression with its leaves reordered, if those are constants and insertions
func (c *combiner) reorderExpression(in *ir.Instr) ir.Value {
	const maxReorderedDepth = 5
	x, mask, ok := unaryShuffle(in)
	if !ok || !x.Type().IsFixedVector() || slices.Max(mask) >= x.Type().Len() {
		return nil
	}
	if !c.canReorder(x, mask, maxReorderedDepth) {
		return nil
	}
	return c.reorder(x, mask)
}

func (c *combiner) canReorder(v ir.Value, mask []int, depth int) bool {
	if ir.IsConstant(v) || !v.Type().IsVector() {
		return true
	}
	in := match.Instr(match.OneUse(v))
	if in == nil || depth == 0 {
		return false
	}
	if insert, lane, ok := insertion(in); ok {
		takenTwice := slices.Contains(mask[slices.Index(mask, lane)+1:], lane) // One insertion cannot fill two lanes.
		return !takenTwice && c.canReorder(insert.Operand(0), mask, depth-1)
	}
	op := in.Op()
	convertsNumbers := op >= ir.OpTrunc && op <= ir.OpFPExt
	// The index of a field must stay a splat.
	isLanewise := op.IsBinary() || op.IsCompare() || convertsNumbers || op == ir.OpGEP && !c.indexesStruct(in)
	if !isLanewise || len(mask) > in.Type().Len() || op.IsIntDivRem() && hasPoisonLane(mask) {
		return false
	}
	for _, operand := range in.Operands {
		if !c.canReorder(operand, mask, depth-1) {
			return false
		}
	}
	return true
}

func (c *combiner) reorder(v ir.Value, mask []int) ir.Value {
	in := match.Instr(v)
	switch {
	case !v.Type().IsVector():
		return v
	case ir.IsZero(v):
		return ir.Zero(c.ctx.Vector(v.Type().Elem(), len(mask)))
	case in == nil:
		return c.b.Shuffle(v, nil, mask)
	}
	return c.at(in, func() ir.Value {
		if _, lane, ok := insertion(in); ok {
			rest := c.reorder(in.Operand(0), mask)
			if at := slices.Index(mask, lane); at >= 0 {
				return c.b.InsertElement(rest, in.Operand(1), c.ctx.I64(int64(at)))
			}
			return rest
		}
		operands := in.OperandList()
		for i := range operands {
			operands[i] = c.reorder(operands[i], mask)
		}
		return c.repeat(in, c.ctx.Vector(in.Type().Elem(), len(mask)), in.Flags(), operands...)
	})
}

// first lanes of (widened c ? x : y) => c ? first lanes of x : first lanes of y
func (c *combiner) narrowSelect(in *ir.Instr) ir.Value {
	sel := match.Op(match.OneUse(in.Operand(0)), ir.OpSelect)
	if sel == nil || !isResize(in) || in.Type().Len() >= sel.Type().Len() || !isResize(match.OneUse(sel.Cond())) {
		return nil
	}
	cond := sel.Cond().(*ir.Instr).Operand(0)
	if cond.Type().Len() != in.Type().Len() {
		return nil
	}
	x, y := c.b.Shuffle(sel.Operand(trueArm), nil, in.Mask()), c.b.Shuffle(sel.Operand(falseArm), nil, in.Mask())
	return c.b.Select(cond, x, y)
}

// shuffle(bitcast(x), bitcast(y)) => bitcast(shuffle(x, y)), if the lanes keep their size
// The low part of each wide lane of a bitcast is a trunc.
func (c *combiner) shuffleOfBitcast(in *ir.Instr) ir.Value {
	x, ok := match.Unary(in.Operand(0), ir.OpBitCast)
	if !ok || !x.Type().IsVector() {
		return nil
	}
	t, from := in.Type(), x.Type()
	if y, ok := match.Unary(in.Operand(1), ir.OpBitCast); ok && y.Type() == from && from.Bits() == t.Bits() {
		if in.Operand(0).HasOneUse() || in.Operand(1).HasOneUse() {
			return c.b.BitCast(c.b.Shuffle(x, y, in.Mask()), t)
		}
	}
	areIntegers := t.IsFixedVector() && t.Elem().IsInt() && from.Elem().IsInt()
	if !ir.IsPoison(in.Operand(1)) || !areIntegers || from.Len() != t.Len() || from.Bits()%t.Bits() != 0 {
		return nil
	}
	ratio := from.Bits() / t.Bits()
	low := choose(c.layout.BigEndian(), ratio-1, 0)
	if !slices.Equal(in.Mask(), remapped(in.Mask(), func(i, _ int) int { return i*ratio + low })) {
		return nil
	}
	return c.b.Trunc(x, t)
}

// splat(splat(x) op y) => splat(x op y), as only lane 0 is used
func (c *combiner) splatOfOperation(in *ir.Instr) ir.Value {
	v, mask, ok := unaryShuffle(in)
	op := match.Instr(match.OneUse(v))
	if !ok || slices.Max(mask) != 0 || op == nil {
		return nil
	}
	if !op.Op().IsBinary() || !neverTraps(op) { // The other lanes get new values.
		return nil
	}
	operands := op.OperandList()
	for i := range operands {
		if x, inner, ok := unaryShuffle(operands[i]); ok && slices.Max(inner) == 0 && x.Type() == op.Type() {
			operands[i] = x
			return c.b.Shuffle(c.repeat(op, op.Type(), op.Flags(), operands...), nil, mask)
		}
	}
	return nil
}
