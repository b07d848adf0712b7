package bitcode

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/bits"
	"strings"

	"github.com/lithe/lithe/internal/poll"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/triple"
)

// producer is what the files say wrote them.
const producer = "lithe"

// abbrevWidth leaves room in each block for four abbreviations.
const abbrevWidth = 3

// Write writes a module as bitcode that LLVM 22 reads. For Apple's targets it adds their wrapper.
// The module need not be valid, but every operand must be in it.
func Write(w io.Writer, m *ir.Module) error { return WriteContext(context.Background(), w, m) }

// WriteContext is [Write], but returns the context's error soon after that is done.
func WriteContext(ctx context.Context, w io.Writer, m *ir.Module) error {
	data, err := encode(ctx, m)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// unwritable is the panic for what the format has no record for.
type unwritable string

func encode(ctx context.Context, m *ir.Module) (data []byte, err error) {
	defer poll.Catch(&err)
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case unwritable:
			err = fmt.Errorf("cannot write %s as bitcode: %s", m.Header().ID, string(thrown))
		default:
			panic(thrown)
		}
	}()
	w := &writer{Writer: bitstream.NewWriter([]byte(magic)), numbering: number(m), module: m}
	w.poll.Context = ctx
	w.Enter(blockIdentification, abbrevWidth)
	w.text(identificationProducer, producer)
	w.Record(identificationEpoch, 0)
	w.Exit()
	w.writeModule()
	w.Enter(blockStringTable, abbrevWidth)
	asBlob := w.Define(literal(stringTable), bitstream.Op{Encoding: bitstream.Blob})
	w.Abbreviated(asBlob, string(w.strings), stringTable)
	w.Exit()
	if target := triple.Parse(m.Triple()); target.IsDarwin() || strings.HasSuffix(m.Triple(), "-macho") {
		return wrap(w.Bytes(), target.Arch), nil
	}
	return w.Bytes(), nil
}

// wrap adds the header with Mach-O's number for the processor, and pads the whole to 16 bytes.
func wrap(stream []byte, arch triple.Arch) []byte {
	const x86, arm, powerPC, is64Bit = 7, 12, 18, 1 << 24
	processor, known := map[triple.Arch]uint32{
		triple.X86: x86, triple.X8664: x86 | is64Bit, triple.ARM: arm, "thumb": arm,
		"powerpc": powerPC, "powerpc64": powerPC | is64Bit,
	}[arch]
	if !known {
		processor = math.MaxUint32
	}
	data := []byte(wrapperMagic)
	for _, word := range [...]uint32{0, wrapperSize, uint32(len(stream)), processor} {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	data = append(data, stream...)
	return append(data, make([]byte, -len(data)&15)...)
}

// writer writes a module, or a share of its function bodies. It gathers the operands of a record in ops.
type writer struct {
	*bitstream.Writer
	*numbering
	module  *ir.Module
	strings []byte // the string table
	ops     []uint64
	poll    poll.Counter
	localNumbering
}

func (w *writer) add(ops ...uint64) { w.ops = append(w.ops, ops...) }

func (w *writer) addText(s string) {
	for i := range len(s) {
		w.ops = append(w.ops, uint64(s[i]))
	}
}

// emit writes the operands that were gathered, and these after them.
func (w *writer) emit(code uint64, last ...uint64) {
	w.poll.Step()
	w.add(last...)
	w.Record(code, w.ops...)
	w.ops = w.ops[:0]
}

// text emits a record that ends in characters.
func (w *writer) text(code uint64, s string) {
	w.addText(s)
	w.emit(code)
}

// addWords adds an integer as signed words, lowest first, and returns how many. It leaves out high words that are zero.
func (w *writer) addWords(n apint.Int) uint64 {
	if n.FitsUint64() {
		w.add(encodeSigned(int64(n.Uint64())))
		return 1
	}
	value := n.Big()
	digits := value.FillBytes(make([]byte, (value.BitLen()+63)/64*8))
	for end := len(digits); end > 0; end -= 8 {
		w.add(encodeSigned(int64(binary.BigEndian.Uint64(digits[end-8:]))))
	}
	return uint64(len(digits) / 8)
}

func (w *writer) addRange(r ir.Interval) {
	if r.Lower.Width() <= 64 {
		w.add(encodeSigned(r.Lower.Int64()), encodeSigned(r.Upper.Int64()))
		return
	}
	at := len(w.ops)
	w.add(0)
	counts := w.addWords(r.Lower)
	counts |= w.addWords(r.Upper) << 32
	w.ops[at] = counts
}

// encodeAlign returns 1 + the logarithm of an alignment, or 0 for none.
func encodeAlign(align int64) uint64 { return uint64(bits.Len64(uint64(align))) }

func literal(n uint64) bitstream.Op  { return bitstream.Op{Encoding: bitstream.Literal, Value: n} }
func fixed(bits uint64) bitstream.Op { return bitstream.Op{Encoding: bitstream.Fixed, Value: bits} }
func vbr(chunk uint64) bitstream.Op  { return bitstream.Op{Encoding: bitstream.VBR, Value: chunk} }

// defineText defines an abbreviation for a record that ends in bytes.
func (w *writer) defineText(before ...bitstream.Op) bitstream.Abbrev {
	return w.Define(append(before, bitstream.Op{Encoding: bitstream.Array}, fixed(8))...)
}
