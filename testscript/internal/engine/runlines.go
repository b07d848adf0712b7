package engine

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
)

// runScript runs the RUN lines up to the first that fails. All are parsed first, so a malformed one runs nothing.
func (s *Session) runScript(ctx context.Context, abort context.CancelCauseFunc, parsed script.Script, log *journal) Result {
	commands, err := s.Commands(parsed)
	if err != nil {
		return failure(Unresolved, err)
	}
	lit := s.test.Config.Lit
	if lit != nil {
		if err := os.MkdirAll(s.test.Dir, 0o777); err != nil { // In a build tree it may not exist yet.
			return failure(Unresolved, err)
		}
	}
	lists := make([]shell.List, len(commands))
	if lit != nil && lit.ExternalShell {
		commands, lists = commands[:1], []shell.List{s.throughBash(commands)}
	} else {
		for i, command := range commands {
			if lists[i], err = shell.Parse(command.Expanded); err != nil {
				return failure(Unresolved, command.Wrap(err))
			}
		}
	}
	output := shell.Limit(log, abort)
	for i, command := range commands {
		log.begin(command.Line, shell.Reveal(command.Expanded))
		status, err := s.Shell.Run(ctx, lists[i], output, output)
		if err == nil && status.Code != 0 {
			err = fmt.Errorf("the RUN line failed: %s", status)
		}
		if err != nil {
			return failure(Fail, command.Wrap(err))
		}
	}
	return Result{Code: Pass}
}

// throughBash joins the commands into one bash script, for a lit suite that asks for an external shell.
func (s *Session) throughBash(commands []script.Command) shell.List {
	var steps []string
	for _, command := range commands {
		if command.Expanded != "" {
			steps = append(steps, fmt.Sprintf("{ : 'RUN: at line %d'; %s\n}", command.Line, shell.Reveal(command.Expanded)))
		}
	}
	text := "set -x\n" + strings.Join(steps, " &&\n")
	if s.Shell.Pipefail {
		text = "set -o pipefail\n" + text
	}
	return shell.List{{Commands: []shell.Command{{Words: []shell.Word{{Text: "bash"}, {Text: "-c"}, {Text: text}}}}}}
}
