package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/target"
)

// This file has the folds of intrinsics that are not identities.

// The target knows its own intrinsics.
func (c *combiner) targetIntrinsic(in *ir.Instr) ir.Value {
	if !in.Intrinsic().IsTargetSpecific() {
		return nil
	}
	v := target.Of(c.fn).CombineIntrinsic(in, c.b)
	if v != nil {
		for _, old := range c.oldOperands {
			c.lostUse(old) // The target does not know the worklist.
		}
	}
	return v
}

func (c *combiner) intrinsicByID(in *ir.Instr) ir.Value {
	switch in.Intrinsic() {
	case intrinsic.Memcpy, intrinsic.MemcpyInline, intrinsic.Memmove, intrinsic.Memset, intrinsic.MemsetInline:
		return c.memoryIntrinsic(in)
	case intrinsic.ObjectSize:
		return libcalls.FoldObjectSize(in, false)
	case intrinsic.LifetimeEnd:
		return c.emptyLifetime(in)
	case intrinsic.VAEnd:
		return c.emptyRange(in, intrinsic.VAStart, intrinsic.VACopy)
	case intrinsic.StackRestore:
		return c.redundantStackRestore(in)
	case intrinsic.Assume:
		return c.simplifyAssume(in)
	case intrinsic.IsFPClass:
		return c.simplifyClassTest(in)
	case intrinsic.Ctlz, intrinsic.Cttz, intrinsic.Ctpop:
		return c.boundBitCount(in)
	case intrinsic.UAddSat, intrinsic.SAddSat, intrinsic.USubSat, intrinsic.SSubSat:
		return c.alwaysSaturates(in)
	case intrinsic.Fshl, intrinsic.Fshr, intrinsic.Bswap:
		if v := c.reversal(in); v != nil {
			return v
		}
		return c.demandedBits(in)
	case intrinsic.UMin, intrinsic.UMax, intrinsic.SMin, intrinsic.SMax:
		return c.demandedBits(in)
	case intrinsic.PtrMask:
		return c.annotateMaskedPointer(in)
	case intrinsic.VectorReverse:
		return c.reverseOfOperation(in)
	case intrinsic.VectorExtract, intrinsic.VectorInsert:
		return c.subvectorAsShuffle(in)
	case intrinsic.MaskedLoad, intrinsic.MaskedStore:
		return c.unmaskedAccess(in)
	case intrinsic.VectorReduceAdd, intrinsic.VectorReduceMul,
		intrinsic.VectorReduceAnd, intrinsic.VectorReduceOr, intrinsic.VectorReduceXor,
		intrinsic.VectorReduceUMin, intrinsic.VectorReduceUMax, intrinsic.VectorReduceSMin, intrinsic.VectorReduceSMax:
		return c.simplifyReduction(in)
	}
	return c.decidedOverflow(in)
}

// f(c ? x : y, K) and f(phi(...), K) move into the select or the phi
func (c *combiner) intrinsicIntoMerge(in *ir.Instr) ir.Value {
	_, _, checked := facts.CheckedArithmetic(in)
	isArithmetic := checked != nil || facts.IsLanewiseIntrinsic(in.Intrinsic())
	if !isArithmetic || in.HasBundles() {
		return nil
	}
	for i := range in.NumArgs() {
		var v ir.Value
		if merge := match.Instr(in.Arg(i)); merge.Is(ir.OpSelect) {
			v = c.intoSelect(in, merge, false)
		} else if merge.Is(ir.OpPhi) {
			v = c.intoPhi(in, merge, false)
		}
		if v != nil {
			return v
		}
	}
	return nil
}

// f(K, x) => f(x, K), if f is commutative
func (c *combiner) orderArguments(in *ir.Instr) ir.Value {
	if !in.IsCommutative() {
		return nil
	}
	if x, y := in.Arg(0), in.Arg(1); ir.IsConstant(x) && !ir.IsConstant(y) {
		c.setOperand(in, 0, y)
		return c.setOperand(in, 1, x)
	}
	return c.symmetricOperands(in)
}

