package observe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

// recorder stands in a command for the call whose index follows. No program has such a name.
const recorder = "\x01record-"

// Inputs runs the RUN lines without the test's FileCheck calls, and returns what each of Calls was given; nil for one
// that was not reached. If edit is not nil it may change each other command first.
// The error is that of the first line that failed. The lines after it still run.
func (t *Test) Inputs(ctx context.Context, edit func(*shell.Command)) ([][]byte, error) {
	if timeout := t.engine.TimeoutFor(t.Test); timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out after %v", timeout))
		defer cancel()
	}
	if err := os.MkdirAll(t.Dir, 0o777); err != nil { // In a build tree it may not exist yet.
		return nil, err
	}
	session := t.engine.Open(t.Test)
	defer session.Close()
	lines, err := parseLines(session, t.Script) // Again, since %t is the session's.
	if err != nil {
		return nil, err
	}
	inputs := make([][]byte, len(t.Calls))
	recorders := map[string]tool.Func{}
	for _, line := range lines {
		for command := range line.List.Commands() {
			if call, checksTest := t.callOf(command); checksTest {
				name := recorder + strconv.Itoa(len(recorders))
				recorders[name] = call.record(&inputs[len(recorders)])
				program, _, _ := Find(command, "FileCheck")
				command.Words = append(slices.Clip(command.Words[:program]), shell.Word{Text: name})
			} else if edit != nil {
				edit(command)
			}
		}
	}
	resolve := session.Shell.Resolve
	session.Shell.Resolve = func(name string) shell.Tool {
		if record := recorders[name]; record != nil {
			return shell.Tool{Func: record}
		}
		return resolve(name)
	}
	for _, line := range lines {
		if failure := runLine(ctx, session, line); err == nil {
			err = failure
		}
	}
	return inputs, err
}

// record returns a tool that saves its input and gives the status that the RUN line expects.
func (c Call) record(input *[]byte) tool.Func {
	return func(_ context.Context, call *tool.Call) int {
		text, err := engine.ReadInput(call, c.Invocation)
		if err != nil {
			_, _ = fmt.Fprintln(call.Stderr, err)
			return 2
		}
		if *input = text; c.Negated {
			return 1
		}
		return 0
	}
}

func runLine(ctx context.Context, session *engine.Session, line Line) error {
	var output head
	status, err := session.Shell.Run(ctx, line.List, &output, &output)
	if err == nil && status.Code != 0 {
		err = errors.New(strings.TrimSpace(fmt.Sprintf("the RUN line failed: %s\n%s\n%s", status, shell.Reveal(line.Expanded), &output.text)))
	}
	if err != nil {
		return line.Wrap(err)
	}
	return nil
}

// head keeps the start of what several tools write at once.
type head struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (h *head) Write(p []byte) (int, error) {
	const kept = 8 << 10
	h.mu.Lock()
	defer h.mu.Unlock()
	h.text.Write(p[:min(len(p), kept-h.text.Len())])
	return len(p), nil
}
