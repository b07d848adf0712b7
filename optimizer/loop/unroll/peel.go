package unroll

import (
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

const (
	peeledOption = "llvm.loop.peeled.count"
	never        = mostCopies + 1 // more iterations than are ever peeled
)

// canPeel reports whether so many iterations may go before the loop. Lanes that met in a convergent call of the loop
// would be spread over its copies.
func (p *planner) canPeel(count int) bool { return !p.convergent && count*p.size < largestRequest }

// peelCount returns after how many iterations a phi stops changing or a comparison has a known result, or 0.
func (p *planner) peelCount() int {
	l, mostPeeled := p.loop, p.settings.mostPeeled
	if l.NumChildren() > 0 || !p.canPeel(p.settings.forcedPeelCount) {
		return 0
	}
	if p.settings.forcedPeelCount > 0 {
		return p.settings.forcedPeelCount
	}
	limit := min(mostPeeled, p.fullSize/p.size-1)
	if !p.settings.peeling || limit < 1 {
		return 0
	}
	count, known := 0, map[ir.Value]int{}
	for phi := range l.Header().Phis {
		if n := settlesAfter(l, phi, known); n <= limit {
			count = max(count, n)
		}
	}
	if p.maxTrips > 0 {
		limit = min(limit, p.maxTrips-2)
	}
	for in := range l.Instrs {
		if in.Is(ir.OpSelect) || in.IsCondBr() && in.Block() != l.Latch() {
			count = max(count, decidedAfter(l, in.Cond(), limit, 0))
		}
	}
	if l.Option(peeledOption).IntAt(1) > uint64(mostPeeled-count) {
		return 0
	}
	return count
}

// settlesAfter returns the number of iterations after which v is invariant, or at least never.
func settlesAfter(l *loops.Loop, v ir.Value, known map[ir.Value]int) int {
	if l.IsInvariant(v) {
		return 0
	}
	if n, ok := known[v]; ok {
		return n
	}
	known[v] = never
	switch in := v.(*ir.Instr); {
	case in.IsPhi() && in.Block() == l.Header():
		known[v] = settlesAfter(l, in.IncomingFor(l.Latch()), known) + 1
	case in.Op().IsBinary() || in.Op().IsCompare() || in.Op().IsCast():
		first, last := in.Operand(0), in.Operand(in.NumOperands()-1)
		known[v] = max(settlesAfter(l, first, known), settlesAfter(l, last, known))
	}
	return known[v]
}

// decidedAfter returns the number of iterations, up to limit, after which a comparison of a counter keeps one
// result, or 0.
func decidedAfter(l *loops.Loop, cond ir.Value, limit, depth int) int {
	const deepest = 4
	left, right, ok := match.LogicalAnd(cond)
	if !ok {
		left, right, ok = match.LogicalOr(cond)
	}
	if ok && depth < deepest {
		return max(decidedAfter(l, left, limit, depth+1), decidedAfter(l, right, limit, depth+1))
	}
	pred, left, right, ok := match.ICmp(cond)
	if !ok || !left.Type().IsInt() {
		return 0
	}
	se := scev.Of(l.Func())
	counter, bound := se.Of(left), se.Of(right)
	if !counter.IsAffineIn(l) {
		counter, bound, pred = bound, counter, pred.Swapped()
	}
	if !counter.IsAffineIn(l) || !se.IsInvariant(bound, l) || !isMonotonic(se, counter, pred) {
		return 0
	}
	if se.IsKnown(pred, counter, bound) || se.IsKnown(pred.Inverse(), counter, bound) {
		return 0 // It is decided without peeling.
	}
	value, n := counter.Start(), 0
	if !se.IsKnown(pred, value, bound) {
		pred = pred.Inverse()
	}
	for ; n < limit && se.IsKnown(pred, value, bound); n++ {
		value = se.Add(value, se.Step(counter))
	}
	if !se.IsKnown(pred.Inverse(), value, bound) {
		return 0
	}
	if pred == ir.IntNE { // The one iteration in which they are equal has to go too.
		n++
	}
	if n > limit {
		return 0
	}
	return n
}

// isMonotonic reports whether a counter cannot wrap in a way that would bring an earlier result of pred back.
func isMonotonic(se *scev.Analysis, counter *scev.Expr, pred ir.Predicate) bool {
	switch flags := counter.Flags() | se.ProveFlags(counter); {
	case pred.IsEquality():
		return flags != 0
	case pred.IsSigned():
		return flags.Has(scev.NSW)
	default:
		return flags.Has(scev.NUW)
	}
}

// peel puts copies of the first iterations before the loop. With final, the loop is not unrolled afterwards.
func peel(l *loops.Loop, count int, final bool, run *pass.Run) {
	s, f, c := shapeOf(l), l.Func(), l.Func().Context()
	body.ConfineScopes(l, l.Blocks())
	total := int(l.Option(peeledOption).IntAt(1)) + count
	l.ReplaceOptions(peeledOption, c.Tuple(c.MDString(peeledOption), ir.MDValueOf(c.I32(total))))
	if final {
		disable(l)
	}
	loopform.Rewrite(l, func() {
		top := s.preheader.Last().SplitBefore(s.header.Name() + ".peel.begin")
		next := top.Last().SplitBefore(s.header.Name() + ".peel.next")
		preheader := next.Last().SplitBefore(s.preheader.Name() + ".peel.newph")
		var copied edit.Mapping
		start := func(phi *ir.Instr) ir.Value {
			if copied == nil {
				return phi.IncomingFor(preheader)
			}
			return copied.Value(phi.IncomingFor(s.latch))
		}
		for range count {
			run.Poll()
			copied, _ = s.copyIteration(".peel", next, start)
			top.Last().SetSucc(0, copied.Block(s.header))
			branch := copied.Block(s.latch).Last()
			branch.ReplaceOperand(copied.Block(s.header), next)
			edit.Forget(branch, edit.LoopID)
			top, next = next, next.Last().SplitBefore(s.header.Name()+".peel.next")
		}
		for phi := range s.header.Phis {
			phi.SetIncomingFor(preheader, start(phi))
		}
	})
	if l = loops.Of(f).HeadedBy(s.header); l != nil {
		loopform.DedicateExits(l, edit.KeepPhis)
		foldDecidedComparisons(l)
		tidy(s.blocks)
		proveCounters(l)
	}
}

// foldDecidedComparisons collects what peeling was for.
func foldDecidedComparisons(l *loops.Loop) {
	// All are decided before any is replaced, so that scalar evolution need not start afresh for each.
	se := scev.Of(l.Func())
	var decided []*ir.Instr
	var results []bool
	for in := range l.Instrs {
		if pred, x, y, ok := match.ICmp(in); ok && x.Type().IsInt() {
			if result, known := se.Decide(in, pred, se.Of(x), se.Of(y)); known {
				decided, results = append(decided, in), append(results, result)
			}
		}
	}
	for i, in := range decided {
		in.ReplaceAllUsesWith(ir.Bool(in.Type(), results[i]))
	}
}
