package facts

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// SignificantBits returns the number of bits that v can need as a signed integer.
func (q Query) SignificantBits(v ir.Value) int { return q.width(v) - q.SignBits(v) + 1 }

// SignBits returns how many of v's highest bits are known to equal its sign bit; at least 1.
func (q Query) SignBits(v ir.Value) int {
	if n, ok := v.(*ir.ConstInt); ok {
		return n.Value().SignBits()
	}
	width := q.width(v)
	if vector, ok := v.(*ir.ConstAggregate); ok {
		least := width
		q.everyElement(vector, func(elem ir.Constant) bool { least = min(least, q.SignBits(elem)); return true })
		return least
	}
	found := 1
	if in := match.Instr(v); in != nil && !q.exhausted() {
		if found = q.deeper().instrSignBits(in, width); found >= width {
			return width
		}
		if in.Is(ir.OpSExt) || in.Is(ir.OpAShr) && found > 1 {
			return found
		}
	}
	return max(found, q.Bits(v).MinSignBits())
}

// instrSignBits may give a number outside 1 to width.
func (q Query) instrSignBits(in *ir.Instr, width int) int {
	operand := func(i int) int { return q.SignBits(in.Operand(i)) }
	both := func(i int) int {
		if n := operand(i + 1); n > 1 {
			return min(n, operand(i))
		}
		return 1
	}
	var n apint.Int
	constant := false
	if in.Op().IsBinary() {
		n, constant = match.Int(in.Operand(1))
	}
	switch op := in.Op(); {
	case op == ir.OpSExt || op == ir.OpTrunc:
		return operand(0) + width - in.Operand(0).Type().Bits()
	case op == ir.OpSDiv && constant && n.IsPositive():
		return operand(0) + n.Log2()
	case op == ir.OpSRem && constant && n.IsPositive():
		return max(operand(0), width-n.CeilLog2())
	case op == ir.OpAShr && constant && n.ShiftAmount() < width:
		return operand(0) + n.ShiftAmount()
	case op == ir.OpAShr || op == ir.OpSRem:
		return operand(0)
	case op == ir.OpShl && constant && n.ShiftAmount() < width:
		if x, ok := match.Unary(in.Operand(0), ir.OpZExt); ok && n.ShiftAmount() >= width-x.Type().Bits() {
			return q.SignBits(x) + width - x.Type().Bits() - n.ShiftAmount()
		}
		return operand(0) - n.ShiftAmount()
	case op.IsBitwise():
		return both(0)
	case op == ir.OpAdd && constant && n.IsAllOnes():
		return q.stepSignBits(in.Operand(0), width)
	case op == ir.OpSub && match.IsZero(in.Operand(0)):
		return q.stepSignBits(in.Operand(1), width)
	case op == ir.OpAdd || op == ir.OpSub:
		return both(0) - 1 // There is at most one carry.
	case op == ir.OpMul:
		return operand(0) + operand(1) - width - 1 // The significant bits add up.
	case op == ir.OpSelect:
		return max(both(1), width+1-q.clampRange(in, width).SignificantBits())
	case op == ir.OpPhi && in.NumIncoming() > 0 && in.NumIncoming() <= maxIncomingInFull:
		least := width
		for i := 0; i < in.NumIncoming() && least > 1; i++ {
			least = min(least, q.onEdge(in.IncomingBlock(i)).SignBits(in.Operand(i)))
		}
		return least
	case op == ir.OpExtractElement || op == ir.OpInsertElement || op == ir.OpShuffleVector:
		least := width
		include := func(q Query, v ir.Value) bool { least = min(least, q.SignBits(v)); return least > 1 }
		if q.depth--; q.elementSources(in, include) { // That goes one level deeper by itself.
			return least
		}
	case op == ir.OpBitCast && in.Operand(0).Type().Scalar().IsInt() && in.Operand(0).Type().Bits()%width == 0:
		if source := in.Operand(0); q.allLanes().SignBits(source) == source.Type().Bits() {
			return width
		}
	case in.Intrinsic() == intrinsic.Abs:
		return operand(0) - 1
	case in.Intrinsic() == intrinsic.SMin || in.Intrinsic() == intrinsic.SMax:
		return max(both(0), width+1-q.clampRange(in, width).SignificantBits())
	}
	return 1
}

// stepSignBits counts the sign bits of x - 1 and of -x, which lose none if x is not negative.
func (q Query) stepSignBits(x ir.Value, width int) int {
	switch known := q.Bits(x); {
	case known.MaxActiveBits() <= 1:
		return width
	case known.IsNonNegative():
		return q.SignBits(x)
	}
	return q.SignBits(x) - 1
}
