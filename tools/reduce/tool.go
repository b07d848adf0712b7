// Package reduce is `lithe reduce`: it shrinks a module and a pipeline while a command fails on them in the same way.
package reduce

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/tools/internal/testcase"
)

const interrupted = 130

// New returns the tool, whose commands can use the given tools in process.
func New(tools testscript.Tools) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		tools, stop := testscript.Isolate(call, tools) // A candidate may crash a tool in ways that the input did not.
		defer stop()
		r := &reducer{ctx: ctx, call: call, tools: tools, seconds: 60, tried: map[[32]byte]bool{}}
		if status, done := r.parseFlags(); done {
			return status
		}
		err := r.run()
		_, located := errors.AsType[*asm.Error](err)
		switch {
		case ctx.Err() != nil && r.best.module != "":
			r.call.Say("interrupted; the best result so far is in %s", r.output)
			return interrupted
		case located:
			r.call.Say("%v", err)
		case err != nil:
			r.call.Say("error: %v", err)
		default:
			r.call.Say("wrote %s: %d lines, after %d runs", r.output, strings.Count(r.best.text(), "\n"), r.runs)
			return 0
		}
		return 1
	}
}

func (r *reducer) parseFlags() (status int, done bool) {
	set := cmdline.Set{
		Usage: "[options] file.ll [-- command...]",
		Summary: "Shrinks a module while a command, or else its failing RUN line, fails in the same way, " +
			"and writes it as a test.",
		Examples: []string{
			"lithe reduce big.ll -- opt -O3 -check-semantics -disable-output",
			"lithe reduce tests/Transforms/GVN/failing.ll -o small.ll",
			"lithe reduce big.ll -- 'opt -O2 -S %s | lithe run'",
		},
	}
	set.String(&r.output, "o", "file", "Write the test here (default: NAME.reduced.ll beside the input)")
	set.Func("match", "regex", "Count any failure whose output matches this as the same",
		func(pattern string) (err error) {
			r.match, err = regexp.Compile(pattern)
			return err
		})
	set.Int(&r.seconds, "timeout", "Give up on one run of the command after this many seconds (default: 60)")
	call := *r.call
	if at := slices.Index(call.Args, "--"); at >= 0 {
		call.Args, r.words = call.Args[:at], call.Args[at+1:]
	}
	positional, status, done := set.Parse(call.Name, call.Args, call.ReadFile, call.Stdout, call.Stderr)
	if done {
		return status, true
	}
	if len(positional) != 1 {
		r.call.Say("error: give one input file, and any command after --")
		return 1, true
	}
	r.input = positional[0]
	if r.replaces = r.output != ""; !r.replaces {
		r.output = strings.TrimSuffix(strings.TrimSuffix(r.input, ".bc"), ".ll") + ".reduced.ll"
	}
	return 0, false
}

func (r *reducer) run() (err error) {
	source, err := r.read()
	if err != nil {
		return err
	}
	if r.probe, err = testscript.NewProbe(r.ctx, r.call, r.input, r.tools); err != nil {
		return err
	}
	defer r.probe.Close()
	if r.scratch, err = os.MkdirTemp(r.call.Getenv("TMPDIR"), "lithe-reduce-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(r.scratch)) }()
	r.timeout = time.Duration(r.seconds) * time.Second
	start, err := r.startingPoint(source)
	if err != nil {
		return err
	}
	if err := r.learnFailure(start); err != nil {
		return err
	}
	r.reduce()
	return cmp.Or(r.fault, r.ctx.Err())
}

func (r *reducer) read() ([]byte, error) {
	input, err := os.Stat(r.call.Path(r.input))
	if err != nil {
		return nil, err
	}
	if output, err := os.Stat(r.call.Path(r.output)); err == nil && os.SameFile(input, output) {
		return nil, fmt.Errorf("the output %s is the input; choose another with -o", r.output)
	}
	return r.call.ReadFile(r.input)
}

// startingPoint returns the input with the command line's command, or with its own RUN and CHECK lines.
func (r *reducer) startingPoint(source []byte) (start candidate, err error) {
	m, err := bitcode.Load(r.input, source, asm.Options{Verify: true})
	if err != nil {
		return start, err
	}
	if start.module, err = testcase.ModuleText(m); err != nil {
		return start, err
	}
	if len(r.words) == 0 {
		if !bytes.Contains(source, []byte("RUN:")) {
			return start, fmt.Errorf("%s has no RUN line; give a command after --", r.input)
		}
		_, start.checks = testcase.Directives(string(source))
		start.commands, err = r.probe.Commands(source)
		return start, err
	}
	command := r.words[0]
	if len(r.words) > 1 {
		command = strings.ReplaceAll(shellwords.Quote(r.words...), shellwords.Quote("%s"), "%s")
	}
	if strings.ContainsAny(command, "\r\n") {
		return start, errors.New("the command must be one line")
	}
	if !strings.Contains(command, "%s") {
		command += " %s"
	}
	start.commands = []string{command}
	r.dir, err = filepath.Abs(r.call.Path("."))
	return start, err
}
