package earlycse

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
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

func (c *eliminator) keyOf(in *ir.Instr) exprkey.Key {
	switch in.Op() {
	case ir.OpSelect:
		return c.selectKey(in)
	case ir.OpGEP:
		if in.Type().IsPtr() {
			if offset, ok := c.f.Layout().GEPOffset(in); ok {
				return c.keys.Operation(ir.OpGEP, in.Type(), c.number(in.Operand(0)), c.number(in.Context().ConstInt(offset)))
			}
		}
	}
	c.operands = c.operands[:0]
	for i := range in.NumOperands() {
		c.operands = append(c.operands, c.number(in.Operand(i)))
	}
	return c.keys.Of(in, c.operands)
}

// selectKey gives one key to selects whose conditions are opposite and whose arms are exchanged, and to the ways of writing a minimum.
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
	if p.IsInt() && x == yes && y == no {
		p = p.Strict()
	}
	return c.keys.Comparison(ir.OpSelect, p, sel.Type(), x, y, yes, no)
}

// plainCondition returns the condition of a select without a negation around it.
func plainCondition(sel *ir.Instr) ir.Value {
	if x, allOnes, ok := match.BinaryInt(sel.Cond(), ir.OpXor); ok && allOnes.IsAllOnes() {
		return x
	}
	return sel.Cond()
}
