// Package mem2reg turns the entry block's allocas that are only loaded and stored into SSA values.
package mem2reg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/promote"
)

// New returns the mem2reg pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, _ *pass.Run) {
	for { // Promoting a pointer can free the alloca whose address it held.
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
