package opt

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer"
)

func (c *command) reportCrash(ctx context.Context, failure *optimizer.Failure) {
	c.call.Say("error: %v\n\n%s", failure, failure.Stack)
	path, step, err := c.saveReproducer(ctx)
	if err != nil {
		c.call.Say("note: no reproducer was saved: %v", err)
		return
	}
	c.call.Say("note: this is a bug in lithe. The IR from before the pass is saved; "+
		"to reproduce the panic, run\n  %s",
		shellwords.Quote("lithe", "opt", "-disable-output", "-passes="+step.Text, path))
}

// saveReproducer runs the pipeline twice more on one job, which costs nothing until a pass panics:
// once to count the steps up to the panic, and once to stop just before it.
func (c *command) saveReproducer(ctx context.Context) (path string, step *optimizer.Step, err error) {
	steps := 0
	if _, err = c.replay(ctx, func(_ *optimizer.Step, run func()) { steps++; run() }); err == nil {
		return "", nil, errors.New("the panic did not happen again")
	}
	m, err := c.replay(ctx, func(next *optimizer.Step, run func()) {
		if steps--; steps == 0 {
			step = next
			next.Fail("stopped to save the module")
		}
		run()
	})
	if step == nil {
		return "", nil, err
	}
	folder := c.call.Path(cmp.Or(c.crashDir, c.call.Getenv("TMPDIR"), os.TempDir()))
	path = filepath.Join(folder, "lithe-crash-"+strings.ToLower(rand.Text()[:8])+".ll")
	return path, step, c.save(path, m)
}

func (c *command) replay(ctx context.Context, hook optimizer.Hook) (*ir.Module, error) {
	m, pipeline, err := c.prepare(ctx, io.Discard)
	if err != nil {
		return nil, err
	}
	return m, pipeline.Run(ctx, m, optimizer.Config{Jobs: 1, Hooks: []optimizer.Hook{hook}})
}
