package unroll

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
)

// tidy folds what copying has made constant, in blocks that come in reverse postorder.
func tidy(blocks []*ir.Block) {
	info := loops.Of(blocks[0].Func())
	for _, b := range blocks {
		for in := range b.Instrs {
			if v := simplify.Instruction(in); v != nil && loopform.CanReplace(info, in, v) {
				in.ReplaceAllUsesWith(v)
			} else {
				joinSteps(in)
			}
		}
	}
	for _, b := range blocks {
		for in := range b.Instrs {
			edit.EraseIfDead(in)
		}
	}
}

// proveCounters gives the increments in a loop that stays the flags that its new start or step proves.
func proveCounters(l *loops.Loop) {
	var steps []*ir.Instr
	seen := map[*ir.Instr]bool{}
	for work := slices.Collect(l.Header().Phis); len(work) > 0; work = work[1:] {
		for user := range work[0].Users() {
			addsInvariant := user.Is(ir.OpAdd) && (l.IsInvariant(user.Operand(0)) || l.IsInvariant(user.Operand(1)))
			if addsInvariant && l.Contains(user.Block()) && !seen[user] {
				seen[user], work, steps = true, append(work, user), append(steps, user)
			}
		}
	}
	// All are proved before any is added, so that scalar evolution need not start afresh for each.
	se, proven := scev.Of(l.Func()), make([]ir.Flags, len(steps))
	for i, step := range steps {
		proven[i] = se.ProvenFlags(step)
	}
	for i, step := range steps {
		step.AddFlags(proven[i])
	}
}

// (x + a) + b  =>  x + (a + b), so that the copies of a counter do not wait for each other.
func joinSteps(outer *ir.Instr) {
	inner, b, ok := match.BinaryInt(outer, ir.OpAdd)
	x, a, innerOK := match.BinaryInt(inner, ir.OpAdd)
	if !ok || !innerOK {
		return
	}
	sum, overflows := a.SAddOverflow(b)
	outer.SetOperand(0, x)
	outer.SetOperand(1, ir.IntOf(outer.Type(), sum))
	edit.Restate(outer, edit.CommonFlags(outer, inner)&^ir.NSW.If(overflows))
}
