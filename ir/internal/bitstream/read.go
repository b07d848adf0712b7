package bitstream

import (
	"encoding/binary"
	"math"
	"slices"
)

// maxAbbrevOps is far above any real abbreviation. Literals take no bits, so without a limit a small stream could
// stand for quadratically many operands.
const maxAbbrevOps = 256

// The block that defines abbreviations for other blocks, and its record that says for which.
const blockInfoID, setBlockID = 0, 1

// Block is a position in one block. Blocks share nothing that changes, so goroutines may each read their own.
type Block struct {
	ID uint64

	data     []byte
	pos, end uint64 // in bits
	width    uint64 // of an abbreviation ID
	abbrevs  [][]Op
	info     map[uint64][][]Op // the abbreviations that each kind of block starts with
}

// Open returns the top level of the stream that starts at an offset in data, a multiple of four, after the magic.
func Open(data []byte, offset int) Block {
	return Block{data: data, pos: 8 * uint64(offset), end: 8 * uint64(len(data)), width: topLevelWidth}
}

// Offset returns the position in bytes.
func (b *Block) Offset() int { return int(min(b.pos/8, uint64(len(b.data)))) }

// BitsLeft returns how much of the block has not been read.
func (b *Block) BitsLeft() uint64 { return b.end - min(b.pos, b.end) }

func (b *Block) check(ok bool, message string) {
	if !ok {
		panic(Damage{b.Offset(), message})
	}
}

// Entry is what [Block.Next] has found.
type Entry uint8

// The entries.
const (
	End Entry = iota
	IsRecord
	IsBlock
)

// Next reads a record into r, whose storage it reuses, or steps over a nested block and opens that in nested.
func (b *Block) Next(r *Record, nested *Block) Entry {
	for {
		r.Offset = b.Offset()
		switch id := b.fixed(b.width); id {
		case endBlock:
			b.check(alignToWord(b.pos) == b.end, "a block does not end where its length says")
			return End
		case enterSubblock:
			if b.skipBlock(nested); nested.ID != blockInfoID {
				return IsBlock
			}
			b.info = nested.readBlockInfo()
		case defineAbbrev:
			b.abbrevs = append(b.abbrevs, b.readAbbrev())
		default:
			b.readRecord(id, r)
			return IsRecord
		}
	}
}

func (b *Block) skipBlock(nested *Block) {
	id, width := b.VBR(blockIDChunk), b.VBR(newWidthChunk)
	b.check(width >= topLevelWidth && width <= wordBits, "a block has an impossible abbreviation width")
	b.pos = alignToWord(b.pos)
	length := b.fixed(wordBits) * wordBits
	b.check(length <= b.BitsLeft(), "a block is longer than what holds it: the file is cut short, or a length is wrong")
	*nested = Block{
		ID: id, data: b.data, pos: b.pos, end: b.pos + length, width: width,
		abbrevs: slices.Clip(b.info[id]), info: b.info,
	}
	b.pos += length
}

func (b *Block) readBlockInfo() map[uint64][][]Op {
	info := map[uint64][][]Op{}
	var r Record
	var target uint64
	for {
		switch id := b.fixed(b.width); id {
		case endBlock:
			return info
		case enterSubblock:
			b.skipBlock(new(Block))
		case defineAbbrev:
			info[target] = append(info[target], b.readAbbrev())
		default:
			if b.readRecord(id, &r); r.Code == setBlockID && len(r.Ops) > 0 {
				target = r.Ops[0]
			}
		}
	}
}

func (b *Block) readAbbrev() []Op {
	n := b.VBR(numOpsChunk)
	b.check(n >= 1 && n <= maxAbbrevOps, "an abbreviation has no operands, or more than the limit")
	ops := make([]Op, n)
	for i := range ops {
		ops[i] = b.readAbbrevOp()
	}
	for i, op := range ops {
		switch op.Encoding {
		case Array:
			b.check(i > 0 && i == len(ops)-2, "an abbreviation has an array in the wrong place")
			elem := ops[i+1].Encoding
			b.check(elem == Fixed || elem == VBR || elem == Char6, "an abbreviation has an array of what takes no bits")
		case Blob:
			b.check(i > 0 && i == len(ops)-1, "an abbreviation has a blob in the wrong place")
		}
	}
	return ops
}

