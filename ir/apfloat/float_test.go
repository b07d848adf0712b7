package apfloat

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lithe/lithe/ir/apint"
)

func sampleDouble(r *rand.Rand) float64 {
	special := []float64{
		0, 1, 0.5, 1.5, 2.5, math.Inf(1), math.NaN(), math.MaxFloat64, 5e-324, 0x1p-1022, math.MaxFloat32,
		0x1p-149, 65504,
	}
	sign := float64(1 - 2*r.IntN(2))
	switch r.IntN(4) {
	case 0:
		return sign * special[r.IntN(len(special))]
	case 1:
		return math.Float64frombits(r.Uint64())
	case 2:
		return float64(math.Float32frombits(r.Uint32()))
	}
	return sign * math.Ldexp(r.Float64(), r.IntN(40)-20)
}

func TestExactPathAgreesWithHardware(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		a, b, c := sampleDouble(r), sampleDouble(r), sampleDouble(r)
		x, y, z := FromFloat64(Double, a), FromFloat64(Double, b), FromFloat64(Double, c)
		check := func(name string, got Float, want float64) {
			if math.Float64bits(got.Float64()) != math.Float64bits(want) && (!got.IsNaN() || !math.IsNaN(want)) {
				t.Fatalf("%s(%x, %x, %x) = %x, want %x", name, a, b, c, got.Float64(), want)
			}
		}
		check("add", result(NearestEven.Add(x, y)), a+b)
		check("sub", result(NearestEven.Sub(x, y)), a-b)
		check("mul", result(NearestEven.Mul(x, y)), a*b)
		check("div", result(NearestEven.Div(x, y)), a/b)
		check("sqrt", result(NearestEven.Sqrt(x)), math.Sqrt(a))
		check("fma", x.FMA(y, z), math.FMA(a, b, c))
		check("rem", x.Rem(y), math.Mod(a, b))
		check("remainder", x.Remainder(y), math.Remainder(a, b))
		check("floor", x.Floor(), math.Floor(a))
		check("ceil", x.Ceil(), math.Ceil(a))
		check("round", x.Round(), math.Round(a))
		check("roundeven", x.RoundEven(), math.RoundToEven(a))
		check("minimum", x.Minimum(y), min(a, b))
		check("maximum", x.Maximum(y), max(a, b))
		check("nextup", x.nextUp(), math.Nextafter(a, math.Inf(1)))
		check("single", result(NearestEven.Convert(x, Single)), float64(float32(a)))
		for _, format := range []Format{X87, Quad, PPCDoubleDouble} {
			wideX, wideY := FromFloat64(format, a), FromFloat64(format, b)
			check(format.String(), FromBits(format, wideX.Bits()), a)
			if wideX.Compare(wideY) != x.Compare(y) {
				t.Fatalf("%v orders %x and %x unlike double", format, a, b)
			}
		}
		check("quad mul", FromFloat64(Quad, a).Mul(FromFloat64(Quad, b)), a*b)
	}
}

func TestEncodings(t *testing.T) {
	third := func(f Format) Float { return One(f).Div(FromFloat64(f, 3)) }
	for _, c := range []struct {
		got  Float
		want string
	}{
		{third(Half), "3555"},
		{third(BFloat), "3eab"},
		{third(X87), "3ffdaaaaaaaaaaaaaaab"},
		{third(Quad), "3ffd5555555555555555555555555555"},
		{FromFloat64(Half, 65520), "7c00"},
		{FromFloat64(Half, 0x1p-25), "0"},
		{Largest(Half, true), "fbff"},
		{SmallestNormal(Single, false), "800000"},
		{NaN(X87), "7fffc000000000000000"},
		{FromBits(Single, apint.New(32, 0x7fa00000)).Add(One(Single)), "7fe00000"},
		{Inf(Double, false).Sub(Inf(Double, false)), "7ff8000000000000"},
		{result(TowardNegative.Sub(One(Half), One(Half))), "8000"},
		{result(TowardZero.Add(Largest(Half, false), Largest(Half, false))), "7bff"},
	} {
		if got := c.got.Bits().Big().Text(16); got != c.want {
			t.Errorf("%v %v has bits %s, want %s", c.got.Format(), c.got, got, c.want)
		}
	}
}

func TestIntegerConversions(t *testing.T) {
	for _, c := range []struct {
		in     float64
		signed bool
		want   int64
		status Status
	}{
		{127.9, true, 127, Inexact}, {128, true, 127, Invalid}, {-128, true, -128, 0}, {-129, true, -128, Invalid},
		{-0.9, false, 0, Inexact}, {-1, false, 0, Invalid}, {255, false, -1, 0}, {math.NaN(), true, 0, Invalid},
	} {
		if got, status := FromFloat64(Double, c.in).ToInt(8, c.signed); got.Int64() != c.want || status != c.status {
			t.Errorf("%v: got %v with status %b", c, got, status)
		}
	}
	if x, exact := FromInt(Single, apint.New(32, 1<<24+1), false); exact || !x.IsExactly(1<<24) {
		t.Errorf("2^24+1 became %v, exact %v", x, exact)
	}
}
