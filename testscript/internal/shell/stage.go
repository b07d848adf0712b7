package shell

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/testscript/utility"
)

// stage is one command of a pipeline, ready to run.
type stage struct {
	call      tool.Call
	written   tool.Call // with the name and arguments that the RUN line gives
	inProcess tool.Func
	logEnv    []string // added to its environment unless its standard error is redirected
	program   string   // the path to run, when inProcess is nil
	negations []bool   // one for each `not` in front, outermost first; true for --crash
	redirects []Redirect
	files     []*os.File // to close when it ends
	status    process.Status
}

// prepare expands a command, takes off its `not` and `env` prefixes and finds its program.
func (s *Shell) prepare(command Command) (*stage, error) {
	args, err := s.expand(command.Words...)
	if err != nil {
		return nil, err
	}
	st := &stage{call: tool.Call{Dir: s.Dir, Env: s.Env}, redirects: command.Redirects}
	for {
		name := args[0]
		st.call.Name, st.call.Args = name, args[1:]
		switch {
		case isNot(name):
			args = args[1:]
			expectCrash := name != "!" && len(args) > 0 && args[0] == "--crash"
			if st.negations = append(st.negations, expectCrash); expectCrash {
				args = args[1:]
			}
			if len(args) == 0 {
				return nil, fmt.Errorf("'%s' requires a command", name)
			}
		case name == "env":
			if st.call.Env, args = applyEnv(st.call.Env, args[1:]); len(args) == 0 {
				st.inProcess = printEnv
				return st, nil
			}
		default:
			st.written = st.call
			return st, s.bind(st)
		}
	}
}

// isNot also accepts the full path that lit's configurations give to `not`.
func isNot(word string) bool {
	return word == "!" || word == "not" || filepath.IsAbs(word) && filepath.Base(word) == "not"
}

// bind decides what a stage's name stands for.
func (s *Shell) bind(st *stage) (err error) {
	call := &st.call
	if change := s.stateBuiltin(call.Name); change != nil {
		st.inProcess = utility.Lookup("true")
		if err := change(call.Args); err != nil {
			return fmt.Errorf("%s: %w", call.Name, err)
		}
		return nil
	}
	t := s.Resolve(call.Name)
	if t.Func != nil {
		st.logEnv = s.LogEnv
	} else if t.Path == "" {
		t.Func = utility.Lookup(call.Name)
	}
	if st.inProcess = t.Func; t.Func != nil {
		call.Name, call.Args = filepath.Base(call.Name), slices.Concat(t.Args, call.Args)
		return nil
	}
	call.Name = cmp.Or(t.Path, call.Name)
	search := *call
	if call.Getenv("PATH") == "" { // as after `env -i`
		search.Env = s.Env
	}
	if st.program, err = process.Find(&search); err == nil && t.Adjust != nil {
		err = t.Adjust(call)
	}
	if s.limits != "" {
		// Limits belong to a process, and this one is shared with other tests.
		call.Args = append([]string{"-c", s.limits + `exec "$@"`, "sh", st.program}, call.Args...)
		st.program = "/bin/sh"
	}
	return err
}

func (s *Shell) runStage(ctx context.Context, abort context.CancelCauseFunc, st *stage) {
	defer func() {
		for _, file := range st.files {
			if err := file.Close(); err != nil {
				abort(err)
			}
		}
	}()
	if ctx.Err() != nil {
		return
	}
	log := st.call.Stderr
	err := s.redirect(st)
	switch {
	case err != nil:
	case st.inProcess != nil:
		if st.call.Stderr == log {
			st.call.Env = slices.Concat(st.call.Env, st.logEnv)
		}
		st.status = process.Invoke(ctx, st.inProcess, &st.call)
	default:
		st.status, err = process.RunGroup(ctx, st.program, &st.call)
	}
	if err != nil {
		abort(err)
	}
	st.status = s.negate(st.status, st.negations)
}

// negate gives the status of a command under its `not` prefixes.
func (s *Shell) negate(status process.Status, negations []bool) process.Status {
	for i, expectCrash := range slices.Backward(negations) {
		switch isInnermost := i == len(negations)-1; {
		case isInnermost && s.StandsInForBash && status.CouldNotRun():
			status = process.Status{Code: 1}
		case !isInnermost && expectCrash:
			status = process.Status{Code: 1} // Its command is a `not`, which reports a crash but does not crash.
		default:
			status = status.Negate(expectCrash)
		}
	}
	return status
}
