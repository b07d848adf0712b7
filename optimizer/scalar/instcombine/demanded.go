package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file simplifies the operands of an instruction, given which of their bits can reach its result.
//
//	(x | 0x0f) & 0xf0    =>    x & 0xf0
//
// The demand goes down the expression, and known bits come back up. An operand with one use may be changed in place in
// the bits that are not wanted. Its user must then drop its flags, which spoke of all the bits.

// in => the same with simpler operands, or one of them, or a constant
func (c *combiner) demandedBits(in *ir.Instr) ir.Value {
	if !in.Type().Scalar().IsInt() {
		return nil
	}
	v, _ := c.demand(in, apint.AllOnes(in.Type().Bits()), 0)
	return v
}

// demandOperand simplifies an operand of which only some bits matter. It returns its known bits, or that it changed.
func (c *combiner) demandOperand(in *ir.Instr, i int, wanted apint.Int, depth int) (knownbits.Bits, bool) {
	var known knownbits.Bits
	v := in.Operand(i)
	operand, isInstr := v.(*ir.Instr)
	var simpler ir.Value
	switch {
	case !isInstr && ir.IsConstant(v):
		known = c.q.Bits(v)
	case wanted.IsZero():
		simpler = ir.Undef(v.Type()) // Poison would spoil the other bits of the user too.
	case depth >= maxDepth:
		known = knownbits.Unknown(wanted.Width())
	case !isInstr:
		known = c.q.Bits(v)
	case operand.HasOneUse():
		simpler, known = c.demand(operand, wanted, depth+1)
	default:
		simpler, known = c.demandShared(operand, wanted)
	}
	if simpler == nil {
		return known, false
	}
	if isInstr && operand.HasOneUse() {
		if made := match.Instr(simpler); made != nil && made != operand && !made.HasUses() {
			ir.TakeName(made, operand)
		}
		edit.SalvageDebugInfo(operand) // It may no longer have the value of its variable.
	}
	c.setOperand(in, i, simpler)
	return known, true
}

// shrinkConstant clears the bits of a constant operand that do not matter.
func (c *combiner) shrinkConstant(in *ir.Instr, i int, wanted apint.Int) bool {
	n, ok := match.Int(in.Operand(i))
	if !ok || n.IsSubsetOf(wanted) {
		return false
	}
	c.setOperand(in, i, ir.IntOf(in.Operand(i).Type(), n.And(wanted)))
	return true
}

func constantIfKnown(in *ir.Instr, wanted apint.Int, known knownbits.Bits) ir.Value {
	if wanted.IsSubsetOf(known.Mask()) && !known.HasConflict() {
		return ir.IntOf(in.Type(), known.One)
	}
	return nil
}

// demand returns a simpler value that agrees with in on the wanted bits, in itself if it has changed, or nil.
func (c *combiner) demand(in *ir.Instr, wanted apint.Int, depth int) (ir.Value, knownbits.Bits) {
	var v ir.Value
	var known knownbits.Bits
	saved := *c.b
	if !in.IsPhi() {
		c.b.MoveBefore(in)
	}
	switch in.Op() {
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		v, known = c.demandLogic(in, wanted, depth)
	case ir.OpAdd, ir.OpSub, ir.OpMul:
		v, known = c.demandArithmetic(in, wanted, depth)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		v, known = c.demandShift(in, wanted, depth)
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		v, known = c.demandCast(in, wanted, depth)
	case ir.OpSelect:
		v = c.demandSelect(in, wanted, depth)
	case ir.OpUDiv, ir.OpSRem:
		v = c.demandDivision(in, wanted, depth)
	case ir.OpCall:
		v = c.demandIntrinsic(in, wanted, depth)
	}
	*c.b = saved
	if v != nil {
		return v, known
	}
	if known.Width() == 0 {
		known = c.q.Bits(in)
	}
	return constantIfKnown(in, wanted, known), known
}

