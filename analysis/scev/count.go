package scev

import (
	"cmp"
	"math"
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Count is what is known about how many back edges a loop takes before it leaves, by one exit or by any.
// Each field is an unsigned integer that is invariant in the loop, or nil.
type Count struct {
	Exact       *Expr
	ConstantMax *Expr
	SymbolicMax *Expr
	// MaxOrZero says that the number is either ConstantMax or zero.
	MaxOrZero bool
}

// newCount is the only maker of an exit's Count. It drops whatever varies in the loop that is being counted.
func (a *Analysis) newCount(l *loops.Loop, exact, constantMax, symbolicMax *Expr) Count {
	invariant := func(e *Expr) *Expr {
		if e == nil || e.size > 2*maxSize || !a.IsInvariant(e, l) {
			return nil
		}
		return e
	}
	if constantMax.IsZero() {
		return Count{Exact: constantMax, ConstantMax: constantMax, SymbolicMax: constantMax}
	}
	if exact = invariant(exact); exact != nil && (constantMax == nil || exact.kind == Constant) {
		constantMax = a.Const(a.UnsignedRange(exact).UMax())
	}
	symbolicMax = cmp.Or(invariant(symbolicMax), exact, constantMax)
	return Count{Exact: exact, ConstantMax: constantMax, SymbolicMax: symbolicMax}
}

func (a *Analysis) exactCount(l *loops.Loop, exact *Expr) Count {
	return a.newCount(l, exact, nil, nil)
}

type loopCounts struct {
	Count
	exits []exitCount
}

type exitCount struct {
	exiting *ir.Block
	Count
}

// Count returns what is known about the number of back edges in one run of l, if the run ends by a branch.
func (a *Analysis) Count(l *loops.Loop) Count { return a.countsOf(l).Count }

// BackedgeCount returns the exact number of back edges in one run of l, or nil.
func (a *Analysis) BackedgeCount(l *loops.Loop) *Expr { return a.countsOf(l).Exact }

// ExitCount returns after how many back edges l leaves from a block, supposing that it does not leave elsewhere.
func (a *Analysis) ExitCount(l *loops.Loop, exiting *ir.Block) Count {
	for _, exit := range a.countsOf(l).exits {
		if exit.exiting == exiting {
			return exit.Count
		}
	}
	return Count{}
}

// isVast reports whether l holds so many loops that they should not each pay for a walk over it.
func isVast(l *loops.Loop) bool {
	const manyLoops = 48
	return l.NumDescendants() > manyLoops
}

// isCounted reports whether exit i of n is worth counting. The least of very many counts is of no use, and each edit
// of the loop would cost them all. The test of the loop itself is among the first or the last.
func isCounted(i, n int) bool {
	const manyExits, atEachEnd = 48, 4
	return n <= manyExits || i < atEachEnd || i >= n-atEachEnd
}

func (a *Analysis) countsOf(l *loops.Loop) *loopCounts {
	return a.memo().counts.get(l, func() *loopCounts {
		counts := &loopCounts{}
		if a.below == nil && isVast(l) {
			return counts
		}
		var exact, constant, symbolic []*Expr
		exiting := l.Exiting()
		for i, b := range exiting {
			if !isCounted(i, len(exiting)) || neverLeaves(l, b) {
				continue
			}
			c := a.countExit(l, b, len(exiting) == 1)
			counts.exits, counts.MaxOrZero = append(counts.exits, exitCount{b, c}), c.MaxOrZero && len(exiting) == 1
			exact, constant = append(exact, c.Exact), append(constant, c.ConstantMax)
			symbolic = append(symbolic, c.SymbolicMax)
		}
		if countedAll := isCounted(len(exiting)/2, len(exiting)); countedAll && !slices.Contains(exact, nil) {
			counts.Exact = a.leastKnown(true, exact...)
		}
		counts.ConstantMax, counts.SymbolicMax = a.leastKnown(false, constant...), a.leastKnown(true, symbolic...)
		return counts
	})
}

// leastKnown returns the minimum of those counts that are not nil, or nil.
func (a *Analysis) leastKnown(sequential bool, counts ...*Expr) *Expr {
	if counts = slices.DeleteFunc(counts, func(e *Expr) bool { return e == nil }); len(counts) == 0 {
		return nil
	}
	if len(counts) == 1 {
		return counts[0]
	}
	return a.WidestUMin(sequential, counts...)
}

func neverLeaves(l *loops.Loop, b *ir.Block) bool {
	branch := b.Terminator()
	if !branch.IsCondBr() {
		return false
	}
	c, ok := literal(branch.Cond())
	return ok && c.IsOne() == l.Contains(branch.Succ(0))
}

// MaxTripCount returns an upper bound on how many times l's header runs, or 0 if none below 2^31 is known.
func (a *Analysis) MaxTripCount(l *loops.Loop) int { return a.Count(l).ConstantMax.Trips() }

// Trips returns a constant number of back edges plus one, or 0 if e is nil, not constant, or 2^31 - 1 or more.
func (e *Expr) Trips() int {
	if n, ok := e.Int(); ok && n.Limited(math.MaxInt32) < math.MaxInt32 {
		return int(n.Uint64()) + 1
	}
	return 0
}

// TripsOf returns a number of l's back edges plus one, in a width that is no smaller.
func (a *Analysis) TripsOf(l *loops.Loop, count *Expr, width int) *Expr {
	if width > count.width && a.HoldsOnEntry(l, ir.IntNE, count, a.Int(count.width, -1)) {
		return a.ZExt(a.plus(count, 1), width)
	}
	return a.plus(a.ZExt(count, width), 1)
}

// TripMultiple returns a number, at least 1, that divides how many times l's header runs.
func (a *Analysis) TripMultiple(l *loops.Loop) int {
	common := apint.Zero(32)
	for _, b := range l.Exiting() {
		common = common.GCD(apint.New(32, uint64(a.ExitTripMultiple(l, b))))
	}
	return max(1, int(common.Uint64()))
}

// ExitTripMultiple is TripMultiple for the runs that leave from one block.
func (a *Analysis) ExitTripMultiple(l *loops.Loop, exiting *ir.Block) int {
	count := a.ExitCount(l, exiting).Exact
	if count == nil {
		return 1
	}
	count = a.Guarded(count, l)
	trips := a.plus(a.ZExt(count, count.width+1), 1)
	if !a.UnsignedRange(count).Contains(apint.AllOnes(count.width)) {
		trips = a.plus(count, 1)
	}
	m := a.multiple(trips)
	if m.ActiveBits() > 32 {
		return 1 << min(31, m.TrailingZeros())
	}
	return max(1, int(m.Uint64()))
}

// InnerCyclesEnd reports whether every cycle strictly inside l is sure to be left, or must be on pain of undefined
// behaviour.
func (a *Analysis) InnerCyclesEnd(l *loops.Loop) bool {
	if a.fn.HasFnAttr(ir.AttrWillReturn) || a.fn.HasFnAttr(ir.AttrMustProgress) && !a.makesProgress(l) {
		return true
	}
	if isVast(l) {
		return false
	}
	for _, inner := range l.Preorder()[1:] {
		if !a.MustEnd(inner) && a.Count(inner).ConstantMax == nil {
			return false
		}
	}
	// In reverse postorder, an edge back to a block that does not dominate its source closes a cycle that is no loop.
	passed := map[*ir.Block]bool{}
	for _, b := range l.Blocks() {
		passed[b] = true
		for succ := range b.Succs {
			if passed[succ] && !a.dom().Dominates(succ, b) {
				return false
			}
		}
	}
	return true
}
