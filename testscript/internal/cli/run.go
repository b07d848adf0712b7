package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/suite"
)

// run selects from the tests, runs them, reports, and returns the results and the exit status.
func (c *command) run(ctx context.Context, tests []*suite.Test) ([]engine.Result, int) {
	history := loadHistory(c.call, tests)
	selected, err := c.selectTests(tests, history)
	if err != nil {
		return nil, c.fail(err)
	}
	results := make([]engine.Result, len(tests))
	for i, test := range tests {
		results[i] = engine.Result{Test: test, Code: engine.Excluded}
	}
	for _, i := range selected {
		results[i].Code, results[i].Message = engine.Skipped, "the run was stopped"
	}
	console, start := c.console(len(selected)), time.Now()
	failures := c.execute(ctx, results, selected, console)
	elapsed := time.Since(start)
	if c.updateTests {
		c.updateFailures(ctx, results, console)
	}
	c.listChanges(results, console)
	console.Finish(results, elapsed)
	wasSkipped := func(r engine.Result) bool { return r.Code == engine.Skipped }
	if c.maxTime > 0 && elapsed >= c.maxTime && slices.ContainsFunc(results, wasSkipped) {
		_, _ = fmt.Fprintf(c.call.Stderr, "%s: warning: --max-time ran out, so tests were skipped\n", c.call.Name)
	}
	if c.timeTests {
		console.Slowest(results)
	}
	if !c.skipHistory && !c.engine.NoExecute {
		if err := history.save(results); err != nil {
			_, _ = fmt.Fprintf(c.call.Stderr, "%s: warning: cannot record the test times: %v\n", c.call.Name, err)
		}
	}
	switch err := c.writeReports(results, elapsed); {
	case err != nil:
		return results, c.fail(err)
	case ctx.Err() != nil:
		return results, exitInterrupted
	case failures > 0 && !c.ignoreFail:
		return results, exitFailures
	}
	return results, 0
}

// execute runs the selected entries of results, fills them in and counts the failures that the baseline lacks.
func (c *command) execute(ctx context.Context, results []engine.Result, selected []int, console *report.Console) int {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if c.maxTime > 0 {
		defer time.AfterFunc(c.maxTime, stop).Stop()
	}
	e := c.engine
	e.Color, e.ExpectFail = console.Color, c.expectsFailure
	e.KeepMismatch, e.ProposeRewrites, e.ListPrograms = c.htmlFile != "", c.updateTests, c.watch
	var (
		failures int
		next     atomic.Int64
		mu       sync.Mutex // guards console and failures
		running  sync.WaitGroup
	)
	workers := min(c.workers, len(selected))
	console.Start(workers)
	for range workers {
		running.Go(func() {
			for n := next.Add(1); n <= int64(len(selected)) && ctx.Err() == nil; n = next.Add(1) {
				result := &results[selected[n-1]]
				*result = e.Repeat(ctx, result.Test, c.repeat)
				mu.Lock()
				console.Add(result)
				switch {
				case !result.Code.IsFailure():
					result.Steps, result.Mismatch = nil, nil // Memory must not grow with a passing suite's output.
				case !c.baseline.knows(result.Test):
					if failures++; failures == c.maxFailures {
						stop()
					}
				}
				mu.Unlock()
			}
		})
	}
	running.Wait()
	return failures
}

// listChanges names the tests whose verdict differs from the baseline's, or from one repetition to the next.
func (c *command) listChanges(results []engine.Result, console *report.Console) {
	var flaky, mended, fresh []string
	for _, r := range results {
		known := c.baseline.knows(r.Test)
		switch {
		case known && (r.Code == engine.Pass || r.Code == engine.FlakyPass):
			mended = append(mended, r.Test.FullName())
		case c.baseline != nil && !known && r.Code.IsFailure():
			fresh = append(fresh, r.Test.FullName())
		}
		if r.Flakiness != "" {
			flaky = append(flaky, r.Test.FullName()+" ("+r.Flakiness+")")
		}
	}
	console.Section("Flaky Tests", flaky)
	console.Section("Mended Tests", mended)
	console.Section("Newly Failing Tests", fresh)
}

func (c *command) writeReports(results []engine.Result, elapsed time.Duration) error {
	page := func(listed []engine.Result, elapsed time.Duration) ([]byte, error) {
		return report.HTML(results, listed, elapsed)
	}
	listed := results
	if c.failuresOnly {
		listed = slices.DeleteFunc(slices.Clone(results), func(r engine.Result) bool { return !r.Code.IsFailure() })
	}
	write := func(file string, format func([]engine.Result, time.Duration) ([]byte, error)) error {
		if file == "" {
			return nil
		}
		data, err := format(listed, elapsed)
		if err != nil {
			return err
		}
		return atomicfile.Save(c.call, file, data)
	}
	return errors.Join(
		write(c.jsonFile, report.JSON), write(c.junitFile, report.JUnit), write(c.htmlFile, page))
}
