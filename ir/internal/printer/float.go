package printer

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/lithe/lithe/ir/apfloat"
)

func (p *Printer) float(x apfloat.Float) {
	raw := x.Bits()
	switch x.Format() {
	case apfloat.Half:
		p.str("0xH")
		p.hex(raw.Uint64(), 4)
	case apfloat.BFloat:
		p.str("0xR")
		p.hex(raw.Uint64(), 4)
	case apfloat.X87:
		p.str("0xK")
		p.hex(raw.LShr(64).Uint64(), 4)
		p.hex(raw.Trunc(64).Uint64(), 16)
	case apfloat.Quad, apfloat.PPCDoubleDouble:
		p.strIf(x.Format() == apfloat.Quad, "0xL")
		p.strIf(x.Format() != apfloat.Quad, "0xM")
		p.hex(raw.Trunc(64).Uint64(), 16)
		p.hex(raw.LShr(64).Uint64(), 16)
	default:
		p.double(x.Float64())
	}
}

// double writes six significant digits if they give back the same number, and else its bits.
func (p *Printer) double(x float64) {
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		var scratch [32]byte
		text := strconv.AppendFloat(scratch[:0], x, 'e', 5, 64)
		if parsesAs(text, x) && x != 0 {
			text = strconv.AppendFloat(scratch[:0], truncatedLikeLLVM(x), 'e', 5, 64)
		}
		if parsesAs(text, x) {
			mantissa := len("1.00000")
			if math.Signbit(x) {
				mantissa++
			}
			p.buf = append(append(append(p.buf, text[:mantissa]...), '0'), text[mantissa:]...)
			return
		}
	}
	raw := math.Float64bits(x)
	p.str("0x")
	p.hex(raw, (bits.Len64(raw)+3)/4)
}

func parsesAs(text []byte, x float64) bool {
	y, err := strconv.ParseFloat(string(text), 64)
	return err == nil && x == y
}

// truncatedLikeLLVM cuts x to the six to eight decimal digits that LLVM keeps before it rounds.
// With six left there is nothing to round by, which is why 1e-6, being 9.99999...e-7, prints in hexadecimal.
func truncatedLikeLLVM(x float64) float64 {
	const keptBits = 20
	fraction, exp := math.Frexp(math.Abs(x))
	mantissa := uint64(math.Ldexp(fraction, 53))
	zeros := bits.TrailingZeros64(mantissa)
	digits, exp10 := new(big.Int).SetUint64(mantissa>>zeros), 0
	if exp += zeros - 53; exp >= 0 {
		digits.Lsh(digits, uint(exp))
	} else {
		digits.Mul(digits, power(5, -exp))
		exp10 = exp
	}
	dropped := (digits.BitLen() - keptBits) * 59 / 196 // 59/196 is just below log10(2).
	if dropped <= 0 {
		return x
	}
	digits.Quo(digits, power(10, dropped))
	y, err := strconv.ParseFloat(digits.String()+"e"+strconv.Itoa(exp10+dropped), 64)
	if err != nil {
		return x
	}
	return math.Copysign(y, x)
}

func power(base, exp int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exp)), nil)
}
