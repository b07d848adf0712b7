// Package apint provides integers of any fixed width, with the wrapping arithmetic of LLVM IR.
//
// An [Int] has no sign of its own: each operation reads it as signed or unsigned.
// The two operands of an operation must have the same width.
package apint

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"unique"
)

// Int is an immutable integer of a fixed width. The zero value has width 0.
// Ints can be compared with == and used as map keys. Up to 64 bits, nothing allocates.
type Int struct {
	// Two words, so that a pair of them, as in a range, still travels in registers.
	low   uint64
	upper unique.Handle[upper] // the zero Handle stands for width 0
}

// upper is all of an Int but its first 64 bits.
type upper struct {
	high  string // big-endian, without leading zero bytes
	width int32

	// These follow from the above, and spare the commonest operations a test of the width.
	// With one more field, Go would copy the whole struct to read any of them.
	negative bool   // the sign bit is in high, and is set
	mask     uint64 // all bits of a width up to 64; otherwise 0
}

// signIn returns the highest bit of a mask.
func signIn(mask uint64) uint64 { return mask ^ mask>>1 }

func intern(width int, high string) unique.Handle[upper] {
	u := upper{width: int32(width), high: high}
	if width <= 64 {
		u.mask = mask(width)
	} else if high != "" {
		u.negative = activeBitsWith(high) == width
	}
	return unique.Make(u)
}

// activeBitsWith returns the number of bits that a value needs whose high part is not empty.
func activeBitsWith(high string) int { return 56 + 8*len(high) + bits.Len8(high[0]) }

// plainUppers holds, for each common width, the upper part that has no bit set.
var plainUppers = func() (table [129]unique.Handle[upper]) {
	for width := 1; width < len(table); width++ {
		table[width] = intern(width, "")
	}
	return table
}()

func assemble(width int, high string, low uint64) Int {
	if high == "" && width < len(plainUppers) {
		return Int{low, plainUppers[width]}
	}
	return Int{low, intern(width, high)}
}

func (x Int) high() string {
	if x.upper == (unique.Handle[upper]{}) {
		return ""
	}
	return x.upper.Value().high
}

// withLow returns v in the width of x, which is at most 64.
func (x Int) withLow(v uint64) Int { return Int{v & mask(x.Width()), x.upper} }

// wordOr returns word in the width of x, if that is from 1 to 64, and otherwise wide(x).
//
// The compiler counts the call of a parameter as cheap. So it inlines an operation that is written with this, and would
// not if that called its wide path directly.
func (x Int) wordOr(word uint64, wide func(Int) Int) Int {
	if x.upper != (unique.Handle[upper]{}) {
		if mask := x.upper.Value().mask; mask != 0 {
			return Int{word & mask, x.upper}
		}
	}
	return wide(x)
}

// wordOrWith is [Int.wordOr] for two operands.
func wordOrWith(x, y Int, word uint64, wide func(x, y Int) Int) Int {
	if x.upper != (unique.Handle[upper]{}) {
		if mask := x.upper.Value().mask; mask != 0 {
			return Int{word & mask, x.upper}
		}
	}
	return wide(x, y)
}

// mask returns the word whose low n bits are set; all of them for n >= 64.
func mask(n int) uint64 { return 1<<uint(n) - 1 }

// New returns v, zero-extended or truncated to width bits.
func New(width int, v uint64) Int {
	if width >= len(plainUppers) {
		return newHuge(width, v)
	}
	return Int{v & (1<<width - 1), plainUppers[width]}
}

// newHuge stands apart so that New can be inlined.
//
//go:noinline
func newHuge(width int, v uint64) Int {
	return assemble(width, "", v)
}

// NewSigned returns v, sign-extended or truncated to width bits.
func NewSigned(width int, v int64) Int {
	if width <= 64 || v >= 0 {
		return New(width, uint64(v))
	}
	if width <= 128 {
		return fromWords(width, math.MaxUint64, uint64(v))
	}
	return FromBig(width, big.NewInt(v))
}

// FromBig returns v modulo 2^width. It does not keep or change v.
func FromBig(width int, v *big.Int) Int {
	if v.Sign() < 0 || v.BitLen() > width {
		ones := new(big.Int).Lsh(big.NewInt(1), uint(width))
		v = ones.And(v, ones.Sub(ones, big.NewInt(1)))
	}
	if v.IsUint64() {
		return New(width, v.Uint64())
	}
	bytes := v.Bytes()
	split := len(bytes) - 8
	return assemble(width, string(bytes[:split]), binary.BigEndian.Uint64(bytes[split:]))
}

// FromBool returns the one-bit integer for b.
func FromBool(b bool) Int {
	if b {
		return One(1)
	}
	return Zero(1)
}

// Zero returns 0.
func Zero(width int) Int {
	if width >= len(plainUppers) {
		return newHuge(width, 0)
	}
	return Int{0, plainUppers[width]}
}

// One returns 1.
func One(width int) Int { return New(width, 1) }

// extremes are the values at the ends of a width's two orders, which every range needs.
type extremes struct{ allOnes, signedMin, signedMax Int }

// narrowExtremes holds those of the widths that fit a word.
var narrowExtremes = func() (table [65]extremes) {
	for width := 1; width < len(table); width++ {
		ones := mask(width)
		table[width] = extremes{New(width, ones), New(width, ^(ones >> 1)), New(width, ones>>1)}
	}
	return table
}()

