package float2int

import (
	"math/big"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// interval is the integers from low to high, both included.
type interval struct{ low, high *big.Int }

// bits returns the width of a signed integer that holds the interval.
func (r interval) bits() int {
	magnitude := func(n *big.Int) int {
		if n.Sign() < 0 {
			return new(big.Int).Not(n).BitLen()
		}
		return n.BitLen()
	}
	return 1 + max(magnitude(r.low), magnitude(r.high))
}

// fits reports whether every integer of the interval is a number of type t.
func (r interval) fits(t *ir.Type) bool { return r.bits()-1 <= t.Format().Precision() }

// combine returns the results of an operation that has its extremes at the ends of its operands.
func (r interval) combine(op func(z, x, y *big.Int) *big.Int, s interval) interval {
	var corners []*big.Int
	for _, x := range [...]*big.Int{r.low, r.high} {
		corners = append(corners, op(new(big.Int), x, s.low), op(new(big.Int), x, s.high))
	}
	return interval{slices.MinFunc(corners, (*big.Int).Cmp), slices.MaxFunc(corners, (*big.Int).Cmp)}
}

// intervals holds the instructions whose result is sure to be an exact integer, and the exits that take only such.
type intervals map[*ir.Instr]interval

// exactValues finds them, and lists each after its operands.
func exactValues(f *ir.Function) (exact intervals, order []*ir.Instr) {
	exact = intervals{}
	for _, b := range f.ReversePostorder() {
		for in := range b.Instrs {
			if values, ok := exact.resultOf(in); ok && (isExit(in) || values.fits(in.Type())) {
				exact[in], order = values, append(order, in)
			}
		}
	}
	return exact, order
}

func (exact intervals) of(v ir.Value) (values interval, ok bool) {
	const widestConstant = 128
	switch v := v.(type) {
	case *ir.Instr:
		values, ok = exact[v]
	case *ir.ConstFloat:
		if x := v.Value(); x.IsFinite() && x.IsInteger() && x.Ilogb() < widestConstant-1 {
			n, _ := x.ToInt(widestConstant, true)
			values, ok = interval{n.SignedBig(), n.SignedBig()}, true
		}
	}
	return values, ok
}

// resultOf returns what in would give if it did not round. For an exit it returns the values of the first operand.
func (exact intervals) resultOf(in *ir.Instr) (values interval, ok bool) {
	switch in.Op() {
	case ir.OpSIToFP, ir.OpUIToFP:
		return convertedValues(in)
	case ir.OpFPToSI, ir.OpFPToUI:
		return exact.of(in.Operand(0))
	case ir.OpFNeg:
		if values, ok = exact.of(in.Operand(0)); ok {
			values = interval{new(big.Int).Neg(values.high), new(big.Int).Neg(values.low)}
		}
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFCmp:
		if values, ok = exact.of(in.Operand(0)); ok {
			return exact.withSecondOperand(in, values)
		}
	}
	return values, ok
}

func (exact intervals) withSecondOperand(in *ir.Instr, first interval) (values interval, ok bool) {
	second, ok := exact.of(in.Operand(1))
	switch {
	case !ok:
		return values, false
	case in.Is(ir.OpFAdd):
		return first.combine((*big.Int).Add, second), true
	case in.Is(ir.OpFSub):
		return first.combine((*big.Int).Sub, second), true
	case in.Is(ir.OpFMul):
		return first.combine((*big.Int).Mul, second), true
	}
	return first, isExit(in)
}

func convertedValues(in *ir.Instr) (values interval, ok bool) {
	signed := in.Is(ir.OpSIToFP)
	if !in.Type().IsFloat() {
		return values, false
	}
	r := facts.At(in).Range(in.Operand(0), signed)
	switch {
	case r.IsEmpty():
		return values, false
	case signed:
		return interval{r.SMin().SignedBig(), r.SMax().SignedBig()}, true
	}
	return interval{r.UMin().Big(), r.UMax().Big()}, true
}
