// Package process runs a program, or a tool as if it were one, with the arguments, streams, directory and
// environment of a call.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/tool"
)

// Status is how a command ended.
type Status struct {
	Code  int    // zero for success
	Crash string // the signal or panic that ended it, if it did not exit
}

func (s Status) String() string {
	if s.Crash != "" {
		return s.Crash
	}
	return fmt.Sprintf("exit status %d", s.Code)
}

// Negate gives the status of `not`, for which a crash is still a failure, or of `not --crash`.
func (s Status) Negate(expectCrash bool) Status {
	switch {
	case s.Crash != "" && !expectCrash:
		return s
	case s.Crash != "", s.Code != 0 && !expectCrash:
		return Status{}
	}
	return Status{Code: 1}
}

// CouldNotRun reports whether the status is one by which a shell, env or the loader says that it could not start
// a program. The `not` program does not take that for the failure it expects.
func (s Status) CouldNotRun() bool {
	const notExecutable, notFound = 126, 127
	return s.Code == notExecutable || s.Code == notFound
}

// Find locates the program call.Name from the call's directory and PATH.
func Find(call *tool.Call) (string, error) {
	if strings.ContainsAny(call.Name, "/"+string(filepath.Separator)) {
		return executable(call.Path(call.Name))
	}
	for _, dir := range filepath.SplitList(call.Getenv("PATH")) {
		if path, err := executable(call.Path(filename.In(dir, call.Name))); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("'%s': command not found", call.Name)
}

func executable(path string) (string, error) {
	if !filepath.IsAbs(path) { // Abs would also cancel a ".." against a link.
		dir, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = (&tool.Call{Dir: dir}).Path(path)
	}
	return exec.LookPath(path)
}

// Run runs the program at path and waits for it. The error is for a program that could not start.
func Run(ctx context.Context, path string, call *tool.Call) (Status, error) {
	return run(ctx, path, call, false)
}

// RunGroup is like Run, but also kills the program's descendants when ctx is done.
func RunGroup(ctx context.Context, path string, call *tool.Call) (Status, error) {
	return run(ctx, path, call, true)
}

func run(ctx context.Context, path string, call *tool.Call, ownGroup bool) (Status, error) {
	cmd, err := start(ctx, path, call, ownGroup)
	if err != nil {
		return Status{}, err
	}
	err = cmd.Wait()
	if errors.Is(err, exec.ErrWaitDelay) {
		_ = cmd.Cancel() // Descendants that still hold the output open would outlive the test.
	}
	if cmd.ProcessState == nil {
		return Status{}, err
	}
	if !cmd.ProcessState.Exited() {
		return Status{Code: 128, Crash: cmd.ProcessState.String()}, nil
	}
	return Status{Code: cmd.ProcessState.ExitCode()}, nil
}

func start(ctx context.Context, path string, call *tool.Call, ownGroup bool) (*exec.Cmd, error) {
	for wait := time.Millisecond; ; wait *= 2 {
		cmd := exec.CommandContext(ctx, path, call.Args...)
		cmd.Dir, cmd.Env = call.Dir, append([]string{}, call.Env...) // A nil Env would inherit ours.
		cmd.Stdin, cmd.Stdout, cmd.Stderr = call.Stdin, call.Stdout, call.Stderr
		cmd.WaitDelay = 5 * time.Second
		if ownGroup {
			cancelWholeGroup(cmd)
		}
		// A script that a test has just written stays open in another test's child until that child execs.
		if err := cmd.Start(); !errors.Is(err, syscall.ETXTBSY) || wait > time.Second {
			return cmd, err
		}
		time.Sleep(wait)
	}
}
