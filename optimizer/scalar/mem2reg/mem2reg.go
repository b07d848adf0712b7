// Package mem2reg is SSA construction: it turns the entry block's allocas that are only loaded and stored into values.
// Package promote has the algorithm.
//
//	if (c) store 1, %x; else store 2, %x;
//	%v = load %x                               =>      %v = phi [1, then], [2, else]
package mem2reg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/promote"
)

// New returns the mem2reg pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, r *pass.Run) {
	for { // Promoting a pointer can free the alloca whose address it held.
		r.Poll()
		var allocas []*ir.Instr
		for in := range f.Entry().Instrs {
			if in.Is(ir.OpAlloca) && promote.Possible(in) {
				allocas = append(allocas, in)
			}
		}
		if allocas == nil {
			return
		}
		promote.Allocas(allocas)
	}
}
