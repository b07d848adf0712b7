package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"sync"

	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

// pathLike finds the words of a command, or of a script, that may name a program.
var pathLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[^\\s'\"`|&;<>(){}=,:]+") })

// passOnReplacements makes --tool and --builtin hold for the commands that an external program starts, such as bash,
// xargs or timeout. Each replaced tool gets a shim: a script that runs its replacement. The shims come first in PATH,
// and take the place of the tools' full paths in the arguments.
func (s *Session) passOnReplacements(call *tool.Call) error {
	replaced := s.engine.replacedTools()
	if len(replaced) == 0 || runtime.GOOS == "windows" {
		return nil
	}
	temp, err := s.tempDir()
	if err != nil {
		return err
	}
	dir := filepath.Join(temp, ".tools")
	shims := map[string]string{} // the tool of each file name
	for _, name := range replaced {
		shims[filepath.Base(name)] = name
	}
	call.Args = slices.Clone(call.Args)
	for i, arg := range call.Args {
		call.Args[i] = pathLike().ReplaceAllStringFunc(arg, func(word string) string {
			name := s.replacedTool(word)
			if name != "" && filepath.Base(word) == word {
				shims[word] = name
			} else if name != "" && s.isProgram(call, word) {
				return filepath.Join(dir, filepath.Base(name))
			}
			return word
		})
	}
	for file, name := range shims {
		if err := writeShim(filepath.Join(dir, file), s.shimCommand(call, dir, name)); err != nil {
			return err
		}
	}
	if path := call.Getenv("PATH"); path != "" {
		call.Env = shell.Setenv(call.Env, "PATH", dir+string(filepath.ListSeparator)+path)
	}
	return nil
}

// isProgram tells a tool's path from a data file of the same name. The configuration may name a tool that was never
// built, which is one reason to replace it.
func (s *Session) isProgram(call *tool.Call, path string) bool {
	_, err := process.Find(&tool.Call{Name: path, Dir: call.Dir})
	configured := func(substitution script.Substitution) bool { return substitution.Inserts(path) }
	return err == nil || slices.ContainsFunc(s.test.Config.Substitutions, configured)
}

// shimCommand returns the shell command that runs the replacement of a tool.
func (s *Session) shimCommand(call *tool.Call, dir, name string) string {
	var command string
	err := errors.New("another program cannot call the built-in " + name)
	if external := s.engine.External[name]; external != "" {
		external, err = process.Find(&tool.Call{Name: external, Dir: call.Dir, Env: s.test.Config.Env})
		// The replacement may be a wrapper that calls the real tool by its name.
		command = fmt.Sprintf(`PATH=${PATH#%s:} exec %s "$@"`, shellwords.Quote(dir), shellwords.Quote(external))
	} else if s.engine.Workers != nil {
		command, err = s.engine.Workers.Script(name, s.test.Config.Tools[name].Args)
	}
	if err != nil {
		return "echo " + shellwords.Quote("error: "+err.Error()) + " >&2; kill -KILL $$" // `not` must not excuse it.
	}
	return command
}

func writeShim(path, command string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	// A child that another test forks now would hold the file open, and the system runs no file that is being written.
	defer process.HoldForks()()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte("#!/bin/sh\n"+command+"\n"), 0o777)
}

// programsIn lists the files outside the temporary folder that the steps may have run or loaded: the words that are
// paths, and those that PATH knows.
func (s *Session) programsIn(steps []Step) (paths []string) {
	for _, step := range steps {
		for _, word := range pathLike().FindAllString(step.Command, -1) {
			call := tool.Call{Name: word, Dir: s.test.Dir, Env: s.test.Config.Env}
			if path, err := process.Find(&call); err == nil {
				word = path
			}
			if filepath.IsAbs(word) && !s.isTemporary(word) {
				paths = append(paths, word)
			}
		}
	}
	return paths
}