// demandShared looks for an existing value that serves one user of in, which must stay as it is.
func (c *combiner) demandShared(in *ir.Instr, wanted apint.Int) (ir.Value, knownbits.Bits) {
	known := c.q.Bits(in)
	if k := constantIfKnown(in, wanted, known); k != nil {
		return k, known
	}
	switch in.Op() {
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		return transparentOperand(in, wanted, c.q.Bits(in.Operand(0)), c.q.Bits(in.Operand(1))), known
	case ir.OpAdd, ir.OpSub: // An operand that is zero up to the highest wanted bit changes nothing there.
		low := apint.LowBits(wanted.Width(), wanted.ActiveBits())
		if !low.IsAllOnes() && c.q.MaskedZero(in.Operand(1), low) {
			return in.Operand(0), known
		}
		if !low.IsAllOnes() && in.Is(ir.OpAdd) && c.q.MaskedZero(in.Operand(0), low) {
			return in.Operand(1), known
		}
	case ir.OpAShr: // (x << C) s>> C changes only the top C bits.
		shifted, amount, ok := match.Shift(in, ir.OpAShr)
		x, up, isShl := match.Shift(shifted, ir.OpShl)
		if extendsSign := ok && isShl && up == amount; extendsSign && wanted.LeadingZeros() >= amount {
			return x, known
		}
	}
	return nil, known
}

// transparentOperand returns an operand of a bitwise operation that the other one does not affect in the wanted bits.
func transparentOperand(in *ir.Instr, wanted apint.Int, left, right knownbits.Bits) ir.Value {
	for i, pair := range [2][2]knownbits.Bits{{left, right}, {right, left}} {
		own, other := pair[0], pair[1]
		unaffected := other.Zero
		switch in.Op() {
		case ir.OpAnd:
			unaffected = own.Zero.Or(other.One)
		case ir.OpOr:
			unaffected = own.One.Or(other.Zero)
		}
		if wanted.IsSubsetOf(unaffected) {
			return in.Operand(i)
		}
	}
	return nil
}

// demandLogic asks of the left operand only the bits that the right one leaves open.
func (c *combiner) demandLogic(in *ir.Instr, wanted apint.Int, depth int) (ir.Value, knownbits.Bits) {
	right, changed := c.demandOperand(in, 1, wanted, depth)
	left := right
	if !changed {
		left, changed = c.demandOperand(in, 0, wanted.AndNot(decisiveBits(in.Op(), right)), depth)
	}
	if changed {
		edit.Repurpose(in)
		return in, left
	}
	known := c.q.BinaryBits(in, left, right)
	if k := constantIfKnown(in, wanted, known); k != nil {
		return k, known
	}
	if v := transparentOperand(in, wanted, left, right); v != nil {
		return v, known
	}
	switch in.Op() {
	case ir.OpAnd:
		return changedIf(c.shrinkConstant(in, 1, wanted.AndNot(left.Zero)), in), known
	case ir.OpOr:
		if c.shrinkConstant(in, 1, wanted) {
			return in, known
		}
		if !in.Has(ir.Disjoint) && left.Disjoint(right) && depth == 0 {
			in.AddFlags(ir.Disjoint)
			return in, known
		}
		return nil, known
	}
	return c.demandXor(in, wanted, left, right), known
}

// decisiveBits are those in which one operand decides the result alone.
func decisiveBits(op ir.Opcode, known knownbits.Bits) apint.Int {
	switch op {
	case ir.OpAnd:
		return known.Zero
	case ir.OpOr:
		return known.One
	}
	return apint.Zero(known.Width())
}

func (c *combiner) demandXor(in *ir.Instr, wanted apint.Int, left, right knownbits.Bits) ir.Value {
	x, y, t := in.Operand(0), in.Operand(1), in.Type()
	if wanted.IsSubsetOf(left.Zero.Or(right.Zero)) { // No wanted bit is set in both.
		return c.b.Or(x, y, ir.Disjoint.If(wanted.IsAllOnes()))
	}
	if wanted.IsSubsetOf(right.Mask()) && right.One.IsSubsetOf(left.One) { // It only clears bits.
		return c.b.And(x, ir.IntOf(t, wanted.AndNot(right.One)))
	}
	a, b := match.Intrinsic(match.OneUse(x), intrinsic.Ctpop), match.Intrinsic(match.OneUse(y), intrinsic.Ctpop)
	if wanted.IsOne() && a != nil && b != nil { // Parity distributes over xor.
		return c.call(intrinsic.Ctpop, c.b.Xor(a.Arg(0), b.Arg(0)))
	}
	n, ok := match.Int(y)
	if !ok {
		return nil
	}
	if !n.IsAllOnes() {
		if wanted.IsSubsetOf(n) { // A not is better than a smaller constant.
			return c.setOperand(in, 1, ir.AllOnes(t))
		}
		if c.shrinkConstant(in, 1, wanted) {
			return in
		}
	}
	// Bits that are known to be one and are then flipped can be masked off instead.
	if a, m, ok := match.BinaryInt(match.OneUse(x), ir.OpAnd); ok {
		if flipped := left.One.And(n).And(wanted); !flipped.IsZero() {
			return c.b.Xor(c.mask(a, m.AndNot(flipped)), ir.IntOf(t, n.AndNot(flipped)))
		}
	}
	return nil
}

