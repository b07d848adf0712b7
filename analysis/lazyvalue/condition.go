package lazyvalue

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

const maxConditionDepth = 6

// edgeCondition returns what taking an edge says about v. With deep, it asks for the range of what v is compared with.
func (a *Analysis) edgeCondition(v ir.Value, from, to *ir.Block, deep bool) Fact {
	term := from.Last()
	switch {
	case term.Is(ir.OpSwitch):
		return a.switchCases(v, term, to)
	case !term.IsCondBr() || term.Succ(0) == term.Succ(1):
		return Fact{}
	}
	cond, holds := term.Cond(), term.Succ(0) == to
	if fact := a.condition(v, cond, holds, deep, 0); fact.kind != anything || !isFoldable(v) {
		return fact
	}
	in := match.Instr(v)
	for _, operand := range in.Operands {
		if ir.IsConstant(operand) {
			continue
		}
		known := a.condition(operand, cond, holds, false, 0)
		if n, ok := known.single(); ok {
			return a.foldedWith(in, operand, n)
		}
		if known.kind == bounded && (in.Is(ir.OpTrunc) || in.Is(ir.OpZExt) || in.Is(ir.OpSExt)) {
			return within(known.bounds.Cast(in.Op(), in.Type().Bits(), 0))
		}
	}
	return Fact{}
}

func isFoldable(v ir.Value) bool {
	in := match.Instr(v)
	return in != nil && in.Type().IsInt() && (in.Op().IsCast() || in.Op().IsBinary() || in.Is(ir.OpFreeze))
}

// foldedWith returns in's result for the case that an operand is n.
func (a *Analysis) foldedWith(in *ir.Instr, operand ir.Value, n apint.Int) Fact {
	operands := in.OperandList()
	for i := range operands {
		if operands[i] == operand {
			operands[i] = ir.IntOf(operand.Type(), n)
		}
	}
	if result, ok := match.Int(simplify.With(a.query).WithOperands(in, operands)); ok {
		return within(ranges.Of(result))
	}
	return Fact{}
}

