// Package loopdeletion is dead code elimination for whole loops.
//
//	loop: i = phi 0, i + 1; br i < n, loop, exit   =>   br exit
//
// A loop is dead if it has no effect, hands no value of its own to the code after it, and ends. Running for ever is
// an effect, so scalar evolution must bound the loop, or mustprogress must forbid it (LangRef, "Function
// Attributes"). A loop that stays loses its back edge if that is never taken (first_iteration.go).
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
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the loop-deletion pass.
func New(params *pass.Params) pass.Loop {
	isBackedgeDead := runsOnce
	if !params.Bool("count-backedges", true) {
		isBackedgeDead = leavesInFirstIteration
	}
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if l.Preheader() != nil && l.HasDedicatedExits() && deleteIfDead(l) {
			return
		}
		if l.Latch() != nil && isBackedgeDead(l) {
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
	if body.LeaksToken(l) {
		return false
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
		branch := pred.Terminator()
		if !branch.IsCondBr() {
			return false
		}
		if target := constantTarget(branch, branch.Cond()); target == nil || target == preheader {
			return false
		}
	}
	return !preheader.IsEntry()
}

// constantTarget returns where a conditional branch or a switch goes on cond, or nil if that is no number.
func constantTarget(branch *ir.Instr, cond ir.Value) *ir.Block {
	if c, ok := cond.(*ir.ConstInt); ok {
		return branch.TargetFor(c)
	}
	return nil
}

// hoistResults moves the values that leave the loop into its preheader, and reports whether that covers them all.
func hoistResults(l *loops.Loop, exit *ir.Block) bool {
	for phi := range exit.Phis {
		for _, v := range phi.Incoming {
			if v != phi.Operand(0) {
				return false // The value would tell by which edge the loop has left.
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
	if !edit.CanMove(in) || in.MayReadMemory() || !facts.CanSpeculate(in) {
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
	return body.Has(l.Blocks(), func(in *ir.Instr) bool {
		id := in.Intrinsic()
		return in.MayHaveSideEffects() && id != intrinsic.Assume && id != intrinsic.NoAliasScopeDecl
	})
}

// ends reports whether a loop without effects may be taken to end.
func ends(l *loops.Loop) bool {
	se := scev.Of(l.Func())
	return se.MustEnd(l) || se.Count(l).ConstantMax != nil && se.InnerCyclesEnd(l)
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
	body.ConfineScopes(l, blocks) // Without its declaration, a scope would hold across the rounds of an outer loop.
	endVariables(l, exit)
	for phi := range exit.Phis {
		phi.AddIncoming(phi.Operand(0), preheader)
	}
	loopform.Rewrite(l, func() {
		body.Redirect(preheader, exit)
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

// runsOnce reports whether the back edge is never taken.
func runsOnce(l *loops.Loop) bool {
	se := scev.Of(l.Func())
	count := se.Count(l)
	surelyRepeats := count.Exact != nil && se.IsNonZero(count.Exact)
	return count.ConstantMax.IsZero() || !surelyRepeats && leavesInFirstIteration(l)
}

// breakBackedge sends the latch to its exit, or else makes the way back to the header unreachable.
func breakBackedge(latch, header *ir.Block, latchExits bool) {
	branch := latch.Terminator()
	if branch.IsCondBr() && latchExits {
		exit := branch.Succ(0)
		if exit == header {
			exit = branch.Succ(1)
		}
		body.Jump(latch, exit)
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
