package unswitch

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// duplication gives all but one target of a terminator a copy of the loop in which it always goes there.
type duplication struct {
	candidate
	// blocks are the new preheader, the loop and its exits.
	blocks, exits []*ir.Block
	// owner maps a block to the target without which it cannot be reached.
	owner map[*ir.Block]*ir.Block
	// merged maps each value of an exit that has been split to the phi that merges it with its copies.
	merged map[*ir.Instr]*ir.Instr
	split  map[*ir.Block]bool
	// alwaysRuns says that the loop was sure to branch on the condition, which therefore is not poison.
	alwaysRuns bool
}

// duplicate makes the copies, and a terminator before them that picks one.
func (c candidate) duplicate(l *loops.Loop) {
	d := duplication{candidate: c, merged: map[*ir.Instr]*ir.Instr{}, split: map[*ir.Block]bool{}}
	d.alwaysRuns = !c.user.Is(ir.OpSelect) && body.NewCertainty(l).AlwaysRuns(c.user)
	cond := d.decideBefore(l)
	if d.user.Is(ir.OpSelect) {
		f, header := l.Func(), l.Header()
		loopform.Rewrite(l, func() { d.user = selectToBranch(d.user) })
		l = loops.Of(f).HeadedBy(header)
	}
	b, kept := d.user.Block(), d.user.Succ(0)
	if d.user.IsCondBr() && d.decides {
		kept = b.Succ(1)
	}
	d.exits = l.Exits()
	d.blocks = slices.Concat([]*ir.Block{l.Preheader()}, l.Blocks(), d.exits)
	d.findOwners(dom.Of(l.Func()))
	loopform.Rewrite(l, func() {
		guard, entry := splitPreheader(d.blocks[0])
		d.blocks[0] = entry
		entries := map[*ir.Block]*ir.Block{kept: entry}
		var versions [][]*ir.Block
		for _, to := range b.SuccList() {
			if to != kept {
				blocks := d.copyFor(to)
				entries[to], versions = blocks[0], append(versions, blocks)
			}
		}
		d.dispatch(guard, cond, entries)
		if d.user.IsCondBr() {
			d.assume(!d.decides, d.blocks)
		}
		if d.whole {
			goOnlyTo(b, kept)
			versions = append(versions, d.blocks)
		}
		for _, blocks := range versions { // Only now, since it may fold the phis that merge them.
			eraseUnreached(blocks)
		}
	})
	if d.reloaded != nil { // The original still has the test.
		context := b.Func().Context()
		done := context.Tuple(context.MDString(reloadedOption + ".disable"))
		loops.Of(b.Func()).HeadedBy(b).ReplaceOptions(reloadedOption, done)
	}
}

// decideBefore computes in the preheader what chooses among the copies.
func (d *duplication) decideBefore(l *loops.Loop) ir.Value {
	at := l.Preheader().Last()
	switch {
	case d.reloaded != nil:
		copied := edit.Mapping{}
		for _, in := range d.reloaded {
			clone := in.CloneMapped(copied.Value)
			clone.MoveBefore(at)
			edit.LeaveRound(clone)
			copied[in] = clone
		}
		return copied[d.user.Cond()]
	case !d.whole:
		return d.combine(at)
	case d.alwaysRuns:
		return d.parts[0]
	}
	return frozen(d.parts[0], at)
}

// selectToBranch returns a branch that does a select's work.
func selectToBranch(choice *ir.Instr) *ir.Instr {
	head := choice.Block()
	tail := choice.SplitBefore("")
	then := head.Last().SplitBefore("")
	branch := branchOn(head, choice.Cond(), true, then, tail)
	edit.Inherit(branch, choice, edit.Odds)
	phi := ir.Before(choice).Name("unswitched.select").Phi(choice.Type())
	phi.AddIncoming(choice.Operand(1), then)
	phi.AddIncoming(choice.Operand(2), head)
	choice.ReplaceAndErase(phi)
	return branch
}

// findOwners finds the blocks that only one target leads to, which the copies for the others can do without.
func (d *duplication) findOwners(tree *dom.Tree) {
	d.owner = map[*ir.Block]*ir.Block{}
	for _, to := range d.user.Block().SuccList() {
		if !ownsSubtree(tree, d.user.Block(), to) {
			continue
		}
		for _, b := range d.blocks {
			if tree.Dominates(to, b) {
				d.owner[b] = to
			}
		}
	}
}

