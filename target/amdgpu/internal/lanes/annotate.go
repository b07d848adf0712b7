package lanes

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// Annotate returns the si-annotate-control-flow pass. In structurized code it makes each divergent branch keep a lane
// mask: llvm.amdgcn.if and else where lanes skip blocks, if.break and loop where they repeat them, and end.cf where
// they meet again.
//
//	br %c, then, join        =>    %go, %skipped = if(%c);  br %go, then, join;  join: end.cf(%skipped)
//	br %done, exit, header   =>    %left = if.break(%done, phi(0, %left));  br loop(%left), exit, header
//	                               exit: end.cf(%left)
//
// Each lane takes the same edges as before. The masks only say which lanes the wave switches off meanwhile.
func Annotate(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		a := &annotator{f: f, mask: f.Context().Int(target.Of(f).WaveSize(f)), saved: map[*ir.Instr]ir.Value{}}
		branches := planBranches(f, run)
		for _, each := range branches {
			a.open(each)
		}
		// Inner branches first: a block that is split off for one then lies inside those around it.
		for _, each := range slices.Backward(branches) {
			if !each.hasElse {
				a.close(each)
			}
		}
	}
}

type divergentBranch struct {
	br      *ir.Instr
	isLatch bool
	// elseOf is the branch whose skipped lanes this one lets run, if any. hasElse is set on that one.
	elseOf  *ir.Instr
	hasElse bool
}

// planBranches returns the divergent branches, each after those around it.
func planBranches(f *ir.Function, run *pass.Run) []*divergentBranch {
	var skips, latches []*divergentBranch
	planned := map[*ir.Block]*divergentBranch{}
	for _, b := range f.ReversePostorder() {
		br := b.Last()
		if b.NumSuccs() < 2 || b.UniqueSucc() != nil || !uniformity.Of(f).HasDivergentBranch(b) || isAnnotated(br) {
			continue
		}
		tree, each := dom.Of(f), &divergentBranch{br: br}
		each.isLatch = br.IsCondBr() && tree.Dominates(br.Succ(1), b)
		switch {
		case each.isLatch && !tree.Dominates(br.Succ(0), b) && countLatches(tree, br.Succ(1)) == 1:
			latches = append(latches, each)
		case br.IsCondBr() && !each.isLatch && !tree.Dominates(br.Succ(0), b) && dom.PostOf(f).Idom(b) == br.Succ(1):
			if first := planned[tree.Idom(b)]; first != nil && first.elseOf == nil && isElse(br, first.br) {
				each.elseOf, first.hasElse = first.br, true
			}
			skips, planned[b] = append(skips, each), each
		default:
			run.Fail("a divergent branch is not structured; give the function one return and run structurizecfg first")
		}
	}
	return append(skips, latches...)
}

func countLatches(tree *dom.Tree, header *ir.Block) int {
	isOutside := func(pred *ir.Block) bool { return !tree.Reachable(pred) || !tree.Dominates(header, pred) }
	return len(slices.DeleteFunc(header.PredList(), isOutside))
}

func isAnnotated(br *ir.Instr) bool {
	if !br.IsCondBr() {
		return false
	}
	cond := br.Cond()
	if field := match.Op(cond, ir.OpExtractValue); field != nil {
		cond = field.Operand(0)
	}
	return match.Intrinsic(cond, intrinsic.AMDGCNIf) != nil || match.Intrinsic(cond, intrinsic.AMDGCNElse) != nil ||
		match.Intrinsic(cond, intrinsic.AMDGCNLoop) != nil
}

// isElse reports whether br is taken by just the lanes that first has sent straight to its block, which only
// merges values.
func isElse(br, first *ir.Instr) bool {
	b, phi := br.Block(), match.Op(br.Cond(), ir.OpPhi)
	if phi == nil || phi.Block() != b || first.Succ(1) != b || b.FirstNonPhi() != br {
		return false
	}
	for pred, v := range phi.Incoming {
		if v != ir.Value(ir.Bool(v.Type(), pred == first.Block())) {
			return false
		}
	}
	return true
}

type annotator struct {
	f     *ir.Function
	mask  *ir.Type
	saved map[*ir.Instr]ir.Value // for each branch, the mask that brings its lanes back
}

func (a *annotator) open(each *divergentBranch) {
	br, cond := each.br, each.br.Cond()
	b, overload := ir.Before(br), []*ir.Type{a.mask}
	if each.isLatch {
		header := br.Succ(1)
		left := header.NewPhi(a.mask, "phi.broken")
		a.saved[br] = b.CallIntrinsic(intrinsic.AMDGCNIfBreak, overload, cond, left)
		for pred := range header.Preds {
			left.AddIncoming(ir.Zero(a.mask), pred)
		}
		left.SetIncomingFor(br.Block(), a.saved[br])
		br.SetOperand(0, b.CallIntrinsic(intrinsic.AMDGCNLoop, overload, a.saved[br]))
		return
	}
	var split *ir.Instr
	if each.elseOf != nil {
		split = b.CallIntrinsic(intrinsic.AMDGCNElse, []*ir.Type{a.mask, a.mask}, a.saved[each.elseOf])
	} else {
		split = b.CallIntrinsic(intrinsic.AMDGCNIf, overload, cond)
	}
	br.SetOperand(0, b.ExtractValue(split, 0))
	a.saved[br] = b.ExtractValue(split, 1)
	edit.EraseIfDead(cond)
}

// close restores the mask once, in a block that only the branch's own lanes enter.
func (a *annotator) close(each *divergentBranch) {
	from, join := each.br.Block(), each.br.Succ(1)
	if each.isLatch {
		join = each.br.Succ(0)
	}
	tree, preds := dom.Of(a.f), join.PredList()
	own := slices.DeleteFunc(slices.Clone(preds), func(pred *ir.Block) bool {
		return !tree.Dominates(from, pred) || tree.Dominates(join, pred)
	})
	if len(own) < len(preds) {
		join = edit.SplitPreds(join, own, ".endcf", edit.FoldPhis)
	}
	if at := join.InsertionPoint(); !at.Is(ir.OpUnreachable) {
		ir.Before(at).WithLoc(nil).CallIntrinsic(intrinsic.AMDGCNEndCf, []*ir.Type{a.mask}, a.saved[each.br])
	}
}
