package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// splatLane returns the one lane that a mask chooses, or -1.
func splatLane(mask []int) int {
	lane := slices.Max(mask)
	if slices.ContainsFunc(mask, func(other int) bool { return other != lane && other != ir.PoisonLane }) {
		return ir.PoisonLane
	}
	return lane
}

func maskOf(n int, lane func(i int) int) []int {
	mask := make([]int, n)
	for i := range mask {
		mask[i] = lane(i)
	}
	return mask
}

// remapped passes each lane of a mask that is not poison through f.
func remapped(mask []int, f func(i, lane int) int) []int {
	return maskOf(len(mask), func(i int) int {
		if mask[i] == ir.PoisonLane {
			return ir.PoisonLane
		}
		return f(i, mask[i])
	})
}

// staysInPlace reports whether each lane comes from the same place in one of the operands, which have n lanes.
func staysInPlace(mask []int, n int) bool {
	for i, lane := range mask {
		if lane != ir.PoisonLane && lane%n != i {
			return false
		}
	}
	return true
}

// isBlend reports whether a shuffle is a select with a constant condition.
func isBlend(in *ir.Instr) bool {
	return in.Is(ir.OpShuffleVector) && in.Type().IsFixedVector() && in.Operand(0).Type() == in.Type() && staysInPlace(in.Mask(), in.Type().Len())
}

// unaryShuffle matches a shuffle of one vector.
func unaryShuffle(v ir.Value) (x ir.Value, mask []int, ok bool) {
	if in := match.Op(v, ir.OpShuffleVector); in != nil && ir.IsPoison(in.Operand(1)) {
		return in.Operand(0), in.Mask(), true
	}
	return nil, nil, false
}

// isResize reports whether a shuffle takes the first lanes of one vector as they are.
func isResize(v ir.Value) bool {
	x, mask, ok := unaryShuffle(v)
	return ok && x.Type().IsFixedVector() && slices.Max(mask) < x.Type().Len() && staysInPlace(mask, x.Type().Len())
}

func (c *combiner) commuteShuffle(in *ir.Instr) ir.Value {
	n := in.Operand(0).Type().Len()
	in.SwapOperands()
	in.SetMask(remapped(in.Mask(), func(_, lane int) int { return (lane + n) % (2 * n) }))
	return in
}

// A shuffle of one vector has it first, and a blend takes its first lane from its first operand.
func (c *combiner) canonicalShuffle(in *ir.Instr) ir.Value {
	x, y, mask := in.Operand(0), in.Operand(1), in.Mask()
	n := x.Type().Len()
	switch {
	case !x.Type().IsFixedVector():
	case x == y && !ir.IsPoison(x):
		return c.b.Shuffle(x, nil, remapped(mask, func(_, lane int) int { return lane % n }))
	case ir.IsUndefOrPoison(x) && !ir.IsUndefOrPoison(y), isBlend(in) && mask[0] >= n && !ir.IsUndefOrPoison(y):
		return c.commuteShuffle(in)
	}
	// A splat is made from lane 0.
	insert := match.Op(match.OneUse(x), ir.OpInsertElement)
	if insert != nil && ir.IsPoison(y) && ir.IsPoison(insert.Operand(0)) && in.Type().IsFixedVector() && slices.Max(mask) > 0 {
		if lane, fixed := laneIndex(insert.Operand(2), x.Type()); fixed && lane != 0 {
			return c.b.Shuffle(c.b.InsertElement(ir.Poison(in.Type()), insert.Operand(1), c.ctx.I64(0)), nil, remapped(mask, func(_, _ int) int { return 0 }))
		}
	}
	return nil
}

