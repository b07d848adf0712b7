package earlycse

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// maskedAccess is a call of llvm.masked.load or llvm.masked.store.
type maskedAccess struct {
	call      *ir.Instr
	ptr, mask ir.Value
	// value holds what is in memory afterwards in the lanes of mask, and fallback is what a load gives in the others.
	value, fallback ir.Value
}

// maskedAccessOf returns the zero value for anything else.
func maskedAccessOf(v ir.Value) maskedAccess {
	if call := match.Intrinsic(v, intrinsic.MaskedLoad); call != nil && !call.Erased() {
		return maskedAccess{call, call.Arg(0), call.Arg(1), call, call.Arg(2)}
	}
	if call := match.Intrinsic(v, intrinsic.MaskedStore); call != nil && !call.Erased() {
		return maskedAccess{call: call, ptr: call.Arg(1), mask: call.Arg(2), value: call.Arg(0)}
	}
	return maskedAccess{}
}

// covers reports whether m touches every lane that other does.
func (m maskedAccess) covers(other maskedAccess) bool {
	if m.call == nil || other.call == nil || m.ptr != other.ptr || m.value.Type() != other.value.Type() {
		return false
	}
	wide, isConstant := m.mask.(ir.Constant)
	narrow, bothConstant := other.mask.(ir.Constant)
	if !isConstant || !bothConstant || wide.Type().IsScalable() {
		return m.mask == other.mask && !ir.IsUndef(m.mask)
	}
	on, off := ir.Constant(m.call.Context().True()), ir.Constant(m.call.Context().False())
	for i := range wide.Type().Len() {
		if ir.Element(wide, i) != on && ir.Element(narrow, i) != off {
			return false
		}
	}
	return true
}

func (m maskedAccess) isLoad() bool { return m.fallback != nil }

// repeats reports whether m, with memory as the earlier access left it, gives that one's value or changes nothing.
func (m maskedAccess) repeats(earlier maskedAccess) bool {
	switch {
	case !earlier.covers(m):
		return false
	case !m.isLoad():
		return earlier.value == m.value
	}
	// The lanes that m does not load must agree too, unless anything will do there.
	return ir.IsPoison(m.fallback) || earlier.mask == m.mask && earlier.fallback == m.fallback
}

// visitMasked is visitLoad and visitStore for masked accesses.
func (c *eliminator) visitMasked(m maskedAccess) {
	old := c.visible(*c.contentsOf(m.ptr))
	earlier := maskedAccessOf(old.value)
	if m.repeats(earlier) && (m.isLoad() || !retypes(m.call, old)) && c.sameMemory(old, m.call) {
		if m.isLoad() == earlier.isLoad() {
			edit.Weaken(earlier.call, m.call)
		}
		if m.isLoad() {
			m.call.ReplaceAllUsesWith(earlier.value)
		} else if !earlier.isLoad() {
			edit.MergeAccessTags(earlier.call, m.call) // It now does the work of both.
		}
		m.call.Erase()
		return
	}
	last := c.lastStore
	if c.lastStore = nil; !m.isLoad() {
		if last != nil && m.covers(maskedAccessOf(last)) {
			last.Erase()
		}
		c.advance()
		c.lastStore = m.call
	}
	*c.contentsOf(m.ptr) = c.over(old, m.call)
}
