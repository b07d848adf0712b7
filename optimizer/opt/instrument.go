package opt

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/optimizer"
)

const noBisection = math.MinInt

// instrument returns the hooks that the flags ask for, and what to call when the pipeline has ended.
func (c *command) instrument(out io.Writer) (config optimizer.Config, finish func() error) {
	config = optimizer.Config{Out: out, Jobs: c.jobs}
	// These hooks count passes or look beyond one function, so they need one job.
	serial := func(hook optimizer.Hook) { config.Hooks, config.Jobs = append(config.Hooks, hook), 1 }
	if c.bisectLimit != noBisection {
		serial(bisect(c.bisectLimit))
	}
	if c.tracePasses {
		serial(trace)
	}
	if c.checkSemantics.on {
		serial(c.semanticsHook()) // It is outside the verifier, so that it runs only valid IR.
	}
	if c.verifyEach {
		config.Hooks = append(config.Hooks, optimizer.VerifyEach)
	}
	if c.printBeforeAll || c.printAfterAll || c.printBefore != nil || c.printAfter != nil {
		serial(c.printAround)
	}
	if c.printChanged.on {
		serial(c.printIfChanged())
	}
	if c.noCache {
		config.Hooks = append(config.Hooks, dropAnalyses)
	}
	var remarks bytes.Buffer
	counts, times := statistics{}, timings{}
	if c.remarks.wanted() {
		serial(c.remarks.hook(&remarks, counts))
	}
	if c.timePasses {
		serial(times.measure)
	}
	return config, func() error {
		if c.remarks.stats {
			counts.report(out)
		}
		if c.timePasses {
			times.report(out)
		}
		if c.remarks.file == "" {
			return nil
		}
		return atomicfile.Save(c.call, c.remarks.file, remarks.Bytes())
	}
}

func bisect(limit int) optimizer.Hook {
	count := 0
	return func(step *optimizer.Step, run func()) {
		if step.Required {
			run()
			return
		}
		if count++; limit >= 0 && count > limit {
			step.Printf("BISECT: NOT running pass (%d) %s on %s\n", count, step.Text, step.Where())
			return
		}
		step.Printf("BISECT: running pass (%d) %s on %s\n", count, step.Text, step.Where())
		run()
	}
}

func trace(step *optimizer.Step, run func()) {
	step.Printf("Running pass: %s on %s\n", step.Text, step.Where())
	run()
}

func dropAnalyses(step *optimizer.Step, run func()) {
	step.NoShortcuts = true
	functions := step.Functions
	if step.Unit < optimizer.FunctionUnit {
		functions = step.Module.Functions()
	}
	for _, f := range functions {
		f.DropAnalyses()
	}
	run()
}

type timing struct {
	total time.Duration
	runs  int
}

// timings are by the name of the pass. An analysis counts for the pass that asked for it.
type timings map[string]timing

func (t timings) measure(step *optimizer.Step, run func()) {
	start := time.Now()
	run()
	t[step.Pass] = timing{t[step.Pass].total + time.Since(start), t[step.Pass].runs + 1}
}

func (t timings) report(out io.Writer) {
	var total time.Duration
	for _, each := range t {
		total += each.total
	}
	_, _ = fmt.Fprintf(out, "Pass execution timing report: %.4f seconds on one job\n%10s %7s %8s  %s\n",
		total.Seconds(), "seconds", "share", "runs", "pass")
	slowestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(t[b].total, t[a].total), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(t), slowestFirst) {
		share := 100 * t[name].total.Seconds() / max(total, 1).Seconds()
		_, _ = fmt.Fprintf(out, "%10.4f %6.1f%% %8d  %s\n", t[name].total.Seconds(), share, t[name].runs, name)
	}
}
