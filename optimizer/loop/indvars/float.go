package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/optimizer/edit"
)

// convertFloatCounters makes an i32 of each floating-point counter that takes only small whole values.
func convertFloatCounters(l *loops.Loop) {
	for _, phi := range slices.Collect(l.Header().Phis) {
		if !phi.Erased() && phi.Type().IsFloat() {
			if c, ok := matchFloatCounter(l, phi); ok && c.staysExact() {
				c.convert(l)
			}
		}
	}
}

// floatCounter is phi = start, next = phi + step, with an exit on next pred bound.
type floatCounter struct {
	phi, next, test    *ir.Instr
	start, step, bound int64
	pred               ir.Predicate // the integer predicate for test
	stay               bool
}

// counterBits is the width of the integer that takes over.
const counterBits = 32

// wholeNumber returns a constant that converts to such an integer and back. Negative zero does not.
func wholeNumber(v ir.Value) (int64, bool) {
	c, ok := v.(*ir.ConstFloat)
	if !ok || !c.Value().IsInteger() {
		return 0, false
	}
	n, _ := c.Value().ToInt(64, true)
	back, _ := apfloat.FromInt(v.Type().Format(), n, true)
	return n.Int64(), n.SignificantBits() <= counterBits && back == c.Value()
}

func matchFloatCounter(l *loops.Loop, phi *ir.Instr) (c floatCounter, ok bool) {
	next, ok := phi.IncomingFor(l.Latch()).(*ir.Instr)
	if !ok || !next.Is(ir.OpFAdd) || next.Operand(0) != phi || next.NumUses() != 2 {
		return c, false
	}
	c = floatCounter{phi: phi, next: next}
	for user := range next.Users() {
		if user.Is(ir.OpFCmp) && user.Operand(0) == next && user.HasOneUse() {
			c.test = user
		}
	}
	if c.test == nil {
		return c, false
	}
	branch := c.test.SoleUser()
	b := branch.Block()
	runsEveryTime := l.Contains(b) && dom.Of(l.Func()).Dominates(b, l.Latch())
	if !branch.IsCondBr() || !runsEveryTime || !l.IsExiting(b) {
		return c, false
	}
	c.stay = l.Contains(branch.Succ(0))
	var whole [3]bool
	c.start, whole[0] = wholeNumber(phi.IncomingFor(l.Preheader()))
	c.step, whole[1] = wholeNumber(next.Operand(1))
	c.bound, whole[2] = wholeNumber(c.test.Operand(1))
	// Without NaNs, only the ordered part of the predicate matters.
	c.pred = [...]ir.Predicate{
		ir.FloatOEQ: ir.IntEQ, ir.FloatONE: ir.IntNE, ir.FloatOGT: ir.IntSGT, ir.FloatOGE: ir.IntSGE,
		ir.FloatOLT: ir.IntSLT, ir.FloatOLE: ir.IntSLE, ir.FloatORD: ir.FloatTrue,
	}[c.test.Predicate()&ir.FloatORD]
	return c, whole == [3]bool{true, true, true} && c.step != 0 && c.pred.IsInt()
}

// staysExact reports whether the loop ends before the counter leaves the integers that both types hold.
func (c floatCounter) staysExact() bool {
	stays := c.pred
	if !c.stay {
		stays = stays.Inverse()
	}
	first := c.start + c.step
	switch {
	case stays == ir.IntNE && ((c.bound-first)%c.step != 0 || (c.bound-first)/c.step < 0):
		return false // It steps over the bound, or away from it.
	case stays.IsLess() && c.step < 0 || stays.IsGreater() && c.step > 0:
		return false
	}
	limit := int64(1) << min(counterBits-1, c.phi.Type().Format().Precision())
	isTooLarge := func(n int64) bool { return n <= -limit || n >= limit }
	return !slices.ContainsFunc([]int64{c.start, first, c.bound + c.step, c.bound}, isTooLarge)
}

func (c floatCounter) convert(l *loops.Loop) {
	t := c.phi.Context().Int(counterBits)
	phi := ir.Before(c.phi).Name(c.phi.Name() + ".int").Phi(t)
	next := ir.Before(c.next).Name(c.next.Name()+".int").Add(phi, ir.Int(t, c.step))
	phi.AddIncoming(ir.Int(t, c.start), l.Preheader())
	phi.AddIncoming(next, l.Latch())
	test := ir.Before(c.test.SoleUser()).WithLoc(c.test.Loc()).Cmp(c.pred, next, ir.Int(t, c.bound))
	ir.TakeName(test, c.test)
	c.test.ReplaceAndErase(test)
	c.next.ReplaceAndErase(ir.Poison(c.phi.Type()))
	if c.phi.HasUses() {
		b := ir.Before(l.Header().InsertionPoint()).WithLoc(c.phi.Loc())
		c.phi.ReplaceAllUsesWith(b.Name("indvar.conv").Cast(ir.OpSIToFP, phi, c.phi.Type()))
	}
	edit.Erase(c.phi)
}
