package arith

import (
	"math"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/libm"
	"github.com/lithe/lithe/ir/intrinsic"
)

func transcendental(f libm.Func) Kernel {
	return func(l Lane) Result {
		x, y := l.float(0), l.float(f.Arity()-1)
		eval := f.Estimate
		if x.Format() == apfloat.Double {
			eval = f.Eval
		}
		v := eval(x.Float64(), y.Float64())
		// A wider operand has been rounded to a double, perhaps to an infinity, so not even a NaN is certain.
		isTooWide := x.Format() > apfloat.Double
		if math.IsNaN(v) {
			isDomainError := !x.IsNaN() && !y.IsNaN()
			return Result{Value: apfloat.NaN(x.Format()).Bits(), Open: isTooWide && isDomainError, Error: isDomainError}
		}
		r := apfloat.FromFloat64(x.Format(), v)
		exactZero := v == 0 && (x.IsZero() || x.IsExactly(1) && f != libm.Atan2)
		// C11 7.12.1: a pole, an overflow or an underflow may set errno, and so may atan2(0, 0).
		isRangeError := x.IsFinite() && y.IsFinite() && !r.IsNormal() && !exactZero
		hasNoAngle := f == libm.Atan2 && x.IsZero() && y.IsZero()
		return Result{Value: r.Bits(), Approximate: true, Open: isTooWide, Error: isRangeError || hasNoAngle}
	}
}

// cNames pairs the intrinsics that C has too with their names there, for the type double.
var cNames = [...]struct {
	name  string
	id    intrinsic.ID
	arity int
}{
	{"sin", intrinsic.Sin, 1}, {"cos", intrinsic.Cos, 1}, {"tan", intrinsic.Tan, 1},
	{"asin", intrinsic.Asin, 1}, {"acos", intrinsic.Acos, 1}, {"atan", intrinsic.Atan, 1},
	{"atan2", intrinsic.Atan2, 2},
	{"sinh", intrinsic.Sinh, 1}, {"cosh", intrinsic.Cosh, 1}, {"tanh", intrinsic.Tanh, 1},
	{"exp", intrinsic.Exp, 1}, {"exp2", intrinsic.Exp2, 1}, {"exp10", intrinsic.Exp10, 1},
	{"pow", intrinsic.Pow, 2},
	{"log", intrinsic.Log, 1}, {"log2", intrinsic.Log2, 1}, {"log10", intrinsic.Log10, 1},
	{"fabs", intrinsic.Fabs, 1}, {"sqrt", intrinsic.Sqrt, 1}, {"copysign", intrinsic.CopySign, 2},
	{"fma", intrinsic.FMA, 3},
	{"floor", intrinsic.Floor, 1}, {"ceil", intrinsic.Ceil, 1}, {"trunc", intrinsic.Trunc, 1},
	{"round", intrinsic.Round, 1},
	{"roundeven", intrinsic.RoundEven, 1}, {"rint", intrinsic.Rint, 1}, {"nearbyint", intrinsic.NearbyInt, 1},
	{"fmin", intrinsic.MinNum, 2}, {"fmax", intrinsic.MaxNum, 2},
	{"fminimum_num", intrinsic.MinimumNum, 2}, {"fmaximum_num", intrinsic.MaximumNum, 2},
}

func mathKernel(id intrinsic.ID) Kernel {
	if id == intrinsic.SinCos {
		return func(l Lane) Result {
			r := transcendental(libm.Sin)(l)
			r.Second = transcendental(libm.Cos)(l).Value
			return r
		}
	}
	for _, c := range &cNames {
		if c.id == id {
			if f, ok := libm.Named(c.name); ok {
				return transcendental(f)
			}
		}
	}
	return nil
}

// Library returns the kernel of a function of C's math library that has its proper signature, or nil.
// The intrinsic is the one that computes the same, if there is one.
func Library(name string, signature *ir.Type) (Kernel, intrinsic.ID) {
	params := signature.Params()
	if len(params) == 0 || !params[0].IsFloat() || signature.IsVariadic() {
		return nil, intrinsic.None
	}
	// glibc has variants such as __exp_finite. Without the underscores, the name is free for programs to use.
	if inner, ok := strings.CutSuffix(name, "_finite"); ok && strings.HasPrefix(inner, "__") {
		name = strings.TrimPrefix(inner, "__")
	}
	stem, ok := name, false
	switch format := params[0].Format(); {
	case format == apfloat.Single:
		stem, ok = strings.CutSuffix(name, "f")
	case format == apfloat.Double:
		ok = true
	case format > apfloat.Double:
		stem, ok = strings.CutSuffix(name, "l")
	}
	if !ok {
		return nil, intrinsic.None
	}
	for _, c := range &cNames {
		if c.name == stem && isUniform(signature, c.arity) {
			return Intrinsic(c.id), c.id
		}
	}
	return libraryOnly(stem, signature), intrinsic.None
}

// isUniform reports whether a function has that many parameters, all of the type of its result.
func isUniform(signature *ir.Type, arity int) bool {
	for _, param := range signature.Params() {
		if param != signature.Result() {
			return false
		}
	}
	return len(signature.Params()) == arity
}

func libraryOnly(stem string, signature *ir.Type) Kernel {
	params := signature.Params()
	f, known := libm.Named(stem)
	switch {
	case known && isUniform(signature, f.Arity()):
		return transcendental(f)
	case stem == "fmod" && isUniform(signature, 2):
		return floats(apfloat.Float.Rem)
	case stem == "remainder" && isUniform(signature, 2):
		return floats(apfloat.Float.Remainder)
	case stem == "logb" && isUniform(signature, 1):
		return func(l Lane) Result {
			x := l.float(0)
			exponent := apfloat.FromFloat64(x.Format(), float64(x.Ilogb()))
			return Result{Value: exponent.Bits(), Open: !x.IsFiniteNonZero()}
		}
	case stem == "ilogb" && len(params) == 1 && signature.Result().IsInt():
		return func(l Lane) Result {
			x := l.float(0)
			return Result{Value: apint.NewSigned(l.Result.Bits(), int64(x.Ilogb())), Open: !x.IsFiniteNonZero()}
		}
	case stem == "ldexp" && len(params) == 2 && params[1].IsInt() && signature.Result() == params[0]:
		return Intrinsic(intrinsic.Ldexp)
	}
	return nil
}
