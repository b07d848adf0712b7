package instcombine

import (
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file does floating-point arithmetic in a narrower format, or on integers, where the result is the same.

// fptrunc(fpext(x) op fpext(y)) => x op y, if the wide type is precise enough that rounding twice is harmless
//
// The bounds are from Figueroa, "When is double rounding innocuous?" (1995).
func (c *combiner) narrowFloatArithmetic(in *ir.Instr) ir.Value {
	wide, t := match.Instr(match.OneUse(in.Operand(0))), in.Type()
	if wide == nil || !wide.Op().IsBinary() {
		return nil
	}
	x, y := wide.Operand(0), wide.Operand(1)
	bfloat := t.Format() == apfloat.BFloat
	finer, coarser := c.narrowestFloat(x, bfloat), c.narrowestFloat(y, bfloat)
	if rewrite.Precision(finer) < rewrite.Precision(coarser) {
		finer, coarser = coarser, finer
	}
	if rewrite.IsFlushedAsFloat(c.fn, finer) || rewrite.IsFlushedAsFloat(c.fn, coarser) {
		return nil // The operation would move into the type in which an operand is flushed, or out of it.
	}
	needed := 2 * rewrite.Precision(t)
	switch wide.Op() {
	case ir.OpFAdd, ir.OpFSub:
		needed++
	case ir.OpFMul: // The wide product must be exact.
		needed = rewrite.Precision(finer) + rewrite.Precision(coarser)
	case ir.OpFRem: // It is always exact, so any type that holds both operands will do.
		if finer == wide.Type() || !holdsFloat(finer, coarser) || finer != t && finer.Bits() == t.Bits() {
			return nil
		}
		if libcalls.ImplementsFRem(c.fn, finer) {
			return nil
		}
		return c.floatCast(c.b.Binary(ir.OpFRem, c.floatCast(x, finer), c.floatCast(y, finer), wide.Flags()), t)
	}
	if rewrite.Precision(wide.Type()) < needed || !holdsFloat(t, finer) || !holdsFloat(t, coarser) {
		return nil
	}
	// The narrow result may overflow where the wide one did not.
	flags := wide.Flags() &^ ir.NoInfs.If(!in.Has(ir.NoInfs))
	return c.b.Binary(wide.Op(), c.floatCast(x, t), c.floatCast(y, t), flags)
}

// holdsFloat reports whether one type has every number of another.
func holdsFloat(outer, inner *ir.Type) bool { return outer == inner || outer.Bits() > inner.Bits() }

// narrowestFloat returns the narrowest type that holds v exactly.
func (c *combiner) narrowestFloat(v ir.Value, preferBFloat bool) *ir.Type {
	if x, ok := match.Unary(v, ir.OpFPExt); ok {
		return x.Type()
	}
	t, shortest := v.Type(), choose(preferBFloat, apfloat.BFloat, apfloat.Half)
	for _, format := range [...]apfloat.Format{shortest, apfloat.Single, apfloat.Double} {
		narrow := c.ctx.Float(format)
		fits := func(x apfloat.Float) bool {
			y, exact := x.Convert(format)
			return exact && (!y.IsDenormal() || rewrite.KeepsDenormals(c.fn, narrow))
		}
		if t.Format() != apfloat.PPCDoubleDouble && format.Bits() < t.Bits() && match.EveryFloat(v, fits) {
			return t.WithScalar(narrow)
		}
	}
	return t
}

func (c *combiner) floatCast(v ir.Value, t *ir.Type) ir.Value {
	return c.b.Cast(choose(t.Bits() < v.Type().Bits(), ir.OpFPTrunc, ir.OpFPExt), v, t)
}

// fptosi(x) => 0, if x is never a normal number
//
// An infinity or a NaN gives poison. So does a negative number for fptoui, unless it is cut to zero.
func (c *combiner) truncatesToZero(in *ir.Instr) ir.Value {
	if c.q.Floats(in.Operand(0)).Never(choose(in.Is(ir.OpFPToSI), ir.FPPosNormal|ir.FPNegNormal, ir.FPPosNormal)) {
		return ir.Zero(in.Type())
	}
	return nil
}

// (float)x + (float)y => (float)(x + y), if the operands are exact and nothing wraps; also - and *
//
// Both sides then round the same true result once.
func (c *combiner) floatAsInteger(in *ir.Instr) ir.Value {
	op := choose(in.Is(ir.OpFAdd), ir.OpAdd, choose(in.Is(ir.OpFSub), ir.OpSub, ir.OpMul))
	for _, signed := range [2]bool{false, true} {
		x := c.exactlyConverted(in.Operand(0), signed)
		if x == nil {
			continue
		}
		y := c.exactlyConverted(in.Operand(1), signed)
		if k, ok := match.Float(in.Operand(1)); ok && k.IsInteger() && !k.IsZero() {
			if n, status := k.ToInt(x.Type().Bits(), signed); status == 0 {
				y = ir.IntOf(x.Type(), n)
			}
		}
		if y == nil || y.Type() != x.Type() || !c.cannotWrap(op, signed, x, y) {
			continue
		}
		if signed && op == ir.OpMul && (!c.q.IsNonZero(x) || !c.q.IsNonZero(y)) {
			continue // Zero times a negative number is -0, which no integer converts to.
		}
		return c.b.Cast(choose(signed, ir.OpSIToFP, ir.OpUIToFP), c.b.Binary(op, x, y, noWrap(signed)), in.Type())
	}
	return nil
}

// exactlyConverted returns the x of a sitofp(x) or a uitofp(x) that never rounds. A uitofp nneg serves as either.
func (c *combiner) exactlyConverted(v ir.Value, signed bool) ir.Value {
	in := match.Instr(v)
	fitsSign := in.Is(ir.OpSIToFP) && signed || in.Is(ir.OpUIToFP) && (!signed || in.Has(ir.NonNeg))
	if !fitsSign || !rewrite.ConvertsExactly(c.q, in) {
		return nil
	}
	return in.Operand(0)
}

// (float)x < K => x < C, if no rounding of x can matter
func (c *combiner) compareConverted(in *ir.Instr) ir.Value {
	cast := match.Instr(in.Operand(0))
	k, ok := match.Float(in.Operand(1))
	if !ok || !cast.Is(ir.OpSIToFP) && !cast.Is(ir.OpUIToFP) {
		return nil
	}
	x, signed := cast.Operand(0), cast.Is(ir.OpSIToFP)
	width := x.Type().Bits()
	mayBeZero := k.IsDenormal() && !rewrite.KeepsDenormals(c.fn, cast.Type())
	if k.IsNaN() || mayBeZero || mayRoundAcross(k, width, rewrite.Precision(cast.Type())) {
		return nil
	}
	holds := outcomesOf(in.Predicate()) &^ unordered // An integer is no NaN.
	n, status := k.Floor().ToInt(width, signed)
	switch {
	case status != 0: // K lies outside the type, so the outcome is always the same.
		return ir.Bool(in.Type(), holds&choose(k.IsNegative(), greater, less) != 0)
	case !k.IsInteger(): // x is never K, and is below it exactly when it is at most n.
		holds = holds&^equal | choose(holds&less != 0, equal, 0)
	}
	return c.compareForOutcomes(holds, signed, x, ir.IntOf(x.Type(), n))
}

// mayRoundAcross reports whether an integer of some width can round to k, or past it.
func mayRoundAcross(k apfloat.Float, width, precision int) bool {
	switch {
	case precision < 0:
		return true
	case width <= precision:
		return false
	case k.IsInf():
		return width > k.Format().MaxExponent()
	}
	return k.Ilogb() >= precision && k.Ilogb() <= width
}
