package facts

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// Bits returns the known bits of an integer or pointer.
func (q Query) Bits(v ir.Value) knownbits.Bits {
	switch local := v.(type) {
	case *ir.ConstInt:
		return knownbits.Of(local.Value())
	case *ir.Instr:
		width := local.Type().Bits()
		if width == 0 {
			width = q.width(local)
		}
		switch {
		case q.exhausted():
			return knownbits.Unknown(width)
		case q.remembers(width) && local.Block() != nil:
			return q.rememberedBits(v, local.ID(), width)
		}
		return q.computeBits(v, width)
	case *ir.Arg:
		if width := q.width(local); q.remembers(width) && !q.exhausted() {
			return q.rememberedBits(v, local.ID(), width)
		}
	}
	return q.computeBits(v, q.width(v))
}

func (q Query) computeBits(v ir.Value, width int) knownbits.Bits {
	known := knownbits.Unknown(width)
	switch v := v.(type) {
	case *ir.Instr:
		known = q.instrBits(v, width)
		if mayLearnMore := v.Type().IsPtr() || q.seesConditions(); !mayLearnMore && !known.HasConflict() {
			return known
		}
	case *ir.Arg:
		if attr, ok := v.Attrs().Get(ir.AttrRange); ok {
			known = attrRange(attr).Bits()
		}
	case *ir.ConstZero:
		return knownbits.Of(apint.Zero(width))
	case *ir.ConstSplat:
		return q.Bits(v.Elem())
	case *ir.ConstAggregate:
		known = knownbits.Impossible(width)
		q.everyElement(v, func(elem ir.Constant) bool { known = known.Common(q.Bits(elem)); return true })
	case *ir.ConstExpr:
		if !q.exhausted() {
			known = q.operatorBits(v, width)
		}
	case *ir.Alias:
		if !v.IsInterposable() && !v.IsIFunc() && !q.exhausted() {
			return q.deeper().Bits(v.Target())
		}
	}
	if v.Type().IsPtr() {
		align := max(declaredAlign(q.Layout(), v), q.assumedAlign(v))
		if align > 1 {
			known = known.WithTrailingZeros(bits.TrailingZeros64(uint64(align)))
		}
	}
	if !q.exhausted() {
		q.conditionsOn(v, func(c Condition) {
			if in := match.Op(c.Value, ir.OpICmp); in == nil || c.Value == v || ir.IsConstant(in.Operand(1)) {
				known = known.Refine(q.bitsGiven(v, c, width))
			}
		})
	}
	if known.HasConflict() { // The value is poison, or the place is unreachable.
		return knownbits.Unknown(width)
	}
	return known
}

// MaskedZero reports whether all of these bits of v are zero.
func (q Query) MaskedZero(v ir.Value, mask apint.Int) bool { return mask.IsSubsetOf(q.Bits(v).Zero) }

// IsNonNegative reports whether v's sign bit is clear.
func (q Query) IsNonNegative(v ir.Value) bool { return q.Bits(v).IsNonNegative() }

// IsNegative reports whether v's sign bit is set.
func (q Query) IsNegative(v ir.Value) bool { return q.Bits(v).IsNegative() }

// IsPositive reports whether v is above zero, signed.
func (q Query) IsPositive(v ir.Value) bool {
	known := q.Bits(v)
	return known.IsNonNegative() && (known.IsNonZero() || q.IsNonZero(v))
}

// Align returns the known alignment of a pointer, in bytes.
func (q Query) Align(ptr ir.Value) int64 {
	known := q.Bits(ptr)
	return 1 << min(known.MinTrailingZeros(), known.Width()-1, maxAlignBits)
}

