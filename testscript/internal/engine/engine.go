// Package engine runs one test and gives its verdict.
//
// [Engine.Run] reads the test's keywords (package script), decides whether it runs and may fail, and makes one or
// more attempts. An attempt opens a [Session], which owns %t and a shell. The shell runs each RUN line, and asks the
// session what each command stands for: a tool in a worker, a utility, or an external program.
package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lithe/lithe/testscript/internal/feature"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/internal/worker"
	"github.com/lithe/lithe/testscript/tool"
)

// Engine holds the settings of a run. It is safe for concurrent use.
type Engine struct {
	Tools    map[string]tool.Func
	Workers  *worker.Pool      // a pool of [WorkerTools]; nil to run tools in this process
	External map[string]string // programs that replace tools, by the tool's name
	Builtin  []string          // tools that run in process whatever the configuration says
	Timeout  *time.Duration    // replaces the configuration's; zero for none
	Retries  int               // for a test that does not give its own
	TempDir  string            // empty for the system's
	KeepTemp bool
	Color    bool // whether tools may colour what they write to the log
	// ExpectFail, if not nil, has the last word on whether a test is expected to fail.
	ExpectFail      func(test *suite.Test, marked bool) bool
	ExcludeXFail    bool
	NoExecute       bool
	KeepMismatch    bool // whether a failure keeps the files of the FileCheck call that failed
	ProposeRewrites bool // whether a failed diff gives [Result.Rewrite]
	ListPrograms    bool // whether to fill in [Result.Programs]
}

// Run runs a test. If ctx ends first, the test is skipped.
func (e *Engine) Run(ctx context.Context, test *suite.Test) Result {
	if test.Slots != nil {
		test.Slots <- struct{}{}
		defer func() { <-test.Slots }()
	}
	usesWorkers := test.Config.Lit == nil || len(e.Builtin) > 0
	if e.Workers != nil && usesWorkers && !e.NoExecute {
		defer e.Workers.Reserve(ctx)()
	}
	start := time.Now()
	result := e.judge(ctx, test)
	result.Test, result.Elapsed = test, time.Since(start)
	return result
}

// Repeat runs a test several times, and at least once. The result is that of the first run that failed, if any did.
func (e *Engine) Repeat(ctx context.Context, test *suite.Test, times int) Result {
	worst := e.Run(ctx, test)
	runs, failures := 0, 0
	for result := worst; result.Code > Unsupported; result = e.Run(ctx, test) {
		if result.Code.IsFailure() {
			failures++
		}
		if result.Code > worst.Code && !worst.Code.IsFailure() {
			worst = result
		}
		if runs++; runs >= times {
			break
		}
	}
	if failures > 0 && failures < runs {
		worst.Flakiness = fmt.Sprintf("failed %d of %d runs", failures, runs)
		worst.Message += "; the test is flaky: it " + worst.Flakiness
		worst.StaleChecks, worst.Rewrite = false, nil // No one output is right.
	}
	return worst
}

func (e *Engine) judge(ctx context.Context, test *suite.Test) Result {
	if reason := e.UnsupportedFolder(test.Config); reason != "" {
		return Result{Code: Unsupported, Message: reason}
	}
	source, err := readSource(test)
	if err != nil {
		return failure(Unresolved, err)
	}
	result := e.judgeSource(ctx, test, source)
	result.StaleChecks = result.StaleChecks && result.Code == Fail && script.GeneratorNote(source) != ""
	return result
}

func readSource(test *suite.Test) ([]byte, error) {
	if test.IsTxtar() || test.Config.Lit != nil && test.Config.Lit.Format != "" {
		return nil, nil
	}
	return os.ReadFile(test.Path)
}

func (e *Engine) judgeSource(ctx context.Context, test *suite.Test, source []byte) Result {
	parsed, conditions, err := e.Load(test, source)
	if err != nil {
		return failure(Unresolved, err)
	}
	if e.ExpectFail != nil {
		conditions.ExpectFail = e.ExpectFail(test, conditions.ExpectFail)
	}
	switch {
	case conditions.Unsupported != "":
		return Result{Code: Unsupported, Message: conditions.Unsupported}
	case conditions.ExpectFail && e.ExcludeXFail:
		return Result{Code: Excluded, Message: "expected to fail"}
	case e.NoExecute:
		return Result{Code: Pass}
	case conditions.Retries < 0:
		conditions.Retries = max(e.Retries, test.Config.Retries)
	}
	result := e.attempt(ctx, test, parsed)
	for retry := 0; retry < conditions.Retries && result.Code == Fail; retry++ {
		if result = e.attempt(ctx, test, parsed); result.Code == Pass {
			result.Code = FlakyPass
		}
	}
	switch {
	case conditions.ExpectFail && result.Code == Fail:
		result.Code = XFail
	case conditions.ExpectFail && (result.Code == Pass || result.Code == FlakyPass):
		result.Code, result.Message = XPass, "the test passed, but is expected to fail"
		if i := slices.IndexFunc(parsed, func(d script.Directive) bool { return d.Keyword == script.XFail }); i >= 0 {
			result.Line, result.Column = parsed[i].Line, parsed[i].Column
		}
	}
	return result
}

// UnsupportedFolder says why no test with this configuration can run. It is empty if they can.
func (e *Engine) UnsupportedFolder(config *suite.Config) string {
	if config.Lit != nil && config.Lit.Unsupported {
		return "the configuration marks the folder unsupported"
	}
	for _, expression := range config.Requires {
		if holds, _ := feature.Evaluate(expression, e.Features(config)); !holds { // Checked when it was read.
			return "the folder requires " + expression
		}
	}
	return ""
}

// Load reads the keywords of a test whose text is source.
func (e *Engine) Load(test *suite.Test, source []byte) (script.Script, script.Conditions, error) {
	var conditions script.Conditions
	lit := test.Config.Lit
	if lit != nil && lit.Format != "" {
		return nil, conditions, fmt.Errorf("the suite's test format is %s, and only ShTest is supported", lit.Format)
	}
	if test.IsTxtar() {
		return nil, script.Conditions{Retries: -1}, nil
	}
	parsed, err := script.Parse(source)
	if err != nil {
		return nil, conditions, err
	}
	features := e.Features(test.Config)
	if conditions, err = parsed.Conditions(features); err != nil || lit == nil {
		return parsed, conditions, err
	}
	for _, command := range slices.Backward(lit.Preamble) {
		first := script.Directive{Keyword: script.Run, Text: command, Line: 1, Column: 1, LastLine: 1}
		parsed = slices.Insert(parsed, 0, first)
	}
	if len(lit.LimitToFeatures) > 0 && conditions.Unsupported == "" {
		others := slices.DeleteFunc(features, func(f string) bool { return slices.Contains(lit.LimitToFeatures, f) })
		if without, _ := parsed.Conditions(others); without.Unsupported == "" { // The expressions have just been read.
			conditions.Unsupported = "the test requires none of " + strings.Join(lit.LimitToFeatures, ", ")
		}
	}
	return parsed, conditions, nil
}

// TimeoutFor returns how long a test may take; zero for no limit.
func (e *Engine) TimeoutFor(test *suite.Test) time.Duration {
	if e.Timeout != nil {
		return *e.Timeout
	}
	return test.Config.Timeout
}

func failure(code Code, err error) Result {
	if placed, ok := errors.AsType[*script.Error](err); ok {
		return Result{Code: code, Message: placed.Err.Error(), Line: placed.Line, Column: placed.Column}
	}
	return Result{Code: code, Message: err.Error()}
}
