package cli

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/internal/update"
	"github.com/lithe/lithe/testscript/tool"
)

const updateUsage = `Usage: %[1]s [FLAGS] PATH...

Writes the CHECK lines of each test at or under the paths from the output of its RUN lines.
A test whose checks a person wrote is left alone.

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
		f.define("--passes PIPELINE", "write a RUN line for these passes into a file that has none", text(&options.Passes))
		f.define("--opt-arg ARGUMENT", "add an argument, such as -mtriple=amdgcn, to that line", each(&options.OptArgs))
		f.define("--check-globals", "check variables, attribute groups and metadata too, from now on", on(&options.CheckGlobals))
		f.define("--force", "replace checks that a person wrote", on(&options.Force))
		f.define("--diff", "print the changes instead of making them", on(&diffOnly))
	})
	defer c.close()
	if len(tests) == 0 {
		return status
	}
	if len(options.OptArgs) > 0 && options.Passes == "" {
		return c.fail(errors.New("--opt-arg goes with --passes"))
	}
	var changed, current, skipped, failed int
	c.inOrder(ctx, tests, func(test *suite.Test) func() {
		change, err := update.Plan(ctx, &c.engine, test, options)
		return func() {
			path := c.shown(test.Path)
			if change.Skipped != "" && c.named(test) {
				err = errors.New("not updated: " + change.Skipped)
			} else if err == nil && change.Changed() && !diffOnly {
				err = change.Apply()
			}
			for _, warning := range change.Warnings {
				_, _ = io.WriteString(c.call.Stderr, strings.Replace(report.Problems(path, warning), " error: ", " warning: ", 1))
			}
			switch {
			case err != nil:
				failed++
				_, _ = io.WriteString(c.call.Stderr, report.Problems(path, err))
			case change.Skipped != "":
				skipped++
			case !change.Changed():
				current++
			case diffOnly:
				changed++
				c.print("%s", udiff.Unified(filepath.ToSlash(path), filepath.ToSlash(path), string(change.Old), string(change.New)))
			default:
				changed++
				c.print("updated %s\n", report.Plain(path))
			}
		}
	})
	verb := "updated"
	if diffOnly {
		verb = "out of date"
	}
	c.print("%d %s, %d up to date, %d left alone, %d failed\n", changed, verb, current, skipped, failed)
	return batchStatus(ctx, failed > 0 || diffOnly && changed > 0)
}

// named reports whether the command line names the test itself, and not only a folder that holds it.
func (c *command) named(test *suite.Test) bool {
	return slices.ContainsFunc(c.paths, func(path string) bool { return filepath.Clean(c.call.Path(path)) == test.Path })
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