func (b *Block) readAbbrevOp() Op {
	if isLiteral := b.fixed(1) == 1; isLiteral {
		return Op{Literal, b.VBR(literalChunk)}
	}
	op := Op{Encoding: Encoding(b.fixed(encodingBits))}
	b.check(op.Encoding >= Fixed && op.Encoding <= Blob, "an abbreviation has an unknown encoding")
	if op.Encoding > VBR {
		return op
	}
	if op.Value = b.VBR(opWidthChunk); op.Value == 0 {
		return Op{Literal, 0}
	}
	b.check(op.Value <= wordBits && op != Op{VBR, 1}, "an abbreviation has an impossible width")
	return op
}

func (b *Block) readRecord(id uint64, r *Record) {
	r.Ops, r.Blob = r.Ops[:0], nil
	if id == unabbreviated {
		r.Code = b.VBR(recordChunk)
		r.Ops = b.readArray(r.Ops, Op{VBR, recordChunk})
		return
	}
	b.check(id-firstDefinedAbbrev < uint64(len(b.abbrevs)), "a record uses an abbreviation that is not defined")
	ops := b.abbrevs[id-firstDefinedAbbrev]
	r.Code = b.readScalar(ops[0])
	for _, op := range ops[1:] {
		switch op.Encoding {
		case Array:
			r.Ops = b.readArray(r.Ops, ops[len(ops)-1])
			return
		case Blob:
			r.Blob = b.readBlob()
		default:
			r.Ops = append(r.Ops, b.readScalar(op))
		}
	}
}

func (b *Block) readScalar(op Op) uint64 {
	switch op.Encoding {
	case Fixed:
		return b.fixed(op.Value)
	case VBR:
		return b.VBR(op.Value)
	case Char6:
		return uint64(char6Alphabet[b.fixed(6)])
	}
	return op.Value
}

// readLength refuses a count that the block has no room for, before anything is allocated for it.
func (b *Block) readLength(bitsEach uint64) uint64 {
	n := b.VBR(recordChunk)
	b.check(n <= math.MaxUint32 && n*bitsEach <= b.BitsLeft(), "a record is longer than its block")
	return n
}

func (b *Block) readArray(ops []uint64, elem Op) []uint64 {
	for range b.readLength(max(elem.Value, 1)) {
		ops = append(ops, b.readScalar(elem))
	}
	return ops
}

func (b *Block) readBlob() []byte {
	n := b.readLength(8)
	start := alignToWord(b.pos)
	b.pos = alignToWord(start + 8*n)
	b.check(b.pos <= b.end, "a record is longer than its block")
	return b.data[start/8:][:n]
}

// BlobBits returns a reader of bare numbers for the first n bytes of the blob of r, which b has just read.
func (b *Block) BlobBits(r *Record, n int) Block {
	start := b.pos - alignToWord(8*uint64(len(r.Blob)))
	return Block{data: b.data, pos: start, end: start + 8*uint64(n)}
}

// fixed reads a number of at most 32 bits.
func (b *Block) fixed(width uint64) uint64 {
	pos := b.pos
	b.pos += width
	b.check(b.pos <= b.end, "an entry runs past the end of its block, or of the file")
	rest := b.data[pos/8:]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return binary.LittleEndian.Uint64(rest) >> (pos % 8) & (1<<(width%64) - 1)
}

// VBR reads a number of variable width.
func (b *Block) VBR(chunk uint64) uint64 {
	more := uint64(1) << ((chunk - 1) % 64)
	piece := b.fixed(chunk)
	n := piece &^ more
	for shift := chunk - 1; piece&more != 0; shift += chunk - 1 {
		b.check(shift < 64, "a number has more than 64 bits")
		piece = b.fixed(chunk)
		n |= piece &^ more << shift
	}
	return n
}
