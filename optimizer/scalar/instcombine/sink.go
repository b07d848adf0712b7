package instcombine

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file moves an instruction down to the one block that uses it, so that other paths need not compute it.

// sink moves in if that block runs no more often than its own.
func (c *combiner) sink(in *ir.Instr) {
	if in.IsPhi() {
		return
	}
	to := c.soleUserBlock(in)
	if to == nil || !c.canSink(in, to) {
		return
	}
	for use := range in.Uses() {
		if user := use.User(); isPlainAssume(user) && user.Block() != to {
			use.Set(c.ctx.True()) // An assumption can be given up.
			c.work.add(user)
		}
	}
	in.MoveBefore(to.InsertionPoint())
	sinkRecords(in)
	c.changed = true
	for _, v := range in.Operands {
		if operand, ok := v.(*ir.Instr); ok {
			c.work.push(operand) // It may be able to follow.
		}
	}
}

func isPlainAssume(in *ir.Instr) bool { return in.Intrinsic() == intrinsic.Assume && !in.HasBundles() }

func (c *combiner) soleUserBlock(in *ir.Instr) *ir.Block {
	var to *ir.Block
	users := 0
	for use := in.FirstUse(); use != nil; use = use.Next() {
		b := use.Block()
		if b != in.Block() && c.fn.MayAssume() && isPlainAssume(use.User()) && !in.HasOneUse() {
			continue
		}
		if users++; b == in.Block() || to != nil && b != to || users > maxUsers {
			return nil
		}
		to = b
	}
	if to == nil || !c.isReachable(to) {
		return nil
	}
	// A block runs no more often than its only predecessor, and one that leaves the function runs at most once.
	return choose(to.UniquePred() == in.Block() || to.NumSuccs() == 0, to, nil)
}

func (c *combiner) canSink(in *ir.Instr, to *ir.Block) bool {
	if in.MayHaveSideEffects() || !edit.CanMove(in) || !edit.CanDefineIn(to, in) {
		return false
	}
	if c.hasFunclets && in.IsCall() && !isIntrinsic(in) {
		return false // In an exception handler the call would need a bundle that names it.
	}
	if !in.MayReadMemory() && !facts.PromisesLiveMemory(in) {
		return true
	}
	// It must find the memory as it was. What never changes can still be freed, or come to the end of its lifetime.
	ignoresWrites := !in.MayReadMemory() || in.Metadata(ir.MDInvariantLoad) != nil
	if to.UniquePred() != in.Block() {
		return false
	}
	for later, n := in.Next(), 0; later != nil; later, n = later.Next(), n+1 {
		if n == maxScan || later.MayWriteMemory() && (!ignoresWrites || alias.MayFree(later)) {
			return false
		}
	}
	return true
}

// sinkRecords repeats after in the debug records that described it in the block above, and describes it there from
// its operands.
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
