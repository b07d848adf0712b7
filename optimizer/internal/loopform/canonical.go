package loopform

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// Canonicalize is the loop-simplify pass: [Simplify], and the clean-ups that make a loop easier to analyze.
func Canonicalize(f *ir.Function) {
	info := loops.Of(f)
	for _, l := range info.Preorder() {
		leaveOnUndef(l)
	}
	Simplify(info.Top(), edit.FoldPhis)
	var headers []*ir.Block
	for _, l := range loops.Of(f).Postorder() {
		headers = append(headers, l.Header())
		for phi := range l.Header().Phis {
			if v := simplify.Instruction(phi); v != nil {
				phi.ReplaceAndErase(v)
			}
		}
	}
	for _, header := range headers {
		mergeExitTests(header)
	}
}

// mergeExitTests joins two tests in a row that lead to a loop's only exit, so that it has one trip count and can be
// rotated.
//
//	a: br x, b, exit
//	b: br y, body, exit   =>   a: br (x && y), body, exit
func mergeExitTests(header *ir.Block) {
	l := loops.Of(header.Func()).HeadedBy(header)
	exiting := l.Exiting()
	if len(exiting) < 2 || len(l.Exits()) > 1 || l.Preheader() == nil {
		return
	}
	for _, b := range exiting {
		if l = loops.Of(header.Func()).HeadedBy(header); canJoinPred(l, b) {
			for in := range b.Instrs {
				if in != b.Last() && ir.Value(in) != b.Last().Cond() {
					edit.Speculate(in, l.Preheader().Last())
				}
			}
			Rewrite(l, func() {
				edit.AbsorbBranch(b.SinglePred().Last(), b.Last())
				edit.EraseDeadBlocks([]*ir.Block{b}, edit.KeepPhis)
			})
		}
	}
}

// canJoinPred reports whether b computes only a comparison and invariants, and leaves just as its predecessor does.
func canJoinPred(l *loops.Loop, b *ir.Block) bool {
	pred, lower := b.SinglePred(), b.Last()
	if pred == nil || !lower.IsCondBr() || !pred.Last().IsCondBr() || b.AddressTaken() {
		return false
	}
	compare := match.Instr(match.OneUse(lower.Cond()))
	_, edge, shared := edit.SharedTarget(pred.Last(), lower)
	hasOwnCompare := compare != nil && compare.Block() == b && compare.Op().IsCompare()
	if !shared || !hasOwnCompare || l.Contains(lower.Succ(edge)) {
		return false
	}
	for phi := range lower.Succ(edge).Phis {
		if phi.IncomingFor(pred) != phi.IncomingFor(b) {
			return false
		}
	}
	varies := func(v ir.Value) bool {
		return !l.IsInvariant(v) && (v == ir.Value(compare) || v.(*ir.Instr).Block() != b)
	}
	for in := b.First(); in != lower; in = in.Next() {
		canHoist := edit.CanMove(in) && !in.MayAccessMemory() && facts.CanSpeculate(in)
		if in != compare && (!canHoist || slices.ContainsFunc(in.OperandList(), varies)) {
			return false
		}
	}
	return true
}

// leaveOnUndef decides a branch on undef in favour of the exit, which gives the loop a trip count.
func leaveOnUndef(l *loops.Loop) {
	for _, b := range l.Blocks() {
		if branch := b.Last(); branch.IsCondBr() && ir.IsUndefOrPoison(branch.Cond()) && l.IsExiting(b) {
			branch.SetOperand(0, ir.Bool(branch.Cond().Type(), !l.Contains(branch.Succ(0))))
		}
	}
}
