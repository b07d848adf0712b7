package unroll

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/expand"
)

// remainder makes a loop's trip count a multiple of count, by leaving the other iterations to a copy that follows it:
//
//	if (trips >= count) do body while (++i != trips - extra)
//	if (extra != 0)     do body while (++j != extra)
type remainder struct {
	count int
	// trips may have wrapped to 0, which backEdges cannot.
	trips, backEdges ir.Value
	// header is that of the copy.
	header *ir.Block
}

// newRemainder computes the trip count in the preheader. It returns nil unless only the latch leaves the loop, after
// a known count.
func newRemainder(l *loops.Loop, count int, atAnyCost bool) *remainder {
	if exiting := l.Exiting(); len(exiting) != 1 || exiting[0] != l.Latch() {
		return nil
	}
	x, at := expand.New(l.Func()), l.Preheader().Last()
	backEdges := x.SE.ExitCount(l, l.Latch()).Exact
	if backEdges == nil || !backEdges.Type().IsInt() || bits.Len(uint(count)) >= backEdges.Width() {
		return nil
	}
	trips := x.SE.Add(backEdges, x.SE.Int(backEdges.Width(), 1))
	if !x.CanExpand(trips, at) || !atAnyCost && !x.IsCheap(at, trips) {
		return nil
	}
	r := &remainder{count: count, trips: x.Before(trips, at)}
	if !facts.At(at).NotUndefOrPoison(r.trips) { // The loop may never have come to its test.
		r.trips = ir.Before(at).Freeze(r.trips)
	}
	r.backEdges = ir.Before(at).Add(r.trips, ir.Int(r.trips.Type(), -1))
	x.Finish()
	return r
}

// extra computes trips modulo count.
func (r *remainder) extra(b *ir.Builder) ir.Value {
	t := r.trips.Type()
	if r.count&(r.count-1) == 0 {
		return b.Name("xtraiter").And(r.trips, ir.Int(t, int64(r.count-1)))
	}
	// A power of two divides the modulus, so that a wrap of trips does no harm. Any other count needs backEdges.
	count := ir.Int(t, int64(r.count))
	sum := b.Add(b.Binary(ir.OpURem, r.backEdges, count), ir.Int(t, 1))
	return b.Name("xtraiter").Binary(ir.OpURem, sum, count)
}

// splitOff adds the copy, and updates s to describe the first loop.
func (r *remainder) splitOff(s *shape) {
	f, t, guard, exit := s.header.Func(), r.trips.Type(), s.preheader, s.exitEdges[0][1]
	s.preheader = guard.Last().SplitBefore(guard.Name() + ".new")
	between := edit.SplitPreds(exit, []*ir.Block{s.latch}, ".unr-lcssa", edit.KeepPhis)
	entry := f.NewBlockBefore(s.header.Name()+".epil.preheader", exit)
	copied := edit.Mapping{s.preheader: entry}
	blocks := copied.CloneBlocks(s.blocks, ".epil", f, exit)
	edit.RenewScopes(blocks)
	leave := f.NewBlockBefore(exit.Name()+".epilog-lcssa", exit)
	latch := copied.Block(s.latch)
	latch.Last().ReplaceOperand(between, leave)
	r.header = blocks[0]

	// The exit gets its values from whichever loop ran last.
	for phi := range exit.Phis {
		last := ir.AtEnd(leave).Name(phi.Name() + ".ph").Phi(phi.Type())
		last.AddIncoming(copied.Value(phi.IncomingFor(between).(*ir.Instr).Operand(0)), latch)
		phi.AddIncoming(last, leave)
	}
	// The second loop starts where the first has stopped, or at the beginning if that was skipped.
	for phi := range s.header.Phis {
		reached := ir.Before(between.Last()).Name(phi.Name() + ".unr").Phi(phi.Type())
		reached.AddIncoming(phi.IncomingFor(s.latch), s.latch)
		start := ir.AtEnd(entry).Name(phi.Name() + ".epil.init").Phi(phi.Type())
		start.AddIncoming(phi.IncomingFor(s.preheader), guard)
		start.AddIncoming(reached, between)
		copied[phi].(*ir.Instr).SetIncomingFor(entry, start)
	}
	ir.AtEnd(entry).Br(r.header)
	ir.AtEnd(leave).Br(exit)

	b := ir.Before(guard.Last())
	extra := r.extra(b)
	branchInstead(guard, b.Cmp(ir.IntULT, r.backEdges, ir.Int(t, int64(r.count-1))), entry, s.preheader)
	hasRest := ir.Before(between.Last()).Name("lcmp.mod").Cmp(ir.IntNE, extra, ir.Zero(t))
	branchInstead(between, hasRest, entry, exit)
	countUpTo(ir.Before(s.preheader.Last()).Name("unroll_iter").Sub(r.trips, extra), s.preheader, s.latch, "niter")
	if r.count == 2 {
		edit.JumpTo(latch, leave, edit.FoldPhis) // One iteration at most is left over.
	} else {
		countUpTo(extra, entry, latch, "epil.iter")
	}
	s.exitEdges[0][1] = between
}

func branchInstead(b *ir.Block, cond ir.Value, then, otherwise *ir.Block) {
	old := b.Last()
	ir.Before(old).CondBr(cond, then, otherwise)
	old.Erase()
}

// countUpTo makes a loop leave after so many iterations, by a counter of its own.
func countUpTo(trips ir.Value, preheader, latch *ir.Block, name string) {
	header, branch, t := preheader.Succ(0), latch.Last(), trips.Type()
	counter := ir.Before(header.FirstNonPhi()).Name(name).Phi(t)
	next := ir.Before(branch).Name(name+".next").Add(counter, ir.Int(t, 1))
	counter.AddIncoming(ir.Zero(t), preheader)
	counter.AddIncoming(next, latch)
	pred, old := ir.IntEQ, branch.Cond()
	if branch.Succ(0) == header {
		pred = ir.IntNE
	}
	branch.SetOperand(0, ir.Before(branch).Name(name+".cmp").Cmp(pred, next, trips))
	edit.EraseIfDead(old)
}
