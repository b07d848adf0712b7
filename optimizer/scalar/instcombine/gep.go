package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

func indices(gep *ir.Instr) []ir.Value { return gep.OperandList()[1:] }

func hasConstantIndices(gep *ir.Instr) bool {
	for i, v := range gep.Operands {
		if _, isInt := v.(*ir.ConstInt); i > 0 && !isInt {
			return false
		}
	}
	return true
}

func (c *combiner) isByteGEP(gep *ir.Instr) bool { return gep.SourceType() == c.ctx.Int(8) }

// Indices have the width of an offset, and are zero where they step over nothing.
func (c *combiner) normalizeIndices(in *ir.Instr) ir.Value {
	changed := false
	offsetType := c.layout.IndexType(in.Type().Scalar())
	for step := range c.layout.GEPSteps(in) {
		if step.Struct != nil {
			continue
		}
		t := step.Index.Type().WithScalar(offsetType)
		switch {
		case step.Stride == 0 && !ir.IsZero(step.Index):
			c.setOperand(in, step.Operand, ir.Zero(t))
			changed = true
		case t.Bits() < step.Index.Type().Bits():
			c.setOperand(in, step.Operand, c.b.Trunc(step.Index, t, in.Flags()&ir.NUW|ir.NSW.If(in.Has(ir.NUSW))))
			changed = true
		case t != step.Index.Type():
			c.setOperand(in, step.Operand, c.b.SExt(step.Index, t))
			changed = true
		}
	}
	return changedIf(changed, in)
}

// gep T, p, C... => gep i8, p, C'
// gep T, p, 0, i... => gep T[0], p, i..., and trailing zeros go
// gep T, p, i * C => gep i8, p, i * C'
func (c *combiner) canonicalGEP(in *ir.Instr) ir.Value {
	base, source := in.Operand(0), in.SourceType()
	if c.isByteGEP(in) || in.NumOperands() == 1 {
		return nil
	}
	if offset, ok := c.layout.GEPOffset(in); ok && !source.IsScalable() {
		if base.Type() != in.Type() {
			return c.b.PtrAdd(base, ir.IntOf(c.layout.IndexType(in.Type()), offset), in.Flags())
		}
		return c.b.PtrAdd(base, c.ctx.ConstInt(offset), in.Flags())
	}
	if source.IsScalable() || in.NumOperands() == 2 && isScaledByConstant(in.Operand(1)) || c.continuesConstantOffset(in) {
		return c.b.PtrAdd(base, c.gepOffset(in), in.Flags())
	}
	all := indices(in)
	keepsType := func(rest []ir.Value) bool { return ir.GEPType(base, rest) == in.Type() }
	if last := len(all) - 1; last > 0 && ir.IsZero(all[last]) && keepsType(all[:last]) {
		return c.b.GEP(source, base, all[:last], in.Flags())
	}
	if len(all) > 1 && ir.IsZero(all[0]) && keepsType(all[1:]) {
		if source.IsStruct() && ir.IsZero(all[1]) {
			return c.b.GEP(source.At(0), base, append([]ir.Value{all[0]}, all[2:]...), in.Flags())
		}
		if !source.IsStruct() && c.layout.AllocSize(source.Elem())*8 == c.layout.SizeInBits(source.Elem()) || source.IsArray() {
			return c.b.GEP(source.Elem(), base, all[1:], in.Flags())
		}
	}
	if len(all) == 1 && source.IsArray() && source.Count() == 1 {
		return c.b.GEP(source.Elem(), base, all, in.Flags())
	}
	return c.splitGEP(in, all)
}

func isScaledByConstant(index ir.Value) bool {
	op := match.Instr(match.OneUse(index))
	if !op.Is(ir.OpMul) && !op.Is(ir.OpShl) {
		return false
	}
	_, isInt := op.Operand(1).(*ir.ConstInt)
	return isInt
}

// continuesConstantOffset reports whether a constant index, once it is a number of bytes, will merge with the base's.
func (c *combiner) continuesConstantOffset(gep *ir.Instr) bool {
	inner := match.Op(gep.Operand(0), ir.OpGEP)
	if inner == nil || !hasConstantIndices(inner) {
		return false
	}
	return slices.ContainsFunc(indices(gep), func(v ir.Value) bool { n, ok := match.Int(v); return ok && !n.IsZero() })
}

