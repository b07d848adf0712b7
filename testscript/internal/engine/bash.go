package engine

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

// parseAsBash parses the RUN lines of a suite that asks for an external shell. It returns nil unless every line
// means the same in ours, since lines share variables and a working directory.
func (s *Session) parseAsBash(commands []script.Command) []shell.List {
	lists := make([]shell.List, len(commands))
	for i, command := range commands {
		programs, list := shell.ParseAsBash(command.Expanded)
		if list == nil && command.Expanded != "" || slices.ContainsFunc(programs, s.isUnknown) {
			return nil
		}
		lists[i] = list
	}
	return lists
}

// isUnknown reports whether a command is none that can be found before the test runs. It may be a builtin of bash.
func (s *Session) isUnknown(word string) bool {
	if s.replacedTool(word) != "" || shell.IsBashBuiltin(word) {
		return false
	}
	_, err := process.Find(&tool.Call{Name: word, Dir: s.Shell.Dir, Env: s.Shell.Env})
	return err != nil
}

// lineMark starts the trace of each RUN line in a bash script.
const lineMark = "RUN: at line "

var readFile = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%\{readfile:([^}]*)\}`) })

// runInBash runs the RUN lines as one script, as lit does.
func (s *Session) runInBash(ctx context.Context, commands []script.Command, log *journal, output io.Writer) Result {
	var steps, shown []string
	for _, command := range commands {
		if text := shell.RevealToBash(readFile().ReplaceAllString(command.Expanded, "$$(cat $1)")); text != "" {
			// With the semicolon, bash rejects a line that ends in & or in a comment, whose failure would be lost.
			steps = append(steps, fmt.Sprintf("{ : '%s%d'; %s; }", lineMark, command.Line, text))
			shown = append(shown, text)
		}
	}
	text := "set -x\n" + strings.Join(steps, " &&\n")
	if s.Shell.Pipefail {
		text = "set -o pipefail\n" + text
	}
	log.begin(commands[0].Line, strings.Join(shown, "\n"))
	call := &tool.Call{Name: "bash", Args: []string{"-c", text}, Stdout: output, Stderr: output}
	status, err := s.Shell.RunCall(ctx, call)
	if err = lineError(status, err); err == nil {
		return Result{Code: Pass}
	}
	trace := log.snapshot()[0].Output
	for _, command := range slices.Backward(commands) {
		if strings.Contains(trace, fmt.Sprintf("'%s%d'", lineMark, command.Line)) {
			return failure(Fail, command.Wrap(err))
		}
	}
	return failure(Fail, commands[0].Wrap(err))
}
