package earlycse

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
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
	for i := range wide.Type().Len() {
		if ir.Element(wide, i) != ir.Constant(m.call.Context().True()) && ir.Element(narrow, i) != ir.Constant(m.call.Context().False()) {
			return false
		}
	}
	return true
}

func (c *eliminator) visitMasked(m maskedAccess) {
	old := c.visible(c.contents[m.ptr])
	earlier, isLoad := maskedAccessOf(old.value), m.fallback != nil
	sameOthers := isLoad && (ir.IsPoison(m.fallback) || earlier.mask == m.mask && earlier.fallback == m.fallback)
	if earlier.covers(m) && (sameOthers || !isLoad && earlier.value == m.value) && c.sameMemory(old, m.call) {
		if isLoad {
			m.call.ReplaceAllUsesWith(earlier.value)
		}
		m.call.Erase()
		return
	}
	last := c.lastStore
	if c.lastStore = nil; !isLoad {
		if last != nil && m.covers(maskedAccessOf(last)) {
			last.Erase()
		}
		c.advance()
		c.lastStore = m.call
	}
	c.contents[m.ptr] = c.over(old, m.call)
}
