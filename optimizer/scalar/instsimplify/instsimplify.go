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
		s := simplifier{tree: dom.Of(f)}
		// The first round looks at everything, and each later one at the users of what the last replaced.
		for b := range f.Blocks {
			run.Poll()
			for in := range b.Instrs {
				s.visit(in)
			}
			s.eraseUnused()
		}
		for len(s.again) > 0 {
			run.Poll()
			round := s.again
			s.again = nil
			slices.SortFunc(round, func(a, b *ir.Instr) int { return a.ID() - b.ID() }) // That is the text's order.
			for _, in := range slices.Compact(round) {
				s.visit(in)
			}
			s.eraseUnused()
		}
	}
}

type simplifier struct {
	tree          *dom.Tree
	again, unused []*ir.Instr
}

func (s *simplifier) visit(in *ir.Instr) {
	if in.Erased() || !s.tree.Reachable(in.Block()) { // An unreachable instruction may be its own operand.
		return
	}
	if in.HasUses() {
		v := simplify.Instruction(in)
		if v == nil {
			return
		}
		s.again = slices.AppendSeq(s.again, in.Users())
		in.ReplaceAllUsesWith(v)
	}
	s.unused = append(s.unused, in)
}

func (s *simplifier) eraseUnused() {
	for _, in := range slices.Backward(s.unused) {
		edit.EraseIfDead(in)
	}
	s.unused = s.unused[:0]
}
