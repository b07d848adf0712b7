package coro

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// refuseStaleAddresses stops at a variable whose address is left in memory before llvm.coro.begin. The frame does not
// exist by then, so that is its address on the stack, and later code would miss the variable.
func (p *placement) refuseStaleAddresses(locals []*local) {
	s := &staleSearch{tree: dom.Of(p.f), begin: p.begin, seen: map[*ir.Instr]bool{}}
	s.leadsToBegin = reachableIn(p.f, []*ir.Block{p.begin.Block()}, (*ir.Block).PredList)
	for _, l := range locals {
		if s.goesStale(l.alloca, false) {
			refuse(p.Run, l.alloca,
				"the address of a variable that moves to the frame is stored before llvm.coro.begin")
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
// [moveToFrame] cannot redirect. That is any way for an address that has been reloaded from memory.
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
