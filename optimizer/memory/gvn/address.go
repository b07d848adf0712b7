package gvn

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// Phi translation: when the search for a load's value leaves a block, an address that is computed from the block's
// phis must be restated in the values that the predecessor gives them.

// maxTranslationDepth bounds the operations between a phi and a value that is translated.
const maxTranslationDepth = 4

// isAddressPart reports whether in is one of the cheap steps of an address that can be redone in a predecessor.
func isAddressPart(in *ir.Instr) bool {
	if in.Is(ir.OpAdd) {
		_, isConstant := in.Operand(1).(*ir.ConstInt)
		return isConstant
	}
	return in.Is(ir.OpGEP) || in.Op().IsCast()
}

// predates reports whether v has its value before b starts, whichever way that is entered.
func (g *numberer) predates(v ir.Value, b *ir.Block) bool {
	in := match.Instr(v)
	return in == nil || g.tree.StrictlyDominates(in.Block(), b)
}

// translateAddress returns a value that is, at the end of pred, what v is in b after coming from there; or nil.
// The result need not be available in pred, but all that it is computed from by [isAddressPart] is.
func (g *numberer) translateAddress(v ir.Value, b, pred *ir.Block, depth int) ir.Value {
	in := match.Instr(v)
	switch {
	case g.predates(v, b):
		return v
	case in.IsPhi() && in.Block() == b:
		return in.IncomingFor(pred)
	case depth == 0 || !isAddressPart(in):
		return nil
	}
	operands, changed := make([]ir.Value, 0, 4), false
	for _, operand := range in.Operands {
		there := g.translateAddress(operand, b, pred, depth-1)
		if there == nil {
			return nil
		}
		operands, changed = append(operands, there), changed || there != operand
	}
	if !changed {
		return v
	}
	return g.existingPart(in, slices.Clone(operands), pred, false)
}

// existingPart returns a value that is in's operation on other operands, or nil.
func (g *numberer) existingPart(in *ir.Instr, operands []ir.Value, pred *ir.Block, mustBeAvailable bool) ir.Value {
	const maxUses = 64
	flags := in.Flags()
	if in.Is(ir.OpAdd) {
		// (x + c) + d is found as x + (c + d).
		if x, c, ok := match.BinaryInt(operands[0], ir.OpAdd); ok && !mustBeAvailable {
			d, _ := match.Int(operands[1])
			operands, flags = []ir.Value{x, ir.IntOf(in.Type(), c.Add(d))}, 0
		}
		if match.IsZero(operands[1]) {
			return operands[0]
		}
	}
	v := simplify.With(facts.In(g.f)).WithoutUndef().WithOperands(in, operands)
	if v != nil && g.tree.Available(v, pred.Last()) {
		return v
	}
	var elsewhere ir.Value
	for _, operand := range slices.Backward(operands) {
		n := 0
		for use := operand.FirstUse(); use != nil && n < maxUses; use, n = use.Next(), n+1 {
			other := use.User()
			if !other.SameOperation(in) || !slices.Equal(other.OperandList(), operands) {
				continue
			}
			// Alias analysis believes a flag, so one that the address lacks must not make other poison on this
			// path. A caller that will use the value drops the flag instead.
			promisesMore := other.Flags()&^flags != 0
			if g.tree.Available(other, pred.Last()) {
				if mustBeAvailable || !promisesMore || facts.UndefinedIfPoison(other) {
					return other
				}
				continue
			}
			// What is known of an index at another place need not hold on this path either.
			if !mustBeAvailable && !promisesMore && (!in.Is(ir.OpGEP) || hasConstantIndices(other)) {
				elsewhere = other
			}
		}
	}
	return elsewhere
}

func hasConstantIndices(gep *ir.Instr) bool {
	return !slices.ContainsFunc(gep.OperandList()[1:], func(v ir.Value) bool { return !ir.IsConstant(v) })
}

// canComputeIn reports whether [numberer.computeIn] can give v.
func (g *numberer) canComputeIn(v ir.Value, b *ir.Block, depth int) bool {
	in := match.Instr(v)
	if in == nil || g.tree.StrictlyDominates(in.Block(), b) || in.IsPhi() && in.Block() == b {
		return true
	}
	if depth == 0 || !isAddressPart(in) {
		return false
	}
	for _, operand := range in.Operands {
		if !g.canComputeIn(operand, b, depth-1) {
			return false
		}
	}
	return edit.CanMove(in)
}

// computeIn returns, at the end of pred, the address that v is in b after coming from there. It adds what is missing.
func (g *numberer) computeIn(v ir.Value, b, pred *ir.Block) ir.Value {
	in := match.Instr(v)
	switch {
	case g.predates(v, b):
		return v
	case in.IsPhi():
		return in.IncomingFor(pred)
	}
	operands := in.OperandList()
	for i, operand := range operands {
		operands[i] = g.computeIn(operand, b, pred)
	}
	if existing := g.existingPart(in, operands, pred, true); existing != nil {
		if other := match.Instr(existing); other != nil && slices.Equal(other.OperandList(), operands) {
			edit.Weaken(other, in)
		}
		return existing
	}
	added := in.Clone()
	for i, operand := range operands {
		added.SetOperand(i, operand)
	}
	added.MoveBefore(pred.Last())
	added.SetName(in.Name() + ".phi.trans.insert")
	edit.DropLoc(added)
	return added
}
