package engine

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

// Checked is one call of FileCheck with the texts that it read.
type Checked struct {
	filecheck.Invocation
	Checks, Input []byte
}

// ReadInput returns the text that a call of FileCheck is to judge.
func ReadInput(call *tool.Call, invocation filecheck.Invocation) ([]byte, error) {
	if invocation.InputFile == "-" {
		return io.ReadAll(call.Stdin)
	}
	return call.ReadFile(invocation.InputFile)
}

// watchFileCheck makes FileCheck, built in or external, leave its texts in the log when it fails.
func (s *Session) watchFileCheck(log *journal) {
	resolve := s.Shell.Resolve
	s.Shell.Resolve = func(name string) shell.Tool {
		real := resolve(name)
		if !Names(name, "FileCheck") {
			return real
		}
		return shell.Tool{Func: func(ctx context.Context, call *tool.Call) int {
			var stdin bytes.Buffer
			inner, flags := *call, *call
			inner.Name, inner.Stdin = name, io.TeeReader(call.Stdin, shell.Limit(&stdin, func(error) {}))
			status, err := (&shell.Shell{Dir: call.Dir, Env: call.Env, Resolve: resolve}).RunCall(ctx, &inner)
			if err != nil {
				_, _ = fmt.Fprintln(call.Stderr, err)
			}
			if err != nil || status.Crash != "" {
				return tool.Crashed // `not` must excuse neither.
			}
			if status.Code == 1 {
				flags.Args, flags.Stdin = slices.Concat(real.Args, call.Args), &stdin
				log.mismatch.Store(readChecked(&flags))
			}
			return status.Code
		}}
	}
}

// readChecked returns nil if the call's flags or files are unusable, which FileCheck has reported.
func readChecked(call *tool.Call) *Checked {
	invocation, err := filecheck.ParseArgs(call)
	if err != nil {
		return nil
	}
	checked := Checked{Invocation: invocation}
	if checked.Checks, err = call.ReadFile(invocation.CheckFile); err != nil {
		return nil
	}
	if checked.Input, err = ReadInput(call, invocation); err != nil {
		return nil
	}
	return &checked
}
