package cmdline

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// ReadFile returns the contents of a file that a command line names.
type ReadFile func(name string) ([]byte, error)

// expandResponseFiles replaces each @file by its words. As in LLVM, one that does not exist stays an
// ordinary argument, since values such as "@main" are common. open lists the files being expanded.
func expandResponseFiles(read ReadFile, args, open []string) ([]string, error) {
	expanded := make([]string, 0, len(args))
	for _, arg := range args {
		name, isFile := strings.CutPrefix(arg, "@")
		if !isFile || name == "" {
			expanded = append(expanded, arg)
			continue
		}
		if slices.Contains(open, name) {
			return nil, fmt.Errorf("recursive expansion of: '%s'", name)
		}
		text, err := read(name)
		if errors.Is(err, fs.ErrNotExist) {
			expanded = append(expanded, arg)
			continue
		} else if err != nil {
			return nil, err
		}
		words, err := expandResponseFiles(read, Split(strings.TrimPrefix(string(text), "\ufeff")), append(open, name))
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, words...)
	}
	return expanded, nil
}

// Split divides the text of a response file or an environment variable into words. White space
// separates them, either kind of quote groups, and a backslash escapes the next byte.
func Split(text string) []string {
	var words []string
	var word []byte
	var quote byte
	inWord := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			word, inWord = append(word, text[i]), true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case quote == 0 && (c == ' ' || c == '\t' || c == '\r' || c == '\n'):
			if inWord {
				words = append(words, string(word))
			}
			word, inWord = word[:0], false
		default:
			word, inWord = append(word, c), true
		}
	}
	if inWord {
		words = append(words, string(word))
	}
	return words
}
