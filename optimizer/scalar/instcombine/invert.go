package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// inverter finds ~v where that needs no more instructions than v does. Without building, it returns v for "yes".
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
	if rewrite.IsImmediate(v) && v.Type().Scalar().IsInt() {
		return n.make(v, func() ir.Value { return n.b.Not(v) })
	}
	in := match.Instr(v)
	if in == nil || !replacesAllUses || depth >= maxDepth {
		return nil
	}
	switch op := in.Op(); op {
	case ir.OpICmp, ir.OpFCmp:
		return n.make(v, func() ir.Value {
			return n.b.Cmp(in.Predicate().Inverse(), in.Operand(0), in.Operand(1), in.Flags()&ir.FastMath)
		})
	case ir.OpAdd, ir.OpXor: // ~(x + y) => ~y - x, ~(x ^ y) => x ^ ~y
		for i := 1; i >= 0; i-- {
			if x := n.operands(depth, in.Operand(i), nil)[0]; x != nil && op == ir.OpAdd {
				return n.make(v, func() ir.Value { return n.b.Sub(x, in.Operand(1-i)) })
			} else if x != nil {
				return n.make(v, func() ir.Value { return n.withOperand(in, i, x) })
			}
		}
	case ir.OpSub: // ~(x - y) => ~x + y
		if x := n.operands(depth, in.Operand(0), nil)[0]; x != nil {
			return n.make(v, func() ir.Value { return n.b.Add(x, in.Operand(1)) })
		}
	case ir.OpAShr, ir.OpSExt, ir.OpTrunc:
		if x := n.operands(depth, in.Operand(0), nil)[0]; x != nil {
			return n.make(v, func() ir.Value { return n.withOperand(in, 0, x) })
		}
	case ir.OpPhi:
		return n.invertPhi(in)
	default:
		return n.invertPair(in, depth)
	}
	return nil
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

// invertPair handles the operations that need both of their operands inverted.
func (n *inverter) invertPair(in *ir.Instr, depth int) ir.Value {
	var build func(x, y ir.Value) ir.Value
	var x, y ir.Value
	if a, b, ok := match.LogicalAnd(in); ok && in.Is(ir.OpSelect) {
		x, y, build = a, b, n.b.LogicalOr
	} else if a, b, ok := match.LogicalOr(in); ok && in.Is(ir.OpSelect) {
		x, y, build = a, b, n.b.LogicalAnd
	} else if pred, a, b, ok := match.MinMax(in); ok {
		x, y, build = a, b, func(x, y ir.Value) ir.Value { return n.minMax(pred.Swapped(), x, y) }
	} else if in.Is(ir.OpSelect) {
		x, y, build = in.Operand(1), in.Operand(2), func(x, y ir.Value) ir.Value { return n.selectLike(in, x, y) }
	} else if in.Is(ir.OpAnd) || in.Is(ir.OpOr) {
		x, y, build = in.Operand(0), in.Operand(1), func(x, y ir.Value) ir.Value { return n.b.Binary(dual(in.Op()), x, y) }
	} else {
		return nil
	}
	inverted := n.operands(depth, x, y)
	if inverted[0] == nil {
		return nil
	}
	return n.make(in, func() ir.Value { return build(inverted[0], inverted[1]) })
}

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

func dual(op ir.Opcode) ir.Opcode { return ir.OpAnd + ir.OpOr - op }

// minMax makes the intrinsic that gives x if x pred y holds.
func (c *combiner) minMax(pred ir.Predicate, x, y ir.Value) ir.Value {
	id := intrinsic.UMax
	switch pred.Strict() {
	case ir.IntULT:
		id = intrinsic.UMin
	case ir.IntSLT:
		id = intrinsic.SMin
	case ir.IntSGT:
		id = intrinsic.SMax
	}
	return c.call(id, x, y)
}

// isLogical reports whether in is a && or a || in the form of a select.
func isLogical(in *ir.Instr) bool {
	return in.Is(ir.OpSelect) && in.Cond().Type() == in.Type() && (match.IsOne(in.Operand(1)) || match.IsZero(in.Operand(2)))
}

// canInvertUsers reports whether each user of v but one could take ~v at no cost.
func canInvertUsers(v ir.Value, ignored *ir.Instr) bool {
	for use := range ir.Uses(v) {
		user := use.User()
		switch {
		case user == ignored, user.IsCondBr(), match.IsNot(user, v):
		case !user.Is(ir.OpSelect) || use.Index() != 0 || isLogical(user):
			return false
		}
	}
	return true
}

