package instcombine

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/libcall"
)

// This file has what applies to a call of any function.

// A call cannot unwind out of a function that does not, nor can assembly that does not say so.
func (c *combiner) inheritNoUnwind(in *ir.Instr) ir.Value {
	asm, isAsm := in.Callee().(*ir.InlineAsm)
	cannotUnwind := c.fn.HasFnAttr(ir.AttrNoUnwind) || isAsm && !asm.Spec().Unwind
	if !cannotUnwind || !in.MayThrow() {
		return nil
	}
	in.AddAttrs(ir.FnSlot, ir.AttrNoUnwind.Attr())
	return in
}

// A call of null is unreachable, and one of a function that is not convergent is not convergent.
func (c *combiner) checkCallee(in *ir.Instr) ir.Value {
	callee, isFunction := in.Callee().(*ir.Function)
	isOrdinary := isFunction && !callee.IsIntrinsic() && !callee.HasFnAttr(ir.AttrConvergent)
	// A convergencectrl bundle is valid only on a convergent call.
	if isOrdinary && in.Attrs().Fn().Has(ir.AttrConvergent) && !in.HasBundles() {
		in.RemoveAttrs(ir.FnSlot, ir.AttrConvergent)
		return in
	}
	if in.Is(ir.OpCall) && (ir.IsUndefOrPoison(in.Callee()) || c.isNull(in.Callee())) {
		return c.markUnreachable(in)
	}
	return nil
}

// The result of a call that returns an argument is that argument.
func (c *combiner) returnedArgument(in *ir.Instr) ir.Value {
	if !in.HasUses() {
		return nil
	}
	arg := facts.ReturnedArg(in)
	if arg == nil || arg.Type() != in.Type() && !canBitcast(arg.Type(), in.Type()) {
		return nil
	}
	if alias.LosesThread(arg, in) {
		return nil
	}
	c.replace(in, c.b.BitCast(arg, in.Type()))
	return in
}

// canBitcast reports whether two types that hold no pointers have the same size.
func canBitcast(from, to *ir.Type) bool {
	return to.TotalBits() > 0 && to.TotalBits() == from.TotalBits() && to.IsScalable() == from.IsScalable()
}

// A call of the C library may be replaced by something cheaper.
func (c *combiner) libraryCall(in *ir.Instr) ir.Value {
	old := in.Attrs()
	v := c.attempt(func() ir.Value { return libcall.Simplify(in, c.b, c.q) })
	switch {
	case v == nil:
		return changedIf(in.Attrs() != old, in)
	case !in.HasUses():
		return c.erase(in)
	}
	return v
}
