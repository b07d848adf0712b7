package correlated

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// replace puts a new value, under in's name, in the place of in.
func replace(in *ir.Instr, v ir.Value) {
	ir.TakeName(v, in)
	in.ReplaceAndErase(v)
}

// revisit simplifies a value that the pass has just made.
func (p *propagator) revisit(v ir.Value) {
	if in := match.Instr(v); in != nil {
		p.visit(in)
	}
}

// proveNoWrap adds nuw or nsw if no pair of operands from the two ranges wraps.
func (p *propagator) proveNoWrap(in *ir.Instr) {
	if in.Has(ir.NUW | ir.NSW) {
		return
	}
	left := p.operand(in, 0)
	if left.IsFull() && !ir.IsConstant(in.Operand(1)) {
		return // Only an operand that changes nothing would do.
	}
	right := p.operand(in, 1)
	for _, flag := range [...]ir.Flags{ir.NUW, ir.NSW} {
		if !in.Has(flag) && ranges.NoWrapRegion(in.Op(), right, flag).ContainsRange(left) {
			in.AddFlags(flag)
		}
	}
}

// proveLossless adds nuw or nsw to a truncation whose operand always fits.
func (p *propagator) proveLossless(trunc *ir.Instr) {
	if trunc.Has(ir.NUW | ir.NSW) {
		return
	}
	source, width := p.operand(trunc, 0), trunc.Type().Scalar().Bits()
	proved := ir.NUW.If(source.ActiveBits() <= width) | ir.NSW.If(source.SignificantBits() <= width)
	if !trunc.Has(proved) {
		trunc.AddFlags(proved)
	}
}

// proveNonNegative gives a conversion of a value with a clear sign bit its unsigned form, with nneg.
func (p *propagator) proveNonNegative(cast *ir.Instr) {
	switch {
	case cast.Has(ir.NonNeg) || !p.operand(cast, 0).IsAllNonNegative():
	case cast.Is(ir.OpSExt):
		replace(cast, ir.Before(cast).ZExt(cast.Operand(0), cast.Type(), ir.NonNeg))
	case cast.Is(ir.OpSIToFP):
		replace(cast, ir.Before(cast).Cast(ir.OpUIToFP, cast.Operand(0), cast.Type(), ir.NonNeg))
	default:
		cast.AddFlags(ir.NonNeg)
	}
}

// x & 0b0..01..1 => x, if x has no higher bit.
func (p *propagator) dropMask(and *ir.Instr) {
	if mask, ok := match.Int(and.Operand(1)); ok && mask.IsMask() && p.operand(and, 0).UMax().Ule(mask) {
		and.ReplaceAndErase(and.Operand(0))
	}
}

// simplifyAShr uses that the shift leaves 0 and -1 as they are, and brings in zeros for what is not negative.
func (p *propagator) simplifyAShr(shift *ir.Instr) {
	if x := p.operand(shift, 0); x.SignificantBits() <= 1 {
		shift.ReplaceAndErase(shift.Operand(0))
	} else if x.IsAllNonNegative() {
		replace(shift, ir.Before(shift).LShr(shift.Operand(0), shift.Operand(1), shift.Flags()))
	}
}

// simplifyDivision handles udiv and urem whose quotient is 0 or 1, and narrows the others.
func (p *propagator) simplifyDivision(div *ir.Instr) {
	x, y := p.operand(div, 0), p.operand(div, 1)
	switch {
	case x.Always(ir.IntULT, y) && div.Is(ir.OpURem):
		div.ReplaceAndErase(div.Operand(0))
	case x.Always(ir.IntULT, y):
		div.ReplaceAndErase(ir.Zero(div.Type()))
	case x.Always(ir.IntULT, y.UAddSat(y)) || y.IsAllNegative(): // x < 2y, also where 2y does not fit.
		replace(div, p.subtractOnce(div, x.Always(ir.IntUGE, y)))
	default:
		narrow(div, max(x.ActiveBits(), y.ActiveBits()), false)
	}
}

