package coro

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// pinThreadLocals makes an instruction of each thread-local address that a coroutine handles as a value. Each use of
// the constant takes the address anew, so a pass that propagated it past a suspension would change its thread.
//
//	%p = select i1 %c, ptr @tls, ptr %q    =>    %tls = call ptr @llvm.threadlocal.address(ptr @tls)
//	                                             %p = select i1 %c, ptr %tls, ptr %q
func pinThreadLocals(f *ir.Function) {
	for in := range f.Instrs {
		if needsConstants(in) {
			continue
		}
		for i, operand := range in.Operands {
			c, isConstant := operand.(ir.Constant)
			isOnlyAccessed := in.Is(ir.OpLoad) || in.Is(ir.OpStore) && i == 1
			switch {
			case !isConstant || isOnlyAccessed || !alias.MentionsThreadLocal(c):
			case !in.IsPhi():
				in.SetOperand(i, pinned(ir.Before(in), c))
			default:
				// A phi uses its operand on the edge. The block of a catchswitch has no room for a call.
				if pred := in.Use(i).Block(); !pred.Last().IsPad() {
					in.SetIncomingFor(pred, pinned(ir.Before(pred.Last()), c))
				}
			}
		}
	}
}

// needsConstants reports whether an operand of in may have to be a constant.
func needsConstants(in *ir.Instr) bool {
	if !in.IsCall() {
		return in.IsPad()
	}
	_, isAsm := in.Callee().(*ir.InlineAsm)
	return isAsm || in.Intrinsic() == intrinsic.ThreadLocalAddress
}

// pinned computes a constant with the thread-local addresses of the thread that runs the new code.
func pinned(b *ir.Builder, c ir.Constant) ir.Value {
	if !alias.MentionsThreadLocal(c) {
		return c
	}
	var parts []ir.Value
	for _, part := range ir.Parts(c) {
		parts = append(parts, pinned(b, part))
	}
	switch c := c.(type) {
	case ir.Global:
		return b.CallIntrinsic(intrinsic.ThreadLocalAddress, []*ir.Type{c.Type()}, c)
	case *ir.ConstSplat:
		return b.Splat(c.Type(), parts[0])
	case *ir.ConstExpr:
		in := ir.NewInstr(c.Op(), c.Type(), parts...)
		in.AddFlags(c.Flags())
		if c.Op() == ir.OpGEP {
			in.SetSourceType(c.SourceType())
		} else if c.Op() == ir.OpShuffleVector {
			in.SetMask(slices.Clone(c.Expr().Mask))
		}
		return b.Insert(in)
	}
	var whole ir.Value = ir.Poison(c.Type())
	for i, part := range parts {
		if c.Type().IsVector() {
			whole = b.InsertElement(whole, part, b.Context().I32(i))
		} else {
			whole = b.InsertValue(whole, part, i)
		}
	}
	return whole
}
