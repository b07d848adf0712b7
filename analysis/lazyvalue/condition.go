package lazyvalue

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// effort says how much is asked about the other side of a comparison.
type effort bool

const (
	constantsOnly effort = false
	anyRange      effort = true // which starts a search of its own
)

// mayConcern is a quick test of whether the edges of a terminator may say something about v. Most do not.
func mayConcern(term *ir.Instr, v ir.Value) bool {
	if !term.IsCondBr() {
		return term.Is(ir.OpSwitch)
	}
	icmp := match.Op(term.Cond(), ir.OpICmp)
	if icmp == nil || mayCompare(icmp, v) {
		return true
	}
	if isFoldable(v) {
		for _, operand := range match.Instr(v).Operands {
			if !ir.IsConstant(operand) && mayCompare(icmp, operand) {
				return true
			}
		}
	}
	return false
}

// mayCompare is false only if [Analysis.given] learns nothing about v from a comparison: neither is v the comparison
// or a difference, nor is it within one operation of either side.
func mayCompare(icmp *ir.Instr, v ir.Value) bool {
	def := match.Instr(v)
	if def == icmp || def.Is(ir.OpSub) {
		return true
	}
	for _, side := range icmp.Operands {
		if side == v || startsWith(match.Instr(side), v) || startsWith(def, side) {
			return true
		}
	}
	return false
}

// startsWith reports whether in is arithmetic or a call with v among its first two operands.
func startsWith(in *ir.Instr, v ir.Value) bool {
	switch {
	case in == nil:
		return false
	case in.Op().IsBinary():
		return in.Operand(0) == v || in.Operand(1) == v
	}
	return (in.Is(ir.OpTrunc) || in.IsCall()) && in.Operand(0) == v
}

// edgeCondition returns what taking an edge says about v.
func (a *Analysis) edgeCondition(v ir.Value, from, to *ir.Block, deep effort) lattice.Value {
	if term := from.Last(); term.Is(ir.OpSwitch) {
		return a.switchCases(v, term, to)
	}
	taken, ok := facts.EdgeCondition(from, to)
	if !ok {
		return lattice.Anything()
	}
	if fact := a.given(v, taken, deep); !fact.IsAnything() || !isFoldable(v) {
		return fact
	}
	// The condition may instead be about an operand of v.
	in := match.Instr(v)
	for _, operand := range in.Operands {
		if ir.IsConstant(operand) {
			continue
		}
		known := a.given(operand, taken, constantsOnly)
		if n, ok := known.Single(); ok {
			return a.foldedWith(in, operand, n)
		}
		if known.Kind() == lattice.Range && (in.Is(ir.OpTrunc) || in.Is(ir.OpZExt) || in.Is(ir.OpSExt)) {
			return lattice.Within(known.Range(operand.Type()).Cast(in.Op(), in.Type().Bits(), 0))
		}
	}
	return lattice.Anything()
}

// isFoldable reports whether v is an integer that is worth computing from a known operand.
func isFoldable(v ir.Value) bool {
	in := match.Instr(v)
	return in != nil && in.Type().IsInt() && (in.Op().IsCast() || in.Op().IsBinary() || in.Is(ir.OpFreeze))
}

// foldedWith returns in's result for the case that an operand is n.
func (a *Analysis) foldedWith(in *ir.Instr, operand ir.Value, n apint.Int) lattice.Value {
	operands := in.OperandList()
	for i := range operands {
		if operands[i] == operand {
			operands[i] = ir.IntOf(operand.Type(), n)
		}
	}
	if result, ok := match.Int(simplify.With(a.query).WithOperands(in, operands)); ok {
		return lattice.Within(ranges.Of(result))
	}
	return lattice.Anything()
}

// switchCases returns what the cases that lead to a block say about the switch's operand, or a function of it.
func (a *Analysis) switchCases(v ir.Value, sw *ir.Instr, to *ir.Block) lattice.Value {
	cond, isDefault := sw.Cond(), sw.Succ(0) == to
	if v != cond && (isDefault || !isFoldable(v) || match.Instr(v).OperandIndex(cond) < 0) {
		return lattice.Anything()
	}
	if to.HasOneUse() && !isDefault && v == cond {
		return lattice.Of(sw.Operand(to.FirstUse().Index() - 1).(ir.Constant))
	}
	bounds := ranges.Empty(v.Type().Bits())
	if isDefault {
		bounds = bounds.Inverse()
	}
	for value, dest := range sw.Cases {
		switch {
		case isDefault && dest != to:
			bounds = bounds.Difference(ranges.Of(value.Value()))
		case isDefault || dest != to:
		case v == cond:
			bounds = bounds.Union(ranges.Of(value.Value()))
		default:
			bounds = bounds.Union(a.foldedWith(match.Instr(v), cond, value.Value()).Range(v.Type()))
		}
	}
	return lattice.Within(bounds)
}

