package apint

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"sync/atomic"
	"unique"
)

// This file holds the paths for more than 64 bits. Integers of 65 to 128 bits are common enough to be computed in two
// words, rather than by math/big.

// viaBig is the slowest path of the two-operand operations.
func viaBig(op func(z, x, y *big.Int) *big.Int, x, y Int) Int {
	z := x.Big()
	return FromBig(x.Width(), op(z, z, y.Big()))
}

// secondWord returns bits 64 to 127 of an integer that has no more.
func (x Int) secondWord() (word uint64) {
	for _, b := range []byte(x.high()) {
		word = word<<8 | uint64(b)
	}
	return word
}

// recentUppers is a direct-mapped cache before [unique.Make], which costs twenty times as much as the arithmetic.
// Second words repeat, since most are masks of known bits.
var recentUppers [1 << recentIndexBits]atomic.Pointer[recentUpper]

const recentIndexBits = 10

type recentUpper struct {
	width  int
	second uint64
	handle unique.Handle[upper]
}

// fromWords is for a width of 65 to 128.
func fromWords(width int, second, first uint64) Int {
	if second &= mask(width - 64); second == 0 {
		return New(width, first)
	}
	const goldenRatio = 0x9E3779B97F4A7C15 // Fibonacci hashing
	slot := &recentUppers[(second+uint64(width)<<32)*goldenRatio>>(64-recentIndexBits)]
	if recent := slot.Load(); recent != nil && recent.width == width && recent.second == second {
		return Int{first, recent.handle}
	}
	var bytes [8]byte
	binary.BigEndian.PutUint64(bytes[:], second)
	x := assemble(width, string(bytes[bits.LeadingZeros64(second)/8:]), first)
	slot.Store(&recentUpper{width, second, x.upper})
	return x
}

func (x Int) wideNot() Int { return x.wideXor(AllOnes(x.Width())) }
func (x Int) wideInc() Int { return x.wideAdd(One(x.Width())) }
func (x Int) wideDec() Int { return x.wideSub(One(x.Width())) }
func (x Int) wideNeg() Int { return Zero(x.Width()).wideSub(x) }

func (x Int) wideAdd(y Int) Int {
	if x.Width() <= 128 {
		low, carry := bits.Add64(x.low, y.low, 0)
		return fromWords(x.Width(), x.secondWord()+y.secondWord()+carry, low)
	}
	return viaBig((*big.Int).Add, x, y)
}

func (x Int) wideSub(y Int) Int {
	if x.Width() <= 128 {
		low, borrow := bits.Sub64(x.low, y.low, 0)
		return fromWords(x.Width(), x.secondWord()-y.secondWord()-borrow, low)
	}
	return viaBig((*big.Int).Sub, x, y)
}

func (x Int) wideMul(y Int) Int {
	if x.Width() <= 128 {
		carry, low := bits.Mul64(x.low, y.low)
		return fromWords(x.Width(), x.secondWord()*y.low+x.low*y.secondWord()+carry, low)
	}
	return viaBig((*big.Int).Mul, x, y)
}

func (x Int) wideAnd(y Int) Int {
	if x.Width() <= 128 {
		return fromWords(x.Width(), x.secondWord()&y.secondWord(), x.low&y.low)
	}
	return viaBig((*big.Int).And, x, y)
}

func (x Int) wideOr(y Int) Int {
	if x.Width() <= 128 {
		return fromWords(x.Width(), x.secondWord()|y.secondWord(), x.low|y.low)
	}
	return viaBig((*big.Int).Or, x, y)
}

func (x Int) wideXor(y Int) Int {
	if x.Width() <= 128 {
		return fromWords(x.Width(), x.secondWord()^y.secondWord(), x.low^y.low)
	}
	return viaBig((*big.Int).Xor, x, y)
}

func (x Int) wideAndNot(y Int) Int {
	if x.Width() <= 128 {
		return fromWords(x.Width(), x.secondWord()&^y.secondWord(), x.low&^y.low)
	}
	return viaBig((*big.Int).AndNot, x, y)
}

func (x Int) wideShl(n int) Int {
	if x.Width() <= 128 {
		// Of the two shifts of the first word, one is by more than 63 and gives 0, unless both are by 0.
		return fromWords(x.Width(), x.secondWord()<<uint(n)|x.low>>uint(64-n)|x.low<<uint(n-64), x.low<<uint(n))
	}
	z := x.Big()
	return FromBig(x.Width(), z.Lsh(z, min(uint(n), uint(x.Width()))))
}

func (x Int) wideLShr(n int) Int {
	if second := x.secondWord(); x.Width() <= 128 {
		return fromWords(x.Width(), second>>uint(n), x.low>>uint(n)|second<<uint(64-n)|second>>uint(n-64))
	}
	z := x.Big()
	return FromBig(x.Width(), z.Rsh(z, uint(n)))
}
