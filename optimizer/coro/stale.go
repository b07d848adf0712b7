package coro

import (
	"slices"

	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/pass"
)

// refuseStaleAddresses stops at a variable whose address is left in memory, or with a callee, before llvm.coro.begin.
// The frame does not exist by then, so that is its address on the stack, and later code would miss the variable.
func refuseStaleAddresses(run *pass.Run, begin *ir.Instr, locals ...*local) {
	f := begin.Func()
	s := &staleSearch{tree: dom.Of(f), begin: begin, seen: map[*ir.Instr]bool{}}
	s.leadsToBegin = reachableIn(f, []*ir.Block{begin.Block()}, (*ir.Block).PredList)
	for _, l := range locals {
		if s.goesStale(l.alloca, false) {
			refuse(run, l.alloca, "the address of a variable that moves to the frame is stored before "+
				"llvm.coro.begin, or passed to a call that may keep it")
		}
	}
}

type staleSearch struct {
	tree         *dom.Tree
	begin        *ir.Instr
	leadsToBegin []bool
	// seen holds the addresses that have been followed.
	seen map[*ir.Instr]bool
}

func (s *staleSearch) isEarly(in *ir.Instr) bool {
	return s.leadsToBegin[in.Block().ID()] && !s.tree.Available(s.begin, in)
}

// goesStale reports whether an address that is known before llvm.coro.begin may be used after it, in a way that
// [moveToFrame] cannot redirect. That is any way for an address that has come back from memory or a call.
func (s *staleSearch) goesStale(address *ir.Instr, reloaded bool) bool {
	if s.seen[address] {
		return false
	}
	s.seen[address] = true
	for use := range address.Uses() {
		var stale bool
		switch user := use.User(); {
		case !s.isEarly(user):
			stale = reloaded
		case user.Is(ir.OpStore) && use.Index() == 0:
			stale = s.keepsAddress(user.Pointer())
		case derivesAddress(user):
			stale = s.goesStale(user, reloaded)
		case user.Intrinsic() != intrinsic.CoroID && !user.IsVolatile():
			effect := capture.OfUse(use)
			stale = effect.Captured&ir.CaptureProvenance != 0 ||
				effect.Passed&ir.CaptureProvenance != 0 && s.goesStale(user, true)
		}
		if stale {
			return true
		}
	}
	return false
}

// keepsAddress reports whether an address that is stored at some place may be used after llvm.coro.begin.
func (s *staleSearch) keepsAddress(place ir.Value) bool {
	object, _ := facts.UnderlyingObject(place).(*ir.Instr)
	if !object.Is(ir.OpAlloca) {
		return true
	}
	holder := localOf(object)
	return holder.escapes || slices.ContainsFunc(holder.accesses, func(in *ir.Instr) bool {
		isHarmlessLoad := in.Is(ir.OpLoad) && s.isEarly(in) && !s.goesStale(in, true)
		return !in.Is(ir.OpStore) && !isHarmlessLoad
	})
}
