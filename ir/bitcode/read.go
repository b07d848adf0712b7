package bitcode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/poll"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/reading"
)

// The releases of LLVM whose bitcode is read.
const oldestLLVM, newestLLVM = 14, 22

// Read reads a module from bitcode. It treats the module as [asm.Parse] does, under the same options.
//
// The name stands in messages and becomes the module's ID. Damaged bitcode gives an [*Error];
// a module that fails verification gives the errors of package verify.
func Read(name string, data []byte, opts asm.Options) (*ir.Module, error) {
	return readShared(name, data, opts, shareBits)
}

// readShared gives a goroutine to bodies of at least so many bits.
func readShared(name string, data []byte, opts asm.Options, leastShare int) (*ir.Module, error) {
	r := newReader(name, opts)
	r.leastShare = leastShare
	err := r.readFile(data)
	if errors.Is(err, errNeedsOrder) {
		r = newReader(name, opts)
		r.leastShare = math.MaxInt
		err = r.readFile(data)
	}
	if err != nil {
		return nil, err
	}
	if err := reading.Finish(r.module, r.sawDebugInfo, r.opts); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r.module, nil
}

// reader reads a module, or a share of its function bodies.
type reader struct {
	record
	*moduleState
	bodyState
	findings

	// The values and metadata that this reader has defined follow those of the module, while it is in a function.
	values   table[ir.Value]
	metadata table[ir.Metadata]

	numbers    reading.Numbers
	nodes      []pendingNode
	saved      []uint64 // the operands of pending constants and nodes
	mdBuffer   []ir.Metadata
	elemBuffer []ir.Constant
}

// moduleState does not change while bodies are read concurrently, so several readers can share it.
type moduleState struct {
	module   *ir.Module
	ctx      *ir.Context
	opts     reading.Options
	producer string
	strings  string // the string table

	header        ir.Header
	layoutText    string
	targetSettled bool

	types      []typeEntry
	attrGroups map[uint64]attrGroupEntry
	attrLists  []*ir.AttrList
	comdats    []*ir.Comdat
	kinds      map[uint64]ir.AttachmentKind

	sections, collectors, bundleTags, syncScopes []string

	initializers []func() // set the constants of globals, which come later
	bodies       []body
	numBodies    int // that have been found

	// What one body may share with another: see needOrder.
	leastShare int
	concurrent bool
	addressed  map[*ir.Function]map[uint64]*ir.Block // made ahead of their function
	blocksOf   map[*ir.Function][]*ir.Block          // that have been read
	odrTypes   reading.ODRTypes
}

// table numbers things from 0, first those of the module and then those of one function.
type table[T any] struct{ outer, own []T }

func (t *table[T]) len() uint64 { return uint64(len(t.outer) + len(t.own)) }

// at returns the entry with an ID below len.
func (t *table[T]) at(id uint64) *T {
	if id < uint64(len(t.outer)) {
		return &t.outer[id]
	}
	return &t.own[id-uint64(len(t.outer))]
}

func (t *table[T]) add(v T) { t.own = append(t.own, v) }

func newReader(name string, opts asm.Options) *reader {
	m := ir.NewModule(name)
	return &reader{moduleState: &moduleState{
		module: m, ctx: m.Context(), opts: reading.Options(opts), header: m.Header(),
		attrGroups: map[uint64]attrGroupEntry{}, kinds: map[uint64]ir.AttachmentKind{},
		addressed: map[*ir.Function]map[uint64]*ir.Block{}, blocksOf: map[*ir.Function][]*ir.Block{},
		odrTypes: reading.ODRTypes{},
	}}
}

func (r *reader) readFile(data []byte) (err error) {
	r.poll.Context = r.opts.Context
	defer poll.Catch(&err)
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case reading.Fault:
			err = &Error{r.header.ID, thrown.Pos, thrown.Message, r.producer}
		case bitstream.Damage:
			err = &Error{r.header.ID, thrown.Offset, thrown.Message, r.producer}
		case needsOrder:
			err = errNeedsOrder
		default:
			panic(thrown)
		}
	}()
	module := r.findModule(openStream(data))
	r.readModule(&module)
	return nil
}

// openStream steps over the wrapper, if there is one, and the magic number.
func openStream(data []byte) bitstream.Block {
	reading.Check(len(data) <= reading.MaxBytes, 0, "the input is larger than the limit of 2 GiB")
	start := 0
	if bytes.HasPrefix(data, []byte(wrapperMagic)) {
		reading.Check(len(data) >= wrapperSize, len(data), "the file is cut short in its wrapper")
		offset, size := uint64(binary.LittleEndian.Uint32(data[8:])), uint64(binary.LittleEndian.Uint32(data[12:]))
		reading.Check(offset%4 == 0 && offset+size <= uint64(len(data)), 8,
			"the wrapper points outside the file: the file is cut short, or a length is wrong")
		data, start = data[:offset+size], int(offset)
	}
	reading.Check(bytes.HasPrefix(data[start:], []byte(magic)), start, "this is not LLVM bitcode")
	return bitstream.Open(data, start+len(magic))
}

// findModule reads the top level, since the names of a module's globals come after it.
func (r *reader) findModule(top bitstream.Block) (module bitstream.Block) {
	const maxPaddingBits = 64 // No block is this short, and archives pad their members.
	foundStrings := false
	for top.BitsLeft() > maxPaddingBits {
		var block bitstream.Block
		r.check(r.nextEntry(&top, &block) == bitstream.IsBlock, "expected a block")
		switch block.ID {
		case blockIdentification:
			r.readIdentification(&block)
		case blockModule:
			r.check(module.ID != blockModule, "the file holds several modules; llvm-modextract splits it")
			module = block
		case blockStringTable:
			for r.nextRecord(&block) {
				r.strings, foundStrings = string(r.Blob), true
			}
		}
	}
	reading.Check(module.ID == blockModule, top.Offset(), "the file is cut short before its module")
	reading.Check(foundStrings, top.Offset(), "the file has no string table: it is cut short, or older than LLVM 5")
	return module
}

func (r *reader) readIdentification(block *bitstream.Block) {
	for r.nextRecord(block) {
		switch r.Code {
		case identificationProducer:
			r.producer = r.restAsText()
			r.checkProducer()
		case identificationEpoch:
			r.check(r.next() == 0, "this bitcode is too new: its epoch is not 0")
		}
	}
}

// checkProducer refuses a release whose records may mean something else. A producer that gives no version of LLVM,
// as Apple's do not, is judged by its records.
func (r *reader) checkProducer() {
	version, isLLVM := strings.CutPrefix(r.producer, "LLVM")
	major, _, _ := strings.Cut(version, ".")
	switch release, err := strconv.Atoi(major); {
	case !isLLVM || err != nil:
	case release < oldestLLVM:
		r.fail("this bitcode is too old: lithe reads that of LLVM %d to %d", oldestLLVM, newestLLVM)
	case release > newestLLVM:
		r.fail("this bitcode is too new: lithe reads that of LLVM %d to %d", oldestLLVM, newestLLVM)
	}
}
