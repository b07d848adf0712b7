package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// This file keeps phis right as edges go away.

// PhiPolicy says what becomes of a phi that is left with one value when an edge goes away.
type PhiPolicy bool

// The policies.
const (
	FoldPhis PhiPolicy = false
	KeepPhis PhiPolicy = true // as LCSSA form needs
)

// RemoveEdge updates the phis of to for the loss of one edge from another block. The terminator is the caller's to
// change.
func RemoveEdge(from, to *ir.Block, policy PhiPolicy) {
	if !to.HasPhis() {
		return
	}
	for phi := range to.Phis {
		if i := phi.IncomingIndex(from); i >= 0 {
			RemoveEntry(phi, i)
		}
	}
	for phi := range to.Phis {
		if policy == KeepPhis && phi.NumIncoming() > 0 {
			return
		}
		v := phi.SoleIncoming()
		// A value of the phi's own block comes round a loop that is now unreachable, and may be computed from the phi.
		if def, ok := v.(*ir.Instr); v != nil && (!ok || def.Block() != to) {
			phi.ReplaceAndErase(v)
		}
	}
}

// RemoveEntry deletes a phi's entry i. The others keep their order if they are few enough for anyone to read.
// Otherwise the last one fills the gap, so that removing many does not move all the rest each time.
func RemoveEntry(phi *ir.Instr, i int) {
	const mostKeptInOrder = 64
	if last := phi.NumIncoming() - 1; last >= mostKeptInOrder {
		phi.SetOperand(i, phi.Operand(last))
		phi.SetIncomingBlock(i, phi.IncomingBlock(last))
		i = last
	}
	phi.RemoveIncoming(i)
}

// FoldSinglePredPhis replaces the phis of a block with one predecessor by their values.
func FoldSinglePredPhis(b *ir.Block) {
	for phi := range b.Phis {
		phi.ReplaceAndErase(phi.SoleIncoming())
	}
}

// RemoveCases removes the chosen cases of a switch with their weights and their entries in phis, and reports whether
// there were any. The last case fills each gap.
func RemoveCases(sw *ir.Instr, policy PhiPolicy, chosen func(key *ir.ConstInt, succ *ir.Block) bool) bool {
	cases := sw.NumCases()
	var weights []uint64
	for i := 0; i < sw.NumCases(); {
		key, succ := sw.Case(i)
		if !chosen(key, succ) {
			i++
			continue
		}
		if sw.NumCases() == cases { // The weights are set aside, or each removal would write them all again.
			weights = sw.BranchWeights()
			sw.SetBranchWeights(nil)
		}
		if last := sw.NumSuccs() - 1; len(weights) == last+1 {
			if succ == sw.Succ(0) {
				weights[0] += weights[i+1] // The key still leads there.
			}
			weights[i+1] = weights[last]
			weights = slices.Delete(weights, last, last+1)
		}
		RemoveEdge(sw.Block(), succ, policy)
		sw.RemoveCase(i)
	}
	if weights != nil {
		sw.SetBranchWeights(weights)
	}
	return sw.NumCases() != cases
}
