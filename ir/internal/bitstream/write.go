package bitstream

import (
	"encoding/binary"
	"strings"
)

// Writer builds a stream in memory. The zero value can write only bare numbers: see [NewWriter].
type Writer struct {
	words   []byte
	pending uint64 // the bits that do not fill a word yet
	filled  uint64 // how many they are
	scope
	outer []scope
}

// scope is the state of an open block.
type scope struct {
	width   uint64
	abbrevs [][]Op
	body    int // where the block starts, after its length
}

// NewWriter returns a writer at the top level of a stream that starts with these whole words.
func NewWriter(start []byte) *Writer {
	return &Writer{words: start, scope: scope{width: topLevelWidth}}
}

// Bytes pads the stream to a whole word, and returns it.
func (w *Writer) Bytes() []byte {
	w.align()
	return w.words
}

// Fork returns a writer for whole blocks inside the one that is open, which another goroutine may use.
func (w *Writer) Fork() *Writer { return &Writer{scope: scope{width: w.width}} }

// Join appends the blocks of a fork. The last thing that w wrote must be a block too, so that it is between words.
func (w *Writer) Join(fork *Writer) {
	if w.filled != 0 {
		panic("bitstream: blocks can be joined only after a block")
	}
	w.words = append(w.words, fork.words...)
}

// fixed writes a number that fits a width of at most 32 bits.
func (w *Writer) fixed(n, width uint64) {
	w.pending |= n << (w.filled % 64)
	if w.filled += width; w.filled >= wordBits {
		w.words = binary.LittleEndian.AppendUint32(w.words, uint32(w.pending))
		w.pending >>= wordBits
		w.filled -= wordBits
	}
}

// VBR writes a number in as many chunks as it needs.
func (w *Writer) VBR(n, chunk uint64) {
	payload := (chunk - 1) % 64
	for more := uint64(1) << payload; n >= more; n >>= payload {
		w.fixed(n&(more-1)|more, chunk)
	}
	w.fixed(n, chunk)
}

func (w *Writer) align() { w.fixed(0, alignToWord(w.filled)-w.filled) }

// Enter opens a block whose abbreviation IDs have that width.
func (w *Writer) Enter(id, width uint64) {
	w.fixed(enterSubblock, w.width)
	w.VBR(id, blockIDChunk)
	w.VBR(width, newWidthChunk)
	w.align()
	w.fixed(0, wordBits) // Exit fills in the length.
	w.outer, w.scope = append(w.outer, w.scope), scope{width: width, body: len(w.words)}
}

// Exit closes the innermost block.
func (w *Writer) Exit() {
	const wordBytes = wordBits / 8
	w.fixed(endBlock, w.width)
	w.align()
	binary.LittleEndian.PutUint32(w.words[w.body-wordBytes:], uint32((len(w.words)-w.body)/wordBytes))
	last := len(w.outer) - 1
	w.scope, w.outer = w.outer[last], w.outer[:last]
}

// Record writes a record without an abbreviation.
func (w *Writer) Record(code uint64, ops ...uint64) {
	w.fixed(unabbreviated, w.width)
	w.VBR(code, recordChunk)
	w.VBR(uint64(len(ops)), recordChunk)
	for _, op := range ops {
		w.VBR(op, recordChunk)
	}
}

// Abbrev is an abbreviation of the block in which it was defined.
type Abbrev uint64

// Define adds an abbreviation to the open block.
func (w *Writer) Define(ops ...Op) Abbrev {
	w.fixed(defineAbbrev, w.width)
	w.VBR(uint64(len(ops)), numOpsChunk)
	for _, op := range ops {
		if op.Encoding == Literal {
			w.fixed(1, 1)
			w.VBR(op.Value, literalChunk)
			continue
		}
		w.fixed(0, 1)
		if w.fixed(uint64(op.Encoding), encodingBits); op.Encoding <= VBR {
			w.VBR(op.Value, opWidthChunk)
		}
	}
	w.abbrevs = append(w.abbrevs, ops)
	return Abbrev(firstDefinedAbbrev + len(w.abbrevs) - 1)
}

// Abbreviated writes a record whose code and operands fit the abbreviation. Text fills its array or its blob.
func (w *Writer) Abbreviated(a Abbrev, text string, codeAndOps ...uint64) {
	w.fixed(uint64(a), w.width)
	layout := w.abbrevs[a-firstDefinedAbbrev]
	for i, n := range codeAndOps {
		w.scalar(layout[i], n)
	}
	rest := layout[len(codeAndOps):]
	if len(rest) == 0 {
		return
	}
	w.VBR(uint64(len(text)), recordChunk)
	if rest[0].Encoding == Array {
		for i := range len(text) {
			w.scalar(rest[1], uint64(text[i]))
		}
		return
	}
	w.align()
	w.words = append(append(w.words, text...), make([]byte, -len(text)&3)...)
}

func (w *Writer) scalar(op Op, n uint64) {
	switch op.Encoding {
	case Fixed:
		w.fixed(n, op.Value)
	case VBR:
		w.VBR(n, op.Value)
	case Char6:
		w.fixed(uint64(strings.IndexByte(char6Alphabet, byte(n))), 6)
	}
}
