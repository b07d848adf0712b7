package jumpthreading

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// threadKnownEdges threads the largest group of b's predecessors that agree on where its terminator goes.
func (t *threader) threadKnownEdges(b *ir.Block) bool {
	if t.headers[b] {
		return false
	}
	term := b.Last()
	known := t.arrivals(term.Operand(0), b)
	if len(known) == 0 {
		return t.threadTwoBlocks(b)
	}
	// The edge from an indirectbr cannot be redirected: its target is a value.
	known = slices.DeleteFunc(distinct(known), func(a arrival) bool { return a.pred.Last().Is(ir.OpIndirectBr) })
	groups, oneValue := map[*ir.Block][]*ir.Block{}, true
	for _, a := range known {
		dest := destination(term, a.value)
		groups[dest] = append(groups[dest], a.pred)
		oneValue = oneValue && a.value == known[0].value
	}
	var best *ir.Block
	everyone := len(b.PredList())
	for dest := range b.Succs {
		if len(groups[dest]) == everyone {
			// All predecessors agree, so the branch goes, and nothing is copied.
			cond := match.Instr(term.Operand(0))
			if t.jumpTo(b, dest, edit.KeepPhis); oneValue && cond != nil && !cond.Erased() {
				replaceAtEnd(cond, known[0].value, b)
			}
			return true
		}
		if !t.headers[dest] && len(groups[dest]) > 0 && (best == nil || len(groups[dest]) > len(groups[best])) {
			best = dest
		}
	}
	preds := groups[best]
	if best == nil {
		// What is left are the predecessors for which the branch is undefined. They may go anywhere.
		best = leastJoinedSucc(b)
	}
	if len(preds) == 0 || best == b || t.headers[best] || !t.mayCopy(b) {
		return false
	}
	return t.thread(preds, b, best)
}

// destination returns where a terminator goes for a value, or nil if that is undefined.
func destination(term *ir.Instr, value ir.Constant) *ir.Block {
	switch value := value.(type) {
	case *ir.ConstInt:
		return term.TargetFor(value)
	case *ir.BlockAddress:
		if term.OperandIndex(value.Block()) >= 0 {
			return value.Block()
		}
	}
	return nil
}

// commonPred returns the one block, with one edge, through which the given predecessors now reach b, or nil if there
// can be none.
func commonPred(preds []*ir.Block, b *ir.Block) *ir.Block {
	edges := 0
	for succ := range preds[0].Succs {
		if succ == b {
			edges++
		}
	}
	if len(preds) == 1 && edges == 1 {
		return preds[0]
	}
	if b.IsPad() {
		return nil
	}
	return edit.SplitPreds(b, preds, ".thr_comm", edit.FoldPhis)
}

// thread gives some predecessors a copy of b that jumps to dest.
func (t *threader) thread(preds []*ir.Block, b, dest *ir.Block) bool {
	if b.IsPad() && len(preds) > 1 {
		preds = preds[:1] // Unwind edges cannot be joined in an ordinary block.
	}
	pred := commonPred(preds, b)
	if pred == nil {
		return false
	}
	clone, mapping := t.copyFor(pred, b)
	clone.MoveAfter(pred)
	jump := ir.AtEnd(clone).WithLoc(b.Last().Loc()).Br(dest)
	for _, r := range b.Last().DebugRecords() {
		jump.AddDebugRecord(r.Clone(mapping.Value))
	}
	t.connect(b, clone, mapping)
	t.simplifyBlock(clone)
	return true
}

// copyFor redirects pred to a copy of b that has no terminator yet.
func (t *threader) copyFor(pred, b *ir.Block) (*ir.Block, edit.Mapping) {
	clone, mapping := t.fn.NewBlockBefore(b.Name()+".thread", b.Next()), edit.Mapping{}
	for in := b.First(); in != b.Last(); in = in.Next() {
		if in.IsPhi() {
			// A phi, not its value: that may be one of b's own, which must be renamed like any use in pred.
			phi := ir.AtEnd(clone).WithLoc(in.Loc()).Name(in.Name()).Phi(in.Type())
			phi.AddIncoming(in.IncomingFor(pred), pred)
			mapping[in] = phi
		} else {
			mapping.CloneInstr(in, clone, "")
		}
	}
	edit.RenewScopes([]*ir.Block{clone})
	b.RemovePhiEdge(pred) // Even a phi with no entry left stays until its users have been given the copy.
	pred.Last().ReplaceOperand(b, clone)
	return clone, mapping
}

// connect tells the successors of clone, and all users of b's values, that those now have a second definition.
func (t *threader) connect(b, clone *ir.Block, mapping edit.Mapping) {
	for succ := range clone.Succs {
		for phi := range succ.Phis {
			phi.AddIncoming(mapping.Value(phi.IncomingFor(b)), clone)
		}
	}
	for original := range b.Instrs {
		if copied := mapping[original]; copied != nil {
			t.fuel -= edit.MergeCopies(original, map[*ir.Block]ir.Value{clone: copied})
		}
	}
	t.values.Retry()
}

