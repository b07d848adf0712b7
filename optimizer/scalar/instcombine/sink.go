package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// sink moves in to the one block that uses it, if that block runs no more often than its own.
func (c *combiner) sink(in *ir.Instr) {
	to := c.soleUserBlock(in)
	if to == nil || !canSink(in, to) {
		return
	}
	for use := range in.Uses() {
		if user := use.User(); user.Intrinsic() == intrinsic.Assume && user.Block() != to {
			use.Set(c.ctx.True())
			c.work.add(user)
		}
	}
	in.MoveBefore(to.InsertionPoint())
	sinkRecords(in)
	c.changed = true
	for _, v := range in.Operands {
		if operand, ok := v.(*ir.Instr); ok {
			c.work.push(operand)
		}
	}
}

func (c *combiner) soleUserBlock(in *ir.Instr) *ir.Block {
	var to *ir.Block
	users := 0
	for use := in.FirstUse(); use != nil; use = use.Next() {
		b := use.Block()
		if user := use.User(); user.Intrinsic() == intrinsic.Assume && !user.HasBundles() && b != in.Block() && use.Next() != nil {
			continue
		}
		if users++; b == in.Block() || to != nil && b != to || users > maxUsers {
			return nil
		}
		to = b
	}
	if to == nil || c.order[to.ID()] == 0 || to.UniquePred() != in.Block() && to.NumSuccs() > 0 {
		return nil
	}
	return to
}

func canSink(in *ir.Instr, to *ir.Block) bool {
	if in.IsPhi() || in.IsPad() || in.IsTerminator() || in.Is(ir.OpAlloca) || in.MayHaveSideEffects() || in.IsConvergent() ||
		to.InsertionPoint() == nil {
		return false
	}
	if !in.MayReadMemory() || in.Metadata(ir.MDInvariantLoad) != nil {
		return true
	}
	if to.UniquePred() != in.Block() {
		return false
	}
	for later, n := in.Next(), 0; later != nil; later, n = later.Next(), n+1 {
		if n == maxScan || later.MayWriteMemory() {
			return false
		}
	}
	return true
}

// sinkRecords repeats after in the records that described it in the block above, and describes it there from its operands.
func sinkRecords(in *ir.Instr) {
	type placed struct {
		record *ir.DebugRecord
		before *ir.Instr
	}
	var later []placed
	poison := func(ir.Value) ir.Value { return ir.Poison(in.Type()) }
	for _, r := range ir.RecordsOf(in) {
		owner := r.Owner()
		if owner == nil || r.Kind != ir.RecordValue || len(r.Values()) != 1 {
			continue
		}
		// The copies mention in only once the salvage is over.
		switch {
		case owner.Block() == in.Block() && in.ComesBefore(owner):
			later = append(later, placed{r.Clone(poison), owner})
			r.Erase()
		case owner.Block() == in.Block().UniquePred() && isLastOfItsVariable(r):
			later = append(later, placed{r.Clone(poison), in.Next()})
		}
	}
	edit.SalvageDebugInfo(in)
	for _, p := range later {
		p.record.MapValues(func(ir.Value) ir.Value { return in })
		p.before.AddDebugRecord(p.record)
	}
}

// isLastOfItsVariable reports whether what r says still holds at the end of its block.
func isLastOfItsVariable(r *ir.DebugRecord) bool {
	passed := false
	for in, n := r.Owner(), 0; in != nil; in, n = in.Next(), n+1 {
		for _, other := range in.DebugRecords() {
			if passed && other.Variable == r.Variable || n > maxScan {
				return false
			}
			passed = passed || other == r
		}
	}
	return true
}
