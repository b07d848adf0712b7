package fuzz

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
)

// mutantsPerRound spreads the cost of cutting one function out of its test.
const mutantsPerRound = 16

// maxIdleRounds ends a campaign whose tests give no mutant that the optimizer can be run on.
const maxIdleRounds = 2000

// campaign is one run of the tool.
type campaign struct {
	options
	call     *tool.Call
	tools    testscript.Tools
	seeds    *seeds
	scratch  string
	findings findings

	mu       sync.Mutex
	bar      *progressbar.ProgressBar
	started  time.Time
	rounds   int
	tried    int
	failures int
	refused  int
	refusal  string // why the optimizer could not be run on the latest test that was left out
}

func (c *campaign) fuzz(ctx context.Context) error {
	c.started = time.Now()
	c.bar = newBar(c.call.Stderr)
	defer func() { _ = c.bar.Clear() }()
	group, ctx := errgroup.WithContext(ctx)
	for range c.jobs {
		group.Go(func() error {
			j, err := c.newJudge()
			if err != nil {
				return err
			}
			for number, more := c.nextRound(); more && ctx.Err() == nil; number, more = c.nextRound() {
				if err := c.round(ctx, j, number); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

const barSteps = 1000

func newBar(w io.Writer) *progressbar.ProgressBar {
	file, isFile := w.(*os.File)
	return progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(w),
		progressbar.OptionSetVisibility(isFile && term.IsTerminal(int(file.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

// progress returns the share of the budget that is spent. The caller holds the lock.
func (c *campaign) progress() (share float64) {
	if c.duration > 0 {
		share = time.Since(c.started).Seconds() / c.duration.Seconds()
	}
	if c.mutants > 0 {
		share = max(share, float64(c.tried)/float64(c.mutants))
	}
	return share
}

func (c *campaign) nextRound() (number int, more bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rounds++
	return c.rounds, c.progress() < 1 && (c.tried > 0 || c.rounds <= maxIdleRounds)
}

// admit counts one more mutant, unless the budget is spent.
func (c *campaign) admit() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	share := c.progress()
	if share >= 1 {
		return false
	}
	c.tried++
	c.bar.Describe(fmt.Sprintf("%d mutants, %d findings", c.tried, c.findings.count()))
	_ = c.bar.Set(int(share * barSteps))
	return true
}

// round tries mutants of one function. Its choices depend only on the seed and its number, not on the jobs.
func (c *campaign) round(ctx context.Context, j *judge, number int) error {
	random := rand.New(rand.NewPCG(c.seed, uint64(number)))
	s, ok := c.seeds.pick(random)
	if !ok {
		return nil
	}
	if reason := j.refusal(ctx, s); reason != "" {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.refusal = fmt.Sprintf("%s: %s", s.path, reason)
		return nil
	}
	for range mutantsPerRound {
		mutant, ok := mutate(s, random)
		if !ok {
			continue
		}
		if !c.admit() {
			return nil
		}
		kind, err := j.try(ctx, s.flags, mutant)
		if err != nil || ctx.Err() != nil {
			return err
		}
		if kind == refused {
			c.mu.Lock()
			c.refused++
			c.mu.Unlock()
		} else if kind != "" {
			return c.report(ctx, j, failure{s, kind, mutant}) // The rest of the round would mostly repeat it.
		}
	}
	return nil
}

func (c *campaign) summarize() error {
	switch {
	case c.tried == 0 && c.refusal != "":
		return errors.New("the optimizer ran on no test; the last was " + c.refusal)
	case c.tried == 0:
		return errors.New("no mutant could be made from these tests")
	case c.refused == c.tried:
		return errors.New("the optimizer refuses every mutant")
	}
	summary := fmt.Sprintf("%d mutants with seed %d: %d failed, %d distinct",
		c.tried, c.seed, c.failures, c.findings.count())
	if c.refused > 0 {
		summary += fmt.Sprintf("; the optimizer refused %d", c.refused)
	}
	_, err := fmt.Fprintln(c.call.Stdout, summary)
	return err
}
