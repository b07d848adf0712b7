package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/update"
)

// updateFailures is --update-tests. As under lit, a test that was updated still counts as failed in this run.
func (c *command) updateFailures(ctx context.Context, results []engine.Result, console *report.Console) {
	var updated []string
	for _, r := range results {
		if r.Code != engine.Fail || ctx.Err() != nil {
			continue
		}
		if path, err := c.updateFailure(ctx, &r); err != nil {
			_, _ = io.WriteString(c.call.Stderr, report.Problems(c.shown(r.Test.Path), err))
		} else {
			updated = append(updated, c.shown(path))
		}
	}
	console.Section("Updated Files", updated)
}

// updateFailure returns the path of the file that it changed.
func (c *command) updateFailure(ctx context.Context, r *engine.Result) (string, error) {
	if rewrite := r.Rewrite; rewrite != nil {
		if current, err := os.ReadFile(rewrite.Path); err != nil || !bytes.Equal(current, rewrite.Old) {
			return "", fmt.Errorf("not updated: %s has changed since the test ran", c.shown(rewrite.Path))
		}
		return rewrite.Path, atomicfile.Write(rewrite.Path, rewrite.New)
	}
	if !r.StaleChecks {
		return "", errors.New("not updated: neither generated checks nor a diff with an expected file failed")
	}
	change, err := update.Plan(ctx, &c.engine, r.Test, update.Options{})
	switch {
	case err != nil:
		return "", err
	case !change.Changed():
		return "", errors.New("not updated: " + cmp.Or(change.Skipped, "the generated checks are current"))
	}
	return r.Test.Path, change.Apply()
}
