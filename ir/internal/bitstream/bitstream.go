// Package bitstream reads and writes the container of LLVM's bitcode, and knows nothing of what it holds.
// It follows the section "Bitstream Format" of the document "LLVM Bitcode File Format".
//
// A stream is a tree of blocks, whose leaves are records: a code and a list of numbers. Each entry of a block starts
// with an abbreviation ID. Four IDs are built in, and the others name layouts that the stream itself defines.
package bitstream

// The abbreviation IDs that are built in.
const (
	endBlock = iota
	enterSubblock
	defineAbbrev
	unabbreviated
	firstDefinedAbbrev
)

// The widths of the container's own fields. All but the first three are chunks of a variable-width number.
const (
	topLevelWidth = 2
	wordBits      = 32
	encodingBits  = 3
	blockIDChunk  = 8
	newWidthChunk = 4
	numOpsChunk   = 5
	literalChunk  = 8
	opWidthChunk  = 5
	recordChunk   = 6 // the code and operands of an unabbreviated record, and every length
)

// Encoding says how an abbreviation stores an operand.
type Encoding uint8

// The encodings, by their numbers in the stream, where a bit of its own marks a literal.
const (
	Literal Encoding = iota // takes no bits: it is always Op.Value
	Fixed                   // Op.Value bits
	VBR                     // chunks of Op.Value bits, whose highest bit says that another follows
	Array                   // a length, and that many of the next Op, which is the last
	Char6                   // six bits for one of char6Alphabet
	Blob                    // a length, and that many bytes between word boundaries
)

const char6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

// Op is one operand of an abbreviation. The first gives the record's code.
type Op struct {
	Encoding Encoding
	Value    uint64
}

// Record is a leaf of the stream.
type Record struct {
	Code   uint64
	Ops    []uint64
	Blob   []byte
	Offset int // of the byte in which it starts
}

// Damage is the panic of a reader that meets a malformed stream. Its caller recovers it.
type Damage struct {
	Offset  int // in bytes
	Message string
}

func alignToWord(bit uint64) uint64 { return (bit + wordBits - 1) &^ (wordBits - 1) }
