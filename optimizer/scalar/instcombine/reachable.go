package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file deals with code that cannot run. The pass keeps every edge, so it only empties such blocks, and marks a
// point that is never reached with a store to poison. simplifycfg removes both.

type edge struct{ from, to *ir.Block }

func (c *combiner) isReachable(b *ir.Block) bool { return c.order[b.ID()] != 0 }

// isForwardEdge reports whether an edge can be reached and does not close a cycle.
func (c *combiner) isForwardEdge(from, to *ir.Block) bool {
	return c.isReachable(from) && c.order[from.ID()] < c.order[to.ID()]
}

// numberBlocks notes the order of the reachable blocks, and returns them in it.
func (c *combiner) numberBlocks() []*ir.Block {
	blocks := c.fn.ReversePostorder()
	c.order, c.deadEdges = append(c.order[:0], make([]int32, c.fn.NumBlockIDs())...), nil
	for i, b := range blocks {
		c.order[b.ID()] = int32(i + 1)
	}
	return blocks
}

// prepare folds constants, empties the blocks that cannot run, and lists the rest for a visit from the top down.
func (c *combiner) prepare() {
	blocks := c.numberBlocks()
	c.work.reset(c.fn)
	live := make([]bool, len(c.order))
	c.listed = c.listed[:0]
	for _, b := range blocks {
		if !b.IsEntry() && c.isCutOff(b) {
			c.killEdges(b, nil)
			continue
		}
		live[b.ID()] = true
		for in := range b.Instrs {
			c.hasFunclets = c.hasFunclets || in.Is(ir.OpCleanupPad) || in.Is(ir.OpCatchPad)
			if c.foldConstants(in) {
				c.listed = append(c.listed, in)
			}
		}
		if taken, decided := decidedTarget(b.Terminator()); decided {
			c.killEdges(b, taken)
		}
	}
	for b := range c.fn.Blocks {
		if !live[b.ID()] {
			c.emptyFrom(b.First())
		}
	}
	c.listForVisit(c.listed)
}

// listForVisit goes from the bottom up, so that a whole dead chain goes at once and the first instruction ends on top.
func (c *combiner) listForVisit(instrs []*ir.Instr) {
	c.work.reset(c.fn)
	used := usedScopes{instrs: instrs}
	for _, in := range slices.Backward(instrs) {
		if edit.IsDead(in) || in.Intrinsic() == intrinsic.NoAliasScopeDecl && !used.matters(in) {
			edit.Erase(in)
			c.changed = true
		} else {
			c.work.push(in)
		}
	}
}

// foldConstants folds in, or the expressions among its operands, and reports whether in is still to be visited.
func (c *combiner) foldConstants(in *ir.Instr) bool {
	mayFold := in.NumOperands() > 0 && ir.IsConstant(in.Operand(0)) && !in.Is(ir.OpAlloca)
	if mayFold && in.HasUses() && !isForwardingCall(in) {
		if folded := fold.Instr(in); folded != nil && !alias.LosesThread(folded, in) {
			in.ReplaceAllUsesWith(folded)
			c.changed = true
			if edit.IsDead(in) {
				in.Erase()
			}
			return false
		}
	}
	for i := range in.NumOperands() {
		switch v := in.Operand(i); v.(type) {
		case *ir.ConstExpr, *ir.ConstAggregate, *ir.ConstSplat:
			if folded := fold.Constant(c.layout, v.(ir.Constant)); folded != nil && folded != v {
				in.SetOperand(i, folded)
				c.changed = true
			}
		}
	}
	return true
}

// decidedTarget returns the only block that a branch on a constant goes to, which is nil if that is undefined.
func decidedTarget(term *ir.Instr) (taken *ir.Block, decided bool) {
	if !term.IsCondBr() && !term.Is(ir.OpSwitch) {
		return nil, false
	}
	if n, ok := term.Cond().(*ir.ConstInt); ok {
		return term.TargetFor(n), true
	}
	return nil, ir.IsUndefOrPoison(term.Cond())
}

// A branch on a constant empties the blocks that it can no longer reach.
func (c *combiner) decidedBranch(in *ir.Instr) ir.Value {
	if taken, decided := decidedTarget(in); decided {
		c.abandon(in.Block(), taken)
	}
	return nil // The branch itself stays.
}

