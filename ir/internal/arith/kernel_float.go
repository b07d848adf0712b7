package arith

import (
	"math"

	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/libm"
	"github.com/lithe/lithe/ir/intrinsic"
)

func float(op func(apfloat.Float) apfloat.Float) Kernel {
	return func(l Lane) Result {
		r := op(l.float(0))
		return Result{Value: r.Bits(), Error: r.IsNaN() && !l.float(0).IsNaN()}
	}
}

func floats(op func(x, y apfloat.Float) apfloat.Float) Kernel {
	return func(l Lane) Result {
		r := op(l.float(0), l.float(1))
		return Result{Value: r.Bits(), Error: r.IsNaN() && !l.float(0).IsNaN() && !l.float(1).IsNaN()}
	}
}

func exactFloatKernel(id intrinsic.ID) Kernel {
	switch id {
	case intrinsic.Fabs:
		return float(apfloat.Float.Abs)
	case intrinsic.Sqrt:
		return float(apfloat.Float.Sqrt)
	case intrinsic.Floor:
		return float(apfloat.Float.Floor)
	case intrinsic.Ceil:
		return float(apfloat.Float.Ceil)
	case intrinsic.Trunc:
		return float(apfloat.Float.Trunc)
	case intrinsic.Round:
		return float(apfloat.Float.Round)
	case intrinsic.RoundEven, intrinsic.Rint, intrinsic.NearbyInt:
		return float(apfloat.Float.RoundEven)
	case intrinsic.Canonicalize:
		return float(apfloat.Float.Quiet)
	case intrinsic.CopySign:
		return floats(apfloat.Float.CopySign)
	case intrinsic.MinNum:
		return floats(apfloat.Float.MinNum)
	case intrinsic.MaxNum:
		return floats(apfloat.Float.MaxNum)
	case intrinsic.Minimum:
		return floats(apfloat.Float.Minimum)
	case intrinsic.Maximum:
		return floats(apfloat.Float.Maximum)
	case intrinsic.MinimumNum:
		return floats(apfloat.Float.MinimumNum)
	case intrinsic.MaximumNum:
		return floats(apfloat.Float.MaximumNum)
	case intrinsic.FMA, intrinsic.FMulAdd:
		return func(l Lane) Result {
			x, y, z := l.float(0), l.float(1), l.float(2)
			fused := x.FMA(y, z)
			mayRoundTwice := id == intrinsic.FMulAdd && fused != x.Mul(y).Add(z)
			underflows := !fused.IsNormal() && x.IsFiniteNonZero() && y.IsFiniteNonZero() && !x.Mul(y).IsNormal()
			return Result{Value: fused.Bits(), Approximate: mayRoundTwice, Error: !fused.IsFinite() || underflows}
		}
	}
	return nil
}

func toInt(rounding apfloat.Rounding, signed, saturating bool) Kernel {
	return func(l Lane) Result {
		r, status := rounding.ToInt(l.float(0), l.Result.Bits(), signed)
		return Result{Value: r, Open: !saturating && status&apfloat.Invalid != 0}
	}
}

func clamped(n apint.Int) int {
	const beyondAnyExponent = 1 << 20
	wide := n.SExt(max(n.Width(), 32))
	limit := apint.New(wide.Width(), beyondAnyExponent)
	return int(wide.SMin(limit).SMax(limit.Neg()).Int64())
}

// splitFloatKernel covers the intrinsics that mix floating-point numbers with integers, or take them apart.
func splitFloatKernel(id intrinsic.ID) Kernel {
	switch id {
	case intrinsic.IsFPClass:
		return func(l Lane) Result {
			return Result{Value: apint.FromBool(l.float(0).Class()&apfloat.Class(l.Args[1].Uint64()) != 0)}
		}
	case intrinsic.FPToSISat, intrinsic.FPToUISat:
		return toInt(apfloat.TowardZero, id == intrinsic.FPToSISat, true)
	case intrinsic.LRound, intrinsic.LLRound:
		return toInt(apfloat.NearestAway, true, false)
	case intrinsic.LRint, intrinsic.LLRint:
		return toInt(apfloat.NearestEven, true, false)
	case intrinsic.Ldexp:
		return func(l Lane) Result {
			r := l.float(0).Scalb(clamped(l.Args[1]))
			return Result{Value: r.Bits(), Error: l.float(0).IsFiniteNonZero() && !r.IsNormal()}
		}
	case intrinsic.Frexp:
		return func(l Lane) Result {
			fraction, exponent := l.float(0).Frexp()
			second := apint.NewSigned(l.Result.At(1).Bits(), int64(exponent))
			return Result{Value: fraction.Bits(), Second: second, Approximate: !fraction.IsFinite()}
		}
	case intrinsic.Modf:
		return func(l Lane) Result {
			x := l.float(0)
			fraction := x.Sub(x.Trunc())
			if x.IsInf() {
				fraction = apfloat.Zero(x.Format(), false)
			}
			return Result{Value: fraction.CopySign(x).Bits(), Second: x.Trunc().Bits()}
		}
	case intrinsic.ConvertFromFP16:
		return func(l Lane) Result {
			r, _ := apfloat.FromBits(apfloat.Half, l.Args[0]).Convert(l.Result.Format())
			return Result{Value: r.Bits()}
		}
	case intrinsic.ConvertToFP16:
		return func(l Lane) Result {
			r, _ := l.float(0).Convert(apfloat.Half)
			return Result{Value: r.Bits()}
		}
	case intrinsic.Powi:
		return powi
	}
	return nil
}

func powi(l Lane) Result {
	x, n := l.float(0), l.Args[1].Int64()
	const exactInDouble = 53
	switch {
	case x.Format() > apfloat.Double || l.Args[1].SignificantBits() > exactInDouble:
		return Result{Value: x.Bits(), Open: true}
	case x.IsNaN() && n != 0:
		return Result{Value: x.Quiet().Bits()} // The host's NaN would bring a payload of its own.
	}
	power := math.Pow(x.Float64(), float64(n))
	if x.Format() == apfloat.Double {
		power = libm.Pow.Eval(x.Float64(), float64(n))
	}
	return Result{Value: apfloat.FromFloat64(x.Format(), power).Bits(), Approximate: n != 0 && n != 1}
}
