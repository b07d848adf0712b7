package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file merges casts and moves them towards the values that they convert. retype.go moves them further.

// cast(cast(x)) => cast(x)
func (c *combiner) castOfCast(in *ir.Instr) ir.Value {
	inner := match.Instr(in.Operand(0))
	if inner == nil || !inner.Op().IsCast() || rewrite.ExtendsIntoFlushing(inner) {
		return nil
	}
	if op := c.mergedCast(inner, in.Op(), in.Type()); op != ir.OpInvalid {
		return c.b.Cast(op, inner.Operand(0), in.Type(), edit.CommonFlags(inner, in)&ir.FastMath)
	}
	return nil
}

// mergedCast returns the one cast that does what inner and then outer do, or OpInvalid.
func (c *combiner) mergedCast(inner *ir.Instr, outer ir.Opcode, to *ir.Type) ir.Opcode {
	type casts struct{ first, then ir.Opcode }
	from, middle := inner.Operand(0).Type(), inner.Type()
	resize := func(narrow, widen ir.Opcode) ir.Opcode {
		switch {
		case from == to || from.Bits() < to.Bits():
			return widen
		case from.Bits() > to.Bits():
			return narrow
		}
		return ir.OpInvalid // two formats of one size
	}
	width := c.layout.ScalarBits
	switch (casts{inner.Op(), outer}) {
	case casts{ir.OpTrunc, ir.OpTrunc}, casts{ir.OpZExt, ir.OpZExt}, casts{ir.OpSExt, ir.OpSExt},
		casts{ir.OpZExt, ir.OpSExt}, // A zext leaves the sign clear.
		casts{ir.OpFPExt, ir.OpFPExt}:
		return inner.Op()
	case casts{ir.OpAddrSpaceCast, ir.OpAddrSpaceCast}:
		return choose(fold.CanBypassAddrSpace(c.layout, from, middle, to), ir.OpAddrSpaceCast, ir.OpInvalid)
	case casts{ir.OpBitCast, ir.OpBitCast}:
		return choose(middle == c.ctx.AMX(), ir.OpInvalid, ir.OpBitCast)
	// An extension loses nothing, so the second cast may as well start from its operand.
	case casts{ir.OpZExt, ir.OpTrunc}, casts{ir.OpSExt, ir.OpTrunc}, casts{ir.OpFPExt, ir.OpFPTrunc}:
		if c.q.ReadsExactly(inner.Operand(0)) {
			return resize(outer, inner.Op())
		}
	case casts{ir.OpZExt, ir.OpUIToFP}, casts{ir.OpZExt, ir.OpSIToFP}:
		return ir.OpUIToFP
	case casts{ir.OpSExt, ir.OpSIToFP}, casts{ir.OpFPExt, ir.OpFPToSI}, casts{ir.OpFPExt, ir.OpFPToUI}:
		return outer
	// A round trip through a pointer, or through an integer, must not lose a bit that is wanted in the end.
	case casts{ir.OpIntToPtr, ir.OpPtrToInt}:
		if min(width(from), width(to)) <= width(middle) {
			return resize(ir.OpTrunc, ir.OpZExt)
		}
	case casts{ir.OpPtrToInt, ir.OpIntToPtr}:
		if from == to && width(middle) >= width(from) {
			return ir.OpBitCast
		}
	}
	return ir.OpInvalid
}

// cast(c ? x : y), cast(phi(...)) and cast(shuffle(x)) move the cast to the operands
func (c *combiner) castIntoMerge(in *ir.Instr) ir.Value {
	x, to := match.Instr(in.Operand(0)), in.Type()
	switch {
	case x.Is(ir.OpSelect):
		// A select that has the type of its own comparison is better left so.
		cond := match.Instr(x.Cond())
		fitsCondition := cond != nil && cond.Op().IsCompare() && cond.Operand(0).Type() == x.Type()
		narrows := in.Is(ir.OpTrunc) && c.shouldResize(x.Type(), to)
		changesShape := to.IsVector() != x.Type().IsVector() || to.IsVector() && to.Len() != x.Type().Len()
		if fitsCondition && !narrows || changesShape {
			return nil
		}
		return c.intoSelect(in, x, false)
	case x.Is(ir.OpPhi):
		if !x.Type().IsInt() || !to.IsInt() || c.shouldResize(x.Type(), to) {
			return c.intoPhi(in, x, false)
		}
	case x.Is(ir.OpShuffleVector):
		source, mask, ok := unaryShuffle(match.OneUse(x))
		keepsLanes := ok && to.IsFixedVector() && source.Type().Len() == to.Len() && len(mask) == to.Len()
		if keepsLanes && source.Type().TotalBits() == to.TotalBits() {
			return c.b.Shuffle(c.b.Cast(in.Op(), source, to), nil, mask)
		}
	}
	return nil
}

// trunc(x) to i1 => true, if x is not zero and the flags say that no bit is lost
func (c *combiner) truncToKnownTrue(in *ir.Instr) ir.Value {
	if in.Type().Bits() == 1 && in.Flags() != 0 && c.q.IsNonZero(in.Operand(0)) {
		return ir.Bool(in.Type(), true)
	}
	return nil
}

// ext(vscale) and trunc(vscale) => vscale, if it fits the narrower type
func (c *combiner) castOfVScale(in *ir.Instr) ir.Value {
	x := in.Operand(0)
	if match.Intrinsic(x, intrinsic.VScale) == nil {
		return nil
	}
	room := min(x.Type().Bits(), in.Type().Bits())
	if in.Is(ir.OpSExt) {
		room-- // The sign must stay clear.
	}
	if facts.VScaleRange(c.fn, 64).ActiveBits() > min(room, 63) {
		return nil
	}
	return c.b.CallIntrinsic(intrinsic.VScale, []*ir.Type{in.Type()})
}

// ptrtoint(gep(null or inttoptr(x), ...)) => x + offset
func (c *combiner) addressArithmetic(in *ir.Instr) ir.Value {
	gep := match.Op(match.OneUse(in.Operand(0)), ir.OpGEP)
	if gep == nil || c.layout.IndexType(gep.Type()) != in.Type() || gep.Operand(0).Type() != gep.Type() {
		return nil
	}
	if ir.IsZero(gep.Operand(0)) {
		return c.gepOffset(gep)
	}
	base, ok := match.Unary(match.OneUse(gep.Operand(0)), ir.OpIntToPtr)
	if !ok || base.Type() != in.Type() {
		return nil
	}
	offset := c.gepOffset(gep)
	return c.b.Add(base, offset, ir.NUW.If(gep.Has(ir.NUW) || gep.Has(ir.NUSW) && c.q.IsNonNegative(offset)))
}
