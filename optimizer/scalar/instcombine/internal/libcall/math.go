package libcall

import (
	"strings"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// mathName returns the name that the double form of a math function or intrinsic has, such as "sin", or "".
func mathName(v ir.Value) string {
	call := match.Op(v, ir.OpCall)
	if call == nil || !call.Type().Scalar().IsFloat() {
		return ""
	}
	if id := call.Intrinsic(); id != intrinsic.None {
		return strings.TrimPrefix(id.String(), "llvm.")
	}
	fn := libcalls.Of(call)
	if fn == libcalls.None {
		return ""
	}
	name := fn.String()
	if base := name[:len(name)-1]; strings.ContainsAny(name[len(base):], "fl") && libcalls.Lookup(base) != libcalls.None && libcalls.Lookup(base+"f") != libcalls.None {
		return base
	}
	return name
}

// mathFunc returns the form of a math function for a type.
func mathFunc(name string, t *ir.Type) libcalls.Func {
	switch {
	case t.IsVector() || t.Bits() < 32:
		return libcalls.None
	case t.Format() == apfloat.Single:
		name += "f"
	case t.Format() != apfloat.Double:
		name += "l"
	}
	return libcalls.Lookup(name)
}

func (s *site) hasMath(name string, t *ir.Type) bool {
	fn := mathFunc(name, t)
	return fn != libcalls.None && fn.CanCall(s.Func())
}

// callMath calls a math function: the intrinsic if errno does not matter, or else the library's. It may return nil.
func (s *site) callMath(name string, pure bool, args ...ir.Value) ir.Value {
	if id := intrinsic.Lookup("llvm." + name); pure && id != intrinsic.None {
		return s.like(s.intrinsic(id, args...))
	}
	if t := args[0].Type(); s.hasMath(name, t) {
		return s.emit(mathFunc(name, t), t, args...)
	}
	return nil
}

func (s *site) isPure() bool { return !s.MayAccessMemory() }

func (s *site) math() ir.Value {
	if s.HasFnAttr(ir.AttrStrictFP) {
		return nil
	}
	name := mathName(s.Instr)
	if s.fn != libcalls.None {
		switch name {
		case "fabs", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "copysign":
			return s.callMath(name, true, s.Args()...)
		case "fmin", "fmax":
			s.b.FastMath |= ir.NoSignedZeros
			return s.callMath(name[1:]+"num", true, s.Args()...)
		case "fmod":
			return s.fmod()
		case "cos", "cosh", "sin", "sinh", "tan", "tanh", "erf", "asin", "asinh", "atan", "atanh":
			if v := s.symmetric(name); v != nil {
				return v
			}
		}
	}
	var v ir.Value
	switch name {
	case "pow":
		v = s.pow()
	case "exp2":
		v = s.powerOfTwo(s.Arg(0))
	case "log", "log2", "log10":
		v = s.logarithm(name)
	case "sqrt": // sqrt(exp(x)) => exp(x / 2)
		inner := match.Instr(match.OneUse(s.Arg(0)))
		if _, ok := exponentialBase(mathName(match.OneUse(s.Arg(0)))); ok && s.Has(ir.Reassoc) && inner.Has(ir.Reassoc) {
			half := ir.Before(inner).Binary(ir.OpFMul, inner.Arg(0), ir.Float(s.Type(), 0.5), s.Flags())
			inner.SetOperand(0, half)
			return inner
		}
	case "tan", "sinh", "cosh", "atanh", "asinh":
		if inner := match.Instr(s.Arg(0)); inverseOf(name) == mathName(s.Arg(0)) && s.Has(ir.FastMath) && inner.Has(ir.FastMath) {
			v = inner.Arg(0)
		}
	}
	if v == nil && (s.fn != libcalls.None || strings.HasPrefix(name, "log")) {
		return s.inSinglePrecision(name)
	}
	return v
}

func inverseOf(name string) string {
	if direct, ok := strings.CutPrefix(name, "a"); ok {
		return direct
	}
	return "a" + name
}

// f(-x) => f(x) for an even function, and -f(x) for an odd one
func (s *site) symmetric(name string) ir.Value {
	even := name == "cos" || name == "cosh"
	x, ok := match.Unary(s.Arg(0), ir.OpFNeg)
	if sign := match.Instr(s.Arg(0)); even && sign != nil && (sign.Intrinsic() == intrinsic.Fabs || sign.Intrinsic() == intrinsic.CopySign) {
		x, ok = sign.Arg(0), true
	}
	if !ok || !even && !s.Arg(0).HasOneUse() {
		return nil
	}
	call := s.emit(s.fn, s.Type(), x)
	if even || call == nil {
		return call
	}
	return s.b.FNeg(call)
}

// fmod(x, y) => frem, if it cannot set errno
func (s *site) fmod() ir.Value {
	if !s.Has(ir.NoNaNs) && (!s.q.Floats(s.Arg(0)).Never(ir.FPInf) || !s.q.Floats(s.Arg(1)).Never(ir.FPZero|ir.FPSubnormal)) {
		return nil
	}
	return s.b.Binary(ir.OpFRem, s.Arg(0), s.Arg(1))
}

// (float)f((double)x) => ff(x), if the result is the same or may be approximate
func (s *site) inSinglePrecision(name string) ir.Value {
	single := s.Context().Float(apfloat.Single)
	if !s.Type().IsFloat() || s.Type().Format() != apfloat.Double || name != "sqrt" && !s.Has(ir.FastMath) || !s.hasMath(name, single) {
		return nil
	}
	for user := range s.Users() {
		if !user.Is(ir.OpFPTrunc) || user.Type() != single {
			return nil
		}
	}
	args := s.Args()
	for i, arg := range args {
		if x, ok := match.Unary(arg, ir.OpFPExt); ok && x.Type() == single {
			args[i] = x
			continue
		}
		k, ok := match.Float(arg)
		if !ok {
			return nil
		}
		narrow, exact := k.Convert(apfloat.Single)
		if args[i] = ir.FloatOf(single, narrow); !exact {
			return nil
		}
	}
	if s.fn == libcalls.None {
		return s.b.Cast(ir.OpFPExt, s.intrinsic(s.Intrinsic(), args...), s.Type())
	}
	if v := s.callMath(name, false, args...); v != nil {
		v.(*ir.Instr).SetTailKind(ir.TailNone)
		v.(*ir.Instr).SetAttrs(s.CalledFunction().Attrs().Remove(ir.FnSlot, ir.AttrSpeculatable))
		return s.b.Cast(ir.OpFPExt, v, s.Type(), 0)
	}
	return nil
}

// log(pow(x, y)) => y * log(x), log(exp(y)) => y * log(e); and the intrinsic, if errno cannot be set
func (s *site) logarithm(name string) ir.Value {
	x := s.Arg(0)
	if inner := match.Instr(match.OneUse(x)); inner != nil && s.Has(ir.FastMath) && inner.Has(ir.FastMath) && !inner.MayAccessMemory() {
		base, exponent := ir.Value(nil), inner.Operand(0)
		if mathName(inner) == "pow" {
			base, exponent = inner.Arg(0), inner.Arg(1)
		} else if k, ok := exponentialBase(mathName(inner)); ok {
			base = ir.Float(s.Type(), k)
		}
		if base != nil {
			if log := s.callMath(name, s.isPure(), base); log != nil {
				return s.b.Binary(ir.OpFMul, exponent, log)
			}
		}
	}
	if s.fn != libcalls.None && (s.Has(ir.NoNaNs|ir.NoInfs) || s.isNeverZeroOrBelow(x)) {
		return s.callMath(name, true, x)
	}
	return nil
}

func (s *site) isNeverZeroOrBelow(x ir.Value) bool {
	known := s.q.Floats(x)
	flushes, _ := facts.FlushesDenormals(s.Func(), x.Type())
	return known.Never(ir.FPNegative|ir.FPZero) && (!flushes || known.Never(ir.FPSubnormal))
}

func exponentialBase(name string) (float64, bool) {
	switch name {
	case "exp":
		return 2.718281828459045, true
	case "exp2":
		return 2, true
	}
	return 10, name == "exp10"
}

// integerExponent returns the int that v is converted from, or nil.
func (s *site) integerExponent(v ir.Value) ir.Value {
	cast := match.Instr(v)
	if !cast.Is(ir.OpSIToFP) && !cast.Is(ir.OpUIToFP) {
		return nil
	}
	x, signed := cast.Operand(0), cast.Is(ir.OpSIToFP) || cast.Has(ir.NonNeg)
	if width := x.Type().Bits(); width > s.intBits() || width == s.intBits() && !signed {
		return nil
	}
	return s.b.IntCast(x, x.Type().WithBits(s.intBits()), signed)
}

func (s *site) intBits() int { return s.intType().Bits() }

// 2^(float)n => ldexp(1, n)
func (s *site) powerOfTwo(exponent ir.Value) ir.Value {
	if s.fn != libcalls.None && !s.hasMath("ldexp", s.Type()) {
		return nil
	}
	if n := s.integerExponent(exponent); n != nil {
		return s.callMath("ldexp", s.fn == libcalls.None, ir.Float(s.Type(), 1), n)
	}
	return nil
}

func (s *site) pow() ir.Value {
	x, y, t := s.Arg(0), s.Arg(1), s.Type()
	one := ir.Float(t, 1)
	if x == ir.Value(one) {
		return one
	}
	if v := s.powAsExponential(); v != nil {
		return v
	}
	k, fixed := match.Float(y)
	switch {
	case !fixed:
		if s.Has(ir.ApproxFunc) && !t.IsVector() {
			if n := s.integerExponent(y); n != nil {
				return s.like(s.intrinsic(intrinsic.Powi, x, n))
			}
		}
	case k.IsZero():
		return one
	case k.IsExactly(1):
		return x
	case k.IsExactly(-1):
		return s.b.Binary(ir.OpFDiv, one, x)
	case k.IsExactly(2):
		return s.b.Binary(ir.OpFMul, x, x)
	case k.Abs().IsExactly(0.5):
		return s.powAsRoot(k.IsNegative())
	case s.Has(ir.ApproxFunc) && k.Add(k).IsInteger():
		n, status := k.Floor().ToInt(s.intBits(), true)
		if status != 0 {
			return nil
		}
		if k.IsInteger() {
			return s.like(s.intrinsic(intrinsic.Powi, x, s.Context().ConstInt(n)))
		}
		if root := s.callMath("sqrt", s.isPure(), x); root != nil {
			return s.b.Binary(ir.OpFMul, s.like(s.intrinsic(intrinsic.Powi, x, s.Context().ConstInt(n))), root)
		}
	}
	return nil
}

// pow(x, 0.5) => sqrt(x), corrected for -0 and -inf
func (s *site) powAsRoot(reciprocal bool) ir.Value {
	x, t := s.Arg(0), s.Type()
	finite := s.Has(ir.NoInfs) || s.q.Floats(x).Never(ir.FPInf)
	if reciprocal && !s.Has(ir.ApproxFunc) && !s.Has(ir.Reassoc) || !s.isPure() && !finite {
		return nil
	}
	root := s.callMath("sqrt", s.isPure(), x)
	if root == nil {
		return nil
	}
	root.(*ir.Instr).SetTailKind(ir.TailNone)
	if !s.Has(ir.NoSignedZeros) {
		root = s.like(s.intrinsic(intrinsic.Fabs, root))
	}
	if !s.Has(ir.NoInfs) {
		inf := apfloat.Inf(t.Format(), false)
		root = s.b.Select(s.b.Cmp(ir.FloatOEQ, x, ir.FloatOf(t, inf.Neg())), ir.FloatOf(t, inf), root)
	}
	if reciprocal {
		return s.b.Binary(ir.OpFDiv, ir.Float(t, 1), root)
	}
	return root
}

// pow(exp(x), y) => exp(x * y), pow(2^n, y) => exp2(n * y), pow(10, y) => exp10(y)
func (s *site) powAsExponential() ir.Value {
	x, y, t := s.Arg(0), s.Arg(1), s.Type()
	if name := mathName(match.OneUse(x)); (name == "exp" || name == "exp2") && s.Has(ir.FastMath) && match.Flags(x).Has(ir.FastMath) && !x.(*ir.Instr).MayAccessMemory() {
		return s.callMath(name, true, s.b.Binary(ir.OpFMul, x.(*ir.Instr).Arg(0), y))
	}
	base, fixed := match.Float(x)
	if !fixed || base.IsNegative() || !base.IsFiniteNonZero() {
		return nil
	}
	if base.IsExactly(2) {
		if v := s.powerOfTwo(y); v != nil {
			return v
		}
	}
	n, exact := base.ExactLog2()
	switch {
	case base.IsExactly(10) && s.hasMath("exp10", t.Scalar()):
		return s.callMath("exp10", s.isPure(), y)
	case !s.hasMath("exp2", t.Scalar()):
	case exact:
		return s.callMath("exp2", s.isPure(), s.b.Binary(ir.OpFMul, y, ir.Float(t, float64(n))))
	case s.Has(ir.ApproxFunc|ir.NoNaNs) && (t.Format() == apfloat.Single || t.Format() == apfloat.Double):
		return s.callMath("exp2", s.isPure(), s.b.Binary(ir.OpFMul, y, s.intrinsic(intrinsic.Log2, x)))
	}
	return nil
}
