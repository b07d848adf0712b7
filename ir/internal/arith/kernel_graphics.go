package arith

import (
	"math"

	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/libm"
	"github.com/lithe/lithe/ir/intrinsic"
)

// graphicsKernel covers the GPU instructions that are plain arithmetic, the same on every processor that has them.
func graphicsKernel(id intrinsic.ID) Kernel {
	switch id {
	case intrinsic.AMDGCNFract:
		return float(func(x apfloat.Float) apfloat.Float {
			return x.Sub(x.Floor()).Minimum(apfloat.One(x.Format()).NextDown())
		})
	case intrinsic.AMDGCNFMulLegacy, intrinsic.AMDGCNFMALegacy:
		return legacyProduct
	case intrinsic.AMDGCNSin:
		return perTurn(libm.Sin, 0)
	case intrinsic.AMDGCNCos:
		return perTurn(libm.Cos, 1)
	case intrinsic.AMDGCNPerm:
		return permuteBytes
	case intrinsic.AMDGCNCubeid, intrinsic.AMDGCNCubema, intrinsic.AMDGCNCubesc, intrinsic.AMDGCNCubetc:
		return func(l Lane) Result { return Result{Value: cubeMap(id, l.float(0), l.float(1), l.float(2)).Bits()} }
	}
	return nil
}

// legacyProduct multiplies so that zero times anything is +0, and adds a third argument if there is one.
func legacyProduct(l Lane) Result {
	x, y := l.float(0), l.float(1)
	if x.IsZero() || y.IsZero() {
		x, y = apfloat.Zero(x.Format(), false), apfloat.Zero(x.Format(), false)
	}
	if len(l.Args) > 2 {
		// The sign of a zero sum is commonly treated as that of an ordinary fma.
		return Result{Value: x.FMA(y, l.float(2)).Bits(), Approximate: x.IsZero() && l.float(2).IsNegZero()}
	}
	return Result{Value: x.Mul(y).Bits()}
}

// perTurn takes its angle in whole turns. Processors disagree beyond 256 of them.
func perTurn(f libm.Func, quartersAhead int) Kernel {
	return func(l Lane) Result {
		turns := l.float(0).Float64()
		if !(math.Abs(turns) <= 256) {
			return Result{Value: l.Args[0], Open: true}
		}
		v := f.Eval(turns*2*math.Pi, 0)
		if quarters := 4 * turns; quarters == math.Floor(quarters) {
			v = [...]float64{0, 1, 0, -1}[(int(quarters)+quartersAhead)&3]
		}
		return Result{Value: apfloat.FromFloat64(l.Operand.Format(), v).Bits(), Approximate: true}
	}
}

func permuteBytes(l Lane) Result {
	const firstSign, zero = 8, 12
	source := l.Args[0].Uint64()<<32 | l.Args[1].Uint64()
	var r uint64
	for at := 0; at < 32; at += 8 {
		switch selector := l.Args[2].Uint64() >> at & 0xff; {
		case selector < firstSign:
			r |= source >> (8 * selector) & 0xff << at
		case selector < zero:
			r |= source >> (16*(selector-firstSign) + 15) & 1 * 0xff << at
		case selector > zero:
			r |= 0xff << at
		}
	}
	return Result{Value: apint.New(32, r)}
}

// cubeMap finds the face of a cube that a direction points at, and the coordinates on that face.
func cubeMap(id intrinsic.ID, x, y, z apfloat.Float) apfloat.Float {
	dominates := func(a, b apfloat.Float) bool { return a.Abs().Compare(b.Abs())&(apfloat.Greater|apfloat.Equal) != 0 }
	face, major, s, t := 0.0, x, z.Neg(), y.Neg()
	switch {
	case dominates(z, x) && dominates(z, y):
		face, major, s = 4, z, x
	case dominates(y, x):
		face, major, s, t = 2, y, x, z
	}
	if major.Compare(apfloat.Zero(x.Format(), false)) == apfloat.Less {
		if face++; face == 3 {
			t = t.Neg()
		} else {
			s = s.Neg()
		}
	}
	switch id {
	case intrinsic.AMDGCNCubeid:
		return apfloat.FromFloat64(x.Format(), face)
	case intrinsic.AMDGCNCubema:
		return major.Add(major)
	case intrinsic.AMDGCNCubesc:
		return s
	}
	return t
}
