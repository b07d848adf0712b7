package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file inverts a condition in place, and lets its users make up for it: a branch or a select swaps its arms, and a
// not goes away.

// logicalParts splits a && or || of either form.
func logicalParts(v ir.Value) (x, y ir.Value, isAnd, ok bool) {
	if x, y, ok = match.LogicalAnd(v); ok {
		return x, y, true, true
	}
	x, y, ok = match.LogicalOr(v)
	return x, y, false, ok
}

// logic makes an and or an or, as a select if like is one.
func (c *combiner) logic(like *ir.Instr, isAnd bool, x, y ir.Value) ir.Value {
	switch {
	case !like.Is(ir.OpSelect):
		return c.b.Binary(choose(isAnd, ir.OpAnd, ir.OpOr), x, y)
	case isAnd:
		return c.b.LogicalAnd(x, y)
	}
	return c.b.LogicalOr(x, y)
}

// isLogical reports whether in is a && or a || in the form of a select. With its arms swapped it would not be.
func isLogical(in *ir.Instr) bool {
	return in.Is(ir.OpSelect) && hasOperandOfOwnType(in) &&
		(match.IsOne(in.Operand(trueArm)) || match.IsZero(in.Operand(falseArm)))
}

// canInvertUsers reports whether each user of v but one could take ~v at no cost.
func canInvertUsers(v ir.Value, ignored *ir.Instr) bool {
	budget := maxScan
	for use := range ir.Uses(v) {
		user := use.User()
		switch budget--; {
		case budget < 0:
			return false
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
	// A debugger must not be shown the opposite value.
	hide := func(old ir.Value) ir.Value { return choose[ir.Value](old == ir.Value(v), ir.Poison(v.Type()), old) }
	for _, r := range ir.RecordsOf(v) {
		r.MapValues(hide)
	}
}

// canFlip reports whether v is a comparison that can be inverted in place, with all of its users but one.
func canFlip(v ir.Value, ignored *ir.Instr) bool {
	compare := match.Instr(v)
	return compare != nil && compare.Op().IsCompare() && canInvertUsers(compare, ignored)
}

func (c *combiner) flip(v ir.Value, ignored *ir.Instr) {
	compare := v.(*ir.Instr)
	edit.InvertCompare(compare)
	c.invertUsers(compare, ignored)
	c.work.add(compare)
}

// replaceByDual replaces x && y by the given ~x || ~y, and adapts the users.
func (c *combiner) replaceByDual(in *ir.Instr, isAnd bool, x, y ir.Value) {
	// It must be a new instruction, whose users are exactly those of in. So it is made without folding.
	dual := c.at(in, func() ir.Value {
		c.named(in, ".not").Fold = nil
		return c.logic(in, !isAnd, x, y)
	}).(*ir.Instr)
	c.replace(in, dual)
	c.invertUsers(dual, nil)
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
