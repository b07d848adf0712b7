package simplify

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// environment is what a constrained intrinsic says about rounding and exceptions. The zero value is the default.
type environment struct {
	otherRounding  bool // not known to round to nearest
	mayRoundDown   bool // may round towards negative infinity, where x - x is -0.0
	mayTrap        bool
	keepExceptions bool
}

func environmentOf(call *ir.Instr) environment {
	text := func(i int) string {
		if v, ok := call.Arg(i).(*ir.MetadataValue); ok {
			if s, ok := v.Metadata().(*ir.MDString); ok {
				return s.Text()
			}
		}
		return ""
	}
	rounding, exceptions := text(call.NumArgs()-2), text(call.NumArgs()-1)
	return environment{
		otherRounding:  rounding != "round.tonearest",
		mayRoundDown:   rounding == "round.downward" || rounding == "round.dynamic",
		mayTrap:        exceptions != "fpexcept.ignore",
		keepExceptions: exceptions == "fpexcept.strict",
	}
}

func (s Simplifier) flushes(t *ir.Type) bool {
	inputs, outputs := facts.FlushesDenormals(s.q.Func(), t)
	return inputs || outputs
}

// isFloat reports whether v is a constant of which each element is poison or passes the test.
func isFloat(v ir.Value, test func(apfloat.Float) bool) bool {
	if vector, ok := v.(*ir.ConstAggregate); ok {
		fails := func(c ir.Constant) bool { return !ir.IsPoison(c) && !isFloat(c, test) }
		return vector.Type().IsVector() && !slices.ContainsFunc(vector.Elems(), fails)
	}
	n, ok := match.Float(v)
	return ok && test(n)
}

func isExactly(v ir.Value, n float64) bool { f, ok := match.Float(v); return ok && f.IsExactly(n) }

func nanLike(v ir.Value) ir.Constant { return ir.FloatOf(v.Type(), apfloat.NaN(v.Type().Format())) }

// quieted returns the NaN that an operation on the NaN constant v gives.
func quieted(v ir.Value) ir.Constant {
	if vector, ok := v.(*ir.ConstAggregate); ok {
		elems := slices.Clone(vector.Elems())
		for i, elem := range elems {
			if !ir.IsPoison(elem) {
				elems[i] = quieted(elem)
			}
		}
		return ir.Vector(elems...)
	}
	if n, ok := match.Float(v); ok && n.IsNaN() {
		return ir.FloatOf(v.Type(), n.Quiet())
	}
	return nanLike(v)
}

// negated matches fneg x, and a subtraction that is the same.
func negated(v ir.Value) (x ir.Value, ok bool) {
	if zero, x, ok := match.Binary(v, ir.OpFSub); ok {
		anyZero := match.Flags(v).Has(ir.NoSignedZeros)
		return x, isFloat(zero, choose(anyZero, apfloat.Float.IsZero, apfloat.Float.IsNegZero))
	}
	return match.Unary(v, ir.OpFNeg)
}

func isNegated(v, x ir.Value) bool { inner, ok := negated(v); return ok && inner == x }

// fneg simplifies -x.
func (s Simplifier) fneg(x ir.Value) ir.Value {
	if c, ok := x.(ir.Constant); ok {
		return fold.FNeg(c)
	}
	inner, ok := negated(x)
	return when(ok && (match.Op(x, ir.OpFNeg) != nil || s.q.ReadsExactly(inner)), inner)
}

// specialOperands handles poison, undef, NaN and infinity among the operands of any arithmetic.
func (s Simplifier) specialOperands(flags ir.Flags, env environment, operands ...ir.Value) ir.Value {
	if slices.ContainsFunc(operands, ir.IsPoison) {
		return poisonLike(operands[0])
	}
	for _, v := range operands {
		switch nan, undef := isFloat(v, apfloat.Float.IsNaN), s.isUndef(v); {
		case flags.Has(ir.NoNaNs) && (nan || undef),
			flags.Has(ir.NoInfs) && (undef || isFloat(v, apfloat.Float.IsInf)):
			return poisonLike(v)
		case undef && env == environment{}:
			return nanLike(v)
		case nan && !env.keepExceptions:
			return quieted(v)
		}
	}
	return nil
}

