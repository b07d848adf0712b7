// Package bitcode reads and writes LLVM's bitcode: [Read] and [Write]. [Load] takes bitcode or text.
//
// It follows the document "LLVM Bitcode File Format". The records that the document leaves out are laid out as
// llvm-bcanalyzer shows them. A file is a tree of blocks, which package bitstream takes apart:
//
//	identification     who wrote it
//	module             tables of types and attributes; a record for each global; constants; metadata
//	  function ...     a record for each instruction; the names of values; attachments
//	string table       the names of globals
//
// Records refer to types, values and metadata by their position in the order of definition. Values are numbered
// through globals, constants, and then one function's arguments, constants and instructions.
package bitcode

import (
	"bytes"
	"fmt"

	"github.com/lithe/lithe/internal/heap"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
)

// The first bytes of bitcode, and of the wrapper that Apple's systems put around it.
const (
	magic        = "BC\xC0\xDE"
	wrapperMagic = "\xDE\xC0\x17\x0B"
)

// wrapperSize counts the five words of the wrapper: magic, version, offset, size and processor.
const wrapperSize = 20

// Is reports whether data starts as bitcode does.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte(magic)) || bytes.HasPrefix(data, []byte(wrapperMagic))
}

// Load reads a module from bitcode with [Read], or from anything else with [asm.Parse].
func Load(name string, data []byte, opts asm.Options) (m *ir.Module, err error) {
	read := asm.Parse
	if Is(data) {
		read = Read
	}
	heap.Load(len(data), func() { m, err = read(name, data, opts) })
	return m, err
}

// Error is a fault in the bitcode that [Read] was given.
type Error struct {
	File     string
	Offset   int // in bytes from the start of the file
	Message  string
	Producer string // as the file names it, such as "LLVM19.1.7"; empty if it does not
}

// Error returns "file: byte N: message", and who wrote the file.
func (e *Error) Error() string {
	text := fmt.Sprintf("%s: byte %d: %s", e.File, e.Offset, e.Message)
	if e.Producer != "" {
		text += fmt.Sprintf(" (bitcode written by %.100q)", e.Producer)
	}
	return text
}
