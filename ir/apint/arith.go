package apint

import (
	"math/big"
	"math/bits"
)

// Add returns x + y.
func (x Int) Add(y Int) Int { return wordOrWith(x, y, x.low+y.low, Int.wideAdd) }

// Sub returns x - y.
func (x Int) Sub(y Int) Int { return wordOrWith(x, y, x.low-y.low, Int.wideSub) }

// Mul returns x * y.
func (x Int) Mul(y Int) Int { return wordOrWith(x, y, x.low*y.low, Int.wideMul) }

// UDiv returns x / y, unsigned. It panics if y is 0.
func (x Int) UDiv(y Int) Int {
	if x.Width() <= 64 {
		return Int{x.low / y.low, x.upper}
	}
	return viaBig((*big.Int).Quo, x, y)
}

// URem returns x % y, unsigned. It panics if y is 0.
func (x Int) URem(y Int) Int {
	if x.Width() <= 64 {
		return Int{x.low % y.low, x.upper}
	}
	return viaBig((*big.Int).Rem, x, y)
}

// And returns x & y.
func (x Int) And(y Int) Int {
	if x.upper == y.upper {
		return Int{x.low & y.low, x.upper}
	}
	return x.wideAnd(y)
}

// Or returns x | y.
func (x Int) Or(y Int) Int {
	if x.upper == y.upper {
		return Int{x.low | y.low, x.upper}
	}
	return x.wideOr(y)
}

// Xor returns x ^ y.
func (x Int) Xor(y Int) Int { return wordOrWith(x, y, x.low^y.low, Int.wideXor) }

// AndNot returns x &^ y.
func (x Int) AndNot(y Int) Int { return wordOrWith(x, y, x.low&^y.low, Int.wideAndNot) }

// SDiv returns x / y, signed and rounded towards zero. It panics if y is 0.
func (x Int) SDiv(y Int) Int {
	if x.Width() <= 64 {
		return x.withLow(uint64(x.Int64() / y.Int64()))
	}
	return FromBig(x.Width(), new(big.Int).Quo(x.SignedBig(), y.SignedBig()))
}

// SRem returns x % y, signed, with the sign of x. It panics if y is 0.
func (x Int) SRem(y Int) Int {
	if x.Width() <= 64 {
		return x.withLow(uint64(x.Int64() % y.Int64()))
	}
	return FromBig(x.Width(), new(big.Int).Rem(x.SignedBig(), y.SignedBig()))
}

// Neg returns -x.
func (x Int) Neg() Int { return x.wordOr(-x.low, Int.wideNeg) }

// Abs returns the magnitude of the signed value. The smallest value stays as it is.
func (x Int) Abs() Int {
	if x.IsNegative() {
		return x.Neg()
	}
	return x
}

// Not flips every bit.
func (x Int) Not() Int { return x.wordOr(^x.low, Int.wideNot) }

// Inc returns x + 1.
func (x Int) Inc() Int { return x.wordOr(x.low+1, Int.wideInc) }

// Dec returns x - 1.
func (x Int) Dec() Int { return x.wordOr(x.low-1, Int.wideDec) }

// SetBit returns x with bit i set.
func (x Int) SetBit(i int) Int { return x.Or(OneBit(x.Width(), i)) }

// ClearBit returns x with bit i clear.
func (x Int) ClearBit(i int) Int { return x.AndNot(OneBit(x.Width(), i)) }

// Shl returns x << n; 0 once n reaches the width.
func (x Int) Shl(n int) Int {
	if x.Width() <= 64 {
		return x.withLow(x.low << uint(n))
	}
	return x.wideShl(n)
}

// LShr returns x >> n, filled with zeros.
func (x Int) LShr(n int) Int {
	if x.high() == "" {
		return Int{x.low >> uint(n), x.upper}
	}
	return x.wideLShr(n)
}

// AShr returns x >> n, filled with the sign bit.
func (x Int) AShr(n int) Int {
	if x.Width() <= 64 {
		return x.withLow(uint64(x.Int64() >> uint(n)))
	}
	z := x.SignedBig()
	return FromBig(x.Width(), z.Rsh(z, uint(n)))
}

// ByteSwap reverses the bytes. The width must be a multiple of 8.
func (x Int) ByteSwap() Int { return x.reversed(bits.ReverseBytes64) }

// ReverseBits reverses the bits.
func (x Int) ReverseBits() Int { return x.reversed(bits.Reverse64) }

func (x Int) reversed(reverseWord func(uint64) uint64) Int {
	if x.Width() <= 64 {
		return x.withLow(reverseWord(x.low) >> uint(64-x.Width()))
	}
	half := (x.Width()/64 + 1) / 2 * 64
	low, high := x.Trunc(half), x.Extract(x.Width()-half, half)
	return high.reversed(reverseWord).ZExt(x.Width()).Insert(low.reversed(reverseWord), high.Width())
}

func pick(first bool, x, y Int) Int {
	if first {
		return x
	}
	return y
}

// UMin returns the smaller of x and y, unsigned.
func (x Int) UMin(y Int) Int { return pick(x.Ult(y), x, y) }

// UMax returns the larger of x and y, unsigned.
func (x Int) UMax(y Int) Int { return pick(y.Ult(x), x, y) }

// SMin returns the smaller of x and y, signed.
func (x Int) SMin(y Int) Int { return pick(x.Slt(y), x, y) }

// SMax returns the larger of x and y, signed.
func (x Int) SMax(y Int) Int { return pick(y.Slt(x), x, y) }

// GCD returns the greatest common divisor of the unsigned values.
func (x Int) GCD(y Int) Int {
	for !y.IsZero() {
		x, y = y, x.URem(y)
	}
	return x
}

// Inverse returns the y with x * y == 1 modulo 2^width. x must be odd.
func (x Int) Inverse() Int {
	// An odd number is its own inverse modulo 8, and each Newton step doubles the correct bits.
	y := x
	for correct := 3; correct < x.Width(); correct *= 2 {
		y = y.Mul(New(x.Width(), 2).Sub(x.Mul(y)))
	}
	return y
}