// gep T, p, i, j => gep T[i], (gep T, p, i), 0, j: each getelementptr has one index that is not zero
func (c *combiner) splitGEP(in *ir.Instr, all []ir.Value) ir.Value {
	first := slices.IndexFunc(all, func(v ir.Value) bool { return !ir.IsZero(v) })
	if first < 0 || first == len(all)-1 {
		return nil
	}
	inner := in.SourceType()
	for _, index := range all[1 : first+1] {
		n, _ := match.Int(index)
		inner = inner.At(int(n.Uint64()))
	}
	front := c.named(in, ".split").GEP(in.SourceType(), in.Operand(0), all[:first+1], in.Flags())
	zero := ir.Zero(c.layout.IndexType(in.Type().Scalar()))
	return c.b.GEP(inner, front, append([]ir.Value{zero}, all[first+1:]...), in.Flags())
}

// gepOffset builds the number of bytes that a getelementptr adds.
func (c *combiner) gepOffset(gep ir.Operator) ir.Value {
	t := c.layout.IndexType(gep.Type())
	flags := gep.Flags()&ir.NUW | ir.NSW.If(gep.Flags().Has(ir.NUSW))
	var sum ir.Value
	for step := range c.layout.GEPSteps(gep) {
		if ir.IsZero(step.Index) || step.Struct != nil && step.Offset == 0 {
			continue
		}
		var term ir.Value = ir.Int(t, step.Offset)
		if step.Struct == nil {
			term = c.b.IntCast(step.Index, step.Index.Type().WithScalar(t.Scalar()), true)
			if term.Type() != t {
				term = c.b.Splat(t, term)
			}
			if step.Stride != 1 {
				term = c.named(gep, ".idx").Mul(term, ir.Int(t, step.Stride), flags)
			}
		}
		if step.Scalable {
			var scale ir.Value = c.b.CallIntrinsic(intrinsic.VScale, []*ir.Type{t.Scalar()})
			if t.IsVector() {
				scale = c.b.Splat(t, scale)
			}
			term = c.b.Mul(term, scale, flags)
		}
		if sum != nil {
			term = c.named(gep, ".offs").Add(sum, term, flags)
		}
		sum = term
	}
	if sum == nil {
		return ir.Zero(t)
	}
	return sum
}

// sharedOffset is gepOffset, but a getelementptr that has other users is rewritten to use the offset too.
func (c *combiner) sharedOffset(gep ir.Operator) ir.Value {
	in, ok := gep.(*ir.Instr)
	if !ok {
		return c.gepOffset(gep)
	}
	return c.at(in, func() ir.Value {
		offset := c.gepOffset(in)
		if !in.HasOneUse() && !hasConstantIndices(in) && !c.isByteGEP(in) {
			c.replace(in, c.b.PtrAdd(in.Operand(0), offset, in.Flags()))
		}
		return offset
	})
}

// mergedFlags returns the flags of one getelementptr that adds the offsets of two.
func mergedFlags(a, b *ir.Instr) ir.Flags {
	flags := a.Flags() & b.Flags()
	return flags &^ ir.NUSW.If(!flags.Has(ir.InBounds))
}

// gep T, (gep T, p, i), j => gep T, p, i + j, if the sum simplifies
func (c *combiner) gepOfGEP(in *ir.Instr) ir.Value {
	inner := match.Op(in.Operand(0), ir.OpGEP)
	if inner == nil || inner.NumOperands() != 2 || in.NumOperands() != 2 || inner.Type() != in.Type() {
		return nil
	}
	i, j := inner.Operand(1), in.Operand(1)
	if sel := match.Op(i, ir.OpSelect); sel != nil && c.isByteGEP(in) && c.isByteGEP(inner) && inner.HasOneUse() && i.Type() == j.Type() &&
		rewrite.IsImmediate(j) && rewrite.IsImmediate(sel.Operand(1)) && rewrite.IsImmediate(sel.Operand(2)) {
		return c.b.PtrAdd(inner.Operand(0), c.selectLike(sel, c.b.Add(sel.Operand(1), j), c.b.Add(sel.Operand(2), j)), mergedFlags(in, inner))
	}
	if inner.SourceType() != in.SourceType() || i.Type() != j.Type() || i.Type().Scalar() != c.layout.IndexType(in.Type().Scalar()) {
		return c.constantsAroundGEP(in, inner)
	}
	if sum := c.simplifier().Binary(ir.OpAdd, j, i, 0); sum != nil {
		return c.b.GEP(in.SourceType(), inner.Operand(0), []ir.Value{sum}, mergedFlags(in, inner))
	}
	return c.constantsAroundGEP(in, inner)
}

