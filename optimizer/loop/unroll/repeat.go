package unroll

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

// exitTest is a branch that can leave the loop, with what is known about the iterations in which it does.
type exitTest struct {
	block    *ir.Block
	exitEdge int
	// trips is the only iteration, counted from 1, in which it can leave, or 0.
	// That iteration is divisible by multiple.
	trips, multiple int
}

func exitTests(l *loops.Loop) []exitTest {
	var tests []exitTest
	se := scev.Of(l.Func())
	for _, b := range l.Exiting() {
		if b.Last().IsCondBr() {
			test := exitTest{block: b, trips: se.ExitCount(l, b).Exact.Trips(), multiple: se.ExitTripMultiple(l, b)}
			if l.Contains(b.Succ(0)) {
				test.exitEdge = 1
			}
			tests = append(tests, test)
		}
	}
	return tests
}

// staysIn reports whether the test cannot leave in copy n of count, counted from 1.
func (t exitTest) staysIn(n, count int) bool {
	if t.trips > 0 {
		return n%count != t.trips%count
	}
	// The iterations of copy n are n modulo count. One is a multiple only if the greatest common divisor divides n.
	common := count
	for rest := t.multiple; rest != 0; {
		common, rest = rest, common%rest
	}
	return n%common != 0
}

// skipsTest reports whether copy n, counted from 1, can do without an exit test. With allOrNothing, the loop leaves
// in its first iteration or in its last.
func (p plan) skipsTest(test exitTest, n int, allOrNothing bool) bool {
	if p.complete && n == p.count {
		return false // Some test must end the last iteration.
	}
	return test.staysIn(n, p.count) || allOrNothing && n > 1
}

// repeat chains the copies of the body, and removes the tests that they do not need.
func (p plan) repeat(l *loops.Loop, run *pass.Run) {
	f, s, tests := l.Func(), shapeOf(l), exitTests(l)
	allOrNothing := p.complete && len(s.exitEdges) == 1 && scev.Of(f).Count(l).MaxOrZero
	var rest *remainder
	if p.remainder {
		if rest = newRemainder(l, p.count, p.forced); rest != nil {
			tests[0].trips, tests[0].multiple = 0, p.count
		} else if !p.forced {
			return
		}
	}
	p.remark(run, s.header.Last(), rest != nil)
	if p.requested && !p.complete {
		disable(l)
	}
	body.ConfineScopes(l, l.Blocks())
	var blocks []*ir.Block
	loopform.Rewrite(l, func() {
		if rest != nil {
			rest.splitOff(&s)
		}
		var copies []edit.Mapping
		copies, blocks = s.chain(p.count, run)
		for _, test := range tests {
			for i, copied := range copies {
				if p.skipsTest(test, i+1, allOrNothing) {
					b := copied.Block(test.block)
					body.Jump(b, b.Succ(1-test.exitEdge))
				}
			}
		}
		if p.complete {
			s.cutBackEdge(copies[p.count-1].Block(s.latch))
		}
		ends := make([]*ir.Instr, p.count)
		for i, copied := range copies {
			ends[i] = copied.Block(s.latch).Last()
		}
		joinIterations(ends)
	})
	tidy(slices.DeleteFunc(blocks, (*ir.Block).Erased))
	// With a remainder, the loop is left by a new counter, which says nothing about the old ones.
	if l = loops.Of(f).HeadedBy(s.header); l != nil && rest == nil {
		proveCounters(l)
	}
	if rest != nil && p.count > 2 {
		if second := loops.Of(f).HeadedBy(rest.header); second != nil {
			disable(second)
		}
	}
}

func (p plan) remark(run *pass.Run, at *ir.Instr, hasRemainder bool) {
	switch count := strconv.Itoa(p.count); {
	case p.complete:
		run.Remark(pass.Passed, at, "FullyUnrolled", "completely unrolled loop with {UnrollCount} iterations", count)
	case hasRemainder:
		run.Remark(pass.Passed, at, "PartialUnrolled",
			"unrolled loop by a factor of {UnrollCount} with run-time trip count", count)
	default:
		run.Remark(pass.Passed, at, "PartialUnrolled", "unrolled loop by a factor of {UnrollCount}", count)
	}
}

// chain puts count-1 copies after the body. It returns a mapping for each iteration, and all the blocks.
func (s *shape) chain(count int, run *pass.Run) ([]edit.Mapping, []*ir.Block) {
	copies, blocks, after := []edit.Mapping{{}}, slices.Clone(s.blocks), s.latch.Next()
	for i := 1; i < count; i++ {
		run.Poll()
		fromPrevious := func(phi *ir.Instr) ir.Value { return copies[i-1].Value(phi.IncomingFor(s.latch)) }
		copied, added := s.copyIteration("."+strconv.Itoa(i), after, fromPrevious)
		copies, blocks = append(copies, copied), append(blocks, added...)
	}
	last := copies[count-1]
	for phi := range s.header.Phis {
		v := last.Value(phi.IncomingFor(s.latch))
		phi.RemoveIncoming(phi.IncomingIndex(s.latch))
		phi.AddIncoming(v, last.Block(s.latch))
	}
	for i, copied := range copies {
		branch := copied.Block(s.latch).Last()
		branch.ReplaceOperand(copied.Block(s.header), copies[(i+1)%count].Block(s.header))
		if i < count-1 {
			edit.Forget(branch, edit.LoopID)
		}
	}
	return copies, blocks
}

// cutBackEdge ends the last iteration of a loop that cannot start another.
func (s *shape) cutBackEdge(latch *ir.Block) {
	switch branch := latch.Last(); {
	case !branch.IsCondBr():
		edit.MakeUnreachable(branch, edit.KeepPhis)
	case branch.Succ(0) == s.header:
		body.Jump(latch, branch.Succ(1))
	default:
		body.Jump(latch, branch.Succ(0))
	}
	edit.FoldSinglePredPhis(s.header)
}

// joinIterations merges each latch that is left with a jump, given in order, with the block that it jumps to.
func joinIterations(latchEnds []*ir.Instr) {
	for _, end := range latchEnds {
		if end.IsJump() {
			edit.MergeIntoPred(end.Succ(0))
		}
	}
}
