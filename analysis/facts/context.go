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

// conditionsOn calls visit for each condition that may say something about v, with its value at q's point.
func (q Query) conditionsOn(v ir.Value, visit func(cond ir.Value, holds bool)) {
	if !q.branches && !q.mayAssume() || v.FirstUse() == nil {
		return
	}
	if q = q.pointFor(v); q.at != nil {
		search := conditionSearch{q, maxUsesSearched >> min(q.depth/2, 2)}
		search.climb(v, 2, visit)
	}
}

// climb follows v's users towards a branch or assumption, through at most hops operations before a comparison.
func (s *conditionSearch) climb(v ir.Value, hops int, visit func(ir.Value, bool)) {
	for use := v.FirstUse(); use != nil && s.budget > 0; use = use.Next() {
		s.budget--
		switch user := use.User(); user.Op() {
		case ir.OpBr:
			if s.q.branches && user.Block() != nil {
				if holds, ok := s.q.branchTaken(user); ok {
					visit(v, holds)
				}
			}
		case ir.OpICmp, ir.OpFCmp:
			s.climb(user, 0, visit)
		case ir.OpCall:
			switch user.Intrinsic() {
			case intrinsic.Assume:
				if use.Index() == 0 && s.q.AssumeHolds(user) {
					visit(v, true)
				}
			case intrinsic.IsFPClass, intrinsic.Ctpop, intrinsic.Fabs:
				s.climb(user, 0, visit)
			}
		case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpSelect, ir.OpTrunc, ir.OpAdd, ir.OpSub, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpPtrToInt, ir.OpBitCast:
			if user.Type().IsBool() {
				s.climb(user, 0, visit)
			} else if hops > 0 && !user.Is(ir.OpSelect) {
				s.climb(user, min(hops-1, btoi(user.Is(ir.OpPtrToInt))), visit)
			}
		}
	}
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// branchTaken returns the value of a conditional branch's condition, if every path to q's point takes the same edge.
func (q Query) branchTaken(branch *ir.Instr) (holds, known bool) {
	q.usePoint()
	from, here := branch.Block(), q.at.Block()
	if from == here || branch.Succ(0) == branch.Succ(1) {
		return false, false
	}
	tree := q.Tree()
	if tree == nil || !tree.Dominates(from, here) {
		return false, false
	}
	if tree.EdgeDominates(from, branch.Succ(0), here) {
		return true, true
	}
	return false, tree.EdgeDominates(from, branch.Succ(1), here)
}

// edgeCondition returns the condition that is known on the way from one block to another.
func edgeCondition(from, to *ir.Block) (cond ir.Value, holds, ok bool) {
	branch := from.Terminator()
	if branch == nil || !branch.IsCondBr() || branch.Succ(0) == branch.Succ(1) {
		return nil, false, false
	}
	return branch.Cond(), branch.Succ(0) == to, true
}

// AssumeHolds reports whether a call of llvm.assume may be relied on at q's point.
func (q Query) AssumeHolds(assume *ir.Instr) bool {
	q.usePoint()
	if q.at == nil || assume.Block() == nil || assume == q.at {
		return false
	}
	from, here := assume.Block(), q.at.Block()
	if from == here {
		// An assumption must not prove its own condition, which would then be folded away.
		return assume.ComesBefore(q.at) || Reaches(q.at, assume, 15) && !onlyFeeds(q.at, assume, maxDepth)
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
	for use := in.FirstUse(); use != nil; use = use.Next() {
		// Where the search gives up, saying yes only loses the assumption.
		if user := use.User(); depth > 0 && (user.Block() != assume.Block() || user.IsPhi() || !onlyFeeds(user, assume, depth-1)) {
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
	budget := maxUsesSearched >> min(q.depth/2, 2)
	for use := v.FirstUse(); use != nil && budget > 0; use, budget = use.Next(), budget-1 {
		user := use.User()
		if !user.Is(ir.OpCall) || !user.HasBundles() || user.Intrinsic() != intrinsic.Assume || !q.pointFor(v).AssumeHolds(user) {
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

// leafConditions calls visit for each part of cond whose value follows from cond's.
func leafConditions(cond ir.Value, holds bool, depth int, visit func(ir.Value, bool)) {
	if depth < maxDepth {
		if x, ok := match.Not(cond); ok {
			leafConditions(x, !holds, depth+1, visit)
		} else if x, y, both, ok := connective(cond, holds); ok && both {
			leafConditions(x, holds, depth+1, visit)
			leafConditions(y, holds, depth+1, visit)
		}
	}
	visit(cond, holds)
}

// connective splits a logical and or or. If cond has the value holds, both parts have it, or else at least one.
func connective(cond ir.Value, holds bool) (x, y ir.Value, both, ok bool) {
	if x, y, ok := match.LogicalAnd(cond); ok {
		return x, y, holds, true
	}
	x, y, ok = match.LogicalOr(cond)
	return x, y, !holds, ok
}

// comparisonOn returns the predicate and other operand of an icmp on v, as it is known given its value.
func comparisonOn(v, cond ir.Value, holds bool) (pred ir.Predicate, other ir.Value, ok bool) {
	c, ok := ComparisonOf(cond, holds)
	if ok && c.Y == v {
		c = c.Swapped()
	}
	return c.Pred, c.Y, ok && c.X == v
}
