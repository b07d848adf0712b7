package bitcode

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/lithe/lithe/internal/poll"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/reading"
)

// record is the record in hand, whose operands are taken one by one.
type record struct {
	bitstream.Record
	taken int
	poll  poll.Counter
}

func (r *record) fail(format string, args ...any) { reading.FailAt(r.Offset, format, args...) }

func (r *record) check(ok bool, message string) { reading.Check(ok, r.Offset, message) }

func (r *record) failUnknown(block string) { r.fail("unknown record %d among %s", r.Code, block) }

func (r *record) nextEntry(block, nested *bitstream.Block) bitstream.Entry {
	r.taken = 0
	r.poll.Step()
	return block.Next(&r.Record, nested)
}

// nextRecord steps over nested blocks, and reports false at the end of the block.
func (r *record) nextRecord(block *bitstream.Block) bool {
	var nested bitstream.Block
	for {
		if entry := r.nextEntry(block, &nested); entry != bitstream.IsBlock {
			return entry == bitstream.IsRecord
		}
	}
}

// left counts the operands that have not been taken.
func (r *record) left() int { return len(r.Ops) - r.taken }

func (r *record) more() bool { return r.taken < len(r.Ops) }

func (r *record) next() uint64 {
	r.check(r.more(), "a record is too short")
	r.taken++
	return r.Ops[r.taken-1]
}

// optional takes an operand that is 0 if it is left out.
func (r *record) optional() uint64 {
	if !r.more() {
		return 0
	}
	return r.next()
}

// upTo takes an optional operand that has a greatest value.
func (r *record) upTo(greatest uint64, what string) uint64 {
	n := r.optional()
	if n > greatest {
		r.fail("%d is not a valid %s", n, what)
	}
	return n
}

func (r *record) take(n uint64) []uint64 {
	r.check(n <= uint64(r.left()), "a record is too short")
	r.taken += int(n)
	return r.Ops[r.taken-int(n) : r.taken]
}

func (r *record) rest() []uint64 { return r.take(uint64(r.left())) }

func (r *record) restAsText() string { return text(r.rest()) }

func text(chars []uint64) string {
	var s strings.Builder
	s.Grow(len(chars))
	for _, c := range chars {
		s.WriteByte(byte(c))
	}
	return s.String()
}

// nextCoded takes an optional operand that is the code of a value in a table.
func nextCoded[T ~uint8](r *record, codes codeTable[T], what string) T {
	code := r.optional()
	value, ok := codes.decode(code)
	if !ok {
		r.fail("%d is not a valid %s", code, what)
	}
	return value
}

// nextIn takes an index into a list.
func nextIn[T any](r *record, list []T, what string) T {
	i := r.next()
	if i >= uint64(len(list)) {
		r.fail("%s %d is not defined", what, i)
	}
	return list[i]
}

// optionalIn takes an index into a list that counts from 1. For 0, or none, it returns the zero value.
func optionalIn[T any](r *record, list []T, what string) (entry T) {
	if i := r.upTo(uint64(len(list)), what); i > 0 {
		return list[i-1]
	}
	return entry
}

// alignment decodes 1 + the logarithm of an alignment. It returns 0 for none.
func (r *record) alignment(code uint64) int64 {
	r.check(code <= reading.MaxAlignLog2+1, "an alignment is over 2^32")
	return 1 << code >> 1
}

func (r *record) addrSpace(n uint64) int {
	r.check(n < 1<<24, "an address space has more than 24 bits")
	return int(n)
}

// nextWidth takes the width of an integer.
func (r *record) nextWidth() int { return r.width(r.next()) }

func (r *record) width(bits uint64) int {
	r.check(bits >= 1 && bits <= reading.MaxIntBits, "an integer's width is out of range")
	return int(bits)
}

// nextWideInt takes an integer as its words, lowest first, each of them signed by itself. Words left out are zero.
func (r *record) nextWideInt(width int, count uint64) apint.Int {
	words := r.take(count)
	if len(words) == 1 {
		return apint.New(width, uint64(decodeSigned(words[0])))
	}
	digits := make([]byte, 0, 8*len(words))
	for _, word := range slices.Backward(words) {
		digits = binary.BigEndian.AppendUint64(digits, uint64(decodeSigned(word)))
	}
	return apint.FromBig(width, new(big.Int).SetBytes(digits))
}

func (r *record) nextRange(width int) ir.Interval {
	if width <= 64 {
		lower := apint.NewSigned(width, decodeSigned(r.next()))
		return ir.Interval{Lower: lower, Upper: apint.NewSigned(width, decodeSigned(r.next()))}
	}
	counts := r.next() // of the words in each bound
	lower := r.nextWideInt(width, counts&math.MaxUint32)
	return ir.Interval{Lower: lower, Upper: r.nextWideInt(width, counts>>32)}
}
