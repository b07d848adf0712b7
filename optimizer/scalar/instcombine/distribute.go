package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// This file applies the distributive laws, in whichever direction makes the expression smaller.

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

// asProduct views v, which top combines with other, as the product that is most likely to share a factor.
func (c *combiner) asProduct(top ir.Opcode, v, other ir.Value) product {
	in := match.Instr(v)
	if in == nil || !in.Op().IsBinary() {
		return product{}
	}
	p := product{in.Op(), in.Operand(0), in.Operand(1)}
	switch {
	case p.op == ir.OpShl && (top == ir.OpAdd || top == ir.OpSub) && match.IsDefinite(p.y):
		return product{ir.OpMul, p.x, c.b.Shl(ir.Int(in.Type(), 1), p.y)}
	case p.op == ir.OpLShr && top.IsBitwise() && match.Opcode(other) == ir.OpAShr:
		if match.IsDefinite(p.x) && c.q.IsNonNegative(p.x) { // Both shifts bring in zeros.
			p.op = ir.OpAShr
		}
	}
	return p
}

// (a * b) + (a * d) => a * (b + d), for each pair of operations that distribute; a alone counts as a * 1
func (c *combiner) factor(in *ir.Instr) ir.Value {
	x, y := in.Operand(0), in.Operand(1)
	left, right := c.asProduct(in.Op(), x, y), c.asProduct(in.Op(), y, x)
	if left.op != ir.OpInvalid && left.op == right.op {
		if v := c.factorPair(in, left, right); v != nil {
			return v
		}
	}
	hasFactor := func(p product, v ir.Value) bool {
		return p.op.IsCommutative() && !ir.IsConstant(v) && (p.x == v || p.y == v)
	}
	if hasFactor(left, y) {
		if v := c.factorPair(in, left, product{left.op, y, identity(left.op, in.Type())}); v != nil {
			return v
		}
	}
	if hasFactor(right, x) {
		return c.factorPair(in, product{right.op, x, identity(right.op, in.Type())}, right)
	}
	return nil
}

func (c *combiner) factorPair(in *ir.Instr, left, right product) ir.Value {
	top, op := in.Op(), left.op
	// What remains must cost nothing, or take the place of a product that goes away.
	rest := func(a, b ir.Value) ir.Value {
		v := c.simplifier().Binary(top, a, b, 0)
		if v == nil && (in.Operand(0).HasOneUse() || in.Operand(1).HasOneUse()) {
			v = c.b.Binary(top, a, b)
		}
		return v
	}
	if op.IsCommutative() && left.x != right.x && left.x == right.y {
		right.x, right.y = right.y, right.x
	}
	if distributes(op, top) && left.x == right.x {
		if v := rest(left.y, right.y); v != nil {
			return c.b.Binary(op, left.x, v, factoredFlags(in, op, v))
		}
	}
	if op.IsCommutative() && left.y != right.y && left.y == right.x {
		right.x, right.y = right.y, right.x
	}
	if distributesFromRight(op, top) && left.y == right.y {
		if v := rest(left.x, right.x); v != nil {
			return c.b.Binary(op, v, left.y, factoredFlags(in, op, v))
		}
	}
	return nil
}

// factoredFlags returns the flags of a * rest, which replaces a sum of products. If nothing wrapped before, then rest
// can have wrapped only for a = 0, or as a signed number to the least value for a = -1.
func factoredFlags(sum *ir.Instr, op ir.Opcode, rest ir.Value) ir.Flags {
	if !sum.Is(ir.OpAdd) || op != ir.OpMul {
		return 0
	}
	all := sum.Flags()
	for _, operand := range sum.Operands {
		if inner := match.Instr(operand); inner != nil && inner.Op().AllowedFlags().Has(ir.NSW) {
			all &= inner.Flags()
		}
	}
	n, isInt := match.Int(rest)
	return all & (ir.NUW | ir.NSW.If(isInt && !n.IsSignedMin()))
}

// (a + b) * c => (a * c) + (b * c), if both products simplify or one vanishes
func (c *combiner) expand(in *ir.Instr) ir.Value {
	top := in.Op()
	for side, law := range [...]func(outer, inner ir.Opcode) bool{distributesFromRight, distributes} {
		sum, other := match.Instr(in.Operand(side)), in.Operand(1-side)
		if sum == nil || !law(top, sum.Op()) || match.HasUndef(other) {
			continue
		}
		var terms [2][2]ir.Value
		var simple [2]ir.Value
		for i := range terms {
			terms[i][side], terms[i][1-side] = sum.Operand(i), other
			// The two products must agree on what an undef stands for, so neither may choose.
			simple[i] = c.simplifier().WithoutUndef().Binary(top, terms[i][0], terms[i][1], 0)
		}
		neutral := identity(sum.Op(), in.Type())
		switch {
		case simple[0] != nil && simple[1] != nil:
			return c.b.Binary(sum.Op(), simple[0], simple[1])
		case !sum.Op().IsCommutative():
		case simple[0] == neutral:
			return c.b.Binary(top, terms[1][0], terms[1][1])
		case simple[1] == neutral:
			return c.b.Binary(top, terms[0][0], terms[0][1])
		}
	}
	return nil
}

// x & f(x) => x & f(-1) and x | f(x) => x | f(0), where f is made of bitwise operations
//
// Each bit of f depends on the same bit of x alone, and matters only where x has the identity.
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

// withBitsOf returns a bitwise expression with a value replaced, or nil. It builds only what replaces an instruction.
func (c *combiner) withBitsOf(v, old, replacement ir.Value, mayBuild bool, depth int) ir.Value {
	const maxBitwiseDepth = 3
	if v == old {
		return replacement
	}
	in := match.Instr(v)
	if in == nil || !in.Op().IsBitwise() || depth == maxBitwiseDepth {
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