// shuffle(shuffle(x, y)) => shuffle(x, y), if the result is a mask that a processor can be expected to have
func (c *combiner) shuffleOfShuffle(in *ir.Instr) ir.Value {
	if !in.Type().IsFixedVector() {
		return nil
	}
	left, right, mask := match.Op(in.Operand(0), ir.OpShuffleVector), match.Op(in.Operand(1), ir.OpShuffleVector), in.Mask()
	n := in.Operand(0).Type().Len()
	if left != nil && ir.IsPoison(in.Operand(1)) && slices.Max(mask) < n {
		merged := remapped(mask, func(_, lane int) int { return left.Mask()[lane] })
		unary := ir.IsPoison(left.Operand(1))
		if isResize(in) && len(mask) < n && left.HasOneUse() ||
			unary && (splatLane(merged) >= 0 || slices.Equal(merged, left.Mask()) || slices.Equal(merged, mask)) {
			return c.b.Shuffle(left.Operand(0), left.Operand(1), merged)
		}
	}
	if isResize(left) && isResize(right) && left.Operand(0).Type() == right.Operand(0).Type() {
		narrow := left.Operand(0).Type().Len()
		if narrow < n && narrow&(narrow-1) == 0 && n&(n-1) == 0 && len(mask)&(len(mask)-1) == 0 {
			return c.b.Shuffle(left.Operand(0), right.Operand(0), remapped(mask, func(_, lane int) int {
				if [2]*ir.Instr{left, right}[lane/n].Mask()[lane%n] == ir.PoisonLane {
					return ir.PoisonLane
				}
				return lane/n*narrow + lane%n
			}))
		}
	}
	// A blend of x with a blend of x and y is one blend.
	for side, inner := range [2]*ir.Instr{left, right} {
		if !isBlend(in) || !isBlend(inner) {
			continue
		}
		if common := inner.OperandIndex(in.Operand(1 - side)); common >= 0 {
			return c.b.Shuffle(inner.Operand(common), inner.Operand(1-common), remapped(mask, func(i, lane int) int {
				switch {
				case lane/n != side:
					return i
				case inner.Mask()[i] == ir.PoisonLane:
					return ir.PoisonLane
				}
				return i + n*(inner.Mask()[i]/n^common)
			}))
		}
	}
	return nil
}

// shuffle(insert(x, s, i), y) => insert(y, s, j), if that is all that it takes from the insertion; or it skips the insertion
func (c *combiner) shuffleOfInsert(in *ir.Instr) ir.Value {
	mask := in.Mask()
	for side := range 2 {
		insert := match.Op(in.Operand(side), ir.OpInsertElement)
		if insert == nil || !in.Type().IsFixedVector() {
			continue
		}
		n := insert.Type().Len()
		lane, fixed := laneIndex(insert.Operand(2), insert.Type())
		at, keeps := slices.Index(mask, side*n+lane), n == len(mask)
		if fixed && at < 0 {
			return c.setOperand(in, side, insert.Operand(0))
		}
		for i, from := range mask {
			keeps = keeps && (i == at || from == ir.PoisonLane || from == (1-side)*n+i)
		}
		if fixed && keeps {
			return c.b.InsertElement(in.Operand(1-side), insert.Operand(1), c.ctx.I64(int64(at)))
		}
	}
	return nil
}

// safeLanes replaces the poison lanes of a constant operand of op by ones that cannot trap or make poison.
func safeLanes(op ir.Opcode, k ir.Value, isRight bool) ir.Value {
	lanes, ok := k.(*ir.ConstAggregate)
	if !ok || !op.IsIntDivRem() && !op.IsShift() {
		return k
	}
	return replacePoisonLanes(lanes, ir.Int(k.Type().Elem(), int64(count(isRight && op.IsIntDivRem()))))
}

// withConstant is x op k, or k op x.
type withConstant struct {
	op      ir.Opcode
	x, k    ir.Value
	isRight bool
	flags   ir.Flags
}

