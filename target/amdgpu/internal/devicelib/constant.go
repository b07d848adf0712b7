package devicelib

import (
	"math"

	"github.com/lithe/lithe/ir"
)

var unaryFunctions = map[string]func(float64) float64{
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
	"asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	"exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1, "log": math.Log, "log2": math.Log2, "log10": math.Log10,
	"cbrt": math.Cbrt, "sqrt": math.Sqrt, "erf": math.Erf, "erfc": math.Erfc,
	"exp10": func(x float64) float64 { return math.Pow(10, x) },
	"rsqrt": func(x float64) float64 { return 1 / math.Sqrt(x) },
}

// evaluated folds a call on constants: at 0 and 1, where the result is exact, and anywhere if an approximation will do.
func (c call) evaluated() ir.Constant {
	arg, isConstant := c.Arg(0).(ir.Constant)
	if !isConstant || !c.takes(0) {
		return nil
	}
	f := unaryFunctions[c.function]
	if f == nil {
		return nil
	}
	isTrivial := func(x float64) bool { return x == 0 || x == 1 }
	return mapElements(arg, func(x float64) (float64, bool) {
		y := f(x)
		return y, isTrivial(x) && isTrivial(y) || c.Has(ir.ApproxFunc) && !math.IsNaN(y)
	})
}

// elements returns the numbers in a scalar or a vector, or nil if one is not a number.
func elements(v ir.Value) []float64 {
	c, ok := v.(ir.Constant)
	if !ok {
		return nil
	}
	if scalar, ok := c.(*ir.ConstFloat); ok {
		return []float64{scalar.Value().Float64()}
	}
	if !c.Type().IsFixedVector() {
		return nil
	}
	numbers := make([]float64, c.Type().Len())
	for i := range numbers {
		element, ok := ir.Element(c, i).(*ir.ConstFloat)
		if !ok {
			return nil
		}
		numbers[i] = element.Value().Float64()
	}
	return numbers
}

// mapElements returns nil unless f accepts every element.
func mapElements(c ir.Constant, f func(float64) (float64, bool)) ir.Constant {
	var results []ir.Constant
	for _, x := range elements(c) {
		y, ok := f(x)
		if !ok {
			return nil
		}
		results = append(results, ir.Float(c.Type().Scalar(), y))
	}
	switch {
	case results == nil:
		return nil
	case c.Type().IsVector():
		return ir.Vector(results...)
	}
	return results[0]
}
