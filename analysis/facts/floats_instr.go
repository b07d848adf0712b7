package facts

import (
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func (q Query) instrFloats(in *ir.Instr) Floats {
	next := q.deeper()
	switch in.Op() {
	case ir.OpFNeg:
		return next.Floats(in.Operand(0)).negated()
	case ir.OpSelect:
		arm := func(first bool) Floats {
			v := armOf(in, first)
			known := next.Floats(v)
			// The condition must have seen the same number as the arm.
			if given := next.floatsGiven(known, v, Condition{in.Cond(), first}); given != known && next.readsAlike(v) {
				return given
			}
			return known
		}
		return arm(true).union(arm(false))
	case ir.OpPhi:
		return q.phiFloats(in)
	case ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector:
		var all Floats
		if q.elementSources(in, func(q Query, v ir.Value) bool { all = all.union(q.Floats(v)); return true }) {
			return all
		}
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem:
		return next.arithmeticFloats(in)
	case ir.OpFPExt:
		c := next.asOperand(in.Operand(0)).Classes
		c |= signsOf(c&ir.FPSubnormal)&ir.FPNormal | only(ir.FPNaN, c&ir.FPNaN != 0)
		from := in.Operand(0).Type().Format()
		if from.MinExponent()-from.Precision() >= in.Type().Format().MinExponent() {
			c &^= ir.FPSubnormal // Even the least denormal is normal in the wider format.
		}
		return q.asResult(in.Type(), c)
	case ir.OpFPTrunc:
		return q.asResult(in.Type(), rescaled(next.asOperand(in.Operand(0)).Classes))
	case ir.OpSIToFP, ir.OpUIToFP:
		return next.convertedFloats(in.Operand(0), in.Is(ir.OpSIToFP), in.Type())
	case ir.OpExtractValue:
		if call := match.Intrinsic(in.Operand(0), intrinsic.Frexp); call != nil {
			c := next.asOperand(call.Arg(0)).Classes
			fractions := signsOf(c&finiteNonZero) & ir.FPNormal
			return classes(rescaled(c)&ir.FPNaN | c&(ir.FPInf|ir.FPZero) | fractions)
		}
	case ir.OpBitCast:
		source := in.Operand(0)
		isEncoding := source.Type().Scalar().IsInt() && source.Type().Bits() == in.Type().Bits()
		if isEncoding && in.Type().Format() <= apfloat.Double {
			return decodedFloats(next.Bits(source), in.Type().Format())
		}
	case ir.OpCall:
		return next.intrinsicFloats(in)
	}
	return classes(ir.FPAll)
}

// signsOf returns every class, other than NaN, with the sign of one in c.
func signsOf(c ir.FPClass) ir.FPClass {
	return only(ir.FPPositive, c&ir.FPPositive != 0) | only(ir.FPNegative, c&ir.FPNegative != 0)
}

// rescaled returns the classes after a change of magnitude that keeps the sign, zeros and infinities.
func rescaled(c ir.FPClass) ir.FPClass {
	return c | signsOf(c&finiteNonZero) | only(ir.FPNaN, c&ir.FPNaN != 0)
}

func (q Query) phiFloats(phi *ir.Instr) Floats {
	if q.depth >= maxDepth-2 {
		return classes(ir.FPAll)
	}
	var all Floats
	for i := range phi.NumIncoming() {
		if v, from, _ := incomingBesidesItself(phi, i); v != phi {
			edge := q.onEdge(from)
			edge.depth = maxDepth - 2
			if all = all.union(edge.Floats(v)); all.Classes == ir.FPAll {
				return classes(ir.FPAll)
			}
		}
	}
	return all
}

// convertedFloats describes the conversion of an integer, which never gives a NaN, a denormal or -0.0.
func (q Query) convertedFloats(n ir.Value, signed bool, t *ir.Type) Floats {
	magnitudeBits := n.Type().Bits() - btoi(signed)
	c := ir.FPPosZero | ir.FPNormal | only(ir.FPInf, t.Format().MaxExponent() < magnitudeBits)
	if !signed || q.IsNonNegative(n) {
		c &= ir.FPPositive
	}
	return classes(c)
}

// decodedFloats rules out the classes whose IEEE 754 encoding the known bits contradict.
func decodedFloats(known knownbits.Bits, format apfloat.Format) Floats {
	exponent := apfloat.Inf(format, false).Bits()
	fraction := exponent.Not().ClearBit(format.Bits() - 1)
	sign := only(ir.FPPositive, !known.IsNegative()) | only(ir.FPNegative, !known.IsNonNegative())
	c := sign | ir.FPNaN
	c &^= only(ir.FPNaN|ir.FPInf, known.Zero.Intersects(exponent))
	c &^= only(ir.FPZero|ir.FPSubnormal, known.One.Intersects(exponent))
	c &^= only(ir.FPInf|ir.FPZero, known.One.Intersects(fraction))
	c &^= only(ir.FPNaN|ir.FPSubnormal, fraction.IsSubsetOf(known.Zero))
	c &^= only(ir.FPNormal, exponent.IsSubsetOf(known.One) || exponent.IsSubsetOf(known.Zero))
	return Floats{c, sign}
}

// operandClasses returns the classes that arithmetic may see in its operand i.
func (q Query) operandClasses(in *ir.Instr, i int) ir.FPClass {
	c := q.asOperand(in.Operand(i)).Classes
	if in.Has(ir.NoSignedZeros) {
		return withEitherZero(c)
	}
	return c
}

// arithmeticFloats joins the results for each pair of classes that the operands can have.
func (q Query) arithmeticFloats(in *ir.Instr) Floats {
	x, y := in.Operand(0), in.Operand(1)
	left := q.operandClasses(in, 0)
	right := left
	if x != y {
		right = q.operandClasses(in, 1)
	}
	return q.asResult(x.Type(), combine(in.Op(), left, right, x == y && q.readsAlike(x)))
}

func combine(op ir.Opcode, left, right ir.FPClass, same bool) ir.FPClass {
	result := only(ir.FPNaN, (left|right)&ir.FPNaN != 0)
	for a := ir.FPNegInf; a <= ir.FPPosInf; a <<= 1 {
		for b := ir.FPNegInf; b <= ir.FPPosInf && left&a != 0; b <<= 1 {
			if right&b != 0 && (!same || a == b) {
				result |= combineClass(op, a, b)
			}
		}
	}
	if same && op == ir.OpFDiv {
		return result & (ir.FPNaN | ir.FPPosNormal)
	}
	if same && op == ir.OpFRem {
		return result & (ir.FPNaN | ir.FPZero)
	}
	return result
}

// combineClass gives the results of op for two single classes that are not NaN, rounding to nearest.
func combineClass(op ir.Opcode, a, b ir.FPClass) ir.FPClass {
	aZero, bZero, aInf, bInf := a&ir.FPZero != 0, b&ir.FPZero != 0, a&ir.FPInf != 0, b&ir.FPInf != 0
	sameSign := signsOf(a) == signsOf(b)
	switch op {
	case ir.OpFSub:
		return combineClass(ir.OpFAdd, a, NegatedClasses(b))
	case ir.OpFAdd:
		switch {
		case aInf && bInf && !sameSign:
			return ir.FPNaN
		case aZero && bZero && !sameSign:
			return ir.FPPosZero
		case aInf || bZero:
			return a
		case bInf || aZero:
			return b
		case sameSign:
			return signsOf(a) &^ ir.FPZero
		}
		return ir.FPFinite &^ ir.FPNegZero
	case ir.OpFRem:
		if aInf || bZero {
			return ir.FPNaN
		}
		return signsOf(a) & ir.FPFinite
	case ir.OpFDiv:
		bZero, bInf = bInf, bZero // It has the classes of a product with the reciprocal.
	}
	sign := only(ir.FPPositive, sameSign) | only(ir.FPNegative, !sameSign)
	switch {
	case aZero && bInf || aInf && bZero:
		return ir.FPNaN
	case aZero || bZero:
		return sign & ir.FPZero
	case aInf || bInf:
		return sign & ir.FPInf
	}
	return sign
}

func (q Query) intrinsicFloats(call *ir.Instr) Floats {
	t := call.Type()
	arg := func(i int) ir.FPClass { return q.operandClasses(call, i) }
	switch id := call.Intrinsic(); id {
	case intrinsic.Fabs:
		return q.Floats(call.Arg(0)).magnitude()
	case intrinsic.CopySign:
		magnitude := q.Floats(call.Arg(0)).magnitude()
		sign := q.Floats(call.Arg(1))
		if call.Has(ir.NoSignedZeros) {
			sign.Classes = withEitherZero(sign.Classes)
		}
		if negative, known := sign.SignBit(); !known {
			return magnitude.union(magnitude.negated())
		} else if negative {
			return magnitude.negated()
		}
		return magnitude
	case intrinsic.ArithmeticFence, intrinsic.VectorReverse:
		return q.allLanes().Floats(call.Arg(0))
	case intrinsic.VectorReduceFMax, intrinsic.VectorReduceFMin,
		intrinsic.VectorReduceFMaximum, intrinsic.VectorReduceFMinimum:
		c := q.allLanes().asOperand(call.Arg(0)).Classes
		return q.asResult(t, c|rescaled(c&ir.FPNaN))
	case intrinsic.FMA, intrinsic.FMulAdd:
		// The exact product may be too small to represent, and still decide the sign of a zero.
		product := combine(ir.OpFMul, arg(0), arg(1), call.Arg(0) == call.Arg(1) && q.readsAlike(call.Arg(0)))
		return q.asResult(t, rescaled(combine(ir.OpFAdd, product, arg(2), false)))
	case intrinsic.MinNum, intrinsic.MaxNum, intrinsic.Minimum, intrinsic.Maximum,
		intrinsic.MinimumNum, intrinsic.MaximumNum:
		a, b := arg(0), arg(1)
		// As in IEEE 754-2008, minnum and maxnum may give a NaN for a signaling one, whatever the other operand is.
		signals := (id == intrinsic.MinNum || id == intrinsic.MaxNum) && (a|b)&ir.FPSignalingNaN != 0
		return q.asResult(t, chosenClasses(id, a, b)|only(ir.FPNaN, signals))
	case intrinsic.Powi:
		if even := q.allLanes().Bits(call.Arg(1)).Zero.Bit(0); even || arg(0)&ir.FPNegative == 0 {
			return classes(ir.FPNaN | ir.FPPositive)
		}
	case intrinsic.ConstrainedSIToFP, intrinsic.ConstrainedUIToFP:
		return q.convertedFloats(call.Arg(0), id == intrinsic.ConstrainedSIToFP, t)
	case intrinsic.FPTruncRound:
		return q.asResult(t, rescaled(arg(0)))
	case intrinsic.None:
	default:
		isKnownUnary := unaryClasses(id, 0) == 0
		if isKnownUnary && call.NumArgs() > 0 && call.Arg(0).Type() == t {
			return q.asResult(t, unaryClasses(id, arg(0)))
		}
	}
	return classes(ir.FPAll)
}

// chosenClasses describes a minimum or maximum. The classes that are not NaN are numbered in order.
func chosenClasses(id intrinsic.ID, a, b ir.FPClass) ir.FPClass {
	if id == intrinsic.MinNum || id == intrinsic.Minimum || id == intrinsic.MinimumNum {
		opposite := intrinsic.MaximumNum
		if id == intrinsic.Minimum {
			opposite = intrinsic.Maximum
		}
		return NegatedClasses(chosenClasses(opposite, NegatedClasses(a), NegatedClasses(b)))
	}
	aNaN, bNaN := a&ir.FPNaN != 0, b&ir.FPNaN != 0
	atLeast := func(c ir.FPClass) ir.FPClass {
		c &= eitherSign
		least := c & -c
		return -least&eitherSign | only(ir.FPZero, least == ir.FPPosZero)
	}
	result := a&atLeast(b) | b&atLeast(a)
	if id == intrinsic.Maximum {
		return result | only(ir.FPNaN, aNaN || bNaN)
	}
	return result | only(a&eitherSign, bNaN) | only(b&eitherSign, aNaN) | only(ir.FPNaN, aNaN && bNaN)
}

// unaryClasses describes a function of an operand in c.
// For an intrinsic that it does not know, it gives every class.
func unaryClasses(id intrinsic.ID, c ir.FPClass) ir.FPClass {
	has := func(some ir.FPClass) bool { return c&some != 0 }
	nan := only(ir.FPNaN, has(ir.FPNaN))
	switch id {
	case intrinsic.Sqrt, intrinsic.ConstrainedSqrt:
		roots := only(ir.FPPosNormal, has(ir.FPPosNormal|ir.FPPosSubnormal))
		return nan | only(ir.FPNaN, has(belowZero)) | c&(ir.FPZero|ir.FPPosInf) | roots
	case intrinsic.Sin, intrinsic.Cos:
		return only(ir.FPNaN, has(ir.FPNaN|ir.FPInf)) | only(ir.FPFinite, has(ir.FPFinite))
	case intrinsic.Canonicalize:
		return c&^ir.FPNaN | nan&ir.FPQuietNaN
	case intrinsic.Floor, intrinsic.Ceil, intrinsic.Trunc, intrinsic.Rint, intrinsic.NearbyInt,
		intrinsic.Round, intrinsic.RoundEven:
		return nan | c&(ir.FPInf|ir.FPZero) | signsOf(c&finiteNonZero)&(ir.FPNormal|ir.FPZero)
	case intrinsic.Exp, intrinsic.Exp2, intrinsic.Exp10:
		overflow := only(ir.FPPosInf, has(ir.FPPosNormal|ir.FPPosInf))
		return nan | only(ir.FPPositive&ir.FPFinite, has(eitherSign)) | overflow
	case intrinsic.Log, intrinsic.Log2, intrinsic.Log10,
		intrinsic.ConstrainedLog, intrinsic.ConstrainedLog2, intrinsic.ConstrainedLog10:
		infinities := c&ir.FPPosInf | only(ir.FPNegInf, has(ir.FPZero))
		return nan | only(ir.FPNaN, has(belowZero)) | infinities | only(ir.FPFinite, has(aboveZero))
	case intrinsic.Ldexp:
		return rescaled(c)
	}
	return ir.FPAll
}
