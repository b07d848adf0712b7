// Package shell parses and runs RUN lines. Its grammar is lit's, which is not POSIX, and its tools run in process.
package shell

import (
	"bytes"
	"context"
	"io"
	"os"
	"sync"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/tool"
)

// Tool says what a command name stands for. The zero Tool is a utility of that name, or else a program on PATH.
type Tool struct {
	Func tool.Func // an in-process tool
	Args []string  // arguments in front of the command's own, for Func
	Path string    // a program to run when Func is nil
	// Adjust, if not nil, may change the arguments and the environment of an external program before it starts.
	Adjust func(call *tool.Call) error
}

// Shell is the state that lasts from one RUN line of a test to the next.
type Shell struct {
	Dir      string   // absolute
	Env      []string // never changed in place, so tests can share it
	Pipefail bool
	// StandsInForBash says that the suite asks for an external shell, in which `not` is a program and a pipe breaks.
	StandsInForBash bool
	Resolve         func(name string) Tool
	// LogEnv is added to the environment of an in-process tool whose standard error is not redirected.
	LogEnv []string
	// Culprit is the command of the last pipeline that exited with status 1, if all the others succeeded.
	// That is how FileCheck and diff say that they saw other output than expected.
	Culprit *tool.Call

	dirStack []string
	limits   string // the ulimit and umask commands so far, for external programs
}

// Run runs a command line. An error, such as a missing command, is one that neither `not` nor `||` can excuse.
// The writers must be safe for concurrent use.
func (s *Shell) Run(ctx context.Context, list List, stdout, stderr io.Writer) (process.Status, error) {
	var status process.Status
	for _, pipeline := range list {
		if failed := status.Code != 0; pipeline.When == IfSuccess && failed || pipeline.When == IfFailure && !failed {
			continue
		}
		var err error
		if status, err = s.runPipeline(ctx, pipeline, stdout, stderr); err != nil {
			return status, err
		}
	}
	return status, nil
}

func (s *Shell) runPipeline(ctx context.Context, pipeline Pipeline, stdout, stderr io.Writer) (process.Status, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	stages := make([]*stage, len(pipeline.Commands))
	for i, command := range pipeline.Commands {
		var err error
		if stages[i], err = s.prepare(command); err != nil {
			return process.Status{}, err
		}
		stages[i].call.Stdout, stages[i].call.Stderr = stdout, stderr
	}
	stages[0].call.Stdin = bytes.NewReader(nil)
	// Leading in-process stages take turns through memory, which costs no system call and no thread switch.
	rest := stages
	for len(rest) > 1 && rest[0].inProcess != nil && ctx.Err() == nil {
		pipe := new(bytes.Buffer)
		rest[0].call.Stdout = Limit(pipe, abort)
		s.runStage(ctx, abort, rest[0])
		rest[1].call.Stdin = pipe
		rest = rest[1:]
	}
	s.runTogether(ctx, abort, rest)
	if ctx.Err() != nil {
		return process.Status{}, context.Cause(ctx)
	}
	s.Culprit = culprit(stages)
	status := stages[len(stages)-1].status
	for _, stage := range stages {
		if s.Pipefail && stage.status.Code != 0 && status.Crash == "" {
			status = stage.status
		}
	}
	return status, nil
}

func culprit(stages []*stage) (only *tool.Call) {
	for _, st := range stages {
		if st.status.Code == 0 {
			continue
		}
		if only != nil || st.status.Code != 1 || len(st.negations) > 0 {
			return nil
		}
		only = &st.written
	}
	return only
}

// runTogether runs stages at the same time, joined by the system's pipes.
func (s *Shell) runTogether(ctx context.Context, abort context.CancelCauseFunc, stages []*stage) {
	var running sync.WaitGroup
	inputs := make([]*os.File, len(stages))
	for i, next := range stages[1:] {
		reader, writer, err := os.Pipe()
		if err != nil {
			abort(err)
			break
		}
		stages[i].call.Stdout, stages[i].files = writer, append(stages[i].files, writer)
		next.call.Stdin, inputs[i+1] = reader, reader
		if next.inProcess != nil {
			next.call.Stdin = io.TeeReader(reader, Limit(io.Discard, abort))
		}
	}
	run := func(i int) {
		s.runStage(ctx, abort, stages[i])
		switch {
		case inputs[i] == nil:
		case s.StandsInForBash && stages[i].inProcess == nil && stages[i-1].inProcess == nil:
			_ = inputs[i].Close() // If the writer has more, it gets SIGPIPE, as under bash.
		default:
			drain(ctx, inputs[i])
		}
	}
	last := len(stages) - 1
	for i := range last {
		running.Go(func() { run(i) })
	}
	run(last)
	running.Wait()
}

// drain reads and closes what a stage left in its pipe. Closing it at once would kill the writer or not,
// depending on which of the two was quicker.
func drain(ctx context.Context, pipe *os.File) {
	closePipe := func() { _ = pipe.Close() }
	defer context.AfterFunc(ctx, closePipe)()
	_, _ = io.CopyN(io.Discard, pipe, outputLimit) // It stops at the end of the data, or when the pipe is closed.
	closePipe()
}

// RunCall runs one command whose words and streams are already known, in the shell's directory and environment.
func (s *Shell) RunCall(ctx context.Context, call *tool.Call) (process.Status, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	st := &stage{call: *call}
	st.call.Dir, st.call.Env = s.Dir, s.Env
	if err := s.bind(st); err != nil {
		return process.Status{}, err
	}
	s.runStage(ctx, abort, st)
	return st.status, context.Cause(ctx)
}
