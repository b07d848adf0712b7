package apint

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func sample(r *rand.Rand, width int) Int {
	switch r.IntN(5) {
	case 0:
		return NewSigned(width, r.Int64N(5)-2)
	case 1:
		return SignedMin(width).Add(NewSigned(width, r.Int64N(3)-1))
	case 2:
		return LowBits(width, r.IntN(width+1)).Shl(r.IntN(width))
	}
	x := Zero(width)
	for range width/64 + 1 {
		x = x.Shl(64).Or(New(width, r.Uint64()))
	}
	return x
}

func forSamples(check func(x, y Int, n int)) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, width := range []int{1, 2, 8, 31, 63, 64, 65, 127, 128, 200} {
		for range 1000 {
			check(sample(r, width), sample(r, width), r.IntN(width))
		}
	}
}

func TestArithmeticMatchesUnboundedIntegers(t *testing.T) {
	forSamples(func(x, y Int, n int) {
		type operation = func(z, x, y *big.Int) *big.Int
		check := func(name string, op operation, read func(Int) *big.Int) func(Int, bool) {
			return func(got Int, wrapped bool) {
				want := op(new(big.Int), read(x), read(y))
				if got != FromBig(x.Width(), want) || wrapped != (read(got).Cmp(want) != 0) {
					t.Fatalf("i%d %s %v, %v (n=%d) = %v, %v; exact value %v", x.Width(), name, x, y, n, got,
						wrapped, want)
				}
			}
		}
		shl := func(z, x, _ *big.Int) *big.Int { return z.Lsh(x, uint(n)) }
		shr := func(z, x, _ *big.Int) *big.Int { return z.Rsh(x, uint(n)) }
		check("uadd", (*big.Int).Add, Int.Big)(x.UAddOverflow(y))
		check("sadd", (*big.Int).Add, Int.SignedBig)(x.SAddOverflow(y))
		check("usub", (*big.Int).Sub, Int.Big)(x.USubOverflow(y))
		check("ssub", (*big.Int).Sub, Int.SignedBig)(x.SSubOverflow(y))
		check("umul", (*big.Int).Mul, Int.Big)(x.UMulOverflow(y))
		check("smul", (*big.Int).Mul, Int.SignedBig)(x.SMulOverflow(y))
		check("ushl", shl, Int.Big)(x.UShlOverflow(n))
		check("sshl", shl, Int.SignedBig)(x.SShlOverflow(n))
		check("lshr", shr, Int.Big)(x.LShr(n), false)
		check("ashr", shr, Int.SignedBig)(x.AShr(n), false)
		check("xor", (*big.Int).Xor, Int.SignedBig)(x.Xor(y), false)
		if !y.IsZero() {
			check("udiv", (*big.Int).Quo, Int.Big)(x.UDiv(y), false)
			check("sdiv", (*big.Int).Quo, Int.SignedBig)(x.SDiv(y), x.IsSignedMin() && y.IsAllOnes())
			check("srem", (*big.Int).Rem, Int.SignedBig)(x.SRem(y), false)
		}
		if x.Ult(y) != (x.Big().Cmp(y.Big()) < 0) || x.Slt(y) != (x.SignedBig().Cmp(y.SignedBig()) < 0) {
			t.Fatalf("i%d %v and %v are misordered", x.Width(), x, y)
		}
	})
}

func TestBitIdentities(t *testing.T) {
	forSamples(func(x, y Int, n int) {
		w, odd := x.Width(), x.SetBit(0)
		for name, holds := range map[string]bool{
			"bit":     x.Bit(n) == (x.Big().Bit(n) == 1),
			"reverse": x.ReverseBits().Bit(w-1-n) == x.Bit(n) && x.ReverseBits().LeadingZeros() == x.TrailingZeros(),
			"swap":    w%8 != 0 || x.ByteSwap().Extract(8, w-8) == x.Trunc(8) && x.ByteSwap().ByteSwap() == x,
			"steps":   x.Inc() == x.Add(One(w)) && x.Inc().Dec() == x && x.Add(x.Neg()).IsZero(),
			"sets":    x.Intersects(y) != x.And(y).IsZero() && x.IsSubsetOf(y) == (x.And(y) == x),
			"sign":    x.IsNegative() == x.Bit(w-1),
			"inverse": odd.Mul(odd.Inverse()).IsOne(),
			"insert":  x.Insert(y.Trunc(w-n), n).Extract(w-n, n) == y.Trunc(w-n),
			"extend":  x.SExt(w+70).SignedBig().Cmp(x.SignedBig()) == 0 && x.Trunc(x.SignificantBits()).SExt(w) == x,
			"masks": LowBits(w, n).Not() == HighBits(w, w-n) && LowBits(w, n+1).IsMask() &&
				HighBits(w, n+1).IsNegatedPowerOf2(),
		} {
			if !holds {
				t.Fatalf("%s fails for i%d %v, %v, n=%d", name, w, x, y, n)
			}
		}
	})
}

func TestNarrowValuesDoNotAllocate(t *testing.T) {
	x := New(64, 12345)
	if n := testing.AllocsPerRun(10, func() { x, _ = x.Shl(3).Not().SDiv(New(64, 7)).SMulOverflow(x) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
