package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file finds the logarithm of a power of two from the way that it is made, so that x * y can become a shift.

// log2 builds the logarithm of v, or returns nil. With nonZero, v may be taken not to be 0, as a divisor may.
func (c *combiner) log2(v ir.Value, nonZero bool) ir.Value {
	if !hasLog2(v, nonZero, 0) {
		return nil
	}
	return c.buildLog2(v, nonZero)
}

func (c *combiner) buildLog2(v ir.Value, nonZero bool) ir.Value {
	if k, ok := v.(ir.Constant); ok {
		return c.call(intrinsic.Cttz, k, c.ctx.True())
	}
	in := v.(*ir.Instr)
	of := func(i int) ir.Value { return c.buildLog2(in.Operand(i), nonZero) }
	switch in.Op() {
	case ir.OpZExt:
		return c.b.ZExt(of(0), in.Type())
	case ir.OpTrunc:
		return c.b.Trunc(of(0), in.Type(), in.Flags()&ir.NUW)
	case ir.OpShl:
		return c.b.Add(of(0), in.Operand(1))
	case ir.OpLShr:
		return c.b.Sub(of(0), in.Operand(1))
	case ir.OpAnd:
		if hasLog2(in.Operand(0), nonZero, 0) {
			return of(0)
		}
		return of(1)
	case ir.OpSelect:
		return c.selectLike(in, of(trueArm), of(falseArm))
	}
	return c.call(in.Intrinsic(), of(0), of(1))
}

// hasLog2 follows the operations that keep a power of two one, unless they lose its bit and give zero.
func hasLog2(v ir.Value, nonZero bool, depth int) bool {
	in := match.Instr(v)
	if in == nil || depth >= maxDepth {
		return match.EveryInt(v, apint.Int.IsPowerOf2)
	}
	has := func(i int) bool { return hasLog2(in.Operand(i), nonZero, depth+1) }
	switch in.Op() {
	case ir.OpZExt:
		return has(0)
	case ir.OpTrunc:
		return (nonZero || in.Has(ir.NUW)) && has(0)
	case ir.OpShl, ir.OpLShr:
		return (nonZero || in.Flags() != 0) && has(0)
	case ir.OpAnd: // Anything but zero is the power itself.
		return nonZero && (has(0) || has(1))
	case ir.OpSelect:
		return has(trueArm) && has(falseArm)
	}
	// The logarithm keeps the unsigned order. That the result is not zero says nothing of the other operand.
	pred, x, y, ok := match.MinMax(in)
	return ok && pred.IsUnsigned() && in.HasOneUse() && hasLog2(x, false, depth+1) && hasLog2(y, false, depth+1)
}