func (s Simplifier) floatBinary(b binary, env environment) ir.Value {
	if env == (environment{}) {
		if x, y, ok := s.foldable(b.x, b.y); ok && !s.flushes(x.Type()) {
			if c := fold.Binary(s.q.Layout(), b.op, x, y); c != nil {
				return c
			}
		} else if b.op.IsCommutative() && ir.IsConstant(b.x) {
			b.swap()
		}
	}
	if v := s.specialOperands(b.flags, env, b.x, b.y); v != nil {
		return v
	}
	if b.op == ir.OpFAdd || b.op == ir.OpFSub {
		if v := s.addZero(b, env); v != nil && s.q.ReadsExactly(v) {
			return v
		}
	}
	if env != (environment{}) {
		return nil
	}
	switch b.op {
	case ir.OpFAdd:
		return s.eitherOrder(b, Simplifier.floatAdd)
	case ir.OpFSub:
		return s.floatSub(b)
	case ir.OpFMul:
		return s.eitherOrder(b, Simplifier.floatMul)
	case ir.OpFDiv:
		return s.floatDiv(b)
	}
	// The remainder has the sign of the dividend.
	if n, ok := match.Float(b.x); ok && n.IsZero() && b.flags.Has(ir.NoNaNs) {
		return ir.FloatOf(b.x.Type(), n)
	}
	return nil
}

// addZero handles the sums and differences with a zero, which hold in more than the default environment.
func (s Simplifier) addZero(b binary, env environment) ir.Value {
	if env.mayTrap && !b.flags.Has(ir.NoNaNs) {
		return nil // A signaling NaN must raise its exception.
	}
	anyZero, subtracts := b.flags.Has(ir.NoSignedZeros), b.op == ir.OpFSub
	switch {
	case isFloat(b.y, choose(subtracts, apfloat.Float.IsPosZero, apfloat.Float.IsNegZero)):
		return when(anyZero || !env.mayRoundDown, b.x) // +0.0 + -0.0 is -0.0 only when rounding down.
	case isFloat(b.y, apfloat.Float.IsZero): // -0.0 + +0.0 is +0.0.
		return when(anyZero || s.q.Floats(b.x).Never(ir.FPNegZero) && !env.mayRoundDown, b.x)
	case !subtracts || !isFloat(b.x, apfloat.Float.IsZero):
		return nil
	}
	// -0.0 - (-a) => a
	if a, ok := negated(b.y); ok && (anyZero || isFloat(b.x, apfloat.Float.IsNegZero) && !env.mayRoundDown) {
		return a
	}
	zero, a, ok := match.Binary(b.y, ir.OpFSub)
	return when(ok && anyZero && isFloat(zero, apfloat.Float.IsZero), a)
}

func (s Simplifier) floatAdd(b binary) ir.Value {
	p, q, isDifference := match.Binary(b.x, ir.OpFSub)
	isOpposite := isNegated(b.x, b.y) || isDifference && q == b.y && isFloat(p, apfloat.Float.IsZero)
	switch {
	case b.flags.Has(ir.NoNaNs) && isFloat(b.y, apfloat.Float.IsInf):
		return b.y
	case b.flags.Has(ir.NoNaNs) && isOpposite: // Only an infinity would not cancel, and give a NaN.
		return zeroLike(b.x)
	}
	// (p - y) + y => p
	return when(isDifference && q == b.y && b.flags.Has(ir.Reassoc|ir.NoSignedZeros), p)
}

func (s Simplifier) floatSub(b binary) ir.Value {
	if b.flags.Has(ir.NoNaNs) {
		switch {
		case b.x == b.y:
			return zeroLike(b.x)
		case isFloat(b.x, apfloat.Float.IsInf):
			return b.x
		case isFloat(b.y, apfloat.Float.IsInf):
			return s.fneg(b.y)
		}
	}
	if !b.flags.Has(ir.Reassoc | ir.NoSignedZeros) {
		return nil
	}
	// x - (x - a) => a and (a + y) - y => a
	if a, ok := match.Other(b.y, ir.OpFSub, b.x); ok {
		return a
	}
	a, _ := match.Other(b.x, ir.OpFAdd, b.y)
	return a
}

