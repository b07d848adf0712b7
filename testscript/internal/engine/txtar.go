package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing/iotest"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

// runTxtar runs a plain testscript script, in which each tool is a command.
func (s *Session) runTxtar(ctx context.Context, abort context.CancelCauseFunc, log *journal) Result {
	source, err := os.ReadFile(s.test.Path)
	if err != nil {
		return failure(Unresolved, err)
	}
	work, err := s.tempDir()
	if err != nil {
		return failure(Unresolved, err)
	}
	commands := txtarCommands{session: s, ctx: ctx, abort: abort}
	for _, match := range assignment().FindAllStringSubmatch(string(source), -1) {
		commands.variables = append(commands.variables, match[1])
	}
	features := s.engine.Features(s.test.Config)
	params := testscript.Params{
		Files:       []string{s.test.Path},
		WorkdirRoot: work,
		Setup:       commands.setup,
		Cmds:        map[string]func(*testscript.TestScript, bool, []string){},
		Condition:   func(name string) (bool, error) { return slices.Contains(features, name), nil },
	}
	if deadline, ok := ctx.Deadline(); ok {
		// testscript stops its programs a little before the deadline that it is given.
		params.Deadline = deadline.Add(grace / 2)
	}
	names := slices.Concat([]string{"count", "split-file"}, slices.Collect(maps.Keys(s.engine.Tools)),
		slices.Collect(maps.Keys(s.test.Config.Tools)), slices.Collect(maps.Keys(s.engine.External)))
	for _, name := range names {
		params.Cmds[name] = func(ts *testscript.TestScript, negated bool, args []string) { commands.run(ts, name, negated, args) }
	}
	log.begin(0, "")
	t := &scriptT{log: log, result: Result{Code: Pass}}
	t.Run("", func(t testscript.T) { testscript.RunT(t, params) })
	if t.result.Code == Fail {
		t.result.Line, t.result.Column = failedLine(log.snapshot()[0].Output, s.test.Path), 1
	}
	return t.result
}

var assignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w+)=`) })

func failedLine(log, file string) int {
	_, after, _ := strings.Cut(log, "FAIL: "+file+":")
	digits, _, _ := strings.Cut(after, ":")
	line, _ := strconv.Atoi(digits) // Zero if the log names no line.
	return max(line, 1)
}

type txtarCommands struct {
	session *Session
	ctx     context.Context
	abort   context.CancelCauseFunc
	// variables holds every name that the script may set, since testscript cannot list its environment.
	variables []string
}

func (c *txtarCommands) setup(env *testscript.Env) error {
	for _, entry := range c.session.Shell.Env {
		// testscript's own HOME and temporary folder keep the script apart from the user's.
		if name, value, _ := strings.Cut(entry, "="); name == "PATH" || env.Getenv(name) == "" {
			env.Setenv(name, value)
		}
	}
	for _, entry := range env.Vars {
		name, _, _ := strings.Cut(entry, "=")
		c.variables = append(c.variables, name)
	}
	return nil
}

// run runs one tool. A final `< file` gives its input, where the file may be stdout or stderr, as in `cmp`.
func (c *txtarCommands) run(ts *testscript.TestScript, name string, negated bool, args []string) {
	stdin := iotest.ErrReader(errors.New("no input; end the line with '< file' or '< stdout'"))
	if n := len(args); n >= 2 && args[n-2] == "<" {
		stdin, args = strings.NewReader(ts.ReadFile(args[n-1])), args[:n-2]
	}
	sh := c.session.Shell
	sh.Dir, sh.Env, sh.LogEnv = ts.MkAbs("."), nil, nil
	for _, variable := range c.variables {
		if value := ts.Getenv(variable); value != "" {
			sh.Env = append(sh.Env, variable+"="+value)
		}
	}
	status, err := sh.RunCall(c.ctx, &tool.Call{
		Name: name, Args: args, Stdin: stdin, Stdout: shell.Limit(ts.Stdout(), c.abort), Stderr: shell.Limit(ts.Stderr(), c.abort),
	})
	ts.Check(err)
	switch {
	case status.Crash != "", status.Code != 0 && !negated:
		ts.Fatalf("%s: %s", name, status)
	case status.Code == 0 && negated:
		ts.Fatalf("%s: unexpected success", name)
	}
}

// scriptT stands in for testing.T, and runs a script at once.
type scriptT struct {
	log    io.Writer
	result Result
}

// scriptEnd is the panic by which Skip and FailNow leave a script.
type scriptEnd struct{}

func (t *scriptT) Run(_ string, body func(testscript.T)) {
	defer func() {
		if problem := recover(); problem != nil && problem != (scriptEnd{}) {
			t.result = Result{Code: Fail, Message: fmt.Sprint("testscript panicked: ", problem)}
		}
	}()
	body(t)
}

func (t *scriptT) Skip(args ...any) {
	t.result = Result{Code: Unsupported, Message: fmt.Sprint(args...)}
	panic(scriptEnd{})
}

func (t *scriptT) FailNow() {
	t.result = Result{Code: Fail, Message: "the script failed"}
	panic(scriptEnd{})
}

func (t *scriptT) Fatal(args ...any) {
	t.Log(args...)
	t.FailNow()
}

func (t *scriptT) Log(args ...any) { _, _ = fmt.Fprint(t.log, args...) }
func (t *scriptT) Parallel()       {}
func (t *scriptT) Verbose() bool   { return false }
