package facts

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// IsNonZero reports whether an integer is never 0, or a pointer never null.
func (q Query) IsNonZero(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.Instr, *ir.Arg: // These come first, since a test for an interface type is slow.
	case *ir.ConstInt:
		return !v.Value().IsZero()
	case *ir.ConstSplat:
		return q.IsNonZero(v.Elem())
	case *ir.ConstAggregate:
		return q.everyElement(v, q.isNonZeroConstant)
	case *ir.ConstExpr:
		return !q.exhausted() && isIntOrPtr(v.Type()) && q.operatorNonZero(v)
	case ir.Global:
		mayBeNull := v.Sym().Linkage() == ir.ExternWeak || v.Sym().Metadata(ir.MDAbsoluteSymbol) != nil
		return !mayBeNull && v.Type().AddrSpace() == 0
	case ir.Constant:
		return false
	}
	if q.DeclaredNonZero(v) || q.nonZeroByCondition(v) {
		return true
	}
	if in := match.Instr(v); in != nil && !q.exhausted() && q.instrNonZero(in) {
		return true
	}
	return v.Type().IsPtr() && q.nonNullByUse(v)
}

func (q Query) isNonZeroConstant(c ir.Constant) bool { return q.IsNonZero(c) }

// DeclaredNonZero is [Query.IsNonZero] by attributes and metadata alone, and for an alloca.
func (q Query) DeclaredNonZero(v ir.Value) bool {
	if !v.Type().Scalar().IsPtr() {
		return mayDeclareRange(v) && !DeclaredRange(v).ContainsZero()
	}
	switch v := v.(type) {
	case *ir.Arg:
		attrs := v.Attrs()
		isCopy := attrs.Has(ir.AttrByVal) || attrs.Has(ir.AttrInAlloca) || attrs.Has(ir.AttrPreallocated)
		return attrs.Has(ir.AttrNonNull) || (isCopy || attrs.Has(ir.AttrDereferenceable)) && !q.nullIsValid(v)
	case *ir.Instr:
		switch v.Op() {
		case ir.OpAlloca:
			return !q.nullIsValid(v)
		case ir.OpLoad:
			return v.Metadata(ir.MDNonNull) != nil || v.Metadata(ir.MDDereferenceable) != nil && !q.nullIsValid(v)
		case ir.OpCall, ir.OpInvoke:
			return v.HasAttr(ir.RetSlot, ir.AttrNonNull) || NeedsObjectAt(v, ir.RetSlot) && !q.nullIsValid(v)
		}
	}
	return false
}

// excludesZero reports whether a condition rules out that v is zero.
func (c Condition) excludesZero(v ir.Value) bool {
	pred, other, ok := c.on(v)
	switch {
	case !ok:
		return false
	case pred == ir.IntUGT:
		return true
	case match.IsZero(other):
		return !pred.TrueWhenEqual()
	default:
		isInteger := ir.IsConstant(other) && other.Type().Scalar().IsInt()
		return isInteger && !ranges.AllowedRegion(pred, ConstantRange(other.(ir.Constant))).ContainsZero()
	}
}

func (q Query) nonZeroByCondition(v ir.Value) (nonZero bool) {
	q.WithBranches().conditionsOn(v, func(c Condition) {
		for part := range c.Parts {
			nonZero = nonZero || part.excludesZero(v)
		}
	})
	if !v.Type().IsPtr() {
		// An earlier division by v would have been undefined for zero.
		isDivisor := func(use *ir.Use) bool { return use.User().Op().IsIntDivRem() && use.Index() == 1 }
		return nonZero || q.usedEarlier(v, isDivisor)
	}
	q.assumedBundles(v, "nonnull", func(*ir.Instr, []ir.Value) { nonZero = true })
	q.assumedBundles(v, "dereferenceable", func(_ *ir.Instr, inputs []ir.Value) {
		hasBytes := len(inputs) == 1 && match.EveryInt(inputs[0], apint.Int.IsPositive)
		nonZero = nonZero || hasBytes && !q.nullIsValid(v)
	})
	return nonZero
}

