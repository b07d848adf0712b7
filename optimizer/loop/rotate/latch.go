package rotate

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
)

// foldLatch moves a latch that only steps a counter above the exit test before it. That test is then
// at the bottom of the loop, and nothing has been copied.
func foldLatch(l *loops.Loop) bool {
	latch, header := l.Latch(), l.Header()
	test := latch.SinglePred()
	followsExitTest := test != nil && test.Last().IsCondBr() && l.IsExiting(test)
	if !followsExitTest || latch.AddressTaken() || !latch.Last().IsJump() || !onlySteps(l, latch) {
		return false
	}
	loopform.Rewrite(l, func() {
		branch, jump := test.Last(), latch.Last()
		for in := range latch.Instrs {
			if in != jump {
				in.MoveBefore(branch)
			}
		}
		edit.Forget(branch, edit.LoopID)
		edit.Inherit(branch, jump, edit.LoopID)
		branch.ReplaceOperand(latch, header)
		header.ReplacePhiPred(latch, test)
		latch.Erase()
	})
	return true
}

// onlySteps reports whether the latch holds no more than one cheap operation and some conversions.
func onlySteps(l *loops.Loop, latch *ir.Block) bool {
	stepped, severalExits := false, len(l.Exiting()) > 1
	for in := latch.First(); in != latch.Last(); in = in.Next() {
		switch op := in.Op(); {
		case op == ir.OpTrunc || op == ir.OpZExt || op == ir.OpSExt:
			continue
		case op != ir.OpAdd && op != ir.OpSub && op != ir.OpGEP && !op.IsBitwise() && !op.IsShift():
			return false
		}
		counter := steppedValue(in)
		if stepped || counter == nil || !facts.CanSpeculate(in) {
			return false
		}
		for user := range ir.Users(counter) {
			if severalExits && !l.Contains(user.Block()) { // The old and the new value would both be live.
				return false
			}
		}
		stepped = true
	}
	return true
}

// steppedValue returns the first operand that is no constant, or nil if that is an index.
func steppedValue(step *ir.Instr) ir.Value {
	var counter ir.Value
	for i, v := range step.Operands {
		switch {
		case ir.IsConstant(v):
		case step.Is(ir.OpGEP) && i > 0:
			return nil
		case counter == nil:
			counter = v
		}
	}
	return counter
}
