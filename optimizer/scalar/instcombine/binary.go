package instcombine

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// simplified finds an existing value that equals in.
func (c *combiner) simplified(in *ir.Instr) ir.Value {
	if !in.HasUses() {
		return nil
	}
	v := c.simplifier().Instr(in)
	if v != nil && in.MayHaveSideEffects() {
		c.replace(in, v)
		return in
	}
	return v
}

// rank orders the operands of commutative operations: the higher goes on the left.
func rank(v ir.Value) int {
	in, ok := v.(*ir.Instr)
	switch {
	case ir.IsUndefOrPoison(v):
		return 0
	case !ok && ir.IsConstant(v):
		return 1
	case ok && (in.Op().IsCast() || in.Is(ir.OpFNeg) || in.Is(ir.OpSub) && match.IsZero(in.Operand(0)) ||
		in.Is(ir.OpXor) && match.IsAllOnes(in.Operand(1))):
		return 2
	}
	return 3
}

// K op x => x op K
func (c *combiner) orderOperands(in *ir.Instr) ir.Value {
	if rank(in.Operand(0)) >= rank(in.Operand(1)) {
		return nil
	}
	in.SwapOperands()
	return in
}

// (a op b) op c => a op (b op c), and the other groupings, if the inner operation simplifies
func (c *combiner) regroup(in *ir.Instr) ir.Value {
	if !in.IsAssociative() {
		return nil
	}
	op, x, y := in.Op(), in.Operand(0), in.Operand(1)
	left, right := match.Op(x, op), match.Op(y, op)
	simple := func(a, b ir.Value) ir.Value { return c.simplifier().Binary(op, a, b, 0) }
	become := func(a, b ir.Value, flags ir.Flags) ir.Value {
		c.setOperand(in, 0, a)
		c.setOperand(in, 1, b)
		in.SetFlags(in.Flags()&ir.FastMath | flags)
		return in
	}
	if left != nil {
		if v := simple(left.Operand(1), y); v != nil {
			both := in.Flags() & left.Flags()
			fits := ir.IsConstant(y) && ir.IsConstant(left.Operand(1)) && both.Has(ir.NSW) && c.cannotWrap(op, true, left.Operand(1), y)
			return become(left.Operand(0), v, both&ir.NUW|ir.NSW.If(fits))
		}
	}
	if right != nil {
		if v := simple(x, right.Operand(0)); v != nil {
			return become(v, right.Operand(1), 0)
		}
	}
	if left != nil {
		if v := simple(y, left.Operand(0)); v != nil {
			return become(v, left.Operand(1), 0)
		}
	}
	if right != nil {
		if v := simple(right.Operand(1), x); v != nil {
			return become(right.Operand(0), v, 0)
		}
	}
	if left == nil || right == nil || !left.HasOneUse() || !right.HasOneUse() ||
		!rewrite.IsImmediate(left.Operand(1)) || !rewrite.IsImmediate(right.Operand(1)) {
		return nil
	}
	flags := in.Flags() & left.Flags() & right.Flags() & (ir.FastMath | ir.NUW.If(op == ir.OpAdd))
	return become(c.b.Binary(op, left.Operand(0), right.Operand(0), flags), c.b.Binary(op, left.Operand(1), right.Operand(1)), flags)
}

func (c *combiner) cannotWrap(op ir.Opcode, signed bool, x, y ir.Value) bool {
	return c.q.Overflow(op, signed, x, y) == ranges.NeverOverflows
}

// x op y => x op nuw nsw y, as far as it cannot wrap
func (c *combiner) inferNoWrap(in *ir.Instr) ir.Value {
	old, x, y := in.Flags(), in.Operand(0), in.Operand(1)
	if !in.Has(ir.NSW) && c.cannotWrap(in.Op(), true, x, y) {
		in.AddFlags(ir.NSW)
	}
	if !in.Has(ir.NUW) && (c.cannotWrap(in.Op(), false, x, y) ||
		in.Is(ir.OpMul) && in.Has(ir.NSW) && c.q.IsNonNegative(y) && c.q.IsNonNegative(x)) {
		in.AddFlags(ir.NUW)
	}
	return changedIf(in.Flags() != old, in)
}

