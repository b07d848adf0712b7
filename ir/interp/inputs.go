package interp

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// inputs draws numbers that are likely to tell two functions apart.
type inputs struct {
	random      *rand.Rand
	interesting []apint.Int // the constants in the code
	drawn       []apint.Int
	pool        []int64 // if it is set, every integer is one of these

	tame     bool // small counts and indices, and no null, so that loops end and accesses are in bounds
	wild     bool // poison and odd addresses too
	aliasing bool
	roomy    bool
}

func newInputs(random *rand.Rand, trial uint64, interesting []apint.Int) inputs {
	return inputs{
		random: random, interesting: interesting,
		tame: trial%4 == 0, wild: trial%4 == 3, aliasing: trial%3 == 1, roomy: trial%16 == 4,
	}
}

func (in *inputs) chance(oneIn int) bool { return in.random.IntN(oneIn) == 0 }

// wishes are the promises that a made-up value should keep.
type wishes struct {
	nonNull, defined bool
	exclusive, kept  bool // see sharing
	size, align      int64
	ranges           []ir.Interval
	notClass         apfloat.Class
}

func wishesOfAttrs(layout *ir.DataLayout, sets ...*ir.AttrSet) (want wishes) {
	for _, set := range sets {
		for _, a := range set.All() {
			switch a.Kind {
			case ir.AttrNoUndef:
				want.defined = true
			case ir.AttrNonNull:
				want.nonNull = true
			case ir.AttrAlign:
				want.align = max(want.align, int64(a.Int))
			case ir.AttrDereferenceable, ir.AttrDereferenceableOrNull:
				want.size, want.defined = max(want.size, int64(a.Int)), true
				want.nonNull = want.nonNull || a.Kind == ir.AttrDereferenceable
			case ir.AttrByVal, ir.AttrByRef, ir.AttrSRet:
				want.size, want.nonNull, want.defined = max(want.size, layout.AllocSize(a.Type)), true, true
				want.align = max(want.align, layout.Align(a.Type))
				want.exclusive = want.exclusive || a.Kind == ir.AttrSRet
			case ir.AttrNoAlias, ir.AttrDeadOnUnwind, ir.AttrDeadOnReturn:
				want.exclusive = true
			case ir.AttrRange:
				want.ranges = a.Ranges
			case ir.AttrNoFPClass:
				want.notClass |= apfloat.Class(a.Int)
			}
		}
	}
	return want
}

func wishesOfMetadata(o *op) wishes { return wishes{}.withMetadata(o) }

func (want wishes) withMetadata(o *op) wishes {
	if o == nil {
		return want
	}
	for _, a := range o.in.Attachments() {
		switch a.Kind {
		case ir.MDNonNull:
			want.nonNull = true
		case ir.MDAlign:
			want.align = int64(a.Node.IntAt(0))
		case ir.MDDereferenceable, ir.MDDereferenceableOrNull:
			want.size, want.nonNull = int64(a.Node.IntAt(0)), want.nonNull || a.Kind == ir.MDDereferenceable
		case ir.MDRange:
			want.ranges = a.Node.Intervals()
		}
	}
	return want
}

func (in *inputs) integer(width int, ranges []ir.Interval) apint.Int {
	n := in.anyInteger(width)
	holds := func(r ir.Interval) bool { return r.Lower.Width() != width || inInterval(n, r.Lower, r.Upper) }
	if len(ranges) > 0 && !slices.ContainsFunc(ranges, holds) {
		if r := ranges[in.random.IntN(len(ranges))]; r.Lower != r.Upper {
			n = r.Lower.Add(n.URem(r.Upper.Sub(r.Lower)))
		}
	}
	const remembered = 16
	if len(in.drawn) < remembered {
		in.drawn = append(in.drawn, n)
	}
	return n
}

func (in *inputs) anyInteger(width int) apint.Int {
	small := func(from, to int) apint.Int { return apint.NewSigned(width, int64(from+in.random.IntN(to-from+1))) }
	near := func(pool []apint.Int) apint.Int {
		n := pool[in.random.IntN(len(pool))].SExtOrTrunc(width)
		if in.chance(8) {
			n = n.Neg()
		}
		if in.chance(2) {
			return n
		}
		return n.Add(small(-1, 1))
	}
	switch kind := in.random.IntN(12); {
	case width <= 1:
		return small(0, 1)
	case in.pool != nil:
		return apint.NewSigned(width, in.pool[in.random.IntN(len(in.pool))])
	case in.tame && kind < 10:
		return small(0, 2+kind)
	case kind < 2:
		return small(-2, 2)
	case kind == 2:
		return small(0, width)
	case kind == 3:
		return apint.SignedMin(width).Add(small(-2, 1))
	case kind == 4:
		return apint.OneBit(width, in.random.IntN(width)).Add(small(-1, 0))
	case kind == 5:
		return apint.HighBits(width, in.random.IntN(width))
	case kind < 8 && len(in.drawn) > 0 && in.chance(2):
		return near(in.drawn)
	case kind > 8 && len(in.interesting) > 0 && !in.chance(4):
		return near(in.interesting)
	}
	n := apint.Zero(width)
	for range width/64 + 1 {
		n = n.Shl(64).Or(apint.New(width, in.random.Uint64()))
	}
	if in.chance(3) {
		return n.AShr(in.random.IntN(width))
	}
	return n
}

func (in *inputs) float(format apfloat.Format, excluded apfloat.Class) apfloat.Float {
	const tries = 20
	x := in.anyFloat(format)
	for i := 0; i < tries && x.Class()&excluded != 0; i++ {
		x = in.anyFloat(format)
	}
	return x
}

func (in *inputs) anyFloat(format apfloat.Format) apfloat.Float {
	negative := in.chance(2)
	switch kind := in.random.IntN(12); {
	case in.tame || kind < 2:
		return apfloat.FromFloat64(format, float64(in.random.IntN(17)-8)/2)
	case kind < 4:
		return apfloat.Zero(format, negative)
	case kind == 4:
		return apfloat.Inf(format, negative)
	case kind == 5:
		return apfloat.NaN(format).WithSign(negative)
	case kind == 6:
		extremes := [...]func(apfloat.Format, bool) apfloat.Float{
			apfloat.Largest, apfloat.Smallest, apfloat.SmallestNormal,
		}
		return extremes[in.random.IntN(len(extremes))](format, negative)
	case kind < 9 && len(in.interesting) > 0:
		n := in.interesting[in.random.IntN(len(in.interesting))]
		if n.Width() == format.Bits() && format <= apfloat.Double {
			return apfloat.FromBits(format, n).Quiet()
		}
	}
	return apfloat.FromFloat64(format, math.Ldexp(in.random.NormFloat64(), in.random.IntN(48)-16))
}
