package asm

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/lithe/lithe/ir/internal/reading"
)

// Error is a fault in the text that [Parse] was given.
type Error struct {
	File         string
	Line, Column int // from 1; the column counts bytes
	Message      string
	SourceLine   string // without its line end; empty if the input is not text
	Detail       string // further lines, such as what else a broken rule concerns
}

// Error returns "file:line:column: error: message", then the line and a caret under the fault.
func (e *Error) Error() string {
	head := fmt.Sprintf("%s:%d:%d: error: %s", e.File, e.Line, e.Column, e.Message)
	if e.SourceLine == "" {
		return head
	}
	const reach = 200 // bytes shown on each side of the fault
	at := min(max(e.Column-1, 0), len(e.SourceLine))
	before, after := e.SourceLine[:at], e.SourceLine[at:]
	if len(before) > reach {
		before = "..." + before[len(before)-reach:]
	}
	if len(after) > reach {
		after = after[:reach] + "..."
	}
	before, after = displayable(before), displayable(after)
	caret := strings.Repeat(" ", utf8.RuneCountInString(before)) + "^"
	return strings.TrimSuffix(strings.Join([]string{head, before + after, caret, e.Detail}, "\n"), "\n")
}

// displayable keeps control characters from the terminal, and gives each character one column.
func displayable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == 0x7f {
			return ' '
		}
		return r
	}, text)
}

func failAt(pos int, format string, args ...any) { reading.FailAt(pos, format, args...) }

// check fails at pos unless ok holds.
func check(ok bool, pos int, message string) { reading.Check(ok, pos, message) }

// locate turns an offset into a line and a column.
func locate(f reading.Fault, name, src string) *Error {
	before := src[:f.Pos]
	start := strings.LastIndexAny(before, "\r\n") + 1
	line := src[start:]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	lineEnds := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return &Error{File: name, Line: lineEnds + 1, Column: f.Pos - start + 1, Message: f.Message, SourceLine: line}
}
