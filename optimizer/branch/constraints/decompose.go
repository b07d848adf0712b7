package constraints

import (
	"math"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/branch/constraints/internal/linear"
)

// maxOperations bounds the instructions that one comparison is taken apart into.
const maxOperations = 32

// reader writes values, read as signed or as unsigned, as sums of other values. It passes only operations that cannot
// wrap.
type reader struct {
	*knowledge
	signed bool
	budget int
}

// sum returns v as a sum, which at worst is a variable of its own.
func (r *reader) sum(v ir.Value) linear.Sum {
	if c, ok := v.(*ir.ConstInt); ok {
		if n, ok := r.number(c.Value()); ok {
			return linear.Constant(n)
		}
	} else if ir.IsZero(v) {
		return linear.Constant(0)
	}
	if r.budget--; r.budget >= 0 {
		if s, ok := r.parts(v); ok && !s.Overflowed() {
			return s
		}
	}
	return linear.Of(r.variable(v))
}

// number returns a constant, unless it is too large to negate or to add one to.
func (r *reader) number(n apint.Int) (int64, bool) {
	if r.signed {
		return n.Int64(), n.FitsInt64() && n.Int64() != math.MinInt64 && n.Int64() != math.MaxInt64
	}
	limited := n.Limited(math.MaxInt64)
	return int64(limited), limited < math.MaxInt64
}

// isNarrowInt reports whether v is an integer whose constants fit the factors of a [linear.Sum].
func isNarrowInt(v ir.Value) bool { return v.Type().IsInt() && v.Type().Bits() <= 64 }

// parts takes one operation apart, if its result is exactly the mathematical one.
func (r *reader) parts(v ir.Value) (s linear.Sum, ok bool) {
	if gep := match.Operator(v, ir.OpGEP); gep != nil && !r.signed {
		return r.address(gep)
	}
	if x, ok := match.Unary(v, ir.OpBitCast); ok && x.Type() == v.Type() {
		return r.sum(x), true
	}
	in := match.Instr(v)
	if in == nil || !in.Op().IsCast() && !in.Op().IsBinary() || !isNarrowInt(in) {
		return s, false
	}
	x, exact := in.Operand(0), in.Has(ir.NSW.If(r.signed)|ir.NUW.If(!r.signed))
	switch in.Op() {
	case ir.OpZExt:
		ok = !r.signed || in.Has(ir.NonNeg)
	case ir.OpSExt:
		ok = r.signed || r.isNonNegative(x)
	case ir.OpTrunc:
		ok = isNarrowInt(x) && (exact || in.Has(ir.NSW) && r.isNonNegative(x))
	case ir.OpAdd:
		return r.addition(in, exact)
	case ir.OpOr:
		if in.Has(ir.Disjoint) {
			return r.addition(in, true)
		}
	case ir.OpSub:
		if exact {
			return r.sum(x).Minus(r.sum(in.Operand(1))), true
		}
	case ir.OpMul, ir.OpShl:
		if factor, ok := r.factor(in); ok && exact {
			return r.sum(x).Times(factor), true
		}
	}
	if ok {
		s = r.sum(x)
	}
	return s, ok
}

func (r *reader) factor(in *ir.Instr) (int64, bool) {
	if _, amount, ok := match.Shift(in, ir.OpShl); ok {
		return 1 << amount, amount < 63
	}
	if _, n, ok := match.BinaryInt(in, ir.OpMul); ok {
		return r.number(n)
	}
	return 0, false
}

// addition also reads two sums without nuw as unsigned: x + -n where x is at least n, and one with nsw of two
// numbers that are not negative.
func (r *reader) addition(in *ir.Instr, exact bool) (s linear.Sum, ok bool) {
	x, y := in.Operand(0), in.Operand(1)
	if n, isConstant := match.Int(y); !exact && !r.signed && isConstant && n.IsNegative() {
		if r.holds(ir.IntUGE, x, ir.IntOf(x.Type(), n.Neg())) {
			return r.sum(x).Plus(linear.Constant(n.Int64())), true
		}
	} else if exact || !r.signed && in.Has(ir.NSW) && r.isNonNegative(x) && r.isNonNegative(y) {
		return r.sum(x).Plus(r.sum(y)), true
	}
	return s, false
}

// address reads a getelementptr as its base plus its offsets. With nuw those are unsigned, and with nusw signed:
// an index that is not negative is the same either way.
func (r *reader) address(gep ir.Operator) (s linear.Sum, ok bool) {
	width := r.layout.IndexBits(gep.Type().AddrSpace())
	if gep.Flags() == 0 || width > 64 || width != r.layout.ScalarBits(gep.Type()) {
		return s, false
	}
	s = r.sum(gep.Operand(0))
	for step := range r.layout.GEPSteps(gep) {
		index := step.Index
		n, isConstant := match.Int(index)
		isTruncated := step.Struct == nil && index.Type().Bits() > width
		strideFits := step.Stride >= 0 && step.Stride>>(width-1) == 0
		switch {
		case step.Scalable || isTruncated || !strideFits:
			return s, false
		case step.Struct != nil:
			s = s.Offset(step.Offset)
		case isConstant && (n.IsNonNegative() || gep.Flags().Has(ir.NUSW)):
			s = s.Plus(linear.Constant(n.Int64()).Times(step.Stride))
		case gep.Flags().Has(ir.NUW) && index.Type().Bits() == width || r.isNonNegative(index):
			s = s.Plus(r.sum(index).Times(step.Stride))
		default:
			return s, false
		}
	}
	return s, true
}