// given returns what follows for v from a condition.
func (a *Analysis) given(v ir.Value, c facts.Condition, deep effort) lattice.Value {
	if icmp := match.Op(c.Value, ir.OpICmp); icmp != nil && v != c.Value { // It has no parts to look into.
		return a.compared(v, icmp, c.Holds, deep)
	}
	logic := facts.Logic[lattice.Value]{
		Nothing: lattice.Anything(), Both: lattice.Value.Meet, Either: lattice.Value.Join,
	}
	return logic.Learn(c, func(c facts.Condition) lattice.Value {
		switch in := match.Instr(c.Value); {
		case v == c.Value:
			return lattice.Within(ranges.Of(apint.FromBool(c.Holds)))
		case in.Is(ir.OpICmp):
			return a.compared(v, in, c.Holds, deep)
		case in.Is(ir.OpTrunc):
			return lowBitTested(v, in, c.Holds)
		case in.Is(ir.OpExtractValue):
			return overflowTested(v, in, c.Holds)
		}
		return lattice.Anything()
	})
}

// inArm returns what a select's condition says about v where the first arm, or the second, is chosen.
// It holds only if the condition cannot be undef: the test and the arm might otherwise see different bits.
func (a *Analysis) inArm(v ir.Value, sel *ir.Instr, first bool) lattice.Value {
	fact := a.given(v, facts.Condition{Value: sel.Cond(), Holds: first}, constantsOnly)
	if fact.IsAnything() || !a.query.At(sel).NotUndef(sel.Cond()) {
		return lattice.Anything()
	}
	return fact
}

// lowBitTested handles a truncation to i1 as a condition.
func lowBitTested(v ir.Value, trunc *ir.Instr, holds bool) lattice.Value {
	if trunc.Operand(0) != v {
		return lattice.Anything()
	}
	width := v.Type().Scalar().Bits()
	switch {
	case trunc.Has(ir.NUW):
		return lattice.Within(ranges.Of(apint.FromBool(holds).ZExt(width)))
	case holds:
		return lattice.NonZero(v.Type())
	}
	return lattice.Within(ranges.Of(apint.AllOnes(width)).Inverse())
}

// overflowTested handles the overflow bit of checked arithmetic on v and a constant.
func overflowTested(v ir.Value, bit *ir.Instr, overflows bool) lattice.Value {
	op, signed, call := facts.CheckedArithmetic(bit.Operand(0))
	if call == nil || bit.Indices()[0] != 1 || call.Arg(0) != v {
		return lattice.Anything()
	}
	n, ok := match.Int(call.Arg(1))
	if !ok {
		return lattice.Anything()
	}
	safe := ranges.NoWrapRegion(op, ranges.Of(n), ir.NSW.If(signed)|ir.NUW.If(!signed))
	if overflows {
		return lattice.Within(safe.Inverse())
	}
	return lattice.Within(safe)
}

func (a *Analysis) compared(v ir.Value, icmp *ir.Instr, holds bool, deep effort) lattice.Value {
	pred, x, y := icmp.Predicate(), icmp.Operand(0), icmp.Operand(1)
	if !holds {
		pred = pred.Inverse()
	}
	if !v.Type().Scalar().IsInt() {
		if c, ok := y.(ir.Constant); ok && x == v {
			return lattice.ComparedPointer(a.fn, pred, c)
		}
		return lattice.Anything()
	}
	for range 2 {
		if offset, ok := offsetFrom(v, x, pred); ok {
			other := ranges.Full(offset.Width())
			if deep == anyRange || ir.IsConstant(y) {
				other = a.rangeBefore(y, icmp)
			}
			return lattice.Within(ranges.AllowedRegion(pred, other).Offset(offset.Neg()))
		}
		pred, x, y = pred.Swapped(), y, x
	}
	if n, ok := match.Int(y); ok {
		if fact := derivedCompared(v, match.Instr(x), pred, n); !fact.IsAnything() {
			return fact
		}
	}
	return differenceCompared(v, pred, x, y)
}

