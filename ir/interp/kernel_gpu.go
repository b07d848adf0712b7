package interp

// This file has AMDGPU's arithmetic that constant folding leaves alone, after AMD's instruction set manuals.

import (
	"math"

	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
)

// gpuKernel returns the arithmetic of an intrinsic, or nil.
func gpuKernel(id intrinsic.ID) arith.Kernel {
	switch id {
	case intrinsic.AMDGCNRcp:
		return estimate(func(x float64) float64 { return 1 / x })
	case intrinsic.AMDGCNRsq:
		return estimate(func(x float64) float64 { return 1 / math.Sqrt(x) })
	case intrinsic.AMDGCNSqrt:
		return estimate(math.Sqrt)
	case intrinsic.AMDGCNExp2:
		return estimate(math.Exp2)
	case intrinsic.AMDGCNLog:
		return estimate(math.Log2)
	case intrinsic.AMDGCNTanh:
		return estimate(math.Tanh)
	case intrinsic.AMDGCNFMed3:
		return median
	case intrinsic.AMDGCNFrexpMant, intrinsic.AMDGCNFrexpExp:
		return splitExponent
	case intrinsic.AMDGCNClass:
		return func(l arith.Lane) arith.Result {
			return arith.Result{Value: apint.FromBool(uint64(floatArg(l, 0).Class())&l.Args[1].Uint64() != 0)}
		}
	}
	return gpuIntKernel(id)
}

func floatArg(l arith.Lane, i int) apfloat.Float {
	return apfloat.FromBits(l.Operand.Format(), l.Args[i])
}

// estimate is for an instruction that may be off in the last place. For float, it takes denormals to be zero.
func estimate(f func(float64) float64) arith.Kernel {
	flush := func(x apfloat.Float) apfloat.Float {
		if x.Format() == apfloat.Single && x.IsDenormal() {
			return apfloat.Zero(x.Format(), x.IsNegative())
		}
		return x
	}
	return func(l arith.Lane) arith.Result {
		x := floatArg(l, 0)
		y := apfloat.FromFloat64(x.Format(), f(flush(x).Float64()))
		return arith.Result{Value: flush(y).Bits(), Approximate: true}
	}
}

// median gives the least operand if one is a NaN. That depends on the wave's mode, as does the sign of a zero.
func median(l arith.Lane) arith.Result {
	x, y, z := floatArg(l, 0), floatArg(l, 1), floatArg(l, 2)
	if x.IsNaN() || y.IsNaN() || z.IsNaN() {
		return arith.Result{Value: x.MinimumNum(y).MinimumNum(z).Bits(), Approximate: true}
	}
	return arith.Result{Value: x.Minimum(y).Maximum(x.Maximum(y).Minimum(z)).Bits()}
}

// splitExponent gives either half of C's frexp. The exponent of an infinity or a NaN is 0.
func splitExponent(l arith.Lane) arith.Result {
	fraction, exponent := floatArg(l, 0), 0
	if fraction.IsFiniteNonZero() {
		fraction, exponent = fraction.Frexp()
	}
	if l.Result.IsFloat() {
		return arith.Result{Value: fraction.Bits()}
	}
	return arith.Result{Value: apint.NewSigned(l.Result.Bits(), int64(exponent))}
}

func gpuIntKernel(id intrinsic.ID) arith.Kernel {
	switch id {
	case intrinsic.AMDGCNUbfe, intrinsic.AMDGCNSbfe:
		return bitField(id == intrinsic.AMDGCNSbfe)
	case intrinsic.AMDGCNMulU24, intrinsic.AMDGCNMulI24:
		return product24(id == intrinsic.AMDGCNMulI24, 0)
	case intrinsic.AMDGCNMulhiU24, intrinsic.AMDGCNMulhiI24:
		return product24(id == intrinsic.AMDGCNMulhiI24, 32)
	case intrinsic.AMDGCNUdot4, intrinsic.AMDGCNSdot4:
		return dotProduct(8, id == intrinsic.AMDGCNSdot4)
	case intrinsic.AMDGCNUdot8, intrinsic.AMDGCNSdot8:
		return dotProduct(4, id == intrinsic.AMDGCNSdot8)
	case intrinsic.AMDGCNAlignbyte:
		return func(l arith.Lane) arith.Result {
			both := l.Args[0].Uint64()<<32 | l.Args[1].Uint64()
			return intResult(l, int64(both>>(8*(l.Args[2].Uint64()&3))))
		}
	case intrinsic.AMDGCNSadU8:
		return func(l arith.Lane) arith.Result {
			sum := l.Args[2].Int64()
			for at := 0; at < 32; at += 8 {
				x, y := intField(l.Args[0], at, 8, false), intField(l.Args[1], at, 8, false)
				sum += max(x-y, y-x)
			}
			return intResult(l, sum)
		}
	}
	return nil
}

func intResult(l arith.Lane, n int64) arith.Result {
	return arith.Result{Value: apint.NewSigned(l.Result.Bits(), n)}
}

// intField returns width bits of n, from bit at on.
func intField(n apint.Int, at, width int, signed bool) int64 {
	if signed {
		return n.Extract(width, at).Int64()
	}
	return int64(n.Extract(width, at).Uint64())
}

// bitField extracts bits. The offset and the width wrap around, and the field ends with the operand.
func bitField(signed bool) arith.Kernel {
	return func(l arith.Lane) arith.Result {
		bits := l.Result.Bits()
		at, width := int(l.Args[1].Uint64())&(bits-1), int(l.Args[2].Uint64())&(bits-1)
		if width == 0 {
			return intResult(l, 0)
		}
		return intResult(l, intField(l.Args[0], at, min(width, bits-at), signed))
	}
}

func product24(signed bool, shift int) arith.Kernel {
	return func(l arith.Lane) arith.Result {
		return intResult(l, intField(l.Args[0], 0, 24, signed)*intField(l.Args[1], 0, 24, signed)>>shift)
	}
}

// dotProduct adds the products of packed integers to the third operand, and saturates if the fourth says so.
func dotProduct(width int, signed bool) arith.Kernel {
	return func(l arith.Lane) arith.Result {
		sum := intField(l.Args[2], 0, 32, signed)
		for at := 0; at < 32; at += width {
			sum += intField(l.Args[0], at, width, signed) * intField(l.Args[1], at, width, signed)
		}
		switch saturates := l.Args[3].IsOne(); {
		case saturates && signed:
			sum = min(max(sum, math.MinInt32), math.MaxInt32)
		case saturates:
			sum = min(sum, math.MaxUint32)
		}
		return intResult(l, sum)
	}
}
