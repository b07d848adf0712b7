package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file puts getelementptr into canonical form: each has one index that is not zero, and a constant offset is a
// number of bytes. LangRef defines the flags by the successive addition of each offset, so they survive a split.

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

// offsetFlags returns what the flags of a getelementptr say about the arithmetic of its offset.
func offsetFlags(gep ir.Flags) ir.Flags { return gep&ir.NUW | ir.NSW.If(gep.Has(ir.NUSW)) }

// Indices have the width of an offset, and are zero where they step over nothing.
func (c *combiner) normalizeIndices(in *ir.Instr) ir.Value {
	edits := c.fn.Edits()
	offsetType := c.layout.IndexType(in.Type().Scalar())
	for step := range c.layout.GEPSteps(in) {
		t := step.Index.Type().WithScalar(offsetType)
		switch {
		case step.Struct != nil:
		case step.Stride == 0 && !ir.IsZero(step.Index):
			c.setOperand(in, step.Operand, ir.Zero(t))
		case t.Bits() < step.Index.Type().Bits():
			c.setOperand(in, step.Operand, c.b.Trunc(step.Index, t, offsetFlags(in.Flags())))
		case t != step.Index.Type():
			c.setOperand(in, step.Operand, c.b.SExt(step.Index, t))
		}
	}
	return changedIf(c.fn.Edits() != edits, in)
}

