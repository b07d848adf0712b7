package simplify

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func roundsToInteger(id intrinsic.ID) bool {
	switch id {
	case intrinsic.Floor, intrinsic.Ceil, intrinsic.Trunc, intrinsic.Rint, intrinsic.NearbyInt,
		intrinsic.Round, intrinsic.RoundEven:
		return true
	}
	return false
}

func (s Simplifier) floatIntrinsic(id intrinsic.ID, t *ir.Type, args []ir.Value, flags ir.Flags) ir.Value {
	if roundsToInteger(id) {
		in := match.Instr(args[0])
		isWhole := in != nil && (roundsToInteger(in.Intrinsic()) || in.Is(ir.OpSIToFP) || in.Is(ir.OpUIToFP))
		return when(isWhole, args[0])
	}
	switch id {
	case intrinsic.Canonicalize, intrinsic.ArithmeticFence:
		return when(match.Intrinsic(args[0], id) != nil, args[0])
	case intrinsic.Fabs:
		negative, known := s.q.Floats(args[0]).SignBit()
		return when(known && !negative, args[0])
	case intrinsic.CopySign:
		// Only fneg will do for the result: a subtraction from -0.0 may change the payload of a NaN.
		flipped, _ := match.Unary(args[1], ir.OpFNeg)
		hasSameMagnitude := args[0] == args[1] || flipped == args[0] ||
			isNegated(args[0], args[1]) && (match.Op(args[0], ir.OpFNeg) != nil || s.q.ReadsExactly(args[1]))
		return when(hasSameMagnitude, args[1])
	case intrinsic.Exp, intrinsic.Exp2, intrinsic.Exp10, intrinsic.Log, intrinsic.Log2, intrinsic.Log10:
		return when(flags.Has(ir.Reassoc), undone(id, args[0]))
	case intrinsic.Powi:
		if ir.IsZero(args[1]) {
			return ir.Float(t, 1)
		}
		return when(match.IsOne(args[1]) && !isBool(args[1]) && s.q.ReadsExactly(args[0]), args[0])
	case intrinsic.FMA, intrinsic.FMulAdd:
		return s.specialOperands(0, environment{}, args...)
	case intrinsic.Ldexp, intrinsic.ConstrainedLdexp:
		return s.scaled(args[0], args[1], id == intrinsic.ConstrainedLdexp)
	case intrinsic.IsFPClass:
		mask, _ := match.Int(args[1])
		if tested := ir.FPClass(mask.Uint64()); tested == 0 || tested == ir.FPAll {
			return ir.Bool(t, tested != 0)
		}
		return when(s.isUndef(args[0]), ir.Undef(t))
	}
	return nil
}

// undone returns a, if x is the inverse of the function id applied to a.
func undone(id intrinsic.ID, x ir.Value) ir.Value {
	for _, pair := range [...]struct {
		exp, log intrinsic.ID
		base     float64
	}{
		{intrinsic.Exp, intrinsic.Log, math.E},
		{intrinsic.Exp2, intrinsic.Log2, 2},
		{intrinsic.Exp10, intrinsic.Log10, 10},
	} {
		inner := match.Intrinsic(x, choose(id == pair.exp, pair.log, pair.exp))
		if inner != nil && (id == pair.exp || id == pair.log) {
			return inner.Arg(0)
		}
		power := match.Intrinsic(x, intrinsic.Pow)
		if power != nil && id == pair.log && isExactly(power.Arg(0), pair.base) {
			return power.Arg(1)
		}
	}
	return nil
}

// scaled simplifies llvm.ldexp. The strict form must still quiet a NaN and flush a denormal.
func (s Simplifier) scaled(x, exponent ir.Value, strict bool) ir.Value {
	n, constant := match.Float(x)
	switch {
	case ir.IsPoison(x) || ir.IsPoison(exponent):
		return poisonLike(x)
	case s.isUndef(x):
		return nanLike(x)
	case constant && (n.IsZero() || n.IsInf()):
		return x
	case strict || !s.q.ReadsExactly(x):
		return nil
	case s.isUndef(exponent):
		return x
	case constant && n.IsNaN():
		return quieted(x)
	}
	return when(match.IsZero(exponent), x)
}

func (s Simplifier) floatMinMax(id intrinsic.ID, x, y ir.Value, flags ir.Flags) ir.Value {
	if ir.IsConstant(x) {
		x, y = y, x
	}
	if !s.q.ReadsExactly(x) {
		return nil
	}
	if x == y || s.isUndef(y) {
		return x
	}
	if c, ok := y.(ir.Constant); ok {
		if v := s.againstLimit(id, x, c, flags); v != nil {
			return v
		}
	}
	// max(max(a, y), y) => max(a, y), also against any minimum or maximum of the same two.
	for x, y := range match.Orders(x, y) {
		inner := match.Intrinsic(x, id)
		if inner == nil || inner.Has(ir.NoSignedZeros) && !flags.Has(ir.NoSignedZeros) {
			continue // With nsz it may be the wrong zero, which the outer call would have put right.
		}
		a, b := inner.Arg(0), inner.Arg(1)
		other := match.Op(y, ir.OpCall)
		isSibling := other != nil && family(other.Intrinsic()) == family(id) && isPair(other.Arg(0), other.Arg(1), a, b)
		if y == a || y == b || isSibling {
			return x
		}
	}
	return nil
}

// family names a minimum by the maximum that treats NaNs as it does.
func family(id intrinsic.ID) intrinsic.ID {
	switch id {
	case intrinsic.MinNum:
		return intrinsic.MaxNum
	case intrinsic.Minimum:
		return intrinsic.Maximum
	case intrinsic.MinimumNum:
		return intrinsic.MaximumNum
	}
	return id
}

// againstLimit handles a minimum or maximum with a NaN or with the greatest or least number, in every element.
func (s Simplifier) againstLimit(id intrinsic.ID, x ir.Value, limit ir.Constant, flags ir.Flags) ir.Value {
	if vector, ok := limit.(*ir.ConstAggregate); ok {
		elems := slices.Clone(vector.Elems())
		var keepsX, isConstant bool
		for i, elem := range elems {
			if ir.IsPoison(elem) {
				continue
			}
			v := s.againstLimit(id, x, elem, flags)
			if v == nil {
				return nil
			}
			elems[i], _ = v.(ir.Constant)
			keepsX, isConstant = keepsX || v == x, isConstant || v != x
		}
		if keepsX {
			return when(!isConstant, x)
		}
		return ir.Vector(elems...)
	}
	n, ok := match.Float(limit)
	spreadsNaN, isMin := family(id) == intrinsic.Maximum, family(id) != id
	switch {
	case !ok:
		return nil
	case n.IsNaN() && (spreadsNaN || n.IsSignaling() && family(id) == intrinsic.MaxNum):
		return quieted(limit)
	case n.IsNaN():
		return x
	case !n.IsInf() && (!flags.Has(ir.NoInfs) || n.Abs() != apfloat.Largest(n.Format(), false)):
		return nil
	case n.IsNegative() == isMin: // The limit always wins.
		return when(!spreadsNaN || flags.Has(ir.NoNaNs), limit)
	}
	return when(spreadsNaN || flags.Has(ir.NoNaNs), x)
}
