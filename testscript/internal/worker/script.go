package worker

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/tool"
)

// singleCallMark, on a worker's command line, is followed by the folder that the runner started in, a tool's name,
// the name that the runner was started by (a shell cannot set it, and it may select the command), and the arguments.
const singleCallMark = "--lithe-single-call"

// Script returns a shell command that makes one call of a tool, with args and then "$@". It lets a program that knows
// nothing of the pool, such as bash, call the tool.
func (p *Pool) Script(name string, args []string) (string, error) {
	if p.launch == nil {
		return "", fmt.Errorf("another program cannot call the built-in %s, since this one cannot start itself", name)
	}
	program, err := os.Executable()
	call := []string{singleCallMark, self.dir, name, p.launch.args[0]}
	command := shellwords.Quote(slices.Concat([]string{program}, p.launch.args[1:], call, args)...)
	return fmt.Sprintf(`%s=%s exec %s "$@"`, placeVariable, shellwords.Quote(p.launch.place), command), err
}

// takeSingleCall returns the call that a script asks for, if any, and leaves the process as the runner started.
func takeSingleCall() *tool.Call {
	mark := slices.Index(os.Args, singleCallMark)
	const fields = 3
	if mark < 0 || len(os.Args) <= mark+fields {
		return nil
	}
	rest := os.Args[mark+1:]
	runnerDir, name, program := rest[0], rest[1], rest[2]
	dir, _ := os.Getwd() // If it has been removed, no relative name can be opened anyway.
	call := &tool.Call{
		Name: name, Args: rest[fields:], Dir: dir, Env: os.Environ(),
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	os.Args = append([]string{program}, os.Args[1:mark]...)
	_ = os.Chdir(runnerDir) // Most programs reach their place from any folder.
	return call
}

// makeSingleCall runs a tool and ends the process. A crash ends it by a signal, which `not` does not accept.
func makeSingleCall(ctx context.Context, tools map[string]tool.Func, call *tool.Call) {
	debug.SetTraceback("crash") // for the runtime's fatal errors
	// This process has the call's descriptors, those of bash's <(...) too, so their names need no stand-ins.
	run := func(ctx context.Context, call *tool.Call) int {
		call.StreamFile = nil
		return tools[call.Name](ctx, call)
	}
	status := process.Invoke(ctx, run, call)
	if this, err := os.FindProcess(os.Getpid()); err == nil && status.Crash != "" {
		_ = this.Kill() // The exit status is the next best.
	}
	os.Exit(status.Code)
}
