package unroll

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/target"
)

// mostCopies and largestRequest bound even what a pragma or a flag asks for.
const (
	mostCopies     = 1 << 16
	largestRequest = 1 << 20
)

// budget says how one loop may grow.
type budget struct {
	// fullSize and partialSize bound the code that takes the loop's place, and the body of a loop that stays.
	fullSize, partialSize int
	// boost is the percentage of fullSize that is allowed for copies that simplify.
	boost int
	// overhead is the part of a loop that is not repeated: its test and branch.
	overhead                     int
	partial, runtime, upperBound bool
}

// The sizes, which are LLVM's.
const (
	usualSize  = 150
	largerSize = 300 // at -O3, and where lanes can diverge
	// A loop's test and branch cost more where they must update a mask of lanes.
	usualOverhead, divergentOverhead = 2, 5
	// loopBuffer is the micro-operations that a processor with such a buffer replays without decoding them again.
	loopBuffer = 28
)

// budgetFor returns the budget of a loop that has the given size now.
func (s *settings) budgetFor(l *loops.Loop, size int) budget {
	f := l.Func()
	b := budget{fullSize: usualSize, partialSize: usualSize, boost: s.boostPercent, overhead: usualOverhead}
	if s.level == aggressive {
		b.fullSize = largerSize
	}
	switch machine := target.Of(f); {
	case machine.HasDivergence(f):
		b.fullSize, b.overhead, b.partial = max(largerSize, privateArrayBonus(l)), divergentOverhead, true
	case machine.HasLoopBuffer(f) && !body.Has(l.Blocks(), isRealCall):
		b.partialSize, b.partial, b.runtime, b.upperBound = loopBuffer, true, true, true
	}
	if f.OptimizesForSize() || s.level == small {
		b.fullSize, b.partialSize, b.boost = size+1, 0, 100
	}
	b.fullSize = min(s.fullSize.or(b.fullSize), largestRequest)
	b.partialSize = min(s.partialSize.or(b.partialSize), largestRequest)
	b.partial, b.runtime = s.partial.or(b.partial), s.runtime.or(b.runtime)
	b.upperBound = s.upperBound.or(b.upperBound)
	return b
}

func isRealCall(in *ir.Instr) bool { return in.IsCall() && in.Intrinsic() == intrinsic.None }

// privateArrayBonus is the budget of a loop that indexes a small array on the stack, which constant indices would put
// in registers.
func privateArrayBonus(l *loops.Loop) int {
	const bonus, registerBytes = 2700, 960
	for in := range l.Instrs {
		if !in.Is(ir.OpGEP) || l.HasInvariantOperands(in) {
			continue
		}
		if array := match.Op(facts.UnderlyingObject(in), ir.OpAlloca); array != nil && array.IsStaticAlloca() {
			if size, ok := facts.AllocaSize(in.Layout(), array); ok && size <= registerBytes {
				return bonus
			}
		}
	}
	return 0
}
