package cli

import (
	"context"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

// startBatch reads the command line of a command that works on each test in turn, and finds the tests.
// If there are none, the command is over and status is its exit status. The caller must close c.
func startBatch(
	ctx context.Context, call *tool.Call, tools map[string]tool.Func, usage string, declare func(*flagSet),
) (c *command, tests []*suite.Test, status int) {
	c, err := newCommand(call, tools)
	if err != nil {
		return c, nil, c.fail(err)
	}
	f := newFlagSet()
	f.heading("Flags")
	declare(f)
	f.define("-h, --help", "print this help", on(&c.help))
	f.heading("As for running tests")
	c.suiteFlags(f)
	if c.paths, err = f.parse(call.Args); err != nil {
		return c, nil, c.fail(err)
	}
	c.anchorPrograms(c.call)
	if err := c.validate(); err != nil {
		return c, nil, c.fail(err)
	}
	if c.help {
		c.print(usage, call.Name, &f.help)
		return c, nil, 0
	}
	if tests, err = c.discover(ctx); err != nil {
		return c, nil, c.fail(err)
	}
	return c, tests, 0
}

// inOrder works on several tests at once. Each job returns its report, and the reports run in the order of the tests.
func (c *command) inOrder(ctx context.Context, tests []*suite.Test, job func(*suite.Test) (report func())) {
	reports := make(chan chan func(), 64*c.workers)
	go func() {
		defer close(reports)
		var jobs errgroup.Group
		jobs.SetLimit(c.workers)
		for _, test := range tests {
			if ctx.Err() != nil {
				return
			}
			report := make(chan func(), 1)
			reports <- report
			jobs.Go(func() error { report <- job(test); return nil })
		}
	}()
	for pending := range reports {
		if report := <-pending; ctx.Err() == nil {
			report()
		}
	}
}

// shown shortens a path that is below the working directory.
func (c *command) shown(path string) string {
	if relative, err := filepath.Rel(c.call.Dir, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
