package engine

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
)

// runScript runs the RUN lines up to the first that fails. All are parsed first, so a malformed one runs nothing.
func (s *Session) runScript(ctx context.Context, parsed script.Script, log *journal, output io.Writer) Result {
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
		if lists = s.parseAsBash(commands); lists == nil {
			return s.runInBash(ctx, commands, log, output)
		}
		s.Shell.StandsInForBash = true
	} else {
		for i, command := range commands {
			if lists[i], err = shell.Parse(command.Expanded); err != nil {
				return failure(Unresolved, command.Wrap(err))
			}
		}
	}
	for i, command := range commands {
		log.begin(command.Line, shell.Reveal(command.Expanded))
		status, fault := s.Shell.Run(ctx, lists[i], output, output)
		if err := lineError(status, fault); err != nil {
			result := failure(Fail, command.Wrap(err))
			if fault == nil && s.Shell.Culprit != nil {
				s.suggestRemedy(&result, s.Shell.Culprit)
			}
			return result
		}
	}
	return Result{Code: Pass}
}

// lineError says why a RUN line failed, or is nil.
func lineError(status process.Status, err error) error {
	if err == nil && status.Code != 0 {
		return fmt.Errorf("the RUN line failed: %s", status)
	}
	return err
}