// offsetFrom returns the n for which "x pred y" implies "v + n pred y".
func offsetFrom(v, x ir.Value, pred ir.Predicate) (n apint.Int, ok bool) {
	if x.Type() != v.Type() {
		return n, false
	}
	zero := apint.Zero(v.Type().Scalar().Bits())
	if x == v {
		return zero, true
	}
	if base, step, _, ok := match.AddLike(x); ok && base == v {
		if n, ok := match.Int(step); ok {
			return n, true
		}
	}
	if base, step, _, ok := match.AddLike(v); ok && base == x {
		if n, ok := match.Int(step); ok {
			return n.Neg(), true
		}
	}
	// v is at least "v & a", and at most "v | a".
	op := ir.OpAnd
	if pred.IsLess() {
		op = ir.OpOr
	}
	_, ok = match.Other(x, op, v)
	return zero, ok && pred.IsUnsigned()
}

// derivedCompared returns what "x pred n" says about v, for an x that is computed from v.
func derivedCompared(v ir.Value, x *ir.Instr, pred ir.Predicate, n apint.Int) lattice.Value {
	if x == nil || x.NumOperands() == 0 || x.Operand(0) != v {
		return lattice.Anything()
	}
	width, region := v.Type().Scalar().Bits(), ranges.ExactRegion(pred, n)
	switch {
	case region.IsEmpty():
		return lattice.Anything()
	case x.Is(ir.OpTrunc) && x.Has(ir.NUW):
		return lattice.Within(region.ZExt(width))
	case x.Is(ir.OpTrunc) || x.Is(ir.OpURem): // v is no less than its low bits, or its remainder.
		return lattice.Within(ranges.Inclusive(region.UMin().ZExtOrTrunc(width), apint.AllOnes(width)))
	case x.Intrinsic() == intrinsic.Ctpop:
		fewest, most := int(region.UMin().Limited(uint64(width))), int(region.UMax().Limited(uint64(width)))
		return lattice.Within(ranges.Inclusive(apint.LowBits(width, fewest), apint.HighBits(width, most)))
	}
	if _, mask, ok := match.BinaryInt(x, ir.OpAnd); ok && pred == ir.IntEQ {
		return lattice.Within(ranges.FromBits(knownbits.Bits{Zero: mask.AndNot(n), One: mask.And(n)}, false))
	} else if ok && pred == ir.IntNE {
		return lattice.Within(ranges.MaskNotEqual(mask, n))
	}
	if _, amount, ok := match.Shift(x, ir.OpAShr); ok && pred.IsSigned() {
		return beforeShift(region, amount)
	}
	return lattice.Anything()
}

// beforeShift returns the values that an arithmetic shift to the right takes into a region.
func beforeShift(region ranges.Range, amount int) lattice.Value {
	width := region.Width()
	results := ranges.Inclusive(apint.SignedMin(width).AShr(amount), apint.SignedMax(width).AShr(amount))
	possible := region.IntersectPreferring(results, ranges.Signed)
	if possible.IsEmpty() || possible.IsFull() {
		return lattice.Anything()
	}
	greatest := possible.SMax().Shl(amount).Or(apint.LowBits(width, amount))
	return lattice.Within(ranges.Inclusive(possible.SMin().Shl(amount), greatest))
}

// differenceCompared knows whether v, which is x - y, is zero from whether x equals y.
func differenceCompared(v ir.Value, pred ir.Predicate, x, y ir.Value) lattice.Value {
	left, right, ok := match.Binary(v, ir.OpSub)
	if !ok || !pred.IsEquality() {
		return lattice.Anything()
	}
	layout := match.Instr(v).Layout()
	same := func(integer, compared ir.Value) bool {
		ptr, ok := match.Unary(integer, ir.OpPtrToInt)
		isWholeAddress := ok && layout.ScalarBits(ptr.Type()) == layout.ScalarBits(v.Type())
		return integer == compared || isWholeAddress && ptr == compared
	}
	switch {
	case (!same(left, x) || !same(right, y)) && (!same(left, y) || !same(right, x)):
		return lattice.Anything()
	case pred == ir.IntEQ:
		return lattice.Of(ir.Zero(v.Type()))
	}
	return lattice.NonZero(v.Type())
}
