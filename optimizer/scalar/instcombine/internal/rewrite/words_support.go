package rewrite

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

func (m *Machine) freezeUnless(safe bool, v ir.Value) ir.Value {
	if safe {
		return v
	}
	if v.Name() != "" {
		m.Builder.Name(v.Name() + ".fr")
	}
	return m.Builder.Freeze(v)
}

func (m *Machine) unpromised(in *ir.Instr) ir.Value {
	edit.DropPoisonPromises(in)
	m.Host.Revisit(in)
	return in
}

// isMask reports whether v is some zeros followed by some ones; with high, the other way round. Either run may be empty.
func isMask(q facts.Query, v ir.Value, high bool, depth int) bool {
	if IsImmediate(v) {
		return match.EveryInt(v, func(n apint.Int) bool { return n.IsZero() || high && n.IsNegatedPowerOf2() || !high && n.IsMask() })
	}
	in := match.Instr(v)
	if in == nil || depth > 5 {
		return false
	}
	operand := func(i int) bool { return isMask(q, in.Operand(i), high, depth+1) }
	switch in.Op() {
	case ir.OpZExt, ir.OpLShr:
		return !high && operand(0)
	case ir.OpShl:
		return high && operand(0)
	case ir.OpSExt, ir.OpAShr:
		return operand(0)
	case ir.OpAnd, ir.OpOr:
		return operand(0) && operand(1)
	case ir.OpSelect:
		return operand(1) && operand(2)
	case ir.OpXor:
		if x, ok := match.Not(in); ok {
			return isMask(q, x, !high, depth+1)
		}
		for x, y := range match.Commuted(in, ir.OpXor) {
			if step, ok := match.Other(y, ir.OpAdd, x); high && match.IsNeg(y, x) || !high && ok && match.IsAllOnes(step) {
				return true
			}
		}
	case ir.OpAdd:
		return !high && match.IsAllOnes(in.Operand(1)) && q.IsPowerOfTwo(in.Operand(0), true)
	case ir.OpSub:
		return high && match.IsZero(in.Operand(0)) && q.IsPowerOfTwo(in.Operand(1), true)
	case ir.OpCall:
		if in.Intrinsic() == intrinsic.BitReverse {
			return isMask(q, in.Arg(0), !high, depth+1)
		}
		_, _, _, ok := match.MinMax(in)
		return ok && operand(0) && operand(1)
	}
	return false
}

func (m *Machine) totalShift(x, y ir.Value) term {
	t, most := x.Type(), x.Type().Bits()+y.Type().Bits()-2
	if narrow, ok := match.Unary(x, ir.OpZExt); ok {
		x = narrow
	}
	if narrow, ok := match.Unary(y, ir.OpZExt); ok {
		y = narrow
	}
	// The sum of two valid amounts must not wrap in their type.
	if x.Type() != y.Type() || bits.Len(uint(most)) > x.Type().Bits() {
		return term{}
	}
	sum := simplify.With(m.Facts).Binary(ir.OpAdd, x, y, 0)
	if !match.EveryInt(sum, func(n apint.Int) bool { return n.ShiftAmount() < t.Bits() }) {
		return term{}
	}
	return valueTerm(fold.IntCast(m.root.Layout(), sum.(ir.Constant), t, false))
}