// NeedsObjectAt reports whether an argument or the result of a call is dereferenceable, in a way that excludes null as
// far as the callee is concerned. The caller may still allow it.
func NeedsObjectAt(call *ir.Instr, slot ir.Slot) bool {
	if !call.HasAttr(slot, ir.AttrDereferenceable) {
		return false
	}
	callee := call.CalledFunction()
	return callee == nil || !callee.HasFnAttr(ir.AttrNullPointerIsValid)
}

// nonNullByUse looks for an earlier use that would have been undefined for null.
func (q Query) nonNullByUse(ptr ir.Value) bool {
	return q.usedEarlier(ptr, func(use *ir.Use) bool {
		user, slot := use.User(), ir.Slot(use.Index())
		if user.IsCall() && use.Index() < user.NumArgs() {
			return user.HasAttr(slot, ir.AttrNonNull) && user.HasAttr(slot, ir.AttrNoUndef) ||
				NeedsObjectAt(user, slot) && !q.nullIsValid(ptr)
		}
		return accessesAt(user, ptr) && !q.nullIsValid(ptr)
	})
}

// accessesAt reports whether in reads or writes at least one byte at ptr. A volatile access may do so at null.
func accessesAt(in *ir.Instr, ptr ir.Value) bool {
	return in.Pointer() == ptr && !in.IsVolatile() && in.Layout().StoreSize(in.AccessType()) > 0
}

// usedEarlier reports whether one of the chosen uses of v is executed on every path to q's point.
func (q Query) usedEarlier(v ir.Value, chosen func(*ir.Use) bool) bool {
	const maxUses = 20
	if q.limitTo(atPoint); q.at == nil || q.at.Block() == nil || q.at == v {
		return false
	}
	budget := maxUses
	for use := v.FirstUse(); use != nil && budget > 0; use, budget = use.Next(), budget-1 {
		if user := use.User(); user != q.at && user.Block() != nil && chosen(use) && q.comesAfter(user) {
			return true
		}
	}
	return false
}

func (q Query) comesAfter(in *ir.Instr) bool {
	if in.Block() == q.at.Block() {
		return in.ComesBefore(q.at)
	}
	tree := q.Tree()
	return tree != nil && tree.Dominates(in.Block(), q.at.Block())
}

func (q Query) instrNonZero(in *ir.Instr) bool {
	next := q.deeper()
	switch in.Op() {
	case ir.OpLoad, ir.OpAlloca:
		return false
	case ir.OpSelect:
		arm := func(first bool) bool {
			v := armOf(in, first)
			return Condition{in.Cond(), first}.excludesZero(v) && next.readsAlike(v) || next.IsNonZero(v)
		}
		if arm(true) && arm(false) {
			return true
		}
	case ir.OpPhi:
		return q.phiNonZero(in)
	case ir.OpFreeze:
		return next.IsNonZero(in.Operand(0)) && next.NotUndefOrPoison(in.Operand(0))
	case ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector:
		return q.elementSources(in, Query.IsNonZero)
	case ir.OpExtractValue:
		if op, _, call := CheckedArithmetic(in.Operand(0)); call != nil && in.Indices()[0] == 0 {
			return next.binaryNonZero(op, call.Arg(0), call.Arg(1), 0)
		}
	case ir.OpCall, ir.OpInvoke:
		if next.callNonZero(in) {
			return true
		}
	default:
		return q.operatorNonZero(in)
	}
	return q.hasSetBit(in)
}

func (q Query) operatorNonZero(v ir.Operator) bool {
	next := q.deeper()
	switch op := v.Op(); op {
	case ir.OpZExt, ir.OpSExt:
		return next.IsNonZero(v.Operand(0))
	case ir.OpTrunc, ir.OpPtrToInt, ir.OpPtrToAddr, ir.OpIntToPtr:
		if (v.Flags() != 0 || q.width(v.Operand(0)) <= q.comparedWidth(v)) && next.IsNonZero(v.Operand(0)) {
			return true
		}
	case ir.OpBitCast:
		if source := v.Operand(0); isIntOrPtr(source.Type()) && q.width(v)%q.width(source) == 0 {
			return next.allLanes().IsNonZero(source)
		}
	case ir.OpGEP:
		if next.gepNonNull(v) {
			return true
		}
	default:
		if op.IsBinary() && next.binaryNonZero(op, v.Operand(0), v.Operand(1), v.Flags()) {
			return true
		}
	}
	return q.hasSetBit(v)
}

