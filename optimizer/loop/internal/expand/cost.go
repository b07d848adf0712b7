package expand

import (
	"slices"

	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
)

// cheap is how many simple instructions an expansion may take and still be cheap.
const cheap = 4

// IsCheap reports whether the expressions together take only a few new instructions before at.
func (x *Expander) IsCheap(at *ir.Instr, list ...*scev.Expr) bool {
	total := 0
	for i := 0; i < len(list) && total <= cheap; i++ {
		e := list[i]
		if len(e.Operands()) == 0 || slices.ContainsFunc(list[:i], e.Same) || x.existing(e, at) != nil {
			continue
		}
		// A quotient in a count often comes from a bound that the program computes, less one.
		if e.Is(scev.UDiv) && x.existing(x.SE.Add(e, x.SE.Int(e.Width(), 1)), at) != nil {
			continue
		}
		total += x.cost(e)
		list = slices.Concat(list, e.Operands())
	}
	return total <= cheap
}

// cost returns the price of e's own operator.
func (x *Expander) cost(e *scev.Expr) int {
	steps := len(e.Operands()) - 1
	switch e.Kind() {
	case scev.Trunc, scev.PtrToInt:
		if x.fn.Layout().IsLegalInt(e.Width()) {
			return 0
		}
		return 1
	case scev.ZExt, scev.SExt:
		return 1
	case scev.Add, scev.Mul:
		return steps
	case scev.UDiv:
		if n, ok := e.Operands()[1].Int(); ok && n.IsPowerOf2() {
			return 1
		}
		return cheap
	case scev.SeqUMin:
		return 4 * steps // a freeze, a test for zero, and a minimum
	}
	return 2 * steps // a comparison and a select
}
