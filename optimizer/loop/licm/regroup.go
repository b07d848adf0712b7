package licm

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// finiteMath are the fast-math flags that speak of values. Unlike those that allow a rewrite, they carry over to a new
// intermediate result only if they are true of it.
const finiteMath = ir.NoNaNs | ir.NoInfs

// regroup rewrites an expression so that its invariant parts meet, and computes them in the preheader.
// In the sketches, x varies and a and b do not.
func (m *mover) regroup(in *ir.Instr) {
	switch {
	case in.Func().HasFnAttr(ir.AttrPresplitCoroutine) && slices.ContainsFunc(m.writers, alias.Suspends):
		// A constant that names a thread-local variable is not invariant here.
	case in.Is(ir.OpGEP):
		m.regroupAddress(in)
	case in.Is(ir.OpICmp):
		m.regroupCompare(in)
	case in.Is(ir.OpFDiv):
		m.invertDivisor(in)
	case in.Is(ir.OpSelect):
		m.regroupBounds(in)
	case in.Op().IsBinary():
		_ = m.regroupBounds(in) || m.distributeFactor(in) || m.regroupChain(in)
	}
}

func (m *mover) early() *ir.Builder { return fold.Before(m.preheader.Last()) }

// split returns the operands of a binary operation or comparison of which exactly one varies.
func (m *mover) split(in *ir.Instr) (varying, invariant ir.Value, swapped, ok bool) {
	varying, invariant = in.Operand(0), in.Operand(1)
	if swapped = m.loop.IsInvariant(varying); swapped {
		varying, invariant = invariant, varying
	}
	return varying, invariant, swapped, !m.loop.IsInvariant(varying) && m.loop.IsInvariant(invariant)
}

// bound matches "x pred a".
func (m *mover) bound(v ir.Value) (pred ir.Predicate, x, a ir.Value, ok bool) {
	compare := match.Op(v, ir.OpICmp)
	if compare == nil {
		return pred, nil, nil, false
	}
	x, a, swapped, ok := m.split(compare)
	if pred = compare.Predicate(); swapped {
		pred = pred.Swapped()
	}
	return pred, x, a, ok
}

func replace(old *ir.Instr, v ir.Value) {
	ir.TakeName(v, old)
	old.ReplaceAllUsesWith(v)
	edit.EraseWithOperands(old)
}

// x < a && x < b  =>  x < min(a, b)
func (m *mover) regroupBounds(in *ir.Instr) bool {
	left, right, both := match.LogicalAnd(in)
	if !both {
		left, right, _ = match.LogicalOr(in)
	}
	pred, x, a, ok := m.bound(match.OneUse(left))
	otherPred, y, b, otherOK := m.bound(match.OneUse(right))
	if !ok || !otherOK || x != y || !x.Type().IsInt() {
		return false
	}
	// With samesign, the signed and the unsigned predicate agree.
	if pred != otherPred {
		if match.Flags(left).Has(ir.SameSign) {
			pred = pred.FlipSign()
		} else if match.Flags(right).Has(ir.SameSign) {
			otherPred = otherPred.FlipSign()
		}
	}
	if pred != otherPred || pred.IsEquality() {
		return false
	}
	ids := [2]intrinsic.ID{intrinsic.UMax, intrinsic.UMin}
	if pred.IsSigned() {
		ids = [2]intrinsic.ID{intrinsic.SMax, intrinsic.SMin}
	}
	id := ids[0]
	if pred.IsLess() == both {
		id = ids[1]
	}
	if in.Is(ir.OpSelect) { // The first comparison used to hide poison in b.
		b = ir.Before(m.preheader.Last()).WithLoc(nil).Name(b.Name() + ".fr").Freeze(b)
	}
	limit := m.early().Name("invariant.bound").CallIntrinsic(id, []*ir.Type{x.Type()}, a, b)
	replace(in, ir.Before(in).Cmp(pred, x, limit))
	return true
}

// (a + x) + b  =>  (a + b) + x, for addresses
func (m *mover) regroupAddress(outer *ir.Instr) {
	inner := match.Op(match.OneUse(outer.Operand(0)), ir.OpGEP)
	if inner == nil || m.loop.IsInvariant(inner) || !m.loop.IsInvariant(inner.Operand(0)) || outer.Type().IsVector() {
		return
	}
	varies := func(v ir.Value) bool { return !m.loop.IsInvariant(v) }
	fixed, moving := outer.OperandList()[1:], inner.OperandList()[1:]
	if slices.ContainsFunc(fixed, varies) || !slices.ContainsFunc(moving, varies) {
		return
	}
	if !slices.ContainsFunc(fixed, func(v ir.Value) bool { return !ir.IsConstant(v) }) {
		return // A constant offset is free where it is, as part of an addressing mode.
	}
	// If neither offset is negative, the new address in the middle lies between two that are in bounds.
	mayBeNegative := func(v ir.Value) bool { return !facts.At(outer).IsNonNegative(v) }
	forwards := !slices.ContainsFunc(slices.Concat(fixed, moving), mayBeNegative)
	flags := (ir.InBounds | ir.NUSW).If(forwards && outer.Has(ir.InBounds) && inner.Has(ir.InBounds))
	base := m.early().Name("invariant.gep").GEP(outer.SourceType(), inner.Operand(0), fixed, flags)
	replace(outer, ir.Before(outer).GEP(inner.SourceType(), base, moving, flags))
}

