package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// The edits of this file keep cached dominators and loops valid.

// IsCritical reports whether edge i of a terminator leaves a block with several ways out for one with several ways in.
func IsCritical(term *ir.Instr, i int) bool { return term.NumSuccs() > 1 && !term.Succ(i).HasOneUse() }

// CanSplitEdge reports whether a block can be put on edge i of a terminator.
func CanSplitEdge(term *ir.Instr, i int) bool {
	return !term.Is(ir.OpIndirectBr) && !term.Succ(i).IsPad()
}

// SplitEdge puts a new block on edge i of a terminator, which must satisfy [CanSplitEdge], and returns it.
func SplitEdge(term *ir.Instr, i int) *ir.Block {
	from, to := term.Block(), term.Succ(i)
	middle := to.JoinEdges([]*ir.Use{term.SuccUse(i)}, from.Name()+"."+to.Name()+"_crit_edge")
	middle.MoveAfter(from)
	middle.Last().CopyMetadata(term, ir.MDDbg, ir.MDLoop)
	for phi := range to.Phis {
		phi.SetIncomingBlock(phi.IncomingIndex(from), middle)
	}
	return middle
}

// SplitPreds makes the given predecessors of b, each listed once, reach it through one new block, named after b with a
// suffix. With [KeepPhis] that block gets a phi even for values that agree. It returns nil if the edges cannot be
// redirected.
func SplitPreds(b *ir.Block, preds []*ir.Block, suffix string, policy PhiPolicy) *ir.Block {
	first := b.FirstNonPhi()
	if isUniquePad := first.IsPad() && !first.Is(ir.OpLandingPad) || isTokenPad(first); isUniquePad {
		return nil
	}
	if slices.ContainsFunc(preds, func(p *ir.Block) bool { return p.Last().Is(ir.OpIndirectBr) }) {
		return nil // It jumps to b's address.
	}
	if first.Is(ir.OpLandingPad) {
		return splitLandingPad(first, preds, suffix, policy)
	}
	return joinPreds(b, preds, suffix, policy)
}

func joinPreds(b *ir.Block, preds []*ir.Block, suffix string, policy PhiPolicy) *ir.Block {
	edges := make([]*ir.Use, 0, len(preds))
	for _, pred := range preds {
		for i := range pred.NumSuccs() {
			if pred.Succ(i) == b {
				edges = append(edges, pred.Last().SuccUse(i))
			}
		}
	}
	joint := b.JoinEdges(edges, b.Name()+suffix)
	joint.Last().SetLoc(b.FirstNonPhi().Loc())
	if !b.HasPhis() {
		return joint
	}
	if len(edges) == 1 && policy == FoldPhis { // There is nothing to merge.
		for phi := range b.Phis {
			i := phi.IncomingIndex(preds[0])
			v := phi.Operand(i)
			RemoveEntry(phi, i)
			phi.AddIncoming(v, joint)
		}
		return joint
	}
	chosen := make(map[*ir.Block]bool, len(preds))
	for _, pred := range preds {
		chosen[pred] = true
	}
	for phi := range b.Phis {
		v := mergeEntries(phi, chosen, joint, policy)
		phi.RemoveIncomingIf(func(pred *ir.Block) bool { return chosen[pred] })
		phi.AddIncoming(v, joint)
	}
	return joint
}

// mergeEntries returns the value that a phi takes from the chosen blocks, once they have met in joint.
func mergeEntries(phi *ir.Instr, chosen map[*ir.Block]bool, joint *ir.Block, policy PhiPolicy) ir.Value {
	var common ir.Value
	agree := policy == FoldPhis
	for pred, v := range phi.Incoming {
		if chosen[pred] {
			agree, common = agree && (common == nil || v == common), v
		}
	}
	if agree {
		return common
	}
	merged := ir.Before(joint.Last()).WithLoc(nil).Name(phi.Name() + ".ph").Phi(phi.Type())
	for i, pred := range slices.Backward(phi.IncomingBlocks()) {
		if chosen[pred] {
			merged.AddIncoming(phi.Operand(i), pred)
		}
	}
	return merged
}

// splitLandingPad gives the chosen invokes a pad of their own, and the others another; the old block is then an
// ordinary one.
func splitLandingPad(pad *ir.Instr, preds []*ir.Block, suffix string, policy PhiPolicy) *ir.Block {
	b := pad.Block()
	newPad := func(preds []*ir.Block, suffix string) *ir.Instr {
		joint, clone := joinPreds(b, preds, suffix, policy), pad.Clone()
		clone.MoveBefore(joint.Last())
		clone.SetName("lpad" + suffix)
		return clone
	}
	others := slices.DeleteFunc(b.PredList(), func(pred *ir.Block) bool { return slices.Contains(preds, pred) })
	chosen := newPad(preds, suffix)
	exception := chosen
	if len(others) > 0 {
		if rest := newPad(others, suffix+".split-lp"); pad.HasUses() {
			exception = ir.Before(pad).Name("lpad.phi").Phi(pad.Type())
			exception.AddIncoming(chosen, chosen.Block())
			exception.AddIncoming(rest, rest.Block())
		}
	}
	pad.ReplaceAndErase(exception)
	return chosen.Block()
}

// CanMergeIntoPred reports whether b is the only way out of its only predecessor, and the two can be one block.
func CanMergeIntoPred(b *ir.Block) bool {
	pred := b.UniquePred()
	if pred == nil || pred == b || b.AddressTaken() {
		return false
	}
	onlyJumps := (pred.Last().Is(ir.OpBr) || pred.Last().Is(ir.OpSwitch)) && pred.UniqueSucc() == b
	return onlyJumps && !startsConvergence(b)
}

// startsConvergence reports whether b holds an entry or loop token, which no other convergent operation may precede in
// its block.
func startsConvergence(b *ir.Block) bool {
	for in := b.First(); in != nil; in = in.Next() {
		if id := in.Intrinsic(); id == intrinsic.ConvergenceLoop || id == intrinsic.ConvergenceEntry {
			return true
		}
	}
	return false
}

// MergeIntoPred appends b to its predecessor if [CanMergeIntoPred], and reports whether it did.
func MergeIntoPred(b *ir.Block) bool {
	if !CanMergeIntoPred(b) {
		return false
	}
	pred, name := b.UniquePred(), b.Name()
	b.MergeIntoPred()
	if pred.Name() == "" {
		pred.SetName(name)
	}
	return true
}