// invertUsers adapts the users of v, which canInvertUsers has accepted, to its having been inverted.
func (c *combiner) invertUsers(v *ir.Instr, ignored *ir.Instr) {
	for _, user := range ir.UserList(v) {
		switch {
		case user == ignored:
		case user.Is(ir.OpXor):
			c.replace(user, v)
		default:
			user.SwapArms()
			c.work.add(user)
		}
	}
	for _, r := range ir.RecordsOf(v) {
		r.MapValues(func(old ir.Value) ir.Value {
			if old == ir.Value(v) {
				return ir.Poison(v.Type())
			}
			return old
		})
	}
}

// ~x => x inverted, wherever that is free
func (c *combiner) absorbNot(in *ir.Instr) ir.Value {
	x, ok := match.Not(in)
	if !ok {
		return nil
	}
	if cmp := match.Instr(x); cmp != nil && cmp.Op().IsCompare() && (cmp.HasOneUse() || canInvertUsers(cmp, nil)) {
		cmp.SetPredicate(cmp.Predicate().Inverse())
		c.invertUsers(cmp, nil)
		c.work.add(cmp)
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

// logicalParts splits a && or || of either form.
func logicalParts(v ir.Value) (x, y ir.Value, isAnd, ok bool) {
	if x, y, ok = match.LogicalAnd(v); ok {
		return x, y, true, true
	}
	x, y, ok = match.LogicalOr(v)
	return x, y, false, ok
}

// logic makes x && y or x || y, as a select if like is one.
func (c *combiner) logic(like *ir.Instr, isAnd bool, x, y ir.Value) ir.Value {
	switch {
	case like.Is(ir.OpSelect) && isAnd:
		return c.b.LogicalAnd(x, y)
	case like.Is(ir.OpSelect):
		return c.b.LogicalOr(x, y)
	case isAnd:
		return c.b.And(x, y)
	}
	return c.b.Or(x, y)
}

// canFlip reports whether v is a comparison that can be inverted in place, with all of its users but one.
func canFlip(v ir.Value, ignored *ir.Instr) bool {
	cmp := match.Instr(v)
	return cmp != nil && cmp.Op().IsCompare() && canInvertUsers(cmp, ignored)
}

func (c *combiner) flip(v ir.Value, ignored *ir.Instr) {
	cmp := v.(*ir.Instr)
	cmp.SetPredicate(cmp.Predicate().Inverse())
	c.invertUsers(cmp, ignored)
	c.work.add(cmp)
}

// replaceByDual replaces x && y by the given ~x || ~y, and adapts the users.
func (c *combiner) replaceByDual(in *ir.Instr, isAnd bool, x, y ir.Value) {
	opposite := c.at(in, func() ir.Value { return c.logic(in, !isAnd, x, y) }).(*ir.Instr)
	if in.Name() != "" {
		opposite.SetName(in.Name() + ".not")
	}
	c.replace(in, opposite)
	c.invertUsers(opposite, nil)
}

// ~(a && b) => ~a || ~b, if the other users of all three can adapt
func (c *combiner) invertLogic(in *ir.Instr) bool {
	x, y, isAnd, ok := logicalParts(in)
	if !ok || x == y || !canInvertUsers(in, nil) || !canFlip(x, in) || !canFlip(y, in) {
		return false
	}
	c.flip(x, in)
	c.flip(y, in)
	c.replaceByDual(in, isAnd, x, y)
	return true
}

// ~a && b => ~(a || ~b), if b and the users can adapt
func (c *combiner) moveNotAcrossLogic(in *ir.Instr) ir.Value {
	x, y, isAnd, ok := logicalParts(in)
	if !ok || x == y {
		return nil
	}
	operands := [2]ir.Value{x, y}
	for i, v := range operands {
		plain, isNot := match.Not(v)
		other := operands[1-i]
		if !isNot || plain == other || !canInvertUsers(in, nil) {
			continue
		}
		if canFlip(other, in) {
			c.flip(other, in)
		} else if free, _ := c.canInvert(other, true); free && other.HasOneUse() {
			operands[1-i] = c.invert(other, true)
		} else {
			continue
		}
		operands[i] = plain
		if ir.IsConstant(operands[0]) && ir.IsConstant(operands[1]) {
			return nil
		}
		c.replaceByDual(in, isAnd, operands[0], operands[1])
		return in
	}
	return nil
}

// x != y => ~(x == y), and likewise for each predicate with an "or equal", if the users can adapt
func (c *combiner) preferCanonicalPredicate(in *ir.Instr) ir.Value {
	if isCanonicalPredicate(in.Predicate()) || !canInvertUsers(in, nil) {
		return nil
	}
	if in.Name() != "" {
		in.SetName(in.Name() + ".not")
	}
	c.flip(in, nil)
	return in
}

func isCanonicalPredicate(p ir.Predicate) bool {
	switch p {
	case ir.IntNE, ir.IntULE, ir.IntSLE, ir.IntUGE, ir.IntSGE, ir.FloatONE, ir.FloatOLE, ir.FloatOGE:
		return false
	}
	return true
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
