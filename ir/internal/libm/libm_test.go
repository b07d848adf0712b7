package libm

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithEstimate(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for f := range Func(len(functions)) {
		for range 100 {
			x, y := math.Ldexp(r.NormFloat64(), r.IntN(16)-12), float64(r.IntN(40)-20)/4
			got, near := f.Eval(x, y), f.Estimate(x, y)
			if math.IsNaN(got) != math.IsNaN(near) || math.Abs(got-near) > 1e-11*math.Abs(near) {
				t.Fatalf("%s(%v, %v) = %v, want about %v", functions[f].name, x, y, got, near)
			}
		}
	}
}

func TestRoundsCorrectly(t *testing.T) {
	for _, c := range []struct {
		f          Func
		x, y, want float64
	}{
		{Sin, 1e22, 0, -0.8522008497671888}, {Sin, math.Pi, 0, 1.2246467991473532e-16}, {Exp, 1, 0, math.E},
		{Log, 10, 0, math.Ln10}, {Log10, 1000, 0, 3}, {Acos, -1, 0, math.Pi}, {Cbrt, -27, 0, -3},
		{Pow, 10, 22, 1e22}, {Pow, -2, -3, -0.125}, {Exp10, -5, 0, 1e-5}, {Atan2, -1, -1, -3 * math.Pi / 4},
	} {
		if got := c.f.Eval(c.x, c.y); got != c.want {
			t.Errorf("%s(%v, %v) = %v, want %v", functions[c.f].name, c.x, c.y, got, c.want)
		}
	}
}
