// Package worker runs in-process tools in long-lived child processes, so that a tool which exhausts memory,
// overflows its stack, calls os.Exit or never returns fails one call and no more.
//
// A tool is a Go function, which cannot be sent to another process. So a worker is this same program, started again
// with arguments that lead it to the same place: the call of [ForCommand] or [ForTest] that made the pool. There it
// finds the same tools, and serves calls until the pool lets it go.
//
//	runner                                   worker
//	  shell -> Pool.Tool("opt") --requests-->  serve -> opt
//	                            <--replies---  standard output and error, then the exit status
//	                            --lifeline-->  closed to cancel the call, or by the runner's death
//
// A worker serves one call at a time, so it is always clear which call killed it.
package worker

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/lithe/lithe/testscript/tool"
)

const (
	// placeVariable makes a process a worker. Its value names the call at which it is to serve.
	placeVariable = "LITHE_WORKER"
	// InProcessVariable, if set, keeps tools in the runner's process, for a debugger or a profiler.
	InProcessVariable = "LITHE_IN_PROCESS"

	commandPlace = "command"
)

// launch says how to start this program as a worker.
type launch struct {
	place string
	args  []string // with the program's name
	// patience is how long a worker may take to reach its place.
	patience time.Duration
}

func newLaunch(place string, args []string) *launch {
	// The worker repeats at most what this process has done so far, but on a busier machine.
	const least, slowdown = 20 * time.Second, 4
	return &launch{place, args, least + slowdown*time.Since(self.started)}
}

// self is how this process was started. It is read before main can change folder or start other programs.
var self = readSelf()

type identity struct {
	started time.Time
	dir     string
	place   string     // empty unless this process is a worker
	single  *tool.Call // the one call to make, if a [Pool.Script] started this process
}

func readSelf() identity {
	id := identity{started: time.Now(), place: os.Getenv(placeVariable)}
	if id.place != "" {
		_ = os.Unsetenv(placeVariable) // The programs that a tool starts are no workers.
		if id.single = takeSingleCall(); id.single == nil {
			keepPipesFromChildren()
		}
	}
	id.dir, _ = syscall.Getwd() // Without one, workers start wherever the process then is.
	return id
}

// serving is what this process offers, once it has reached its place as a worker.
var serving struct {
	launch *launch
	tools  map[string]tool.Func
}

var commandLineTaken atomic.Bool

// ForCommand returns a pool for the tools of a command, and must come before any other effect of that command.
// In a worker of that pool it does not return.
//
// Only two kinds of call can be reached again by starting the program anew: the program's own command line, and a
// command that a worker runs with the very tools that it serves. Any other gets a pool that runs tools in process.
func ForCommand(call *tool.Call, tools map[string]tool.Func) *Pool {
	pool := &Pool{tools: tools, log: call.Stderr, inProcess: call.Getenv(InProcessVariable) != ""}
	switch {
	case serving.launch != nil:
		if maps.EqualFunc(tools, serving.tools, sameCode) {
			pool.launch = serving.launch
		}
	case isCommandLine(call) && !commandLineTaken.Swap(true):
		pool.launch = newLaunch(commandPlace, os.Args)
		if self.place == commandPlace {
			serve(pool.launch, tools)
		}
	}
	return pool
}

func isCommandLine(call *tool.Call) bool {
	skipped := len(os.Args) - len(call.Args) // the program's name and any subcommand
	return !testing.Testing() && call.Stdout == io.Writer(os.Stdout) &&
		skipped > 0 && slices.Equal(os.Args[skipped:], call.Args)
}

// sameCode compares two tools by their place in the source, since inlining gives one closure several addresses.
func sameCode(a, b tool.Func) bool {
	place := func(f tool.Func) string {
		entry := reflect.ValueOf(f).Pointer()
		if entry == 0 {
			return ""
		}
		return fmt.Sprint(runtime.FuncForPC(entry).FileLine(entry))
	}
	return place(a) == place(b)
}

// environment returns that of a worker.
func (l *launch) environment() []string {
	// A data race would otherwise be reported only when the worker exits, to nobody.
	race := cmp.Or(os.Getenv("GORACE"), "atexit_sleep_ms=0") + " halt_on_error=1"
	return append(os.Environ(), placeVariable+"="+l.place, "GORACE="+race)
}
