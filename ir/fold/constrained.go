package fold

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
)

// environment is what the metadata arguments of a constrained operation say.
type environment struct {
	rounding        apfloat.Rounding
	dynamic, strict bool
	predicate       ir.Predicate
}

func environmentOf(call *ir.Instr) environment {
	var env environment
	for _, arg := range call.Operands {
		wrapped, ok := arg.(*ir.MetadataValue)
		if !ok {
			continue
		}
		text, ok := wrapped.Metadata().(*ir.MDString)
		if !ok {
			continue
		}
		switch text.Text() {
		case "round.dynamic":
			env.dynamic = true
		case "round.downward":
			env.rounding = apfloat.TowardNegative
		case "round.upward":
			env.rounding = apfloat.TowardPositive
		case "round.towardzero":
			env.rounding = apfloat.TowardZero
		case "round.tonearestaway":
			env.rounding = apfloat.NearestAway
		case "fpexcept.strict":
			env.strict = true
		}
		for p := ir.FloatOEQ; p < ir.FloatTrue; p++ {
			if p.String() == text.Text() {
				env.predicate = p
			}
		}
	}
	return env
}

type roundedOperation func(r apfloat.Rounding, x []apfloat.Float) (apfloat.Float, apfloat.Status)

func constrainedOperation(id intrinsic.ID) roundedOperation {
	binary := func(op func(r apfloat.Rounding, x, y apfloat.Float) (apfloat.Float, apfloat.Status)) roundedOperation {
		return func(r apfloat.Rounding, x []apfloat.Float) (apfloat.Float, apfloat.Status) {
			return op(r, x[0], x[1])
		}
	}
	integral := func(fixed apfloat.Rounding) roundedOperation {
		return func(_ apfloat.Rounding, x []apfloat.Float) (apfloat.Float, apfloat.Status) {
			whole, status := fixed.ToIntegral(x[0])
			return whole, status &^ apfloat.Inexact
		}
	}
	switch id {
	case intrinsic.ConstrainedFAdd:
		return binary(apfloat.Rounding.Add)
	case intrinsic.ConstrainedFSub:
		return binary(apfloat.Rounding.Sub)
	case intrinsic.ConstrainedFMul:
		return binary(apfloat.Rounding.Mul)
	case intrinsic.ConstrainedFDiv:
		return binary(apfloat.Rounding.Div)
	case intrinsic.ConstrainedFRem:
		return binary(apfloat.Rounding.Rem)
	case intrinsic.ConstrainedFMA, intrinsic.ConstrainedFMulAdd:
		return func(r apfloat.Rounding, x []apfloat.Float) (apfloat.Float, apfloat.Status) {
			return r.FMA(x[0], x[1], x[2])
		}
	case intrinsic.ConstrainedRint, intrinsic.ConstrainedNearbyInt:
		return func(r apfloat.Rounding, x []apfloat.Float) (apfloat.Float, apfloat.Status) {
			return r.ToIntegral(x[0])
		}
	case intrinsic.ConstrainedFloor:
		return integral(apfloat.TowardNegative)
	case intrinsic.ConstrainedCeil:
		return integral(apfloat.TowardPositive)
	case intrinsic.ConstrainedTrunc:
		return integral(apfloat.TowardZero)
	case intrinsic.ConstrainedRound:
		return integral(apfloat.NearestAway)
	case intrinsic.ConstrainedRoundEven:
		return integral(apfloat.NearestEven)
	}
	return nil
}

func isConstrained(id intrinsic.ID) bool {
	return id == intrinsic.ConstrainedFCmp || id == intrinsic.ConstrainedFCmps || constrainedOperation(id) != nil
}

// constrained folds an operation unless it must raise an exception,
// or its result depends on an unknown rounding mode.
func constrained(call *ir.Instr, args []ir.Constant) ir.Constant {
	env, id, t := environmentOf(call), call.Intrinsic(), call.Type()
	scalar := func(lane []ir.Constant) ir.Constant {
		var x []apfloat.Float
		for _, arg := range lane {
			if number, ok := arg.(*ir.ConstFloat); ok {
				x = append(x, number.Value())
			} else if arg != nil {
				return nil
			}
		}
		op := constrainedOperation(id)
		if op == nil {
			signals := func(v apfloat.Float) bool {
				return v.IsSignaling() || v.IsNaN() && id == intrinsic.ConstrainedFCmps
			}
			if env.strict && (signals(x[0]) || signals(x[1])) {
				return nil
			}
			return ir.Bool(t.Scalar(), arith.FloatCompare(env.predicate, x[0], x[1]))
		}
		r, status := op(env.rounding, x)
		// Even an exact result may depend on the mode: x - x is -0.0 when rounding down.
		if downward, _ := op(apfloat.TowardNegative, x); env.dynamic && (status != 0 || downward != r) {
			return nil
		}
		if id == intrinsic.ConstrainedNearbyInt {
			status &^= apfloat.Inexact
		}
		if env.strict && status != 0 {
			return nil
		}
		return ir.FloatOf(t.Scalar(), r)
	}
	if t.IsVector() {
		return lanewise(t, args, scalar)
	}
	return scalar(args)
}
