// Package testscript runs tests that carry RUN lines, as LLVM's lit does, with tools that run in process.
//
// A project runs its suite under `go test` with [Run], and can offer the same suite on a command line with
// [Command]. The package is handed its tools and never links the optimizer.
//
//	func TestSuite(t *testing.T) {
//		testscript.Run(t, "testdata", testscript.Tools{"FileCheck": filecheck.Main, "mycc": mycc.Main})
//	}
package testscript

import (
	"context"

	"github.com/lithe/lithe/testscript/internal/cli"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/worker"
	"github.com/lithe/lithe/testscript/tool"
)

// Tools maps the command names of RUN lines to in-process tools. Any other name is a shell builtin or a
// program on PATH.
type Tools map[string]tool.Func

// Command returns the command-line runner, which takes lit's flags and gives its exit status.
//
// If the call is the program's own command line, with its standard output, the tools run in workers: copies of the
// program that run as far as this call and then serve the tools. One that crashes fails its own test alone.
func Command(tools Tools) tool.Func {
	return func(ctx context.Context, call *tool.Call) int { return cli.Main(ctx, call, tools) }
}

// UpdateCommand returns the command that writes CHECK lines from the output of RUN lines.
func UpdateCommand(tools Tools) tool.Func {
	return func(ctx context.Context, call *tool.Call) int { return cli.Update(ctx, call, tools) }
}

// LintCommand returns the command that finds checks which check nothing.
func LintCommand(tools Tools) tool.Func {
	return func(ctx context.Context, call *tool.Call) int { return cli.Lint(ctx, call, tools) }
}

// Isolate returns tools that run in workers, as those of [Command] do, until stop is called. A call that exhausts
// memory, overflows its stack or calls os.Exit returns [tool.Crashed], with the reason on its standard error. One whose
// context ends is stopped within a second.
//
// It must be the first thing that the command of call does, since each worker runs the program up to here.
func Isolate(call *tool.Call, tools Tools) (isolated Tools, stop func()) {
	workers := worker.ForCommand(call, engine.WorkerTools(tools))
	isolated = Tools{}
	for name := range tools {
		isolated[name] = workers.Tool(name, worker.DefaultMemoryLimit)
	}
	return isolated, workers.Stop
}
