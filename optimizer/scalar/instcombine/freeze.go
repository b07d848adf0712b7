package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file moves a freeze towards the source of the poison. A freeze hides its operand from most other folds, so the
// less lies behind it the better.

// freeze(op(x, y)) => op(freeze(x), y), if only x can be poison and op, without its flags, makes none
func (c *combiner) freezeOperand(in *ir.Instr) ir.Value {
	op := match.Instr(in.Operand(0))
	if op.Is(ir.OpPhi) {
		return c.intoPhi(in, op, false)
	}
	if op == nil || !op.HasOneUse() || facts.CanCreateUndefOrPoison(op, false) {
		return nil
	}
	var doubtful ir.Value
	for i, v := range op.Operands {
		_, isMetadata := v.(*ir.MetadataValue)
		if isMetadata || op.Use(i).IsCallee() || v == doubtful || c.q.NotUndefOrPoison(v) {
			continue
		}
		if doubtful != nil || isIrreplaceable(v) {
			return nil
		}
		doubtful = v
	}
	edit.DropPoisonPromises(op)
	if doubtful != nil {
		op.ReplaceOperand(doubtful, c.at(op, func() ir.Value { return c.named(doubtful, ".fr").Freeze(doubtful) }))
	}
	c.work.add(op)
	return op
}

// freeze(undef) => the constant that suits its users
func (c *combiner) freezeConstant(in *ir.Instr) ir.Value {
	k, t := in.Operand(0), in.Type()
	lanes, varied := k.(*ir.ConstAggregate)
	isOpen := ir.IsUndefOrPoison(k) || varied && t.IsVector() // As a whole, or in some lanes.
	if !isOpen || !isImmediate(k) || !hasZero(t) {
		return nil
	}
	// All ones decide an or, and true picks a constant arm. Users that disagree get zero.
	allOnes := true
	for use := range in.Uses() {
		user := use.User()
		if user.Is(ir.OpShuffleVector) {
			return nil // Lanes that are not chosen are better left undefined.
		}
		picksConstant := user.Is(ir.OpSelect) && use.Index() == 0 && ir.IsConstant(user.Operand(trueArm))
		allOnes = allOnes && (user.Is(ir.OpOr) || picksConstant)
	}
	best := ir.Zero(t.Scalar())
	if allOnes {
		best = ir.AllOnes(t.Scalar())
	}
	if varied {
		return withHolesAs(lanes, best)
	}
	return ir.Splat(t, best)
}

// hasZero reports whether t is sure to have a zeroinitializer. A target's own type may not.
func hasZero(t *ir.Type) bool {
	switch {
	case t.IsStruct():
		return !slices.ContainsFunc(t.Fields(), func(field *ir.Type) bool { return !hasZero(field) })
	case t.IsArray(), t.IsVector():
		return hasZero(t.Elem())
	}
	return t.IsInt() || t.IsFloat() || t.IsPtr()
}

// The other users of a frozen value use the frozen one, which refines it. The freeze moves up to reach them all.
func (c *combiner) shareFreeze(in *ir.Instr) ir.Value {
	v := in.Operand(0)
	if ir.IsConstant(v) || v.HasOneUse() || mustBePassedItself(v) {
		return nil
	}
	place := c.placeAfter(v)
	if place == nil {
		return nil
	}
	edits := c.fn.Edits()
	if !onlyFreezesBetween(place, in) {
		in.MoveBefore(place)
	}
	for use := range ir.Uses(v) {
		if use.User() != in && c.isReachable(use.Block()) && c.q.Tree().AvailableAtUse(in, use) {
			use.Set(in)
			c.work.push(use.User())
		}
	}
	return changedIf(c.fn.Edits() != edits, in)
}

// mustBePassedItself recognises the values for which some users accept no copy.
func mustBePassedItself(v ir.Value) bool {
	return match.Opcode(v) == ir.OpAlloca || edit.IsSwiftError(v)
}

// placeAfter returns the first instruction before which v can be used, or nil if that is in another block.
func (c *combiner) placeAfter(v ir.Value) *ir.Instr {
	switch def := match.Instr(v); {
	case def.Is(ir.OpPhi):
		return def.Block().InsertionPoint()
	case def != nil:
		return def.Next()
	}
	place := c.fn.Entry().First()
	for place.Is(ir.OpAlloca) {
		place = place.Next()
	}
	return place
}

// onlyFreezesBetween reports whether a freeze is as early as it can be. Those of other values must not take turns.
func onlyFreezesBetween(from, freeze *ir.Instr) bool {
	for range maxScan {
		if !from.Is(ir.OpFreeze) || from.Operand(0) == freeze.Operand(0) {
			return from == freeze
		}
		from = from.Next()
	}
	return true // With so many in line, it stays where it is.
}