// x + a < b  =>  x < b - a,   x - a < b  =>  x < b + a,   a - x < b  =>  x > a - b
func (m *mover) regroupCompare(compare *ir.Instr) {
	pred, v, b, ok := m.bound(compare)
	sum := match.Instr(match.OneUse(v))
	noWrap := ir.NUW
	if pred.IsSigned() {
		noWrap = ir.NSW
	}
	if !ok || !sum.Is(ir.OpAdd) && !sum.Is(ir.OpSub) || !sum.Has(noWrap) {
		return
	}
	x, a, swapped, ok := m.split(sum)
	op, left, right := ir.OpSub, b, a
	switch {
	case sum.Is(ir.OpSub) && swapped:
		pred, left, right = pred.Swapped(), a, b
	case sum.Is(ir.OpSub):
		op, left, right = ir.OpAdd, a, b
	}
	// Only what is known before the loop may justify a flag there.
	if !ok || facts.At(m.preheader.Last()).Overflow(op, pred.IsSigned(), left, right) != ranges.NeverOverflows {
		return
	}
	limit := m.early().Name("invariant.op").Binary(op, left, right, noWrap)
	replace(compare, ir.Before(compare).Cmp(pred, x, limit))
}

// x / a  =>  x * (1 / a)
func (m *mover) invertDivisor(div *ir.Instr) {
	if div.Has(ir.AllowReciprocal) && m.loop.IsInvariant(div.Operand(1)) {
		b := ir.Before(m.preheader.Last()).WithLoc(nil)
		// The inverse of a subnormal may be infinite where the quotient is not, and zero times that is NaN.
		inverse := b.Binary(ir.OpFDiv, ir.Float(div.Type(), 1), div.Operand(1), div.Flags()&^ir.NoInfs)
		replace(div, ir.Before(div).Binary(ir.OpFMul, div.Operand(0), inverse, div.Flags()&^finiteMath))
	}
}

// scaledTerms takes apart a sum of products of which each has an invariant factor. It returns all the operations, none
// of which has another user, and the uses of those factors; or nil twice.
func (m *mover) scaledTerms(sum ir.Value, mul ir.Opcode) (parts []*ir.Instr, scales []*ir.Use) {
	const mostTerms = 5
	add := ir.OpAdd
	if mul == ir.OpFMul {
		add = ir.OpFAdd
	}
	for pending := []ir.Value{sum}; len(pending) > 0; {
		part := match.Instr(match.OneUse(pending[len(pending)-1]))
		pending, parts = pending[:len(pending)-1], append(parts, part)
		switch {
		case !part.Is(add) && !part.Is(mul), !part.IsAssociative(), m.loop.IsInvariant(part), len(scales) == mostTerms:
			return nil, nil
		case part.Is(add):
			pending = append(pending, part.Operand(0), part.Operand(1))
		case m.loop.IsInvariant(part.Operand(0)):
			scales = append(scales, part.Use(0))
		case m.loop.IsInvariant(part.Operand(1)):
			scales = append(scales, part.Use(1))
		default:
			return nil, nil
		}
	}
	return parts, scales
}

// (x*a + y*b) * c  =>  x*(a*c) + y*(b*c)
func (m *mover) distributeFactor(product *ir.Instr) bool {
	mul := product.Op()
	sum, factor, _, ok := m.split(product)
	if !ok || mul != ir.OpMul && mul != ir.OpFMul || !product.IsAssociative() {
		return false
	}
	parts, scales := m.scaledTerms(sum, mul)
	if parts == nil {
		return false
	}
	// Each part now has the factor in it. That may make it wrap or overflow, and infinities may cancel to NaN.
	for _, part := range parts {
		part.ClearFlags(ir.NUW | ir.NSW | finiteMath)
	}
	if at := m.preheader.Last(); len(scales) > 1 && !facts.At(at).NotUndef(factor) {
		factor = ir.Before(at).Freeze(factor) // All terms must see one value.
	}
	for _, scale := range scales {
		scale.Set(m.early().Name("factor.op").Binary(mul, scale.Value(), factor, scale.User().Flags()))
	}
	product.ReplaceAndErase(sum)
	return true
}

// (x op a) op b  =>  x op (a op b)
func (m *mover) regroupChain(outer *ir.Instr) bool {
	v, b, _, ok := m.split(outer)
	inner := match.Op(v, outer.Op())
	if !ok || inner == nil || !outer.IsAssociative() || !inner.IsAssociative() || inner.HasMoreUsesThan(2) {
		return false
	}
	x, a, _, ok := m.split(inner)
	if !ok {
		return false
	}
	// With nuw twice, a + b is no more than the whole sum. With nsw alone it may overflow, and so may a * b if x is 0.
	flags := edit.CommonFlags(outer, inner)
	switch {
	case outer.Is(ir.OpMul):
		flags = 0
	case outer.Is(ir.OpAdd) && !flags.Has(ir.NUW):
		entry := facts.At(m.preheader.Last())
		flags &= ir.NSW.If(entry.Overflow(ir.OpAdd, true, a, b) == ranges.NeverOverflows)
	}
	// In floating point, a op b may overflow where the whole did not. That gives NaN, unless it is added to a finite x.
	lost := ir.NoInfs
	if addsToFinite := outer.Is(ir.OpFAdd) && flags.Has(ir.NoInfs); !addsToFinite {
		lost = finiteMath
	}
	combined := m.early().Name("invariant.op").Binary(outer.Op(), a, b, flags&^ir.NoInfs)
	replace(outer, ir.Before(outer).Binary(outer.Op(), x, combined, flags&^lost))
	return true
}