// gep T, p, C... => gep i8, p, C'
// gep T, p, i * C => gep i8, p, i * C'
func (c *combiner) canonicalGEP(in *ir.Instr) ir.Value {
	base, source := in.Operand(0), in.SourceType()
	if c.isByteGEP(in) || in.NumOperands() == 1 {
		return nil
	}
	if offset, ok := c.layout.GEPOffset(in); ok && !source.IsScalable() {
		if base.Type() != in.Type() { // The indices are what makes the result a vector.
			return c.b.PtrAdd(base, ir.IntOf(c.layout.IndexType(in.Type()), offset), in.Flags())
		}
		return c.b.PtrAdd(base, c.ctx.ConstInt(offset), in.Flags())
	}
	scalesTwice := in.NumOperands() == 2 && isScaledByConstant(in.Operand(1))
	if source.IsScalable() || scalesTwice || continuesConstantOffset(in) {
		return c.b.PtrAdd(base, c.gepOffset(in), in.Flags())
	}
	if v := c.withoutZeroIndex(in); v != nil {
		return v
	}
	return c.splitGEP(in)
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
func continuesConstantOffset(gep *ir.Instr) bool {
	inner := match.Op(gep.Operand(0), ir.OpGEP)
	if inner == nil || !hasConstantIndices(inner) {
		return false
	}
	return slices.ContainsFunc(indices(gep), func(v ir.Value) bool { n, ok := match.Int(v); return ok && !n.IsZero() })
}

// gep T, p, 0, i... => gep T[0], p, i..., and trailing zeros go
func (c *combiner) withoutZeroIndex(in *ir.Instr) ir.Value {
	base, source, all := in.Operand(0), in.SourceType(), indices(in)
	keepsType := func(rest []ir.Value) bool { return ir.GEPType(base, rest) == in.Type() }
	last := len(all) - 1
	switch {
	case last == 0 && source.IsArray() && source.Count() == 1:
		return c.b.GEP(source.Elem(), base, all, in.Flags())
	case last == 0:
	case ir.IsZero(all[last]) && keepsType(all[:last]):
		return c.b.GEP(source, base, all[:last], in.Flags())
	case !ir.IsZero(all[0]) || !keepsType(all[1:]):
	case source.IsStruct():
		if rest := slices.Delete(slices.Clone(all), 1, 2); ir.IsZero(all[1]) && keepsType(rest) {
			return c.b.GEP(source.At(0), base, rest, in.Flags())
		}
	// The lanes of a vector are packed, so they lie as an array's elements do only if those have no padding.
	case source.IsArray(), c.layout.AllocSize(source.Elem())*8 == c.layout.SizeInBits(source.Elem()):
		return c.b.GEP(source.Elem(), base, all[1:], in.Flags())
	}
	return nil
}

// gep T, p, i, j => gep T[i], (gep T, p, i), 0, j
func (c *combiner) splitGEP(in *ir.Instr) ir.Value {
	all := indices(in)
	first := slices.IndexFunc(all, func(v ir.Value) bool { return !ir.IsZero(v) })
	if first < 0 || !slices.ContainsFunc(all[first+1:], func(v ir.Value) bool { return !ir.IsZero(v) }) {
		return nil
	}
	inner := in.SourceType()
	for _, index := range all[1 : first+1] {
		if field, _ := match.Int(index); inner.IsStruct() {
			inner = inner.At(int(field.Uint64()))
		} else {
			inner = inner.Elem()
		}
	}
	front := c.named(in, ".split").GEP(in.SourceType(), in.Operand(0), all[:first+1], in.Flags())
	zero := ir.Zero(c.layout.IndexType(in.Type().Scalar()))
	return c.b.GEP(inner, front, append([]ir.Value{zero}, all[first+1:]...), in.Flags())
}

// gepOffset builds the number of bytes that a getelementptr adds.
func (c *combiner) gepOffset(gep ir.Operator) ir.Value {
	t, flags := c.layout.IndexType(gep.Type()), offsetFlags(gep.Flags())
	inEachLane := func(v ir.Value) ir.Value {
		if v.Type() == t {
			return v
		}
		return c.b.Splat(t, v)
	}
	var sum ir.Value
	for step := range c.layout.GEPSteps(gep) {
		if ir.IsZero(step.Index) || step.Struct != nil && step.Offset == 0 {
			continue
		}
		var term ir.Value = ir.Int(t, step.Offset)
		if step.Struct == nil {
			term = inEachLane(c.b.IntCast(step.Index, step.Index.Type().WithScalar(t.Scalar()), true))
			if step.Stride != 1 {
				term = c.named(gep, ".idx").Mul(term, ir.Int(t, step.Stride), flags)
			}
		}
		if step.Scalable {
			term = c.b.Mul(term, inEachLane(c.b.CallIntrinsic(intrinsic.VScale, []*ir.Type{t.Scalar()})), flags)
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

// mergedGEPFlags returns the flags of one getelementptr that adds the offsets of several, which all have these.
// Two offsets that each do not wrap may wrap as a sum, unless all lies within one object.
func mergedGEPFlags(common ir.Flags) ir.Flags { return common &^ ir.NUSW.If(!common.Has(ir.InBounds)) }

// gep T, (gep T, p, i), j => gep T, p, i + j, if the sum simplifies
func (c *combiner) gepOfGEP(in *ir.Instr) ir.Value {
	inner := match.Op(in.Operand(0), ir.OpGEP)
	if inner == nil || inner.NumOperands() != 2 || in.NumOperands() != 2 || inner.Type() != in.Type() {
		return nil
	}
	i, j, flags := inner.Operand(1), in.Operand(1), mergedGEPFlags(edit.CommonFlags(in, inner))
	// A narrower index is extended by itself, so its sum could wrap where the offsets do not.
	isFullWidth := i.Type() == j.Type() && i.Type().Scalar() == c.layout.IndexType(in.Type().Scalar())
	if inner.SourceType() != in.SourceType() || !isFullWidth {
		return c.constantsAroundGEP(in, inner)
	}
	if sel := selectOfConstants(i); sel != nil && c.isByteGEP(in) && inner.HasOneUse() && match.IsDefinite(j) {
		sums := c.selectLike(sel, c.b.Add(sel.Operand(trueArm), j), c.b.Add(sel.Operand(falseArm), j))
		return c.b.PtrAdd(inner.Operand(0), sums, flags)
	}
	if sum := c.simplifier().Binary(ir.OpAdd, j, i, 0); sum != nil {
		return c.b.GEP(in.SourceType(), inner.Operand(0), []ir.Value{sum}, flags)
	}
	return c.constantsAroundGEP(in, inner)
}

// selectOfConstants matches c ? K1 : K2.
func selectOfConstants(v ir.Value) *ir.Instr {
	sel := match.Op(v, ir.OpSelect)
	if sel == nil || !match.IsDefinite(sel.Operand(trueArm)) || !match.IsDefinite(sel.Operand(falseArm)) {
		return nil
	}
	return sel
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
	// The pointer in between is a new one. It lies between the ends only if every step goes forwards.
	common := edit.CommonFlags(in, middle, first)
	flags := mergedGEPFlags(common).If(common.Has(ir.NUW))
	between := c.b.PtrAdd(first.Operand(0), c.ctx.ConstInt(a.Add(b)), flags)
	return c.b.GEP(middle.SourceType(), between, indices(middle), flags)
}

// gep T, p, i + j => gep T, (gep T, p, i), j
// gep T, p, i /exact sizeof(T) => gep i8, p, i
func (c *combiner) gepOfSum(in *ir.Instr) ir.Value {
	if in.NumOperands() != 2 || in.Type().IsVector() || in.SourceType().IsScalable() {
		return nil
	}
	base, index := in.Operand(0), in.Operand(1)
	if op := match.Instr(index); op != nil && dividesExactlyBy(op, c.layout.AllocSize(in.SourceType())) {
		unsigned := op.Is(ir.OpLShr) || op.Is(ir.OpUDiv)
		return c.b.PtrAdd(base, op.Operand(0), in.Flags()&^ir.NUW.If(!unsigned))
	}
	split := func(i, j ir.Value, sum ir.Flags) ir.Value {
		// As above, the flags stay only if both steps go forwards.
		forwards := in.Has(ir.NUW) && sum.Has(ir.NUW) || sum.Has(ir.NSW) && c.q.IsNonNegative(i) && c.q.IsNonNegative(j)
		first := c.b.GEP(in.SourceType(), base, []ir.Value{i}, in.Flags().If(forwards))
		return c.b.GEP(in.SourceType(), first, []ir.Value{j}, in.Flags().If(forwards))
	}
	if i, j, flags, ok := match.AddLike(match.OneUse(index)); ok {
		return split(i, j, flags)
	}
	// sext(i +nsw K) is sext(i) + sext(K).
	narrow, signed, _ := match.Ext(match.OneUse(index))
	extendsSign := signed || match.Flags(index).Has(ir.NonNeg)
	i, j, flags, ok := match.AddLike(match.OneUse(narrow))
	if ok && extendsSign && flags.Has(ir.NSW) && match.IsDefinite(j) {
		return split(c.b.SExt(i, index.Type()), c.b.SExt(j, index.Type()), ir.NSW)
	}
	return nil
}

// dividesExactlyBy recognises an exact division or right shift whose divisor is size.
func dividesExactlyBy(op *ir.Instr, size int64) bool {
	if !op.Has(ir.Exact) {
		return false
	}
	n, ok := match.Int(op.Operand(1))
	if op.Op().IsShift() {
		return ok && n.ShiftAmount() < 63 && 1<<n.ShiftAmount() == size
	}
	return ok && n.IsPositive() && n.Limited(1<<62) == uint64(size)
}

// gep (c ? K1 : K2), K => c ? gep K1, K : gep K2, K
func (c *combiner) gepOfSelect(in *ir.Instr) ir.Value {
	sel := match.Op(in.Operand(0), ir.OpSelect)
	if sel == nil || !hasConstantIndices(in) {
		return nil
	}
	if !ir.IsConstant(sel.Operand(trueArm)) || !ir.IsConstant(sel.Operand(falseArm)) {
		return nil
	}
	arm := func(i int) ir.Value { return c.b.GEP(in.SourceType(), sel.Operand(i), indices(in), in.Flags()) }
	return c.selectLike(sel, arm(trueArm), arm(falseArm))
}
