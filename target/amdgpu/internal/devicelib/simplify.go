package devicelib

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/pass"
)

// Simplify returns the amdgpu-simplifylib pass, which is to OpenCL's math library what instcombine is to C's.
//
//	_Z4fabsf(x)  =>  llvm.fabs(x)        _Z3powff(x, 2.0)  =>  x * x        sin(x), cos(x)  =>  sincos(x)
//
// A result must stay within the error that the OpenCL C specification allows the function, and be the same at its
// special arguments, unless the call's fast-math flags say otherwise.
func Simplify(p *pass.Params) pass.Function {
	prelink := p.Options.Prelink
	return func(f *ir.Function, _ *pass.Run) {
		for c := range libraryCalls(f, prelink) {
			if v := c.simplified(); v != nil {
				c.ReplaceAndErase(v)
			}
		}
	}
}

// simplified returns a value to replace the call. It returns nil if it has changed the call in place, or not at all.
func (c call) simplified() ir.Value {
	if c.Func().HasFnAttr(ir.AttrStrictFP) {
		if c.function == "fabs" || c.function == "copysign" {
			c.useIntrinsic()
		}
		return nil
	}
	if folded := c.evaluated(); folded != nil {
		return folded
	}
	switch {
	case (c.function == "pow" || c.function == "powr") && c.takes(1), c.function == "pown" && c.takesInt():
		return c.simplifiedPower()
	case c.function == "rootn" && c.takesInt():
		return c.simplifiedRoot()
	case (c.function == "sin" || c.function == "cos") && c.takes(0):
		c.mergeSinCos()
	default:
		c.useIntrinsic()
	}
	return nil
}

// intrinsicFor returns the intrinsic that does what a library function does, and whether it is exact.
func intrinsicFor(function string) (id intrinsic.ID, exact bool) {
	switch function {
	case "fabs", "copysign", "floor", "ceil", "trunc", "rint", "round", "fma", "ldexp", "sqrt":
		return intrinsic.Lookup("llvm." + function), true
	case "fmin":
		return intrinsic.MinNum, true
	case "fmax":
		return intrinsic.MaxNum, true
	case "mad":
		return intrinsic.FMulAdd, true
	case "exp", "exp2", "log", "log2", "log10":
		return intrinsic.Lookup("llvm." + function), false
	}
	return intrinsic.None, false
}

// mayExpand reports whether the back end has an inline expansion of an inexact function that is worth having here.
func (c call) mayExpand() bool {
	isShort := c.bits() < 32 || c.Has(ir.ApproxFunc)
	return c.bits() < 64 && c.Flags() != 0 && (isShort || !c.Func().HasFnAttr(ir.AttrMinSize))
}

func (c call) useIntrinsic() {
	id, exact := intrinsicFor(c.function)
	if id == intrinsic.None || !exact && !c.mayExpand() || c.HasFnAttr(ir.AttrNoInline) {
		return
	}
	overloads := []*ir.Type{c.Type()}
	if id == intrinsic.Ldexp {
		overloads = append(overloads, c.intType())
	}
	params := c.Context().IntrinsicType(id, overloads...).Params()
	if len(params) != c.NumArgs() {
		return
	}
	for i, t := range params {
		if have := c.Arg(i).Type(); have != t && have != t.Scalar() {
			return
		}
	}
	// fmin, fmax and ldexp also take one scalar for all elements.
	for i, t := range params {
		if c.Arg(i).Type() != t {
			c.SetOperand(i, c.builder().Splat(t, c.Arg(i)))
		}
	}
	c.SetCalledFunction(c.Func().Module().Intrinsic(id, overloads...))
	c.SetCallConv(ir.CallConvC)
}
