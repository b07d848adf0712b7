package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// This file replaces a select on one bit of an integer by arithmetic on that bit.

// bitSelect is x & mask == 0 ? ifClear : ifSet, for a mask of one bit.
type bitSelect struct {
	cond           *ir.Instr
	x              ir.Value
	mask           apint.Int
	masked         ir.Value // x & mask, if the condition has computed it
	ifClear, ifSet ir.Value
}

func bitSelectOf(sel *ir.Instr) (s bitSelect, ok bool) {
	cond := match.Instr(sel.Cond())
	if cond == nil || !hasIntegerLanesOfCondition(sel) || isBoolean(sel) {
		return s, false
	}
	test, ok := facts.BitTestOf(cond, true)
	if !ok || !test.Mask.IsPowerOf2() || !test.Want.IsZero() {
		return s, false
	}
	s = bitSelect{cond: cond, x: test.X, mask: test.Mask, ifClear: sel.Operand(trueArm), ifSet: sel.Operand(falseArm)}
	if test.Pred == ir.IntNE {
		s.ifClear, s.ifSet = s.ifSet, s.ifClear
	}
	if x, m, ok := match.BinaryInt(cond.Operand(0), ir.OpAnd); ok && x == s.x && m == s.mask && cond.Is(ir.OpICmp) {
		s.masked = cond.Operand(0)
	}
	return s, true
}

// isMaskFree reports whether x & mask is there already, or would take the place of the condition.
func (s bitSelect) isMaskFree() bool { return s.masked != nil || s.cond.HasOneUse() }

func (c *combiner) testedBit(s bitSelect) ir.Value {
	if s.masked != nil {
		return s.masked
	}
	return c.mask(s.x, s.mask)
}

// (x & 2^n) == 0 ? y : y op 2^m => y op (the bit of x, moved), also for two constants that differ by the bit
func (c *combiner) selectOnBit(in *ir.Instr) ir.Value {
	s, ok := bitSelectOf(in)
	if !ok {
		return nil
	}
	a, aIsInt := match.Int(s.ifClear)
	b, bIsInt := match.Int(s.ifSet)
	if aIsInt && bIsInt && !a.IsZero() && !b.IsZero() {
		return c.constantsApartByBit(s)
	}
	if v := c.applyMovedBit(s, s.ifClear, s.ifSet, false); v != nil {
		return v
	}
	return c.applyMovedBit(s, s.ifSet, s.ifClear, true)
}

func (c *combiner) constantsApartByBit(s bitSelect) ir.Value {
	t := s.ifClear.Type()
	if s.x.Type() != t || !s.isMaskFree() {
		return nil
	}
	for _, op := range [...]ir.Opcode{ir.OpOr, ir.OpXor, ir.OpAdd, ir.OpSub} {
		if c.b.Binary(op, s.ifClear, ir.IntOf(t, s.mask)) == s.ifSet {
			return c.b.Binary(op, s.ifClear, c.testedBit(s))
		}
	}
	return nil
}

// applyMovedBit handles the case that one arm is the other, changed by one bit. With inverted, that is ifClear.
func (c *combiner) applyMovedBit(s bitSelect, plain, changed ir.Value, inverted bool) ir.Value {
	op, bit, ok := singleBitChange(plain, changed)
	if !ok {
		return nil
	}
	t, from, to := plain.Type(), s.mask.Log2(), bit.Log2()
	added := count(s.masked == nil, from != to, inverted, s.x.Type() != t)
	removed := count(s.cond.HasOneUse(), op == nil || op.HasOneUse())
	if added > removed || op == nil && !s.isMaskFree() {
		return nil
	}
	// The shift is done in the type in which the bit is sure to survive it.
	v := c.testedBit(s)
	if to > from {
		v = c.shift(ir.OpShl, c.b.IntCast(v, t, false), to-from)
	} else {
		v = c.b.IntCast(c.shift(ir.OpLShr, v, from-to), t, false)
	}
	if inverted {
		v = c.b.Xor(v, ir.IntOf(t, bit))
	}
	if op == nil {
		return v
	}
	return c.b.Binary(op.Op(), plain, v, op.Flags()) // An operand of zero breaks no flag.
}

// singleBitChange recognises changed as plain op 2^n, where plain op 0 is plain. If plain is 0, op may be nil.
func singleBitChange(plain, changed ir.Value) (op *ir.Instr, bit apint.Int, ok bool) {
	if n, isInt := match.Int(changed); isInt {
		return nil, n, n.IsPowerOf2() && ir.IsZero(plain)
	}
	op = match.Instr(changed)
	if op == nil || !op.Op().IsBinary() || op.Operand(0) != plain {
		return nil, bit, false
	}
	if identity(op.Op(), op.Type()) != ir.Zero(op.Type()) {
		return nil, bit, false
	}
	bit, ok = match.Int(op.Operand(1))
	return op, bit, ok && bit.IsPowerOf2()
}
