// Package libm computes C's transcendental functions, rounded correctly.
//
// Go's math package settles the special cases. Its other results can be a unit off, and differ
// between hosts, so they are computed again with more bits.
package libm

import "math"

// Func is a function of one or two doubles.
type Func uint8

// The functions, by their C names. Atan2 and Pow take two arguments.
const (
	Sin Func = iota
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh
	Exp
	Exp2
	Exp10
	Expm1
	Log
	Log2
	Log10
	Log1p
	Cbrt
	Erf
	Atan2
	Pow
)

var functions = [...]struct {
	name     string
	estimate func(float64) float64
}{
	Sin: {"sin", math.Sin}, Cos: {"cos", math.Cos}, Tan: {"tan", math.Tan},
	Asin: {"asin", math.Asin}, Acos: {"acos", math.Acos}, Atan: {"atan", math.Atan},
	Sinh: {"sinh", math.Sinh}, Cosh: {"cosh", math.Cosh}, Tanh: {"tanh", math.Tanh},
	Asinh: {"asinh", math.Asinh}, Acosh: {"acosh", math.Acosh}, Atanh: {"atanh", math.Atanh},
	Exp: {"exp", math.Exp}, Exp2: {"exp2", math.Exp2}, Exp10: {"exp10", exp10}, Expm1: {"expm1", math.Expm1},
	Log: {"log", math.Log}, Log2: {"log2", math.Log2}, Log10: {"log10", math.Log10}, Log1p: {"log1p", math.Log1p},
	Cbrt: {"cbrt", math.Cbrt}, Erf: {"erf", math.Erf},
	Atan2: {name: "atan2"}, Pow: {name: "pow"},
}

func exp10(x float64) float64 { return math.Pow(10, x) }

// Named returns the function with a C name.
func Named(name string) (Func, bool) {
	for f := range functions {
		if functions[f].name == name {
			return Func(f), true
		}
	}
	return 0, false
}

// Arity returns the number of arguments.
func (f Func) Arity() int {
	if f >= Atan2 {
		return 2
	}
	return 1
}

// Estimate returns f(x), or f(x, y), closely enough to be rounded to a narrower format.
func (f Func) Estimate(x, y float64) float64 {
	switch f {
	case Atan2:
		return math.Atan2(x, y)
	case Pow:
		return math.Pow(x, y)
	}
	return functions[f].estimate(x)
}

// Eval returns f(x), or f(x, y), rounded to the nearest double.
func (f Func) Eval(x, y float64) float64 {
	estimate := f.Estimate(x, y)
	if estimate == 0 || x == 0 || !isFinite(estimate) || !isFinite(x) || !isFinite(y) {
		return estimate
	}
	switch f {
	case Sinh, Tanh, Asinh, Atanh, Expm1, Log1p:
		if math.Abs(x) < 0x1p-60 {
			return x // The next term of the series is below the last bit.
		}
	}
	if f.isSaturated(x) {
		return estimate
	}
	return math.Copysign(rounded(f.precise(num(math.Abs(x)), num(x), num(y))), estimate)
}

// isSaturated reports whether f(x) is so close to 1 or -1 that it rounds to that.
func (f Func) isSaturated(x float64) bool {
	switch f {
	case Erf:
		return math.Abs(x) > 6
	case Tanh:
		return math.Abs(x) > 30
	}
	return f == Expm1 && x < -60
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// precise returns the magnitude of the result, with either sign.
func (f Func) precise(magnitude, x, y number) number {
	one, half := num(1), num(0.5)
	switch f {
	case Sin:
		return sine(x, 0)
	case Cos:
		return sine(x, 1)
	case Tan:
		return quo(sine(x, 0), sine(x, 1))
	case Asin:
		return atan2(x, sqrt(sub(one, mul(x, x))))
	case Acos:
		return atan2(sqrt(sub(one, mul(x, x))), x)
	case Atan:
		return atan(x)
	case Atan2:
		return atan2(x, y)
	case Sinh:
		return mul(half, sub(exp(x), exp(neg(x))))
	case Cosh:
		return mul(half, add(exp(x), exp(neg(x))))
	case Tanh:
		grown := exp(add(x, x))
		return quo(sub(grown, one), add(grown, one))
	case Asinh:
		return log(add(magnitude, sqrt(add(mul(x, x), one))))
	case Acosh:
		return log(add(x, sqrt(sub(mul(x, x), one))))
	case Atanh:
		return mul(half, log(quo(add(one, x), sub(one, x))))
	case Exp:
		return exp(x)
	case Exp2:
		return exp(mul(x, ln2()))
	case Exp10:
		return exp(mul(x, log(num(10))))
	case Expm1:
		return sub(exp(x), one)
	case Log:
		return log(x)
	case Log2:
		return quo(log(x), ln2())
	case Log10:
		return quo(log(x), log(num(10)))
	case Log1p:
		return log(add(x, one))
	case Cbrt:
		return exp(quo(log(magnitude), num(3)))
	case Erf:
		return erf(x)
	}
	return exp(mul(y, log(magnitude)))
}
