// Package opt is the opt tool: it reads a module, runs a pipeline on it and prints it.
package opt

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/internal/heap"
	"github.com/lithe/lithe/internal/terminal"
	"github.com/lithe/lithe/internal/version"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/testscript/tool"
)

// New returns the tool with these back ends and plugins. It exits with 0, with 1 for bad input or flags, and with 70 if
// a pass panics.
func New(extensions ...optimizer.Extension) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		c := &command{call: call, extensions: extensions}
		if status, done := c.parseFlags(); done {
			return status
		}
		err := c.run(ctx)
		var located *asm.Error
		var failure *optimizer.Failure
		switch {
		case err == nil:
			return 0
		case errors.As(err, &failure) && failure.Stack != nil:
			c.reportCrash(ctx, failure)
			return tool.Crashed
		case errors.As(err, &located):
			c.call.Say("%v", err)
		default:
			c.call.Say("error: %v", err)
		}
		return 1
	}
}

// command is one run of the tool.
type command struct {
	flags
	call       *tool.Call
	extensions []optimizer.Extension
	source     []byte
	semantics  semanticsTally
}

func (c *command) run(ctx context.Context) error {
	if c.printPasses {
		return c.listPasses()
	}
	if c.printVersion {
		_, err := io.WriteString(c.call.Stdout, version.AsLLVM())
		return err
	}
	if c.writesModule() && !c.text && !c.force && c.output == "-" && terminal.Is(c.call.Stdout) {
		return fmt.Errorf("%w; -S writes text", terminal.ErrBitcode)
	}
	if err := c.read(); err != nil {
		return err
	}
	m, pipeline, err := c.prepare(ctx, c.call.Stderr)
	if err != nil {
		return err
	}
	if c.printPipeline {
		_, err := fmt.Fprintln(c.call.Stdout, pipeline)
		return err
	}
	if err := c.optimize(ctx, m, pipeline); err != nil {
		return err
	}
	if err := c.concludeSemantics(ctx, m); err != nil {
		return err
	}
	return c.write(ctx, m)
}

func (c *command) read() (err error) {
	if c.input == "-" {
		c.source, err = io.ReadAll(c.call.Stdin)
	} else {
		heap.Prefault(c.memoryNeeded)
		c.source, err = c.call.ReadFile(c.input)
	}
	return err
}

// memoryNeeded guesses how many bytes the run allocates before its first collection.
func (c *command) memoryNeeded() int64 {
	if c.call.IsStdin(c.input) { // Under a runner, asking for its path would drain it.
		return 0
	}
	file, err := os.Stat(c.call.Path(c.input))
	if err != nil {
		return 0 // Reading reports it.
	}
	const moduleBytes, garbageBytes = 7, 112 // for each byte of input
	if c.passes == "" {
		return moduleBytes * file.Size()
	}
	return moduleBytes*file.Size() + min(garbageBytes*file.Size(), int64(heap.OneJob))
}

func (c *command) inputName() string {
	if c.input == "-" {
		return "<stdin>"
	}
	return c.input
}

func (c *command) optimize(ctx context.Context, m *ir.Module, pipeline *optimizer.Pipeline) error {
	out := bufio.NewWriter(c.call.Stderr)
	defer func() { _ = out.Flush() }() // There is nowhere left to report a failure of standard error.
	config, finish := c.instrument(out)
	before := edits(m)
	err := pipeline.Run(ctx, m, config)
	if err = cmp.Or(err, finish()); err != nil || c.disableVerify || edits(m) == before {
		return err
	}
	if err = verify.ModuleContext(ctx, m); err != nil && ctx.Err() == nil {
		return fmt.Errorf("the pipeline has made the module invalid; -verify-each names the pass\n%w", err)
	}
	return err
}

// edits counts all edits of a module.
func edits(m *ir.Module) [2]uint64 {
	total := [2]uint64{m.Edits()}
	for _, f := range m.Functions() {
		total[1] += f.Edits()
	}
	return total
}

// writesModule reports whether the module is wanted. With -refines the verdict is the result, unless a flag asks for
// more.
func (c *command) writesModule() bool {
	onlyJudges := c.original != "" && !c.text && c.output == "-"
	return !c.disableOutput && !c.printPipeline && !onlyJudges && c.output != os.DevNull
}

func (c *command) write(ctx context.Context, m *ir.Module) error {
	write := func(w io.Writer, m *ir.Module) error {
		if c.text {
			return asm.Print(untilDone{ctx, w}, m)
		}
		return bitcode.WriteContext(ctx, w, m)
	}
	switch {
	case !c.writesModule():
		return nil
	case c.output == "-":
		return write(c.call.Stdout, m)
	}
	return c.saveAs(write, c.output, m)
}

// untilDone is a writer that fails once a context is done, which stops the printer.
type untilDone struct {
	ctx context.Context
	w   io.Writer
}

func (u untilDone) Write(data []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.w.Write(data)
}

func (c *command) save(name string, m *ir.Module) error { return c.saveAs(asm.Print, name, m) }

func (c *command) saveAs(write func(io.Writer, *ir.Module) error, name string, m *ir.Module) error {
	var data bytes.Buffer
	if err := write(&data, m); err != nil {
		return err
	}
	return atomicfile.Save(c.call, name, data.Bytes())
}
