package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/internal/suite"
)

// Session is the shell and the temporary folder of one run of a test. To run commands with captured output, take
// them from Commands, parse each with shell.Parse and give it to Shell.Run.
type Session struct {
	Shell shell.Shell

	engine *Engine
	test   *suite.Test
	mu     sync.Mutex // guards temp
	temp   string
}

// Open starts a session, which the caller must close.
func (e *Engine) Open(test *suite.Test) *Session {
	s := &Session{engine: e, test: test}
	s.Shell = shell.Shell{
		Dir:      test.Dir,
		Env:      append(slices.Clip(test.Config.Env), "LIT_CURRENT_TESTCASE="+test.FullName()),
		Pipefail: test.Config.Pipefail,
		Resolve:  s.resolve,
		LogEnv:   []string{"LITHE_FILECHECK_VIEW=diff"},
	}
	if e.Color {
		s.Shell.LogEnv = []string{"LITHE_FILECHECK_VIEW=diff-color"}
	}
	return s
}

// Commands expands the RUN lines of a script.
func (s *Session) Commands(parsed script.Script) ([]script.Command, error) {
	config := s.test.Config
	return parsed.Commands(script.Context{
		Substitutions:  config.Substitutions,
		Features:       s.engine.Features(config),
		RecursionLimit: config.RecursionLimit,
		Source:         s.test.Path,
		Home:           s.test.Home,
		Temp:           s.tempFile,
	})
}

// tempFile returns %t. Its folder is made at the first use, since most tests need none.
func (s *Session) tempFile() (string, error) {
	dir, err := s.tempDir()
	if err == nil && s.test.Config.Lit != nil {
		// Tests written for lit match this name in paths.
		dir = filepath.Join(dir, "Output")
		err = os.MkdirAll(dir, 0o777)
	}
	return filepath.Join(dir, filepath.Base(s.test.Path)+".tmp"), err
}

func (s *Session) tempDir() (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.temp != "" {
		return s.temp, nil
	}
	dir, err := os.MkdirTemp(s.engine.TempDir, "lithe-")
	if err == nil {
		s.temp, err = filepath.Abs(dir)
	}
	return s.temp, err
}

// isTemporary reports whether a path is in the temporary folder.
func (s *Session) isTemporary(path string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.temp != "" && isWithin(s.temp, path)
}

func isWithin(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Close removes the temporary folder. If the folder is to be kept, or cannot be removed, it returns its path.
func (s *Session) Close() (kept string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.temp == "" || s.engine.KeepTemp || removeTree(s.temp) != nil {
		return s.temp
	}
	return ""
}

// removeTree also removes folders that a test has made read-only.
func removeTree(root string) error {
	if err := os.RemoveAll(root); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			return os.Chmod(path, 0o700)
		}
		return err
	})
	return errors.Join(err, os.RemoveAll(root))
}
