package body

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// Certainty knows which instructions are sure to run once the loop is entered.
type Certainty struct {
	loop    *loops.Loop
	reached map[*ir.Block]bool
	// stops holds each block's first instruction that may not pass control on.
	stops map[*ir.Block]*ir.Instr
}

// NewCertainty returns the answers for a loop. They stay right while instructions leave it.
func NewCertainty(l *loops.Loop) *Certainty { return &Certainty{loop: l} }

// AlwaysRuns reports whether the first iteration is sure to come to an instruction of the loop.
func (c *Certainty) AlwaysRuns(in *ir.Instr) bool {
	b := in.Block()
	if c.reached == nil {
		c.reached, c.stops = map[*ir.Block]bool{}, map[*ir.Block]*ir.Instr{}
	}
	reached, known := c.reached[b]
	if !known {
		reached = c.alwaysReaches(b)
		c.reached[b] = reached
	}
	stop := c.stopIn(b)
	return reached && (stop == nil || !stop.ComesBefore(in))
}

func (c *Certainty) stopIn(b *ir.Block) *ir.Instr {
	stop, known := c.stops[b]
	if !known || stop != nil && stop.Block() != b {
		for stop = b.First(); stop != nil && facts.TransfersExecution(stop); {
			stop = stop.Next()
		}
		c.stops[b] = stop
	}
	return stop
}

// alwaysReaches reports whether every path of the first iteration comes to target. A path can miss it in four ways:
// by going back to the header, by stopping in a call, by staying in an inner cycle, and by leaving the loop.
func (c *Certainty) alwaysReaches(target *ir.Block) bool {
	l := c.loop
	tree := dom.Of(l.Func())
	if slices.ContainsFunc(l.Latches(), func(latch *ir.Block) bool { return !tree.Dominates(target, latch) }) {
		return false
	}
	passed := map[*ir.Block]bool{}
	for _, b := range l.Blocks() {
		if tree.Dominates(target, b) {
			continue
		}
		if passed[b] = true; c.stopIn(b) != nil {
			return false
		}
		for succ := range b.Succs {
			if passed[succ] && !mustEnd(loops.Of(l.Func()).HeadedBy(succ), b) {
				return false
			}
			if !l.Contains(succ) && !c.staysAtFirst(b) {
				return false
			}
		}
	}
	return true
}

// mustEnd reports whether the back edge from latch belongs to an inner loop that cannot run for ever.
func mustEnd(inner *loops.Loop, latch *ir.Block) bool {
	return inner != nil && inner.Contains(latch) && inner.MustProgress() && !Has(inner.Blocks(), scev.MakesProgress)
}

// staysAtFirst reports whether an exiting block cannot leave the loop in the first iteration.
func (c *Certainty) staysAtFirst(b *ir.Block) bool {
	l, branch := c.loop, b.Last()
	if !branch.IsCondBr() {
		return false
	}
	cond := branch.Cond()
	if compare := match.Instr(cond); compare != nil && compare.Op().IsCompare() && l.Preheader() != nil {
		operands := compare.OperandList()
		for i, v := range operands {
			if phi := match.Op(v, ir.OpPhi); phi != nil && phi.Block() == l.Header() {
				operands[i] = phi.IncomingFor(l.Preheader())
			} else if !l.IsInvariant(v) {
				return false
			}
		}
		atEntry := simplify.At(l.Preheader().Last()).WithoutUndef()
		cond = atEntry.Compare(compare.Predicate(), operands[0], operands[1], 0)
	}
	known, ok := cond.(*ir.ConstInt)
	return ok && l.Contains(branch.TargetFor(known))
}
