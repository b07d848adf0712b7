package facts

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// annotatedBits reads the range on a load or call. A list of intervals can share bits that their hull does not.
func annotatedBits(in *ir.Instr, width int) knownbits.Bits {
	known := knownbits.Unknown(width)
	if node := in.Metadata(ir.MDRange); node != nil {
		known = knownbits.Impossible(width)
		for i := 0; i+1 < node.NumOperands(); i += 2 {
			known = known.Common(intervalAt(node, i).Bits())
		}
	}
	if in.IsCall() {
		if attr, ok := in.Attr(ir.RetSlot, ir.AttrRange); ok {
			known = known.Refine(attrRange(attr).Bits())
		}
	}
	return known
}

func (q Query) callBits(call *ir.Instr, width int) knownbits.Bits {
	known := annotatedBits(call, width)
	if arg := ReturnedArg(call); arg != nil && arg.Type() == call.Type() {
		return known.Refine(q.deeper().Bits(arg))
	}
	if id := call.Intrinsic(); id != intrinsic.None {
		return known.Refine(q.deeper().intrinsicBits(id, call, width))
	}
	return known
}

func (q Query) intrinsicBits(id intrinsic.ID, call *ir.Instr, width int) knownbits.Bits {
	arg := func(i int) knownbits.Bits { return q.Bits(call.Arg(i)) }
	switch id {
	case intrinsic.Abs:
		return arg(0).Abs(match.IsOne(call.Arg(1)))
	case intrinsic.BitReverse:
		return arg(0).ReverseBits()
	case intrinsic.Bswap:
		return arg(0).ByteSwap()
	case intrinsic.Ctlz:
		return knownbits.AtMost(width, min(arg(0).MaxLeadingZeros(), width-btoi(match.IsOne(call.Arg(1)))))
	case intrinsic.Cttz:
		return knownbits.AtMost(width, min(arg(0).MaxTrailingZeros(), width-btoi(match.IsOne(call.Arg(1)))))
	case intrinsic.Ctpop:
		return knownbits.AtMost(width, arg(0).MaxOnes())
	case intrinsic.Fshl, intrinsic.Fshr:
		if left, ok := FunnelAmount(call); ok {
			return funnel(arg(0), arg(1), left)
		}
	case intrinsic.UAddSat:
		return arg(0).UAddSat(arg(1))
	case intrinsic.USubSat:
		return arg(0).USubSat(arg(1))
	case intrinsic.SAddSat:
		return arg(0).SAddSat(arg(1))
	case intrinsic.SSubSat:
		return arg(0).SSubSat(arg(1))
	case intrinsic.UMin:
		return arg(0).UMinWith(arg(1))
	case intrinsic.UMax:
		return arg(0).UMaxWith(arg(1))
	case intrinsic.SMin:
		return arg(0).SMinWith(arg(1)).Refine(q.clampRange(call, width).Bits())
	case intrinsic.SMax:
		return arg(0).SMaxWith(arg(1)).Refine(q.clampRange(call, width).Bits())
	case intrinsic.PtrMask:
		return arg(0).And(arg(1).Not().ZExt(width).Not())
	case intrinsic.VScale:
		return VScaleRange(q.fn, width).Bits()
	case intrinsic.VectorReverse, intrinsic.VectorReduceAnd, intrinsic.VectorReduceOr, intrinsic.VectorReduceUMax,
		intrinsic.VectorReduceUMin, intrinsic.VectorReduceSMax, intrinsic.VectorReduceSMin:
		return q.allLanes().Bits(call.Arg(0))
	case intrinsic.VectorReduceXor, intrinsic.VectorReduceAdd:
		return reductionBits(id, q.allLanes().Bits(call.Arg(0)), call.Arg(0).Type())
	}
	return knownbits.Unknown(width)
}

// FunnelAmount returns how far, from 0 to the width, a funnel shift by a constant moves its first operand left.
func FunnelAmount(call *ir.Instr) (left int, ok bool) {
	amount, ok := match.Int(call.Arg(2))
	if !ok {
		return 0, false
	}
	width := amount.Width()
	left = int(amount.URem(apint.New(width, uint64(width))).Uint64())
	if call.Intrinsic() == intrinsic.Fshr {
		left = width - left
	}
	return left, true
}

func funnel(high, low knownbits.Bits, left int) knownbits.Bits {
	right := high.Width() - left
	return knownbits.Bits{
		Zero: high.Zero.Shl(left).Or(low.Zero.LShr(right)),
		One:  high.One.Shl(left).Or(low.One.LShr(right)),
	}
}

// reductionBits describes the xor or the sum of a vector's elements.
func reductionBits(id intrinsic.ID, elem knownbits.Bits, vector *ir.Type) knownbits.Bits {
	unknown := knownbits.Unknown(elem.Width())
	switch {
	case id == intrinsic.VectorReduceXor && vector.Len()%2 == 0:
		return unknown.WithZeros(elem.Mask())
	case vector.IsScalable():
		return unknown.WithTrailingZeros(elem.MinTrailingZeros())
	case id == intrinsic.VectorReduceXor:
		return elem
	}
	carries := bits.Len(uint(vector.Len() - 1))
	return unknown.WithTrailingZeros(elem.MinTrailingZeros()).
		WithLeadingZeros(elem.MinLeadingZeros() - carries).WithLeadingOnes(elem.MinLeadingOnes() - carries)
}

// clampRange returns the bounds of a signed minimum of a signed maximum, or the reverse, with constants.
func (q Query) clampRange(v ir.Value, width int) ranges.Range {
	outer, inner, outerLimit, ok := MinMax(v)
	if !ok || !outer.IsSigned() {
		return ranges.Full(width)
	}
	pred, x, innerLimit, ok := MinMax(inner)
	lo, hasLo := match.Int(innerLimit)
	hi, hasHi := match.Int(outerLimit)
	if outer == ir.IntSGT {
		lo, hi = hi, lo
	}
	if !ok || !hasLo || !hasHi || pred != outer.Swapped() || lo.Sgt(hi) {
		return ranges.Full(width)
	}
	// Written with a select, a minimum reads its operand twice.
	usesSelect := match.Op(v, ir.OpSelect) != nil || match.Op(inner, ir.OpSelect) != nil
	if usesSelect && !q.readsAlike(x) {
		return ranges.Full(width)
	}
	return ranges.Inclusive(lo, hi)
}
