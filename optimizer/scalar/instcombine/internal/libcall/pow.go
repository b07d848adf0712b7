package libcall

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// pow simplifies pow(x, y). Its special cases are those of C11 F.10.4.4; math.go says when errno allows a rule.
func (s *site) pow() ir.Value {
	x, y := s.Arg(0), s.Arg(1)
	one := ir.Float(s.Type(), 1)
	if base, fixed := match.Float(x); fixed && base.IsExactly(1) {
		return one // Even for a NaN.
	}
	if v := s.powAsExponential(); v != nil {
		return v
	}
	switch k, fixed := match.Float(y); {
	case fixed && k.IsZero():
		return one // Even of a NaN.
	case fixed && k.IsExactly(1) && s.q.ReadsExactly(x):
		return x
	case fixed && k.Abs().IsExactly(0.5):
		return s.powAsRoot(k.IsNegative())
	case !s.isPure():
		return nil // All that follows can overflow or divide by zero, and would not say so in errno.
	case fixed && k.IsExactly(-1):
		return s.b.Binary(ir.OpFDiv, one, x)
	case fixed && k.IsExactly(2):
		return s.b.Binary(ir.OpFMul, x, x)
	case !s.Has(ir.ApproxFunc):
		return nil // Repeated multiplication rounds many times.
	case fixed:
		return s.powOfHalves(k)
	case !s.Type().IsVector() && s.keepsSignOfPower(x, y):
		if n := s.integerExponent(y); n != nil {
			return s.like(s.intrinsic(intrinsic.Powi, x, n))
		}
	}
	return nil
}

// keepsSignOfPower reports whether y is converted from an integer for which the power has the same sign. One that is
// rounded becomes even, and afn does not excuse the sign that a negative base then gets.
func (s *site) keepsSignOfPower(x, y ir.Value) bool {
	cast := match.Instr(y)
	if !cast.Is(ir.OpSIToFP) && !cast.Is(ir.OpUIToFP) {
		return false
	}
	return rewrite.ConvertsExactly(s.q, cast) || s.q.Floats(x).Never(ir.FPNegative)
}

// pow(x, n) => powi(x, n), pow(x, n + 0.5) => powi(x, n) * sqrt(x), pow(x, -n - 0.5) => powi(x, -n) / sqrt(x)
func (s *site) powOfHalves(k apfloat.Float) ir.Value {
	whole, status := k.Floor().ToInt(s.intType().Bits(), true)
	if status != 0 || !k.Add(k).IsInteger() {
		return nil
	}
	x, n := s.Arg(0), s.Context().ConstInt(whole)
	if k.IsInteger() {
		return s.like(s.intrinsic(intrinsic.Powi, x, n))
	}
	if !s.Has(ir.NoInfs | ir.NoSignedZeros) {
		return nil // The product is wrong for -0.0, and a NaN where a factor is infinite.
	}
	root := s.callMath("sqrt", true, x)
	if root == nil {
		return nil
	}
	// The whole part is rounded towards zero, so that its power overflows only if the result does.
	op := ir.OpFMul
	if k.IsNegative() {
		op, n = ir.OpFDiv, s.Context().ConstInt(whole.Inc())
	}
	return s.b.Binary(op, s.like(s.intrinsic(intrinsic.Powi, x, n)), root)
}

