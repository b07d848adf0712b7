package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/internal/suite"
)

// grace is how long a test may take to notice that its time is up, before its goroutine is left behind. It is more
// than a worker gets, so only a tool in the runner's own process, or a blocked system call, can outlast it.
const grace = 2 * time.Second

var errTimeout = errors.New("timed out")

// attempt runs a test once, within its time limit.
func (e *Engine) attempt(ctx context.Context, test *suite.Test, parsed script.Script) Result {
	timeout := e.TimeoutFor(test)
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, errTimeout)
		defer cancel()
	}
	session, log := e.Open(test), new(journal)
	if e.KeepMismatch {
		session.watchFileCheck(log)
	}
	result := session.run(ctx, parsed, log)
	if result.Steps = log.snapshot(); e.ListPrograms {
		result.Programs = session.programsIn(result.Steps)
	}
	result.KeptTemp = session.Close()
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

// run runs the test. A command that ignores its context cannot hold up the run.
func (s *Session) run(ctx context.Context, parsed script.Script, log *journal) Result {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	output := shell.Limit(log, abort)
	result, err := Await(ctx, func() Result {
		if s.test.IsTxtar() {
			return s.runTxtar(ctx, log, output)
		}
		return s.runScript(ctx, parsed, log, output)
	})
	if err != nil {
		return failure(Fail, err)
	}
	return result
}

// Await does work in a goroutine of its own, and leaves that behind if it does not return soon after ctx ends.
func Await[T any](ctx context.Context, work func() T) (result T, err error) {
	done := make(chan T, 1)
	go func() {
		defer close(done)
		done <- work()
	}()
	var returned bool
	select {
	case result, returned = <-done:
	case <-ctx.Done():
		select {
		case result, returned = <-done:
		case <-time.After(grace):
			return result, context.Cause(ctx)
		}
	}
	if !returned {
		err = errors.New("a tool ended its goroutine")
	}
	return result, err
}
