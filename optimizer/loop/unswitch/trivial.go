package unswitch

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/target"
)

// exitMove takes the exits of one invariant test out of a loop.
type exitMove struct {
	// test is the part of a branch's condition that is known to have the value stays in the loop afterwards.
	test
	stays bool
	// next is the only block that the test can still go to, or nil.
	next *ir.Block
	// apply puts the test between two blocks in front of the loop. It asks for no analysis.
	apply func(guard, entry *ir.Block)
}

// moveExitTests follows the start of the first iteration for as long as it has no effect and its branches can move.
// An invariant exit that is not taken there is never taken, and nobody can tell if one that is taken comes earlier.
// All the moves are planned first, so that a long row of tests costs one edit of the loop.
func moveExitTests(l *loops.Loop) (moved bool) {
	mustRun := func(in *ir.Instr) bool {
		leaksToken := in.Type().IsTokenLike() && body.IsUsedOutside(l, in) // No phi shows that the exit needs it.
		return in.MayHaveSideEffects() || in.IsConvergent() || leaksToken
	}
	var moves []exitMove
	known, passed := edit.Mapping{}, map[*ir.Block]bool{}
	for b := l.Header(); b != nil && !passed[b] && !body.Has([]*ir.Block{b}, mustRun); {
		move, ok := planMove(l, b.Last(), known)
		if !ok {
			break
		}
		for _, part := range move.parts {
			known[part] = ir.Bool(part.Type(), move.stays)
		}
		passed[b], moves, b = true, append(moves, move), move.next
	}
	if len(moves) == 0 {
		return false
	}
	blocks, preheader := l.Blocks(), l.Preheader()
	loopform.Rewrite(l, func() {
		for _, move := range moves {
			guard, entry := splitPreheader(preheader)
			move.apply(guard, entry)
			preheader = entry
		}
		substitute(known, blocks)
	})
	return true
}

// planMove returns the move of a terminator, unless earlier moves are about to make its condition known.
func planMove(l *loops.Loop, term *ir.Instr, known edit.Mapping) (exitMove, bool) {
	switch {
	case term.IsCondBr():
		return planBranch(l, term, known)
	case term.Is(ir.OpSwitch) && known[term.Cond()] == nil:
		return planCases(l, term)
	}
	return exitMove{}, false
}

// isUniform reports whether all lanes agree on some values. Otherwise only some of them would enter the loop.
func isUniform(f *ir.Function, at *ir.Block, values ...ir.Value) bool {
	diverges := func(v ir.Value) bool { return uniformity.Of(f).IsDivergentAt(v, at) }
	return !target.Of(f).HasDivergence(f) || !slices.ContainsFunc(values, diverges)
}

// isFreeExit reports whether an edge leaves the loop and takes no value from it.
func isFreeExit(l *loops.Loop, from, to *ir.Block) bool {
	if l.Contains(to) {
		return false
	}
	for phi := range to.Phis {
		if !l.IsInvariant(phi.IncomingFor(from)) {
			return false
		}
	}
	return true
}

// planBranch moves an exit test before the loop, or else the invariant parts of it that alone would take the exit.
func planBranch(l *loops.Loop, branch *ir.Instr, known edit.Mapping) (exitMove, bool) {
	b := branch.Block()
	exit, stay, leavesIf := b.Succ(0), b.Succ(1), true
	if l.Contains(exit) {
		exit, stay, leavesIf = stay, exit, false
	}
	if !isFreeExit(l, b, exit) {
		return exitMove{}, false
	}
	t := invariantTest(l, condition(branch))
	t.parts = slices.DeleteFunc(t.parts, func(part ir.Value) bool { return known[part] != nil })
	if len(t.parts) == 0 || !t.whole && t.decides != leavesIf || !isUniform(l.Func(), b, t.parts...) {
		return exitMove{}, false
	}
	move := exitMove{test: t, stays: !leavesIf}
	if !t.whole {
		cond := t.combine(l.Preheader().Last())
		move.apply = func(guard, entry *ir.Block) {
			branchOn(guard, cond, leavesIf, openExit(exit, b, guard, false), entry)
		}
		return move, true
	}
	move.next = stay
	move.apply = func(guard, entry *ir.Block) {
		moved := branchOn(guard, t.parts[0], leavesIf, openExit(exit, b, guard, true), entry)
		moved.SetLoc(branch.Loc())
		edit.Inherit(moved, branch, edit.Odds|edit.NullCheck)
		jumpInstead(b, stay)
	}
	return move, true
}

