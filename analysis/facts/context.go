package facts

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// maxUsesSearched bounds the search for conditions on a value, which follows use lists in place of a cache.
const maxUsesSearched = 64

// conditionSearch finds the assumptions and branches that mention a value and hold at a point.
type conditionSearch struct {
	q      Query
	budget int
	// tooLate is the point's block, unless an assumption may stand there. A branch that dominates the block cannot
	// depend on what is computed in it.
	tooLate *ir.Block
}

// pointFor returns q, at v itself if it has no point of its own.
func (q Query) pointFor(v ir.Value) Query {
	if q.at != nil && q.at.Block() != nil {
		return q
	}
	if in := match.Instr(v); in != nil && in.Block() != nil {
		return q.At(in)
	}
	return q.At(nil)
}

func (q Query) mayAssume() bool { return q.fn != nil && q.fn.MayAssume() }

func (q Query) seesConditions() bool { return q.has(withBranches) || q.mayAssume() }

// useBudget is smaller for the operands of what was asked about, of which there may be many.
func (q Query) useBudget() int { return maxUsesSearched >> min(q.depth/2, 2) }

// conditionsOn calls visit for each condition that may say something about v, with its value at q's point.
func (q Query) conditionsOn(v ir.Value, visit func(Condition)) {
	if !q.seesConditions() {
		return
	}
	def := match.Instr(v)
	if def != nil && !def.HasUses() || def == nil && v.FirstUse() == nil {
		return
	}
	if q = q.pointFor(v); q.at == nil {
		return
	}
	q.limitTo(inBlock)
	var search conditionSearch
	if !q.mayAssume() {
		search.tooLate = q.at.Block()
	}
	if def == nil || def.Block() != search.tooLate {
		search.q, search.budget = q, q.useBudget()
		search.climb(v, 2, visit)
	}
}

// climb follows v's users towards a branch or assumption, through at most hops operations before a comparison.
func (s *conditionSearch) climb(v ir.Value, hops int, visit func(Condition)) {
	for use := v.FirstUse(); use != nil && s.budget > 0; use = use.Next() {
		s.budget--
		user := use.User()
		if user.Block() == s.tooLate || user.Block() == nil {
			continue
		}
		switch user.Op() {
		case ir.OpBr:
			if s.q.has(withBranches) {
				if holds, ok := s.q.branchTaken(user); ok {
					visit(Condition{v, holds})
				}
			}
		case ir.OpICmp, ir.OpFCmp:
			s.climb(user, 0, visit)
		case ir.OpCall:
			switch user.Intrinsic() {
			case intrinsic.Assume:
				if use.Index() == 0 && s.q.AssumeHolds(user) {
					visit(Condition{v, true})
				}
			case intrinsic.IsFPClass, intrinsic.Ctpop, intrinsic.Fabs:
				s.climb(user, 0, visit)
			}
		case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpSelect, ir.OpTrunc, ir.OpAdd, ir.OpSub,
			ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpPtrToInt, ir.OpBitCast:
			if user.Type().IsBool() {
				s.climb(user, 0, visit)
			} else if hops > 0 && !user.Is(ir.OpSelect) {
				s.climb(user, min(hops-1, btoi(user.Is(ir.OpPtrToInt))), visit)
			}
		}
	}
}

// branchTaken returns the value of a conditional branch's condition, if every path to q's point takes the same edge.
func (q Query) branchTaken(branch *ir.Instr) (holds, known bool) {
	from, here := branch.Block(), q.at.Block()
	if from == here {
		return false, false
	}
	tree := q.Tree()
	if tree == nil || !tree.Dominates(from, here) || branch.Succ(0) == branch.Succ(1) {
		return false, false
	}
	if tree.EdgeDominates(from, branch.Succ(0), here) {
		return true, true
	}
	return false, tree.EdgeDominates(from, branch.Succ(1), here)
}

// AssumeHolds reports whether a call of llvm.assume may be relied on at q's point.
func (q Query) AssumeHolds(assume *ir.Instr) bool {
	q.limitTo(atPoint)
	if q.at == nil || assume.Block() == nil || assume == q.at {
		return false
	}
	from, here := assume.Block(), q.at.Block()
	if from == here {
		// A later assumption counts if it is sure to be reached, since the program is otherwise undefined.
		// But it must not prove its own condition, which would then be folded away.
		const maxDistance = 15
		return assume.ComesBefore(q.at) || Reaches(q.at, assume, maxDistance) && !onlyFeeds(q.at, assume, maxDepth)
	}
	if from == here.SinglePred() || from.IsEntry() {
		return true
	}
	tree := q.Tree()
	return tree != nil && tree.Dominates(from, here)
}

// onlyFeeds reports whether in is computed only for the sake of that assumption.
func onlyFeeds(in, assume *ir.Instr, depth int) bool {
	if assume.OperandIndex(in) >= 0 {
		return true
	}
	if !in.HasUses() || in.MayHaveSideEffects() {
		return false
	}
	if depth == 0 {
		return true // Where the search gives up, saying yes only loses the assumption.
	}
	for use := in.FirstUse(); use != nil; use = use.Next() {
		user := use.User()
		if user.Block() != assume.Block() || user.IsPhi() || !onlyFeeds(user, assume, depth-1) {
			return false
		}
	}
	return true
}

// assumedBundles calls visit with the further inputs of each assumed operand bundle about v that has that tag.
func (q Query) assumedBundles(v ir.Value, tag string, visit func(assume *ir.Instr, inputs []ir.Value)) {
	if !q.mayAssume() {
		return
	}
	budget := q.useBudget()
	for use := v.FirstUse(); use != nil && budget > 0; use, budget = use.Next(), budget-1 {
		user := use.User()
		hasAssumedBundles := user.Is(ir.OpCall) && user.HasBundles() && user.Intrinsic() == intrinsic.Assume
		if !hasAssumedBundles || !q.pointFor(v).AssumeHolds(user) {
			continue
		}
		for _, bundle := range user.Bundles() {
			if bundle.Tag == tag && len(bundle.Inputs) > 0 && bundle.Inputs[0] == v {
				visit(user, bundle.Inputs[1:])
			}
		}
	}
}

func (q Query) assumedAlign(ptr ir.Value) int64 {
	best := int64(1)
	q.assumedBundles(ptr, "align", func(_ *ir.Instr, inputs []ir.Value) {
		if len(inputs) == 0 {
			return
		}
		align, ok := match.Int(inputs[0])
		if !ok || !align.IsPowerOf2() {
			return
		}
		zeros := min(align.Log2(), maxAlignBits)
		if len(inputs) > 1 {
			offset, ok := match.Int(inputs[1])
			if !ok {
				return
			}
			zeros = min(zeros, offset.TrailingZeros())
		}
		best = max(best, 1<<zeros)
	})
	return best
}
