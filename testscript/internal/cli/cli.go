// Package cli is the command line of the runner.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/internal/terminal"
	"github.com/lithe/lithe/internal/version"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/internal/update"
	"github.com/lithe/lithe/testscript/internal/worker"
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
	call     *tool.Call // with an absolute Dir
	pool     *worker.Pool
	baseline baseline
	release  func() // ends the use of the tests that were last discovered
}

// newCommand must come first in a command, since a worker goes no further. The caller must close the result.
func newCommand(call *tool.Call, tools map[string]tool.Func) (*command, error) {
	c := &command{options: new(options), call: new(*call), release: func() {}}
	shareStreams(c.call)
	c.pool = worker.ForCommand(c.call, engine.WorkerTools(tools))
	c.workers = runtime.GOMAXPROCS(0)
	c.engine = engine.Engine{Tools: tools, Workers: c.pool, External: map[string]string{}}
	c.engine.TempDir = call.Getenv("TMPDIR")
	var err error
	c.call.Dir, err = filepath.Abs(call.Dir)
	return c, err
}

// close ends the workers, and lets lit's configuration clean up.
func (c *command) close() {
	c.pool.Stop()
	c.release()
	c.release = func() {}
}

// Main runs the tests that the call's arguments select.
func Main(ctx context.Context, call *tool.Call, tools map[string]tool.Func) int {
	c, err := newCommand(call, tools)
	defer c.close()
	if err == nil {
		err = c.parse(c.call)
	}
	switch {
	case err != nil:
		return c.fail(err)
	case c.help:
		c.print(usage, call.Name, &new(options).flags().help)
		return 0
	case c.version:
		c.print("%s\n", version.Line())
		return 0
	}
	if c.baseline, err = readBaseline(c.call, c.baselineFile); err != nil {
		return c.fail(err)
	}
	tests, err := c.discover(ctx)
	switch {
	case err != nil:
		return c.fail(err)
	case c.showTests || c.showSuites:
		c.console(0).List(tests, c.showSuites, c.showTests)
		return 0
	case c.watch:
		return c.watchAndRun(ctx, tests)
	}
	_, status := c.run(ctx, tests)
	return status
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

// discover finds the tests, after closing what served those before.
func (c *command) discover(ctx context.Context) ([]*suite.Test, error) {
	c.close()
	tests, release, err := suite.Discover(ctx, c.paths, suite.Options{
		Dir: c.call.Dir, Env: c.call.Env, Params: c.params, Path: c.searchPath, Warnings: c.call.Stderr,
	})
	if err != nil {
		return nil, err
	}
	if c.release = release; len(tests) == 0 {
		c.close()
		return nil, fmt.Errorf("no tests in %s", strings.Join(c.paths, ", "))
	}
	return tests, nil
}

func (c *command) console(total int) *report.Console {
	onTerminal := terminal.Is(c.call.Stdout) && c.call.Getenv("TERM") != "dumb"
	bar := onTerminal && !c.noBar && !c.quiet
	console := &report.Console{
		Out:       c.call.Stdout,
		Total:     total,
		Color:     c.color == "always" || c.color == "auto" && onTerminal && c.call.Getenv("NO_COLOR") == "",
		Bar:       bar,
		EveryLine: !bar && !c.quiet && !c.succinct,
		Quiet:     c.quiet,
		Details:   !c.quiet || c.verbose,
		AllSteps:  c.verbose || c.showAll,
		ShowAll:   c.showAll,
		Listed:    c.listed,
		Reproduce: c.reproduce,
		Update:    c.updateCommand,
		Known:     c.baseline.knows,
	}
	if inGitHubActions(c.call) {
		console.Workspace = cmp.Or(c.call.Getenv("GITHUB_WORKSPACE"), c.call.Dir)
	}
	return console
}

// reproduce returns a command that runs one test again from the same folder.
func (c *command) reproduce(test *suite.Test) string {
	flags := c.reproducingFlags()
	if c.repeat > 1 {
		flags = append(flags, "--repeat="+strconv.Itoa(c.repeat))
	}
	return c.call.Name + " " + shellwords.Quote(append(flags, "-v", c.argument(test))...)
}

// updateCommand returns a command that writes a test's checks again, or "" if none is needed or can.
func (c *command) updateCommand(test *suite.Test) string {
	if source, err := os.ReadFile(test.Path); err != nil || c.updateTests || !update.Helps(source) {
		return ""
	}
	return "lithe update " + shellwords.Quote(append(c.reproducingFlags(), c.argument(test))...)
}

// argument returns the path that selects a test.
func (c *command) argument(test *suite.Test) string {
	// lit finds a test's configuration from its place in the build tree.
	path := filepath.Join(test.Dir, filepath.Base(test.Path))
	if short := c.shown(path); !strings.ContainsAny(short[:1], "-@") { // Either would be read as something else.
		return short
	}
	return path
}
