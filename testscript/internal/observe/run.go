package observe

import (
	"bytes"
	"cmp"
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

// Edit changes a pipeline before it runs. It ends in the call with the given index, or in none if that is negative.
type Edit func(pipeline *shell.Pipeline, call int)

// Inputs runs the RUN lines without the test's FileCheck calls, and returns what each of Calls was given; nil for one
// that was not reached. If edit is not nil it may change each pipeline first.
// The error is that of the first line that failed. After an edit, which may well make one fail, the lines that follow
// still run where that is safe.
func (t *Test) Inputs(ctx context.Context, edit Edit) ([][]byte, error) {
	if timeout := t.engine.TimeoutFor(t.Test); timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out after %v", timeout))
		defer cancel()
	}
	if err := t.refuseBashSyntax(); err != nil {
		return nil, err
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
	recorders := t.substitute(lines, inputs, edit)
	resolve := session.Shell.Resolve
	session.Shell.Resolve = func(name string) shell.Tool {
		if record := recorders[name]; record != nil {
			return shell.Tool{Func: record}
		}
		return resolve(name)
	}
	for _, line := range lines {
		failure, stuck := engine.Await(ctx, func() error { return runLine(ctx, session, line) })
		if stuck != nil {
			return make([][]byte, len(t.Calls)), line.Wrap(stuck) // The line may yet write to inputs.
		}
		err = cmp.Or(err, failure)
		// If the line did not get to its cd, the next would write to, or clear, the test's own folder.
		if failure != nil && (edit == nil || line.List.ChangesShell()) {
			break
		}
	}
	return inputs, err
}

// refuseBashSyntax fails for a test that the runner gives to bash, if a line would do something else in our shell.
func (t *Test) refuseBashSyntax() error {
	if lit := t.Config.Lit; lit == nil || !lit.ExternalShell {
		return nil
	}
	for _, line := range t.Lines {
		if shell.NeedsBash(line.Expanded) {
			return line.Wrap(errors.New("only bash can run this line's expansion, subshell or comment; " +
				"quote it, or put that part into 'bash -c'"))
		}
	}
	return nil
}

// substitute puts a recorder in the place of each call, and returns the recorders by name.
func (t *Test) substitute(lines []Line, inputs [][]byte, edit Edit) map[string]tool.Func {
	recorders := map[string]tool.Func{}
	for _, line := range lines {
		for i := range line.List {
			pipeline, index := &line.List[i], -1
			for j := range pipeline.Commands {
				command := &pipeline.Commands[j]
				if call, checksTest := t.callOf(command); checksTest {
					index = len(recorders)
					name := recorder + strconv.Itoa(index)
					recorders[name] = call.record(&inputs[index])
					program, _, _ := Find(command, "FileCheck")
					command.Words = append(slices.Clip(command.Words[:program]), shell.Word{Text: name})
				}
			}
			if edit != nil {
				edit(pipeline, index)
			}
		}
	}
	return recorders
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
		message := fmt.Sprintf("the RUN line failed: %s\n%s\n%s", status, shell.Reveal(line.Expanded), &output.text)
		err = errors.New(strings.TrimSpace(message))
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
