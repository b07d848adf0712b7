// Package body holds the questions about a loop's blocks, and the edits of them, that several loop passes share.
package body

import (
	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// Size estimates the machine instructions in some blocks.
func Size(blocks ...*ir.Block) int {
	size := 0
	for _, b := range blocks {
		for in := range b.Instrs {
			if !cost.OnlyFeedsAssume(in) {
				size += cost.Size(in)
			}
		}
	}
	return size
}

// Has reports whether an instruction in the blocks passes a test.
func Has(blocks []*ir.Block, test func(*ir.Instr) bool) bool {
	for _, b := range blocks {
		for in := range b.Instrs {
			if test(in) {
				return true
			}
		}
	}
	return false
}

// IsUsedOutside reports whether an instruction of a loop has a user outside it. For a token, no phi stands between.
func IsUsedOutside(l *loops.Loop, in *ir.Instr) bool {
	for user := range in.Users() {
		if !l.Contains(user.Block()) {
			return true
		}
	}
	return false
}

// LeaksToken reports whether a token that the loop makes is used after it. Such a use refers to the last iteration,
// and no phi can carry the token out of a copy.
func LeaksToken(l *loops.Loop) bool {
	return Has(l.Blocks(), func(in *ir.Instr) bool { return in.Type().IsTokenLike() && IsUsedOutside(l, in) })
}

// NeedsBundle reports whether in is a call that could stand in b only with a bundle that names b's funclet.
func NeedsBundle(in *ir.Instr, b *ir.Block) bool {
	if !in.IsCall() || in.Intrinsic() != intrinsic.None {
		return false
	}
	pad, known := libcalls.Funclet(b)
	return pad != nil || !known
}

// Redirect makes a preheader lead to another block, and leaves all phis to the caller. An indirectbr has to go,
// since it would still jump to the header's address.
func Redirect(preheader, target *ir.Block) {
	old := preheader.Last()
	if !old.Is(ir.OpIndirectBr) {
		old.SetSucc(0, target)
		return
	}
	ir.Before(old).Br(target)
	old.Erase()
}

// Jump replaces b's conditional branch by a jump to one of its two targets. Unlike [edit.JumpTo], it drops the loop's
// metadata, and erases neither the condition nor a phi, so that what the caller knows of them stays valid.
func Jump(b, target *ir.Block) {
	branch := b.Last()
	other := branch.Succ(0)
	if other == target {
		other = branch.Succ(1)
	}
	edit.RemoveEdge(b, other, edit.KeepPhis)
	ir.Before(branch).Br(target)
	branch.Erase()
}
