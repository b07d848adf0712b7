package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// glob returns absolute paths. In pattern, whatever must match literally is protected.
func (s *Shell) glob(pattern string) []string {
	if pattern == "" {
		return nil
	}
	if !filepath.IsAbs(Reveal(pattern)) {
		pattern = Protect(s.Dir) + "/" + pattern
	}
	for _, special := range []string{"*", "?", "["} {
		pattern = strings.ReplaceAll(pattern, Protect(special), "["+special+"]")
	}
	pattern = Reveal(pattern)
	if filepath.Separator == '/' {
		pattern = strings.ReplaceAll(pattern, `\`, `\\`)
	}
	matches, _ := filepath.Glob(pattern) // A malformed pattern stays literal, like one that matches nothing.
	isHidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	if isHidden(pattern) {
		return matches
	}
	return slices.DeleteFunc(matches, isHidden)
}

func (s *Shell) readFiles(text string) (string, error) {
	before, after, found := strings.Cut(text, "%{readfile:")
	name, after, closed := strings.Cut(after, "}")
	if !found || !closed {
		return text, nil
	}
	data, err := os.ReadFile(s.path(name))
	if err != nil {
		return "", fmt.Errorf("%%{readfile}: %w", err)
	}
	after, err = s.readFiles(after)
	return before + strings.TrimRight(string(data), "\r\n") + after, err
}
