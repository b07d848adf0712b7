package coro

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// This file finds the escaping variables that the ramp needs while there is no frame: before it is allocated, or when
// it may be gone. Clang marks only some of them with !coro.outside.frame.

// belongsToRamp reports whether an escaping variable that no part names must stay on the ramp's stack.
func (p *placement) belongsToRamp(l *local) bool {
	if slices.ContainsFunc(l.accesses, p.allocatesFrame) {
		return true // It is an argument of operator new, or a temporary for one.
	}
	late := slices.DeleteFunc(slices.Clone(l.accesses), func(in *ir.Instr) bool { return !p.afterEnd[in.Block().ID()] })
	if !p.mayLoseFrame || len(late) == 0 {
		return false
	}
	// A parameter and the returned object end with the ramp. Any other variable may be needed in both places.
	isResult := len(l.starts) == 0 && feedsReturn(late)
	if !isResult && !slices.Contains(p.parameterCopies, l.alloca) && p.addressCrosses(l) && p.partMayReach(l) {
		refuse(p.Run, l.alloca, "an escaping variable that may be needed after a suspension is used after "+
			"llvm.coro.end, when the frame may be gone; mark it !coro.outside.frame if only the ramp needs it")
	}
	return true
}

// allocatesFrame reports whether in is a call that runs only if llvm.coro.alloc asks for memory, and before the frame
// exists.
func (p *placement) allocatesFrame(in *ir.Instr) bool {
	tree := dom.Of(p.f)
	if !in.IsCall() || in.Intrinsic() != intrinsic.None || tree.Available(p.begin, in) {
		return false
	}
	for _, question := range usersOf(p.id, intrinsic.CoroAlloc) {
		for _, branch := range ir.UserList(question) {
			if branch.IsCondBr() && tree.EdgeDominates(branch.Block(), branch.Succ(0), in.Block()) {
				return true
			}
		}
	}
	return false
}

// feedsReturn reports whether what some instructions read may be returned, perhaps by way of other variables.
func feedsReturn(readers []*ir.Instr) bool {
	seen := map[*ir.Instr]bool{}
	for work := slices.Clone(readers); len(work) > 0; work = work[1:] {
		in := work[0]
		if in.Is(ir.OpRet) {
			return true
		}
		if seen[in] {
			continue
		}
		seen[in], work = true, append(work, ir.UserList(in)...)
		written := in.Pointer()
		if in.IsMemIntrinsic() {
			written = in.Arg(0)
		}
		if written != nil && in.MayWriteMemory() {
			if object, _ := facts.UnderlyingObject(written).(*ir.Instr); object.Is(ir.OpAlloca) {
				work = append(work, object)
			}
		}
	}
	return false
}

// partMayReach reports whether a part may access a variable through an address that has escaped.
func (p *placement) partMayReach(l *local) bool {
	aa := alias.New(p.f)
	for in := range p.f.Instrs {
		if !p.code.holds[in.Block().ID()] || p.code.omitted[in] {
			continue
		}
		// These are declared to touch all memory only so that they keep their place.
		switch in.Intrinsic() {
		case intrinsic.CoroSave, intrinsic.CoroSuspend, intrinsic.CoroEnd, intrinsic.CoroFree:
			continue
		}
		if !in.IsLifetimeMarker() && aa.ModRef(in, alias.Location{Ptr: l.alloca}) != ir.NoAccess {
			return true
		}
	}
	return false
}