// subtractOnce computes a division whose quotient is at most 1; with always, exactly 1.
func (p *propagator) subtractOnce(div *ir.Instr, always bool) ir.Value {
	b, x, y, name := fold.Before(div), div.Operand(0), div.Operand(1), div.Name()
	switch {
	case div.Is(ir.OpUDiv) && always:
		return ir.Int(div.Type(), 1)
	case div.Is(ir.OpUDiv):
		return b.ZExt(b.Name(name+".cmp").Cmp(ir.IntUGE, x, y), div.Type())
	case always:
		return b.Sub(x, y, ir.NUW)
	}
	// x < y ? x : x - y reads each operand more than once, and all the reads must agree.
	frozen := func(v ir.Value) ir.Value {
		if p.query.NotUndef(v) {
			return v
		}
		return b.Name(v.Name() + ".frozen").Freeze(v)
	}
	x = frozen(x)
	y = frozen(y)
	reduced := b.Name(name+".urem").Sub(x, y, ir.NUW)
	return b.Select(b.Name(name+".cmp").Cmp(ir.IntULT, x, y), x, reduced)
}

// narrow does a division in the least usual width that holds the given bits.
func narrow(div *ir.Instr, needed int, signed bool) {
	width := 8 // Narrower divisions are no faster.
	for width < needed {
		width *= 2
	}
	if width >= div.Type().Scalar().Bits() {
		return
	}
	b, t, name, extension := fold.Before(div), div.Type().WithBits(width), div.Name(), ".zext"
	x := b.Name(name+".lhs.trunc").Trunc(div.Operand(0), t)
	y := b.Name(name+".rhs.trunc").Trunc(div.Operand(1), t)
	result := b.Name(name).Binary(div.Op(), x, y, div.Flags())
	if signed {
		extension = ".sext"
	}
	div.ReplaceAndErase(b.Name(name+extension).IntCast(result, div.Type(), signed))
}

// simplifySignedDivision makes sdiv and srem unsigned where the signs are known, and otherwise narrows them.
func (p *propagator) simplifySignedDivision(div *ir.Instr) {
	x, y := p.operand(div, 0), p.operand(div, 1)
	if quotient, ok := x.SDiv(y).Single(); ok && div.Is(ir.OpSDiv) {
		div.ReplaceAndErase(ir.IntOf(div.Type(), quotient))
		return
	}
	if div.Is(ir.OpSRem) && x.Abs(false).Always(ir.IntULT, y.Abs(false)) {
		div.ReplaceAndErase(div.Operand(0))
		return
	}
	hasOneSign := func(r ranges.Range) bool { return r.IsAllNonNegative() || !r.SMax().IsPositive() }
	if hasOneSign(x) && hasOneSign(y) {
		p.divideMagnitudes(div, !x.IsAllNonNegative(), !y.IsAllNonNegative())
		return
	}
	needed := max(x.SignificantBits(), y.SignificantBits(), 1)
	if y.Contains(apint.AllOnes(y.Width())) && x.Contains(apint.SignedMin(needed).SExt(x.Width())) {
		needed++ // The least value divided by -1 would overflow.
	}
	narrow(div, needed, true)
}

// divideMagnitudes divides |x| by |y|, and gives the result its sign: a remainder has that of x. Read as unsigned,
// the negation of the least value is its magnitude too.
func (p *propagator) divideMagnitudes(div *ir.Instr, xNegative, yNegative bool) {
	b := ir.Before(div)
	negatedIf := func(negative bool, v ir.Value, suffix string) ir.Value {
		if negative {
			return b.Name(v.Name() + suffix).Neg(v)
		}
		return v
	}
	x := negatedIf(xNegative, div.Operand(0), ".nonneg")
	y := negatedIf(yNegative, div.Operand(1), ".nonneg")
	op, negative := ir.OpUDiv, xNegative != yNegative
	if div.Is(ir.OpSRem) {
		op, negative = ir.OpURem, xNegative
	}
	unsigned := b.Name(div.Name()).Binary(op, x, y, div.Flags())
	div.ReplaceAndErase(negatedIf(negative, unsigned, ".neg"))
	p.revisit(unsigned)
}