// simplifyBlock folds what has become constant in a block that now has fewer predecessors.
func (t *threader) simplifyBlock(b *ir.Block) {
	for in := range b.Instrs {
		if in.HasUses() {
			if v := simplify.With(t.query).Instr(in); v != nil {
				in.ReplaceAllUsesWith(v)
			}
		}
		edit.EraseIfDead(in)
	}
}

// threadTwoBlocks threads an edge into b's only predecessor through copies of both blocks.
func (t *threader) threadTwoBlocks(b *ir.Block) bool {
	const maxDepth = 3 // of nested comparisons
	middle, branch := b.SinglePred(), b.Last()
	if middle == nil || !branch.IsCondBr() || !middle.Last().IsCondBr() {
		return false // A middle block that only jumps is merged with b instead.
	}
	if middle.HasOneUse() || middle.IsPad() {
		return false // Its predecessors cannot be told apart, or cannot be given a copy.
	}
	if t.headers[middle] || middle.Last().OperandIndex(middle) >= 0 {
		return false // Each copy would peel one more iteration.
	}
	var starts [2][]*ir.Block // by the value of the condition
	for start := range middle.Preds {
		n, known := match.Int(t.twoEdgesBack(branch.Cond(), start, b, maxDepth))
		if known && !start.Last().Is(ir.OpIndirectBr) {
			starts[n.Uint64()] = append(starts[n.Uint64()], start)
		}
	}
	value := slices.IndexFunc(starts[:], func(blocks []*ir.Block) bool { return len(blocks) == 1 })
	if value < 0 {
		return false
	}
	dest := branch.Succ(1 - value)
	if dest == b || t.headers[b] || t.headers[dest] || !t.mayCopy(middle, b) {
		return false
	}
	clone, mapping := t.copyFor(starts[value][0], middle)
	mapping.CloneInstr(middle.Last(), clone, "")
	t.connect(middle, clone, mapping)
	t.simplifyBlock(clone)
	t.simplifyBlock(middle)
	return t.thread([]*ir.Block{clone}, b, dest)
}

// copyBranchOnPhi gives a predecessor that jumps to a branch on a phi the branch itself, on its own condition.
func (t *threader) copyBranchOnPhi(b *ir.Block) bool {
	phi := match.Op(thawed(b.Last().Cond()), ir.OpPhi)
	if phi == nil || phi.Block() != b {
		return false
	}
	i := slices.IndexFunc(phi.IncomingBlocks(), func(pred *ir.Block) bool { return pred.Last().IsJump() })
	return i >= 0 && t.copyInto([]*ir.Block{phi.IncomingBlock(i)}, b)
}

// copyBranchOnXor copies a branch on x ^ y into the predecessors that agree on x, where it is a branch on y.
func (t *threader) copyBranchOnXor(b *ir.Block) bool {
	xor := match.Op(b.Last().Cond(), ir.OpXor)
	if xor == nil || xor.Block() != b || !b.HasPhis() || b.IsPad() {
		return false
	}
	if ir.IsConstant(xor.Operand(0)) || ir.IsConstant(xor.Operand(1)) {
		return false // threadKnownEdges has seen through that.
	}
	side, known := 0, t.arrivals(xor.Operand(0), b)
	if known == nil {
		side, known = 1, t.arrivals(xor.Operand(1), b)
	}
	balance := 0 // the predecessors for which x is true, less those for which it is false
	for _, a := range known {
		if n, ok := match.Int(a.value); ok {
			balance += 2*int(n.Uint64()) - 1
		}
	}
	common := ir.Bool(xor.Type(), balance > 0)
	known = slices.DeleteFunc(known, func(a arrival) bool { return a.value != common && !ir.IsUndefOrPoison(a.value) })
	if len(known) == b.NumPreds() && facts.BlockTransfersExecution(b) {
		// All agree, so the xor is simplified in place. Where x is undefined, so is the branch that is sure to follow.
		if other := xor.Operand(1 - side); balance <= 0 && other != ir.Value(xor) {
			xor.ReplaceAndErase(other)
		} else {
			xor.SetOperand(side, common)
		}
		return true
	}
	var preds []*ir.Block
	for _, a := range distinct(known) {
		if a.pred.Last().Is(ir.OpIndirectBr) {
			return false
		}
		preds = append(preds, a.pred)
	}
	return preds != nil && t.copyInto(preds, b)
}

// copyInto appends a copy of b, with its branch, to what some predecessors have in common.
func (t *threader) copyInto(preds []*ir.Block, b *ir.Block) bool {
	if t.headers[b] || b.IsPad() || b.Last().OperandIndex(b) >= 0 || !t.mayCopy(b) {
		return false
	}
	pred := commonPred(preds, b)
	clone, mapping := t.copyFor(pred, b)
	clone.MoveAfter(pred)
	mapping.CloneInstr(b.Last(), clone, "")
	t.connect(b, clone, mapping)
	t.simplifyBlock(clone)
	if edit.MergeIntoPred(clone) {
		t.values.ForgetBlock(pred)
	}
	return true
}
