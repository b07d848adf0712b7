// Package fuzz is `lithe fuzz`: mutation fuzzing of an optimizer with its own test suite as the seeds.
//
// A test holds a function on which some transformation just fires or just does not, so a small change to it is far
// more likely to meet a mistake than a random program is. The idea is that of Fan and Regehr, "High-Throughput,
// Formal-Methods-Assisted Fuzzing for LLVM" (CGO 2024).
//
// A round picks one function and one of its test's pipelines (seeds.go), makes mutants of it (mutate.go), has each
// optimized and judged (judge.go), and reduces each new failure to a test (findings.go).
package fuzz

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
)

// The exit statuses.
const (
	nothingFound = 0
	failureFound = 1
	badInput     = 2
)

type options struct {
	paths    []string
	seed     uint64
	duration time.Duration
	mutants  int // 0 means as many as fit the time
	jobs     int
	timeout  time.Duration
	folder   string
	passes   string // replaces each test's pipeline
	program  string // replaces the built-in opt
	prove    bool
}

// New returns the tool, which finds opt and reduce among the given tools.
func New(tools testscript.Tools) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		tools, stop := testscript.Isolate(call, tools) // A mutant may exhaust memory or the stack.
		defer stop()
		c := &campaign{call: call, tools: tools}
		if status, done := c.parseFlags(); done {
			return status
		}
		if err := c.run(ctx); err != nil {
			c.call.Say("error: %v", err)
			return badInput
		}
		if c.findings.count() > 0 {
			return failureFound
		}
		return nothingFound
	}
}

func (c *campaign) parseFlags() (status int, done bool) {
	c.options = options{seed: 1, jobs: runtime.GOMAXPROCS(0), timeout: 30 * time.Second, folder: "fuzz-findings"}
	set := cmdline.Set{
		Usage:   "[options] TESTS...",
		Summary: "Mutates the functions of .ll tests, runs their own pipelines, and writes each failure as a test.",
		Examples: []string{
			"lithe fuzz tests/Transforms",
			"lithe fuzz --time 10m --seed 7 --tool opt=opt-22 llvm/test/Transforms/InstCombine",
			"lithe fuzz --passes 'default<O3>' --mutants 10000 tests",
		},
	}
	c.declare(&set)
	c.paths, status, done = set.Parse(c.call.Name, c.call.Args, c.call.ReadFile, c.call.Stdout, c.call.Stderr)
	switch {
	case done && status == 0:
		return 0, true
	case done:
		return badInput, true
	case len(c.paths) == 0:
		c.call.Say("error: name the tests, or their folders")
		return badInput, true
	case c.jobs < 1 || c.mutants < 0:
		c.call.Say("error: -j and --mutants need positive numbers")
		return badInput, true
	}
	if c.duration == 0 && c.mutants == 0 {
		c.duration = time.Minute
	}
	return 0, false
}

func (o *options) declare(set *cmdline.Set) {
	set.Func("seed", "N", "Choose the mutants; the same seed and tests give the same ones (default: 1)",
		func(value string) (err error) {
			o.seed, err = strconv.ParseUint(value, 10, 64)
			return err
		})
	set.Func("time", "duration", "Stop after this long, as in 90s or 1h (default: 1m)", duration(&o.duration))
	set.Int(&o.mutants, "mutants", "Stop after this many mutants")
	set.Int(&o.jobs, "j", "Try this many mutants at once (default: one for each processor)").Prefix()
	set.Func("timeout", "duration", "Count a run that takes longer as a hang (default: 30s)", duration(&o.timeout))
	set.String(&o.folder, "o", "folder", "Write the failures here (default: fuzz-findings)")
	set.String(&o.passes, "passes", "pipeline", "Run this pipeline in place of each test's own")
	set.Bool(&o.prove, "prove", "Judge with -check-semantics=prove, which is slower and misses less")
	set.Func("tool", "opt=PROGRAM", "Fuzz an external optimizer", func(value string) error {
		program, isOpt := strings.CutPrefix(value, "opt=")
		if !isOpt || program == "" {
			return errors.New("expected opt=PROGRAM")
		}
		o.program = program
		return nil
	})
}

func duration(d *time.Duration) func(string) error {
	return func(value string) (err error) {
		if *d, err = time.ParseDuration(value); err == nil && *d <= 0 {
			return errors.New("the time must be positive")
		}
		return err
	}
}

func (c *campaign) run(ctx context.Context) (err error) {
	if c.seeds, err = findSeeds(c.call, c.paths, c.passes); err != nil {
		return err
	}
	if c.scratch, err = os.MkdirTemp(c.call.Getenv("TMPDIR"), "lithe-fuzz-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(c.scratch)) }()
	if err := c.fuzz(ctx); err != nil {
		return err
	}
	return c.summarize()
}
