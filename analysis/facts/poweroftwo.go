package facts

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// IsPowerOfTwo reports whether exactly one bit of an integer is set; with orZero, at most one.
func (q Query) IsPowerOfTwo(v ir.Value, orZero bool) bool {
	if ir.IsConstant(v) {
		return match.EveryInt(v, func(n apint.Int) bool { return n.IsPowerOf2() || orZero && n.IsZero() })
	}
	if orZero && v.Type().Bits() == 1 || q.powerOfTwoByCondition(v, orZero) {
		return true
	}
	in := match.Instr(v)
	if in == nil {
		return false
	}
	// A bit that starts at one end can leave at the other only by a shift that is poison.
	fromBottom := in.Is(ir.OpShl) && match.IsOne(in.Operand(0))
	fromTop := in.Is(ir.OpLShr) && match.EveryInt(in.Operand(0), apint.Int.IsSignedMin)
	if fromBottom || fromTop {
		return true
	}
	return !q.exhausted() && q.deeper().instrIsPowerOfTwo(in, orZero)
}

func (q Query) powerOfTwoByCondition(v ir.Value, orZero bool) (found bool) {
	q.conditionsOn(v, func(given Condition) {
		c, _ := given.Comparison()
		n, constant := match.Int(c.Y)
		if count := match.Intrinsic(c.X, intrinsic.Ctpop); constant && count != nil && count.Arg(0) == v {
			counts := ranges.ExactRegion(c.Pred, n)
			found = found || counts.UMax().IsOne() && (orZero || !counts.ContainsZero())
		}
	})
	return found
}

func (q Query) instrIsPowerOfTwo(in *ir.Instr, orZero bool) bool {
	operand := func(i int) bool { return q.IsPowerOfTwo(in.Operand(i), orZero) }
	switch in.Op() {
	case ir.OpZExt:
		return operand(0)
	case ir.OpTrunc, ir.OpShl, ir.OpLShr:
		return (orZero || in.Flags() != 0) && operand(0)
	case ir.OpUDiv:
		return in.Has(ir.Exact) && operand(0)
	case ir.OpMul:
		return operand(1) && operand(0) && (orZero || q.IsNonZero(in))
	case ir.OpAnd:
		for x, y := range match.Orders(in.Operand(0), in.Operand(1)) {
			isLowestSetBit := match.IsNeg(y, x) && q.readsAlike(x)
			if orZero && q.IsPowerOfTwo(y, true) || isLowestSetBit && (orZero || q.IsNonZero(x)) {
				return true
			}
		}
	case ir.OpAdd:
		return q.sumIsPowerOfTwo(in, orZero)
	case ir.OpSelect:
		return operand(1) && operand(2)
	case ir.OpPhi:
		return q.phiIsPowerOfTwo(in, orZero)
	case ir.OpCall:
		switch in.Intrinsic() {
		case intrinsic.UMax, intrinsic.UMin, intrinsic.SMax, intrinsic.SMin:
			return operand(1) && operand(0)
		case intrinsic.BitReverse, intrinsic.Bswap:
			return operand(0)
		case intrinsic.Fshl, intrinsic.Fshr:
			return in.Arg(0) == in.Arg(1) && operand(0) && q.readsAlike(in.Arg(0))
		case intrinsic.VScale:
			return q.fn.HasFnAttr(ir.AttrVScaleRange)
		}
	}
	return false
}

func (q Query) sumIsPowerOfTwo(sum *ir.Instr, orZero bool) bool {
	x, y := sum.Operand(0), sum.Operand(1)
	if mask, _, ok := match.Binary(x, ir.OpLShr); ok && match.IsAllOnes(mask) && match.IsOne(y) {
		return orZero || sum.Has(ir.NUW)
	}
	if !orZero && sum.Flags() == 0 {
		return false
	}
	// Adding a single bit, or nothing, to itself keeps a single bit.
	for x, y := range match.Orders(x, y) {
		if _, ok := match.Other(x, ir.OpAnd, y); ok && q.IsPowerOfTwo(y, orZero) && q.readsAlike(y) {
			return true
		}
	}
	either := q.Bits(x).Or(q.Bits(y))
	return either.MaxOnes() == 1 && (orZero || either.IsNonZero())
}

func (q Query) phiIsPowerOfTwo(phi *ir.Instr, orZero bool) bool {
	r, ok := RecurrenceOf(phi)
	if ok && q.onEdge(r.Entry).IsPowerOfTwo(r.Start, orZero) && q.At(r.Next).keepsPowerOfTwo(r, orZero) {
		return true
	}
	for from, v := range phi.Incoming {
		if edge := q.onEdge(from); v != phi {
			if edge.depth = max(q.depth, maxDepth-1); !edge.IsPowerOfTwo(v, orZero) {
				return false
			}
		}
	}
	return true
}

func (q Query) keepsPowerOfTwo(r Recurrence, orZero bool) bool {
	op := r.Next.Op()
	if !orZero && r.Next.Flags() == 0 || op != ir.OpMul && r.Next.Operand(0) != ir.Value(r.Phi) {
		return false
	}
	switch positive := match.EveryInt(r.Start, apint.Int.IsPositive); op {
	case ir.OpMul:
		return q.IsPowerOfTwo(r.Step, orZero)
	case ir.OpUDiv, ir.OpSDiv:
		return (op == ir.OpUDiv || positive) && q.IsPowerOfTwo(r.Step, false)
	case ir.OpAShr:
		return positive
	}
	return op.IsShift()
}
