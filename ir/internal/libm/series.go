package libm

import (
	"math"
	"math/big"
	"sync"
)

// precision leaves room for the cancellation in formulas such as e^x - e^-x for all but tiny x,
// for which the host's result is already the right one.
const precision = 160

type number = *big.Float

func fresh() number            { return new(big.Float).SetPrec(precision) }
func num(x float64) number     { return fresh().SetFloat64(x) }
func add(x, y number) number   { return fresh().Add(x, y) }
func sub(x, y number) number   { return fresh().Sub(x, y) }
func mul(x, y number) number   { return fresh().Mul(x, y) }
func quo(x, y number) number   { return fresh().Quo(x, y) }
func neg(x number) number      { return fresh().Neg(x) }
func sqrt(x number) number     { return fresh().Sqrt(x) }
func rounded(x number) float64 { v, _ := x.Float64(); return v }

// series sums terms at the precision of the first. Term n is the one before times ratio times the fraction step(n).
func series(first, ratio number, step func(n int64) (up, down int64)) number {
	sum, term, factor := new(big.Float).Copy(first), new(big.Float).Copy(first), new(big.Float)
	for n := int64(1); term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(first.Prec()); n++ {
		up, down := step(n)
		term.Mul(term, ratio).Mul(term, factor.SetInt64(up)).Quo(term, factor.SetInt64(down))
		sum.Add(sum, term)
	}
	return sum
}

func oddTerms(n int64) (up, down int64) { return 2*n - 1, 2*n + 1 }

// halfPi is long enough to reduce the largest double.
var halfPi = sync.OnceValue(func() number {
	scaledArcCot := func(scale, n int64) number {
		x := new(big.Float).SetPrec(1100 + precision).SetRat(big.NewRat(1, n))
		square := new(big.Float).Mul(x, x)
		return x.Mul(series(x, square.Neg(square), oddTerms), big.NewFloat(float64(scale)))
	}
	return new(big.Float).Sub(scaledArcCot(8, 5), scaledArcCot(2, 239))
})

var ln2 = sync.OnceValue(func() number { return logNearOne(num(2)) })

func logNearOne(x number) number {
	t := quo(sub(x, num(1)), add(x, num(1)))
	return mul(num(2), series(t, mul(t, t), oddTerms))
}

func log(x number) number {
	exponent := mul(x, num(math.Sqrt2)).MantExp(nil) - 1
	return add(logNearOne(fresh().SetMantExp(x, -exponent)), mul(num(float64(exponent)), ln2()))
}

func exp(x number) number {
	exponent := math.Round(rounded(x) / math.Ln2)
	rest := sub(x, mul(num(exponent), ln2()))
	return fresh().SetMantExp(series(num(1), rest, func(n int64) (int64, int64) { return 1, n }), int(exponent))
}

// sine returns sin(x + quarterTurns * pi/2).
func sine(x number, quarterTurns int64) number {
	turns := new(big.Float).Quo(x, halfPi())
	whole, _ := turns.Add(turns, big.NewFloat(0.5*float64(x.Sign()))).Int(nil)
	rest := sub(x, turns.Mul(turns.SetInt(whole), halfPi()))
	whole.Add(whole, big.NewInt(quarterTurns))
	first, odd := rest, int64(1)
	if whole.Bit(0) != 0 {
		first, odd = num(1), -1
	}
	if whole.Bit(1) != 0 {
		first = neg(first)
	}
	return series(first, neg(mul(rest, rest)), func(n int64) (int64, int64) { return 1, 2 * n * (2*n + odd) })
}

func atan(x number) number {
	const halvings = 3
	for range halvings {
		x = quo(x, add(num(1), sqrt(add(num(1), mul(x, x)))))
	}
	return mul(num(1<<halvings), series(x, neg(mul(x, x)), oddTerms))
}

func atan2(y, x number) number {
	quarter := mul(halfPi(), num(math.Copysign(1, rounded(y))))
	switch x.Sign() {
	case 0:
		return quarter
	case 1:
		return atan(quo(y, x))
	}
	return add(atan(quo(y, x)), add(quarter, quarter))
}

// erf is accurate while the terms of its series stay far below 2^precision.
func erf(x number) number {
	sum := series(x, neg(mul(x, x)), func(n int64) (int64, int64) { return 2*n - 1, n * (2*n + 1) })
	return mul(sum, sqrt(quo(num(2), halfPi())))
}