// A count of bits says what range it has, and that its operand is not zero if that is so.
func (c *combiner) boundBitCount(in *ir.Instr) ir.Value {
	x, t := in.Arg(0), in.Type()
	known := c.q.Bits(x)
	least, most := known.MinOnes(), known.MaxOnes()
	switch in.Intrinsic() {
	case intrinsic.Ctlz:
		least, most = known.MinLeadingZeros(), known.MaxLeadingZeros()
	case intrinsic.Cttz:
		least, most = known.MinTrailingZeros(), known.MaxTrailingZeros()
	default:
		if c.q.IsNonZero(x) {
			least = max(least, 1)
		}
	}
	definedForZero := in.NumArgs() == 2 && ir.IsZero(in.Arg(1))
	switch {
	case least == most:
		return ir.Int(t, int64(least))
	case in.Intrinsic() == intrinsic.Cttz && hasLog2(x, !definedForZero, 0):
		return c.log2(x, !definedForZero)
	case definedForZero && (c.q.IsNonZero(x) || isOnlyShiftAmount(in)):
		// A shift by the width is poison too. But the count itself may now be poison, so it is no longer noundef.
		edit.DropUndefinedPromises(in)
		return c.setOperand(in, 1, c.ctx.True())
	case t.Bits() == 1 || least > most || in.Attrs().Ret().Has(ir.AttrRange) || in.Metadata(ir.MDRange) != nil:
		return nil
	}
	in.AddAttrs(ir.RetSlot, ir.RangeAttr(apint.New(t.Bits(), uint64(least)), apint.New(t.Bits(), uint64(most+1))))
	return in
}

// A saturating operation that always overflows is its limit.
func (c *combiner) alwaysSaturates(in *ir.Instr) ir.Value {
	id, width := in.Intrinsic(), in.Type().Bits()
	op := choose(id == intrinsic.UAddSat || id == intrinsic.SAddSat, ir.OpAdd, ir.OpSub)
	signed := id == intrinsic.SAddSat || id == intrinsic.SSubSat
	greatest := choose(signed, apint.SignedMax(width), apint.AllOnes(width))
	switch c.q.Overflow(op, signed, in.Arg(0), in.Arg(1)) {
	case ranges.AlwaysOverflowsHigh:
		return ir.IntOf(in.Type(), greatest)
	case ranges.AlwaysOverflowsLow:
		return ir.IntOf(in.Type(), greatest.Not())
	}
	return nil
}

// assume(a && b) => assume(a); assume(b), and an assumption that says nothing new goes
func (c *combiner) simplifyAssume(in *ir.Instr) ir.Value {
	cond := in.Arg(0)
	if in.HasBundles() {
		return nil
	}
	if next := in.Next(); next.Intrinsic() == intrinsic.Assume && next.Arg(0) == cond {
		return c.erase(in)
	}
	if ir.IsZero(cond) || ir.IsUndefOrPoison(cond) {
		return c.markUnreachable(in)
	}
	assume := func(v ir.Value) { c.b.Call(in.CalledFunction(), v) }
	if x, y, ok := match.LogicalAnd(cond); ok {
		assume(x)
		assume(y)
		return c.erase(in)
	}
	if plain, ok := match.Not(cond); ok {
		if x, y, ok := match.LogicalOr(plain); ok {
			assume(c.b.Not(x))
			assume(c.b.Not(y))
			return c.erase(in)
		}
	}
	// assume(load p != null) => load p, !nonnull, !noundef, if the load always leads to the assumption
	pred, x, y, ok := match.ICmp(cond)
	testsNull := ok && pred == ir.IntNE && x.Type().IsPtr() && ir.IsZero(y)
	if load := match.Op(x, ir.OpLoad); testsNull && load != nil && c.q.At(load).AssumeHolds(in) {
		edit.Annotate(load, ir.MDNonNull, c.ctx.Tuple())
		edit.Annotate(load, ir.MDNoUndef, c.ctx.Tuple())
		return c.erase(in)
	}
	return nil
}

// A masked pointer says how it is aligned, and that it is not null if that is so.
func (c *combiner) annotateMaskedPointer(in *ir.Instr) ir.Value {
	old := in.Attrs()
	if in.Type().IsPtr() && c.q.IsNonZero(in) {
		in.AddAttrs(ir.RetSlot, ir.AttrNonNull.Attr())
	}
	raiseResultAlign(in, 1<<min(c.q.Bits(in).MinTrailingZeros(), maxAlignLog2))
	return changedIf(in.Attrs() != old, in)
}
