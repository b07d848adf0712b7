package simplify

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// cast simplifies the conversion of x to the type t.
func (s Simplifier) cast(op ir.Opcode, x ir.Value, t *ir.Type) ir.Value {
	if (op == ir.OpFPExt || op == ir.OpFPTrunc) && !s.q.ReadsExactly(x) {
		return nil
	}
	if ir.IsConstant(x) {
		return when(s.mayFold(x), fold.Cast(s.q.Layout(), op, x.(ir.Constant), t))
	}
	if op == ir.OpBitCast && x.Type() == t {
		return x
	}
	inner := match.Instr(x)
	if inner != nil && inner.Op().IsCast() && inner.Operand(0).Type() == t && s.undoes(op, inner) {
		return inner.Operand(0)
	}
	// The address of ptr + (a - address of ptr) is a.
	addsBytes := inner.Is(ir.OpGEP) && inner.NumOperands() == 2 && inner.SourceType() == t.Context().Int(8)
	if addsBytes && (op == ir.OpPtrToInt || op == ir.OpPtrToAddr) {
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
		return op == ir.OpFPTrunc && s.q.ReadsExactly(cast.Operand(0))
	case ir.OpBitCast:
		return op == ir.OpBitCast
	case ir.OpAddrSpaceCast:
		original := cast.Operand(0).Type()
		return op == ir.OpAddrSpaceCast && fold.CanBypassAddrSpace(layout, original, cast.Type(), original)
	case ir.OpPtrToInt:
		return op == ir.OpIntToPtr && widens && !layout.IsNonIntegral(cast.Operand(0).Type())
	case ir.OpIntToPtr:
		isIndex := cast.Operand(0).Type() == layout.IndexType(cast.Type())
		return op == ir.OpPtrToInt && widens || op == ir.OpPtrToAddr && isIndex
	}
	return false
}
