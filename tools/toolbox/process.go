package toolbox

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/testscript/tool"
)

// Main is the whole main function of a lithe with the given extensions. It ends the process.
func Main(extensions ...optimizer.Extension) {
	selected, call := Select(ProcessCall(), extensions...)
	selected.RunAndExit(call)
}

// ProcessCall returns the call that the process was started with.
func ProcessCall() *tool.Call {
	return &tool.Call{
		Name:   strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"),
		Args:   os.Args[1:],
		Stdin:  os.Stdin,
		Stdout: os.Stdout,
		Stderr: os.Stderr,
		Env:    os.Environ(),
	}
}

// RunAndExit runs the tool as the process's only job, and exits with its status.
func (t Tool) RunAndExit(call *tool.Call) {
	ctx := context.Background()
	if t.CleansUp {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		context.AfterFunc(ctx, stop) // A second interrupt ends the process.
	}
	os.Exit(t.Run(ctx, call))
}