// openExit returns the block through which guard can take the edges from exiting to exit, and gives it the phi
// entries for that. With moves, exiting is about to lose those edges.
func openExit(exit, exiting, guard *ir.Block, moves bool) *ir.Block {
	if moves && exit.UniquePred() == exiting {
		exit.ReplacePhiPred(exiting, guard)
		return exit
	}
	start := exit.FirstNonPhi()
	rest := start.SplitBefore(exit.Name() + ".split")
	for phi := range exit.Phis {
		merged := ir.Before(start).WithLoc(nil).Name(phi.Name() + ".split").Phi(phi.Type())
		phi.ReplaceAllUsesWith(merged)
		for pred, v := range phi.Incoming {
			if pred == exiting {
				merged.AddIncoming(v, guard)
			}
		}
		merged.AddIncoming(phi, exit)
		phi.RemoveIncomingIf(func(pred *ir.Block) bool { return moves && pred == exiting })
	}
	return rest
}

// planCases moves those edges of an invariant switch that leave the loop.
func planCases(l *loops.Loop, choice *ir.Instr) (move exitMove, ok bool) {
	b, cond := choice.Block(), choice.Cond()
	if ir.IsConstant(cond) || !l.IsInvariant(cond) {
		return move, false
	}
	var exits, kept []*ir.Block
	for _, to := range b.SuccList() {
		// A case that cannot happen is worth more where it is, to the switch's lowering.
		if isFreeExit(l, b, to) && !to.FirstNonPhi().Is(ir.OpUnreachable) {
			exits = append(exits, to)
		} else {
			kept = append(kept, to)
		}
	}
	if len(kept) == 1 {
		move.next = kept[0]
	}
	move.apply = func(guard, entry *ir.Block) {
		opened := map[*ir.Block]*ir.Block{}
		for _, exit := range exits {
			opened[exit] = openExit(exit, b, guard, true)
		}
		copyCases(choice, opened, guard, entry)
		dropCases(choice, opened)
	}
	return move, len(exits) > 0 && isUniform(l.Func(), b, cond)
}

// copyCases ends guard with a switch that takes the opened exits, and goes to entry for all other values.
func copyCases(choice *ir.Instr, opened map[*ir.Block]*ir.Block, guard, entry *ir.Block) {
	jump, old := guard.Last(), choice.BranchWeights()
	if len(old) != choice.NumSuccs() {
		old = make([]uint64, choice.NumSuccs())
	}
	defaultExit, weights := opened[choice.Succ(0)], []uint64{old[0]}
	moved := ir.Before(jump).WithLoc(choice.Loc()).Switch(choice.Cond(), cmp.Or(defaultExit, entry))
	jump.Erase()
	for _, leaving := range [...]bool{true, false} {
		for i := range choice.NumCases() {
			switch value, to := choice.Case(i); {
			case leaving != (opened[to] != nil):
			case leaving || defaultExit != nil:
				moved.AddCase(value, cmp.Or(opened[to], entry))
				weights = append(weights, old[i+1])
			default:
				weights[0] += old[i+1]
			}
		}
	}
	moved.SetBranchWeights(weights)
}

// dropCases removes the opened exits from the switch in the loop. If the default was one, the last case takes over.
func dropCases(choice *ir.Instr, opened map[*ir.Block]*ir.Block) {
	for i := choice.NumCases() - 1; i >= 0; i-- {
		if _, to := choice.Case(i); opened[to] != nil {
			choice.RemoveCase(i)
		}
	}
	if last := choice.NumCases() - 1; opened[choice.Succ(0)] != nil {
		weights := choice.BranchWeights()
		choice.SetSucc(0, choice.Succ(last+1))
		choice.RemoveCase(last)
		if len(weights) == last+2 {
			weights[0] = weights[last+1]
			choice.SetBranchWeights(weights[:last+1])
		}
	}
	if b := choice.Block(); b.UniqueSucc() != nil {
		id := choice.Metadata(ir.MDLoop)
		edit.JumpTo(b, b.UniqueSucc(), edit.KeepPhis)
		edit.Annotate(b.Last(), ir.MDLoop, id)
	}
}
