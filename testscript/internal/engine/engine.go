// Package engine runs one test and gives its verdict.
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
	"github.com/lithe/lithe/testscript/tool"
)

// Engine holds the settings of a run. It is safe for concurrent use.
type Engine struct {
	Tools    map[string]tool.Func
	External map[string]string // programs that replace tools, by the tool's name
	Builtin  []string          // tools that run in process whatever the configuration says
	Timeout  *time.Duration    // replaces the configuration's; zero for none
	Retries  int               // for a test that does not give its own
	TempDir  string            // empty for the system's
	KeepTemp bool
	Color    bool // whether tools may colour what they write to the log
	// ExpectFail, if not nil, has the last word on whether a test is expected to fail.
	ExpectFail   func(test *suite.Test, marked bool) bool
	ExcludeXFail bool
	NoExecute    bool
	KeepMismatch bool // whether a failure keeps the files of the FileCheck call that failed
}

// grace is how long a tool may take to notice that its time is up, before its goroutine is left behind.
const grace = time.Second

var errTimeout = errors.New("timed out")

// Run runs a test. If ctx ends first, the test is skipped.
func (e *Engine) Run(ctx context.Context, test *suite.Test) Result {
	if lit := test.Config.Lit; lit != nil && lit.Slots != nil {
		lit.Slots <- struct{}{}
		defer func() { <-lit.Slots }()
	}
	start := time.Now()
	result := e.judge(ctx, test)
	result.Test, result.Elapsed = test, time.Since(start)
	return result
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
	result.Generated = result.Code == Fail && script.GeneratorNote(source) != ""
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
func (e *Engine) Load(test *suite.Test, source []byte) (parsed script.Script, conditions script.Conditions, err error) {
	lit := test.Config.Lit
	if lit != nil && lit.Format != "" {
		return nil, conditions, fmt.Errorf("the suite's test format is %s, and only ShTest is supported", lit.Format)
	}
	if test.IsTxtar() {
		return nil, script.Conditions{Retries: -1}, nil
	}
	if parsed, err = script.Parse(source); err != nil {
		return nil, conditions, err
	}
	features := e.Features(test.Config)
	if conditions, err = parsed.Conditions(features); err != nil || lit == nil {
		return parsed, conditions, err
	}
	for _, command := range slices.Backward(lit.Preamble) {
		parsed = slices.Insert(parsed, 0, script.Directive{Keyword: script.Run, Text: command, Line: 1, Column: 1, LastLine: 1})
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

// attempt runs a test once, in a goroutine of its own, so that a tool that ignores its context cannot hold up the run.
func (e *Engine) attempt(ctx context.Context, test *suite.Test, parsed script.Script) (result Result) {
	timeout := e.TimeoutFor(test)
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, errTimeout)
		defer cancel()
	}
	running, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	session, log, done := e.Open(test), new(journal), make(chan Result, 1)
	if e.KeepMismatch {
		session.watchFileCheck(log)
	}
	go func() {
		outcome := Result{Code: Fail, Message: "a tool ended its goroutine"}
		defer func() { done <- outcome }()
		if test.IsTxtar() {
			outcome = session.runTxtar(running, abort, log)
		} else {
			outcome = session.runScript(running, abort, parsed, log)
		}
	}()
	select {
	case result = <-done:
	case <-running.Done():
		select {
		case result = <-done:
		case <-time.After(grace):
			result = failure(Fail, context.Cause(running))
		}
	}
	result.Steps, result.KeptTemp = log.snapshot(), session.Close()
	if result.Code == Fail {
		result.Mismatch = log.mismatch.Load()
	}
	if result.Line == 0 && result.Code != Pass && len(result.Steps) > 0 && !test.IsTxtar() {
		result.Line, result.Column = result.Steps[len(result.Steps)-1].Line, 1
	}
	switch cause := context.Cause(ctx); {
	case cause == nil || result.Code == Pass:
	case errors.Is(cause, errTimeout):
		result.Code, result.Message = Timeout, fmt.Sprintf("timed out after %v", timeout)
	default:
		result.Code, result.Message = Skipped, "the run was stopped"
	}
	return result
}

func failure(code Code, err error) Result {
	if placed, ok := errors.AsType[*script.Error](err); ok {
		return Result{Code: code, Message: placed.Err.Error(), Line: placed.Line, Column: placed.Column}
	}
	return Result{Code: code, Message: err.Error()}
}