// isCutOff reports whether every edge into b is dead, or comes from a block that only b leads to.
func (c *combiner) isCutOff(b *ir.Block) bool {
	if len(c.deadEdges) == 0 {
		return false
	}
	for pred := range b.Preds {
		if !c.deadEdges[edge{pred, b}] && c.isReachable(pred) && !c.q.Tree().Dominates(b, pred) {
			return false
		}
	}
	return true
}

// killEdges notes that b goes to no block but taken, and returns the blocks that have lost an edge.
func (c *combiner) killEdges(b, taken *ir.Block) (cut []*ir.Block) {
	for succ := range b.Succs {
		if succ == taken || c.deadEdges[edge{b, succ}] {
			continue
		}
		if c.deadEdges == nil {
			c.deadEdges = map[edge]bool{}
		}
		c.deadEdges[edge{b, succ}] = true
		cut = append(cut, succ)
		for phi := range succ.Phis {
			for i, pred := range phi.IncomingBlocks() {
				if pred == b && !ir.IsPoison(phi.Operand(i)) {
					c.setOperand(phi, i, ir.Poison(phi.Type()))
					c.work.add(phi)
				}
			}
		}
	}
	return cut
}

// mustStay reports whether the IR would be ill formed without in, even where it never runs.
func mustStay(in *ir.Instr) bool { return in.IsPad() || isIrreplaceable(in) }

// isIrreplaceable reports whether poison cannot stand in for the value.
func isIrreplaceable(v ir.Value) bool { return v.Type().IsToken() || edit.IsSwiftError(v) }

// emptyFrom erases first and what follows it in its block, as far as the IR stays well formed.
func (c *combiner) emptyFrom(first *ir.Instr) {
	term, stop := first.Block().Terminator(), first.Prev()
	for in := term.Prev(); in != stop; {
		prev := in.Prev()
		if in.HasUses() && !isIrreplaceable(in) {
			c.replace(in, ir.Poison(in.Type()))
		}
		if !mustStay(in) {
			c.erase(in)
		}
		in = prev
	}
	for _, r := range slices.Clone(term.DebugRecords()) {
		r.Erase()
	}
	for i, v := range term.Operands {
		if _, computed := v.(*ir.Instr); computed && !isIrreplaceable(v) && !term.IsCall() {
			c.setOperand(term, i, ir.Poison(v.Type()))
		}
	}
}

// abandon empties the blocks that can no longer run once b goes to no block but taken.
func (c *combiner) abandon(b, taken *ir.Block) {
	for pending := c.killEdges(b, taken); len(pending) > 0; {
		b, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if c.isCutOff(b) {
			c.emptyFrom(b.First())
			pending = append(pending, c.killEdges(b, nil)...)
		}
	}
}

// markUnreachable replaces in, whose execution is undefined, by a store to poison.
func (c *combiner) markUnreachable(in *ir.Instr) ir.Value {
	c.b.MoveBefore(in).Store(c.ctx.True(), ir.Poison(c.ctx.Ptr(0)), 1)
	if in.HasUses() {
		c.replace(in, ir.Poison(in.Type()))
	}
	return c.erase(in)
}

// clearPathTo erases the instructions that are sure to go on to one that is never reached, and so are never reached.
func (c *combiner) clearPathTo(end *ir.Instr) (changed bool) {
	for in := end.Prev(); in != nil && !mustStay(in) && facts.TransfersExecution(in); in = end.Prev() {
		c.replace(in, ir.Poison(in.Type()))
		c.erase(in)
		changed = true
	}
	return changed
}

func (c *combiner) beforeUnreachable(in *ir.Instr) ir.Value { return changedIf(c.clearPathTo(in), in) }

// usedScopes knows which alias scopes the function's accesses name. It looks only when it is first asked.
type usedScopes struct {
	instrs          []*ir.Instr
	inside, outside map[ir.Metadata]bool
}

// matters reports whether a declared scope tells two accesses apart.
func (u *usedScopes) matters(decl *ir.Instr) bool {
	if u.inside == nil {
		u.inside, u.outside = map[ir.Metadata]bool{}, map[ir.Metadata]bool{}
		for _, in := range u.instrs {
			for _, scope := range in.Metadata(ir.MDAliasScope).Operands() {
				u.inside[scope] = true
			}
			for _, scope := range in.Metadata(ir.MDNoAlias).Operands() {
				u.outside[scope] = true
			}
		}
	}
	scope := edit.DeclaredScopes(decl).Operand(0)
	return u.inside[scope] && u.outside[scope]
}