// NullStandsAlone reports whether null can replace a pointer of type t that compares equal to it in f. No object may
// lie there, or the pointer could belong to it, and the comparison must have seen every bit.
func NullStandsAlone(f *ir.Function, t *ir.Type) bool {
	return !f.NullIsValid(t.AddrSpace()) && fold.ComparesAllBits(f.Layout(), t)
}

// comparedWidth returns how many low bits of v decide whether it is zero: of a pointer, those of its address.
func (q Query) comparedWidth(v ir.Value) int {
	if t := v.Type(); t.Scalar().IsPtr() {
		return q.Layout().IndexBits(t.AddrSpace())
	}
	return q.width(v)
}

// hasSetBit is [Query.IsNonZero] by the known bits alone.
func (q Query) hasSetBit(v ir.Value) bool {
	known := q.Bits(v)
	return known.IsNonZero() && known.MaxTrailingZeros() < q.comparedWidth(v)
}

func (q Query) gepNonNull(gep ir.Operator) bool {
	// An address that does not wrap cannot come down to null. Nor can one in an object, if none lies at null.
	avoidsNull := gep.Flags().Has(ir.NUW) || gep.Flags().Has(ir.InBounds) && !q.nullIsValid(gep)
	if !avoidsNull || gep.Type().IsVector() {
		return false
	}
	if q.IsNonZero(gep.Operand(0)) {
		return true
	}
	for step := range q.Layout().GEPSteps(gep) {
		if step.Offset != 0 || step.Stride != 0 && q.IsNonZero(step.Index) {
			return true
		}
	}
	return false
}

// isZeroTestOf reports whether test is the extension of x == 0, which is non-zero just where x is not.
func isZeroTestOf(test, x ir.Value) bool {
	cond, _, _ := match.Ext(test)
	pred, tested, zero, ok := match.ICmp(cond)
	return ok && pred == ir.IntEQ && tested == x && match.IsZero(zero)
}

func (q Query) binaryNonZero(op ir.Opcode, x, y ir.Value, flags ir.Flags) bool {
	if op == ir.OpAdd || op == ir.OpSub || op == ir.OpOr || op == ir.OpXor {
		for test, tested := range match.Orders(x, y) {
			if isZeroTestOf(test, tested) && q.readsAlike(tested) {
				return true // Exactly one operand is zero.
			}
		}
	}
	switch op {
	case ir.OpAdd:
		return q.sumNonZero(x, y, flags)
	case ir.OpSub, ir.OpXor:
		return q.NotEqual(x, y)
	case ir.OpOr:
		return q.IsNonZero(y) || q.IsNonZero(x) || q.lastStep().NotEqual(x, y)
	case ir.OpMul:
		if flags != 0 { // Without wrapping, it is the exact product.
			return q.IsNonZero(x) && q.IsNonZero(y)
		}
		// An odd factor is invertible, and otherwise the trailing zeros add up.
		left, right := q.Bits(x), q.Bits(y)
		return left.One.Bit(0) && q.IsNonZero(y) || right.One.Bit(0) && q.IsNonZero(x) ||
			left.MaxTrailingZeros()+right.MaxTrailingZeros() < left.Width()
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		if flags != 0 { // Each flag forbids losing a set bit.
			return q.IsNonZero(x)
		}
		return q.shiftNonZero(op, x, y)
	case ir.OpUDiv, ir.OpSDiv:
		if flags.Has(ir.Exact) {
			return q.IsNonZero(x)
		}
		left, right := q.Bits(x), q.Bits(y)
		if op == ir.OpSDiv {
			left, right = left.Abs(false), right.Abs(false)
		}
		return left.IsNonZero() && left.UMin().Uge(right.UMax())
	}
	return false
}

