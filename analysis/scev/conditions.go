package scev

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// condition is an i1 whose value is known at some point.
type condition struct {
	value ir.Value
	is    bool
}

const (
	maxGuardBlocks = 40 // how far up the search for conditions goes
	maxConditions  = 32
)

// addCondition appends the comparisons that follow from an i1 having a value.
func addCondition(list []condition, v ir.Value, is bool) []condition {
	if len(list) >= maxConditions {
		return list
	}
	if isAnd, x, y := splitLogical(v); x != nil && isAnd == is {
		return addCondition(addCondition(list, y, is), x, is)
	}
	in, _ := v.(*ir.Instr)
	if c, ok := literal(v); ok && c.IsOne() != is || in != nil && in.Is(ir.OpICmp) {
		return append(list, condition{v, is})
	}
	return list
}

// splitLogical returns the operands of an and or an or of i1, also if it is written as a select; or nil.
func splitLogical(v ir.Value) (isAnd bool, x, y ir.Value) {
	in, ok := v.(*ir.Instr)
	switch {
	case !ok:
	case in.Is(ir.OpAnd) || in.Is(ir.OpOr):
		return in.Is(ir.OpAnd), in.Operand(0), in.Operand(1)
	case in.Is(ir.OpSelect) && ir.IsZero(in.Operand(2)):
		return true, in.Operand(0), in.Operand(1)
	case in.Is(ir.OpSelect) && in.Operand(1) == in.Context().True():
		return false, in.Operand(0), in.Operand(2)
	}
	return false, nil, nil
}

func addEdgeCondition(list []condition, from, to *ir.Block) []condition {
	if branch := from.Terminator(); branch.IsCondBr() && branch.Succ(0) != branch.Succ(1) {
		return addCondition(list, branch.Cond(), branch.Succ(0) == to)
	}
	return list
}

func (a *Analysis) addAssumptions(list []condition, b *ir.Block) []condition {
	if !a.fn.MayAssume() {
		return list
	}
	for in := range b.Backward {
		if id := in.Intrinsic(); id == intrinsic.Assume || id == intrinsic.Guard {
			list = addCondition(list, in.Arg(0), true)
		}
	}
	return list
}

// conditionsAt returns comparisons that hold on entry to b, nearest first.
func (a *Analysis) conditionsAt(b *ir.Block) []condition {
	return a.current().conditions.get(b, func() []condition {
		var list []condition
		var passed *loops.Loop // the nearest loop that is over; those before it seldom matter, and each costs a count
		for at, steps := b, 0; at != nil && steps < maxGuardBlocks; steps++ {
			from := at.SinglePred()
			if l := a.loopOf(at); from == nil && l != nil {
				at, from = l.Header(), l.Predecessor()
			}
			if from == nil {
				break
			}
			l := a.loopOf(from)
			if l != nil && passed == nil && !l.Contains(b) {
				passed = l
			}
			if l == nil || l == passed || l.Contains(b) {
				list = addEdgeCondition(list, from, at)
			}
			at = from
		}
		if !a.fn.MayAssume() {
			return list
		}
		for at, steps := a.dom().Idom(b), 0; at != nil && steps < maxGuardBlocks; at, steps = a.dom().Idom(at),
			steps+1 {
			list = a.addAssumptions(list, at)
		}
		return list
	})
}

// HoldsOnEntry reports whether "x p y" holds whenever l is entered. Both must be available there.
func (a *Analysis) HoldsOnEntry(l *loops.Loop, p ir.Predicate, x, y *Expr) bool {
	return a.isEvident(p, x, y) || a.holdsUnder(a.conditionsAt(l.Header()), Comparison{Pred: p, X: x, Y: y}, l.Header())
}

// holdsOnBackedge reports whether "x p y" holds whenever l goes back to its header.
func (a *Analysis) holdsOnBackedge(l *loops.Loop, p ir.Predicate, x, y *Expr) bool {
	if a.isEvident(p, x, y) {
		return true
	}
	latch := l.Latch()
	if latch == nil {
		return false
	}
	list := addEdgeCondition(nil, latch, l.Header())
	for at, steps := latch, 0; at != nil && steps < maxGuardBlocks; at, steps = a.dom().Idom(at), steps+1 {
		if from := at.SinglePred(); from != nil && l.Contains(at) {
			list = addEdgeCondition(list, from, at)
		}
		list = a.addAssumptions(list, at)
	}
	goal := Comparison{Pred: p, X: x, Y: y}
	if a.holdsUnder(list, goal, nil) {
		return true
	}
	if a.below == nil {
		return false
	}
	count := a.below.ExitCount(l, latch).Exact
	if count == nil {
		return false
	}
	// On a back edge, the number of the iteration is below the count.
	iteration := a.rec(l, NUW, a.Int(count.width, 0), a.Int(count.width, 1))
	return a.implies(Comparison{Pred: ir.IntULT, X: iteration, Y: count}, goal, nil)
}

// holdsUnder reports whether one of the conditions implies the goal. They hold on entry to block at, unless that is
// nil.
func (a *Analysis) holdsUnder(list []condition, goal Comparison, at *ir.Block) bool {
	follows := func(goal Comparison) bool {
		return slices.ContainsFunc(list, func(c condition) bool {
			compare, ok := c.value.(*ir.Instr)
			return !ok || a.implies(a.comparisonOf(compare, c.is), goal, at)
		})
	}
	if len(list) == 0 {
		return false
	}
	if follows(goal) {
		return true
	}
	// Two conditions may share the work: one gives <=, the other !=.
	shown := func(p ir.Predicate) bool { return a.isEvident(p, goal.X, goal.Y) || follows(goal.with(p)) }
	return at != nil && goal.Pred.IsStrict() && shown(ir.IntNE) && shown(goal.Pred.NonStrict())
}
