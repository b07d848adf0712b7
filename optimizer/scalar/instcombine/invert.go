package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// This file pushes a not into the expression under it, where that needs no more instructions than there were.

// inverter finds ~v. It first searches without building, and then returns v itself for "yes".
type inverter struct {
	*combiner
	building   bool
	removesNot bool
}

// canInvert reports whether ~v is free, given whether v itself will go away, and whether it removes a not.
func (c *combiner) canInvert(v ir.Value, replacesAllUses bool) (free, removesNot bool) {
	search := inverter{combiner: c}
	free = search.invert(v, replacesAllUses, 0) != nil
	return free, free && search.removesNot
}

// invert builds ~v if that is free, and returns nil otherwise.
func (c *combiner) invert(v ir.Value, replacesAllUses bool) ir.Value {
	if free, _ := c.canInvert(v, replacesAllUses); !free {
		return nil
	}
	return (&inverter{combiner: c, building: true}).invert(v, replacesAllUses, 0)
}

func (n *inverter) invert(v ir.Value, replacesAllUses bool, depth int) ir.Value {
	if x, ok := match.Not(v); ok {
		n.removesNot = true
		return x
	}
	// The complement of undef is undef, so here it need not be definite.
	if _, ok := match.Immediate(v); ok && v.Type().Scalar().IsInt() {
		return n.make(v, func() ir.Value { return n.b.Not(v) })
	}
	in := match.Instr(v)
	if in == nil || !replacesAllUses || depth >= maxDepth {
		return nil
	}
	through := func(i int, build func(inverted ir.Value) ir.Value) ir.Value {
		x := n.operands(depth, in.Operand(i), nil)[0]
		if x == nil {
			return nil
		}
		return n.make(v, func() ir.Value { return build(x) })
	}
	switch in.Op() {
	case ir.OpICmp, ir.OpFCmp:
		return n.make(v, func() ir.Value {
			return n.b.Cmp(in.Predicate().Inverse(), in.Operand(0), in.Operand(1), in.Flags()&ir.FastMath)
		})
	case ir.OpAdd, ir.OpXor: // ~(x + y) => ~y - x, ~(x ^ y) => x ^ ~y
		for _, i := range [...]int{1, 0} {
			if inverted := through(i, func(x ir.Value) ir.Value {
				if in.Is(ir.OpAdd) {
					return n.b.Sub(x, in.Operand(1-i))
				}
				return n.withOperand(in, i, x)
			}); inverted != nil {
				return inverted
			}
		}
		return nil
	case ir.OpSub: // ~(x - y) => ~x + y
		return through(0, func(x ir.Value) ir.Value { return n.b.Add(x, in.Operand(1)) })
	case ir.OpAShr, ir.OpSExt, ir.OpTrunc: // These only copy bits.
		return through(0, func(x ir.Value) ir.Value { return n.withOperand(in, 0, x) })
	case ir.OpPhi:
		return n.invertPhi(in)
	}
	return n.invertPair(in, depth)
}

func (n *inverter) make(v ir.Value, build func() ir.Value) ir.Value {
	if n.building {
		return build()
	}
	return v
}

// operands inverts x, and y unless it is nil. If either cannot be inverted, it does nothing and returns nils.
func (n *inverter) operands(depth int, x, y ir.Value) (inverted [2]ir.Value) {
	search := inverter{combiner: n.combiner}
	values := [2]ir.Value{x, y}
	// Building adds uses, so both are decided first.
	sole := [2]bool{x.HasOneUse(), y != nil && y.HasOneUse()}
	for i, v := range values {
		if v != nil && search.invert(v, sole[i], depth+1) == nil {
			return inverted
		}
	}
	n.removesNot = n.removesNot || search.removesNot
	if !n.building {
		return values
	}
	for i, v := range values {
		if v != nil {
			if inverted[i] = n.invert(v, sole[i], depth+1); inverted[i] == nil {
				inverted[i] = n.b.Not(v)
			}
		}
	}
	return inverted
}

// invertPair handles the operations that need both of their operands inverted: De Morgan's laws, and choices.
func (n *inverter) invertPair(in *ir.Instr, depth int) ir.Value {
	var build func(x, y ir.Value) ir.Value
	x, y, isAnd, isLogic := logicalParts(in)
	switch pred, a, b, isMinMax := match.MinMax(in); {
	case isLogic:
		build = func(x, y ir.Value) ir.Value { return n.logic(in, !isAnd, x, y) }
	case in.Is(ir.OpAnd) || in.Is(ir.OpOr):
		x, y = in.Operand(0), in.Operand(1)
		build = func(x, y ir.Value) ir.Value { return n.logic(in, in.Is(ir.OpOr), x, y) }
	case isMinMax: // The complement reverses both orders.
		x, y = a, b
		build = func(x, y ir.Value) ir.Value { return n.minMax(pred.Swapped(), x, y) }
	case in.Is(ir.OpSelect):
		x, y = in.Operand(trueArm), in.Operand(falseArm)
		build = func(x, y ir.Value) ir.Value { return n.selectLike(in, x, y) }
	default:
		return nil
	}
	inverted := n.operands(depth, x, y)
	if inverted[0] == nil {
		return nil
	}
	return n.make(in, func() ir.Value { return build(inverted[0], inverted[1]) })
}

// invertPhi accepts only entries that need no instruction, as there is no place to put one.
func (n *inverter) invertPhi(phi *ir.Instr) ir.Value {
	search := inverter{combiner: n.combiner}
	for _, v := range phi.Operands {
		if x := search.invert(v, false, maxDepth); x == nil || x == ir.Value(phi) {
			return nil
		}
	}
	n.removesNot = n.removesNot || search.removesNot
	return n.make(phi, func() ir.Value {
		inverted := n.newPhi(phi, phi.Type())
		for pred, v := range phi.Incoming {
			inverted.AddIncoming(n.invert(v, false, maxDepth), pred)
		}
		return inverted
	})
}

// ~x => x inverted, wherever that is free
func (c *combiner) absorbNot(in *ir.Instr) ir.Value {
	x, ok := match.Not(in)
	if !ok {
		return nil
	}
	if canFlip(x, nil) {
		c.flip(x, nil)
		return in
	}
	if v := c.invert(x, x.HasOneUse()); v != nil {
		return v
	}
	if logic := match.Instr(x); logic != nil {
		return changedIf(c.invertLogic(logic), in)
	}
	return nil
}

// ~x pred ~y => y pred x and ~x - ~y => y - x, for any operands that are free to invert if a not goes away
func (c *combiner) invertBothOperands(in *ir.Instr) ir.Value {
	x, y := in.Operand(0), in.Operand(1)
	if !x.Type().Scalar().IsInt() {
		return nil
	}
	soleX, soleY := x.HasOneUse(), y.HasOneUse()
	free, leftRemoves := c.canInvert(x, soleX)
	if !free {
		return nil
	}
	if free, rightRemoves := c.canInvert(y, soleY); !free || !leftRemoves && !rightRemoves {
		return nil
	}
	return c.attempt(func() ir.Value {
		switch notX, notY := c.invert(x, soleX), c.invert(y, soleY); {
		case notX == nil || notY == nil:
			return nil
		case in.Is(ir.OpSub):
			return c.b.Sub(notY, notX)
		default:
			return c.b.Cmp(in.Predicate().Swapped(), notX, notY)
		}
	})
}
