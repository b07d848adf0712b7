package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

type edge struct{ from, to *ir.Block }

// prepare folds constants, empties the blocks that cannot run, and lists the rest for a visit from the top down.
func (c *combiner) prepare() {
	blocks := c.fn.ReversePostorder()
	c.order, c.deadEdges = make([]int32, c.fn.NumBlockIDs()), nil
	c.work.state = make([]listed, c.fn.NumValueIDs())
	for i, b := range blocks {
		c.order[b.ID()] = int32(i + 1)
	}
	live := make([]bool, len(c.order))
	instrs := make([]*ir.Instr, 0, c.fn.NumInstrs())
	for _, b := range blocks {
		if !b.IsEntry() && c.isCutOff(b) {
			c.killEdges(b, nil)
			continue
		}
		live[b.ID()] = true
		for in := range b.Instrs {
			if c.foldConstants(in) {
				instrs = append(instrs, in)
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
	c.work.stack = slices.Grow(c.work.stack[:0], len(instrs)+16)
	clear(c.work.state)
	c.work.deferred = c.work.deferred[:0]
	used := usedScopes{instrs: instrs}
	for _, in := range slices.Backward(instrs) {
		if edit.IsDead(in) || in.Intrinsic() == intrinsic.NoAliasScopeDecl && !used.matters(in) {
			edit.Erase(in)
			c.changed = true
		} else {
			c.work.pushFirst(in)
		}
	}
}

// foldConstants folds in, or the expressions among its operands, and reports whether in is still there.
func (c *combiner) foldConstants(in *ir.Instr) bool {
	if in.HasUses() && in.NumOperands() > 0 && !in.Is(ir.OpAlloca) && ir.IsConstant(in.Operand(0)) {
		if folded := fold.Instr(in); folded != nil {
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

// isCutOff reports whether every edge into b is dead, or comes from a block that only b leads to.
func (c *combiner) isCutOff(b *ir.Block) bool {
	if len(c.deadEdges) == 0 {
		return false
	}
	for pred := range b.Preds {
		if !c.deadEdges[edge{pred, b}] && c.order[pred.ID()] != 0 && !c.q.Tree().Dominates(b, pred) {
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

// emptyFrom erases first and what follows it in its block, as far as the IR stays well formed.
func (c *combiner) emptyFrom(first *ir.Instr) {
	term, stop := first.Block().Terminator(), first.Prev()
	for in := term.Prev(); in != stop; {
		prev := in.Prev()
		if in.HasUses() && !in.Type().IsToken() {
			c.replace(in, ir.Poison(in.Type()))
		}
		if !in.IsPad() && !in.Type().IsToken() {
			c.erase(in)
		}
		in = prev
	}
	for _, r := range slices.Clone(term.DebugRecords()) {
		r.Erase()
	}
	for i, v := range term.Operands {
		if _, computed := v.(*ir.Instr); computed && !v.Type().IsToken() && !term.IsCall() {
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

// markUnreachable replaces in by the store to poison that stands for unreachable where edges must stay.
func (c *combiner) markUnreachable(in *ir.Instr) ir.Value {
	c.b.MoveBefore(in).Store(c.ctx.True(), ir.Poison(c.ctx.Ptr(0)), 1)
	if in.HasUses() {
		c.replace(in, ir.Poison(in.Type()))
	}
	return c.erase(in)
}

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