// A shift gets nuw, nsw or exact if the bits that it can lose are known.
func (c *combiner) inferShiftFlags(in *ir.Instr) ir.Value {
	old, x, y := in.Flags(), in.Operand(0), in.Operand(1)
	if old == in.Op().AllowedFlags() {
		return nil
	}
	most := int(c.q.Bits(y).UMax().Limited(uint64(in.Type().Bits() - 1)))
	known := c.q.Bits(x)
	if in.Is(ir.OpShl) {
		in.AddFlags(ir.NUW.If(most <= known.MinLeadingZeros()) | ir.NSW.If(!in.Has(ir.NSW) && most < c.q.SignBits(x)))
	} else {
		_, amount, isShl := match.Binary(x, ir.OpShl)
		zeros := match.Intrinsic(y, intrinsic.Cttz)
		in.AddFlags(ir.Exact.If(most <= known.MinTrailingZeros() || isShl && amount == y || zeros != nil && zeros.Arg(0) == x))
	}
	return changedIf(in.Flags() != old, in)
}

// x | y => x | disjoint y
func (c *combiner) inferDisjoint(in *ir.Instr) ir.Value {
	if in.Has(ir.Disjoint) || !c.q.NoCommonBits(in.Operand(0), in.Operand(1)) {
		return nil
	}
	in.AddFlags(ir.Disjoint)
	return in
}

func changedIf(changed bool, in *ir.Instr) ir.Value {
	if changed {
		return in
	}
	return nil
}

