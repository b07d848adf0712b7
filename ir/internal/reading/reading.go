// Package reading holds what the readers of text and of bitcode share, so that both accept the same modules and
// build them alike: the typing rules, the folding of constant expressions, and the last steps after reading.
//
// A rule that is broken panics with a [Fault], which the reader recovers and turns into its own error.
package reading

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/printer"
	"github.com/lithe/lithe/ir/internal/upgrade"
	"github.com/lithe/lithe/ir/triple"
	"github.com/lithe/lithe/ir/verify"
)

// The limits on input. docs/ir.md lists them.
const (
	MaxBytes     = 1<<31 - 1
	MaxNesting   = 1000    // of types, constants and inline metadata
	MaxIntBits   = 1 << 23 // as in LLVM
	MaxLanes     = 1 << 16 // of a shuffle, or of a constant vector that is folded lane by lane
	MaxAlignLog2 = 32
	MaxCallConv  = 1023
)

// Fault unwinds a reader from the first error.
type Fault struct {
	Pos     int // a byte offset in the input
	Message string
}

// FailAt panics with a [Fault].
func FailAt(pos int, format string, args ...any) { panic(Fault{pos, fmt.Sprintf(format, args...)}) }

// Check fails at pos unless ok holds.
func Check(ok bool, pos int, message string) {
	if !ok {
		panic(Fault{pos, message})
	}
}

// CheckNesting refuses a depth past the limit.
func CheckNesting(depth, pos int) {
	if depth > MaxNesting {
		FailAt(pos, "nesting is deeper than the limit of %d levels", MaxNesting)
	}
}

func typeString(t *ir.Type) string { return printer.New(nil).Type(t) }

// Options has the fields of asm.Options, which documents them.
type Options struct {
	Triple         string
	DataLayout     string
	Verify         bool
	AsWritten      bool
	ShareSource    bool
	StripDebugInfo bool
	Warn           func(message string)
	Context        context.Context
}

// SetTarget gives m its header and its data layout: those that were read, unless the options replace them.
func SetTarget(m *ir.Module, header ir.Header, layoutText string, opts Options, pos int) {
	if opts.Triple != "" {
		header.Triple = triple.Normalize(opts.Triple)
	}
	if layoutText = cmp.Or(opts.DataLayout, layoutText); layoutText == "" && !opts.AsWritten {
		layoutText = triple.Parse(header.Triple).DataLayout()
	}
	layout, err := ir.ParseLayout(layoutText)
	if err != nil {
		FailAt(pos, "%v", err)
	}
	m.SetHeader(header)
	m.SetLayout(layout)
}

// IsFault reports whether an error of [Finish] is about the module, and not that of a context which is done.
func IsFault(err error) bool {
	var fault *verify.Error
	return errors.As(err, &fault)
}

// Finish drops debug information that is outdated or invalid, as LLVM does, and verifies the rest if asked to.
// The reader says whether it has seen any, which spares most modules a search for it.
func Finish(m *ir.Module, sawDebugInfo bool, opts Options) error {
	warn := func(format string, args ...any) {
		if opts.Warn != nil {
			opts.Warn(fmt.Sprintf(format, args...))
		}
	}
	if opts.StripDebugInfo && sawDebugInfo {
		upgrade.StripDebugInfo(m)
	}
	version := m.FlagInt("Debug Info Version")
	if version != upgrade.DebugVersion && sawDebugInfo && upgrade.StripDebugInfo(m) {
		warn("ignoring debug info with an invalid version (%d) in %s", version, m.Header().ID)
	}
	ctx := cmp.Or(opts.Context, context.Background())
	var err error
	if opts.Verify {
		if err = verify.ModuleContext(ctx, m); !IsFault(err) {
			return err
		}
	}
	if version != upgrade.DebugVersion || !sawDebugInfo {
		return err
	}
	// The fault may lie in the debug information alone, without which the module means the same.
	if invalid := verify.DebugInfo(m); invalid != nil {
		warn("ignoring invalid debug info in %s\n%v", m.Header().ID, invalid)
		if upgrade.StripDebugInfo(m); opts.Verify {
			return verify.ModuleContext(ctx, m)
		}
	}
	return err
}
