package cli

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/internal/update"
	"github.com/lithe/lithe/testscript/tool"
)

const updateUsage = `Usage: %[1]s [FLAGS] PATH...

Writes the CHECK lines of each test at or under the paths from the output of its RUN lines.
A test whose first line names one of LLVM's update scripts gets that script's format.
A test whose checks a person wrote is left alone, and an output that the prover refutes is not recorded.

Examples:
  %[1]s -passes=instcombine new.ll   turn a module into a test
  %[1]s tests                        refresh the generated tests of a suite
  %[1]s --diff tests                 show what that would change
  %[1]s --force old.ll               replace checks that a person wrote
%[2]s
The exit status is 0 on success, 1 if a test cannot be updated or --diff finds a change, and 2 if the run cannot start.
`

// Update writes the checks of the tests that the call's arguments select.
func Update(ctx context.Context, call *tool.Call, tools map[string]tool.Func) int {
	var options update.Options
	var diffOnly bool
	c, tests, status := startBatch(ctx, call, tools, updateUsage, func(f *flagSet) {
		f.define("--passes PIPELINE", "write a RUN line for these passes into a file that has none",
			text(&options.Passes))
		f.define("--opt-arg ARGUMENT", "add an argument, such as -mtriple=amdgcn, to that line", each(&options.OptArgs))
		f.define("--check-globals", "check variables, attribute groups and metadata too, from now on",
			on(&options.CheckGlobals))
		f.define("--force", "replace checks that a person wrote", on(&options.Force))
		f.define("--no-prove", "record an output without asking whether it is a miscompile", on(&options.NoProof))
		f.define("--diff", "print the changes instead of making them", on(&diffOnly))
	})
	defer c.close()
	if len(tests) == 0 {
		return status
	}
	if len(options.OptArgs) > 0 && options.Passes == "" {
		return c.fail(errors.New("--opt-arg goes with --passes"))
	}
	tally := updateTally{command: c, diffOnly: diffOnly}
	c.inOrder(ctx, tests, func(test *suite.Test) func() {
		change, err := update.Plan(ctx, &c.engine, test, options)
		return func() { tally.settle(test, &change, err) }
	})
	verb := "updated"
	if diffOnly {
		verb = "out of date"
	}
	c.print("%d %s, %d up to date, %d left alone, %d failed\n",
		tally.changed, verb, tally.current, tally.skipped, tally.failed)
	return batchStatus(ctx, tally.failed > 0 || diffOnly && tally.changed > 0)
}

// updateTally counts what became of the tests.
type updateTally struct {
	*command
	diffOnly                          bool
	changed, current, skipped, failed int
}

// settle makes or shows the change that was planned for a test, or tells why there is none.
func (t *updateTally) settle(test *suite.Test, change *update.Change, err error) {
	path := t.shown(test.Path)
	if change.Skipped != "" && t.named(test) {
		err = errors.New("not updated: " + change.Skipped)
	} else if err == nil && change.Changed() && !t.diffOnly {
		err = change.Apply()
	}
	for _, warning := range change.Warnings {
		_, _ = io.WriteString(t.call.Stderr,
			strings.Replace(report.Problems(path, warning), " error: ", " warning: ", 1))
	}
	switch {
	case err != nil:
		t.failed++
		_, _ = io.WriteString(t.call.Stderr, report.Problems(path, err))
	case change.Skipped != "":
		t.skipped++
	case !change.Changed():
		t.current++
	case t.diffOnly:
		t.changed++
		name := filepath.ToSlash(path)
		t.console(0).PrintUntrusted(udiff.Unified(name, name, string(change.Old), string(change.New)))
	default:
		t.changed++
		t.console(0).PrintUntrusted("updated " + report.Plain(path) + "\n")
	}
}

// named reports whether the command line names the test itself, and not only a folder that holds it.
func (c *command) named(test *suite.Test) bool {
	return slices.ContainsFunc(c.paths, func(path string) bool {
		return filename.Absolute(c.call.Dir, path) == test.Path
	})
}

func batchStatus(ctx context.Context, failed bool) int {
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case failed:
		return exitFailures
	}
	return 0
}
