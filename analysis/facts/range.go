package facts

import (
	"math"
	"math/bits"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func attrRange(attr ir.Attr) ranges.Range {
	if r := attr.Ranges[0]; r.Lower != r.Upper {
		return ranges.New(r.Lower, r.Upper)
	}
	return ranges.Empty(attr.Ranges[0].Lower.Width())
}

func intervalAt(node *ir.MDNode, i int) ranges.Range {
	lower, _ := match.Int(node.ConstantAt(i))
	upper, _ := match.Int(node.ConstantAt(i + 1))
	return ranges.New(lower, upper)
}

// DeclaredRange returns the range that attributes and metadata give an integer argument, load or call.
func DeclaredRange(v ir.Value) ranges.Range {
	r := ranges.Full(v.Type().Bits())
	switch v := v.(type) {
	case *ir.Arg:
		if attr, ok := v.Attrs().Get(ir.AttrRange); ok {
			return attrRange(attr)
		}
	case *ir.Instr:
		if node := v.Metadata(ir.MDRange); node != nil {
			r = r.Inverse()
			for i := 0; i+1 < node.NumOperands(); i += 2 {
				r = r.Union(intervalAt(node, i))
			}
		}
		if !v.IsCall() {
			break
		}
		if attr, ok := v.Attrs().Ret().Get(ir.AttrRange); ok {
			r = r.Intersect(attrRange(attr))
		}
		if callee := v.CalledFunction(); callee != nil {
			if attr, ok := callee.Attrs().Ret().Get(ir.AttrRange); ok {
				r = r.Intersect(attrRange(attr))
			}
		}
	}
	return r
}

// mayDeclareRange is a quick test that most values fail, whose [DeclaredRange] is then the full set.
func mayDeclareRange(v ir.Value) bool {
	in := match.Instr(v)
	return in == nil || in.IsCall() || len(in.Attachments()) > 0
}

// ConstantRange returns the range of the elements of an integer constant.
func ConstantRange(c ir.Constant) ranges.Range {
	if n, ok := match.Int(c); ok {
		return ranges.Of(n)
	}
	r := ranges.Empty(c.Type().Bits())
	vector, ok := c.(*ir.ConstAggregate)
	if !ok {
		return r.Inverse()
	}
	Anywhere().everyElement(vector, func(elem ir.Constant) bool { r = r.Union(ConstantRange(elem)); return true })
	return r
}

// VScaleRange returns the values of llvm.vscale in f, as integers of that width.
func VScaleRange(f *ir.Function, width int) ranges.Range {
	bounds := f.Attrs().Fn().Int(ir.AttrVScaleRange)
	least, most := max(bounds>>32, 1), bounds&math.MaxUint32
	switch {
	case bits.Len64(least) > width:
		return ranges.Empty(width)
	case most == 0 || bits.Len64(most) > width:
		return ranges.New(apint.New(width, least), apint.Zero(width))
	}
	return ranges.Inclusive(apint.New(width, least), apint.New(width, most))
}

// bounds is [Query.Range] narrowed by the known bits, which costs more.
func (q Query) bounds(v ir.Value, signed bool) ranges.Range {
	if n, ok := v.(*ir.ConstInt); ok {
		return ranges.Of(n.Value())
	}
	return ranges.FromBits(q.Bits(v), signed).IntersectPreferring(q.Range(v, signed), ranges.PreferenceFor(signed))
}

// Range returns the range of an integer, as far as its own operation, its constant operands and assumptions
// tell. Where there is a choice, the range suits a signed or an unsigned comparison.
func (q Query) Range(v ir.Value, signed bool) ranges.Range {
	var r ranges.Range
	switch in := match.Instr(v); {
	case ir.IsConstant(v):
		return ConstantRange(v.(ir.Constant))
	case q.exhausted():
		return ranges.Full(v.Type().Bits())
	case in == nil:
		r = DeclaredRange(v)
	case mayDeclareRange(in):
		r = DeclaredRange(v).Intersect(q.instrRange(in, signed))
	default:
		r = q.instrRange(in, signed)
	}
	q.options &^= withBranches
	q.conditionsOn(v, func(c Condition) {
		if pred, other, ok := c.on(v); ok {
			limit := q.At(match.Instr(c.Value)).lastStep().Range(other, pred.IsSigned())
			r = r.Intersect(ranges.AllowedRegion(pred, limit))
		}
	})
	return r
}

// constantOrFull is the range of an operand that is not followed.
func constantOrFull(v ir.Value) ranges.Range {
	if n, ok := match.IntOrPoison(v); ok {
		return ranges.Of(n)
	}
	return ranges.Full(v.Type().Bits())
}

func (q Query) instrRange(in *ir.Instr, signed bool) ranges.Range {
	width := in.Type().Bits()
	full := ranges.Full(width)
	switch op := in.Op(); {
	case op == ir.OpAnd && q.isLowestSetBit(in):
		return ranges.Inclusive(apint.Zero(width), apint.SignedMin(width))
	case op.IsBinary():
		return binaryRange(in, signed)
	case op == ir.OpSelect:
		arms := q.deeper().Range(in.Operand(1), signed).Union(q.deeper().Range(in.Operand(2), signed))
		return arms.Intersect(q.deeper().selectPatternRange(in))
	case op == ir.OpCall && in.Intrinsic() == intrinsic.VScale:
		return VScaleRange(q.fn, width)
	case op == ir.OpCall:
		return IntrinsicRange(in, constantOrFull)
	case (op == ir.OpFPToSI || op == ir.OpFPToUI) && in.Operand(0).Type().Format() == apfloat.Half:
		const largestHalf, halfBits = 65504, 16
		if op == ir.OpFPToUI && width >= halfBits {
			return ranges.Inclusive(apint.Zero(width), apint.New(width, largestHalf))
		}
		if width > halfBits {
			return ranges.Inclusive(apint.NewSigned(width, -largestHalf), apint.New(width, largestHalf))
		}
	}
	return full
}

// isLowestSetBit recognises x & -x.
func (q Query) isLowestSetBit(and *ir.Instr) bool {
	for x, negated := range match.Commuted(and, ir.OpAnd) {
		if match.IsNeg(negated, x) {
			return q.deeper().readsAlike(x)
		}
	}
	return false
}

// binaryRange knows only the operands that are constants.
func binaryRange(in *ir.Instr, signed bool) ranges.Range {
	op, flags, width := in.Op(), in.Flags(), in.Type().Bits()
	x, y := constantOrFull(in.Operand(0)), constantOrFull(in.Operand(1))
	n, constantLeft := x.Single()
	zero := apint.Zero(width)
	switch {
	case x.IsFull() && y.IsFull(), op == ir.OpXor, op == ir.OpMul:
		return ranges.Full(width)
	case op == ir.OpAdd:
		return x.AddNoWrap(y, flags, ranges.PreferenceFor(signed))
	case op == ir.OpSub:
		return x.SubNoWrap(y, flags, ranges.PreferenceFor(signed))
	case op == ir.OpShl && constantLeft && flags == 0:
		return ranges.Inclusive(apint.New(width, n.Uint64()&1), apint.HighBits(width, n.OnesCount()))
	case op.IsShift() && constantLeft && flags.Has(ir.Exact) && !n.IsZero():
		y = ranges.Inclusive(zero, apint.New(width, uint64(n.TrailingZeros())))
	}
	if r := x.Binary(op, y, flags&^ir.Disjoint); !r.IsEmpty() {
		return r
	}
	return ranges.Full(width)
}

// selectPatternRange is the range of a select that is a magnitude, a minimum or a maximum.
func (q Query) selectPatternRange(sel *ir.Instr) ranges.Range {
	full := ranges.Full(sel.Type().Bits())
	if x, negated, ok := Abs(sel); ok && q.readsAlike(x) {
		if negated {
			return full.Abs(false).Neg()
		}
		negatesWithNSW := func(arm ir.Value) bool { return match.IsNeg(match.With(arm, ir.NSW), x) }
		return full.Abs(negatesWithNSW(sel.Operand(1)) || negatesWithNSW(sel.Operand(2)))
	}
	if pred, x, limit, ok := MinMax(sel); ok && q.readsAlike(x) {
		return ranges.AllowedRegion(pred.NonStrict(), constantOrFull(limit))
	}
	return full
}

// IntrinsicRange returns the range of a call that gives an integer, from the ranges of its arguments.
// It is the full set for a call that is not an integer intrinsic.
func IntrinsicRange(call *ir.Instr, rangeOf func(ir.Value) ranges.Range) ranges.Range {
	width := call.Type().Bits()
	var binary func(r, s ranges.Range) ranges.Range
	switch call.Intrinsic() {
	case intrinsic.Abs:
		return rangeOf(call.Arg(0)).Abs(match.IsOne(call.Arg(1)))
	case intrinsic.Ctlz:
		return rangeOf(call.Arg(0)).LeadingZeros(match.IsOne(call.Arg(1)))
	case intrinsic.Cttz:
		return rangeOf(call.Arg(0)).TrailingZeros(match.IsOne(call.Arg(1)))
	case intrinsic.Ctpop:
		return rangeOf(call.Arg(0)).OnesCount()
	case intrinsic.SCmp, intrinsic.UCmp:
		return ranges.Inclusive(apint.AllOnes(width), apint.One(width))
	case intrinsic.UMin:
		binary = ranges.Range.UMinWith
	case intrinsic.UMax:
		binary = ranges.Range.UMaxWith
	case intrinsic.SMin:
		binary = ranges.Range.SMinWith
	case intrinsic.SMax:
		binary = ranges.Range.SMaxWith
	case intrinsic.UAddSat:
		binary = ranges.Range.UAddSat
	case intrinsic.USubSat:
		binary = ranges.Range.USubSat
	case intrinsic.SAddSat:
		binary = ranges.Range.SAddSat
	case intrinsic.SSubSat:
		binary = ranges.Range.SSubSat
	case intrinsic.UShlSat:
		binary = ranges.Range.UShlSat
	case intrinsic.SShlSat:
		binary = ranges.Range.SShlSat
	default:
		return ranges.Full(width)
	}
	return binary(rangeOf(call.Arg(0)), rangeOf(call.Arg(1)))
}

// Overflow says whether add, sub or mul of x and y wraps, signed or unsigned.
func (q Query) Overflow(op ir.Opcode, signed bool, x, y ir.Value) ranges.Overflow {
	switch {
	case op == ir.OpMul && signed:
		return q.signedProductOverflow(x, y)
	case op == ir.OpMul:
		return ranges.FromBits(q.Bits(x), false).Overflow(op, false, ranges.FromBits(q.Bits(y), false))
	case op == ir.OpSub && isPartOf(y, x, signed) && q.NotUndef(x),
		signed && q.SignBits(x) > 1 && q.SignBits(y) > 1:
		return ranges.NeverOverflows
	case op == ir.OpSub && !signed:
		if holds, known := q.DecidesCompare(ir.IntUGE, x, y); known && holds {
			return ranges.NeverOverflows
		} else if known {
			return ranges.AlwaysOverflowsLow
		}
	}
	return q.bounds(x, signed).Overflow(op, signed, q.bounds(y, signed))
}

// isPartOf reports whether part is a remainder of whole, or what a subtraction that does not wrap leaves of it.
func isPartOf(part, whole ir.Value, signed bool) bool {
	remainder, flag := ir.OpURem, ir.NUW
	if signed {
		remainder, flag = ir.OpSRem, ir.NSW
	}
	in := match.Instr(part)
	return (in.Is(remainder) || in.Is(ir.OpSub) && in.Has(flag)) && in.Operand(0) == whole
}

func (q Query) signedProductOverflow(x, y ir.Value) ranges.Overflow {
	// With one sign bit fewer, only the product of the two least values wraps.
	spare := q.SignBits(x) + q.SignBits(y) - q.width(x) - 1
	if spare > 0 || spare == 0 && (q.IsNonNegative(x) || q.IsNonNegative(y)) {
		return ranges.NeverOverflows
	}
	return ranges.MayOverflow
}