func (c *combiner) demandArithmetic(in *ir.Instr, wanted apint.Int, depth int) (ir.Value, knownbits.Bits) {
	if v := c.demandSumOfBools(in, wanted); v != nil {
		return v, knownbits.Bits{}
	}
	// Carries move upwards only.
	low := apint.LowBits(wanted.Width(), wanted.ActiveBits())
	var left, right knownbits.Bits
	changed := c.shrinkConstant(in, 1, low)
	if !changed {
		right, changed = c.demandOperand(in, 1, low, depth)
	}
	if !changed {
		fromLeft := low
		if !in.Is(ir.OpMul) { // Below all wanted bits and all bits of the right operand, no carry can start.
			fromLeft = low.AndNot(apint.LowBits(low.Width(), right.Zero.Not().Or(wanted).TrailingZeros()))
		}
		if changed = c.shrinkConstant(in, 0, fromLeft); !changed {
			left, changed = c.demandOperand(in, 0, fromLeft, depth)
		}
	}
	if changed {
		if !wanted.IsAllOnes() {
			edit.Repurpose(in)
		}
		return in, left
	}
	x, y := in.Operand(0), in.Operand(1)
	n, isInt := match.Int(y)
	switch {
	case in.Is(ir.OpMul):
		if isInt && wanted.IsPowerOf2() && n.TrailingZeros() == wanted.Log2() { // The lowest bit of x * (odd << n).
			return c.shift(ir.OpShl, x, wanted.Log2()), left
		}
		if x == y && wanted.ActiveBits() <= 2 { // A square is 0 or 1 modulo 4.
			return c.b.And(x, ir.Int(x.Type(), 1)), left
		}
	case low.IsSubsetOf(right.Zero):
		return x, left
	case low.IsSubsetOf(left.Zero) && (in.Is(ir.OpAdd) || low.IsOne()):
		return y, left
	case in.Is(ir.OpAdd) && isInt && n.IsPowerOf2() && n.Log2() == low.Log2(): // Its carry is not wanted.
		return c.b.Xor(x, y), left
	}
	return nil, c.q.BinaryBits(in, left, right)
}

// Above bit 0, zext(a) + sext(b) is sext(~a & b), and sext(a) + sext(b) is sext(a | b).
func (c *combiner) demandSumOfBools(in *ir.Instr, wanted apint.Int) ir.Value {
	if wanted.Bit(0) {
		return nil
	}
	for x, y := range match.Commuted(in, ir.OpAdd) {
		a, signed, ok := match.Ext(x)
		b, isSExt := match.Unary(y, ir.OpSExt)
		switch {
		case !ok || !isSExt || a.Type().Bits() != 1 || b.Type().Bits() != 1:
		case signed && (x.HasOneUse() || y.HasOneUse()):
			return c.b.SExt(c.b.Or(a, b), in.Type())
		case !signed && x.HasOneUse() && y.HasOneUse():
			return c.b.SExt(c.b.And(c.b.Not(a), b), in.Type())
		}
	}
	return nil
}

func (c *combiner) demandCast(in *ir.Instr, wanted apint.Int, depth int) (ir.Value, knownbits.Bits) {
	x := in.Operand(0)
	width, from := wanted.Width(), x.Type().Bits()
	wide, amount, isShift := match.Shift(match.OneUse(x), ir.OpLShr)
	if isShift && in.Is(ir.OpTrunc) && amount < width && wanted.LeadingZeros() >= amount {
		// The bits that come in from above the narrow type are not wanted.
		return c.shift(ir.OpLShr, c.b.Trunc(wide, in.Type()), amount), knownbits.Bits{}
	}
	inner := wanted.ZExtOrTrunc(from)
	extends := wanted.ActiveBits() > from
	if in.Is(ir.OpSExt) && extends {
		inner = inner.SetBit(from - 1)
	}
	known, changed := c.demandOperand(in, 0, inner, depth)
	switch {
	case changed:
		edit.Repurpose(in)
		return in, known
	case !in.Is(ir.OpSExt):
		if in.Has(ir.NonNeg) && !known.IsNegative() {
			known = known.WithLeadingZeros(1)
		}
		return nil, known.ZExt(width)
	case known.IsNonNegative() || !extends:
		return c.b.ZExt(x, in.Type(), ir.NonNeg.If(known.IsNonNegative())), known
	}
	return nil, known.SExt(width)
}

