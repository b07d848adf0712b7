// Package observe finds the FileCheck calls with which a test checks itself, and collects what they would be given.
package observe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

// Test is a test with its RUN lines parsed.
type Test struct {
	*suite.Test
	Source     []byte
	Script     script.Script
	Conditions script.Conditions
	Lines      []Line
	Calls      []Call

	engine *engine.Engine
}

// Line is one RUN line.
type Line struct {
	script.Command
	List shell.List
}

// Call is a FileCheck command whose check file is the test. Its Options.Prefixes is never empty.
type Call struct {
	filecheck.Invocation
	Run      script.Directive
	Negated  bool       // under `not`
	Pipeline [][]string // the words of the commands that are piped into it
}

// Read parses the test whose text is source. It runs nothing.
func Read(e *engine.Engine, test *suite.Test, source []byte) (t *Test, err error) {
	t = &Test{Test: test, Source: source, engine: e}
	if t.Script, t.Conditions, err = e.Load(test, source); err != nil {
		return nil, err
	}
	if reason := e.UnsupportedFolder(test.Config); reason != "" {
		t.Conditions.Unsupported = reason
	}
	session := e.Open(test)
	defer session.Close()
	if t.Lines, err = parseLines(session, t.Script); err != nil {
		return nil, err
	}
	for _, line := range t.Lines {
		for _, pipeline := range line.List {
			t.addCalls(line, pipeline)
		}
	}
	return t, nil
}

func (t *Test) addCalls(line Line, pipeline shell.Pipeline) {
	var upstream [][]string
	for i := range pipeline.Commands {
		command := &pipeline.Commands[i]
		if call, checksTest := t.callOf(command); checksTest {
			call.Run, call.Pipeline = line.Directive, upstream
			t.Calls = append(t.Calls, call)
		}
		upstream = append(upstream, texts(command.Words))
	}
}

func texts(words []shell.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return texts
}

func parseLines(session *engine.Session, parsed script.Script) ([]Line, error) {
	commands, err := session.Commands(parsed)
	if err != nil {
		return nil, err
	}
	lines := make([]Line, len(commands))
	for i, command := range commands {
		lines[i].Command = command
		if lines[i].List, err = shell.Parse(command.Expanded); err != nil {
			return nil, command.Wrap(err)
		}
	}
	return lines, nil
}

func (t *Test) callOf(command *shell.Command) (Call, bool) {
	_, first, negated := Find(command, "FileCheck")
	if first < 0 {
		return Call{}, false
	}
	args := slices.Concat(t.Config.Tools["FileCheck"].Args, texts(command.Words[first:]))
	call := tool.Call{Name: "FileCheck", Dir: t.Dir, Env: t.Config.Env, Args: args}
	invocation, err := filecheck.ParseArgs(&call)
	if len(invocation.Options.Prefixes) == 0 {
		invocation.Options.Prefixes = []string{"CHECK"}
	}
	checksTest := err == nil && filename.Absolute(t.Dir, invocation.CheckFile) == t.Path
	return Call{Invocation: invocation, Negated: negated}, checksTest
}

// Find tells where a command names a tool, after any `not` and `env`, and where the tool's arguments start.
// Both are negative if the command runs something else.
func Find(command *shell.Command, name string) (program, arguments int, negated bool) {
	words := command.Words
	for i, word := range words {
		switch text := word.Text; {
		case engine.Names(text, name):
			return i, i + 1, negated
		case engine.Names(text, "lithe") && i+1 < len(words) && strings.EqualFold(words[i+1].Text, name):
			return i, i + 2, negated
		case text == "!" || engine.Names(text, "not"):
			negated = !negated
		case !belongsToEnv(words, i):
			return -1, -1, false
		}
	}
	return -1, -1, false
}

// belongsToEnv reports whether the word at an index is the command env, or one of its settings.
func belongsToEnv(words []shell.Word, index int) bool {
	text := words[index].Text
	isOption := index > 0 && (text == "-i" || text == "-u" || words[index-1].Text == "-u")
	return text == "env" || strings.Contains(text, "=") || isOption
}

// Prefixes lists the prefixes of all the calls, each once.
func (t *Test) Prefixes() (prefixes []string) {
	for _, call := range t.Calls {
		for _, prefix := range call.Options.Prefixes {
			if !slices.Contains(prefixes, prefix) {
				prefixes = append(prefixes, prefix)
			}
		}
	}
	return prefixes
}

// Errorf returns an error at the start of a line of the test.
func Errorf(line int, format string, args ...any) error {
	return &script.Error{Line: line, Column: 1, Err: fmt.Errorf(format, args...)}
}
