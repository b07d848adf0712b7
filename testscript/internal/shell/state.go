package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/tool"
)

// stateBuiltin returns the command of that name that changes the shell itself, or nil.
func (s *Shell) stateBuiltin(name string) func(args []string) error {
	switch name {
	case "cd":
		return s.cd
	case "pushd":
		return s.pushd
	case "popd":
		return s.popd
	case "export":
		return s.export
	case "umask":
		return s.umask
	case "ulimit":
		return s.ulimit
	}
	return nil
}

// ChangesShell reports whether the line has a command, such as cd, whose effect lasts for the lines after it.
func (l List) ChangesShell() bool {
	for command := range l.Commands() {
		if words := withoutPrefixes(command.Words); len(words) > 0 && new(Shell).stateBuiltin(words[0].Text) != nil {
			return true
		}
	}
	return false
}

func (s *Shell) cd(args []string) error {
	if len(args) != 1 {
		return errors.New("expected one folder")
	}
	dir := filename.Absolute(s.Dir, args[0])
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	s.Dir = dir
	return nil
}

func (s *Shell) pushd(args []string) error {
	s.dirStack = append(s.dirStack, s.Dir)
	return s.cd(args)
}

func (s *Shell) popd(args []string) error {
	if len(args) > 0 {
		return errors.New("expected no arguments")
	}
	last := len(s.dirStack) - 1
	if last < 0 {
		return errors.New("the directory stack is empty")
	}
	s.Dir, s.dirStack = s.dirStack[last], s.dirStack[:last]
	return nil
}

func (s *Shell) export(args []string) error {
	env, rest := applyEnv(s.Env, args)
	if len(args) == 0 || len(rest) > 0 {
		return errors.New("expected NAME=value")
	}
	s.Env = env
	return nil
}

func (s *Shell) umask(args []string) error {
	if _, err := strconv.ParseUint(strings.Join(args, " "), 8, 12); err != nil {
		return errors.New("expected one octal mask")
	}
	s.limits += "umask " + args[0] + " && "
	return nil
}

func (s *Shell) ulimit(args []string) error {
	if len(args) != 2 || !slices.Contains([]string{"-c", "-f", "-n", "-s", "-v"}, args[0]) {
		return errors.New("expected one of -c, -f, -n, -s and -v, and a limit")
	}
	if _, err := strconv.ParseUint(args[1], 10, 64); err != nil && args[1] != "unlimited" {
		return fmt.Errorf("invalid limit '%s'", args[1])
	}
	s.limits += "ulimit -S " + args[0] + " " + args[1] + " && "
	return nil
}

// applyEnv applies the leading -i, -u NAME and NAME=value of args to a copy of env.
func applyEnv(env, args []string) (changed, rest []string) {
	for ; len(args) > 0; args = args[1:] {
		switch name, value, assigns := strings.Cut(args[0], "="); {
		case args[0] == "-i":
			env = nil
		case args[0] == "-u":
			if len(args) > 1 {
				args = args[1:]
				env = unsetenv(env, args[0])
			}
		case assigns:
			env = Setenv(env, name, value)
		default:
			return env, args
		}
	}
	return env, nil
}

// Setenv returns a copy of env in which name has the given value.
func Setenv(env []string, name, value string) []string {
	return append(unsetenv(env, name), name+"="+value)
}

func unsetenv(env []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
}

func printEnv(_ context.Context, call *tool.Call) int {
	for _, entry := range slices.Sorted(slices.Values(call.Env)) {
		if _, err := io.WriteString(call.Stdout, entry+"\n"); err != nil {
			return 1
		}
	}
	return 0
}