// copyFor copies the loop for one target, and returns the copy's blocks, its preheader first.
func (d *duplication) copyFor(to *ir.Block) []*ir.Block {
	skipped := func(b *ir.Block) bool { return d.owner[b] != nil && d.owner[b] != to }
	exits := slices.DeleteFunc(slices.Clone(d.exits), skipped)
	for _, exit := range exits {
		d.splitExit(exit)
	}
	copied, entry := edit.Mapping{}, d.blocks[0]
	blocks := copied.CloneBlocks(slices.DeleteFunc(slices.Clone(d.blocks), skipped), ".us", entry.Func(), entry)
	for _, b := range blocks {
		for phi := range b.Phis {
			phi.RemoveIncomingIf(skipped)
		}
	}
	for _, exit := range exits {
		for in := exit.First(); in != exit.Last(); in = in.Next() {
			d.merged[in].AddIncoming(copied[in], copied.Block(exit))
		}
	}
	b := copied.Block(d.user.Block())
	cond := b.Last().Cond()
	for succ := range d.user.Block().Succs { // A skipped target has no copy, and so no phi entry to lose.
		if skipped(succ) {
			succ.CopyPhiEdge(b, d.user.Block())
		}
	}
	goOnlyTo(b, copied.Block(to))
	if in, ok := cond.(*ir.Instr); ok && slices.Contains(blocks, in.Block()) {
		edit.EraseIfDead(in)
	}
	if d.user.IsCondBr() && len(d.parts) == 1 {
		d.assume(d.decides, blocks)
	}
	return blocks
}

// splitExit leaves only phis and a pad in an exit, so that it can be copied with the loop.
func (d *duplication) splitExit(exit *ir.Block) {
	if d.split[exit] {
		return
	}
	d.split[exit] = true
	name, start := exit.Name(), exit.InsertionPoint()
	exit.SetName(name + ".split")
	start.SplitBefore(name)
	for in := exit.First(); in != exit.Last(); in = in.Next() {
		phi := ir.Before(start).Name(".us-phi").Phi(in.Type())
		in.ReplaceAllUsesWith(phi)
		phi.AddIncoming(in, exit)
		d.merged[in] = phi
	}
}

// dispatch ends guard with the terminator that picks a copy.
func (d *duplication) dispatch(guard *ir.Block, cond ir.Value, entries map[*ir.Block]*ir.Block) {
	if !d.whole {
		branchOn(guard, cond, true, entries[d.user.Succ(0)], entries[d.user.Succ(1)])
		return
	}
	jump, moved := guard.Last(), d.user.Clone()
	moved.MoveBefore(jump)
	jump.Erase()
	moved.SetOperand(0, cond)
	edit.Forget(moved, edit.LoopID)
	if !d.alwaysRuns {
		edit.Forget(moved, edit.NullCheck) // It promises that the test hardly ever fails, where it ran.
	}
	for i := range moved.NumSuccs() {
		moved.SetSucc(i, entries[moved.Succ(i)])
	}
}

// goOnlyTo replaces b's terminator by a jump to one of its targets, and erases no value.
func goOnlyTo(b, target *ir.Block) {
	kept := false
	for succ := range b.Succs {
		if succ == target && !kept {
			kept = true
		} else {
			succ.RemovePhiEdge(b)
		}
	}
	jumpInstead(b, target)
}

// eraseUnreached erases those of the blocks that the first cannot reach.
func eraseUnreached(blocks []*ir.Block) {
	unreached := make(map[*ir.Block]bool, len(blocks))
	for _, b := range blocks[1:] {
		unreached[b] = true
	}
	for pending := []*ir.Block{blocks[0]}; len(pending) > 0; pending = pending[1:] {
		for succ := range pending[0].Succs {
			if unreached[succ] {
				unreached[succ], pending = false, append(pending, succ)
			}
		}
	}
	dead := slices.DeleteFunc(slices.Clone(blocks), func(b *ir.Block) bool { return !unreached[b] })
	edit.EraseDeadBlocks(dead, edit.FoldPhis)
}
