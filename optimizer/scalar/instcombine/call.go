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
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/libcall"
	"github.com/lithe/lithe/target"
)

// A call cannot unwind out of a function that does not, nor can assembly that does not say so.
func (c *combiner) inheritNoUnwind(in *ir.Instr) ir.Value {
	asm, isAsm := in.Callee().(*ir.InlineAsm)
	if !in.MayThrow() || !c.fn.HasFnAttr(ir.AttrNoUnwind) && (!isAsm || asm.Spec().Unwind) {
		return nil
	}
	in.AddAttrs(ir.FnSlot, ir.AttrNoUnwind.Attr())
	return in
}

// A pointer argument that cannot be null is nonnull.
func (c *combiner) annotateArguments(in *ir.Instr) ir.Value {
	if in.Is(ir.OpCall) && libcalls.FreedPointer(in) != nil || in.Intrinsic() == intrinsic.ObjectSize || in.IsMemIntrinsic() && in.IsVolatile() {
		return nil
	}
	old := in.Attrs()
	for i := range in.NumArgs() {
		arg, slot := in.Arg(i), ir.Slot(i)
		switch {
		case !arg.Type().IsPtr():
		case in.HasAttr(slot, ir.AttrNonNull):
			if v := c.withoutNull(arg, 0); v != nil {
				return c.setOperand(in, i, v)
			}
		case in.HasAttr(slot, ir.AttrDereferenceable) && !c.fn.NullIsValid(arg.Type().AddrSpace()):
		case c.q.IsNonZero(arg):
			in.AddAttrs(slot, ir.AttrNonNull.Attr())
		}
	}
	return changedIf(in.Attrs() != old, in)
}

// A call of null is unreachable, and one of a function that is not convergent is not convergent.
func (c *combiner) checkCallee(in *ir.Instr) ir.Value {
	callee, isFunction := in.Callee().(*ir.Function)
	if isFunction && in.Attrs().Fn().Has(ir.AttrConvergent) && !callee.HasFnAttr(ir.AttrConvergent) && !callee.IsIntrinsic() && !in.HasBundles() {
		in.RemoveAttrs(ir.FnSlot, ir.AttrConvergent)
		return in
	}
	if in.Is(ir.OpCall) && in.TailKind() != ir.MustTail && (ir.IsUndefOrPoison(in.Callee()) ||
		ir.IsZero(in.Callee()) && !c.fn.NullIsValid(in.Callee().Type().AddrSpace())) {
		return c.markUnreachable(in)
	}
	return nil
}

// The result of a call that returns an argument is that argument.
func (c *combiner) returnedArgument(in *ir.Instr) ir.Value {
	if !in.HasUses() || in.TailKind() == ir.MustTail {
		return nil
	}
	arg := facts.ReturnedArg(in)
	if arg == nil || arg.Type() != in.Type() && (arg.Type().TotalBits() == 0 || arg.Type().TotalBits() != in.Type().TotalBits()) {
		return nil
	}
	c.replace(in, c.b.BitCast(arg, in.Type()))
	return in
}

// The target knows its own intrinsics.
func (c *combiner) targetIntrinsic(in *ir.Instr) ir.Value {
	if !in.Intrinsic().IsTargetSpecific() {
		return nil
	}
	operands := in.OperandList()
	v := target.Of(c.fn).CombineIntrinsic(in, c.b)
	for i := 0; v != nil && i < len(operands); i++ {
		c.lostUse(operands[i])
	}
	return v
}