// AllOnes returns -1, the largest unsigned value.
func AllOnes(width int) Int {
	if width < len(narrowExtremes) {
		return narrowExtremes[width].allOnes
	}
	return NewSigned(width, -1)
}

// SignedMin returns the smallest signed value: the sign bit alone.
func SignedMin(width int) Int {
	if width < len(narrowExtremes) {
		return narrowExtremes[width].signedMin
	}
	return OneBit(width, width-1)
}

// SignedMax returns the largest signed value.
func SignedMax(width int) Int {
	if width < len(narrowExtremes) {
		return narrowExtremes[width].signedMax
	}
	return LowBits(width, width-1)
}

// OneBit returns the value with only the given bit set, or 0 if there is no such bit.
func OneBit(width, bit int) Int { return One(width).Shl(bit) }

// LowBits returns the value whose lowest n bits are set.
func LowBits(width, n int) Int {
	if width <= 64 || n <= 64 {
		return New(width, mask(n))
	}
	return AllOnes(min(n, width)).ZExt(width)
}

// HighBits returns the value whose highest n bits are set.
func HighBits(width, n int) Int {
	if width <= 64 {
		return New(width, ^mask(max(width-n, 0)))
	}
	return LowBits(width, max(width-n, 0)).Not()
}

// Width returns the number of bits.
func (x Int) Width() int {
	if x.upper == (unique.Handle[upper]{}) {
		return 0
	}
	return int(x.upper.Value().width)
}

// Uint64 returns the low 64 bits.
func (x Int) Uint64() uint64 { return x.low }

// Int64 returns the low 64 bits of x, sign-extended.
func (x Int) Int64() int64 {
	spare := uint(max(64-x.Width(), 0))
	return int64(x.low<<spare) >> spare
}

// FitsUint64 reports whether Uint64 gives the whole unsigned value.
func (x Int) FitsUint64() bool { return x.high() == "" }

// FitsInt64 reports whether Int64 gives the whole signed value.
func (x Int) FitsInt64() bool { return x.Width() <= 64 || x.SignificantBits() <= 64 }

// Limited returns the unsigned value, or limit if that is smaller.
func (x Int) Limited(limit uint64) uint64 {
	if x.high() != "" {
		return limit
	}
	return min(x.low, limit)
}

// ShiftAmount returns the unsigned value as an int for Shl, LShr and AShr, capped far above any width.
func (x Int) ShiftAmount() int { return int(x.Limited(math.MaxInt32)) }

// Big returns the unsigned value in a new big.Int.
func (x Int) Big() *big.Int {
	if x.high() == "" {
		return new(big.Int).SetUint64(x.low)
	}
	bytes := append(make([]byte, 0, 64), x.high()...)
	return new(big.Int).SetBytes(binary.BigEndian.AppendUint64(bytes, x.low))
}

// SignedBig returns the signed value in a new big.Int.
func (x Int) SignedBig() *big.Int {
	v := x.Big()
	if x.IsNegative() {
		v.Sub(v, new(big.Int).Lsh(big.NewInt(1), uint(x.Width())))
	}
	return v
}

// String returns the signed value in decimal.
func (x Int) String() string {
	if x.Width() <= 64 {
		return strconv.FormatInt(x.Int64(), 10)
	}
	return x.SignedBig().String()
}

// UnsignedString returns the unsigned value in decimal.
func (x Int) UnsignedString() string {
	if x.high() == "" {
		return strconv.FormatUint(x.low, 10)
	}
	return x.Big().String()
}

// Trunc returns the low width bits.
func (x Int) Trunc(width int) Int {
	if width <= 64 || x.high() == "" {
		return New(width, x.low)
	}
	if x.Width() <= 128 && width <= 128 {
		return fromWords(width, x.secondWord(), x.low)
	}
	return FromBig(width, x.Big())
}

// ZExt widens x with zeros.
func (x Int) ZExt(width int) Int { return assemble(width, x.high(), x.low) }

// SExt widens x with copies of its sign bit.
func (x Int) SExt(width int) Int { return x.SExtOrTrunc(width) }

// ZExtOrTrunc converts the unsigned value to any width.
func (x Int) ZExtOrTrunc(width int) Int { return x.Trunc(width) }

// SExtOrTrunc converts the signed value to any width.
func (x Int) SExtOrTrunc(width int) Int {
	if x.Width() <= 64 {
		return NewSigned(width, x.Int64())
	}
	return FromBig(width, x.SignedBig())
}

// Extract returns the width bits that start at bit offset.
func (x Int) Extract(width, offset int) Int { return x.LShr(offset).Trunc(width) }

// Insert returns x with part in place of the bits that start at bit offset.
func (x Int) Insert(part Int, offset int) Int {
	return x.AndNot(LowBits(x.Width(), part.Width()).Shl(offset)).Or(part.ZExt(x.Width()).Shl(offset))
}

// Splat repeats x to fill width bits.
func (x Int) Splat(width int) Int {
	r := x.ZExtOrTrunc(width)
	for filled := x.Width(); filled > 0 && filled < width; filled *= 2 {
		r = r.Or(r.Shl(filled))
	}
	return r
}
