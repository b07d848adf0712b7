// Package convert is the llvm-as and llvm-dis tools, which turn textual IR into bitcode and back.
package convert

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/internal/heap"
	"github.com/lithe/lithe/internal/terminal"
	"github.com/lithe/lithe/internal/version"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/testscript/tool"
)

// Assemble is llvm-as.
func Assemble(_ context.Context, call *tool.Call) int {
	c := &command{call: call, from: ".ll", to: ".bc", read: asm.Parse, write: bitcode.Write}
	set := cmdline.Set{
		Usage:    "[options] [file.ll]",
		Summary:  "Verifies IR and writes it as bitcode: file.ll to file.bc, standard input to standard output.",
		Examples: []string{"lithe llvm-as module.ll", "lithe llvm-as < module.ll | llc"},
	}
	c.options.Verify = true
	set.BoolFunc("disable-verify", "Do not verify the module", func(on bool) { c.options.Verify = !on })
	set.String(&c.options.DataLayout, "data-layout", "layout", "Replace the module's data layout")
	return c.main(&set)
}

// Disassemble is llvm-dis.
func Disassemble(_ context.Context, call *tool.Call) int {
	c := &command{call: call, from: ".bc", to: ".ll", read: bitcode.Read, write: asm.Print, writesText: true}
	set := cmdline.Set{
		Usage:    "[options] [file.bc...]",
		Summary:  "Writes bitcode as textual IR: file.bc to file.ll, standard input to standard output.",
		Examples: []string{"lithe llvm-dis module.bc", "clang -c -emit-llvm a.c -o - | lithe llvm-dis"},
	}
	set.BoolFunc("materialize-metadata", "No effect: all metadata is always read", func(bool) {}).Hidden()
	return c.main(&set)
}

// command is one run of either tool.
type command struct {
	call       *tool.Call
	from, to   string // the extensions of file names
	read       func(name string, data []byte, opts asm.Options) (*ir.Module, error)
	write      func(io.Writer, *ir.Module) error
	writesText bool

	options                            asm.Options
	output                             string
	force, disableOutput, printVersion bool
}

// stream is the file name of standard input or output.
const stream = "-"

func (c *command) main(set *cmdline.Set) int {
	set.String(&c.output, "o", "file", "Write to this file, or to standard output for -")
	set.Bool(&c.force, "f", "Write bitcode even to a terminal")
	set.Bool(&c.disableOutput, "disable-output", "Read the module, and do not write it")
	set.Bool(&c.printVersion, "version", "Print the version")
	inputs, status, done := set.Parse(c.call.Name, c.call.Args, c.call.ReadFile, c.call.Stdout, c.call.Stderr)
	if done {
		return status
	}
	c.options.AsWritten, c.options.ShareSource = true, true
	c.options.Warn = func(message string) { c.call.Say("warning: %s", message) }
	var located *asm.Error
	switch err := c.run(inputs); {
	case err == nil:
		return 0
	case errors.As(err, &located):
		c.call.Say("%v", err)
	default:
		c.call.Say("error: %v", err)
	}
	return 1
}

func (c *command) run(inputs []string) error {
	switch {
	case c.printVersion:
		_, err := io.WriteString(c.call.Stdout, version.AsLLVM())
		return err
	case len(inputs) == 0:
		inputs = []string{stream}
	case len(inputs) > 1 && c.output != "":
		return errors.New("-o cannot be used with more than one input file")
	}
	for _, input := range inputs {
		if err := c.convert(input); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) convert(input string) error {
	output := c.outputFor(input)
	if output == stream && !c.writesText && !c.force && !c.disableOutput && terminal.Is(c.call.Stdout) {
		return terminal.ErrBitcode
	}
	m, err := c.load(input)
	if err != nil || c.disableOutput {
		return err
	}
	if output == stream {
		return c.write(c.call.Stdout, m)
	}
	var converted bytes.Buffer
	if err := c.write(&converted, m); err != nil {
		return err
	}
	return atomicfile.Save(c.call, output, converted.Bytes())
}

func (c *command) outputFor(input string) string {
	switch {
	case c.output != "":
		return c.output
	case input == stream || c.call.IsStdin(input):
		return stream
	}
	return strings.TrimSuffix(input, c.from) + c.to
}

func (c *command) load(input string) (*ir.Module, error) {
	var data []byte
	var err error
	if input == stream {
		input = "<stdin>"
		data, err = io.ReadAll(c.call.Stdin)
	} else {
		data, err = c.call.ReadFile(input)
	}
	if err != nil {
		return nil, err
	}
	var m *ir.Module
	heap.Load(len(data), func() { m, err = c.read(input, data, c.options) })
	return m, err
}
