package edit

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// MergeDuplicatePhis replaces each phi of b that equals an earlier one, and reports whether there was any.
func MergeDuplicatePhis(b *ir.Block) bool {
	if !b.HasPhis() || !b.First().Next().IsPhi() || b.First().NumIncoming() == 0 {
		return false
	}
	type ends struct{ first, last ir.Value }
	candidates, merged := map[ends][]*ir.Instr{}, false
	for phi := b.First(); phi.IsPhi(); {
		next := phi.Next()
		if !hasUniqueOperand(phi) {
			key := ends{phi.Operand(0), phi.Operand(phi.NumIncoming() - 1)}
			if i := slices.IndexFunc(candidates[key], phi.SameComputation); i >= 0 {
				Replace(phi, candidates[key][i])
				merged = true
			} else {
				candidates[key] = append(candidates[key], phi)
			}
		}
		phi = next
	}
	if merged {
		MergeDuplicatePhis(b) // Phis that used the replaced ones may now be equal.
	}
	return merged
}

// hasUniqueOperand is a quick proof that a phi has no duplicate: no other phi of its block uses one of its values.
func hasUniqueOperand(phi *ir.Instr) bool {
	const fewUses = 8
	for i := range min(phi.NumIncoming(), 2) {
		isRival := func(user *ir.Instr) bool { return user != phi && user.IsPhi() && user.Block() == phi.Block() }
		use, n := phi.Operand(i).FirstUse(), 0
		for ; use != nil && n < fewUses && !isRival(use.User()); n++ {
			use = use.Next()
		}
		if use == nil && n > 0 {
			return true
		}
	}
	return false
}

// BypassEmptyBlock sends the predecessors of a block that holds only phis and a jump straight to its target,
// as far as the target's phis allow, and erases the block if none is left. It reports whether it changed anything.
func BypassEmptyBlock(b *ir.Block) bool {
	jump := b.Last()
	target := jump.Succ(0)
	if target == b || b.IsEntry() || b.AddressTaken() || !b.HasUses() {
		return false
	}
	if target.HasOneUse() {
		return absorbInto(b, target)
	}
	if !phisFeedOnly(b, target) {
		return false
	}
	preds := b.PredList()
	isTied := func(pred *ir.Block) bool {
		wouldLoseOptions := jump.HasLoopOptions() && pred.Last().HasLoopOptions() // A terminator has one loop ID.
		return wouldLoseOptions || pred.Last().Is(ir.OpIndirectBr)
	}
	if slices.ContainsFunc(preds, isTied) {
		return false
	}
	// Two edges from one block must bring the same values. One predecessor for which they would not may keep b,
	// if that rids b of its phis.
	conflicting := conflictingPreds(b, target, preds)
	if len(conflicting) > 1 || len(conflicting) == 1 && (len(preds) == 1 || !b.HasPhis()) {
		return false
	}
	for phi := range target.Phis {
		spreadPhi(phi, b, conflicting)
	}
	for edge := range b.Uses() {
		if branch := edge.User(); !slices.Contains(conflicting, branch.Block()) {
			branch.CopyMetadata(jump, ir.MDLoop)
			edge.Set(target)
		}
	}
	for phi := range b.Phis {
		phi.RemoveIncomingIf(func(pred *ir.Block) bool { return !slices.Contains(conflicting, pred) })
	}
	if conflicting == nil {
		b.Erase()
	}
	return true
}

// absorbInto gives an empty block's phis and edges to a target that has no other predecessor.
func absorbInto(b, target *ir.Block) bool {
	if b.Last().HasLoopOptions() || b.FirstUse().User().Is(ir.OpIndirectBr) {
		return false
	}
	FoldSinglePredPhis(target)
	first := target.First()
	for phi := range b.Phis {
		phi.MoveBefore(first)
	}
	for _, r := range b.Last().DebugRecords() {
		first.AddDebugRecord(r)
	}
	name := b.Name()
	b.ReplaceAllUsesWith(target)
	if b.Erase(); target.Name() == "" {
		target.SetName(name)
	}
	return true
}

// phisFeedOnly reports whether b's phis are used only on the edge to target.
func phisFeedOnly(b, target *ir.Block) bool {
	for phi := range b.Phis {
		for use := range phi.Uses() {
			if use.User().Block() != target || use.Block() != b {
				return false
			}
		}
	}
	return true
}

// valueThrough returns what arrives at a phi of b's successor along the path from pred through b.
func valueThrough(arriving ir.Value, b, pred *ir.Block) ir.Value {
	if phi, ok := arriving.(*ir.Instr); ok && phi.Block() == b {
		return phi.IncomingFor(pred)
	}
	return arriving
}

// conflictingPreds returns the predecessors of b that also go to target directly, with other values for its phis.
func conflictingPreds(b, target *ir.Block, preds []*ir.Block) (conflicting []*ir.Block) {
	for _, pred := range preds {
		if pred.NumSuccs() == 1 {
			continue
		}
		for phi := range target.Phis {
			direct := phi.IncomingFor(pred)
			if direct == nil {
				break // There is no such edge.
			}
			indirect := valueThrough(phi.IncomingFor(b), b, pred)
			if _, ok := reconcile(b.Func(), direct, indirect); !ok {
				conflicting = append(conflicting, pred)
				break
			}
		}
	}
	return conflicting
}

// reconcile returns a value that is right for both. undef gives way only to what cannot be poison.
func reconcile(f *ir.Function, x, y ir.Value) (ir.Value, bool) {
	givesWay := func(weak, other ir.Value) bool {
		return ir.IsPoison(weak) || ir.IsUndef(weak) && facts.In(f).WithTree(nil).NotPoison(other)
	}
	if x == y || givesWay(y, x) {
		return x, true
	}
	return y, givesWay(x, y)
}

// spreadPhi gives a phi an entry for each edge into b that will lead to the phi's block instead.
func spreadPhi(phi *ir.Instr, b *ir.Block, staying []*ir.Block) {
	entry := phi.IncomingIndex(b)
	arriving := phi.Operand(entry)
	RemoveEntry(phi, entry)
	add := func(pred *ir.Block, v ir.Value) {
		if slices.Contains(staying, pred) {
			return
		}
		if pred.NumSuccs() > 1 {
			if direct := phi.IncomingFor(pred); direct != nil && direct != v {
				v, _ = reconcile(b.Func(), direct, v)
				phi.SetIncomingFor(pred, v)
			}
		}
		phi.AddIncoming(v, pred)
	}
	if own, ok := arriving.(*ir.Instr); ok && own.Block() == b {
		for pred, v := range own.Incoming {
			add(pred, v)
		}
	} else {
		for pred := range b.Preds {
			add(pred, arriving)
		}
	}
	if staying != nil {
		phi.AddIncoming(arriving, b)
	}
}
