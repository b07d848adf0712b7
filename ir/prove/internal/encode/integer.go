package encode

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

var integerOps = map[ir.Opcode]term.Op{
	ir.OpAdd: term.Add, ir.OpSub: term.Sub, ir.OpMul: term.Mul,
	ir.OpUDiv: term.UDiv, ir.OpSDiv: term.SDiv, ir.OpURem: term.URem, ir.OpSRem: term.SRem,
	ir.OpShl: term.Shl, ir.OpLShr: term.LShr, ir.OpAShr: term.AShr,
	ir.OpAnd: term.And, ir.OpOr: term.Or, ir.OpXor: term.Xor,
}

func (s *side) binary(opcode ir.Opcode, flags ir.Flags, left, right scalar) scalar {
	op, x, y := integerOps[opcode], left.bits, right.bits
	result := scalar{bits: term.Binary(op, x, y), poison: left.poison.Or(right.poison)}
	if opcode.IsIntDivRem() {
		s.undefinedIf(right.poison.Or(y.IsZero()))
	}
	if opcode == ir.OpSDiv || opcode == ir.OpSRem { // Poison may stand for the one dividend that overflows.
		s.undefinedIf(y.Eq(y.Int(-1)).And(left.poison.Or(x.Eq(x.SignedMin()))))
	}
	if opcode.IsShift() {
		result = result.poisonIf(isLongShift(y))
	}
	return result.poisonIf(s.breaksFlags(op, flags, x, y))
}

func isLongShift(amount *term.Term) *term.Term {
	return amount.Int(int64(amount.Width - 1)).Ult(amount)
}

func (s *side) breaksFlags(op term.Op, flags ir.Flags, x, y *term.Term) *term.Term {
	broken := s.no
	if flags.Has(ir.NUW) {
		broken = broken.Or(term.Overflows(op, x, y, false))
	}
	if flags.Has(ir.NSW) {
		broken = broken.Or(term.Overflows(op, x, y, true))
	}
	switch {
	case flags.Has(ir.Disjoint):
		return x.And(y).NonZero()
	case !flags.Has(ir.Exact):
		return broken
	case op == term.UDiv:
		return x.URem(y).NonZero()
	case op == term.SDiv:
		return x.SRem(y).NonZero()
	}
	return x.And(x.Int(-1).Shl(y).Not()).NonZero()
}

func (s *side) compare(p ir.Predicate, flags ir.Flags, left, right scalar) scalar {
	x, y := left.bits, right.bits
	if p.IsGreater() {
		x, y = y, x
	}
	result := scalar{poison: left.poison.Or(right.poison)}
	switch {
	case p == ir.IntEQ:
		result.bits = x.Eq(y)
	case p == ir.IntNE:
		result.bits = x.Ne(y)
	case p.IsStrict():
		result.bits = x.Less(y, p.IsSigned())
	default:
		result.bits = y.Less(x, p.IsSigned()).Not()
	}
	isNullTest := p.IsEquality() && (x.IsFalse() || y.IsFalse())
	switch {
	case !left.isPointer() || result.bits.IsConst():
	case isNullTest:
		s.holdComparisonToCaptures(left, right, ir.CaptureAddressIsNull)
	default:
		s.holdComparisonToCaptures(left, right, ir.CaptureAddress)
		s.seeAddress(left)
		s.seeAddress(right)
	}
	return result.poisonIf(s.Bool(flags.Has(ir.SameSign)).And(x.Sign().Xor(y.Sign())))
}

// cast converts a lane between integers and pointers.
func (s *side) cast(op ir.Operator, x scalar) scalar {
	flags, width := op.Flags(), s.width(op.Type())
	switch op.Op() {
	case ir.OpTrunc:
		losesBits := s.Bool(flags.Has(ir.NUW)).And(x.bits.Fits(width, false).Not())
		losesSign := s.Bool(flags.Has(ir.NSW)).And(x.bits.Fits(width, true).Not())
		return scalar{bits: x.bits.Trunc(width), poison: x.poison.Or(losesBits, losesSign)}
	case ir.OpZExt:
		return scalar{bits: x.bits.ZExt(width), poison: x.poison.Or(s.Bool(flags.Has(ir.NonNeg)).And(x.bits.Sign()))}
	case ir.OpSExt:
		return scalar{bits: x.bits.SExt(width), poison: x.poison}
	}
	return s.castPointer(op, x)
}

