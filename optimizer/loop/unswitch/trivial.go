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
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// moveExitTests follows the start of the first iteration for as long as it has no effect and its branches can move.
// An invariant exit that is not taken there is never taken, and nobody can tell if one that is taken comes earlier.
func moveExitTests(unit *pass.LoopUnit) (moved bool) {
	isObservable := func(in *ir.Instr) bool { return in.MayHaveSideEffects() || in.IsConvergent() }
	for b := unit.Header; !body.Has([]*ir.Block{b}, isObservable); {
		l, term := unit.Loop(), b.Last()
		switch {
		case term.IsCondBr() && moveBranch(l, term), term.Is(ir.OpSwitch) && moveCases(l, term):
			moved = true
		default:
			return moved
		}
		if !b.Last().IsJump() || b.Succ(0) == unit.Header || unit.Loop() == nil || !unit.Loop().IsSimplified() {
			break
		}
		b = b.Succ(0)
	}
	return moved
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

// moveBranch moves an exit test before the loop, or else the invariant parts of it that alone would take the exit.
func moveBranch(l *loops.Loop, branch *ir.Instr) bool {
	b := branch.Block()
	exit, stay, leavesIf := b.Succ(0), b.Succ(1), true
	if l.Contains(exit) {
		exit, stay, leavesIf = stay, exit, false
	}
	if !isFreeExit(l, b, exit) {
		return false
	}
	t := invariantTest(l, condition(branch))
	if t.parts == nil || !t.whole && t.decides != leavesIf || !isUniform(l.Func(), b, t.parts...) {
		return false
	}
	blocks, preheader, cond := l.Blocks(), l.Preheader(), t.parts[0]
	if !t.whole {
		cond = t.combine(preheader.Last())
	}
	loopform.Rewrite(l, func() {
		guard, entry := splitPreheader(preheader)
		moved := branchOn(guard, cond, leavesIf, openExit(exit, b, guard, t.whole), entry)
		if t.whole {
			moved.SetLoc(branch.Loc())
			edit.Inherit(moved, branch, edit.Odds|edit.NullCheck)
			jumpInstead(b, stay)
		}
		t.assume(!leavesIf, blocks)
	})
	return true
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

// moveCases moves those edges of an invariant switch that leave the loop.
func moveCases(l *loops.Loop, choice *ir.Instr) bool {
	b, cond, preheader := choice.Block(), choice.Cond(), l.Preheader()
	if ir.IsConstant(cond) || !l.IsInvariant(cond) {
		return false
	}
	// A case that cannot happen is worth more where it is, to the switch's lowering.
	exits := slices.DeleteFunc(b.SuccList(), func(to *ir.Block) bool {
		return !isFreeExit(l, b, to) || to.FirstNonPhi().Is(ir.OpUnreachable)
	})
	if len(exits) == 0 || !isUniform(l.Func(), b, cond) {
		return false
	}
	loopform.Rewrite(l, func() {
		guard, entry := splitPreheader(preheader)
		opened := map[*ir.Block]*ir.Block{}
		for _, exit := range exits {
			opened[exit] = openExit(exit, b, guard, true)
		}
		copyCases(choice, opened, guard, entry)
		dropCases(choice, opened)
	})
	return true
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
