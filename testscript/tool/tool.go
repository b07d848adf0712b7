// Package tool defines a command-line tool that can run inside another program's process.
//
// A tool is a function of its arguments, streams, working directory, environment and a
// context. It never touches the process's own, never calls os.Exit and keeps no global
// state, so any number of calls may run at once.
package tool

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Func runs a tool and returns its exit status. It should return soon after ctx is done.
type Func func(ctx context.Context, call *Call) int

// Crashed is the exit status of a tool that recovered from its own panic. The runner counts it as a crash,
// which `not` does not accept. It is EX_SOFTWARE of sysexits.h.
const Crashed = 70

// Call is one invocation of a tool.
type Call struct {
	Name   string   // what the tool calls itself in messages, such as "FileCheck"
	Args   []string // the arguments after the name
	Stdin  io.Reader
	Stdout io.Writer
	Stderr io.Writer
	Dir    string   // the working directory; empty means the process's
	Env    []string // KEY=value; of two entries for one key, the later wins

	// StreamFile is set by a runner, whose process does not have the call's streams. It gives [Call.Path] the path
	// of a file that stands for a file descriptor of the call.
	StreamFile func(descriptor int) string
}

// Getenv returns the value of an environment variable, or "" if it is not set.
func (c *Call) Getenv(key string) string {
	for _, entry := range slices.Backward(c.Env) {
		if name, value, _ := strings.Cut(entry, "="); name == key {
			return value
		}
	}
	return ""
}

// Say prints a line on standard error, after the tool's name. If that fails, there is nowhere else to report to.
func (c *Call) Say(format string, args ...any) {
	_, _ = fmt.Fprintf(c.Stderr, "%s: %s\n", c.Name, fmt.Sprintf(format, args...))
}
