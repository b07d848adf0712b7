// Package cli is the command line of the runner.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/lithe/lithe/internal/version"
	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

const (
	exitFailures    = 1
	exitUsage       = 2
	exitInterrupted = 130
)

const usage = `Usage: %[1]s [FLAGS] PATH...

Runs the RUN lines of each test at or under the paths.

Examples:
  %[1]s tests                            run a suite
  %[1]s -v tests/one.ll                  run one test and show each RUN line that it ran
  %[1]s --tool opt=opt-22 tests          run it with LLVM's opt
  %[1]s --builtin FileCheck build/test   run a lit suite with the built-in FileCheck
%[2]s
The exit status is 0 if no test fails, 1 if one does, and 2 if the run cannot start.
`

// command is one invocation.
type command struct {
	*options
	call *tool.Call // with an absolute Dir
}

// Main runs the tests that the call's arguments select.
func Main(ctx context.Context, call *tool.Call, tools map[string]tool.Func) int {
	c := command{call: new(*call)}
	var err error
	if c.call.Dir, err = filepath.Abs(call.Dir); err != nil {
		return c.fail(err)
	}
	if c.options, err = parseOptions(c.call, tools); err != nil {
		return c.fail(err)
	}
	switch {
	case c.help:
		c.print(usage, call.Name, &new(options).flags().help)
		return 0
	case c.version:
		c.print("%s\n", version.Line())
		return 0
	case c.watch:
		return c.watchAndRun(ctx)
	}
	tests, err := c.discover(ctx)
	if err != nil {
		return c.fail(err)
	}
	if c.showTests || c.showSuites {
		c.list(tests)
		return 0
	}
	return c.run(ctx, tests)
}

func (c *command) print(format string, args ...any) {
	_, _ = fmt.Fprintf(c.call.Stdout, format, args...)
}

func (c *command) fail(err error) int {
	if _, placed := errors.AsType[*suite.FileError](err); !placed {
		err = fmt.Errorf("%s: error: %w", c.call.Name, err)
	}
	_, _ = fmt.Fprintln(c.call.Stderr, err)
	return exitUsage
}

func (c *command) discover(ctx context.Context) ([]*suite.Test, error) {
	tests, err := suite.Discover(ctx, c.paths, suite.Options{
		Dir: c.call.Dir, Env: c.call.Env, Params: c.params, Path: c.searchPath, Warnings: c.call.Stderr,
	})
	if err == nil && len(tests) == 0 {
		err = fmt.Errorf("no tests in %s", strings.Join(c.paths, ", "))
	}
	return tests, err
}

func (c *command) list(tests []*suite.Test) {
	if c.showSuites {
		c.print("-- Test Suites --\n")
		counts := map[suite.Suite]int{}
		for _, test := range tests {
			counts[*test.Suite]++
		}
		for _, test := range tests {
			if s := *test.Suite; counts[s] > 0 {
				c.print("  %s - %d tests\n    Source Root: %s\n", s.Name, counts[s], s.Root)
				delete(counts, s)
			}
		}
	}
	if c.showTests {
		c.print("-- Available Tests --\n")
		for _, test := range tests {
			c.print("  %s\n", test.FullName())
		}
	}
}

func (c *command) console(total int) *report.Console {
	terminal := isTerminal(c.call.Stdout) && c.call.Getenv("TERM") != "dumb"
	bar := terminal && !c.noBar && !c.quiet
	console := &report.Console{
		Out:       c.call.Stdout,
		Total:     total,
		Color:     c.color == "always" || c.color == "auto" && terminal && c.call.Getenv("NO_COLOR") == "",
		Bar:       bar,
		EveryLine: !bar && !c.quiet && !c.succinct,
		Quiet:     c.quiet,
		Details:   !c.quiet || c.verbose,
		AllSteps:  c.verbose || c.showAll,
		ShowAll:   c.showAll,
		Listed:    c.listed,
		Reproduce: c.reproduce,
		Update:    c.updateCommand,
	}
	if c.call.Getenv("GITHUB_ACTIONS") == "true" {
		console.Workspace = c.call.Getenv("GITHUB_WORKSPACE")
	}
	return console
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// reproduce returns a command that runs one test again from the same folder.
func (c *command) reproduce(test *suite.Test) string {
	return c.call.Name + " " + shell.Quote(append(c.reproducingFlags(), "-v", c.argument(test))...)
}

// updateCommand returns a command that writes a test's checks again.
func (c *command) updateCommand(test *suite.Test) string {
	return "lithe update " + shell.Quote(append(c.reproducingFlags(), c.argument(test))...)
}

// argument returns the path that selects a test.
func (c *command) argument(test *suite.Test) string {
	// lit finds a test's configuration from its place in the build tree.
	path := filepath.Join(test.Dir, filepath.Base(test.Path))
	if relative, err := filepath.Rel(c.call.Dir, path); err == nil && filepath.IsLocal(relative) && !strings.ContainsAny(relative[:1], "-@") {
		path = relative
	}
	return path
}