// pow(x, 0.5) => sqrt(x), corrected for -0.0 and -inf, whose powers are +0.0 and +inf
func (s *site) powAsRoot(reciprocal bool) ir.Value {
	x, t := s.Arg(0), s.Type()
	if reciprocal && !s.Has(ir.ApproxFunc) && !s.Has(ir.Reassoc) {
		return nil // It would round twice.
	}
	// The two set errno alike, but that only sqrt does so for -inf, and only pow for the reciprocal of zero.
	if !s.isPure() && (reciprocal || !s.q.Floats(x).Never(ir.FPNegInf)) {
		return nil
	}
	if reciprocal && !s.Has(ir.NoInfs) {
		s.b.FastMath &^= ir.NoSignedZeros // Both zeros give +inf, and nsz does not excuse -inf.
	}
	root := s.callMath("sqrt", s.isPure(), x)
	if root == nil {
		return nil
	}
	match.Instr(root).SetTailKind(ir.TailNone)
	if !s.b.FastMath.Has(ir.NoSignedZeros) {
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

// pow(exp(x), y) => exp(x * y), pow(10, y) => exp10(y), pow(b, y) => exp2(log2(b) * y)
func (s *site) powAsExponential() ir.Value {
	x, y, t := s.Arg(0), s.Arg(1), s.Type()
	if name := mathName(match.OneUse(x)); (name == "exp" || name == "exp2") && isFreeToRewrite(x) &&
		isFreeToRewrite(s.Instr) {
		// The product may overflow to -inf where the power is merely zero.
		s.b.FastMath = edit.Regrouped(s.Flags())
		return s.callMath(name, true, s.b.Binary(ir.OpFMul, match.Instr(x).Arg(0), y))
	}
	base, fixed := match.Float(x)
	if !fixed || base.IsNegative() || !base.IsNormal() {
		return nil
	}
	if base.IsExactly(2) {
		if v := s.powerOfTwo(y); v != nil {
			return v
		}
	}
	if base.IsExactly(10) && s.hasMath("exp10", t.Scalar()) {
		return s.callMath("exp10", s.isPure(), y)
	}
	if !s.hasMath("exp2", t.Scalar()) {
		return nil
	}
	return s.powAsExp2(base)
}

func (s *site) powAsExp2(base apfloat.Float) ir.Value {
	y, t := s.Arg(1), s.Type()
	n, isPowerOfTwo := base.ExactLog2()
	if isPowerOfTwo && (n == 1 || n == -1) {
		return s.callMath("exp2", s.isPure(), s.b.Binary(ir.OpFMul, y, ir.Float(t, float64(n))))
	}
	// Any other factor can make the exponent infinite, for which exp2 reports no error, and ninf would give poison.
	if !s.isPure() {
		return nil
	}
	s.b.FastMath &^= ir.NoInfs
	defer func() { s.b.FastMath = s.Flags() }()
	// A rounding error in the exponent is magnified in the result, so the product must be exact, or need not be.
	isExact := isPowerOfTwo && bits.OnesCount(uint(max(n, -n))) == 1
	switch {
	case isExact, isPowerOfTwo && s.Has(ir.ApproxFunc):
		return s.callMath("exp2", true, s.b.Binary(ir.OpFMul, y, ir.Float(t, float64(n))))
	case s.Has(ir.ApproxFunc|ir.NoNaNs) && (t.Format() == apfloat.Single || t.Format() == apfloat.Double):
		return s.callMath("exp2", true, s.b.Binary(ir.OpFMul, y, s.intrinsic(intrinsic.Log2, s.Arg(0))))
	}
	return nil
}

// 2^(float)n => ldexp(1, n), which overflows and underflows for the same n
func (s *site) powerOfTwo(exponent ir.Value) ir.Value {
	isIntrinsic := s.fn == libcalls.None
	if !isIntrinsic && !s.hasMath("ldexp", s.Type()) {
		return nil
	}
	if n := s.integerExponent(exponent); n != nil {
		return s.callMath("ldexp", isIntrinsic, ir.Float(s.Type(), 1), n)
	}
	return nil
}

// integerExponent returns the int that v is converted from, or nil.
func (s *site) integerExponent(v ir.Value) ir.Value {
	cast := match.Instr(v)
	if !cast.Is(ir.OpSIToFP) && !cast.Is(ir.OpUIToFP) {
		return nil
	}
	x, signed, intBits := cast.Operand(0), cast.Is(ir.OpSIToFP) || cast.Has(ir.NonNeg), s.intType().Bits()
	if width := x.Type().Bits(); width > intBits || width == intBits && !signed {
		return nil
	}
	return s.b.IntCast(x, x.Type().WithBits(intBits), signed)
}
