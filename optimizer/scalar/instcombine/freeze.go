package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// freeze(op(x, y)) => op(freeze(x), y), if only x can be poison and op makes none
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
		if _, isMetadata := v.(*ir.MetadataValue); isMetadata || op.Use(i).IsCallee() || v == doubtful || c.q.NotUndefOrPoison(v) {
			continue
		}
		if doubtful != nil {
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
	if !rewrite.IsImmediate(k) || t.IsAggregate() && !ir.IsUndefOrPoison(k) {
		return nil
	}
	var best ir.Constant
	for use := range in.Uses() {
		user, liked := use.User(), ir.Zero(t.Scalar())
		if user.Is(ir.OpShuffleVector) {
			return nil // lanes that are not chosen are better left undefined
		}
		if user.Is(ir.OpOr) || user.Is(ir.OpSelect) && use.Index() == 0 && ir.IsConstant(user.Operand(1)) {
			liked = ir.AllOnes(t.Scalar())
		}
		if best != nil && best != liked {
			liked = ir.Zero(t.Scalar())
		}
		best = liked
	}
	if lanes, ok := k.(*ir.ConstAggregate); ok {
		return replacePoisonLanes(lanes, best)
	}
	if !ir.IsUndefOrPoison(k) {
		return nil
	}
	return ir.Splat(t, best)
}

// The other users of a frozen value use the frozen one.
func (c *combiner) shareFreeze(in *ir.Instr) ir.Value {
	v := in.Operand(0)
	if ir.IsConstant(v) || v.HasOneUse() {
		return nil
	}
	place := c.fn.Entry().First()
	for def := match.Instr(v); def == nil && place.Is(ir.OpAlloca); {
		place = place.Next()
	}
	if def := match.Instr(v); def.Is(ir.OpPhi) {
		place = def.Block().InsertionPoint()
	} else if def != nil {
		place = def.Next()
	}
	if place == nil {
		return nil
	}
	edits := c.fn.Edits()
	if place != in && (place.Block() != in.Block() || !onlyFreezesBetween(place, in)) {
		in.MoveBefore(place)
	}
	tree := c.q.Tree()
	for use := range ir.Uses(v) {
		if use.User() != in && c.order[use.Block().ID()] != 0 && tree.AvailableAtUse(in, use) {
			use.Set(in)
			c.work.push(use.User())
		}
	}
	return changedIf(c.fn.Edits() != edits, in)
}

func onlyFreezesBetween(from, to *ir.Instr) bool {
	for from != to && from.Is(ir.OpFreeze) && from.Operand(0) != to.Operand(0) {
		from = from.Next()
	}
	return from == to
}
