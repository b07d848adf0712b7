package arith

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
)

// Flush is what happens to a denormal, by its name in the denormal-fp-math attribute.
type Flush string

// The treatments of denormals. Any other is known only when the program runs.
const (
	KeepDenormal Flush = "ieee"
	PreserveSign Flush = "preserve-sign"
	PositiveZero Flush = "positive-zero"
)

// DenormalMode returns how f treats denormal results and operands of a format.
func DenormalMode(f *ir.Function, format apfloat.Format) (result, operand Flush) {
	mode, ok := f.Attrs().Fn().Lookup("denormal-fp-math-f32")
	if !ok || format != apfloat.Single {
		mode, _ = f.Attrs().Fn().Lookup("denormal-fp-math")
	}
	if mode == "" {
		return KeepDenormal, KeepDenormal
	}
	first, second, ok := strings.Cut(mode, ",")
	if !ok {
		second = first
	}
	return Flush(first), Flush(second)
}

// Apply returns what x becomes, and whether that is known.
func (f Flush) Apply(x apfloat.Float) (apfloat.Float, bool) {
	if f == KeepDenormal || !x.IsDenormal() {
		return x, true
	}
	return apfloat.Zero(x.Format(), f == PreserveSign && x.IsNegative()), f == PreserveSign || f == PositiveZero
}
