package earlycse

import (
	"github.com/lithe/lithe/internal/dense"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/exprkey"
)

// number gives locals odd numbers and other values even ones.
func (c *eliminator) number(v ir.Value) exprkey.Number {
	switch v := v.(type) {
	case *ir.Instr:
		return exprkey.Number(2*v.ID() + 1)
	case *ir.Arg:
		return exprkey.Number(2*v.ID() + 1)
	}
	n, ok := c.constants[v]
	if !ok {
		n = exprkey.Number(2*len(c.constants) + 2)
		c.constants[v] = n
	}
	return n
}

// idOf returns the index in values for in's computation.
func (c *eliminator) idOf(in *ir.Instr) dense.ID {
	id, isNew := c.computations.Add(c.keyOf(in))
	if isNew {
		c.values = append(c.values, 0)
	}
	return id
}

// keyOf gives equal computations one key. A getelementptr with constant indices is known by its offset in bytes.
func (c *eliminator) keyOf(in *ir.Instr) exprkey.Key {
	if in.Is(ir.OpSelect) {
		return c.selectKey(in)
	}
	if in.Is(ir.OpGEP) && in.Type().IsPtr() {
		if offset, ok := c.f.Layout().GEPOffset(in); ok && offset.FitsInt64() {
			return exprkey.Offset(in.Type(), c.number(in.Operand(0)), offset.Int64())
		} else if ok {
			base, bytes := c.number(in.Operand(0)), c.number(in.Context().ConstInt(offset))
			return c.keys.Operation(ir.OpGEP, in.Type(), base, bytes)
		}
	}
	c.operands = c.operands[:0]
	for i := range in.NumOperands() {
		c.operands = append(c.operands, c.number(in.Operand(i)))
	}
	return c.keys.Of(in, c.operands)
}

// checkIsNew tests the keys themselves. A computation whose key is not in the table must differ from all that are.
func (c *eliminator) checkIsNew(in *ir.Instr) {
	for _, entry := range c.values {
		if earlier := match.Instr(c.visible(entry).value); earlier != nil && earlier.SameComputation(in) {
			c.run.Fail("two equal %s instructions have different keys", in.Op())
		}
	}
}

// selectKey gives one key to selects whose conditions are opposite and whose arms are exchanged, and to the ways of
// writing a minimum.
func (c *eliminator) selectKey(sel *ir.Instr) exprkey.Key {
	cond, yes, no := plainCondition(sel), c.number(sel.Operand(1)), c.number(sel.Operand(2))
	if cond != sel.Cond() {
		yes, no = no, yes
	}
	compare := match.Instr(cond)
	if compare == nil || !compare.Op().IsCompare() {
		return c.keys.Operation(ir.OpSelect, sel.Type(), c.number(cond), yes, no)
	}
	p, x, y := compare.Predicate(), c.number(compare.Operand(0)), c.number(compare.Operand(1))
	if x > y {
		p, x, y = p.Swapped(), y, x
	}
	if yes > no {
		p, yes, no = p.Inverse(), no, yes
	}
	// When x == y it does not matter which is picked. For pointers it does: they may differ in provenance.
	if p.IsInt() && x == yes && y == no && !sel.Type().Scalar().IsPtr() {
		p = p.Strict()
	}
	return c.keys.Comparison(ir.OpSelect, p, sel.Type(), x, y, yes, no)
}

// weakenOtherForm prepares earlier to stand for an instruction that has the same key, but may be written another way.
// [edit.Weaken] compares only the two instructions' own promises.
func weakenOtherForm(earlier, in *ir.Instr) {
	edit.WeakenRoute(earlier, in)
	if !in.Is(ir.OpSelect) {
		return
	}
	if cond := match.Instr(plainCondition(in)); cond != nil && ir.Value(cond) != plainCondition(earlier) {
		edit.Weaken(plainCondition(earlier), cond)
	}
}

// plainCondition returns the condition of a select without a negation around it.
func plainCondition(sel *ir.Instr) ir.Value {
	if x, allOnes, ok := match.BinaryInt(sel.Cond(), ir.OpXor); ok && allOnes.IsAllOnes() {
		return x
	}
	return sel.Cond()
}
