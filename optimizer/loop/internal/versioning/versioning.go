// Package versioning makes two versions of a loop: the original, which runs only if some pairs of its accesses are
// apart, and a copy for when they may not be.
//
//	loop(a, b)       =>       if (a < b_end && b < a_end) copy(a, b); else loop(a, b);
//
// This is the run-time disambiguation of Bernstein, Cohen and Maydan, "Dynamic Memory Disambiguation for Array
// References" (1994).
package versioning

import (
	"slices"

	"github.com/lithe/lithe/analysis/dependence"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/loop/internal/expand"
)

// span is the memory from low up to high that one or more accesses touch.
type span struct{ low, high *scev.Expr }

// Checks are the comparisons that a loop's original needs.
type Checks struct {
	loop  *loops.Loop
	info  *dependence.Info
	spans []span
	pairs [][2]int // of spans
}

// NewChecks returns an empty list, for a loop in LCSSA form.
func NewChecks(l *loops.Loop, info *dependence.Info) *Checks { return &Checks{loop: l, info: info} }

// Len returns the number of pairs of spans that are compared.
func (c *Checks) Len() int { return len(c.pairs) }

// Add demands that a [dependence.Checkable] pair be apart.
func (c *Checks) Add(a, b *dependence.Access) {
	i, j := c.spanOf(a), c.spanOf(b)
	if pair := [2]int{min(i, j), max(i, j)}; !slices.Contains(c.pairs, pair) {
		c.pairs = append(c.pairs, pair)
	}
}

// spanOf finds or makes a span that covers an access. Neighbours, such as a[i] and a[i+1], share one.
func (c *Checks) spanOf(a *dependence.Access) int {
	se := scev.Of(a.Func())
	low, high := c.info.Extent(a)
	for i, s := range c.spans {
		if s.low.Type() != low.Type() {
			continue
		}
		lower, isNearLow := se.Sub(low, s.low).Int()
		higher, isNearHigh := se.Sub(high, s.high).Int()
		if isNearLow && isNearHigh {
			if lower.IsNegative() {
				c.spans[i].low = low
			}
			if higher.IsPositive() {
				c.spans[i].high = high
			}
			return i
		}
	}
	c.spans = append(c.spans, span{low, high})
	return len(c.spans) - 1
}

// CanCopy reports whether other code may run in the place of the loop on some paths, or beside it.
func CanCopy(l *loops.Loop) bool {
	return !body.Has(l.Blocks(), func(in *ir.Instr) bool { return !edit.CanDuplicate(in) })
}

// CanEmit reports whether the checks can be computed before the loop, and the loop be copied.
func (c *Checks) CanEmit() bool {
	x, at := expand.New(c.loop.Func()), c.loop.Preheader().Last()
	isOutOfReach := func(s span) bool { return !x.CanExpand(s.low, at) || !x.CanExpand(s.high, at) }
	return c.Len() == 0 || CanCopy(c.loop) && !slices.ContainsFunc(c.spans, isOutOfReach)
}

// Emit computes in the preheader whether any pair overlaps. It returns nil if there are no checks.
func (c *Checks) Emit(x *expand.Expander) (conflict ir.Value) {
	at := c.loop.Preheader().Last()
	b := ir.Before(at)
	startsBeforeEnd := func(s, t span) ir.Value {
		low, high := x.Before(s.low, at), x.Before(t.high, at)
		return b.Name("bound").Cmp(ir.IntULT, low, high)
	}
	for _, pair := range c.pairs {
		s, t := c.spans[pair[0]], c.spans[pair[1]]
		first, second := startsBeforeEnd(s, t), startsBeforeEnd(t, s)
		overlap := b.Name("overlap").And(first, second)
		if conflict != nil {
			overlap = b.Name("conflict").Or(conflict, overlap)
		}
		conflict = overlap
	}
	return conflict
}

// Fork makes a copy of the loop run instead of it if conflict holds. It returns both, in simplified form.
func Fork(l *loops.Loop, conflict ir.Value) (original, fallback *loops.Loop) {
	f, header, latch, exit, copies := l.Func(), l.Header(), l.Latch(), l.Exits()[0], edit.Mapping{}
	top, blocks := l.Preheader(), l.Blocks()
	loopform.Rewrite(l, func() {
		preheader := NewPreheader(header, top)
		copies.CloneBlocks(slices.Concat([]*ir.Block{preheader}, blocks), ".fallback", f, preheader)
		ir.Before(top.Last()).CondBr(conflict, copies.Block(preheader), preheader)
		top.Last().Erase()
		for phi := range exit.Phis {
			phi.AddIncoming(copies.Value(phi.IncomingFor(latch)), copies.Block(latch))
		}
	})
	for _, b := range [...]*ir.Block{header, copies.Block(header)} {
		loopform.DedicateExits(loops.Of(f).HeadedBy(b), edit.KeepPhis)
	}
	return loops.Of(f).HeadedBy(header), loops.Of(f).HeadedBy(copies.Block(header))
}

// NewPreheader puts an empty block between a loop's preheader and its header, which can be copied with the loop.
func NewPreheader(header, old *ir.Block) *ir.Block {
	b := header.Func().NewBlockBefore(header.Name()+".ph", header)
	ir.AtEnd(b).WithLoc(old.Last().Loc()).Br(header)
	body.Redirect(old, b)
	header.ReplacePhiPred(old, b)
	return b
}