// intrinsicByID has the folds that are not identities.
func (c *combiner) intrinsicByID(in *ir.Instr) ir.Value {
	switch id := in.Intrinsic(); id {
	case intrinsic.Memcpy, intrinsic.MemcpyInline, intrinsic.Memmove, intrinsic.Memset, intrinsic.MemsetInline:
		return c.memoryIntrinsic(in)
	case intrinsic.ObjectSize:
		return libcalls.FoldObjectSize(in, false)
	case intrinsic.LifetimeEnd:
		if c.fn.HasFnAttr(ir.AttrSanitizeAddress) || c.fn.HasFnAttr(ir.AttrSanitizeMemory) || c.fn.HasFnAttr(ir.AttrSanitizeHWAddress) ||
			c.fn.HasFnAttr(ir.AttrSanitizeMemTag) {
			return nil
		}
		return c.emptyRange(in, intrinsic.LifetimeStart)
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
	case intrinsic.VectorReduceAdd, intrinsic.VectorReduceMul, intrinsic.VectorReduceAnd, intrinsic.VectorReduceOr, intrinsic.VectorReduceXor,
		intrinsic.VectorReduceUMin, intrinsic.VectorReduceUMax, intrinsic.VectorReduceSMin, intrinsic.VectorReduceSMax:
		return c.simplifyReduction(in)
	}
	return c.decidedOverflow(in)
}

// f(c ? x : y, K) and f(phi(...), K) move into the select or the phi
func (c *combiner) intrinsicIntoMerge(in *ir.Instr) ir.Value {
	if _, _, checked := facts.CheckedArithmetic(in); checked == nil && !facts.IsLanewiseIntrinsic(in.Intrinsic()) || in.HasBundles() {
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

// The operands of a commutative intrinsic have a constant last.
func (c *combiner) orderArguments(in *ir.Instr) ir.Value {
	if in.Intrinsic() == intrinsic.None || !in.IsCommutative() {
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
		least = max(least, count(c.q.IsNonZero(x)))
	}
	switch {
	case least == most:
		return ir.Int(t, int64(least))
	case in.Intrinsic() == intrinsic.Cttz && hasLog2(x, !ir.IsZero(in.Arg(1)), 0):
		return c.log2(x, !ir.IsZero(in.Arg(1)))
	case in.NumArgs() == 2 && ir.IsZero(in.Arg(1)) && (c.q.IsNonZero(x) || in.HasOneUse() && in.FirstUse().User().Op().IsShift() && in.FirstUse().Index() == 1):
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
	id, op, width := in.Intrinsic(), ir.OpSub, in.Type().Bits()
	if id == intrinsic.UAddSat || id == intrinsic.SAddSat {
		op = ir.OpAdd
	}
	signed, limit := id == intrinsic.SAddSat || id == intrinsic.SSubSat, apint.AllOnes(width)
	if signed {
		limit = apint.SignedMax(width)
	}
	switch c.q.Overflow(op, signed, in.Arg(0), in.Arg(1)) {
	case ranges.AlwaysOverflowsHigh:
		return ir.IntOf(in.Type(), limit)
	case ranges.AlwaysOverflowsLow:
		return ir.IntOf(in.Type(), limit.Not())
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
	pred, x, y, ok := match.ICmp(cond)
	if load := match.Op(x, ir.OpLoad); ok && pred == ir.IntNE && load != nil && x.Type().IsPtr() && ir.IsZero(y) && c.q.At(load).AssumeHolds(in) {
		load.SetMetadata(ir.MDNonNull, c.ctx.Tuple())
		load.SetMetadata(ir.MDNoUndef, c.ctx.Tuple())
		return c.erase(in)
	}
	return nil
}

// A call of the C library may be replaced by something cheaper.
func (c *combiner) libraryCall(in *ir.Instr) ir.Value {
	old := in.Attrs()
	v := c.attempt(func() ir.Value { return libcall.Simplify(in, c.b, c.q) })
	switch {
	case v == nil:
		return changedIf(in.Attrs() != old, in)
	case !in.HasUses():
		return c.erase(in)
	}
	return v
}

// A masked pointer says how it is aligned.
func (c *combiner) annotateMaskedPointer(in *ir.Instr) ir.Value {
	old := in.Attrs()
	if c.q.IsNonZero(in) && in.Type().IsPtr() {
		in.AddAttrs(ir.RetSlot, ir.AttrNonNull.Attr())
	}
	if align := uint64(1) << min(c.q.Bits(in).MinTrailingZeros(), 32); align > max(old.Ret().Int(ir.AttrAlign), 1) {
		in.AddAttrs(ir.RetSlot, ir.AttrAlign.With(align))
	}
	return changedIf(in.Attrs() != old, in)
}
