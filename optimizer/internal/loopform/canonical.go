package loopform

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// Canonicalize is the loop-simplify pass: [Simplify], and the clean-ups that make a loop easier to analyze.
func Canonicalize(f *ir.Function, run *pass.Run) {
	info := loops.Of(f)
	for _, root := range info.Top() {
		leaveOnUndef(info, root)
	}
	simplifyNests(info.Top(), edit.FoldPhis, run.Poll)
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
		run.Poll()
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

// leaveOnUndef decides each branch on undef in a nest so that it leaves as many loops as it can, which gives them a
// trip count.
func leaveOnUndef(info *loops.Info, root *loops.Loop) {
	for _, b := range root.Blocks() {
		branch := b.Last()
		if !branch.IsCondBr() || !ir.IsUndefOrPoison(branch.Cond()) {
			continue
		}
		var outermost *loops.Loop
		for l := info.For(b); l != nil && l.IsExiting(b); l = l.Parent() {
			outermost = l
		}
		if outermost != nil {
			branch.SetOperand(0, ir.Bool(branch.Cond().Type(), !outermost.Contains(branch.Succ(0))))
		}
	}
}
