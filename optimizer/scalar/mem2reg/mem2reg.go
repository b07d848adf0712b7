// Package mem2reg is SSA construction: it turns the entry block's allocas that are only loaded and stored into values.
// Package promote has the algorithm.
//
//	if (c) store 1, %x; else store 2, %x;
//	%v = load %x                               =>      %v = phi [1, then], [2, else]
package mem2reg

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/promote"
)

// New returns the mem2reg pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, r *pass.Run) {
	var allocas []*ir.Instr
	for in := range f.Entry().Instrs {
		if in.Is(ir.OpAlloca) {
			allocas = append(allocas, in)
		}
	}
	for len(allocas) > 0 {
		r.Poll()
		allocas = slices.DeleteFunc(allocas, func(in *ir.Instr) bool { return in.Erased() || !promote.Possible(in) })
		held := heldIn(allocas)
		promote.Allocas(allocas)
		allocas = held // With the stores of their addresses gone, these may be free.
	}
}

// heldIn returns, in the order of the text, the entry block's allocas whose addresses are stored in some others.
func heldIn(allocas []*ir.Instr) (held []*ir.Instr) {
	for _, alloca := range allocas {
		for user := range alloca.Users() {
			if !user.Is(ir.OpStore) || !user.AccessType().IsPtr() {
				continue
			}
			other := match.Op(facts.UnderlyingObject(user.Operand(0)), ir.OpAlloca)
			if other != nil && other.Block().IsEntry() {
				held = append(held, other)
			}
		}
	}
	slices.SortFunc(held, func(a, b *ir.Instr) int { return a.ID() - b.ID() })
	return slices.Compact(held)
}
