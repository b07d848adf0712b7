package reduce

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/tools/internal/testcase"
)

// candidate is a test that may still fail.
type candidate struct {
	commands, checks []string
	module           string
}

func (c candidate) text() string {
	var text strings.Builder
	for _, command := range c.commands {
		text.WriteString("; RUN: " + command + "\n")
	}
	for _, check := range c.checks {
		text.WriteString(check + "\n")
	}
	return text.String() + "\n" + c.module
}

// reducer is one run of the tool.
type reducer struct {
	ctx           context.Context
	call          *tool.Call
	tools         testscript.Tools
	input, output string
	replaces      bool // the user has named the output, so a file there may go
	words         []string
	match         *regexp.Regexp
	seconds       int

	probe        *testscript.Probe
	scratch, dir string
	timeout      time.Duration

	failure string
	best    candidate
	tried   map[[sha256.Size]byte]bool
	runs    int
	fault   error // of the reducer's own files; it ends the search
}

func (r *reducer) stopped() bool { return r.fault != nil || r.ctx.Err() != nil }

// execute runs a candidate from a scratch folder.
func (r *reducer) execute(c candidate) testscript.Outcome {
	path := filepath.Join(r.scratch, "candidate.ll")
	if err := os.WriteFile(path, []byte(c.text()), 0o666); err != nil {
		r.fault = err
		return testscript.Outcome{}
	}
	r.runs++
	return r.probe.Run(r.ctx, path, r.dir, r.timeout)
}

// describe returns what stays the same about a failure while its input shrinks.
func (r *reducer) describe(o testscript.Outcome) string {
	if r.match != nil {
		return fmt.Sprint(r.match.MatchString(o.Output))
	}
	if kind := testcase.FailureKind(o.Output); kind != "" {
		return kind
	}
	return o.Message
}

func (r *reducer) learnFailure(start candidate) error {
	began := time.Now()
	o := r.execute(start)
	switch {
	case r.stopped():
		return errors.Join(r.fault, r.ctx.Err())
	case o.Passed:
		return errors.New("the command does not fail on " + r.input)
	case !o.Failed || !strings.Contains(o.Message, "RUN line failed"):
		return errors.New(o.Message)
	case r.match != nil && !r.match.MatchString(o.Output):
		return fmt.Errorf("the command fails, but its output does not match:\n%s", o.Output)
	}
	if _, err := os.Lstat(r.call.Path(r.output)); err == nil && !r.replaces {
		return fmt.Errorf("%s holds an earlier result; to replace it, name it with -o", r.output)
	}
	// A variant that hangs must not cost much more than one that fails.
	r.timeout = min(r.timeout, 5*time.Since(began)+2*time.Second)
	r.failure, start.commands = r.describe(o), start.commands[:min(o.Line, len(start.commands))]
	first, _, _ := strings.Cut(strings.TrimSpace(o.Output), "\n")
	r.call.Say("keeping this failure: %s", strings.TrimSuffix(o.Message+": "+first, ": "))
	r.keep(start)
	return nil
}

func (r *reducer) keep(c candidate) {
	r.best = c
	if err := atomicfile.Save(r.call, r.output, []byte(c.text())); err != nil {
		r.fault = err
	}
}

// try keeps c if it is new and fails in the same way.
func (r *reducer) try(c candidate) bool {
	key := sha256.Sum256([]byte(c.text()))
	if r.tried[key] || r.stopped() || c.text() == r.best.text() {
		return false
	}
	r.tried[key] = true
	o := r.execute(c)
	if !o.Failed || r.describe(o) != r.failure || r.stopped() {
		return false
	}
	r.keep(c)
	return true
}

func (r *reducer) reduce() {
	// Going straight to the failing pass makes every later run quick.
	r.stage("RUN lines", r.reduceCommands)
	r.stage("failing pass", r.isolatePass)
	for progress := true; progress && !r.stopped(); {
		size, command := len(r.best.module), r.command()
		for _, s := range simplifications() {
			r.stage(s.name, func() { r.simplify(s.apply) })
		}
		r.stage("pipeline", r.reducePipeline)
		progress = len(r.best.module) < size || r.command() != command
	}
}

// stage does some work, and shows what it achieved.
func (r *reducer) stage(name string, work func()) {
	before := r.best.text()
	if work(); r.best.text() != before {
		r.call.Say("%-24s %7d lines, %8d bytes", name, strings.Count(r.best.text(), "\n"), len(r.best.text()))
	}
}

// inChunks tries to remove runs of items, the longest first. It goes backwards, so that a removal keeps the places of
// those to come.
func (r *reducer) inChunks(count func() int, remove func(from, to int)) {
	for size := count(); size > 0 && !r.stopped(); size = min(size/2+size%2, size-1) {
		for end := count(); end > 0 && !r.stopped(); end -= size {
			remove(max(end-size, 0), end)
		}
	}
}

func without[T any](list []T, from, to int) []T { return slices.Concat(list[:from], list[to:]) }

// reduceCommands drops the RUN lines before the failing one, the end of its pipe, and the CHECK lines.
func (r *reducer) reduceCommands() {
	r.inChunks(func() int { return len(r.best.commands) - 1 }, func(from, to int) {
		r.try(candidate{without(r.best.commands, from, to), r.best.checks, r.best.module})
	})
	for {
		at := strings.LastIndex(r.command(), " | ")
		if at < 0 || !r.try(r.withCommand(strings.TrimSpace(r.command()[:at]))) {
			break
		}
	}
	r.inChunks(func() int { return len(r.best.checks) }, func(from, to int) {
		r.try(candidate{r.best.commands, without(r.best.checks, from, to), r.best.module})
	})
}

// command returns the RUN line that fails.
func (r *reducer) command() string { return r.best.commands[len(r.best.commands)-1] }

func (r *reducer) withCommand(command string) candidate {
	c := r.best
	c.commands = append(slices.Clone(c.commands[:len(c.commands)-1]), command)
	return c
}

// simplify tries a simplification at as many of its places as it can.
func (r *reducer) simplify(apply func(*ir.Module, chooser)) {
	edited := func(from, to int) (text string, places int) {
		m, err := asm.Parse(r.input, []byte(r.best.module), asm.Options{})
		if err != nil {
			r.fault = err
			return "", 0
		}
		apply(m, func() bool { places++; return places > from && places <= to })
		if to > 0 && verify.Module(m) == nil {
			text, _ = testcase.ModuleText(m)
		}
		return text, places
	}
	r.inChunks(func() int { _, places := edited(0, 0); return places }, func(from, to int) {
		if text, _ := edited(from, to); text != "" {
			r.try(candidate{r.best.commands, r.best.checks, text})
		}
	})
}
