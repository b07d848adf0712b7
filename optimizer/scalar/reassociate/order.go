package reassociate

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// ranks says how late each value is known: constants first, then arguments, then by block in reverse postorder.
type ranks struct {
	values []int64 // by value ID; 0 if not yet worked out
	blocks []int64 // by block ID; 0 if unreachable
}

func rankValues(f *ir.Function, blocks []*ir.Block) *ranks {
	const blockShift, firstArgRank = 32, 3
	r := &ranks{values: make([]int64, f.NumValueIDs()), blocks: make([]int64, f.NumBlockIDs())}
	for i, arg := range f.Args() {
		r.values[arg.ID()] = int64(firstArgRank + i)
	}
	for i, b := range blocks {
		rank := int64(i+1) << blockShift
		r.blocks[b.ID()] = rank
		// What cannot move gets a rank of its own. The rest is ranked on demand, one above its latest operand.
		for in := range b.Instrs {
			if in.IsPhi() || in.MayAccessMemory() || !facts.CanSpeculate(in) || !facts.TransfersExecution(in) {
				rank++
				r.values[in.ID()] = rank
			}
		}
	}
	return r
}

func (r *ranks) isReachable(b *ir.Block) bool { return r.blocks[b.ID()] != 0 }

// has reports whether anything has asked for in's rank, as a tree does for each of its leaves.
func (r *ranks) has(in *ir.Instr) bool { return in.ID() < len(r.values) && r.values[in.ID()] != 0 }

func (r *ranks) of(v ir.Value) int64 {
	if arg, ok := v.(*ir.Arg); ok {
		return r.values[arg.ID()]
	}
	in := match.Instr(v)
	if in == nil {
		return 0
	}
	for in.ID() >= len(r.values) {
		r.values = append(r.values, 0)
	}
	if r.values[in.ID()] == 0 {
		var rank int64
		for _, operand := range in.Operands {
			rank = max(rank, r.of(operand))
		}
		// x, -x and ~x share a rank, and so end up side by side.
		if _, isNot := match.Not(in); !isNot && negated(in) == nil {
			rank++
		}
		r.values[in.ID()] = rank
	}
	return r.values[in.ID()]
}

// sortByRank puts the latest values first. Constants come after everything else.
func (r *reassociator) sortByRank(leaves []ir.Value) {
	slices.SortStableFunc(leaves, func(a, b ir.Value) int { return cmp.Compare(r.ranks.of(b), r.ranks.of(a)) })
}

// exposeNegation applies a factor of -1 last if the product is added to something: that becomes a subtraction.
func (t *tree) exposeNegation() {
	ops, last := opsFor(t.root.Type()), t.leaves[len(t.leaves)-1]
	isTerm := t.root.Is(ops.mul) && t.root.HasOneUse() && t.root.SoleUser().Is(ops.add)
	if isTerm && !last.Type().IsVector() && last == minusOne(last.Type()) {
		t.leaves = slices.Insert(t.leaves[:len(t.leaves)-1], 0, last)
	}
}

// groupUniform combines the uniform operands first, so that they need no vector instruction. It reports whether there
// was a choice.
func (r *reassociator) groupUniform(t *tree) bool {
	if r.lanes == nil || len(t.leaves) < 3 {
		return false
	}
	var divergent, uniform []ir.Value
	for _, leaf := range t.leaves {
		if r.isDivergentAt(leaf, t.root.Block()) {
			divergent = append(divergent, leaf)
		} else {
			uniform = append(uniform, leaf)
		}
	}
	if len(divergent) == 0 || len(uniform) < 2 || ir.IsConstant(uniform[1]) {
		return false
	}
	t.leaves = append(divergent, uniform...)
	return true
}

// isDivergentAt asks about the place of use: a loop's uniform counter is divergent after a divergent exit.
func (r *reassociator) isDivergentAt(v ir.Value, b *ir.Block) bool {
	if in := match.Instr(v); in != nil && !r.isKnown(in) {
		return slices.ContainsFunc(in.OperandList(), func(operand ir.Value) bool { return r.isDivergentAt(operand, b) })
	}
	return r.lanes.IsDivergentAt(v, b)
}

// maxPairedLeaves bounds the quadratic search for pairs.
const maxPairedLeaves = 10

type pair struct {
	op   ir.Opcode
	x, y ir.Value
}

// countPairs counts the trees in which two values are both leaves. Either order of the two may be the key.
func countPairs(blocks []*ir.Block) map[pair]int {
	counts := map[pair]int{}
	var leaves []ir.Value
	var collect func(node *ir.Instr, depth int)
	collect = func(node *ir.Instr, depth int) {
		for _, v := range node.Operands {
			if inner := match.Op(match.OneUse(v), node.Op()); inner != nil && depth <= maxPairedLeaves {
				collect(inner, depth+1)
			} else {
				leaves = append(leaves, v)
			}
		}
	}
	var seen []pair
	for _, b := range blocks {
		for in := range b.Instrs {
			if !in.Op().IsBinary() || !in.IsAssociative() {
				continue
			}
			if isInner := in.HasOneUse() && in.SoleUser().Is(in.Op()); isInner {
				continue
			}
			leaves, seen = leaves[:0], seen[:0]
			if collect(in, 0); len(leaves) > maxPairedLeaves {
				continue
			}
			for i, x := range leaves {
				for _, y := range leaves[:i] {
					if p := (pair{in.Op(), x, y}); !slices.Contains(seen, p) &&
						!slices.Contains(seen, pair{p.op, y, x}) {
						seen = append(seen, p)
						counts[p]++
					}
				}
			}
		}
	}
	return counts
}

func (r *reassociator) timesPaired(op ir.Opcode, x, y ir.Value) int {
	if x == y {
		return r.pairs[pair{op, x, y}]
	}
	return r.pairs[pair{op, x, y}] + r.pairs[pair{op, y, x}]
}

// groupCommonPair combines first the two operands that most other trees also have, for CSE to share.
func (r *reassociator) groupCommonPair(t *tree) {
	leaves := t.leaves
	if len(leaves) < 3 || len(leaves) > maxPairedLeaves {
		return
	}
	// Only operands from the earliest block compete: pairing a later one would pull invariant work into a loop.
	first := len(leaves) - 2
	for first > 0 && r.homeOf(leaves[first-1]) == r.homeOf(leaves[first]) {
		first--
	}
	bestCount, bestRank, bestI, bestJ := 1, int64(0), 0, 0
	for j := len(leaves) - 1; j > first; j-- {
		for i := j - 1; i >= first; i-- {
			count := r.timesPaired(t.root.Op(), leaves[i], leaves[j])
			rank := max(r.ranks.of(leaves[i]), r.ranks.of(leaves[j]))
			if count > bestCount || count == bestCount && rank < bestRank {
				bestCount, bestRank, bestI, bestJ = count, rank, i, j
			}
		}
	}
	if bestCount > 1 {
		x, y := leaves[bestI], leaves[bestJ]
		t.leaves = append(slices.Delete(slices.Delete(leaves, bestJ, bestJ+1), bestI, bestI+1), x, y)
	}
}

func (r *reassociator) homeOf(v ir.Value) *ir.Block {
	if in := match.Instr(v); in != nil {
		return in.Block()
	}
	return r.f.Entry()
}
