// Package loopdeletion removes loops that compute nothing, and back edges that are never taken.
package loopdeletion

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the loop-deletion pass.
func New(*pass.Params) pass.Loop {
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if l.Preheader() != nil && l.HasDedicatedExits() && deleteIfDead(l) {
			return
		}
		if l.Latch() != nil && runsOnce(l) {
			latch, exiting := l.Latch(), l.IsExiting(l.Latch())
			loopform.Rewrite(l, func() { breakBackedge(latch, unit.Header, exiting) })
		}
	}
}

func deleteIfDead(l *loops.Loop) bool {
	var exit *ir.Block
	switch exits := l.Exits(); {
	case len(exits) > 1 || len(exits) == 1 && exits[0].IsPad():
		return false
	case len(exits) == 1:
		exit = exits[0]
	}
	if exit != nil && isNeverEntered(l) {
		for phi := range exit.Phis {
			for i := range phi.NumIncoming() {
				phi.SetOperand(i, ir.Poison(phi.Type()))
			}
		}
	} else if exit != nil && !hoistResults(l, exit) || hasEffect(l) || !ends(l) {
		return false
	}
	erase(l, exit)
	return true
}

// isNeverEntered reports whether each way to the preheader is a branch on a constant that goes elsewhere.
func isNeverEntered(l *loops.Loop) bool {
	preheader := l.Preheader()
	for pred := range preheader.Preds {
		if branch := pred.Terminator(); !branch.IsCondBr() || constantTarget(branch, branch.Cond()) == nil || constantTarget(branch, branch.Cond()) == preheader {
			return false
		}
	}
	return !preheader.IsEntry()
}

// constantTarget returns where a conditional branch or a switch goes if its condition is cond, or nil if that is no number.
func constantTarget(branch *ir.Instr, cond ir.Value) *ir.Block {
	c, ok := cond.(*ir.ConstInt)
	switch {
	case !ok:
		return nil
	case branch.Is(ir.OpSwitch):
		return branch.TargetFor(c)
	case c.Value().IsZero():
		return branch.Succ(1)
	}
	return branch.Succ(0)
}

// hoistResults moves the values that leave the loop into its preheader, and reports whether that covers them all.
func hoistResults(l *loops.Loop, exit *ir.Block) bool {
	for phi := range exit.Phis {
		for _, v := range phi.Incoming {
			if v != phi.Operand(0) {
				return false
			}
		}
		if !hoist(l, phi.Operand(0)) {
			return false
		}
	}
	return true
}

func hoist(l *loops.Loop, v ir.Value) bool {
	if l.IsInvariant(v) {
		return true
	}
	in := v.(*ir.Instr)
	if in.IsPhi() || in.IsPad() || in.MayReadMemory() || in.IsConvergent() || !facts.CanSpeculate(in) {
		return false
	}
	for _, operand := range in.Operands {
		if !hoist(l, operand) {
			return false
		}
	}
	edit.Speculate(in, l.Preheader().Terminator())
	return true
}

func hasEffect(l *loops.Loop) bool {
	for in := range l.Instrs {
		if id := in.Intrinsic(); in.MayHaveSideEffects() && id != intrinsic.Assume && id != intrinsic.NoAliasScopeDecl {
			return true
		}
		// No phi can carry a token out of the loop.
		for use := in.FirstUse(); in.Type().IsToken() && use != nil; use = use.Next() {
			if !l.Contains(use.User().Block()) {
				return true
			}
		}
	}
	return false
}

// ends reports whether a loop without effects may be taken to end.
func ends(l *loops.Loop) bool {
	se := scev.Of(l.Func())
	return l.MustProgress() || se.MustEnd(l) || se.Count(l).ConstantMax != nil && se.InnerCyclesEnd(l)
}

// erase leads the preheader straight to the exit, which may be nil.
func erase(l *loops.Loop, exit *ir.Block) {
	preheader, blocks := l.Preheader(), l.Blocks()
	if exit == nil {
		ir.Before(preheader.Terminator()).Unreachable()
		preheader.Last().Erase()
		edit.EraseDeadBlocks(blocks, edit.KeepPhis)
		return
	}
	endVariables(l, exit)
	for phi := range exit.Phis {
		phi.AddIncoming(phi.Operand(0), preheader)
	}
	loopform.Rewrite(l, func() {
		preheader.Terminator().SetSucc(0, exit)
		edit.EraseDeadBlocks(blocks, edit.KeepPhis)
	})
}

// endVariables tells a debugger that the source variables which the loop assigned have no known value after it.
func endVariables(l *loops.Loop, exit *ir.Block) {
	var ended []*ir.DebugRecord
	for in := range l.Instrs {
		for _, record := range in.DebugRecords() {
			same := func(other *ir.DebugRecord) bool {
				return other.Variable == record.Variable && other.Expression == record.Expression
			}
			if len(record.Values()) > 0 && !slices.ContainsFunc(ended, same) {
				ended = append(ended, record)
				exit.InsertionPoint().AddDebugRecord(record.Clone(func(v ir.Value) ir.Value {
					if l.IsInvariant(v) {
						return v
					}
					return ir.Poison(v.Type())
				}))
			}
		}
	}
}

func runsOnce(l *loops.Loop) bool {
	se := scev.Of(l.Func())
	count := se.Count(l)
	return count.ConstantMax.IsZero() || (count.Exact == nil || !se.IsNonZero(count.Exact)) && leavesInFirstIteration(l)
}

func breakBackedge(latch, header *ir.Block, latchExits bool) {
	branch := latch.Terminator()
	if branch.IsCondBr() && latchExits {
		exit := branch.Succ(0)
		if exit == header {
			exit = branch.Succ(1)
		}
		edit.RemoveEdge(latch, header, edit.KeepPhis)
		ir.Before(branch).Br(exit)
		branch.Erase()
		return
	}
	if !branch.IsJump() {
		edge := slices.Index(slices.Collect(latch.Succs), header)
		if !edit.CanSplitEdge(branch, edge) {
			return
		}
		branch = edit.SplitEdge(branch, edge).Terminator()
	}
	edit.MakeUnreachable(branch, edit.KeepPhis)
}