func (c *combiner) demandSelect(in *ir.Instr, wanted apint.Int, depth int) ir.Value {
	for _, arm := range [...]int{falseArm, trueArm} {
		if _, changed := c.demandOperand(in, arm, wanted, depth); changed {
			return in
		}
	}
	// An arm that agrees with the compared constant becomes that constant, which may make a minimum or a maximum.
	_, x, compared, isCompare := match.ICmpInt(in.Cond())
	isCompare = isCompare && !ir.IsConstant(x) && compared.Width() == wanted.Width()
	for _, arm := range bothArms {
		n, ok := match.Int(in.Operand(arm))
		switch {
		case !ok || isCompare && n == compared:
		case isCompare && n.And(wanted) == compared.And(wanted):
			return c.setOperand(in, arm, ir.IntOf(in.Type(), compared))
		case c.shrinkConstant(in, arm, wanted):
			return in
		}
	}
	return nil
}

func (c *combiner) demandDivision(in *ir.Instr, wanted apint.Int, depth int) ir.Value {
	n, ok := match.Int(in.Operand(1))
	if !ok || n.IsZero() {
		return nil
	}
	// A quotient by a multiple of 2^k ignores the low k bits. A remainder by 2^k needs only those, and the sign.
	inner := apint.HighBits(n.Width(), n.Width()-n.TrailingZeros())
	if in.Is(ir.OpSRem) {
		if !n.IsPowerOf2() {
			return nil
		}
		if wanted.Ult(n) {
			return in.Operand(0)
		}
		inner = n.Dec().SetBit(n.Width() - 1)
	}
	if _, changed := c.demandOperand(in, 0, inner, depth); !changed {
		return nil
	}
	edit.Repurpose(in)
	return in
}

func (c *combiner) demandIntrinsic(in *ir.Instr, wanted apint.Int, depth int) ir.Value {
	width := wanted.Width()
	switch id := in.Intrinsic(); id {
	case intrinsic.Abs: // Negation keeps the lowest bit.
		if wanted.IsOne() {
			return in.Arg(0)
		}
	case intrinsic.Ctpop: // Flipping an even number of bits keeps the parity.
		if x, ok := match.Not(in.Arg(0)); ok && wanted.IsOne() && width%2 == 0 {
			return c.call(id, x)
		}
	case intrinsic.Bswap: // One byte can be shifted into place.
		high, low := wanted.LeadingZeros()&^7, wanted.TrailingZeros()&^7
		if width-high-low == 8 && high > low {
			return c.shift(ir.OpLShr, in.Arg(0), high-low)
		} else if width-high-low == 8 {
			return c.shift(ir.OpShl, in.Arg(0), low-high)
		}
	case intrinsic.Fshl, intrinsic.Fshr:
		return c.demandFunnel(in, wanted, depth)
	case intrinsic.UMax, intrinsic.UMin: // Where the constant wins, it agrees with x in its high bits.
		n, ok := match.Int(in.Arg(1))
		if id == intrinsic.UMin {
			n = n.Not()
		}
		if ok && wanted.TrailingZeros() >= n.ActiveBits() {
			return in.Arg(0)
		}
	}
	return nil
}

func (c *combiner) demandFunnel(in *ir.Instr, wanted apint.Int, depth int) ir.Value {
	left, ok := facts.FunnelAmount(in)
	width := wanted.Width()
	if !ok {
		// The amount counts modulo the width.
		if !isPowerOfTwo(width) || ir.IsConstant(in.Arg(2)) {
			return nil
		}
		_, changed := c.demandOperand(in, 2, apint.New(width, uint64(width-1)), depth)
		return changedIf(changed, in)
	}
	for i, part := range [2]apint.Int{wanted.LShr(left), wanted.Shl(width - left)} {
		changed := false
		if in.Arg(0) != in.Arg(1) { // A rotation is kept whole, unless one side is known.
			_, changed = c.demandOperand(in, i, part, depth)
		} else if known := c.q.Bits(in.Arg(i)); part.IsSubsetOf(known.Mask()) && !ir.IsConstant(in.Arg(i)) {
			c.setOperand(in, i, ir.IntOf(in.Type(), known.One))
			changed = true
		}
		if changed {
			edit.Repurpose(in)
			return in
		}
	}
	return nil
}
