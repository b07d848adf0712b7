package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// mergedCast returns the one cast that does what inner and then outer do, or OpInvalid.
func (c *combiner) mergedCast(inner *ir.Instr, outer ir.Opcode, to *ir.Type) ir.Opcode {
	first, from, middle := inner.Op(), inner.Operand(0).Type(), inner.Type()
	resize := func(narrow, widen ir.Opcode) ir.Opcode {
		switch {
		case from == to || from.Bits() < to.Bits():
			return widen
		case from.Bits() > to.Bits():
			return narrow
		}
		return ir.OpInvalid
	}
	bits := c.layout.ScalarBits
	switch pair := [2]ir.Opcode{first, outer}; pair {
	case [2]ir.Opcode{ir.OpTrunc, ir.OpTrunc}, [2]ir.Opcode{ir.OpZExt, ir.OpZExt}, [2]ir.Opcode{ir.OpSExt, ir.OpSExt},
		[2]ir.Opcode{ir.OpZExt, ir.OpSExt}, [2]ir.Opcode{ir.OpFPExt, ir.OpFPExt}, [2]ir.Opcode{ir.OpBitCast, ir.OpBitCast},
		[2]ir.Opcode{ir.OpAddrSpaceCast, ir.OpAddrSpaceCast}:
		if middle.Kind() != c.ctx.AMX().Kind() {
			return first
		}
	case [2]ir.Opcode{ir.OpZExt, ir.OpTrunc}, [2]ir.Opcode{ir.OpSExt, ir.OpTrunc}, [2]ir.Opcode{ir.OpFPExt, ir.OpFPTrunc}:
		return resize(outer, first)
	case [2]ir.Opcode{ir.OpZExt, ir.OpUIToFP}, [2]ir.Opcode{ir.OpZExt, ir.OpSIToFP}:
		return ir.OpUIToFP
	case [2]ir.Opcode{ir.OpSExt, ir.OpSIToFP}, [2]ir.Opcode{ir.OpFPExt, ir.OpFPToSI}, [2]ir.Opcode{ir.OpFPExt, ir.OpFPToUI}:
		return outer
	case [2]ir.Opcode{ir.OpIntToPtr, ir.OpPtrToInt}:
		if bits(from) <= bits(middle) || bits(to) <= bits(middle) {
			return resize(ir.OpTrunc, ir.OpZExt)
		}
	case [2]ir.Opcode{ir.OpPtrToInt, ir.OpIntToPtr}:
		if from == to && bits(middle) >= bits(from) {
			return ir.OpBitCast
		}
	}
	return ir.OpInvalid
}

// cast(cast(x)) => cast(x)
func (c *combiner) castOfCast(in *ir.Instr) ir.Value {
	inner := match.Instr(in.Operand(0))
	if inner == nil || !inner.Op().IsCast() {
		return nil
	}
	if op := c.mergedCast(inner, in.Op(), in.Type()); op != ir.OpInvalid {
		return c.b.Cast(op, inner.Operand(0), in.Type(), inner.Flags()&in.Flags()&ir.FastMath)
	}
	return nil
}

// cast(c ? x : y), cast(phi(...)) and cast(shuffle(x)) move the cast to the operands
func (c *combiner) castIntoMerge(in *ir.Instr) ir.Value {
	x, to := match.Instr(in.Operand(0)), in.Type()
	switch {
	case x.Is(ir.OpSelect):
		// A select that has the type of its own comparison is better left so.
		cmp := match.Instr(x.Cond())
		if cmp != nil && cmp.Op().IsCompare() && cmp.Operand(0).Type() == x.Type() && (!in.Is(ir.OpTrunc) || !c.shouldResize(x.Type(), to)) {
			return nil
		}
		if in.Is(ir.OpBitCast) && (to.IsVector() != x.Type().IsVector() || to.Len() != x.Type().Len()) {
			return nil
		}
		return c.intoSelect(in, x, false)
	case x.Is(ir.OpPhi):
		if !x.Type().IsInt() || !to.IsInt() || c.shouldResize(x.Type(), to) {
			return c.intoPhi(in, x, false)
		}
	case x.Is(ir.OpShuffleVector):
		source := x.Operand(0)
		if x.HasOneUse() && ir.IsUndefOrPoison(x.Operand(1)) && to.IsFixedVector() && source.Type().Len() == to.Len() &&
			source.Type().TotalBits() == to.TotalBits() && x.Type().Len() == to.Len() && ir.IsPoison(x.Operand(1)) {
			return c.b.Shuffle(c.b.Cast(in.Op(), source, to), nil, x.Mask())
		}
	}
	return nil
}

// trunc(x) => trunc nuw nsw (x); zext(x) and uitofp(x) => the same with nneg
func (c *combiner) inferCastFlags(in *ir.Instr) ir.Value {
	old, x := in.Flags(), in.Operand(0)
	switch width := in.Type().Bits(); {
	case old == in.Op().AllowedFlags():
	case in.Is(ir.OpTrunc):
		in.AddFlags(ir.NSW.If(!in.Has(ir.NSW) && c.q.SignificantBits(x) <= width) | ir.NUW.If(!in.Has(ir.NUW) && c.q.Bits(x).MaxActiveBits() <= width))
	case c.q.IsNonNegative(x) || in.Is(ir.OpZExt) && isOnlyShiftAmount(in):
		in.AddFlags(ir.NonNeg)
	}
	return changedIf(in.Flags() != old, in)
}

