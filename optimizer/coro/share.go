package coro

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file lets variables share a field. Accesses that were to different objects then meet, with no markers between
// them, so no alias tags may tell them apart.

// slot is a field that several variables may share.
type slot struct {
	*field
	tenancy
	tenants []*local
	// exposed means that one of the tenants is.
	exposed bool
}

// accepts reports whether a variable may join. The code of a callee keeps its tags when it is inlined, so such code
// may reach only one tenant.
func (s *slot) accepts(l *local) bool { return (!s.exposed || !l.exposed) && s.admits(l.life) }

// share is stack colouring by first fit: from the largest down, a variable joins the first slot whose tenants are all
// dead while it lives.
func (fr *frame) share(locals []*local) {
	locals = slices.DeleteFunc(slices.Clone(locals), func(l *local) bool {
		return l.life == nil || fr.fields[l.alloca] != nil
	})
	slices.SortStableFunc(locals, func(a, b *local) int {
		return cmp.Compare(allocaSize(b.alloca), allocaSize(a.alloca))
	})
	var slots []*slot
	for _, l := range locals {
		own, recent := fieldOf(l.alloca), slots[max(len(slots)-mostPlacesTried, 0):]
		var s *slot
		if i := slices.IndexFunc(recent, func(s *slot) bool { return s.accepts(l) }); i >= 0 {
			s = recent[i]
		} else {
			s = &slot{field: fr.add(own.size, own.align), tenancy: tenancy{lifetime{}, lifetime{}}}
			slots = append(slots, s)
		}
		s.add(l.life)
		s.exposed = s.exposed || l.exposed
		s.align, s.tenants, fr.fields[l.alloca] = max(s.align, own.align), append(s.tenants, l), s.field
	}
	var sharers []*local
	for _, s := range slots {
		if len(s.tenants) > 1 {
			sharers = append(sharers, s.tenants...)
		}
	}
	dropAccessTags(sharers)
}

// dropAccessTags removes the tags of each access that may be to one of some variables.
func dropAccessTags(sharers []*local) {
	isShared := map[ir.Value]bool{}
	for _, l := range sharers {
		isShared[l.alloca] = true
		for _, access := range l.accesses {
			edit.DropAccessTags(access)
		}
	}
	if !slices.ContainsFunc(sharers, func(l *local) bool { return l.escapes }) {
		return
	}
	mayBeShared := func(object ir.Value) bool { return isShared[object] || !alias.IsIdentifiedObject(object) }
	for in := range sharers[0].alloca.Func().Instrs {
		isPlain := in.Is(ir.OpLoad) || in.Is(ir.OpStore)
		if in.MayAccessMemory() && (!isPlain || mayBeShared(facts.UnderlyingObject(in.Pointer()))) {
			edit.DropAccessTags(in)
		}
	}
}

// findExposed notes which variables a call can reach that may yet be inlined: one that takes the address, or, if that
// escapes, any in the variable's life.
func (p *placement) findExposed(locals []*local) {
	calls := map[*ir.Block][]int{} // by their positions
	for in := range p.f.Instrs {
		if mayBeInlined(in) {
			calls[in.Block()] = append(calls[in.Block()], p.position[in.ID()])
		}
	}
	for _, l := range locals {
		l.exposed = slices.ContainsFunc(l.accesses, mayBeInlined)
		for b := range l.life {
			isInLife := func(position int) bool { return l.life.covers(b, position) }
			l.exposed = l.exposed || l.escapes && slices.ContainsFunc(calls[b], isInLife)
		}
	}
}

func mayBeInlined(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.CoroAwaitSuspendVoid, intrinsic.CoroAwaitSuspendBool, intrinsic.CoroAwaitSuspendHandle:
		return true // It becomes a call of its wrapper.
	}
	if !in.IsCall() || in.HasFnAttr(ir.AttrNoInline) {
		return false
	}
	callee := in.CalledFunction()
	return callee == nil || !callee.IsDeclaration()
}