func (q Query) sumNonZero(x, y ir.Value, flags ir.Flags) bool {
	if flags.Has(ir.NUW) {
		return q.IsNonZero(y) || q.IsNonZero(x)
	}
	left, right := q.Bits(x), q.Bits(y)
	switch {
	case left.IsNonNegative() && right.IsNonNegative():
		return q.IsNonZero(y) || q.IsNonZero(x)
	case left.IsNegative() && right.IsNegative():
		return left.MinOnes() > 1 || right.MinOnes() > 1 // Only the least value, twice, wraps to zero.
	}
	return left.IsNonNegative() && q.IsPowerOfTwo(y, false) || right.IsNonNegative() && q.IsPowerOfTwo(x, false) ||
		left.Add(right, flags).IsNonZero()
}

func (q Query) shiftNonZero(op ir.Opcode, x, amount ir.Value) bool {
	known := q.Bits(x)
	if known.IsUnknown() {
		return false
	}
	if op == ir.OpShl {
		known = known.ReverseBits()
	}
	// The bits now leave at the low end, and the amount is below the width.
	most := int(q.Bits(amount).UMax().Limited(uint64(known.Width() - 1)))
	return known.One.ActiveBits() > most || known.MinTrailingZeros() >= most && q.IsNonZero(x)
}

func (q Query) phiNonZero(phi *ir.Instr) bool {
	if r, ok := RecurrenceOf(phi); ok && staysNonZero(r) {
		return true
	}
	for i := range phi.NumIncoming() {
		v, from := phi.Operand(i), phi.IncomingBlock(i)
		if taken, ok := EdgeCondition(from, phi.Block()); v == phi || ok && taken.excludesZero(v) {
			continue
		}
		if !q.onEdge(from).lastStep().IsNonZero(v) {
			return false
		}
	}
	return true
}

// staysNonZero reports whether a recurrence starts away from zero, and no step can bring it there.
func staysNonZero(r Recurrence) bool {
	start, ok := match.Int(r.Start)
	if !ok || start.IsZero() {
		return false
	}
	step, constant := match.Int(r.Step)
	switch flags := r.Next.Flags(); r.Next.Op() {
	case ir.OpAdd:
		return flags.Has(ir.NUW) || flags.Has(ir.NSW) && constant && start.IsNegative() == step.IsNegative()
	case ir.OpMul:
		return flags != 0 && constant && !step.IsZero()
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return flags != 0 && r.Next.Operand(0) == ir.Value(r.Phi)
	}
	return false
}

func (q Query) callNonZero(call *ir.Instr) bool {
	if arg := ReturnedArg(call); arg != nil {
		return arg.Type() == call.Type() && q.IsNonZero(arg)
	}
	arg := func(i int) bool { return q.IsNonZero(call.Arg(i)) }
	switch id := call.Intrinsic(); id {
	case intrinsic.Abs, intrinsic.BitReverse, intrinsic.Bswap, intrinsic.Ctpop, intrinsic.SShlSat, intrinsic.UShlSat,
		intrinsic.LaunderInvariantGroup, intrinsic.StripInvariantGroup:
		return arg(0)
	case intrinsic.VectorReverse, intrinsic.VectorReduceOr, intrinsic.VectorReduceUMax, intrinsic.VectorReduceUMin,
		intrinsic.VectorReduceSMax, intrinsic.VectorReduceSMin:
		return q.allLanes().IsNonZero(call.Arg(0))
	case intrinsic.SSubSat:
		return q.binaryNonZero(ir.OpSub, call.Arg(0), call.Arg(1), 0)
	case intrinsic.SAddSat:
		return q.binaryNonZero(ir.OpAdd, call.Arg(0), call.Arg(1), ir.NSW)
	case intrinsic.UMax, intrinsic.UAddSat:
		return q.binaryNonZero(ir.OpOr, call.Arg(0), call.Arg(1), 0)
	case intrinsic.SMax:
		return q.IsPositive(call.Arg(1)) || q.IsPositive(call.Arg(0)) || arg(1) && arg(0)
	case intrinsic.SMin, intrinsic.UMin:
		return arg(1) && arg(0)
	case intrinsic.Ctlz:
		return q.IsNonNegative(call.Arg(0))
	case intrinsic.Cttz:
		return q.Bits(call.Arg(0)).Zero.Bit(0)
	case intrinsic.Fshl, intrinsic.Fshr:
		return call.Arg(0) == call.Arg(1) && arg(0) && q.readsAlike(call.Arg(0)) // A rotation loses no bit.
	case intrinsic.VScale:
		return true
	}
	return false
}