// isOnlyShiftAmount reports whether a zext is used just as the amount of a shift that a negative operand would make poison.
func isOnlyShiftAmount(in *ir.Instr) bool {
	from := in.Operand(0).Type().Bits()
	return in.HasOneUse() && in.FirstUse().User().Op().IsShift() && in.FirstUse().Index() == 1 && (from > 31 || 1<<(from-1) >= in.Type().Bits())
}

// trunc(x) to i1 => true, if x is not zero and the flags say that no bit is lost
func (c *combiner) truncToKnownTrue(in *ir.Instr) ir.Value {
	if in.Type().Bits() == 1 && in.Flags() != 0 && c.q.IsNonZero(in.Operand(0)) {
		return ir.Bool(in.Type(), true)
	}
	return nil
}

// ext(vscale) and trunc(vscale) => vscale, if it fits the narrower type
func (c *combiner) castOfVScale(in *ir.Instr) ir.Value {
	x := in.Operand(0)
	if match.Intrinsic(x, intrinsic.VScale) == nil {
		return nil
	}
	room := min(x.Type().Bits(), in.Type().Bits())
	if in.Is(ir.OpSExt) {
		room--
	}
	if facts.VScaleRange(c.fn, 64).ActiveBits() > min(room, 63) {
		return nil
	}
	return c.b.CallIntrinsic(intrinsic.VScale, []*ir.Type{in.Type()})
}

// narrowestFloat returns the narrowest type that holds v exactly.
func (c *combiner) narrowestFloat(v ir.Value, preferBFloat bool) *ir.Type {
	if x, ok := match.Unary(v, ir.OpFPExt); ok {
		return x.Type()
	}
	t := v.Type()
	formats := [...]apfloat.Format{apfloat.Half, apfloat.Single, apfloat.Double}
	if preferBFloat {
		formats[0] = apfloat.BFloat
	}
	for _, format := range formats {
		fits := func(x apfloat.Float) bool { _, exact := x.Convert(format); return exact }
		if t.Format() != apfloat.PPCDoubleDouble && format.Bits() < t.Bits() && rewrite.EveryFloat(v, fits) {
			return t.WithScalar(c.ctx.Float(format))
		}
	}
	return t
}

func (c *combiner) floatCast(v ir.Value, t *ir.Type) ir.Value {
	if t.Bits() < v.Type().Bits() {
		return c.b.Cast(ir.OpFPTrunc, v, t)
	}
	return c.b.Cast(ir.OpFPExt, v, t)
}

// fptrunc(fpext(x) op fpext(y)) => x op y, if the wide type is precise enough that rounding twice is harmless
func (c *combiner) narrowFloatArithmetic(in *ir.Instr) ir.Value {
	wide, t := match.Instr(match.OneUse(in.Operand(0))), in.Type()
	if wide == nil || !wide.Op().IsBinary() {
		return nil
	}
	x, y := wide.Operand(0), wide.Operand(1)
	bfloat := t.Format() == apfloat.BFloat
	left, right := c.narrowestFloat(x, bfloat), c.narrowestFloat(y, bfloat)
	if rewrite.Precision(left) < rewrite.Precision(right) {
		left, right = right, left
	}
	source, middle, result := rewrite.Precision(left), rewrite.Precision(wide.Type()), rewrite.Precision(t)
	holds := func(outer, inner *ir.Type) bool { return outer == inner || outer.Bits() > inner.Bits() }
	needed := 2 * result
	switch wide.Op() {
	case ir.OpFAdd, ir.OpFSub:
		needed++
	case ir.OpFMul:
		needed = source + rewrite.Precision(right)
	case ir.OpFRem: // always exact
		if left == wide.Type() || !holds(left, right) || left != t && left.Bits() == t.Bits() {
			return nil
		}
		return c.floatCast(c.b.Binary(ir.OpFRem, c.floatCast(x, left), c.floatCast(y, left), wide.Flags()), t)
	}
	if middle < needed || !holds(t, left) || !holds(t, right) {
		return nil
	}
	flags := wide.Flags() &^ ir.NoInfs.If(!in.Has(ir.NoInfs))
	return c.b.Binary(wide.Op(), c.floatCast(x, t), c.floatCast(y, t), flags)
}

// fptosi(x) => 0, if x is never a normal number
func (c *combiner) truncatesToZero(in *ir.Instr) ir.Value {
	if c.q.Floats(in.Operand(0)).Never(ir.FPPosNormal | ir.FPNegNormal&signedClasses(in.Is(ir.OpFPToSI))) {
		return ir.Zero(in.Type())
	}
	return nil
}

func signedClasses(signed bool) ir.FPClass {
	if signed {
		return ir.FPPositive | ir.FPNegative
	}
	return ir.FPPositive
}

// ptrtoint(gep(null or inttoptr(x), ...)) => x + offset
func (c *combiner) addressArithmetic(in *ir.Instr) ir.Value {
	gep := match.Op(match.OneUse(in.Operand(0)), ir.OpGEP)
	if gep == nil || c.layout.IndexType(gep.Type()) != in.Type() || gep.Operand(0).Type() != gep.Type() {
		return nil
	}
	if ir.IsZero(gep.Operand(0)) {
		return c.gepOffset(gep)
	}
	base, ok := match.Unary(match.OneUse(gep.Operand(0)), ir.OpIntToPtr)
	if !ok || base.Type() != in.Type() {
		return nil
	}
	offset := c.gepOffset(gep)
	return c.b.Add(base, offset, ir.NUW.If(gep.Has(ir.NUW) || gep.Has(ir.NUSW) && c.q.IsNonNegative(offset)))
}
