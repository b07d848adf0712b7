package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

// txtarJob is a plain testscript script, in which each tool is a command. The whole script runs in a worker, since
// testscript holds the output of its commands in memory.
type txtarJob struct {
	Path, WorkDir string
	Features      []string
	Commands      map[string]txtarCommand
	Deadline      time.Time // zero for none
}

// txtarCommand is a [shell.Tool] that can be sent to a worker.
type txtarCommand struct {
	BuiltIn bool
	Args    []string
	Path    string
}

// txtarVerdict is what a worker answers on standard output.
type txtarVerdict struct {
	Code    Code
	Message string
	Line    int // zero if only the log tells
}

func (s *Session) runTxtar(ctx context.Context, log *journal, output io.Writer) Result {
	job, err := s.describeTxtar(ctx)
	if err != nil {
		return failure(Unresolved, err)
	}
	log.begin(0, "")
	var answer bytes.Buffer
	call := &tool.Call{Name: "testscript", Env: s.Shell.Env, Stdin: job, Stdout: &answer, Stderr: output}
	status := process.Invoke(ctx, s.engine.isolated(s.test.Config, txtarRunner), call)
	var verdict txtarVerdict
	if err := json.Unmarshal(answer.Bytes(), &verdict); err != nil || status.Code != 0 {
		verdict = txtarVerdict{Code: Fail, Message: "the script crashed"}
	}
	result := Result{Code: verdict.Code, Message: verdict.Message, Line: verdict.Line, Column: 1}
	if result.Code == Fail {
		result.Line = failedLine(log.snapshot()[0].Output, s.test.Path)
	}
	return result
}

// describeTxtar returns the test's encoded [txtarJob].
func (s *Session) describeTxtar(ctx context.Context) (*bytes.Buffer, error) {
	e, config := s.engine, s.test.Config
	work, err := s.tempDir()
	if err != nil {
		return nil, err
	}
	job := txtarJob{Path: s.test.Path, WorkDir: work, Features: e.Features(config)}
	job.Deadline, _ = ctx.Deadline()
	job.Commands = map[string]txtarCommand{"count": {}, "split-file": {}}
	for _, names := range []iter.Seq[string]{maps.Keys(e.Tools), maps.Keys(config.Tools), maps.Keys(e.External)} {
		for name := range names {
			settings := config.Tools[name]
			path := cmp.Or(e.External[name], settings.Path)
			job.Commands[name] = txtarCommand{e.runsBuiltIn(config, name), settings.Args, path}
		}
	}
	encoded := new(bytes.Buffer)
	return encoded, gob.NewEncoder(encoded).Encode(job) // JSON would mangle a path that is not UTF-8.
}

// txtarTool returns the tool that runs the job on its standard input. The script's log goes to standard error.
func txtarTool(tools map[string]tool.Func) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		var job txtarJob
		if err := gob.NewDecoder(call.Stdin).Decode(&job); err != nil {
			return tool.Crashed
		}
		if err := json.NewEncoder(call.Stdout).Encode(job.run(ctx, tools, call)); err != nil {
			return tool.Crashed
		}
		return 0
	}
}

func (job *txtarJob) run(ctx context.Context, tools map[string]tool.Func, call *tool.Call) txtarVerdict {
	source, err := readArchive(job.Path)
	if err == nil {
		err = job.checkNegatedExecs(source, call)
	}
	if err != nil {
		refusal := failure(Unresolved, err)
		return txtarVerdict{refusal.Code, refusal.Message, refusal.Line}
	}
	initTesting()
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	commands := txtarCommands{job: job, tools: tools, env: call.Env, ctx: ctx, abort: abort}
	for _, match := range assignment().FindAllStringSubmatch(string(source), -1) {
		commands.variables = append(commands.variables, match[1])
	}
	params := testscript.Params{
		Files:       []string{job.Path},
		WorkdirRoot: job.WorkDir,
		Setup:       commands.setup,
		Cmds:        map[string]func(*testscript.TestScript, bool, []string){},
		Condition:   func(name string) (bool, error) { return slices.Contains(job.Features, name), nil },
	}
	if !job.Deadline.IsZero() {
		const margin = 400 * time.Millisecond // testscript stops its programs a little before its deadline.
		params.Deadline = job.Deadline.Add(margin)
	}
	for name := range job.Commands {
		params.Cmds[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			commands.run(ts, name, negated, args)
		}
	}
	t := &scriptT{log: call.Stderr, result: txtarVerdict{Code: Pass}}
	t.Run("", func(t testscript.T) { testscript.RunT(t, params) })
	return t.result
}

