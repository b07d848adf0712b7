package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file sinks what the predecessors of a block end with, which is known as tail merging:
//
//	if (c) { x; f(1) } else { y; f(2) }   =>   if (c) x else y; f(phi(1, 2))
//
// The arms are walked up in step. The instructions at one distance from their jumps are a row.

// sinkCommonCode moves the rows that need at most one new phi each into join. Each instruction crosses nothing but
// its arm's jump, so their order stays.
func sinkCommonCode(join *ir.Block) bool {
	var arms []*ir.Block
	for pred := range join.Preds {
		if pred.Last().IsJump() && pred != join {
			arms = append(arms, pred)
		}
	}
	if len(arms) < 2 {
		return false
	}
	rows := profitableRows(sinkableRows(join, arms))
	if len(rows) == 0 {
		return false
	}
	if len(arms) < join.NumPreds() {
		// The other predecessors must not run the rows. A block more is worth it only for something that could not
		// become a select.
		if !slices.ContainsFunc(rows, func(row []*ir.Instr) bool { return !facts.CanSpeculate(row[0]) }) {
			return false
		}
		join = edit.SplitPreds(join, arms, ".sink.split", edit.FoldPhis)
	}
	for _, row := range rows {
		sinkRow(row, join)
	}
	return true
}

// sinkableRows returns the rows that do the same, from the lowest on.
func sinkableRows(join *ir.Block, arms []*ir.Block) (rows [][]*ir.Instr) {
	row := make([]*ir.Instr, len(arms))
	for i, arm := range arms {
		row[i] = arm.Last()
	}
	rowOf := map[*ir.Instr][]*ir.Instr{} // by its first instruction
	for {
		if row = rowAbove(row); row == nil || !canSinkKind(row[0]) || !canUnite(row) {
			return rows
		}
		if !operandsCanMerge(row) || !usedAlike(row, join, rowOf) {
			return rows
		}
		rows, rowOf[row[0]] = append(rows, row), row
	}
}

// rowAbove returns nil unless the instructions before those of a row have one operation.
func rowAbove(below []*ir.Instr) (row []*ir.Instr) {
	for _, in := range below {
		above := in.Prev()
		row = append(row, above)
		if above == nil || !above.SameOperation(row[0]) || above.NumUses() != row[0].NumUses() {
			return nil
		}
	}
	return row
}

// canSinkKind is [edit.CanMove], but that a call may stay within its funclet: the bundles of a row must agree.
func canSinkKind(in *ir.Instr) bool {
	_, inFunclet := in.Bundle("funclet")
	return edit.CanMove(in) || inFunclet && !in.Type().IsTokenLike()
}

func differs(row []*ir.Instr, operand int) bool {
	return slices.ContainsFunc(row, func(in *ir.Instr) bool { return in.Operand(operand) != row[0].Operand(operand) })
}

func operandsCanMerge(row []*ir.Instr) bool {
	for i := range row[0].NumOperands() {
		if differs(row, i) && (needsOwnOperand(row, i) || prefersOwnOperand(row, i)) {
			return false
		}
	}
	return true
}

func anyOperand(row []*ir.Instr, i int, test func(ir.Value) bool) bool {
	return slices.ContainsFunc(row, func(in *ir.Instr) bool { return test(in.Operand(i)) })
}

// needsOwnOperand reports whether a phi as operand i would be invalid.
func needsOwnOperand(row []*ir.Instr, i int) bool {
	first := row[0]
	switch t := first.Operand(i).Type(); {
	case t.IsTokenLike(), t.Kind() == ir.MetadataKind, edit.NeedsAlloca(first), anyOperand(row, i, edit.IsSwiftError):
		return true
	case first.Is(ir.OpGEP):
		return i > 1 && anyOperand(row, i, ir.IsConstant) // It may select a field.
	case !first.IsCall():
		return false
	case i >= first.NumArgs() || first.HasAttr(ir.Slot(i), ir.AttrImmArg):
		return true // It is the callee, an input of a bundle, or an immediate.
	}
	// Inline assembly and intrinsics may need a constant without saying so.
	callee := first.CalledFunction()
	if callee != nil && !callee.IsIntrinsic() {
		return first.HasAttr(ir.Slot(i), ir.AttrInAlloca) || first.HasAttr(ir.Slot(i), ir.AttrPreallocated)
	}
	return anyOperand(row, i, ir.IsConstant)
}

// prefersOwnOperand reports whether a phi as operand i would cost more than the copies do.
func prefersOwnOperand(row []*ir.Instr, i int) bool {
	first := row[0]
	if first.Op().IsIntDivRem() {
		return i == 1 && anyOperand(row, i, ir.IsConstant) // Division by a constant is a multiplication.
	}
	isAlloca := func(v ir.Value) bool { return match.Op(v, ir.OpAlloca) != nil }
	return first.Pointer() == first.Operand(i) && anyOperand(row, i, isAlloca) // That would keep the alloca in memory.
}

// usedAlike reports whether the instructions of a row are used only together: by one phi of join, or as one operand
// of a row below.
func usedAlike(row []*ir.Instr, join *ir.Block, rowOf map[*ir.Instr][]*ir.Instr) bool {
	for use := range row[0].Uses() {
		user := use.User()
		onEdge, below := user.IsPhi() && user.Block() == join && use.Block() == row[0].Block(), rowOf[user]
		for i, in := range row {
			byPhi := onEdge && leavesThrough(in, user)
			byRow := below != nil && below[i].Operand(use.Index()) == ir.Value(in)
			if !byPhi && !byRow {
				return false
			}
		}
	}
	return true
}

// leavesThrough reports whether a phi takes in from in's own block.
func leavesThrough(in, phi *ir.Instr) bool {
	for use := range in.Uses() {
		if use.User() == phi && use.Block() == in.Block() {
			return true
		}
	}
	return false
}

// profitableRows keeps the lowest rows of which none needs more than one phi. An operand that sinks too needs none.
func profitableRows(rows [][]*ir.Instr) [][]*ir.Instr {
	height := map[ir.Value]int{}
	for i, row := range rows {
		height[row[0]] = i
	}
	// Giving up a row makes those below it dearer, never those above. So one pass from the top is enough.
	for i, row := range slices.Backward(rows) {
		phis := 0
		for operand, v := range row[0].Operands {
			at, inRow := height[v]
			if sinks := inRow && at < len(rows); differs(row, operand) && !sinks {
				phis++
			}
		}
		if phis > 1 {
			rows = rows[:i]
		}
	}
	return rows
}

// sinkRow moves the lowest row. Its only users are phis of join: old ones, or those made for the row below.
func sinkRow(row []*ir.Instr, join *ir.Block) {
	kept := row[0]
	merging := ir.UserList(kept)
	for i, operand := range kept.Operands {
		if differs(row, i) {
			phi := join.NewPhi(operand.Type(), operand.Name()+".sink")
			for _, in := range row {
				phi.AddIncoming(in.Operand(i), in.Block())
			}
			kept.SetOperand(i, phi)
		}
	}
	kept.MoveBefore(join.InsertionPoint())
	for _, phi := range merging {
		phi.ReplaceAndErase(kept)
	}
	for _, twin := range row[1:] {
		edit.Merge(kept, twin)
		twin.ReplaceAndErase(kept)
	}
}