func (q Query) instrBits(in *ir.Instr, width int) knownbits.Bits {
	switch op := in.Op(); op {
	case ir.OpLoad:
		return annotatedBits(in, width)
	case ir.OpCall, ir.OpInvoke:
		return q.callBits(in, width)
	case ir.OpPhi:
		return q.phiBits(in, width)
	case ir.OpSelect:
		known := q.ArmBits(in, true)
		if known.IsUnknown() {
			return known
		}
		return known.Common(q.ArmBits(in, false))
	case ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector:
		known := knownbits.Impossible(width)
		include := func(q Query, v ir.Value) bool { known = known.Common(q.Bits(v)); return !known.IsUnknown() }
		if q.elementSources(in, include) {
			return known
		}
	case ir.OpExtractValue:
		if op, _, call := CheckedArithmetic(in.Operand(0)); call != nil && in.Indices()[0] == 0 {
			return q.deeper().Bits(call.Arg(0)).Binary(op, q.deeper().Bits(call.Arg(1)), 0)
		}
	case ir.OpFreeze:
		// Frozen poison can be anything, whatever is known of the operand otherwise.
		if known := q.deeper().Bits(in.Operand(0)); !known.IsUnknown() && q.deeper().NotUndefOrPoison(in.Operand(0)) {
			return known
		}
	default:
		return q.operatorBits(in, width)
	}
	return knownbits.Unknown(width)
}

func (q Query) operatorBits(v ir.Operator, width int) knownbits.Bits {
	next := q.deeper()
	switch op := v.Op(); op {
	case ir.OpTrunc, ir.OpZExt, ir.OpPtrToInt, ir.OpPtrToAddr, ir.OpIntToPtr:
		source := next.Bits(v.Operand(0))
		if v.Flags().Has(ir.NonNeg) && !source.IsNegative() {
			source = source.WithLeadingZeros(1)
		}
		return source.ZExt(width)
	case ir.OpSExt:
		return next.Bits(v.Operand(0)).SExt(width)
	case ir.OpBitCast:
		return q.bitCastBits(v, width)
	case ir.OpGEP:
		return q.gepBits(v, width)
	default:
		if !op.IsBinary() {
			break
		}
		right := next.Bits(v.Operand(1))
		if right.IsUnknown() && (op == ir.OpAdd && !v.Flags().Has(ir.NUW) || op == ir.OpSub && v.Flags() == 0) {
			break // The sum can be anything.
		}
		return q.BinaryBits(v, next.Bits(v.Operand(0)), right)
	}
	return knownbits.Unknown(width)
}

// BinaryBits returns the known bits of an integer binary operation, given those of its operands.
func (q Query) BinaryBits(v ir.Operator, left, right knownbits.Bits) knownbits.Bits {
	op, flags, x, y := v.Op(), v.Flags(), v.Operand(0), v.Operand(1)
	switch op {
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		return q.bitwiseBits(op, x, y, left, right)
	case ir.OpMul:
		return q.productBits(v, left, right)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		// The costly question whether the amount is zero is asked only where its bits leave that open.
		inRange := right.UMax().ShiftAmount() < left.Width()
		nonZero := !right.IsNonZero() && inRange && q.deeper().IsNonZero(y)
		return left.Shift(op, right, flags, btoi(nonZero))
	case ir.OpSub:
		known := left.Sub(right, flags)
		if flags.Has(ir.NSW) && !known.IsNonNegative() && !known.IsNegative() {
			// x - y is not negative behind a test that y <= x.
			if holds, ok := q.pointFor(v).DecidesCompare(ir.IntSLE, y, x); ok && holds {
				return known.WithLeadingZeros(1)
			}
		}
		return known
	}
	return left.Binary(op, right, flags)
}

// bitwiseBits adds what follows where one operand is the other plus or minus something.
func (q Query) bitwiseBits(op ir.Opcode, x, y ir.Value, left, right knownbits.Bits) knownbits.Bits {
	known := left.Binary(op, right, 0)
	for range 2 {
		sum := match.Instr(y)
		if (sum.Is(ir.OpAdd) || sum.Is(ir.OpSub)) && sum.OperandIndex(x) >= 0 && q.deeper().readsAlike(x) {
			step := sum.Operand(1 - sum.OperandIndex(x))
			switch {
			case op == ir.OpAnd && match.IsNeg(y, x): // x & -x is the lowest set bit of either.
				known = known.Refine(left.LowestSetBit()).Refine(right.LowestSetBit())
			case op == ir.OpXor && sum.Is(ir.OpAdd) && match.IsAllOnes(step): // x ^ (x - 1) has all bits up to it.
				known = known.Refine(left.MaskToLowestSetBit())
			case known.Mask().Bit(0) || !q.deeper().Bits(step).One.Bit(0):
			case op == ir.OpAnd: // An odd step flips the lowest bit.
				known = known.WithTrailingZeros(1)
			default:
				known = known.WithOnes(apint.One(known.Width()))
			}
		}
		x, y, left, right = y, x, right, left
	}
	return known
}