func asWithConstant(v ir.Value) (withConstant, bool) {
	in := match.Instr(v)
	if in == nil || !in.Op().IsBinary() {
		return withConstant{}, false
	}
	if rewrite.IsImmediate(in.Operand(1)) {
		return withConstant{in.Op(), in.Operand(0), in.Operand(1), true, in.Flags()}, true
	}
	return withConstant{in.Op(), in.Operand(1), in.Operand(0), false, in.Flags()}, rewrite.IsImmediate(in.Operand(0))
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

func (c *combiner) buildWithConstant(b withConstant) ir.Value {
	if k := safeLanes(b.op, b.k, b.isRight); b.isRight {
		return c.b.Binary(b.op, b.x, k, b.flags)
	}
	return c.b.Binary(b.op, safeLanes(b.op, b.k, false), b.x, b.flags)
}

// blend(x op K1, y op K2) => blend(x, y) op blend(K1, K2), where a plain x counts as x op identity
func (c *combiner) blendOfOperations(in *ir.Instr) ir.Value {
	if !isBlend(in) {
		return nil
	}
	var parts [2]withConstant
	var found [2]bool
	for i := range parts {
		parts[i], found[i] = asWithConstant(in.Operand(i))
	}
	for i, own := range parts {
		if neutral := identity(own.op, in.Type()); found[i] && own.isRight && own.x == in.Operand(1-i) && neutral != nil &&
			(!in.Type().Scalar().IsFloat() || c.q.Floats(own.x).Never(ir.FPNaN)) {
			parts[1-i], found[1-i] = withConstant{own.op, own.x, neutral, true, own.flags &^ (ir.NoNaNs | ir.NoInfs | ir.NoSignedZeros)}, true
			break
		}
	}
	a, b := parts[0], parts[1]
	if a.op != b.op && found[0] && found[1] {
		a, b = c.restated(a), c.restated(b)
	}
	hasPoison := slices.Contains(in.Mask(), ir.PoisonLane)
	if !found[0] || !found[1] || a.op != b.op || a.isRight != b.isRight ||
		a.x != b.x && (!in.Operand(0).HasOneUse() && !in.Operand(1).HasOneUse() || hasPoison && !a.isRight && a.op.IsIntDivRem()) {
		return nil
	}
	if a.x != b.x {
		a.x = c.b.Shuffle(a.x, b.x, in.Mask())
	}
	a.k, a.flags = c.b.Shuffle(a.k, b.k, in.Mask()), a.flags&b.flags
	if hasPoison && !a.op.IsIntDivRem() && !a.op.IsShift() {
		a.flags &^= ir.PoisonFlags
	}
	return c.buildWithConstant(a)
}

// shuffle(f(x), f(y)) => f(shuffle(x, y)), for a negation, a magnitude or a conversion that does not widen
func (c *combiner) shuffleOfUnary(in *ir.Instr) ir.Value {
	left, right := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if left == nil {
		return nil
	}
	x, op := left.Operand, left.Op()
	isCast := op >= ir.OpFPToUI && op <= ir.OpSIToFP
	if op != ir.OpFNeg && !isFabs(left) {
		if unary := ir.IsPoison(in.Operand(1)); !isCast && (!unary || !op.IsCast() || op == ir.OpBitCast) ||
			in.Type().Len() > left.Type().Len() || x(0).Type().Bits() > left.Type().Bits() && (!unary || in.Type().Len() == left.Type().Len()) ||
			unary && in.Type().Len() >= left.Type().Len() {
			return nil
		}
	}
	var y ir.Value
	flags := left.Flags()
	switch {
	case ir.IsPoison(in.Operand(1)) && left.HasOneUse():
	case right != nil && right.SameOperation(left) && isFabs(right) == isFabs(left) && (left.HasOneUse() || right.HasOneUse()):
		y, flags = right.Operand(0), flags&right.Flags()
	default:
		return nil
	}
	return c.repeat(left, in.Type(), flags, c.b.Shuffle(x(0), y, in.Mask()))
}

// repeat makes the operation of in on other operands, with a result of type t.
func (c *combiner) repeat(in *ir.Instr, t *ir.Type, flags ir.Flags, operands ...ir.Value) ir.Value {
	if in.Is(ir.OpCall) {
		params := make([]*ir.Type, len(operands))
		for i, v := range operands {
			params[i] = v.Type()
		}
		overloads, _ := ir.IntrinsicOverloads(in.Intrinsic(), c.ctx.Func(t, params, false))
		call := c.b.CallIntrinsic(in.Intrinsic(), overloads, operands...)
		call.SetFlags(flags)
		return call
	}
	if in.Op().IsCompare() {
		return c.b.Cmp(in.Predicate(), operands[0], operands[1], flags)
	}
	if in.Is(ir.OpGEP) {
		return c.b.GEP(in.SourceType(), operands[0], operands[1:], flags)
	}
	return c.b.InsertFolded(ir.NewInstr(in.Op(), t, operands...), flags)
}

// shuffle(expression) => the expression with its leaves reordered, if those are constants and insertions
func (c *combiner) reorderExpression(in *ir.Instr) ir.Value {
	x, mask, ok := unaryShuffle(in)
	if !ok || !x.Type().IsFixedVector() || slices.Max(mask) >= x.Type().Len() || !canReorder(x, mask, 5) {
		return nil
	}
	return c.reorder(x, mask)
}

func canReorder(v ir.Value, mask []int, depth int) bool {
	in := match.Instr(match.OneUse(v))
	if ir.IsConstant(v) || !v.Type().IsVector() {
		return true
	}
	if in == nil || depth == 0 {
		return false
	}
	op := in.Op()
	if op == ir.OpInsertElement {
		lane, fixed := laneIndex(in.Operand(2), in.Type())
		return fixed && !slices.Contains(mask[slices.Index(mask, lane)+1:], lane) && canReorder(in.Operand(0), mask, depth-1)
	}
	if !op.IsBinary() && !op.IsCompare() && op != ir.OpGEP && (op < ir.OpTrunc || op > ir.OpFPExt) || len(mask) > in.Type().Len() ||
		op.IsIntDivRem() && slices.Contains(mask, ir.PoisonLane) {
		return false
	}
	return !slices.ContainsFunc(in.OperandList(), func(operand ir.Value) bool { return !canReorder(operand, mask, depth-1) })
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
		if in.Is(ir.OpInsertElement) {
			lane, _ := laneIndex(in.Operand(2), in.Type())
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
	if sel == nil || !isResize(in) || in.Type().Len() >= sel.Type().Len() || !sel.Cond().HasOneUse() || !isResize(sel.Cond()) {
		return nil
	}
	cond := sel.Cond().(*ir.Instr).Operand(0)
	if cond.Type().Len() != in.Type().Len() {
		return nil
	}
	return c.b.Select(cond, c.b.Shuffle(sel.Operand(1), nil, in.Mask()), c.b.Shuffle(sel.Operand(2), nil, in.Mask()))
}

// The low part of each wide lane of a bitcast is a trunc.
// shuffle(bitcast(x), bitcast(y)) => bitcast(shuffle(x, y))
func (c *combiner) shuffleOfBitcast(in *ir.Instr) ir.Value {
	x, ok := match.Unary(in.Operand(0), ir.OpBitCast)
	t := in.Type()
	if !ok || !x.Type().IsVector() {
		return nil
	}
	if y, ok := match.Unary(in.Operand(1), ir.OpBitCast); ok && y.Type() == x.Type() && x.Type().Bits() == t.Bits() &&
		(in.Operand(0).HasOneUse() || in.Operand(1).HasOneUse()) {
		return c.b.BitCast(c.b.Shuffle(x, y, in.Mask()), t)
	}
	if !ir.IsPoison(in.Operand(1)) || !t.IsFixedVector() || !t.Elem().IsInt() || !x.Type().Elem().IsInt() || x.Type().Len() != t.Len() ||
		x.Type().Bits()%t.Bits() != 0 {
		return nil
	}
	ratio := x.Type().Bits() / t.Bits()
	for i, lane := range in.Mask() {
		if lane != ir.PoisonLane && lane != i*ratio+count(c.layout.BigEndian())*(ratio-1) {
			return nil
		}
	}
	return c.b.Trunc(x, t)
}

// K ? x : y => blend(x, y)
func (c *combiner) selectAsBlend(in *ir.Instr) ir.Value {
	cond, ok := in.Cond().(*ir.ConstAggregate)
	if !ok {
		return nil
	}
	mask := make([]int, len(cond.Elems()))
	for i, lane := range cond.Elems() {
		if _, decided := lane.(*ir.ConstInt); !decided {
			return nil
		}
		mask[i] = i + len(mask)*count(ir.IsZero(lane))
	}
	return c.b.Shuffle(in.Operand(1), in.Operand(2), mask)
}

// splat(x op y) where x or y is a splat already => splat((x op y)[0])
func (c *combiner) splatOfOperation(in *ir.Instr) ir.Value {
	v, mask, ok := unaryShuffle(in)
	op := match.Instr(match.OneUse(v))
	if !ok || slices.Max(mask) != 0 || op == nil || !op.Op().IsBinary() || !facts.CanSpeculate(op) {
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
