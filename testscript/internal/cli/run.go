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

// run selects from the tests, runs them, reports and returns the exit status.
func (c *command) run(ctx context.Context, tests []*suite.Test) int {
	history := loadHistory(c.call, tests)
	selected, err := c.selectTests(tests, history)
	if err != nil {
		return c.fail(err)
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
	console.Finish(results, elapsed)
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
		return c.fail(err)
	case ctx.Err() != nil:
		return exitInterrupted
	case failures > 0 && !c.ignoreFail:
		return exitFailures
	}
	return 0
}

// execute runs the selected entries of results, fills them in and counts the failures.
func (c *command) execute(ctx context.Context, results []engine.Result, selected []int, console *report.Console) (failures int) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if c.maxTime > 0 {
		defer time.AfterFunc(c.maxTime, stop).Stop()
	}
	e := c.engine
	e.Color, e.ExpectFail = console.Color, c.expectsFailure
	e.KeepMismatch = c.htmlFile != ""
	var (
		next    atomic.Int64
		mu      sync.Mutex // guards console and failures
		running sync.WaitGroup
	)
	workers := min(c.workers, len(selected))
	console.Start(workers)
	for range workers {
		running.Go(func() {
			for n := next.Add(1); n <= int64(len(selected)) && ctx.Err() == nil; n = next.Add(1) {
				result := &results[selected[n-1]]
				*result = e.Run(ctx, result.Test)
				mu.Lock()
				console.Add(result)
				if !result.Code.IsFailure() {
					result.Steps, result.Mismatch = nil, nil // Memory must not grow with the output of a passing suite.
				} else if failures++; failures == c.maxFailures {
					stop()
				}
				mu.Unlock()
			}
		})
	}
	running.Wait()
	return failures
}

func (c *command) writeReports(results []engine.Result, elapsed time.Duration) error {
	if c.failuresOnly {
		results = slices.DeleteFunc(slices.Clone(results), func(r engine.Result) bool { return !r.Code.IsFailure() })
	}
	write := func(file string, format func([]engine.Result, time.Duration) ([]byte, error)) error {
		if file == "" {
			return nil
		}
		data, err := format(results, elapsed)
		if err != nil {
			return err
		}
		return atomicfile.Save(c.call, file, data)
	}
	return errors.Join(write(c.jsonFile, report.JSON), write(c.junitFile, report.JUnit), write(c.htmlFile, report.HTML))
}
