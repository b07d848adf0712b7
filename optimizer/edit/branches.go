package edit

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// SharedTarget returns the edges on which two conditional branches go to one block.
func SharedTarget(upper, lower *ir.Instr) (upperEdge, lowerEdge int, ok bool) {
	for _, edges := range [...][2]int{{0, 0}, {1, 1}, {0, 1}, {1, 0}} {
		if upper.Succ(edges[0]) == lower.Succ(edges[1]) && upper.Succ(1-edges[0]) == lower.Block() {
			return edges[0], edges[1], upper.Succ(0) != upper.Succ(1)
		}
	}
	return 0, 0, false
}

// JoinConditions returns the "and" or the "or" of two conditions, of which the second was branched on only if the
// first did not decide. It may then be poison, so the two are joined by a select, unless the first is poison too.
func JoinConditions(b *ir.Builder, op ir.Opcode, first, second ir.Value) ir.Value {
	switch {
	case facts.ImpliesPoison(second, first):
		return b.Binary(op, first, second)
	case op == ir.OpAnd:
		return b.LogicalAnd(first, second)
	}
	return b.LogicalOr(first, second)
}

// ChainedWeights returns the weights of reaching, and of missing, the block that two branches in a row share. It is nil
// without a profile.
func ChainedWeights(upper, lower *ir.Instr, upperEdge, lowerEdge int) []uint64 {
	first, second := upper.BranchWeights(), lower.BranchWeights()
	if len(first) != 2 && len(second) != 2 {
		return nil
	}
	even := func(weights []uint64) []uint64 {
		if len(weights) != 2 {
			return []uint64{1, 1}
		}
		shift := (weights[0] + weights[1]) >> 31 // Keeps the products within 64 bits.
		return []uint64{weights[0] >> shift, weights[1] >> shift}
	}
	first, second = even(first), even(second)
	direct, onward := first[upperEdge], first[1-upperEdge]
	return []uint64{direct*(second[0]+second[1]) + onward*second[lowerEdge], onward * second[1-lowerEdge]}
}

func invert(branch *ir.Instr) {
	if cond := match.Instr(match.OneUse(branch.Cond())); cond != nil && cond.Op().IsCompare() {
		InvertCompare(cond)
	} else {
		branch.SetOperand(0, fold.Before(branch).Name(branch.Cond().Name()+".not").Not(branch.Cond()))
	}
	branch.SwapArms()
}

// AbsorbBranch copies the block of lower before upper, which then tests both conditions. The two must have a
// [SharedTarget] whose phis do not tell them apart, and all of lower's block must be safe to run before upper.
func AbsorbBranch(upper, lower *ir.Instr) {
	pred, b := upper.Block(), lower.Block()
	upperEdge, edge, _ := SharedTarget(upper, lower)
	weights := ChainedWeights(upper, lower, upperEdge, edge)
	if upperEdge != edge {
		invert(upper)
	}
	copies := Mapping{}
	for in := b.First(); in != lower; in = in.Next() {
		clone, name := in.CloneMapped(copies.Value), in.Name()
		Speculate(clone, upper)
		if copies[in] = clone; name != "" {
			in.SetName(name + ".old")
			clone.SetName(name)
		}
	}
	beyond := lower.Succ(1 - edge)
	for phi := range beyond.Phis {
		phi.AddIncoming(copies.Value(phi.IncomingFor(b)), pred)
	}
	op := ir.OpOr
	if edge == 1 {
		op = ir.OpAnd
		slices.Reverse(weights)
	}
	upper.SetSucc(1-edge, beyond)
	build := fold.Before(upper).Name("or.cond")
	upper.SetOperand(0, JoinConditions(build, op, upper.Cond(), copies.Value(lower.Cond())))
	upper.SetBranchWeights(weights)
	upper.CopyMetadata(lower, ir.MDLoop)
}