func (q Query) productBits(v ir.Operator, left, right knownbits.Bits) knownbits.Bits {
	square := v.Operand(0) == v.Operand(1) && q.deeper().readsAlike(v.Operand(0))
	known := left.Mul(right)
	if square {
		known = left.Square()
		if needed := 2 * q.deeper().SignificantBits(v.Operand(0)); needed <= known.Width() {
			known = known.WithLeadingZeros(known.Width() - needed + 1)
		}
	}
	if !v.Flags().Has(ir.NSW) || known.IsNegative() || known.IsNonNegative() {
		return known
	}
	// Without signed overflow, the sign is that of the exact product. A negative number times 2 or more breaks nuw.
	one := apint.One(known.Width())
	sameSign := left.IsNegative() && right.IsNegative() || left.IsNonNegative() && right.IsNonNegative()
	aboveOne := known.Width() > 1 && (left.SMin().Sgt(one) || right.SMin().Sgt(one))
	switch {
	case square, sameSign, v.Flags().Has(ir.NUW) && aboveOne:
		return known.WithLeadingZeros(1)
	case left.IsNegative() && right.IsPositive(), right.IsNegative() && left.IsPositive():
		return known.WithLeadingOnes(1)
	}
	return known
}

// ArmBits returns the known bits of a select's first or second arm, for the case that it is chosen.
func (q Query) ArmBits(sel *ir.Instr, first bool) knownbits.Bits {
	arm, next := armOf(sel, first), q.deeper()
	known := next.Bits(arm)
	if ir.IsConstant(arm) {
		return known
	}
	// The condition must have seen the same bits as the arm.
	refined := known.Refine(q.bitsGiven(arm, Condition{sel.Cond(), first}, known.Width()))
	if refined != known && !refined.HasConflict() && next.readsAlike(arm) {
		return refined
	}
	return known
}

func (q Query) bitCastBits(v ir.Operator, width int) knownbits.Bits {
	source := v.Operand(0)
	from, next := source.Type(), q.deeper().allLanes()
	known := knownbits.Unknown(width)
	if from.Scalar().IsFloat() && from.Bits() == width {
		return q.deeper().Floats(source).bits(from.Format())
	}
	if !isIntOrPtr(from) {
		return known
	}
	switch fromWidth := q.width(source); {
	case fromWidth == width:
		return q.deeper().Bits(source)
	case fromWidth%width == 0:
		whole := next.Bits(source)
		known = knownbits.Impossible(width)
		for offset := 0; offset < fromWidth; offset += width {
			known = known.Common(whole.Extract(width, offset))
		}
	case width%fromWidth == 0:
		return next.packedBits(source, width)
	}
	return known
}

// packedBits describes the integers of that width that runs of a vector's elements make up.
func (q Query) packedBits(vector ir.Value, width int) knownbits.Bits {
	const maxPartsAsked = 8
	partWidth := q.width(vector)
	parts := width / partWidth
	if t := vector.Type(); parts > maxPartsAsked || t.IsScalable() || t.Len() > trackedLanes {
		part := q.Bits(vector)
		return knownbits.Bits{Zero: part.Zero.Splat(width), One: part.One.Splat(width)}
	}
	known := knownbits.Unknown(width)
	for i := range parts {
		var wanted uint64
		for lane := i; lane < vector.Type().Len(); lane += parts {
			wanted |= 1 << lane
		}
		if q.Layout().BigEndian() {
			i = parts - 1 - i
		}
		known = known.Insert(q.skipping(^wanted).Bits(vector), i*partWidth)
	}
	return known
}

// gepBits adds up the offsets, which change only as many low bits as the index type has.
func (q Query) gepBits(gep ir.Operator, width int) knownbits.Bits {
	next, layout := q.deeper(), q.Layout()
	base := next.Bits(gep.Operand(0))
	if base.IsUnknown() {
		return base
	}
	indexWidth := layout.IndexBits(gep.Type().AddrSpace())
	low := base.Trunc(indexWidth)
	for step := range layout.GEPSteps(gep) {
		offset := knownbits.Of(apint.NewSigned(indexWidth, step.Offset))
		if step.Struct == nil {
			offset = next.Bits(step.Index).SExt(indexWidth).Mul(knownbits.Of(apint.NewSigned(indexWidth, step.Stride)))
		}
		if step.Scalable {
			offset = offset.Mul(knownbits.Unknown(indexWidth))
		}
		low = low.Add(offset, 0)
	}
	if indexWidth == width {
		return low
	}
	return base.Insert(low, 0)
}

