// Package run is `lithe run`: it executes a function of a module in the interpreter.
package run

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/testscript/tool"
)

// command is one run of the tool.
type command struct {
	call                *tool.Call
	backends            []optimizer.Backend
	input, entry        string
	args                []string
	triple              string
	launch              launchFlags
	strictAlignment     bool
	checkUniformity     bool
	maxSteps, maxMemory int

	module  *ir.Module
	machine *interp.Machine
	out     *bufio.Writer
	buffers []buffer
}

// New returns the tool with these back ends. It exits with what main returns, or with 1 if the program cannot run to
// its end.
func New(backends ...optimizer.Backend) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		c := &command{call: call, backends: backends, out: bufio.NewWriter(call.Stdout)}
		c.maxSteps, c.maxMemory = interp.DefaultMaxSteps, interp.DefaultMaxMemory>>20
		return c.main(ctx)
	}
}

func (c *command) main(ctx context.Context) int {
	if status, done := c.parseFlags(); done {
		return status
	}
	status, err := c.run(ctx)
	if err = errors.Join(err, c.out.Flush()); err != nil {
		// There is nowhere else to report to.
		c.call.Say("%s", c.describe(err))
		return 1
	}
	return status
}

func (c *command) parseFlags() (status int, done bool) {
	set := cmdline.Set{
		Usage:   "[options] file.ll [--] [argument...]",
		Summary: "Executes main, or another function, and stops at undefined behaviour.",
		Examples: []string{
			"lithe run program.ll",
			"lithe run --entry=gcd math.ll 12 18",
			"lithe run --entry=sort sort.ll 'i32:3,1,2' 3",
			"lithe run --grid=4 --block=128 --entry=scale kernel.ll 'float:0..511' 2",
			"lithe run --wave=32 --check-uniformity --entry=kernel kernel.ll 'i32:0*32'",
		},
	}
	set.String(&c.entry, "entry", "function",
		"Run this function with the arguments, and print its result (default: main, or the only function)").
		Alias("entry-function")
	c.launch.declare(&set)
	set.Bool(&c.checkUniformity, "check-uniformity",
		"Fail if a value that the uniformity analysis calls uniform differs between active lanes")
	set.Bool(&c.strictAlignment, "strict-alignment",
		"Stop at a misaligned access, instead of warning once for each instruction")
	set.String(&c.triple, "mtriple", "triple", "Replace the module's target triple")
	set.Int(&c.maxSteps, "max-steps", fmt.Sprintf("Stop after this many instructions (default: %d)", c.maxSteps))
	set.Int(&c.maxMemory, "max-memory",
		fmt.Sprintf("Stop if the program uses more than this many MiB (default: %d)", c.maxMemory))
	positional, status, done := set.Parse(c.call.Name, c.call.Args, c.call.ReadFile, c.call.Stdout, c.call.Stderr)
	if c.input = "-"; len(positional) > 0 {
		c.input, c.args = positional[0], positional[1:]
	}
	return status, done
}

func (c *command) describe(err error) string {
	var located *asm.Error
	var stop *interp.Stop
	switch {
	case errors.As(err, &located):
		return err.Error()
	case errors.As(err, &stop) && stop.Other != nil:
		return fmt.Sprintf("error: %v\n%s\n  and %s", err, c.place(stop.Instr), strings.TrimSpace(c.place(stop.Other)))
	case errors.As(err, &stop) && stop.Instr != nil:
		return fmt.Sprintf("error: %v\n%s", err, c.place(stop.Instr))
	}
	return "error: " + err.Error()
}

func (c *command) place(in *ir.Instr) string {
	p := asm.NewPrinter(c.module)
	return fmt.Sprintf("  in @%s, block %s:\n    %s", in.Func().Name(), p.Operand(in.Block()),
		strings.TrimSpace(p.Instr(in)))
}

// warnOnce is for misaligned accesses, which C programs make through pointers into packed structs.
func (c *command) warnOnce() func(*interp.Stop) {
	warned := map[*ir.Instr]bool{}
	return func(stop *interp.Stop) {
		if !warned[stop.Instr] {
			warned[stop.Instr] = true
			c.call.Say("warning: %v\n%s", stop, c.place(stop.Instr))
		}
	}
}

func (c *command) read() (err error) {
	var source []byte
	name := c.input
	if name == "-" {
		name = "<stdin>"
		source, err = io.ReadAll(c.call.Stdin)
	} else {
		source, err = c.call.ReadFile(name)
	}
	if err == nil {
		c.module, err = bitcode.Load(name, source, asm.Options{Triple: c.triple, Verify: true})
	}
	return err
}

func (c *command) findEntry() (*ir.Function, error) {
	defined := c.module.Definitions()
	name := strings.TrimPrefix(c.entry, "@")
	if name == "" && len(defined) == 1 {
		return defined[0], nil
	} else if name == "" {
		name = "main"
	}
	var names []string
	for _, f := range defined {
		if f.Name() == name {
			return f, nil
		}
		names = append(names, f.Name())
	}
	if nearest, ok := suggest.Nearest(name, names); ok {
		return nil, fmt.Errorf("the module does not define @%s; did you mean --entry=%s?", name, nearest)
	}
	return nil, fmt.Errorf("the module does not define @%s; choose a function with --entry", name)
}

func (c *command) run(ctx context.Context) (status int, err error) {
	const mostMiB = 1 << 20
	switch {
	case c.maxSteps <= 0 || c.maxMemory <= 0 || c.maxMemory > mostMiB:
		return 0, fmt.Errorf("--max-steps must be positive, and --max-memory between 1 and %d", mostMiB)
	case c.checkUniformity && !c.launch.isForGPU():
		return 0, errors.New("--check-uniformity needs --wave=32 or --wave=64, or a launch with --block")
	}
	if err := c.read(); err != nil {
		return 0, err
	}
	f, err := c.findEntry()
	if err != nil {
		return 0, err
	}
	c.machine = interp.New(c.module, interp.Options{
		MaxSteps: int64(c.maxSteps), MaxMemory: int64(c.maxMemory) << 20, Stdout: c.out, Stderr: c.call.Stderr,
	})
	if !c.strictAlignment {
		c.machine.Misaligned = c.warnOnce()
	}
	if f.Name() == "main" && c.entry == "" && !c.launch.isForGPU() {
		status, err = c.runProgram(ctx, f)
	} else {
		err = c.runFunction(ctx, f)
	}
	if stop, ok := errors.AsType[*interp.Stop](err); ok && stop.Cause == interp.Exited {
		return stop.Status & 0xff, nil
	}
	return status & 0xff, err
}
