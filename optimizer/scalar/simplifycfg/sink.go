package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// sinkCommonCode moves the instructions with which the predecessors of join end into it, if each needs at most one new phi.
func (s *simplifier) sinkCommonCode(join *ir.Block) bool {
	if !join.HasMoreUsesThan(1) {
		return false
	}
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
		// A block more is worth it only for something that could not become a select.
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

// sinkableRows walks up all arms in step, for as long as they do the same.
func sinkableRows(join *ir.Block, arms []*ir.Block) (rows [][]*ir.Instr) {
	row := make([]*ir.Instr, len(arms))
	for i, arm := range arms {
		row[i] = arm.Last()
	}
	for {
		below := row
		row = make([]*ir.Instr, len(arms))
		for i := range row {
			if row[i] = below[i].Prev(); row[i] == nil || !row[i].SameOperation(row[0]) || row[i].NumUses() != row[0].NumUses() {
				return rows
			}
		}
		if first := row[0]; first.IsPhi() || first.IsPad() || first.Is(ir.OpAlloca) || first.Type().IsToken() || !canUnite(row) ||
			!operandsCanMerge(row) || !usedAlike(row, join, rows) {
			return rows
		}
		rows = append(rows, row)
	}
}

func differs(row []*ir.Instr, operand int) bool {
	return slices.ContainsFunc(row, func(in *ir.Instr) bool { return in.Operand(operand) != row[0].Operand(operand) })
}

func operandsCanMerge(row []*ir.Instr) bool {
	first := row[0]
	for i, operand := range first.Operands {
		if !differs(row, i) {
			continue
		}
		anyConstant := slices.ContainsFunc(row, func(in *ir.Instr) bool { return ir.IsConstant(in.Operand(i)) })
		anyAlloca := slices.ContainsFunc(row, func(in *ir.Instr) bool { return match.Op(in.Operand(i), ir.OpAlloca) != nil })
		switch kind := operand.Type().Kind(); {
		case kind == ir.TokenKind || kind == ir.MetadataKind || first.IsLifetimeMarker(),
			first.Use(i).IsCallee(),
			first.IsCall() && (i >= first.NumArgs() || first.HasAttr(ir.Slot(i), ir.AttrImmArg) || first.HasAttr(ir.Slot(i), ir.AttrSwiftError)),
			first.Pointer() == operand && slices.ContainsFunc(first.Func().Args(), isSwiftError),
			first.IsCall() && anyConstant && (first.CalledFunction() == nil || first.CalledFunction().IsIntrinsic()),
			first.Is(ir.OpGEP) && i > 1 && anyConstant, // It may select a field.
			first.Op().IsIntDivRem() && i == 1 && anyConstant,
			first.Pointer() == operand && anyAlloca: // That would keep the alloca in memory.
			return false
		}
	}
	return true
}

// usedAlike reports whether the instructions of a row are used only together: by one phi of join, or as one operand of a row below.
func usedAlike(row []*ir.Instr, join *ir.Block, below [][]*ir.Instr) bool {
	for use := range row[0].Uses() {
		user := use.User()
		at := slices.IndexFunc(below, func(other []*ir.Instr) bool { return other[0] == user })
		for i, in := range row {
			merged := user.IsPhi() && user.Block() == join && use.Block() == row[0].Block() && user.IncomingFor(in.Block()) == ir.Value(in)
			if !merged && (at < 0 || below[at][i].Operand(use.Index()) != ir.Value(in)) {
				return false
			}
		}
	}
	return true
}

// profitableRows keeps the lowest rows of which none needs more than one phi, given that the rows above it that are kept need none.
func profitableRows(rows [][]*ir.Instr) [][]*ir.Instr {
	for i := 0; i < len(rows); i++ {
		phis := 0
		for operand, v := range rows[i][0].Operands {
			sunk := slices.ContainsFunc(rows, func(above []*ir.Instr) bool { return ir.Value(above[0]) == v })
			if differs(rows[i], operand) && !sunk {
				phis++
			}
		}
		if phis > 1 {
			rows, i = rows[:i], -1
		}
	}
	return rows
}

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

func isSwiftError(arg *ir.Arg) bool { return arg.Attrs().Has(ir.AttrSwiftError) }
