package devicelib

import (
	"math"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// finiteApproximation are the flags under which a power may be computed from logarithms or products.
const finiteApproximation = ir.ApproxFunc | ir.NoNaNs | ir.NoInfs

// maxMultiplied is the greatest exponent for which a chain of products beats a logarithm.
const maxMultiplied = 12

// simplifiedPower is for pow, for powr, whose base is not negative, and for pown, whose exponent is an integer.
func (c call) simplifiedPower() ir.Value {
	if v := c.smallPower(); v != nil {
		return v
	}
	if c.function != "pow" {
		return c.approximatePower()
	}
	narrowed := c.narrowedPower()
	if v := narrowed.approximatePower(); v != nil {
		return v
	}
	// At (0, 0), (inf, 0), (1, inf), (NaN, 0) and (1, NaN), pow is 1 and powr is a NaN. OpenCL's relaxed math allows
	// that number, but it must not become poison.
	if narrowed.function == "powr" && !c.isNever(c.Arg(1), ir.FPZero|ir.FPInf|ir.FPNaN) {
		edit.DropPoisonPromises(c.Instr)
	}
	return nil
}

// isNever reports whether an argument is known, or is promised by the call's flags, to be in none of the classes.
func (c call) isNever(arg ir.Value, classes ir.FPClass) bool {
	return facts.At(c.Instr).FloatsWith(arg, c.Flags()).Never(classes)
}

// approximatePower computes a power from products or logarithms, if the flags allow that.
func (c call) approximatePower() ir.Value {
	if !c.Has(finiteApproximation) {
		return nil
	}
	if n, ok := c.constantExponent(); ok && n == math.Trunc(n) && n != 0 && math.Abs(n) <= maxMultiplied {
		return c.multiplied(int(n))
	}
	return c.throughLogarithm()
}

func (c call) constantExponent() (float64, bool) {
	if n, ok := match.IntOrPoison(c.Arg(1)); ok {
		return float64(n.Int64()), true
	}
	if y, ok := match.Float(c.Arg(1)); ok {
		return y.Float64(), true
	}
	return 0, false
}

// smallPower takes the exponents for which one correctly rounded operation gives the result.
func (c call) smallPower() ir.Value {
	x, one := c.Arg(0), ir.Float(c.Type(), 1)
	y, ok := c.constantExponent()
	// powr gives a NaN for a negative base, and for 0 to the power of 0.
	if !ok || c.function == "powr" && !c.Has(ir.ApproxFunc) && !c.Has(ir.NoNaNs|ir.NoSignedZeros) {
		return nil
	}
	switch y {
	case 0:
		return one
	case 1:
		return x
	case 2:
		return c.builder().Name("__pow2").Binary(ir.OpFMul, x, x)
	case -1:
		return c.builder().Name("__powrecip").Binary(ir.OpFDiv, one, x)
	case 0.5, -0.5:
		// The square roots of -0 and of minus infinity are not their powers.
		if !c.Has(ir.ApproxFunc) && !facts.At(c.Instr).Floats(x).Never(ir.FPNegZero|ir.FPNegInf) {
			return nil
		}
		name := "sqrt"
		if y < 0 {
			name = "rsqrt"
		}
		if root := c.sibling(name, c.Type()); root != nil {
			if !c.isNever(x, ir.FPNegInf) { // Its root is a NaN, which its power is not.
				edit.DropPoisonPromises(c.Instr)
			}
			return c.callWithFlags(root, "__pow2"+name, x)
		}
	}
	return nil
}

// narrowedPower turns pow into powr or pown, which have fewer cases to test for.
func (c call) narrowedPower() call {
	x, y, q := c.Arg(0), c.Arg(1), facts.At(c.Instr)
	// Without afn, powr's NaNs at a base of 0, 1 or infinity would show.
	if c.Has(ir.ApproxFunc) && q.FloatsWith(x, c.Flags()).NeverBelowZero() {
		if powr := c.sibling("powr", c.Type(), c.Type()); powr != nil {
			c.SetCalledFunction(powr)
			return call{c.Instr, "powr", c.prelink}
		}
	}
	if c.isWhole(y) {
		if pown := c.sibling("pown", c.Type(), c.intType()); pown != nil {
			c.SetOperand(1, c.wholeToInt(y, c.intType()))
			c.RemoveAttrs(1, ir.AttrNoFPClass)
			c.SetCalledFunction(pown)
			return call{c.Instr, "pown", c.prelink}
		}
	}
	return c
}

// isWhole reports whether y is a whole number that fits in 32 bits. Under afn, one that does not may be saturated:
// the magnitude of its power is 0, 1 or out of range.
func (c call) isWhole(y ir.Value) bool {
	if numbers := elements(y); numbers != nil {
		isUnfit := func(n float64) bool { return n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 }
		return !slices.ContainsFunc(numbers, isUnfit)
	}
	in := match.Instr(y)
	if in == nil {
		return ir.IsPoison(y)
	}
	finite := c.isNever(y, ir.FPNaN|ir.FPInf)
	if in.Is(ir.OpSIToFP) || in.Is(ir.OpUIToFP) {
		width := in.Operand(0).Type().Scalar().Bits()
		const alwaysFits = 30 // bits, even if the conversion rounds up
		isExactInt32 := width == 32 && in.Is(ir.OpSIToFP) && c.bits() == 64
		return finite && (width <= alwaysFits || isExactInt32 || c.Has(finiteApproximation))
	}
	switch in.Intrinsic() {
	case intrinsic.Trunc, intrinsic.Floor, intrinsic.Ceil, intrinsic.Rint,
		intrinsic.NearbyInt, intrinsic.Round, intrinsic.RoundEven:
		return finite && c.Has(finiteApproximation)
	}
	return false
}

// wholeToInt converts an exponent that satisfies isWhole. It saturates where fptosi could give poison.
func (c call) wholeToInt(y ir.Value, t *ir.Type) ir.Value {
	b, width := fold.Before(c.Instr), t.Scalar().Bits()
	fits := ir.IsConstant(y) && width >= 32
	if in := match.Instr(y); in.Is(ir.OpSIToFP) || in.Is(ir.OpUIToFP) {
		from := in.Operand(0).Type().Scalar().Bits()
		isExact := in.Is(ir.OpSIToFP) && from == 32 && y.Type().Scalar().Bits() == 64
		fits = from <= width-2 || isExact // Two bits are for the sign, and for rounding up.
	}
	if fits {
		return b.Cast(ir.OpFPToSI, y, t)
	}
	return b.CallIntrinsic(intrinsic.FPToSISat, []*ir.Type{t, y.Type()}, y)
}

// multiplied raises the base to the power n by repeated squaring.
func (c call) multiplied(n int) ir.Value {
	b, square := c.builder(), c.Arg(0)
	if n < 0 { // The power is 0 where the product overflows.
		b.FastMath &^= ir.NoInfs
	}
	var product ir.Value
	for rest := max(n, -n); ; square = b.Name("__powx2").Binary(ir.OpFMul, square, square) {
		if rest%2 == 1 && product == nil {
			product = square
		} else if rest%2 == 1 {
			product = b.Name("__powprod").Binary(ir.OpFMul, product, square)
		}
		if rest /= 2; rest == 0 {
			break
		}
	}
	if n < 0 {
		return b.Name("__1powprod").Binary(ir.OpFDiv, ir.Float(c.Type(), 1), product)
	}
	return product
}

// helper returns exp2 or log2: the intrinsic, which the back end lacks for double, or else the library's.
func (c call) helper(id intrinsic.ID, name string) *ir.Function {
	if c.bits() < 64 {
		return c.Func().Module().Intrinsic(id, c.Type())
	}
	return c.sibling(name, c.Type())
}

// throughLogarithm computes exp2(y * log2(|x|)), with x's sign if y is odd.
func (c call) throughLogarithm() ir.Value {
	x, y := c.Arg(0), c.Arg(1)
	bases := elements(x)
	maybeNegative := c.function != "powr" && (bases == nil || slices.Min(bases) < 0)
	exp2, log2 := c.helper(intrinsic.Exp2, "exp2"), c.helper(intrinsic.Log2, "log2")
	if exp2 == nil || log2 == nil || maybeNegative && c.function == "pow" && !c.isWhole(y) {
		return nil
	}
	// A finite power says nothing of the steps to it: the logarithm of 0 is infinite, and the product may overflow.
	edit.DropPoisonPromises(c.Instr)
	b, logarithm, factor := c.builder(), x, y
	if bases != nil {
		logarithm = mapElements(x.(ir.Constant), func(base float64) (float64, bool) {
			return math.Log2(math.Abs(base)), true
		})
	} else {
		if maybeNegative {
			logarithm = c.callWithFlags(c.Func().Module().Intrinsic(intrinsic.Fabs, c.Type()), "__fabs", x)
		}
		logarithm = c.callWithFlags(log2, "__log2", logarithm)
	}
	if c.function == "pown" {
		factor = b.Name("pownI2F").Cast(ir.OpSIToFP, y, c.Type())
	}
	magnitude := c.callWithFlags(exp2, "__exp2", b.Name("__ylogx").Binary(ir.OpFMul, factor, logarithm))
	if !maybeNegative {
		return magnitude
	}
	asInt := c.Type().WithScalar(c.Context().Int(c.bits()))
	if c.function == "pown" {
		y = b.IntCast(y, asInt, false)
	} else {
		y = c.wholeToInt(y, asInt)
	}
	ifOdd := b.Name("__yeven").Shl(y, ir.Int(asInt, int64(c.bits()-1)))
	bits := b.BitCast(x, asInt)
	sign := b.Name("__pow_sign").And(bits, ifOdd)
	return b.BitCast(b.Or(b.BitCast(magnitude, asInt), sign), c.Type())
}

// simplifiedRoot is for rootn(x, n). The square root of -0 is -0, where rootn gives +0, so that takes a flag.
func (c call) simplifiedRoot() ir.Value {
	n, ok := c.constantExponent()
	x, one := c.Arg(0), ir.Float(c.Type(), 1)
	switch {
	case !ok:
	case n == 1:
		return x
	case n == -1:
		return c.builder().Name("__rootn2div").Binary(ir.OpFDiv, one, x)
	case n == 3:
		if cbrt := c.sibling("cbrt", c.Type()); cbrt != nil {
			return c.callWithFlags(cbrt, "__rootn2cbrt", x)
		}
	case math.Abs(n) == 2 && !c.HasFnAttr(ir.AttrNoInline) && (c.Has(ir.NoSignedZeros) || c.Has(ir.ApproxFunc)):
		root := c.callWithFlags(c.Func().Module().Intrinsic(intrinsic.Sqrt, c.Type()), "", x)
		if n < 0 {
			return c.builder().Binary(ir.OpFDiv, one, root)
		}
		return root
	}
	return nil
}