// ((p + C1) + x) + C2 => (p + (C1 + C2)) + x
func (c *combiner) constantsAroundGEP(in, middle *ir.Instr) ir.Value {
	first := match.Op(match.OneUse(middle.Operand(0)), ir.OpGEP)
	if first == nil || !middle.HasOneUse() || first.Type() != in.Type() || in.Type().IsVector() {
		return nil
	}
	a, ok := c.layout.GEPOffset(first)
	b, alsoOK := c.layout.GEPOffset(in)
	if !ok || !alsoOK {
		return nil
	}
	flags := in.Flags() & middle.Flags() & first.Flags()
	flags = flags.If(flags.Has(ir.NUW)) &^ ir.NUSW.If(!flags.Has(ir.InBounds))
	return c.b.GEP(middle.SourceType(), c.b.PtrAdd(first.Operand(0), c.ctx.ConstInt(a.Add(b)), flags), indices(middle), flags)
}

// gep T, p, i + j => gep T, (gep T, p, i), j
// gep T, p, i /exact sizeof(T) => gep i8, p, i
func (c *combiner) gepOfSum(in *ir.Instr) ir.Value {
	if in.NumOperands() != 2 || in.Type().IsVector() || in.SourceType().IsScalable() {
		return nil
	}
	base, index, size := in.Operand(0), in.Operand(1), c.layout.AllocSize(in.SourceType())
	if op := match.Instr(index); op != nil && op.Has(ir.Exact) {
		if n, ok := match.Int(op.Operand(1)); ok && (op.Op().IsShift() && n.ShiftAmount() < 63 && 1<<n.ShiftAmount() == size ||
			!op.Op().IsShift() && n.IsPositive() && n.Limited(1<<62) == uint64(size)) {
			unsigned := op.Is(ir.OpLShr) || op.Is(ir.OpUDiv)
			return c.b.PtrAdd(base, op.Operand(0), in.Flags()&(ir.InBounds|ir.NUSW|ir.NUW.If(unsigned)))
		}
	}
	split := func(i, j ir.Value, wraps ir.Flags) ir.Value {
		flags := in.Flags().If(in.Has(ir.NUW) && wraps.Has(ir.NUW) || wraps.Has(ir.NSW) && c.q.IsNonNegative(i) && c.q.IsNonNegative(j))
		return c.b.GEP(in.SourceType(), c.b.GEP(in.SourceType(), base, []ir.Value{i}, flags), []ir.Value{j}, flags)
	}
	if i, j, wraps, ok := match.AddLike(match.OneUse(index)); ok {
		return split(i, j, wraps)
	}
	narrow, signed, _ := match.Ext(match.OneUse(index))
	if i, j, wraps, ok := match.AddLike(match.OneUse(narrow)); ok && wraps.Has(ir.NSW) && rewrite.IsImmediate(j) && (signed || match.Flags(index).Has(ir.NonNeg)) {
		return split(c.b.SExt(i, index.Type()), c.b.SExt(j, index.Type()), ir.NSW)
	}
	return nil
}

// A getelementptr that stays within an object is inbounds, and one that goes forwards without signed wrapping is nuw.
func (c *combiner) inferGEPFlags(in *ir.Instr) ir.Value {
	old := in.Flags()
	if !in.Has(ir.InBounds) && !in.Type().IsVector() {
		if own, ok := c.layout.GEPOffset(in); ok {
			base, offset := facts.StripOffsets(c.layout, in.Operand(0), ir.InBounds)
			size, orNull := facts.DereferenceableBytes(c.layout, base)
			_, isArg := base.(*ir.Arg)
			lasting := match.Opcode(base) == ir.OpAlloca || ir.IsConstant(base) || isArg
			if end := offset.Add(own); lasting && size > 0 && !orNull && !offset.IsNegative() && !end.IsNegative() && end.Limited(1<<62) <= uint64(size) {
				in.AddFlags(ir.InBounds)
			}
		}
	}
	if in.Has(ir.NUSW) && !in.Has(ir.NUW) {
		forwards := true
		for i := 1; i < in.NumOperands() && forwards; i++ {
			forwards = c.q.IsNonNegative(in.Operand(i))
		}
		in.AddFlags(ir.NUW.If(forwards))
	}
	return changedIf(in.Flags() != old, in)
}

// gep (c ? K1 : K2), K => c ? gep K1, K : gep K2, K
func (c *combiner) gepOfSelect(in *ir.Instr) ir.Value {
	sel := match.Op(in.Operand(0), ir.OpSelect)
	if sel == nil || !hasConstantIndices(in) || !ir.IsConstant(sel.Operand(1)) || !ir.IsConstant(sel.Operand(2)) {
		return nil
	}
	arm := func(i int) ir.Value { return c.b.GEP(in.SourceType(), sel.Operand(i), indices(in), in.Flags()) }
	return c.selectLike(sel, arm(1), arm(2))
}