func (q Query) phiBits(phi *ir.Instr, width int) knownbits.Bits {
	if r, ok := RecurrenceOf(phi); ok {
		if known := q.recurrenceBits(&r, width); !known.IsUnknown() {
			return known
		}
	}
	if q.depth >= maxDepth-1 {
		return knownbits.Unknown(width)
	}
	known := knownbits.Impossible(width)
	for i := 0; i < phi.NumIncoming() && !known.IsUnknown(); i++ {
		v, from, to := incomingBesidesItself(phi, i)
		if match.Instr(v) == phi {
			continue
		}
		// What holds at q's point may be about a later round, so the incoming value is asked about on its edge.
		edge := q.onEdge(from).lastStep()
		incoming := edge.Bits(v)
		if taken, ok := EdgeCondition(from, to); ok {
			if _, other, ok := taken.on(v); ok && ir.IsConstant(other) {
				if incoming = incoming.Refine(q.bitsGiven(v, taken, width)); incoming.HasConflict() {
					return knownbits.Unknown(width)
				}
			}
		}
		known = known.Common(incoming)
	}
	return known
}

// incomingBesidesItself returns an incoming value of a phi with its edge. It looks through a select or
// phi that chooses between that value and the phi's own earlier one, which adds nothing new.
func incomingBesidesItself(phi *ir.Instr, i int) (v ir.Value, from, to *ir.Block) {
	v, from, to = phi.Operand(i), phi.IncomingBlock(i), phi.Block()
	inner := match.Instr(v)
	if inner == nil || inner.Has(ir.NoSignedZeros) && inner.IsFloatOp() {
		return v, from, to // With nsz, the earlier value may come back as the other zero.
	}
	if inner != phi && inner.Is(ir.OpPhi) && inner.NumIncoming() == 2 {
		if self := inner.OperandIndex(phi); self >= 0 {
			return inner.Operand(1 - self), inner.IncomingBlock(1 - self), inner.Block()
		}
	}
	if inner.Is(ir.OpSelect) && inner.Operand(0) != ir.Value(phi) {
		if self := inner.OperandIndex(phi); self > 0 {
			return inner.Operand(3 - self), from, to
		}
	}
	return v, from, to
}

// recurrenceBits finds the bits of the start that no step can change, which by induction hold in every round.
func (q Query) recurrenceBits(r *Recurrence, width int) knownbits.Bits {
	known, op := knownbits.Unknown(width), r.Next.Op()
	phiIsLeft := r.Next.Operand(0) == ir.Value(r.Phi)
	start := q.onEdge(r.Entry).deeper().Bits(r.Start)
	switch {
	case start.IsUnknown():
	case op == ir.OpShl && phiIsLeft:
		return known.WithTrailingZeros(start.MinTrailingZeros())
	case op == ir.OpURem, (op == ir.OpLShr || op == ir.OpUDiv) && phiIsLeft:
		return known.WithLeadingZeros(start.MinLeadingZeros())
	case op == ir.OpAShr && phiIsLeft:
		return known.WithLeadingZeros(start.MinLeadingZeros()).WithLeadingOnes(start.MinLeadingOnes())
	case op == ir.OpAdd, op == ir.OpSub, op == ir.OpAnd, op == ir.OpOr, op == ir.OpMul:
		step := q.At(r.Next).deeper().Bits(r.Step)
		known = known.WithTrailingZeros(min(start.MinTrailingZeros(), step.MinTrailingZeros()))
		if !r.Next.Has(ir.NSW) || op == ir.OpSub && !phiIsLeft {
			break
		}
		if op == ir.OpSub {
			step = step.Not()
		}
		if start.IsNonNegative() && step.IsNonNegative() {
			return known.WithLeadingZeros(1)
		}
		if start.IsNegative() && step.IsNegative() && op != ir.OpMul {
			return known.WithLeadingOnes(1)
		}
	}
	return known
}