// ext(x) op ext(y) => ext(x op y), if that cannot wrap
func (c *combiner) narrowArithmetic(in *ir.Instr) ir.Value {
	wide, other := in.Operand(0), in.Operand(1)
	if in.Is(ir.OpSub) {
		wide, other = other, wide
	}
	x, signed, ok := match.Ext(wide)
	if !ok {
		return nil
	}
	y, otherSigned, ok := match.Ext(other)
	if !ok || signed != otherSigned || x.Type() != y.Type() || !wide.HasOneUse() && !other.HasOneUse() {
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

func noWrap(signed bool) ir.Flags {
	if signed {
		return ir.NSW
	}
	return ir.NUW
}

// identity returns the K for which x op K is x, or nil.
func identity(op ir.Opcode, t *ir.Type) ir.Constant {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpFSub:
		return ir.Zero(t)
	case ir.OpMul, ir.OpUDiv, ir.OpSDiv:
		return ir.Int(t, 1)
	case ir.OpAnd:
		return ir.AllOnes(t)
	case ir.OpFAdd:
		return negativeZero(t)
	case ir.OpFMul, ir.OpFDiv:
		return ir.Float(t, 1)
	}
	return nil
}

// distributes reports whether x outer (y inner z) is (x outer y) inner (x outer z).
func distributes(outer, inner ir.Opcode) bool {
	switch outer {
	case ir.OpAnd:
		return inner == ir.OpOr || inner == ir.OpXor
	case ir.OpOr:
		return inner == ir.OpAnd
	case ir.OpMul:
		return inner == ir.OpAdd || inner == ir.OpSub
	}
	return false
}

// distributesFromRight reports whether (x inner y) outer z is (x outer z) inner (y outer z).
func distributesFromRight(outer, inner ir.Opcode) bool {
	return distributes(outer, inner) || outer.IsShift() && inner.IsBitwise()
}

// product is a binary operation as factoring sees it.
type product struct {
	op   ir.Opcode
	x, y ir.Value
}

func (c *combiner) asProduct(top ir.Opcode, v, other ir.Value) product {
	in := match.Instr(v)
	if in == nil || !in.Op().IsBinary() {
		return product{}
	}
	p := product{in.Op(), in.Operand(0), in.Operand(1)}
	switch {
	case (top == ir.OpAdd || top == ir.OpSub) && p.op == ir.OpShl && rewrite.IsImmediate(p.y):
		return product{ir.OpMul, p.x, c.b.Shl(ir.Int(in.Type(), 1), p.y)}
	case top.IsBitwise() && p.op == ir.OpLShr && match.Opcode(other) == ir.OpAShr && rewrite.IsImmediate(p.x) && c.q.IsNonNegative(p.x):
		p.op = ir.OpAShr
	}
	return p
}

// (a * b) + (a * d) => a * (b + d), for each pair of operations that distribute
func (c *combiner) factor(in *ir.Instr) ir.Value {
	x, y := in.Operand(0), in.Operand(1)
	left, right := c.asProduct(in.Op(), x, y), c.asProduct(in.Op(), y, x)
	if left.op != 0 && left.op == right.op {
		if v := c.factorPair(in, left, right); v != nil {
			return v
		}
	}
	if left.op.IsCommutative() && !ir.IsConstant(y) && (left.x == y || left.y == y) {
		if v := c.factorPair(in, left, product{left.op, y, identity(left.op, in.Type())}); v != nil {
			return v
		}
	}
	if right.op.IsCommutative() && !ir.IsConstant(x) && (right.x == x || right.y == x) {
		return c.factorPair(in, product{right.op, x, identity(right.op, in.Type())}, right)
	}
	return nil
}

func (c *combiner) factorPair(in *ir.Instr, left, right product) ir.Value {
	top, op := in.Op(), left.op
	rest := func(a, b ir.Value) ir.Value {
		v := c.simplifier().Binary(top, a, b, 0)
		if v == nil && (in.Operand(0).HasOneUse() || in.Operand(1).HasOneUse()) {
			v = c.b.Binary(top, a, b)
		}
		return v
	}
	flags := func(v ir.Value) ir.Flags {
		if top != ir.OpAdd || op != ir.OpMul {
			return 0
		}
		all := in.Flags()
		for _, operand := range in.Operands {
			if inner := match.Instr(operand); inner != nil && inner.Op().AllowedFlags().Has(ir.NSW) {
				all &= inner.Flags()
			}
		}
		n, isInt := match.Int(v)
		return all & (ir.NUW | ir.NSW.If(isInt && !n.IsSignedMin()))
	}
	if op.IsCommutative() && left.x != right.x && left.x == right.y {
		right.x, right.y = right.y, right.x
	}
	if distributes(op, top) && left.x == right.x {
		if v := rest(left.y, right.y); v != nil {
			return c.b.Binary(op, left.x, v, flags(v))
		}
	}
	if op.IsCommutative() && left.y != right.y && left.y == right.x {
		right.x, right.y = right.y, right.x
	}
	if distributesFromRight(op, top) && left.y == right.y {
		if v := rest(left.x, right.x); v != nil {
			return c.b.Binary(op, v, left.y, flags(v))
		}
	}
	return nil
}

// (a + b) * c => (a * c) + (b * c), if both products simplify or one vanishes
func (c *combiner) expand(in *ir.Instr) ir.Value {
	top := in.Op()
	for side := range 2 {
		sum, other := match.Instr(in.Operand(side)), in.Operand(1-side)
		if sum == nil || side == 0 && !distributesFromRight(top, sum.Op()) || side == 1 && !distributes(top, sum.Op()) {
			continue
		}
		terms := [2][2]ir.Value{{sum.Operand(0), other}, {sum.Operand(1), other}}
		if side == 1 {
			terms = [2][2]ir.Value{{other, sum.Operand(0)}, {other, sum.Operand(1)}}
		}
		s := c.simplifier().WithoutUndef()
		left, right := s.Binary(top, terms[0][0], terms[0][1], 0), s.Binary(top, terms[1][0], terms[1][1], 0)
		neutral := identity(sum.Op(), in.Type())
		switch {
		case left != nil && right != nil:
			return c.b.Binary(sum.Op(), left, right)
		case !sum.Op().IsCommutative():
		case left == neutral:
			return c.b.Binary(top, terms[1][0], terms[1][1])
		case right == neutral:
			return c.b.Binary(top, terms[0][0], terms[0][1])
		}
	}
	return nil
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
	return to.Bits() <= from.Bits()
}

func (c *combiner) simplifier() simplify.Simplifier { return simplify.With(c.q) }

// x & f(x) => x & f(-1) and x | f(x) => x | f(0), where f is made of bitwise operations
func (c *combiner) assumeOtherOperand(in *ir.Instr) ir.Value {
	for side := range 2 {
		known := in.Operand(1 - side)
		if ir.IsConstant(known) {
			continue
		}
		if v := c.withBitsOf(in.Operand(side), known, identity(in.Op(), in.Type()), true, 0); v != nil {
			return c.withOperand(in, side, v)
		}
	}
	return nil
}

func (c *combiner) withBitsOf(v, old, replacement ir.Value, mayBuild bool, depth int) ir.Value {
	in := match.Instr(v)
	if v == old {
		return replacement
	}
	if in == nil || !in.Op().IsBitwise() || depth == 3 {
		return nil
	}
	mayBuild = mayBuild && in.HasOneUse()
	operands, changed := [2]ir.Value{in.Operand(0), in.Operand(1)}, false
	for i, operand := range operands {
		if simpler := c.withBitsOf(operand, old, replacement, mayBuild, depth+1); simpler != nil {
			operands[i], changed = simpler, true
		}
	}
	if !changed {
		return nil
	}
	if simpler := c.simplifier().Binary(in.Op(), operands[0], operands[1], 0); simpler != nil || !mayBuild {
		return simpler
	}
	return c.b.Binary(in.Op(), operands[0], operands[1])
}

// x + y => x | y and x ^ y => x | y, if no bit is set in both
func (c *combiner) disjointAsOr(in *ir.Instr) ir.Value {
	if !c.q.NoCommonBits(in.Operand(0), in.Operand(1)) {
		return nil
	}
	return c.b.Or(in.Operand(0), in.Operand(1), ir.Disjoint)
}