// initTesting lets a program that is no test binary evaluate [short] and [net], for which testscript asks package
// testing. That panics unless its flags are declared and the program's are parsed.
var initTesting = sync.OnceFunc(func() {
	if testing.Init(); !flag.Parsed() {
		_ = flag.CommandLine.Parse(nil) // Without arguments nothing can be wrong.
	}
})

var assignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w+)=`) })

func failedLine(log, file string) int {
	_, after, _ := strings.Cut(log, "FAIL: "+file+":")
	digits, _, _ := strings.Cut(after, ":")
	line, _ := strconv.Atoi(digits) // Zero if the log names no line.
	return max(line, 1)
}

type txtarCommands struct {
	job   *txtarJob
	tools map[string]tool.Func
	env   []string
	ctx   context.Context
	abort context.CancelCauseFunc
	// variables holds every name that the script may set, since testscript cannot list its environment.
	variables []string
}

func (c *txtarCommands) setup(env *testscript.Env) error {
	for _, entry := range c.env {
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

func (c *txtarCommands) resolve(name string) shell.Tool {
	command := c.job.Commands[name]
	if command.BuiltIn {
		return shell.Tool{Func: c.tools[name], Args: command.Args}
	}
	return shell.Tool{Path: command.Path}
}

// run runs one tool. A final `< file` gives its input, where the file may be stdout or stderr, as in `cmp`.
func (c *txtarCommands) run(ts *testscript.TestScript, name string, negated bool, args []string) {
	missing := new(missingInput)
	var stdin io.Reader = missing
	if n := len(args); n >= 2 && args[n-2] == "<" {
		stdin, args = strings.NewReader(ts.ReadFile(args[n-1])), args[:n-2]
	}
	sh := shell.Shell{Dir: ts.MkAbs("."), Resolve: c.resolve}
	for _, variable := range c.variables {
		if value := ts.Getenv(variable); value != "" {
			sh.Env = append(sh.Env, variable+"="+value)
		}
	}
	status, err := sh.RunCall(c.ctx, &tool.Call{
		Name: name, Args: args, Stdin: stdin,
		Stdout: shell.Limit(ts.Stdout(), c.abort), Stderr: shell.Limit(ts.Stderr(), c.abort),
	})
	ts.Check(err)
	command := c.job.Commands[name]
	inProcess := command.BuiltIn || command.Path == "" // A program's input is read for it, needed or not.
	switch {
	case status.Code != 0 && missing.wasRead && inProcess:
		ts.Fatalf("%s: %v", name, errNoInput) // That is not the failure that a "!" expects.
	case status.Code != 0 && c.hasShellOperator(args):
		ts.Fatalf("%s: %s; an archive's line is not run by a shell", name, status) // Nor is that.
	case status.Crash != "", status.Code != 0 && !negated:
		ts.Fatalf("%s: %s", name, status)
	case status.Code == 0 && negated:
		ts.Fatalf("%s: unexpected success", name)
	}
}

// hasShellOperator reports whether arguments look like the rest of a shell's command line.
func (c *txtarCommands) hasShellOperator(args []string) bool {
	for i, arg := range args {
		if i == len(args)-1 {
			return arg == "&" || arg == "2>&1"
		}
		if _, isTool := c.job.Commands[args[i+1]]; arg == "|" && isTool || arg == "2>" {
			return true
		}
	}
	return false
}

var errNoInput = errors.New("no input; end the line with '< file' or '< stdout'")

// missingInput is the standard input of a tool whose line gives it none.
type missingInput struct{ wasRead bool }

func (m *missingInput) Read([]byte) (int, error) {
	m.wasRead = true
	return 0, errNoInput
}

// scriptT stands in for testing.T, and runs a script at once.
type scriptT struct {
	log    io.Writer
	result txtarVerdict
}

// scriptEnd is the panic by which Skip and FailNow leave a script.
type scriptEnd struct{}

func (t *scriptT) Run(_ string, body func(testscript.T)) {
	defer func() {
		if problem := recover(); problem != nil && problem != (scriptEnd{}) {
			t.result = txtarVerdict{Code: Fail, Message: fmt.Sprint("testscript panicked: ", problem)}
		}
	}()
	body(t)
}

func (t *scriptT) Skip(args ...any) {
	t.result = txtarVerdict{Code: Unsupported, Message: fmt.Sprint(args...)}
	panic(scriptEnd{})
}

func (t *scriptT) FailNow() {
	t.result = txtarVerdict{Code: Fail, Message: "the script failed"}
	panic(scriptEnd{})
}

func (t *scriptT) Fatal(args ...any) {
	t.Log(args...)
	t.FailNow()
}

func (t *scriptT) Log(args ...any) { _, _ = fmt.Fprint(t.log, args...) }
func (t *scriptT) Parallel()       {}
func (t *scriptT) Verbose() bool   { return false }
