package globalopt

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// localize turns a scalar that one function, which is never active twice, always writes before it reads, into an
// alloca.
func (s *sweep) localize(v *ir.Variable, u *usage) bool {
	const mostPairs = 100
	accesses := u.accesses()
	if len(accesses) == 0 || len(u.loads)*len(u.stores) > mostPairs || u.compared || u.atomic {
		return false
	}
	if v.ValueType().IsAggregate() || v.Type().AddrSpace() != v.Layout().AllocaAddrSpace() || len(u.derived) > 0 {
		return false
	}
	f := accesses[0].Func()
	isElsewhere := func(in *ir.Instr) bool { return in.Func() != f || !isWhole(v, in) }
	if !f.HasFnAttr(ir.AttrNoRecurse) || slices.ContainsFunc(accesses, isElsewhere) {
		return false
	}
	for _, load := range u.loads {
		if !slices.ContainsFunc(u.stores, func(store *ir.Instr) bool { return s.alwaysFeeds(store, load) }) {
			return false
		}
	}
	b := ir.Before(f.Entry().First()).WithLoc(nil)
	local := b.Name(v.Name()).Alloca(v.ValueType(), max(v.Props().Align, v.Layout().PreferredAlign(v.ValueType())))
	if !ir.IsUndefOrPoison(v.Init()) {
		b.Store(v.Init(), local, 0)
	}
	for _, in := range accesses {
		in.ReplaceOperand(v, local)
	}
	return true
}

// alwaysFeeds reports whether a load can see only what its own call of the function has stored. The store must come
// first, and nothing after it may let another thread, which runs the same function, have its turn.
func (s *sweep) alwaysFeeds(store, load *ir.Instr) bool {
	if !dom.Of(load.Func()).Available(store, load) {
		return false
	}
	if !s.maySynchronize(load.Func()) {
		return true
	}
	for in := store; in != load; in = in.Next() {
		if in == nil || letsOthersIn(in) { // Other blocks are not searched.
			return false
		}
	}
	return true
}

// letsOthersIn also counts a call that returns twice. After the second return a variable holds what was last stored,
// which an alloca need not.
func letsOthersIn(in *ir.Instr) bool {
	return alias.MaySynchronize(in) || in.IsConvergent() || in.HasFnAttr(ir.AttrReturnsTwice)
}

// maySynchronize reads each function once. No edit of this pass adds synchronization.
func (s *sweep) maySynchronize(f *ir.Function) bool {
	found, known := s.synchronizes[f]
	if !known {
		for in := range f.Instrs {
			found = found || letsOthersIn(in)
		}
		s.synchronizes[f] = found
	}
	return found
}
