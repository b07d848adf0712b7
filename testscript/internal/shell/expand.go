package shell

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/tool"
)

// expand turns words into arguments: it expands globs and %{readfile:name}.
func (s *Shell) expand(words ...Word) ([]string, error) {
	args := make([]string, 0, len(words))
	for _, word := range words {
		if matches := s.glob(word.Glob); len(matches) > 0 {
			args = append(args, matches...)
			continue
		}
		text, err := s.readFiles(word.Text)
		if err != nil {
			return nil, err
		}
		args = append(args, text)
	}
	return args, nil
}

func (s *Shell) readFiles(text string) (string, error) {
	before, after, found := strings.Cut(text, "%{readfile:")
	name, after, closed := strings.Cut(after, "}")
	if !found || !closed {
		return text, nil
	}
	data, err := s.readArgument(name)
	if err != nil {
		return "", fmt.Errorf("%%{readfile}: %w", err)
	}
	after, err = s.readFiles(after)
	return before + strings.TrimRight(string(data), "\r\n") + after, err
}

// readArgument reads the file of a %{readfile}, which the runner must hold in its own memory.
func (s *Shell) readArgument(name string) ([]byte, error) {
	const longest = 16 << 20
	call := tool.Call{Dir: s.Dir, StreamFile: process.UnopenedDescriptor}
	file, err := os.Open(call.Path(name))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, longest+1))
	if len(data) > longest {
		err = fmt.Errorf("%s is longer than 16 MiB", name)
	}
	return data, errors.Join(err, file.Close())
}
