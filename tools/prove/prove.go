// Package prove is `lithe prove`: it decides whether the functions of one module refine those of another.
package prove

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/ir/prove"
	"github.com/lithe/lithe/testscript/tool"
)

// The exit statuses.
const (
	allProved = iota
	someRefuted
	badInput
	someUndecided
)

const defaultTimeout = 20 * time.Second

// command is one run of the tool.
type command struct {
	call    *tool.Call
	files   []string
	options prove.Options
	verbose bool
}

// Main is the tool. It exits with 0 if every function is proved, with 1 if one is refuted, with 2 for bad input or
// flags, and otherwise with 3.
func Main(ctx context.Context, call *tool.Call) int {
	c := &command{call: call, options: prove.Options{Timeout: defaultTimeout}}
	if status, done := c.parseFlags(); done && status == 0 {
		return 0
	} else if done {
		return badInput
	}
	results, err := c.run(ctx)
	var located *asm.Error
	switch {
	case errors.As(err, &located):
		call.Say("%v", err)
	case err != nil:
		call.Say("error: %v", err)
	default:
		return c.report(results)
	}
	return badInput
}

func (c *command) say(out io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(out, format+"\n", args...) // The exit status carries the verdict.
}

func (c *command) parseFlags() (status int, done bool) {
	set := cmdline.Set{
		Usage:    "[options] old.ll new.ll | pair.ll",
		Summary:  "Proves or refutes that each function of new.ll refines that of old.ll, or that @tgt refines @src.",
		Examples: []string{"lithe prove rewrite.ll", "opt -S -passes=instcombine old.ll | lithe prove old.ll -"},
	}
	timeoutHelp := fmt.Sprintf("Give up after this long in all; 0 means never (default: %g)", defaultTimeout.Seconds())
	set.Func("timeout", "seconds", timeoutHelp, c.parseTimeout)
	set.Int(&c.options.Work, "work",
		"Give up on a function after this many steps of the solver, alike on every machine (default: no limit)")
	set.Func("solver", "z3|cvc5", "Use this program, not the built-in SAT solver", func(name string) (err error) {
		c.options.Solver, err = prove.FindSolver(name)
		return err
	})
	set.Bool(&c.verbose, "verbose", "List the functions that are proved too").Alias("v")
	c.files, status, done = set.Parse(c.call.Name, c.call.Args, c.call.ReadFile, c.call.Stdout, c.call.Stderr)
	return status, done
}

// parseTimeout takes a number of seconds, or a duration such as 500ms.
func (c *command) parseTimeout(value string) (err error) {
	if c.options.Timeout, err = time.ParseDuration(value); err != nil {
		c.options.Timeout, err = time.ParseDuration(value + "s")
	}
	if err != nil || c.options.Timeout < 0 {
		return errors.New("expected a number of seconds, or a duration such as 500ms")
	}
	return nil
}

func (c *command) read(name string) (*ir.Module, error) {
	shown := name
	if name == "-" {
		name, shown = "/dev/stdin", "<stdin>"
	}
	source, err := c.call.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return bitcode.Load(shown, source, asm.Options{Verify: true})
}

func (c *command) run(ctx context.Context) ([]prove.Result, error) {
	switch {
	case len(c.files) != 1 && len(c.files) != 2:
		return nil, errors.New("expected two files, or one with @src and @tgt")
	case c.options.Work < 0:
		return nil, errors.New("--work must not be negative")
	}
	before, err := c.read(c.files[0])
	if err != nil {
		return nil, err
	}
	if len(c.files) == 1 {
		return c.provePairs(ctx, before)
	}
	after, err := c.read(c.files[1])
	if err != nil {
		return nil, err
	}
	results := prove.Modules(ctx, before, after, c.options)
	if len(results) == 0 {
		return nil, fmt.Errorf("%s and %s define no function of the same name", c.files[0], c.files[1])
	}
	return results, nil
}

// provePairs compares each @srcNAME with @tgtNAME.
func (c *command) provePairs(ctx context.Context, m *ir.Module) ([]prove.Result, error) {
	var pairs [][2]*ir.Function
	for _, src := range m.Definitions() {
		if suffix, ok := strings.CutPrefix(src.Name(), "src"); ok {
			tgt := m.Function("tgt" + suffix)
			if tgt == nil || tgt.IsDeclaration() {
				return nil, fmt.Errorf("%s defines @%s, but not @tgt%s", c.files[0], src.Name(), suffix)
			}
			pairs = append(pairs, [2]*ir.Function{src, tgt})
		}
	}
	if pairs == nil {
		return nil, fmt.Errorf("%s defines no @src; to compare two modules, name both", c.files[0])
	}
	return prove.Pairs(ctx, pairs, c.options), nil
}

// report prints the counterexamples first, since they are what a reader must act on.
func (c *command) report(results []prove.Result) int {
	out, counts := c.call.Stdout, map[prove.Verdict]int{}
	for _, verdict := range []prove.Verdict{prove.Refuted, prove.Undecided, prove.Proved} {
		for _, r := range results {
			if r.Verdict == verdict {
				counts[verdict]++
				c.describe(r)
			}
		}
	}
	c.say(out, "%d proved, %d refuted, %d undecided",
		counts[prove.Proved], counts[prove.Refuted], counts[prove.Undecided])
	switch {
	case counts[prove.Refuted] > 0:
		return someRefuted
	case counts[prove.Undecided] > 0:
		return someUndecided
	}
	return allProved
}

func (c *command) describe(r prove.Result) {
	switch out := c.call.Stdout; {
	case r.Verdict == prove.Refuted && r.Replayed:
		c.say(out, "@%s has changed its meaning (replayed in the interpreter)\n%v", r.Function, r.Counterexample)
	case r.Verdict == prove.Refuted:
		c.say(out, "@%s has changed its meaning\n%v", r.Function, r.Counterexample)
	case r.Verdict == prove.Undecided && r.Samples > 0:
		c.say(out, "@%s is undecided: %s; %d sampled inputs show no difference", r.Function, r.Reason, r.Samples)
	case r.Verdict == prove.Undecided:
		c.say(out, "@%s is undecided: %s", r.Function, r.Reason)
	case c.verbose:
		c.say(out, "@%s is proved", r.Function)
	}
}
