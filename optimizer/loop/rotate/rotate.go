// Package rotate is loop inversion: it moves a loop's test from its top to its bottom. Each iteration then takes one
// branch, and the body runs at least once whenever the loop is entered, so that licm may hoist what could trap.
//
//	while (c) { body }   =>   if (c) do { body } while (c)
//
// The header is copied once, into the preheader (guard.go), unless the latch is small enough to move up (latch.go).
package rotate

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the loop-rotate pass.
func New(params *pass.Params) pass.Loop {
	duplicate := params.Bool("header-duplication", true)
	largestHeader := params.Threshold("max-header-size", "rotation-max-header-size", 16,
		"The size of the largest header that is copied")
	if params.Bool("prepare-for-lto", false) {
		params.Reject("prepare-for-lto is not supported: lithe has no link-time pipeline")
	}
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if l.Latch() == nil {
			return
		}
		limit := 0
		if duplicate && !unit.Func.HasFnAttr(ir.AttrMinSize) || l.Enabled("llvm.loop.vectorize.enable") {
			limit = largestHeader
		}
		folded := foldLatch(l)
		if l = unit.Loop(); shouldRotate(l, folded, limit) {
			unit.Header = rotate(l)
		}
	}
}

// arms returns the targets of the header's branch that stay in the loop and that leave it.
func arms(l *loops.Loop) (stay, exit *ir.Block) {
	stay, exit = l.Header().Succ(0), l.Header().Succ(1)
	if l.Contains(exit) {
		return exit, stay
	}
	return stay, exit
}

// shouldRotate reports whether the header tests for an exit, and may be copied if it is no larger than limit.
func shouldRotate(l *loops.Loop, latchFolded bool, limit int) bool {
	header := l.Header()
	if l.Latch() == header || !header.Last().IsCondBr() || !l.IsExiting(header) {
		return false
	}
	stay, exit := arms(l)
	if l.IsRotated() && !latchFolded && !hasPhiOnlyFor(header, exit) {
		return false
	}
	canCopy := body.Size(header) <= limit && !body.Has([]*ir.Block{header}, mustStayOne)
	return canCopy && l.IsSimplified() && stay.SinglePred() != nil
}

// mustStayOne is true of an alloca with lifetime markers too, since those cannot take a phi.
func mustStayOne(in *ir.Instr) bool {
	if in.Is(ir.OpAlloca) {
		return in.Marked(ir.MarkSwiftError) || slices.ContainsFunc(ir.UserList(in), (*ir.Instr).IsLifetimeMarker)
	}
	return !edit.CanDuplicate(in)
}

// hasPhiOnlyFor reports whether rotation would remove a phi, which pays even if the latch already leaves the loop.
func hasPhiOnlyFor(header, exit *ir.Block) bool {
	for phi := range header.Phis {
		if !slices.ContainsFunc(ir.UserList(phi), func(user *ir.Instr) bool { return user.Block() != exit }) {
			return true
		}
	}
	return false
}
