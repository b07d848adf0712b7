package upgrade

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// sizedLifetime drops the size from lifetime markers and points each at its alloca, through casts.
// A marker on anything else is no longer allowed, and goes.
func sizedLifetime(m *ir.Module, id intrinsic.ID, old *ir.Type) rewrite {
	params := old.Params()
	if len(params) != 2 || !params[0].IsInt() || !params[1].IsPtr() || !old.Result().IsVoid() {
		return nil
	}
	return func(marker *ir.Instr) {
		// LLVM 22 leaves this unused declaration behind, and CHECK lines that were written from its output expect it.
		m.GetOrDeclare(ir.IntrinsicName(id, params[0]), m.Context().Func(old.Result(), params[:1], false), nil)
		if marker == nil {
			return
		}
		pointer, _ := marker.Arg(1).(*ir.Instr)
		for steps := marker.Func().NumInstrs(); steps > 0 && keepsAddress(pointer); steps-- {
			pointer, _ = pointer.Operand(0).(*ir.Instr)
		}
		if pointer.Is(ir.OpAlloca) {
			ir.Before(marker).Call(declare(m, id, pointer.Type()), pointer)
		}
		marker.Erase()
	}
}

func keepsAddress(in *ir.Instr) bool {
	if in.Is(ir.OpGEP) {
		return !slices.ContainsFunc(in.OperandList()[1:], func(index ir.Value) bool { return !ir.IsZero(index) })
	}
	return in.Is(ir.OpBitCast) || in.Is(ir.OpAddrSpaceCast)
}
