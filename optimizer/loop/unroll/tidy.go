package unroll

import (
	"github.com/lithe/lithe/analysis/loops"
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