func (a *Analysis) switchCases(v ir.Value, sw *ir.Instr, to *ir.Block) Fact {
	cond, isDefault := sw.Cond(), sw.Succ(0) == to
	if v != cond && (isDefault || !isFoldable(v) || match.Instr(v).OperandIndex(cond) < 0) {
		return Fact{}
	}
	if to.HasOneUse() && !isDefault && v == cond {
		return factOf(sw.Operand(to.FirstUse().Index() - 1).(ir.Constant))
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
	return within(bounds)
}

// condition returns what follows for v from cond having the value holds.
func (a *Analysis) condition(v, cond ir.Value, holds, deep bool, depth int) Fact {
	if v == cond {
		return within(ranges.Of(apint.FromBool(holds)))
	}
	in := match.Instr(cond)
	switch {
	case in == nil:
		return Fact{}
	case in.Is(ir.OpICmp):
		return a.compared(v, in, holds, deep)
	case in.Is(ir.OpTrunc):
		return lowBitTested(v, in, holds)
	case in.Is(ir.OpExtractValue):
		return overflowTested(v, in, holds)
	case depth == maxConditionDepth:
		return Fact{}
	}
	if x, ok := match.Not(cond); ok {
		return a.condition(v, x, !holds, deep, depth+1)
	}
	x, y, isAnd := match.LogicalAnd(cond)
	if !isAnd {
		var ok bool
		if x, y, ok = match.LogicalOr(cond); !ok {
			return Fact{}
		}
	}
	first := a.condition(v, x, holds, deep, depth+1)
	if isAnd == holds {
		return first.and(a.condition(v, y, holds, deep, depth+1))
	}
	if first.kind == anything {
		return first
	}
	return first.or(a.condition(v, y, holds, deep, depth+1))
}

func lowBitTested(v ir.Value, trunc *ir.Instr, holds bool) Fact {
	if trunc.Operand(0) != v {
		return Fact{}
	}
	width := v.Type().Scalar().Bits()
	switch {
	case trunc.Has(ir.NUW):
		return within(ranges.Of(apint.FromBool(holds).ZExt(width)))
	case holds:
		return nonZero(v.Type())
	}
	return within(ranges.Of(apint.AllOnes(width)).Inverse())
}

func overflowTested(v ir.Value, bit *ir.Instr, overflows bool) Fact {
	op, signed, call := facts.CheckedArithmetic(bit.Operand(0))
	if call == nil || bit.Indices()[0] != 1 || call.Arg(0) != v {
		return Fact{}
	}
	n, ok := match.Int(call.Arg(1))
	if !ok {
		return Fact{}
	}
	safe := ranges.NoWrapRegion(op, ranges.Of(n), ir.NSW.If(signed)|ir.NUW.If(!signed))
	if overflows {
		return within(safe.Inverse())
	}
	return within(safe)
}

func (a *Analysis) compared(v ir.Value, icmp *ir.Instr, holds, deep bool) Fact {
	pred, x, y := icmp.Predicate(), icmp.Operand(0), icmp.Operand(1)
	if !holds {
		pred = pred.Inverse()
	}
	if !v.Type().Scalar().IsInt() {
		c, ok := y.(ir.Constant)
		switch {
		case !ok || x != v || !pred.IsEquality() || !v.Type().IsPtr() || ir.IsUndefOrPoison(c):
			return Fact{}
		case pred == ir.IntNE:
			return Fact{kind: unequal, constant: c}
		}
		return Fact{kind: equal, constant: c, byAddress: !ir.IsZero(c) || a.fn.NullIsValid(v.Type().AddrSpace())}
	}
	for range 2 {
		if offset, ok := offsetFrom(v, x, pred); ok {
			other := ranges.Full(offset.Width())
			if deep || ir.IsConstant(y) {
				other = a.rangeBefore(y, icmp)
			}
			return within(ranges.AllowedRegion(pred, other).Offset(offset.Neg()))
		}
		pred, x, y = pred.Swapped(), y, x
	}
	if n, ok := match.Int(y); ok {
		if fact := derivedCompared(v, match.Instr(x), pred, n); fact.kind != anything {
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
	op := ir.OpAnd
	if pred.IsLess() {
		op = ir.OpOr
	}
	_, ok = match.Other(x, op, v)
	return zero, ok && pred.IsUnsigned()
}

// derivedCompared returns what "x pred n" says about v, for an x that is computed from v.
func derivedCompared(v ir.Value, x *ir.Instr, pred ir.Predicate, n apint.Int) Fact {
	if x == nil || x.NumOperands() == 0 || x.Operand(0) != v {
		return Fact{}
	}
	width, region := v.Type().Scalar().Bits(), ranges.ExactRegion(pred, n)
	switch {
	case region.IsEmpty():
		return Fact{}
	case x.Is(ir.OpTrunc) && x.Has(ir.NUW):
		return within(region.ZExt(width))
	case x.Is(ir.OpTrunc) || x.Is(ir.OpURem):
		return within(ranges.Inclusive(region.UMin().ZExtOrTrunc(width), apint.AllOnes(width)))
	case x.Intrinsic() == intrinsic.Ctpop:
		fewest, most := int(region.UMin().Limited(uint64(width))), int(region.UMax().Limited(uint64(width)))
		return within(ranges.Inclusive(apint.LowBits(width, fewest), apint.HighBits(width, most)))
	}
	if _, mask, ok := match.BinaryInt(x, ir.OpAnd); ok && pred == ir.IntEQ {
		return within(ranges.FromBits(knownbits.Bits{Zero: mask.AndNot(n), One: mask.And(n)}, false))
	} else if ok && pred == ir.IntNE {
		return within(ranges.MaskNotEqual(mask, n))
	}
	if _, amount, ok := match.Shift(x, ir.OpAShr); ok && pred.IsSigned() {
		possible := region.IntersectPreferring(ranges.Inclusive(apint.SignedMin(width).AShr(amount), apint.SignedMax(width).AShr(amount)), ranges.Signed)
		if !possible.IsEmpty() && !possible.IsFull() {
			return within(ranges.Inclusive(possible.SMin().Shl(amount), possible.SMax().Shl(amount).Or(apint.LowBits(width, amount))))
		}
	}
	return Fact{}
}

// differenceCompared knows whether v, which is x - y, is zero from whether x equals y.
func differenceCompared(v ir.Value, pred ir.Predicate, x, y ir.Value) Fact {
	left, right, ok := match.Binary(v, ir.OpSub)
	if !ok || !pred.IsEquality() {
		return Fact{}
	}
	layout := match.Instr(v).Layout()
	same := func(integer, compared ir.Value) bool {
		ptr, ok := match.Unary(integer, ir.OpPtrToInt)
		return integer == compared || ok && ptr == compared && layout.ScalarBits(ptr.Type()) == layout.ScalarBits(v.Type())
	}
	switch {
	case (!same(left, x) || !same(right, y)) && (!same(left, y) || !same(right, x)):
		return Fact{}
	case pred == ir.IntEQ:
		return factOf(ir.Zero(v.Type()))
	}
	return nonZero(v.Type())
}
