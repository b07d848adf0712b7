// Package llir takes in modules that were built with github.com/llir/llvm, so that a compiler written
// in Go can optimize, run and check its output without LLVM. The lithe command does not link it.
package llir

import (
	"bytes"
	"fmt"

	source "github.com/llir/llvm/ir"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/verify"
)

// Convert returns the verified module that LLVM 22 would read from m's text: pointers lose their
// element types, intrinsics get their current names and attributes, and accesses get their default
// alignments. The name becomes the module's ID and starts error messages.
//
// As m.String does, it numbers the values of m that have no name, so m must not be in use elsewhere.
func Convert(name string, m *source.Module) (*ir.Module, error) {
	// Going by way of the text keeps one definition of how older IR is upgraded.
	text, err := textOf(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	converted, err := asm.Parse(name, text, asm.Options{})
	if err != nil {
		return nil, err
	}
	if err := verify.Module(converted); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return converted, nil
}

// textOf turns the panics with which llir/llvm reports an unfinished module into errors.
func textOf(m *source.Module) (text []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			text, err = nil, fmt.Errorf("the module is not complete: %v", cause)
		}
	}()
	var buf bytes.Buffer
	_, err = m.WriteTo(&buf)
	return buf.Bytes(), err
}
