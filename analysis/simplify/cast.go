package simplify

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// Cast simplifies the conversion of x to the type t.
func (s Simplifier) Cast(op ir.Opcode, x ir.Value, t *ir.Type) ir.Value {
	if c, ok := x.(ir.Constant); ok {
		return fold.Cast(s.q.Layout(), op, c, t)
	}
	if op == ir.OpBitCast && x.Type() == t {
		return x
	}
	inner := match.Instr(x)
	if inner != nil && inner.Op().IsCast() && inner.Operand(0).Type() == t && s.undoes(op, inner) {
		return inner.Operand(0)
	}
	// The address of ptr + (a - address of ptr) is a.
	if (op == ir.OpPtrToInt || op == ir.OpPtrToAddr) && inner.Is(ir.OpGEP) && inner.NumOperands() == 2 && inner.SourceType() == t.Context().Int(8) {
		a, from, _ := match.Binary(inner.Operand(1), ir.OpSub)
		origin, _ := addressOf(from)
		return when(origin == inner.Operand(0) && a.Type() == t && t == s.q.Layout().IndexType(x.Type()), a)
	}
	return nil
}

// undoes reports whether converting the result of a cast back with op gives its operand.
func (s Simplifier) undoes(op ir.Opcode, cast *ir.Instr) bool {
	layout := s.q.Layout()
	widens := layout.ScalarBits(cast.Type()) >= layout.ScalarBits(cast.Operand(0).Type())
	switch cast.Op() {
	case ir.OpZExt, ir.OpSExt:
		return op == ir.OpTrunc
	case ir.OpFPExt:
		return op == ir.OpFPTrunc
	case ir.OpBitCast, ir.OpAddrSpaceCast:
		return op == cast.Op()
	case ir.OpPtrToInt:
		return op == ir.OpIntToPtr && widens && !layout.IsNonIntegral(cast.Operand(0).Type())
	case ir.OpIntToPtr:
		return op == ir.OpPtrToInt && widens || op == ir.OpPtrToAddr && cast.Operand(0).Type() == layout.IndexType(cast.Type())
	}
	return false
}

func (s Simplifier) phi(phi *ir.Instr, incoming []ir.Value) ir.Value {
	var common ir.Value
	var sawUndef, sawPoison bool
	for _, v := range incoming {
		switch {
		case v == ir.Value(phi):
		case ir.IsPoison(v):
			sawPoison = true
		case s.isUndef(v):
			sawUndef = true
		case common != nil && v != common:
			return nil
		default:
			common = v
		}
	}
	if common == nil {
		return either(sawUndef, ir.Undef(phi.Type()), poisonLike(phi))
	}
	// The value must exist on the edges that do not bring it, and be no worse than undef.
	return when(!sawUndef && !sawPoison || s.precedes(common, phi) && (!sawUndef || s.q.NotPoison(common)), common)
}
