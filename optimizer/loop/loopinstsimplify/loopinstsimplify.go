// Package loopinstsimplify replaces a loop's instructions by values that already exist, and keeps LCSSA form.
// It is instsimplify for use between loop passes, where unswitching or rotation has just made operands constant.
//
//	x = select true, a, b; y = x + 0; use y   =>   use a
package loopinstsimplify

import (
	"maps"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the loop-instsimplify pass.
func New(*pass.Params) pass.Loop {
	return func(unit *pass.LoopUnit) {
		for changed := sweep(unit.Loop(), nil); len(changed) > 0; {
			unit.Poll()
			changed = sweep(unit.Loop(), changed)
		}
	}
}

// sweep simplifies the chosen instructions, and their users. It returns the users that it had already passed.
// For nil it starts from all but those of inner loops, which have had their turn.
func sweep(l *loops.Loop, chosen map[*ir.Instr]bool) map[*ir.Instr]bool {
	info, all := loops.Of(l.Func()), chosen == nil
	if all {
		chosen = map[*ir.Instr]bool{}
	}
	var unused []*ir.Instr
	for in := range l.Instrs {
		if !chosen[in] && (!all || info.For(in.Block()) != l) {
			continue
		}
		delete(chosen, in)
		if in.HasUses() {
			v := simplify.Instruction(in)
			if v == nil || !loopform.CanReplace(info, in, v) {
				continue
			}
			for user := range in.Users() {
				if l.Contains(user.Block()) {
					chosen[user] = true
				}
			}
			in.ReplaceAllUsesWith(v)
		}
		if edit.IsDead(in) {
			unused = append(unused, in)
		}
	}
	for _, in := range unused {
		if !in.Erased() {
			edit.EraseIfDead(in)
		}
	}
	maps.DeleteFunc(chosen, func(in *ir.Instr, _ bool) bool { return in.Erased() })
	return chosen
}