func (s Simplifier) floatMul(b binary) ir.Value {
	if isExactly(b.y, 1) {
		return when(s.q.ReadsExactly(b.x), b.x)
	}
	if isFloat(b.y, apfloat.Float.IsZero) {
		known := s.q.FloatsWith(b.x, b.flags)
		finite := known.Never(ir.FPNaN|ir.FPInf) || b.flags.Has(ir.NoNaNs)
		if finite && b.flags.Has(ir.NoSignedZeros) {
			return zeroLike(b.x)
		}
		if negative, ok := known.SignBit(); ok && finite && s.q.ReadsExactly(b.x) {
			return either(negative, s.fneg(b.y), b.y)
		}
	}
	// sqrt(a) * sqrt(a) => a
	root := match.Intrinsic(b.x, intrinsic.Sqrt)
	if root != nil && b.x == b.y && b.flags.Has(ir.Reassoc|ir.NoNaNs|ir.NoSignedZeros) {
		return root.Arg(0)
	}
	return nil
}

func (s Simplifier) floatDiv(b binary) ir.Value {
	switch {
	case isExactly(b.y, 1):
		return when(s.q.ReadsExactly(b.x), b.x)
	case !b.flags.Has(ir.NoNaNs):
		return nil // Each rule below fails for 0/0 or inf/inf.
	case b.flags.Has(ir.NoSignedZeros) && isFloat(b.x, apfloat.Float.IsZero):
		return zeroLike(b.x)
	case b.x == b.y:
		return ir.Float(b.x.Type(), 1)
	case isNegated(b.x, b.y), isNegated(b.y, b.x):
		return ir.Float(b.x.Type(), -1)
	case b.flags.Has(ir.NoInfs) && isFloat(b.y, apfloat.Float.IsZero):
		return poisonLike(b.x)
	}
	// (a * y) / y => a
	a, ok := match.Other(b.x, ir.OpFMul, b.y)
	return when(ok && b.flags.Has(ir.Reassoc), a)
}

// floatCompare decides an fcmp whose predicate has all of the possible outcomes, or none of them.
func (s Simplifier) floatCompare(c compare, flags ir.Flags) ir.Value {
	if s.isUndef(c.x) || s.isUndef(c.y) || isFloat(c.y, apfloat.Float.IsNaN) {
		return c.is(c.pred.IsUnordered())
	}
	if possible := s.floatOutcomes(c, flags); possible&c.pred == 0 || possible&^c.pred == 0 {
		return c.is(possible&c.pred != 0)
	}
	if s.nesting == 0 {
		if result, known := s.q.DecidesCompare(c.pred, c.x, c.y); known {
			return c.is(result)
		}
	}
	return s.compareChoices(c)
}

// floatOutcomes returns which of equal, greater, less and unordered are possible, as the bits of a predicate.
func (s Simplifier) floatOutcomes(c compare, flags ir.Flags) ir.Predicate {
	possible := choose(c.x == c.y, ir.FloatUEQ, ir.FloatTrue)
	n, constant := match.Float(c.y)
	if !constant {
		if c.pred != ir.FloatORD && c.pred != ir.FloatUNO && c.x != c.y {
			return possible
		}
		if s.q.FloatsWith(c.x, flags).Never(ir.FPNaN) && s.q.FloatsWith(c.y, flags).Never(ir.FPNaN) {
			return possible &^ ir.FloatUNO
		}
		return possible
	}
	known := s.q.FloatsWith(c.x, flags)
	for outcome := ir.FloatOEQ; outcome <= ir.FloatUNO; outcome <<= 1 {
		if allowed, _ := facts.CompareClasses(s.q.Func(), outcome, c.x.Type(), n); known.Never(allowed) {
			possible &^= outcome
		}
	}
	// minnum(a, m) is at most m.
	call := match.Op(c.x, ir.OpCall)
	isExtreme := call != nil && family(call.Intrinsic()) == intrinsic.MaxNum
	if isExtreme && s.q.ReadsExactly(c.y) && s.q.ReadsExactly(call.Arg(1)) {
		side := choose(call.Intrinsic() == intrinsic.MinNum, ir.FloatOLT, ir.FloatOGT)
		if m, ok := match.Float(call.Arg(1)); ok && ir.Predicate(m.Compare(n)) == side {
			// For a signaling NaN the call may also give a NaN. Only its sole user may decide that it does not.
			isOnlyCompared := call.HasOneUse() && call.SoleUser().Is(ir.OpFCmp)
			isNumber := isOnlyCompared || s.q.FloatsWith(call.Arg(0), call.Flags()).Never(ir.FPSignalingNaN)
			return choose(isNumber, side, side|ir.FloatUNO)
		}
	}
	return possible
}
