// Lithe optimizes LLVM IR and runs tests that carry RUN and CHECK lines. Run `lithe --help` for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/tools/toolbox"
)

func main() {
	selected, call := toolbox.Select(&tool.Call{
		Name:   strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"),
		Args:   os.Args[1:],
		Stdin:  os.Stdin,
		Stdout: os.Stdout,
		Stderr: os.Stderr,
		Env:    os.Environ(),
	})
	switch {
	case os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "":
	case selected.ManyJobs:
		tuneHeap(manyJobsHeadroom)
	default:
		tuneHeap(oneJobHeadroom)
	}
	ctx := context.Background()
	if selected.CleansUp {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		context.AfterFunc(ctx, stop) // A second interrupt ends the process.
	}
	os.Exit(selected.Run(ctx, call))
}
