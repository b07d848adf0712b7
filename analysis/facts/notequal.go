package facts

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// NotEqual reports whether two integers or pointers of one type always differ.
func (q Query) NotEqual(x, y ir.Value) bool {
	switch {
	case x == y || x.Type() != y.Type() || q.exhausted():
		return false
	case match.IsZero(y):
		return q.IsNonZero(x)
	case match.IsZero(x):
		return q.IsNonZero(y)
	}
	next := q.deeper()
	if a, b := match.Instr(x), match.Instr(y); a != nil && b.Is(a.Op()) {
		if x, y, ok := differingOperands(a, b); ok && next.sharedOperandsReadAlike(a, b) {
			return next.NotEqual(x, y)
		}
		if a.IsPhi() && next.phisDiffer(a, b) {
			return true
		}
	}
	if next.isChanged(x, y) && next.readsAlike(y) || next.isChanged(y, x) && next.readsAlike(x) {
		return true
	}
	if x.Type().Scalar().IsInt() {
		if left := q.Bits(x); !left.IsUnknown() {
			if differ, known := left.Compare(ir.IntNE, q.Bits(y)); known {
				return differ
			}
		}
	}
	return next.armsDiffer(x, y) || next.armsDiffer(y, x) || q.differByCondition(x, y)
}

// sharedOperandsReadAlike reports whether a and b see the same bits in each operand that they have in common.
func (q Query) sharedOperandsReadAlike(a, b *ir.Instr) bool {
	if r, ok := RecurrenceOf(a); ok {
		return q.readsAlike(r.Step)
	}
	for _, operand := range a.Operands {
		if b.OperandIndex(operand) >= 0 && !q.readsAlike(operand) {
			return false
		}
	}
	return true
}

// differingOperands peels one operation that maps different operands to different results.
func differingOperands(a, b *ir.Instr) (x, y ir.Value, ok bool) {
	shared := a.Flags() & b.Flags()
	switch a.Op() {
	case ir.OpAdd, ir.OpXor, ir.OpSub, ir.OpOr:
		if a.Is(ir.OpOr) && !shared.Has(ir.Disjoint) {
			break
		}
		for i := range 2 {
			for j := range 2 {
				if a.Operand(i) == b.Operand(j) && (i == j || a.IsCommutative()) {
					return a.Operand(1 - i), b.Operand(1 - j), true
				}
			}
		}
	case ir.OpMul:
		factor, constant := match.Int(a.Operand(1))
		isInvertible := constant && (shared != 0 && !factor.IsZero() || factor.Bit(0))
		return a.Operand(0), b.Operand(0), a.Operand(1) == b.Operand(1) && isInvertible
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return a.Operand(0), b.Operand(0), shared != 0 && a.Operand(1) == b.Operand(1)
	case ir.OpZExt, ir.OpSExt:
		return a.Operand(0), b.Operand(0), true
	case ir.OpPtrToInt:
		keepsAllBits := a.Block() != nil && a.Type().Bits() >= a.Layout().ScalarBits(a.Operand(0).Type())
		return a.Operand(0), b.Operand(0), keepsAllBits
	case ir.OpPhi: // Two counters that start apart and take the same invertible step stay apart.
		r, ok := RecurrenceOf(a)
		s, both := RecurrenceOf(b)
		if ok && both && a.Block() == b.Block() && r.Entry == s.Entry && r.Next.Is(s.Next.Op()) {
			x, y, ok := differingOperands(r.Next, s.Next)
			return r.Start, s.Start, ok && x == ir.Value(a) && y == ir.Value(b)
		}
	}
	return nil, nil, false
}

// phisDiffer follows only one pair of incoming values that are not constants, to stay linear.
func (q Query) phisDiffer(a, b *ir.Instr) bool {
	if a.Block() != b.Block() {
		return false
	}
	followed := false
	for from, x := range a.Incoming {
		y := b.IncomingFor(from)
		if y == nil {
			return false
		}
		if !ir.IsConstant(x) || !ir.IsConstant(y) {
			if followed {
				return false
			}
			followed = true
		}
		if !q.onEdge(from).NotEqual(x, y) {
			return false
		}
	}
	return true
}

// isChanged reports whether changed is x after an operation that never leaves it as it is.
func (q Query) isChanged(changed, x ir.Value) bool {
	in := match.Instr(changed)
	if in.Is(ir.OpGEP) {
		return q.stepsAway(in, x)
	}
	if in == nil || !in.Op().IsBinary() {
		return false
	}
	other, ok := match.Other(in, in.Op(), x)
	switch op := in.Op(); {
	case !ok:
		return false
	case op == ir.OpAdd, op == ir.OpSub, op == ir.OpXor, op == ir.OpOr && in.Has(ir.Disjoint):
		return q.IsNonZero(other)
	case op == ir.OpMul, op == ir.OpShl:
		n, constant := match.Int(other)
		scales := constant && !n.IsZero() && (op == ir.OpShl || !n.IsOne())
		return scales && in.Flags() != 0 && q.IsNonZero(x)
	}
	return false
}

// stepsAway reports whether gep advances a pointer in a loop that starts at or beyond other, and moves away from it.
func (q Query) stepsAway(gep *ir.Instr, other ir.Value) bool {
	phi := match.Op(gep.Operand(0), ir.OpPhi)
	isRecurrence := phi != nil && phi.NumIncoming() == 2 && phi.OperandIndex(gep) >= 0
	if !isRecurrence || !gep.Has(ir.InBounds) || gep.Type().IsVector() {
		return false
	}
	step, constant := q.Layout().GEPOffset(gep)
	base, start := StripOffsets(q.Layout(), phi.Operand(1-phi.OperandIndex(gep)), ir.InBounds)
	otherBase, offset := StripOffsets(q.Layout(), other, ir.InBounds)
	if !constant || base != otherBase {
		return false
	}
	return step.IsPositive() && start.Sge(offset) || step.IsNegative() && start.Sle(offset)
}

func (q Query) armsDiffer(sel, other ir.Value) bool {
	cond, yes, no, ok := match.Select(sel)
	if otherCond, otherYes, otherNo, _ := match.Select(other); ok && cond == otherCond && q.readsAlike(cond) {
		return q.NotEqual(yes, otherYes) && q.NotEqual(no, otherNo)
	}
	return ok && q.NotEqual(yes, other) && q.NotEqual(no, other)
}

func (q Query) differByCondition(x, y ir.Value) (differ bool) {
	if ir.IsConstant(x) {
		x, y = y, x
	}
	q.conditionsOn(x, func(c Condition) {
		result, known := c.implies(&Comparison{Pred: ir.IntNE, X: x, Y: y})
		differ = differ || known && result
	})
	return differ
}
