// Package instsimplify replaces instructions by constants or by values that already exist, and erases what is
// then unused. It creates nothing. The rules, and why each is legal, are in package simplify.
//
//	%both = or i8 %x, %y
//	%same = and i8 %both, %y     =>     ret i8 %y
//	ret i8 %same
package instsimplify

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the instsimplify pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		// The first round looks at everything, and each later one at the users of what the last replaced.
		for pending := round(f, nil); len(pending) > 0; pending = round(f, pending) {
			run.Poll()
		}
	}
}

// round tries the pending instructions, or all if that is nil, and returns the users of those that it has replaced.
func round(f *ir.Function, pending map[*ir.Instr]bool) map[*ir.Instr]bool {
	next, tree := map[*ir.Instr]bool{}, dom.Of(f)
	var unused []*ir.Instr
	for b := range f.Blocks {
		if !tree.Reachable(b) {
			continue // An instruction there may be its own operand.
		}
		for in := range b.Instrs {
			switch {
			case pending != nil && !pending[in]:
			case !in.HasUses():
				unused = append(unused, in)
			default:
				if v := simplify.Instruction(in); v != nil {
					for user := range in.Users() {
						next[user] = true
					}
					in.ReplaceAllUsesWith(v)
					unused = append(unused, in)
				}
			}
		}
		for _, in := range slices.Backward(unused) {
			edit.EraseIfDead(in)
		}
		unused = unused[:0]
	}
	return next
}
