package engine

import (
	"os"
	"slices"
	"strings"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/testscript/utility"
)

// Rewrite is new contents for a file that holds a test's expected output.
type Rewrite struct {
	Path     string
	Old, New []byte
}

// suggestRemedy looks at the one command that failed, with status 1. If it only found that the output is not the
// expected one, new expectations would mend the test. After any other failure there is no output that could be right.
func (s *Session) suggestRemedy(result *Result, culprit *tool.Call) {
	switch {
	case Names(culprit.Name, "FileCheck") || culprit.Name == "lithe" && startsWithFileCheck(culprit.Args):
		call := *culprit
		if call.Name == "lithe" {
			call.Args = call.Args[1:]
		}
		invocation, err := filecheck.ParseArgs(&call)
		result.StaleChecks = err == nil && filename.Absolute(call.Dir, invocation.CheckFile) == s.test.Path
	case Names(culprit.Name, "diff") && s.engine.ProposeRewrites:
		result.Rewrite = s.rewriteFromDiff(culprit)
	}
}

func startsWithFileCheck(args []string) bool {
	return len(args) > 0 && strings.EqualFold(args[0], "filecheck")
}

// rewriteFromDiff proposes to replace the expected file of a failed diff with the actual one. It returns nil unless
// it is clear which is which: the actual file is the one that the test made.
func (s *Session) rewriteFromDiff(call *tool.Call) *Rewrite {
	if len(call.Args) < 2 {
		return nil
	}
	operands := call.Args[len(call.Args)-2:]
	var rewrites []*Rewrite
	for i := range operands {
		expected, actual := call.Path(operands[i]), call.Path(operands[1-i])
		old, expectedErr := os.ReadFile(expected)
		text, actualErr := os.ReadFile(actual)
		switch {
		case expectedErr != nil || actualErr != nil || !s.isTemporary(actual):
		case s.isTestItself(expected) && !sameDirectives(old, text): // The test would be lost.
		case isWithin(s.test.Suite.Root, expected) && !s.isTemporary(expected):
			rewrites = append(rewrites, &Rewrite{expected, old, text})
		default:
			if rewrite := s.rewritePart(expected, old, text); rewrite != nil {
				rewrites = append(rewrites, rewrite)
			}
		}
	}
	if len(rewrites) != 1 {
		return nil
	}
	return rewrites[0]
}

func (s *Session) isTestItself(path string) bool {
	file, fileErr := os.Stat(path)
	test, testErr := os.Stat(s.test.Path)
	return fileErr == nil && testErr == nil && os.SameFile(file, test)
}

// sameDirectives reports whether two texts have the same RUN lines and other keywords, wherever those stand.
func sameDirectives(a, b []byte) bool {
	first, firstErr := script.Parse(a)
	second, secondErr := script.Parse(b)
	return firstErr == nil && secondErr == nil && slices.EqualFunc(first, second, func(x, y script.Directive) bool {
		return x.Keyword == y.Keyword && x.Text == y.Text
	})
}

// rewritePart proposes new text for the part of the test from which split-file made the file at path, if it did.
func (s *Session) rewritePart(path string, old, text []byte) *Rewrite {
	source, err := os.ReadFile(s.test.Path)
	if err != nil {
		return nil
	}
	if updated, found := utility.ReplacePart(string(source), path, string(old), string(text)); found {
		return &Rewrite{s.test.Path, source, []byte(updated)}
	}
	return nil
}
