package libcall

import (
	"math"
	"strings"

	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// The rules for math functions serve a library function in its three precisions and the intrinsic alike.
//
// A library call may report an error in errno (C11 7.12.1). No fast-math flag excuses that: nnan and ninf only make
// the result poison. So a rule applies to a call that may write memory only if what replaces it sets errno for the
// same arguments, or if no error is possible. A front end marks the call memory(none) under -fno-math-errno.

// mathName returns the name that the double form of a math function or intrinsic has, such as "sin", or "".
func mathName(v ir.Value) string {
	call := match.Op(v, ir.OpCall)
	if call == nil || !call.Type().Scalar().IsFloat() || call.HasFnAttr(ir.AttrStrictFP) {
		return ""
	}
	if id := call.Intrinsic(); id != intrinsic.None {
		return strings.TrimPrefix(id.String(), "llvm.")
	}
	fn := libcalls.Of(call)
	if fn == libcalls.None {
		return ""
	}
	// The last letter is a suffix in sinf and sinl, but not in erf and ceil.
	name := fn.String()
	base, suffix := name[:len(name)-1], name[len(name)-1]
	isFamily := libcalls.Lookup(base) != libcalls.None && libcalls.Lookup(base+"f") != libcalls.None
	if isFamily && (suffix == 'f' || suffix == 'l') {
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

// hasMath reports whether the library has a function, which an intrinsic of that name may also come to call.
func (s *site) hasMath(name string, t *ir.Type) bool {
	fn := mathFunc(name, t)
	return fn != libcalls.None && fn.CanCall(s.Func())
}

// callMath calls a math function: the intrinsic if errno does not matter, or else the library's. It may return nil.
func (s *site) callMath(name string, pure bool, args ...ir.Value) ir.Value {
	t := args[0].Type()
	fn := mathFunc(name, t)
	if fn != libcalls.None && fn != s.fn && s.Func().Name() == fn.String() {
		return nil // The function would call itself.
	}
	if id := intrinsic.Lookup("llvm." + name); pure && id != intrinsic.None {
		if libcalls.ImplementsIntrinsic(s.Func(), id, t) {
			return nil
		}
		return s.like(s.intrinsic(id, args...))
	}
	if fn == libcalls.None {
		return nil
	}
	return s.emit(fn, t, args...)
}

// isPure reports whether the call leaves errno alone.
func (s *site) isPure() bool { return !s.MayWriteMemory() }

// isFreeToRewrite reports whether v is a call that has every fast-math flag and leaves errno alone.
func isFreeToRewrite(v ir.Value) bool {
	call := match.Op(v, ir.OpCall)
	return call != nil && call.Has(ir.FastMath) && !call.MayWriteMemory()
}

func (s *site) math() ir.Value {
	name := mathName(s.Instr)
	if s.fn != libcalls.None {
		if v := s.libraryMath(name); v != nil {
			return v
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
	case "sqrt":
		v = s.rootOfExponential()
	case "tan", "sinh", "cosh", "atanh", "asinh":
		v = s.ofInverse(name)
	}
	if v == nil && (s.fn != libcalls.None || strings.HasPrefix(name, "log")) {
		return s.inSinglePrecision(name)
	}
	return v
}

// libraryMath has the rules that instcombine has itself for intrinsics.
func (s *site) libraryMath(name string) ir.Value {
	switch name {
	case "fabs", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "copysign":
		return s.callMath(name, true, s.Args()...) // These have no errors.
	case "fmin", "fmax":
		s.b.FastMath |= ir.NoSignedZeros // C lets them choose either zero.
		return s.callMath(name[1:]+"num", true, s.Args()...)
	case "strtod", "strtof", "strtold":
		s.keepsNoPointer()
	case "fmod":
		return s.fmod()
	case "cos", "cosh":
		return s.ofEven()
	case "sin", "sinh", "tan", "tanh", "erf", "asin", "asinh", "atan", "atanh":
		return s.ofOdd()
	}
	return nil
}

// f(-x), f(|x|), f(copysign(x, y)) => f(x)
func (s *site) ofEven() ir.Value {
	sign := match.Instr(s.Arg(0))
	if sign == nil || !sign.Is(ir.OpFNeg) && sign.Intrinsic() != intrinsic.Fabs &&
		sign.Intrinsic() != intrinsic.CopySign {
		return nil
	}
	return s.emit(s.fn, s.Type(), sign.Operand(0))
}

// f(-x) => -f(x)
func (s *site) ofOdd() ir.Value {
	if x, ok := match.Unary(match.OneUse(s.Arg(0)), ir.OpFNeg); ok {
		if call := s.emit(s.fn, s.Type(), x); call != nil {
			return s.b.FNeg(call)
		}
	}
	return nil
}

// tan(atan(x)) => x, atanh(tanh(x)) => x
func (s *site) ofInverse(name string) ir.Value {
	inverse, isArc := strings.CutPrefix(name, "a")
	if !isArc {
		inverse = "a" + name
	}
	inner := match.Instr(s.Arg(0))
	if mathName(s.Arg(0)) != inverse || !isFreeToRewrite(s.Instr) || !inner.Has(ir.FastMath) {
		return nil
	}
	return inner.Arg(0)
}

// fmod(x, y) => frem. Its errors are an infinite x and a zero y, which a denormal may be read as.
func (s *site) fmod() ir.Value {
	x, y := s.Arg(0), s.Arg(1)
	cannotFail := s.q.Floats(x).Never(ir.FPInf) && s.q.Floats(y).Never(ir.FPZero|ir.FPSubnormal)
	if !cannotFail && !s.isPure() || libcalls.ImplementsFRem(s.Func(), s.Type()) {
		return nil
	}
	return s.b.Binary(ir.OpFRem, x, y)
}

// sqrt(exp(x)) => exp(x / 2). The root of an exponential has no error, but the exponential overflows later.
func (s *site) rootOfExponential() ir.Value {
	inner := match.Instr(match.OneUse(s.Arg(0)))
	if _, ok := exponentialBase(mathName(match.OneUse(s.Arg(0)))); !ok {
		return nil
	}
	shared := s.Flags() & inner.Flags()
	if !shared.Has(ir.Reassoc) || inner.MayWriteMemory() {
		return nil
	}
	edit.SetArg(inner, 0, ir.Before(inner).Binary(ir.OpFMul, inner.Arg(0), ir.Float(s.Type(), 0.5), shared))
	inner.RemoveAttrs(ir.RetSlot, ir.AttrNoFPClass)
	return inner
}

// log(pow(x, y)) => y * log(|x|), log(exp(y)) => y * log(e); and the intrinsic, if errno cannot be set
func (s *site) logarithm(name string) ir.Value {
	x := s.Arg(0)
	if isFreeToRewrite(s.Instr) && isFreeToRewrite(match.OneUse(x)) {
		inner := match.Instr(x)
		if mathName(x) == "pow" {
			return s.logarithmOfPower(name, inner.Arg(0), inner.Arg(1))
		}
		if base, ok := exponentialBase(mathName(x)); ok {
			return s.scaledLogarithm(name, ir.Float(s.Type(), base), inner.Arg(0))
		}
	}
	if s.fn != libcalls.None && (s.isPure() || s.isNeverZeroOrBelow(x)) {
		return s.callMath(name, true, x)
	}
	return nil
}

// logarithmOfPower takes the magnitude of the base, since an even power of a negative number has a logarithm too.
func (s *site) logarithmOfPower(name string, base, exponent ir.Value) ir.Value {
	s.b.FastMath = edit.Regrouped(s.Flags()) // pow(0, 0) is 1, but the logarithm of its base is infinite.
	if !s.q.Floats(base).Never(ir.FPNegative) {
		base = s.intrinsic(intrinsic.Fabs, base)
	}
	return s.scaledLogarithm(name, base, exponent)
}

func (s *site) scaledLogarithm(name string, base, exponent ir.Value) ir.Value {
	if log := s.callMath(name, true, base); log != nil {
		return s.b.Binary(ir.OpFMul, exponent, log)
	}
	return nil
}

func (s *site) isNeverZeroOrBelow(x ir.Value) bool {
	return s.q.Floats(x).Never(ir.FPNegative|ir.FPZero) && s.q.ReadsExactly(x)
}

func exponentialBase(name string) (float64, bool) {
	switch name {
	case "exp":
		return math.E, true
	case "exp2":
		return 2, true
	}
	return 10, name == "exp10"
}

// inSinglePrecision turns (float)f((double)x) into ff(x).
func (s *site) inSinglePrecision(name string) ir.Value {
	single := s.Context().Float(apfloat.Single)
	if !s.Type().IsFloat() || s.Type().Format() != apfloat.Double || !s.mayNarrow(name) || !s.hasMath(name, single) {
		return nil
	}
	for user := range s.Users() {
		if !user.Is(ir.OpFPTrunc) || user.Type() != single {
			return nil
		}
		if mayOverflowSingle(name) && !user.Has(ir.NoInfs) {
			s.b.FastMath &^= ir.NoInfs // It was the conversion that gave the infinity, and that promised nothing.
		}
	}
	args := s.Args()
	for i, arg := range args {
		if args[i] = narrowed(arg, single); args[i] == nil {
			return nil
		}
	}
	narrow := match.Instr(s.callMath(name, s.fn == libcalls.None, args...))
	if narrow == nil {
		return nil
	}
	narrow.SetTailKind(ir.TailNone)
	return s.b.Cast(ir.OpFPExt, narrow, s.Type())
}

// mayNarrow reports whether the single-precision form of a function may stand for the rounded double one.
func (s *site) mayNarrow(name string) bool {
	switch name {
	case "sqrt":
		return true // Double has more than twice the precision, so rounding a root twice does no harm.
	case "cbrt", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "tanh", "asinh", "acosh", "atanh", "erf",
		"log", "log2", "log10", "log1p", "logb":
		return s.Has(ir.FastMath) // These fail for the same arguments in both precisions.
	}
	return mayOverflowSingle(name) && isFreeToRewrite(s.Instr)
}

func mayOverflowSingle(name string) bool {
	switch name {
	case "exp", "exp2", "exp10", "expm1", "pow", "sinh", "cosh":
		return true
	}
	return false
}

// narrowed returns the value of type single that v is the exact extension of, or nil.
func narrowed(v ir.Value, single *ir.Type) ir.Value {
	if x, ok := match.Unary(v, ir.OpFPExt); ok && x.Type() == single {
		return x
	}
	if wide, ok := match.Float(v); ok {
		if n, exact := wide.Convert(apfloat.Single); exact && !n.IsDenormal() {
			return ir.FloatOf(single, n)
		}
	}
	return nil
}
