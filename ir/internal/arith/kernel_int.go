package arith

import (
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

func ints(op func(x, y apint.Int) apint.Int) Kernel {
	return func(l Lane) Result { return Result{Value: op(l.Args[0], l.Args[1])} }
}

func withOverflow(op func(x, y apint.Int) (apint.Int, bool)) Kernel {
	return func(l Lane) Result {
		r, wrapped := op(l.Args[0], l.Args[1])
		return Result{Value: r, Second: apint.FromBool(wrapped)}
	}
}

func threeWay(compare func(x, y apint.Int) int) Kernel {
	return func(l Lane) Result {
		return Result{Value: apint.NewSigned(l.Result.Bits(), int64(compare(l.Args[0], l.Args[1])))}
	}
}

// fixedPoint multiplies, rounding down. The other direction would be right too.
func fixedPoint(signed, saturating bool) Kernel {
	return func(l Lane) Result {
		width, scale := l.Args[0].Width(), l.Args[2].ShiftAmount()
		extend, shift, least, most := apint.Int.ZExt, apint.Int.LShr, apint.Zero(width), apint.AllOnes(width)
		if signed {
			extend, shift, least, most = apint.Int.SExt, apint.Int.AShr, apint.SignedMin(width), apint.SignedMax(width)
		}
		wide := 2*width + 1
		product := extend(l.Args[0], wide).Mul(extend(l.Args[1], wide))
		r := shift(product, scale)
		if saturating {
			r = r.SMax(extend(least, wide)).SMin(extend(most, wide))
		}
		return Result{Value: r.Trunc(width), Approximate: product.TrailingZeros() < scale}
	}
}

func pairKernel(id intrinsic.ID) Kernel {
	switch id {
	case intrinsic.SMin:
		return ints(apint.Int.SMin)
	case intrinsic.SMax:
		return ints(apint.Int.SMax)
	case intrinsic.UMin:
		return ints(apint.Int.UMin)
	case intrinsic.UMax:
		return ints(apint.Int.UMax)
	case intrinsic.SAddSat:
		return ints(apint.Int.SAddSat)
	case intrinsic.UAddSat:
		return ints(apint.Int.UAddSat)
	case intrinsic.SSubSat:
		return ints(apint.Int.SSubSat)
	case intrinsic.USubSat:
		return ints(apint.Int.USubSat)
	case intrinsic.SAddWithOverflow:
		return withOverflow(apint.Int.SAddOverflow)
	case intrinsic.UAddWithOverflow:
		return withOverflow(apint.Int.UAddOverflow)
	case intrinsic.SSubWithOverflow:
		return withOverflow(apint.Int.SSubOverflow)
	case intrinsic.USubWithOverflow:
		return withOverflow(apint.Int.USubOverflow)
	case intrinsic.SMulWithOverflow:
		return withOverflow(apint.Int.SMulOverflow)
	case intrinsic.UMulWithOverflow:
		return withOverflow(apint.Int.UMulOverflow)
	case intrinsic.SCmp:
		return threeWay(apint.Int.SCompare)
	case intrinsic.UCmp:
		return threeWay(apint.Int.UCompare)
	case intrinsic.SMulFix, intrinsic.SMulFixSat:
		return fixedPoint(true, id == intrinsic.SMulFixSat)
	case intrinsic.UMulFix, intrinsic.UMulFixSat:
		return fixedPoint(false, id == intrinsic.UMulFixSat)
	}
	return nil
}

func count(bits func(apint.Int) int) Kernel {
	return func(l Lane) Result {
		x := l.Args[0]
		zeroIsPoison := len(l.Args) > 1 && l.Args[1].IsOne()
		return Result{Value: apint.New(x.Width(), uint64(bits(x))), Poison: zeroIsPoison && x.IsZero()}
	}
}

func saturatingShift(shift func(apint.Int, int) apint.Int) Kernel {
	return func(l Lane) Result {
		n := l.Args[1].ShiftAmount()
		return Result{Value: shift(l.Args[0], n), Poison: n >= l.Args[0].Width()}
	}
}

func funnelShift(right bool) Kernel {
	return func(l Lane) Result {
		width := l.Args[0].Width()
		n := l.Args[2].URem(apint.New(width, uint64(width))).ShiftAmount()
		if right {
			n = width - n
		}
		return Result{Value: l.Args[0].Shl(n).Or(l.Args[1].LShr(width - n))}
	}
}

func bitKernel(id intrinsic.ID) Kernel {
	switch id {
	case intrinsic.Abs:
		return func(l Lane) Result {
			return Result{Value: l.Args[0].Abs(), Poison: l.Args[1].IsOne() && l.Args[0].IsSignedMin()}
		}
	case intrinsic.Ctpop:
		return count(apint.Int.OnesCount)
	case intrinsic.Ctlz:
		return count(apint.Int.LeadingZeros)
	case intrinsic.Cttz:
		return count(apint.Int.TrailingZeros)
	case intrinsic.Bswap:
		return func(l Lane) Result { return Result{Value: l.Args[0].ByteSwap()} }
	case intrinsic.BitReverse:
		return func(l Lane) Result { return Result{Value: l.Args[0].ReverseBits()} }
	case intrinsic.Fshl, intrinsic.Fshr:
		return funnelShift(id == intrinsic.Fshr)
	case intrinsic.SShlSat:
		return saturatingShift(apint.Int.SShlSat)
	case intrinsic.UShlSat:
		return saturatingShift(apint.Int.UShlSat)
	}
	return nil
}