// overflowing describes the intrinsics that report or saturate an overflow.
var overflowing = map[intrinsic.ID]struct {
	op                term.Op
	signed, saturates bool
}{
	intrinsic.SAddWithOverflow: {term.Add, true, false}, intrinsic.UAddWithOverflow: {term.Add, false, false},
	intrinsic.SSubWithOverflow: {term.Sub, true, false}, intrinsic.USubWithOverflow: {term.Sub, false, false},
	intrinsic.SMulWithOverflow: {term.Mul, true, false}, intrinsic.UMulWithOverflow: {term.Mul, false, false},
	intrinsic.SAddSat: {term.Add, true, true}, intrinsic.UAddSat: {term.Add, false, true},
	intrinsic.SSubSat: {term.Sub, true, true}, intrinsic.USubSat: {term.Sub, false, true},
	intrinsic.SShlSat: {term.Shl, true, true}, intrinsic.UShlSat: {term.Shl, false, true},
}

// integerIntrinsic computes one lane of each field of the result, or returns nil. The caller adds the operands' poison.
func (s *side) integerIntrinsic(id intrinsic.ID, args []scalar, width int) []scalar {
	x, y := args[0].bits, args[min(1, len(args)-1)].bits
	if how, ok := overflowing[id]; ok {
		wrapped, overflows := term.Binary(how.op, x, y), term.Overflows(how.op, x, y, how.signed)
		if !how.saturates {
			return []scalar{s.plain(wrapped), s.plain(overflows)}
		}
		saturated := s.plain(overflows.Ite(saturation(how.op, x, how.signed), wrapped))
		return []scalar{saturated.poisonIf(s.Bool(how.op == term.Shl).And(isLongShift(y)))}
	}
	result := scalar{poison: s.no}
	switch id {
	case intrinsic.SMin, intrinsic.UMin:
		result.bits = x.Min(y, id == intrinsic.SMin)
	case intrinsic.SMax, intrinsic.UMax:
		result.bits = x.Max(y, id == intrinsic.SMax)
	case intrinsic.SCmp, intrinsic.UCmp:
		result.bits = x.Less(y, id == intrinsic.SCmp).Ite(s.Int(width, -1), x.Ne(y).ZExt(width))
	case intrinsic.Abs:
		result = scalar{bits: x.Abs(), poison: y.And(x.Eq(x.SignedMin()))}
	case intrinsic.Ctlz:
		result = scalar{bits: x.LeadingZeros(width), poison: y.And(x.IsZero())}
	case intrinsic.Cttz:
		result = scalar{bits: x.Reverse(1).LeadingZeros(width), poison: y.And(x.IsZero())}
	case intrinsic.Ctpop:
		result.bits = x.OnesCount()
	case intrinsic.Bswap:
		result.bits = x.Reverse(8)
	case intrinsic.BitReverse:
		result.bits = x.Reverse(1)
	case intrinsic.Fshl, intrinsic.Fshr:
		result.bits = funnelShift(id, x, y, args[2].bits)
	default:
		return nil
	}
	return []scalar{result}
}

// saturation returns the bound that x op y has passed if it overflows. A signed result overflows in the direction of x.
func saturation(op term.Op, x *term.Term, signed bool) *term.Term {
	switch {
	case signed:
		return x.Sign().Ite(x.SignedMin(), x.SignedMin().Not())
	case op == term.Sub:
		return x.Int(0)
	}
	return x.Int(-1)
}

func funnelShift(id intrinsic.ID, high, low, amount *term.Term) *term.Term {
	width := high.Width
	both := high.Concat(low)
	by := amount.ZExt(2 * width).URem(both.Int(int64(width)))
	if id == intrinsic.Fshl {
		return both.Shl(by).Extract(width, width)
	}
	return both.LShr(by).Trunc(width)
}
