package printer

import (
	"bytes"
	"fmt"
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
			text = roundLikeLLVM(x, text)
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

// roundLikeLLVM corrects the nearest six digits of x: LLVM cuts to between six and eight, then rounds half up.
// With six left there is nothing to round by, which is why 1e-6, being 9.99999...e-7, prints in hexadecimal.
func roundLikeLLVM(x float64, nearest []byte) []byte {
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
		return nearest
	}
	kept, exp10 := digits.Quo(digits, power(10, dropped)).Uint64(), exp10+dropped
	for ; kept >= 1e6; exp10++ {
		if kept < 1e7 {
			kept += 5
		}
		kept /= 10
	}
	text := strconv.FormatUint(kept, 10)
	exp10 += len(text) - 1
	text += "00000"
	return fmt.Appendf(nearest[:bytes.IndexByte(nearest, '.')-1], "%s.%se%+03d", text[:1], text[1:6], exp10)
}

func power(base, exp int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exp)), nil)
}
